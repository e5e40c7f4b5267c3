/* Starting a library, and the state of each thread that calls it. */
#include "library.h"

#include <stdlib.h>
#if __STDC_HOSTED__
#include <stdio.h>
#endif

#include "post_io.h"
#include "post_platform.h"
#include "post_text.h"
#include "post_threads.h"

_Thread_local bool post_library_is_ready;

static POST_PER_THREAD struct {
    bool is_known;
    bool has_failed;
    char *error_type; /* from malloc, as the message is; null if there was no memory */
    char *error_message;
    uintptr_t stack_low, stack_high;
} thread;

static bool has_started;

static void forget_error(void) {
    free(thread.error_type);
    free(thread.error_message);
    thread.error_type = thread.error_message = NULL;
    thread.has_failed = false;
}

static void leave(void) {
    forget_error();
#if __STDC_HOSTED__
    if (post_at_thread_end != NULL) {
        post_library_lock();
        post_at_thread_end();
        post_library_unlock();
    }
    post_str_forget_literals();
#endif
    post_pool_trim();
    thread.is_known = post_library_is_ready = false;
}

void post_library_know_thread(void) {
    if (!thread.is_known) {
        thread.is_known = true;
        post_at_thread_exit(leave);
    }
}

bool post_library_prepare(void) {
    forget_error();
    post_library_know_thread();
    if (!__atomic_load_n(&has_started, __ATOMIC_ACQUIRE)) {
        unsigned needs = POST_NEEDS_LOCK | POST_NEEDS_STREAMS | POST_NEEDS_STACK;
        post_library_begin(needs);
        if (!has_started) {
            post_program();
            __atomic_store_n(&has_started, post_current()->pending == NULL, __ATOMIC_RELEASE);
        }
        post_library_end(needs);
    }
    post_library_is_ready = post_current()->pending == NULL;
    return post_library_is_ready;
}

/* A coroutine of the caller's has a stack of its own, whose end cannot be known. */
static void limit_stack(void) {
    if (thread.stack_high == 0) {
        post_thread_stack(&thread.stack_low, &thread.stack_high);
    }
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    if (frame > thread.stack_low && frame < thread.stack_high) {
        post_set_stack_end(thread.stack_low);
    } else {
        post_current()->stack_limit = 0;
    }
}

void post_library_begin(unsigned needs) {
    if (needs & POST_NEEDS_STACK) {
        limit_stack();
    }
    if (needs & POST_NEEDS_LOCK) {
        post_library_lock();
    }
#if __STDC_HOSTED__
    if (needs & POST_NEEDS_STREAMS) {
        fflush(stdout); /* what the caller has printed comes first */
    }
#endif
}

void post_library_end(unsigned needs) {
    if (needs & POST_NEEDS_STREAMS) {
        post_stream_flush(post_stream_standard(1));
    }
    if (needs & POST_NEEDS_LOCK) {
        post_library_unlock();
    }
}

void post_library_free(const void *memory) { free((void *)memory); }

static char *copy(const void *data, size_t size) {
    char *text = malloc(size + 1);
    if (text != NULL) {
        memcpy(text, data, size);
        text[size] = '\0';
    }
    return text;
}

/* These bytes and a NUL, for the caller to free. */
int64_t post_library_copy(const post_object *bytes) {
    return (int64_t)(uintptr_t)copy(post_bytes_data(bytes), (size_t)post_bytes_size(bytes));
}

/* A negative size asks for all before the first NUL. */
post_object *post_library_read(int64_t address, int64_t size) {
    const char *data = (const char *)(uintptr_t)address;
    return post_bytes_from_memory(size == 0 ? "" : data, size < 0 ? strlen(data) : (size_t)size);
}

static void set_error(const void *type, size_t type_size, const void *message, size_t size) {
    forget_error();
    thread.error_type = copy(type, type_size);
    thread.error_message = copy(message, size);
    thread.has_failed = true;
    post_library_is_ready = false;
}

void post_library_set_error(const post_object *type, const post_object *message) {
    set_error(post_str_data(type), (size_t)post_str_size(type), post_str_data(message),
              (size_t)post_str_size(message));
}

/* The exception may hold what a module's variables do. */
void post_library_fail(void) {
    post_object *error = post_current()->pending;
    post_current()->pending = NULL;
    post_library_begin(POST_NEEDS_LOCK | POST_NEEDS_STACK);
    post_library_describe(error);
    post_release(error);
    post_library_end(POST_NEEDS_LOCK);
}

void post_library_refuse_null(const char *parameter) {
    static const char type[] = "ValueError";
    static const char ending[] = " is NULL";
    enum { LONGEST_NAME = 100 };
    char message[LONGEST_NAME + sizeof ending];
    size_t size = strlen(parameter) < LONGEST_NAME ? strlen(parameter) : LONGEST_NAME;
    memcpy(message, parameter, size);
    memcpy(message + size, ending, sizeof ending);
    set_error(type, sizeof type - 1, message, strlen(message));
}

const char *post_library_error_type(void) {
    return thread.has_failed && thread.error_type == NULL ? "MemoryError" : thread.error_type;
}

const char *post_library_error_message(void) {
    return thread.has_failed && thread.error_message == NULL ? "" : thread.error_message;
}
