/* dict as a Python type: its slots and methods. */
#include "shared.h"

/* The collector empties a native dict itself, if that is garbage too. */
static int empty_out(PyObject *self) {
    cpy_dict_drop_share(self);
    PyDict_Clear(self);
    return 0;
}

static int dict_traverse(PyObject *self, visitproc visit, void *arg) {
    if (((PyDictObject *)self)->_share != NULL) {
        return cpy_traverse_share(((PyDictObject *)self)->_share, visit, arg);
    }
    PyObject *key, *value;
    for (Py_ssize_t position = 0; PyDict_Next(self, &position, &key, &value);) {
        Py_VISIT(key);
        Py_VISIT(value);
    }
    return 0;
}

static void dict_dealloc(PyObject *self) {
    cpy_dict_notify_freed(self);
    empty_out(self);
    cpy_free_object(self);
}

static PyObject *dict_subscript(PyObject *self, PyObject *key) {
    PyObject *value = PyDict_GetItemWithError(self, key);
    if (value != NULL || PyErr_Occurred()) {
        return Py_XNewRef(value);
    }
    PyObject *result = PyDict_CheckExact(self) ? NULL : cpy_special_method(self, "__missing__");
    if (result == NULL) {
        _PyErr_SetKeyError(key);
    } else {
        Py_SETREF(result, PyObject_CallOneArg(result, key));
    }
    return result;
}

static PyObject *dict_repr(PyObject *self) {
    int again = Py_ReprEnter(self);
    if (again != 0) {
        return again < 0 ? NULL : PyUnicode_FromString("{...}");
    }
    post_writer writer;
    post_writer_start(&writer);
    post_writer_text(&writer, "{");
    bool succeeded = true;
    PyObject *key, *value;
    for (Py_ssize_t position = 0; succeeded && PyDict_Next(self, &position, &key, &value);) {
        Py_INCREF(key);
        Py_INCREF(value);
        succeeded = cpy_write_owned(
            &writer, PyUnicode_FromFormat(writer.size == 1 ? "%R: %R" : ", %R: %R", key, value));
        Py_DECREF(key);
        Py_DECREF(value);
    }
    post_writer_text(&writer, "}");
    Py_ReprLeave(self);
    return cpy_writer_finish(&writer, succeeded);
}

int cpy_dict_has_item(PyObject *dict, PyObject *key, PyObject *value) {
    Py_INCREF(key);
    Py_INCREF(value);
    PyObject *found = Py_XNewRef(PyDict_GetItemWithError(dict, key));
    int result = found != NULL      ? PyObject_RichCompareBool(value, found, Py_EQ)
                 : PyErr_Occurred() ? -1
                                    : 0;
    Py_XDECREF(found);
    Py_DECREF(key);
    Py_DECREF(value);
    return result;
}

static PyObject *dict_compare(PyObject *a, PyObject *b, int op) {
    if (!PyDict_Check(b) || (op != Py_EQ && op != Py_NE)) {
        return Py_NotImplemented;
    }
    int equal = PyDict_GET_SIZE(a) == PyDict_GET_SIZE(b);
    PyObject *key, *value;
    for (Py_ssize_t position = 0; equal > 0 && PyDict_Next(a, &position, &key, &value);) {
        equal = cpy_dict_has_item(b, key, value);
    }
    return equal < 0 ? NULL : cpy_bool(equal == (op == Py_EQ));
}

static int update_from(PyObject *self, PyObject *source) {
    PyObject *keys = NULL;
    int is_mapping = PyDict_Check(source) ? 1 : cpy_optional_attribute(source, "keys", &keys);
    Py_XDECREF(keys);
    return is_mapping < 0 ? -1
           : is_mapping   ? PyDict_Update(self, source)
                          : PyDict_MergeFromSeq2(self, source, 1);
}

static int update_from_call(PyObject *self, const char *name, PyObject *args, PyObject *kwargs) {
    PyObject *source = NULL;
    if (!cpy_optional_argument(name, args, NULL, &source) ||
        (source != NULL && update_from(self, source) < 0)) {
        return -1;
    }
    return kwargs == NULL                            ? 0
           : !PyArg_ValidateKeywordArguments(kwargs) ? -1
                                                     : PyDict_Update(self, kwargs);
}

static int dict_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    return update_from_call(self, "dict", args, kwargs);
}
static PyObject *dict_update(PyObject *self, PyObject *args, PyObject *kwargs) {
    return cpy_none_or_error(update_from_call(self, "update", args, kwargs));
}
static PyObject *dict_inplace_or(PyObject *self, PyObject *other) {
    return update_from(self, other) < 0 ? NULL : Py_NewRef(self);
}

