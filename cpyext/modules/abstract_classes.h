/* A module of abstract classes, from a table. */
#ifndef CPY_ABSTRACT_CLASSES_H
#define CPY_ABSTRACT_CLASSES_H

#include "stand_in.h"

typedef struct {
    const char *name;
    const char *bases[3]; /* earlier rows */
    PyMethodDef *methods;
    PyTypeObject *registered[4];
} cpy_abstract_class;

static inline int cpy_add_abstract_class(PyObject *module, PyObject *metaclass,
                                         const cpy_abstract_class *row) {
    PyObject *bases[3], *names = PyModule_GetDict(module);
    Py_ssize_t count = 0;
    for (; count < 3 && row->bases[count] != NULL; count++) {
        bases[count] = PyDict_GetItemString(names, row->bases[count]);
    }
    PyObject *class = cpy_class(metaclass, PyModule_GetName(module), row->name,
                                cpy_tuple_from_array(bases, count), row->methods);
    int status = PyModule_AddObjectRef(module, row->name, class);
    for (int index = 0; status == 0 && index < 4 && row->registered[index] != NULL; index++) {
        status = cpy_status(PyObject_CallMethod(class, "register", "(O)", row->registered[index]));
    }
    return status;
}

/* The table ends with a null name. */
static inline PyObject *cpy_abstract_module(const char *name, const cpy_abstract_class *rows) {
    PyObject *metaclass = _PyImport_GetModuleAttrString("abc", "ABCMeta");
    PyObject *module = metaclass == NULL ? NULL : cpy_stand_in(name, NULL);
    for (; module != NULL && rows->name != NULL; rows++) {
        if (cpy_add_abstract_class(module, metaclass, rows) < 0) {
            Py_CLEAR(module);
        }
    }
    return module;
}

/* Makes `type` a virtual subclass of one of them. */
static inline int cpy_register_as(const char *module, const char *name, PyTypeObject *type) {
    PyObject *class = _PyImport_GetModuleAttrString(module, name);
    return class == NULL ? -1 : cpy_status(PyObject_CallMethod(class, "register", "(O)", type));
}

#endif
