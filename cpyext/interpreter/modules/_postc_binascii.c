/* The inner loops of ../python/binascii.py. */
#include "../../modules/stand_in.h"

#include "post_zlib.h"

#define MODULE PyObject *Py_UNUSED(module)

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static PyObject *to_base64(MODULE, PyObject *args) {
    Py_buffer data;
    if (!PyArg_ParseTuple(args, "y*", &data)) {
        return NULL;
    }
    PyObject *text = PyBytes_FromStringAndSize(NULL, (data.len + 2) / 3 * 4);
    const uint8_t *from = data.buf;
    char *to = text == NULL ? NULL : PyBytes_AS_STRING(text);
    for (Py_ssize_t left = data.len; text != NULL && left > 0; left -= 3, from += 3) {
        uint32_t bits =
            (uint32_t)from[0] << 16 | (left > 1 ? from[1] : 0) << 8 | (left > 2 ? from[2] : 0);
        for (int place = 0; place < 4; place++) {
            *to++ = place > left ? '=' : letters[bits >> (18 - 6 * place) & 63];
        }
    }
    PyBuffer_Release(&data);
    return text;
}

/* Each byte of its argument is a digit's value. */
static PyObject *from_sextets(MODULE, PyObject *digits) {
    PyObject *data = PyBytes_FromStringAndSize(NULL, PyBytes_Size(digits) / 4 * 3 +
                                                         PyBytes_Size(digits) % 4 * 3 / 4);
    uint32_t bits = 0;
    for (Py_ssize_t at = 0, made = 0; data != NULL && at < Py_SIZE(digits); at++) {
        bits = bits << 6 | (uint8_t)PyBytes_AS_STRING(digits)[at];
        if (at % 4 != 0) {
            PyBytes_AS_STRING(data)[made++] = (char)(bits >> (6 - at % 4 * 2));
        }
    }
    return data;
}

static PyObject *crc32(MODULE, PyObject *args) {
    Py_buffer data;
    unsigned crc = 0;
    if (!PyArg_ParseTuple(args, "y*|I:crc32", &data, &crc)) {
        return NULL;
    }
    crc = post_crc32(crc, data.buf, (size_t)data.len);
    PyBuffer_Release(&data);
    return PyLong_FromUnsignedLong(crc);
}

static PyMethodDef functions[] = {
    CPY_METHOD("crc32", crc32, METH_VARARGS),
    CPY_METHOD("from_sextets", from_sextets, METH_O),
    CPY_METHOD("to_base64", to_base64, METH_VARARGS),
    {0},
};

PyObject *cpy_init__postc_binascii(void) { return cpy_stand_in("_postc_binascii", functions); }
