/* `time`: the clocks, and struct_time. */
#include "stand_in.h"

static PyTypeObject *struct_time;

static long long read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

#define CLOCK(name, clock)                                                                         \
    static PyObject *name##_seconds(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {      \
        return PyFloat_FromDouble((double)read_clock(clock) / 1e9);                                \
    }                                                                                              \
    static PyObject *name##_nanoseconds(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {  \
        return PyLong_FromLongLong(read_clock(clock));                                             \
    }
CLOCK(wall, CLOCK_REALTIME)
CLOCK(steady, CLOCK_MONOTONIC)
CLOCK(process, CLOCK_PROCESS_CPUTIME_ID)

static PyObject *time_sleep(PyObject *Py_UNUSED(module), PyObject *argument) {
    double seconds = PyFloat_AsDouble(argument);
    if (!(seconds >= 0)) {
        return PyErr_Occurred()
                   ? NULL
                   : PyErr_Format(PyExc_ValueError, "sleep length must be non-negative");
    }
    struct timespec left = {(time_t)fmin(seconds, INT_MAX), (long)(fmod(seconds, 1) * 1e9)};
    PyThreadState *thread = PyEval_SaveThread();
    while (nanosleep(&left, &left) < 0 && errno == EINTR) {
    }
    PyEval_RestoreThread(thread);
    Py_RETURN_NONE;
}

static PyObject *broken_down(PyObject *args, const char *name,
                             struct tm *(*convert)(const time_t *, struct tm *)) {
    PyObject *given = Py_None;
    if (!PyArg_UnpackTuple(args, name, 0, 1, &given)) {
        return NULL;
    }
    double seconds = given == Py_None ? (double)time(NULL) : floor(PyFloat_AsDouble(given));
    struct tm at;
    if (PyErr_Occurred() || !(fabs(seconds) < 0x1p55) ||
        convert(&(time_t){(time_t)seconds}, &at) == NULL) {
        return PyErr_Occurred() ? NULL
                                : PyErr_Format(PyExc_OverflowError,
                                               "timestamp out of range for platform time_t");
    }
    return PyObject_CallFunction((PyObject *)struct_time, "((iiiiiiiiisl))", at.tm_year + 1900,
                                 at.tm_mon + 1, at.tm_mday, at.tm_hour, at.tm_min, at.tm_sec,
                                 (at.tm_wday + 6) % 7, at.tm_yday + 1, at.tm_isdst, at.tm_zone,
                                 at.tm_gmtoff);
}

static PyObject *time_gmtime(PyObject *Py_UNUSED(module), PyObject *args) {
    return broken_down(args, "gmtime", gmtime_r);
}
static PyObject *time_localtime(PyObject *Py_UNUSED(module), PyObject *args) {
    return broken_down(args, "localtime", localtime_r);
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
