/* The error handlers of codecs as objects. The codecs themselves inline the standard ones. */
#include "codec.h"

PyObject *PyCodec_StrictErrors(PyObject *error) {
    return PyExceptionInstance_Check(error)
               ? cpy_raise(PyExceptionInstance_Class(error), Py_NewRef(error))
               : PyErr_Format(PyExc_TypeError, "codec must pass exception instance");
}

typedef enum { IGNORE, REPLACE, XML, BACKSLASH, SURROGATE_ESCAPE } policy;

static bool is_a(PyObject *error, PyObject *type) {
    return PyObject_TypeCheck(error, (PyTypeObject *)type);
}

/* False if the point has no replacement. */
static bool write_replacement(post_writer *writer, policy chosen, PyObject *error, Py_UCS4 point) {
    bool encoding = is_a(error, PyExc_UnicodeEncodeError);
    if (chosen == SURROGATE_ESCAPE) {
        encoding ? post_writer_byte(writer, (int)point) : post_writer_point(writer, 0xDC00 + point);
        return (encoding ? point >= 0xDC80 && point <= 0xDCFF : point >= 0x80) ||
               PyCodec_StrictErrors(error);
    }
    return cpy_write_owned(
        writer, chosen == BACKSLASH ? cpy_escape_point(point)
                : chosen == XML
                    ? PyUnicode_FromFormat("&#%u;", point)
                    : PyUnicode_FromOrdinal(encoding ? '?' : Py_UNICODE_REPLACEMENT_CHARACTER));
}

static PyObject *handle(PyObject *error, policy chosen) {
    bool encoding = is_a(error, PyExc_UnicodeEncodeError),
         decoding = is_a(error, PyExc_UnicodeDecodeError);
    if (!encoding && (chosen == XML || !(decoding || is_a(error, PyExc_UnicodeTranslateError)))) {
        return PyErr_Format(PyExc_TypeError, "don't know how to handle %.200s in error callback",
                            cpy_type_name(error));
    }
    Py_ssize_t start, end;
    if ((decoding ? PyUnicodeDecodeError_GetStart : PyUnicodeEncodeError_GetStart)(error, &start) <
            0 ||
        (decoding ? PyUnicodeDecodeError_GetEnd : PyUnicodeEncodeError_GetEnd)(error, &end) < 0) {
        return NULL;
    }
    PyObject *object = ((PyUnicodeErrorObject *)error)->object;
    Py_ssize_t stop = chosen == IGNORE || start < 0   ? start
                      : chosen == REPLACE && decoding ? start + 1
                                                      : end;
    post_writer writer;
    post_writer_start(&writer);
    bool succeeded = true;
    for (; succeeded && start < stop; start++) {
        succeeded = write_replacement(&writer, chosen, error,
                                      decoding ? (uint8_t)PyBytes_AS_STRING(object)[start]
                                               : PyUnicode_READ_CHAR(object, start));
    }
    return Py_BuildValue("Nn",
                         (chosen == SURROGATE_ESCAPE && encoding
                              ? cpy_writer_finish_bytes
                              : cpy_writer_finish)(&writer, succeeded),
                         end);
}

PyObject *PyCodec_IgnoreErrors(PyObject *error) { return handle(error, IGNORE); }
PyObject *PyCodec_ReplaceErrors(PyObject *error) { return handle(error, REPLACE); }
PyObject *PyCodec_XMLCharRefReplaceErrors(PyObject *error) { return handle(error, XML); }
PyObject *PyCodec_BackslashReplaceErrors(PyObject *error) { return handle(error, BACKSLASH); }

/* Each standard handler is bound to its number, or to None for `strict`. */
static PyObject *call_standard(PyObject *number, PyObject *error) {
    return number == Py_None ? PyCodec_StrictErrors(error)
                             : handle(error, (policy)PyLong_AsLong(number));
}

static PyObject *registered;

PyObject *PyCodec_LookupError(const char *name) {
    static PyMethodDef standard[] = {
        CPY_METHOD("ignore", call_standard, METH_O),
        CPY_METHOD("replace", call_standard, METH_O),
        CPY_METHOD("xmlcharrefreplace", call_standard, METH_O),
        CPY_METHOD("backslashreplace", call_standard, METH_O),
        CPY_METHOD("surrogateescape", call_standard, METH_O),
        CPY_METHOD("strict", call_standard, METH_O),
    };
    name = name != NULL ? name : "strict";
    PyObject *found =
        registered == NULL ? NULL : Py_XNewRef(PyDict_GetItemString(registered, name));
    for (long index = 0; found == NULL && index < (long)Py_ARRAY_LENGTH(standard); index++) {
        if (strcmp(name, standard[index].ml_name) == 0) {
            return PyCFunction_New(&standard[index],
                                   index > SURROGATE_ESCAPE ? Py_None : PyLong_FromLong(index));
        }
    }
    return found != NULL
               ? found
               : PyErr_Format(PyExc_LookupError, "unknown error handler name '%.400s'", name);
}

static PyObject *call_handler(const char *name, PyObject *error, Py_ssize_t *resume) {
    bool decoding = is_a(error, PyExc_UnicodeDecodeError);
    Py_ssize_t size = PyObject_Size(((PyUnicodeErrorObject *)error)->object);
    PyObject *pair = cpy_then_with(PyCodec_LookupError(name), PyObject_CallOneArg, error), *given;
    if (pair == NULL) {
        return NULL;
    }
    if (!PyTuple_Check(pair) || !PyArg_ParseTuple(pair, "On", &given, resume) ||
        !(PyUnicode_Check(given) || (!decoding && PyBytes_Check(given)))) {
        given =
            PyErr_Format(PyExc_TypeError,
                         decoding ? "decoding error handler must return (str, int) tuple"
                                  : "encoding error handler must return (str/bytes, int) tuple");
    } else if ((*resume += *resume < 0 ? size : 0) < 0 || *resume > size) {
        given = PyErr_Format(PyExc_IndexError, "position %zd from error handler out of bounds",
                             *resume);
    }
    Py_SETREF(pair, Py_XNewRef(given));
    return pair;
}

int PyCodec_RegisterError(const char *name, PyObject *handler) {
    if (!PyCallable_Check(handler)) {
        return cpy_fail(PyExc_TypeError, "handler must be callable");
    }
    cpy_late.call_error_handler = call_handler;
    cpy_begin_lasting();
    registered = registered != NULL ? registered : PyDict_New();
    int status = registered == NULL ? -1 : PyDict_SetItemString(registered, name, handler);
    cpy_end_lasting();
    return status;
}
