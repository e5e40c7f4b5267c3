#include "post_zlib.h"

#include "post_cpu.h"
#include "post_memory.h"
#include "post_span.h"

#include <zlib.h>

#if defined(POST_CPU_X86)
#include <immintrin.h>

#define WITH_CRC __attribute__((target("pclmul")))
enum { LEAST = 64 };

POST_INLINE __m128i loaded(const uint8_t *at) { return _mm_loadu_si128((const void *)at); }

/* Adds to `later` a block with the same remainder as `earlier` has from where it stands. `powers`
 * are those of x, modulo the polynomial, for the distance of each half. */
WITH_CRC static inline __m128i folded(__m128i earlier, __m128i powers, __m128i later) {
    return _mm_clmulepi64_si128(earlier, powers, 0x00) ^
           _mm_clmulepi64_si128(earlier, powers, 0x11) ^ later;
}

/* Takes a multiple of 16 bytes. */
WITH_CRC static uint32_t native_crc32(uint32_t crc, const uint8_t *data, size_t size) {
    const __m128i by_four = _mm_set_epi64x(0x1c6e41596, 0x154442bd4),
                  by_one = _mm_set_epi64x(0x0ccaa009e, 0x1751997d0);
    const uint8_t *end = data + size;
    __m128i a = loaded(data) ^ _mm_cvtsi32_si128((int)~crc), b = loaded(data + 16),
            c = loaded(data + 32), d = loaded(data + 48);
    for (data += 64; end - data >= 64; data += 64) {
        a = folded(a, by_four, loaded(data));
        b = folded(b, by_four, loaded(data + 16));
        c = folded(c, by_four, loaded(data + 32));
        d = folded(d, by_four, loaded(data + 48));
    }
    a = folded(folded(folded(a, by_one, b), by_one, c), by_one, d);
    for (; data != end; data += 16) {
        a = folded(a, by_one, loaded(data));
    }
    return (uint32_t)crc32_z(UINT32_MAX, (const uint8_t *)&a, sizeof a);
}

#elif defined(POST_CPU_ARM)
#include <arm_acle.h>

enum { LEAST = 16 };

__attribute__((target("crc"))) static uint32_t native_crc32(uint32_t crc, const uint8_t *data,
                                                            size_t size) {
    crc = ~crc;
    for (size_t at = 0; at < size; at += 8) {
        crc = __crc32d(crc, post_load64(data + at));
    }
    return ~crc;
}
#endif

uint32_t post_crc32(uint32_t crc, const uint8_t *data, size_t size) {
#if defined(POST_CPU_X86) || defined(POST_CPU_ARM)
    if (size >= LEAST && post_cpu_has(POST_CPU_CRC)) {
        size_t whole = size & -(size_t)16;
        crc = native_crc32(crc, data, whole);
        data += whole, size -= whole;
    }
#endif
    return (uint32_t)crc32_z(crc, data, size);
}

uint32_t post_zlib_crc32(uint32_t crc, const post_object *data, int64_t size) {
    return post_crc32(crc, post_item_data(data), (size_t)size);
}

uint32_t post_zlib_adler32(uint32_t adler, const post_object *data, int64_t size) {
    return (uint32_t)adler32_z(adler, post_item_data(data), (size_t)size);
}
