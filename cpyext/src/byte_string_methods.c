/* The methods that bytes and bytearray share, and str lacks. */
#define PY_SSIZE_T_CLEAN
#include "text.h"

static int hex_value(Py_UCS4 point) {
    return point >= 0x80 || !Py_ISXDIGIT((int)point) ? -1
           : point <= '9'                            ? (int)point - '0'
                                                     : Py_TOLOWER((int)point) - 'a' + 10;
}

static PyObject *from_hex(PyObject *type, PyObject *text) {
    if (!PyUnicode_Check(text)) {
        _PyArg_BadArgument("fromhex", "argument", "str", text);
        return NULL;
    }
    post_writer writer;
    post_writer_start(&writer);
    Py_ssize_t bad = -1;
    for (Py_ssize_t at = 0; bad < 0 && at < PyUnicode_GET_LENGTH(text); at++) {
        Py_UCS4 point = PyUnicode_READ_CHAR(text, at);
        if (point >= 0x80 || !Py_ISSPACE((int)point)) {
            int high = hex_value(point), low = hex_value(PyUnicode_READ_CHAR(text, ++at));
            bad = high < 0 ? at - 1 : low < 0 ? at : -1;
            post_writer_byte(&writer, high * 16 + low);
        }
    }
    PyObject *result = cpy_writer_finish_bytes(&writer, bad < 0);
    if (result != NULL && type != (PyObject *)&PyBytes_Type) {
        Py_SETREF(result, PyObject_CallOneArg(type, result));
    }
    return bad < 0
               ? result
               : PyErr_Format(PyExc_ValueError,
                              "non-hexadecimal number found in fromhex() arg at position %zd", bad);
}

enum { TABLE_SIZE = 256 };

static PyObject *make_table(PyObject *Py_UNUSED(self), PyObject *args) {
    Py_buffer from, to;
    if (!_PyArg_CheckPositional("maketrans", Py_SIZE(args), 2, 2) ||
        !PyArg_ParseTuple(args, "y*y*", &from, &to)) {
        return NULL;
    }
    char table[TABLE_SIZE];
    for (int index = 0; index < TABLE_SIZE; index++) {
        table[index] = (char)index;
    }
    bool even = from.len == to.len;
    for (Py_ssize_t index = 0; even && index < from.len; index++) {
        table[((uint8_t *)from.buf)[index]] = ((char *)to.buf)[index];
    }
    PyBuffer_Release(&from);
    PyBuffer_Release(&to);
    return even ? PyBytes_FromStringAndSize(table, TABLE_SIZE)
                : PyErr_Format(PyExc_ValueError, "maketrans arguments must have same length");
}

static PyObject *translate(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *given;
    Py_buffer table = {.len = TABLE_SIZE}, dropped = {0};
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|y*:translate", CPY_KEYWORDS("", "delete"),
                                     &given, &dropped)) {
        return NULL;
    }
    bool ready = (given == Py_None || PyObject_GetBuffer(given, &table, PyBUF_SIMPLE) == 0) &&
                 (table.len == TABLE_SIZE ||
                  PyErr_Format(PyExc_ValueError, "translation table must be 256 characters long"));
    cpy_text text = cpy_text_of(self);
    post_writer writer;
    post_writer_start(&writer);
    for (Py_ssize_t index = 0; ready && index < text.length; index++) {
        uint8_t byte = (uint8_t)text.data[index];
        if (dropped.len == 0 || memchr(dropped.buf, byte, (size_t)dropped.len) == NULL) {
            post_writer_byte(&writer, given == Py_None ? byte : ((uint8_t *)table.buf)[byte]);
        }
    }
    PyBuffer_Release(&table);
    PyBuffer_Release(&dropped);
    return cpy_text_finish(&text, &writer, ready);
}

PyMethodDef cpy_byte_string_methods[] = {
    CPY_METHOD("decode", cpy_bytes_decode, METH_WITH_KEYWORDS),
    CPY_METHOD("fromhex", from_hex, METH_O | METH_CLASS),
    CPY_METHOD("hex", cpy_bytes_hex, METH_WITH_KEYWORDS),
    CPY_METHOD("maketrans", make_table, METH_VARARGS | METH_STATIC),
    CPY_METHOD("translate", translate, METH_WITH_KEYWORDS),
    {0},
};

PyObject *PyBytes_Repr(PyObject *bytes, int smart_quotes) {
    PyObject *text = cpy_bytes_repr(bytes);
    if (text == NULL || smart_quotes || PyUnicode_READ_CHAR(text, 1) == '\'') {
        return text;
    }
    Py_SETREF(text, PyUnicode_Substring(text, 2, PyUnicode_GET_LENGTH(text) - 1));
    Py_XSETREF(text,
               text == NULL ? NULL : PyUnicode_Replace(text, CPY_NAME("'"), CPY_NAME("\\'"), -1));
    Py_XSETREF(text, text == NULL ? NULL : PyUnicode_FromFormat("b'%U'", text));
    return text;
}
