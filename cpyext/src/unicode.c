/* str: making one, and reading and writing its code points. A str has the narrowest kind that
 * holds them, so equal strings have equal bytes. */
#include "blocks.h"

static struct {
    PyASCIIObject header;
    char terminator;
} empty = {{CPY_STATIC(&PyUnicode_Type),
            0,
            0,
            {.kind = 1, .compact = 1, .ascii = 1, .statically_allocated = 1}},
           0};

__attribute__((noinline)) static PyObject *new_str(Py_ssize_t length, Py_UCS4 largest) {
    if (length == 0) {
        return (PyObject *)&empty;
    }
    if (length < 0 || largest > 0x10FFFF) {
        return PyErr_Format(PyExc_SystemError, "%s passed to PyUnicode_New",
                            length < 0 ? "Negative size" : "invalid maximum character");
    }
    unsigned kind = largest < 0x100 ? 1 : largest < 0x10000 ? 2 : 4;
    bool ascii = largest < 0x80;
    size_t header = ascii ? sizeof(PyASCIIObject) : sizeof(PyCompactUnicodeObject);
    PyASCIIObject *text = (size_t)length > POST_BLOCK_MAX / 4
                              ? NULL
                              : PyMem_Malloc(header + ((size_t)length + 1) * kind);
    if (text == NULL) {
        return PyErr_NoMemory();
    }
    *text = (PyASCIIObject){
        {1, &PyUnicode_Type}, length, -1, {.kind = kind, .compact = 1, .ascii = ascii}};
    if (!ascii) {
        _PyCompactUnicodeObject_CAST(text)->utf8 = NULL;
        _PyCompactUnicodeObject_CAST(text)->utf8_length = 0;
    }
    PyUnicode_WRITE((int)kind, (char *)text + header, length, 0);
    return (PyObject *)text;
}

PyObject *PyUnicode_New(Py_ssize_t length, Py_UCS4 largest) {
    PyASCIIObject *text = largest < 0x80 && (size_t)length - 1 < POST_SMALL_MAX / 2
                              ? cpy_allocate(sizeof *text + (size_t)length + 1)
                              : NULL;
    if (text == NULL) {
        return new_str(length, largest);
    }
    *text =
        (PyASCIIObject){{1, &PyUnicode_Type}, length, -1, {.kind = 1, .compact = 1, .ascii = 1}};
    ((char *)(text + 1))[length] = 0;
    return (PyObject *)text;
}

void cpy_copy_points(PyObject *to, Py_ssize_t at, int kind, const void *data, Py_ssize_t length) {
    int to_kind = PyUnicode_KIND(to);
    char *target = (char *)PyUnicode_DATA(to) + at * to_kind;
    if (kind == to_kind) {
        post_move(target, data, (size_t)(length * kind));
        return;
    }
    if (kind == 4 && to_kind == 1) { /* what parsers that collect wide characters ask for */
        for (Py_ssize_t index = 0; index < length; index++) {
            target[index] = (char)((const Py_UCS4 *)data)[index];
        }
        return;
    }
    for (Py_ssize_t index = 0; index < length; index++) {
        PyUnicode_WRITE(to_kind, target, index, PyUnicode_READ(kind, data, index));
    }
}

Py_ssize_t cpy_put_str(PyObject *to, Py_ssize_t at, PyObject *from) {
    if (PyUnicode_IS_COMPACT_ASCII(to) && PyUnicode_IS_COMPACT_ASCII(from)) {
        post_move((char *)(_PyASCIIObject_CAST(to) + 1) + at, _PyASCIIObject_CAST(from) + 1,
                  (size_t)PyUnicode_GET_LENGTH(from));
    } else {
        cpy_copy_points(to, at, PyUnicode_KIND(from), PyUnicode_DATA(from),
                        PyUnicode_GET_LENGTH(from));
    }
    return at + PyUnicode_GET_LENGTH(from);
}

