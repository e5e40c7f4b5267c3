/* The global lock, and the threads that take turns under it. Whatever touches a count holds the
 * lock: the program's code, cpyext, and a library's calls that share state. No function here
 * changes errno. */
#ifndef POST_THREADS_H
#define POST_THREADS_H

#include "post_core.h"

/* An executable's first thread holds it from the start. */
bool post_lock_is_held(void);
void post_lock_take(void);
bool post_lock_try(void);
void post_lock_release(void);
/* Round a call that may wait. A thread that does not hold the lock may call these too. */
bool post_lock_pause(void);
void post_lock_resume(bool was_held);
/* A thread that has waited too long sets POST_LOCK_WANTED. This lets it run, if one has. */
void post_lock_yield(void);
/* Round a call of the program's code from C, on any thread. `frame` is the caller's. */
bool post_lock_enter(const void *frame);
void post_lock_leave(const void *frame, bool was_held);

/* A waiter starts like this, as zeros. It is woken once. */
typedef struct post_waiter {
    post_object header;
    uint32_t is_woken;
} post_waiter;

/* Without the lock. It may give up early, and does for a signal. Below zero is no limit. */
bool post_waiter_wait(post_object *waiter, int64_t nanoseconds);
void post_waiter_wake(post_object *waiter);

int64_t post_thread_ident(void);
/* Unlike an ident, it is never given to another. */
int64_t post_thread_serial(void);
int64_t post_thread_native_id(void);
/* Whether it is the one that takes signals. */
bool post_thread_is_main(void);
/* The library's object for the calling thread, or null. Setting it takes no count. */
post_object *post_thread_object(void);
void post_thread_set_object(post_object *object);

/* Has a new thread call `run(object)` with the lock. Returns its ident, or zero if it cannot. */
int64_t post_thread_start(int64_t run, post_object *object, int64_t stack_size);
/* For the end of a program: those that it has started never run again. */
void post_thread_stop_others(void);
/* cpyext's. Such a thread calls it last, with the lock. */
extern void (*post_at_thread_end)(void);

#endif
