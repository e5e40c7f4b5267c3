/* deque: a ring of references. */
#include "collections.h"

typedef struct {
    PyVarObject ob_base;
    PyObject **ring;
    Py_ssize_t first, capacity, limit; /* the limit is negative if there is none */
    size_t changes;
    PyObject *weak_references;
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
    DEQUE(self)->changes++;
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
    DEQUE(self)->ring = ring;
    DEQUE(self)->first = 0;
    DEQUE(self)->capacity = capacity;
    return 0;
}

static int put(PyObject *self, PyObject *item, bool left) {
    if (Py_SIZE(self) == DEQUE(self)->capacity && grow(self) < 0) {
        return -1;
    }
    DEQUE(self)->first = (DEQUE(self)->first - left) & (DEQUE(self)->capacity - 1);
    *slot(self, left ? 0 : Py_SIZE(self)) = Py_NewRef(item);
    Py_SET_SIZE(self, Py_SIZE(self) + 1);
    DEQUE(self)->changes++;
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

/* By the shorter way round. */
static void rotate(PyObject *self, Py_ssize_t steps) {
    Py_ssize_t size = Py_MAX(Py_SIZE(self), 1);
    steps %= size;
    steps += steps > size / 2 ? -size : steps < -size / 2 ? size : 0;
    for (; steps != 0; steps += steps < 0 ? 1 : -1) {
        PyObject *item = take(self, steps < 0);
        put(self, item, steps > 0); /* there is room */
        Py_DECREF(item);
    }
}

static PyObject *deque_rotate(PyObject *self, PyObject *args) {
    Py_ssize_t steps = 1;
    if (!PyArg_ParseTuple(args, "|n:rotate", &steps)) {
        return NULL;
    }
    rotate(self, steps);
    Py_RETURN_NONE;
}

static PyObject *deque_reverse(PyObject *self, PyObject *Py_UNUSED(args)) {
    for (Py_ssize_t low = 0, high = Py_SIZE(self) - 1; low < high; low++, high--) {
        PyObject *item = *slot(self, low);
        *slot(self, low) = *slot(self, high);
        *slot(self, high) = item;
    }
    DEQUE(self)->changes++;
    Py_RETURN_NONE;
}

static Py_ssize_t clamped(PyObject *self, Py_ssize_t index) {
    return index < 0 ? Py_MAX(index + Py_SIZE(self), 0) : Py_MIN(index, Py_SIZE(self));
}

static PyObject *deque_insert(PyObject *self, PyObject *args) {
    Py_ssize_t index;
    PyObject *item;
    if (!PyArg_ParseTuple(args, "nO:insert", &index, &item)) {
        return NULL;
    }
    if (Py_SIZE(self) == DEQUE(self)->limit) {
        return PyErr_Format(PyExc_IndexError, "deque already at its maximum size");
    }
    index = clamped(self, index);
    rotate(self, -index);
    int status = put_left(self, item);
    rotate(self, index);
    return cpy_none_or_error(status);
}

/* Searches from `*index` on, and leaves it at a match. A change meanwhile raises `complaint`. */
static int find(PyObject *self, PyObject *value, Py_ssize_t *index, Py_ssize_t stop,
                PyObject *complaint) {
    for (size_t changes = DEQUE(self)->changes; *index < stop; ++*index) {
        PyObject *item = Py_NewRef(*slot(self, *index));
        int found = PyObject_RichCompareBool(item, value, Py_EQ);
        Py_DECREF(item);
        if (found >= 0 && changes != DEQUE(self)->changes) {
            return cpy_fail(complaint, "deque mutated during iteration");
        }
        if (found != 0) {
            return found;
        }
    }
    return 0;
}

static int deque_contains(PyObject *self, PyObject *value) {
    return find(self, value, &(Py_ssize_t){0}, Py_SIZE(self), PyExc_RuntimeError);
}

static PyObject *deque_count(PyObject *self, PyObject *value) {
    Py_ssize_t count = 0, index = 0;
    int found;
    for (; (found = find(self, value, &index, Py_SIZE(self), PyExc_RuntimeError)) > 0; index++) {
        count++;
    }
    return found < 0 ? NULL : PyLong_FromSsize_t(count);
}

static Py_ssize_t place_of(PyObject *self, PyObject *value, Py_ssize_t index, Py_ssize_t stop,
                           PyObject *complaint) {
    int found = find(self, value, &index, stop, complaint);
    return found > 0    ? index
           : found == 0 ? cpy_fail(PyExc_ValueError, "%R is not in deque", value)
                        : -1;
}

static PyObject *deque_index(PyObject *self, PyObject *args) {
    PyObject *value;
    Py_ssize_t start = 0, stop = PY_SSIZE_T_MAX;
    return PyArg_ParseTuple(args, "O|O&O&:index", &value, _PyEval_SliceIndex, &start,
                            _PyEval_SliceIndex, &stop)
               ? cpy_size_or_error(place_of(self, value, clamped(self, start), clamped(self, stop),
                                            PyExc_RuntimeError))
               : NULL;
}

static void remove_at(PyObject *self, Py_ssize_t index) {
    rotate(self, -index);
    PyObject *item = take(self, true);
    rotate(self, index);
    Py_DECREF(item);
}

static PyObject *deque_remove(PyObject *self, PyObject *value) {
    Py_ssize_t index = place_of(self, value, 0, Py_SIZE(self), PyExc_IndexError);
    if (index >= 0) {
        remove_at(self, index);
    }
    return index < 0 ? NULL : Py_None;
}

static PyObject *deque_maxlen(PyObject *self, void *Py_UNUSED(context)) {
    return DEQUE(self)->limit < 0 ? Py_None : PyLong_FromSsize_t(DEQUE(self)->limit);
}

static PyObject *deque_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *copy = PyObject_CallFunction(
        (PyObject *)Py_TYPE(self), DEQUE(self)->limit < 0 ? "(O)" : "On", self, DEQUE(self)->limit);
    if (copy != NULL && !PyObject_TypeCheck(copy, &cpy_deque_type)) {
        Py_SETREF(copy, PyErr_Format(PyExc_TypeError, "%s() must return a deque, not %s",
                                     cpy_type_name(self), cpy_type_name(copy)));
    }
    return copy;
}