Py_UCS4 cpy_largest_point(int kind, const void *data, Py_ssize_t length) {
    if (kind == 1) {
        return post_ascii_prefix(data, (size_t)length) == (size_t)length ? 0x7F : 0xFF;
    }
    Py_UCS4 largest = 0;
    for (Py_ssize_t index = 0; kind == 2 && index < length; index++) {
        largest |= ((const Py_UCS2 *)data)[index];
    }
    for (Py_ssize_t index = 0; kind == 4 && index < length; index++) {
        largest = Py_MAX(largest, ((const Py_UCS4 *)data)[index]);
    }
    return largest;
}

PyObject *PyUnicode_FromKindAndData(int kind, const void *data, Py_ssize_t length) {
    if (length < 0 || (kind != 1 && kind != 2 && kind != 4)) {
        return length < 0 ? PyErr_Format(PyExc_ValueError, "size must be positive")
                          : PyErr_Format(PyExc_SystemError, "invalid kind");
    }
    PyObject *text = PyUnicode_New(length, cpy_largest_point(kind, data, length));
    if (text != NULL) {
        cpy_copy_points(text, 0, kind, data, length);
    }
    return text;
}

PyObject *PyUnicode_FromOrdinal(int point) {
    return point < 0 || point > 0x10FFFF
               ? PyErr_Format(PyExc_ValueError, "chr() arg not in range(0x110000)")
               : PyUnicode_FromKindAndData(sizeof point, &point, 1);
}

PyObject *PyUnicode_FromStringAndSize(const char *text, Py_ssize_t size) {
    if (size < 0 || (text == NULL && size != 0)) {
        return PyErr_Format(
            PyExc_SystemError,
            size < 0
                ? "Negative size passed to PyUnicode_FromStringAndSize"
                : "NULL string with positive size with NULL passed to PyUnicode_FromStringAndSize");
    }
    return PyUnicode_DecodeUTF8(text, size, NULL);
}

PyObject *PyUnicode_FromString(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), NULL);
}

PyObject *cpy_str_from_utf8(const uint8_t *data, size_t size) {
    size_t ascii = post_ascii_prefix(data, size);
    uint8_t largest = 0;
    size_t continuations = 0;
    for (size_t at = ascii; at < size; at += post_ascii_prefix(data + at, size - at)) {
        for (; at < size && data[at] >= 0x80; at++) {
            largest = Py_MAX(largest, data[at]);
            continuations += post_utf8_continues(data[at]);
        }
    }
    /* The largest lead byte decides the kind. */
    Py_ssize_t length = (Py_ssize_t)(size - continuations);
    PyObject *text = PyUnicode_New(length, largest < 0x80   ? 0x7F
                                           : largest < 0xC4 ? 0xFF
                                           : largest < 0xF0 ? 0xFFFF
                                                            : 0x10FFFF);
    if (text == NULL) {
        return NULL;
    }
    cpy_copy_points(text, 0, 1, data, (Py_ssize_t)ascii);
    int kind = PyUnicode_KIND(text);
    void *points = PyUnicode_DATA(text);
    data += ascii;
    for (size_t index = ascii; kind == 1 && index < (size_t)length; index++) {
        uint8_t byte = *data++;
        ((uint8_t *)points)[index] =
            POST_LIKELY(byte < 0x80) ? byte : (uint8_t)(byte << 6 | (*data++ & 0x3F));
    }
    for (Py_ssize_t index = (Py_ssize_t)ascii; kind != 1 && index < length; index++) {
        PyUnicode_WRITE(kind, points, index, post_utf8_read(&data));
    }
    return text;
}

void cpy_write_str(post_writer *writer, PyObject *text) {
    if (PyUnicode_IS_ASCII(text)) {
        post_writer_add(writer, PyUnicode_DATA(text), (size_t)PyUnicode_GET_LENGTH(text));
        return;
    }
    for (Py_ssize_t index = 0; index < PyUnicode_GET_LENGTH(text); index++) {
        post_writer_point(writer, PyUnicode_READ_CHAR(text, index));
    }
}

