/* The errors of encoding and decoding. */
#include "exception.h"

static bool is_a(PyObject *self, PyObject *type) {
    return PyObject_TypeCheck(self, (PyTypeObject *)type);
}

/* Only the errors of codecs start with an encoding. */
static int initialize(PyObject *self, PyObject *args, PyObject *kwargs, const char *format) {
    PyUnicodeErrorObject *error = (PyUnicodeErrorObject *)self;
    PyObject *encoding = NULL, *object, *reason;
    if (cpy_exception_init(self, args, kwargs) < 0 ||
        !(format == NULL
              ? PyArg_ParseTuple(args, "UnnU", &object, &error->start, &error->end, &reason)
              : PyArg_ParseTuple(args, format, &encoding, &object, &error->start, &error->end,
                                 &reason))) {
        return -1;
    }
    Py_XSETREF(error->encoding, Py_XNewRef(encoding));
    Py_XSETREF(error->object, Py_NewRef(object));
    Py_XSETREF(error->reason, Py_NewRef(reason));
    return 0;
}

static int encode_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    return initialize(self, args, kwargs, "UUnnU");
}
static int decode_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    return initialize(self, args, kwargs, "USnnU");
}
static int translate_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    return initialize(self, args, kwargs, NULL);
}

static PyObject *describe_place(PyUnicodeErrorObject *error, bool decoding) {
    PyObject *object = error->object;
    Py_ssize_t start = error->start;
    Py_ssize_t size = decoding                  ? (PyBytes_Check(object) ? Py_SIZE(object) : 0)
                      : PyUnicode_Check(object) ? PyUnicode_GET_LENGTH(object)
                                                : 0;
    if (start < 0 || start >= size || error->end != start + 1) {
        return PyUnicode_FromFormat("%s in position %zd-%zd", decoding ? "bytes" : "characters",
                                    start, error->end - 1);
    }
    if (decoding) {
        return PyUnicode_FromFormat("byte 0x%02x in position %zd",
                                    (uint8_t)PyBytes_AS_STRING(object)[start], start);
    }
    Py_UCS4 point = PyUnicode_READ_CHAR(object, start);
    const char *format = point <= 0xFF     ? "character '\\x%02x' in position %zd"
                         : point <= 0xFFFF ? "character '\\u%04x' in position %zd"
                                           : "character '\\U%08x' in position %zd";
    return PyUnicode_FromFormat(format, point, start);
}

static PyObject *unicode_error_str(PyObject *self) {
    PyUnicodeErrorObject *error = (PyUnicodeErrorObject *)self;
    if (error->object == NULL) {
        return PyUnicode_New(0, 0);
    }
    bool decoding = is_a(self, PyExc_UnicodeDecodeError);
    PyObject *text = describe_place(error, decoding);
    if (text != NULL && error->encoding == NULL) {
        Py_SETREF(text, PyUnicode_FromFormat("can't translate %U: %S", text, error->reason));
    } else if (text != NULL) {
        Py_SETREF(text, PyUnicode_FromFormat("'%S' codec can't %s %U: %S", error->encoding,
                                             decoding ? "decode" : "encode", text, error->reason));
    }
    return text;
}

static PyMemberDef members[] = {
    CPY_FIELD("encoding", PyUnicodeErrorObject, encoding, 0),
    CPY_FIELD("object", PyUnicodeErrorObject, object, 0),
    CPY_FIELD("reason", PyUnicodeErrorObject, reason, 0),
    {"start", Py_T_PYSSIZET, offsetof(PyUnicodeErrorObject, start), 0, NULL},
    {"end", Py_T_PYSSIZET, offsetof(PyUnicodeErrorObject, end), 0, NULL},
    {0},
};

#define UNICODE_ERROR(name, init)                                                                  \
    CPY_EXCEPTION(name, &cpy_UnicodeError, PyUnicodeErrorObject,                                   \
                  CPY_EXCEPTION_SLOTS(init, unicode_error_str), .tp_members = members)

CPY_PLAIN_EXCEPTION(UnicodeError, ValueError);
UNICODE_ERROR(UnicodeEncodeError, encode_init);
UNICODE_ERROR(UnicodeDecodeError, decode_init);
UNICODE_ERROR(UnicodeTranslateError, translate_init);

PyObject *PyUnicodeDecodeError_Create(const char *encoding, const char *data, Py_ssize_t size,
                                      Py_ssize_t start, Py_ssize_t end, const char *reason) {
    return PyObject_CallFunction(PyExc_UnicodeDecodeError, "sNnns", encoding,
                                 PyBytes_FromStringAndSize(data, size), start, end, reason);
}
