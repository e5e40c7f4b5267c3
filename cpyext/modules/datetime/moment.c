/* What date, time and datetime have in common: their fields, zones, order and arithmetic. */
#include "moment.h"

static bool has_date(PyTypeObject *type) { return PyType_IsSubtype(type, &cpy_date_type); }
static bool has_time(PyTypeObject *type) {
    return !has_date(type) || PyType_IsSubtype(type, &cpy_datetime_type);
}

moment cpy_moment(PyObject *object) {
    moment at = MOMENT_START;
    if (IS_DATE(object)) {
        at.year = PyDateTime_GET_YEAR(object);
        at.month = PyDateTime_GET_MONTH(object);
        at.day = PyDateTime_GET_DAY(object);
    }
    if (IS_DATETIME(object)) {
        return (moment){at.year,
                        at.month,
                        at.day,
                        PyDateTime_DATE_GET_HOUR(object),
                        PyDateTime_DATE_GET_MINUTE(object),
                        PyDateTime_DATE_GET_SECOND(object),
                        PyDateTime_DATE_GET_MICROSECOND(object),
                        PyDateTime_DATE_GET_FOLD(object),
                        PyDateTime_DATE_GET_TZINFO(object)};
    }
    if (IS_TIME(object)) {
        return (moment){at.year,
                        at.month,
                        at.day,
                        PyDateTime_TIME_GET_HOUR(object),
                        PyDateTime_TIME_GET_MINUTE(object),
                        PyDateTime_TIME_GET_SECOND(object),
                        PyDateTime_TIME_GET_MICROSECOND(object),
                        PyDateTime_TIME_GET_FOLD(object),
                        PyDateTime_TIME_GET_TZINFO(object)};
    }
    return at;
}

int cpy_check_zone(PyObject *zone) {
    return zone == Py_None || PyObject_TypeCheck(zone, &cpy_tzinfo_type)
               ? 0
               : cpy_fail(PyExc_TypeError,
                          "tzinfo argument must be None or of a tzinfo subclass, not type '%s'",
                          cpy_type_name(zone));
}

static const char *fault_in(const moment *at) {
    if (at->month < 1 || at->month > 12) {
        return "month must be in 1..12";
    }
    if (at->day < 1 || at->day > cpy_days_in_month(at->year, at->month)) {
        return "day is out of range for month";
    }
    return (unsigned)at->hour > 23              ? "hour must be in 0..23"
           : (unsigned)at->minute > 59          ? "minute must be in 0..59"
           : (unsigned)at->second > 59          ? "second must be in 0..59"
           : (unsigned)at->microsecond > 999999 ? "microsecond must be in 0..999999"
           : (unsigned)at->fold > 1             ? "fold must be either 0 or 1"
                                                : NULL;
}

/* A time and a datetime end alike. */
#define STORE_TIME(layout, self, at, first)                                                        \
    do {                                                                                           \
        const int parts[] = {(at)->hour,                                                           \
                             (at)->minute,                                                         \
                             (at)->second,                                                         \
                             (at)->microsecond >> 16,                                              \
                             (at)->microsecond >> 8,                                               \
                             (at)->microsecond};                                                   \
        for (int index = 0; index < 6; index++) {                                                  \
            ((layout *)(self))->data[(first) + index] = (unsigned char)parts[index];               \
        }                                                                                          \
        ((layout *)(self))->fold = (unsigned char)(at)->fold;                                      \
        ((layout *)(self))->hastzinfo = (at)->zone != Py_None;                                     \
        ((layout *)(self))->tzinfo = Py_NewRef((at)->zone);                                        \
    } while (0)

PyObject *cpy_moment_new(PyTypeObject *type, const moment *at) {
    if (at->year < 1 || at->year > YEAR_MAX) {
        return PyErr_Format(PyExc_ValueError, "year %i is out of range", at->year);
    }
    if (fault_in(at) != NULL) {
        return PyErr_Format(PyExc_ValueError, "%s", fault_in(at));
    }
    PyObject *self = cpy_check_zone(at->zone) < 0 ? NULL : type->tp_alloc(type, 0);
    if (self == NULL) {
        return NULL;
    }
    ((PyDateTime_Date *)self)->hashcode = -1;
    if (!has_date(type)) {
        STORE_TIME(PyDateTime_Time, self, at, 0);
        return self;
    }
    const unsigned char date[] = {at->year >> 8, at->year & 0xFF, at->month, at->day};
    memcpy(((PyDateTime_Date *)self)->data, date, sizeof date);
    if (has_time(type)) {
        STORE_TIME(PyDateTime_DateTime, self, at, sizeof date);
    }
    return self;
}

