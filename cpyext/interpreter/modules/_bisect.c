/* `_bisect`. */
#include "../../modules/stand_in.h"

/* Takes over both, which may be null. */
static int is_less(PyObject *a, PyObject *b) {
    return cpy_truth_of(cpy_compare_owned(a, b, Py_LT));
}

static PyObject *key_of(PyObject *key, PyObject *owned) {
    Py_XSETREF(owned, owned == NULL    ? NULL
                      : key == Py_None ? Py_NewRef(owned)
                                       : PyObject_CallOneArg(key, owned));
    return owned;
}

static PyObject *search(PyObject *args, PyObject *kwargs, const char *format, bool is_right,
                        bool inserts) {
    PyObject *items, *item, *end = Py_None, *key = Py_None;
    Py_ssize_t low = 0;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, format,
                                     CPY_KEYWORDS("a", "x", "lo", "hi", "key"), &items, &item, &low,
                                     &end, &key)) {
        return NULL;
    }
    if (low < 0) {
        return PyErr_Format(PyExc_ValueError, "lo must be non-negative");
    }
    Py_ssize_t high = end == Py_None ? -1 : PyNumber_AsSsize_t(end, PyExc_OverflowError);
    if (high == -1 && (PyErr_Occurred() || (high = PySequence_Size(items)) < 0)) {
        return NULL;
    }
    PyObject *sought = key_of(inserts ? key : Py_None, Py_NewRef(item));
    while (sought != NULL && low < high) {
        Py_ssize_t middle = low + (high - low) / 2;
        PyObject *met = key_of(key, PySequence_GetItem(items, middle));
        int less = is_right ? is_less(Py_NewRef(sought), met) : is_less(met, Py_NewRef(sought));
        if (less < 0) {
            Py_CLEAR(sought);
        }
        *(less == is_right ? &high : &low) = middle + (less != is_right);
    }
    return cpy_status(sought) < 0     ? NULL
           : !inserts                 ? PyLong_FromSsize_t(low)
           : PyList_CheckExact(items) ? cpy_none_or_error(PyList_Insert(items, low, item))
                                      : cpy_none_or_error(cpy_status(
                                            PyObject_CallMethod(items, "insert", "nO", low, item)));
}

#define FUNCTIONS(X)                                                                               \
    X(bisect_left, false, false)                                                                   \
    X(bisect_right, true, false) X(insort_left, false, true) X(insort_right, true, true)
#define DEFINE(name, is_right, inserts)                                                            \
    static PyObject *name(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {         \
        return search(args, kwargs, "OO|nO$O:" #name, is_right, inserts);                          \
    }
#define LIST(name, is_right, inserts) CPY_METHOD(#name, name, METH_WITH_KEYWORDS),

FUNCTIONS(DEFINE)

PyObject *cpy_init__bisect(void) {
    static PyMethodDef functions[] = {FUNCTIONS(LIST){0}};
    return cpy_stand_in("_bisect", functions);
}
