/* The types date, time and datetime, with the methods that only one of them has. */
#include "moment.h"

static int set_local(moment *at, int64_t instant) {
    int64_t offset, earlier_offset, changed_from;
    if (cpy_local_offset(instant, &offset, NULL) < 0 ||
        cpy_local_offset(instant - DAY, &earlier_offset, NULL) < 0 ||
        cpy_local_offset(instant + offset - earlier_offset, &changed_from, NULL) < 0 ||
        cpy_set_instant(at, instant + offset) < 0) {
        return -1;
    }
    at->fold = earlier_offset > offset && changed_from == earlier_offset;
    return 0;
}

/* What a zone's clock shows at an instant in UTC. None is the local zone. */
static PyObject *shown_in(PyObject *type, PyObject *zone, int64_t instant) {
    moment at = MOMENT_START;
    at.zone = zone;
    if (cpy_check_zone(zone) < 0 ||
        (zone == Py_None ? set_local : cpy_set_instant)(&at, instant) < 0) {
        return NULL;
    }
    PyObject *self = cpy_moment_construct((PyTypeObject *)type, &at);
    return self == NULL || zone == Py_None ? self : PyObject_CallMethod(zone, "fromutc", "N", self);
}

PyObject *cpy_date_fromtimestamp(PyObject *type, PyObject *timestamp) {
    int64_t instant;
    return cpy_read_timestamp(timestamp, true, &instant) < 0 ? NULL
                                                             : shown_in(type, Py_None, instant);
}

static PyObject *date_today(PyObject *type, PyObject *Py_UNUSED(args)) {
    return shown_in(type, Py_None, cpy_now());
}

static PyObject *date_fromordinal(PyObject *type, PyObject *args) {
    moment at = MOMENT_START;
    int ordinal;
    if (!PyArg_ParseTuple(args, "i:fromordinal", &ordinal)) {
        return NULL;
    }
    if (ordinal < 1) {
        return PyErr_Format(PyExc_ValueError, "ordinal must be >= 1");
    }
    cpy_set_ordinal(&at, Py_MIN(ordinal, INT_MAX / 2));
    return cpy_moment_construct((PyTypeObject *)type, &at);
}

static PyObject *date_fromisocalendar(PyObject *type, PyObject *args, PyObject *kwargs) {
    moment at = MOMENT_START;
    int year, week, day;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "iii:fromisocalendar",
                                     CPY_KEYWORDS("year", "week", "day"), &year, &week, &day) ||
        cpy_set_iso_week(&at, year, week, day) < 0) {
        return NULL;
    }
    return cpy_moment_construct((PyTypeObject *)type, &at);
}

static PyObject *date_toordinal(PyObject *self, PyObject *Py_UNUSED(args)) {
    moment at = cpy_moment(self);
    return PyLong_FromLong(cpy_ordinal(at.year, at.month, at.day));
}

static int weekday_of(PyObject *self) {
    moment at = cpy_moment(self);
    return cpy_weekday(&at);
}
static PyObject *date_weekday(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromLong(weekday_of(self));
}
static PyObject *date_isoweekday(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromLong(weekday_of(self) + 1);
}

static PyObject *reduce_to_tuple(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("O(N)", &PyTuple_Type, PyTuple_GetSlice(self, 0, Py_SIZE(self)));
}

static PyObject *date_isocalendar(PyObject *self, PyObject *Py_UNUSED(args)) {
    static PyStructSequence_Field fields[] = {
        {"year", NULL}, {"week", NULL}, {"weekday", NULL}, {0}};
    static PyStructSequence_Desc description = {"datetime.IsoCalendarDate", NULL, fields, 3};
    static PyTypeObject *type;
    static PyMethodDef reduce = CPY_METHOD("__reduce__", reduce_to_tuple, METH_NOARGS);
    if (type == NULL &&
        ((type = PyStructSequence_NewType(&description)) == NULL ||
         cpy_set_owned(type->tp_dict, "__reduce__", PyDescr_NewMethod(type, &reduce)) < 0)) {
        return NULL;
    }
    moment at = cpy_moment(self);
    int year, week;
    cpy_iso_week(&at, &year, &week);
    return PyObject_CallFunction((PyObject *)type, "((iii))", year, week, cpy_weekday(&at) + 1);
}

