/* Which of its optional instructions the processor has. Only x86-64 and 64-bit Arm have any here.
 */
#ifndef POST_CPU_H
#define POST_CPU_H

#include <stdbool.h>

enum {
    POST_CPU_IS_KNOWN = 1,
    POST_CPU_SHA256 = 2, /* and SHA-1 */
    POST_CPU_SHA512 = 4,
    POST_CPU_CRC = 8,   /* Arm's CRC-32, or x86's multiplication without carries */
    POST_CPU_AVX2 = 16, /* and BMI's rotations */
};

#if defined(__x86_64__)
#define POST_CPU_X86
#include <cpuid.h>

static inline unsigned post_cpu_ask(void) {
    unsigned a, b, c, d, basic, saved = 0;
    if (!__get_cpuid(1, &a, &b, &basic, &d) || !(basic & bit_SSE4_1)) {
        return 0;
    }
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) {
        b = 0;
    }
    if (basic & bit_OSXSAVE) {
        __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    }
    unsigned modern = bit_AVX2 | bit_BMI | bit_BMI2;
    return (b & bit_SHA ? POST_CPU_SHA256 : 0) | (basic & bit_PCLMUL ? POST_CPU_CRC : 0) |
           ((saved & 6) == 6 && (b & modern) == modern ? POST_CPU_AVX2 : 0);
}

/* Older compilers hide an instruction's intrinsic unless the whole file is compiled for it. */
#elif defined(__aarch64__) && defined(__AARCH64EL__) && __clang_major__ >= 16 &&                   \
    (defined(__linux__) || defined(__APPLE__))
#define POST_CPU_ARM
#ifdef __linux__
#include <sys/auxv.h>
#endif

static inline unsigned post_cpu_ask(void) {
#ifdef __linux__
    enum { SHA1_AND_2 = 3 << 5, CRC32 = 1 << 7, SHA512 = 1 << 21 };
    unsigned long has = getauxval(AT_HWCAP);
    return ((has & SHA1_AND_2) == SHA1_AND_2 ? POST_CPU_SHA256 : 0) |
           (has & SHA512 ? POST_CPU_SHA512 : 0) | (has & CRC32 ? POST_CPU_CRC : 0);
#else
    return POST_CPU_SHA256 | POST_CPU_SHA512 | POST_CPU_CRC;
#endif
}
#endif

#if defined(POST_CPU_X86) || defined(POST_CPU_ARM)
/* Asking can take a virtual machine many microseconds, so the answer is kept. */
static inline bool post_cpu_has(unsigned feature) {
    static unsigned known;
    unsigned features = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (features == 0) {
        features = post_cpu_ask() | POST_CPU_IS_KNOWN;
        __atomic_store_n(&known, features, __ATOMIC_RELAXED);
    }
    return (features & feature) != 0;
}
#endif

#endif
