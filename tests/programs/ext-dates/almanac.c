/* Makes and reads dates through the C API. */
#include <Python.h>
#include <datetime.h>

static PyObject *noon(PyObject *Py_UNUSED(module), PyObject *args) {
    int year;
    PyObject *zone;
    if (!PyArg_ParseTuple(args, "iO", &year, &zone)) {
        return NULL;
    }
    return PyDateTimeAPI->DateTime_FromDateAndTime(year, 6, 21, 12, 0, 0, 5, zone,
                                                   PyDateTimeAPI->DateTimeType);
}

static PyObject *describe(PyObject *Py_UNUSED(module), PyObject *value) {
    return PyUnicode_FromFormat("%d%d%d%d%d %R", PyDate_Check(value), PyDateTime_Check(value),
                                PyTime_Check(value), PyDelta_Check(value), PyTZInfo_Check(value),
                                value);
}

static PyObject *same(PyObject *Py_UNUSED(module), PyObject *value) { return Py_NewRef(value); }

static PyObject *zone(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    return PyObject_CallNoArgs((PyObject *)PyDateTimeAPI->TZInfoType);
}

static PyMethodDef methods[] = {
    {"noon", noon, METH_VARARGS, NULL},
    {"describe", describe, METH_O, NULL},
    {"same", same, METH_O, NULL},
    {"zone", zone, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "almanac", .m_methods = methods};

PyMODINIT_FUNC PyInit_almanac(void) {
    PyDateTime_IMPORT;
    return PyDateTimeAPI == NULL ? NULL : PyModule_Create(&definition);
}
