/* What loops over blocks of lanes need: the choice of instructions, and exact arithmetic with no
 * branch and no fused multiplication, so that every instruction set gives the same bits. */
#ifndef POST_VECTORS_H
#define POST_VECTORS_H

#include <math.h>

#include "post_core.h"

#ifdef __clang__
#pragma clang fp contract(off) reassociate(off)
#endif

/* 0 for the target's own instructions, 1 for AVX2 and 2 for AVX-512. */
int64_t post_vector_level(void);

POST_INLINE uint64_t bits_of(double x) {
    uint64_t bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    return bits;
}

POST_INLINE double from_bits(uint64_t bits) {
    double x;
    __builtin_memcpy(&x, &bits, sizeof x);
    return x;
}

/* These compare as integers, which raises no flag for a nan. */
POST_INLINE bool is_smaller(double x, double limit) {
    return (int64_t)(bits_of(x) & INT64_MAX) < (int64_t)bits_of(limit);
}

POST_INLINE bool is_one(double x) { return bits_of(x) == bits_of(1); }

POST_INLINE bool is_positive_normal(double x) {
    return bits_of(x) - bits_of(0x1p-1022) < bits_of(INFINITY) - bits_of(0x1p-1022);
}

/* Adding this to a small number rounds it to an integer, and leaves that in the low bits. */
#define ROUNDER 0x1.8p52

/* A number with twice the precision: the sum of these two. */
typedef struct pair {
    double high, low;
} pair;

/* `a` is zero, or no smaller than `b`. */
POST_INLINE pair ordered_sum(double a, double b) {
    double high = a + b;
    return (pair){high, (a - high) + b};
}

POST_INLINE pair exact_sum(double a, double b) {
    double high = a + b, from_b = high - a;
    return (pair){high, (a - (high - from_b)) + (b - from_b)};
}

/* Cuts each factor at 26 bits, so that the partial products are exact or too small to matter. */
POST_INLINE pair exact_product(double a, double b) {
    double a1 = from_bits(bits_of(a) >> 27 << 27), a2 = a - a1;
    double b1 = from_bits(bits_of(b) >> 27 << 27), b2 = b - b1, high = a * b;
    return (pair){high, (((a1 * b1 - high) + a1 * b2) + a2 * b1) + a2 * b2};
}

