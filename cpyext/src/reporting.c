/* Writing to the program's standard streams: messages, warnings and errors that cannot be raised.
 */
#include "internal.h"

#include "post_io.h"

/* Takes over `text`, and leaves the error indicator as it was. */
static void write_text(int descriptor, PyObject *text, PyObject *pending) {
    if (text != NULL) {
        post_object *native = cpy_str_to_native(text);
        post_stream_write_text(post_stream_standard(descriptor), native);
        post_release(native);
        Py_DECREF(text);
    }
    PyErr_SetRaisedException(pending);
}

static PyObject *format_as_c(const char *format, va_list arguments) {
    char text[1001];
    int size = vsnprintf(text, sizeof text, format, arguments);
    return PyUnicode_FromFormat("%s%s", size < 0 ? "" : text,
                                (size_t)size < sizeof text ? "" : "... truncated");
}

#define DEFINE_WRITER(name, descriptor, make_text)                                                 \
    void name(const char *format, ...) {                                                           \
        PyObject *pending = PyErr_GetRaisedException();                                            \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        write_text(descriptor, make_text(format, arguments), pending);                             \
        va_end(arguments);                                                                         \
    }

DEFINE_WRITER(PySys_WriteStdout, STDOUT_FILENO, format_as_c)
DEFINE_WRITER(PySys_WriteStderr, STDERR_FILENO, format_as_c)
DEFINE_WRITER(PySys_FormatStdout, STDOUT_FILENO, PyUnicode_FromFormatV)
DEFINE_WRITER(PySys_FormatStderr, STDERR_FILENO, PyUnicode_FromFormatV)

void PyErr_DisplayException(PyObject *error) {
    PyObject *name = cpy_full_type_name(Py_TYPE(error)), *text = PyObject_Str(error);
    bool empty = text != NULL && PyUnicode_GET_LENGTH(text) == 0;
    PySys_FormatStderr("%V%s%V\n", name, "<unknown>", empty ? "" : ": ", text,
                       "<exception str() failed>");
    Py_XDECREF(name);
    Py_XDECREF(text);
    PyErr_Clear();
}

void PyErr_Print(void) {
    PyObject *error = PyErr_GetRaisedException();
    if (error != NULL) {
        PyErr_DisplayException(error);
        Py_DECREF(error);
    }
}

void PyErr_PrintEx(int Py_UNUSED(remember)) { PyErr_Print(); }

void PyErr_WriteUnraisable(PyObject *context) {
    if (context != NULL && context != Py_None) {
        PySys_FormatStderr("Exception ignored in: %R\n", context);
    }
    PyErr_Print();
}

/* As CPython's default filters do: a few categories are ignored, and the rest are shown once. */
static int warn(PyObject *category, PyObject *message) {
    static PyObject *shown;
    PyTypeObject *type = (PyTypeObject *)(category != NULL ? category : PyExc_RuntimeWarning);
    if (message == NULL) {
        return -1;
    }
    bool ignored = PyType_IsSubtype(type, (PyTypeObject *)PyExc_PendingDeprecationWarning) ||
                   PyType_IsSubtype(type, (PyTypeObject *)PyExc_ImportWarning) ||
                   PyType_IsSubtype(type, (PyTypeObject *)PyExc_ResourceWarning);
    cpy_begin_lasting();
    PyObject *line = PyUnicode_FromFormat("%s: %U\n", _PyType_Name(type), message);
    int status = line == NULL || (shown == NULL && (shown = PyDict_New()) == NULL) ? -1 : 0;
    if (status == 0 && !ignored && PyDict_GetItem(shown, line) == NULL) {
        PySys_FormatStderr("%U", line);
        status = PyDict_SetItem(shown, line, Py_None);
    }
    cpy_end_lasting();
    Py_XDECREF(line);
    Py_DECREF(message);
    return status;
}

int PyErr_WarnEx(PyObject *category, const char *message, Py_ssize_t Py_UNUSED(stack_level)) {
    return warn(category, PyUnicode_FromString(message));
}

int PyErr_WarnFormat(PyObject *category, Py_ssize_t Py_UNUSED(stack_level), const char *format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    int status = warn(category, PyUnicode_FromFormatV(format, arguments));
    va_end(arguments);
    return status;
}

void Py_FatalError(const char *message) {
    PySys_FormatStderr("Fatal Python error: %s\n", message);
    post_stream_flush_all();
    abort();
}
