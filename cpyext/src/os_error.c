/* OSError, its subclasses, and raising them from errno. */
#include "exception.h"

#include "post_io.h"

static PyObject *class_for_errno(long code) {
    switch (code) {
    case EAGAIN:
    case EALREADY:
    case EINPROGRESS:
        return PyExc_BlockingIOError;
    case EPIPE:
    case ESHUTDOWN:
        return PyExc_BrokenPipeError;
    case EACCES:
    case EPERM:
        return PyExc_PermissionError;
    case ECHILD:
        return PyExc_ChildProcessError;
    case ECONNABORTED:
        return PyExc_ConnectionAbortedError;
    case ECONNREFUSED:
        return PyExc_ConnectionRefusedError;
    case ECONNRESET:
        return PyExc_ConnectionResetError;
    case EEXIST:
        return PyExc_FileExistsError;
    case ENOENT:
        return PyExc_FileNotFoundError;
    case EINTR:
        return PyExc_InterruptedError;
    case EISDIR:
        return PyExc_IsADirectoryError;
    case ENOTDIR:
        return PyExc_NotADirectoryError;
    case ESRCH:
        return PyExc_ProcessLookupError;
    case ETIMEDOUT:
        return PyExc_TimeoutError;
    default:
        return PyExc_OSError;
    }
}

static bool has_errno(PyObject *args) { return Py_SIZE(args) >= 2 && Py_SIZE(args) <= 5; }

static PyObject *os_error_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    if ((PyObject *)type == PyExc_OSError && has_errno(args) &&
        PyLong_Check(PyTuple_GET_ITEM(args, 0))) {
        int overflow;
        type = (PyTypeObject *)class_for_errno(
            PyLong_AsLongAndOverflow(PyTuple_GET_ITEM(args, 0), &overflow));
    }
    return cpy_exception_new(type, args, kwargs);
}

static PyObject *given(PyObject *args, Py_ssize_t index) {
    return index < Py_SIZE(args) && PyTuple_GET_ITEM(args, index) != Py_None
               ? Py_NewRef(PyTuple_GET_ITEM(args, index))
               : NULL;
}

/* The arguments are errno, strerror, filename, winerror and filename2. */
static int os_error_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyOSErrorObject *error = (PyOSErrorObject *)self;
    int status = cpy_exception_init(self, args, kwargs);
    if (status < 0 || !has_errno(args)) {
        return status;
    }
    Py_XSETREF(error->myerrno, Py_NewRef(PyTuple_GET_ITEM(args, 0)));
    Py_XSETREF(error->strerror, Py_NewRef(PyTuple_GET_ITEM(args, 1)));
    if (Py_IS_TYPE(self, (PyTypeObject *)PyExc_BlockingIOError) && Py_SIZE(args) > 2 &&
        PyLong_Check(PyTuple_GET_ITEM(args, 2))) {
        return PyObject_GenericSetAttr(self, CPY_NAME("characters_written"),
                                       PyTuple_GET_ITEM(args, 2));
    }
    Py_XSETREF(error->filename, given(args, 2));
    if (error->filename == NULL) {
        return 0;
    }
    Py_XSETREF(error->filename2, given(args, 4));
    PyObject *shown = PyTuple_GetSlice(args, 0, 2);
    if (shown != NULL) {
        PyException_SetArgs(self, shown);
    }
    return cpy_status(shown);
}

static PyObject *os_error_str(PyObject *self) {
    PyOSErrorObject *error = (PyOSErrorObject *)self;
    if (error->myerrno == NULL || error->strerror == NULL) {
        return cpy_exception_str(self);
    }
    const char *format = error->filename == NULL    ? "[Errno %S] %S"
                         : error->filename2 == NULL ? "[Errno %S] %S: %R"
                                                    : "[Errno %S] %S: %R -> %R";
    return PyUnicode_FromFormat(format, error->myerrno, error->strerror, error->filename,
                                error->filename2);
}

static PyMemberDef members[] = {
    CPY_FIELD("errno", PyOSErrorObject, myerrno, 0),
    CPY_FIELD("strerror", PyOSErrorObject, strerror, 0),
    CPY_FIELD("filename", PyOSErrorObject, filename, 0),
    CPY_FIELD("filename2", PyOSErrorObject, filename2, 0),
    {0},
};

#define OS_ERROR_SLOTS .tp_new = os_error_new, .tp_init = os_error_init, .tp_str = os_error_str
#define OS_ERROR(name, base) CPY_EXCEPTION(name, &cpy_##base, PyOSErrorObject, OS_ERROR_SLOTS)

CPY_EXCEPTION(OSError, &cpy_Exception, PyOSErrorObject, OS_ERROR_SLOTS, .tp_members = members);
OS_ERROR(BlockingIOError, OSError);
OS_ERROR(ChildProcessError, OSError);
OS_ERROR(ConnectionError, OSError);
OS_ERROR(BrokenPipeError, ConnectionError);
OS_ERROR(ConnectionAbortedError, ConnectionError);
OS_ERROR(ConnectionRefusedError, ConnectionError);
OS_ERROR(ConnectionResetError, ConnectionError);
OS_ERROR(FileExistsError, OSError);
OS_ERROR(FileNotFoundError, OSError);
OS_ERROR(InterruptedError, OSError);
OS_ERROR(IsADirectoryError, OSError);
OS_ERROR(NotADirectoryError, OSError);
OS_ERROR(PermissionError, OSError);
OS_ERROR(ProcessLookupError, OSError);
OS_ERROR(TimeoutError, OSError);

PyObject *PyErr_SetFromErrnoWithFilenameObjects(PyObject *type, PyObject *filename,
                                                PyObject *filename2) {
    int code = errno;
    PyObject *text =
        code == 0 ? PyUnicode_FromString("Error") : cpy_str_from_native(post_error_text(code));
    const char *format = filename == NULL ? "iN" : filename2 == NULL ? "iNO" : "iNOiO";
    PyObject *args = Py_BuildValue(format, code, text, filename, 0, filename2);
    return cpy_raise(type, args);
}

PyObject *PyErr_SetFromErrnoWithFilenameObject(PyObject *type, PyObject *filename) {
    return PyErr_SetFromErrnoWithFilenameObjects(type, filename, NULL);
}
PyObject *PyErr_SetFromErrno(PyObject *type) {
    return PyErr_SetFromErrnoWithFilenameObjects(type, NULL, NULL);
}

PyObject *PyErr_SetFromErrnoWithFilename(PyObject *type, const char *filename) {
    int code = errno;
    PyObject *name = filename == NULL ? NULL : PyUnicode_DecodeFSDefault(filename);
    errno = code;
    PyErr_SetFromErrnoWithFilenameObject(type, name);
    Py_XDECREF(name);
    return NULL;
}
