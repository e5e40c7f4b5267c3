/* Big numbers to floats and back. */
#include "limbs.h"

#include "post_number.h"

/* The magnitude times 2^exponent. `inexact` stands for set bits below its own, which are then 55 or
 * more. */
static double scaled(post_big number, int64_t exponent, bool inexact) {
    uint64_t bits = post_big_bit_length(number), dropped = bits > 64 ? bits - 64 : 0;
    inexact |= post_big_has_bits_below(number, dropped);
    uint64_t mantissa = post_big_bits_at(number, dropped) | inexact;
    return bits == 0 ? 0 : post_float_compose(mantissa, exponent + (int64_t)dropped);
}

double post_big_to_float(post_big number) {
    double size = scaled(number, 0, false);
    return number.negative ? -size : size;
}

double post_big_ratio(post_big a, post_big b) {
    bool negative = a.negative != b.negative;
    a.negative = b.negative = false;
    /* The whole quotient gets more bits than a float keeps, and not many more. */
    int64_t shift = (int64_t)post_big_bit_length(b) - (int64_t)post_big_bit_length(a) + 60;
    post_big raised =
        post_big_shift_left(shift < 0 ? b : a, (uint64_t)(shift < 0 ? -shift : shift));
    post_big quotient, remainder;
    post_big_divide(shift < 0 ? a : raised, shift < 0 ? raised : b, &quotient, &remainder);
    double size = post_big_failed(quotient) ? __builtin_nan("")
                                            : scaled(quotient, -shift, remainder.size != 0);
    post_big_free(raised);
    post_big_free(quotient);
    post_big_free(remainder);
    return negative ? -size : size;
}

post_big post_big_from_float(double x) {
    enum { FRACTION_BITS = 52, BIAS = 1023 };
    uint64_t bits, implied = (uint64_t)1 << FRACTION_BITS;
    memcpy(&bits, &x, sizeof bits);
    int exponent = (int)(bits << 1 >> (FRACTION_BITS + 1)) - BIAS - FRACTION_BITS;
    uint64_t mantissa = bits % implied + implied;
    if (exponent < 0) {
        mantissa = exponent <= -64 ? 0 : mantissa >> -exponent;
    }
    post_limb room[POST_WORD_LIMBS];
    return post_big_shift_left(post_big_of_word(room, mantissa, x < 0),
                               exponent < 0 ? 0 : (uint64_t)exponent);
}
