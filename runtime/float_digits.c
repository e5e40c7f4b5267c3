/* Exact conversion between binary floats and decimal digits.
 *
 * Each direction multiplies by a 128-bit power of ten. That settles the result unless it lies
 * within the power's error of a tie, and only then is the full expansion worked out. The shortest
 * form follows Giulietti's Schubfach method, which never needs it. */
#include "post_number.h"

#include <math.h>
#include <stdlib.h>

/* Powers from zero to POWER_EXACT_MAX fit 128 bits exactly; the others are rounded up. */
enum { POWER_MIN = -352, POWER_MAX = 342, POWER_STEP = 16, POWER_EXACT_MAX = 55, WORD_DIGITS = 19 };

/* The number mantissa * 2^exponent. */
typedef struct binary {
    uint64_t mantissa;
    int exponent;
} binary;

typedef struct product {
    uint64_t high, middle, low;
} product;

#include "post_power_table.h"

static binary decompose(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    uint64_t fraction = bits & ((UINT64_C(1) << 52) - 1);
    int biased = (int)(bits >> 52 & 0x7FF);
    return biased == 0 ? (binary){fraction, -1074}
                       : (binary){fraction | UINT64_C(1) << 52, biased - 1075};
}

static int floor_log2_of_power_of_ten(int power) { return (power * 1741647) >> 19; }

static int floor_log10_of_power_of_two(int power) { return (power * 1262611) >> 22; }

POST_INLINE product times(uint64_t value, post_uint128 factor) {
    post_uint128 low = post_multiply_wide(value, factor.low),
                 high = post_multiply_wide(value, factor.high);
    uint64_t middle = high.low + low.high;
    return (product){high.high + (middle < low.high), middle, low.low};
}

/* The leading 128 bits, rounded up. A table of them all would take 11 KB. */
static post_uint128 power_of_ten(int power) {
    unsigned place = (unsigned)(power - POWER_MIN);
    product base = powers[place / POWER_STEP];
    uint64_t rest = post_powers_of_ten[place % POWER_STEP];
    rest <<= __builtin_clzll(rest);
    product lower = times(rest, (post_uint128){base.middle, base.low});
    post_uint128 upper = post_multiply_wide(rest, base.high);
    uint64_t low = upper.low + lower.high, high = upper.high + (low < lower.high);
    unsigned shift = (unsigned)(~high >> 63);
    high = high << shift | (low >> 63 & shift);
    low = low << shift | (lower.middle >> 63 & shift);
    uint64_t rounded = low + ((lower.middle << shift | lower.low) != 0);
    return (post_uint128){high + (rounded < low), rounded};
}

static void trim(post_digits *number) {
    while (number->count > 0 && number->digits[number->count - 1] == '0') {
        number->count--;
    }
    if (number->count == 0) {
        number->point = 1;
    }
}

static void set_digits(post_digits *result, uint64_t value, int exponent) {
    result->count = (int)post_decimal_size(value);
    result->point = result->count + exponent;
    post_write_decimal(result->digits + result->count, value);
    trim(result);
}

/* The whole part, made odd if there is a fraction. */
static uint64_t scale_to_odd(uint64_t value, post_uint128 factor) {
    product scaled = times(value, factor);
    return scaled.high | (scaled.middle > 1);
}

void post_digits_shortest(post_digits *result, double x, int bits) {
    if (x == 0) {
        set_digits(result, 0, 0);
        return;
    }
    int precision = bits == 64 ? 53 : bits == 32 ? 24 : 11;
    int least_exponent = bits == 64 ? -1074 : bits == 32 ? -149 : -24;
    binary number = decompose(x);
    int exponent = number.exponent + 53 - precision;
    exponent = exponent < least_exponent ? least_exponent : exponent;
    uint64_t mantissa = number.mantissa >> (exponent - number.exponent);

    /* In quarters of the last digit, what reads back as x lies in [lower, upper]. */
    bool narrow_below = mantissa == UINT64_C(1) << (precision - 1) && exponent > least_exponent;
    int decimal_exponent = (exponent * 1262611 - (narrow_below ? 524031 : 0)) >> 22;
    int power = -decimal_exponent, shift = exponent + floor_log2_of_power_of_ten(power) + 1;
    post_uint128 factor = power_of_ten(power);
    uint64_t odd = mantissa & 1;
    uint64_t lower = scale_to_odd((4 * mantissa - 2 + narrow_below) << shift, factor) + odd;
    uint64_t exact = scale_to_odd(4 * mantissa << shift, factor);
    uint64_t upper = scale_to_odd((4 * mantissa + 2) << shift, factor) - odd;

    uint64_t whole = exact / 4, tens = whole / 10;
    bool down_fits = lower <= 40 * tens, up_fits = 40 * tens + 40 <= upper;
    if (whole >= 10 && down_fits != up_fits) {
        set_digits(result, tens + up_fits, decimal_exponent + 1);
        return;
    }
    down_fits = lower <= 4 * whole;
    up_fits = 4 * whole + 4 <= upper;
    bool up_is_nearer = exact + (whole & 1) > 4 * whole + 2;
    set_digits(result, whole + (down_fits != up_fits ? up_fits : up_is_nearer), decimal_exponent);
}

