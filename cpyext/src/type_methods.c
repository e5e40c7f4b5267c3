/* The methods of `type`, and those of its attributes that are only looked up by name. */
#include "classes.h"

#define TYPE(object) ((PyTypeObject *)(object))

PyObject *cpy_names_of_class(PyObject *names, PyTypeObject *type) {
    if (PyType_Ready(type) < 0) {
        Py_CLEAR(names);
    }
    for (Py_ssize_t index = 0; names != NULL && index < Py_SIZE(type->tp_mro); index++) {
        if (PyDict_Update(names, TYPE(PyTuple_GET_ITEM(type->tp_mro, index))->tp_dict) < 0) {
            Py_CLEAR(names);
        }
    }
    return cpy_then(names, PyDict_Keys);
}

static PyObject *type_dir(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_names_of_class(PyDict_New(), TYPE(self));
}

static PyObject *type_mro(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyType_Ready(TYPE(self)) < 0 ? NULL
                                        : cpy_then(cpy_linearize(TYPE(self)), PySequence_List);
}

static PyObject *type_subclasses(PyObject *self, PyObject *Py_UNUSED(args)) {
    return TYPE(self)->tp_subclasses == NULL ? PyList_New(0)
                                             : PySequence_List(TYPE(self)->tp_subclasses);
}

static PyObject *type_prepare(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args),
                              PyObject *Py_UNUSED(kwargs)) {
    return PyDict_New();
}

static PyObject *instance_check(PyObject *self, PyObject *object) {
    return cpy_bool_or_error(_PyObject_RealIsInstance(object, self));
}

static PyObject *subclass_check(PyObject *self, PyObject *type) {
    return cpy_bool_or_error(_PyObject_RealIsSubclass(type, self));
}

PyMethodDef cpy_type_methods[] = {
    CPY_METHOD("__dir__", type_dir, METH_NOARGS),
    CPY_METHOD("__instancecheck__", instance_check, METH_O),
    CPY_METHOD("__prepare__", type_prepare, METH_WITH_KEYWORDS | METH_CLASS),
    CPY_METHOD("__subclasscheck__", subclass_check, METH_O),
    CPY_METHOD("__subclasses__", type_subclasses, METH_NOARGS),
    CPY_METHOD("mro", type_mro, METH_NOARGS),
    {0},
};

static PyObject *type_dict(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_then(PyType_GetDict(TYPE(self)), PyDictProxy_New);
}

static PyObject *type_signature(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_text_signature(_PyType_Name(TYPE(self)), TYPE(self)->tp_doc);
}

static PyObject *refuse_abstract(PyTypeObject *type) {
    PyObject *names =
        cpy_then(cpy_get_attribute((PyObject *)type, "__abstractmethods__"), PySequence_List);
    PyObject *listed =
        names == NULL || PyList_Sort(names) < 0 ? NULL : PyUnicode_Join(CPY_NAME("', '"), names);
    if (listed != NULL) {
        PyErr_Format(PyExc_TypeError,
                     "Can't instantiate abstract class %s without an implementation for abstract "
                     "method%s '%U'",
                     type->tp_name, Py_SIZE(names) > 1 ? "s" : "", listed);
    }
    Py_XDECREF(names);
    Py_XDECREF(listed);
    return NULL;
}

/* An entry of the type's own dict, which is not inherited. */
static PyObject *own_entry(PyObject *self, void *name) {
    PyObject *value = TYPE(self) == &PyType_Type || TYPE(self)->tp_dict == NULL
                          ? NULL
                          : PyDict_GetItemString(TYPE(self)->tp_dict, name);
    return value != NULL ? Py_NewRef(value) : PyErr_Format(PyExc_AttributeError, "%s", name);
}

static int set_abstract_methods(PyObject *self, PyObject *value, void *name) {
    int is_abstract =
        value == NULL ? Py_MIN(cpy_status(own_entry(self, name)), 0) : PyObject_IsTrue(value);
    if (is_abstract < 0 || PyDict_SetItemString(TYPE(self)->tp_dict, name, value) < 0) {
        return -1;
    }
    cpy_late.refuse_abstract = refuse_abstract;
    TYPE(self)->tp_flags = (TYPE(self)->tp_flags & ~Py_TPFLAGS_IS_ABSTRACT) |
                           (is_abstract ? Py_TPFLAGS_IS_ABSTRACT : 0);
    return 0;
}

static int set_entry(PyObject *self, PyObject *value, void *name) {
    if (cpy_require_mutable_type(TYPE(self), name) < 0 ||
        (value == NULL && cpy_status(own_entry(self, name)) < 0)) {
        return -1;
    }
    return PyDict_SetItemString(TYPE(self)->tp_dict, name, value);
}

static PyObject *get_annotations(PyObject *self, void *name) {
    if (!PyType_HasFeature(TYPE(self), Py_TPFLAGS_HEAPTYPE)) {
        return PyErr_Format(PyExc_AttributeError, "type object '%s' has no attribute '%s'",
                            TYPE(self)->tp_name, name);
    }
    if (PyDict_GetItemString(TYPE(self)->tp_dict, name) == NULL &&
        cpy_set_owned(TYPE(self)->tp_dict, name, PyDict_New()) < 0) {
        return NULL;
    }
    return cpy_bind(PyDict_GetItemString(TYPE(self)->tp_dict, name), NULL, TYPE(self));
}

static PyObject *get_type_params(PyObject *self, void *name) {
    PyObject *params = own_entry(self, name);
    return params == NULL && cpy_catch(PyExc_AttributeError) ? PyTuple_New(0) : params;
}

static PyObject *get_bases(PyObject *self, void *Py_UNUSED(context)) {
    return PyType_Ready(TYPE(self)) < 0 ? NULL : Py_NewRef(TYPE(self)->tp_bases);
}

PyGetSetDef cpy_type_getset[] = {
    {"__bases__", get_bases, cpy_set_bases, NULL, NULL},
    {"__annotations__", get_annotations, set_entry, NULL, "__annotations__"},
    {"__type_params__", get_type_params, set_entry, NULL, "__type_params__"},
    {"__abstractmethods__", own_entry, set_abstract_methods, NULL, "__abstractmethods__"},
    CPY_GETTER("__dict__", type_dict),
    CPY_GETTER("__text_signature__", type_signature),
    {0},
};
