/* Does to its arguments what extensions do: calls them, keeps them, changes them, reads their
 * memory. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static PyObject *call(PyObject *module, PyObject *args, PyObject *kwargs) {
    PyObject *rest = PyTuple_GetSlice(args, 1, PY_SSIZE_T_MAX);
    PyObject *result = rest == NULL ? NULL : PyObject_Call(PyTuple_GET_ITEM(args, 0), rest, kwargs);
    Py_XDECREF(rest);
    return result;
}

/* The result, or the exception. */
static PyObject *attempt(PyObject *module, PyObject *args, PyObject *kwargs) {
    PyObject *result = call(module, args, kwargs);
    return result != NULL ? result : PyErr_GetRaisedException();
}

/* method(object, name, *args, **names) */
static PyObject *method(PyObject *module, PyObject *args, PyObject *kwargs) {
    PyObject *bound = PyObject_GetAttr(PyTuple_GET_ITEM(args, 0), PyTuple_GET_ITEM(args, 1));
    PyObject *rest = bound == NULL ? NULL : PyTuple_GetSlice(args, 2, PY_SSIZE_T_MAX);
    PyObject *result = rest == NULL ? NULL : PyObject_Call(bound, rest, kwargs);
    Py_XDECREF(bound);
    Py_XDECREF(rest);
    return result;
}

/* inner(container, key, name, *args): calls a method of an item. */
static PyObject *inner(PyObject *module, PyObject *args) {
    PyObject *item = PyObject_GetItem(PyTuple_GET_ITEM(args, 0), PyTuple_GET_ITEM(args, 1));
    PyObject *result =
        PyObject_CallMethodOneArg(item, PyTuple_GET_ITEM(args, 2), PyTuple_GET_ITEM(args, 3));
    Py_DECREF(item);
    return result;
}

static PyObject *same(PyObject *module, PyObject *args) {
    return PyBool_FromLong(PyTuple_GET_ITEM(args, 0) == PyTuple_GET_ITEM(args, 1));
}
static PyObject *echo(PyObject *module, PyObject *object) { return Py_NewRef(object); }
static PyObject *listed(PyObject *module, PyObject *object) { return PySequence_List(object); }
static PyObject *view(PyObject *module, PyObject *object) {
    return PyMemoryView_FromObject(object);
}

static PyObject *address(PyObject *module, PyObject *object) {
    Py_buffer buffer;
    if (PyObject_GetBuffer(object, &buffer, PyBUF_FULL_RO) < 0) {
        return NULL;
    }
    PyObject *result = PyLong_FromVoidPtr(buffer.buf);
    PyBuffer_Release(&buffer);
    return result;
}

/* Writes the first byte, then calls back while it has the buffer. */
static PyObject *poke(PyObject *module, PyObject *args) {
    Py_buffer buffer;
    PyObject *then;
    if (!PyArg_ParseTuple(args, "w*O", &buffer, &then)) {
        return NULL;
    }
    *(char *)buffer.buf = '!';
    PyObject *result = PyObject_CallNoArgs(then);
    PyBuffer_Release(&buffer);
    return result;
}

static PyObject *append_and_fail(PyObject *module, PyObject *list) {
    PyObject *error = PyObject_CallMethod(module, "Failure", "s", "it failed");
    PyObject *line = error == NULL ? NULL : PyLong_FromLong(7);
    if (line != NULL && PyList_Append(list, line) == 0 &&
        PyObject_SetAttrString(error, "line", line) == 0) {
        PyErr_SetRaisedException(Py_NewRef(error));
    }
    Py_XDECREF(error);
    Py_XDECREF(line);
    return NULL;
}

static PyMethodDef functions[] = {
    {"address", address, METH_O},
    {"append_and_fail", append_and_fail, METH_O},
    {"attempt", _PyCFunction_CAST(attempt), METH_VARARGS | METH_KEYWORDS},
    {"call", _PyCFunction_CAST(call), METH_VARARGS | METH_KEYWORDS},
    {"echo", echo, METH_O},
    {"inner", inner, METH_VARARGS},
    {"listed", listed, METH_O},
    {"method", _PyCFunction_CAST(method), METH_VARARGS | METH_KEYWORDS},
    {"poke", poke, METH_VARARGS},
    {"same", same, METH_VARARGS},
    {"view", view, METH_O},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "bridge", NULL, -1, functions};

PyMODINIT_FUNC PyInit_bridge(void) {
    PyObject *failure = PyErr_NewException("bridge.Failure", PyExc_ValueError, NULL);
    PyObject *module = failure == NULL ? NULL : PyModule_Create(&definition);
    if (module != NULL && PyModule_AddObjectRef(module, "Failure", failure) < 0) {
        Py_CLEAR(module);
    }
    Py_XDECREF(failure);
    return module;
}
