/* Values as bytes, in CPython's own format. */
#ifndef Py_MARSHAL_H
#define Py_MARSHAL_H

#include "Python.h"

#ifdef __cplusplus
extern "C" {
#endif

#define Py_MARSHAL_VERSION 4

PyObject *PyMarshal_WriteObjectToString(PyObject *value, int version);
PyObject *PyMarshal_ReadObjectFromString(const char *data, Py_ssize_t size);

#ifdef __cplusplus
}
#endif

#endif
