/* SHA-1 and SHA-2, from FIPS 180-4. */
#include "hash.h"
#include "roots.h"

static void finish(hash *self, uint8_t *digest, size_t size) {
    post_digest_finish_with_length(self, true, digest, size);
}

POST_INLINE void sha1_block(hash *self, const uint8_t *block) {
    uint32_t w[16], *word = self->narrow, a = word[0], b = word[1], c = word[2], d = word[3],
                    e = word[4];
#pragma GCC unroll 80
    for (int t = 0; t < 80; t++) {
        w[t % 16] =
            t < 16 ? big32(block + 4 * t)
                   : rotate32(w[(t + 13) % 16] ^ w[(t + 8) % 16] ^ w[(t + 2) % 16] ^ w[t % 16], 1);
        uint32_t mixed = t < 20        ? d ^ (b & (c ^ d))
                         : t / 20 == 2 ? (b & c) + (d & (b ^ c))
                                       : b ^ c ^ d;
        uint32_t sum = rotate32(a, 5) + mixed + e + SHA1_ROOTS[t / 20] + w[t % 16];
        e = d, d = c, c = rotate32(b, 30), b = a, a = sum;
    }
    word[0] += a, word[1] += b, word[2] += c, word[3] += d, word[4] += e;
}

POST_INLINE void sha256_block(hash *self, const uint8_t *block) {
    uint32_t w[16], *word = self->narrow;
    uint32_t a = word[0], b = word[1], c = word[2], d = word[3], e = word[4], f = word[5],
             g = word[6], h = word[7];
    for (int base = 0; base < 64; base += 16) {
#pragma GCC unroll 16
        for (int t = 0; t < 16; t++) {
            if (base == 0) {
                w[t] = big32(block + 4 * t);
            } else {
                uint32_t far = w[(t + 1) % 16], near = w[(t + 14) % 16];
                w[t] += (rotate32(far, 25) ^ rotate32(far, 14) ^ far >> 3) + w[(t + 9) % 16] +
                        (rotate32(near, 15) ^ rotate32(near, 13) ^ near >> 10);
            }
            uint32_t carried = h + (rotate32(e, 26) ^ rotate32(e, 21) ^ rotate32(e, 7)) +
                               (g ^ (e & (f ^ g))) + narrow_root(base + t) + w[t];
            uint32_t own =
                (rotate32(a, 30) ^ rotate32(a, 19) ^ rotate32(a, 10)) + (b ^ ((a ^ b) & (b ^ c)));
            h = g, g = f, f = e, e = d + carried, d = c, c = b, b = a, a = carried + own;
        }
    }
    word[0] += a, word[1] += b, word[2] += c, word[3] += d, word[4] += e, word[5] += f,
        word[6] += g, word[7] += h;
}

typedef uint64_t pair __attribute__((vector_size(16), aligned(8), may_alias));

#define ROTATED(x, left) ((x) << (left) | (x) >> (64 - (left)))

/* The schedule is made two words at a time, on the vector unit, beside the rounds that come before.
 */
POST_INLINE void sha512_block(hash *self, const uint8_t *block) {
    uint64_t w[80], *word = self->wide;
    uint64_t a = word[0], b = word[1], c = word[2], d = word[3], e = word[4], f = word[5],
             g = word[6], h = word[7];
    pair recent[8];
#pragma GCC unroll 8
    for (int at = 0; at < 8; at++) {
        recent[at] = (pair){big64(block + 16 * at), big64(block + 16 * at + 8)};
        ((pair *)w)[at] = recent[at] + ((const pair *)CUBE_ROOTS)[at];
    }
    for (int base = 0; base < 80; base += 16) {
#pragma GCC unroll 16
        for (int t = 0; t < 16; t++) {
            if (t % 2 == 0 && base < 64) {
                int at = t / 2, ahead = base / 2 + 8 + at;
                pair far = {recent[at][1], recent[(at + 1) % 8][0]}, near = recent[(at + 7) % 8];
                recent[at] += (ROTATED(far, 63) ^ ROTATED(far, 56) ^ far >> 7) +
                              (pair){recent[(at + 4) % 8][1], recent[(at + 5) % 8][0]} +
                              (ROTATED(near, 45) ^ ROTATED(near, 3) ^ near >> 6);
                ((pair *)w)[ahead] = recent[at] + ((const pair *)CUBE_ROOTS)[ahead];
            }
            uint64_t carried = h + w[base + t];
            SETTLE(carried);
            carried += g ^ (e & (f ^ g));
            SETTLE(carried);
            carried += rotate64(e, 50) ^ rotate64(e, 46) ^ rotate64(e, 23);
            uint64_t own = carried + (b ^ ((a ^ b) & (b ^ c)));
            SETTLE(own);
            own += rotate64(a, 36) ^ rotate64(a, 30) ^ rotate64(a, 25);
            h = g, g = f, f = e, e = d + carried, d = c, c = b, b = a, a = own;
        }
    }
    word[0] += a, word[1] += b, word[2] += c, word[3] += d, word[4] += e, word[5] += f,
        word[6] += g, word[7] += h;
}

FOR_EACH_PROCESSOR(compress_sha1, sha1_block, 64)
FOR_EACH_PROCESSOR(compress_sha256, sha256_block, 64)
FOR_EACH_PROCESSOR(compress_sha512, sha512_block, 128)

static post_compressor *either(post_compressor *native, post_compressor *portable) {
    return native != NULL ? native : portable;
}

void post_digest_sha1(hash *self) {
    *self = (hash){.compress = either(post_digest_native_sha1(), CHOSEN(compress_sha1)),
                   .finish = finish,
                   .narrow = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0},
                   .block_size = 64};
}

void post_digest_sha256(hash *self, size_t size) {
    *self = (hash){.compress = either(post_digest_native_sha256(), CHOSEN(compress_sha256)),
                   .finish = finish,
                   .block_size = 64};
    for (int at = 0; at < 8; at++) {
        self->narrow[at] = (uint32_t)(size == 32 ? SQUARE_ROOTS[at] >> 32 : SQUARE_ROOTS[8 + at]);
    }
}

void post_digest_sha512(hash *self, size_t size) {
    *self = (hash){.compress = either(post_digest_native_sha512(), CHOSEN(compress_sha512)),
                   .finish = finish,
                   .block_size = 128};
    memcpy(self->wide, SQUARE_ROOTS + (size == 64 ? 0 : 8), 64);
}
