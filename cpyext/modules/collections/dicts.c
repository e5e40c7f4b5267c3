/* defaultdict and OrderedDict. */
#include "collections.h"

typedef struct {
    PyDictObject dict;
    PyObject *factory;
} defaultdict;
#define FACTORY(object) (((defaultdict *)(object))->factory)

static int defaultdict_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *factory = Py_SIZE(args) == 0 ? Py_None : PyTuple_GET_ITEM(args, 0);
    if (factory != Py_None && !PyCallable_Check(factory)) {
        return cpy_fail(PyExc_TypeError, "first argument must be callable or None");
    }
    Py_XSETREF(FACTORY(self), Py_NewRef(factory));
    PyObject *rest = PyTuple_GetSlice(args, 1, PY_SSIZE_T_MAX);
    int status = rest == NULL ? -1 : PyDict_Type.tp_init(self, rest, kwargs);
    Py_XDECREF(rest);
    return status;
}

static int defaultdict_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(FACTORY(self));
    return PyDict_Type.tp_traverse(self, visit, arg);
}

static int defaultdict_clear(PyObject *self) {
    Py_CLEAR(FACTORY(self));
    return PyDict_Type.tp_clear(self);
}

static void defaultdict_dealloc(PyObject *self) {
    Py_CLEAR(FACTORY(self));
    PyDict_Type.tp_dealloc(self);
}

static PyObject *defaultdict_missing(PyObject *self, PyObject *key) {
    if (FACTORY(self) == NULL || FACTORY(self) == Py_None) {
        _PyErr_SetKeyError(key);
        return NULL;
    }
    PyObject *value = PyObject_CallNoArgs(FACTORY(self));
    if (value != NULL && PyObject_SetItem(self, key, value) < 0) {
        Py_CLEAR(value);
    }
    return value;
}

static PyObject *defaultdict_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyObject_CallFunction((PyObject *)Py_TYPE(self), "NO", cpy_or_none(FACTORY(self)), self);
}

static PyObject *defaultdict_repr(PyObject *self) {
    PyObject *text = PyDict_Type.tp_repr(self), *factory = cpy_or_none(FACTORY(self));
    int is_inside = text == NULL ? -1 : Py_ReprEnter(factory);
    const char *name = _PyType_Name(Py_TYPE(self));
    Py_XSETREF(text, is_inside < 0 ? NULL
                     : is_inside   ? PyUnicode_FromFormat("%s(..., %U)", name, text)
                                   : PyUnicode_FromFormat("%s(%R, %U)", name, factory, text));
    if (is_inside == 0) {
        Py_ReprLeave(factory);
    }
    Py_DECREF(factory);
    return text;
}

static PyObject *defaultdict_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    bool has_factory = FACTORY(self) != NULL && FACTORY(self) != Py_None;
    return Py_BuildValue("ONOON", Py_TYPE(self), PyTuple_Pack(has_factory, FACTORY(self)), Py_None,
                         Py_None,
                         cpy_then(PyObject_CallMethod(self, "items", NULL), PyObject_GetIter));
}

