/* `copyreg`: the table of reducers, which `copy` reads. */
#include "stand_in.h"

static PyObject *register_reducer(PyObject *module, PyObject *args, PyObject *kwargs) {
    PyObject *type, *reducer, *constructor;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "OO|O:pickle",
                                     CPY_KEYWORDS("ob_type", "pickle_function", "constructor_ob"),
                                     &type, &reducer, &constructor)) {
        return NULL;
    }
    if (!PyCallable_Check(reducer)) {
        return PyErr_Format(PyExc_TypeError, "reduction functions must be callable");
    }
    PyObject *table = PyObject_GetAttrString(module, "dispatch_table");
    int status = table == NULL ? -1 : PyObject_SetItem(table, type, reducer);
    Py_XDECREF(table);
    return cpy_none_or_error(status);
}

static PyObject *new_object(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *class = PyTuple_GetItem(args, 0);
    return cpy_apply(PyObject_CallObject,
                     class == NULL ? NULL : PyObject_GetAttrString(class, "__new__"),
                     Py_NewRef(args));
}

static PyObject *new_object_with_keywords(PyObject *Py_UNUSED(module), PyObject *given) {
    PyTypeObject *type;
    PyObject *args, *kwargs;
    if (!PyArg_ParseTuple(given, "O!O!O!", &PyType_Type, &type, &PyTuple_Type, &args, &PyDict_Type,
                          &kwargs)) {
        return NULL;
    }
    return type->tp_new != NULL
               ? type->tp_new(type, args, kwargs)
               : PyErr_Format(PyExc_TypeError, "cannot create '%s' instances", type->tp_name);
}

static PyMethodDef functions[] = {
    CPY_METHOD("__newobj_ex__", new_object_with_keywords, METH_VARARGS),
    CPY_METHOD("__newobj__", new_object, METH_VARARGS),
    CPY_METHOD("pickle", register_reducer, METH_WITH_KEYWORDS),
    {0},
};

PyObject *cpy_init_copyreg(void) {
    return cpy_with_names(cpy_stand_in("copyreg", functions),
                          Py_BuildValue("{s{}}", "dispatch_table"));
}
