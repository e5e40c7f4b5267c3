/* Clocks and the local time zone. */
#ifndef POST_CLOCK_H
#define POST_CLOCK_H

#include "post_core.h"

/* Clocks have Linux's numbers on every target. */
enum { POST_CLOCK_REAL, POST_CLOCK_MONOTONIC, POST_CLOCK_PROCESS, POST_CLOCK_THREAD };

/* The int64_t items of a calendar time, counted as in Python's struct_time. */
enum {
    POST_TIME_YEAR,
    POST_TIME_MONTH,
    POST_TIME_DAY,
    POST_TIME_HOUR,
    POST_TIME_MINUTE,
    POST_TIME_SECOND,
    POST_TIME_WEEKDAY,
    POST_TIME_YEARDAY,
    POST_TIME_DAYLIGHT,
    POST_TIME_OFFSET, /* seconds east of UTC */
    POST_TIME_FIELDS,
};

/* Nanoseconds on one of Linux's numbered clocks, or a negated errno. */
int64_t post_clock_read(int64_t clock);
void post_clock_sleep(int64_t nanoseconds);
/* Fills in `fields` and returns the zone's name, or null if the year is out of range. */
post_object *post_clock_split(int64_t seconds, bool local, post_object *fields);
post_object *post_clock_split_into(int64_t seconds, bool local, int64_t *field);
/* The seconds of a local time, or INT64_MIN if it is out of range. The fields fit an int. */
int64_t post_clock_join(const post_object *fields);

struct tm;
void post_store_time(int64_t *field, const struct tm *parts, int64_t offset);

#endif
