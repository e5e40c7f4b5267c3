/* File descriptors, for the systems that have no `_postc_linux`. */
#include "primitives.h"

#include "post_descriptor.h"
#include "post_io.h"

/* `posix` has Linux's numbers for these on every system. */
static int64_t open_file(const post_object *path, int64_t given, int64_t mode) {
    static const int ways[] = {O_RDONLY, O_WRONLY, O_RDWR, O_RDWR};
    int flags = ways[given & 3] | (given & 0100 ? O_CREAT : 0) | (given & 0200 ? O_EXCL : 0) |
                (given & 01000 ? O_TRUNC : 0) | (given & 02000 ? O_APPEND : 0);
    return post_outcome(
        post_descriptor_open((const char *)post_bytes_data(path), flags, (int)mode));
}

#define PRIMITIVES(X)                                                                              \
    X(close, "i", post_file_close(I(0)))                                                           \
    X(ftruncate, "ii", WAITING(post_outcome(post_descriptor_truncate((int)I(0), I(1)))))           \
    X(lseek, "iii", post_outcome(post_descriptor_seek((int)I(0), I(1), (int)I(2))))                \
    X(open, "oii", WAITING(open_file(O(0), I(1), I(2))))

DEFINE_PRIMITIVES(_postc_descriptors, PRIMITIVES)
