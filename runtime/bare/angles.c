/* The circular functions and their inverses. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define HALF_PI 0x1.921fb54442d18p+0
#define HALF_PI_LOW 0x1.1a62633145c07p-54

/* 2 / pi, with the point after the first two words. */
static const uint32_t inverse[] = {
    0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
    0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
    0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
    0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
    0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab};

/* The 32 bits from a position on. */
static uint32_t inverse_at(int bit) {
    return (uint32_t)(((uint64_t)inverse[bit / 32] << 32 | inverse[bit / 32 + 1]) >>
                      (32 - bit % 32));
}

/* Takes the nearest number of quarter turns from a positive angle, and returns it modulo four. Only
 * the bits of 2 / pi that bear on that and on the fraction are multiplied. */
static unsigned reduce(double *angle) {
    enum { WORDS = 6 };
    if (*angle <= HALF_PI / 2) {
        return 0;
    }
    uint64_t bits;
    memcpy(&bits, angle, sizeof bits);
    uint32_t digits[] = {(uint32_t)bits, (uint32_t)(bits >> 32 & 0xFFFFF) | 0x100000},
             turns[WORDS] = {0};
    int first = (int)(bits >> 52) - 1075 + 62;
    for (int digit = 0; digit < 2; digit++) {
        uint64_t carry = 0;
        for (int word = digit; word < WORDS; word++, carry >>= 32) {
            carry += (uint64_t)digits[digit] * inverse_at(first + 32 * (WORDS - 1 - word + digit)) +
                     turns[word];
            turns[word] = (uint32_t)carry;
        }
    }
    /* The top two bits count quarters. */
    unsigned quarters = (turns[WORDS - 1] + (1u << 29)) >> 30;
    bool is_negative = turns[WORDS - 1] >> 29 & 1;
    double fraction = 0;
    for (int word = 0; word < WORDS; word++) {
        uint32_t part = is_negative ? ~turns[word] : turns[word];
        fraction = fraction * 0x1p-32 + (word == WORDS - 1 ? part & ((1u << 30) - 1) : part);
    }
    fraction *= is_negative ? -0x1p-30 : 0x1p-30;
    *angle = fraction * HALF_PI + fraction * HALF_PI_LOW;
    return quarters;
}

/* The sine of an angle's size plus some quarter turns. */
static double sine(double angle, unsigned quarters) {
    if (!isfinite(angle)) {
        return NAN;
    }
    double x = fabs(angle), series = 0;
    quarters += reduce(&x);
    bool is_cosine = quarters & 1;
    for (int term = is_cosine ? 20 : 21; term > 1; term -= 2) {
        series = (1 - series) * (x * x) / (term * (term - 1));
    }
    double value = is_cosine ? 1 - series : x - x * series;
    return quarters & 2 ? -value : value;
}

double sin(double x) { return signbit(x) ? -sine(x, 0) : sine(x, 0); }
double cos(double x) { return sine(x, 1); }
double tan(double x) { return sin(x) / cos(x); }

/* For a size up to a half. */
static double small_atan(double x) {
    double series = 0;
    for (int term = 55; term > 1; term -= 2) {
        series = (1.0 / term - series) * (x * x);
    }
    return x - x * series;
}

double atan(double x) {
    double size = fabs(x);
    if (size > 2) {
        return copysign(HALF_PI + (HALF_PI_LOW - small_atan(1 / size)), x);
    }
    if (size > 0.5) {
        return copysign(HALF_PI / 2 + (HALF_PI_LOW / 2 + small_atan((size - 1) / (size + 1))), x);
    }
    return copysign(small_atan(size), x);
}

double atan2(double y, double x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double angle = y == 0 ? 0 : atan(isinf(x) && isinf(y) ? 1 : fabs(y / x));
    return copysign(signbit(x) ? 2 * HALF_PI + (2 * HALF_PI_LOW - angle) : angle, y);
}

double asin(double x) { return atan2(x, sqrt((1 - x) * (1 + x))); }
double acos(double x) { return atan2(sqrt((1 - x) * (1 + x)), x); }
