/* `gc`: the switch, and a collection on demand. */
#include "stand_in.h"

#include "post_collector.h"

static PyObject *enable(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return cpy_none_or_error(PyGC_Enable());
}
static PyObject *disable(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return cpy_none_or_error(PyGC_Disable());
}
static PyObject *is_enabled(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return cpy_bool(PyGC_IsEnabled());
}
static PyObject *collect(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyLong_FromLongLong(post_gc_collect_all());
}

static PyMethodDef functions[] = {
    CPY_METHOD("collect", collect, METH_VARARGS),
    CPY_METHOD("disable", disable, METH_NOARGS),
    CPY_METHOD("enable", enable, METH_NOARGS),
    CPY_METHOD("isenabled", is_enabled, METH_NOARGS),
    {0},
};

PyObject *cpy_init_gc(void) { return cpy_stand_in("gc", functions); }
