/* namedtuple: subclasses of tuple whose methods read `_fields` and `_field_defaults`. */
#include "collections.h"

static PyObject *class_attribute(PyTypeObject *type, const char *name) {
    return _PyType_Lookup(type, PyUnicode_InternFromString(name));
}

static PyObject *make(PyObject *class, PyObject *items) {
    PyObject *args = PyTuple_Pack(1, items);
    PyObject *self = args == NULL ? NULL : PyTuple_Type.tp_new((PyTypeObject *)class, args, NULL);
    Py_ssize_t count = Py_SIZE(class_attribute((PyTypeObject *)class, "_fields"));
    if (self != NULL && Py_SIZE(self) != count) {
        Py_SETREF(self, PyErr_Format(PyExc_TypeError, "Expected %zd arguments, got %zd", count,
                                     Py_SIZE(self)));
    }
    Py_XDECREF(args);
    return self;
}

/* Appends the fields that `items` lacks, taking them out of `named` or else from `defaults`. */
static int complete(PyObject *items, PyTypeObject *type, PyObject *named, PyObject *defaults) {
    PyObject *fields = class_attribute(type, "_fields");
    while (Py_SIZE(items) < Py_SIZE(fields)) {
        PyObject *name = PyTuple_GET_ITEM(fields, Py_SIZE(items)),
                 *given = PyDict_GetItem(named, name);
        PyObject *value = given != NULL ? given : PyDict_GetItem(defaults, name);
        if (value == NULL) {
            return cpy_fail(PyExc_TypeError,
                            "%s.__new__() missing 1 required positional argument: %R",
                            _PyType_Name(type), name);
        }
        if (PyList_Append(items, value) < 0 || (given != NULL && PyDict_DelItem(named, name) < 0)) {
            return -1;
        }
    }
    PyObject *name;
    if (PyDict_Next(named, &(Py_ssize_t){0}, &name, NULL)) {
        return cpy_fail(PyExc_TypeError,
                        PySequence_Contains(fields, name) > 0
                            ? "%s.__new__() got multiple values for argument %R"
                            : "%s.__new__() got an unexpected keyword argument %R",
                        _PyType_Name(type), name);
    }
    return 0;
}

static PyObject *from_arguments(PyTypeObject *type, PyObject *args, PyObject *kwargs,
                                PyObject *defaults) {
    PyObject *items = PySequence_List(args),
             *named = kwargs == NULL ? PyDict_New() : PyDict_Copy(kwargs);
    PyObject *self = items == NULL || named == NULL || complete(items, type, named, defaults) < 0
                         ? NULL
                         : make((PyObject *)type, items);
    Py_XDECREF(items);
    Py_XDECREF(named);
    return self;
}

static PyObject *record_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    return from_arguments(type, args, kwargs, class_attribute(type, "_field_defaults"));
}

static PyObject *as_dict(PyObject *names, PyObject *values) {
    return PyObject_CallFunction(
        (PyObject *)&PyDict_Type, "N",
        PyObject_CallFunction((PyObject *)&PyZip_Type, "OO", names, values));
}

static PyObject *record_asdict(PyObject *self, PyObject *Py_UNUSED(args)) {
    return as_dict(class_attribute(Py_TYPE(self), "_fields"), self);
}

static PyObject *record_replace(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *old = PyArg_ParseTuple(args, ":_replace") ? record_asdict(self, NULL) : NULL;
    PyObject *result = old == NULL ? NULL : from_arguments(Py_TYPE(self), args, kwargs, old);
    Py_XDECREF(old);
    return result;
}

static PyObject *record_getnewargs(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_tuple_from_array(_PyTuple_ITEMS(self), Py_SIZE(self));
}

static PyObject *record_repr(PyObject *self) {
    PyObject *fields = class_attribute(Py_TYPE(self), "_fields");
    PyObject *text = PyUnicode_FromFormat("%s(", _PyType_Name(Py_TYPE(self)));
    for (Py_ssize_t index = 0; text != NULL && index < Py_MIN(Py_SIZE(self), Py_SIZE(fields));
         index++) {
        Py_SETREF(text, PyUnicode_FromFormat("%U%s%S=%R", text, index ? ", " : "",
                                             PyTuple_GET_ITEM(fields, index),
                                             PyTuple_GET_ITEM(self, index)));
    }
    return cpy_apply(PyUnicode_Concat, text, PyUnicode_FromString(")"));
}

