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

void PyMarshal_WriteLongToFile(long value, FILE *file, int version);
void PyMarshal_WriteObjectToFile(PyObject *value, FILE *file, int version);
long PyMarshal_ReadLongFromFile(FILE *file);
int PyMarshal_ReadShortFromFile(FILE *file);
PyObject *PyMarshal_ReadObjectFromFile(FILE *file);
PyObject *PyMarshal_ReadLastObjectFromFile(FILE *file);

#ifdef __cplusplus
}
#endif

#endif
