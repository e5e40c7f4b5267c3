/* Message digests. */
#include "primitives.h"

#include "post_hashes.h"

#define PRIMITIVES(X)                                                                              \
    X(blake2, "ooi", NO_RESULT(post_hash_blake2(O(0), O(1), I(2))))                                \
    X(chain, "ooooi", NO_RESULT(post_hash_chain(O(0), O(1), O(2), O(3), I(4))))                    \
    X(digest, "oo", NO_RESULT(post_hash_digest(O(0), O(1))))                                       \
    X(keccak, "oii", NO_RESULT(post_hash_keccak(O(0), I(1), I(2))))                                \
    X(md5, "o", NO_RESULT(post_hash_md5(O(0))))                                                    \
    X(sha1, "o", NO_RESULT(post_hash_sha1(O(0))))                                                  \
    X(sha256, "oi", NO_RESULT(post_hash_sha256(O(0), I(1))))                                       \
    X(sha512, "oi", NO_RESULT(post_hash_sha512(O(0), I(1))))                                       \
    X(state_size, "", POST_HASH_WORDS * 8)                                                         \
    X(update, "oo", NO_RESULT(post_hash_update(O(0), O(1), post_bytes_size(O(1)))))

DEFINE_PRIMITIVES(_postc_hashes, PRIMITIVES)
