/* An element is 1, 2, 4, 8 or 16 bytes. Each size has its own loop, in which a copy is one move. */
#include "post_array.h"

#include <string.h>

#include "post_core.h"

#define FOR_SIZE(size, loop, ...)                                                                  \
    ((size) == 1   ? loop(__VA_ARGS__, 1)                                                          \
     : (size) == 2 ? loop(__VA_ARGS__, 2)                                                          \
     : (size) == 4 ? loop(__VA_ARGS__, 4)                                                          \
     : (size) == 8 ? loop(__VA_ARGS__, 8)                                                          \
                   : loop(__VA_ARGS__, 16))

POST_INLINE char *at(int64_t address) { return (char *)(uintptr_t)address; }

POST_INLINE void copy_rows(int64_t to, int64_t to_row, int64_t to_step, int64_t from,
                           int64_t from_row, int64_t from_step, int64_t rows, int64_t count,
                           size_t size) {
    for (; rows > 0; rows--, to += to_row, from += from_row) {
        char *restrict target = at(to);
        const char *restrict source = at(from);
        if (to_step == (int64_t)size && from_step == 0) {
            for (int64_t index = 0; index < count; index++) {
                memcpy(target + (size_t)index * size, source, size);
            }
        } else if (to_step == (int64_t)size && from_step == to_step && count > 8) {
            memcpy(target, source, (size_t)count * size);
        } else {
            for (int64_t index = 0; index < count; index++) {
                memcpy(target + index * to_step, source + index * from_step, size);
            }
        }
    }
}

void post_copy_strided(int64_t to, int64_t to_row, int64_t to_step, int64_t from, int64_t from_row,
                       int64_t from_step, int64_t rows, int64_t count, int64_t size) {
    FOR_SIZE(size, copy_rows, to, to_row, to_step, from, from_row, from_step, rows, count);
}

POST_INLINE void gather(char *to, int64_t from, const int64_t *offsets, int64_t count,
                        size_t size) {
    for (int64_t index = 0; index < count; index++, to += size) {
        memcpy(to, at(from + offsets[index]), size);
    }
}

void post_gather(int64_t to, int64_t from, int64_t offsets, int64_t count, int64_t size) {
    FOR_SIZE(size, gather, at(to), from, (const int64_t *)(uintptr_t)offsets, count);
}

POST_INLINE void scatter(int64_t to, const int64_t *offsets, int64_t from, int64_t from_step,
                         int64_t count, size_t size) {
    for (int64_t index = 0; index < count; index++, from += from_step) {
        memcpy(at(to + offsets[index]), at(from), size);
    }
}

void post_scatter(int64_t to, int64_t offsets, int64_t from, int64_t from_step, int64_t count,
                  int64_t size) {
    FOR_SIZE(size, scatter, to, (const int64_t *)(uintptr_t)offsets, from, from_step, count);
}

void post_zero_bytes(int64_t to, int64_t size) { memset(at(to), 0, (size_t)size); }