static PyObject *struct_time(const moment *at, int is_dst) {
    PyObject *type = _PyImport_GetModuleAttrString("time", "struct_time");
    int day = cpy_ordinal(at->year, at->month, at->day) - cpy_ordinal(at->year, 1, 0);
    return cpy_apply(PyObject_CallOneArg, type,
                     Py_BuildValue("iiiiiiiii", at->year, at->month, at->day, at->hour, at->minute,
                                   at->second, cpy_weekday(at), day, is_dst));
}

static PyObject *date_timetuple(PyObject *self, PyObject *Py_UNUSED(args)) {
    moment at = cpy_moment(self);
    PyObject *dst = cpy_moment_dst(self, NULL);
    PyObject *result =
        dst == NULL ? NULL : struct_time(&at, dst == Py_None ? -1 : cpy_delta_length(dst) != 0);
    Py_XDECREF(dst);
    return result;
}

static PyObject *date_isoformat(PyObject *self, PyObject *Py_UNUSED(args)) {
    moment at = cpy_moment(self);
    return PyUnicode_FromFormat("%04d-%02d-%02d", at.year, at.month, at.day);
}

static PyObject *datetime_now(PyObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *zone = Py_None;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "|O:now", CPY_KEYWORDS("tz"), &zone)
               ? shown_in(type, zone, cpy_now())
               : NULL;
}

PyObject *cpy_datetime_fromtimestamp(PyObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *timestamp, *zone = Py_None;
    int64_t instant;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|O:fromtimestamp",
                                     CPY_KEYWORDS("timestamp", "tz"), &timestamp, &zone) ||
        cpy_read_timestamp(timestamp, false, &instant) < 0) {
        return NULL;
    }
    return shown_in(type, zone, instant);
}

static PyObject *naive_utc(PyObject *type, int64_t instant) {
    moment at = MOMENT_START;
    return cpy_set_instant(&at, instant) < 0 ? NULL
                                             : cpy_moment_construct((PyTypeObject *)type, &at);
}

static int deprecate(const char *name, const char *instead) {
    return PyErr_WarnFormat(PyExc_DeprecationWarning, 1,
                            "datetime.datetime.%s() is deprecated and scheduled for removal in a "
                            "future version. Use timezone-aware objects to represent datetimes in "
                            "UTC: datetime.datetime.%sdatetime.UTC).",
                            name, instead);
}

static PyObject *datetime_utcnow(PyObject *type, PyObject *Py_UNUSED(args)) {
    return deprecate("utcnow", "now(") < 0 ? NULL : naive_utc(type, cpy_now());
}

static PyObject *datetime_utcfromtimestamp(PyObject *type, PyObject *timestamp) {
    int64_t instant;
    return deprecate("utcfromtimestamp", "fromtimestamp(timestamp, ") < 0 ||
                   cpy_read_timestamp(timestamp, false, &instant) < 0
               ? NULL
               : naive_utc(type, instant);
}

static PyObject *datetime_combine(PyObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *date, *time, *zone = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O!O!|O:combine",
                                     CPY_KEYWORDS("date", "time", "tzinfo"), &cpy_date_type, &date,
                                     &cpy_time_type, &time, &zone)) {
        return NULL;
    }
    moment at = cpy_moment(time);
    at.year = PyDateTime_GET_YEAR(date);
    at.month = PyDateTime_GET_MONTH(date);
    at.day = PyDateTime_GET_DAY(date);
    at.zone = zone != NULL ? zone : at.zone;
    return cpy_moment_construct((PyTypeObject *)type, &at);
}

static PyObject *datetime_strptime(PyObject *type, PyObject *args) {
    PyObject *text, *format;
    return PyArg_ParseTuple(args, "UU:strptime", &text, &format)
               ? cpy_apply(PyObject_CallObject,
                           _PyImport_GetModuleAttrString("_strptime", "_strptime_datetime"),
                           PyTuple_Pack(3, type, text, format))
               : NULL;
}

