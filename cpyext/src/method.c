/* Bound methods, the wrappers that bind a callable in other ways, and cells. */
#include "internal.h"

#define METHOD(object) ((PyMethodObject *)(object))

static PyObject *method_vectorcall(PyObject *self, PyObject *const *args, size_t flagged_count,
                                   PyObject *names) {
    enum { SHORT_VECTOR = 8 };
    size_t count = (size_t)PyVectorcall_NARGS(flagged_count),
           total = count + (names == NULL ? 0 : (size_t)Py_SIZE(names));
    PyObject *short_vector[SHORT_VECTOR],
        **vector = total < SHORT_VECTOR ? short_vector : PyMem_New(PyObject *, total + 1);
    if (vector == NULL) {
        return PyErr_NoMemory();
    }
    vector[0] = METHOD(self)->im_self;
    for (size_t index = 0; index < total; index++) {
        vector[index + 1] = args[index];
    }
    PyObject *result = PyObject_Vectorcall(METHOD(self)->im_func, vector, count + 1, names);
    if (vector != short_vector) {
        PyMem_Free(vector);
    }
    return result;
}

PyObject *PyMethod_New(PyObject *function, PyObject *self) {
    PyMethodObject *method =
        self == NULL ? METHOD(cpy_bad_call()) : PyObject_New(PyMethodObject, &PyMethod_Type);
    if (method != NULL) {
        *method = (PyMethodObject){method->ob_base, Py_NewRef(function), Py_NewRef(self), NULL,
                                   method_vectorcall};
    }
    return (PyObject *)method;
}

PyObject *PyMethod_Function(PyObject *method) {
    return PyMethod_Check(method) ? METHOD(method)->im_func : cpy_bad_call();
}
PyObject *PyMethod_Self(PyObject *method) {
    return PyMethod_Check(method) ? METHOD(method)->im_self : cpy_bad_call();
}

static PyObject *method_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyObject *function, *self;
    if (!_PyArg_NoKeywords("method", kwargs) ||
        !PyArg_UnpackTuple(args, "method", 2, 2, &function, &self)) {
        return NULL;
    }
    return !PyCallable_Check(function)
               ? PyErr_Format(PyExc_TypeError, "first argument must be callable")
           : self == Py_None ? PyErr_Format(PyExc_TypeError, "instance must not be None")
                             : PyMethod_New(function, self);
}

static void method_dealloc(PyObject *self) {
    if (METHOD(self)->im_weakreflist != NULL) {
        PyObject_ClearWeakRefs(self);
    }
    Py_DECREF(METHOD(self)->im_func);
    Py_DECREF(METHOD(self)->im_self);
    cpy_free_object(self);
}

/* Every wrapper here keeps its callable in its first field. */
#define WRAPPED PyInstanceMethod_GET_FUNCTION

static PyObject *own_or_wrapped_attribute(PyObject *self, PyObject *name) {
    PyObject *own = PyUnicode_Check(name) && !_PyUnicode_EqualToASCIIString(name, "__doc__")
                        ? cpy_type_lookup(Py_TYPE(self), name)
                        : NULL;
    return own != NULL ? cpy_bind(own, self, Py_TYPE(self)) : PyObject_GetAttr(WRAPPED(self), name);
}

static PyObject *describe(PyObject *self, const char *first_choice, const char *format,
                          PyObject *detail) {
    PyObject *name;
    int found = cpy_optional_attribute(WRAPPED(self), first_choice, &name);
    if ((found == 0 ? cpy_optional_attribute(WRAPPED(self), "__name__", &name) : found) < 0) {
        return NULL;
    }
    Py_XSETREF(name, PyUnicode_FromFormat(
                         format, name != NULL && PyUnicode_Check(name) ? name : NULL, "?", detail));
    return name;
}

static PyObject *method_repr(PyObject *self) {
    return describe(self, "__qualname__", "<bound method %V of %R>", METHOD(self)->im_self);
}

static PyObject *compare(PyObject *a, PyObject *b, int op) {
    if ((op != Py_EQ && op != Py_NE) || !Py_IS_TYPE(b, Py_TYPE(a))) {
        return Py_NotImplemented;
    }
    int equal = PyMethod_Check(a) && METHOD(a)->im_self != METHOD(b)->im_self
                    ? 0
                    : PyObject_RichCompareBool(WRAPPED(a), WRAPPED(b), Py_EQ);
    return equal < 0 ? NULL : cpy_bool(equal == (op == Py_EQ));
}

