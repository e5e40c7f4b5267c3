/* The program's standard streams. */
#include "primitives.h"

#include "post_io.h"

#define STREAM post_stream_standard(I(0))

#define PRIMITIVES(X)                                                                              \
    X(available, "i", post_stream_available(STREAM))                                               \
    X(close, "i", post_stream_close(STREAM))                                                       \
    X(descriptor, "i", post_stream_descriptor(STREAM))                                             \
    X(error_text, "i", post_error_text(I(0)))                                                      \
    X(fill, "i", post_stream_fill(STREAM))                                                         \
    X(flush, "i", post_stream_flush(STREAM))                                                       \
    X(flush_policy, "i", post_stream_flush_policy(STREAM))                                         \
    X(is_terminal, "i", post_stream_is_terminal(STREAM))                                           \
    X(line_size, "i", post_stream_line_size(STREAM))                                               \
    X(set_flush_policy, "ii", NO_RESULT(post_stream_set_flush_policy(STREAM, I(1))))               \
    X(take, "ii", post_stream_take(STREAM, I(1)))                                                  \
    X(write, "io", post_stream_write(STREAM, O(1), post_bytes_size(O(1))))                         \
    X(write_binary, "io", post_stream_write_binary(STREAM, O(1), post_bytes_size(O(1))))           \
    X(write_text, "io", post_stream_write_text(STREAM, O(1)))

DEFINE_PRIMITIVES(_postc_streams, PRIMITIVES)
