/* The mathematical functions whose results are exact, or correctly rounded. */
#include <math.h>
#include <stdint.h>

enum { FRACTION_BITS = 52, BIAS = 1023 };
#define SIGN (UINT64_C(1) << 63)
#define UNIT (UINT64_C(1) << FRACTION_BITS)

typedef union {
    double value;
    uint64_t bits;
} number;

static uint64_t bits_of(double x) { return (number){.value = x}.bits; }
static double value_of(uint64_t bits) { return (number){.bits = bits}.value; }

/* The size of a finite `x` that is not zero is `*whole`, of 53 bits, times two to the result. */
static int unpack(double x, uint64_t *whole) {
    int field = (int)((bits_of(x) & ~SIGN) >> FRACTION_BITS);
    *whole = (bits_of(x) & (UNIT - 1)) | (field == 0 ? 0 : UNIT);
    for (field += field == 0; *whole < UNIT; field--) {
        *whole <<= 1;
    }
    return field - BIAS - FRACTION_BITS;
}

double copysign(double size, double sign) {
    return value_of((bits_of(size) & ~SIGN) | (bits_of(sign) & SIGN));
}

double rint(double x) { return fabs(x) < 0x1p52 ? copysign(fabs(x) + 0x1p52 - 0x1p52, x) : x; }
double floor(double x) { return rint(x) > x ? copysign(rint(x) - 1, x) : rint(x); }
double ceil(double x) { return -floor(-x); }
double trunc(double x) { return copysign(floor(fabs(x)), x); }

double ldexp(double x, int power) {
    if (x == 0 || !isfinite(x)) {
        return x;
    }
    uint64_t whole;
    int64_t field = (int64_t)unpack(x, &whole) + power + BIAS + FRACTION_BITS;
    if (field > 2 * BIAS || field < -FRACTION_BITS - 1) {
        return copysign(field > 0 ? INFINITY : 0, x);
    }
    /* A subnormal is made by one multiplication, so that it is rounded once. */
    double size =
        value_of((uint64_t)(field > 0 ? field : field + 64) << FRACTION_BITS | (whole - UNIT));
    return copysign(field > 0 ? size : size * 0x1p-64, x);
}

double nextafter(double x, double y) {
    if (isnan(x) || isnan(y) || x == y) {
        return x == y ? y : x + y;
    }
    return x == 0 ? copysign(value_of(1), y)
                  : value_of((x < y) == (x > 0) ? bits_of(x) + 1 : bits_of(x) - 1);
}

double fmod(double x, double y) {
    if (!isfinite(x) || isnan(y) || y == 0) {
        return NAN;
    }
    if (fabs(x) < fabs(y)) {
        return x;
    }
    uint64_t rest, divisor;
    int power = unpack(y, &divisor);
    for (int steps = unpack(x, &rest) - power;; rest <<= 1) {
        rest -= rest >= divisor ? divisor : 0;
        if (steps-- == 0) {
            return copysign(ldexp((double)rest, power), x);
        }
    }
}

double remainder(double x, double y) {
    double step = fabs(y), rest = fmod(fabs(x), 2 * step);
    /* Halfway, the quotient goes to the even side. */
    if (rest > step - rest) {
        rest -= step;
        rest -= rest >= step - rest ? step : 0;
    }
    return signbit(x) ? -rest : rest;
}

/* A digit at a time, to one more than fits. No root lies halfway. */
double sqrt(double x) {
    if (!(x > 0) || isinf(x)) {
        return x < 0 ? NAN : x;
    }
    uint64_t rest, twice = 0;
    int power = unpack(x, &rest);
    rest <<= 1 + (power & 1);
    for (uint64_t bit = UNIT << 1; bit != 0; bit >>= 1, rest <<= 1) {
        if (twice + bit <= rest) {
            rest -= twice + bit;
            twice += 2 * bit;
        }
    }
    return ldexp((double)((twice + 2) >> 2), (power - (power & 1) - FRACTION_BITS) / 2);
}

float sqrtf(float x) { return (float)sqrt(x); }
