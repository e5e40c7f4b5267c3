/* What bytes and bytearray share. A result has the type of `self`. */
#include "internal.h"

char *cpy_bytes_data(PyObject *self) {
    return PyBytes_Check(self) ? PyBytes_AS_STRING(self) : PyByteArray_AsString(self);
}

static PyObject *new_like(PyObject *self, Py_ssize_t size) {
    return size < 0              ? NULL
           : PyBytes_Check(self) ? PyBytes_FromStringAndSize(NULL, size)
                                 : PyByteArray_FromStringAndSize(NULL, size);
}

PyObject *cpy_join_buffers(PyObject *a, PyObject *b, bool mutable) {
    Py_buffer left = {0}, right = {0};
    PyObject *result = NULL;
    if (PyObject_GetBuffer(a, &left, PyBUF_SIMPLE) < 0 ||
        PyObject_GetBuffer(b, &right, PyBUF_SIMPLE) < 0) {
        PyErr_Format(PyExc_TypeError, "can't concat %.100s to %.100s", cpy_type_name(b),
                     cpy_type_name(a));
    } else if ((result = (mutable ? PyByteArray_FromStringAndSize : PyBytes_FromStringAndSize)(
                    NULL, left.len + right.len)) != NULL) {
        post_move(cpy_bytes_data(result), left.buf, (size_t)left.len);
        post_move(cpy_bytes_data(result) + left.len, right.buf, (size_t)right.len);
    }
    PyBuffer_Release(&left);
    PyBuffer_Release(&right);
    return result;
}

PyObject *cpy_bytes_concat(PyObject *a, PyObject *b) {
    return cpy_join_buffers(a, b, !PyBytes_Check(a));
}

PyObject *cpy_bytes_repeat(PyObject *self, Py_ssize_t count) {
    PyObject *result = new_like(self, cpy_repeated_size(Py_SIZE(self), count));
    for (Py_ssize_t at = 0; result != NULL && at < Py_SIZE(result); at += Py_SIZE(self)) {
        memcpy(cpy_bytes_data(result) + at, cpy_bytes_data(self), (size_t)Py_SIZE(self));
    }
    return result;
}

PyObject *cpy_bytes_item(PyObject *self, Py_ssize_t index) {
    if ((size_t)index >= (size_t)Py_SIZE(self)) {
        return PyErr_Format(PyExc_IndexError, "%sindex out of range",
                            PyBytes_Check(self) ? "" : "bytearray ");
    }
    return PyLong_FromLong((uint8_t)cpy_bytes_data(self)[index]);
}

PyObject *cpy_bytes_subscript(PyObject *self, PyObject *key) {
    cpy_range range;
    cpy_key_kind kind = cpy_read_key(
        key, self, &range,
        PyBytes_Check(self) ? "byte indices must be integers or slices, not %.200s"
                            : "bytearray indices must be integers or slices, not %.200s");
    if (kind != CPY_KEY_SLICE) {
        return kind == CPY_KEY_ERROR ? NULL : cpy_bytes_item(self, range.start);
    }
    PyObject *result = new_like(self, range.count);
    char *to = result == NULL ? NULL : cpy_bytes_data(result), *from = cpy_bytes_data(self);
    for (Py_ssize_t index = 0; to != NULL && index < range.count; index++) {
        to[index] = from[range.start + index * range.step];
    }
    return result;
}

bool cpy_has_bytes(PyObject *object) {
    return PyObject_CheckBuffer(object) || Py_TYPE(object)->tp_iter != NULL ||
           PySequence_Check(object);
}

int cpy_byte_value(PyObject *object, const char *noun) {
    Py_ssize_t value = PyNumber_AsSsize_t(object, NULL);
    return value >= 0 && value <= 255 ? (int)value
           : PyErr_Occurred() ? -1
                              : cpy_fail(PyExc_ValueError, "%s must be in range(0, 256)", noun);
}

int cpy_bytes_contains(PyObject *self, PyObject *part) {
    if (PyIndex_Check(part)) {
        int byte = cpy_byte_value(part, "byte");
        return byte < 0 ? -1 : memchr(cpy_bytes_data(self), byte, (size_t)Py_SIZE(self)) != NULL;
    }
    Py_buffer view;
    if (PyObject_GetBuffer(part, &view, PyBUF_SIMPLE) < 0) {
        return -1;
    }
    bool found = post_memory_find((uint8_t *)cpy_bytes_data(self), (size_t)Py_SIZE(self), view.buf,
                                  (size_t)view.len) >= 0;
    PyBuffer_Release(&view);
    return found;
}

PyObject *cpy_bytes_compare(PyObject *a, PyObject *b, int op) {
    Py_buffer view;
    if (PyBytes_Check(a) ? !PyBytes_Check(b) : !PyObject_CheckBuffer(b)) {
        return Py_NotImplemented;
    }
    if (PyObject_GetBuffer(b, &view, PyBUF_SIMPLE) < 0) {
        PyErr_Clear();
        return Py_NotImplemented;
    }
    int order = post_memory_compare((uint8_t *)cpy_bytes_data(a), (size_t)Py_SIZE(a), view.buf,
                                    (size_t)view.len);
    PyBuffer_Release(&view);
    Py_RETURN_RICHCOMPARE(order, 0, op);
}

