/* Small steps that the rest of cpyext shares. */
#include "internal.h"

struct cpy_late_slots cpy_late;

PyObject *cpy_not_linked(void) {
    return PyErr_Format(PyExc_SystemError,
                        "a slot of a built-in type was called directly, and postc left its code "
                        "out of this program; use the C API's function for it");
}

PyObject *cpy_intern_once(PyObject **place, const char *text) {
    if (*place == NULL && (*place = PyUnicode_InternFromString(text)) == NULL) {
        post_out_of_memory();
    }
    return *place;
}

PyObject *_PyUnicode_FromId(_Py_Identifier *name) {
    return cpy_intern_once(&name->object, name->string);
}

PyObject *cpy_then(PyObject *owned, unaryfunc function) {
    if (owned != NULL) {
        Py_SETREF(owned, function(owned));
    }
    return owned;
}

PyObject *cpy_then_with(PyObject *owned, binaryfunc function, PyObject *argument) {
    if (owned != NULL) {
        Py_SETREF(owned, function(owned, argument));
    }
    return owned;
}

int cpy_truth_of(PyObject *owned) {
    int truth = owned == NULL ? -1 : PyObject_IsTrue(owned);
    Py_XDECREF(owned);
    return truth;
}

PyObject *cpy_compare_owned(PyObject *a, PyObject *b, int op) {
    PyObject *result = a == NULL || b == NULL ? NULL : PyObject_RichCompare(a, b, op);
    Py_XDECREF(a);
    Py_XDECREF(b);
    return result;
}

PyObject *cpy_pair(PyObject *a, PyObject *b) {
    PyObject *pair = a == NULL || b == NULL ? NULL : PyTuple_Pack(2, a, b);
    Py_XDECREF(a);
    Py_XDECREF(b);
    return pair;
}

Py_hash_t cpy_hash_of(PyObject *owned) {
    Py_hash_t hash = owned == NULL ? -1 : PyObject_Hash(owned);
    Py_XDECREF(owned);
    return hash;
}

PyObject *cpy_raise(PyObject *type, PyObject *value) {
    if (value != NULL) {
        PyErr_SetObject(type, value);
        Py_DECREF(value);
    }
    return NULL;
}

int cpy_set_owned(PyObject *dict, const char *key, PyObject *value) {
    int status = value == NULL ? -1 : PyDict_SetItemString(dict, key, value);
    Py_XDECREF(value);
    return status;
}

void cpy_append_owned(PyObject **list, PyObject *item) {
    if (*list != NULL && (item == NULL || PyList_Append(*list, item) < 0)) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(item);
}

void cpy_dealloc_fields(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    while (type->tp_dealloc != cpy_dealloc_fields) {
        type = type->tp_base;
    }
    if (type->tp_weaklistoffset != 0) {
        PyObject_ClearWeakRefs(object);
    }
    for (PyObject **field = (PyObject **)(object + 1);
         (char *)field < (char *)object + type->tp_basicsize; field++) {
        Py_CLEAR(*field);
    }
    cpy_free_object(object);
}

static PyObject *format_operator(PyObject *a, PyObject *b) {
    return PyUnicode_Check(a) || PyBytes_Check(a) || PyByteArray_Check(a)
               ? CPY_LATE(percent_format, a, b)
               : Py_NotImplemented;
}

PyNumberMethods cpy_text_as_number = {.nb_remainder = format_operator};

bool cpy_can_allocate(Py_ssize_t size) {
    enum { SURELY = 1 << 20 };
    void *volatile trial = size <= SURELY ? NULL : malloc((size_t)size);
    bool fits = size <= SURELY || trial != NULL;
    free(trial);
    return fits || PyErr_NoMemory();
}
