/* The hashes, on the library's objects. */
#include "post_hashes.h"

#include "post_text.h"

_Static_assert(sizeof(post_digest) <= 8 * POST_HASH_WORDS, "the library allocates the state");

static post_digest *hash_of(const post_object *state) { return (void *)post_item_data(state); }

static size_t size_of(const post_object *bytes) { return (size_t)post_bytes_size(bytes); }

void post_hash_md5(post_object *state) { post_digest_md5(hash_of(state)); }

void post_hash_sha1(post_object *state) { post_digest_sha1(hash_of(state)); }

void post_hash_sha256(post_object *state, int64_t size) {
    post_digest_sha256(hash_of(state), (size_t)size);
}

void post_hash_sha512(post_object *state, int64_t size) {
    post_digest_sha512(hash_of(state), (size_t)size);
}

void post_hash_keccak(post_object *state, int64_t block_size, int64_t suffix) {
    post_digest_keccak(hash_of(state), (size_t)block_size, (uint8_t)suffix);
}

void post_hash_blake2(post_object *state, const post_object *parameters, bool is_last_node) {
    post_digest_blake2(hash_of(state), post_bytes_data(parameters), size_of(parameters),
                       is_last_node);
}

void post_hash_update(post_object *state, const post_object *data, int64_t size) {
    post_digest_update(hash_of(state), post_item_data(data), (size_t)size);
}

void post_hash_digest(const post_object *state, post_object *digest) {
    post_digest_finish(hash_of(state), post_bytes_data(digest), size_of(digest));
}

void post_hash_chain(const post_object *inner, const post_object *outer, post_object *link,
                     post_object *sum, int64_t turns) {
    post_digest_chain(hash_of(inner), hash_of(outer), post_bytes_data(link), post_bytes_data(sum),
                      size_of(link), (size_t)turns);
}

bool post_hash_same(const post_object *secret, const post_object *given) {
    return post_digest_same(post_bytes_data(secret), size_of(secret), post_bytes_data(given),
                            size_of(given));
}
