/* Exponentials, logarithms and powers, to about 1 unit in the last place. Each reduces its
 * argument by a power of two, sums a series, and carries the rounding errors that matter. */
#include "vectors.h"

/* The high part has 40 bits, so its product with an exponent is exact. */
static const pair LN2_CUT = {0x1.62e42fefa2p-1, 0x1.9ef35793c7673p-41};
static const pair LN2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const pair PER_LN2 = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
static const pair PER_LN10 = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
static const pair TWO_THIRDS = {0x1.5555555555555p-1, 0x1.5555555555555p-55};
static const pair ONE = {1, 0};

/* These two are the polynomials of least greatest error (Remez) over the reduced range.
 * (exp(r) - 1 - r) / r^2, for r up to log(2) / 2: */
static const double EXP_SERIES[] = {0x1p-1,
                                    0x1.555555555555bp-3,
                                    0x1.555555555555dp-5,
                                    0x1.111111110ed61p-7,
                                    0x1.6c16c16c13820p-10,
                                    0x1.a01a01b32f157p-13,
                                    0x1.a01a01b3bfba4p-16,
                                    0x1.71ddf0c3de5cdp-19,
                                    0x1.27e4c02cfb40bp-22,
                                    0x1.af6af5b748e30p-26,
                                    0x1.1f9cacfa1c3a3p-29};
/* (2 atanh(s) - 2s) / s^3, in s^2 up to 0.02944: */
static const double LOG_SERIES[] = {
    0x1.5555555555584p-1, 0x1.9999999983a43p-2, 0x1.2492493f1a8d2p-2, 0x1.c71c5411a9409p-3,
    0x1.7465de7fddbfdp-3, 0x1.39aaa7e2e144ep-3, 0x1.2eb1bc768c1cfp-3};
/* Taylor's series for the same, from its second term: 2 / n, for odd n from 5. */
static const double FINE_LOG_SERIES[] = {2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11,
                                         2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19,
                                         2.0 / 21, 2.0 / 23, 2.0 / 25, 2.0 / 27};

/* An exponential is `mantissa` times 2 to the power of the low bits of `exponent`. */
typedef struct exponential {
    pair mantissa;
    uint64_t exponent;
} exponential;

POST_INLINE exponential exp_parts(double x, double x_low) {
    double shifted = x * PER_LN2.high + ROUNDER, k = shifted - ROUNDER;
    double high = x - k * LN2_CUT.high, low = x_low - k * LN2_CUT.low, r = high + low;
    pair first = ordered_sum(1, high);
    double rest = r * r * POLYNOMIAL(r, EXP_SERIES);
    return (exponential){{first.high, (first.low + low) + rest}, bits_of(shifted)};
}

POST_INLINE double exp_rounded(exponential e) {
    return from_bits(bits_of(rounded(e.mantissa)) + (e.exponent << 52));
}

POST_INLINE pair expm1_pair(double x) {
    exponential e = exp_parts(x, -0.0);
    double scale = from_bits((e.exponent + 1023) << 52);
    pair less_one = exact_sum(e.mantissa.high * scale, -1);
    return ordered_sum(less_one.high, less_one.low + e.mantissa.low * scale);
}

POST_INLINE double exp_near(double x) { return exp_rounded(exp_parts(x, -0.0)); }

POST_INLINE double exp2_near(double x) {
    pair natural = pair_product((pair){x, 0}, LN2);
    return exp_rounded(exp_parts(natural.high, natural.low));
}

POST_INLINE double expm1_near(double x) { return copysign(rounded(expm1_pair(x)), x); }

POST_INLINE double sinh_near(double x) {
    pair e = expm1_pair(fabs(x));
    return copysign(0.5 * rounded(pair_sum(e, pair_quotient(e, pair_sum(e, ONE)))), x);
}

POST_INLINE double cosh_near(double x) {
    pair e = pair_sum(expm1_pair(fabs(x)), ONE);
    return 0.5 * rounded(pair_sum(e, pair_quotient(ONE, e)));
}

POST_INLINE double tanh_near(double x) {
    pair e = expm1_pair(2 * (is_smaller(x, 20) ? fabs(x) : 20));
    return copysign(rounded(pair_quotient(e, pair_sum(e, (pair){2, 0}))), x);
}

