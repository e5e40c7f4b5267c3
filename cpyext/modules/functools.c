/* `functools`: partial, reduce and wraps. */
#include "stand_in.h"

typedef struct {
    PyObject ob_base;
    PyObject *function, *args, *keywords, *dict;
} partial;
#define PARTIAL(object) ((partial *)(object))

static PyObject *partial_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    if (Py_SIZE(args) == 0 || !PyCallable_Check(PyTuple_GET_ITEM(args, 0))) {
        return PyErr_Format(PyExc_TypeError, Py_SIZE(args) == 0
                                                 ? "type 'partial' takes at least one argument"
                                                 : "the first argument must be callable");
    }
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        *PARTIAL(self) = (partial){*self, Py_NewRef(PyTuple_GET_ITEM(args, 0)),
                                   PyTuple_GetSlice(args, 1, PY_SSIZE_T_MAX),
                                   kwargs == NULL ? PyDict_New() : PyDict_Copy(kwargs), NULL};
    }
    if (self != NULL && (PARTIAL(self)->args == NULL || PARTIAL(self)->keywords == NULL)) {
        Py_CLEAR(self);
    }
    return self;
}

static PyObject *partial_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *all = PySequence_Concat(PARTIAL(self)->args, args);
    PyObject *named = all == NULL ? NULL : PyDict_Copy(PARTIAL(self)->keywords);
    PyObject *result = named == NULL || (kwargs != NULL && PyDict_Update(named, kwargs) < 0)
                           ? NULL
                           : PyObject_Call(PARTIAL(self)->function, all, named);
    Py_XDECREF(all);
    Py_XDECREF(named);
    return result;
}

static PyMemberDef partial_members[] = {
    CPY_FIELD("func", partial, function, Py_READONLY),
    CPY_FIELD("args", partial, args, Py_READONLY),
    CPY_FIELD("keywords", partial, keywords, Py_READONLY),
    {0},
};

static PyTypeObject partial_type = {
    CPY_TYPE("functools.partial", sizeof(partial), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_call = partial_call,
    .tp_members = partial_members,
    .tp_dictoffset = offsetof(partial, dict),
    .tp_new = partial_new,
};

static PyObject *reduce(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *function, *iterable, *result = NULL;
    PyObject *items = PyArg_UnpackTuple(args, "reduce", 2, 3, &function, &iterable, &result)
                          ? PyObject_GetIter(iterable)
                          : NULL;
    if (items == NULL) {
        return NULL;
    }
    result = result != NULL ? Py_NewRef(result) : PyIter_Next(items);
    if (result == NULL && !PyErr_Occurred()) {
        PyErr_SetString(PyExc_TypeError, "reduce() of empty iterable with no initial value");
    }
    for (PyObject *item; result != NULL && (item = PyIter_Next(items)) != NULL;) {
        result = PyObject_CallFunction(function, "NN", result, item);
    }
    if (PyErr_Occurred()) {
        Py_CLEAR(result);
    }
    Py_DECREF(items);
    return result;
}

static PyObject *wrap(PyObject *wrapped, PyObject *wrapper) {
    static const char *const names[] = {"__module__", "__name__", "__qualname__", "__doc__"};
    for (size_t index = 0; index < Py_ARRAY_LENGTH(names); index++) {
        PyObject *value;
        int found = cpy_optional_attribute(wrapped, names[index], &value);
        found = found > 0 ? PyObject_SetAttrString(wrapper, names[index], value) : found;
        Py_XDECREF(value);
        if (found < 0) {
            return NULL;
        }
    }
    return PyObject_SetAttrString(wrapper, "__wrapped__", wrapped) < 0 ? NULL : Py_NewRef(wrapper);
}

static PyObject *update_wrapper(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *wrapper, *wrapped;
    return PyArg_UnpackTuple(args, "update_wrapper", 2, 2, &wrapper, &wrapped)
               ? wrap(wrapped, wrapper)
               : NULL;
}

static PyObject *wraps(PyObject *Py_UNUSED(module), PyObject *wrapped) {
    static PyMethodDef decorator = CPY_METHOD("wraps", wrap, METH_O);
    return PyCFunction_New(&decorator, wrapped);
}

static PyMethodDef functions[] = {
    CPY_METHOD("reduce", reduce, METH_VARARGS),
    CPY_METHOD("update_wrapper", update_wrapper, METH_VARARGS),
    CPY_METHOD("wraps", wraps, METH_O),
    {0},
};

PyObject *cpy_init_functools(void) {
    return cpy_with_types(cpy_stand_in("functools", functions), CPY_TYPES(&partial_type));
}