PyObject *cpy_bytes_repr(PyObject *self) {
    post_object *native = post_bytes_from_memory(cpy_bytes_data(self), (size_t)Py_SIZE(self));
    PyObject *text =
        cpy_str_from_native(post_span_repr(native, Py_SIZE(self), !PyBytes_Check(self)));
    post_release(native);
    if (text != NULL && !PyBytes_Check(self)) {
        Py_SETREF(text, PyUnicode_FromFormat("%s(%U)", _PyType_Name(Py_TYPE(self)), text));
    }
    return text;
}

PyObject *cpy_bytes_from_arguments(const char *format, PyObject *args, PyObject *kwargs) {
    PyObject *source = NULL;
    const char *encoding = NULL, *errors = NULL;
    if (!cpy_parse_named(args, kwargs, format, (char *[]){"source", "encoding", "errors", NULL},
                         &source, &encoding, &errors)) {
        return NULL;
    }
    bool is_array = strcmp(strchr(format, ':'), ":bytearray") == 0;
    if (source != NULL && !is_array && encoding == NULL && errors == NULL &&
        cpy_type_lookup(Py_TYPE(source), CPY_NAME("__bytes__")) != NULL) {
        return PyObject_Bytes(source);
    }
    if (source != NULL && PyUnicode_Check(source)) {
        return encoding != NULL
                   ? cpy_encode(source, encoding, errors)
                   : PyErr_Format(PyExc_TypeError, "string argument without an encoding");
    }
    if (encoding != NULL || errors != NULL) {
        return PyErr_Format(PyExc_TypeError, "%s without a string argument",
                            encoding != NULL ? "encoding" : "errors");
    }
    if (source != NULL && !PyIndex_Check(source) && is_array) {
        return cpy_has_bytes(source)
                   ? PyBytes_FromObject(source)
                   : PyErr_Format(PyExc_TypeError, "cannot convert '%.200s' object to bytearray",
                                  cpy_type_name(source));
    }
    if (source != NULL && !PyIndex_Check(source)) {
        return PyObject_Bytes(source);
    }
    Py_ssize_t size = source == NULL ? 0 : PyNumber_AsSsize_t(source, PyExc_OverflowError);
    PyObject *zeros = size >= 0          ? PyBytes_FromStringAndSize(NULL, size)
                      : PyErr_Occurred() ? NULL
                                         : PyErr_Format(PyExc_ValueError, "negative count");
    if (zeros != NULL) {
        memset(PyBytes_AS_STRING(zeros), 0, (size_t)size);
    }
    return zeros;
}

PyObject *cpy_bytes_decode(PyObject *self, PyObject *args, PyObject *kwargs) {
    const char *encoding = NULL, *errors = NULL;
    return cpy_parse_named(args, kwargs, "|ss:decode", (char *[]){"encoding", "errors", NULL},
                           &encoding, &errors)
               ? cpy_decode(self, encoding, errors)
               : NULL;
}

PyObject *cpy_bytes_hex(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *given = NULL;
    int group = 1;
    if (!cpy_parse_named(args, kwargs, "|Oi:hex", (char *[]){"sep", "bytes_per_sep", NULL}, &given,
                         &group)) {
        return NULL;
    }
    Py_ssize_t length = given == NULL ? 1 : PyObject_Size(given);
    if (length != 1) {
        return length < 0 ? NULL : PyErr_Format(PyExc_ValueError, "sep must be length 1.");
    }
    if (given != NULL && !PyUnicode_Check(given) && !PyBytes_Check(given)) {
        return PyErr_Format(PyExc_TypeError, "sep must be str or bytes.");
    }
    Py_UCS4 separator = given == NULL          ? 0
                        : PyBytes_Check(given) ? (uint8_t)*PyBytes_AS_STRING(given)
                                               : PyUnicode_READ_CHAR(given, 0);
    if (separator >= 0x80) {
        return PyErr_Format(PyExc_ValueError, "sep must be ASCII.");
    }
    const uint8_t *data = (uint8_t *)cpy_bytes_data(self);
    post_writer writer;
    post_writer_start(&writer);
    for (Py_ssize_t at = 0; at < Py_SIZE(self); at++) {
        if (given != NULL && group != 0 && at != 0 &&
            (group > 0 ? Py_SIZE(self) - at : at) % group == 0) {
            post_writer_point(&writer, separator);
        }
        post_writer_add(
            &writer, (char[]){"0123456789abcdef"[data[at] >> 4], "0123456789abcdef"[data[at] & 15]},
            2);
    }
    return cpy_writer_finish(&writer, true);
}
