/* bytes. */
#ifndef Py_BYTESOBJECT_H
#define Py_BYTESOBJECT_H

extern PyTypeObject PyBytes_Type, PyBytesIter_Type;
#define PyBytes_Check(object) PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_BYTES_SUBCLASS)
#define PyBytes_CheckExact(object) Py_IS_TYPE((object), &PyBytes_Type)

PyObject *PyBytes_FromStringAndSize(const char *data, Py_ssize_t size);
PyObject *PyBytes_FromString(const char *text);
PyObject *PyBytes_FromObject(PyObject *object);
PyObject *PyBytes_FromFormat(const char *format, ...);
PyObject *PyBytes_FromFormatV(const char *format, va_list arguments);
Py_ssize_t PyBytes_Size(PyObject *bytes);
char *PyBytes_AsString(PyObject *bytes);
int PyBytes_AsStringAndSize(PyObject *bytes, char **data, Py_ssize_t *size);
void PyBytes_Concat(PyObject **bytes, PyObject *more);
void PyBytes_ConcatAndDel(PyObject **bytes, PyObject *more);

PyObject *PyBytes_Repr(PyObject *bytes, int smart_quotes);
PyObject *PyBytes_DecodeEscape(const char *data, Py_ssize_t size, const char *errors,
                               Py_ssize_t unused, const char *also_unused);

#ifndef Py_LIMITED_API
/* The bytes follow the struct, or belong to a native value that is shared with the program. */
typedef struct {
    PyVarObject ob_base;
    Py_hash_t ob_shash;
    char *ob_sval;
} PyBytesObject;

static inline char *PyBytes_AS_STRING(PyObject *bytes) { return ((PyBytesObject *)bytes)->ob_sval; }
#define PyBytes_AS_STRING(bytes) PyBytes_AS_STRING(_PyObject_CAST(bytes))
#define PyBytes_GET_SIZE(bytes) (_PyVarObject_CAST(bytes)->ob_size)

int _PyBytes_Resize(PyObject **bytes, Py_ssize_t size);

PyObject *_PyBytes_Join(PyObject *separator, PyObject *parts);
#endif

#endif
