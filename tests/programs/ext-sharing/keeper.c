/* Keeps a container, and uses it as extensions do: by macro, by borrowed reference and by name. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static PyObject *kept;

static PyObject *keep(PyObject *module, PyObject *object) {
    Py_XSETREF(kept, Py_NewRef(object));
    Py_RETURN_NONE;
}

static PyObject *get(PyObject *module, PyObject *unused) { return Py_NewRef(kept); }

/* use(name, *args): calls a method of the kept object. */
static PyObject *use(PyObject *module, PyObject *args) {
    PyObject *bound = PyObject_GetAttr(kept, PyTuple_GET_ITEM(args, 0));
    PyObject *rest = bound == NULL ? NULL : PyTuple_GetSlice(args, 1, PY_SSIZE_T_MAX);
    PyObject *result = rest == NULL ? NULL : PyObject_Call(bound, rest, NULL);
    Py_XDECREF(bound);
    Py_XDECREF(rest);
    return result;
}

/* All the references are borrowed before any is used. */
static PyObject *by_macro(PyObject *module, PyObject *unused) {
    PyObject *items[64], *key, *value;
    Py_ssize_t count = 0, position = 0;
    if (PyByteArray_Check(kept)) {
        return PyBytes_FromStringAndSize(PyByteArray_AS_STRING(kept), PyByteArray_GET_SIZE(kept));
    }
    for (; PyList_Check(kept) && count < Py_SIZE(kept); count++) {
        items[count] = PyList_GET_ITEM(kept, count);
        if (items[count] != PyList_GetItem(kept, count) ||
            items[count] != PySequence_Fast_ITEMS(kept)[count]) {
            return PyErr_Format(PyExc_AssertionError, "item %zd has two objects", count);
        }
    }
    while (PyDict_Check(kept) && PyDict_Next(kept, &position, &key, &value)) {
        items[count++] = key;
        items[count++] = value;
        if (value != PyDict_GetItem(kept, key)) {
            return PyErr_Format(PyExc_AssertionError, "%R has two objects", key);
        }
    }
    PyObject *all = PyTuple_New(count);
    while (all != NULL && count-- > 0) {
        PyTuple_SET_ITEM(all, count, Py_NewRef(items[count]));
    }
    return all;
}

static PyObject *first_in_array(PyObject *module, PyObject *list) {
    return Py_NewRef(((PyListObject *)list)->ob_item[0]);
}

static PyObject *swap_ends(PyObject *module, PyObject *list) {
    Py_ssize_t last = PyList_GET_SIZE(list) - 1;
    PyObject *first = PyList_GET_ITEM(list, 0);
    PyList_SET_ITEM(list, 0, PyList_GET_ITEM(list, last));
    PyList_SET_ITEM(list, last, first);
    Py_RETURN_NONE;
}

static PyObject *describe(PyObject *module, PyObject *object) {
    return Py_BuildValue("NiiN", PyType_GetName(Py_TYPE(object)), PyDict_Check(object),
                         PyDict_CheckExact(object) || PyList_CheckExact(object),
                         PyObject_Repr(object));
}

static PyObject *document(PyObject *module, PyObject *unused) {
    return Py_BuildValue("{s[ss]s[{si}{si}]sN}", "hosts", "a", "b", "rows", "n", 1, "n", 2, "raw",
                         PyByteArray_FromStringAndSize("xy", 2));
}

static PyMethodDef functions[] = {
    {"by_macro", by_macro, METH_NOARGS},
    {"describe", describe, METH_O},
    {"document", document, METH_NOARGS},
    {"first_in_array", first_in_array, METH_O},
    {"get", get, METH_NOARGS},
    {"keep", keep, METH_O},
    {"swap_ends", swap_ends, METH_O},
    {"use", use, METH_VARARGS},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "keeper", NULL, -1, functions};

PyMODINIT_FUNC PyInit_keeper(void) { return PyModule_Create(&definition); }