static PyObject *part_of(PyObject *self, PyTypeObject *type, bool keeps_zone) {
    moment at = cpy_moment(self);
    at.zone = keeps_zone ? at.zone : Py_None;
    return cpy_moment_new(type, &at);
}
static PyObject *datetime_date(PyObject *self, PyObject *Py_UNUSED(args)) {
    return part_of(self, &cpy_date_type, false);
}
static PyObject *datetime_time(PyObject *self, PyObject *Py_UNUSED(args)) {
    return part_of(self, &cpy_time_type, false);
}
static PyObject *datetime_timetz(PyObject *self, PyObject *Py_UNUSED(args)) {
    return part_of(self, &cpy_time_type, true);
}

/* One with no offset is in local time. */
static int utc_instant(PyObject *self, int64_t *instant) {
    moment at = cpy_moment(self);
    int64_t offset;
    if (cpy_offset_of(self, &offset) < 0) {
        return -1;
    }
    if (offset == NO_OFFSET) {
        return cpy_local_to_utc(&at, instant);
    }
    *instant = cpy_instant(&at) - offset;
    return 0;
}

static PyObject *datetime_timestamp(PyObject *self, PyObject *Py_UNUSED(args)) {
    int64_t instant;
    if (utc_instant(self, &instant) < 0) {
        return NULL;
    }
    instant -= EPOCH;
    /* CPython rounds these two ways. */
    if (cpy_moment(self).zone == Py_None) {
        return PyFloat_FromDouble((double)floor_divide(instant, SECOND) +
                                  (double)floor_modulo(instant, SECOND) / 1e6);
    }
    return cpy_apply(PyNumber_TrueDivide, PyLong_FromLongLong(instant), PyLong_FromLong(SECOND));
}

static PyObject *datetime_utctimetuple(PyObject *self, PyObject *Py_UNUSED(args)) {
    moment at = cpy_moment(self);
    int64_t offset;
    if (cpy_offset_of(self, &offset) < 0 ||
        (offset != NO_OFFSET && cpy_set_instant(&at, cpy_instant(&at) - offset) < 0)) {
        return NULL;
    }
    return struct_time(&at, 0);
}

static PyObject *datetime_astimezone(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *zone = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|O:astimezone", CPY_KEYWORDS("tz"), &zone)) {
        return NULL;
    }
    if (zone != Py_None && zone == cpy_moment(self).zone) {
        return Py_NewRef(self);
    }
    int64_t instant, offset;
    PyObject *name = NULL;
    if (utc_instant(self, &instant) < 0 ||
        (zone == Py_None && cpy_local_offset(instant, &offset, &name) < 0)) {
        return NULL;
    }
    zone = zone != Py_None ? Py_NewRef(zone) : cpy_timezone_at(offset, name);
    PyObject *result = zone == NULL ? NULL : shown_in((PyObject *)Py_TYPE(self), zone, instant);
    Py_XDECREF(zone);
    return result;
}

#define COMMON_METHODS                                                                             \
    CPY_CLASS_METHOD("fromisoformat", cpy_moment_fromisoformat, METH_O),                           \
        CPY_METHOD("replace", cpy_moment_replace, METH_WITH_KEYWORDS),                             \
        CPY_METHOD("strftime", cpy_moment_strftime, METH_WITH_KEYWORDS),                           \
        CPY_METHOD("__format__", cpy_moment_format, METH_O),                                       \
        CPY_METHOD("__reduce__", cpy_moment_reduce, METH_VARARGS)
#define CLOCK_METHODS                                                                              \
    CPY_METHOD("__reduce_ex__", cpy_moment_reduce, METH_VARARGS),                                  \
        CPY_METHOD("isoformat", cpy_moment_isoformat, METH_WITH_KEYWORDS),                         \
        CPY_METHOD("utcoffset", cpy_moment_utcoffset, METH_NOARGS),                                \
        CPY_METHOD("dst", cpy_moment_dst, METH_NOARGS),                                            \
        CPY_METHOD("tzname", cpy_moment_tzname, METH_NOARGS)
#define COMMON_SLOTS                                                                               \
    .tp_dealloc = cpy_moment_dealloc, .tp_repr = cpy_moment_repr, .tp_hash = cpy_moment_hash,      \
    .tp_str = cpy_moment_str, .tp_richcompare = cpy_moment_compare,                                \
    .tp_new = cpy_moment_from_arguments

