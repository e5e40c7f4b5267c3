/* The system calls behind the `time` module. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "post_clock.h"

#include "post_interrupts.h"

#include "post_text.h"

#include <errno.h>
#include <time.h>

enum { NANOSECONDS = 1000000000 };

static bool read_clock(int64_t clock, struct timespec *now) {
#ifdef __wasi__
    /* WASI does not measure CPU time, so the monotonic clock stands for all but the real one. */
    enum { LAST_CLOCK = 7 };
    return clock >= 0 && clock <= LAST_CLOCK &&
           clock_gettime(clock == POST_CLOCK_REAL ? CLOCK_REALTIME : CLOCK_MONOTONIC, now) == 0;
#elif defined(__APPLE__)
    /* In the order of Linux's numbers. CPython's monotonic clock stops while the system sleeps. */
    static const clockid_t clocks[] = {CLOCK_REALTIME, CLOCK_UPTIME_RAW, CLOCK_PROCESS_CPUTIME_ID,
                                       CLOCK_THREAD_CPUTIME_ID, CLOCK_MONOTONIC_RAW};
    return (uint64_t)clock < sizeof clocks / sizeof *clocks &&
           clock_gettime(clocks[clock], now) == 0;
#else
    return clock == (clockid_t)clock && clock_gettime((clockid_t)clock, now) == 0;
#endif
}

int64_t post_clock_read(int64_t clock) {
    struct timespec now;
    if (!read_clock(clock, &now)) {
        return -EINVAL;
    }
    return (int64_t)now.tv_sec * NANOSECONDS + now.tv_nsec;
}

void post_clock_sleep(int64_t nanoseconds) {
    struct timespec rest = {
        .tv_sec = nanoseconds / NANOSECONDS,
        .tv_nsec = (long)(nanoseconds % NANOSECONDS),
    };
    while (nanosleep(&rest, &rest) < 0 && errno == EINTR && !post_is_interrupted()) {
    }
}

post_object *post_clock_split_into(int64_t seconds, bool local, int64_t *field) {
    time_t time = seconds;
    struct tm parts;
    if (local) {
        tzset();
    }
    if ((local ? localtime_r(&time, &parts) : gmtime_r(&time, &parts)) == NULL) {
        return NULL;
    }
    post_store_time(field, &parts, parts.tm_gmtoff);
#ifdef __APPLE__
    const char *zone = parts.tm_zone;
#else
    /* glibc's name for the universal zone; musl has another. */
    const char *zone = local ? parts.tm_zone : "GMT";
#endif
    return post_str_from_system(zone, strlen(zone));
}
