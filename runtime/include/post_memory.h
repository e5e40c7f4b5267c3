/* The allocator beyond its fast path, and helpers for objects that C makes. */
#ifndef POST_MEMORY_H
#define POST_MEMORY_H

#include "post_core.h"

/* POST_DEBUG counts live blocks and POST_NO_POOL serves sanitizers. Both leave the free lists
 * empty, so that generated code takes the slow path without being compiled differently. */
#if defined(POST_DEBUG) || defined(POST_NO_POOL)
#define POST_POOLED 0
#else
#define POST_POOLED 1
#endif

/* No block is larger, so sizes up to this can be added and rounded without overflow. */
#define POST_BLOCK_MAX (SIZE_MAX / 2 - SIZE_MAX / 8)

/* As post_alloc, but null when the memory is not there. Blocks are aligned as malloc's are. */
void *post_try_alloc(size_t size);
/* The same for a block that may never be freed, and is no leak. */
void *post_try_alloc_permanent(size_t size);
void post_free_permanent(void *block, size_t size);
void post_free_slow(void *block, size_t size);
/* Hands the thread's free blocks back to the pool, and renews its budget. */
void post_pool_settle(void);
/* The same, and gives the system all that it can. */
void post_pool_trim(void);
/* Free blocks count until they are handed back. */
extern size_t post_bytes_in_use;
/* On bare metal only: the bytes that are not. */
size_t post_heap_room(void);
/* Ends the program, with its output written. Nothing is freed, and nothing may be finalised. */
_Noreturn void post_out_of_memory(void);
extern bool post_ran_out_of_memory;
/* Says on standard error how many blocks are live, if any are. Only POST_DEBUG counts them. */
void post_report_leaks(void);
/* Set if the program ends with frames that have not returned. */
extern bool post_leaks_are_expected;

/* While the sum of a thread's changes is above zero, it starts no search for cycles unasked. */
void post_defer_collection(int64_t change);
extern _Thread_local int64_t post_deferrals;

/* A new instance with the same fields. Its type has no items and no `destroy`. */
post_object *post_clone(const post_object *object);
/* Their fields have the same layout. */
void post_swap_classes(post_object *first, post_object *second);
bool post_is_shared(const post_object *object);
/* The same for the object in the first field, to which a caller would have to add a reference. */
bool post_holds_shared(const post_object *holder);

POST_INLINE unsigned post_log2(uint64_t value) { return 63 - (unsigned)__builtin_clzll(value); }

/* The size class of a request: a multiple of the grain, or above that four to each power of two. */
POST_INLINE size_t post_block_size(size_t size) {
    if (POST_LIKELY(size <= POST_SMALL_MAX)) {
        return (size + POST_GRAIN - 1) & -(size_t)POST_GRAIN;
    }
    size_t step = (size_t)1 << (post_log2(size - 1) - 2);
    return (size + step - 1) & ~(step - 1);
}

/* `size` is what was asked for, or any other size in its class. */
POST_INLINE void post_free(void *block, size_t size) {
    if (POST_POOLED && POST_LIKELY(size <= POST_SMALL_MAX) &&
        POST_LIKELY((post_current()->free_budget -= (intptr_t)size) >= 0)) {
        void **list = &post_current()->free_blocks[(size + POST_GRAIN - 1) / POST_GRAIN];
        __builtin_memcpy(block, list, sizeof *list);
        *list = block;
    } else {
        post_free_slow(block, size);
    }
}

/* The start of every object that has items. */
typedef struct post_items {
    post_object header;
    int64_t count;
} post_items;

/* The items of any object that has them, which includes the bytes of a str. */
POST_INLINE uint8_t *post_item_data(const post_object *object) {
    return (uint8_t *)object + object->type->size;
}

/* Zero if that is too large. */
POST_INLINE size_t post_size_with_items(const post_type *type, int64_t count) {
    size_t items_size;
    return count < 0 || __builtin_mul_overflow((uint64_t)count, type->item_size, &items_size) ||
                   items_size > POST_BLOCK_MAX
               ? 0
               : type->size + items_size;
}

POST_INLINE post_object *post_reference_at(const void *base, uint32_t offset) {
    post_object *reference;
    __builtin_memcpy(&reference, (const char *)base + offset, sizeof reference);
    return reference;
}

POST_INLINE post_object *post_retained(post_object *object) {
    post_retain(object);
    return object;
}

#endif
