/* The error indicator. It always holds an instance. */
#include "internal.h"

_Thread_local PyObject *cpy_raised;
_Thread_local cpy_handling *cpy_innermost_handling, cpy_outermost_handling;

/* Borrowed, and may be null. */
static PyObject *handled(void) {
    cpy_handling *each = cpy_innermost_handling;
    while (each != NULL && each->error == NULL) {
        each = each->outer;
    }
    return each != NULL ? each->error : cpy_outermost_handling.error;
}

PyObject *PyErr_Occurred(void) {
    return cpy_raised == NULL ? NULL : (PyObject *)Py_TYPE(cpy_raised);
}
void PyErr_SetRaisedException(PyObject *error) { Py_XSETREF(cpy_raised, error); }
void PyErr_Clear(void) { PyErr_SetRaisedException(NULL); }

PyObject *PyErr_GetRaisedException(void) {
    PyObject *error = cpy_raised;
    cpy_raised = NULL;
    return error;
}

int PyErr_GivenExceptionMatches(PyObject *given, PyObject *classes) {
    if (given == NULL || classes == NULL) {
        return 0;
    }
    if (PyTuple_Check(classes)) {
        for (Py_ssize_t index = 0; index < Py_SIZE(classes); index++) {
            if (PyErr_GivenExceptionMatches(given, PyTuple_GET_ITEM(classes, index))) {
                return 1;
            }
        }
        return 0;
    }
    given = PyExceptionInstance_Check(given) ? PyExceptionInstance_Class(given) : given;
    if (PyExceptionClass_Check(given) && PyExceptionClass_Check(classes)) {
        return PyType_IsSubtype((PyTypeObject *)given, (PyTypeObject *)classes);
    }
    return given == classes;
}

int PyErr_ExceptionMatches(PyObject *classes) {
    return PyErr_GivenExceptionMatches(cpy_raised, classes);
}

bool cpy_catch(PyObject *type) {
    bool matches = PyErr_ExceptionMatches(type);
    if (matches) {
        PyErr_Clear();
    }
    return matches;
}

/* Constructs directly, not through a call, so that it works with the stack nearly spent. */
static PyObject *instantiate(PyObject *type, PyObject *value) {
    if (type == NULL || !PyExceptionClass_Check(type)) {
        return PyErr_Format(PyExc_SystemError,
                            "_PyErr_SetObject: exception %R is not a BaseException subclass", type);
    }
    if (value != NULL && PyObject_TypeCheck(value, (PyTypeObject *)type)) {
        return Py_NewRef(value);
    }
    PyObject *args = value == NULL || value == Py_None ? PyTuple_New(0)
                     : PyTuple_Check(value)            ? Py_NewRef(value)
                                                       : PyTuple_Pack(1, value);
    PyObject *error = args == NULL ? NULL : Py_TYPE(type)->tp_call(type, args, NULL);
    Py_XDECREF(args);
    if (error != NULL && !PyExceptionInstance_Check(error)) {
        PyErr_Format(PyExc_TypeError,
                     "calling %R should have returned an instance of BaseException, not %s", type,
                     cpy_type_name(error));
        Py_CLEAR(error);
    }
    return error;
}

void cpy_chain_to_handled(PyObject *error) {
    PyObject *context = handled(), *link = context;
    if (context == NULL || context == error) {
        return;
    }
    /* No cycle may come of it. The bound ends the walk on one that is there. */
    for (int steps = 0; link != NULL && steps < 1000; steps++) {
        if (((PyBaseExceptionObject *)link)->context == error) {
            PyException_SetContext(link, NULL);
        }
        link = ((PyBaseExceptionObject *)link)->context;
    }
    PyException_SetContext(error, Py_NewRef(context));
}

void PyErr_SetObject(PyObject *type, PyObject *value) {
    /* The old error may be all that keeps `value` alive. */
    PyObject *replaced = PyErr_GetRaisedException();
    PyObject *error = instantiate(type, value);
    Py_XDECREF(replaced);
    if (error != NULL) {
        cpy_chain_to_handled(error);
        PyErr_SetRaisedException(error);
    }
}

void PyErr_SetNone(PyObject *type) { PyErr_SetObject(type, NULL); }

void PyErr_SetString(PyObject *type, const char *message) {
    cpy_raise(type, PyUnicode_FromString(message));
}
void _PyErr_SetKeyError(PyObject *key) { cpy_raise(PyExc_KeyError, PyTuple_Pack(1, key)); }

PyObject *PyErr_FormatV(PyObject *type, const char *format, va_list arguments) {
    PyErr_Clear();
    return cpy_raise(type, PyUnicode_FromFormatV(format, arguments));
}

PyObject *PyErr_Format(PyObject *type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyErr_FormatV(type, format, arguments);
    va_end(arguments);
    return NULL;
}