/* Rounds x * 10^power to an integer. False if that is too large, or too close to call. */
static bool round_scaled(binary number, int64_t power, uint64_t *result) {
    if (power < POWER_MIN || power > POWER_MAX) {
        return false;
    }
    int zeros = __builtin_clzll(number.mantissa);
    product scaled = times(number.mantissa << zeros, power_of_ten((int)power));
    int fraction_bits = zeros - number.exponent - floor_log2_of_power_of_ten((int)power) - 1;
    if (fraction_bits < 1 || fraction_bits > 63) {
        *result = 0;
        return fraction_bits > 64;
    }
    uint64_t whole = scaled.high >> fraction_bits, half = UINT64_C(1) << (fraction_bits - 1);
    uint64_t fraction = scaled.high & (2 * half - 1);
    if (fraction == half && scaled.middle == 0) {
        *result = whole + (scaled.low != 0 || (whole & 1));
        return power >= 0 && power <= POWER_EXACT_MAX;
    }
    *result = whole + (fraction >= half);
    return true;
}

/* All the digits: those of mantissa * 2^exponent, or of mantissa * 5^-exponent. */
static void expand(post_digits *result, binary number) {
    enum { LIMB_DIGITS = 9, LIMB = 1000000000 };
    uint32_t limbs[POST_DIGITS_MAX / LIMB_DIGITS];
    int used = 0;
    for (uint64_t rest = number.mantissa; rest != 0; rest /= LIMB) {
        limbs[used++] = (uint32_t)(rest % LIMB);
    }
    uint32_t base = number.exponent < 0 ? 5 : 2;
    for (int left = abs(number.exponent); left > 0;) {
        uint64_t factor = 1, carry = 0;
        for (; left > 0 && factor * base < LIMB; left--) {
            factor *= base;
        }
        for (int index = 0; index < used; index++, carry /= LIMB) {
            carry += limbs[index] * factor;
            limbs[index] = (uint32_t)(carry % LIMB);
        }
        if (carry != 0) {
            limbs[used++] = (uint32_t)carry;
        }
    }
    result->count = (int)post_decimal_size(limbs[used - 1]) + (used - 1) * LIMB_DIGITS;
    result->point = result->count + (number.exponent < 0 ? number.exponent : 0);
    memset(result->digits, '0', (size_t)result->count);
    for (int index = 0; index < used; index++) {
        post_write_decimal(result->digits + result->count - index * LIMB_DIGITS, limbs[index]);
    }
    trim(result);
}

static void keep_digits(post_digits *number, int64_t keep) {
    if (keep >= number->count) {
        return;
    }
    char *digits = number->digits;
    bool up = keep >= 0 && digits[keep] >= '5';
    if (up && digits[keep] == '5' && keep + 1 == number->count) {
        up = keep > 0 && (digits[keep - 1] & 1);
    }
    number->count = keep < 0 ? 0 : (int)keep;
    if (!up) {
        trim(number);
        return;
    }
    while (number->count > 0 && digits[number->count - 1] == '9') {
        number->count--;
    }
    if (number->count == 0) {
        digits[number->count++] = '0';
        number->point++;
    }
    digits[number->count - 1]++;
}

void post_digits_to_places(post_digits *result, double x, int64_t places) {
    uint64_t rounded = 0;
    if (x == 0 || round_scaled(decompose(x), places, &rounded)) {
        set_digits(result, rounded, -(int)places);
    } else {
        expand(result, decompose(x));
        keep_digits(result, result->point + places);
    }
}

