/* Between the allocator and the pool that its blocks are cut from. A program links one pool:
 * `reclaiming.c` if it can hold many blocks at once, and otherwise `growing.c`. */
#ifndef POST_POOLS_H
#define POST_POOLS_H

#include "post_int.h"
#include "post_memory.h"
#include "post_platform.h"
#include "post_span.h"

enum {
    POST_BATCH_SIZE = 4 << 10,
    POST_CUT_MAX_LOG2 = 15,
    POST_CUT_MAX = 1 << POST_CUT_MAX_LOG2, /* a larger block has pages of its own */
    /* Too small for a huge page, which a small program would waste. */
    POST_FIRST_CHUNK_SIZE = 1 << 20,
    POST_CHUNK_SIZE = 2 * POST_HUGE_PAGE,
};

/* Cuts a batch of blocks onto their empty list. False if the memory is not there. */
bool post_pool_refill(void **list, size_t size);

/* The calling thread's free blocks of a size that `post_block_size` gave. */
void **post_free_list(size_t size);
/* Gives up those that have pages of their own. */
void post_unmap_free_blocks(void);

/* Pages for blocks. */
POST_INLINE void *post_map_heap(size_t size) {
    return post_heap_add(post_platform_map(size), size);
}

POST_INLINE void post_unmap_heap(void *memory, size_t size) {
    post_heap_remove(memory);
    post_platform_unmap(memory, size);
}

/* A number for each size class above POST_SMALL_MAX. */
POST_INLINE size_t post_large_class(size_t size) {
    unsigned power = post_log2(size - 1);
    return 4 * power + (((size - 1) >> (power - 2)) & 3);
}

POST_INLINE void post_push_block(void **list, void *block) {
    memcpy(block, list, sizeof *list);
    *list = block;
}

POST_INLINE void *post_pop_block(void **list) {
    void *block = *list;
    memcpy(list, block, sizeof *list);
    return block;
}

#endif
