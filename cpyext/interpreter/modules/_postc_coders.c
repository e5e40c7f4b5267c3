/* The built-in codecs in the forms that ../python/_codecs.py needs. */
#include "../../modules/stand_in.h"

#define MODULE PyObject *Py_UNUSED(module)

/* `(bits, data, errors, order, is_final)` gives the text, the bytes used and the byte order. */
static PyObject *decode_utf(MODULE, PyObject *args) {
    int bits, order, is_final;
    Py_buffer data;
    const char *errors;
    if (!PyArg_ParseTuple(args, "iy*zip:decode", &bits, &data, &errors, &order, &is_final)) {
        return NULL;
    }
    Py_ssize_t used = data.len, *partial = is_final ? NULL : &used;
    PyObject *text =
        bits == 7    ? PyUnicode_DecodeUTF7Stateful(data.buf, data.len, errors, partial)
        : bits == 8  ? PyUnicode_DecodeUTF8Stateful(data.buf, data.len, errors, partial)
        : bits == 16 ? PyUnicode_DecodeUTF16Stateful(data.buf, data.len, errors, &order, partial)
                     : PyUnicode_DecodeUTF32Stateful(data.buf, data.len, errors, &order, partial);
    PyBuffer_Release(&data);
    return Py_BuildValue("Nni", text, used, order);
}

static PyObject *decode_by_table(MODULE, PyObject *args) {
    Py_buffer data;
    const char *errors = NULL;
    PyObject *table = Py_None;
    if (!PyArg_ParseTuple(args, "y*|zO:charmap_decode", &data, &errors, &table)) {
        return NULL;
    }
    PyObject *text =
        PyUnicode_DecodeCharmap(data.buf, data.len, table == Py_None ? NULL : table, errors);
    PyBuffer_Release(&data);
    return Py_BuildValue("Nn", text, data.len);
}

static PyObject *encode_by_table(MODULE, PyObject *args) {
    PyObject *text, *table = Py_None;
    const char *errors = NULL;
    if (!PyArg_ParseTuple(args, "U|zO:charmap_encode", &text, &errors, &table)) {
        return NULL;
    }
    return Py_BuildValue("Nn",
                         table == Py_None ? cpy_encode(text, "latin-1", errors)
                                          : cpy_encode_by_table(text, table, errors),
                         PyUnicode_GET_LENGTH(text));
}

static PyObject *build_table(MODULE, PyObject *text) { return PyUnicode_BuildEncodingMap(text); }

static PyObject *unescape(MODULE, PyObject *args) {
    Py_buffer data;
    const char *errors = NULL;
    if (!PyArg_ParseTuple(args, "s*|z:escape_decode", &data, &errors)) {
        return NULL;
    }
    PyObject *bytes = PyBytes_DecodeEscape(data.buf, data.len, errors, 0, NULL);
    PyBuffer_Release(&data);
    return Py_BuildValue("Nn", bytes, data.len);
}

static PyObject *register_error(MODULE, PyObject *args) {
    const char *name;
    PyObject *handler;
    return PyArg_ParseTuple(args, "sO:register_error", &name, &handler)
               ? cpy_none_or_error(PyCodec_RegisterError(name, handler))
               : NULL;
}

static PyObject *lookup_error(MODULE, PyObject *args) {
    const char *name;
    return PyArg_ParseTuple(args, "s:lookup_error", &name) ? PyCodec_LookupError(name) : NULL;
}

static PyMethodDef functions[] = {
    CPY_METHOD("charmap_build", build_table, METH_O),
    CPY_METHOD("charmap_decode", decode_by_table, METH_VARARGS),
    CPY_METHOD("charmap_encode", encode_by_table, METH_VARARGS),
    CPY_METHOD("decode_utf", decode_utf, METH_VARARGS),
    CPY_METHOD("escape_decode", unescape, METH_VARARGS),
    CPY_METHOD("lookup_error", lookup_error, METH_VARARGS),
    CPY_METHOD("register_error", register_error, METH_VARARGS),
    {0},
};

PyObject *cpy_init__postc_coders(void) { return cpy_stand_in("_postc_coders", functions); }
