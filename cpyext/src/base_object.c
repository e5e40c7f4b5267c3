/* `object`, and the types with one instance: None, NotImplemented and Ellipsis. */
#include "classes.h"

PyObject *cpy_object_repr(PyObject *self) {
    PyObject *name = cpy_full_type_name(Py_TYPE(self));
    if (name != NULL) {
        Py_SETREF(name, PyUnicode_FromFormat("<%U object at %p>", name, self));
    }
    return name;
}

static Py_hash_t object_hash(PyObject *self) { return _Py_HashPointer(self); }

static PyObject *object_compare(PyObject *a, PyObject *b, int op) {
    richcmpfunc own =
        Py_TYPE(a)->tp_richcompare != NULL ? Py_TYPE(a)->tp_richcompare : object_compare;
    if (op != Py_NE) {
        return a == b && op == Py_EQ ? Py_True : Py_NotImplemented;
    }
    PyObject *equal = own(a, b, Py_EQ);
    int truth = equal == Py_NotImplemented ? 0 : cpy_truth_of(equal);
    return equal == Py_NotImplemented ? equal : truth < 0 ? NULL : cpy_bool(!truth);
}

static bool has_arguments(PyObject *args, PyObject *kwargs) {
    return (args != NULL && Py_SIZE(args) != 0) || (kwargs != NULL && PyDict_GET_SIZE(kwargs) != 0);
}

/* Each of these two puts up with arguments that are meant for an override of the other. */
static PyObject *object_new(PyTypeObject *type, PyObject *args, PyObject *kwargs);

static int object_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyTypeObject *type = Py_TYPE(self);
    if (has_arguments(args, kwargs) &&
        (type->tp_init != object_init || type->tp_new == object_new)) {
        return cpy_fail(PyExc_TypeError,
                        "%.200s.__init__() takes exactly one argument (the instance to initialize)",
                        type->tp_init != object_init ? "object" : type->tp_name);
    }
    return 0;
}

static PyObject *object_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    if (has_arguments(args, kwargs) && type->tp_new != object_new) {
        return PyErr_Format(
            PyExc_TypeError,
            "object.__new__() takes exactly one argument (the type to instantiate)");
    }
    if (has_arguments(args, kwargs) && type->tp_init == object_init) {
        return PyErr_Format(PyExc_TypeError, "%.200s() takes no arguments", type->tp_name);
    }
    if (PyType_HasFeature(type, Py_TPFLAGS_IS_ABSTRACT) && cpy_late.refuse_abstract != NULL) {
        return cpy_late.refuse_abstract(type);
    }
    return type->tp_alloc(type, 0);
}

static PyObject *object_class(PyObject *self, void *Py_UNUSED(context)) {
    return PyObject_Type(self);
}

static bool is_mutable(PyTypeObject *type) {
    return (type->tp_flags & (Py_TPFLAGS_HEAPTYPE | Py_TPFLAGS_IMMUTABLETYPE)) ==
           Py_TPFLAGS_HEAPTYPE;
}

/* The first base that has all of the type's fields. */
static PyTypeObject *layout_of(PyTypeObject *type) {
    while (type->tp_base != NULL && type->tp_base->tp_basicsize == type->tp_basicsize &&
           is_mutable(type)) {
        type = type->tp_base;
    }
    return type;
}

/* Two classes may each add the same `__slots__` to one base. */
static bool have_same_slots(PyTypeObject *a, PyTypeObject *b) {
    bool are_same = is_mutable(a) && is_mutable(b) && a->tp_basicsize == b->tp_basicsize &&
                    Py_SIZE(a) == Py_SIZE(b) && Py_SIZE(a) != 0 &&
                    layout_of(a->tp_base) == layout_of(b->tp_base);
    for (Py_ssize_t index = 0; are_same && index < Py_SIZE(a); index++) {
        are_same = a->tp_members[index].name == b->tp_members[index].name;
    }
    return are_same;
}