/* What the constructor takes, but for the fold. */
static PyObject *positional_fields(PyTypeObject *type, const moment *at) {
    if (!has_date(type)) {
        return Py_BuildValue("iiiiO", at->hour, at->minute, at->second, at->microsecond, at->zone);
    }
    return Py_BuildValue(has_time(type) ? "iiiiiiiO" : "iii", at->year, at->month, at->day,
                         at->hour, at->minute, at->second, at->microsecond, at->zone);
}

PyObject *cpy_moment_construct(PyTypeObject *type, const moment *at) {
    if (type->tp_new == cpy_moment_from_arguments && type->tp_init == PyBaseObject_Type.tp_init) {
        return cpy_moment_new(type, at);
    }
    PyObject *args = positional_fields(type, at);
    PyObject *kwargs = args == NULL ? NULL : Py_BuildValue(at->fold ? "{si}" : "{}", "fold", 1);
    PyObject *self = kwargs == NULL ? NULL : PyObject_Call((PyObject *)type, args, kwargs);
    Py_XDECREF(args);
    Py_XDECREF(kwargs);
    return self;
}

/* A pickle has the bytes of the fields, and perhaps the zone. The fold is the top bit of the month,
 * or in a time of the hour. */
static Py_ssize_t state_size(PyTypeObject *type) { return 4 * has_date(type) + 6 * has_time(type); }
enum { FOLD_BIT = 0x80, FIRST_PROTOCOL_WITH_FOLD = 4 };

static PyObject *reduce(PyObject *self, long protocol) {
    moment at = cpy_moment(self);
    unsigned char state[10];
    memcpy(state, ((PyDateTime_Date *)self)->data, (size_t)state_size(Py_TYPE(self)));
    state[IS_DATE(self) ? 2 : 0] |= at.fold && protocol >= FIRST_PROTOCOL_WITH_FOLD ? FOLD_BIT : 0;
    return Py_BuildValue(at.zone == Py_None ? "O(N)" : "O(NO)", Py_TYPE(self),
                         PyBytes_FromStringAndSize((char *)state, state_size(Py_TYPE(self))),
                         at.zone);
}

/* Null with no error unless the arguments are a pickle's. Python 2 wrote the bytes as a str. */
static PyObject *from_state(PyTypeObject *type, PyObject *args) {
    PyObject *state = Py_SIZE(args) == 0 ? Py_None : PyTuple_GET_ITEM(args, 0);
    bool is_text = PyUnicode_Check(state) && PyUnicode_KIND(state) == PyUnicode_1BYTE_KIND;
    if (!(is_text || PyBytes_Check(state)) || Py_SIZE(args) > 1 + has_time(type) ||
        PyObject_Size(state) != state_size(type)) {
        return NULL;
    }
    const uint8_t *it = is_text ? PyUnicode_DATA(state) : (void *)PyBytes_AS_STRING(state);
    moment at = MOMENT_START;
    at.fold = has_time(type) && it[has_date(type) ? 2 : 0] >= FOLD_BIT;
    if (has_date(type)) {
        at.year = it[0] << 8 | it[1], at.month = it[2] - at.fold * FOLD_BIT, at.day = it[3];
        it += 4;
    }
    if (has_time(type)) {
        at.hour = it[0] % FOLD_BIT, at.minute = it[1], at.second = it[2];
        at.microsecond = it[3] << 16 | it[4] << 8 | it[5];
    }
    at.zone = Py_SIZE(args) == 2 ? PyTuple_GET_ITEM(args, 1) : Py_None;
    if (at.month < 1 || at.month > 12 || at.hour > 23) {
        return NULL;
    }
    return cpy_check_zone(at.zone) < 0 ? PyErr_Format(PyExc_TypeError, "bad tzinfo state arg")
                                       : cpy_moment_new(type, &at);
}

PyObject *cpy_moment_reduce(PyObject *self, PyObject *args) {
    int protocol = 2;
    return PyArg_ParseTuple(args, "|i", &protocol) ? reduce(self, protocol) : NULL;
}

