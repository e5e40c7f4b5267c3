/* Defining the built-in exception classes. */
#ifndef CPY_EXCEPTION_H
#define CPY_EXCEPTION_H

#include "internal.h"

PyObject *cpy_exception_new(PyTypeObject *type, PyObject *args, PyObject *kwargs);
int cpy_exception_init(PyObject *self, PyObject *args, PyObject *kwargs);
/* These take in the object members of every built-in class among the instance's bases. */
int cpy_exception_traverse(PyObject *self, visitproc visit, void *arg);
int cpy_exception_clear(PyObject *self);
void cpy_exception_dealloc(PyObject *self);
PyObject *cpy_exception_repr(PyObject *self);
PyObject *cpy_exception_str(PyObject *self);

/* ExceptionGroup, which has two bases and so is made when it is first wanted. */
PyObject *cpy_exception_group_class(void);

extern PyTypeObject cpy_BaseException, cpy_Exception, cpy_ValueError;

/* Defines PyExc_<name>. The rest are further slots, which include tp_new, tp_init and tp_str. */
#define CPY_EXCEPTION(name, base, layout, ...)                                                     \
    PyTypeObject cpy_##name = {                                                                    \
        CPY_SUBTYPE(#name, sizeof(layout),                                                         \
                    Py_TPFLAGS_BASETYPE | Py_TPFLAGS_BASE_EXC_SUBCLASS | Py_TPFLAGS_HAVE_GC,       \
                    base),                                                                         \
        .tp_dealloc = cpy_exception_dealloc,                                                       \
        CPY_COLLECTABLE(cpy_exception_traverse, cpy_exception_clear),                              \
        .tp_repr = cpy_exception_repr,                                                             \
        .tp_dictoffset = offsetof(PyBaseExceptionObject, dict),                                    \
        __VA_ARGS__};                                                                              \
    PyObject *PyExc_##name = (PyObject *)&cpy_##name
#define CPY_EXCEPTION_SLOTS(init, str)                                                             \
    .tp_new = cpy_exception_new, .tp_init = (init), .tp_str = (str)
#define CPY_PLAIN_EXCEPTION(name, base)                                                            \
    CPY_EXCEPTION(name, &cpy_##base, PyBaseExceptionObject,                                        \
                  CPY_EXCEPTION_SLOTS(cpy_exception_init, cpy_exception_str))

#endif
