/* The state of a thread, and of the process. */
#include "post_interrupts.h"
#include "post_platform.h"

/* Enough for the C library, an extension's frames and the making of a RecursionError. */
enum { STACK_MARGIN = 256 << 10 };

POST_PER_THREAD post_context post_thread_context;

post_context *post_context_address(void) { return post_current(); }

int post_argc;
char **post_argv;

const post_stack_watcher *post_watcher_of_stacks;

volatile int post_interrupt_is_pending;
_Thread_local bool post_ignores_signals;

bool post_is_interrupted(void) {
    return post_interrupt_is_pending &
           (post_ignores_signals ? POST_SHORT_OF_MEMORY : ~POST_LOCK_WANTED);
}

bool post_has_interrupt(void) { return post_interrupt_is_pending != 0; }

/* A Ctrl-C that comes in the middle of this is one with the Ctrl-C that is being taken. */
bool post_take_interrupt(void) {
    if (POST_LIKELY(!(post_interrupt_is_pending & POST_INTERRUPTED)) || post_ignores_signals) {
        return false;
    }
#if __STDC_HOSTED__
    __atomic_fetch_and(&post_interrupt_is_pending, ~POST_INTERRUPTED, __ATOMIC_RELAXED);
#else
    post_interrupt_is_pending &= ~POST_INTERRUPTED; /* some small processors have no atomics */
#endif
    return true;
}

bool post_is_short_of_memory(void) { return post_interrupt_is_pending & POST_SHORT_OF_MEMORY; }

void post_set_stack_end(uintptr_t stack_end) {
    uintptr_t half = ((uintptr_t)__builtin_frame_address(0) - stack_end) / 2;
    post_current()->stack_limit = stack_end + (half < STACK_MARGIN ? half : STACK_MARGIN);
}
