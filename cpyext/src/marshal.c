/* The marshal format. Every version is read. What is written has the form of version 2, which
 * shares no objects and which every later reader accepts. */
#include "marshal.h"

#include "long.h"

enum { SHARED = 0x80, DIGIT_BITS = 15, DEPTH_MAX = 2000 };

static void write_number(post_writer *writer, uint64_t value, int size) {
    for (; size > 0; size--, value >>= 8) {
        post_writer_byte(writer, (int)(value & 0xFF));
    }
}

static void write_head(post_writer *writer, char tag, Py_ssize_t count) {
    post_writer_byte(writer, tag);
    write_number(writer, (uint64_t)count, 4);
}

static void write_float(post_writer *writer, double value) {
    PyFloat_Pack8(value, (char *)post_writer_extend(writer, 8), true);
}

static void write_int(post_writer *writer, PyObject *number) {
    int overflow;
    long long value = PyLong_AsLongLongAndOverflow(number, &overflow);
    if (!overflow && (int32_t)value == value) {
        write_head(writer, 'i', (Py_ssize_t)value);
        return;
    }
    size_t count = (_PyLong_NumBits(number) + DIGIT_BITS - 1) / DIGIT_BITS;
    write_head(writer, 'l', _PyLong_Sign(number) * (Py_ssize_t)count);
    for (size_t index = 0; index < count; index++) {
        write_number(writer, cpy_long_bits_at(number, index * DIGIT_BITS) & 0x7FFF, 2);
    }
}

/* Takes over `bytes`, which may be null. */
static bool write_bytes(post_writer *writer, char tag, PyObject *bytes) {
    if (bytes != NULL) {
        write_head(writer, tag, Py_SIZE(bytes));
        post_writer_add(writer, PyBytes_AS_STRING(bytes), (size_t)Py_SIZE(bytes));
    }
    return cpy_status(bytes) == 0;
}

static bool write_value(post_writer *writer, PyObject *value, int depth);

static bool write_items(post_writer *writer, char tag, PyObject *container, int depth) {
    PyObject *items = PySequence_Tuple(container);
    bool written = items != NULL;
    write_head(writer, tag, written ? Py_SIZE(items) : 0);
    for (Py_ssize_t index = 0; written && index < Py_SIZE(items); index++) {
        written = write_value(writer, PyTuple_GET_ITEM(items, index), depth + 1);
    }
    Py_XDECREF(items);
    return written;
}

static bool write_dict(post_writer *writer, PyObject *dict, int depth) {
    PyObject *key, *value;
    bool written = true;
    post_writer_byte(writer, '{');
    for (Py_ssize_t position = 0; written && PyDict_Next(dict, &position, &key, &value);) {
        written = write_value(writer, key, depth + 1) && write_value(writer, value, depth + 1);
    }
    post_writer_byte(writer, '0');
    return written;
}

/* A code object's fields: `i` for a number of four bytes, and `o` for any value. */
static const char code_layout[] = "iiiiiooooooooioo";

static bool write_code(post_writer *writer, PyObject *code, int depth) {
    PyObject *fields = cpy_interpreter->code_fields(code);
    bool written = fields != NULL;
    post_writer_byte(writer, 'c');
    for (Py_ssize_t index = 0; written && index < Py_SIZE(fields); index++) {
        if (code_layout[index] == 'i') {
            write_number(writer, (uint64_t)PyLong_AsLong(PyTuple_GET_ITEM(fields, index)), 4);
        } else {
            written = write_value(writer, PyTuple_GET_ITEM(fields, index), depth + 1);
        }
    }
    Py_XDECREF(fields);
    return written;
}

static PyObject *singleton(int tag) {
    return tag == 'N'   ? Py_None
           : tag == 'T' ? Py_True
           : tag == 'F' ? Py_False
           : tag == '.' ? Py_Ellipsis
           : tag == 'S' ? PyExc_StopIteration
                        : NULL;
}