int cpy_require_same_layout(PyTypeObject *old, PyTypeObject *type, const char *attribute) {
    PyTypeObject *a = layout_of(old), *b = layout_of(type);
    return (a == b || have_same_slots(a, b)) &&
                   !((old->tp_flags ^ type->tp_flags) & Py_TPFLAGS_PREHEADER)
               ? 0
               : cpy_fail(PyExc_TypeError, "%s assignment: '%s' object layout differs from '%s'",
                          attribute, type->tp_name, old->tp_name);
}

static int set_class(PyObject *self, PyObject *value, void *Py_UNUSED(context)) {
    PyTypeObject *old = Py_TYPE(self), *type = (PyTypeObject *)value;
    if (value == NULL || !PyType_Check(value)) {
        return value == NULL
                   ? cpy_fail(PyExc_TypeError, "can't delete __class__ attribute")
                   : cpy_fail(PyExc_TypeError, "__class__ must be set to a class, not '%s' object",
                              cpy_type_name(value));
    }
    if (PyType_IsSubtype(old, &PyModule_Type) && PyType_IsSubtype(type, &PyModule_Type) &&
        old->tp_basicsize == type->tp_basicsize) {
        Py_SETREF(self->ob_type, (PyTypeObject *)Py_NewRef(type));
        return 0;
    }
    if (!is_mutable(old) || !is_mutable(type)) {
        return cpy_fail(
            PyExc_TypeError,
            "__class__ assignment only supported for mutable types or ModuleType subclasses");
    }
    if (cpy_require_same_layout(old, type, "__class__") < 0) {
        return -1;
    }
    Py_SETREF(self->ob_type, (PyTypeObject *)Py_NewRef(type));
    return 0;
}

static PyGetSetDef object_getset[] = {{"__class__", object_class, set_class, NULL, NULL}, {0}};

PyTypeObject PyBaseObject_Type = {
    CPY_SUBTYPE("object", sizeof(PyObject), Py_TPFLAGS_BASETYPE, NULL),
    .tp_dealloc = cpy_free_object,
    .tp_repr = cpy_object_repr,
    .tp_str = PyObject_Repr,
    .tp_hash = object_hash,
    .tp_richcompare = object_compare,

    .tp_getset = object_getset,
    .tp_init = object_init,
    .tp_new = object_new,
};

static PyObject *singleton_repr(PyObject *self) {
    return PyUnicode_FromString(self == Py_None             ? "None"
                                : self == Py_NotImplemented ? "NotImplemented"
                                                            : "Ellipsis");
}

static PyObject *singleton_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    if (has_arguments(args, kwargs)) {
        return PyErr_Format(PyExc_TypeError, "%s takes no arguments",
                            type == &PyEllipsis_Type ? "EllipsisType" : type->tp_name);
    }
    return type == &_PyNone_Type      ? Py_None
           : type == &PyEllipsis_Type ? Py_Ellipsis
                                      : Py_NotImplemented;
}

static int none_bool(PyObject *Py_UNUSED(self)) { return 0; }
static Py_hash_t none_hash(PyObject *Py_UNUSED(self)) { return (Py_hash_t)0xFCA86420; }

static PyNumberMethods none_as_number = {.nb_bool = none_bool};

PyTypeObject _PyNone_Type = {
    CPY_TYPE("NoneType", sizeof(PyObject), 0),
    .tp_repr = singleton_repr,
    .tp_new = singleton_new,
    .tp_as_number = &none_as_number,
    .tp_hash = none_hash,
    .tp_richcompare = object_compare,
};

PyTypeObject _PyNotImplemented_Type = {
    CPY_TYPE("NotImplementedType", sizeof(PyObject), 0),
    .tp_repr = singleton_repr,
    .tp_new = singleton_new,
};

PyTypeObject PyEllipsis_Type = {
    CPY_TYPE("ellipsis", sizeof(PyObject), 0),
    .tp_repr = singleton_repr,
    .tp_new = singleton_new,
};

PyObject _Py_NoneStruct = CPY_STATIC(&_PyNone_Type);
PyObject _Py_NotImplementedStruct = CPY_STATIC(&_PyNotImplemented_Type);
PyObject _Py_EllipsisObject = CPY_STATIC(&PyEllipsis_Type);
