/* `collections.abc`: the abstract classes, with their commonest mixin methods. */
#include "abstract_classes.h"

/* The classes that any class with these methods counts as a subclass of. */
static const struct {
    const char *name, *methods[5];
} protocols[] = {
    {"AsyncIterable", {"__aiter__"}},
    {"AsyncIterator", {"__aiter__", "__anext__"}},
    {"AsyncGenerator", {"__aiter__", "__anext__", "asend", "athrow", "aclose"}},
    {"Awaitable", {"__await__"}},
    {"Buffer", {"__buffer__"}},
    {"Callable", {"__call__"}},
    {"Collection", {"__len__", "__iter__", "__contains__"}},
    {"Container", {"__contains__"}},
    {"Coroutine", {"__await__", "send", "throw", "close"}},
    {"Generator", {"__iter__", "__next__", "send", "throw", "close"}},
    {"Hashable", {"__hash__"}},
    {"Iterable", {"__iter__"}},
    {"Iterator", {"__iter__", "__next__"}},
    {"Reversible", {"__iter__", "__reversed__"}},
    {"Sized", {"__len__"}},
};

static PyObject *module_names;

static bool has_method(PyTypeObject *type, const char *name) {
    PyObject *key = PyUnicode_InternFromString(name);
    PyObject *method = key == NULL || PyType_Ready(type) < 0 ? NULL : _PyType_Lookup(type, key);
    return method != NULL && method != Py_None;
}

static PyObject *subclass_hook(PyObject *self, PyObject *class) {
    for (size_t row = 0;
         module_names != NULL && PyType_Check(class) && row < Py_ARRAY_LENGTH(protocols); row++) {
        bool matches = PyDict_GetItemString(module_names, protocols[row].name) == self;
        for (int index = 0; matches && index < 5 && protocols[row].methods[index] != NULL;
             index++) {
            matches = has_method((PyTypeObject *)class, protocols[row].methods[index]);
        }
        if (matches) {
            Py_RETURN_TRUE;
        }
    }
    return PyErr_Occurred() ? NULL : Py_NotImplemented;
}

static PyObject *sequence_index(PyObject *self, PyObject *value) {
    Py_ssize_t index = PySequence_Index(self, value);
    if (index < 0 && cpy_catch(PyExc_ValueError)) {
        PyErr_SetNone(PyExc_ValueError);
    }
    return cpy_size_or_error(index);
}
static PyObject *sequence_count(PyObject *self, PyObject *value) {
    return cpy_size_or_error(PySequence_Count(self, value));
}
static PyObject *sequence_iter(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PySeqIter_New(self);
}

static PyObject *sequence_append(PyObject *self, PyObject *value) {
    Py_ssize_t size = PyObject_Size(self);
    return cpy_none_or_error(
        size < 0 ? -1 : cpy_status(PyObject_CallMethod(self, "insert", "nO", size, value)));
}

static int append_to(PyObject *self, PyObject *value) {
    return cpy_status(PyObject_CallMethod(self, "append", "(O)", value));
}

static PyObject *sequence_extend(PyObject *self, PyObject *values) {
    PyObject *items = PySequence_List(values);
    int status = items == NULL ? -1 : cpy_for_each(items, append_to, self);
    Py_XDECREF(items);
    return cpy_none_or_error(status);
}

/* The item, or else `fallback` if there is one. */
static PyObject *item_or(PyObject *self, PyObject *key, PyObject *fallback) {
    PyObject *value = PyObject_GetItem(self, key);
    return value == NULL && fallback != NULL && cpy_catch(PyExc_KeyError) ? Py_NewRef(fallback)
                                                                          : value;
}

static PyObject *mapping_get(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *key, *fallback = Py_None;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "O|O:get", CPY_KEYWORDS("key", "default"),
                                       &key, &fallback)
               ? item_or(self, key, fallback)
               : NULL;
}

static PyObject *mapping_contains(PyObject *self, PyObject *key) {
    return cpy_status(PyObject_GetItem(self, key)) == 0 ? Py_True
           : cpy_catch(PyExc_KeyError)                  ? Py_False
                                                        : NULL;
}

static PyObject *mapping_equals(PyObject *self, PyObject *other) {
    int is_mapping = PyObject_IsInstance(other, PyDict_GetItemString(module_names, "Mapping"));
    if (is_mapping <= 0) {
        return is_mapping < 0 ? NULL : Py_NotImplemented;
    }
    PyObject *own = PyObject_CallOneArg((PyObject *)&PyDict_Type, self);
    return own == NULL ? NULL
                       : PyObject_CallMethod((PyObject *)&PyDict_Type, "__eq__", "NN", own,
                                             PyObject_CallOneArg((PyObject *)&PyDict_Type, other));
}

