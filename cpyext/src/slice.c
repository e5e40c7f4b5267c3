/* slice. */
#include "internal.h"

#define SLICE(object) ((PySliceObject *)(object))

PyObject *PySlice_New(PyObject *start, PyObject *stop, PyObject *step) {
    PySliceObject *slice = PyObject_New(PySliceObject, &PySlice_Type);
    if (slice != NULL) {
        *slice = (PySliceObject){slice->ob_base, cpy_or_none(start), cpy_or_none(stop),
                                 cpy_or_none(step)};
    }
    return (PyObject *)slice;
}

int _PyEval_SliceIndex(PyObject *object, Py_ssize_t *index) {
    if (object == Py_None) {
        return 1;
    }
    *index = PyIndex_Check(object)
                 ? PyNumber_AsSsize_t(object, NULL)
                 : cpy_fail(PyExc_TypeError,
                            "slice indices must be integers or None or have an __index__ method");
    return *index != -1 || !PyErr_Occurred();
}

int PySlice_Unpack(PyObject *slice, Py_ssize_t *start, Py_ssize_t *stop, Py_ssize_t *step) {
    *step = 1;
    if (!_PyEval_SliceIndex(SLICE(slice)->step, step)) {
        return -1;
    }
    if (*step == 0) {
        return cpy_fail(PyExc_ValueError, "slice step cannot be zero");
    }
    *step = Py_MAX(*step, -PY_SSIZE_T_MAX); /* so that it can be negated */
    *start = *step < 0 ? PY_SSIZE_T_MAX : 0;
    *stop = *step < 0 ? PY_SSIZE_T_MIN : PY_SSIZE_T_MAX;
    return _PyEval_SliceIndex(SLICE(slice)->start, start) &&
                   _PyEval_SliceIndex(SLICE(slice)->stop, stop)
               ? 0
               : -1;
}

static Py_ssize_t adjust(Py_ssize_t index, Py_ssize_t length, bool backwards) {
    return index < 0 ? Py_MAX(index + length, -(Py_ssize_t)backwards)
                     : Py_MIN(index, length - backwards);
}

Py_ssize_t PySlice_AdjustIndices(Py_ssize_t length, Py_ssize_t *start, Py_ssize_t *stop,
                                 Py_ssize_t step) {
    *start = adjust(*start, length, step < 0);
    *stop = adjust(*stop, length, step < 0);
    Py_ssize_t span = step < 0 ? *start - *stop : *stop - *start;
    return span <= 0 ? 0 : (span - 1) / Py_ABS(step) + 1;
}

int PySlice_GetIndicesEx(PyObject *slice, Py_ssize_t length, Py_ssize_t *start, Py_ssize_t *stop,
                         Py_ssize_t *step, Py_ssize_t *count) {
    int status = PySlice_Unpack(slice, start, stop, step);
    *count = status < 0 ? 0 : PySlice_AdjustIndices(length, start, stop, *step);
    return status;
}

static void slice_dealloc(PyObject *self) {
    Py_DECREF(SLICE(self)->start);
    Py_DECREF(SLICE(self)->stop);
    Py_DECREF(SLICE(self)->step);
    cpy_free_object(self);
}

static PyObject *slice_repr(PyObject *self) {
    return PyUnicode_FromFormat("slice(%R, %R, %R)", SLICE(self)->start, SLICE(self)->stop,
                                SLICE(self)->step);
}

static PyObject *parts_of(PyObject *self) {
    return PyTuple_Pack(3, SLICE(self)->start, SLICE(self)->stop, SLICE(self)->step);
}

static PyObject *slice_compare(PyObject *a, PyObject *b, int op) {
    if (!PySlice_Check(b)) {
        return Py_NotImplemented;
    }
    PyObject *left = parts_of(a), *right = parts_of(b),
             *result = PyObject_RichCompare(left, right, op);
    Py_XDECREF(left);
    Py_XDECREF(right);
    return result;
}

static Py_hash_t slice_hash(PyObject *self) {
    PyObject *parts = parts_of(self);
    Py_hash_t hash = parts == NULL ? -1 : PyObject_Hash(parts);
    Py_XDECREF(parts);
    return hash;
}

static PyMemberDef slice_members[] = {
    CPY_FIELD("start", PySliceObject, start, Py_READONLY),
    CPY_FIELD("stop", PySliceObject, stop, Py_READONLY),
    CPY_FIELD("step", PySliceObject, step, Py_READONLY),
    {0},
};

PyTypeObject PySlice_Type = {
    CPY_TYPE("slice", sizeof(PySliceObject), 0),
    .tp_dealloc = slice_dealloc,
    .tp_repr = slice_repr,
    .tp_hash = slice_hash,
    .tp_richcompare = slice_compare,
    .tp_members = slice_members,
};
