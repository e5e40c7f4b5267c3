/* The views of a dict, and their iterators. */
#include "internal.h"

typedef struct {
    PyObject ob_base;
    PyObject *dict;
} view_object;

#define DICT_OF(view) (((view_object *)(view))->dict)

PyObject *cpy_dict_iterator(PyTypeObject *kind, PyObject *dict) {
    PyObject *iterator = cpy_iterator_new(kind, NULL, dict);
    if (iterator != NULL) {
        ((cpy_iterator *)iterator)->size = PyDict_GET_SIZE(dict);
    }
    return iterator;
}

static bool step(cpy_iterator *iterator, PyObject **key, PyObject **value) {
    return iterator->backwards
               ? cpy_dict_previous(iterator->source, &iterator->position, key, value)
               : PyDict_Next(iterator->source, &iterator->position, key, value);
}

bool cpy_dict_step(PyObject *self, PyObject **key, PyObject **value, const char *noun) {
    cpy_iterator *iterator = (cpy_iterator *)self;
    if (iterator->source != NULL && PyDict_GET_SIZE(iterator->source) != iterator->size) {
        iterator->size = -1;
        return PyErr_Format(PyExc_RuntimeError, "%s changed size during iteration", noun);
    }
    if (iterator->source != NULL && !step(iterator, key, value)) {
        Py_CLEAR(iterator->source);
    }
    if (iterator->source != NULL && iterator->given++ == iterator->size) {
        Py_CLEAR(iterator->source);
        PyErr_Format(PyExc_RuntimeError, "%s keys changed during iteration", noun);
    }
    return iterator->source != NULL;
}

static PyObject *next_key(PyObject *self) {
    PyObject *key = NULL;
    return cpy_dict_step(self, &key, NULL, "dictionary") ? Py_NewRef(key) : NULL;
}

static PyObject *next_value(PyObject *self) {
    PyObject *value = NULL;
    return cpy_dict_step(self, NULL, &value, "dictionary") ? Py_NewRef(value) : NULL;
}

static PyObject *next_item(PyObject *self) {
    PyObject *key = NULL, *value = NULL;
    return cpy_dict_step(self, &key, &value, "dictionary") ? PyTuple_Pack(2, key, value) : NULL;
}

PyTypeObject PyDictIterKey_Type = CPY_ITERATOR_TYPE("dict_keyiterator", next_key);
PyTypeObject PyDictIterValue_Type = CPY_ITERATOR_TYPE("dict_valueiterator", next_value);
PyTypeObject PyDictIterItem_Type = CPY_ITERATOR_TYPE("dict_itemiterator", next_item);

PyTypeObject PyDictRevIterKey_Type = CPY_ITERATOR_TYPE("dict_reversekeyiterator", next_key);
PyTypeObject PyDictRevIterValue_Type = CPY_ITERATOR_TYPE("dict_reversevalueiterator", next_value);
PyTypeObject PyDictRevIterItem_Type = CPY_ITERATOR_TYPE("dict_reverseitemiterator", next_item);

static PyObject *remaining(PyObject *self, PyObject *Py_UNUSED(args)) {
    cpy_iterator iterator = *(cpy_iterator *)self;
    Py_ssize_t count = 0;
    while (iterator.source != NULL && step(&iterator, NULL, NULL)) {
        count++;
    }
    return PyLong_FromSsize_t(count);
}

PyMethodDef cpy_dict_iterator_methods[] = {CPY_METHOD("__length_hint__", remaining, METH_NOARGS),
                                           {0}};

PyObject *cpy_dict_reversed(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *iterator = cpy_dict_iterator(PyDictValues_Check(self)  ? &PyDictRevIterValue_Type
                                           : PyDictItems_Check(self) ? &PyDictRevIterItem_Type
                                                                     : &PyDictRevIterKey_Type,
                                           PyDict_Check(self) ? self : DICT_OF(self));
    if (iterator != NULL) {
        ((cpy_iterator *)iterator)->position = PY_SSIZE_T_MAX;
        ((cpy_iterator *)iterator)->backwards = true;
    }
    return iterator;
}

PyObject *cpy_dict_iter(PyObject *dict) { return cpy_dict_iterator(&PyDictIterKey_Type, dict); }

PyObject *cpy_dict_view(PyTypeObject *kind, PyObject *dict) {
    PyObject *view = _PyObject_New(kind);
    if (view != NULL) {
        DICT_OF(view) = Py_NewRef(dict);
    }
    return view;
}

static void view_dealloc(PyObject *self) {
    Py_DECREF(DICT_OF(self));
    cpy_free_object(self);
}

static Py_ssize_t view_length(PyObject *self) { return PyDict_GET_SIZE(DICT_OF(self)); }

