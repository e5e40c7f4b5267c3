/* The threads that a program starts. */
#include "threads.h"

#include "post_platform.h"
#include "post_text.h"

#include <pthread.h>
#include <stdlib.h>

/* glibc's; musl's own is far smaller. */
enum { USUAL_STACK_SIZE = 8 << 20, LEAST_STACK_SIZE = 256 << 10, PAGES = 64 << 10 };

typedef struct task {
    void (*run)(post_object *);
    post_object *object;
    size_t stack_size;
} task;

static size_t running;

static void *run_task(void *given) {
    task own = *(task *)given;
    const char *frame = __builtin_frame_address(0);
    free(given);
    /* The C library may keep the thread's data at the top of its stack. */
    post_set_stack_end((uintptr_t)frame - own.stack_size + PAGES);
    post_lock_accept_closing();
    post_lock_enter(frame);
    own.run(own.object);
    post_release(own.object);
    if (post_at_thread_end != NULL) {
        post_at_thread_end();
    }
    post_str_forget_literals();
    post_pool_trim();
    if (post_thread_is_main()) {
        exit(0); /* it has forked, and is all that the child has */
    }
    running--;
    post_lock_leave(frame, false);
    return NULL;
}

#ifndef _WIN32
static void forget_others(void) {
    /* Any other child only goes on to `exec`. */
    if (post_lock_is_held()) {
        post_lock_adopt();
        post_stream_abandon_calls();
        if (post_watcher_of_stacks != NULL) {
            post_watcher_of_stacks->forget_others();
        }
    }
}
#endif

static void watch_forks(void) {
#ifndef _WIN32
    static bool is_watching;
    is_watching = is_watching || pthread_atfork(NULL, NULL, forget_others) == 0;
#endif
}

int64_t post_thread_start(int64_t run, post_object *object, int64_t stack_size) {
    size_t size = stack_size == 0 ? USUAL_STACK_SIZE
                  : stack_size < LEAST_STACK_SIZE
                      ? LEAST_STACK_SIZE
                      : ((size_t)stack_size + PAGES - 1) & -(size_t)PAGES;
    task *given = malloc(sizeof *given);
    pthread_attr_t attributes;
    if (given == NULL || pthread_attr_init(&attributes) != 0) {
        free(given);
        return 0;
    }
    watch_forks();
    *given = (task){(void (*)(post_object *))(uintptr_t)run, object, size};
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    bool is_started = pthread_attr_setstacksize(&attributes, size) == 0 &&
                      pthread_create(&thread, &attributes, run_task, given) == 0;
    pthread_attr_destroy(&attributes);
    if (!is_started) {
        free(given);
        return 0;
    }
    post_retain(object);
    running++;
    return (int64_t)(uintptr_t)thread;
}

void post_thread_stop_others(void) {
    if (running != 0) {
        post_stream_await_writes();
        post_lock_close();
        post_stream_abandon_calls();
        post_leaks_are_expected = true;
    }
}
