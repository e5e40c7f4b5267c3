/* `codecs`: the registry's functions, the byte order marks, and the UTF-8 pair. */
#include "stand_in.h"

static PyObject *convert(PyObject *args, PyObject *kwargs, const char *format,
                         PyObject *(*codec)(PyObject *, const char *, const char *)) {
    PyObject *object;
    const char *encoding = "utf-8", *errors = NULL;
    return PyArg_ParseTupleAndKeywords(args, kwargs, format,
                                       CPY_KEYWORDS("obj", "encoding", "errors"), &object,
                                       &encoding, &errors)
               ? codec(object, encoding, errors)
               : NULL;
}

static PyObject *encode(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    return convert(args, kwargs, "O|ss:encode", PyCodec_Encode);
}
static PyObject *decode(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    return convert(args, kwargs, "O|ss:decode", PyCodec_Decode);
}

#define BY_NAME(name, find)                                                                        \
    static PyObject *name(PyObject *Py_UNUSED(module), PyObject *argument) {                       \
        const char *text;                                                                          \
        return PyArg_Parse(argument, "s:" #name, &text) ? find(text) : NULL;                       \
    }
BY_NAME(lookup, _PyCodec_Lookup)
BY_NAME(lookup_error, PyCodec_LookupError)
BY_NAME(getencoder, PyCodec_Encoder)
BY_NAME(getdecoder, PyCodec_Decoder)

static PyObject *register_search(PyObject *Py_UNUSED(module), PyObject *search) {
    return cpy_none_or_error(PyCodec_Register(search));
}

static PyObject *register_error(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    PyObject *handler;
    return PyArg_ParseTuple(args, "sO:register_error", &name, &handler)
               ? cpy_none_or_error(PyCodec_RegisterError(name, handler))
               : NULL;
}

static PyObject *utf_8_encode(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *text;
    const char *errors = NULL;
    return PyArg_ParseTuple(args, "U|z:utf_8_encode", &text, &errors)
               ? Py_BuildValue("Nn", PyUnicode_AsEncodedString(text, "utf-8", errors),
                               PyUnicode_GET_LENGTH(text))
               : NULL;
}

static PyObject *utf_8_decode(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer data;
    const char *errors = NULL;
    int is_final = 0;
    if (!PyArg_ParseTuple(args, "y*|zp:utf_8_decode", &data, &errors, &is_final)) {
        return NULL;
    }
    Py_ssize_t used = data.len;
    PyObject *text =
        PyUnicode_DecodeUTF8Stateful(data.buf, data.len, errors, is_final ? NULL : &used);
    PyBuffer_Release(&data);
    return Py_BuildValue("Nn", text, used);
}

static PyMethodDef functions[] = {
    CPY_METHOD("decode", decode, METH_WITH_KEYWORDS),
    CPY_METHOD("encode", encode, METH_WITH_KEYWORDS),
    CPY_METHOD("getdecoder", getdecoder, METH_O),
    CPY_METHOD("getencoder", getencoder, METH_O),
    CPY_METHOD("lookup", lookup, METH_O),
    CPY_METHOD("lookup_error", lookup_error, METH_O),
    CPY_METHOD("register", register_search, METH_O),
    CPY_METHOD("register_error", register_error, METH_VARARGS),
    CPY_METHOD("utf_8_decode", utf_8_decode, METH_VARARGS),
    CPY_METHOD("utf_8_encode", utf_8_encode, METH_VARARGS),
    {0},
};

#define MARK(name, bytes) name, PyBytes_FromStringAndSize(bytes, sizeof bytes - 1)

PyObject *cpy_init_codecs(void) {
    return cpy_with_names(
        cpy_stand_in("codecs", functions),
        Py_BuildValue("{sNsNsNsNsN}", MARK("BOM_UTF8", "\xEF\xBB\xBF"),
                      MARK("BOM_UTF16_LE", "\xFF\xFE"), MARK("BOM_UTF16_BE", "\xFE\xFF"),
                      MARK("BOM_UTF32_LE", "\xFF\xFE\0\0"), MARK("BOM_UTF32_BE", "\0\0\xFE\xFF")));
}
