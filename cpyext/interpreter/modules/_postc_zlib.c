/* zlib's streams. */
#include "primitives.h"

#include "post_zlib.h"

/* What the last run took, or with `made` what it made. */
static int64_t progress(const post_object *stream, bool made) {
    return ((const int64_t *)(stream + 1))[made];
}

#define PRIMITIVES(X)                                                                              \
    X(adler32, "io", post_zlib_adler32(I(0), O(1), post_bytes_size(O(1))))                         \
    X(begin_copy, "oo", post_zlib_begin_copy(O(0), O(1)))                                          \
    X(begin_deflate, "oiiiii", post_zlib_begin_deflate(O(0), I(1), I(2), I(3), I(4), I(5)))        \
    X(begin_inflate, "oi", post_zlib_begin_inflate(O(0), I(1)))                                    \
    X(end, "o", NO_RESULT(post_zlib_end(O(0))))                                                    \
    X(made, "o", progress(O(0), true))                                                             \
    X(message, "o", post_zlib_message(O(0)))                                                       \
    X(new, "", post_zlib_new())                                                                    \
    X(run, "ooiioii", post_zlib_run(O(0), O(1), I(2), I(3), O(4), 0, I(5), I(6)))                  \
    X(set_dictionary, "oo", post_zlib_set_dictionary(O(0), O(1), post_bytes_size(O(1))))           \
    X(taken, "o", progress(O(0), false))                                                           \
    X(version, "", post_zlib_version())

DEFINE_PRIMITIVES(_postc_zlib, PRIMITIVES)
