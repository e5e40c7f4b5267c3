/* File descriptors, as POSIX has them: a failure gives -1 and sets errno. Paths are UTF-8, bytes
 * are never translated, and no descriptor is passed on to a child process. */
#ifndef POST_DESCRIPTOR_H
#define POST_DESCRIPTOR_H

#include "post_core.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* What a primitive gives for the result of such a call. */
POST_INLINE int64_t post_outcome(int64_t result) { return result < 0 ? -errno : result; }

#ifdef _WIN32

int post_descriptor_open(const char *path, int flags, int mode);
/* Fails unless it is open and is not a directory. */
int post_descriptor_check(int descriptor);
int post_descriptor_close(int descriptor);
bool post_descriptor_is_terminal(int descriptor);
int64_t post_descriptor_read(int descriptor, void *data, size_t size);
int64_t post_descriptor_write(int descriptor, const void *data, size_t size);
int64_t post_descriptor_seek(int descriptor, int64_t offset, int whence);
int post_descriptor_truncate(int descriptor, int64_t size);

#else

POST_INLINE int post_descriptor_open(const char *path, int flags, int mode) {
    return open(path, flags | O_CLOEXEC, (mode_t)mode);
}

POST_INLINE int post_descriptor_check(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) < 0 || (S_ISDIR(status.st_mode) && (errno = EISDIR)) ? -1 : 0;
}

POST_INLINE bool post_descriptor_is_terminal(int descriptor) { return isatty(descriptor) == 1; }

#define post_descriptor_close close
#define post_descriptor_read read
#define post_descriptor_write write
#define post_descriptor_seek lseek
#define post_descriptor_truncate ftruncate

#endif

#endif
