/* deque: a ring of references. */
#include "collections.h"

typedef struct {
    PyVarObject ob_base;
    PyObject **ring;
    Py_ssize_t first, capacity, limit; /* the limit is negative if there is none */
} deque;
#define DEQUE(object) ((deque *)(object))

static PyObject **slot(PyObject *self, Py_ssize_t index) {
    return &DEQUE(self)->ring[(DEQUE(self)->first + index) & (DEQUE(self)->capacity - 1)];
}

static PyObject *take(PyObject *self, bool left) {
    if (Py_SIZE(self) == 0) {
        return PyErr_Format(PyExc_IndexError, "pop from an empty deque");
    }
    PyObject *item = *slot(self, left ? 0 : Py_SIZE(self) - 1);
    DEQUE(self)->first = (DEQUE(self)->first + left) & (DEQUE(self)->capacity - 1);
    Py_SET_SIZE(self, Py_SIZE(self) - 1);
    return item;
}

static int grow(PyObject *self) {
    Py_ssize_t capacity = Py_MAX(8, 2 * DEQUE(self)->capacity);
    PyObject **ring = PyMem_New(PyObject *, capacity);
    if (ring == NULL) {
        return cpy_status(PyErr_NoMemory());
    }
    for (Py_ssize_t index = 0; index < Py_SIZE(self); index++) {
        ring[index] = *slot(self, index);
    }
    PyMem_Free(DEQUE(self)->ring);
    *DEQUE(self) = (deque){DEQUE(self)->ob_base, ring, 0, capacity, DEQUE(self)->limit};
    return 0;
}

static int put(PyObject *self, PyObject *item, bool left) {
    if (Py_SIZE(self) == DEQUE(self)->capacity && grow(self) < 0) {
        return -1;
    }
    DEQUE(self)->first = (DEQUE(self)->first - left) & (DEQUE(self)->capacity - 1);
    *slot(self, left ? 0 : Py_SIZE(self)) = Py_NewRef(item);
    Py_SET_SIZE(self, Py_SIZE(self) + 1);
    return (size_t)Py_SIZE(self) > (size_t)DEQUE(self)->limit ? cpy_status(take(self, !left)) : 0;
}

static int put_right(PyObject *self, PyObject *item) { return put(self, item, false); }
static int put_left(PyObject *self, PyObject *item) { return put(self, item, true); }

static PyObject *put_all(PyObject *self, PyObject *source, int (*put_one)(PyObject *, PyObject *)) {
    PyObject *items = source == self ? PySequence_List(self) : Py_NewRef(source);
    int status = items == NULL ? -1 : cpy_for_each(items, put_one, self);
    Py_XDECREF(items);
    return cpy_none_or_error(status);
}

static PyObject *deque_append(PyObject *self, PyObject *item) {
    return cpy_none_or_error(put_right(self, item));
}
static PyObject *deque_appendleft(PyObject *self, PyObject *item) {
    return cpy_none_or_error(put_left(self, item));
}
static PyObject *deque_extend(PyObject *self, PyObject *items) {
    return put_all(self, items, put_right);
}
static PyObject *deque_extendleft(PyObject *self, PyObject *items) {
    return put_all(self, items, put_left);
}
static PyObject *deque_pop(PyObject *self, PyObject *Py_UNUSED(args)) { return take(self, false); }
static PyObject *deque_popleft(PyObject *self, PyObject *Py_UNUSED(args)) {
    return take(self, true);
}

static PyObject *deque_clear(PyObject *self, PyObject *Py_UNUSED(args)) {
    while (Py_SIZE(self) > 0) {
        Py_DECREF(take(self, false));
    }
    Py_RETURN_NONE;
}

static PyObject *deque_rotate(PyObject *self, PyObject *args) {
    Py_ssize_t steps = 1;
    if (!PyArg_ParseTuple(args, "|n:rotate", &steps)) {
        return NULL;
    }
    for (steps %= Py_MAX(Py_SIZE(self), 1); steps != 0; steps += steps < 0 ? 1 : -1) {
        PyObject *item = take(self, steps < 0);
        put(self, item, steps > 0); /* there is room */
        Py_DECREF(item);
    }
    Py_RETURN_NONE;
}

static PyObject *deque_maxlen(PyObject *self, void *Py_UNUSED(context)) {
    return DEQUE(self)->limit < 0 ? Py_None : PyLong_FromSsize_t(DEQUE(self)->limit);
}

static PyObject *deque_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyObject_CallFunction((PyObject *)Py_TYPE(self), "ON", self, deque_maxlen(self, NULL));
}

