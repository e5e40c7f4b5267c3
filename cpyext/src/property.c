/* property and super. */
#include "internal.h"

typedef struct {
    PyObject ob_base;
    PyObject *functions[3], *doc, *name;
    PyObject *borrows_doc; /* True if the doc is the getter's */
} property;

enum { GETTER, SETTER, DELETER };

#define PROPERTY(object) ((property *)(object))

int cpy_is_abstract(PyObject *function) {
    PyObject *flag = NULL;
    int found =
        function == NULL ? 0 : cpy_optional_attribute(function, "__isabstractmethod__", &flag);
    return found > 0 ? cpy_truth_of(flag) : found;
}

static PyObject *invoke(PyObject *self, int role, PyObject *instance, PyObject *value) {
    static const char *const roles[] = {"getter", "setter", "deleter"};
    if (PROPERTY(self)->functions[role] != NULL) {
        return PyObject_Vectorcall(PROPERTY(self)->functions[role], (PyObject *[]){instance, value},
                                   1 + (value != NULL), NULL);
    }
    PyObject *owner = PyType_GetQualName(Py_TYPE(instance));
    if (owner != NULL && PROPERTY(self)->name != NULL) {
        PyErr_Format(PyExc_AttributeError, "property %R of %R object has no %s",
                     PROPERTY(self)->name, owner, roles[role]);
    } else if (owner != NULL) {
        PyErr_Format(PyExc_AttributeError, "property of %R object has no %s", owner, roles[role]);
    }
    Py_XDECREF(owner);
    return NULL;
}

static PyObject *property_get(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(type)) {
    return instance == NULL || instance == Py_None ? Py_NewRef(self)
                                                   : invoke(self, GETTER, instance, NULL);
}

static int property_set(PyObject *self, PyObject *instance, PyObject *value) {
    return cpy_status(invoke(self, value != NULL ? SETTER : DELETER, instance, value));
}

static int property_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *given[] = {Py_None, Py_None, Py_None}, *doc = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|OOOO:property",
                                     CPY_KEYWORDS("fget", "fset", "fdel", "doc"), &given[GETTER],
                                     &given[SETTER], &given[DELETER], &doc)) {
        return -1;
    }
    for (int role = GETTER; role <= DELETER; role++) {
        Py_XSETREF(PROPERTY(self)->functions[role],
                   given[role] == Py_None ? NULL : Py_NewRef(given[role]));
    }
    bool borrows = doc == Py_None && given[GETTER] != Py_None;
    if (borrows && cpy_optional_attribute(given[GETTER], "__doc__", &doc) < 0) {
        return -1;
    }
    doc = !borrows ? Py_NewRef(doc) : doc ?: Py_None;
    borrows &= doc != Py_None;
    PROPERTY(self)->borrows_doc = cpy_bool(borrows);
    if (Py_IS_TYPE(self, &PyProperty_Type)) {
        Py_XSETREF(PROPERTY(self)->doc, doc);
        return 0;
    }
    /* A subclass's own `__doc__` would hide the member. One with `__slots__` may have no room. */
    int status = PyObject_SetAttrString(self, "__doc__", doc);
    Py_DECREF(doc);
    return status < 0 && !borrows && cpy_catch(PyExc_AttributeError) ? 0 : status;
}

static PyObject *with_function(PyObject *self, int role, PyObject *function) {
    PyObject *args[4] = {[3] = PROPERTY(self)->borrows_doc == Py_True || PROPERTY(self)->doc == NULL
                                   ? Py_None
                                   : PROPERTY(self)->doc};
    for (int each = GETTER; each <= DELETER; each++) {
        args[each] = each == role && function != Py_None       ? function
                     : PROPERTY(self)->functions[each] != NULL ? PROPERTY(self)->functions[each]
                                                               : Py_None;
    }
    PyObject *copy =
        PyObject_Vectorcall((PyObject *)Py_TYPE(self), args, Py_ARRAY_LENGTH(args), NULL);
    if (copy != NULL && PyObject_TypeCheck(copy, &PyProperty_Type)) {
        Py_XSETREF(PROPERTY(copy)->name, Py_XNewRef(PROPERTY(self)->name));
    }
    return copy;
}

static PyObject *with_getter(PyObject *self, PyObject *function) {
    return with_function(self, GETTER, function);
}
static PyObject *with_setter(PyObject *self, PyObject *function) {
    return with_function(self, SETTER, function);
}
static PyObject *with_deleter(PyObject *self, PyObject *function) {
    return with_function(self, DELETER, function);
}

static PyObject *set_name(PyObject *self, PyObject *args) {
    if (Py_SIZE(args) != 2) {
        return PyErr_Format(PyExc_TypeError,
                            "__set_name__() takes 2 positional arguments but %zd were given",
                            Py_SIZE(args));
    }
    Py_XSETREF(PROPERTY(self)->name, Py_NewRef(PyTuple_GET_ITEM(args, 1)));
    return Py_None;
}

static PyObject *property_is_abstract(PyObject *self, void *Py_UNUSED(context)) {
    int result = 0;
    for (int role = GETTER; result == 0 && role <= DELETER; role++) {
        result = cpy_is_abstract(PROPERTY(self)->functions[role]);
    }
    return cpy_bool_or_error(result);
}

