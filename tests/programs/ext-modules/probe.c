/* Imports the stand-ins for the program to try, and calls the import, sys and datetime APIs. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <datetime.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

int shared_name(void) { return 1; }

static void show(PyObject *result) {
    PyObject *error = PyErr_GetRaisedException();
    PySys_FormatStdout("%R\n", error != NULL ? error : result);
    Py_XDECREF(error);
    Py_XDECREF(result);
}

/* t(function, *args, **names) prints the result or the exception. */
static PyObject *try_call(PyObject *module, PyObject *args, PyObject *kwargs) {
    PyObject *rest = PyTuple_GetSlice(args, 1, PY_SSIZE_T_MAX);
    show(PyObject_Call(PyTuple_GET_ITEM(args, 0), rest, kwargs));
    Py_DECREF(rest);
    Py_RETURN_NONE;
}

/* each(function, *values) tries it on each; a tuple is several arguments. */
static PyObject *try_each(PyObject *module, PyObject *args) {
    for (Py_ssize_t index = 1; index < PyTuple_GET_SIZE(args); index++) {
        show(PyObject_CallFunction(PyTuple_GET_ITEM(args, 0), "O", PyTuple_GET_ITEM(args, index)));
    }
    Py_RETURN_NONE;
}

/* ask(object, "a b", *args) reads each attribute, and calls it if it is a method. */
static PyObject *ask(PyObject *module, PyObject *args) {
    PyObject *names = PyUnicode_Split(PyTuple_GET_ITEM(args, 1), NULL, -1);
    PyObject *rest = PyTuple_GetSlice(args, 2, PY_SSIZE_T_MAX);
    for (Py_ssize_t index = 0; index < PyList_GET_SIZE(names); index++) {
        PyObject *value =
            PyObject_GetAttr(PyTuple_GET_ITEM(args, 0), PyList_GET_ITEM(names, index));
        if (value != NULL && PyCallable_Check(value) && !PyType_Check(value)) {
            Py_SETREF(value, PyObject_Call(value, rest, NULL));
        }
        PySys_FormatStdout("%U: ", PyList_GET_ITEM(names, index));
        show(value);
    }
    Py_DECREF(names);
    Py_DECREF(rest);
    Py_RETURN_NONE;
}

static PyObject *load_all(PyObject *module, PyObject *unused) {
    static const char *const names[] = {
        "abc",         "array",     "builtins", "codecs",   "collections", "collections.abc",
        "contextvars", "copy",      "copyreg",  "datetime", "decimal",     "enum",
        "errno",       "functools", "gc",       "inspect",  "io",          "itertools",
        "math",        "numbers",   "operator", "os",       "string",      "struct",
        "sys",         "threading", "time",     "types",    "typing",      "uuid",
        "warnings",    "weakref"};
    PyObject *all = PyDict_New();
    for (size_t index = 0; all != NULL && index < Py_ARRAY_LENGTH(names); index++) {
        PyObject *found = PyImport_ImportModule(names[index]);
        if (found == NULL || PyDict_SetItemString(all, names[index], found) < 0) {
            Py_CLEAR(all);
        }
        Py_XDECREF(found);
    }
    return all;
}

static void show_module(PyObject *module) {
    show(module == NULL ? (PyErr_Occurred() ? NULL : Py_NewRef(Py_None))
                        : PyModule_GetNameObject(module));
    Py_XDECREF(module);
}

static PyObject *imports(PyObject *module, PyObject *unused) {
    PyObject *globals = PyModule_GetDict(module), *names = Py_BuildValue("(s)", "sibling");
    PyObject *name = PyUnicode_FromString("outer.sibling"), *fresh = PyUnicode_FromString("fresh");
    show_module(PyImport_GetModule(name));
    show_module(PyImport_ImportModuleLevel("", globals, NULL, names, 2));
    show_module(PyImport_GetModule(name));
    show(_PyImport_GetModuleAttrString("outer.sibling", "number"));
    show(_PyImport_GetModuleAttrString("math", "absent"));
    show(PyLong_FromLong(shared_name()));
    show_module(PyImport_Import(name));
    show_module(PyImport_ImportModuleLevelObject(name, NULL, NULL, NULL, 0));
    show_module(PyImport_ImportModuleLevelObject(name, NULL, NULL, names, 0));
    show_module(PyImport_ImportModuleLevelObject(names, NULL, NULL, NULL, 0));
    show_module(PyImport_ImportModuleEx("collections.abc", NULL, NULL, NULL));
    for (int level = -1; level < 4; level++) {
        show_module(PyImport_ImportModuleLevel("sibling", globals, NULL, NULL, level));
    }
    show_module(PyImport_ImportModuleLevel("x", NULL, NULL, NULL, 1));
    show_module(PyImport_ImportModuleNoBlock("no_such_module.part"));
    show_module(PyImport_ImportModule(""));
    show_module(Py_XNewRef(PyImport_AddModule("fresh")));
    show(PyBool_FromLong(PyImport_AddModuleObject(fresh) ==
                         PyDict_GetItem(PyImport_GetModuleDict(), fresh)));
    show_module(PyImport_ReloadModule(module));
    show_module(PyImport_ReloadModule(name));
    show(Py_BuildValue("ls", PyImport_GetMagicNumber(), PyImport_GetMagicTag()));

    show(Py_BuildValue("ii", PySys_SetObject("ours", name), PySys_SetObject("absent", NULL)));
    show(Py_BuildValue("Oi", PySys_GetObject("ours"), PySys_GetObject("absent") == NULL));
    show(Py_BuildValue("ii", PySys_SetObject("ours", NULL), PyDict_Check(PySys_GetXOptions())));
    Py_DECREF(names);
    Py_DECREF(name);
    Py_DECREF(fresh);
    Py_RETURN_NONE;
}

