/* The memory outside the stacks that may hold handles: the allocator's, and the program's
 * variables. */
#include "roots.h"

#include "post_interrupts.h"
#include "post_platform.h"

enum { FIRST_CAPACITY = 256 };

typedef struct region {
    const char *start;
    size_t size;
} region;

/* A hash table with linear probing, at most half full. Threads that run no `int` code allocate too.
 */
static region first_regions[FIRST_CAPACITY];
static struct {
    region *regions;
    size_t count, mask;
    bool is_locked;
} heap = {.regions = first_regions, .mask = FIRST_CAPACITY - 1};

static void lock(void) {
    while (__atomic_test_and_set(&heap.is_locked, __ATOMIC_ACQUIRE)) {
    }
}

static void unlock(void) { __atomic_clear(&heap.is_locked, __ATOMIC_RELEASE); }

static size_t home_of(const void *start) {
    return (size_t)((uintptr_t)start * UINT64_C(0x9E3779B97F4A7C15) >> 32) & heap.mask;
}

static size_t place_of(const void *start) {
    size_t at = home_of(start);
    while (heap.regions[at].start != NULL && heap.regions[at].start != start) {
        at = (at + 1) & heap.mask;
    }
    return at;
}

static void grow(void) {
    region *old = heap.regions, *larger = post_platform_map(2 * (heap.mask + 1) * sizeof *old);
    /* It may be fuller while the program deals with the lack of memory. */
    if (larger == NULL && heap.count < heap.mask - heap.mask / 8) {
        post_run_short();
        return;
    }
    if (larger == NULL) {
        unlock();
        post_out_of_memory();
    }
    size_t capacity = heap.mask + 1;
    heap.regions = larger;
    heap.mask += capacity;
    for (size_t at = 0; at < capacity; at++) {
        heap.regions[place_of(old[at].start)] = old[at];
    }
    if (old != first_regions) {
        post_platform_unmap(old, capacity * sizeof *old);
    }
}

void *post_heap_add(void *block, size_t size) {
    if (block != NULL) {
        lock();
        if (++heap.count > heap.mask / 2) {
            grow();
        }
        heap.regions[place_of(block)] = (region){block, size};
        unlock();
    }
    return block;
}

void post_heap_remove(void *block) {
    lock();
    size_t gap = place_of(block);
    heap.count -= heap.regions[gap].start != NULL;
    /* Each later one of the run moves back, unless that would put it before its home. */
    for (size_t at = gap; heap.regions[at = (at + 1) & heap.mask].start != NULL;) {
        if (((at - home_of(heap.regions[at].start)) & heap.mask) >= ((at - gap) & heap.mask)) {
            heap.regions[gap] = heap.regions[at];
            gap = at;
        }
    }
    heap.regions[gap] = (region){0};
    unlock();
}

void post_int_watch(const int64_t *variable) { post_heap_add((void *)variable, sizeof *variable); }

void post_mark_heap(void) {
    lock();
    for (size_t at = 0; at <= heap.mask; at++) {
        if (heap.regions[at].start != NULL) {
            post_mark_handles(heap.regions[at].start, heap.regions[at].size);
        }
    }
    unlock();
}
