/* Cycles, finalizers and weak references. A program links `runtime/collector/` only if one of its
 * types needs it; the files that free and copy objects are then compiled with POST_COLLECTS.
 *
 * There is one set of lists. In a library, whatever reaches them holds its lock. */
#ifndef POST_COLLECTOR_H
#define POST_COLLECTOR_H

#include "post_memory.h"

/* What comes before a tracked object, native or Python's. `next` is null while it is in no list.
 * `back` is the address of the links before, with the flags below. */
typedef struct __attribute__((aligned(8))) post_links {
    struct post_links *next;
    uintptr_t back;
} post_links;

enum {
    POST_LINK_FOREIGN = 1,   /* a Python object */
    POST_LINK_FINALIZED = 2, /* its finalizer has run, or is waiting to */
    POST_LINK_SUSPECT = 4,   /* a collection has not yet found it reachable */
    POST_LINK_FLAGS = 7,
};

POST_INLINE post_links *post_links_of(const void *object) { return (post_links *)object - 1; }

POST_INLINE post_links *post_links_before(const post_links *links) {
    return (post_links *)(links->back & ~(uintptr_t)POST_LINK_FLAGS);
}

POST_INLINE void post_set_links_before(post_links *links, post_links *before) {
    links->back = (uintptr_t)before | (links->back & POST_LINK_FLAGS);
}

POST_INLINE void post_unlink(post_links *links) {
    post_links *before = post_links_before(links);
    before->next = links->next;
    post_set_links_before(links->next, before);
}

/* A list is a ring through a head that is no object's, and has no flags. */
POST_INLINE void post_link_last(post_links *list, post_links *links, uintptr_t flags) {
    post_links *last = (post_links *)list->back;
    *links = (post_links){list, (uintptr_t)last | flags};
    last->next = links;
    list->back = (uintptr_t)links;
}

/* The bytes before a tracked native object: its links, and before those its weak references. */
POST_INLINE size_t post_lead_size(const post_type *type) {
    return sizeof(post_links) << ((type->id & POST_IS_WEAK_TARGET) != 0);
}

enum { POST_GENERATIONS = 3 };

extern struct post_collector {
    post_links generations[POST_GENERATIONS];
    /* A collection is due when the first is spent, or more bytes than the second are in use.
     * A limit of zero only asks for both to be set. */
    intptr_t allowance;
    size_t byte_limit;
} post_collector;

POST_INLINE void post_track(post_links *links, uintptr_t flags) {
    post_link_last(&post_collector.generations[0], links, flags);
    post_collector.allowance--;
}

POST_INLINE bool post_collection_is_due(void) {
    return post_collector.allowance < 0 ||
           __atomic_load_n(&post_bytes_in_use, __ATOMIC_RELAXED) > post_collector.byte_limit;
}

/* The collection that is due. It runs no finalizer of the program's, but may run Python's code. */
void post_gc_step(void);
/* Of this generation and the younger ones. Returns how many objects it cleared. */
int64_t post_gc_collect(int64_t generation);
/* Again while that finds more, since cycles may hang on objects that are not tracked. */
int64_t post_gc_collect_all(void);
/* Returns what the setting was. */
bool post_gc_set_enabled(bool is_enabled);
bool post_gc_is_enabled(void);
int64_t post_gc_threshold(int64_t generation);
void post_gc_set_threshold(int64_t generation, int64_t threshold);
/* For an allocator that has failed: collects, if that is safe at any point. */
bool post_gc_make_room(void);

/* As post_new and post_new_items, for a tracked type. Every field is zero. */
post_object *post_gc_new(const post_type *type);
post_object *post_gc_new_items(const post_type *type, int64_t count);

/* For an object whose count is spent, and whose type has one of the POST_DIES_SLOWLY flags. Does
 * what comes before its fields are dropped. False if it lives on, to wait for its finalizer. */
bool post_gc_prepare_death(post_object *object);

/* The program's own code never runs inside a release or an allocation. An object that has a
 * finalizer to run, or a weak reference that has a callback to make, waits until the program asks.
 * Asking nests: a caller takes a mark, and is given only what began to wait after that. */
bool post_gc_any_waiting(void);
int64_t post_gc_mark_waiting(void);
post_object *post_gc_next_waiting(int64_t mark);
/* For the end of a program. The first is given the value of each variable in turn; the second then
 * cuts every weak reference, and has every finalizer wait. */
void post_gc_condemn(post_object *value);
void post_gc_condemn_all(void);

/* A weak reference starts like this. The fields are addresses, but `notifies`. */
typedef struct post_weak {
    post_object header;
    int64_t target, next, link;
    bool notifies;
} post_weak;

/* False if the compiler has not made room in the target. */
bool post_gc_attach(post_object *weak, post_object *target);
/* Null once it is dead. */
post_object *post_gc_target(const post_object *weak);
/* The weak references to an object, newest first; null past the last. */
post_object *post_gc_weak_at(const post_object *target, int64_t index);

/* What a collection does with each reference that an object owns. */
typedef struct post_visitor {
    void (*tracked)(post_links *links);
    void (*native)(post_object *object);
} post_visitor;

/* How to collect Python's objects. Each is given as the address after its links, which is a grain
 * before its count. */
typedef struct post_foreign_objects {
    void (*visit_any)(post_object *any, const post_visitor *visitor);
    void (*traverse)(void *object, const post_visitor *visitor);
    /* For unreachable objects, in this order. The first runs no code. */
    void (*cut_weak_references)(void *object);
    bool (*run_callbacks)(void);
    bool (*finalize)(void *object);
    void (*clear)(void *object);
} post_foreign_objects;

/* Null unless cpyext has tracked an object. */
extern const post_foreign_objects *post_foreign;

#endif
