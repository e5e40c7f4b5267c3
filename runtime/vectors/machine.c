/* The instructions that this machine has, and its floating-point flags. */
#include <fenv.h>
#include <stdlib.h>
#include <string.h>

#include "vectors.h"

#ifdef __x86_64__
#include <cpuid.h>

/* The processor must have the instructions, and the system must save their registers. */
static int64_t supported_level(void) {
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) ||
        !__get_cpuid_count(7, 0, &a, &b, &c, &d)) {
        return 0;
    }
    __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    unsigned wide = bit_AVX512F | bit_AVX512DQ | bit_AVX512VL | bit_AVX512BW;
    if ((saved & 0xE6) == 0xE6 && (b & wide) == wide) {
        return 2;
    }
    return (saved & 0x06) == 0x06 && (b & bit_AVX2);
}

int64_t post_vector_level(void) {
    static int64_t known = -1;
    int64_t level = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (POST_UNLIKELY(level < 0)) {
        const char *limit = getenv("POSTC_VECTORS");
        int64_t most = limit == NULL                ? 2
                       : strcmp(limit, "sse2") == 0 ? 0
                       : strcmp(limit, "avx2") == 0 ? 1
                                                    : 2;
        level = supported_level() < most ? supported_level() : most;
        __atomic_store_n(&known, level, __ATOMIC_RELAXED);
    }
    return level;
}
#endif

/* Only x86-64 and 64-bit Arm run lanes. */
#if defined(__x86_64__) || defined(__aarch64__)
enum { WARNED_OF = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW };

void post_vector_prefetch(int64_t start, int64_t end) {
    enum { LINE = 64, MOST = 4 << 10 };
    for (int64_t at = 0; at < end - start && at < MOST; at += LINE) {
        __builtin_prefetch((const void *)(uintptr_t)(start + at), 0, 2);
    }
}

int64_t post_vector_flags(void) { return fetestexcept(WARNED_OF | FE_UNDERFLOW); }

/* Clears the flags that are new, and returns those of them that NumPy warns of. */
int64_t post_vector_restore_flags(int64_t earlier) {
    int raised = (int)(post_vector_flags() & ~earlier);
    if (raised != 0) {
        feclearexcept(raised);
    }
    return raised & WARNED_OF;
}
#endif