static PyMethodDef date_methods[] = {
    COMMON_METHODS,
    CPY_CLASS_METHOD("today", date_today, METH_NOARGS),
    CPY_CLASS_METHOD("fromtimestamp", cpy_date_fromtimestamp, METH_O),
    CPY_CLASS_METHOD("fromordinal", date_fromordinal, METH_VARARGS),
    CPY_CLASS_METHOD("fromisocalendar", date_fromisocalendar, METH_WITH_KEYWORDS),
    CPY_METHOD("ctime", cpy_moment_ctime, METH_NOARGS),
    CPY_METHOD("isoformat", date_isoformat, METH_NOARGS),
    CPY_METHOD("isocalendar", date_isocalendar, METH_NOARGS),
    CPY_METHOD("isoweekday", date_isoweekday, METH_NOARGS),
    CPY_METHOD("timetuple", date_timetuple, METH_NOARGS),
    CPY_METHOD("toordinal", date_toordinal, METH_NOARGS),
    CPY_METHOD("weekday", date_weekday, METH_NOARGS),
    {0},
};

static PyMethodDef time_methods[] = {COMMON_METHODS, CLOCK_METHODS, {0}};

static PyMethodDef datetime_methods[] = {
    CLOCK_METHODS,
    CPY_CLASS_METHOD("now", datetime_now, METH_WITH_KEYWORDS),
    CPY_CLASS_METHOD("utcnow", datetime_utcnow, METH_NOARGS),
    CPY_CLASS_METHOD("fromtimestamp", cpy_datetime_fromtimestamp, METH_WITH_KEYWORDS),
    CPY_CLASS_METHOD("utcfromtimestamp", datetime_utcfromtimestamp, METH_O),
    CPY_CLASS_METHOD("combine", datetime_combine, METH_WITH_KEYWORDS),
    CPY_CLASS_METHOD("strptime", datetime_strptime, METH_VARARGS),
    CPY_METHOD("astimezone", datetime_astimezone, METH_WITH_KEYWORDS),
    CPY_METHOD("date", datetime_date, METH_NOARGS),
    CPY_METHOD("time", datetime_time, METH_NOARGS),
    CPY_METHOD("timetz", datetime_timetz, METH_NOARGS),
    CPY_METHOD("timestamp", datetime_timestamp, METH_NOARGS),
    CPY_METHOD("utctimetuple", datetime_utctimetuple, METH_NOARGS),
    {0},
};

static PyGetSetDef date_fields[] = {
    MOMENT_FIELD(year), MOMENT_FIELD(month), MOMENT_FIELD(day), {0}};
static PyGetSetDef clock_fields[] = {
    MOMENT_FIELD(hour),
    MOMENT_FIELD(minute),
    MOMENT_FIELD(second),
    MOMENT_FIELD(microsecond),
    MOMENT_FIELD(fold),
    CPY_GETTER("tzinfo", cpy_moment_zone),
    {0},
};

static PyNumberMethods date_as_number = {.nb_add = cpy_moment_add,
                                         .nb_subtract = cpy_moment_subtract};

PyTypeObject cpy_date_type = {
    CPY_TYPE("datetime.date", sizeof(PyDateTime_Date), Py_TPFLAGS_BASETYPE),
    COMMON_SLOTS,
    .tp_as_number = &date_as_number,
    .tp_methods = date_methods,
    .tp_getset = date_fields,
};

PyTypeObject cpy_time_type = {
    CPY_TYPE("datetime.time", sizeof(PyDateTime_Time), Py_TPFLAGS_BASETYPE),
    COMMON_SLOTS,
    .tp_methods = time_methods,
    .tp_getset = clock_fields,
};

PyTypeObject cpy_datetime_type = {
    CPY_SUBTYPE("datetime.datetime", sizeof(PyDateTime_DateTime), Py_TPFLAGS_BASETYPE,
                &cpy_date_type),
    COMMON_SLOTS,
    .tp_as_number = &date_as_number,
    .tp_methods = datetime_methods,
    .tp_getset = clock_fields,
};
