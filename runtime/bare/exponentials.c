/* Powers, logarithms and the hyperbolic functions, from series: no tables take up flash. */
#include <math.h>
#include <stdbool.h>

/* The high part has so few bits that its product with an exponent is exact. */
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33
#define LN2 0x1.62e42fefa39efp-1
#define LN10 0x1.26bb1bbb55516p+1
#define LN10_LOW -0x1.f48ad494ea3e9p-53
#define SQRT2 0x1.6a09e667f3bcdp+0

/* A number with twice the digits, as the sum of two. */
typedef struct {
    double high, low;
} wide;

static wide sum(double a, double b) {
    double high = a + b, from_b = high - a;
    return (wide){high, (a - (high - from_b)) + (b - from_b)};
}

static double upper_half(double x) { return x * 0x8000001p0 - (x * 0x8000001p0 - x); }

static wide product(double a, double b) {
    double high = a * b, a1 = upper_half(a), a0 = a - a1, b1 = upper_half(b), b0 = b - b1;
    return (wide){high, a1 * b1 - high + a1 * b0 + a0 * b1 + a0 * b0};
}

static wide add(wide a, wide b) {
    wide highs = sum(a.high, b.high);
    return sum(highs.high, highs.low + a.low + b.low);
}

static wide times(wide a, wide b) {
    wide highs = product(a.high, b.high);
    return sum(highs.high, highs.low + a.high * b.low + a.low * b.high);
}

static wide over(wide a, wide b) {
    double first = a.high / b.high;
    return sum(first, add(a, times(b, (wide){-first, 0})).high / b.high);
}

/* (e^x - 1 - x) / x^2, for a size up to a half. */
static double exp_tail(double x) {
    double series = 1;
    for (int term = 17; term > 2; term--) {
        series = 1 + series * x / term;
    }
    return series / 2;
}

static double wide_exp(wide x) {
    if (!(fabs(x.high) < 800)) {
        return x.high < 0 ? 0 : x.high + INFINITY;
    }
    double twos = rint(x.high / LN2);
    wide rest = sum(x.high - twos * LN2_HIGH, x.low - twos * LN2_LOW), start = sum(1, rest.high);
    double small = rest.high * rest.high * exp_tail(rest.high) + rest.low * start.high;
    return ldexp(start.high + (start.low + small), (int)twos);
}

/* Of a positive finite number: 2 atanh((m - 1) / (m + 1)) for the m near one that it scales to. */
static wide wide_log(double x) {
    int twos = 0;
    for (int step = 512; step > 0; step /= 2) {
        for (; ldexp(x, -step) > SQRT2 / 2; twos += step) {
            x = ldexp(x, -step);
        }
        for (; ldexp(x, step) < SQRT2; twos -= step) {
            x = ldexp(x, step);
        }
    }
    wide ratio = over((wide){x - 1, 0}, sum(x, 1)), square = times(ratio, ratio);
    double tail = 0;
    for (int term = 29; term > 3; term -= 2) {
        tail = (tail + 1.0 / term) * square.high;
    }
    wide third = add((wide){0x1.5555555555555p-2, 0x1.5555555555555p-56}, (wide){tail, 0});
    wide half = add(ratio, times(times(ratio, square), third));
    return add(sum(twos * LN2_HIGH, twos * LN2_LOW), add(half, half));
}

static double log_over(double x, wide divisor) {
    if (!(x > 0) || isinf(x)) {
        return x == 0 ? -INFINITY : x < 0 ? NAN : x;
    }
    return over(wide_log(x), divisor).high;
}

double exp(double x) { return wide_exp((wide){x, 0}); }
double exp2(double x) { return pow(2, x); }
double expm1(double x) { return x == 0 ? x : fabs(x) < 0.5 ? x + x * x * exp_tail(x) : exp(x) - 1; }
double log(double x) { return log_over(x, (wide){1, 0}); }
double log2(double x) { return log_over(x, sum(LN2_HIGH, LN2_LOW)); }
double log10(double x) { return log_over(x, (wide){LN10, LN10_LOW}); }

double log1p(double x) {
    wide whole = sum(1, x);
    return x == 0                  ? x
           : x > -1 && isfinite(x) ? log(whole.high) + whole.low / whole.high
                                   : log(whole.high);
}

double pow(double x, double y) {
    if (y == 0 || x == 1 || isnan(x) || isnan(y)) {
        return y == 0 || x == 1 ? 1 : NAN;
    }
    if (x < 0 && isfinite(x) && rint(y) != y) {
        return NAN;
    }
    bool is_odd = rint(y) == y && rint(y / 2) != y / 2;
    double size = fabs(x);
    if (size == 0 || isinf(size) || fabs(y) > 0x1p70) {
        size = size == 1 ? 1 : (size > 1) == (y > 0) ? INFINITY : 0;
    } else {
        size = y == 2 ? x * x : y == 0.5 ? sqrt(x) : wide_exp(times(wide_log(size), (wide){y, 0}));
    }
    return is_odd ? copysign(size, x) : size;
}

double cbrt(double x) {
    return x == 0 || !isfinite(x) ? x
                                  : copysign(wide_exp(over(wide_log(fabs(x)), (wide){3, 0})), x);
}

double hypot(double x, double y) {
    if (isinf(x) || isinf(y)) {
        return INFINITY;
    }
    double size = fabs(x) + fabs(y), scale = size > 0x1p400    ? 0x1p-600
                                             : size < 0x1p-400 ? 0x1p600
                                                               : 1;
    return sqrt(add(product(x * scale, x * scale), product(y * scale, y * scale)).high) / scale;
}

/* e^x / 2, which fits for a little longer than e^x does. */
static double half_exp(double x) {
    return isinf(x) ? x : wide_exp(add((wide){x, 0}, sum(-LN2_HIGH, -LN2_LOW)));
}

double cosh(double x) { return fabs(x) > 20 ? half_exp(fabs(x)) : (exp(x) + exp(-x)) / 2; }
double sinh(double x) {
    return fabs(x) > 20 ? copysign(half_exp(fabs(x)), x) : (expm1(x) - expm1(-x)) / 2;
}

double tanh(double x) {
    double less = expm1(-2 * fabs(x));
    return copysign(less / (less + 2), x);
}

double asinh(double x) {
    double size = fabs(x);
    return copysign(size > 0x1p30 ? log(size) + LN2 : log1p(size + x * x / (1 + sqrt(1 + x * x))),
                    x);
}

double acosh(double x) {
    return x < 1 ? NAN : x > 0x1p30 ? log(x) + LN2 : log1p(x - 1 + sqrt((x - 1) * (x + 1)));
}

double atanh(double x) { return copysign(log1p(2 * fabs(x) / (1 - fabs(x))) / 2, x); }
