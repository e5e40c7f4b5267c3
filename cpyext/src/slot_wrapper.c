/* Slots as special methods, so that `x.__len__()` works. */
#include "classes.h"

#define OPERATOR(name, slot)                                                                       \
    {"__" name "__", Py_nb_##slot, BINARY}, {"__r" name "__", Py_nb_##slot, REFLECTED}, {          \
        "__i" name "__", Py_nb_inplace_##slot, BINARY                                              \
    }

/* Where two slots have one name, the first that a type defines gets it. */
const cpy_wrapper cpy_wrappers[] = {
    {"__repr__", Py_tp_repr, UNARY},
    {"__str__", Py_tp_str, UNARY},
    {"__hash__", Py_tp_hash, LENGTH},
    {"__call__", Py_tp_call, CALL},
    {"__getattribute__", Py_tp_getattro, BINARY},
    {"__setattr__", Py_tp_setattro, SET},
    {"__delattr__", Py_tp_setattro, DELETE},
    {"__lt__", Py_tp_richcompare, COMPARE + Py_LT},
    {"__le__", Py_tp_richcompare, COMPARE + Py_LE},
    {"__eq__", Py_tp_richcompare, COMPARE + Py_EQ},
    {"__ne__", Py_tp_richcompare, COMPARE + Py_NE},
    {"__gt__", Py_tp_richcompare, COMPARE + Py_GT},
    {"__ge__", Py_tp_richcompare, COMPARE + Py_GE},
    {"__iter__", Py_tp_iter, UNARY},
    {"__next__", Py_tp_iternext, NEXT},
    {"__get__", Py_tp_descr_get, GET},
    {"__set__", Py_tp_descr_set, SET},
    {"__delete__", Py_tp_descr_set, DELETE},
    {"__init__", Py_tp_init, INIT},
    {"__del__", Py_tp_finalize, FINALIZE},
    {"__await__", Py_am_await, UNARY},
    {"__aiter__", Py_am_aiter, UNARY},
    {"__anext__", Py_am_anext, UNARY},
    OPERATOR("add", add),
    OPERATOR("sub", subtract),
    OPERATOR("mul", multiply),
    OPERATOR("mod", remainder),
    OPERATOR("lshift", lshift),
    OPERATOR("rshift", rshift),
    OPERATOR("and", and),
    OPERATOR("xor", xor),
    OPERATOR("or", or),
    OPERATOR("floordiv", floor_divide),
    OPERATOR("truediv", true_divide),
    OPERATOR("matmul", matrix_multiply),
    {"__divmod__", Py_nb_divmod, BINARY},
    {"__rdivmod__", Py_nb_divmod, REFLECTED},
    {"__pow__", Py_nb_power, POWER},
    {"__rpow__", Py_nb_power, REFLECTED_POWER},
    {"__ipow__", Py_nb_inplace_power, POWER},
    {"__neg__", Py_nb_negative, UNARY},
    {"__pos__", Py_nb_positive, UNARY},
    {"__abs__", Py_nb_absolute, UNARY},
    {"__bool__", Py_nb_bool, TRUTH},
    {"__invert__", Py_nb_invert, UNARY},
    {"__int__", Py_nb_int, UNARY},
    {"__float__", Py_nb_float, UNARY},
    {"__index__", Py_nb_index, UNARY},
    {"__len__", Py_mp_length, LENGTH},
    {"__getitem__", Py_mp_subscript, BINARY},
    {"__setitem__", Py_mp_ass_subscript, SET},
    {"__delitem__", Py_mp_ass_subscript, DELETE},
    {"__len__", Py_sq_length, LENGTH},
    {"__add__", Py_sq_concat, BINARY},
    {"__mul__", Py_sq_repeat, REPEAT},
    {"__rmul__", Py_sq_repeat, REPEAT},
    {"__getitem__", Py_sq_item, GET_AT},
    {"__setitem__", Py_sq_ass_item, SET_AT},
    {"__delitem__", Py_sq_ass_item, DELETE_AT},
    {"__contains__", Py_sq_contains, CONTAINS},
    {"__iadd__", Py_sq_inplace_concat, BINARY},
    {"__imul__", Py_sq_inplace_repeat, REPEAT},
};

