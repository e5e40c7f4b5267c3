/* The attributes of `sys` that C code asks for by name. The module itself is a stand-in, which any
 * extension that calls these gets. */
#include "internal.h"

static PyObject *sys_dict(void) {
    PyObject *module = PyImport_ImportModule("sys");
    Py_XDECREF(module); /* the table of modules keeps it */
    return module == NULL ? NULL : PyModule_GetDict(module);
}

PyObject *PySys_GetObject(const char *name) {
    PyObject *pending = PyErr_GetRaisedException(), *dict = sys_dict();
    PyObject *value = dict == NULL ? NULL : PyDict_GetItemString(dict, name);
    PyErr_SetRaisedException(pending);
    return value;
}

int PySys_SetObject(const char *name, PyObject *value) {
    PyObject *dict = sys_dict();
    if (dict == NULL || value != NULL) {
        return dict == NULL ? -1 : PyDict_SetItemString(dict, name, value);
    }
    return PyDict_GetItemString(dict, name) == NULL ? 0 : PyDict_DelItemString(dict, name);
}

PyObject *PySys_GetXOptions(void) { return PySys_GetObject("_xoptions"); }
