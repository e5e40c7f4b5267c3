/* Shares the outer loop of a `target="parallel"` ufunc among threads. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "library.h"

#include "post_clock.h"
#include "post_os.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_THREADS = 64,
    WIDEST_ITEM = 16,
    STACK_BYTES = 8 << 20,
    /* Starting a thread takes a tenth of this. */
    NANOSECONDS_WORTH_A_THREAD = 400000,
};

typedef struct share {
    const post_parallel_loop *loop;
    const post_slot *whole;
    int64_t start, count;
    pthread_t thread;
    bool has_thread;
    post_object *error;
    int flags;
} share;

static void run_part(const post_parallel_loop *loop, const post_slot *whole, int64_t start,
                     int64_t count) {
    post_slot slots[loop->slot_count];
    memcpy(slots, whole, sizeof slots);
    slots[0].i = count;
    for (int operand = 0, at = 1; at < loop->slot_count; at += 2 + 2 * loop->ranks[operand++]) {
        slots[at].i += start * slots[at + 1].i;
    }
    post_library_run(loop->adapter, slots, loop->needs);
}

static void *run_share(void *argument) {
    share *own = argument;
    run_part(own->loop, own->whole, own->start, own->count);
    own->error = post_current()->pending;
    post_current()->pending = NULL;
    own->flags = fetestexcept(FE_ALL_EXCEPT);
    return NULL;
}

typedef struct span {
    uint64_t low, high;
} span;

/* `operand` is an address, a step, and each core extent and stride. */
static span span_of(const post_slot *operand, int rank, int64_t count) {
    span found = {operand[0].u, operand[0].u + WIDEST_ITEM};
    for (int axis = 0; axis <= rank; axis++) {
        int64_t extent = axis == 0 ? count : operand[2 * axis].i;
        int64_t reach = extent == 0 ? 0 : (extent - 1) * operand[2 * axis + 1].i;
        *(reach < 0 ? &found.low : &found.high) += (uint64_t)reach;
    }
    return found;
}

/* In `reduce` and `accumulate`, a turn reads what the one before it wrote. */
static bool turns_are_independent(const post_parallel_loop *loop, const post_slot *slots) {
    const uint8_t *ranks = loop->ranks;
    for (int out = 0, at = 1; at < loop->slot_count; at += 2 + 2 * ranks[out++]) {
        span written = span_of(slots + at, ranks[out], slots[0].i);
        for (int in = 0, from = 1; out >= loop->inputs && from <= at; from += 2 + 2 * ranks[in++]) {
            span read = span_of(slots + from, ranks[in], slots[0].i);
            bool is_in_step = slots[from].u == slots[at].u && slots[from + 1].i == slots[at + 1].i;
            if (is_in_step ? slots[at + 1].i == 0
                           : read.low < written.high && written.low < read.high) {
                return false;
            }
        }
    }
    return true;
}

static int64_t processors(void) {
    const char *given = getenv("POSTC_THREADS");
    if (given != NULL && atoi(given) > 0) {
        return atoi(given);
    }
#ifdef __linux__
    cpu_set_t usable;
    return sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
#else
    int64_t count = post_os_cpu_count();
    return count > 0 ? count : 1;
#endif
}

static int64_t nanoseconds(void) { return post_clock_read(POST_CLOCK_MONOTONIC); }

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

/* The first share's exception wins, as it would with one thread. */
static void run_shares(share *shares, int64_t count) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (share *own = shares + 1; own < shares + count; own++) {
        own->has_thread = pthread_create(&own->thread, &attributes, run_share, own) == 0;
    }
    pthread_attr_destroy(&attributes);
    post_object *error = NULL;
    for (share *own = shares; own < shares + count; own++) {
        if (own->has_thread) {
            pthread_join(own->thread, NULL);
            feraiseexcept(own->flags);
        } else {
            run_share(own);
        }
        post_release(error == NULL ? NULL : own->error);
        error = error == NULL ? own->error : error;
    }
    post_current()->pending = error;
}

void post_library_split(const post_parallel_loop *loop, const post_slot *slots) {
    /* Only running some turns tells whether the rest are worth threads. */
    int64_t count = slots[0].i;
    int64_t done = count > 2 && turns_are_independent(loop, slots) ? count / 64 + 1 : count;
    int64_t began = nanoseconds();
    run_part(loop, slots, 0, done);
    if (done == count || post_current()->pending != NULL) {
        return;
    }
    int64_t left = count - done;
    int64_t threads = (nanoseconds() - began) * (left / done) / NANOSECONDS_WORTH_A_THREAD;
    threads = threads < 2 ? 1 : least(least(threads, left), least(processors(), MOST_THREADS));
    share shares[MOST_THREADS];
    for (int64_t at = 0; at < threads; at++) {
        int64_t size = left / threads + (at < left % threads);
        shares[at] = (share){.loop = loop, .whole = slots, .start = done, .count = size};
        done += size;
    }
    run_shares(shares, threads);
}
