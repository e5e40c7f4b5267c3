/* Message digests. A `state` is any object whose items are POST_HASH_WORDS words, and may be
 * copied. `data` is any object whose items are bytes. */
#ifndef POST_HASHES_H
#define POST_HASHES_H

#include "post_core.h"

enum { POST_HASH_WORDS = 56 };

/* Each begins a hash. `size` is that of its digest. */
void post_hash_md5(post_object *state);
void post_hash_sha1(post_object *state);
void post_hash_sha256(post_object *state, int64_t size);
void post_hash_sha512(post_object *state, int64_t size);
/* `suffix` is the first byte of the padding, which tells SHA-3 from SHAKE. */
void post_hash_keccak(post_object *state, int64_t block_size, int64_t suffix);
/* `parameters` is the block of RFC 7693: 64 bytes for BLAKE2b, and 32 for BLAKE2s. */
void post_hash_blake2(post_object *state, const post_object *parameters, bool is_last_node);

void post_hash_update(post_object *state, const post_object *data, int64_t size);
/* Fills the bytes object, and leaves the state as it was. */
void post_hash_digest(const post_object *state, post_object *digest);

/* Compares two bytes objects in a time that depends on the size of the second alone. */
bool post_hash_same(const post_object *secret, const post_object *given);

#endif
