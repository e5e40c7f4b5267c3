/* The allocator for a region that the firmware gives. Free blocks are listed in address order and
 * merged with their neighbours. Blocks have no header: whoever frees one knows its size. */
#include "bare.h"
#include "post_collector.h"
#include "post_platform.h"

#include <stdlib.h>
#include <string.h>

typedef struct hole {
    struct hole *next;
    size_t size;
} hole;

/* The reserve is for the objects that cannot be refused, such as the MemoryError itself. */
enum { UNIT = sizeof(hole), RESERVE = 256 };

static hole *holes;
static size_t free_bytes;
size_t post_bytes_in_use;

size_t post_heap_room(void) { return free_bytes; }

static size_t rounded(size_t size) { return size == 0 ? UNIT : (size + UNIT - 1) / UNIT * UNIT; }

void post_heap_start(void *region, size_t size) {
    size_t skipped = -(uintptr_t)region % UNIT;
    if (size >= skipped + UNIT) {
        post_free_slow((char *)region + skipped, (size - skipped) / UNIT * UNIT);
        post_bytes_in_use = 0;
    }
}

static void *take_hole(size_t size, size_t spared) {
    if (size > POST_BLOCK_MAX || (size = rounded(size)) + spared > free_bytes) {
        return NULL;
    }
    for (hole **link = &holes, *found; (found = *link) != NULL; link = &found->next) {
        if (found->size >= size) {
            free_bytes -= size;
            post_bytes_in_use += size;
            found->size -= size;
            *link = found->size == 0 ? found->next : found;
            return (char *)found + found->size;
        }
    }
    return NULL;
}

static void *take(size_t size, size_t spared) {
#ifdef POST_COLLECTS
    /* Garbage goes before the reserve does. */
    void *block = take_hole(size, RESERVE);
    while (block == NULL && post_gc_make_room()) {
        block = take_hole(size, RESERVE);
    }
    if (block != NULL) {
        return block;
    }
#endif
    return take_hole(size, spared);
}

static void merge_with_next(hole *first) {
    if (first != NULL && (char *)first + first->size == (char *)first->next) {
        first->size += first->next->size;
        first->next = first->next->next;
    }
}

void post_free_slow(void *block, size_t size) {
    hole *before = NULL, **link = &holes, *freed = block;
    for (; *link != NULL && (uintptr_t)*link < (uintptr_t)block; link = &before->next) {
        before = *link;
    }
    *freed = (hole){*link, rounded(size)};
    *link = freed;
    free_bytes += freed->size;
    post_bytes_in_use -= freed->size;
    merge_with_next(freed);
    merge_with_next(before);
}

void *post_try_alloc(size_t size) { return take(size, RESERVE); }
void *post_try_alloc_permanent(size_t size) { return take(size, RESERVE); }

void *post_alloc_slow(size_t size) {
    void *block = take(size, 0);
    if (block == NULL) {
        post_out_of_memory();
    }
    return block;
}

void post_out_of_memory(void) {
    static const char message[] = "MemoryError\n";
    post_platform_write_error(message, sizeof message - 1);
    post_platform_exit(1);
}

void post_pool_settle(void) {}
void post_pool_trim(void) {}

/* For what a call hands to the firmware. The size is in the unit before it. */
void *malloc(size_t size) {
    hole *header = size > POST_BLOCK_MAX ? NULL : take(size + UNIT, 0);
    if (header == NULL) {
        return NULL;
    }
    header->size = size + UNIT;
    return header + 1;
}

void free(void *memory) {
    if (memory != NULL) {
        post_free_slow((hole *)memory - 1, ((hole *)memory)[-1].size);
    }
}

void *calloc(size_t count, size_t size) {
    size_t total;
    void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : malloc(total);
    return memory == NULL ? NULL : memset(memory, 0, total);
}

void *realloc(void *memory, size_t size) {
    void *moved = malloc(size);
    if (moved != NULL && memory != NULL) {
        size_t kept = ((hole *)memory)[-1].size - UNIT;
        memcpy(moved, memory, size < kept ? size : kept);
        free(memory);
    }
    return moved;
}
