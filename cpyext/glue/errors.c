/* Python's error indicator, and its built-in exception classes by name. */
#include "any.h"

bool post_any_failed(void) { return PyErr_Occurred() != NULL; }

post_object *post_any_take_error(void) {
    if (!post_any_failed()) {
        PyErr_SetString(PyExc_SystemError, "error return without exception set");
    }
    PyObject *type, *value, *trace;
    PyErr_Fetch(&type, &value, &trace);
    PyErr_NormalizeException(&type, &value, &trace);
#ifdef POST_CPYTHON
    if (trace != NULL) {
        PyException_SetTraceback(value, trace);
    }
#endif
    Py_XDECREF(type);
    Py_XDECREF(trace);
    return post_any_wrap(value);
}

void post_any_set_error(const post_object *error) {
    PyObject *value = post_any_value(error);
    PyErr_Restore(PyObject_Type(value), Py_NewRef(value), PyException_GetTraceback(value));
}

int64_t post_any_exception_matches(const post_object *error, const post_object *classes) {
    PyObject *given = post_any_value(classes);
    bool several = PyTuple_Check(given);
    for (Py_ssize_t index = 0; index < (several ? PyTuple_Size(given) : 1); index++) {
        PyObject *each = several ? PyTuple_GetItem(given, index) : given;
        if (!PyExceptionClass_Check(each)) {
            PyErr_SetString(
                PyExc_TypeError,
                "catching classes that do not inherit from BaseException is not allowed");
            return -1;
        }
    }
    return PyErr_GivenExceptionMatches(post_any_value(error), given);
}

#ifndef POST_CPYTHON
void post_any_add_line(const post_object *error, const post_object *file,
                       const post_object *function, int64_t line) {
    post_any_set_error(error);
    _PyTraceback_Add((const char *)post_str_data(function), (const char *)post_str_data(file),
                     (int)line);
    PyErr_Clear();
}
#endif

#define CLASS(name) {#name, &PyExc_##name}

bool post_any_is_exception_class(const post_object *any) {
    return PyExceptionClass_Check(post_any_value(any));
}

/* Null, with no error, for any other name. */
post_object *post_any_builtin_class(const post_object *name) {
    static const struct {
        const char *name;
        PyObject **type;
    } classes[] = {
        CLASS(ArithmeticError),
        CLASS(AssertionError),
        CLASS(AttributeError),
        CLASS(BaseException),
        CLASS(BlockingIOError),
        CLASS(BrokenPipeError),
        CLASS(BufferError),
        CLASS(BytesWarning),
        CLASS(ChildProcessError),
        CLASS(ConnectionAbortedError),
        CLASS(ConnectionError),
        CLASS(ConnectionRefusedError),
        CLASS(ConnectionResetError),
        CLASS(DeprecationWarning),
        CLASS(EOFError),
        CLASS(EncodingWarning),
        CLASS(Exception),
        CLASS(FileExistsError),
        CLASS(FileNotFoundError),
        CLASS(FloatingPointError),
        CLASS(FutureWarning),
        CLASS(GeneratorExit),
        CLASS(ImportError),
        CLASS(ImportWarning),
        CLASS(IndentationError),
        CLASS(IndexError),
        CLASS(InterruptedError),
        CLASS(IsADirectoryError),
        CLASS(KeyError),
        CLASS(KeyboardInterrupt),
        CLASS(LookupError),
        CLASS(MemoryError),
        CLASS(ModuleNotFoundError),
        CLASS(NameError),
        CLASS(NotADirectoryError),
        CLASS(NotImplementedError),
        CLASS(OSError),
        CLASS(OverflowError),
        CLASS(PendingDeprecationWarning),
        CLASS(PermissionError),
        CLASS(ProcessLookupError),
        CLASS(RecursionError),
        CLASS(ReferenceError),
        CLASS(ResourceWarning),
        CLASS(RuntimeError),
        CLASS(RuntimeWarning),
        CLASS(StopAsyncIteration),
        CLASS(StopIteration),
        CLASS(SyntaxError),
        CLASS(SyntaxWarning),
        CLASS(SystemError),
        CLASS(SystemExit),
        CLASS(TabError),
        CLASS(TimeoutError),
        CLASS(TypeError),
        CLASS(UnboundLocalError),
        CLASS(UnicodeDecodeError),
        CLASS(UnicodeEncodeError),
        CLASS(UnicodeError),
        CLASS(UnicodeTranslateError),
        CLASS(UnicodeWarning),
        CLASS(UserWarning),
        CLASS(ValueError),
        CLASS(Warning),
        CLASS(ZeroDivisionError),
    };
    for (size_t index = 0; index < Py_ARRAY_LENGTH(classes); index++) {
        if (strcmp(classes[index].name, (char *)post_str_data(name)) == 0) {
            return post_any_wrap(Py_NewRef(*classes[index].type));
        }
    }
    return post_any_wrap(Py_XNewRef(post_value_class((char *)post_str_data(name))));
}

post_object *post_any_group_class(void) {
    return post_any_wrap(Py_NewRef(PyExc_BaseExceptionGroup));
}