static void show_fields(PyObject *at) {
    show(Py_BuildValue("iiiiiiiiii", PyDate_Check(at), PyDate_CheckExact(at), PyDateTime_Check(at),
                       PyDateTime_CheckExact(at), PyTime_Check(at), PyTime_CheckExact(at),
                       PyDelta_Check(at), PyDelta_CheckExact(at), PyTZInfo_Check(at),
                       PyTZInfo_CheckExact(at)));
    if (PyDate_Check(at)) {
        show(Py_BuildValue("iii", PyDateTime_GET_YEAR(at), PyDateTime_GET_MONTH(at),
                           PyDateTime_GET_DAY(at)));
    }
    if (PyDateTime_Check(at)) {
        show(Py_BuildValue("iiiiiO", PyDateTime_DATE_GET_HOUR(at), PyDateTime_DATE_GET_MINUTE(at),
                           PyDateTime_DATE_GET_SECOND(at), PyDateTime_DATE_GET_MICROSECOND(at),
                           PyDateTime_DATE_GET_FOLD(at), PyDateTime_DATE_GET_TZINFO(at)));
    } else if (PyTime_Check(at)) {
        show(Py_BuildValue("iiiiiO", PyDateTime_TIME_GET_HOUR(at), PyDateTime_TIME_GET_MINUTE(at),
                           PyDateTime_TIME_GET_SECOND(at), PyDateTime_TIME_GET_MICROSECOND(at),
                           PyDateTime_TIME_GET_FOLD(at), PyDateTime_TIME_GET_TZINFO(at)));
    } else if (PyDelta_Check(at)) {
        show(Py_BuildValue("iii", PyDateTime_DELTA_GET_DAYS(at), PyDateTime_DELTA_GET_SECONDS(at),
                           PyDateTime_DELTA_GET_MICROSECONDS(at)));
    }
    show(at);
}

static PyObject *dates(PyObject *module, PyObject *unused) {
    if ((PyDateTime_IMPORT) == NULL) {
        return NULL;
    }
    PyObject *hour = PyDelta_FromDSU(0, 3600, 0), *day = PyDelta_FromDSU(1, 0, 0);
    PyObject *name = PyUnicode_FromString("CET"), *stamp = Py_BuildValue("(d)", 1e9 + 0.5);
    show_fields(PyDate_FromDate(2024, 2, 29));
    show_fields(PyDateTime_FromDateAndTime(1, 2, 3, 4, 5, 6, 999999));
    show_fields(PyDateTime_FromDateAndTimeAndFold(9999, 12, 31, 0, 0, 0, 0, 1));
    show_fields(PyTime_FromTime(23, 59, 58, 70000));
    show_fields(PyTime_FromTimeAndFold(1, 0, 0, 0, 1));
    show_fields(
        PyDateTimeAPI->Time_FromTime(1, 2, 3, 4, PyDateTime_TimeZone_UTC, PyDateTimeAPI->TimeType));
    show_fields(PyDelta_FromDSU(-1, 90000, -1));
    show_fields(PyTimeZone_FromOffset(hour));
    show_fields(PyTimeZone_FromOffsetAndName(hour, name));
    show_fields(PyDateTime_FromTimestamp(stamp));
    show_fields(PyDate_FromTimestamp(stamp));
    show(PyDate_FromDate(2023, 2, 29));
    show(PyDateTime_FromDateAndTime(0, 1, 1, 0, 0, 0, 0));
    show(PyTime_FromTimeAndFold(0, 0, 0, 0, 2));
    show(PyDelta_FromDSU(1000000000, 0, 0));
    show(PyTimeZone_FromOffset(day));
    show(PyDateTimeAPI->DateTime_FromDateAndTime(1, 1, 1, 0, 0, 0, 0, name,
                                                 PyDateTimeAPI->DateTimeType));
    Py_DECREF(hour);
    Py_DECREF(day);
    Py_DECREF(name);
    Py_DECREF(stamp);
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"ask", ask, METH_VARARGS},
    {"dates", dates, METH_NOARGS},
    {"each", try_each, METH_VARARGS},
    {"imports", imports, METH_NOARGS},
    {"load_all", load_all, METH_NOARGS},
    {"t", _PyCFunction_CAST(try_call), METH_VARARGS | METH_KEYWORDS},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "probe", NULL, 0, functions};

PyMODINIT_FUNC PyInit_probe(void) { return PyModuleDef_Init(&definition); }
