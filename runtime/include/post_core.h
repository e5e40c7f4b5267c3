/* What generated code knows of the runtime: the object header, reference counts,
 * the allocator's fast path and the per-thread context. Generated code declares
 * every other primitive itself, from the table in stdlib/_runtime/. */
#ifndef POST_CORE_H
#define POST_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bare metal has one thread, and nothing to set up thread data. */
#if !__STDC_HOSTED__
#define _Thread_local
#endif

#define POST_INLINE static inline __attribute__((always_inline, unused))
/* For code that hello world links and that spends its time in memmove or the system, if anywhere.
 */
#ifdef __clang__
#define POST_SMALL __attribute__((minsize))
#define POST_TEMPORARY __attribute__((nodebug)) /* not among a debugger's locals */
/* Round functions that take little of any run. */
#define POST_BEGIN_SMALL _Pragma("clang attribute push(POST_SMALL, apply_to = function)")
#define POST_END_SMALL _Pragma("clang attribute pop")
#else
#define POST_BEGIN_SMALL
#define POST_END_SMALL
#define POST_SMALL
#define POST_TEMPORARY
#endif
/* For a constant that several units define alike, where the linker can keep just one. */
#if defined(__clang__) && defined(__ELF__)
#define POST_MERGED __attribute__((selectany))
#else
#define POST_MERGED static
#endif
#define POST_COLD __attribute__((cold)) POST_SMALL
/* Left to itself the compiler aligns to 16 bytes, for which the linker may add a page to the file.
 */
#define POST_PER_THREAD _Thread_local __attribute__((aligned(8)))
#define POST_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define POST_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef struct post_object post_object;

/* The high bits of a descriptor's id, which post_collector.h acts on. */
enum {
    POST_IS_PASSIVE = 1 << 24,    /* the collector looks through it, but does not track it */
    POST_IS_TRACKED = 1 << 25,    /* it has links before it */
    POST_HAS_FINALIZER = 1 << 26, /* this and the next two are also tracked */
    POST_IS_WEAK_TARGET = 1 << 27,
    POST_IS_WEAK_REFERENCE = 1 << 28,
    POST_DIES_IN_ORDER = 1 << 29, /* it drops its fields one by one, in the descriptor's order */
    POST_ITEMS_DIE_FORWARD = 1 << 30, /* and the items of its buffers first to last */
    POST_DIES_SLOWLY = POST_HAS_FINALIZER | POST_IS_WEAK_TARGET | POST_IS_WEAK_REFERENCE |
        POST_DIES_IN_ORDER,
};

/* Ids of the descriptors that C defines. The compiler numbers its own from POST_ID_FIRST_FREE. */
enum {
    POST_ID_OPAQUE = 1,
    POST_ID_STR,
    POST_ID_BYTES,
    POST_ID_ANY = 4 | POST_IS_PASSIVE,
    POST_ID_FIRST_FREE = 16,
};

/* An object is `size` bytes, header included. When `item_size` is not zero its first field is an
 * int64_t item count, and that many items follow at offset `size`. */
typedef struct post_type {
    uint32_t id;
    uint32_t size;
    uint32_t item_size;
    uint32_t ref_count;      /* references among the fields */
    uint32_t item_ref_count; /* references in each item */
    /* Byte offsets: `ref_count` from the object, then `item_ref_count` from an item. */
    const uint32_t *ref_offsets;
    const post_object *name; /* a str, or null for a type that no program can name */
    /* When not null, frees the object in place of the layout above. */
    void (*destroy)(post_object *);
} post_type;

/* A count of zero marks an immortal object, which may be in read-only memory. */
struct post_object {
    uintptr_t count;
    const post_type *type;
};

/* The compiler emits literals in these two layouts. The bytes follow the struct, then a NUL. */
typedef struct post_str {
    post_object header;
    int64_t size;   /* bytes of UTF-8; a lone surrogate takes its three-byte form */
    int64_t length; /* code points */
    int64_t hash;   /* zero until known; never written in an immortal string */
    int64_t spare;  /* the runtime's own; zero in a literal */
} post_str;

typedef struct post_bytes {
    post_object header;
    int64_t size;
} post_bytes;

extern const post_type post_str_type, post_bytes_type;

/* One line of a traceback. `caller` is the frame that this one was inlined into. */
typedef struct post_site {
    const struct post_site *caller;
    const char *file;
    const char *function;
    uint32_t line;
} post_site;

/* BaseException starts like this. */
typedef struct post_exception {
    post_object header;
    post_object *trace;
} post_exception;

enum { POST_GRAIN = 16, POST_SMALL_MAX = 512 };

typedef struct post_context {
    post_object *pending;  /* the exception being raised; generated code reads it at offset 0 */
    post_object *handled;  /* the exception being handled */
    uintptr_t stack_limit; /* a frame below this address raises RecursionError */
    void *free_blocks[POST_SMALL_MAX / POST_GRAIN + 1]; /* linked through their first word */
    intptr_t free_budget; /* the bytes that may be freed before the pool hears of them */
} post_context;

extern _Thread_local post_context post_thread_context;

POST_INLINE post_context *post_current(void) { return &post_thread_context; }

/* The same as a call, for a backend that cannot reach thread data. */
post_context *post_context_address(void);

/* Never null: without memory the program ends with a MemoryError. */
void *post_alloc_slow(size_t size);
/* Frees an object whose last reference is gone, and all that only it kept, without recursion. */
void post_destroy(post_object *object);
/* post_release as a call, for code whose size matters more than its speed. */
void post_release_cold(post_object *object);
void post_retain_cold(post_object *object);
post_object *post_new_cold(const post_type *type, size_t size);
/* Null when the memory is not there. Fields are zero; items are zero if they hold references. */
post_object *post_new_items(const post_type *type, int64_t count);
/* Copies `count` items and retains the references among them. The target items hold none. */
void post_copy_items(post_object *to, int64_t to_index, post_object *from, int64_t from_index,
                     int64_t count, int64_t item_size);
/* Moves items, which may overlap; references that were moved away become null. The target items
 * that are not also sources hold no references. */
void post_move_items(post_object *to, int64_t to_index, post_object *from, int64_t from_index,
                     int64_t count, int64_t item_size);
/* Adds a frame to the pending exception's traceback. */
void post_trace(const post_site *site);
/* The compiler's entry point, which the runtime's `main` calls. Returns the exit status. */
int32_t post_program(void);

POST_INLINE void *post_alloc(size_t size) {
    if (size <= POST_SMALL_MAX) {
        void **list = &post_current()->free_blocks[(size + POST_GRAIN - 1) / POST_GRAIN];
        void *block = *list;
        if (POST_LIKELY(block != NULL)) {
            __builtin_memcpy(list, block, sizeof *list);
            return block;
        }
    }
    return post_alloc_slow(size);
}

/* The caller sets every field. */
POST_INLINE post_object *post_new(const post_type *type, size_t size) {
    post_object *object = post_alloc(size);
    object->count = 1;
    object->type = type;
    return object;
}

POST_INLINE void post_retain(post_object *object) {
    if (object != NULL && object->count != 0) {
        object->count++;
    }
}

POST_INLINE void post_release(post_object *object) {
    if (object == NULL) {
        return;
    }
    if (object->count > 1) {
        object->count--;
    } else if (object->count == 1) {
        post_destroy(object);
    }
}

POST_INLINE bool post_stack_exhausted(void) {
    char marker;
    return (uintptr_t)&marker < post_current()->stack_limit;
}

#endif
