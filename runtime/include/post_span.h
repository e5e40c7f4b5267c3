/* Routines on runs of bytes. Most runs are short, where a call to the C library costs more than
 * the work, and musl compares and searches a byte at a time. */
#ifndef POST_SPAN_H
#define POST_SPAN_H

#include "post_core.h"

#include <string.h>

#define POST_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Loads are little-endian on every target, so that hashes and bit tricks are the same on all. */
POST_INLINE uint64_t post_load64(const void *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

POST_INLINE uint32_t post_load32(const void *from) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(word) : word;
}

typedef struct post_uint128 {
    uint64_t high, low;
} post_uint128;

POST_INLINE post_uint128 post_multiply_wide(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    unsigned __int128 product = (unsigned __int128)a * b;
    return (post_uint128){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
    uint64_t other = a0 * b1 + (uint32_t)middle;
    return (post_uint128){a1 * b1 + (middle >> 32) + (other >> 32), a * b};
#endif
}

/* Moves between `width` and twice `width` bytes as two pieces that may overlap. */
POST_INLINE void post_move_ends(char *to, const char *from, size_t size, size_t width) {
    char head[32], tail[32];
    memcpy(head, from, width);
    memcpy(tail, from + size - width, width);
    memcpy(to, head, width);
    memcpy(to + size - width, tail, width);
}

/* memmove for at most 16 bytes. */
POST_INLINE void post_move_short(void *target, const void *source, size_t size) {
    char *to = target;
    const char *from = source;
    if (size >= 8) {
        post_move_ends(to, from, size, 8);
    } else if (size >= 4) {
        post_move_ends(to, from, size, 4);
    } else if (size > 0) {
        char first = from[0], middle = from[size / 2], last = from[size - 1];
        to[0] = first;
        to[size / 2] = middle;
        to[size - 1] = last;
    }
}

/* memmove for more than 64 bytes. */
void post_move_long(char *to, const char *from, size_t size);

/* memmove. */
POST_INLINE void post_move(void *target, const void *source, size_t size) {
    char *to = target;
    const char *from = source;
    if (size <= 16) {
        post_move_short(to, from, size);
    } else if (size <= 32) {
        post_move_ends(to, from, size, 16);
    } else if (size <= 64) {
        post_move_ends(to, from, size, 32);
    } else {
        post_move_long(to, from, size);
    }
}

POST_INLINE void post_zero(void *target, size_t size) {
    char *to = target;
    if (size >= 32 && size <= 64) {
        memset(to, 0, 32);
        memset(to + size - 32, 0, 32);
    } else if (size >= 16 && size < 32) {
        memset(to, 0, 16);
        memset(to + size - 16, 0, 16);
    } else if (size == 8) {
        memset(to, 0, 8);
    } else if (size > 0) {
        memset(to, 0, size);
    }
}

POST_INLINE bool post_memory_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    if (size >= 8) {
        for (size_t at = 0; at < size - 8; at += 8) {
            if (post_load64(a + at) != post_load64(b + at)) {
                return false;
            }
        }
        return post_load64(a + size - 8) == post_load64(b + size - 8);
    }
    if (size >= 4) {
        return ((post_load32(a) ^ post_load32(b)) |
                (post_load32(a + size - 4) ^ post_load32(b + size - 4))) == 0;
    }
    return size == 0 ||
           ((a[0] ^ b[0]) | (a[size / 2] ^ b[size / 2]) | (a[size - 1] ^ b[size - 1])) == 0;
}

/* An object's items follow a header of at least POST_TAIL bytes, so that many can be read before
 * any place among them. Short text, whose size no processor can predict, then needs no branch. */
enum { POST_TAIL = 16 };

