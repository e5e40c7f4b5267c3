/* Integers of any size, on plain memory. The program's `int` and cpyext's both compute with these.
 */
#ifndef POST_BIGNUM_H
#define POST_BIGNUM_H

#include "post_memory.h"

#ifdef __SIZEOF_INT128__
typedef uint64_t post_limb;
#else
typedef uint32_t post_limb;
#endif

enum { POST_LIMB_BITS = 8 * sizeof(post_limb), POST_WORD_LIMBS = 64 / POST_LIMB_BITS };

/* A sign, and a magnitude with no zero at its top. Arguments are borrowed and results owned. A
 * result has no limbs if the memory was not there, or if an argument had none. */
typedef struct post_big {
    post_limb *limbs; /* least significant first */
    size_t size;
    size_t capacity; /* zero if the limbs are another's */
    bool negative;
} post_big;

POST_INLINE bool post_big_failed(post_big number) { return number.limbs == NULL; }

/* Its limbs are not set. */
post_big post_big_allocate(size_t size, bool negative);

POST_INLINE void post_big_free(post_big number) {
    if (number.capacity != 0) {
        post_free(number.limbs, number.capacity * sizeof(post_limb));
    }
}

/* A number that lives in `room`. */
POST_INLINE post_big post_big_of_word(post_limb room[POST_WORD_LIMBS], uint64_t magnitude,
                                      bool negative) {
    room[POST_WORD_LIMBS - 1] = (post_limb)(magnitude >> (64 - POST_LIMB_BITS));
    room[0] = (post_limb)magnitude;
    size_t size = magnitude == 0 ? 0 : magnitude == room[0] ? 1 : 2;
    return (post_big){room, size, 0, negative && size != 0};
}

/* These three are of the magnitude. The last gives the 64 bits from `start` up. */
uint64_t post_big_bit_length(post_big number);
uint64_t post_big_bit_count(post_big number);
uint64_t post_big_bits_at(post_big number, uint64_t start);

/* Negative, zero or positive. */
int post_big_compare(post_big a, post_big b);
post_big post_big_add(post_big a, post_big b);
post_big post_big_subtract(post_big a, post_big b);
post_big post_big_multiply(post_big a, post_big b);
/* Rounds down. `b` is not zero. Both results fail, or neither. */
void post_big_divide(post_big a, post_big b, post_big *quotient, post_big *remainder);
post_big post_big_quotient(post_big a, post_big b);
post_big post_big_remainder(post_big a, post_big b);
/* The exponent's sign is ignored. The modulus is not zero, and may be null. */
post_big post_big_power(post_big base, post_big exponent, const post_big *modulus);

/* As on two's complement. */
post_big post_big_and(post_big a, post_big b);
post_big post_big_or(post_big a, post_big b);
post_big post_big_xor(post_big a, post_big b);
post_big post_big_shift_left(post_big number, uint64_t count);
post_big post_big_shift_right(post_big number, uint64_t count);

/* These two round once, and give an infinity for what is too large. */
double post_big_to_float(post_big number);
/* `b` is not zero. Nan if the memory was not there. */
double post_big_ratio(post_big a, post_big b);
/* The whole part of a finite number. */
post_big post_big_from_float(double x);

post_big post_big_from_bytes(const uint8_t *bytes, size_t size, bool is_little, bool is_signed);
/* False if it does not fit. An unsigned number is not negative. */
bool post_big_to_bytes(post_big number, uint8_t *bytes, size_t size, bool is_little,
                       bool is_signed);

/* A conversion that takes quadratic time is refused past so many digits. Zero sets no limit. */
extern int64_t post_most_digits;
/* The magnitude as a str, in base 2, 8, 10 or 16. Null past the limit. */
post_object *post_big_digits(post_big number, unsigned base, bool has_capitals);
/* From `count` valid digits, between which there may be underscores. */
post_big post_big_parse(const char *text, size_t count, unsigned base, bool negative);

#endif
