/* `object`, and the types with one instance: None, NotImplemented and Ellipsis. */
#include "internal.h"

PyObject *cpy_object_repr(PyObject *self) {
    PyObject *name = cpy_full_type_name(Py_TYPE(self));
    if (name != NULL) {
        Py_SETREF(name, PyUnicode_FromFormat("<%U object at %p>", name, self));
    }
    return name;
}

static Py_hash_t object_hash(PyObject *self) { return _Py_HashPointer(self); }

static PyObject *object_compare(PyObject *a, PyObject *b, int op) {
    return a == b && (op == Py_EQ || op == Py_NE) ? cpy_bool(op == Py_EQ) : Py_NotImplemented;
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
    return type->tp_alloc(type, 0);
}

static PyObject *object_format(PyObject *self, PyObject *spec) {
    if (cpy_require_str(spec) < 0) {
        return NULL;
    }
    if (PyUnicode_GET_LENGTH(spec) != 0) {
        return PyErr_Format(PyExc_TypeError,
                            "unsupported format string passed to %.200s.__format__",
                            cpy_type_name(self));
    }
    return PyObject_Str(self);
}

static PyObject *object_class(PyObject *self, void *Py_UNUSED(context)) {
    return PyObject_Type(self);
}

static PyMethodDef object_methods[] = {CPY_METHOD("__format__", object_format, METH_O), {0}};
static PyGetSetDef object_getset[] = {CPY_GETTER("__class__", object_class), {0}};

PyTypeObject PyBaseObject_Type = {
    CPY_SUBTYPE("object", sizeof(PyObject), Py_TPFLAGS_BASETYPE, NULL),
    .tp_dealloc = cpy_free_object,
    .tp_repr = cpy_object_repr,
    .tp_str = PyObject_Repr,
    .tp_hash = object_hash,
    .tp_richcompare = object_compare,
    .tp_methods = object_methods,
    .tp_getset = object_getset,
    .tp_init = object_init,
    .tp_new = object_new,
};

static PyObject *singleton_repr(PyObject *self) {
    return PyUnicode_FromString(self == Py_None             ? "None"
                                : self == Py_NotImplemented ? "NotImplemented"
                                                            : "Ellipsis");
}

static int none_bool(PyObject *Py_UNUSED(self)) { return 0; }
static Py_hash_t none_hash(PyObject *Py_UNUSED(self)) { return (Py_hash_t)0xFCA86420; }

static PyNumberMethods none_as_number = {.nb_bool = none_bool};

static PyTypeObject none_type = {
    CPY_TYPE("NoneType", sizeof(PyObject), 0),
    .tp_repr = singleton_repr,
    .tp_as_number = &none_as_number,
    .tp_hash = none_hash,
};

static PyTypeObject not_implemented_type = {
    CPY_TYPE("NotImplementedType", sizeof(PyObject), 0),
    .tp_repr = singleton_repr,
};

PyTypeObject PyEllipsis_Type = {
    CPY_TYPE("ellipsis", sizeof(PyObject), 0),
    .tp_repr = singleton_repr,
};

PyObject _Py_NoneStruct = CPY_STATIC(&none_type);
PyObject _Py_NotImplementedStruct = CPY_STATIC(&not_implemented_type);
PyObject _Py_EllipsisObject = CPY_STATIC(&PyEllipsis_Type);
