/* range, whose bounds are ints of any size. */
#include "long.h"

typedef struct {
    PyObject ob_base;
    PyObject *start, *stop, *step, *length;
} range_object;

#define RANGE(object) ((range_object *)(object))

/* Takes over the bounds, any of which may be null. */
static PyObject *new_range(PyTypeObject *type, PyObject *start, PyObject *stop, PyObject *step) {
    /* The length is -((start - stop) // step), or none. */
    PyObject *length =
        start == NULL || stop == NULL || step == NULL
            ? NULL
            : cpy_then(cpy_then_with(PyNumber_Subtract(start, stop), PyNumber_FloorDivide, step),
                       PyNumber_Negative);
    if (length != NULL && long_is_negative(length)) {
        Py_SETREF(length, PyLong_FromLong(0));
    }
    range_object *self = length == NULL ? NULL : PyObject_New(range_object, type);
    if (self != NULL) {
        *self = (range_object){self->ob_base, Py_NewRef(start), Py_NewRef(stop), Py_NewRef(step),
                               Py_NewRef(length)};
    }
    Py_XDECREF(start);
    Py_XDECREF(stop);
    Py_XDECREF(step);
    Py_XDECREF(length);
    return (PyObject *)self;
}

static PyObject *range_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *given[] = {Py_False, Py_False, Py_True}, *bounds[3] = {NULL};
    if (!_PyArg_NoKeywords("range", kwargs) ||
        !PyArg_UnpackTuple(args, "range", 1, 3, &given[Py_SIZE(args) == 1], &given[1], &given[2])) {
        return NULL;
    }
    for (int index = 0; index < 3 && (bounds[index] = PyNumber_Index(given[index])) != NULL;) {
        index++;
    }
    if (bounds[2] != NULL && long_size(bounds[2]) == 0) {
        bounds[2] = PyErr_Format(PyExc_ValueError, "range() arg 3 must not be zero");
    }
    return new_range(type, bounds[0], bounds[1], bounds[2]);
}

/* Takes over `index`, which may be null or out of range. */
static PyObject *value_at(PyObject *self, PyObject *index) {
    return cpy_then_with(cpy_then_with(index, PyNumber_Multiply, RANGE(self)->step), PyNumber_Add,
                         RANGE(self)->start);
}

static bool has_index(PyObject *self, PyObject *index) {
    return !long_is_negative(index) && cpy_long_compare(index, RANGE(self)->length) < 0;
}

static PyObject *range_subscript(PyObject *self, PyObject *key) {
    PyObject *start, *stop, *step;
    if (PySlice_Check(key)) {
        return _PySlice_GetLongIndices((PySliceObject *)key, RANGE(self)->length, &start, &stop,
                                       &step) < 0
                   ? NULL
                   : new_range(&PyRange_Type, value_at(self, start), value_at(self, stop),
                               cpy_then_with(step, PyNumber_Multiply, RANGE(self)->step));
    }
    PyObject *index =
        PyIndex_Check(key)
            ? PyNumber_Index(key)
            : PyErr_Format(PyExc_TypeError, "range indices must be integers or slices, not %.200s",
                           cpy_type_name(key));
    if (index != NULL && long_is_negative(index)) {
        index = cpy_then_with(index, PyNumber_Add, RANGE(self)->length);
    }
    if (index != NULL && !has_index(self, index)) {
        Py_SETREF(index, PyErr_Format(PyExc_IndexError, "range object index out of range"));
    }
    return value_at(self, index);
}

static PyObject *range_item(PyObject *self, Py_ssize_t index) {
    PyObject *result = PyLong_FromSsize_t(index);
    if (result != NULL) {
        Py_SETREF(result, range_subscript(self, result));
    }
    return result;
}

static Py_ssize_t range_length(PyObject *self) { return PyLong_AsSsize_t(RANGE(self)->length); }
static int range_truth(PyObject *self) { return long_size(RANGE(self)->length) != 0; }
static bool is_plain_int(PyObject *value) {
    return PyLong_CheckExact(value) || PyBool_Check(value);
}

/* None if the int is not there. */
static PyObject *index_of(PyObject *self, PyObject *value) {
    PyObject *pair = cpy_then_with(PyNumber_Subtract(value, RANGE(self)->start), PyNumber_Divmod,
                                   RANGE(self)->step);
    if (pair != NULL) {
        Py_SETREF(pair, long_size(PyTuple_GET_ITEM(pair, 1)) == 0 &&
                                has_index(self, PyTuple_GET_ITEM(pair, 0))
                            ? Py_NewRef(PyTuple_GET_ITEM(pair, 0))
                            : Py_None);
    }
    return pair;
}

static int range_contains(PyObject *self, PyObject *value) {
    if (!is_plain_int(value)) {
        Py_ssize_t count = PySequence_Count(self, value);
        return count < 0 ? -1 : count > 0;
    }
    PyObject *index = index_of(self, value);
    bool found = index != Py_None;
    return cpy_status(index) < 0 ? -1 : found;
}

static PyObject *range_count(PyObject *self, PyObject *value) {
    return cpy_size_or_error(is_plain_int(value) ? range_contains(self, value)
                                                 : PySequence_Count(self, value));
}

static PyObject *range_index(PyObject *self, PyObject *value) {
    PyObject *index = is_plain_int(value) ? index_of(self, value)
                                          : cpy_size_or_error(PySequence_Index(self, value));
    return index != Py_None ? index : PyErr_Format(PyExc_ValueError, "%R is not in range", value);
}

