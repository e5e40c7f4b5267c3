/* bytes and bytearray on the storage of native values. The glue uses these too. */
#ifndef CPY_NATIVE_STORAGE_H
#define CPY_NATIVE_STORAGE_H

#include "Python.h"

#include "post_core.h"

PyObject *cpy_bytes_sharing(post_object *native);
/* Borrowed. Null if the bytes are the object's own. */
post_object *cpy_bytes_native(PyObject *bytes);
/* `lender` keeps the data alive, which has room for one byte more. */
PyObject *cpy_bytearray_sharing(post_object *lender, char *data, Py_ssize_t size);
/* Takes a copy, unless a buffer is exported. */
int cpy_bytearray_stop_sharing(PyObject *array);

#endif