_Static_assert(Py_ARRAY_LENGTH(cpy_wrappers) == CPY_WRAPPER_COUNT, "the count is in classes.h");

static int add_wrapper(PyTypeObject *type, const cpy_wrapper *each) {
    void **own = cpy_slot_address(type, each->slot);
    void **inherited = type->tp_base == NULL ? NULL : cpy_slot_address(type->tp_base, each->slot);
    if (own == NULL || *own == NULL || (inherited != NULL && *inherited == *own)) {
        return 0;
    }
    PyObject *key = PyUnicode_InternFromString(each->name);
    PyObject *value = key == NULL ? NULL
                      : *own == (void *)PyObject_HashNotImplemented
                          ? Py_None
                          : cpy_descriptor_new(&PyWrapperDescr_Type, type, each->name, NULL, each);
    if (value != NULL && value != Py_None) {
        ((cpy_descriptor *)value)->wrapped = *own;
    }
    int status = value == NULL || PyDict_SetDefault(type->tp_dict, key, value) == NULL ? -1 : 0;
    Py_XDECREF(value);
    return status;
}

PyObject *cpy_call_new(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyTypeObject *owner = (PyTypeObject *)self;
    if (Py_SIZE(args) == 0) {
        return PyErr_Format(PyExc_TypeError, "%s.__new__(): not enough arguments", owner->tp_name);
    }
    PyTypeObject *type = (PyTypeObject *)PyTuple_GET_ITEM(args, 0), *native = type;
    if (!PyType_Check(type)) {
        return PyErr_Format(PyExc_TypeError, "%s.__new__(X): X is not a type object (%s)",
                            owner->tp_name, Py_TYPE(type)->tp_name);
    }
    if (!PyType_IsSubtype(type, owner)) {
        return PyErr_Format(PyExc_TypeError, "%s.__new__(%s): %s is not a subtype of %s",
                            owner->tp_name, type->tp_name, type->tp_name, owner->tp_name);
    }
    /* Only the constructor of the nearest type that is written in C can set up the instance. */
    while (native->tp_new != NULL && native->tp_new == cpy_dispatch_new) {
        native = native->tp_base;
    }
    if (native->tp_new != owner->tp_new) {
        return PyErr_Format(PyExc_TypeError, "%s.__new__(%s) is not safe, use %s.__new__()",
                            owner->tp_name, type->tp_name, native->tp_name);
    }
    PyObject *result = PyTuple_GetSlice(args, 1, Py_SIZE(args));
    if (result != NULL) {
        Py_SETREF(result, owner->tp_new(type, result, kwargs));
    }
    return result;
}

newfunc cpy_dispatch_new;

int cpy_add_slot_wrappers(PyTypeObject *type) {
    static PyMethodDef constructor = CPY_METHOD("__new__", cpy_call_new, METH_WITH_KEYWORDS);
    if (type->tp_new != NULL && PyDict_GetItemString(type->tp_dict, "__new__") == NULL &&
        cpy_set_owned(type->tp_dict, "__new__", PyCFunction_New(&constructor, (PyObject *)type)) <
            0) {
        return -1;
    }
    for (size_t index = 0; index < CPY_WRAPPER_COUNT; index++) {
        if (add_wrapper(type, &cpy_wrappers[index]) < 0) {
            return -1;
        }
    }
    return 0;
}

static PyObject *call_with_index(int shape, void *slot, PyObject *self, PyObject *key,
                                 PyObject *value) {
    Py_ssize_t index = PyNumber_AsSsize_t(key, PyExc_OverflowError);
    if (index == -1 && PyErr_Occurred()) {
        return NULL;
    }
    lenfunc length = CPY_SLOT(self, tp_as_sequence, sq_length);
    if (index < 0 && shape != REPEAT && length != NULL) {
        Py_ssize_t size = length(self);
        if (size < 0) {
            return NULL;
        }
        index += size;
    }
    return shape == REPEAT || shape == GET_AT
               ? ((ssizeargfunc)slot)(self, index)
               : cpy_none_or_error(((ssizeobjargproc)slot)(self, index, value));
}

