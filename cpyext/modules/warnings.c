/* `warnings`: `warn`. There are no filters. */
#include "stand_in.h"

static PyObject *warn(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    PyObject *message, *category = Py_None, *source;
    Py_ssize_t level = 1;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|OnO:warn",
                                     CPY_KEYWORDS("message", "category", "stacklevel", "source"),
                                     &message, &category, &level, &source)) {
        return NULL;
    }
    category = PyObject_TypeCheck(message, (PyTypeObject *)PyExc_Warning)
                   ? (PyObject *)Py_TYPE(message)
               : category == Py_None ? PyExc_UserWarning
                                     : category;
    if (!PyType_Check(category) ||
        !PyType_IsSubtype((PyTypeObject *)category, (PyTypeObject *)PyExc_Warning)) {
        return PyErr_Format(PyExc_TypeError, "category must be a Warning subclass, not '%s'",
                            cpy_type_name(category));
    }
    return cpy_none_or_error(PyErr_WarnFormat(category, level, "%S", message));
}

PyObject *cpy_init_warnings(void) {
    static PyMethodDef functions[] = {CPY_METHOD("warn", warn, METH_WITH_KEYWORDS), {0}};
    return cpy_stand_in("warnings", functions);
}
