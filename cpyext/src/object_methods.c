/* The methods of `object`: listing attributes, and what copying and pickling ask. */
#include "classes.h"

static PyObject *object_format(PyObject *self, PyObject *spec) {
    if (!PyUnicode_Check(spec)) {
        _PyArg_BadArgument("__format__", "argument", "str", spec);
        return NULL;
    }
    if (PyUnicode_GET_LENGTH(spec) != 0) {
        return PyErr_Format(PyExc_TypeError,
                            "unsupported format string passed to %.200s.__format__",
                            cpy_type_name(self));
    }
    return PyObject_Str(self);
}

static PyObject *object_dir(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *own;
    if (cpy_optional_attribute(self, "__dict__", &own) < 0) {
        return NULL;
    }
    PyObject *names = own != NULL && PyDict_Check(own) ? PyDict_Copy(own) : PyDict_New();
    Py_XDECREF(own);
    return cpy_names_of_class(names, Py_TYPE(self));
}

PyObject *PyObject_Dir(PyObject *object) {
    cpy_add_builtin_methods();
    PyObject *names =
        cpy_then(object == NULL ? cpy_then(Py_XNewRef(PyEval_GetLocals()), PyMapping_Keys)
                                : cpy_call_special(object, CPY_NAME("__dir__"), NULL, 0),
                 PySequence_List);
    if (names != NULL && PyList_Sort(names) < 0) {
        Py_CLEAR(names);
    }
    return names;
}

static PyObject *object_size(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyTypeObject *type = Py_TYPE(self);
    Py_ssize_t count = type->tp_itemsize == 0 ? 0
                       : PyLong_Check(self)   ? Py_MAX(Py_SIZE(self) >> _PyLong_NON_SIZE_BITS, 1)
                                              : Py_SIZE(self);
    return PyLong_FromSsize_t(type->tp_basicsize + count * type->tp_itemsize);
}

/* The values of the attributes that `__slots__` made, as a dict. `*room` is the bytes they take. */
static PyObject *slot_values(PyObject *self, Py_ssize_t *room) {
    PyObject *values = PyDict_New(), *order = Py_TYPE(self)->tp_mro;
    for (Py_ssize_t index = 0; values != NULL && index < Py_SIZE(order); index++) {
        PyTypeObject *type = (PyTypeObject *)PyTuple_GET_ITEM(order, index);
        PyMemberDef *each =
            PyDict_GetItemString(type->tp_dict, "__slots__") != NULL ? type->tp_members : NULL;
        for (; values != NULL && each != NULL && each->name != NULL;
             each++, *room += SIZEOF_VOID_P) {
            PyObject *value;
            int found = cpy_optional_attribute(self, each->name, &value);
            if (found < 0 || (found && cpy_set_owned(values, each->name, value) < 0)) {
                Py_CLEAR(values);
            }
        }
    }
    return values;
}

/* With `whole`, the state must be all that the instance holds. */
static PyObject *default_state(PyObject *self, bool whole) {
    PyTypeObject *type = Py_TYPE(self);
    Py_ssize_t room = (Py_ssize_t)sizeof(PyObject) +
                      SIZEOF_VOID_P * ((type->tp_dictoffset > 0) + (type->tp_weaklistoffset > 0));
    PyObject *slots = PyType_Ready(type) < 0 ? NULL : slot_values(self, &room);
    if (slots != NULL && whole && (type->tp_itemsize != 0 || type->tp_basicsize > room)) {
        Py_SETREF(slots, PyErr_Format(PyExc_TypeError,
                                      type->tp_itemsize != 0 ? "cannot pickle %.200s objects"
                                                             : "cannot pickle '%.200s' object",
                                      type->tp_name));
    }
    if (slots == NULL) {
        return NULL;
    }
    PyObject **dict = _PyObject_GetDictPtr(self);
    PyObject *state =
        dict == NULL || *dict == NULL || PyDict_GET_SIZE(*dict) == 0 ? Py_None : PyDict_Copy(*dict);
    Py_SETREF(slots, PyDict_GET_SIZE(slots) == 0 ? state : Py_BuildValue("NO", state, slots));
    return slots;
}

static PyObject *object_state(PyObject *self, PyObject *Py_UNUSED(args)) {
    return default_state(self, false);
}

