/* The C library's, and what WASI lacks: files have no permissions. */
#ifndef POST_WASI_SYS_STAT_H
#define POST_WASI_SYS_STAT_H

#include_next <sys/stat.h>

#include <errno.h>

#define chmod(path, mode) ((void)(path), (void)(mode), errno = ENOSYS, -1)
#define umask(mask) ((void)(mask), 0)

#endif
