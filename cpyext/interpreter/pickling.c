/* Pickling and copying the built-in iterators, functions and exceptions that have fields, which
 * only interpreted code asks for. */
#include "interpreter.h"

extern PyTypeObject cpy_OSError, cpy_ImportError, cpy_AttributeError;

#define METHOD(name) static PyObject *name(PyObject *self, PyObject *Py_UNUSED(args))
#define ITERATOR(object) ((cpy_iterator *)(object))
/* Of an adapter or a large range. */
#define FIELD(index) (((PyObject **)(self + 1))[index])

static PyObject *builtin(const char *name) {
    return cpy_get_attribute(cpy_builtins_module(), name);
}

static bool is_reversed(PyObject *self) {
    return Py_IS_TYPE(self, &PyListRevIter_Type) || PyObject_TypeCheck(self, &PyReversed_Type);
}

METHOD(reduce_by_position) {
    PyObject *make = Py_IS_TYPE(self, &PyListRevIter_Type) ? builtin("reversed")
                     : is_reversed(self)                   ? PyObject_Type(self)
                                                           : builtin("iter");
    bool is_list = Py_IS_TYPE(self, &PyListRevIter_Type) || Py_IS_TYPE(self, &PyListIter_Type);
    return ITERATOR(self)->source == NULL
               ? Py_BuildValue(is_list ? "N([])" : "N(())", make)
               : Py_BuildValue("N(O)n", make, ITERATOR(self)->source,
                               ITERATOR(self)->position - is_reversed(self));
}

static PyObject *set_position(PyObject *self, PyObject *state) {
    Py_ssize_t position = PyLong_AsSsize_t(state);
    PyObject *source = PyErr_Occurred() ? NULL : ITERATOR(self)->source;
    Py_ssize_t size = source == NULL || Py_IS_TYPE(self, &PySeqIter_Type) ? PY_SSIZE_T_MAX
                                                                          : PyObject_Size(source);
    if (source != NULL && size >= 0) {
        bool is_back = is_reversed(self);
        ITERATOR(self)->position = Py_MAX(Py_MIN(position, size - is_back) + is_back, 0);
    }
    return PyErr_Occurred() ? NULL : Py_None;
}

METHOD(reduce_to_rest) {
    cpy_iterator *copy = ITERATOR(PyType_GenericAlloc(Py_TYPE(self), 0));
    if (copy != NULL) {
        PyObject head = copy->ob_base;
        *copy = *ITERATOR(self);
        copy->ob_base = head;
        Py_XINCREF(copy->source);
    }
    return Py_BuildValue("N(N)", builtin("iter"), cpy_then((PyObject *)copy, PySequence_List));
}

METHOD(reduce_caller) {
    PyObject *make = builtin("iter"), *pair = ITERATOR(self)->source;
    return Py_BuildValue(pair == NULL ? "N(())" : "NO", make, pair);
}

METHOD(reduce_short_range) {
    cpy_range_iterator *range = (cpy_range_iterator *)self;
    PyObject *span = cpy_apply(PyNumber_Multiply, PyLong_FromLongLong(range->left),
                               PyLong_FromLongLong(range->step));
    PyObject *stop = cpy_apply(PyNumber_Add, PyLong_FromLongLong(range->next), span);
    return Py_BuildValue("N(N)z", builtin("iter"),
                         PyObject_CallFunction((PyObject *)&PyRange_Type, "LNL",
                                               (long long)range->next, stop,
                                               (long long)range->step),
                         NULL);
}

static PyObject *skip_in_range(PyObject *self, PyObject *state) {
    cpy_range_iterator *range = (cpy_range_iterator *)self;
    int64_t count = PyLong_AsLongLong(state);
    count = Py_MAX(Py_MIN(count, range->left), 0);
    range->next += (range->left -= count) == 0 ? 0 : count * range->step;
    return PyErr_Occurred() ? NULL : Py_None;
}

METHOD(reduce_long_range) {
    return Py_BuildValue(
        "N(N)z", builtin("iter"),
        PyObject_CallFunctionObjArgs((PyObject *)&PyRange_Type, FIELD(0), FIELD(1), FIELD(2), NULL),
        NULL);
}

METHOD(reduce_enumerate) { return Py_BuildValue("O(OO)", Py_TYPE(self), FIELD(0), FIELD(1)); }
METHOD(reduce_filter) { return Py_BuildValue("O(OO)", Py_TYPE(self), FIELD(1), FIELD(0)); }

METHOD(reduce_map) {
    return Py_BuildValue("ON", Py_TYPE(self),
                         cpy_then_with(PyTuple_Pack(1, FIELD(1)), PySequence_Concat, FIELD(0)));
}

METHOD(reduce_zip) {
    return Py_BuildValue(FIELD(1) == Py_True ? "OOO" : "OO", Py_TYPE(self), FIELD(0), Py_True);
}

static PyObject *set_strictness(PyObject *self, PyObject *state) {
    int is_strict = PyObject_IsTrue(state);
    FIELD(1) = cpy_bool(is_strict > 0);
    return cpy_none_or_error(is_strict);
}

