/* What postc adds to zlib itself, whose names have the prefix `z_`. */
#ifndef POST_ZLIB_H
#define POST_ZLIB_H

#include "post_core.h"

/* zlib's `crc32`, by the processor's own instructions where it has them. */
uint32_t post_crc32(uint32_t crc, const uint8_t *data, size_t size);
/* For a `z_stream`'s `zalloc` and `zfree`. */
void *post_zlib_allocate(void *opaque, unsigned count, unsigned size);
void post_zlib_free(void *opaque, void *block);

/* The rest is for the library. `data` and `output` are any objects whose items are bytes, and a
 * status is zlib's. */
uint32_t post_zlib_crc32(uint32_t crc, const post_object *data, int64_t size);
uint32_t post_zlib_adler32(uint32_t adler, const post_object *data, int64_t size);
post_object *post_zlib_version(void);

/* A stream that is not begun. When it dies it is ended. */
post_object *post_zlib_new(void);
int32_t post_zlib_begin_deflate(post_object *stream, int32_t level, int32_t method, int32_t window,
                                int32_t memory, int32_t strategy);
int32_t post_zlib_begin_inflate(post_object *stream, int32_t window);
int32_t post_zlib_begin_copy(post_object *stream, post_object *original);
int32_t post_zlib_set_dictionary(post_object *stream, const post_object *data, int64_t size);
/* One call of `deflate` or `inflate`. The stream's first two fields say what it took and made. */
int32_t post_zlib_run(post_object *stream, const post_object *data, int64_t start, int64_t end,
                      post_object *output, int64_t at, int64_t room, int32_t flush);
void post_zlib_end(post_object *stream);
/* Of the last error; null if zlib gave none. */
post_object *post_zlib_message(const post_object *stream);

#endif
