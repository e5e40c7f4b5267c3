/* Cutting the input into blocks, and padding the last. */
#include "hash.h"

static void take_block(hash *self, const uint8_t *block) {
    self->length += self->block_size;
    self->compress(self, block);
}

/* A full block waits for more input, since BLAKE2 marks its last. */
void post_hash_update(post_object *state, const post_object *data, int64_t size) {
    hash *self = hash_of(state);
    const uint8_t *at = (const void *)post_item_data(data);
    size_t left = (size_t)size, room = self->block_size - self->used;
    if (left > room) {
        memcpy(self->block + self->used, at, room);
        take_block(self, self->block);
        for (at += room, left -= room; left > self->block_size; left -= self->block_size) {
            take_block(self, at);
            at += self->block_size;
        }
        self->used = 0;
    }
    memcpy(self->block + self->used, at, left);
    self->used += (uint32_t)left;
}

void post_hash_digest(const post_object *state, post_object *digest) {
    hash self = *hash_of(state);
    memset(self.block + self.used, 0, self.block_size - self.used);
    self.length += self.used;
    self.finish(&self, post_bytes_data(digest), (size_t)post_bytes_size(digest));
}

void post_hash_store(const hash *self, size_t width, bool is_big, uint8_t *digest, size_t size) {
    for (size_t at = 0; at < size; at++) {
        uint64_t word = width == 4 ? self->narrow[at / 4] : self->wide[at / 8];
        digest[at] = (uint8_t)(word >> 8 * ((is_big ? ~at : at) & (width - 1)));
    }
}

void post_hash_finish_with_length(hash *self, bool is_big, uint8_t *digest, size_t size) {
    size_t end = self->block_size, width = end / 16;
    if (self->used < end) {
        self->block[self->used] = 0x80;
    }
    if (self->used >= end - 2 * width) {
        self->compress(self, self->block);
        memset(self->block, 0, end);
        self->block[0] = self->used == end ? 0x80 : 0;
    }
    for (size_t at = 0; at < 8; at++) {
        self->block[is_big ? end - 1 - at : end - 8 + at] = (uint8_t)(self->length << 3 >> 8 * at);
    }
    self->compress(self, self->block);
    post_hash_store(self, width, is_big, digest, size);
}

bool post_hash_same(const post_object *secret, const post_object *given) {
    int64_t size = post_bytes_size(given);
    bool is_same_size = post_bytes_size(secret) == size;
    /* Volatile, so that the compiler adds no early exit. */
    const volatile uint8_t *left = post_bytes_data(is_same_size ? secret : given);
    const volatile uint8_t *right = post_bytes_data(given);
    volatile uint8_t difference = !is_same_size;
    for (int64_t at = 0; at < size; at++) {
        difference |= left[at] ^ right[at];
    }
    return difference == 0;
}
