/* The global lock. Whoever finds it free takes it, so a short call of the system costs no switch.
 */
#include "threads.h"

#include "post_clock.h"
#include "post_interrupts.h"
#include "post_platform.h"

#include <errno.h>

#define ORDER __ATOMIC_SEQ_CST

/* As CPython's `sys.getswitchinterval()`. */
enum { PATIENCE = 5 * POST_MILLISECOND };

static struct {
    uint32_t is_taken, waiters;
    uint32_t handovers; /* to a thread that had to wait */
    bool has_main, is_closed;
} lock;

static POST_PER_THREAD struct {
    bool holds, is_main, accepts_closing;
} own;

void (*post_at_thread_end)(void);

static void withdraw_request(void) {
    __atomic_fetch_and(&post_interrupt_is_pending, ~POST_LOCK_WANTED, __ATOMIC_RELAXED);
}

static bool seize(void) { return !__atomic_exchange_n(&lock.is_taken, true, ORDER); }

static void wait_and_seize(void) {
    int code = errno;
    __atomic_add_fetch(&lock.waiters, 1, ORDER);
    for (int64_t since = post_clock_read(POST_CLOCK_MONOTONIC); !seize();) {
        int64_t now = post_clock_read(POST_CLOCK_MONOTONIC);
        if (now - since >= PATIENCE) {
            __atomic_fetch_or(&post_interrupt_is_pending, POST_LOCK_WANTED, __ATOMIC_RELAXED);
            since = now;
        }
        post_await_change(&lock.is_taken, true, since + PATIENCE - now);
    }
    __atomic_sub_fetch(&lock.waiters, 1, ORDER);
    __atomic_add_fetch(&lock.handovers, 1, ORDER);
    if (post_interrupt_is_pending & POST_LOCK_WANTED) {
        withdraw_request();
        post_announce_change(&lock.handovers, true);
    }
    errno = code;
}

static void begin_holding(void) {
    own.holds = true;
    post_ignores_signals = lock.has_main && !own.is_main;
    if (POST_UNLIKELY(lock.is_closed) && own.accepts_closing) {
        post_lock_release();
        for (uint32_t never = 0;;) {
            post_await_change(&never, 0, -1);
        }
    }
}

bool post_lock_is_held(void) { return own.holds; }

void post_lock_take(void) {
    if (!seize()) {
        wait_and_seize();
    }
    begin_holding();
}

bool post_lock_try(void) {
    if (seize()) {
        begin_holding();
    }
    return own.holds;
}

void post_lock_release(void) {
    if (post_watcher_of_stacks != NULL) {
        post_watcher_of_stacks->pause();
    }
    own.holds = false;
    __atomic_store_n(&lock.is_taken, false, ORDER);
    if (__atomic_load_n(&lock.waiters, ORDER) != 0) {
        int code = errno;
        post_announce_change(&lock.is_taken, false);
        errno = code;
    }
}

bool post_lock_pause(void) {
    bool was_held = own.holds;
    if (was_held) {
        post_lock_release();
    }
    return was_held;
}

void post_lock_resume(bool was_held) {
    if (was_held) {
        post_lock_take();
    }
}

/* It waits until another has taken the lock, or it would mostly win it back at once. */
void post_lock_yield(void) {
    if (!own.holds || !(post_interrupt_is_pending & POST_LOCK_WANTED)) {
        return;
    }
    int code = errno;
    uint32_t seen = __atomic_load_n(&lock.handovers, ORDER);
    post_lock_release();
    post_await_change(&lock.handovers, seen, PATIENCE);
    post_lock_take();
    errno = code;
}

bool post_lock_enter(const void *frame) {
    bool was_held = own.holds;
    if (!was_held) {
        post_lock_take();
    }
    if (post_watcher_of_stacks != NULL) {
        post_watcher_of_stacks->enter(frame);
    }
    return was_held;
}

void post_lock_leave(const void *frame, bool was_held) {
    if (post_watcher_of_stacks != NULL) {
        post_watcher_of_stacks->leave(frame);
    }
    if (!was_held) {
        post_lock_release();
    }
}

void post_lock_adopt(void) {
    lock.waiters = 0;
    lock.is_taken = lock.has_main = own.holds = own.is_main = true;
    own.accepts_closing = post_ignores_signals = false;
    withdraw_request();
}

void post_lock_accept_closing(void) { own.accepts_closing = true; }

void post_lock_close(void) { lock.is_closed = true; }

bool post_thread_is_main(void) { return !post_ignores_signals; }

bool post_waiter_wait(post_object *waiter, int64_t nanoseconds) {
    uint32_t *is_woken = &((post_waiter *)waiter)->is_woken;
    bool was_held = post_lock_pause();
    if (!post_is_interrupted()) {
        post_await_change(is_woken, false, nanoseconds);
    }
    post_lock_resume(was_held);
    return *is_woken;
}

void post_waiter_wake(post_object *waiter) {
    uint32_t *is_woken = &((post_waiter *)waiter)->is_woken;
    __atomic_store_n(is_woken, true, ORDER);
    post_announce_change(is_woken, false);
}