DEFINE_UNARY(exp, is_smaller(x, 708))
DEFINE_UNARY(exp2, is_smaller(x, 1021))
DEFINE_UNARY(expm1, is_smaller(x, 660))
DEFINE_UNARY(sinh, is_smaller(x, 660))
DEFINE_UNARY(cosh, is_smaller(x, 660))
DEFINE_UNARY(tanh, is_smaller(x, INFINITY))

/* A number is (1 + f) 2^k, with 1 + f between the square roots of 1/2 and 2. */
typedef struct reduced {
    double f, k;
} reduced;

POST_INLINE reduced log_reduce(double x) {
    uint64_t exponent = (bits_of(x) + (bits_of(1) - bits_of(0x1.6a09e667f3bcdp-1))) >> 52;
    double mantissa = from_bits(bits_of(x) - ((exponent - 1023) << 52));
    return (reduced){mantissa - 1, from_bits(bits_of(ROUNDER) + exponent) - (ROUNDER + 1023)};
}

/* With s = f / (2 + f), log(1 + f) is 2s + 2s^3/3 + ..., and 2s is f - f^2/2 + s f^2/2. */
POST_INLINE pair log_pair(double x) {
    reduced r = log_reduce(x);
    double s = r.f / (2 + r.f), z = s * s, half_square = 0.5 * r.f * r.f;
    pair first = ordered_sum(r.k * LN2_CUT.high, r.f);
    pair second = ordered_sum(first.high, -half_square);
    double rest = s * (half_square + z * POLYNOMIAL(z, LOG_SERIES));
    return (pair){second.high, (first.low + second.low + r.k * LN2_CUT.low) + rest};
}

POST_INLINE double log_near(double x) { return rounded(log_pair(x)); }

POST_INLINE double log_in_base(double x, pair factor) {
    pair natural = log_pair(x);
    return rounded(pair_product(ordered_sum(natural.high, natural.low), factor));
}

POST_INLINE double log2_near(double x) { return log_in_base(x, PER_LN2); }

POST_INLINE double log10_near(double x) { return log_in_base(x, PER_LN10); }

POST_INLINE double log1p_near(double x) {
    pair sum = exact_sum(1, x), natural = log_pair(sum.high);
    return copysign(natural.high + (natural.low + sum.low / sum.high), x);
}

DEFINE_UNARY(log, is_positive_normal(x))
DEFINE_UNARY(log2, is_positive_normal(x))
DEFINE_UNARY(log10, is_positive_normal(x))
DEFINE_UNARY(log1p, is_smaller(x, 1) || (is_positive_normal(x) && is_smaller(x, 0x1p1000)))

/* The logarithm needs 10 more bits here, since an exponent of 700 multiplies its error. */
POST_INLINE double pow_core(double x, double y) {
    reduced r = log_reduce(x);
    pair s = pair_quotient((pair){r.f, 0}, ordered_sum(2, r.f)), z = pair_product(s, s);
    pair series = ordered_sum(TWO_THIRDS.high, z.high * POLYNOMIAL(z.high, FINE_LOG_SERIES));
    series.low += TWO_THIRDS.low + z.low * FINE_LOG_SERIES[0];
    pair of_mantissa =
        pair_sum((pair){2 * s.high, 2 * s.low}, pair_product(pair_product(z, s), series));
    pair natural = pair_sum((pair){r.k * LN2_CUT.high, r.k * LN2_CUT.low}, of_mantissa);
    pair power = pair_product(natural, (pair){y, 0});
    return exp_rounded(exp_parts(power.high, power.low));
}

POST_INLINE bool pow_is_ordinary(double x, double y) {
    bool is_usual = is_positive_normal(x) && is_smaller(y, 0x1p20);
    double bound = (fabs(log_reduce(x).k) + 0.5) * from_bits(bits_of(y) & -(uint64_t)is_usual);
    return is_usual && is_smaller(bound, 1021);
}

DEFINE_FUNCTION(pow, pow(x, y))

double post_vector_pow(double x, double y) { return pow_of(x, y); }

void post_vector_pow_block(int64_t wanted, int64_t count, double *results, const double *xs,
                           const double *ys) {
    pow_block(wanted, count, results, xs, ys);
}