static bool is_overridden(PyObject *self, PyObject *name) {
    return cpy_type_lookup(Py_TYPE(self), name) != cpy_type_lookup(&PyBaseObject_Type, name);
}

PyObject *_PyObject_GetState(PyObject *object) {
    return PyObject_CallMethodNoArgs(object, CPY_NAME("__getstate__"));
}

/* A pair of the positional and keyword arguments for `__new__`; null without an error if none are
 * named. */
static PyObject *new_arguments(PyObject *self) {
    PyObject *result = cpy_call_special(self, CPY_NAME("__getnewargs_ex__"), NULL, 0);
    if (result != NULL && !(PyTuple_Check(result) && Py_SIZE(result) == 2 &&
                            PyTuple_Check(PyTuple_GET_ITEM(result, 0)) &&
                            PyDict_Check(PyTuple_GET_ITEM(result, 1)))) {
        Py_SETREF(result, PyErr_Format(PyExc_TypeError,
                                       "__getnewargs_ex__ should return a tuple, not '%.200s'",
                                       cpy_type_name(result)));
    }
    if (result != NULL || PyErr_Occurred() ||
        (result = cpy_call_special(self, CPY_NAME("__getnewargs__"), NULL, 0)) == NULL) {
        return result;
    }
    Py_SETREF(result, PyTuple_Check(result)
                          ? Py_BuildValue("O{}", result)
                          : PyErr_Format(PyExc_TypeError,
                                         "__getnewargs__ should return a tuple, not '%.200s'",
                                         cpy_type_name(result)));
    return result;
}

static PyObject *construct(PyObject *type, PyObject *args, PyObject *kwargs) {
    if (!PyType_Check(type) || ((PyTypeObject *)type)->tp_new == NULL) {
        return PyErr_Format(PyExc_TypeError, "cannot create %R instances", type);
    }
    return ((PyTypeObject *)type)->tp_new((PyTypeObject *)type, args, kwargs);
}

static PyObject *rebuild_by_new(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *rest = _PyArg_CheckPositional("__newobj__", Py_SIZE(args), 1, PY_SSIZE_T_MAX)
                         ? PyTuple_GetSlice(args, 1, Py_SIZE(args))
                         : NULL;
    Py_XSETREF(rest, rest == NULL ? NULL : construct(PyTuple_GET_ITEM(args, 0), rest, NULL));
    return rest;
}

static PyObject *rebuild_with_keywords(PyObject *Py_UNUSED(module), PyObject *given) {
    PyObject *type, *args, *kwargs;
    return PyArg_ParseTuple(given, "OO!O!:__newobj_ex__", &type, &PyTuple_Type, &args, &PyDict_Type,
                            &kwargs)
               ? construct(type, args, kwargs)
               : NULL;
}

static PyObject *rebuild_by_base(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *type, *state;
    PyTypeObject *base;
    if (!PyArg_ParseTuple(args, "OO!O:_reconstructor", &type, &PyType_Type, &base, &state)) {
        return NULL;
    }
    PyObject *self = PyObject_CallMethod((PyObject *)base, "__new__",
                                         base == &PyBaseObject_Type ? "(O)" : "(OO)", type, state);
    if (self != NULL && base->tp_init != PyBaseObject_Type.tp_init &&
        cpy_status(PyObject_CallMethod((PyObject *)base, "__init__", "OO", self, state)) < 0) {
        Py_CLEAR(self);
    }
    return self;
}

PyObject *cpy_rebuilder(cpy_rebuilding how) {
    static PyMethodDef functions[] = {
        CPY_METHOD("__newobj__", rebuild_by_new, METH_VARARGS),
        CPY_METHOD("__newobj_ex__", rebuild_with_keywords, METH_VARARGS),
        CPY_METHOD("_reconstructor", rebuild_by_base, METH_VARARGS),
    };
    if (cpy_interpreter != NULL) {
        return _PyImport_GetModuleAttrString("copyreg", functions[how].ml_name);
    }
    return PyCFunction_NewEx(&functions[how], NULL, CPY_NAME("copyreg"));
}