static PyMethodDef property_methods[] = {
    CPY_METHOD("getter", with_getter, METH_O),
    CPY_METHOD("setter", with_setter, METH_O),
    CPY_METHOD("deleter", with_deleter, METH_O),
    CPY_METHOD("__set_name__", set_name, METH_VARARGS),
    {0},
};
static PyMemberDef property_members[] = {
    CPY_FIELD("fget", property, functions[GETTER], Py_READONLY),
    CPY_FIELD("fset", property, functions[SETTER], Py_READONLY),
    CPY_FIELD("fdel", property, functions[DELETER], Py_READONLY),
    CPY_FIELD("__doc__", property, doc, 0),
    {0},
};
static PyGetSetDef property_getset[] = {CPY_GETTER("__isabstractmethod__", property_is_abstract),
                                        {0}};

PyTypeObject PyProperty_Type = {
    CPY_TYPE("property", sizeof(property), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_methods = property_methods,
    .tp_members = property_members,
    .tp_getset = property_getset,
    .tp_descr_get = property_get,
    .tp_descr_set = property_set,
    .tp_init = property_init,
    .tp_new = PyType_GenericNew,
};

typedef struct {
    PyObject ob_base;
    PyTypeObject *after;
    PyObject *instance; /* null while unbound */
    PyTypeObject *whose_mro;
} super_object;

#define SUPER(object) ((super_object *)(object))

static int super_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyTypeObject *after = NULL;
    PyObject *instance = Py_None, *owner = NULL;
    if (!_PyArg_NoKeywords("super", kwargs) ||
        !PyArg_ParseTuple(args, "|O!O:super", &PyType_Type, &after, &instance)) {
        return -1;
    }
    if (after == NULL &&
        (cpy_interpreter == NULL ? cpy_fail(PyExc_RuntimeError, "super(): no arguments")
                                 : cpy_interpreter->super_arguments(&after, &instance)) < 0) {
        return -1;
    }
    if (instance != Py_None) {
        owner = PyType_Check(instance) && PyType_IsSubtype((PyTypeObject *)instance, after)
                    ? Py_NewRef(instance)
                : PyObject_TypeCheck(instance, after)
                    ? PyObject_Type(instance)
                    : PyObject_GetAttrString(instance, "__class__");
        if (owner == NULL || !PyType_Check(owner) ||
            !PyType_IsSubtype((PyTypeObject *)owner, after) ||
            PyType_Ready((PyTypeObject *)owner) < 0) {
            Py_XDECREF(owner);
            return cpy_fail(PyExc_TypeError,
                            "super(type, obj): obj must be an instance or subtype of type");
        }
    }
    Py_XSETREF(SUPER(self)->after, (PyTypeObject *)Py_NewRef(after));
    Py_XSETREF(SUPER(self)->whose_mro, (PyTypeObject *)owner);
    Py_XSETREF(SUPER(self)->instance, owner == NULL ? NULL : Py_NewRef(instance));
    return 0;
}

static PyObject *super_getattro(PyObject *self, PyObject *name) {
    PyTypeObject *owner = SUPER(self)->whose_mro;
    bool searches = owner != NULL && PyUnicode_Check(name) &&
                    !_PyUnicode_EqualToASCIIString(name, "__class__"),
         passed = false;
    for (Py_ssize_t index = 0; searches && index < Py_SIZE(owner->tp_mro); index++) {
        PyTypeObject *type = (PyTypeObject *)PyTuple_GET_ITEM(owner->tp_mro, index);
        PyObject *found = passed ? PyDict_GetItemWithError(type->tp_dict, name) : NULL;
        if (found != NULL) {
            return cpy_bind(
                found, SUPER(self)->instance == (PyObject *)owner ? NULL : SUPER(self)->instance,
                owner);
        }
        passed |= type == SUPER(self)->after;
    }
    return PyObject_GenericGetAttr(self, name);
}

static PyObject *super_get(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(type)) {
    return instance == NULL || instance == Py_None || SUPER(self)->instance != NULL
               ? Py_NewRef(self)
               : PyObject_CallFunctionObjArgs((PyObject *)Py_TYPE(self), SUPER(self)->after,
                                              instance, NULL);
}

static PyObject *super_repr(PyObject *self) {
    const char *after = SUPER(self)->after == NULL ? "NULL" : SUPER(self)->after->tp_name;
    return SUPER(self)->whose_mro == NULL
               ? PyUnicode_FromFormat("<super: <class '%s'>, NULL>", after)
               : PyUnicode_FromFormat("<super: <class '%s'>, <%s object>>", after,
                                      SUPER(self)->whose_mro->tp_name);
}

static PyMemberDef super_members[] = {
    CPY_FIELD("__thisclass__", super_object, after, Py_READONLY),
    CPY_FIELD("__self__", super_object, instance, Py_READONLY),
    CPY_FIELD("__self_class__", super_object, whose_mro, Py_READONLY),
    {0},
};

PyTypeObject PySuper_Type = {
    CPY_TYPE_HEAD("super", sizeof(super_object), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),
    .tp_base = &PyBaseObject_Type,
    CPY_ALL_FIELDS,
    .tp_repr = super_repr,
    .tp_getattro = super_getattro,
    .tp_setattro = PyObject_GenericSetAttr,
    .tp_members = super_members,
    .tp_descr_get = super_get,
    .tp_init = super_init,
    .tp_new = PyType_GenericNew,
};