static PyObject *call_slot(int shape, void *slot, PyObject *self, PyObject *first,
                           PyObject *second) {
    switch (shape) {
    case UNARY:
        return ((unaryfunc)slot)(self);
    case NEXT: {
        PyObject *item = ((unaryfunc)slot)(self);
        if (item == NULL && !PyErr_Occurred()) {
            PyErr_SetNone(PyExc_StopIteration);
        }
        return item;
    }
    case LENGTH: {
        Py_ssize_t result = ((lenfunc)slot)(self);
        return result == -1 && PyErr_Occurred() ? NULL : PyLong_FromSsize_t(result);
    }
    case FINALIZE:
        ((destructor)slot)(self);
        return Py_None;
    case TRUTH:
        return cpy_bool_or_error(((inquiry)slot)(self));
    case BINARY:
        return ((binaryfunc)slot)(self, first);
    case REFLECTED:
        return ((binaryfunc)slot)(first, self);
    case POWER:
        return ((ternaryfunc)slot)(self, first, second != NULL ? second : Py_None);
    case REFLECTED_POWER:
        return ((ternaryfunc)slot)(first, self, second != NULL ? second : Py_None);
    case CONTAINS:
        return cpy_bool_or_error(((objobjproc)slot)(self, first));
    case REPEAT:
    case GET_AT:
    case SET_AT:
    case DELETE_AT:
        return call_with_index(shape, slot, self, first, second);
    case SET:
    case DELETE:
        return cpy_none_or_error(((objobjargproc)slot)(self, first, second));
    case GET:
        if (first == Py_None && (second == NULL || second == Py_None)) {
            return PyErr_Format(PyExc_TypeError, "__get__(None, None) is invalid");
        }
        return ((ternaryfunc)slot)(self, first == Py_None ? NULL : first,
                                   second == Py_None ? NULL : second);
    default:
        return ((richcmpfunc)slot)(self, first, shape - COMPARE);
    }
}

static PyObject *call_wrapper(cpy_descriptor *descriptor, PyObject *self, PyObject *args,
                              PyObject *kwargs) {
    const cpy_wrapper *definition = descriptor->definition;
    void *slot = descriptor->wrapped;
    int shape = definition->shape;
    if (shape == CALL) {
        return ((ternaryfunc)slot)(self, args, kwargs);
    }
    if (shape == INIT) {
        return cpy_none_or_error(((initproc)slot)(self, args, kwargs));
    }
    if (kwargs != NULL && PyDict_GET_SIZE(kwargs) != 0) {
        return PyErr_Format(PyExc_TypeError, "wrapper %s() takes no keyword arguments",
                            definition->name);
    }
    int least = shape <= TRUTH || shape == FINALIZE ? 0 : shape == SET || shape == SET_AT ? 2 : 1;
    int most = shape == POWER || shape == REFLECTED_POWER || shape == GET ? 2 : least;
    PyObject *first = NULL, *second = NULL;
    if (least == most && Py_SIZE(args) != least) {
        return PyErr_Format(PyExc_TypeError, "expected %d argument%s, got %zd", least,
                            least == 1 ? "" : "s", Py_SIZE(args));
    }
    return PyArg_UnpackTuple(args, "", least, most, &first, &second)
               ? call_slot(shape, slot, self, first, second)
               : NULL;
}

typedef struct {
    PyObject ob_base;
    cpy_descriptor *descriptor;
    PyObject *self;
} bound_wrapper;

static PyObject *bound_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    return call_wrapper(((bound_wrapper *)self)->descriptor, ((bound_wrapper *)self)->self, args,
                        kwargs);
}

static PyObject *bound_repr(PyObject *self) {
    bound_wrapper *bound = (bound_wrapper *)self;
    return PyUnicode_FromFormat("<method-wrapper '%s' of %s object at %p>", bound->descriptor->name,
                                cpy_type_name(bound->self), bound->self);
}