static PyObject *deque_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                           PyObject *Py_UNUSED(kwargs)) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        DEQUE(self)->limit = -1;
    }
    return self;
}

static int deque_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *items = NULL, *maxlen = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|OO:deque", CPY_KEYWORDS("iterable", "maxlen"),
                                     &items, &maxlen)) {
        return -1;
    }
    Py_ssize_t limit = maxlen == Py_None ? -1 : PyLong_AsSsize_t(maxlen);
    if (maxlen != Py_None && limit < 0) {
        return PyErr_Occurred() ? -1 : cpy_fail(PyExc_ValueError, "maxlen must be non-negative");
    }
    deque_clear(self, NULL);
    DEQUE(self)->limit = limit;
    return items == NULL ? 0 : cpy_status(deque_extend(self, items));
}

static int deque_traverse(PyObject *self, visitproc visit, void *arg) {
    for (Py_ssize_t index = 0; index < Py_SIZE(self); index++) {
        Py_VISIT(*slot(self, index));
    }
    return 0;
}

static int empty_out(PyObject *self) { return cpy_status(deque_clear(self, NULL)); }

static void deque_dealloc(PyObject *self) {
    deque_clear(self, NULL);
    PyMem_Free(DEQUE(self)->ring);
    cpy_free_object(self);
}

static PyObject *deque_item(PyObject *self, Py_ssize_t index) {
    return (size_t)index < (size_t)Py_SIZE(self)
               ? Py_NewRef(*slot(self, index))
               : PyErr_Format(PyExc_IndexError, "deque index out of range");
}

static int deque_assign(PyObject *self, Py_ssize_t index, PyObject *value) {
    if (cpy_status(deque_item(self, index)) < 0) {
        return -1;
    }
    PyObject *old = *slot(self, index);
    *slot(self, index) = Py_XNewRef(value);
    if (value == NULL) {
        for (Py_SET_SIZE(self, Py_SIZE(self) - 1); index < Py_SIZE(self); index++) {
            *slot(self, index) = *slot(self, index + 1);
        }
    }
    Py_DECREF(old);
    return 0;
}

static PyObject *deque_repr(PyObject *self) {
    PyObject *text = PySequence_List(self);
    const char *format = DEQUE(self)->limit < 0 ? "%s(%R)" : "%s(%R, maxlen=%zd)";
    Py_XSETREF(text, text == NULL ? NULL
                                  : PyUnicode_FromFormat(format, _PyType_Name(Py_TYPE(self)), text,
                                                         DEQUE(self)->limit));
    return text;
}

static PyObject *deque_compare(PyObject *a, PyObject *b, int op) {
    if (!PyObject_TypeCheck(b, &cpy_deque_type)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    return cpy_compare_owned(PySequence_List(a), PySequence_List(b), op);
}

static PyMethodDef deque_methods[] = {
    CPY_CLASS_GETITEM,
    CPY_METHOD("__copy__", deque_copy, METH_NOARGS),
    CPY_METHOD("append", deque_append, METH_O),
    CPY_METHOD("appendleft", deque_appendleft, METH_O),
    CPY_METHOD("clear", deque_clear, METH_NOARGS),
    CPY_METHOD("copy", deque_copy, METH_NOARGS),
    CPY_METHOD("extend", deque_extend, METH_O),
    CPY_METHOD("extendleft", deque_extendleft, METH_O),
    CPY_METHOD("pop", deque_pop, METH_NOARGS),
    CPY_METHOD("popleft", deque_popleft, METH_NOARGS),
    CPY_METHOD("rotate", deque_rotate, METH_VARARGS),
    {0},
};
static PyGetSetDef deque_getset[] = {CPY_GETTER("maxlen", deque_maxlen), {0}};
static PySequenceMethods deque_as_sequence = {
    .sq_length = cpy_var_size, .sq_item = deque_item, .sq_ass_item = deque_assign};

PyTypeObject cpy_deque_type = {
    CPY_TYPE("collections.deque", sizeof(deque),
             Py_TPFLAGS_BASETYPE | Py_TPFLAGS_SEQUENCE | Py_TPFLAGS_HAVE_GC),
    .tp_dealloc = deque_dealloc,
    CPY_COLLECTABLE(deque_traverse, empty_out),
    .tp_repr = deque_repr,
    .tp_as_sequence = &deque_as_sequence,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_richcompare = deque_compare,
    .tp_iter = PySeqIter_New,
    .tp_methods = deque_methods,
    .tp_getset = deque_getset,
    .tp_init = deque_init,
    .tp_new = deque_new,
};
