/* malloc's interface on the pools: each block starts with one grain that holds its size. */
#include "post_memory.h"

#include <string.h>

static size_t *block_of(void *memory) { return (size_t *)((char *)memory - POST_GRAIN); }

void *post_malloc(size_t size) {
    if (size > POST_BLOCK_MAX) {
        return NULL;
    }
    size += POST_GRAIN;
    size_t *block = size <= POST_SMALL_MAX ? post_alloc(size) : post_try_alloc(size);
    if (block == NULL) {
        return NULL;
    }
    *block = size;
    return (char *)block + POST_GRAIN;
}

void *post_calloc(size_t count, size_t size) {
    size_t total;
    void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : post_malloc(total);
    return memory == NULL ? NULL : memset(memory, 0, total);
}

void *post_realloc(void *memory, size_t size) {
    if (memory == NULL || size > POST_BLOCK_MAX) {
        return post_malloc(size);
    }
    size_t *block = block_of(memory);
    if (POST_POOLED && post_block_size(size + POST_GRAIN) == post_block_size(*block)) {
        *block = size + POST_GRAIN;
        return memory;
    }
    void *moved = post_malloc(size);
    if (moved != NULL) {
        size_t old_size = *block - POST_GRAIN;
        memcpy(moved, memory, size < old_size ? size : old_size);
        post_mfree(memory);
    }
    return moved;
}

void post_mfree(void *memory) {
    if (memory != NULL) {
        post_free(block_of(memory), *block_of(memory));
    }
}