static PyObject *deque_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *state = PyObject_CallMethod(self, "__getstate__", NULL);
    return state == NULL ? NULL
                         : Py_BuildValue("ONNN", Py_TYPE(self),
                                         Py_BuildValue(DEQUE(self)->limit < 0 ? "()" : "()n",
                                                       DEQUE(self)->limit),
                                         state, PyObject_GetIter(self));
}

static PyObject *extended(PyObject *self, PyObject *items) {
    return deque_extend(self, items) == NULL ? NULL : Py_NewRef(self);
}

static PyObject *deque_concat(PyObject *self, PyObject *other) {
    return PyObject_TypeCheck(other, &cpy_deque_type)
               ? cpy_then_with(deque_copy(self, NULL), extended, other)
               : PyErr_Format(PyExc_TypeError, "can only concatenate deque (not \"%s\") to deque",
                              cpy_type_name(other));
}

static PyObject *repeated(PyObject *self, Py_ssize_t count) {
    if (DEQUE(self)->limit >= 0) {
        count = Py_MIN(count, DEQUE(self)->limit / Py_MAX(Py_SIZE(self), 1) + 1);
    }
    PyObject *once = PySequence_List(self);
    PyObject *all = once == NULL ? NULL : PySequence_Repeat(once, count);
    PyObject *result = all == NULL || !deque_clear(self, NULL) ? NULL : extended(self, all);
    Py_XDECREF(once);
    Py_XDECREF(all);
    return result;
}

static PyObject *deque_repeat(PyObject *self, Py_ssize_t count) {
    PyObject *copy = deque_copy(self, NULL);
    Py_XSETREF(copy, copy == NULL ? NULL : repeated(copy, count));
    return copy;
}

typedef struct {
    PyObject ob_base;
    PyObject *source;
    Py_ssize_t left;
    size_t changes;
} iterator;
#define ITERATOR(object) ((iterator *)(object))
static PyTypeObject forward_type, backward_type;

static PyObject *iterate(PyTypeObject *type, PyObject *source, Py_ssize_t skipped) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        *ITERATOR(self) =
            (iterator){*self, Py_NewRef(source), Py_SIZE(source) - skipped, DEQUE(source)->changes};
    }
    return self;
}

static PyObject *iterator_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    PyObject *source;
    Py_ssize_t skipped = 0;
    return PyArg_ParseTuple(args, "O!|n", &cpy_deque_type, &source, &skipped)
               ? iterate(type, source, clamped(source, Py_MAX(skipped, 0)))
               : NULL;
}

static void iterator_dealloc(PyObject *self) {
    Py_XDECREF(ITERATOR(self)->source);
    cpy_free_object(self);
}

static PyObject *iterator_next(PyObject *self) {
    iterator *it = ITERATOR(self);
    bool is_forward = Py_IS_TYPE(self, &forward_type);
    if (it->changes != DEQUE(it->source)->changes && (is_forward || it->left != 0)) {
        it->left = 0;
        return PyErr_Format(PyExc_RuntimeError, "deque mutated during iteration");
    }
    return it->left == 0 ? NULL
                         : Py_NewRef(*slot(it->source, is_forward ? Py_SIZE(it->source) - it->left--
                                                                  : --it->left));
}

