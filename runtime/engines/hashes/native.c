/* SHA-1 and SHA-2 by the instructions that x86-64 and 64-bit Arm have for them. Each turn of these
 * loops takes one vector of the message's schedule, of which the last few are kept in `w`. */
#include "hash.h"
#include "roots.h"

#if defined(POST_CPU_X86)
#include <immintrin.h>

#define WITH_SHA __attribute__((target("sha,sse4.1")))

/* The first is in the highest lane. */
POST_INLINE __m128i gathered(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return _mm_set_epi32((int)a, (int)b, (int)c, (int)d);
}

WITH_SHA static void sha1(hash *self, const uint8_t *blocks, size_t count) {
    const __m128i reversal = _mm_set_epi64x(0x0001020304050607, 0x08090a0b0c0d0e0f);
    uint32_t *word = self->narrow;
    __m128i abcd = gathered(word[0], word[1], word[2], word[3]), e = gathered(word[4], 0, 0, 0);
    for (; count > 0; count--, blocks += 64) {
        __m128i w[4], first = abcd, before = abcd;
#pragma GCC unroll 20
        for (int t = 0; t < 20; t++) {
            __m128i *own = &w[t % 4];
            if (t < 4) {
                *own = _mm_shuffle_epi8(_mm_loadu_si128((const void *)(blocks + 16 * t)), reversal);
            } else {
                __m128i part =
                    _mm_xor_si128(_mm_sha1msg1_epu32(*own, w[(t + 1) % 4]), w[(t + 2) % 4]);
                *own = _mm_sha1msg2_epu32(part, w[(t + 3) % 4]);
            }
            __m128i added = t == 0 ? _mm_add_epi32(e, *own) : _mm_sha1nexte_epu32(before, *own);
            before = abcd;
            abcd = t < 5    ? _mm_sha1rnds4_epu32(abcd, added, 0)
                   : t < 10 ? _mm_sha1rnds4_epu32(abcd, added, 1)
                   : t < 15 ? _mm_sha1rnds4_epu32(abcd, added, 2)
                            : _mm_sha1rnds4_epu32(abcd, added, 3);
        }
        e = _mm_sha1nexte_epu32(before, e);
        abcd = _mm_add_epi32(abcd, first);
    }
    _mm_storeu_si128((void *)word, _mm_shuffle_epi32(abcd, 0x1B));
    word[4] = (uint32_t)_mm_extract_epi32(e, 3);
}

WITH_SHA static void sha256(hash *self, const uint8_t *blocks, size_t count) {
    const __m128i reversal = _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203);
    uint32_t *word = self->narrow;
    __m128i abef = gathered(word[0], word[1], word[4], word[5]);
    __m128i cdgh = gathered(word[2], word[3], word[6], word[7]);
    for (; count > 0; count--, blocks += 64) {
        __m128i w[4], first_abef = abef, first_cdgh = cdgh;
#pragma GCC unroll 16
        for (int t = 0; t < 16; t++) {
            __m128i *own = &w[t % 4];
            if (t < 4) {
                *own = _mm_shuffle_epi8(_mm_loadu_si128((const void *)(blocks + 16 * t)), reversal);
            } else {
                __m128i last = w[(t + 3) % 4], between = _mm_alignr_epi8(last, w[(t + 2) % 4], 4);
                __m128i part = _mm_add_epi32(_mm_sha256msg1_epu32(*own, w[(t + 1) % 4]), between);
                *own = _mm_sha256msg2_epu32(part, last);
            }
            __m128i added =
                _mm_add_epi32(*own, gathered(narrow_root(4 * t + 3), narrow_root(4 * t + 2),
                                             narrow_root(4 * t + 1), narrow_root(4 * t)));
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, added);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_shuffle_epi32(added, 0x0E));
        }
        abef = _mm_add_epi32(abef, first_abef);
        cdgh = _mm_add_epi32(cdgh, first_cdgh);
    }
    _mm_storeu_si128((void *)word, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), 0x1B));
    _mm_storeu_si128((void *)(word + 4), _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), 0x1B));
}

#elif defined(POST_CPU_ARM)
#include <arm_neon.h>

POST_INLINE uint32x4_t big_words(const uint8_t *at) {
    return vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(at)));
}

