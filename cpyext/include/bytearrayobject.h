/* bytearray. */
#ifndef Py_BYTEARRAYOBJECT_H
#define Py_BYTEARRAYOBJECT_H

extern PyTypeObject PyByteArray_Type, PyByteArrayIter_Type;
#define PyByteArray_Check(object) _Py_EXTENDS((object), ByteArray)
#define PyByteArray_CheckExact(object) _Py_IS_JUST((object), ByteArray)

PyObject *PyByteArray_FromStringAndSize(const char *data, Py_ssize_t size);
PyObject *PyByteArray_FromObject(PyObject *object);
PyObject *PyByteArray_Concat(PyObject *a, PyObject *b);
Py_ssize_t PyByteArray_Size(PyObject *array);
char *PyByteArray_AsString(PyObject *array);
int PyByteArray_Resize(PyObject *array, Py_ssize_t size);

#ifndef Py_LIMITED_API
typedef struct {
    PyVarObject ob_base;
    Py_ssize_t ob_alloc;
    char *ob_bytes, *ob_start;
    Py_ssize_t ob_exports;
    struct _cpy_share *_share; /* unless null, the bytes are a native bytearray's */
} PyByteArrayObject;

#define PyByteArray_AS_STRING(array) PyByteArray_AsString(_PyObject_CAST(array))
#define PyByteArray_GET_SIZE(array) Py_SIZE(array)
#endif

#endif