static PyObject *bound_compare(PyObject *a, PyObject *b, int op) {
    if ((op != Py_EQ && op != Py_NE) || !Py_IS_TYPE(b, Py_TYPE(a))) {
        return Py_NotImplemented;
    }
    bound_wrapper *left = (bound_wrapper *)a, *right = (bound_wrapper *)b;
    return cpy_bool((left->descriptor == right->descriptor && left->self == right->self) ==
                    (op == Py_EQ));
}

static Py_hash_t bound_hash(PyObject *self) {
    return _Py_HashPointer(((bound_wrapper *)self)->self);
}

static PyObject *descriptor_attribute(PyObject *self, void *name) {
    return cpy_get_attribute((PyObject *)((bound_wrapper *)self)->descriptor, name);
}

static PyGetSetDef bound_getset[] = {
    {"__name__", descriptor_attribute, NULL, NULL, "__name__"},
    {"__qualname__", descriptor_attribute, NULL, NULL, "__qualname__"},
    {"__text_signature__", descriptor_attribute, NULL, NULL, "__text_signature__"},
    {"__objclass__", descriptor_attribute, NULL, NULL, "__objclass__"},
    {0}};
static PyMemberDef bound_members[] = {CPY_FIELD("__self__", bound_wrapper, self, Py_READONLY), {0}};

PyTypeObject _PyMethodWrapper_Type = {
    CPY_TYPE("method-wrapper", sizeof(bound_wrapper), Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_repr = bound_repr,
    .tp_call = bound_call,
    .tp_hash = bound_hash,
    .tp_richcompare = bound_compare,
    .tp_members = bound_members,
    .tp_getset = bound_getset,
};

static PyObject *wrapper_get(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(type)) {
    cpy_descriptor *descriptor = (cpy_descriptor *)self;
    if (instance == NULL) {
        return Py_NewRef(self);
    }
    bound_wrapper *bound = cpy_descriptor_check(descriptor, instance) < 0
                               ? NULL
                               : PyObject_New(bound_wrapper, &_PyMethodWrapper_Type);
    if (bound != NULL) {
        bound->descriptor = (cpy_descriptor *)Py_NewRef(self);
        bound->self = Py_NewRef(instance);
    }
    return (PyObject *)bound;
}

PyObject *PyWrapper_New(PyObject *descriptor, PyObject *self) {
    return wrapper_get(descriptor, self, NULL);
}

static PyObject *wrapper_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    cpy_descriptor *descriptor = (cpy_descriptor *)self;
    PyTypeObject *owner = descriptor->owner;
    if (Py_SIZE(args) == 0) {
        return PyErr_Format(PyExc_TypeError, "descriptor '%s' of '%.100s' object needs an argument",
                            descriptor->name, owner->tp_name);
    }
    PyObject *first = PyTuple_GET_ITEM(args, 0);
    if (!PyObject_TypeCheck(first, owner)) {
        return PyErr_Format(PyExc_TypeError,
                            "descriptor '%s' requires a '%.100s' object but received a '%.100s'",
                            descriptor->name, owner->tp_name, cpy_type_name(first));
    }

    PyObject *rest = PyTuple_GetSlice(args, 1, Py_SIZE(args));
    PyObject *result = rest == NULL ? NULL : call_wrapper(descriptor, first, rest, kwargs);
    Py_XDECREF(rest);
    return result;
}

static PyObject *wrapper_repr(PyObject *self) {
    cpy_descriptor *descriptor = (cpy_descriptor *)self;
    return PyUnicode_FromFormat("<slot wrapper '%s' of '%s' objects>", descriptor->name,
                                descriptor->owner->tp_name);
}

PyTypeObject PyWrapperDescr_Type = {
    CPY_TYPE("wrapper_descriptor", sizeof(cpy_descriptor), Py_TPFLAGS_METHOD_DESCRIPTOR),
    .tp_dealloc = cpy_free_object,
    .tp_repr = wrapper_repr,
    .tp_call = wrapper_call,
    .tp_getset = cpy_descriptor_getset,
    .tp_descr_get = wrapper_get,
};
