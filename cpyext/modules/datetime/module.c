/* `datetime`, and the table behind datetime.h. */
#include "moment.h"

static PyObject *new_datetime_with_fold(int year, int month, int day, int hour, int minute,
                                        int second, int microsecond, PyObject *zone, int fold,
                                        PyTypeObject *type) {
    return cpy_moment_new(
        type, &(moment){year, month, day, hour, minute, second, microsecond, fold, zone});
}

static PyObject *new_datetime(int year, int month, int day, int hour, int minute, int second,
                              int microsecond, PyObject *zone, PyTypeObject *type) {
    return new_datetime_with_fold(year, month, day, hour, minute, second, microsecond, zone, 0,
                                  type);
}

static PyObject *new_date(int year, int month, int day, PyTypeObject *type) {
    return new_datetime(year, month, day, 0, 0, 0, 0, Py_None, type);
}

static PyObject *new_time_with_fold(int hour, int minute, int second, int microsecond,
                                    PyObject *zone, int fold, PyTypeObject *type) {
    return new_datetime_with_fold(1, 1, 1, hour, minute, second, microsecond, zone, fold, type);
}

static PyObject *new_time(int hour, int minute, int second, int microsecond, PyObject *zone,
                          PyTypeObject *type) {
    return new_time_with_fold(hour, minute, second, microsecond, zone, 0, type);
}

static PyObject *new_delta(int days, int seconds, int microseconds, int Py_UNUSED(normalize),
                           PyTypeObject *type) {
    return cpy_delta_new(type, days, seconds, microseconds);
}

static PyObject *date_from_timestamp(PyObject *type, PyObject *args) {
    PyObject *timestamp;
    return PyArg_UnpackTuple(args, "fromtimestamp", 1, 1, &timestamp)
               ? cpy_date_fromtimestamp(type, timestamp)
               : NULL;
}

static PyDateTime_CAPI api = {
    &cpy_date_type,
    &cpy_datetime_type,
    &cpy_time_type,
    &cpy_delta_type,
    &cpy_tzinfo_type,
    NULL,
    new_date,
    new_datetime,
    new_time,
    new_delta,
    cpy_timezone_new,
    cpy_datetime_fromtimestamp,
    date_from_timestamp,
    new_datetime_with_fold,
    new_time_with_fold,
};

/* Takes over the values. */
static bool set_limits(PyTypeObject *type, PyObject *min, PyObject *max, const char *name,
                       PyObject *value) {
    PyObject *names = Py_BuildValue("{sNsNsN}", "min", min, "max", max, name, value);
    bool is_set = names != NULL && PyDict_Update(type->tp_dict, names) == 0;
    PyType_Modified(type);
    Py_XDECREF(names);
    return is_set;
}

static bool set_moment_limits(PyTypeObject *type, int64_t resolution) {
    return set_limits(type, new_date(1, 1, 1, type),
                      new_datetime(YEAR_MAX, 12, 31, 23, 59, 59, 999999, Py_None, type),
                      "resolution", cpy_delta(resolution));
}

PyObject *cpy_init_datetime(void) {
    PyObject *module =
        cpy_with_types(cpy_stand_in("datetime", NULL),
                       CPY_TYPES(&cpy_date_type, &cpy_datetime_type, &cpy_time_type,
                                 &cpy_delta_type, &cpy_tzinfo_type, &cpy_timezone_type));
    int64_t widest = DAY - 60 * SECOND;
    api.TimeZone_UTC = cpy_utc;
    bool is_ready =
        module != NULL && set_moment_limits(&cpy_date_type, DAY) &&
        set_moment_limits(&cpy_time_type, 1) && set_moment_limits(&cpy_datetime_type, 1) &&
        set_limits(&cpy_delta_type, cpy_delta_new(&cpy_delta_type, -999999999, 0, 0),
                   cpy_delta_new(&cpy_delta_type, 1000000000, 0, -1), "resolution", cpy_delta(1)) &&
        set_limits(&cpy_timezone_type, cpy_timezone_at(-widest, NULL),
                   cpy_timezone_at(widest, NULL), "utc", cpy_utc);
    return cpy_with_names(
        module, !is_ready ? NULL
                          : Py_BuildValue("{sisisOsN}", "MINYEAR", 1, "MAXYEAR", YEAR_MAX, "UTC",
                                          cpy_utc, "datetime_CAPI",
                                          PyCapsule_New(&api, PyDateTime_CAPSULE_NAME, NULL)));
}