static PyObject *mapping_setdefault(PyObject *self, PyObject *args) {
    PyObject *key, *fallback = Py_None;
    if (!PyArg_UnpackTuple(args, "setdefault", 1, 2, &key, &fallback)) {
        return NULL;
    }
    PyObject *value = PyObject_GetItem(self, key);
    return value == NULL && cpy_catch(PyExc_KeyError) && PyObject_SetItem(self, key, fallback) == 0
               ? Py_NewRef(fallback)
               : value;
}

static PyObject *mapping_pop(PyObject *self, PyObject *args) {
    PyObject *key, *fallback = NULL;
    if (!PyArg_UnpackTuple(args, "pop", 1, 2, &key, &fallback)) {
        return NULL;
    }
    PyObject *value = PyObject_GetItem(self, key);
    if (value != NULL && PyObject_DelItem(self, key) < 0) {
        Py_DECREF(value);
        return NULL;
    }
    return value == NULL && fallback != NULL && cpy_catch(PyExc_KeyError) ? Py_NewRef(fallback)
                                                                          : value;
}

static PyObject *mapping_update(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *items = PyObject_Call((PyObject *)&PyDict_Type, args, kwargs), *key, *value;
    int status = items == NULL ? -1 : 0;
    for (Py_ssize_t position = 0; status == 0 && PyDict_Next(items, &position, &key, &value);) {
        status = PyObject_SetItem(self, key, value);
    }
    Py_XDECREF(items);
    return cpy_none_or_error(status);
}

/* A view's class is registered with the abstract one of the same name. */
typedef enum { KEYS, VALUES, ITEMS } view_kind;
typedef struct {
    PyObject ob_base;
    PyObject *mapping;
    view_kind kind;
} view;
#define VIEW(object) ((view *)(object))

static void view_dealloc(PyObject *self) {
    Py_XDECREF(VIEW(self)->mapping);
    cpy_free_object(self);
}
static Py_ssize_t view_length(PyObject *self) { return PyObject_Size(VIEW(self)->mapping); }
static PyObject *view_repr(PyObject *self) {
    return PyUnicode_FromFormat("%s(%R)", _PyType_Name(Py_TYPE(self)), VIEW(self)->mapping);
}

static PyObject *view_entry(PyObject *self, PyObject *key) {
    PyObject *value = PyObject_GetItem(VIEW(self)->mapping, key);
    return VIEW(self)->kind == VALUES ? value : Py_BuildValue("ON", key, value);
}

static PyObject *view_iter(PyObject *self) {
    static PyMethodDef entry = CPY_METHOD("entry", view_entry, METH_O);
    return VIEW(self)->kind == KEYS
               ? PyObject_GetIter(VIEW(self)->mapping)
               : PyObject_CallFunction((PyObject *)&PyMap_Type, "NO", PyCFunction_New(&entry, self),
                                       VIEW(self)->mapping);
}

static PyObject *new_view(PyObject *mapping, view_kind kind) {
    static const char *const names[] = {"collections.abc.KeysView", "collections.abc.ValuesView",
                                        "collections.abc.ItemsView"};
    static PyType_Slot slots[] = {
        {Py_tp_dealloc, view_dealloc}, {Py_tp_traverse, cpy_traverse_first},
        {Py_sq_length, view_length},   {Py_tp_repr, view_repr},
        {Py_tp_iter, view_iter},       {0}};
    static PyTypeObject *types[3];
    if (types[kind] == NULL) {
        PyType_Spec spec = {names[kind], sizeof(view), 0,
                            Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_HAVE_GC, slots};
        PyObject *base = PyDict_GetItemString(module_names, strrchr(names[kind], '.') + 1);
        types[kind] = (PyTypeObject *)PyType_FromSpec(&spec);
        if (types[kind] == NULL ||
            cpy_status(PyObject_CallMethod(base, "register", "(O)", types[kind])) < 0) {
            return NULL;
        }
    }
    view *self = PyObject_New(view, types[kind]);
    if (self != NULL) {
        *self = (view){self->ob_base, Py_NewRef(mapping), kind};
    }
    return (PyObject *)self;
}

static PyObject *mapping_keys(PyObject *self, PyObject *Py_UNUSED(args)) {
    return new_view(self, KEYS);
}
static PyObject *mapping_values(PyObject *self, PyObject *Py_UNUSED(args)) {
    return new_view(self, VALUES);
}
static PyObject *mapping_items(PyObject *self, PyObject *Py_UNUSED(args)) {
    return new_view(self, ITEMS);
}

#define SET_COMPARISON(name, op)                                                                   \
    static PyObject *name(PyObject *self, PyObject *other) {                                       \
        int is_set = PyObject_IsInstance(other, PyDict_GetItemString(module_names, "Set"));        \
        return is_set < 0 ? NULL                                                                   \
               : is_set   ? cpy_compare_as_sets(self, other, op)                                   \
                          : Py_NotImplemented;                                                     \
    }
