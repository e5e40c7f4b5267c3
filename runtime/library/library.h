/* Calls into a library from threads that it did not start. The generated wrappers use this. */
#ifndef POST_LIBRARY_H
#define POST_LIBRARY_H

#include "post_core.h"

#pragma GCC visibility push(hidden)

/* An argument or a result, or a part of one. */
typedef union post_slot {
    int64_t i;
    uint64_t u;
    double f;
} post_slot;

/* Takes the address of a call, and returns with any exception pending. */
typedef void (*post_adapter)(uint64_t call);

/* What the compiler found out about a function. */
enum {
    POST_NEEDS_LOCK = 1,    /* it reaches state that threads share */
    POST_NEEDS_STREAMS = 2, /* it writes to the standard streams */
    POST_NEEDS_STACK = 4,   /* it recurses */
    POST_IS_LONG = 8,       /* it loops, and touches no Python object */
};

/* The modules have run, and this thread is set up and has no error to forget. */
extern _Thread_local bool post_library_is_ready;

/* Has what this thread holds freed when it ends. */
void post_library_know_thread(void);
/* Gets the thread ready. False if the modules raise, which leaves their exception pending. */
bool post_library_prepare(void);
/* Around a function with needs; `post_library_end` returns with its exception still pending. */
void post_library_begin(unsigned needs);
void post_library_end(unsigned needs);
/* Keeps the pending exception's class and text for the caller, and clears it. */
void post_library_fail(void);
void post_library_refuse_null(const char *parameter);

/* On bare metal only: what the firmware supplies. */
void post_library_start(void *heap, size_t heap_size, void (*write)(const char *, size_t),
                        const void *stack_limit);

const char *post_library_error_type(void);
const char *post_library_error_message(void);
void post_library_free(const void *memory);

/* The global lock, as one that a thread may take again. */
bool post_library_try_lock(void);
void post_library_lock(void);
void post_library_unlock(void);
/* Has `clean_up` called when this thread ends. It is the same function for every thread. */
void post_at_thread_exit(void (*clean_up)(void));
/* The bounds of this thread's stack; zero if they are not known. */
void post_thread_stack(uintptr_t *low, uintptr_t *high);

/* A ufunc's loop, whose slots are the count and then each operand's address, step and core axes. */
typedef struct post_parallel_loop {
    post_adapter adapter;
    unsigned needs;
    int slot_count;
    int inputs;
    const uint8_t *ranks; /* of each operand's core */
} post_parallel_loop;

/* Runs it on several threads, if it is long enough. Returns with any exception pending. */
void post_library_split(const post_parallel_loop *loop, const post_slot *slots);

/* Generated: calls `post_library_set_error` for an exception. */
void post_library_describe(post_object *error);

/* Runs an adapter, and returns with any exception pending. */
POST_INLINE void post_library_enter(post_adapter adapter, const void *call, unsigned needs) {
    if (POST_UNLIKELY(!post_library_is_ready) && !post_library_prepare()) {
        return;
    }
    needs &= ~(unsigned)POST_IS_LONG;
    if (needs != 0) {
        post_library_begin(needs);
    }
    adapter((uintptr_t)call);
    if (needs != 0) {
        post_library_end(needs);
    }
}

/* The same. False if it raised. */
POST_INLINE bool post_library_run(post_adapter adapter, const void *call, unsigned needs) {
    post_library_enter(adapter, call, needs);
    return post_current()->pending == NULL;
}

/* As post_library_run, for a caller that reads the exception as text. */
POST_INLINE bool post_library_call(post_adapter adapter, post_slot *slots, unsigned needs) {
    if (POST_LIKELY(post_library_run(adapter, slots, needs))) {
        return true;
    }
    post_library_fail();
    return false;
}

#pragma GCC visibility pop

#endif
