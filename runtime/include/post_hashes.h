/* Message digests. */
#ifndef POST_HASHES_H
#define POST_HASHES_H

#include "post_core.h"

/* A hash in progress, which may be copied. Its fields are the engine's. */
typedef struct post_digest post_digest;
typedef void post_compressor(post_digest *self, const uint8_t *blocks, size_t count);
struct post_digest {
    post_compressor *compress;
    /* Takes the last `used` bytes, which are in `block` and followed by zeros. */
    void (*finish)(post_digest *self, uint8_t *digest, size_t size);
    union {
        uint32_t narrow[8];
        uint64_t wide[25];
    };
    /* Of the input so far, with the blocks that are being compressed. */
    uint64_t length;
    uint32_t block_size, used;
    uint8_t suffix;
    bool is_last_block, is_last_node;
    uint8_t block[168];
};

/* Each begins a hash. `size` is that of its digest. */
void post_digest_md5(post_digest *self);
void post_digest_sha1(post_digest *self);
void post_digest_sha256(post_digest *self, size_t size);
void post_digest_sha512(post_digest *self, size_t size);
/* `suffix` is the first byte of the padding, which tells SHA-3 from SHAKE. */
void post_digest_keccak(post_digest *self, size_t block_size, uint8_t suffix);
/* `parameters` is the block of RFC 7693: 64 bytes for BLAKE2b, and 32 for BLAKE2s. */
void post_digest_blake2(post_digest *self, const uint8_t *parameters, size_t size,
                        bool is_last_node);

void post_digest_update(post_digest *self, const uint8_t *data, size_t size);
/* Leaves the hash as it was. */
void post_digest_finish(const post_digest *self, uint8_t *digest, size_t size);
/* Turns of PBKDF2, with an HMAC's two keyed hashes. Each replaces `link` by its HMAC, and adds that
 * to `sum`. */
void post_digest_chain(const post_digest *inner, const post_digest *outer, uint8_t *link,
                       uint8_t *sum, size_t size, size_t turns);
/* In a time that depends on the second size alone. */
bool post_digest_same(const uint8_t *secret, size_t secret_size, const uint8_t *given, size_t size);

/* The same for the library. A `state` is any object whose items are POST_HASH_WORDS words, and
 * `data` any whose items are bytes. The rest are bytes objects. */
enum { POST_HASH_WORDS = 56 };

void post_hash_md5(post_object *state);
void post_hash_sha1(post_object *state);
void post_hash_sha256(post_object *state, int64_t size);
void post_hash_sha512(post_object *state, int64_t size);
void post_hash_keccak(post_object *state, int64_t block_size, int64_t suffix);
void post_hash_blake2(post_object *state, const post_object *parameters, bool is_last_node);
void post_hash_update(post_object *state, const post_object *data, int64_t size);
void post_hash_digest(const post_object *state, post_object *digest);
void post_hash_chain(const post_object *inner, const post_object *outer, post_object *link,
                     post_object *sum, int64_t turns);
bool post_hash_same(const post_object *secret, const post_object *given);

#endif
