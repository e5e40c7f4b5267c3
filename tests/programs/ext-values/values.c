/* Making, reading and changing str, bytes and the containers. */
#include <Python.h>

/* Written the way that extensions usually are. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static PyObject *echo(PyObject *module, PyObject *value) { return Py_NewRef(value); }

static PyObject *reverse(PyObject *module, PyObject *text) {
    Py_ssize_t length = PyUnicode_GET_LENGTH(text);
    PyObject *result = PyUnicode_New(length, PyUnicode_MAX_CHAR_VALUE(text));
    if (result == NULL) {
        return NULL;
    }
    for (Py_ssize_t index = 0; index < length; index++) {
        PyUnicode_WRITE(PyUnicode_KIND(result), PyUnicode_DATA(result), index,
                        PyUnicode_READ_CHAR(text, length - 1 - index));
    }
    return Py_BuildValue("Ni", result, PyUnicode_KIND(text));
}

static PyObject *without_zeros(PyObject *module, PyObject *bytes) {
    PyObject *result = PyBytes_FromStringAndSize(NULL, PyBytes_GET_SIZE(bytes));
    if (result == NULL) {
        return NULL;
    }
    Py_ssize_t size = 0;
    for (Py_ssize_t index = 0; index < PyBytes_GET_SIZE(bytes); index++) {
        if (PyBytes_AS_STRING(bytes)[index] != 0) {
            PyBytes_AS_STRING(result)[size++] = PyBytes_AS_STRING(bytes)[index];
        }
    }
    _PyBytes_Resize(&result, size);
    return result;
}

static PyObject *group_by_length(PyObject *module, PyObject *words) {
    PyObject *groups = PyDict_New();
    for (Py_ssize_t index = 0; groups != NULL && index < PyList_GET_SIZE(words); index++) {
        PyObject *word = PyList_GET_ITEM(words, index), *empty = PyList_New(0);
        PyObject *length = empty == NULL ? NULL : PyLong_FromSsize_t(PyObject_Length(word));
        PyObject *group = length == NULL ? NULL : PyDict_SetDefault(groups, length, empty);
        if (group == NULL || PyList_Append(group, word) < 0) {
            Py_CLEAR(groups);
        }
        Py_XDECREF(length);
        Py_XDECREF(empty);
    }
    return groups;
}

static PyObject *pairs(PyObject *module, PyObject *dict) { return PyDict_Items(dict); }
static PyObject *distinct(PyObject *module, PyObject *items) { return PySet_New(items); }

static PyObject *sort_and_fail(PyObject *module, PyObject *list) {
    PyList_Sort(list);
    return PyErr_Format(PyExc_RuntimeError, "sorted %zd", PyList_Size(list));
}

static PyObject *mark(PyObject *module, PyObject *dict) {
    PyObject *size = PyFloat_FromDouble((double)PyDict_Size(dict));
    int status = size == NULL ? -1 : PyDict_SetItemString(dict, "size", size);
    Py_XDECREF(size);
    return status < 0 ? NULL : Py_NewRef(Py_None);
}

static PyObject *shout(PyObject *module, PyObject *array) {
    for (Py_ssize_t index = 0; index < PyByteArray_GET_SIZE(array); index++) {
        PyByteArray_AS_STRING(array)[index] = (char)Py_TOUPPER(PyByteArray_AS_STRING(array)[index]);
    }
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"echo", echo, METH_O},
    {"reverse", reverse, METH_O},
    {"without_zeros", without_zeros, METH_O},
    {"group_by_length", group_by_length, METH_O},
    {"pairs", pairs, METH_O},
    {"distinct", distinct, METH_O},
    {"sort_and_fail", sort_and_fail, METH_O},
    {"mark", mark, METH_O},
    {"shout", shout, METH_O},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "values", NULL, 0, functions};

PyMODINIT_FUNC PyInit_values(void) { return PyModuleDef_Init(&definition); }
