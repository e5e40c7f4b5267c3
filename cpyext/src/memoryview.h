/* What the two files of memoryview share. */
#ifndef CPY_MEMORYVIEW_H
#define CPY_MEMORYVIEW_H

#include "internal.h"

#define MEMORY(object) ((PyMemoryViewObject *)(object))
#define VIEW PyMemoryView_GET_BUFFER

bool cpy_memory_is_usable(PyObject *self);
PyObject *cpy_memory_bytes(PyObject *self, char order);
/* The letter of a format that is one native item, or zero. */
char cpy_native_letter(const char *format);
bool cpy_is_byte_letter(char letter);
PyObject *cpy_memory_subscript(PyObject *self, PyObject *key);
PyObject *cpy_memory_item(PyObject *self, Py_ssize_t index);
int cpy_memory_assign(PyObject *self, PyObject *key, PyObject *value);
Py_ssize_t cpy_memory_length(PyObject *self);
PyObject *cpy_memory_list(PyObject *self, PyObject *unused);
PyObject *cpy_memory_compare(PyObject *a, PyObject *b, int op);
Py_hash_t cpy_memory_hash(PyObject *self);

#endif
