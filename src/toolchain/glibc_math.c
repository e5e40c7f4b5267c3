/* Linked whenever zig links against glibc. zig's own support library has weak copies of these
 * functions, which take glibc's place as soon as anything else in it is needed. They round
 * differently, raise no flags, and their logarithms of subnormal numbers are wrong. */

#if defined(__x86_64__)
#define FIRST_VERSION "2.2.5"
#elif defined(__aarch64__)
#define FIRST_VERSION "2.17"
#elif defined(__arm__)
#define FIRST_VERSION "2.4"
#elif defined(__riscv)
#define FIRST_VERSION "2.27"
#endif

#ifdef FIRST_VERSION
#define FORWARD(type, name, parameters, arguments)                                                 \
    type glibc_##name parameters;                                                                  \
    __asm__(".symver glibc_" #name ", " #name "@GLIBC_" FIRST_VERSION);                            \
    __attribute__((visibility("hidden"))) type name parameters { return glibc_##name arguments; }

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
FORWARD(void, sincos, (double x, double *sine, double *cosine), (x, sine, cosine))
FORWARD(void, sincosf, (float x, float *sine, float *cosine), (x, sine, cosine))
FORWARD(double, fmod, (double x, double y), (x, y))
#endif
