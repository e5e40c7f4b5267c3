/* What the parts of the `datetime` module share. */
#ifndef CPY_MOMENT_H
#define CPY_MOMENT_H

#include "../stand_in.h"
#include "datetime.h"

enum { YEAR_MAX = 9999, ORDINAL_MAX = 3652059, EPOCH_ORDINAL = 719163, DAY_SECONDS = 86400 };
#define SECOND INT64_C(1000000) /* in microseconds, as are offsets and instants */
#define DAY (DAY_SECONDS * SECOND)
#define EPOCH (EPOCH_ORDINAL * DAY)
#define NO_OFFSET INT64_MIN

extern PyTypeObject cpy_date_type, cpy_time_type, cpy_datetime_type, cpy_delta_type,
    cpy_tzinfo_type, cpy_timezone_type;
extern PyObject *const cpy_utc;

#define IS_DATE(object) PyObject_TypeCheck(object, &cpy_date_type)
#define IS_TIME(object) PyObject_TypeCheck(object, &cpy_time_type)
#define IS_DATETIME(object) PyObject_TypeCheck(object, &cpy_datetime_type)
#define IS_DELTA(object) PyObject_TypeCheck(object, &cpy_delta_type)

/* The fields of a date, a time or a datetime. A date is at midnight and a time on 1900-01-01. */
typedef struct {
    int year, month, day, hour, minute, second, microsecond, fold;
    PyObject *zone; /* borrowed; None if there is none */
} moment;
#define MOMENT_START ((moment){1900, 1, 1, 0, 0, 0, 0, 0, Py_None})

static inline int64_t floor_divide(int64_t a, int64_t b) { return a / b - (a % b < 0); }
static inline int64_t floor_modulo(int64_t a, int64_t b) { return a - floor_divide(a, b) * b; }

/* calendar.c */
int cpy_days_in_month(int year, int month);
int cpy_ordinal(int year, int month, int day);
void cpy_set_ordinal(moment *at, int ordinal);
/* Monday is zero. */
int cpy_weekday(const moment *at);
void cpy_iso_week(const moment *at, int *year, int *week);
int cpy_set_iso_week(moment *at, int year, int week, int weekday);
/* Counted from the start of day zero, whatever the zone. */
int64_t cpy_instant(const moment *at);
int cpy_set_instant(moment *at, int64_t instant);
/* The local clock's lead over UTC at an instant in UTC. `name` may be null. */
int cpy_local_offset(int64_t instant, int64_t *offset, PyObject **name);
/* The instant in UTC at which the local clock shows this. */
int cpy_local_to_utc(const moment *at, int64_t *instant);
int cpy_read_timestamp(PyObject *timestamp, bool rounds_down, int64_t *instant);
int64_t cpy_now(void);

/* moment.c: the three types' common parts. */
moment cpy_moment(PyObject *object);
/* Checks the fields. */
PyObject *cpy_moment_new(PyTypeObject *type, const moment *at);
/* The same, but calls a subclass. */
PyObject *cpy_moment_construct(PyTypeObject *type, const moment *at);
void cpy_moment_dealloc(PyObject *self);
PyObject *cpy_moment_field(PyObject *self, void *offset);
PyObject *cpy_moment_zone(PyObject *self, void *context);
#define MOMENT_FIELD(name) {#name, cpy_moment_field, NULL, NULL, (void *)offsetof(moment, name)}
/* The constructor, and `replace`. */
PyObject *cpy_moment_from_arguments(PyTypeObject *type, PyObject *args, PyObject *kwargs);
PyObject *cpy_moment_replace(PyObject *self, PyObject *args, PyObject *kwargs);
PyObject *cpy_moment_reduce(PyObject *self, PyObject *args);
PyObject *cpy_moment_compare(PyObject *a, PyObject *b, int op);
Py_hash_t cpy_moment_hash(PyObject *self);
PyObject *cpy_moment_add(PyObject *a, PyObject *b);
PyObject *cpy_moment_subtract(PyObject *a, PyObject *b);
/* The lead of a time or datetime over UTC, or NO_OFFSET. */
int cpy_offset_of(PyObject *self, int64_t *offset);
PyObject *cpy_moment_utcoffset(PyObject *self, PyObject *args);
PyObject *cpy_moment_dst(PyObject *self, PyObject *args);
PyObject *cpy_moment_tzname(PyObject *self, PyObject *args);
int cpy_check_zone(PyObject *zone);

/* text.c */
PyObject *cpy_moment_repr(PyObject *self);
PyObject *cpy_moment_str(PyObject *self);
PyObject *cpy_moment_isoformat(PyObject *self, PyObject *args, PyObject *kwargs);
PyObject *cpy_moment_strftime(PyObject *self, PyObject *args, PyObject *kwargs);
PyObject *cpy_moment_format(PyObject *self, PyObject *spec);
PyObject *cpy_moment_ctime(PyObject *self, PyObject *args);
void cpy_write_offset(post_writer *writer, int64_t offset, const char *separator);

/* parsing.c */
PyObject *cpy_moment_fromisoformat(PyObject *type, PyObject *text);

/* delta.c */
PyObject *cpy_delta_new(PyTypeObject *type, int64_t days, int64_t seconds, int64_t microseconds);
static inline PyObject *cpy_delta(int64_t microseconds) {
    return cpy_delta_new(&cpy_delta_type, 0, 0, microseconds);
}
/* Exact within the range of dates, and outside that range otherwise. */
int64_t cpy_delta_length(PyObject *delta);

/* zone.c */
PyObject *cpy_timezone_new(PyObject *offset, PyObject *name);
/* Takes over `name`, which may be null. */
PyObject *cpy_timezone_at(int64_t offset, PyObject *name);

/* dates.c */
PyObject *cpy_date_fromtimestamp(PyObject *type, PyObject *timestamp);
PyObject *cpy_datetime_fromtimestamp(PyObject *type, PyObject *args, PyObject *kwargs);

#endif
