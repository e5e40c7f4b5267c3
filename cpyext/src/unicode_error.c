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

static PyObject *get_field(PyObject *field, const char *name, bool is_bytes) {
    if (field == NULL) {
        return PyErr_Format(PyExc_TypeError, "%s attribute not set", name);
    }
    return (is_bytes ? PyBytes_Check(field) : PyUnicode_Check(field))
               ? Py_NewRef(field)
               : PyErr_Format(PyExc_TypeError, "%s attribute must be %s", name,
                              is_bytes ? "bytes" : "unicode");
}

/* A start is kept before the end of the object, and an end after its start. */
static int get_place(PyUnicodeErrorObject *error, bool is_bytes, bool is_end, Py_ssize_t *index) {
    PyObject *object = get_field(error->object, "object", is_bytes);
    if (object != NULL) {
        Py_ssize_t given = is_end ? error->end : error->start;
        *index = Py_MIN(Py_MAX(given, is_end), PyObject_Size(object) - !is_end);
    }
    return cpy_status(object);
}

static int set_reason(PyUnicodeErrorObject *error, const char *text) {
    PyObject *reason = PyUnicode_FromString(text);
    if (reason != NULL) {
        Py_XSETREF(error->reason, reason);
    }
    return reason == NULL ? -1 : 0;
}

#define ERROR ((PyUnicodeErrorObject *)error)
#define DEFINE_ACCESSORS(prefix, is_bytes)                                                         \
    PyObject *prefix##_GetObject(PyObject *error) {                                                \
        return get_field(ERROR->object, "object", is_bytes);                                       \
    }                                                                                              \
    PyObject *prefix##_GetReason(PyObject *error) {                                                \
        return get_field(ERROR->reason, "reason", false);                                          \
    }                                                                                              \
    int prefix##_GetStart(PyObject *error, Py_ssize_t *index) {                                    \
        return get_place(ERROR, is_bytes, false, index);                                           \
    }                                                                                              \
    int prefix##_GetEnd(PyObject *error, Py_ssize_t *index) {                                      \
        return get_place(ERROR, is_bytes, true, index);                                            \
    }                                                                                              \
    int prefix##_SetReason(PyObject *error, const char *reason) {                                  \
        return set_reason(ERROR, reason);                                                          \
    }                                                                                              \
    int prefix##_SetStart(PyObject *error, Py_ssize_t index) {                                     \
        ERROR->start = index;                                                                      \
        return 0;                                                                                  \
    }                                                                                              \
    int prefix##_SetEnd(PyObject *error, Py_ssize_t index) {                                       \
        ERROR->end = index;                                                                        \
        return 0;                                                                                  \
    }

DEFINE_ACCESSORS(PyUnicodeDecodeError, true)
DEFINE_ACCESSORS(PyUnicodeEncodeError, false)
DEFINE_ACCESSORS(PyUnicodeTranslateError, false)

PyObject *PyUnicodeDecodeError_GetEncoding(PyObject *error) {
    return get_field(ERROR->encoding, "encoding", false);
}
PyObject *PyUnicodeEncodeError_GetEncoding(PyObject *error) {
    return get_field(ERROR->encoding, "encoding", false);
}
