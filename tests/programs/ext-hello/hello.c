/* A single-phase module inside a package, with one function for each calling convention. */
#include <Python.h>

/* Written the way that extensions usually are. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define ANSWER 42
#define GREETING "hello"

static struct PyModuleDef definition;

static PyObject *greet(PyObject *module, PyObject *name) {
    return PyUnicode_FromFormat("%s, %S!", GREETING, name);
}

static PyObject *count_calls(PyObject *module, PyObject *nothing) {
    long *calls = PyModule_GetState(PyState_FindModule(&definition));
    return PyLong_FromLong(++*calls);
}

static PyObject *add(PyObject *module, PyObject *args) {
    long a, b;
    return PyArg_ParseTuple(args, "ll:add", &a, &b) ? PyLong_FromLong(a + b) : NULL;
}

static PyObject *divide(PyObject *module, PyObject *args, PyObject *kwargs) {
    static char *names[] = {"dividend", "divisor", NULL};
    double dividend, divisor = 2;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "d|d:divide", names, &dividend, &divisor)) {
        return NULL;
    }
    return PyFloat_FromDouble(dividend / divisor);
}

static PyObject *last(PyObject *module, PyObject *const *args, Py_ssize_t count) {
    return Py_NewRef(count == 0 ? Py_None : args[count - 1]);
}

static PyObject *describe(PyObject *module, PyObject *const *args, Py_ssize_t count,
                          PyObject *names) {
    Py_ssize_t total = count + (names == NULL ? 0 : PyTuple_GET_SIZE(names));
    PyObject *values = PyList_New(total);
    if (values == NULL) {
        return NULL;
    }
    for (Py_ssize_t index = 0; index < total; index++) {
        PyList_SET_ITEM(values, index, Py_NewRef(args[index]));
    }
    return Py_BuildValue("nNO", count, values, names == NULL ? Py_None : names);
}

static PyMethodDef functions[] = {
    {"greet", greet, METH_O, "greet($module, name, /)\n--\n\nSays hello."},
    {"count_calls", count_calls, METH_NOARGS, "Counts."},
    {"add", add, METH_VARARGS, NULL},
    {"divide", _PyCFunction_CAST(divide), METH_VARARGS | METH_KEYWORDS, NULL},
    {"last", _PyCFunction_CAST(last), METH_FASTCALL, NULL},
    {"describe", _PyCFunction_CAST(describe), METH_FASTCALL | METH_KEYWORDS, NULL},
    {NULL},
};

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "hello", "Greetings.", sizeof(long),
                                        functions};

PyMODINIT_FUNC PyInit_hello(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module != NULL && (PyModule_AddIntMacro(module, ANSWER) < 0 ||
                           PyModule_AddStringMacro(module, GREETING) < 0)) {
        Py_CLEAR(module);
    }
    return module;
}