static PyObject *as_attribute(PyObject *self, PyObject *owner) {
    return Py_BuildValue("N(NN)", builtin("getattr"), owner, cpy_get_attribute(self, "__name__"));
}

METHOD(reduce_descriptor) { return as_attribute(self, cpy_get_attribute(self, "__objclass__")); }

METHOD(reduce_bound) {
    PyObject *owner = cpy_get_attribute(self, "__self__");
    if (owner != NULL && PyCFunction_Check(self) && (owner == Py_None || PyModule_Check(owner))) {
        Py_DECREF(owner);
        return cpy_get_attribute(self, "__qualname__");
    }
    return owner == NULL ? NULL : as_attribute(self, owner);
}

METHOD(reduce_singleton) { return PyObject_Repr(self); }

/* The names of the files were cut from its `args`. */
METHOD(reduce_os_error) {
    PyOSErrorObject *error = (PyOSErrorObject *)self;
    PyObject *args =
        Py_SIZE(error->args) != 2 || error->filename == NULL
            ? Py_NewRef(error->args)
            : PyTuple_Pack(error->filename2 == NULL ? 3 : 5, ITEM(error->args, 0),
                           ITEM(error->args, 1), error->filename, Py_None, error->filename2);
    return Py_BuildValue(error->dict == NULL ? "ON" : "ONO", Py_TYPE(self), args, error->dict);
}

/* Its state has those of the fields that are set. */
static PyObject *reduce_with_fields(PyObject *self, const char *const *names) {
    PyBaseExceptionObject *error = (PyBaseExceptionObject *)self;
    PyObject *state = error->dict == NULL ? PyDict_New() : PyDict_Copy(error->dict);
    for (; state != NULL && *names != NULL; names++) {
        PyObject *value = cpy_get_attribute(self, *names);
        if (value != Py_None && cpy_set_owned(state, *names, value) < 0) {
            Py_CLEAR(state);
        }
    }
    if (state != NULL && PyDict_GET_SIZE(state) == 0) {
        Py_DECREF(state);
        return PyTuple_Pack(2, Py_TYPE(self), error->args);
    }
    return Py_BuildValue("OON", Py_TYPE(self), error->args, state);
}

METHOD(reduce_import_error) {
    return reduce_with_fields(self, (const char *[]){"name", "path", "name_from", NULL});
}
METHOD(reduce_attribute_error) { return reduce_with_fields(self, (const char *[]){"name", NULL}); }

#define REDUCE(function) CPY_METHOD("__reduce__", function, METH_NOARGS)
#define RESTORE(function) CPY_METHOD("__setstate__", function, METH_O)

static int add_methods(PyTypeObject *type, PyMethodDef *methods) {
    if (PyType_Ready(type) < 0) {
        return -1;
    }
    type->tp_methods = methods;
    return cpy_define_methods(type);
}

int cpy_add_pickling(void) {
    static struct {
        PyMethodDef methods[3];
        PyTypeObject *types[10];
    } rows[] = {
        {{REDUCE(reduce_by_position), RESTORE(set_position)},
         {&PyListIter_Type, &PyTupleIter_Type, &PyUnicodeIter_Type, &cpy_ascii_iterator_type,
          &PyBytesIter_Type, &PyByteArrayIter_Type, &PySeqIter_Type, &PyReversed_Type,
          &PyListRevIter_Type}},
        {{REDUCE(reduce_to_rest)},
         {&PySetIter_Type, &PyDictIterKey_Type, &PyDictIterValue_Type, &PyDictIterItem_Type,
          &PyDictRevIterKey_Type, &PyDictRevIterValue_Type, &PyDictRevIterItem_Type}},
        {{REDUCE(reduce_descriptor)},
         {&PyMethodDescr_Type, &PyWrapperDescr_Type, &PyMemberDescr_Type}},
        {{REDUCE(reduce_bound)}, {&PyCFunction_Type, &PyMethod_Type, &_PyMethodWrapper_Type}},
        {{REDUCE(reduce_singleton)}, {&PyEllipsis_Type, &_PyNotImplemented_Type}},
        {{REDUCE(reduce_caller)}, {&PyCallIter_Type}},
        {{REDUCE(reduce_short_range), RESTORE(skip_in_range)}, {&PyRangeIter_Type}},
        {{REDUCE(reduce_long_range)}, {&PyLongRangeIter_Type}},
        {{REDUCE(reduce_enumerate)}, {&PyEnum_Type}},
        {{REDUCE(reduce_filter)}, {&PyFilter_Type}},
        {{REDUCE(reduce_map)}, {&PyMap_Type}},
        {{REDUCE(reduce_zip), RESTORE(set_strictness)}, {&PyZip_Type}},
        {{REDUCE(reduce_os_error)}, {&cpy_OSError}},
        {{REDUCE(reduce_import_error)}, {&cpy_ImportError}},
        {{REDUCE(reduce_attribute_error)}, {&cpy_AttributeError}},
    };
    cpy_add_builtin_methods();
    for (size_t row = 0; row < Py_ARRAY_LENGTH(rows); row++) {
        for (PyTypeObject **type = rows[row].types; *type != NULL; type++) {
            if (add_methods(*type, rows[row].methods) < 0) {
                return -1;
            }
        }
    }
    return 0;
}
