/* tuple. */
#include "internal.h"

PyTupleObject cpy_empty_tuple = {{CPY_STATIC(&PyTuple_Type), 0}, {NULL}};

PyObject *PyTuple_New(Py_ssize_t size) {
    PyObject *tuple = size == 0 ? (PyObject *)&cpy_empty_tuple
                                : PyObject_GC_NewVar(PyObject, &PyTuple_Type, size);
    if (tuple != NULL) {
        PyObject_GC_Track(tuple);
    }
    return tuple;
}

PyObject *cpy_tuple_from_array(PyObject *const *items, Py_ssize_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t index = 0; tuple != NULL && index < count; index++) {
        PyTuple_SET_ITEM(tuple, index, Py_NewRef(items[index]));
    }
    return tuple;
}

PyObject *PyTuple_Pack(Py_ssize_t size, ...) {
    PyObject *tuple = PyTuple_New(size);
    va_list items;
    va_start(items, size);
    for (Py_ssize_t index = 0; tuple != NULL && index < size; index++) {
        PyTuple_SET_ITEM(tuple, index, Py_NewRef(va_arg(items, PyObject *)));
    }
    va_end(items);
    return tuple;
}

Py_ssize_t PyTuple_Size(PyObject *tuple) {
    return PyTuple_Check(tuple) ? Py_SIZE(tuple) : cpy_status(cpy_bad_call());
}

PyObject *PyTuple_GetItem(PyObject *tuple, Py_ssize_t index) {
    if (!PyTuple_Check(tuple)) {
        return cpy_bad_call();
    }
    return (size_t)index < (size_t)Py_SIZE(tuple)
               ? PyTuple_GET_ITEM(tuple, index)
               : PyErr_Format(PyExc_IndexError, "tuple index out of range");
}

int PyTuple_SetItem(PyObject *tuple, Py_ssize_t index, PyObject *item) {
    if (!PyTuple_Check(tuple) || Py_REFCNT(tuple) != 1) {
        Py_XDECREF(item);
        return cpy_status(cpy_bad_call());
    }
    if ((size_t)index >= (size_t)Py_SIZE(tuple)) {
        Py_XDECREF(item);
        return cpy_fail(PyExc_IndexError, "tuple assignment index out of range");
    }
    Py_XSETREF(PyTuple_GET_ITEM(tuple, index), item);
    return 0;
}

PyObject *PyTuple_GetSlice(PyObject *tuple, Py_ssize_t start, Py_ssize_t stop) {
    return tuple != NULL && PyTuple_Check(tuple)
               ? cpy_items_select(tuple, cpy_clamp(start, stop, Py_SIZE(tuple)))
               : cpy_bad_call();
}

int _PyTuple_Resize(PyObject **tuple, Py_ssize_t size) {
    PyObject *old = *tuple,
             *resized = old != NULL && PyTuple_CheckExact(old) ? PyTuple_New(size) : cpy_bad_call();
    for (Py_ssize_t index = 0; resized != NULL && index < size && index < Py_SIZE(old); index++) {
        PyTuple_SET_ITEM(resized, index, Py_XNewRef(PyTuple_GET_ITEM(old, index)));
    }
    Py_XSETREF(*tuple, resized);
    return resized == NULL ? -1 : 0;
}

static int tuple_traverse(PyObject *self, visitproc visit, void *arg) {
    for (Py_ssize_t index = 0; index < Py_SIZE(self); index++) {
        Py_VISIT(PyTuple_GET_ITEM(self, index));
    }
    return 0;
}

static void tuple_dealloc(PyObject *self) {
    for (Py_ssize_t index = Py_SIZE(self) - 1; index >= 0; index--) {
        Py_XDECREF(PyTuple_GET_ITEM(self, index));
    }
    cpy_free_object(self);
}