static Py_hash_t method_hash(PyObject *self) {
    Py_hash_t hash = PyObject_Hash(WRAPPED(self));
    return hash == -1 ? -1
                      : cpy_valid_hash((Py_uhash_t)(hash ^ _Py_HashPointer(METHOD(self)->im_self)));
}

static PyMemberDef method_members[] = {CPY_FIELD("__self__", PyMethodObject, im_self, Py_READONLY),
                                       CPY_FIELD("__func__", PyMethodObject, im_func, Py_READONLY),
                                       {0}};

#define FORWARDING_TYPE(name, layout, flags)                                                       \
    CPY_TYPE_HEAD(name, sizeof(layout), flags), .tp_base = &PyBaseObject_Type,                     \
        .tp_getattro = own_or_wrapped_attribute, .tp_setattro = PyObject_GenericSetAttr,           \
        .tp_richcompare = compare

PyTypeObject PyMethod_Type = {
    FORWARDING_TYPE("method", PyMethodObject, Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_HAVE_GC),
    .tp_dealloc = method_dealloc,
    .tp_traverse = cpy_traverse_two,
    .tp_vectorcall_offset = offsetof(PyMethodObject, vectorcall),
    .tp_weaklistoffset = offsetof(PyMethodObject, im_weakreflist),
    .tp_repr = method_repr,
    .tp_hash = method_hash,
    .tp_call = PyVectorcall_Call,
    .tp_members = method_members,
    .tp_new = method_new,
};

static PyObject *wrap(PyTypeObject *type, PyObject *object) {
    PyObject *wrapper = type->tp_alloc(type, 0);
    if (wrapper != NULL) {
        WRAPPED(wrapper) = Py_XNewRef(object);
    }
    return wrapper;
}

static PyObject *call_wrapped(PyObject *self, PyObject *args, PyObject *kwargs) {
    return PyObject_Call(WRAPPED(self), args, kwargs);
}

PyObject *PyInstanceMethod_New(PyObject *function) {
    return wrap(&PyInstanceMethod_Type, function);
}
PyObject *PyInstanceMethod_Function(PyObject *method) {
    return PyInstanceMethod_Check(method) ? WRAPPED(method) : cpy_bad_call();
}

static PyObject *instance_method_get(PyObject *self, PyObject *instance,
                                     PyObject *Py_UNUSED(type)) {
    return instance == NULL ? Py_NewRef(WRAPPED(self)) : PyMethod_New(WRAPPED(self), instance);
}

static PyObject *instance_method_repr(PyObject *self) {
    return describe(self, "__name__", "<instancemethod %V at %p>", self);
}

PyTypeObject PyInstanceMethod_Type = {
    FORWARDING_TYPE("instancemethod", PyInstanceMethodObject, Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_repr = instance_method_repr,
    .tp_call = call_wrapped,
    .tp_members = method_members + 1,
    .tp_descr_get = instance_method_get,
};

/* classmethod and staticmethod. */
typedef struct {
    PyObject ob_base;
    PyObject *function, *dict;
} decorator;

PyObject *PyClassMethod_New(PyObject *function) { return wrap(&PyClassMethod_Type, function); }
PyObject *PyStaticMethod_New(PyObject *function) { return wrap(&PyStaticMethod_Type, function); }

static int decorator_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    static const char *const copied[] = {"__module__", "__name__", "__qualname__", "__doc__",
                                         "__annotations__"};
    const char *name =
        PyObject_TypeCheck(self, &PyClassMethod_Type) ? "classmethod" : "staticmethod";
    PyObject *function, *value;
    if (!_PyArg_NoKeywords(name, kwargs) || !PyArg_UnpackTuple(args, name, 1, 1, &function)) {
        return -1;
    }
    Py_XSETREF(WRAPPED(self), Py_NewRef(function));
    int status = 0;
    for (size_t index = 0; status >= 0 && index < Py_ARRAY_LENGTH(copied); index++) {
        status = cpy_optional_attribute(function, copied[index], &value);
        status = status > 0 ? PyObject_SetAttrString(self, copied[index], value) : status;
        Py_XDECREF(value);
    }
    return status;
}

static PyObject *static_method_get(PyObject *self, PyObject *Py_UNUSED(instance),
                                   PyObject *Py_UNUSED(type)) {
    return WRAPPED(self) != NULL
               ? Py_NewRef(WRAPPED(self))
               : PyErr_Format(PyExc_RuntimeError, "uninitialized %s object", cpy_type_name(self));
}

