/* Cutting the input into blocks, and padding the last. */
#include "hash.h"

static void take_blocks(hash *self, const uint8_t *blocks, size_t count) {
    self->length += (uint64_t)count * self->block_size;
    self->compress(self, blocks, count);
}

/* A full block waits for more input, since BLAKE2 marks its last. */
void post_digest_update(hash *self, const uint8_t *data, size_t size) {
    size_t room = self->block_size - self->used;
    if (size > room) {
        memcpy(self->block + self->used, data, room);
        take_blocks(self, self->block, 1);
        data += room, size -= room;
        size_t count = (size - 1) / self->block_size;
        if (count != 0) {
            take_blocks(self, data, count);
        }
        data += count * self->block_size, size -= count * self->block_size;
        self->used = 0;
    }
    post_move(self->block + self->used, data, size);
    self->used += (uint32_t)size;
}

/* The C library's own is slow to start, and this is done for each short message. */
static void clear(uint8_t *from, uint8_t *end) {
    for (; end - from >= 16; end -= 16) {
        memset(end - 16, 0, 16);
        __asm__ volatile("" ::: "memory");
    }
    for (volatile uint8_t *at = from; at != end; at++) {
        *at = 0;
    }
}

static void finish(hash *self, uint8_t *digest, size_t size) {
    clear(self->block + self->used, self->block + self->block_size);
    self->length += self->used;
    self->finish(self, digest, size);
}

static void copy(hash *to, const hash *from) {
    post_move_long((char *)to, (const char *)from, sizeof *to);
}

void post_digest_finish(const hash *self, uint8_t *digest, size_t size) {
    hash last;
    copy(&last, self);
    finish(&last, digest, size);
}

/* Compresses a full block now, so that no copy of the hash has to. */
static void settle(hash *self) {
    if (self->used == self->block_size) {
        take_blocks(self, self->block, 1);
        self->used = 0;
    }
}

void post_digest_chain(const hash *inner, const hash *outer, uint8_t *link, uint8_t *sum,
                       size_t size, size_t turns) {
    hash keyed[2] = {*inner, *outer}, next;
    settle(&keyed[0]);
    settle(&keyed[1]);
    for (; turns > 0; turns--) {
        for (int side = 0; side < 2; side++) {
            copy(&next, &keyed[side]);
            post_digest_update(&next, link, size);
            finish(&next, link, size);
        }
        for (size_t at = 0; at < size; at++) {
            sum[at] ^= link[at];
        }
    }
}

void post_digest_store(const hash *self, size_t width, bool is_big, uint8_t *digest, size_t size) {
    bool is_swapped = is_big != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    union {
        uint32_t narrow[8];
        uint64_t wide[25];
    } words;
    for (size_t at = 0; at * width < size; at++) {
        if (width == 4) {
            words.narrow[at] = is_swapped ? __builtin_bswap32(self->narrow[at]) : self->narrow[at];
        } else {
            words.wide[at] = is_swapped ? __builtin_bswap64(self->wide[at]) : self->wide[at];
        }
    }
    post_move(digest, &words, size);
}

void post_digest_finish_with_length(hash *self, bool is_big, uint8_t *digest, size_t size) {
    size_t end = self->block_size, width = end / 16;
    if (self->used < end) {
        self->block[self->used] = 0x80;
    }
    if (self->used >= end - 2 * width) {
        self->compress(self, self->block, 1);
        clear(self->block, self->block + end);
        self->block[0] = self->used == end ? 0x80 : 0;
    }
    bool is_swapped = is_big != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    uint64_t bits = is_swapped ? __builtin_bswap64(self->length << 3) : self->length << 3;
    memcpy(self->block + end - 8, &bits, 8);
    self->compress(self, self->block, 1);
    post_digest_store(self, width, is_big, digest, size);
}

bool post_digest_same(const uint8_t *secret, size_t secret_size, const uint8_t *given,
                      size_t size) {
    /* Volatile, so that the compiler adds no early exit. */
    const volatile uint8_t *left = secret_size == size ? secret : given, *right = given;
    volatile uint8_t difference = secret_size != size;
    for (size_t at = 0; at < size; at++) {
        difference |= left[at] ^ right[at];
    }
    return difference == 0;
}
