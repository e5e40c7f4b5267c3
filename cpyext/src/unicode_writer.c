/* _PyUnicodeWriter. */
#include "internal.h"

void _PyUnicodeWriter_Init(_PyUnicodeWriter *writer) {
    *writer = (_PyUnicodeWriter){.min_char = 127};
}
void _PyUnicodeWriter_Dealloc(_PyUnicodeWriter *writer) { Py_CLEAR(writer->buffer); }

int _PyUnicodeWriter_PrepareInternal(_PyUnicodeWriter *writer, Py_ssize_t length, Py_UCS4 largest) {
    if (length > PY_SSIZE_T_MAX / 2 - writer->pos) {
        return cpy_status(PyErr_NoMemory());
    }
    Py_ssize_t size = writer->pos + length;
    size = size <= writer->size ? writer->size : Py_MAX(size + size / 2, writer->min_length);
    PyObject *buffer =
        PyUnicode_New(size, Py_MAX(Py_MAX(largest, writer->maxchar), writer->min_char));
    if (buffer == NULL) {
        return -1;
    }
    cpy_copy_points(buffer, 0, writer->kind, writer->data, writer->pos);
    Py_XSETREF(writer->buffer, buffer);
    writer->data = PyUnicode_DATA(buffer);
    writer->kind = PyUnicode_KIND(buffer);
    writer->maxchar = PyUnicode_MAX_CHAR_VALUE(buffer);
    writer->size = size;
    return 0;
}

static int write_points(_PyUnicodeWriter *writer, int kind, const void *data, Py_ssize_t length) {
    if (_PyUnicodeWriter_Prepare(writer, length, cpy_largest_point(kind, data, length)) < 0) {
        return -1;
    }
    if (length != 0) {
        cpy_copy_points(writer->buffer, writer->pos, kind, data, length);
        writer->pos += length;
    }
    return 0;
}

int _PyUnicodeWriter_WriteChar(_PyUnicodeWriter *writer, Py_UCS4 point) {
    return write_points(writer, sizeof point, &point, 1);
}

int _PyUnicodeWriter_WriteSubstring(_PyUnicodeWriter *writer, PyObject *text, Py_ssize_t start,
                                    Py_ssize_t end) {
    return write_points(writer, PyUnicode_KIND(text),
                        (char *)PyUnicode_DATA(text) + start * PyUnicode_KIND(text), end - start);
}

int _PyUnicodeWriter_WriteStr(_PyUnicodeWriter *writer, PyObject *text) {
    return _PyUnicodeWriter_WriteSubstring(writer, text, 0, PyUnicode_GET_LENGTH(text));
}
int _PyUnicodeWriter_WriteLatin1String(_PyUnicodeWriter *writer, const char *text,
                                       Py_ssize_t size) {
    return write_points(writer, 1, text, size);
}
int _PyUnicodeWriter_WriteASCIIString(_PyUnicodeWriter *writer, const char *text, Py_ssize_t size) {
    return write_points(writer, 1, text, size == -1 ? (Py_ssize_t)strlen(text) : size);
}

PyObject *_PyUnicodeWriter_Finish(_PyUnicodeWriter *writer) {
    PyObject *text = writer->pos == 0
                         ? PyUnicode_New(0, 0)
                         : PyUnicode_FromKindAndData(writer->kind, writer->data, writer->pos);
    _PyUnicodeWriter_Dealloc(writer);
    return text;
}
