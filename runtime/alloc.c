/* The size-class allocator. Blocks have no header: whoever frees one knows its size.
 *
 * Blocks up to POST_CUT_MAX are cut from a pool. Larger ones are mapped one at a time, and a
 * bounded number of bytes is kept for reuse. */
#include "pools/pools.h"

size_t post_bytes_in_use;
bool post_leaks_are_expected;

#if POST_POOLED

enum { KEPT_MAX_LOG2 = 25, KEPT_MAX = 1 << KEPT_MAX_LOG2, LARGE_CLASSES = 4 * KEPT_MAX_LOG2 };

static POST_PER_THREAD struct {
    size_t mapped_bytes;
    void *lists[LARGE_CLASSES];
    bool was_freed[LARGE_CLASSES];
} kept;

POST_SMALL void **post_free_list(size_t size) {
    return size <= POST_SMALL_MAX ? &post_current()->free_blocks[size / POST_GRAIN]
                                  : &kept.lists[post_large_class(size)];
}

POST_COLD void post_unmap_free_blocks(void) {
    for (size_t size = POST_CUT_MAX; kept.mapped_bytes != 0;) {
        size = post_block_size(size + 1);
        for (void **list = post_free_list(size); *list != NULL; kept.mapped_bytes -= size) {
            post_unmap_heap(post_pop_block(list), size);
        }
    }
}

POST_SMALL static void *take(size_t size) {
    void **list = size <= KEPT_MAX ? post_free_list(size) : NULL;
    if (size <= POST_CUT_MAX) {
        return *list != NULL || post_pool_refill(list, size) ? post_pop_block(list) : NULL;
    }
    bool is_kept = list != NULL && *list != NULL;
    kept.mapped_bytes -= is_kept ? size : 0;
    void *block = is_kept ? post_pop_block(list) : post_map_heap(size);
    __atomic_fetch_add(&post_bytes_in_use, block != NULL ? size : 0, __ATOMIC_RELAXED);
    return block;
}

POST_SMALL void *post_try_alloc(size_t size) {
    if (size > POST_BLOCK_MAX) {
        return NULL;
    }
    size = post_block_size(size == 0 ? 1 : size);
    void *block = take(size);
    if (block == NULL) {
        post_pool_trim();
        block = take(size);
    }
    return block;
}

void *post_try_alloc_permanent(size_t size) { return post_try_alloc(size); }

void post_free_permanent(void *block, size_t size) { post_free_slow(block, size); }

POST_SMALL void post_free_slow(void *block, size_t size) {
    size = post_block_size(size);
    if (size <= POST_CUT_MAX) {
        post_push_block(post_free_list(size), block);
        if ((post_current()->free_budget -= (intptr_t)size) < 0) {
            post_pool_settle();
        }
        return;
    }
    __atomic_fetch_sub(&post_bytes_in_use, size, __ATOMIC_RELAXED);
    /* A size that is freed only once, as by a list that grows, is not worth keeping. */
    if (size <= KEPT_MAX && kept.was_freed[post_large_class(size)]) {
        /* Starting afresh keeps sizes that the program has outgrown from filling the pool. */
        if (kept.mapped_bytes + size > KEPT_MAX) {
            post_unmap_free_blocks();
        }
        kept.mapped_bytes += size;
        post_push_block(post_free_list(size), block);
        return;
    }
    if (size <= KEPT_MAX) {
        kept.was_freed[post_large_class(size)] = true;
    }
    post_unmap_heap(block, size);
}

void post_report_leaks(void) {}

#else

#include <stdlib.h>

static size_t live_blocks;

void post_pool_settle(void) {}
void post_pool_trim(void) {}

void *post_try_alloc_permanent(size_t size) { return malloc(size); }

void post_free_permanent(void *block, size_t size) {
    (void)size;
    free(block);
}

POST_SMALL void *post_try_alloc(size_t size) {
    void *block = size > POST_BLOCK_MAX ? NULL : post_heap_add(malloc(size == 0 ? 1 : size), size);
    __atomic_fetch_add(&live_blocks, block != NULL, __ATOMIC_RELAXED);
    __atomic_fetch_add(&post_bytes_in_use, block != NULL ? post_block_size(size) : 0,
                       __ATOMIC_RELAXED);
    return block;
}

POST_SMALL void post_free_slow(void *block, size_t size) {
    __atomic_fetch_sub(&post_bytes_in_use, post_block_size(size), __ATOMIC_RELAXED);
    __atomic_fetch_sub(&live_blocks, 1, __ATOMIC_RELAXED);
    post_heap_remove(block);
    free(block);
}

void post_report_leaks(void) {
#ifdef POST_DEBUG
    static const char before[] = "postc: ", after[] = " allocations still live at exit\n";
    if (live_blocks != 0 && !post_ran_out_of_memory && !post_leaks_are_expected) {
        char digits[POST_DECIMAL_MAX];
        size_t size = post_decimal_size(live_blocks);
        post_write_decimal(digits + size, live_blocks);
        post_platform_write_error(before, sizeof before - 1);
        post_platform_write_error(digits, size);
        post_platform_write_error(after, sizeof after - 1);
    }
#endif
}

#endif
