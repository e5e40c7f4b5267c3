/* set and frozenset, as the keys of a dict. So they iterate in insertion order. */
#include "internal.h"

typedef struct {
    PyObject ob_base;
    PyObject *dict;
} set_object;

#define KEYS(set) (((set_object *)(set))->dict)

static int add_key(PyObject *self, PyObject *key) {
    return PyDict_SetItem(KEYS(self), key, Py_None);
}
static int has_key(PyObject *self, PyObject *key) { return PyDict_Contains(KEYS(self), key); }

static int discard_key(PyObject *self, PyObject *key) {
    PyObject *value = _PyDict_Pop(KEYS(self), key, Py_False);
    return value == NULL ? -1 : value == Py_None;
}

static PyObject *make(PyTypeObject *type, PyObject *iterable) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL && ((KEYS(self) = PyDict_New()) == NULL ||
                         (iterable != NULL && cpy_for_each(iterable, add_key, self) < 0))) {
        Py_CLEAR(self);
    }
    return self;
}

static bool require(bool condition) { return condition || cpy_bad_call(); }

PyObject *PySet_New(PyObject *iterable) { return make(&PySet_Type, iterable); }
PyObject *PyFrozenSet_New(PyObject *iterable) { return make(&PyFrozenSet_Type, iterable); }
Py_ssize_t PySet_Size(PyObject *set) {
    return require(PyAnySet_Check(set)) ? PyDict_GET_SIZE(KEYS(set)) : -1;
}
int PySet_Contains(PyObject *set, PyObject *key) {
    return require(PyAnySet_Check(set)) ? has_key(set, key) : -1;
}
int PySet_Discard(PyObject *set, PyObject *key) {
    return require(PySet_Check(set)) ? discard_key(set, key) : -1;
}

/* A frozenset may be filled while nobody else has it. */
int PySet_Add(PyObject *set, PyObject *key) {
    return require(PySet_Check(set) || (PyFrozenSet_Check(set) && Py_REFCNT(set) == 1))
               ? add_key(set, key)
               : -1;
}

int PySet_Clear(PyObject *set) {
    if (!require(PySet_Check(set))) {
        return -1;
    }
    PyDict_Clear(KEYS(set));
    return 0;
}

PyObject *PySet_Pop(PyObject *set) {
    if (!require(PySet_Check(set))) {
        return NULL;
    }
    PyObject *result = PySet_Size(set) == 0 ? PyErr_Format(PyExc_KeyError, "pop from an empty set")
                                            : cpy_dict_pop_last(KEYS(set));
    if (result != NULL) {
        Py_SETREF(result, Py_NewRef(PyTuple_GET_ITEM(result, 0)));
    }
    return result;
}

static void set_dealloc(PyObject *self) {
    Py_XDECREF(KEYS(self));
    cpy_free_object(self);
}

static PyObject *set_repr(PyObject *self) {
    int again = PySet_Size(self) == 0 ? 1 : Py_ReprEnter(self);
    if (again != 0) {
        return again < 0 ? NULL
                         : PyUnicode_FromFormat(PySet_Size(self) == 0 ? "%s()" : "%s(...)",
                                                cpy_type_name(self));
    }
    PyObject *items = PySequence_List(self), *listed = items == NULL ? NULL : PyObject_Repr(items);
    PyObject *result =
        listed == NULL ? NULL : PyUnicode_Substring(listed, 1, PyUnicode_GET_LENGTH(listed) - 1);
    if (result != NULL) {
        Py_SETREF(result, PySet_CheckExact(self)
                              ? PyUnicode_FromFormat("{%U}", result)
                              : PyUnicode_FromFormat("%s({%U})", cpy_type_name(self), result));
    }
    Py_XDECREF(items);
    Py_XDECREF(listed);
    Py_ReprLeave(self);
    return result;
}

static Py_hash_t frozenset_hash(PyObject *self) {
    uint64_t sum = 0;
    PyObject *key;
    for (Py_ssize_t position = 0; PyDict_Next(KEYS(self), &position, &key, NULL);) {
        Py_hash_t hash = PyObject_Hash(key);
        if (hash == -1) {
            return -1;
        }
        sum += (uint64_t)_Py_HashBytes(&hash, sizeof hash);
    }
    return cpy_valid_hash((Py_uhash_t)sum);
}

static PyObject *set_compare(PyObject *a, PyObject *b, int op) {
    return PyAnySet_Check(b) || PyDictKeys_Check(b) || PyDictItems_Check(b)
               ? cpy_compare_as_sets(a, b, op)
               : Py_NotImplemented;
}

static PyObject *set_next(PyObject *self) {
    PyObject *key = NULL;
    return cpy_dict_step(self, &key, NULL, "Set") ? Py_NewRef(key) : NULL;
}

static PyTypeObject iterator_type = CPY_ITERATOR_TYPE("set_iterator", set_next);
static PyObject *set_iter(PyObject *self) { return cpy_dict_iterator(&iterator_type, KEYS(self)); }

/* Adds the keys of `from` that are in `other` if `shared`, or are not if `unshared`. */
static int add_selected(PyObject *to, PyObject *from, PyObject *other, bool shared, bool unshared) {
    int status = 0;
    PyObject *key;
    for (Py_ssize_t position = 0; status == 0 && PyDict_Next(KEYS(from), &position, &key, NULL);) {
        Py_INCREF(key);
        int found = has_key(other, key);
        status = found < 0 ? -1 : (found ? shared : unshared) ? add_key(to, key) : 0;
        Py_DECREF(key);
    }
    return status;
}

