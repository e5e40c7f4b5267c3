/* Waiting for a word to change: a futex, or what stands for one. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "threads.h"

#include "post_clock.h"

enum { SECOND = 1000 * POST_MILLISECOND };

#if defined(__linux__)

#include <limits.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { WAIT_PRIVATE = 128, WAKE_PRIVATE = 129, MOST_SECONDS = 1 << 30 };

void post_await_change(uint32_t *word, uint32_t seen, int64_t nanoseconds) {
    int64_t seconds = nanoseconds / SECOND;
    /* The call takes the kernel's old timespec, whatever the C library's is. */
    long span[] = {seconds < MOST_SECONDS ? (long)seconds : MOST_SECONDS,
                   (long)(nanoseconds % SECOND)};
    syscall(SYS_futex, word, WAIT_PRIVATE, seen, nanoseconds < 0 ? NULL : span);
}

void post_announce_change(uint32_t *word, bool to_all) {
    syscall(SYS_futex, word, WAKE_PRIVATE, to_all ? INT_MAX : 1);
}

#elif defined(__wasi__)

/* There is one thread, so nothing changes. */
void post_await_change(uint32_t *word, uint32_t seen, int64_t nanoseconds) {
    if (*word == seen) {
        post_clock_sleep(nanoseconds < 0 ? SECOND : nanoseconds);
    }
}

void post_announce_change(uint32_t *word, bool to_all) { (void)word, (void)to_all; }

#else

#include <pthread.h>

/* Ctrl-C ends no wait here, so the caller must get to look for it. */
enum { LONGEST_NAP = 100 * POST_MILLISECOND, BUCKETS = 61 };

static struct bucket {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} buckets[BUCKETS] = {[0 ... BUCKETS - 1] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}};

static struct bucket *lock_bucket(const uint32_t *word) {
    struct bucket *own = &buckets[(uintptr_t)word % BUCKETS];
    pthread_mutex_lock(&own->mutex);
    return own;
}

void post_await_change(uint32_t *word, uint32_t seen, int64_t nanoseconds) {
    int64_t end = post_clock_read(POST_CLOCK_REAL) +
                  (nanoseconds >= 0 && nanoseconds < LONGEST_NAP ? nanoseconds : LONGEST_NAP);
    struct timespec deadline = {.tv_sec = (time_t)(end / SECOND), .tv_nsec = (long)(end % SECOND)};
    struct bucket *own = lock_bucket(word);
    if (__atomic_load_n(word, __ATOMIC_SEQ_CST) == seen) {
        pthread_cond_timedwait(&own->changed, &own->mutex, &deadline);
    }
    pthread_mutex_unlock(&own->mutex);
}

/* Other words share the bucket, so all must look. */
void post_announce_change(uint32_t *word, bool to_all) {
    (void)to_all;
    struct bucket *own = lock_bucket(word);
    pthread_cond_broadcast(&own->changed);
    pthread_mutex_unlock(&own->mutex);
}

#endif