POST_INLINE pair pair_sum(pair a, pair b) {
    pair sum = exact_sum(a.high, b.high);
    return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

POST_INLINE pair pair_product(pair a, pair b) {
    pair product = exact_product(a.high, b.high);
    return (pair){product.high, product.low + (a.high * b.low + a.low * b.high)};
}

POST_INLINE pair pair_quotient(pair a, pair b) {
    double inverse = 1 / b.high, high = a.high * inverse;
    pair back = exact_product(high, b.high);
    return (pair){high, (((a.high - back.high) - back.low) + (a.low - high * b.low)) * inverse};
}

POST_INLINE double rounded(pair x) { return x.high + x.low; }

/* c[0] + c[1] x + ..., for up to 17 terms. Neighbours are paired, and then pairs, so that no chain
 * of operations is long (Estrin). The largest term comes last, so that it is rounded once. */
POST_INLINE double polynomial(double x, const double *c, int count) {
    double terms[16], power = x;
#pragma GCC unroll 16
    for (int at = 1; at < count; at++) {
        terms[at - 1] = c[at];
    }
#pragma GCC unroll 4
    for (int step = 1; step < count - 1; step *= 2, power *= power) {
#pragma GCC unroll 8
        for (int at = 0; at + step < count - 1; at += 2 * step) {
            terms[at] += terms[at + step] * power;
        }
    }
    return c[0] + terms[0] * x;
}

#define POLYNOMIAL(x, c) polynomial(x, c, sizeof c / sizeof *c)

#ifdef __x86_64__
#define FOR_EACH_LEVEL(define, name)                                                               \
    define(name, 0, ) define(name, 1, __attribute__((target("avx2"))))                             \
        define(name, 2, __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw"))))
#define AT_LEVEL(name)                                                                             \
    (post_vector_level() == 0 ? name##_0 : post_vector_level() == 1 ? name##_1 : name##_2)
#else
#define FOR_EACH_LEVEL(define, name) define(name, 0, )
#define AT_LEVEL(name) name##_0
#endif

/* A block is whole groups of lanes. If no more than one in FEW_WANTED needs a function, those are
 * computed one at a time. */
enum { GROUP = 8, FEW_WANTED = 8 };

/* A core is one long chain of operations, so several vectors at a time keep the processor busy. */
#ifdef __clang__
#define INTERLEAVE _Pragma("clang loop interleave_count(4)")
#else
#define INTERLEAVE
#endif

/* Returns whether any lane is not ordinary. Such a lane's result means nothing. */
#define DEFINE_LANES(name, level, attributes)                                                      \
    static attributes bool name##_##level(int64_t count, double *restrict results,                 \
                                          const double *restrict xs, const double *restrict ys) {  \
        int64_t has_other = 0, most = count & -(2 * GROUP);                                        \
        INTERLEAVE for (int64_t at = 0; at < most; at++) {                                         \
            results[at] = name##_core(xs[at], ys[at]);                                             \
        }                                                                                          \
        for (int64_t at = 0; at < (count & GROUP); at++) {                                         \
            results[most + at] = name##_core(xs[most + at], ys[most + at]);                        \
        }                                                                                          \
        for (int64_t at = 0; at < (count & -GROUP); at++) {                                        \
            has_other |= !name##_is_ordinary(xs[at], ys[at]);                                      \
        }                                                                                          \
        return has_other != 0;                                                                     \
    }

/* `NAME_core(x, y)` is right where `NAME_is_ordinary(x, y)`. The C library has the rest: special
 * values, overflow, and huge angles. A lane that is not wanted has arguments of 1. */
#define DEFINE_FUNCTION(name, library_call)                                                        \
    FOR_EACH_LEVEL(DEFINE_LANES, name)                                                             \
    __attribute__((noinline)) static double name##_of(double x, double y) {                        \
        return POST_LIKELY(name##_is_ordinary(x, y)) ? name##_core(x, y) : library_call;           \
    }                                                                                              \
    POST_INLINE void name##_block(int64_t wanted, int64_t count, double *results,                  \
                                  const double *xs, const double *ys) {                            \
        if (wanted <= count / FEW_WANTED) {                                                        \
            double of_one = name##_core(1, 1);                                                     \
            for (int64_t at = 0; at < (count & -GROUP); at++) {                                    \
                results[at] = of_one;                                                              \
            }                                                                                      \
            for (int64_t at = 0; at < count && wanted != 0; at++) {                                \
                if (POST_UNLIKELY(!is_one(xs[at]) || !is_one(ys[at]))) {                           \
                    results[at] = name##_of(xs[at], ys[at]);                                       \
                }                                                                                  \
            }                                                                                      \
        } else if (AT_LEVEL(name)(count, results, xs, ys)) {                                       \
            for (int64_t at = 0; at < count; at++) {                                               \
                double x = xs[at], y = ys[at];                                                     \
                results[at] = name##_is_ordinary(x, y) ? results[at] : library_call;               \
            }                                                                                      \
        }                                                                                          \
    }

/* For a function of `x` alone, whose core is `NAME_near(x)`. */
#define DEFINE_UNARY(name, is_ordinary)                                                            \
    POST_INLINE bool name##_is_ordinary(double x, double y) { return (void)y, is_ordinary; }       \
    POST_INLINE double name##_core(double x, double y) { return (void)y, name##_near(x); }         \
    DEFINE_FUNCTION(name, name(x))                                                                 \
    double post_vector_##name(double x) { return name##_of(x, x); }                                \
    void post_vector_##name##_block(int64_t wanted, int64_t count, double *results,                \
                                    const double *xs) {                                            \
        name##_block(wanted, count, results, xs, xs);                                              \
    }

#endif