static PyObject *reduce_by_new(PyObject *self) {
    PyObject *type = (PyObject *)Py_TYPE(self);
    if (Py_TYPE(self)->tp_new == NULL) {
        return PyErr_Format(PyExc_TypeError, "cannot pickle '%.200s' object", cpy_type_name(self));
    }
    PyObject *named = new_arguments(self);
    if (named == NULL && PyErr_Occurred()) {
        return NULL;
    }
    PyObject *positional = named == NULL ? PyTuple_New(0) : PyTuple_GET_ITEM(named, 0);
    bool has_keywords = named != NULL && PyDict_GET_SIZE(PyTuple_GET_ITEM(named, 1)) != 0;
    PyObject *state =
        is_overridden(self, CPY_NAME("__getstate__"))
            ? _PyObject_GetState(self)
            : default_state(self, named == NULL && !PyList_Check(self) && !PyDict_Check(self));
    PyObject *maker =
        state == NULL ? NULL : cpy_rebuilder(has_keywords ? CPY_BY_NEW_WITH_KEYWORDS : CPY_BY_NEW);
    PyObject *result =
        maker == NULL
            ? NULL
            : Py_BuildValue("NNONN", maker,
                            cpy_then_with(PyTuple_Pack(1, type), PySequence_Concat,
                                          has_keywords ? named : positional),
                            state, PyList_Check(self) ? PyObject_GetIter(self) : Py_None,
                            PyDict_Check(self)
                                ? cpy_then(PyObject_CallMethodNoArgs(self, CPY_NAME("items")),
                                           PyObject_GetIter)
                                : Py_None);
    Py_XDECREF(state);
    Py_XDECREF(named);
    return result;
}

/* The form of the first two protocols. */
static PyObject *object_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyTypeObject *base = Py_TYPE(self);
    while (PyType_HasFeature(base, Py_TPFLAGS_HEAPTYPE) &&
           (base->tp_new == base->tp_base->tp_new || base->tp_new == cpy_dispatch_new)) {
        base = base->tp_base;
    }
    if (base == Py_TYPE(self) && base != &PyBaseObject_Type) {
        return PyErr_Format(PyExc_TypeError, "cannot pickle '%s' object", _PyType_Name(base));
    }
    PyObject *state = _PyObject_GetState(self),
             *maker = state == NULL ? NULL : cpy_rebuilder(CPY_BY_BASE);
    int has_state = maker == NULL ? 0 : PyObject_IsTrue(state);
    PyObject *result =
        maker == NULL ? NULL
                      : Py_BuildValue(has_state ? "N(OON)O" : "N(OON)", maker, Py_TYPE(self), base,
                                      base == &PyBaseObject_Type
                                          ? Py_None
                                          : PyObject_CallOneArg((PyObject *)base, self),
                                      state);
    Py_XDECREF(state);
    return result;
}

static PyObject *object_reduce_ex(PyObject *self, PyObject *argument) {
    int protocol = _PyLong_AsInt(argument);
    if (protocol == -1 && PyErr_Occurred()) {
        return NULL;
    }
    return is_overridden(self, CPY_NAME("__reduce__"))
               ? PyObject_CallMethodNoArgs(self, CPY_NAME("__reduce__"))
           : protocol >= 2 ? reduce_by_new(self)
                           : object_reduce(self, NULL);
}

static PyObject *init_subclass(PyObject *Py_UNUSED(type), PyObject *Py_UNUSED(args)) {
    return Py_None;
}
static PyObject *subclass_hook(PyObject *Py_UNUSED(type), PyObject *Py_UNUSED(args)) {
    return Py_NotImplemented;
}

PyMethodDef cpy_object_methods[] = {
    CPY_METHOD("__dir__", object_dir, METH_NOARGS),
    CPY_METHOD("__format__", object_format, METH_O),
    CPY_METHOD("__getstate__", object_state, METH_NOARGS),
    CPY_METHOD("__init_subclass__", init_subclass, METH_NOARGS | METH_CLASS),
    CPY_METHOD("__reduce__", object_reduce, METH_NOARGS),
    CPY_METHOD("__reduce_ex__", object_reduce_ex, METH_O),
    CPY_METHOD("__sizeof__", object_size, METH_NOARGS),
    CPY_METHOD("__subclasshook__", subclass_hook, METH_VARARGS | METH_CLASS),
    {0},
};
