/* What the hashes share: each takes its input in blocks. */
#ifndef POST_HASH_H
#define POST_HASH_H

#include "post_hashes.h"

#include "post_cpu.h"
#include "post_span.h"

typedef post_digest hash;

/* Defines `name`, a compressor that calls `one` for each block. */
#define FOR_EACH_BLOCK(name, one, size)                                                            \
    static void name(hash *self, const uint8_t *blocks, size_t count) {                            \
        for (; count > 0; count--, blocks += (size)) {                                             \
            one(self, blocks);                                                                     \
        }                                                                                          \
    }

/* The same, with a second copy for the newer x86 processors. CHOSEN gives the one to use. */
#if defined(POST_CPU_X86) && !defined(__OPTIMIZE_SIZE__)
#define FOR_EACH_PROCESSOR(name, one, size)                                                        \
    FOR_EACH_BLOCK(name, one, size)                                                                \
    __attribute__((target("avx2,bmi,bmi2"))) FOR_EACH_BLOCK(name##_avx2, one, size)
#define CHOSEN(name) (post_cpu_has(POST_CPU_AVX2) ? name##_avx2 : name)
#else
#define FOR_EACH_PROCESSOR FOR_EACH_BLOCK
#define CHOSEN(name) name
#endif

/* The compiler would otherwise reorder a sum, and have all of it wait for its latest term. */
#if UINTPTR_MAX == UINT64_MAX && !defined(__wasm__)
#define SETTLE(sum) __asm__("" : "+r"(sum))
#else
#define SETTLE(sum) (void)0
#endif

/* For a loop that is much faster, and much larger, written out. */
#ifdef __OPTIMIZE_SIZE__
#define UNROLLED_FOR_SPEED
#else
#define UNROLLED_FOR_SPEED _Pragma("GCC unroll 12")
#endif

static inline uint32_t rotate32(uint32_t x, int left) { return x << left | x >> (-left & 31); }

static inline uint64_t rotate64(uint64_t x, int left) { return x << left | x >> (-left & 63); }

static inline uint32_t big32(const uint8_t *at) { return __builtin_bswap32(post_load32(at)); }

static inline uint64_t big64(const uint8_t *at) { return __builtin_bswap64(post_load64(at)); }

/* The compressors that use the processor's own instructions; null where it has none. */
post_compressor *post_digest_native_sha1(void);
post_compressor *post_digest_native_sha256(void);
post_compressor *post_digest_native_sha512(void);

/* The first bytes of the state's words, which have `width` bytes each. */
void post_digest_store(const hash *self, size_t width, bool is_big, uint8_t *digest, size_t size);
/* The end of MD5, SHA-1 and SHA-2: a one bit, zeros, and the length. */
void post_digest_finish_with_length(hash *self, bool is_big, uint8_t *digest, size_t size);

#endif
