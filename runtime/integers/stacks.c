/* The stacks and registers that may hold handles. */
#include "roots.h"

#include "post_platform.h"
#include "post_span.h"

/* Enough for the registers that a call preserves, on any machine. */
enum { SAVED_SIZE = 1024 };

/* A thread that is inside the program's code. Only the one that holds the global lock runs there.
 */
typedef struct thread {
    struct thread *next;
    const char *top;    /* above its outermost frame of the program's */
    const char *bottom; /* this and the next are as they were when it last paused */
    uintptr_t saved[SAVED_SIZE / sizeof(uintptr_t)];
} thread;

static POST_PER_THREAD thread own;
static thread *threads;

__attribute__((noinline, no_sanitize("address"))) static void save_frame(const char *end) {
    const volatile uintptr_t *at = __builtin_frame_address(0);
    own.bottom = end;
    for (size_t index = 0; index < SAVED_SIZE / sizeof *at; index++) {
        own.saved[index] = (const char *)(at + index) < own.top ? at[index] : 0;
    }
}

/* Copies the registers by way of this frame, which the thread may then overwrite. */
__attribute__((noinline)) static void pause_thread(void) {
    __builtin_unwind_init();
    if (own.top != NULL) {
        save_frame(__builtin_frame_address(0));
    }
    __asm__ volatile("" ::: "memory"); /* a tail call would pop them first */
}

static void enter(const void *top) {
    if (own.top == NULL) {
        own.top = top;
        own.next = threads;
        threads = &own;
    }
}

static void leave(const void *top) {
    if (own.top == top) {
        thread **link = &threads;
        while (*link != &own) {
            link = &(*link)->next;
        }
        *link = own.next;
        own.top = NULL;
    }
}

static void forget_others(void) {
    threads = own.top == NULL ? NULL : &own;
    own.next = NULL;
}

void post_int_start(void *stack_top) {
    static const post_stack_watcher watcher = {enter, leave, pause_thread, forget_others};
    post_watcher_of_stacks = &watcher;
    enter(stack_top);
}

void post_mark_stacks(void) {
    pause_thread();
    for (const thread *each = threads; each != NULL; each = each->next) {
        post_mark_handles(each->saved, sizeof each->saved);
        if (each->bottom < each->top) {
            post_mark_handles(each->bottom, (size_t)(each->top - each->bottom));
        }
    }
}
