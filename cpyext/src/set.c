/* set and frozenset, as the keys of a dict. So they iterate in insertion order. */
#include "shared.h"

typedef struct {
    PyObject ob_base;
    PyObject *dict, *weakrefs;
} set_object;

#define KEYS(set) (((set_object *)(set))->dict)

PyObject *cpy_set_keys(PyObject *set) { return KEYS(set); }

/* An iterator may keep the dict alive. */
static void set_dealloc(PyObject *self) {
    if (KEYS(self) != NULL) {
        cpy_disown(((PyDictObject *)KEYS(self))->_share);
    }
    PyObject_ClearWeakRefs(self);
    Py_XDECREF(KEYS(self));
    cpy_free_object(self);
}

static int add_key(PyObject *self, PyObject *key) {
    return PyDict_SetItem(KEYS(self), key, Py_None);
}
static int has_key(PyObject *self, PyObject *key) { return PyDict_Contains(KEYS(self), key); }

static int discard_key(PyObject *self, PyObject *key) {
    PyObject *value = _PyDict_Pop(KEYS(self), key, Py_False);
    return value == NULL ? -1 : value == Py_None;
}

/* A set's keys, and a dict's, are not hashed again. */
static int add_all(PyObject *self, PyObject *iterable) {
    PyObject *source = PyAnySet_Check(iterable) ? KEYS(iterable) : iterable, *key;
    if (!PyDict_CheckExact(source) || ((PyDictObject *)source)->_share != NULL) {
        return cpy_for_each(iterable, add_key, self);
    }
    int status = 0;
    Py_hash_t hash;
    for (Py_ssize_t at = 0; status == 0 && _PyDict_Next(source, &at, &key, NULL, &hash);) {
        status = _PyDict_SetItem_KnownHash(KEYS(self), Py_NewRef(key), Py_None, hash);
        Py_DECREF(key);
    }
    return status;
}

static PyObject *make(PyTypeObject *type, PyObject *iterable) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL && ((KEYS(self) = PyDict_New()) == NULL ||
                         (iterable != NULL && add_all(self, iterable) < 0))) {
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

int _PySet_Update(PyObject *set, PyObject *iterable) {
    return require(PyAnySet_Check(set)) ? add_all(set, iterable) : -1;
}

int _PySet_NextEntry(PyObject *set, Py_ssize_t *position, PyObject **key, Py_hash_t *hash) {
    return require(PyAnySet_Check(set)) ? _PyDict_Next(KEYS(set), position, key, NULL, hash) : -1;
}

/* A set is looked for as the frozenset that equals it. */
static int with_frozen_key(objobjproc action, PyObject *self, PyObject *key) {
    key = PySet_Check(key) && Py_TYPE(key)->tp_hash == PyObject_HashNotImplemented
              ? PyFrozenSet_New(key)
              : Py_NewRef(key);
    int result = key == NULL ? -1 : action(self, key);
    Py_XDECREF(key);
    return result;
}

static int set_contains(PyObject *self, PyObject *key) {
    return with_frozen_key(has_key, self, key);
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

/* The order does not matter, and the result is CPython's. */
static Py_hash_t frozenset_hash(PyObject *self) {
    Py_uhash_t hash = ((Py_uhash_t)PySet_Size(self) + 1) * 1927868237;
    Py_hash_t each;
    for (Py_ssize_t position = 0; _PyDict_Next(KEYS(self), &position, NULL, NULL, &each);) {
        hash ^= ((Py_uhash_t)each ^ 89869747 ^ (Py_uhash_t)each << 16) * 3644798167u;
    }
    return cpy_valid_hash((hash ^ hash >> 11 ^ hash >> 25) * 69069 + 907133923);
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

PyTypeObject PySetIter_Type = CPY_ITERATOR_TYPE("set_iterator", set_next);
static PyObject *set_iter(PyObject *self) { return cpy_dict_iterator(&PySetIter_Type, KEYS(self)); }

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
    if (result != NULL &&
        (add_selected(result, a, b, op == '&' || op == '|', op != '&') < 0 ||
         ((op == '|' || op == '^') && add_selected(result, b, a, false, true) < 0))) {
        Py_CLEAR(result);
    }
    return result;
}

static int drop_key(PyObject *self, PyObject *key) { return discard_key(self, key) < 0 ? -1 : 0; }

static int toggle_key(PyObject *self, PyObject *key) {
    int removed = discard_key(self, key);
    return removed == 0 ? add_key(self, key) : Py_MIN(removed, 0);
}

static PyObject *combine_in_place(PyObject *self, char op, PyObject *other) {
    if (op != '&' && self != other && PyAnySet_Check(other)) {
        return (op == '|' ? add_all(self, other)
                          : cpy_for_each(other, op == '-' ? drop_key : toggle_key, self)) < 0
                   ? NULL
                   : Py_NewRef(self);
    }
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
    return cpy_none_or_error(with_frozen_key(discard_key, self, key));
}
static PyObject *set_remove(PyObject *self, PyObject *key) {
    int removed = with_frozen_key(discard_key, self, key);
    if (removed == 0) {
        _PyErr_SetKeyError(key);
    }
    return removed > 0 ? Py_None : NULL;
}
static PyObject *set_pop(PyObject *self, PyObject *Py_UNUSED(args)) { return PySet_Pop(self); }
static PyObject *set_clear(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_none_or_error(PySet_Clear(self));
}
static PyObject *set_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return make(PySet_Check(self) ? &PySet_Type : &PyFrozenSet_Type, self);
}

static PyObject *set_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                         PyObject *Py_UNUSED(kwargs)) {
    return make(type, NULL);
}

