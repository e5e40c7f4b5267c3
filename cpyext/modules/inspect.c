/* `inspect`: the flags of code objects, and the questions that need no Python function. */
#include "stand_in.h"

static PyObject *is_class(PyObject *Py_UNUSED(module), PyObject *object) {
    return cpy_bool(PyType_Check(object));
}
static PyObject *is_module(PyObject *Py_UNUSED(module), PyObject *object) {
    return cpy_bool(PyModule_Check(object));
}
static PyObject *is_method(PyObject *Py_UNUSED(module), PyObject *object) {
    return cpy_bool(PyMethod_Check(object));
}
static PyObject *is_builtin(PyObject *Py_UNUSED(module), PyObject *object) {
    return cpy_bool(PyCFunction_Check(object));
}

static PyMethodDef functions[] = {
    CPY_METHOD("isbuiltin", is_builtin, METH_O),
    CPY_METHOD("isclass", is_class, METH_O),
    CPY_METHOD("ismethod", is_method, METH_O),
    CPY_METHOD("ismodule", is_module, METH_O),
    {0},
};

PyObject *cpy_init_inspect(void) {
    static const char *const flags[] = {
        "CO_OPTIMIZED",      "CO_NEWLOCALS", "CO_VARARGS",
        "CO_VARKEYWORDS",    "CO_NESTED",    "CO_GENERATOR",
        "CO_NOFREE",         "CO_COROUTINE", "CO_ITERABLE_COROUTINE",
        "CO_ASYNC_GENERATOR"};
    PyObject *module = cpy_stand_in("inspect", functions);
    for (size_t bit = 0; module != NULL && bit < Py_ARRAY_LENGTH(flags); bit++) {
        if (PyModule_AddIntConstant(module, flags[bit], 1 << bit) < 0) {
            Py_CLEAR(module);
        }
    }
    return module;
}
