/* Raising exceptions in every way. */
#include <Python.h>

/* Written the way that extensions usually are. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static PyObject *Error, *RangeError;

static PyObject *loud_str(PyObject *self) { return PyUnicode_FromString("LOUD"); }

static PyTypeObject LoudError = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "failing.LoudError",
    .tp_str = loud_str,
};

static void set_owned(PyObject *type, PyObject *value) {
    if (value != NULL) {
        PyErr_SetObject(type, value);
        Py_DECREF(value);
    }
}

static void chain(void) {
    PyObject *type, *cause, *traceback;
    PyErr_SetString(PyExc_KeyError, "inner");
    PyErr_Fetch(&type, &cause, &traceback);
    PyErr_NormalizeException(&type, &cause, &traceback);
    Py_DECREF(type);
    PyErr_SetString(Error, "outer");
    PyObject *error = PyErr_GetRaisedException();
    PyException_SetCause(error, cause);
    PyErr_SetRaisedException(error);
}

static PyObject *fail(PyObject *module, PyObject *which) {
    switch (PyLong_AsLong(which)) {
    case 0:
        PyErr_SetString(PyExc_ValueError, "plain é");
        break;
    case 1:
        PyErr_SetNone(PyExc_StopIteration);
        break;
    case 2:
        PyErr_SetString(PyExc_KeyError, "key");
        break;
    case 3:
        set_owned(Error, Py_BuildValue("is[d]", 7, "seven", 7.5));
        break;
    case 4:
        PyErr_Format(RangeError, "%d is not in %R", 12, which);
        break;
    case 5:
        PyErr_SetString((PyObject *)&LoudError, "quiet");
        break;
    case 6:
        errno = ENOENT;
        PyErr_SetFromErrnoWithFilename(PyExc_OSError, "gone.txt");
        break;
    case 7:
        errno = EINVAL;
        PyErr_SetFromErrno(PyExc_IOError);
        break;
    case 8:
        PyUnicode_FromString("a\xe2\x82");
        break;
    case 9:
        PyErr_NoMemory();
        break;
    case 10:
        PyErr_BadArgument();
        break;
    case 11:
        chain();
        break;
    case 12:
        return PyObject_CallMethod(module, "break_contract", "O", Py_False);
    case 13:
        return PyObject_CallMethod(module, "break_contract", "O", Py_True);
    case 14:
        PyErr_SetString(Py_None, "not a class");
        break;
    case 15:
        PyImport_ImportModule("no_such_module");
        break;
    case 16:
        PyErr_NewException("nameless", NULL, NULL);
        break;
    default:
        PyErr_Restore(Py_NewRef(PyExc_ZeroDivisionError), PyLong_FromLong(3), NULL);
    }
    return NULL;
}

/* Gives both a result and an error, or neither. */
static PyObject *break_contract(PyObject *module, PyObject *both) {
    if (both == Py_False) {
        return NULL;
    }
    PyErr_SetNone(PyExc_EOFError);
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"fail", fail, METH_O}, {"break_contract", break_contract, METH_O}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "failing", NULL, -1, functions};

PyMODINIT_FUNC PyInit_failing(void) {
    Error = PyErr_NewExceptionWithDoc("failing.Error", "The base.", NULL, NULL);
    PyObject *bases = Error == NULL ? NULL : PyTuple_Pack(2, Error, PyExc_IndexError),
             *body = bases == NULL ? NULL : Py_BuildValue("{si}", "limit", 10);
    RangeError = body == NULL ? NULL : PyErr_NewException("failing.RangeError", bases, body);
    Py_XDECREF(bases);
    Py_XDECREF(body);
    LoudError.tp_base = (PyTypeObject *)PyExc_KeyError;
    PyObject *module = RangeError == NULL ? NULL : PyModule_Create(&definition);
    if (module != NULL && (PyModule_AddObjectRef(module, "Error", Error) < 0 ||
                           PyModule_AddObjectRef(module, "RangeError", RangeError) < 0 ||
                           PyModule_AddObjectRef(module, "BadValue", PyExc_ValueError) < 0 ||
                           PyModule_AddType(module, &LoudError) < 0)) {
        Py_CLEAR(module);
    }
    return module;
}
