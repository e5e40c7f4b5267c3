/* The module that Python imports. */
#include "host.h"

/* Kept for good, as CPython keeps a module that has no state of its own. */
static PyObject *own_module;

PyObject *post_host_start(PyModuleDef *definition, const post_host_ufunc *ufuncs) {
    if (own_module != NULL) {
        return Py_NewRef(own_module);
    }
    own_module = PyModule_Create(definition);
    if (own_module == NULL) {
        return NULL;
    }
    post_host_flush_output();
    if (post_host_add_ufuncs(own_module, ufuncs) == 0 && !post_library_prepare()) {
        post_host_fail();
    }
    if (PyErr_Occurred()) {
        Py_CLEAR(own_module);
    }
    return Py_XNewRef(own_module);
}

post_object *post_host_module(void) { return post_any_wrap(Py_NewRef(own_module)); }

/* A list of a class's methods, each as its name, its role and a function. */
post_object *post_host_class_methods(int64_t owner) {
    PyObject *found = PyList_New(0);
    for (post_host_method *method = post_host_methods; found != NULL && method->role != NULL;
         method++) {
        if (method->owner != owner) {
            continue;
        }
        PyObject *row = Py_BuildValue("ssN", method->definition.ml_name, method->role,
                                      PyCFunction_NewEx(&method->definition, own_module, NULL));
        if (row == NULL || PyList_Append(found, row) < 0) {
            Py_CLEAR(found);
        }
        Py_XDECREF(row);
    }
    return post_any_wrap(found);
}
