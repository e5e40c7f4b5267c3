/* slice. */
#include "long.h"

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

PyObject *_PySlice_FromIndices(Py_ssize_t start, Py_ssize_t stop) {
    PyObject *first = PyLong_FromSsize_t(start), *last = PyLong_FromSsize_t(stop);
    PyObject *slice = first == NULL || last == NULL ? NULL : PySlice_New(first, last, NULL);
    Py_XDECREF(first);
    Py_XDECREF(last);
    return slice;
}

int _PyEval_SliceIndexNotNone(PyObject *object, Py_ssize_t *index) {
    return PyIndex_Check(object)
               ? _PyEval_SliceIndex(object, index)
               : cpy_fail(PyExc_TypeError,
                          "slice indices must be integers or have an __index__ method") +
                     1;
}

/* The older function, which clips nothing and sets no error. */
int PySlice_GetIndices(PyObject *slice, Py_ssize_t length, Py_ssize_t *start, Py_ssize_t *stop,
                       Py_ssize_t *step) {
    PyObject *parts[] = {SLICE(slice)->step, SLICE(slice)->start, SLICE(slice)->stop};
    Py_ssize_t *targets[] = {step, start, stop};
    for (int index = 0; index < 3; index++) {
        if (parts[index] == Py_None) {
            *targets[index] = index == 0   ? 1
                              : index == 1 ? (*step < 0 ? length - 1 : 0)
                              : *step < 0  ? -1
                                           : length;
        } else if (PyLong_Check(parts[index])) {
            *targets[index] = PyLong_AsSsize_t(parts[index]);
            *targets[index] += index != 0 && *targets[index] < 0 ? length : 0;
        } else {
            return -1;
        }
    }
    return *stop > length || *start >= length || *step == 0 ? -1 : 0;
}

static PyObject *as_index(PyObject *part) {
    return _PyEval_SliceIndex(part, &(Py_ssize_t){0}) ? PyNumber_Index(part) : NULL;
}

static PyObject *clipped(PyObject *part, PyObject *fallback, PyObject *length, PyObject *lowest,
                         PyObject *highest) {
    PyObject *index = part == Py_None ? NULL : as_index(part);
    if (index != NULL && long_is_negative(index)) {
        index = cpy_then_with(index, PyNumber_Add, length);
    }
    if (index != NULL) {
        Py_SETREF(index, Py_NewRef(cpy_long_compare(index, lowest) < 0    ? lowest
                                   : cpy_long_compare(index, highest) > 0 ? highest
                                                                          : index));
    }
    return part == Py_None ? Py_NewRef(fallback) : index;
}

int _PySlice_GetLongIndices(PySliceObject *slice, PyObject *length, PyObject **start,
                            PyObject **stop, PyObject **step) {
    *step = slice->step == Py_None ? PyLong_FromLong(1) : as_index(slice->step);
    if (*step != NULL && long_size(*step) == 0) {
        *step = PyErr_Format(PyExc_ValueError, "slice step cannot be zero");
    }
    bool backwards = *step != NULL && long_is_negative(*step);
    PyObject *lowest = PyLong_FromLong(-backwards),
             *highest = *step == NULL ? NULL : PyNumber_Add(length, lowest);
    *start = highest == NULL
                 ? NULL
                 : clipped(slice->start, backwards ? highest : lowest, length, lowest, highest);
    *stop = *start == NULL
                ? NULL
                : clipped(slice->stop, backwards ? lowest : highest, length, lowest, highest);
    Py_XDECREF(highest);
    if (*stop == NULL) {
        Py_CLEAR(*start);
        Py_CLEAR(*step);
    }
    return *stop == NULL ? -1 : 0;
}

static PyObject *slice_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyObject *parts[3] = {NULL};
    return _PyArg_NoKeywords("slice", kwargs) &&
                   PyArg_UnpackTuple(args, "slice", 1, 3, &parts[Py_SIZE(args) == 1], &parts[1],
                                     &parts[2])
               ? PySlice_New(parts[0], parts[1], parts[2])
               : NULL;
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
    return cpy_compare_owned(parts_of(a), parts_of(b), op);
}

static Py_hash_t slice_hash(PyObject *self) { return cpy_hash_of(parts_of(self)); }

static PyObject *slice_indices(PyObject *self, PyObject *given) {
    PyObject *length = PyNumber_Index(given), *start, *stop, *step;
    if (length != NULL) {
        Py_SETREF(length, long_is_negative(length)
                              ? PyErr_Format(PyExc_ValueError, "length should not be negative")
                          : _PySlice_GetLongIndices(SLICE(self), length, &start, &stop, &step) < 0
                              ? NULL
                              : Py_BuildValue("NNN", start, stop, step));
    }
    return length;
}

static PyObject *slice_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("ON", Py_TYPE(self), parts_of(self));
}

PyMethodDef cpy_slice_methods[] = {CPY_METHOD("__reduce__", slice_reduce, METH_NOARGS),
                                   CPY_METHOD("indices", slice_indices, METH_O),
                                   {0}};

static PyMemberDef slice_members[] = {
    CPY_FIELD("start", PySliceObject, start, Py_READONLY),
    CPY_FIELD("stop", PySliceObject, stop, Py_READONLY),
    CPY_FIELD("step", PySliceObject, step, Py_READONLY),
    {0},
};

PyTypeObject PySlice_Type = {
    CPY_TYPE("slice", sizeof(PySliceObject), Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_new = slice_new,
    .tp_repr = slice_repr,
    .tp_hash = slice_hash,
    .tp_richcompare = slice_compare,
    .tp_members = slice_members,
};