static PyObject *class_method_get(PyObject *self, PyObject *instance, PyObject *type) {
    PyObject *function = static_method_get(self, NULL, NULL);
    type = type != NULL ? type : (PyObject *)Py_TYPE(instance);
    if (function != NULL) {
        descrgetfunc get = Py_TYPE(function)->tp_descr_get;
        Py_SETREF(function, get != NULL ? get(function, type, type) : PyMethod_New(function, type));
    }
    return function;
}

static PyObject *decorator_repr(PyObject *self) {
    return PyUnicode_FromFormat("<%smethod(%R)>",
                                PyObject_TypeCheck(self, &PyClassMethod_Type) ? "class" : "static",
                                WRAPPED(self));
}

static PyObject *decorator_is_abstract(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_bool_or_error(cpy_is_abstract(WRAPPED(self)));
}

static PyMemberDef decorator_members[] = {
    CPY_FIELD("__func__", decorator, function, Py_READONLY),
    CPY_FIELD("__wrapped__", decorator, function, Py_READONLY),
    {0}};
static PyGetSetDef decorator_getset[] = {
    CPY_GETTER("__isabstractmethod__", decorator_is_abstract), CPY_DICT_GETSET, {0}};

#define DECORATOR_TYPE(name, get, call)                                                            \
    {CPY_TYPE(name, sizeof(decorator), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),                  \
     CPY_ALL_FIELDS,                                                                               \
     .tp_repr = decorator_repr,                                                                    \
     .tp_call = (call),                                                                            \
     .tp_members = decorator_members,                                                              \
     .tp_getset = decorator_getset,                                                                \
     .tp_descr_get = (get),                                                                        \
     .tp_dictoffset = offsetof(decorator, dict),                                                   \
     .tp_init = decorator_init,                                                                    \
     .tp_new = PyType_GenericNew}

PyTypeObject PyClassMethod_Type = DECORATOR_TYPE("classmethod", class_method_get, NULL);
PyTypeObject PyStaticMethod_Type = DECORATOR_TYPE("staticmethod", static_method_get, call_wrapped);

PyObject *PyCell_New(PyObject *value) { return wrap(&PyCell_Type, value); }
PyObject *PyCell_Get(PyObject *cell) {
    return PyCell_Check(cell) ? Py_XNewRef(PyCell_GET(cell)) : cpy_bad_call();
}

int PyCell_Set(PyObject *cell, PyObject *value) {
    if (!PyCell_Check(cell)) {
        return cpy_status(cpy_bad_call());
    }
    Py_XSETREF(PyCell_GET(cell), Py_XNewRef(value));
    return 0;
}

static PyObject *get_contents(PyObject *self, void *Py_UNUSED(context)) {
    return PyCell_GET(self) != NULL ? PyCell_Get(self)
                                    : PyErr_Format(PyExc_ValueError, "Cell is empty");
}

static int set_contents(PyObject *self, PyObject *value, void *Py_UNUSED(context)) {
    return PyCell_Set(self, value);
}

static PyObject *cell_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyObject *value = NULL;
    return cpy_optional_argument("cell", args, kwargs, &value) ? PyCell_New(value) : NULL;
}

static PyGetSetDef cell_getset[] = {{"cell_contents", get_contents, set_contents, NULL, NULL}, {0}};

/* An empty one is the least. */
static PyObject *cell_compare(PyObject *a, PyObject *b, int op) {
    if (!PyCell_Check(b)) {
        return Py_NotImplemented;
    }
    if (PyCell_GET(a) != NULL && PyCell_GET(b) != NULL) {
        return PyObject_RichCompare(PyCell_GET(a), PyCell_GET(b), op);
    }
    Py_RETURN_RICHCOMPARE(PyCell_GET(a) != NULL, PyCell_GET(b) != NULL, op);
}

static PyObject *cell_repr(PyObject *self) {
    PyObject *value = PyCell_GET(self);
    return value == NULL ? PyUnicode_FromFormat("<cell at %p: empty>", self)
                         : PyUnicode_FromFormat("<cell at %p: %.80s object at %p>", self,
                                                cpy_type_name(value), value);
}

static int cell_clear(PyObject *self) { return PyCell_Set(self, NULL); }

PyTypeObject PyCell_Type = {CPY_TYPE("cell", sizeof(PyCellObject), Py_TPFLAGS_HAVE_GC),
                            CPY_ALL_FIELDS,
                            .tp_clear = cell_clear,
                            .tp_richcompare = cell_compare,
                            .tp_repr = cell_repr,
                            .tp_getset = cell_getset,
                            .tp_new = cell_new};
