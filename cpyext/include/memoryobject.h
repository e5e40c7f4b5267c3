/* memoryview. */
#ifndef Py_MEMORYOBJECT_H
#define Py_MEMORYOBJECT_H

#include "pybuffer.h"

extern PyTypeObject PyMemoryView_Type;

#define PyMemoryView_Check(object) Py_IS_TYPE((object), &PyMemoryView_Type)

PyObject *PyMemoryView_FromObject(PyObject *object);
PyObject *PyMemoryView_FromMemory(char *data, Py_ssize_t size, int flags);
PyObject *PyMemoryView_FromBuffer(const Py_buffer *view);
PyObject *PyMemoryView_GetContiguous(PyObject *object, int access, char order);

#ifndef Py_LIMITED_API
typedef struct {
    PyVarObject ob_base;
    PyObject *mbuf; /* holds the exporter's buffer; null once released */
    Py_hash_t hash;
    int flags;
    Py_ssize_t exports;
    Py_buffer view;
    PyObject *weakreflist;
    Py_ssize_t ob_array[1]; /* the shape, the strides and the suboffsets */
} PyMemoryViewObject;

#define PyMemoryView_GET_BUFFER(memory) (&((PyMemoryViewObject *)(memory))->view)
#define PyMemoryView_GET_BASE(memory) (PyMemoryView_GET_BUFFER(memory)->obj)
#endif

#endif