/* The last `size` items before `end`, at most POST_TAIL of them, with zeros in front. */
POST_INLINE post_uint128 post_load_tail(const uint8_t *end, size_t size) {
    static const uint64_t masks[] = {0, 0, UINT64_MAX, UINT64_MAX};
    const uint8_t *mask = (const uint8_t *)masks + size;
    return (post_uint128){post_load64(end - 8) & post_load64(mask + 8),
                          post_load64(end - 16) & post_load64(mask)};
}

/* The top bit of each byte that is zero. */
POST_INLINE uint64_t post_zero_byte_marks(uint64_t word) {
    const uint64_t low = POST_EACH_BYTE(0x7F);
    return ~(((word & low) + low) | word | low);
}

/* The offset of the first byte that is one of the two, or -1. */
POST_INLINE ptrdiff_t post_memory_find_either(const uint8_t *text, size_t size, uint8_t first,
                                              uint8_t second) {
    size_t at = 0;
    for (; at + 8 <= size; at += 8) {
        uint64_t word = post_load64(text + at);
        uint64_t marks = post_zero_byte_marks(word ^ POST_EACH_BYTE(first)) |
                         post_zero_byte_marks(word ^ POST_EACH_BYTE(second));
        if (marks != 0) {
            return (ptrdiff_t)(at + (size_t)__builtin_ctzll(marks) / 8);
        }
    }
    for (; at < size; at++) {
        if (text[at] == first || text[at] == second) {
            return (ptrdiff_t)at;
        }
    }
    return -1;
}

/* -1, 0 or 1. On UTF-8 this is also the order of code points. */
int post_memory_compare(const uint8_t *a, size_t a_size, const uint8_t *b, size_t b_size);
/* The offset of the first or last occurrence, or -1. */
ptrdiff_t post_memory_find(const uint8_t *text, size_t size, const uint8_t *part, size_t part_size);
ptrdiff_t post_memory_rfind(const uint8_t *text, size_t size, const uint8_t *part,
                            size_t part_size);
/* Never 0 or -1. */
int64_t post_memory_hash(const uint8_t *data, size_t size);
/* The same, for the items of an object. */
int64_t post_items_hash(const uint8_t *items, size_t size);
/* How many bytes at the start are ASCII. */
size_t post_ascii_prefix(const uint8_t *data, size_t size);

enum { POST_DECIMAL_MAX = 20 };
extern const uint64_t post_powers_of_ten[POST_DECIMAL_MAX];
size_t post_decimal_size(uint64_t value);
/* Writes the digits so that they stop just before `end`. */
void post_write_decimal(char *end, uint64_t value);

/* The same for the library, on any objects whose items are bytes: str, bytes and buffers. */
int64_t post_span_find(const post_object *text, int64_t start, int64_t end, const post_object *part,
                       int64_t part_size);
/* The offset of the first byte that is one of the two, or else `end`. */
int64_t post_span_find_either(const post_object *text, int64_t start, int64_t end, int64_t first,
                              int64_t second);
int64_t post_span_rfind(const post_object *text, int64_t start, int64_t end,
                        const post_object *part, int64_t part_size);
bool post_span_matches(const post_object *text, int64_t start, const post_object *part,
                       int64_t part_size);
int64_t post_span_compare(const post_object *a, int64_t a_size, const post_object *b,
                          int64_t b_size);
int64_t post_span_hash(const post_object *text, int64_t size);
/* A bit for each of up to 64 bytes from `start` that is in one of two ranges of ASCII. The four
 * bytes of `ranges`, from the highest, are the first and last of each. */
uint64_t post_span_marks(const post_object *text, int64_t start, int64_t end, int64_t ranges);
int64_t post_span_ascii_end(const post_object *text, int64_t start, int64_t end);
void post_span_copy(post_object *to, int64_t at, const post_object *from, int64_t start,
                    int64_t size);
void post_span_fill(post_object *to, int64_t at, int64_t size, int64_t byte);
/* Repeats the first `unit` bytes until there are `size`. */
void post_span_repeat(post_object *text, int64_t unit, int64_t size);

#endif
