/* Packs the lanes that go the same way into the columns of a queue. */
#include "vectors.h"

enum { WORD = 64 };

typedef uint64_t two_lanes __attribute__((vector_size(16), aligned(8), may_alias));

/* A bit for each lane that is 1. The column is whole groups long. */
POST_INLINE uint64_t marks_of(const uint64_t *is_taken, int64_t count) {
    uint64_t marks = 0;
    for (int64_t at = 0; at < count; at += GROUP) {
        const two_lanes *pairs = (const two_lanes *)(is_taken + at);
        two_lanes both = pairs[0] | pairs[1] << 2 | pairs[2] << 4 | pairs[3] << 6;
        marks |= (both[0] | both[1] << 1) << at;
    }
    return count < WORD ? marks & ((UINT64_C(1) << count) - 1) : marks;
}

/* Appends to three columns that hold `end` lanes, and returns their new length. A column may be
 * its own source when `end` is zero. The last group is filled up with copies of the first lane,
 * so that loops need no remainder, and compute nothing that a real lane does not. */
int64_t post_vector_pack(int64_t end, int64_t count, const uint64_t *is_taken, uint64_t *to_a,
                         const uint64_t *from_a, uint64_t *to_b, const uint64_t *from_b,
                         uint64_t *to_c, const uint64_t *from_c) {
    for (int64_t first = 0; first < count; first += WORD) {
        uint64_t marks = marks_of(is_taken + first, count - first < WORD ? count - first : WORD);
        for (; marks != 0; marks &= marks - 1, end++) {
            int64_t at = first + __builtin_ctzll(marks);
            uint64_t a = from_a[at], b = from_b[at], c = from_c[at];
            to_a[end] = a;
            to_b[end] = b;
            to_c[end] = c;
        }
    }
    if (end != 0) {
        uint64_t *columns[] = {to_a, to_b, to_c};
#pragma GCC unroll 3
        for (int column = 0; column < 3; column++) {
            uint64_t filler = columns[column][0];
            two_lanes *past = (two_lanes *)(columns[column] + end);
            past[0] = past[1] = past[2] = past[3] = (two_lanes){filler, filler};
        }
    }
    return end;
}