/* One round of xxHash for each item, which gives CPython's values. */
static Py_hash_t tuple_hash(PyObject *self) {
    enum { WIDE = sizeof(Py_uhash_t) > 4, TURN = WIDE ? 31 : 13 };
    const Py_uhash_t prime1 = (Py_uhash_t)(WIDE ? 11400714785074694791ULL : 2654435761ULL);
    const Py_uhash_t prime2 = (Py_uhash_t)(WIDE ? 14029467366897019727ULL : 2246822519ULL);
    const Py_uhash_t prime5 = (Py_uhash_t)(WIDE ? 2870177450012600261ULL : 374761393ULL);
    if (Py_EnterRecursiveCall(" while hashing")) {
        return -1;
    }
    Py_uhash_t hash = prime5;
    for (Py_ssize_t index = 0; index < Py_SIZE(self); index++) {
        Py_hash_t item = PyObject_Hash(PyTuple_GET_ITEM(self, index));
        if (item == -1) {
            return -1;
        }
        hash += (Py_uhash_t)item * prime2;
        hash = (hash << TURN | hash >> (8 * sizeof hash - TURN)) * prime1;
    }
    return cpy_valid_hash(hash + ((Py_uhash_t)Py_SIZE(self) ^ prime5 ^ 3527539));
}

static PyObject *tuple_item(PyObject *self, Py_ssize_t index) {
    return Py_XNewRef(PyTuple_GetItem(self, index));
}

static PyObject *tuple_subscript(PyObject *self, PyObject *key) {
    cpy_range range;
    cpy_key_kind kind =
        cpy_read_key(key, self, &range, "tuple indices must be integers or slices, not %.200s");
    return kind == CPY_KEY_ERROR   ? NULL
           : kind == CPY_KEY_INDEX ? tuple_item(self, range.start)
                                   : cpy_items_select(self, range);
}

PyTypeObject PyTupleIter_Type = CPY_ITERATOR_TYPE("tuple_iterator", cpy_iterator_next);
static PyObject *tuple_iter(PyObject *self) {
    return cpy_iterator_new(&PyTupleIter_Type, &PyTuple_Type, self);
}

static PyObject *tuple_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *items = PyTuple_New(0);
    if (!cpy_optional_argument("tuple", args, type->tp_init == PyTuple_Type.tp_init ? kwargs : NULL,
                               &items) ||
        (items = PySequence_Tuple(items)) == NULL) {
        return NULL;
    }
    if (type == &PyTuple_Type) {
        return items;
    }
    PyObject *self = type->tp_alloc(type, Py_SIZE(items));
    for (Py_ssize_t index = 0; self != NULL && index < Py_SIZE(items); index++) {
        PyTuple_SET_ITEM(self, index, Py_NewRef(PyTuple_GET_ITEM(items, index)));
    }
    Py_DECREF(items);
    return self;
}

static PySequenceMethods tuple_as_sequence = {
    .sq_length = cpy_var_size,
    .sq_concat = cpy_items_concat,
    .sq_repeat = cpy_items_repeat,
    .sq_item = tuple_item,
    .sq_contains = cpy_items_contain,
};
static PyMappingMethods tuple_as_mapping = {.mp_length = cpy_var_size,
                                            .mp_subscript = tuple_subscript};

static PyObject *tuple_new_arguments(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("(N)", PyTuple_GetSlice(self, 0, Py_SIZE(self)));
}

PyMethodDef cpy_tuple_methods[] = {
    CPY_CLASS_GETITEM,
    CPY_METHOD("__getnewargs__", tuple_new_arguments, METH_NOARGS),
    CPY_METHOD("index", cpy_items_index, METH_VARARGS),
    CPY_METHOD("count", cpy_items_count, METH_O),
    {0},
};

PyTypeObject PyTuple_Type = {
    CPY_TYPE("tuple", offsetof(PyTupleObject, ob_item),
             Py_TPFLAGS_BASETYPE | Py_TPFLAGS_TUPLE_SUBCLASS | Py_TPFLAGS_HAVE_GC |
                 Py_TPFLAGS_SEQUENCE),
    .tp_itemsize = sizeof(PyObject *),
    .tp_dealloc = tuple_dealloc,
    .tp_repr = cpy_items_repr,
    .tp_as_sequence = &tuple_as_sequence,
    .tp_as_mapping = &tuple_as_mapping,
    .tp_hash = tuple_hash,
    .tp_richcompare = cpy_items_compare,
    .tp_iter = tuple_iter,
    CPY_COLLECTABLE(tuple_traverse, NULL),
    .tp_new = tuple_new,
};