static PyObject *defaultdict_or(PyObject *a, PyObject *b) {
    if (!PyDict_Check(a) || !PyDict_Check(b)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    PyObject *self = PyObject_TypeCheck(a, &cpy_defaultdict_type) ? a : b;
    PyObject *result =
        PyObject_CallFunction((PyObject *)Py_TYPE(self), "NO", cpy_or_none(FACTORY(self)), a);
    if (result != NULL && PyDict_Update(result, b) < 0) {
        Py_CLEAR(result);
    }
    return result;
}

static PyNumberMethods defaultdict_as_number = {.nb_or = defaultdict_or};
static PyMethodDef defaultdict_methods[] = {
    CPY_METHOD("__missing__", defaultdict_missing, METH_O),
    CPY_METHOD("__copy__", defaultdict_copy, METH_NOARGS),
    CPY_METHOD("__reduce__", defaultdict_reduce, METH_NOARGS),
    CPY_METHOD("copy", defaultdict_copy, METH_NOARGS),
    {0},
};
static PyMemberDef defaultdict_members[] = {CPY_FIELD("default_factory", defaultdict, factory, 0),
                                            {0}};

PyTypeObject cpy_defaultdict_type = {
    CPY_SUBTYPE("collections.defaultdict", sizeof(defaultdict),
                Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC, &PyDict_Type),
    .tp_dealloc = defaultdict_dealloc,
    CPY_COLLECTABLE(defaultdict_traverse, defaultdict_clear),
    .tp_repr = defaultdict_repr,
    .tp_as_number = &defaultdict_as_number,
    .tp_methods = defaultdict_methods,
    .tp_members = defaultdict_members,
    .tp_init = defaultdict_init,
};

static PyObject *ordered_move_to_end(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *key;
    int last = 1;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|p:move_to_end", CPY_KEYWORDS("key", "last"),
                                     &key, &last)) {
        return NULL;
    }
    PyObject *value = PyObject_CallMethod((PyObject *)&PyDict_Type, "pop", "OO", self, key);
    PyObject *others = value == NULL ? NULL : last ? PyDict_New() : PyDict_Copy(self);
    if (others != NULL && !last) {
        PyDict_Clear(self);
    }
    bool failed =
        others == NULL || PyDict_SetItem(self, key, value) < 0 || PyDict_Update(self, others) < 0;
    Py_XDECREF(value);
    Py_XDECREF(others);
    return failed ? NULL : Py_None;
}

static PyObject *ordered_popitem(PyObject *self, PyObject *args, PyObject *kwargs) {
    int last = 1;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|p:popitem", CPY_KEYWORDS("last"), &last)) {
        return NULL;
    }
    PyObject *key, *value;
    if (!PyDict_Next(self, &(Py_ssize_t){0}, &key, &value)) {
        return PyErr_Format(PyExc_KeyError, "dictionary is empty");
    }
    PyObject *item = last ? cpy_dict_pop_last(self) : PyTuple_Pack(2, key, value);
    if (item != NULL && !last && PyDict_DelItem(self, key) < 0) {
        Py_CLEAR(item);
    }
    return item;
}

static PyObject *ordered_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyObject_CallOneArg((PyObject *)Py_TYPE(self), self);
}

static PyObject *ordered_repr(PyObject *self) {
    PyObject *text = PyDict_Size(self) == 0 ? PyUnicode_FromString("") : PyDict_Type.tp_repr(self);
    Py_XSETREF(text, text == NULL
                         ? NULL
                         : PyUnicode_FromFormat("%s(%U)", _PyType_Name(Py_TYPE(self)), text));
    return text;
}

static PyObject *ordered_compare(PyObject *a, PyObject *b, int op) {
    if ((op != Py_EQ && op != Py_NE) || !PyObject_TypeCheck(b, &cpy_ordered_dict_type)) {
        return PyDict_Type.tp_richcompare(a, b, op);
    }
    return cpy_compare_owned(PyDict_Items(a), PyDict_Items(b), op);
}

static PyMethodDef ordered_methods[] = {
    CPY_METHOD("__copy__", ordered_copy, METH_NOARGS),
    CPY_METHOD("copy", ordered_copy, METH_NOARGS),
    CPY_METHOD("move_to_end", ordered_move_to_end, METH_WITH_KEYWORDS),
    CPY_METHOD("popitem", ordered_popitem, METH_WITH_KEYWORDS),
    {0},
};

PyTypeObject cpy_ordered_dict_type = {
    CPY_SUBTYPE("collections.OrderedDict", sizeof(PyDictObject), Py_TPFLAGS_BASETYPE, &PyDict_Type),
    .tp_repr = ordered_repr,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_richcompare = ordered_compare,
    .tp_methods = ordered_methods,
};