SET_COMPARISON(set_eq, Py_EQ)
SET_COMPARISON(set_lt, Py_LT)
SET_COMPARISON(set_le, Py_LE)
SET_COMPARISON(set_gt, Py_GT)
SET_COMPARISON(set_ge, Py_GE)

static PyMethodDef root_methods[] = {
    CPY_CLASS_METHOD("__subclasshook__", subclass_hook, METH_O), CPY_CLASS_GETITEM, {0}};
static PyMethodDef iterator_methods[] = {CPY_METHOD("__iter__", cpy_self, METH_NOARGS), {0}};
static PyMethodDef sequence_methods[] = {
    CPY_METHOD("__iter__", sequence_iter, METH_NOARGS),
    CPY_METHOD("count", sequence_count, METH_O),
    CPY_METHOD("index", sequence_index, METH_O),
    {0},
};
static PyMethodDef mutable_sequence_methods[] = {
    CPY_METHOD("append", sequence_append, METH_O),
    CPY_METHOD("extend", sequence_extend, METH_O),
    {0},
};
static PyMethodDef mapping_methods[] = {
    CPY_METHOD("__contains__", mapping_contains, METH_O),
    CPY_METHOD("__eq__", mapping_equals, METH_O),
    CPY_METHOD("get", mapping_get, METH_WITH_KEYWORDS),
    CPY_METHOD("items", mapping_items, METH_NOARGS),
    CPY_METHOD("keys", mapping_keys, METH_NOARGS),
    CPY_METHOD("values", mapping_values, METH_NOARGS),
    {0},
};
static PyMethodDef mutable_mapping_methods[] = {
    CPY_METHOD("pop", mapping_pop, METH_VARARGS),
    CPY_METHOD("setdefault", mapping_setdefault, METH_VARARGS),
    CPY_METHOD("update", mapping_update, METH_WITH_KEYWORDS),
    {0},
};
static PyMethodDef set_methods[] = {
    CPY_METHOD("__eq__", set_eq, METH_O), CPY_METHOD("__lt__", set_lt, METH_O),
    CPY_METHOD("__le__", set_le, METH_O), CPY_METHOD("__gt__", set_gt, METH_O),
    CPY_METHOD("__ge__", set_ge, METH_O), {0},
};

static const cpy_abstract_class classes[] = {
    {"AsyncIterable", {0}, root_methods, {0}},
    {"Awaitable", {0}, root_methods, {0}},
    {"Buffer", {0}, root_methods, {&PyBytes_Type, &PyByteArray_Type, &PyMemoryView_Type}},
    {"Callable", {0}, root_methods, {0}},
    {"Container", {0}, root_methods, {0}},
    {"Hashable", {0}, root_methods, {0}},
    {"Iterable", {0}, root_methods, {0}},
    {"Sized", {0}, root_methods, {0}},
    {"AsyncIterator", {"AsyncIterable"}, NULL, {0}},
    {"AsyncGenerator", {"AsyncIterator"}, NULL, {0}},
    {"Coroutine", {"Awaitable"}, NULL, {0}},
    {"Iterator", {"Iterable"}, iterator_methods, {0}},
    {"Generator", {"Iterator"}, NULL, {0}},
    {"Reversible", {"Iterable"}, NULL, {0}},
    {"Collection", {"Sized", "Iterable", "Container"}, NULL, {0}},
    {"Sequence",
     {"Reversible", "Collection"},
     sequence_methods,
     {&PyTuple_Type, &PyUnicode_Type, &PyRange_Type, &PyMemoryView_Type}},
    {"MutableSequence", {"Sequence"}, mutable_sequence_methods, {&PyList_Type, &PyByteArray_Type}},
    {"ByteString", {"Sequence"}, NULL, {&PyBytes_Type, &PyByteArray_Type}},
    {"Set", {"Collection"}, set_methods, {&PyFrozenSet_Type}},
    {"MutableSet", {"Set"}, NULL, {&PySet_Type}},
    {"Mapping", {"Collection"}, mapping_methods, {&PyDictProxy_Type}},
    {"MutableMapping", {"Mapping"}, mutable_mapping_methods, {&PyDict_Type}},
    {"MappingView", {"Sized"}, NULL, {0}},
    {"KeysView", {"MappingView", "Set"}, NULL, {&PyDictKeys_Type}},
    {"ItemsView", {"MappingView", "Set"}, NULL, {&PyDictItems_Type}},
    {"ValuesView", {"MappingView", "Collection"}, NULL, {&PyDictValues_Type}},
    {0},
};

PyObject *cpy_init_collections_abc(void) {
    PyObject *module = cpy_abstract_module("collections.abc", classes);
    module_names = module == NULL ? NULL : PyDict_Copy(PyModule_GetDict(module));
    return module_names == NULL ? NULL : module;
}