static bool write_value(post_writer *writer, PyObject *value, int depth) {
    if (depth >= DEPTH_MAX) {
        return PyErr_Format(PyExc_ValueError, "object too deeply nested to marshal");
    }
    for (const char *tag = "NTF.S"; *tag != 0; tag++) {
        if (value == singleton(*tag)) {
            post_writer_byte(writer, *tag);
            return true;
        }
    }
    if (cpy_interpreter != NULL && PyCode_Check(value)) {
        return write_code(writer, value, depth);
    }
    if (PyLong_CheckExact(value)) {
        write_int(writer, value);
        return true;
    }
    if (PyFloat_CheckExact(value) || PyComplex_CheckExact(value)) {
        post_writer_byte(writer, PyFloat_Check(value) ? 'g' : 'y');
        write_float(writer, PyComplex_RealAsDouble(value));
        if (PyComplex_Check(value)) {
            write_float(writer, PyComplex_ImagAsDouble(value));
        }
        return true;
    }
    char tag = PyTuple_CheckExact(value)       ? '('
               : PyList_CheckExact(value)      ? '['
               : PySet_CheckExact(value)       ? '<'
               : PyFrozenSet_CheckExact(value) ? '>'
                                               : 0;
    return tag != 0                   ? write_items(writer, tag, value, depth)
           : PyDict_CheckExact(value) ? write_dict(writer, value, depth)
           : PyUnicode_CheckExact(value)
               ? write_bytes(writer, 'u', cpy_encode(value, NULL, "surrogatepass"))
               : write_bytes(writer, 's',
                             PyObject_CheckBuffer(value)
                                 ? PyBytes_FromObject(value)
                                 : PyErr_Format(PyExc_ValueError, "unmarshallable object"));
}

PyObject *PyMarshal_WriteObjectToString(PyObject *value, int Py_UNUSED(version)) {
    post_writer writer;
    post_writer_start(&writer);
    return cpy_writer_finish_bytes(&writer, write_value(&writer, value, 0));
}

typedef struct {
    const char *at, *end;
    PyObject *shared; /* a list, with None for what is still being read */
    int depth;
} reader;

static PyObject *bad_data(const char *detail) {
    return PyErr_Occurred() ? NULL
                            : PyErr_Format(PyExc_ValueError, "bad marshal data (%s)", detail);
}

static const char *take(reader *from, Py_ssize_t size) {
    if (size < 0 || size > from->end - from->at) {
        return (char *)(size < 0 ? bad_data("string size out of range")
                                 : PyErr_Format(PyExc_EOFError, "marshal data too short"));
    }
    from->at += size;
    return from->at - size;
}

/* -1 on an error. Only four bytes can be negative. */
static Py_ssize_t read_number(reader *from, int size) {
    const uint8_t *bytes = (const uint8_t *)take(from, size);
    return bytes == NULL ? -1
           : size == 4   ? (int32_t)post_load32(bytes)
           : size == 2   ? bytes[0] | bytes[1] << 8
                         : bytes[0];
}

static double read_float(reader *from, bool as_text) {
    Py_ssize_t size = as_text ? read_number(from, 1) : 8;
    const char *data = take(from, size);
    char text[256] = "";
    return data == NULL ? -1
           : as_text    ? PyOS_string_to_double(memcpy(text, data, (size_t)size), NULL, NULL)
                        : PyFloat_Unpack8(data, true);
}

static PyObject *read_long(reader *from) {
    int64_t count = read_number(from, 4);
    const uint8_t *digits =
        PyErr_Occurred()
            ? NULL
            : (const uint8_t *)take(from, (Py_ssize_t)Py_MIN(Py_ABS(count) * 2, INT32_MAX));
    PyObject *number =
        digits == NULL ? NULL : cpy_long_allocate((Py_ssize_t)(Py_ABS(count) + 1) / 2);
    for (Py_ssize_t index = 0; number != NULL && index < Py_ABS(count); index++, digits += 2) {
        long_digits(number)[index / 2] |= (digit)(digits[0] | (digits[1] & 0x7F) << 8)
                                          << index % 2 * DIGIT_BITS;
    }
    return cpy_long_finish(number, count < 0);
}

