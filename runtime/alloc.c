/* The size-class allocator. Blocks have no header: whoever frees one knows its size.
 *
 * Small blocks are cut from chunks that are never given back, so any thread may free one. Larger
 * blocks come from the platform one at a time, and a bounded number of bytes is kept for reuse. */
#include "post_memory.h"
#include "post_platform.h"
#include "post_span.h"

void post_out_of_memory(void) {
    static const char message[] = "MemoryError\n";
    post_platform_write_error(message, sizeof message - 1);
    post_platform_exit(1);
}

#if POST_POOLED

enum {
    BATCH_SIZE = 4 << 10,
    CHUNK_SIZE = 256 << 10,
    KEPT_MAX_LOG2 = 25,
    KEPT_MAX = 1 << KEPT_MAX_LOG2,
    LARGE_CLASSES = 4 * KEPT_MAX_LOG2,
};

static _Thread_local struct {
    char *chunk;
    size_t chunk_left;
    size_t kept_bytes;
    void *kept[LARGE_CLASSES];
} pool;

static void push(void **list, void *block) {
    memcpy(block, list, sizeof *list);
    *list = block;
}

static void *pop(void **list) {
    void *block = *list;
    memcpy(list, block, sizeof *list);
    return block;
}

static void drop_kept_blocks(void) {
    for (size_t index = 0; index < LARGE_CLASSES; index++) {
        while (pool.kept[index] != NULL) {
            post_platform_free(pop(&pool.kept[index]));
        }
    }
    pool.kept_bytes = 0;
}

static void *fresh_memory(size_t size) {
    void *memory = post_platform_alloc(size);
    if (memory == NULL) {
        drop_kept_blocks();
        memory = post_platform_alloc(size);
    }
    return memory;
}

static void *alloc_small(size_t size) {
    void **list = &post_current()->free_blocks[size / POST_GRAIN];
    if (*list == NULL) {
        if (pool.chunk_left < BATCH_SIZE) {
            char *chunk = fresh_memory(CHUNK_SIZE);
            if (chunk == NULL) {
                return NULL;
            }
            pool.chunk = chunk;
            pool.chunk_left = CHUNK_SIZE;
        }
        size_t used = BATCH_SIZE / size * size;
        /* Backwards, so that blocks are handed out in address order. */
        for (size_t offset = used; offset > 0; offset -= size) {
            push(list, pool.chunk + offset - size);
        }
        pool.chunk += used;
        pool.chunk_left -= used;
    }
    return pop(list);
}

static void **kept_list(size_t size) {
    unsigned power = post_log2(size - 1);
    return &pool.kept[4 * power + (((size - 1) >> (power - 2)) & 3)];
}

void *post_try_alloc(size_t size) {
    if (size > POST_BLOCK_MAX) {
        return NULL;
    }
    size = post_block_size(size == 0 ? 1 : size);
    if (size <= POST_SMALL_MAX) {
        return alloc_small(size);
    }
    if (size <= KEPT_MAX && *kept_list(size) != NULL) {
        pool.kept_bytes -= size;
        return pop(kept_list(size));
    }
    return fresh_memory(size);
}

void post_free_slow(void *block, size_t size) {
    size = post_block_size(size);
    if (size > KEPT_MAX) {
        post_platform_free(block);
        return;
    }
    /* Starting afresh keeps sizes that the program has outgrown from filling the pool for good. */
    if (pool.kept_bytes + size > KEPT_MAX) {
        drop_kept_blocks();
    }
    pool.kept_bytes += size;
    push(kept_list(size), block);
}

void post_report_leaks(void) {}

#else

static size_t live_blocks;

void *post_try_alloc(size_t size) {
    void *block = size > POST_BLOCK_MAX ? NULL : post_platform_alloc(size == 0 ? 1 : size);
    __atomic_fetch_add(&live_blocks, block != NULL, __ATOMIC_RELAXED);
    return block;
}

void post_free_slow(void *block, size_t size) {
    (void)size;
    __atomic_fetch_sub(&live_blocks, 1, __ATOMIC_RELAXED);
    post_platform_free(block);
}

void post_report_leaks(void) {
#ifdef POST_DEBUG
    static const char before[] = "postc: ", after[] = " allocations still live at exit\n";
    if (live_blocks != 0) {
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

void *post_alloc_slow(size_t size) {
    void *block = post_try_alloc(size);
    if (block == NULL) {
        post_out_of_memory();
    }
    return block;
}