bool cpy_write_owned(post_writer *writer, PyObject *text) {
    if (text != NULL) {
        cpy_write_str(writer, text);
    }
    return cpy_status(text) == 0;
}

PyObject *cpy_writer_finish(post_writer *writer, bool succeeded) {
    PyObject *text = succeeded ? cpy_str_from_utf8(writer->data, writer->size) : NULL;
    post_writer_discard(writer);
    return text;
}

post_object *cpy_str_to_native(PyObject *text) {
    post_writer writer;
    post_writer_start(&writer);
    cpy_write_str(&writer, text);
    return post_writer_finish(&writer);
}

PyObject *cpy_str_from_native(post_object *native) {
    PyObject *text = cpy_str_from_utf8(post_str_data(native), (size_t)post_str_size(native));
    post_release(native);
    return text;
}

PyObject *cpy_str_transform(PyObject *text, post_object *(*transform)(const post_object *)) {
    post_object *native = cpy_str_to_native(text);
    PyObject *result = cpy_str_from_native(transform(native));
    post_release(native);
    return result;
}

int cpy_require_str(PyObject *object) {
    return PyUnicode_Check(object)
               ? 0
               : cpy_fail(PyExc_TypeError, "must be str, not %.100s", cpy_type_name(object));
}

static bool is_str(PyObject *object) {
    return (object != NULL && PyUnicode_Check(object)) || PyErr_BadArgument();
}