static PyObject *read_value(reader *from);

/* `layout` is null for a plain tuple. */
static PyObject *read_tuple(reader *from, Py_ssize_t count, const char *layout) {
    PyObject *tuple = count < 0 || count > from->end - from->at
                          ? (PyObject *)take(from, count < 0 ? -1 : count)
                          : PyTuple_New(count);
    for (Py_ssize_t index = 0; tuple != NULL && index < count; index++) {
        bool is_number = layout != NULL && layout[index] == 'i';
        PyTuple_SET_ITEM(tuple, index,
                         is_number ? PyLong_FromSsize_t(read_number(from, 4)) : read_value(from));
        if (PyErr_Occurred()) {
            Py_CLEAR(tuple);
        }
    }
    return tuple;
}

/* A list or dict is known before its items are read, since they may refer to it. */
static PyObject *read_container(reader *from, int tag, Py_ssize_t place) {
    Py_ssize_t count = tag == '{' ? 0 : read_number(from, 4);
    PyObject *result = count < 0    ? bad_data("size out of range")
                       : tag == '{' ? PyDict_New()
                                    : PyList_New(0);
    if (result != NULL && place >= 0 && (tag == '{' || tag == '[')) {
        PyList_SetItem(from->shared, place, Py_NewRef(result));
    }
    for (; result != NULL && count > 0; count--) {
        cpy_append_owned(&result, read_value(from));
    }
    while (result != NULL && tag == '{' &&
           !(from->at < from->end && *from->at == '0' && from->at++)) {
        PyObject *key = read_value(from), *value = key == NULL ? NULL : read_value(from);
        if (value == NULL || PyDict_SetItem(result, key, value) < 0) {
            Py_CLEAR(result);
        }
        Py_XDECREF(key);
        Py_XDECREF(value);
    }
    return tag == '{' || tag == '[' ? result
                                    : cpy_then(result, tag == '<' ? PySet_New : PyFrozenSet_New);
}

static PyObject *read_tagged(reader *from, int tag, Py_ssize_t place) {
    if (tag == 0 || singleton(tag) != NULL) {
        return tag == 0 ? bad_data("unknown type code") : singleton(tag);
    }
    if (tag == '(' || tag == ')') {
        return read_tuple(from, read_number(from, tag == ')' ? 1 : 4), NULL);
    }
    if (tag == 'c' && cpy_interpreter != NULL) {
        return cpy_then(read_tuple(from, sizeof code_layout - 1, code_layout),
                        cpy_interpreter->code_from_fields);
    }
    if (tag == '[' || tag == '{' || tag == '<' || tag == '>') {
        return read_container(from, tag, place);
    }
    if (tag == 'f' || tag == 'g' || tag == 'x' || tag == 'y') {
        bool as_text = tag == 'f' || tag == 'x';
        double real = read_float(from, as_text),
               imag = tag < 'x' || PyErr_Occurred() ? 0 : read_float(from, as_text);
        return PyErr_Occurred() ? NULL
               : tag < 'x'      ? PyFloat_FromDouble(real)
                                : PyComplex_FromDoubles(real, imag);
    }
    if (strchr("irsutaAzZ", tag) == NULL) {
        return tag == 'l' ? read_long(from) : bad_data("unknown type code");
    }
    Py_ssize_t number = read_number(from, tag == 'z' || tag == 'Z' ? 1 : 4);
    if (tag == 'r') {
        PyObject *found = (size_t)number < (size_t)Py_SIZE(from->shared)
                              ? PyList_GET_ITEM(from->shared, number)
                              : Py_None;
        return found != Py_None ? Py_NewRef(found) : bad_data("invalid reference");
    }
    if (PyErr_Occurred() || tag == 'i') {
        return PyErr_Occurred() ? NULL : PyLong_FromSsize_t(number);
    }
    const char *data = take(from, number);
    return data == NULL ? NULL
           : tag == 's' ? PyBytes_FromStringAndSize(data, number)
                        : PyUnicode_DecodeUTF8(data, number, "surrogatepass");
}

