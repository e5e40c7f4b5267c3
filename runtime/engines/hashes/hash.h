/* What the hashes share: each takes its input in blocks. */
#ifndef POST_HASH_H
#define POST_HASH_H

#include "post_hashes.h"

#include "post_text.h"

typedef struct hash hash;
struct hash {
    void (*compress)(hash *self, const uint8_t *block);
    /* Takes the last `used` bytes, which are in `block` and followed by zeros. */
    void (*finish)(hash *self, uint8_t *digest, size_t size);
    union {
        uint32_t narrow[8];
        uint64_t wide[25];
    };
    /* Of the input so far, with the block that is being compressed. */
    uint64_t length;
    uint32_t block_size, used;
    uint8_t suffix;
    bool is_last_block, is_last_node;
    uint8_t block[168];
};

_Static_assert(sizeof(hash) <= 8 * POST_HASH_WORDS, "the library allocates the state");

extern const uint64_t post_hash_square_roots[16];

static inline hash *hash_of(const post_object *state) { return (void *)post_item_data(state); }

static inline uint32_t rotate32(uint32_t x, int left) { return x << left | x >> (-left & 31); }

static inline uint64_t rotate64(uint64_t x, int left) { return x << left | x >> (-left & 63); }

static inline uint32_t little32(const uint8_t *at) {
    return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t little64(const uint8_t *at) {
    return little32(at) | (uint64_t)little32(at + 4) << 32;
}

static inline uint32_t big32(const uint8_t *at) { return __builtin_bswap32(little32(at)); }

static inline uint64_t big64(const uint8_t *at) { return __builtin_bswap64(little64(at)); }

/* The first bytes of the state's words, which have `width` bytes each. */
void post_hash_store(const hash *self, size_t width, bool is_big, uint8_t *digest, size_t size);
/* The end of MD5, SHA-1 and SHA-2: a one bit, zeros, and the length. */
void post_hash_finish_with_length(hash *self, bool is_big, uint8_t *digest, size_t size);

#endif