void cpy_moment_dealloc(PyObject *self) {
    Py_DECREF(cpy_moment(self).zone);
    cpy_free_object(self);
}

PyObject *cpy_moment_field(PyObject *self, void *offset) {
    moment at = cpy_moment(self);
    return PyLong_FromLong(*(int *)((char *)&at + (size_t)offset));
}

PyObject *cpy_moment_zone(PyObject *self, void *Py_UNUSED(context)) {
    return Py_NewRef(cpy_moment(self).zone);
}

/* `formats` are those of a date, a time and a datetime. */
static PyObject *with_arguments(PyTypeObject *type, moment at, PyObject *args, PyObject *kwargs,
                                const char *const formats[3]) {
    static char *names[] = {"year",   "month",       "day",    "hour", "minute",
                            "second", "microsecond", "tzinfo", "fold", NULL};
    int parsed =
        !has_date(type)
            ? PyArg_ParseTupleAndKeywords(args, kwargs, formats[1], names + 3, &at.hour, &at.minute,
                                          &at.second, &at.microsecond, &at.zone, &at.fold)
            : PyArg_ParseTupleAndKeywords(args, kwargs, formats[has_time(type) ? 2 : 0],
                                          has_time(type) ? names
                                                         : CPY_KEYWORDS("year", "month", "day"),
                                          &at.year, &at.month, &at.day, &at.hour, &at.minute,
                                          &at.second, &at.microsecond, &at.zone, &at.fold);
    return parsed ? cpy_moment_new(type, &at) : NULL;
}

PyObject *cpy_moment_from_arguments(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    static const char *const formats[] = {"iii", "|iiiiO$i", "iii|iiiiO$i"};
    PyObject *self = from_state(type, args);
    return self != NULL || PyErr_Occurred()
               ? self
               : with_arguments(type, MOMENT_START, args, kwargs, formats);
}

PyObject *cpy_moment_replace(PyObject *self, PyObject *args, PyObject *kwargs) {
    static const char *const formats[] = {"|iii:replace", "|iiiiO$i:replace",
                                          "|iiiiiiiO$i:replace"};
    return with_arguments(Py_TYPE(self), cpy_moment(self), args, kwargs, formats);
}

static PyObject *ask_zone(PyObject *self, const char *question) {
    PyObject *zone = cpy_moment(self).zone;
    return zone == Py_None
               ? Py_None
               : PyObject_CallMethod(zone, question, "(O)", IS_TIME(self) ? Py_None : self);
}

static PyObject *ask_for_offset(PyObject *self, const char *question) {
    PyObject *offset = ask_zone(self, question);
    if (offset == NULL || offset == Py_None) {
        return offset;
    }
    if (!IS_DELTA(offset)) {
        Py_SETREF(offset, PyErr_Format(PyExc_TypeError,
                                       "tzinfo.%s() must return None or timedelta, not '%.200s'",
                                       question, cpy_type_name(offset)));
    } else if (llabs(cpy_delta_length(offset)) >= DAY) {
        Py_SETREF(offset,
                  PyErr_Format(PyExc_ValueError, "offset must be a timedelta strictly between "
                                                 "-timedelta(hours=24) and timedelta(hours=24)."));
    }
    return offset;
}

PyObject *cpy_moment_utcoffset(PyObject *self, PyObject *Py_UNUSED(args)) {
    return ask_for_offset(self, "utcoffset");
}
PyObject *cpy_moment_dst(PyObject *self, PyObject *Py_UNUSED(args)) {
    return ask_for_offset(self, "dst");
}

PyObject *cpy_moment_tzname(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *name = ask_zone(self, "tzname");
    if (name != NULL && name != Py_None && !PyUnicode_Check(name)) {
        Py_SETREF(name, PyErr_Format(PyExc_TypeError,
                                     "tzinfo.tzname() must return None or a string, not '%s'",
                                     cpy_type_name(name)));
    }
    return name;
}

int cpy_offset_of(PyObject *self, int64_t *offset) {
    PyObject *delta = cpy_moment_utcoffset(self, NULL);
    *offset = delta == NULL || delta == Py_None ? NO_OFFSET : cpy_delta_length(delta);
    return cpy_status(delta);
}