static PyObject *read_value(reader *from) {
    if (from->at == from->end || from->depth >= DEPTH_MAX) {
        return from->at == from->end
                   ? PyErr_Format(PyExc_EOFError, "EOF read where object expected")
                   : PyErr_Format(PyExc_ValueError, "recursion limit exceeded");
    }
    int tag = (uint8_t)*from->at++;
    Py_ssize_t place = (tag & SHARED) ? Py_SIZE(from->shared) : -1;
    from->depth++;
    PyObject *value = place >= 0 && PyList_Append(from->shared, Py_None) < 0
                          ? NULL
                          : read_tagged(from, tag & ~SHARED, place);
    from->depth--;
    if (value != NULL && place >= 0) {
        PyList_SetItem(from->shared, place, Py_NewRef(value));
    }
    return value;
}

/* Leaves in `*size` how much is unread. */
static PyObject *read_first(const char *data, Py_ssize_t *size) {
    reader from = {data, data + *size, PyList_New(0), 0};
    PyObject *value = from.shared == NULL ? NULL : read_value(&from);
    Py_XDECREF(from.shared);
    *size = from.end - from.at;
    return value;
}

PyObject *PyMarshal_ReadObjectFromString(const char *data, Py_ssize_t size) {
    return read_first(data, &size);
}

void PyMarshal_WriteLongToFile(long value, FILE *file, int Py_UNUSED(version)) {
    for (int shift = 0; shift < 32; shift += 8) {
        putc((int)((unsigned long)value >> shift & 0xFF), file);
    }
}

void PyMarshal_WriteObjectToFile(PyObject *value, FILE *file, int version) {
    PyObject *bytes = PyMarshal_WriteObjectToString(value, version);
    if (bytes != NULL) {
        fwrite(PyBytes_AS_STRING(bytes), 1, (size_t)Py_SIZE(bytes), file);
        Py_DECREF(bytes);
    }
}

static bool read_exactly(FILE *file, uint8_t *bytes, size_t size) {
    return fread(bytes, 1, size, file) == size ||
           PyErr_Format(PyExc_EOFError, "EOF read where not expected");
}

long PyMarshal_ReadLongFromFile(FILE *file) {
    uint8_t bytes[4];
    return read_exactly(file, bytes, sizeof bytes) ? (int32_t)post_load32(bytes) : -1;
}

int PyMarshal_ReadShortFromFile(FILE *file) {
    uint8_t bytes[2];
    return read_exactly(file, bytes, sizeof bytes) ? (int16_t)(bytes[0] | bytes[1] << 8) : -1;
}

/* Reads the rest of the file. With `give_back`, it then seeks to the end of the object. */
static PyObject *read_file(FILE *file, bool give_back) {
    post_writer rest;
    post_writer_start(&rest);
    for (int byte; (byte = getc(file)) != EOF;) {
        post_writer_byte(&rest, byte);
    }
    Py_ssize_t size = (Py_ssize_t)rest.size;
    PyObject *value = read_first((char *)rest.data, &size);
    post_writer_discard(&rest);
    if (value != NULL && give_back && size != 0 && fseeko(file, -size, SEEK_CUR) != 0) {
        Py_SETREF(value, PyErr_SetFromErrno(PyExc_OSError));
    }
    return value;
}

PyObject *PyMarshal_ReadObjectFromFile(FILE *file) { return read_file(file, true); }
PyObject *PyMarshal_ReadLastObjectFromFile(FILE *file) { return read_file(file, false); }
