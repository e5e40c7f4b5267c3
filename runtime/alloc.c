/* The size-class allocator. Blocks have no header: whoever frees one knows its size.
 *
 * Blocks up to CUT_MAX are cut from chunks that are never given back, so any thread may free one.
 * Larger blocks are mapped one at a time, and a bounded number of bytes is kept for reuse. */
#include "post_memory.h"
#include "post_platform.h"
#include "post_span.h"

#if POST_POOLED

enum {
    BATCH_SIZE = 4 << 10,
    CUT_MAX = 32 << 10,
    FIRST_CHUNK_SIZE = 1 << 20, /* too small for a huge page, which a small program would waste */
    CHUNK_SIZE = 2 * POST_HUGE_PAGE,
    KEPT_MAX_LOG2 = 25,
    KEPT_MAX = 1 << KEPT_MAX_LOG2,
    LARGE_CLASSES = 4 * KEPT_MAX_LOG2,
};

typedef struct thread_pool {
    char *chunk;
    size_t chunk_left;
    size_t kept_bytes; /* in mapped blocks */
    void *kept[LARGE_CLASSES];
} thread_pool;

static POST_PER_THREAD thread_pool pool;

static void push(void **list, void *block) {
    memcpy(block, list, sizeof *list);
    *list = block;
}

static void *pop(void **list) {
    void *block = *list;
    memcpy(list, block, sizeof *list);
    return block;
}

static void **kept_list(size_t size) {
    unsigned power = post_log2(size - 1);
    return &pool.kept[4 * power + (((size - 1) >> (power - 2)) & 3)];
}

__attribute__((cold)) static void unmap_kept_blocks(void) {
    for (size_t size = CUT_MAX; pool.kept_bytes != 0;) {
        size = post_block_size(size + 1);
        for (void **list = kept_list(size); *list != NULL; pool.kept_bytes -= size) {
            post_platform_unmap(pop(list), size);
        }
    }
}

POST_SMALL __attribute__((noinline)) static void *map(size_t size) {
    void *memory = post_platform_map(size);
    if (memory == NULL) {
        unmap_kept_blocks();
        memory = post_platform_map(size);
    }
    return memory;
}

/* Cuts a batch of blocks onto their empty list. */
POST_SMALL static bool refill(void **list, size_t size) {
    size_t used = size < BATCH_SIZE ? BATCH_SIZE / size * size : size;
    if (pool.chunk_left < used) {
        size_t chunk_size = pool.chunk == NULL ? FIRST_CHUNK_SIZE : CHUNK_SIZE;
        char *chunk = map(chunk_size);
        if (chunk == NULL) {
            return false;
        }
        pool.chunk = chunk;
        pool.chunk_left = chunk_size;
    }
    /* Backwards, so that blocks are handed out in address order. */
    for (size_t offset = used; offset > 0; offset -= size) {
        push(list, pool.chunk + offset - size);
    }
    pool.chunk += used;
    pool.chunk_left -= used;
    return true;
}

POST_SMALL void *post_try_alloc(size_t size) {
    if (size > POST_BLOCK_MAX) {
        return NULL;
    }
    size = post_block_size(size == 0 ? 1 : size);
    if (size <= CUT_MAX) {
        void **list = size <= POST_SMALL_MAX ? &post_current()->free_blocks[size / POST_GRAIN]
                                             : kept_list(size);
        return *list != NULL || refill(list, size) ? pop(list) : NULL;
    }
    if (size <= KEPT_MAX && *kept_list(size) != NULL) {
        pool.kept_bytes -= size;
        return pop(kept_list(size));
    }
    return map(size);
}

void *post_try_alloc_permanent(size_t size) { return post_try_alloc(size); }

POST_SMALL void post_free_slow(void *block, size_t size) {
    size = post_block_size(size);
    if (size > KEPT_MAX) {
        post_platform_unmap(block, size);
        return;
    }
    if (size > CUT_MAX) {
        /* Starting afresh keeps sizes that the program has outgrown from filling the pool. */
        if (pool.kept_bytes + size > KEPT_MAX) {
            unmap_kept_blocks();
        }
        pool.kept_bytes += size;
    }
    push(kept_list(size), block);
}

typedef struct abandoned_pool {
    struct abandoned_pool *next;
    thread_pool pool;
    post_context context;
} abandoned_pool;

static abandoned_pool *abandoned;
static bool abandoned_is_locked;

static void lock_abandoned(void) {
    while (__atomic_test_and_set(&abandoned_is_locked, __ATOMIC_ACQUIRE)) {
    }
}

void post_pool_abandon(void) {
    unmap_kept_blocks();
    abandoned_pool *left = pool.chunk == NULL ? NULL : post_try_alloc(sizeof *left);
    if (left == NULL) {
        return;
    }
    left->pool = pool;
    left->context = *post_current();
    pool = (thread_pool){0};
    *post_current() = (post_context){0};
    lock_abandoned();
    left->next = abandoned;
    abandoned = left;
    __atomic_clear(&abandoned_is_locked, __ATOMIC_RELEASE);
}

void post_pool_adopt(void) {
    lock_abandoned();
    abandoned_pool *found = pool.chunk == NULL ? abandoned : NULL;
    abandoned = found == NULL ? abandoned : found->next;
    __atomic_clear(&abandoned_is_locked, __ATOMIC_RELEASE);
    if (found != NULL) {
        pool = found->pool;
        memcpy(post_current()->free_blocks, found->context.free_blocks,
               sizeof found->context.free_blocks);
        post_free(found, sizeof *found);
    }
}

void post_report_leaks(void) {}

#else

#include <stdlib.h>

static size_t live_blocks;

void post_pool_abandon(void) {}
void post_pool_adopt(void) {}

void *post_try_alloc_permanent(size_t size) { return malloc(size); }

POST_SMALL void *post_try_alloc(size_t size) {
    void *block = size > POST_BLOCK_MAX ? NULL : malloc(size == 0 ? 1 : size);
    __atomic_fetch_add(&live_blocks, block != NULL, __ATOMIC_RELAXED);
    return block;
}

POST_SMALL void post_free_slow(void *block, size_t size) {
    (void)size;
    __atomic_fetch_sub(&live_blocks, 1, __ATOMIC_RELAXED);
    free(block);
}

void post_report_leaks(void) {
#ifdef POST_DEBUG
    static const char before[] = "postc: ", after[] = " allocations still live at exit\n";
    if (live_blocks != 0 && !post_ran_out_of_memory) {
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
