/* Functions that allocate on every call, and nesting too deep to free by recursion. */
#include <Python.h>

/* Written the way that extensions usually are. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static PyObject *record(PyObject *module, PyObject *args, PyObject *kwargs) {
    static char *names[] = {"number", "name", NULL};
    long number;
    const char *name;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "ls", names, &number, &name)) {
        return NULL;
    }
    if (number % 10 == 0) {
        return PyErr_Format(PyExc_ValueError, "%ld is round", number);
    }
    return Py_BuildValue("{s:[ld]}", name, number, number / 2.0);
}

static PyObject *nest(PyObject *module, PyObject *depth) {
    static const char *const formats[] = {"[N]", "(N)", "{iN}"};
    PyObject *inner = PyList_New(0);
    for (long level = PyLong_AsLong(depth); level > 0; level--) {
        inner = level % 3 == 2 ? Py_BuildValue(formats[2], 0, inner)
                               : Py_BuildValue(formats[level % 3], inner);
    }
    return inner;
}

static PyMethodDef functions[] = {
    {"record", _PyCFunction_CAST(record), METH_VARARGS | METH_KEYWORDS},
    {"nest", nest, METH_O},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "churn", NULL, -1, functions};

PyMODINIT_FUNC PyInit_churn(void) { return PyModule_Create(&definition); }
