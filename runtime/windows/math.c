/* Calls the system's mathematics, as CPython does. zig's support library has weak copies of these
 * functions that would take its place; they round differently, and their logarithms of subnormal
 * numbers are wrong. */
#include "system.h"

static void (*system_function(void (**known)(void), const char *name))(void) {
    void (*function)(void) = __atomic_load_n(known, __ATOMIC_RELAXED);
    if (POST_UNLIKELY(function == NULL)) {
        function = (void (*)(void))GetProcAddress(LoadLibraryW(L"ucrtbase.dll"), name);
        __atomic_store_n(known, function, __ATOMIC_RELAXED);
    }
    return function;
}

#define FORWARD(type, name, parameters, arguments)                                                 \
    static type call_##name parameters {                                                           \
        static void (*known)(void);                                                                \
        return ((type(*) parameters)system_function(&known, #name))arguments;                      \
    }                                                                                              \
    type name parameters { return call_##name arguments; }

#define FORWARD_UNARY(name)                                                                        \
    FORWARD(double, name, (double x), (x))                                                         \
    FORWARD(float, name##f, (float x), (x))

FORWARD_UNARY(exp)
FORWARD_UNARY(exp2)
FORWARD_UNARY(log)
FORWARD_UNARY(log2)
FORWARD_UNARY(log10)
FORWARD_UNARY(sin)
FORWARD_UNARY(cos)
FORWARD_UNARY(tan)
FORWARD(double, fmod, (double x, double y), (x, y))

/* The compiler makes this call of a sine and a cosine. */
void sincos(double x, double *sine, double *cosine) {
    *sine = call_sin(x);
    *cosine = call_cos(x);
}

void sincosf(float x, float *sine, float *cosine) {
    *sine = call_sinf(x);
    *cosine = call_cosf(x);
}
