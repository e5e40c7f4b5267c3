/* `contextvars`: names for the built-in types. */
#include "stand_in.h"

extern PyObject cpy_missing_value;

static PyObject *copy_context(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyContext_CopyCurrent();
}

PyObject *cpy_init_contextvars(void) {
    static PyMethodDef functions[] = {CPY_METHOD("copy_context", copy_context, METH_NOARGS), {0}};
    if (PyType_Ready(&PyContextToken_Type) < 0 ||
        PyDict_SetItemString(PyContextToken_Type.tp_dict, "MISSING", &cpy_missing_value) < 0) {
        return NULL;
    }
    return cpy_with_types(cpy_stand_in("contextvars", functions),
                          CPY_TYPES(&PyContext_Type, &PyContextVar_Type, &PyContextToken_Type));
}
