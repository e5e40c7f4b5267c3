/* mappingproxy and SimpleNamespace. */
#include "internal.h"

typedef struct {
    PyObject ob_base;
    PyObject *mapping;
} wrapper;

#define MAPPING(object) (((wrapper *)(object))->mapping)

PyObject *PyDictProxy_New(PyObject *mapping) {
    if (!PyMapping_Check(mapping) || PyList_Check(mapping) || PyTuple_Check(mapping)) {
        return PyErr_Format(PyExc_TypeError, "mappingproxy() argument must be a mapping, not %s",
                            cpy_type_name(mapping));
    }
    return cpy_dict_view(&PyDictProxy_Type, mapping);
}

static PyObject *proxy_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyObject *mapping;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "O:mappingproxy", CPY_KEYWORDS("mapping"),
                                       &mapping)
               ? PyDictProxy_New(mapping)
               : NULL;
}

static PyObject *unwrapped(PyObject *object) {
    return Py_IS_TYPE(object, &PyDictProxy_Type) ? MAPPING(object) : object;
}

static Py_ssize_t proxy_length(PyObject *self) { return PyObject_Size(MAPPING(self)); }
static PyObject *proxy_item(PyObject *self, PyObject *key) {
    return PyObject_GetItem(MAPPING(self), key);
}
static int proxy_contains(PyObject *self, PyObject *key) {
    return PySequence_Contains(MAPPING(self), key);
}
static PyObject *proxy_iter(PyObject *self) { return PyObject_GetIter(MAPPING(self)); }
static PyObject *proxy_str(PyObject *self) { return PyObject_Str(MAPPING(self)); }
static Py_hash_t proxy_hash(PyObject *self) { return PyObject_Hash(MAPPING(self)); }
static PyObject *proxy_repr(PyObject *self) {
    return PyUnicode_FromFormat("mappingproxy(%R)", MAPPING(self));
}
static PyObject *proxy_compare(PyObject *a, PyObject *b, int op) {
    return PyObject_RichCompare(MAPPING(a), b, op);
}
static PyObject *proxy_or(PyObject *a, PyObject *b) {
    return PyNumber_Or(unwrapped(a), unwrapped(b));
}

static PyObject *proxy_or_in_place(PyObject *self, PyObject *Py_UNUSED(other)) {
    return PyErr_Format(PyExc_TypeError, "'|=' is not supported by %s; use '|' instead",
                        cpy_type_name(self));
}

static PyObject *proxy_get(PyObject *self, PyObject *args) {
    PyObject *key, *fallback = Py_None;
    return PyArg_UnpackTuple(args, "get", 1, 2, &key, &fallback)
               ? PyObject_CallMethodObjArgs(MAPPING(self), CPY_NAME("get"), key, fallback, NULL)
               : NULL;
}

#define DEFINE_FORWARDER(name)                                                                     \
    static PyObject *forward_##name(PyObject *self, PyObject *Py_UNUSED(args)) {                   \
        return PyObject_CallMethodNoArgs(MAPPING(self), CPY_NAME(#name));                          \
    }
#define FORWARDER(name) CPY_METHOD(#name, forward_##name, METH_NOARGS)

DEFINE_FORWARDER(keys)
DEFINE_FORWARDER(values)
DEFINE_FORWARDER(items)
DEFINE_FORWARDER(copy)
DEFINE_FORWARDER(__reversed__)

static PyMethodDef proxy_methods[] = {
    CPY_METHOD("get", proxy_get, METH_VARARGS),
    FORWARDER(keys),
    FORWARDER(values),
    FORWARDER(items),
    FORWARDER(copy),
    FORWARDER(__reversed__),
    CPY_CLASS_GETITEM,
    {0},
};
static PyNumberMethods proxy_as_number = {.nb_or = proxy_or, .nb_inplace_or = proxy_or_in_place};
static PySequenceMethods proxy_as_sequence = {.sq_contains = proxy_contains};
static PyMappingMethods proxy_as_mapping = {proxy_length, proxy_item, NULL};

PyTypeObject PyDictProxy_Type = {
    CPY_TYPE("mappingproxy", sizeof(wrapper), Py_TPFLAGS_MAPPING | Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_repr = proxy_repr,
    .tp_str = proxy_str,
    .tp_hash = proxy_hash,
    .tp_as_number = &proxy_as_number,
    .tp_as_sequence = &proxy_as_sequence,
    .tp_as_mapping = &proxy_as_mapping,
    .tp_richcompare = proxy_compare,
    .tp_iter = proxy_iter,
    .tp_methods = proxy_methods,
    .tp_new = proxy_new,
};

static PyObject *namespace_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                               PyObject *Py_UNUSED(kwargs)) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL && (MAPPING(self) = PyDict_New()) == NULL) {
        Py_CLEAR(self);
    }
    return self;
}

static int namespace_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    return Py_SIZE(args) != 0 ? cpy_fail(PyExc_TypeError, "no positional arguments expected")
           : kwargs == NULL   ? 0
                              : PyDict_Update(MAPPING(self), kwargs);
}

PyObject *_PyNamespace_New(PyObject *attributes) {
    PyObject *self = namespace_new(&_PyNamespace_Type, NULL, NULL);
    if (self != NULL && namespace_init(self, PyTuple_New(0), attributes) < 0) {
        Py_CLEAR(self);
    }
    return self;
}

static PyObject *namespace_repr(PyObject *self) {
    const char *name = Py_IS_TYPE(self, &_PyNamespace_Type) ? "namespace" : cpy_type_name(self);
    int again = Py_ReprEnter(self);
    if (again != 0) {
        return again < 0 ? NULL : PyUnicode_FromFormat("%s(...)", name);
    }
    PyObject *entries = PyDict_Copy(MAPPING(self)),
             *text = entries == NULL ? NULL : PyUnicode_FromFormat("%s(", name), *key, *value;
    for (Py_ssize_t position = 0; text != NULL && PyDict_Next(entries, &position, &key, &value);) {
        PyUnicode_AppendAndDel(
            &text, PyUnicode_FromFormat("%s%S=%R", position == 1 ? "" : ", ", key, value));
    }
    PyUnicode_Append(&text, CPY_NAME(")"));
    Py_XDECREF(entries);
    Py_ReprLeave(self);
    return text;
}

static PyObject *namespace_compare(PyObject *a, PyObject *b, int op) {
    return PyObject_TypeCheck(b, &_PyNamespace_Type)
               ? PyObject_RichCompare(MAPPING(a), MAPPING(b), op)
               : Py_NotImplemented;
}

static PyObject *namespace_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("O()O", Py_TYPE(self), MAPPING(self));
}

static PyMethodDef namespace_methods[] = {CPY_METHOD("__reduce__", namespace_reduce, METH_NOARGS),
                                          {0}};
static PyMemberDef namespace_members[] = {CPY_FIELD("__dict__", wrapper, mapping, Py_READONLY),
                                          {0}};

PyTypeObject _PyNamespace_Type = {
    CPY_TYPE("types.SimpleNamespace", sizeof(wrapper), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_repr = namespace_repr,
    .tp_richcompare = namespace_compare,
    .tp_methods = namespace_methods,
    .tp_members = namespace_members,
    .tp_dictoffset = offsetof(wrapper, mapping),
    .tp_init = namespace_init,
    .tp_new = namespace_new,
};
