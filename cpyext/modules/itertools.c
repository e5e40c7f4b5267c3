/* `itertools`: chain, count, islice and repeat. */
#include "stand_in.h"

typedef struct {
    PyObject ob_base;
    PyObject *source, *current; /* their meaning is each type's own */
    Py_ssize_t skip, step, left;
} iterator;
#define SELF ((iterator *)self)

/* Takes over `source` and `current`. Only the first is required. */
static PyObject *new_iterator(PyTypeObject *type, iterator fields) {
    PyObject *self = fields.source == NULL ? NULL : type->tp_alloc(type, 0);
    if (self == NULL) {
        Py_XDECREF(fields.source);
        Py_XDECREF(fields.current);
        return NULL;
    }
    fields.ob_base = *self;
    *SELF = fields;
    return self;
}

static void iterator_dealloc(PyObject *self) {
    Py_XDECREF(SELF->source);
    Py_XDECREF(SELF->current);
    cpy_free_object(self);
}

static PyObject *chain_from_iterable(PyObject *type, PyObject *parts) {
    return new_iterator((PyTypeObject *)type, (iterator){.source = PyObject_GetIter(parts)});
}
static PyObject *chain_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    return chain_from_iterable((PyObject *)type, args);
}

static PyObject *chain_next(PyObject *self) {
    for (;;) {
        PyObject *item = SELF->current == NULL ? NULL : PyIter_Next(SELF->current);
        PyObject *part = item != NULL || PyErr_Occurred() ? NULL : PyIter_Next(SELF->source);
        if (part == NULL) {
            return item;
        }
        Py_XSETREF(SELF->current, PyObject_GetIter(part));
        Py_DECREF(part);
    }
}

static PyObject *count_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *start = NULL, *step = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|OO:count", CPY_KEYWORDS("start", "step"),
                                     &start, &step)) {
        return NULL;
    }
    if ((start != NULL && !PyNumber_Check(start)) || (step != NULL && !PyNumber_Check(step))) {
        return PyErr_Format(PyExc_TypeError, "a number is required");
    }
    return new_iterator(type, (iterator){.source = step ? Py_NewRef(step) : PyLong_FromLong(1),
                                         .current = start ? Py_NewRef(start) : PyLong_FromLong(0)});
}

static PyObject *count_next(PyObject *self) {
    PyObject *value = SELF->current, *next = PyNumber_Add(value, SELF->source);
    SELF->current = next != NULL ? next : value;
    return next != NULL ? value : NULL;
}

static PyObject *count_repr(PyObject *self) {
    bool is_by_one = cpy_is_short_int(SELF->source) && cpy_short_value(SELF->source) == 1;
    return PyUnicode_FromFormat(is_by_one ? "%s(%R)" : "%s(%R, %R)", _PyType_Name(Py_TYPE(self)),
                                SELF->current, SELF->source);
}

static PyObject *repeat_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *value;
    Py_ssize_t times = PY_SSIZE_T_MAX;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "O|n:repeat", CPY_KEYWORDS("object", "times"),
                                       &value, &times)
               ? new_iterator(type, (iterator){.source = Py_NewRef(value), .left = times})
               : NULL;
}

static PyObject *repeat_next(PyObject *self) {
    if (SELF->left <= 0) {
        return NULL;
    }
    SELF->left -= SELF->left != PY_SSIZE_T_MAX;
    return Py_NewRef(SELF->source);
}

static PyObject *repeat_repr(PyObject *self) {
    return PyUnicode_FromFormat(SELF->left == PY_SSIZE_T_MAX ? "%s(%R)" : "%s(%R, %zd)",
                                _PyType_Name(Py_TYPE(self)), SELF->source, Py_MAX(SELF->left, 0));
}

static PyObject *repeat_left(PyObject *self, PyObject *Py_UNUSED(args)) {
    return SELF->left == PY_SSIZE_T_MAX ? PyErr_Format(PyExc_TypeError, "len() of unsized object")
                                        : PyLong_FromSsize_t(Py_MAX(SELF->left, 0));
}

static PyObject *islice_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    PyObject *iterable, *first, *second = NULL, *third = NULL;
    if (!PyArg_UnpackTuple(args, "islice", 2, 4, &iterable, &first, &second, &third)) {
        return NULL;
    }
    PyObject *slice =
        second == NULL ? PySlice_New(NULL, first, NULL) : PySlice_New(first, second, third);
    Py_ssize_t start, stop, step;
    int status = slice == NULL ? -1 : PySlice_Unpack(slice, &start, &stop, &step);
    Py_XDECREF(slice);
    if (status < 0 || start < 0 || stop < 0 || step < 0) {
        return PyErr_Format(
            PyExc_ValueError,
            "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.");
    }
    return new_iterator(type, (iterator){.source = PyObject_GetIter(iterable),
                                         .skip = start,
                                         .step = step,
                                         .left = Py_MAX(start, stop)});
}

static PyObject *islice_next(PyObject *self) {
    for (PyObject *item; SELF->left > 0 && (item = PyIter_Next(SELF->source)) != NULL;) {
        SELF->left--;
        if (SELF->skip-- == 0) {
            SELF->skip = SELF->step - 1;
            return item;
        }
        Py_DECREF(item);
    }
    return NULL;
}

#define ITERATOR_TYPE(name, methods, repr)                                                         \
    {CPY_TYPE("itertools." #name, sizeof(iterator), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),     \
     .tp_dealloc = iterator_dealloc,                                                               \
     .tp_traverse = cpy_traverse_two,                                                              \
     .tp_repr = (repr),                                                                            \
     .tp_iter = PyObject_SelfIter,                                                                 \
     .tp_iternext = name##_next,                                                                   \
     .tp_methods = (methods),                                                                      \
     .tp_new = name##_new}

static PyMethodDef chain_methods[] = {
    CPY_CLASS_METHOD("from_iterable", chain_from_iterable, METH_O), CPY_CLASS_GETITEM, {0}};
static PyMethodDef repeat_methods[] = {CPY_METHOD("__length_hint__", repeat_left, METH_NOARGS),
                                       {0}};
static PyTypeObject types[] = {
    ITERATOR_TYPE(chain, chain_methods, NULL), ITERATOR_TYPE(count, NULL, count_repr),
    ITERATOR_TYPE(islice, NULL, NULL), ITERATOR_TYPE(repeat, repeat_methods, repeat_repr)};

PyObject *cpy_init_itertools(void) {
    return cpy_with_types(cpy_stand_in("itertools", NULL),
                          CPY_TYPES(types, types + 1, types + 2, types + 3));
}