static PyObject *iterator_left(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromSsize_t(ITERATOR(self)->left);
}

static PyObject *iterator_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *source = ITERATOR(self)->source;
    return Py_BuildValue("O(On)", Py_TYPE(self), source, Py_SIZE(source) - ITERATOR(self)->left);
}

static PyMethodDef iterator_methods[] = {CPY_METHOD("__length_hint__", iterator_left, METH_NOARGS),
                                         CPY_METHOD("__reduce__", iterator_reduce, METH_NOARGS),
                                         {0}};
#define ITERATOR_TYPE(name)                                                                        \
    {CPY_TYPE("collections." name, sizeof(iterator), Py_TPFLAGS_HAVE_GC),                          \
     .tp_dealloc = iterator_dealloc,                                                               \
     .tp_traverse = cpy_traverse_first,                                                            \
     .tp_iter = PyObject_SelfIter,                                                                 \
     .tp_iternext = iterator_next,                                                                 \
     .tp_methods = iterator_methods,                                                               \
     .tp_new = iterator_new}
static PyTypeObject forward_type = ITERATOR_TYPE("_deque_iterator"),
                    backward_type = ITERATOR_TYPE("_deque_reverse_iterator");

static PyObject *deque_iter(PyObject *self) { return iterate(&forward_type, self, 0); }
static PyObject *deque_reversed(PyObject *self, PyObject *Py_UNUSED(args)) {
    return iterate(&backward_type, self, 0);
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
    PyObject_ClearWeakRefs(self);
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
    if (value == NULL) {
        remove_at(self, index);
    } else {
        Py_SETREF(*slot(self, index), Py_NewRef(value));
    }
    return 0;
}

static PyObject *deque_repr(PyObject *self) {
    int is_inside = Py_ReprEnter(self);
    if (is_inside != 0) {
        return is_inside < 0 ? NULL : PyUnicode_FromString("[...]");
    }
    PyObject *text = PySequence_List(self);
    const char *format = DEQUE(self)->limit < 0 ? "%s(%R)" : "%s(%R, maxlen=%zd)";
    Py_XSETREF(text, text == NULL ? NULL
                                  : PyUnicode_FromFormat(format, _PyType_Name(Py_TYPE(self)), text,
                                                         DEQUE(self)->limit));
    Py_ReprLeave(self);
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
    CPY_METHOD("__reduce__", deque_reduce, METH_NOARGS),
    CPY_METHOD("__reversed__", deque_reversed, METH_NOARGS),
    CPY_METHOD("append", deque_append, METH_O),
    CPY_METHOD("appendleft", deque_appendleft, METH_O),
    CPY_METHOD("clear", deque_clear, METH_NOARGS),
    CPY_METHOD("copy", deque_copy, METH_NOARGS),
    CPY_METHOD("count", deque_count, METH_O),
    CPY_METHOD("extend", deque_extend, METH_O),
    CPY_METHOD("extendleft", deque_extendleft, METH_O),
    CPY_METHOD("index", deque_index, METH_VARARGS),
    CPY_METHOD("insert", deque_insert, METH_VARARGS),
    CPY_METHOD("pop", deque_pop, METH_NOARGS),
    CPY_METHOD("popleft", deque_popleft, METH_NOARGS),
    CPY_METHOD("remove", deque_remove, METH_O),
    CPY_METHOD("reverse", deque_reverse, METH_NOARGS),
    CPY_METHOD("rotate", deque_rotate, METH_VARARGS),
    {0},
};
static PyGetSetDef deque_getset[] = {CPY_GETTER("maxlen", deque_maxlen), {0}};
static PySequenceMethods deque_as_sequence = {.sq_length = cpy_var_size,
                                              .sq_item = deque_item,
                                              .sq_ass_item = deque_assign,
                                              .sq_concat = deque_concat,
                                              .sq_repeat = deque_repeat,
                                              .sq_contains = deque_contains,
                                              .sq_inplace_concat = extended,
                                              .sq_inplace_repeat = repeated};

PyTypeObject cpy_deque_type = {
    CPY_TYPE("collections.deque", sizeof(deque),
             Py_TPFLAGS_BASETYPE | Py_TPFLAGS_SEQUENCE | Py_TPFLAGS_HAVE_GC),
    .tp_dealloc = deque_dealloc,
    CPY_COLLECTABLE(deque_traverse, empty_out),
    .tp_repr = deque_repr,
    .tp_as_sequence = &deque_as_sequence,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_richcompare = deque_compare,
    .tp_weaklistoffset = offsetof(deque, weak_references),
    .tp_iter = deque_iter,
    .tp_methods = deque_methods,
    .tp_getset = deque_getset,
    .tp_init = deque_init,
    .tp_new = deque_new,
};
