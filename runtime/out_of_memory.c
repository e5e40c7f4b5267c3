/* What becomes of an allocation that its caller cannot do without. */
#include "post_interrupts.h"
#include "post_io.h"
#include "post_memory.h"
#include "post_platform.h"

/* The reserve is never touched, so it takes only addresses. */
enum { RESERVE_SIZE = 8 << 20, CALLS_BETWEEN_TRIES = 32 };

#ifdef __wasm__
#define HAS_VIRTUAL_MEMORY false
#else
#define HAS_VIRTUAL_MEMORY true
#endif

bool post_ran_out_of_memory;

static void *reserve;
/* Volatile, so that only a program that keeps a reserve has the code. */
static void *(*volatile guarded_alloc)(size_t size);

void post_out_of_memory(void) {
    static const char message[] = "MemoryError\n";
    post_ran_out_of_memory = true;
    post_stream_rescue_all();
    post_platform_write_error(message, sizeof message - 1);
    post_platform_exit(1);
}

void post_release_reserve(void) {
    __atomic_fetch_and(&post_interrupt_is_pending, ~POST_SHORT_OF_MEMORY, __ATOMIC_RELAXED);
    if (reserve != NULL) {
        post_platform_unmap(reserve, RESERVE_SIZE);
        reserve = NULL;
    }
}

void post_run_short(void) {
    if (reserve != NULL) {
        post_release_reserve();
        __atomic_fetch_or(&post_interrupt_is_pending, POST_SHORT_OF_MEMORY, __ATOMIC_RELAXED);
    }
}

/* Only if as much again is left, or the handlers would soon be out of memory themselves. */
static void take_reserve(void) {
    void *spare = post_platform_map(RESERVE_SIZE);
    if (spare != NULL) {
        reserve = post_platform_map(RESERVE_SIZE);
        post_platform_unmap(spare, RESERVE_SIZE);
    }
}

static void *alloc_with_reserve(size_t size) {
    static unsigned calls;
    void *block = post_try_alloc(size);
    if (block == NULL && reserve != NULL) {
        post_run_short();
        return post_try_alloc(size);
    }
    if (reserve == NULL && ++calls % CALLS_BETWEEN_TRIES == 0) {
        take_reserve();
    }
    return block;
}

void post_keep_reserve(void) {
    if (HAS_VIRTUAL_MEMORY) {
        reserve = post_platform_map(RESERVE_SIZE);
        guarded_alloc = alloc_with_reserve;
    }
}

void post_stop_keeping_reserve(void) {
    guarded_alloc = NULL;
    post_release_reserve();
}

bool post_has_room(int64_t size) {
    size_t needed = (uint64_t)size > POST_BLOCK_MAX ? SIZE_MAX : (size_t)size + POST_SMALL_MAX;
    void *block = post_try_alloc(needed);
    if (block != NULL) {
        post_free(block, needed);
    }
    return block != NULL;
}

void *post_alloc_slow(size_t size) {
    void *block = guarded_alloc == NULL ? post_try_alloc(size) : guarded_alloc(size);
    if (block == NULL) {
        post_out_of_memory();
    }
    return block;
}