int cpy_fail(PyObject *type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyErr_FormatV(type, format, arguments);
    va_end(arguments);
    return -1;
}

void _PyErr_ChainExceptions1(PyObject *earlier) {
    if (cpy_raised == NULL) {
        cpy_raised = earlier;
    } else if (earlier != NULL) {
        PyException_SetContext(cpy_raised, earlier);
    }
}

void _PyErr_ChainExceptions(PyObject *type, PyObject *value, PyObject *traceback) {
    PyErr_NormalizeException(&type, &value, &traceback);
    Py_XDECREF(type);
    Py_XDECREF(traceback);
    _PyErr_ChainExceptions1(value);
}

PyObject *_PyErr_FormatFromCause(PyObject *type, const char *format, ...) {
    PyObject *cause = PyErr_GetRaisedException();
    va_list arguments;
    va_start(arguments, format);
    PyErr_FormatV(type, format, arguments);
    va_end(arguments);
    PyException_SetCause(cpy_raised, Py_XNewRef(cause));
    _PyErr_ChainExceptions1(cause);
    return NULL;
}

PyObject *PyErr_NoMemory(void) {
    static PyBaseExceptionObject spare = {.ob_base = CPY_STATIC(NULL),
                                          .args = (PyObject *)&cpy_empty_tuple};
    PyObject *error = PyMem_Calloc(1, sizeof spare);
    error = error == NULL ? (PyObject *)&spare
                          : PyObject_Init(error, (PyTypeObject *)PyExc_MemoryError);
    Py_SET_TYPE(error, (PyTypeObject *)PyExc_MemoryError);
    ((PyBaseExceptionObject *)error)->args = (PyObject *)&cpy_empty_tuple;
    PyErr_SetRaisedException(error);
    return NULL;
}

int PyErr_BadArgument(void) {
    PyErr_SetString(PyExc_TypeError, "bad argument type for built-in operation");
    return 0;
}

PyObject *cpy_bad_call(void) {
    return PyErr_Format(PyExc_SystemError, "bad argument to internal function");
}
void _PyErr_BadInternalCall(const char *file, int line) {
    PyErr_Format(PyExc_SystemError, "%s:%d: bad argument to internal function", file, line);
}

void PyErr_BadInternalCall(void) { cpy_bad_call(); }

PyObject *cpy_null_argument(void) {
    return cpy_raised != NULL
               ? NULL
               : PyErr_Format(PyExc_SystemError, "null argument to internal routine");
}

void PyErr_Fetch(PyObject **type, PyObject **value, PyObject **traceback) {
    *type = Py_XNewRef(PyErr_Occurred());
    *value = PyErr_GetRaisedException();
    *traceback = *value == NULL ? NULL : Py_XNewRef(((PyBaseExceptionObject *)*value)->traceback);
}

void PyErr_Restore(PyObject *type, PyObject *value, PyObject *traceback) {
    PyErr_Clear();
    PyObject *error = type == NULL ? NULL : instantiate(type, value);
    if (error != NULL) {
        cpy_raised = error;
        if (traceback != NULL) {
            PyException_SetTraceback(error, traceback);
        }
    }
    Py_XDECREF(type);
    Py_XDECREF(value);
    Py_XDECREF(traceback);
}

void PyErr_NormalizeException(PyObject **type, PyObject **value, PyObject **Py_UNUSED(traceback)) {
    if (*type != NULL) {
        PyObject *pending = PyErr_GetRaisedException(), *unused;
        PyErr_Restore(*type, *value, NULL);
        PyErr_Fetch(type, value, &unused);
        Py_XDECREF(unused);
        cpy_raised = pending;
    }
}

PyObject *PyErr_GetHandledException(void) { return Py_XNewRef(handled()); }
void PyErr_SetHandledException(PyObject *error) {
    Py_XSETREF(cpy_own_handling()->error, error == Py_None ? NULL : Py_XNewRef(error));
}

void PyErr_GetExcInfo(PyObject **type, PyObject **value, PyObject **traceback) {
    *value = PyErr_GetHandledException();
    *type = *value == NULL ? Py_None : PyObject_Type(*value);
    *traceback = *value == NULL ? Py_None : PyException_GetTraceback(*value);
}

void PyErr_SetExcInfo(PyObject *type, PyObject *value, PyObject *traceback) {
    PyErr_SetHandledException(value);
    Py_XDECREF(type);
    Py_XDECREF(value);
    Py_XDECREF(traceback);
}

int Py_EnterRecursiveCall(const char *where) {
    return post_stack_exhausted()
               ? cpy_fail(PyExc_RecursionError, "maximum recursion depth exceeded%s", where)
               : 0;
}

/* The stack is measured, so there is no count to keep. */
void Py_LeaveRecursiveCall(void) {}