/* `a - b`, or NO_OFFSET if only one of them knows its offset. */
static int difference(PyObject *a, PyObject *b, int64_t *result) {
    moment first = cpy_moment(a), second = cpy_moment(b);
    int64_t lead = 0, other_lead = 0;
    if (first.zone != second.zone &&
        (cpy_offset_of(a, &lead) < 0 || cpy_offset_of(b, &other_lead) < 0)) {
        return -1;
    }
    /* CPython compares times by the whole seconds of their offsets. */
    if (IS_TIME(a) && lead != NO_OFFSET && other_lead != NO_OFFSET) {
        lead -= floor_modulo(lead, SECOND);
        other_lead -= floor_modulo(other_lead, SECOND);
    }
    *result = (lead == NO_OFFSET) != (other_lead == NO_OFFSET)
                  ? NO_OFFSET
                  : cpy_instant(&first) - cpy_instant(&second) - (lead - other_lead);
    return 0;
}

static int offset_in_fold(PyObject *self, int fold, int64_t *offset) {
    moment at = cpy_moment(self);
    at.fold = fold;
    PyObject *twin = cpy_moment_new(Py_TYPE(self), &at);
    int status = twin == NULL ? -1 : cpy_offset_of(twin, offset);
    Py_XDECREF(twin);
    return status;
}

/* A datetime whose offset depends on its fold equals none in another zone. */
static int is_ambiguous(PyObject *self) {
    int64_t first, second;
    return offset_in_fold(self, 0, &first) < 0 || offset_in_fold(self, 1, &second) < 0
               ? -1
               : first != second;
}

PyObject *cpy_moment_compare(PyObject *a, PyObject *b, int op) {
    bool is_equality = op == Py_EQ || op == Py_NE;
    if (IS_TIME(a) ? !IS_TIME(b) : !IS_DATE(b) || (IS_DATETIME(b) && !IS_DATETIME(a))) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    if (IS_DATETIME(a) && !IS_DATETIME(b)) {
        return is_equality ? cpy_bool(op == Py_NE)
                           : PyErr_Format(PyExc_TypeError, "can't compare %s to %s",
                                          cpy_type_name(a), cpy_type_name(b));
    }
    int64_t gap;
    if (difference(a, b, &gap) < 0) {
        return NULL;
    }
    if (gap == NO_OFFSET && !is_equality) {
        return PyErr_Format(PyExc_TypeError, "can't compare offset-naive and offset-aware %s",
                            IS_TIME(a) ? "times" : "datetimes");
    }
    if (gap == 0 && is_equality && cpy_moment(a).zone != cpy_moment(b).zone) {
        gap = is_ambiguous(a);
        if ((gap = gap != 0 ? gap : is_ambiguous(b)) < 0) {
            return NULL;
        }
    }
    return cpy_ordering((gap > 0) - (gap < 0), op);
}

Py_hash_t cpy_moment_hash(PyObject *self) {
    moment at = cpy_moment(self);
    int64_t offset;
    if (offset_in_fold(self, 0, &offset) < 0) {
        return -1;
    }
    int64_t instant = cpy_instant(&at) - (offset == NO_OFFSET ? 0 : offset);
    return _Py_HashBytes(&instant, sizeof instant);
}

static PyObject *shifted(PyObject *self, PyObject *delta, int sign) {
    moment at = cpy_moment(self);
    int64_t length = cpy_delta_length(delta);
    length -= IS_DATETIME(self) ? 0 : floor_modulo(length, DAY);
    return cpy_set_instant(&at, cpy_instant(&at) + sign * length) < 0
               ? NULL
               : cpy_moment_construct(Py_TYPE(self), &at);
}

PyObject *cpy_moment_add(PyObject *a, PyObject *b) {
    return IS_DELTA(b) ? shifted(a, b, 1) : IS_DELTA(a) ? shifted(b, a, 1) : Py_NotImplemented;
}

PyObject *cpy_moment_subtract(PyObject *a, PyObject *b) {
    if (IS_DATE(a) && IS_DELTA(b)) {
        return shifted(a, b, -1);
    }
    if (!IS_DATE(a) || !IS_DATE(b) || IS_DATETIME(a) != IS_DATETIME(b)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    int64_t gap;
    if (difference(a, b, &gap) < 0) {
        return NULL;
    }
    return gap != NO_OFFSET
               ? cpy_delta(gap)
               : PyErr_Format(PyExc_TypeError,
                              "can't subtract offset-naive and offset-aware datetimes");
}
