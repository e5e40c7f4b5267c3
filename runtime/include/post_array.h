/* Moves array elements of any dtype. Addresses are integers, and strides and offsets are in bytes.
 */
#ifndef POST_ARRAY_H
#define POST_ARRAY_H

#include <stdint.h>

/* Copies `rows` rows of `count` elements of `size` bytes. The two sides must not overlap. */
void post_copy_strided(int64_t to, int64_t to_row, int64_t to_step, int64_t from, int64_t from_row,
                       int64_t from_step, int64_t rows, int64_t count, int64_t size);
/* Packs the elements at `from` plus each of `count` offsets, which are int64_t. */
void post_gather(int64_t to, int64_t from, int64_t offsets, int64_t count, int64_t size);
/* The reverse, from elements that are `from_step` apart. */
void post_scatter(int64_t to, int64_t offsets, int64_t from, int64_t from_step, int64_t count,
                  int64_t size);
void post_zero_bytes(int64_t to, int64_t size);

#endif
