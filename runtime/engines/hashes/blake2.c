/* BLAKE2b and BLAKE2s, from RFC 7693. */
#include "hash.h"
#include "roots.h"

/* For each round, the order of the message's words, from the top digit down. */
static const uint64_t ORDERS[10] = {
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8,
    0x905724afe1bc683d, 0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a,
    0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
};

/* A round mixes four columns and then four diagonals. */
#define MIX(v, m, round, rotate, r0, r1, r2, r3)                                                   \
    _Pragma("GCC unroll 8") for (int step = 0; step < 8; step++) {                                 \
        int a = step % 4, skew = step / 4;                                                         \
        int b = 4 + (a + skew) % 4, c = 8 + (a + 2 * skew) % 4, d = 12 + (a + 3 * skew) % 4;       \
        uint64_t order = ORDERS[round % 10] >> (56 - 8 * step);                                    \
        v[a] += m[order >> 4 & 15];                                                                \
        SETTLE(v[a]);                                                                              \
        v[a] += v[b], v[d] = rotate(v[d] ^ v[a], r0);                                              \
        v[c] += v[d], v[b] = rotate(v[b] ^ v[c], r1);                                              \
        v[a] += m[order & 15];                                                                     \
        SETTLE(v[a]);                                                                              \
        v[a] += v[b], v[d] = rotate(v[d] ^ v[a], r2);                                              \
        v[c] += v[d], v[b] = rotate(v[b] ^ v[c], r3);                                              \
    }

POST_INLINE void wide_block(hash *self, const uint8_t *block, uint64_t length) {
    uint64_t v[16], m[16];
#pragma GCC unroll 16
    for (int at = 0; at < 16; at++) {
        m[at] = post_load64(block + 8 * at);
        v[at] = at < 8 ? self->wide[at] : SQUARE_ROOTS[at - 8];
    }
    v[12] ^= length;
    v[14] ^= -(uint64_t)self->is_last_block;
    v[15] ^= -(uint64_t)(self->is_last_block && self->is_last_node);
    UNROLLED_FOR_SPEED
    for (int round = 0; round < 12; round++) {
        MIX(v, m, round, rotate64, 32, 40, 48, 1)
    }
#pragma GCC unroll 8
    for (int at = 0; at < 8; at++) {
        self->wide[at] ^= v[at] ^ v[at + 8];
    }
}

POST_INLINE void narrow_block(hash *self, const uint8_t *block, uint64_t length) {
    uint32_t v[16], m[16];
#pragma GCC unroll 16
    for (int at = 0; at < 16; at++) {
        m[at] = post_load32(block + 4 * at);
        v[at] = at < 8 ? self->narrow[at] : (uint32_t)(SQUARE_ROOTS[at - 8] >> 32);
    }
    v[12] ^= (uint32_t)length;
    v[13] ^= (uint32_t)(length >> 32);
    v[14] ^= -(uint32_t)self->is_last_block;
    v[15] ^= -(uint32_t)(self->is_last_block && self->is_last_node);
    UNROLLED_FOR_SPEED
    for (int round = 0; round < 10; round++) {
        MIX(v, m, round, rotate32, 16, 20, 24, 25)
    }
#pragma GCC unroll 8
    for (int at = 0; at < 8; at++) {
        self->narrow[at] ^= v[at] ^ v[at + 8];
    }
}

static void compress_wide(hash *self, const uint8_t *blocks, size_t count) {
    for (; count > 0; blocks += 128) {
        wide_block(self, blocks, self->length - UINT64_C(128) * --count);
    }
}

static void compress_narrow(hash *self, const uint8_t *blocks, size_t count) {
    for (; count > 0; blocks += 64) {
        narrow_block(self, blocks, self->length - UINT64_C(64) * --count);
    }
}

static void finish(hash *self, uint8_t *digest, size_t size) {
    self->is_last_block = true;
    self->compress(self, self->block, 1);
    post_digest_store(self, self->block_size / 16, false, digest, size);
}

void post_digest_blake2(hash *self, const uint8_t *given, size_t size, bool is_last_node) {
    bool is_wide = size == 64;
    *self = (hash){.compress = is_wide ? compress_wide : compress_narrow,
                   .finish = finish,
                   .block_size = is_wide ? 128 : 64,
                   .is_last_node = is_last_node};
    for (int at = 0; at < 8; at++) {
        if (is_wide) {
            self->wide[at] = SQUARE_ROOTS[at] ^ post_load64(given + 8 * at);
        } else {
            self->narrow[at] = (uint32_t)(SQUARE_ROOTS[at] >> 32) ^ post_load32(given + 4 * at);
        }
    }
}