void post_digits_significant(post_digits *result, double x, int64_t count) {
    if (x == 0) {
        set_digits(result, 0, 0);
        return;
    }
    binary number = decompose(x);
    if (count < WORD_DIGITS) {
        /* The estimate of the leading digit's place may be one too low. */
        int place = floor_log10_of_power_of_two(number.exponent + (int)post_log2(number.mantissa));
        uint64_t rounded;
        for (int64_t power = count - 1 - place; round_scaled(number, power, &rounded); power--) {
            if (rounded <= post_powers_of_ten[count]) {
                set_digits(result, rounded, -(int)power);
                return;
            }
        }
    }
    expand(result, number);
    keep_digits(result, count);
}

double post_float_compose(uint64_t mantissa, int64_t exponent) {
    if (mantissa == 0) {
        return 0;
    }
    int zeros = __builtin_clzll(mantissa);
    mantissa <<= zeros;
    int64_t biased = exponent - zeros + 63 + 1023;
    int64_t dropped = 11 + (biased < 1 ? 1 - biased : 0);
    if (biased >= 0x7FF || dropped > 64) {
        return biased > 0 ? INFINITY : 0;
    }
    uint64_t half = UINT64_C(1) << (dropped - 1), kept = mantissa >> (dropped - 1) >> 1;
    uint64_t rest = mantissa & (2 * half - 1);
    kept += rest > half || (rest == half && (kept & 1));
    /* The leading bit, and any carry from rounding, add into the exponent. */
    uint64_t bits = kept + (biased < 1 ? 0 : (uint64_t)(biased - 1) << 52);
    double result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

/* value * 10^power. False if it is too close to call. */
static bool scale_to_double(uint64_t value, int power, double *result) {
    int zeros = __builtin_clzll(value);
    product scaled = times(value << zeros, power_of_ten(power));
    bool has_rest = (scaled.middle | scaled.low) != 0;
    *result =
        post_float_compose(scaled.high | has_rest, floor_log2_of_power_of_ten(power) + 1 - zeros);
    /* A tie has nothing set below its half bit, which is the tenth or a higher one. */
    return scaled.middle != 0 || (scaled.high & 0x1FF) != 0 ||
           (power >= 0 && power <= POWER_EXACT_MAX);
}

/* For the rare number that is too near a tie for a rounded power of ten. Doubles or halves all of
 * its digits until the whole part fills a word. */
POST_COLD static double value_by_long_arithmetic(const post_digits *number) {
    /* Each halving adds a digit at the end, and doubling adds them at the start. */
    enum { BEFORE = 400, AFTER = 1100 };
    uint8_t digits[BEFORE + POST_DIGITS_MAX + AFTER] = {0};
    int start = BEFORE, end = BEFORE + number->count, point = BEFORE + number->point, exponent = 0;
    for (int index = 0; index < number->count; index++) {
        digits[start + index] = (uint8_t)(number->digits[index] - '0');
    }
    for (; point - start > WORD_DIGITS; exponent++) {
        end++;
        for (int index = start, carry = 0; index < end; index++) {
            carry = carry % 2 * 10 + digits[index];
            digits[index] = (uint8_t)(carry / 2);
        }
        start += digits[start] == 0;
    }
    for (; point - start < WORD_DIGITS; exponent--) {
        for (int index = end - 1, carry = 0; index >= start - 1; index--) {
            carry = carry / 10 + digits[index] * 2;
            digits[index] = (uint8_t)(carry % 10);
        }
        start -= digits[start - 1] != 0;
    }
    uint64_t whole = 0;
    for (int index = start; index < point || index < end; index++) {
        whole = index < point ? whole * 10 + digits[index] : whole | (digits[index] != 0);
    }
    return post_float_compose(whole, exponent);
}

double post_digits_value(const post_digits *number) {
    if (number->count == 0 || number->point < -323) {
        return 0;
    }
    if (number->point > 309) {
        return INFINITY;
    }
    int taken = number->count < WORD_DIGITS ? number->count : WORD_DIGITS;
    int power = number->point - taken;
    uint64_t value = 0;
    for (int index = 0; index < taken; index++) {
        value = value * 10 + (uint64_t)(number->digits[index] - '0');
    }
    if (value <= UINT64_C(1) << 53 && power <= 0 && power > -POST_DECIMAL_MAX) {
        return (double)value / (double)post_powers_of_ten[-power]; /* both are exact */
    }
    double result, above;
    if (scale_to_double(value, power, &result) &&
        (taken == number->count ||
         (scale_to_double(value + 1, power, &above) && above == result))) {
        return result;
    }
    return value_by_long_arithmetic(number);
}