static PyObject *combine(PyObject *a, char op, PyObject *b) {
    if (!PyAnySet_Check(a) || !PyAnySet_Check(b)) {
        return Py_NotImplemented;
    }
    PyObject *result = PySet_Check(a) ? PySet_New(NULL) : PyFrozenSet_New(NULL);
    if (result != NULL && (add_selected(result, a, b, op == '&' || op == '|', op != '&') < 0 ||
                           add_selected(result, b, a, false, op == '|' || op == '^') < 0)) {
        Py_CLEAR(result);
    }
    return result;
}

static PyObject *combine_in_place(PyObject *self, char op, PyObject *other) {
    PyObject *result = combine(self, op, other);
    if (result == NULL || result == Py_NotImplemented) {
        return result;
    }
    PyDict_Clear(KEYS(self));
    Py_SETREF(result, PyDict_Update(KEYS(self), KEYS(result)) < 0 ? NULL : Py_NewRef(self));
    return result;
}

#define DEFINE_OPERATOR(name, op)                                                                  \
    static PyObject *name(PyObject *a, PyObject *b) { return combine(a, op, b); }                  \
    static PyObject *name##_in_place(PyObject *a, PyObject *b) {                                   \
        return combine_in_place(a, op, b);                                                         \
    }

DEFINE_OPERATOR(unite, '|')
DEFINE_OPERATOR(intersect, '&')
DEFINE_OPERATOR(subtract, '-')
DEFINE_OPERATOR(differ, '^')

static PyObject *set_add(PyObject *self, PyObject *key) {
    return cpy_none_or_error(add_key(self, key));
}
static PyObject *set_discard(PyObject *self, PyObject *key) {
    return cpy_none_or_error(discard_key(self, key));
}
static PyObject *set_remove(PyObject *self, PyObject *key) {
    return cpy_none_or_error(PyDict_DelItem(KEYS(self), key));
}
static PyObject *set_pop(PyObject *self, PyObject *Py_UNUSED(args)) { return PySet_Pop(self); }
static PyObject *set_clear(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_none_or_error(PySet_Clear(self));
}
static PyObject *set_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return combine(self, '&', self);
}

static PyObject *set_update(PyObject *self, PyObject *args) {
    int status = 0;
    for (Py_ssize_t index = 0; status == 0 && index < Py_SIZE(args); index++) {
        status = cpy_for_each(PyTuple_GET_ITEM(args, index), add_key, self);
    }
    return cpy_none_or_error(status);
}

static PyObject *set_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                         PyObject *Py_UNUSED(kwargs)) {
    return make(type, NULL);
}

static int set_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *iterable = PyTuple_New(0);
    return cpy_optional_argument("set", args, kwargs, &iterable) && PySet_Clear(self) == 0
               ? cpy_for_each(iterable, add_key, self)
               : -1;
}

static PyObject *frozenset_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *iterable = NULL;
    return cpy_optional_argument("frozenset", args, kwargs, &iterable) ? make(type, iterable)
                                                                       : NULL;
}

static PyMethodDef set_methods[] = {
    CPY_METHOD("add", set_add, METH_O),
    CPY_METHOD("clear", set_clear, METH_NOARGS),
    CPY_METHOD("copy", set_copy, METH_NOARGS),
    CPY_METHOD("discard", set_discard, METH_O),
    CPY_METHOD("pop", set_pop, METH_NOARGS),
    CPY_METHOD("remove", set_remove, METH_O),
    CPY_METHOD("update", set_update, METH_VARARGS),
    {0},
};
static PyMethodDef frozenset_methods[] = {CPY_METHOD("copy", set_copy, METH_NOARGS), {0}};

static PySequenceMethods as_sequence = {.sq_length = PySet_Size, .sq_contains = has_key};
static PyNumberMethods frozenset_as_number = {
    .nb_or = unite, .nb_and = intersect, .nb_subtract = subtract, .nb_xor = differ};
static PyNumberMethods set_as_number = {
    .nb_or = unite,
    .nb_and = intersect,
    .nb_subtract = subtract,
    .nb_xor = differ,
    .nb_inplace_or = unite_in_place,
    .nb_inplace_and = intersect_in_place,
    .nb_inplace_subtract = subtract_in_place,
    .nb_inplace_xor = differ_in_place,
};

#define SET_TYPE(name)                                                                             \
    CPY_TYPE(name, sizeof(set_object), Py_TPFLAGS_BASETYPE), .tp_dealloc = set_dealloc,            \
        .tp_repr = set_repr, .tp_as_sequence = &as_sequence, .tp_richcompare = set_compare,        \
        .tp_iter = set_iter

PyTypeObject PySet_Type = {
    SET_TYPE("set"),
    .tp_as_number = &set_as_number,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_methods = set_methods,
    .tp_init = set_init,
    .tp_new = set_new,
};

PyTypeObject PyFrozenSet_Type = {
    SET_TYPE("frozenset"),     .tp_as_number = &frozenset_as_number,
    .tp_hash = frozenset_hash, .tp_methods = frozenset_methods,
    .tp_new = frozenset_new,
};
