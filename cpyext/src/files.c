/* Objects that act as files. */
#include "text.h"

/* A limit below zero asks for a whole line without its end. */
PyObject *PyFile_GetLine(PyObject *file, int limit) {
    PyObject *line = file == NULL
                         ? cpy_bad_call()
                         : PyObject_CallMethod(file, "readline", limit > 0 ? "i" : "", limit);
    if (line != NULL && !PyBytes_Check(line) && !PyUnicode_Check(line)) {
        Py_SETREF(line, PyErr_Format(PyExc_TypeError, "object.readline() returned non-string"));
    }
    if (line != NULL && limit < 0) {
        cpy_text text = cpy_text_of(line);
        Py_SETREF(line,
                  text.length == 0
                      ? PyErr_Format(PyExc_EOFError, "EOF when reading a line")
                      : cpy_text_slice(
                            &text, 0, text.length - (cpy_text_at(&text, text.length - 1) == '\n')));
    }
    return line;
}

int PyFile_WriteObject(PyObject *object, PyObject *file, int flags) {
    PyObject *write = file == NULL ? PyErr_Format(PyExc_TypeError, "writeobject with NULL file")
                                   : PyObject_GetAttr(file, CPY_NAME("write"));
    PyObject *text = write == NULL            ? NULL
                     : (flags & Py_PRINT_RAW) ? PyObject_Str(object)
                                              : PyObject_Repr(object);
    int status = text == NULL ? -1 : cpy_status(PyObject_CallOneArg(write, text));
    Py_XDECREF(write);
    Py_XDECREF(text);
    return status;
}

int PyFile_WriteString(const char *data, PyObject *file) {
    PyObject *text = PyErr_Occurred() ? NULL
                     : file == NULL
                         ? PyErr_Format(PyExc_SystemError, "null file for PyFile_WriteString")
                         : PyUnicode_FromString(data);
    int status = text == NULL ? -1 : PyFile_WriteObject(text, file, Py_PRINT_RAW);
    Py_XDECREF(text);
    return status;
}

int PyObject_AsFileDescriptor(PyObject *object) {
    PyObject *number = NULL;
    if (PyLong_Check(object)) {
        number = Py_NewRef(object);
    } else if (_PyObject_LookupAttr(object, CPY_NAME("fileno"), &number) == 0) {
        return cpy_fail(PyExc_TypeError, "argument must be an int, or have a fileno() method.");
    } else {
        number = cpy_then(number, PyObject_CallNoArgs);
    }
    int descriptor = number == NULL ? -1
                     : PyLong_Check(number)
                         ? _PyLong_AsInt(number)
                         : cpy_fail(PyExc_TypeError, "fileno() returned a non-integer");
    Py_XDECREF(number);
    return descriptor >= 0 || PyErr_Occurred()
               ? descriptor
               : cpy_fail(PyExc_ValueError, "file descriptor cannot be a negative integer (%i)",
                          descriptor);
}
