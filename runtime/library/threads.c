/* What a library needs from the system's threads. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "library.h"

#include <pthread.h>
#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include "post_platform.h"
#include "post_threads.h"

static _Thread_local unsigned lock_depth;
/* By an extension's own thread, before its outermost call. */
static _Thread_local bool was_held;

bool post_library_try_lock(void) {
    if (lock_depth == 0 && !(was_held = post_lock_is_held()) && !post_lock_try()) {
        return false;
    }
    lock_depth++;
    return true;
}

void post_library_lock(void) {
    if (!post_library_try_lock()) {
        post_lock_take();
        lock_depth++;
    }
}

void post_library_unlock(void) {
    if (--lock_depth == 0 && !was_held) {
        post_lock_release();
    }
}

static pthread_once_t key_is_made = PTHREAD_ONCE_INIT;
static pthread_key_t exit_key;
static bool has_key;
static _Thread_local void (*own_clean_up)(void);

static void run_clean_up(void *unused) {
    (void)unused;
    own_clean_up();
}

static void make_key(void) { has_key = pthread_key_create(&exit_key, run_clean_up) == 0; }

/* A library that is unloaded must leave no code of its own to be called. */
__attribute__((destructor)) static void delete_key(void) {
    if (has_key) {
        pthread_key_delete(exit_key);
    }
}

void post_at_thread_exit(void (*clean_up)(void)) {
    pthread_once(&key_is_made, make_key);
    own_clean_up = clean_up;
    if (has_key) {
        pthread_setspecific(exit_key, &exit_key);
    }
}

void post_thread_stack(uintptr_t *low, uintptr_t *high) {
#ifndef __linux__
    *low = post_platform_stack_end();
    *high = UINTPTR_MAX;
#else
    /* For the first thread musl reports only the pages in use, and glibc reads a file. */
    if (syscall(SYS_gettid) == getpid() && (*low = post_platform_stack_end()) != 0) {
        *high = UINTPTR_MAX;
        return;
    }
    pthread_attr_t attributes;
    void *start = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &start, &size);
        pthread_attr_destroy(&attributes);
    }
    *low = (uintptr_t)start;
    *high = *low + size;
#endif
}
