/* IEEE 754 half precision, in integer arithmetic so that every target agrees. */
#include "post_number.h"

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, HALF_QUIET = 0x200, HALF_FRACTION = 0x3FF };

float post_half_to_float(uint16_t bits) {
    uint32_t magnitude = bits & (HALF_SIGN - 1u), wide;
    float result;
    if (magnitude <= HALF_FRACTION) {
        result = (float)magnitude * 0x1p-24f;
        return (bits & HALF_SIGN) ? -result : result;
    }
    wide = (magnitude << 13) + ((magnitude >= HALF_INFINITY ? 255u - 31 : 127u - 15) << 23);
    wide |= (uint32_t)(bits & HALF_SIGN) << 16;
    memcpy(&result, &wide, sizeof result);
    return result;
}

uint16_t post_float_to_half(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    uint64_t sign = bits >> 48 & HALF_SIGN, fraction = bits & ((UINT64_C(1) << 52) - 1);
    int exponent = (int)(bits >> 52 & 0x7FF) - 1023;
    if (exponent > 15) {
        bool is_nan = exponent == 1024 && fraction != 0;
        return (uint16_t)(sign | HALF_INFINITY | (is_nan ? HALF_QUIET | fraction >> 42 : 0));
    }
    if (exponent < -25) {
        return (uint16_t)sign;
    }
    int dropped = 42 + (exponent < -14 ? -14 - exponent : 0);
    uint64_t mantissa = fraction | UINT64_C(1) << 52, half = UINT64_C(1) << (dropped - 1);
    uint64_t kept = mantissa >> dropped, rest = mantissa & (2 * half - 1);
    kept += rest > half || (rest == half && (kept & 1));
    /* The leading bit, and any carry from rounding, add into the exponent. */
    return (uint16_t)(sign | (kept + (exponent < -14 ? 0 : (uint64_t)(exponent + 14) << 10)));
}