/* Null for a surrogate, with no error set. */
static char *encode_utf8(PyObject *text, Py_ssize_t *size) {
    int kind = PyUnicode_KIND(text);
    const void *points = PyUnicode_DATA(text);
    Py_ssize_t length = PyUnicode_GET_LENGTH(text);
    *size = length;
    for (Py_ssize_t index = 0; index < length; index++) {
        Py_UCS4 point = PyUnicode_READ(kind, points, index);
        if (Py_UNICODE_IS_SURROGATE(point)) {
            return NULL;
        }
        *size += (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    }
    uint8_t *utf8 = PyMem_Malloc((size_t)*size + 1), *to = utf8;
    for (Py_ssize_t index = 0; utf8 != NULL && index <= length; index++) {
        to += post_utf8_write(to, index == length ? 0 : PyUnicode_READ(kind, points, index));
    }
    return utf8 != NULL ? (char *)utf8 : (char *)PyErr_NoMemory();
}

__attribute__((noinline)) static const char *as_utf8(PyObject *text, Py_ssize_t *size) {
    if (!is_str(text)) {
        return NULL;
    }
    PyCompactUnicodeObject *cache =
        PyUnicode_IS_ASCII(text) ? NULL : _PyCompactUnicodeObject_CAST(text);
    if (cache != NULL && cache->utf8 == NULL) {
        if ((cache->utf8 = encode_utf8(text, &cache->utf8_length)) == NULL) {
            Py_XDECREF(PyUnicode_AsUTF8String(text)); /* the codec says what is wrong */
            return NULL;
        }
        if (_Py_IsImmortal(text)) {
            cpy_stop_counting(cache->utf8);
        }
    }
    if (size != NULL) {
        *size = cache != NULL ? cache->utf8_length : PyUnicode_GET_LENGTH(text);
    }
    return cache != NULL ? cache->utf8 : PyUnicode_DATA(text);
}

const char *PyUnicode_AsUTF8AndSize(PyObject *text, Py_ssize_t *size) {
    if (text == NULL || !PyUnicode_Check(text) || !PyUnicode_IS_COMPACT_ASCII(text)) {
        return as_utf8(text, size);
    }
    if (size != NULL) {
        *size = PyUnicode_GET_LENGTH(text);
    }
    return (const char *)(_PyASCIIObject_CAST(text) + 1);
}

const char *PyUnicode_AsUTF8(PyObject *text) { return PyUnicode_AsUTF8AndSize(text, NULL); }
Py_ssize_t PyUnicode_GetLength(PyObject *text) {
    return is_str(text) ? PyUnicode_GET_LENGTH(text) : -1;
}

static bool has_index(PyObject *text, Py_ssize_t index, bool or_end) {
    return is_str(text) && ((size_t)index < (size_t)PyUnicode_GET_LENGTH(text) + or_end ||
                            PyErr_Format(PyExc_IndexError, "string index out of range"));
}

Py_UCS4 PyUnicode_ReadChar(PyObject *text, Py_ssize_t index) {
    return has_index(text, index, false) ? PyUnicode_READ_CHAR(text, index) : (Py_UCS4)-1;
}

static bool is_modifiable(PyObject *text) {
    return (Py_REFCNT(text) == 1 && _PyASCIIObject_CAST(text)->hash == -1 &&
            PyUnicode_CheckExact(text)) ||
           PyErr_Format(PyExc_SystemError, "Cannot modify a string currently used");
}

int PyUnicode_WriteChar(PyObject *text, Py_ssize_t index, Py_UCS4 point) {
    if (!has_index(text, index, false) || !is_modifiable(text)) {
        return -1;
    }
    if (point > PyUnicode_MAX_CHAR_VALUE(text)) {
        return cpy_fail(PyExc_ValueError, "character out of range");
    }
    PyUnicode_WRITE(PyUnicode_KIND(text), PyUnicode_DATA(text), index, point);
    return 0;
}

Py_ssize_t PyUnicode_Fill(PyObject *text, Py_ssize_t start, Py_ssize_t length, Py_UCS4 point) {
    if (!has_index(text, Py_MIN(start, 0), true) || !is_modifiable(text)) {
        return -1;
    }
    if (point > PyUnicode_MAX_CHAR_VALUE(text)) {
        return cpy_fail(PyExc_ValueError,
                        "fill character is bigger than the string maximum character");
    }
    length = Py_MAX(Py_MIN(length, PyUnicode_GET_LENGTH(text) - start), 0);
    for (Py_ssize_t index = start; index < start + length; index++) {
        PyUnicode_WRITE(PyUnicode_KIND(text), PyUnicode_DATA(text), index, point);
    }
    return length;
}

static const void *points_from(PyObject *text, Py_ssize_t start) {
    return (char *)PyUnicode_DATA(text) + start * PyUnicode_KIND(text);
}

Py_ssize_t PyUnicode_CopyCharacters(PyObject *to, Py_ssize_t to_start, PyObject *from,
                                    Py_ssize_t from_start, Py_ssize_t length) {
    if (!has_index(from, from_start, true) || !has_index(to, to_start, true)) {
        return -1;
    }
    length = Py_MIN(length, PyUnicode_GET_LENGTH(from) - from_start);
    if (length < 0 || length > PyUnicode_GET_LENGTH(to) - to_start) {
        return cpy_fail(PyExc_SystemError,
                        "Cannot write %zi characters at %zi in a string of %zi characters", length,
                        to_start, PyUnicode_GET_LENGTH(to));
    }
    if (length > 0 && !is_modifiable(to)) {
        return -1;
    }
    if (cpy_largest_point(PyUnicode_KIND(from), points_from(from, from_start), length) >
        PyUnicode_MAX_CHAR_VALUE(to)) {
        return cpy_fail(PyExc_SystemError, "Cannot copy characters into a narrower string");
    }
    cpy_copy_points(to, to_start, PyUnicode_KIND(from), points_from(from, from_start), length);
    return length;
}

int PyUnicode_Resize(PyObject **text, Py_ssize_t length) {
    PyObject *old = *text,
             *resized = is_str(old) ? PyUnicode_New(length, PyUnicode_MAX_CHAR_VALUE(old)) : NULL;
    if (resized == NULL) {
        return -1;
    }
    cpy_copy_points(resized, 0, PyUnicode_KIND(old), PyUnicode_DATA(old),
                    Py_MIN(length, PyUnicode_GET_LENGTH(old)));
    Py_SETREF(*text, resized);
    return 0;
}

PyObject *PyUnicode_Substring(PyObject *text, Py_ssize_t start, Py_ssize_t end) {
    if (!has_index(text, Py_MIN(Py_MIN(start, end), 0), true)) {
        return NULL;
    }
    cpy_range range = cpy_clamp(start, end, PyUnicode_GET_LENGTH(text));
    if (range.count == PyUnicode_GET_LENGTH(text) && PyUnicode_CheckExact(text)) {
        return Py_NewRef(text);
    }
    return PyUnicode_FromKindAndData(PyUnicode_KIND(text), points_from(text, range.start),
                                     range.count);
}

PyObject *_PyUnicode_Copy(PyObject *text) {
    return PyUnicode_Check(text)
               ? PyUnicode_FromKindAndData(PyUnicode_KIND(text), PyUnicode_DATA(text),
                                           PyUnicode_GET_LENGTH(text))
               : cpy_bad_call();
}

Py_UCS4 _PyUnicode_FindMaxChar(PyObject *text, Py_ssize_t start, Py_ssize_t end) {
    Py_UCS4 largest =
        cpy_largest_point(PyUnicode_KIND(text), points_from(text, start), end - start);
    return largest < 0x80 ? 0x7F : largest < 0x100 ? 0xFF : largest < 0x10000 ? 0xFFFF : 0x10FFFF;
}

PyObject *PyUnicode_FromObject(PyObject *object) {
    return PyUnicode_Check(object)
               ? PyUnicode_Substring(object, 0, PY_SSIZE_T_MAX)
               : PyErr_Format(PyExc_TypeError, "Can't convert '%.100s' object to str implicitly",
                              cpy_type_name(object));
}

Py_UCS4 *PyUnicode_AsUCS4(PyObject *text, Py_UCS4 *target, Py_ssize_t capacity, int terminate) {
    if (!is_str(text)) {
        return NULL;
    }
    Py_ssize_t count = PyUnicode_GET_LENGTH(text) + (terminate != 0);
    if (count > capacity) {
        return (Py_UCS4 *)PyErr_Format(PyExc_SystemError, "string is longer than the buffer");
    }
    for (Py_ssize_t index = 0; index < count; index++) {
        target[index] = PyUnicode_READ_CHAR(text, index);
    }
    return target;
}

Py_UCS4 *PyUnicode_AsUCS4Copy(PyObject *text) {
    if (!is_str(text)) {
        return NULL;
    }
    Py_UCS4 *copy = PyMem_New(Py_UCS4, PyUnicode_GET_LENGTH(text) + 1);
    return copy == NULL ? (Py_UCS4 *)PyErr_NoMemory()
                        : PyUnicode_AsUCS4(text, copy, PY_SSIZE_T_MAX, 1);
}

/* An interned str is immortal. Without memory, it is only that. */
void PyUnicode_InternInPlace(PyObject **text) {
    static PyObject *interned;
    if (*text == NULL || !PyUnicode_CheckExact(*text) || PyUnicode_CHECK_INTERNED(*text)) {
        return;
    }
    cpy_begin_lasting();
    interned = interned != NULL ? interned : PyDict_New();
    PyObject *first = interned == NULL ? NULL : PyDict_SetDefault(interned, *text, *text);
    cpy_end_lasting();
    if (first == NULL) {
        PyErr_Clear();
        cpy_make_immortal(*text);
        return;
    }
    cpy_make_immortal(first);
    if (!PyUnicode_IS_ASCII(first) && _PyCompactUnicodeObject_CAST(first)->utf8 != NULL) {
        cpy_stop_counting(_PyCompactUnicodeObject_CAST(first)->utf8);
    }
    _PyASCIIObject_CAST(first)->state.interned = SSTATE_INTERNED_IMMORTAL;
    Py_SETREF(*text, first);
}

PyObject *PyUnicode_InternFromString(const char *text) {
    PyObject *result = PyUnicode_FromString(text);
    PyUnicode_InternInPlace(&result);
    return result;
}
