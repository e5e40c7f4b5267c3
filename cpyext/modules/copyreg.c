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

static PyMethodDef functions[] = {

    CPY_METHOD("pickle", register_reducer, METH_WITH_KEYWORDS),
    {0},
};

PyObject *cpy_init_copyreg(void) {
    return cpy_with_names(cpy_stand_in("copyreg", functions),
                          Py_BuildValue("{s{}sNsNsN}", "dispatch_table", "__newobj__",
                                        cpy_rebuilder(CPY_BY_NEW), "__newobj_ex__",
                                        cpy_rebuilder(CPY_BY_NEW_WITH_KEYWORDS), "_reconstructor",
                                        cpy_rebuilder(CPY_BY_BASE)));
}
