/* Text as wchar_t, which is a code point, or on Windows a unit of UTF-16. */
#include "internal.h"

#include "post_text.h"

static bool needs_pair(Py_UCS4 point) { return sizeof(wchar_t) == 2 && point > 0xFFFF; }

/* Returns how many units it wrote. */
static size_t write_point(wchar_t *to, Py_UCS4 point) {
    if (!needs_pair(point)) {
        *to = (wchar_t)point;
        return 1;
    }
    to[0] = (wchar_t)(0xD7C0 + (point >> 10));
    to[1] = (wchar_t)(0xDC00 + (point & 0x3FF));
    return 2;
}

static Py_UCS4 read_point(const wchar_t **at, const wchar_t *end) {
    Py_UCS4 point = (Py_UCS4) * (*at)++;
    if (sizeof(wchar_t) == 2 && point >> 10 == 0x36 && *at < end && **at >> 10 == 0x37) {
        return ((point - 0xD7C0) << 10) + (Py_UCS4)(*(*at)++ & 0x3FF);
    }
    return point;
}

PyObject *PyUnicode_FromWideChar(const wchar_t *text, Py_ssize_t size) {
    size = size == -1 ? (Py_ssize_t)wcslen(text) : size;
    if (sizeof *text == sizeof(Py_UCS4) || size <= 0) {
        return PyUnicode_FromKindAndData(sizeof *text, text, size);
    }
    Py_UCS4 *points = PyMem_New(Py_UCS4, size);
    if (points == NULL) {
        return PyErr_NoMemory();
    }
    Py_ssize_t length = 0;
    for (const wchar_t *end = text + size; text < end;) {
        points[length++] = read_point(&text, end);
    }
    PyObject *result = PyUnicode_FromKindAndData(sizeof *points, points, length);
    PyMem_Free(points);
    return result;
}

Py_ssize_t PyUnicode_AsWideChar(PyObject *text, wchar_t *target, Py_ssize_t capacity) {
    Py_ssize_t length = PyUnicode_GetLength(text), size = 0;
    for (Py_ssize_t index = 0; index <= length; index++) {
        wchar_t units[2];
        size_t count = write_point(units, PyUnicode_READ_CHAR(text, index));
        for (size_t at = 0; at < count; at++, size++) {
            if (target != NULL && size < capacity) {
                target[size] = units[at];
            }
        }
    }
    return length < 0 ? -1 : target == NULL ? size : Py_MIN(size - 1, capacity);
}

wchar_t *PyUnicode_AsWideCharString(PyObject *text, Py_ssize_t *length) {
    Py_ssize_t size = PyUnicode_AsWideChar(text, NULL, 0);
    wchar_t *copy = size < 0 ? NULL : PyMem_New(wchar_t, size);
    if (copy == NULL) {
        return size < 0 ? NULL : (wchar_t *)PyErr_NoMemory();
    }
    size = PyUnicode_AsWideChar(text, copy, size);
    if (length != NULL) {
        *length = size;
    } else if (wcslen(copy) != (size_t)size) {
        PyMem_Free(copy);
        return (wchar_t *)PyErr_Format(PyExc_ValueError, "embedded null character");
    }
    return copy;
}

/* These two may be called without the lock, so they make no objects. */
wchar_t *Py_DecodeLocale(const char *text, size_t *length) {
    size_t size = strlen(text), count = 0;
    wchar_t *wide = PyMem_RawCalloc(size + 1, sizeof *wide);
    for (const uint8_t *at = (const uint8_t *)text, *end = at + size; wide != NULL && at < end;) {
        bool valid = post_utf8_valid_prefix(at, Py_MIN((size_t)(end - at), 4)) != 0;
        count += write_point(wide + count, valid ? post_utf8_read(&at) : 0xDC00u + *at++);
    }
    if (length != NULL) {
        *length = wide == NULL ? (size_t)-1 : count;
    }
    return wide;
}

char *Py_EncodeLocale(const wchar_t *text, size_t *error_index) {
    const wchar_t *end = text + wcslen(text);
    uint8_t *bytes = PyMem_Calloc((size_t)(end - text) + 1, 4), *to = bytes;
    size_t bad = (size_t)-1;
    for (const wchar_t *at = text; bytes != NULL && at < end;) {
        size_t index = (size_t)(at - text);
        Py_UCS4 point = read_point(&at, end);
        if (point >= 0xDC80 && point <= 0xDCFF) {
            *to++ = (uint8_t)point;
        } else if (point <= 0x10FFFF && !Py_UNICODE_IS_SURROGATE(point)) {
            to += post_utf8_write(to, point);
        } else {
            PyMem_Free(bytes);
            bytes = NULL;
            bad = index;
        }
    }
    if (error_index != NULL) {
        *error_index = bad;
    }
    return (char *)bytes;
}
