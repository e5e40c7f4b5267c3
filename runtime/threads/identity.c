/* Which thread this is. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "threads.h"

#include "post_memory.h"

#include <pthread.h>
#if defined(__linux__)
#include <sys/syscall.h>
#include <unistd.h>
#elif defined(_WIN32)
__declspec(dllimport) unsigned long __stdcall GetCurrentThreadId(void);
#endif

static POST_PER_THREAD post_object *own;

post_object *post_thread_object(void) { return post_retained(own); }

void post_thread_set_object(post_object *object) { own = object; }

int64_t post_thread_ident(void) { return (int64_t)(uintptr_t)pthread_self(); }

int64_t post_thread_serial(void) {
    static int64_t last;
    static POST_PER_THREAD int64_t serial;
    return serial != 0 ? serial : (serial = ++last);
}

int64_t post_thread_native_id(void) {
#if defined(__linux__)
    return syscall(SYS_gettid);
#elif defined(_WIN32)
    return GetCurrentThreadId();
#elif defined(__APPLE__)
    uint64_t id = 0;
    pthread_threadid_np(NULL, &id);
    return (int64_t)id;
#else
    return 1;
#endif
}
