/* Long division: Knuth's algorithm D, with each step's division done by a reciprocal, after Möller
 * and Granlund. */
#include "limbs.h"

/* Its top bit is set. */
typedef struct divisor {
    post_limb value, reciprocal;
} divisor;

static divisor prepared(post_limb value) {
    return (divisor){value, (post_limb)(~(post_two_limbs)0 / value)};
}

static unsigned leading_zeros(post_limb value) { return POST_LIMB_BITS - 1 - post_log2(value); }

/* Divides `*high` and `low`, where `*high` is below the divisor, and leaves the remainder there. */
POST_INLINE post_limb divide_two(post_limb *high, post_limb low, divisor by) {
    post_two_limbs estimate =
        (post_two_limbs)*high * by.reciprocal + ((post_two_limbs)*high << POST_LIMB_BITS | low);
    post_limb quotient = (post_limb)(estimate >> POST_LIMB_BITS) + 1;
    post_limb rest = low - quotient * by.value;
    post_limb is_over = -(post_limb)(rest > (post_limb)estimate);
    quotient += is_over;
    rest += is_over & by.value;
    if (POST_UNLIKELY(rest >= by.value)) {
        quotient++;
        rest -= by.value;
    }
    *high = rest;
    return quotient;
}

post_limb post_limbs_divide(post_limb *to, const post_limb *a, size_t size, post_limb by) {
    unsigned shift = leading_zeros(by);
    divisor scaled = prepared(by << shift);
    post_limb rest = post_limbs_shift_left(to, a, size, shift);
    while (size-- > 0) {
        to[size] = divide_two(&rest, to[size], scaled);
    }
    return rest >> shift;
}

/* Returns the borrow. */
static post_limb subtract_multiple(post_limb *from, const post_limb *b, size_t size,
                                   post_limb factor) {
    post_limb borrow = 0;
    for (size_t index = 0; index < size; index++) {
        post_two_limbs product = (post_two_limbs)b[index] * factor + borrow;
        borrow = (post_limb)(product >> POST_LIMB_BITS) +
                 __builtin_sub_overflow(from[index], (post_limb)product, &from[index]);
    }
    return borrow;
}

/* `b` has its top bit set, so a limb guessed from the top of `rest` is at most two too large. */
static void divide_long(post_limb *quotient, size_t places, post_limb *rest, const post_limb *b,
                        size_t size) {
    divisor top = prepared(b[size - 1]);
    while (places-- > 0) {
        post_limb *window = rest + places, high = window[size], guess = ~(post_limb)0;
        if (high < top.value) {
            guess = divide_two(&high, window[size - 1], top);
            guess -= (post_two_limbs)guess * b[size - 2] >
                     ((post_two_limbs)high << POST_LIMB_BITS | window[size - 2]);
        }
        for (window[size] -= subtract_multiple(window, b, size, guess); window[size] != 0;
             guess--) {
            window[size] += post_limbs_add(window, window, size, b, size);
        }
        quotient[places] = guess;
    }
}

/* Of the magnitudes, into numbers with room enough. False if more was needed, and not there. */
static bool divide(post_big a, post_big b, post_limb *quotient, post_limb *rest) {
    if (a.size < b.size) {
        post_move(rest, a.limbs, a.size * sizeof *rest);
        post_zero(rest + a.size, (b.size - a.size) * sizeof *rest);
        return true;
    }
    if (b.size == 1) {
        rest[0] = post_limbs_divide(quotient, a.limbs, a.size, b.limbs[0]);
        return true;
    }
    post_big room = post_big_allocate(a.size + 1 + b.size, false);
    if (post_big_failed(room)) {
        return false;
    }
    post_limb *dividend = room.limbs, *by = dividend + a.size + 1;
    unsigned shift = leading_zeros(b.limbs[b.size - 1]);
    dividend[a.size] = post_limbs_shift_left(dividend, a.limbs, a.size, shift);
    post_limbs_shift_left(by, b.limbs, b.size, shift);
    divide_long(quotient, a.size - b.size + 1, dividend, by, b.size);
    post_limbs_shift_right(rest, dividend, b.size, shift);
    post_big_free(room);
    return true;
}

void post_big_divide(post_big a, post_big b, post_big *quotient, post_big *remainder) {
    *quotient = *remainder = POST_BIG_FAILED;
    if (post_big_failed(a) || post_big_failed(b)) {
        return;
    }
    size_t places = a.size < b.size ? 0 : a.size - b.size + 1;
    post_big whole = post_big_allocate(places + 1, a.negative != b.negative);
    post_big rest = post_big_allocate(b.size, b.negative);
    if (post_big_failed(whole) || post_big_failed(rest) || !divide(a, b, whole.limbs, rest.limbs)) {
        post_big_free(whole);
        post_big_free(rest);
        return;
    }
    whole.limbs[places] = 0;
    if (whole.negative && post_big_trimmed(rest).size != 0) {
        post_limbs_add(whole.limbs, whole.limbs, whole.size, &(post_limb){1}, 1);
        post_limbs_subtract(rest.limbs, b.limbs, b.size, rest.limbs, b.size);
    }
    *quotient = post_big_trimmed(whole);
    *remainder = post_big_trimmed(rest);
}

post_big post_big_quotient(post_big a, post_big b) {
    post_big quotient, remainder;
    post_big_divide(a, b, &quotient, &remainder);
    post_big_free(remainder);
    return quotient;
}

post_big post_big_remainder(post_big a, post_big b) {
    post_big quotient, remainder;
    post_big_divide(a, b, &quotient, &remainder);
    post_big_free(quotient);
    return remainder;
}
