/* The proleptic Gregorian calendar, and the system's clock and zone. Day one is 0001-01-01. */
#include "moment.h"

#include "post_clock.h"

static bool is_leap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

int cpy_days_in_month(int year, int month) {
    return month == 2 ? 28 + is_leap(year) : 30 + ((month + month / 8) & 1);
}

/* Years that start in March have their leap day last, and 153 days in every five months. */
int cpy_ordinal(int year, int month, int day) {
    int years = year - (month <= 2), months = (month + 9) % 12;
    int64_t leap_days =
        floor_divide(years, 4) - floor_divide(years, 100) + floor_divide(years, 400);
    return years * 365 + (int)leap_days + (153 * months + 2) / 5 + day - 306;
}

void cpy_set_ordinal(moment *at, int ordinal) {
    int year = (int)floor_divide((int64_t)ordinal * 400, 146097) + 2, month = 12;
    while (cpy_ordinal(year, 1, 1) > ordinal) {
        year--;
    }
    while (cpy_ordinal(year, month, 1) > ordinal) {
        month--;
    }
    at->year = year;
    at->month = month;
    at->day = ordinal - cpy_ordinal(year, month, 0);
}

int cpy_weekday(const moment *at) { return (cpy_ordinal(at->year, at->month, at->day) + 6) % 7; }

/* A week belongs to the year of its Thursday. */
void cpy_iso_week(const moment *at, int *year, int *week) {
    int thursday = cpy_ordinal(at->year, at->month, at->day) - cpy_weekday(at) + 3;
    moment then;
    cpy_set_ordinal(&then, thursday);
    *year = then.year;
    *week = (thursday - cpy_ordinal(then.year, 1, 1)) / 7 + 1;
}

int cpy_set_iso_week(moment *at, int year, int week, int weekday) {
    if (year < 1 || year > YEAR_MAX) {
        return cpy_fail(PyExc_ValueError, "Year is out of range: %d", year);
    }
    int fourth = cpy_ordinal(year, 1, 4), monday = fourth - (fourth + 6) % 7;
    if (week < 1 || week > 53 || monday + week * 7 - 4 >= cpy_ordinal(year + 1, 1, 1)) {
        return cpy_fail(PyExc_ValueError, "Invalid week: %d", week);
    }
    if (weekday < 1 || weekday > 7) {
        return cpy_fail(PyExc_ValueError, "Invalid day: %d (range is [1, 7])", weekday);
    }
    cpy_set_ordinal(at, monday + (week - 1) * 7 + weekday - 1);
    return 0;
}

int64_t cpy_instant(const moment *at) {
    int seconds = (at->hour * 60 + at->minute) * 60 + at->second;
    return cpy_ordinal(at->year, at->month, at->day) * DAY + seconds * SECOND + at->microsecond;
}

int cpy_set_instant(moment *at, int64_t instant) {
    if (instant < DAY || instant / DAY > ORDINAL_MAX) {
        return cpy_fail(PyExc_OverflowError, "date value out of range");
    }
    int seconds = (int)(instant % DAY / SECOND);
    cpy_set_ordinal(at, (int)(instant / DAY));
    at->hour = seconds / 3600;
    at->minute = seconds / 60 % 60;
    at->second = seconds % 60;
    at->microsecond = (int)(instant % SECOND);
    at->fold = 0;
    return 0;
}

int cpy_local_offset(int64_t instant, int64_t *offset, PyObject **name) {
    int64_t field[POST_TIME_FIELDS];
    post_object *zone = post_clock_split_into(floor_divide(instant - EPOCH, SECOND), true, field);
    if (zone == NULL) {
        return cpy_fail(PyExc_OverflowError, "timestamp out of range for platform time_t");
    }
    *offset = field[POST_TIME_OFFSET] * SECOND;
    if (name == NULL) {
        post_release(zone);
        return 0;
    }
    return (*name = cpy_str_from_native(zone)) == NULL ? -1 : 0;
}

/* Around a change of the clock, the first fold has the offset from before it and the second the one
 * from after, whether the clock shows the time twice or never. */
int cpy_local_to_utc(const moment *at, int64_t *instant) {
    int64_t shown = cpy_instant(at), preferred, other, actual, other_actual;
    int64_t step = at->fold ? DAY : -DAY;
    if (cpy_local_offset(shown + step, &preferred, NULL) < 0 ||
        cpy_local_offset(shown - step, &other, NULL) < 0 ||
        cpy_local_offset(shown - preferred, &actual, NULL) < 0 ||
        cpy_local_offset(shown - other, &other_actual, NULL) < 0) {
        return -1;
    }
    *instant = shown - (actual != preferred && other_actual == other ? other : preferred);
    return 0;
}

int cpy_read_timestamp(PyObject *timestamp, bool rounds_down, int64_t *instant) {
    double whole, fraction = 0;
    if (PyFloat_Check(timestamp)) {
        fraction = modf(PyFloat_AS_DOUBLE(timestamp), &whole) * SECOND;
        fraction = rounds_down ? floor(fraction) : nearbyint(fraction);
    } else {
        PyObject *index = PyNumber_Index(timestamp);
        whole = index == NULL ? -1 : PyLong_AsDouble(index);
        Py_XDECREF(index);
        if (whole == -1 && PyErr_Occurred()) {
            return -1;
        }
    }
    if (isnan(whole)) {
        return cpy_fail(PyExc_ValueError, "Invalid value NaN (not a number)");
    }
    if (fabs(whole) >= 0x1p63) {
        return cpy_fail(PyExc_OverflowError, "timestamp out of range for platform time_t");
    }
    int64_t days = floor_divide((int64_t)whole, DAY_SECONDS) + EPOCH_ORDINAL;
    if (days < 1 || days > ORDINAL_MAX) {
        /* The calendar repeats every 400 years. */
        moment at;
        cpy_set_ordinal(&at, (int)floor_modulo(days, 146097));
        return cpy_fail(PyExc_ValueError, "year %lld is out of range",
                        (long long)(at.year + floor_divide(days, 146097) * 400));
    }
    *instant = EPOCH + (int64_t)whole * SECOND + (int64_t)fraction;
    return 0;
}

int64_t cpy_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return EPOCH + now.tv_sec * SECOND + now.tv_nsec / 1000;
}
