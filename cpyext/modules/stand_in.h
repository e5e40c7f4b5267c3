/* What the stand-ins for Python's modules share. `NAME.c`, or the folder `NAME/`, defines
 * `cpy_init_NAME`, with an underscore for each dot. See docs/cpyext.md. */
#ifndef CPY_STAND_IN_H
#define CPY_STAND_IN_H

#include "../src/internal.h"

/* A new module with these functions, which may be null. */
static inline PyObject *cpy_stand_in(const char *name, PyMethodDef *functions) {
    PyObject *module = PyModule_New(name);
    if (module != NULL && functions != NULL && PyModule_AddFunctions(module, functions) < 0) {
        Py_CLEAR(module);
    }
    return module;
}

/* Adds the entries of the dict `names` to a module. Takes over both, and either may be null. */
static inline PyObject *cpy_with_names(PyObject *module, PyObject *names) {
    if (module != NULL && (names == NULL || PyDict_Update(PyModule_GetDict(module), names) < 0)) {
        Py_CLEAR(module);
    }
    Py_XDECREF(names);
    return module;
}

/* Adds types, up to a null, under their own names. Takes over `module`, which may be null. */
static inline PyObject *cpy_with_types(PyObject *module, PyTypeObject *const *types) {
    for (; module != NULL && *types != NULL; types++) {
        if (PyModule_AddType(module, *types) < 0) {
            Py_CLEAR(module);
        }
    }
    return module;
}

#define CPY_TYPES(...) ((PyTypeObject *const[]){__VA_ARGS__, NULL})
#define CPY_CLASS_METHOD(name, function, flags) CPY_METHOD(name, function, METH_CLASS | (flags))

/* The result of a comparison, from the sign of the difference. */
static inline PyObject *cpy_ordering(int sign, int op) { Py_RETURN_RICHCOMPARE(sign, 0, op); }

/* Takes over `object`, which may be null. */
static inline Py_hash_t cpy_hash_owned(PyObject *object) {
    Py_hash_t hash = object == NULL ? -1 : PyObject_Hash(object);
    Py_XDECREF(object);
    return hash;
}

/* Applies an operator to two new references, which may be null, and releases them. */
static inline PyObject *cpy_apply(binaryfunc apply, PyObject *a, PyObject *b) {
    PyObject *result = a == NULL || b == NULL ? NULL : apply(a, b);
    Py_XDECREF(a);
    Py_XDECREF(b);
    return result;
}

static inline PyObject *cpy_call_with_keywords(PyObject *function, PyObject *keywords) {
    return PyObject_VectorcallDict(function, NULL, 0, keywords);
}

/* A function that returns its argument, or a method that returns its object. */
static inline PyObject *cpy_identity(PyObject *Py_UNUSED(module), PyObject *value) {
    return Py_NewRef(value);
}
static inline PyObject *cpy_self(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_NewRef(self);
}

/* A class made as a `class` statement makes one, with methods that take any object. Takes over
 * `bases`. `methods` may be null. */
static inline PyObject *cpy_class(PyObject *metaclass, const char *module, const char *name,
                                  PyObject *bases, PyMethodDef *methods) {
    PyObject *names =
        bases == NULL ? NULL : Py_BuildValue("{sss()}", "__module__", module, "__slots__");
    for (; names != NULL && methods != NULL && methods->ml_name != NULL; methods++) {
        PyObject *method =
            (methods->ml_flags & METH_CLASS ? PyDescr_NewClassMethod
                                            : PyDescr_NewMethod)(&PyBaseObject_Type, methods);
        if (method == NULL || PyDict_SetItemString(names, methods->ml_name, method) < 0) {
            Py_CLEAR(names);
        }
        Py_XDECREF(method);
    }
    return PyObject_CallFunction(metaclass, "sNN", name, bases, names);
}

#endif
