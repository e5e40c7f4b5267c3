/* The smallest pool: blocks keep their size, and chunks are never given back. It serves a program
 * whose types cannot hold more than a few small blocks at a time. */
#include "pools.h"

#if POST_POOLED

static POST_PER_THREAD struct {
    char *next;
    size_t left;
} chunk;

POST_SMALL bool post_pool_refill(void **list, size_t size) {
    size_t used = size < POST_BATCH_SIZE ? POST_BATCH_SIZE / size * size : size;
    if (chunk.left < used) {
        char *fresh = post_map_heap(POST_FIRST_CHUNK_SIZE);
        if (fresh == NULL) {
            return false;
        }
        chunk.next = fresh;
        chunk.left = POST_FIRST_CHUNK_SIZE;
    }
    /* Backwards, so that blocks are handed out in address order. */
    for (size_t offset = used; offset > 0; offset -= size) {
        post_push_block(list, chunk.next + offset - size);
    }
    chunk.next += used;
    chunk.left -= used;
    return true;
}

void post_pool_settle(void) { post_current()->free_budget = INTPTR_MAX; }

void post_pool_trim(void) { post_unmap_free_blocks(); }

#endif