/* What equality and the hash go by: the parts that make a difference to the items. */
static PyObject *identity(PyObject *self) {
    range_object *range = RANGE(self);
    return PyTuple_Pack(3, range->length, range_truth(self) ? range->start : Py_None,
                        cpy_long_compare(range->length, Py_True) > 0 ? range->step : Py_None);
}

static Py_hash_t range_hash(PyObject *self) { return cpy_hash_of(identity(self)); }

static PyObject *range_compare(PyObject *a, PyObject *b, int op) {
    if ((op != Py_EQ && op != Py_NE) || !PyRange_Check(b)) {
        return Py_NotImplemented;
    }
    return cpy_compare_owned(identity(a), identity(b), op);
}

static PyObject *range_repr(PyObject *self) {
    return PyUnicode_FromFormat(
        cpy_long_compare(RANGE(self)->step, Py_True) == 0 ? "range(%R, %R)" : "range(%R, %R, %R)",
        RANGE(self)->start, RANGE(self)->stop, RANGE(self)->step);
}

static PyObject *range_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("O(OOO)", Py_TYPE(self), RANGE(self)->start, RANGE(self)->stop,
                         RANGE(self)->step);
}

static PyObject *short_next(PyObject *self) {
    cpy_range_iterator *iterator = (cpy_range_iterator *)self;
    if (iterator->left == 0) {
        return NULL;
    }
    int64_t value = iterator->next;
    iterator->next += --iterator->left != 0 ? iterator->step : 0;
    return PyLong_FromLongLong(value);
}

static PyObject *short_remaining(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromLongLong(((cpy_range_iterator *)self)->left);
}

/* The iterator over a large range is a copy of it that shrinks. */
static PyObject *long_next(PyObject *self) {
    PyObject *following =
        range_truth(self) ? PyNumber_Add(RANGE(self)->start, RANGE(self)->step) : NULL;
    PyObject *left = following == NULL ? NULL : PyNumber_Subtract(RANGE(self)->length, Py_True),
             *value = RANGE(self)->start;
    if (left == NULL) {
        Py_XDECREF(following);
        return NULL;
    }
    RANGE(self)->start = following;
    Py_SETREF(RANGE(self)->length, left);
    return value;
}

static PyObject *long_remaining(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_NewRef(RANGE(self)->length);
}

static PyMethodDef short_methods[] = {CPY_METHOD("__length_hint__", short_remaining, METH_NOARGS),
                                      {0}};
static PyMethodDef long_methods[] = {CPY_METHOD("__length_hint__", long_remaining, METH_NOARGS),
                                     {0}};

PyTypeObject PyRangeIter_Type = {
    CPY_TYPE("range_iterator", sizeof(cpy_range_iterator), 0),
    .tp_dealloc = cpy_free_object,
    .tp_iter = PyObject_SelfIter,
    .tp_iternext = short_next,
    .tp_methods = short_methods,
};
PyTypeObject PyLongRangeIter_Type = {
    CPY_TYPE("longrange_iterator", sizeof(range_object), 0),
    .tp_dealloc = cpy_dealloc_fields,
    .tp_iter = PyObject_SelfIter,
    .tp_iternext = long_next,
    .tp_methods = long_methods,
};

static PyObject *range_iter(PyObject *self) {
    range_object *range = RANGE(self);
    if ((_PyLong_NumBits(range->start) | _PyLong_NumBits(range->stop) |
         _PyLong_NumBits(range->step) | _PyLong_NumBits(range->length)) >= 64) {
        return new_range(&PyLongRangeIter_Type, Py_NewRef(range->start), Py_NewRef(range->stop),
                         Py_NewRef(range->step));
    }
    cpy_range_iterator *iterator = PyObject_New(cpy_range_iterator, &PyRangeIter_Type);
    if (iterator != NULL) {
        *iterator =
            (cpy_range_iterator){iterator->ob_base, PyLong_AsLongLong(range->start),
                                 PyLong_AsLongLong(range->step), PyLong_AsLongLong(range->length)};
    }
    return (PyObject *)iterator;
}

static PyObject *range_reversed(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_then(
        new_range(&PyRange_Type, value_at(self, PyNumber_Subtract(RANGE(self)->length, Py_True)),
                  value_at(self, PyLong_FromLong(-1)), PyNumber_Negative(RANGE(self)->step)),
        range_iter);
}

static PyMethodDef range_methods[] = {
    CPY_METHOD("__reduce__", range_reduce, METH_NOARGS),
    CPY_METHOD("__reversed__", range_reversed, METH_NOARGS),
    CPY_METHOD("count", range_count, METH_O),
    CPY_METHOD("index", range_index, METH_O),
    {0},
};
static PyMemberDef range_members[] = {
    CPY_FIELD("start", range_object, start, Py_READONLY),
    CPY_FIELD("stop", range_object, stop, Py_READONLY),
    CPY_FIELD("step", range_object, step, Py_READONLY),
    {0},
};
static PyNumberMethods range_as_number = {.nb_bool = range_truth};
static PySequenceMethods range_as_sequence = {
    .sq_length = range_length, .sq_item = range_item, .sq_contains = range_contains};
static PyMappingMethods range_as_mapping = {range_length, range_subscript, NULL};

PyTypeObject PyRange_Type = {
    CPY_TYPE("range", sizeof(range_object), Py_TPFLAGS_SEQUENCE),
    .tp_dealloc = cpy_dealloc_fields,
    .tp_repr = range_repr,
    .tp_as_number = &range_as_number,
    .tp_as_sequence = &range_as_sequence,
    .tp_as_mapping = &range_as_mapping,
    .tp_hash = range_hash,
    .tp_richcompare = range_compare,
    .tp_iter = range_iter,
    .tp_methods = range_methods,
    .tp_members = range_members,
    .tp_new = range_new,
};
