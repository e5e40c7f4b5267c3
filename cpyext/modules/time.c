/* `time`: the clocks, and struct_time. */
#include "stand_in.h"

#include "post_clock.h"

static PyTypeObject *struct_time;

#define CLOCK(name, clock)                                                                         \
    static PyObject *name##_seconds(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {      \
        return PyFloat_FromDouble((double)post_clock_read(clock) / 1e9);                           \
    }                                                                                              \
    static PyObject *name##_nanoseconds(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {  \
        return PyLong_FromLongLong(post_clock_read(clock));                                        \
    }
CLOCK(wall, POST_CLOCK_REAL)
CLOCK(steady, POST_CLOCK_MONOTONIC)
CLOCK(process, POST_CLOCK_PROCESS)

static PyObject *time_sleep(PyObject *Py_UNUSED(module), PyObject *argument) {
    double seconds = PyFloat_AsDouble(argument);
    if (!(seconds >= 0)) {
        return PyErr_Occurred()
                   ? NULL
                   : PyErr_Format(PyExc_ValueError, "sleep length must be non-negative");
    }
    PyThreadState *thread = PyEval_SaveThread();
    post_clock_sleep((int64_t)(fmin(seconds, INT_MAX) * 1e9));
    PyEval_RestoreThread(thread);
    return cpy_none_or_error(PyErr_CheckSignals());
}

static PyObject *broken_down(PyObject *args, const char *name, bool local) {
    PyObject *given = Py_None;
    if (!PyArg_UnpackTuple(args, name, 0, 1, &given)) {
        return NULL;
    }
    double seconds = given == Py_None ? (double)time(NULL) : floor(PyFloat_AsDouble(given));
    int64_t at[POST_TIME_FIELDS];
    post_object *zone = PyErr_Occurred() || !(fabs(seconds) < 0x1p55)
                            ? NULL
                            : post_clock_split_into((int64_t)seconds, local, at);
    if (zone == NULL) {
        return PyErr_Occurred() ? NULL
                                : PyErr_Format(PyExc_OverflowError,
                                               "timestamp out of range for platform time_t");
    }
    return PyObject_CallFunction((PyObject *)struct_time, "((LLLLLLLLLNL))", at[0], at[1], at[2],
                                 at[3], at[4], at[5], at[6], at[7], at[8],
                                 cpy_str_from_native(zone), at[POST_TIME_OFFSET]);
}

static PyObject *time_gmtime(PyObject *Py_UNUSED(module), PyObject *args) {
    return broken_down(args, "gmtime", false);
}
static PyObject *time_localtime(PyObject *Py_UNUSED(module), PyObject *args) {
    return broken_down(args, "localtime", true);
}

static PyMethodDef functions[] = {
    CPY_METHOD("gmtime", time_gmtime, METH_VARARGS),
    CPY_METHOD("localtime", time_localtime, METH_VARARGS),
    CPY_METHOD("monotonic", steady_seconds, METH_NOARGS),
    CPY_METHOD("monotonic_ns", steady_nanoseconds, METH_NOARGS),
    CPY_METHOD("perf_counter", steady_seconds, METH_NOARGS),
    CPY_METHOD("perf_counter_ns", steady_nanoseconds, METH_NOARGS),
    CPY_METHOD("process_time", process_seconds, METH_NOARGS),
    CPY_METHOD("process_time_ns", process_nanoseconds, METH_NOARGS),
    CPY_METHOD("sleep", time_sleep, METH_O),
    CPY_METHOD("time", wall_seconds, METH_NOARGS),
    CPY_METHOD("time_ns", wall_nanoseconds, METH_NOARGS),
    {0},
};

PyObject *cpy_init_time(void) {
    static PyStructSequence_Field fields[] = {
        {"tm_year", NULL},  {"tm_mon", NULL},  {"tm_mday", NULL},   {"tm_hour", NULL},
        {"tm_min", NULL},   {"tm_sec", NULL},  {"tm_wday", NULL},   {"tm_yday", NULL},
        {"tm_isdst", NULL}, {"tm_zone", NULL}, {"tm_gmtoff", NULL}, {0}};
    static PyStructSequence_Desc description = {"time.struct_time", NULL, fields, 9};
    struct_time = PyStructSequence_NewType(&description);
    return struct_time == NULL
               ? NULL
               : cpy_with_types(cpy_stand_in("time", functions), CPY_TYPES(struct_time));
}