static PyObject *read_field(PyObject *index, PyObject *self) {
    return Py_XNewRef(PyTuple_GetItem(self, PyLong_AsSsize_t(index)));
}

static int add_fields(PyObject *class, PyObject *fields, PyObject *defaults) {
    static PyMethodDef reader = CPY_METHOD("field", read_field, METH_O);
    PyObject *last = PyTuple_GetSlice(fields, Py_SIZE(fields) - Py_SIZE(defaults), PY_SSIZE_T_MAX);
    PyObject *names = last == NULL
                          ? NULL
                          : Py_BuildValue("{sOsOsN}", "_fields", fields, "__match_args__", fields,
                                          "_field_defaults", as_dict(last, defaults));
    int status = names == NULL ? -1 : PyDict_Update(((PyTypeObject *)class)->tp_dict, names);
    for (Py_ssize_t index = 0; status == 0 && index < Py_SIZE(fields); index++) {
        PyObject *place = PyLong_FromSsize_t(index);
        PyObject *field =
            PyObject_CallFunction((PyObject *)&PyProperty_Type, "N",
                                  place == NULL ? NULL : PyCFunction_New(&reader, place));
        status =
            field == NULL ? -1 : PyObject_SetAttr(class, PyTuple_GET_ITEM(fields, index), field);
        Py_XDECREF(place);
        Py_XDECREF(field);
    }
    PyType_Modified((PyTypeObject *)class);
    Py_XDECREF(last);
    Py_XDECREF(names);
    return status;
}

static PyObject *field_names(PyObject *given) {
    PyObject *names = PyUnicode_Check(given) ? PyObject_CallMethod(given, "replace", "ss", ",", " ")
                                             : Py_NewRef(given);
    if (names != NULL && PyUnicode_Check(names)) {
        Py_SETREF(names, PyUnicode_Split(names, NULL, -1));
    }
    Py_XSETREF(names, names == NULL ? NULL : PySequence_Tuple(names));
    return names;
}

PyObject *cpy_namedtuple(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    static PyMethodDef methods[] = {
        CPY_CLASS_METHOD("_make", make, METH_O),
        CPY_METHOD("_asdict", record_asdict, METH_NOARGS),
        CPY_METHOD("_replace", record_replace, METH_WITH_KEYWORDS),
        CPY_METHOD("__getnewargs__", record_getnewargs, METH_NOARGS),
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_new, record_new}, {Py_tp_repr, record_repr}, {Py_tp_methods, methods}, {0}};
    PyType_Spec spec = {.flags = Py_TPFLAGS_BASETYPE, .slots = slots};
    PyObject *fields, *defaults = Py_None, *module = Py_None, *class = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "sO|$OO:namedtuple",
                                     CPY_KEYWORDS("typename", "field_names", "defaults", "module"),
                                     &spec.name, &fields, &defaults, &module)) {
        return NULL;
    }
    cpy_begin_lasting();
    fields = field_names(fields);
    defaults = fields == NULL        ? NULL
               : defaults == Py_None ? PyTuple_New(0)
                                     : PySequence_Tuple(defaults);
    if (defaults != NULL && Py_SIZE(defaults) > Py_SIZE(fields)) {
        PyErr_SetString(PyExc_TypeError, "Got more default values than field names");
    } else if (defaults != NULL) {
        class = PyType_FromSpecWithBases(&spec, (PyObject *)&PyTuple_Type);
    }
    if (class != NULL &&
        (add_fields(class, fields, defaults) < 0 ||
         (module != Py_None && PyObject_SetAttrString(class, "__module__", module) < 0))) {
        Py_CLEAR(class);
    }
    cpy_end_lasting();
    Py_XDECREF(fields);
    Py_XDECREF(defaults);
    return class;
}
