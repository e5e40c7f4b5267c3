/* Writing to the program's standard streams: messages, warnings and errors that cannot be raised.
 */
#include "internal.h"

#include "post_io.h"

int cpy_write_stream(int descriptor, PyObject *text) {
    if (text != NULL) {
        post_object *native = cpy_str_to_native(text);
        post_stream_write_text(post_stream_standard(descriptor), native);
        post_release(native);
    }
    return cpy_status(text);
}

/* Takes over `text`, and leaves the error indicator as it was. */
static void write_text(int descriptor, PyObject *text, PyObject *pending) {
    cpy_write_stream(descriptor, text);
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
    if (cpy_interpreter != NULL &&
        cpy_was_found(cpy_interpreter->call("_postc.reports", "display", "(O)", error))) {
        return;
    }
    PyObject *name = cpy_full_type_name(Py_TYPE(error)), *text = PyObject_Str(error);
    bool empty = text != NULL && PyUnicode_GET_LENGTH(text) == 0;
    PySys_FormatStderr("%V%s%V\n", name, "<unknown>", empty ? "" : ": ", text,
                       "<exception str() failed>");
    Py_XDECREF(name);
    Py_XDECREF(text);
    PyErr_Clear();
}

void PyErr_Display(PyObject *Py_UNUSED(unused), PyObject *error, PyObject *Py_UNUSED(traceback)) {
    PyErr_DisplayException(error);
}

static void display_raised(void) {
    PyObject *error = PyErr_GetRaisedException();
    if (error != NULL) {
        PyErr_DisplayException(error);
        Py_DECREF(error);
    }
}

void PyErr_Print(void) {
    if (!PyErr_ExceptionMatches(PyExc_SystemExit)) {
        display_raised();
        return;
    }
    PyObject *code = ((PySystemExitObject *)PyErr_GetRaisedException())->code;
    if (code == NULL || code == Py_None || PyLong_Check(code)) {
        Py_Exit(code == NULL || code == Py_None ? 0 : (int)PyLong_AsLong(code));
    }
    PySys_FormatStderr("%S\n", code);
    Py_Exit(1);
}

void PyErr_PrintEx(int Py_UNUSED(remember)) { PyErr_Print(); }

void _PyErr_WriteUnraisableMsg(const char *message, PyObject *context) {
    if (cpy_interpreter != NULL && PyErr_Occurred()) {
        cpy_was_found(cpy_interpreter->call("_postc.reports", "ignore", "NzO",
                                            PyErr_GetRaisedException(), message,
                                            context ?: Py_None));
        return;
    }
    if (context != NULL && context != Py_None) {
        PySys_FormatStderr("Exception ignored %s: %R\n", message != NULL ? message : "in", context);
    } else if (message != NULL) {
        PySys_FormatStderr("Exception ignored %s:\n", message);
    }
    display_raised();
}

void PyErr_WriteUnraisable(PyObject *context) { _PyErr_WriteUnraisableMsg(NULL, context); }

/* As CPython's default filters do: a few categories are ignored, and the rest are shown once. */
static int warn(PyObject *category, PyObject *message, Py_ssize_t stack_level) {
    static PyObject *shown;
    PyTypeObject *type = (PyTypeObject *)(category != NULL ? category : PyExc_RuntimeWarning);
    if (message == NULL) {
        return -1;
    }
    if (cpy_interpreter != NULL) {
        return cpy_status(
            cpy_interpreter->call("_postc.warning", "warn", "NOn", message, type, stack_level));
    }
    bool ignored = PyType_IsSubtype(type, (PyTypeObject *)PyExc_PendingDeprecationWarning) ||
                   PyType_IsSubtype(type, (PyTypeObject *)PyExc_ImportWarning) ||
                   PyType_IsSubtype(type, (PyTypeObject *)PyExc_ResourceWarning);
    cpy_begin_lasting();
    PyObject *line = PyUnicode_FromFormat("%s: %S\n", _PyType_Name(type), message);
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

int PyErr_WarnEx(PyObject *category, const char *message, Py_ssize_t stack_level) {
    return warn(category, PyUnicode_FromString(message), stack_level);
}

int PyErr_WarnFormat(PyObject *category, Py_ssize_t stack_level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int status = warn(category, PyUnicode_FromFormatV(format, arguments), stack_level);
    va_end(arguments);
    return status;
}

/* The default filters ignore the category. */
int PyErr_ResourceWarning(PyObject *Py_UNUSED(source), Py_ssize_t Py_UNUSED(stack_level),
                          const char *Py_UNUSED(format), ...) {
    return 0;
}

int PyErr_WarnExplicitObject(PyObject *category, PyObject *message, PyObject *Py_UNUSED(filename),
                             int Py_UNUSED(line), PyObject *Py_UNUSED(module),
                             PyObject *Py_UNUSED(registry)) {
    return warn(category, Py_NewRef(message), 1);
}

int PyErr_WarnExplicit(PyObject *category, const char *message, const char *Py_UNUSED(filename),
                       int Py_UNUSED(line), const char *Py_UNUSED(module),
                       PyObject *Py_UNUSED(registry)) {
    return PyErr_WarnEx(category, message, 1);
}

void Py_FatalError(const char *message) {
    PySys_FormatStderr("Fatal Python error: %s\n", message);
    post_stream_flush_all();
    abort();
}