static int set_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *iterable = PyTuple_New(0);
    return cpy_optional_argument("set", args, kwargs, &iterable) && PySet_Clear(self) == 0
               ? add_all(self, iterable)
               : -1;
}

static PyObject *frozenset_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *iterable = NULL;
    if (!cpy_optional_argument("frozenset", args,
                               type->tp_init == PyFrozenSet_Type.tp_init ? kwargs : NULL,
                               &iterable)) {
        return NULL;
    }
    bool is_same =
        type == &PyFrozenSet_Type && iterable != NULL && PyFrozenSet_CheckExact(iterable);
    return is_same ? Py_NewRef(iterable) : make(type, iterable);
}

static PyObject *as_set(PyObject *iterable) {
    return PyAnySet_Check(iterable) ? Py_NewRef(iterable) : PySet_New(iterable);
}

PyObject *cpy_set_operation(PyObject *a, char op, PyObject *b) {
    PyObject *left = PySet_New(a), *right = left == NULL ? NULL : as_set(b),
             *result = right == NULL ? NULL : combine_in_place(left, op, right);
    Py_XDECREF(left);
    Py_XDECREF(right);
    return result;
}

static PyObject *combine_all(PyObject *self, char op, PyObject *const *others, Py_ssize_t count,
                             bool in_place) {
    PyObject *result = in_place ? Py_NewRef(self) : set_copy(self, NULL);
    for (Py_ssize_t index = 0; result != NULL && index < count; index++) {
        PyObject *other = as_set(others[index]);
        Py_SETREF(result, other == NULL ? NULL : combine_in_place(result, op, other));
        Py_XDECREF(other);
    }
    return in_place ? cpy_none_or_error(cpy_status(result)) : result;
}

#define DEFINE_METHOD(name, op, in_place)                                                          \
    static PyObject *set_##name(PyObject *self, PyObject *const *others, Py_ssize_t count) {       \
        return combine_all(self, op, others, count, in_place);                                     \
    }

DEFINE_METHOD(union, '|', false)
DEFINE_METHOD(update, '|', true)
DEFINE_METHOD(intersection, '&', false)
DEFINE_METHOD(intersection_update, '&', true)
DEFINE_METHOD(difference, '-', false)
DEFINE_METHOD(difference_update, '-', true)

static PyObject *set_symmetric_difference(PyObject *self, PyObject *other) {
    return combine_all(self, '^', &other, 1, false);
}
static PyObject *set_symmetric_difference_update(PyObject *self, PyObject *other) {
    return combine_all(self, '^', &other, 1, true);
}

static PyObject *set_isdisjoint(PyObject *self, PyObject *other) {
    int shared = cpy_for_each(other, has_key, self);
    return shared < 0 ? NULL : cpy_bool(!shared);
}

static PyObject *compare_with(PyObject *self, PyObject *iterable, int op) {
    PyObject *other = as_set(iterable);
    Py_XSETREF(other, other == NULL ? NULL : cpy_compare_as_sets(self, other, op));
    return other;
}

static PyObject *set_issubset(PyObject *self, PyObject *other) {
    return compare_with(self, other, Py_LE);
}
static PyObject *set_issuperset(PyObject *self, PyObject *other) {
    return compare_with(self, other, Py_GE);
}

static PyObject *set_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("O(N)N", Py_TYPE(self), PyDict_Keys(KEYS(self)), _PyObject_GetState(self));
}

#define METHOD(name, flags) CPY_METHOD(#name, set_##name, flags)
#define SHARED_METHODS                                                                             \
    CPY_CLASS_GETITEM, CPY_METHOD("__reduce__", set_reduce, METH_NOARGS),                          \
        METHOD(copy, METH_NOARGS), METHOD(union, METH_FASTCALL),                                   \
        METHOD(intersection, METH_FASTCALL), METHOD(difference, METH_FASTCALL),                    \
        METHOD(symmetric_difference, METH_O), METHOD(isdisjoint, METH_O),                          \
        METHOD(issubset, METH_O), METHOD(issuperset, METH_O)

PyMethodDef cpy_frozenset_methods[] = {SHARED_METHODS, {0}};
PyMethodDef cpy_set_methods[] = {
    SHARED_METHODS,
    METHOD(add, METH_O),
    METHOD(clear, METH_NOARGS),
    METHOD(discard, METH_O),
    METHOD(pop, METH_NOARGS),
    METHOD(remove, METH_O),
    METHOD(update, METH_FASTCALL),
    METHOD(intersection_update, METH_FASTCALL),
    METHOD(difference_update, METH_FASTCALL),
    METHOD(symmetric_difference_update, METH_O),
    {0},
};

static PySequenceMethods as_sequence = {.sq_length = PySet_Size, .sq_contains = set_contains};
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
    CPY_TYPE(name, sizeof(set_object), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),                  \
        .tp_dealloc = set_dealloc, .tp_weaklistoffset = offsetof(set_object, weakrefs),            \
                                                                                                   \
        .tp_repr = set_repr, .tp_as_sequence = &as_sequence, .tp_richcompare = set_compare,        \
        .tp_iter = set_iter

PyTypeObject PySet_Type = {
    SET_TYPE("set"),
    ._lineage = _Py_OF_Set,
    .tp_as_number = &set_as_number,
    .tp_hash = PyObject_HashNotImplemented,
    CPY_COLLECTABLE(cpy_traverse_first, NULL),
    .tp_init = set_init,
    .tp_new = set_new,
};

PyTypeObject PyFrozenSet_Type = {
    SET_TYPE("frozenset"),
    ._lineage = _Py_OF_FrozenSet,
    .tp_as_number = &frozenset_as_number,
    .tp_hash = frozenset_hash,
    CPY_COLLECTABLE(cpy_traverse_first, NULL),
    .tp_new = frozenset_new,
};