__attribute__((target("sha2"))) static void sha1(hash *self, const uint8_t *blocks, size_t count) {
    uint32x4_t abcd = vld1q_u32(self->narrow);
    uint32_t e = self->narrow[4];
    for (; count > 0; count--, blocks += 64) {
        uint32x4_t w[4], first_abcd = abcd;
        uint32_t first_e = e;
#pragma GCC unroll 20
        for (int t = 0; t < 20; t++) {
            uint32x4_t *own = &w[t % 4];
            *own = t < 4 ? big_words(blocks + 16 * t)
                         : vsha1su1q_u32(vsha1su0q_u32(*own, w[(t + 1) % 4], w[(t + 2) % 4]),
                                         w[(t + 3) % 4]);
            uint32x4_t added = vaddq_u32(*own, vdupq_n_u32(SHA1_ROOTS[t / 5]));
            uint32_t next = vsha1h_u32(vgetq_lane_u32(abcd, 0));
            abcd = t < 5        ? vsha1cq_u32(abcd, e, added)
                   : t / 5 == 2 ? vsha1mq_u32(abcd, e, added)
                                : vsha1pq_u32(abcd, e, added);
            e = next;
        }
        abcd = vaddq_u32(abcd, first_abcd);
        e += first_e;
    }
    vst1q_u32(self->narrow, abcd);
    self->narrow[4] = e;
}

__attribute__((target("sha2"))) static void sha256(hash *self, const uint8_t *blocks,
                                                   size_t count) {
    uint32x4_t abcd = vld1q_u32(self->narrow), efgh = vld1q_u32(self->narrow + 4);
    for (; count > 0; count--, blocks += 64) {
        uint32x4_t w[4], first_abcd = abcd, first_efgh = efgh;
#pragma GCC unroll 16
        for (int t = 0; t < 16; t++) {
            uint32x4_t *own = &w[t % 4];
            *own = t < 4 ? big_words(blocks + 16 * t)
                         : vsha256su1q_u32(vsha256su0q_u32(*own, w[(t + 1) % 4]), w[(t + 2) % 4],
                                           w[(t + 3) % 4]);
            uint32x4_t roots = {narrow_root(4 * t), narrow_root(4 * t + 1), narrow_root(4 * t + 2),
                                narrow_root(4 * t + 3)};
            uint32x4_t added = vaddq_u32(*own, roots), before = abcd;
            abcd = vsha256hq_u32(abcd, efgh, added);
            efgh = vsha256h2q_u32(efgh, before, added);
        }
        abcd = vaddq_u32(abcd, first_abcd);
        efgh = vaddq_u32(efgh, first_efgh);
    }
    vst1q_u32(self->narrow, abcd);
    vst1q_u32(self->narrow + 4, efgh);
}

__attribute__((target("sha3"))) static void sha512(hash *self, const uint8_t *blocks,
                                                   size_t count) {
    uint64_t *word = self->wide;
    for (; count > 0; count--, blocks += 128) {
        uint64x2_t w[8], ab = vld1q_u64(word), cd = vld1q_u64(word + 2), ef = vld1q_u64(word + 4),
                         gh = vld1q_u64(word + 6);
#pragma GCC unroll 40
        for (int t = 0; t < 40; t++) {
            uint64x2_t *own = &w[t % 8];
            *own = t < 8 ? vreinterpretq_u64_u8(vrev64q_u8(vld1q_u8(blocks + 16 * t)))
                         : vsha512su1q_u64(vsha512su0q_u64(*own, w[(t + 1) % 8]), w[(t + 7) % 8],
                                           vextq_u64(w[(t + 4) % 8], w[(t + 5) % 8], 1));
            uint64x2_t added = vaddq_u64(*own, vld1q_u64(CUBE_ROOTS + 2 * t));
            added = vaddq_u64(vextq_u64(added, added, 1), gh);
            uint64x2_t carried = vsha512hq_u64(added, vextq_u64(ef, gh, 1), vextq_u64(cd, ef, 1));
            uint64x2_t next = vsha512h2q_u64(carried, cd, ab);
            gh = ef, ef = vaddq_u64(cd, carried), cd = ab, ab = next;
        }
        const uint64x2_t pairs[4] = {ab, cd, ef, gh};
#pragma GCC unroll 4
        for (int at = 0; at < 4; at++) {
            vst1q_u64(word + 2 * at, vaddq_u64(vld1q_u64(word + 2 * at), pairs[at]));
        }
    }
}
#endif

#if defined(POST_CPU_X86) || defined(POST_CPU_ARM)
#define IF_PRESENT(feature, compressor) (post_cpu_has(feature) ? compressor : NULL)
#else
#define IF_PRESENT(feature, compressor) NULL
#endif

post_compressor *post_digest_native_sha1(void) { return IF_PRESENT(POST_CPU_SHA256, sha1); }

post_compressor *post_digest_native_sha256(void) { return IF_PRESENT(POST_CPU_SHA256, sha256); }

post_compressor *post_digest_native_sha512(void) {
#ifdef POST_CPU_ARM
    return IF_PRESENT(POST_CPU_SHA512, sha512);
#else
    return NULL;
#endif
}