static PyObject *view_iter(PyObject *self) {
    return cpy_dict_iterator(PyDictKeys_Check(self)     ? &PyDictIterKey_Type
                             : PyDictValues_Check(self) ? &PyDictIterValue_Type
                                                        : &PyDictIterItem_Type,
                             DICT_OF(self));
}

static PyObject *view_repr(PyObject *self) {
    int again = Py_ReprEnter(self);
    if (again != 0) {
        return again < 0 ? NULL : PyUnicode_FromString("...");
    }
    PyObject *result = PySequence_List(self);
    if (result != NULL) {
        Py_SETREF(result, PyUnicode_FromFormat("%s(%R)", cpy_type_name(self), result));
    }
    Py_ReprLeave(self);
    return result;
}

static int keys_contain(PyObject *self, PyObject *key) {
    return PyDict_Contains(DICT_OF(self), key);
}

static int items_contain(PyObject *self, PyObject *pair) {
    return PyTuple_Check(pair) && Py_SIZE(pair) == 2
               ? cpy_dict_has_item(DICT_OF(self), PyTuple_GET_ITEM(pair, 0),
                                   PyTuple_GET_ITEM(pair, 1))
               : 0;
}

static int lacks(PyObject *container, PyObject *item) {
    int found = PySequence_Contains(container, item);
    return found < 0 ? -1 : !found;
}

PyObject *cpy_compare_as_sets(PyObject *a, PyObject *b, int op) {
    if (op == Py_GT || op == Py_GE) {
        return cpy_compare_as_sets(b, a, op == Py_GT ? Py_LT : Py_LE);
    }
    Py_ssize_t extra = PyObject_Size(b) - PyObject_Size(a);
    int outside = (op == Py_LT   ? extra > 0
                   : op == Py_LE ? extra >= 0
                                 : extra == 0)
                      ? cpy_for_each(a, lacks, b)
                      : 1;
    return outside < 0 ? NULL : cpy_bool(outside == (op == Py_NE));
}

/* A set on the other side answers for itself, so that a view does not link sets in. */
static PyObject *view_compare(PyObject *a, PyObject *b, int op) {
    return PyDictKeys_Check(b) || PyDictItems_Check(b) ? cpy_compare_as_sets(a, b, op)
                                                       : Py_NotImplemented;
}

static PyObject *view_is_disjoint(PyObject *self, PyObject *other) {
    int shared = cpy_for_each(other, PySequence_Contains, self);
    return shared < 0 ? NULL : cpy_bool(!shared);
}

/* A view of values has only the last. */
PyMethodDef cpy_view_methods[] = {CPY_METHOD("isdisjoint", view_is_disjoint, METH_O),
                                  CPY_METHOD("__reversed__", cpy_dict_reversed, METH_NOARGS),
                                  {0}};

static PyObject *view_mapping(PyObject *self, void *Py_UNUSED(context)) {
    return PyDictProxy_New(DICT_OF(self));
}

PyGetSetDef cpy_view_getset[] = {CPY_GETTER("mapping", view_mapping), {0}};

#define DEFINE_OPERATOR(name, op)                                                                  \
    static PyObject *name(PyObject *a, PyObject *b) { return cpy_set_operation(a, op, b); }

DEFINE_OPERATOR(unite, '|')
DEFINE_OPERATOR(intersect, '&')
DEFINE_OPERATOR(subtract, '-')
DEFINE_OPERATOR(differ, '^')

PyNumberMethods cpy_view_as_number = {
    .nb_or = unite, .nb_and = intersect, .nb_subtract = subtract, .nb_xor = differ};

static PySequenceMethods keys_as_sequence = {.sq_length = view_length, .sq_contains = keys_contain};
static PySequenceMethods values_as_sequence = {.sq_length = view_length};
static PySequenceMethods items_as_sequence = {.sq_length = view_length,
                                              .sq_contains = items_contain};

#define VIEW_TYPE(name, sequence, compare)                                                         \
    {CPY_TYPE(name, sizeof(view_object), Py_TPFLAGS_HAVE_GC),                                      \
     .tp_dealloc = view_dealloc,                                                                   \
     .tp_traverse = cpy_traverse_first,                                                            \
     .tp_repr = view_repr,                                                                         \
     .tp_as_sequence = (sequence),                                                                 \
     .tp_richcompare = (compare),                                                                  \
     .tp_iter = view_iter}

PyTypeObject PyDictKeys_Type = VIEW_TYPE("dict_keys", &keys_as_sequence, view_compare);
PyTypeObject PyDictValues_Type = VIEW_TYPE("dict_values", &values_as_sequence, NULL);
PyTypeObject PyDictItems_Type = VIEW_TYPE("dict_items", &items_as_sequence, view_compare);
