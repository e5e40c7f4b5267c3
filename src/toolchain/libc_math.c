/* Linked whenever zig links against a shared C library for Linux. zig's own support library has
 * weak copies of these functions, which take the C library's place as soon as anything else in it
 * is needed. They round differently, raise no flags, compute a long double as a double, and are
 * wrong near the ends of the range. Each function here passes its call on to the C library's. */

#include <dlfcn.h>

#ifdef __GLIBC__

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

#if defined(__s390x__) || (defined(__powerpc__) && !defined(__LITTLE_ENDIAN__))
/* These widened their long double. */
#define LONG(version) "2.4"
#else
#define LONG(version) version
#endif

/* The version tells the library's function from ours. */
#define FORWARD(version, type, name, parameters, arguments)                                        \
    type glibc_##name parameters;                                                                  \
    __asm__(".symver glibc_" #name ", " #name "@GLIBC_" version);                                  \
    __attribute__((visibility("hidden"))) type name parameters { return glibc_##name arguments; }

#else

/* musl has no versions, so the loader is asked. It does not see ours, which are hidden. */
#define FORWARD(version, type, name, parameters, arguments)                                        \
    __attribute__((visibility("hidden"))) type name parameters {                                   \
        static void *found;                                                                        \
        void *address = __atomic_load_n(&found, __ATOMIC_RELAXED);                                 \
        if (!address) {                                                                            \
            address = dlsym(RTLD_DEFAULT, #name);                                                  \
            __atomic_store_n(&found, address, __ATOMIC_RELAXED);                                   \
        }                                                                                          \
        return ((__typeof__(name) *)address)arguments;                                             \
    }

#endif

#define ONE(version, type, name) FORWARD(version, type, name, (type x), (x))
#define TWO(version, type, name) FORWARD(version, type, name, (type x, type y), (x, y))
#define THREE(version, type, name) FORWARD(version, type, name, (type x, type y, type z), (x, y, z))
#define BOTH(version, type, name)                                                                  \
    FORWARD(version, void, name, (type x, type * sine, type * cosine), (x, sine, cosine))

#define EACH_WIDTH(shape, version, name)                                                           \
    shape(version, double, name) shape(version, float, name##f)                                    \
        shape(LONG(version), long double, name##l)

EACH_WIDTH(ONE, FIRST_VERSION, exp)
EACH_WIDTH(ONE, LATER_VERSION, exp2)
EACH_WIDTH(ONE, FIRST_VERSION, log)
EACH_WIDTH(ONE, LATER_VERSION, log2)
EACH_WIDTH(ONE, FIRST_VERSION, log10)
EACH_WIDTH(ONE, FIRST_VERSION, sin)
EACH_WIDTH(ONE, FIRST_VERSION, cos)
EACH_WIDTH(ONE, FIRST_VERSION, tan)
EACH_WIDTH(BOTH, LATER_VERSION, sincos)
EACH_WIDTH(TWO, FIRST_VERSION, fmod)
EACH_WIDTH(THREE, LATER_VERSION, fma)
