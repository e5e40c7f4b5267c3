/* Arithmetic on runs of limbs, least significant first. A result may be in place of the first
 * operand. */
#ifndef POST_LIMBS_H
#define POST_LIMBS_H

#include "post_bignum.h"
#include "post_span.h"

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 post_two_limbs;
#else
typedef uint64_t post_two_limbs;
#endif

#define POST_BIG_FAILED ((post_big){0})

int post_limbs_compare(const post_limb *a, const post_limb *b, size_t size);
/* These return the carry or the borrow. `b` is no longer than `a`. */
post_limb post_limbs_add(post_limb *to, const post_limb *a, size_t size, const post_limb *b,
                         size_t b_size);
post_limb post_limbs_subtract(post_limb *to, const post_limb *a, size_t size, const post_limb *b,
                              size_t b_size);
/* `to = a * factor + added`. */
post_limb post_limbs_scale(post_limb *to, const post_limb *a, size_t size, post_limb factor,
                           post_limb added);
/* By less than a limb. The first returns what falls off the top. */
post_limb post_limbs_shift_left(post_limb *to, const post_limb *a, size_t size, unsigned count);
void post_limbs_shift_right(post_limb *to, const post_limb *a, size_t size, unsigned count);
/* Returns the remainder. */
post_limb post_limbs_divide(post_limb *to, const post_limb *a, size_t size, post_limb divisor);

/* Drops the zeros at the top, and the sign of zero. */
POST_INLINE post_big post_big_trimmed(post_big number) {
    while (number.size > 0 && number.limbs[number.size - 1] == 0) {
        number.size--;
    }
    number.negative &= number.size != 0;
    return number;
}

POST_INLINE post_limb post_limb_at(post_big number, uint64_t index) {
    return index < number.size ? number.limbs[index] : 0;
}

/* Whether any bit of the magnitude below this one is set. */
bool post_big_has_bits_below(post_big number, uint64_t end);

#endif
