/* The C library's, and what WASI lacks: it has one process, no users, and no way to copy a
 * descriptor. */
#ifndef POST_WASI_UNISTD_H
#define POST_WASI_UNISTD_H

#include_next <unistd.h>

#include <errno.h>

#define getpid() 1
#define getppid() 0
#define getuid() 0u
#define getgid() 0u
#define dup(descriptor) ((void)(descriptor), errno = ENOSYS, -1)

#endif
