/* SHA-3 and SHAKE, from FIPS 202. */
#include "hash.h"

static const uint64_t ROUND_CONSTANTS[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};
static const int OFFSETS[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

POST_INLINE void permute(uint64_t *state) {
    uint64_t lane[25];
    memcpy(lane, state, sizeof lane);
    for (int round = 0; round < 24; round++) {
        uint64_t parity[5], moved[25];
#pragma GCC unroll 5
        for (int x = 0; x < 5; x++) {
            parity[x] = lane[x] ^ lane[x + 5] ^ lane[x + 10] ^ lane[x + 15] ^ lane[x + 20];
        }
#pragma GCC unroll 25
        for (int at = 0; at < 25; at++) {
            int x = at % 5, y = at / 5;
            uint64_t mixed = lane[at] ^ parity[(x + 4) % 5] ^ rotate64(parity[(x + 1) % 5], 1);
            moved[y + 5 * ((2 * x + 3 * y) % 5)] = rotate64(mixed, OFFSETS[at]);
        }
#pragma GCC unroll 25
        for (int at = 0; at < 25; at++) {
            const uint64_t *row = moved + at / 5 * 5;
            lane[at] = moved[at] ^ (~row[(at + 1) % 5] & row[(at + 2) % 5]);
        }
        lane[0] ^= ROUND_CONSTANTS[round];
    }
    memcpy(state, lane, sizeof lane);
}

POST_INLINE void one_block(hash *self, const uint8_t *block) {
    for (size_t at = 0; at < self->block_size / 8; at++) {
        self->wide[at] ^= post_load64(block + 8 * at);
    }
    permute(self->wide);
}

FOR_EACH_PROCESSOR(absorb, one_block, self->block_size)

static void finish(hash *self, uint8_t *digest, size_t size) {
    size_t rate = self->block_size;
    if (self->used == rate) {
        self->compress(self, self->block, 1);
        memset(self->block, 0, rate);
    }
    self->block[self->used % rate] = self->suffix;
    self->block[rate - 1] |= 0x80;
    self->compress(self, self->block, 1);
    memset(self->block, 0, rate);
    for (; size > rate; digest += rate, size -= rate) {
        post_digest_store(self, 8, false, digest, rate);
        self->compress(self, self->block, 1);
    }
    post_digest_store(self, 8, false, digest, size);
}

void post_digest_keccak(hash *self, size_t block_size, uint8_t suffix) {
    *self = (hash){.compress = CHOSEN(absorb),
                   .finish = finish,
                   .block_size = (uint32_t)block_size,
                   .suffix = suffix};
}
