/* Linked whenever zig links against glibc. zig's own support library has weak copies of these
 * functions, which take glibc's place as soon as anything else in it is needed. They round
 * differently, raise no flags, and their logarithms of subnormal numbers are wrong. */

/* The versions of glibc that first had C89's functions on this processor, and the later ones. */
#if defined(__x86_64__)
#define FIRST_VERSION "2.2.5"
#elif defined(__aarch64__) || (defined(__powerpc64__) && defined(__LITTLE_ENDIAN__))
#define FIRST_VERSION "2.17"
#elif defined(__arm__)
#define FIRST_VERSION "2.4"
#elif defined(__riscv) && __riscv_xlen == 64
#define FIRST_VERSION "2.27"
#elif defined(__riscv)
#define FIRST_VERSION "2.33"
#elif defined(__s390x__)
#define FIRST_VERSION "2.2"
#elif defined(__powerpc64__)
#define FIRST_VERSION "2.3"
#elif defined(__loongarch__)
#define FIRST_VERSION "2.36"
#elif defined(__i386__) || defined(__powerpc__)
#define FIRST_VERSION "2.0"
#define LATER_VERSION "2.1"
#elif defined(__mips__)
#define FIRST_VERSION "2.0"
#define LATER_VERSION "2.2"
#else
#error "zig's mathematics would replace glibc's on this processor: give the target file a `cc`"
#endif
#ifndef LATER_VERSION
#define LATER_VERSION FIRST_VERSION
#endif

#define FORWARD(version, type, name, parameters, arguments)                                        \
    type glibc_##name parameters;                                                                  \
    __asm__(".symver glibc_" #name ", " #name "@GLIBC_" version);                                  \
    __attribute__((visibility("hidden"))) type name parameters { return glibc_##name arguments; }

#define FORWARD_UNARY(version, name)                                                               \
    FORWARD(version, double, name, (double x), (x))                                                \
    FORWARD(version, float, name##f, (float x), (x))

FORWARD_UNARY(FIRST_VERSION, exp)
FORWARD_UNARY(LATER_VERSION, exp2)
FORWARD_UNARY(FIRST_VERSION, log)
FORWARD_UNARY(LATER_VERSION, log2)
FORWARD_UNARY(FIRST_VERSION, log10)
FORWARD_UNARY(FIRST_VERSION, sin)
FORWARD_UNARY(FIRST_VERSION, cos)
FORWARD_UNARY(FIRST_VERSION, tan)
FORWARD(LATER_VERSION, void, sincos, (double x, double *sine, double *cosine), (x, sine, cosine))
FORWARD(LATER_VERSION, void, sincosf, (float x, float *sine, float *cosine), (x, sine, cosine))
FORWARD(FIRST_VERSION, double, fmod, (double x, double y), (x, y))
