/* Sine, cosine and tangent, to within 1 unit in the last place. */
#include "vectors.h"

/* Pi / 2 is their sum. The first three have 33 bits, so their products with a count are exact. */
static const double QUARTER_TURN[] = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69,
                                      0x1.b839a252049c1p-104};
#define LARGEST_ANGLE 0x1p20

/* What follows x and 1 - x^2 / 2, in x^2: the polynomials of least greatest error up to pi / 4. */
static const double SIN_SERIES[] = {-0x1.555555555554ap-3,  0x1.111111110fa0fp-7,
                                    -0x1.a01a019c3b2c9p-13, 0x1.71de3596b1755p-19,
                                    -0x1.ae5e7baccaaf6p-26, 0x1.5d989c92d7359p-33};
static const double COS_SERIES[] = {0x1.5555555555553p-5,  -0x1.6c16c16c15f9fp-10,
                                    0x1.a01a019df2594p-16, -0x1.27e4f8defea53p-22,
                                    0x1.1eea7279cf1f1p-29, -0x1.8fefdee0bb22ep-37};

/* What is left of an angle after a number of quarter turns, which is in the low bits of `turns`. */
typedef struct angle {
    pair sin, cos;
    uint64_t turns;
} angle;

POST_INLINE angle reduce(double x) {
    double shifted = x * 0x1.45f306dc9c883p-1 + ROUNDER, k = ROUNDER - shifted;
    pair first = exact_sum(x + k * QUARTER_TURN[0], k * QUARTER_TURN[1]);
    pair second = ordered_sum(first.high, k * QUARTER_TURN[2]);
    double r = second.high, low = (first.low + second.low) + k * QUARTER_TURN[3], z = r * r;
    pair cos = ordered_sum(1, -0.5 * z);
    cos.low += z * z * POLYNOMIAL(z, COS_SERIES) - r * low;
    pair sin = {r, r * z * POLYNOMIAL(z, SIN_SERIES) + low * cos.high};
    return (angle){sin, cos, bits_of(shifted)};
}

POST_INLINE double with_sign(double x, uint64_t flips) {
    return from_bits(bits_of(x) ^ (flips & ~(uint64_t)INT64_MAX));
}

POST_INLINE double sine_after(angle a, uint64_t turns) {
    double sin = rounded(a.sin), cos = rounded(a.cos);
    return with_sign(turns & 1 ? cos : sin, turns << 62);
}

POST_INLINE double sin_near(double x) {
    angle a = reduce(fabs(x));
    return with_sign(sine_after(a, a.turns), bits_of(x));
}

POST_INLINE double cos_near(double x) {
    angle a = reduce(fabs(x));
    return sine_after(a, a.turns + 1);
}

POST_INLINE double tan_near(double x) {
    angle a = reduce(fabs(x));
    pair sin = ordered_sum(a.sin.high, a.sin.low), cos = ordered_sum(a.cos.high, a.cos.low);
    bool is_odd = a.turns & 1;
    pair above = {is_odd ? cos.high : sin.high, is_odd ? cos.low : sin.low};
    pair below = {is_odd ? sin.high : cos.high, is_odd ? sin.low : cos.low};
    return with_sign(rounded(pair_quotient(above, below)), bits_of(x) ^ a.turns << 63);
}

DEFINE_UNARY(sin, is_smaller(x, LARGEST_ANGLE))
DEFINE_UNARY(cos, is_smaller(x, LARGEST_ANGLE))
DEFINE_UNARY(tan, is_smaller(x, LARGEST_ANGLE))