static PyObject *dict_or(PyObject *a, PyObject *b) {
    if (!PyDict_Check(a) || !PyDict_Check(b)) {
        return Py_NotImplemented;
    }
    PyObject *result = PyDict_Copy(a);
    if (result != NULL) {
        Py_SETREF(result, dict_inplace_or(result, b));
    }
    return result;
}

static PyObject *dict_get(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    PyObject *key, *fallback = Py_None;
    PyObject *value = _PyArg_UnpackStack(args, count, "get", 1, 2, &key, &fallback)
                          ? PyDict_GetItemWithError(self, key)
                          : NULL;
    return Py_XNewRef(value != NULL || PyErr_Occurred() ? value : fallback);
}

static PyObject *dict_setdefault(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    PyObject *key, *fallback = Py_None;
    return _PyArg_UnpackStack(args, count, "setdefault", 1, 2, &key, &fallback)
               ? Py_XNewRef(PyDict_SetDefault(self, key, fallback))
               : NULL;
}

static PyObject *dict_pop(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    PyObject *key, *fallback = NULL;
    return _PyArg_UnpackStack(args, count, "pop", 1, 2, &key, &fallback)
               ? _PyDict_Pop(self, key, fallback)
               : NULL;
}

static PyObject *dict_popitem(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyDict_GET_SIZE(self) == 0
               ? PyErr_Format(PyExc_KeyError, "popitem(): dictionary is empty")
               : cpy_dict_pop_last(self);
}

static PyObject *dict_clear(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyDict_Clear(self);
    return Py_None;
}

static PyObject *dict_copy(PyObject *self, PyObject *Py_UNUSED(args)) { return PyDict_Copy(self); }
static PyObject *dict_keys(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_dict_view(&PyDictKeys_Type, self);
}
static PyObject *dict_values(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_dict_view(&PyDictValues_Type, self);
}
static PyObject *dict_items(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_dict_view(&PyDictItems_Type, self);
}

static PyObject *dict_from_keys(PyObject *type, PyObject *args) {
    PyObject *keys, *value = Py_None, *key;
    if (!PyArg_UnpackTuple(args, "fromkeys", 1, 2, &keys, &value) ||
        (keys = PyObject_GetIter(keys)) == NULL) {
        return NULL;
    }
    PyObject *result = PyObject_CallNoArgs(type);
    while (result != NULL && (key = PyIter_Next(keys)) != NULL) {
        if (PyObject_SetItem(result, key, value) < 0) {
            Py_CLEAR(result);
        }
        Py_DECREF(key);
    }
    Py_DECREF(keys);
    if (PyErr_Occurred()) {
        Py_CLEAR(result);
    }
    return result;
}

PyMethodDef cpy_dict_methods[] = {
    CPY_CLASS_GETITEM,
    CPY_METHOD("__reversed__", cpy_dict_reversed, METH_NOARGS),
    CPY_METHOD("fromkeys", dict_from_keys, METH_VARARGS | METH_CLASS),
    CPY_METHOD("clear", dict_clear, METH_NOARGS),
    CPY_METHOD("copy", dict_copy, METH_NOARGS),
    CPY_METHOD("get", dict_get, METH_FASTCALL),
    CPY_METHOD("items", dict_items, METH_NOARGS),
    CPY_METHOD("keys", dict_keys, METH_NOARGS),
    CPY_METHOD("pop", dict_pop, METH_FASTCALL),
    CPY_METHOD("popitem", dict_popitem, METH_NOARGS),
    CPY_METHOD("setdefault", dict_setdefault, METH_FASTCALL),
    CPY_METHOD("update", dict_update, METH_WITH_KEYWORDS),
    CPY_METHOD("values", dict_values, METH_NOARGS),
    {0},
};

static PyNumberMethods dict_as_number = {.nb_or = dict_or, .nb_inplace_or = dict_inplace_or};
static PySequenceMethods dict_as_sequence = {.sq_contains = PyDict_Contains};
static PyMappingMethods dict_as_mapping = {PyDict_Size, dict_subscript, cpy_dict_assign};

PyTypeObject PyDict_Type = {
    CPY_TYPE("dict", sizeof(PyDictObject),
             Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DICT_SUBCLASS | Py_TPFLAGS_HAVE_GC |
                 Py_TPFLAGS_MAPPING),
    .tp_dealloc = dict_dealloc,
    .tp_repr = dict_repr,
    .tp_as_number = &dict_as_number,
    .tp_as_sequence = &dict_as_sequence,
    .tp_as_mapping = &dict_as_mapping,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_richcompare = dict_compare,
    .tp_iter = cpy_dict_iter,
    CPY_COLLECTABLE(dict_traverse, empty_out),
    .tp_init = dict_init,
    .tp_new = PyType_GenericNew,
};
