/* Between the C library's calendar times and the fields of post_clock.h. */
#include "post_clock.h"

#include "post_text.h"

#include <time.h>

enum { FIRST_YEAR = 1900 };

void post_store_time(int64_t *field, const struct tm *parts, int64_t offset) {
    field[POST_TIME_YEAR] = (int64_t)parts->tm_year + FIRST_YEAR;
    field[POST_TIME_MONTH] = parts->tm_mon + 1;
    field[POST_TIME_DAY] = parts->tm_mday;
    field[POST_TIME_HOUR] = parts->tm_hour;
    field[POST_TIME_MINUTE] = parts->tm_min;
    field[POST_TIME_SECOND] = parts->tm_sec;
    field[POST_TIME_WEEKDAY] = (parts->tm_wday + 6) % 7;
    field[POST_TIME_YEARDAY] = parts->tm_yday + 1;
    field[POST_TIME_DAYLIGHT] = parts->tm_isdst;
    field[POST_TIME_OFFSET] = offset;
}

post_object *post_clock_split(int64_t seconds, bool local, post_object *fields) {
    return post_clock_split_into(seconds, local, (void *)post_item_data(fields));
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
