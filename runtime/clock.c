/* The system calls behind the `time` module. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "post_clock.h"

#include "post_text.h"

#include <errno.h>
#include <time.h>

enum { NANOSECONDS = 1000000000, FIRST_YEAR = 1900 };

static bool read_clock(int64_t clock, struct timespec *now) {
#ifdef __wasi__
    /* WASI does not measure CPU time, so the monotonic clock stands for all but the real one. */
    enum { LAST_CLOCK = 7 };
    return clock >= 0 && clock <= LAST_CLOCK &&
           clock_gettime(clock == POST_CLOCK_REAL ? CLOCK_REALTIME : CLOCK_MONOTONIC, now) == 0;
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
    while (nanosleep(&rest, &rest) < 0 && errno == EINTR) {
    }
}

post_object *post_clock_split(int64_t seconds, bool local, post_object *fields) {
    time_t time = seconds;
    struct tm parts;
    if (local) {
        tzset();
    }
    if ((local ? localtime_r(&time, &parts) : gmtime_r(&time, &parts)) == NULL) {
        return NULL;
    }
    int64_t *field = (void *)post_item_data(fields);
    field[POST_TIME_YEAR] = (int64_t)parts.tm_year + FIRST_YEAR;
    field[POST_TIME_MONTH] = parts.tm_mon + 1;
    field[POST_TIME_DAY] = parts.tm_mday;
    field[POST_TIME_HOUR] = parts.tm_hour;
    field[POST_TIME_MINUTE] = parts.tm_min;
    field[POST_TIME_SECOND] = parts.tm_sec;
    field[POST_TIME_WEEKDAY] = (parts.tm_wday + 6) % 7;
    field[POST_TIME_YEARDAY] = parts.tm_yday + 1;
    field[POST_TIME_DAYLIGHT] = parts.tm_isdst;
    field[POST_TIME_OFFSET] = parts.tm_gmtoff;
    /* glibc's name for the universal zone; musl has another. */
    const char *zone = local ? parts.tm_zone : "GMT";
    return post_str_from_system(zone, strlen(zone));
}

int64_t post_clock_join(const post_object *fields) {
    const int64_t *field = (const void *)post_item_data(fields);
    struct tm parts = {
        .tm_year = (int)(field[POST_TIME_YEAR] - FIRST_YEAR),
        .tm_mon = (int)(field[POST_TIME_MONTH] - 1),
        .tm_mday = (int)field[POST_TIME_DAY],
        .tm_hour = (int)field[POST_TIME_HOUR],
        .tm_min = (int)field[POST_TIME_MINUTE],
        .tm_sec = (int)field[POST_TIME_SECOND],
        .tm_isdst = (int)field[POST_TIME_DAYLIGHT],
        .tm_wday = -1, /* stays so on failure; a result of -1 may be a real time */
    };
    time_t seconds = mktime(&parts);
    return parts.tm_wday < 0 ? INT64_MIN : seconds;
}
