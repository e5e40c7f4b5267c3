/* Exceptions and the error indicator. */
#ifndef Py_PYERRORS_H
#define Py_PYERRORS_H

#define PyExceptionClass_Check(object)                                                             \
    (PyType_Check(object) && PyType_HasFeature(_PyType_CAST(object), Py_TPFLAGS_BASE_EXC_SUBCLASS))
#define PyExceptionInstance_Check(object)                                                          \
    PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_BASE_EXC_SUBCLASS)
#define PyExceptionInstance_Class(object) _PyObject_CAST(Py_TYPE(object))
const char *PyExceptionClass_Name(PyObject *type);

PyObject *PyErr_Occurred(void);
void PyErr_Clear(void);
int PyErr_ExceptionMatches(PyObject *classes);
int PyErr_GivenExceptionMatches(PyObject *given, PyObject *classes);
void PyErr_SetNone(PyObject *type);
void PyErr_SetObject(PyObject *type, PyObject *value);
void PyErr_SetString(PyObject *type, const char *message);
PyObject *PyErr_Format(PyObject *type, const char *format, ...);
PyObject *PyErr_FormatV(PyObject *type, const char *format, va_list arguments);
PyObject *PyErr_NoMemory(void);
int PyErr_BadArgument(void);
void _PyErr_BadInternalCall(const char *file, int line);
void PyErr_BadInternalCall(void);
PyObject *PyErr_SetFromErrno(PyObject *type);
PyObject *PyErr_SetFromErrnoWithFilename(PyObject *type, const char *filename);
PyObject *PyErr_SetFromErrnoWithFilenameObject(PyObject *type, PyObject *filename);
PyObject *PyErr_SetFromErrnoWithFilenameObjects(PyObject *type, PyObject *filename,
                                                PyObject *filename2);

PyObject *PyErr_GetRaisedException(void);
void PyErr_SetRaisedException(PyObject *error);
void PyErr_Fetch(PyObject **type, PyObject **value, PyObject **traceback);
void PyErr_Restore(PyObject *type, PyObject *value, PyObject *traceback);
void PyErr_NormalizeException(PyObject **type, PyObject **value, PyObject **traceback);
PyObject *PyErr_GetHandledException(void);
void PyErr_SetHandledException(PyObject *error);
void PyErr_GetExcInfo(PyObject **type, PyObject **value, PyObject **traceback);
void PyErr_SetExcInfo(PyObject *type, PyObject *value, PyObject *traceback);

PyObject *PyErr_NewException(const char *name, PyObject *base, PyObject *dict);
PyObject *PyErr_NewExceptionWithDoc(const char *name, const char *doc, PyObject *base,
                                    PyObject *dict);

void PyErr_Print(void);
void PyErr_PrintEx(int remember);
void PyErr_DisplayException(PyObject *error);
void PyErr_WriteUnraisable(PyObject *context);

_Py_NO_RETURN void Py_FatalError(const char *message);

PyObject *PyException_GetArgs(PyObject *error);
void PyException_SetArgs(PyObject *error, PyObject *args);
PyObject *PyException_GetCause(PyObject *error);
void PyException_SetCause(PyObject *error, PyObject *cause);
PyObject *PyException_GetContext(PyObject *error);
void PyException_SetContext(PyObject *error, PyObject *context);
PyObject *PyException_GetTraceback(PyObject *error);
int PyException_SetTraceback(PyObject *error, PyObject *traceback);
PyObject *PyUnicodeDecodeError_Create(const char *encoding, const char *data, Py_ssize_t size,
                                      Py_ssize_t start, Py_ssize_t end, const char *reason);

extern PyObject *PyExc_ArithmeticError, *PyExc_AssertionError, *PyExc_AttributeError,
    *PyExc_BaseException, *PyExc_BaseExceptionGroup, *PyExc_BlockingIOError, *PyExc_BrokenPipeError,
    *PyExc_BufferError, *PyExc_BytesWarning, *PyExc_ChildProcessError,
    *PyExc_ConnectionAbortedError, *PyExc_ConnectionError, *PyExc_ConnectionRefusedError,
    *PyExc_ConnectionResetError, *PyExc_DeprecationWarning, *PyExc_EOFError, *PyExc_EncodingWarning,
    *PyExc_Exception, *PyExc_FileExistsError, *PyExc_FileNotFoundError, *PyExc_FloatingPointError,
    *PyExc_FutureWarning, *PyExc_GeneratorExit, *PyExc_ImportError, *PyExc_ImportWarning,
    *PyExc_IndentationError, *PyExc_IndexError, *PyExc_InterruptedError, *PyExc_IsADirectoryError,
    *PyExc_KeyError, *PyExc_KeyboardInterrupt, *PyExc_LookupError, *PyExc_MemoryError,
    *PyExc_ModuleNotFoundError, *PyExc_NameError, *PyExc_NotADirectoryError,
    *PyExc_NotImplementedError, *PyExc_OSError, *PyExc_OverflowError,
    *PyExc_PendingDeprecationWarning, *PyExc_PermissionError, *PyExc_ProcessLookupError,
    *PyExc_RecursionError, *PyExc_ReferenceError, *PyExc_ResourceWarning, *PyExc_RuntimeError,
    *PyExc_RuntimeWarning, *PyExc_StopAsyncIteration, *PyExc_StopIteration, *PyExc_SyntaxError,
    *PyExc_SyntaxWarning, *PyExc_SystemError, *PyExc_SystemExit, *PyExc_TabError,
    *PyExc_TimeoutError, *PyExc_TypeError, *PyExc_UnboundLocalError, *PyExc_UnicodeDecodeError,
    *PyExc_UnicodeEncodeError, *PyExc_UnicodeError, *PyExc_UnicodeTranslateError,
    *PyExc_UnicodeWarning, *PyExc_UserWarning, *PyExc_ValueError, *PyExc_Warning,
    *PyExc_ZeroDivisionError;
#define PyExc_EnvironmentError PyExc_OSError
#define PyExc_IOError PyExc_OSError

PyObject *PyUnicodeDecodeError_GetEncoding(PyObject *error);
PyObject *PyUnicodeDecodeError_GetObject(PyObject *error);
PyObject *PyUnicodeDecodeError_GetReason(PyObject *error);
int PyUnicodeDecodeError_GetStart(PyObject *error, Py_ssize_t *index);
int PyUnicodeDecodeError_SetStart(PyObject *error, Py_ssize_t index);
int PyUnicodeDecodeError_GetEnd(PyObject *error, Py_ssize_t *index);
int PyUnicodeDecodeError_SetEnd(PyObject *error, Py_ssize_t index);
int PyUnicodeDecodeError_SetReason(PyObject *error, const char *reason);
PyObject *PyUnicodeEncodeError_GetEncoding(PyObject *error);
PyObject *PyUnicodeEncodeError_GetObject(PyObject *error);
PyObject *PyUnicodeEncodeError_GetReason(PyObject *error);
int PyUnicodeEncodeError_GetStart(PyObject *error, Py_ssize_t *index);
int PyUnicodeEncodeError_SetStart(PyObject *error, Py_ssize_t index);
int PyUnicodeEncodeError_GetEnd(PyObject *error, Py_ssize_t *index);
int PyUnicodeEncodeError_SetEnd(PyObject *error, Py_ssize_t index);
int PyUnicodeEncodeError_SetReason(PyObject *error, const char *reason);
PyObject *PyUnicodeTranslateError_GetObject(PyObject *error);
PyObject *PyUnicodeTranslateError_GetReason(PyObject *error);
int PyUnicodeTranslateError_GetStart(PyObject *error, Py_ssize_t *index);
int PyUnicodeTranslateError_SetStart(PyObject *error, Py_ssize_t index);
int PyUnicodeTranslateError_GetEnd(PyObject *error, Py_ssize_t *index);
int PyUnicodeTranslateError_SetEnd(PyObject *error, Py_ssize_t index);
int PyUnicodeTranslateError_SetReason(PyObject *error, const char *reason);

void PyErr_Display(PyObject *unused, PyObject *error, PyObject *traceback);
PyObject *PyErr_SetImportError(PyObject *message, PyObject *name, PyObject *path);
PyObject *PyErr_SetImportErrorSubclass(PyObject *type, PyObject *message, PyObject *name,
                                       PyObject *path);
void PyErr_SyntaxLocation(const char *filename, int line);
void PyErr_SyntaxLocationEx(const char *filename, int line, int column);
PyObject *PyErr_ProgramText(const char *filename, int line);

#ifndef Py_LIMITED_API

void _PyErr_SetKeyError(PyObject *key);
void _PyErr_ChainExceptions1(PyObject *earlier);
PyObject *_PyErr_FormatFromCause(PyObject *type, const char *format, ...);

#define PyException_HEAD                                                                           \
    PyObject ob_base;                                                                              \
    PyObject *dict, *args, *notes, *traceback, *context, *cause;                                   \
    char suppress_context;

typedef struct {
    PyException_HEAD
} PyBaseExceptionObject;

typedef struct {
    PyException_HEAD PyObject *value;
} PyStopIterationObject;

typedef struct {
    PyException_HEAD PyObject *code;
} PySystemExitObject;

typedef struct {
    PyException_HEAD PyObject *myerrno, *strerror, *filename, *filename2;
    Py_ssize_t written;
} PyOSErrorObject;

typedef struct {
    PyException_HEAD PyObject *encoding, *object;
    Py_ssize_t start, end;
    PyObject *reason;
} PyUnicodeErrorObject;

typedef struct {
    PyException_HEAD PyObject *msg, *name, *path, *name_from;
} PyImportErrorObject;

typedef struct {
    PyException_HEAD PyObject *msg, *filename, *lineno, *offset, *end_lineno, *end_offset, *text,
        *print_file_and_line;
} PySyntaxErrorObject;

typedef struct {
    PyException_HEAD PyObject *name;
} PyNameErrorObject;

typedef struct {
    PyException_HEAD PyObject *obj, *name;
} PyAttributeErrorObject;

typedef struct {
    PyException_HEAD PyObject *msg, *excs;
} PyBaseExceptionGroupObject;

typedef PyOSErrorObject PyEnvironmentErrorObject;

void PyErr_SyntaxLocationObject(PyObject *filename, int line, int column);
void _PyErr_ChainExceptions(PyObject *type, PyObject *value, PyObject *traceback);
void _PyErr_WriteUnraisableMsg(const char *message, PyObject *context);
int _PyGen_SetStopIterationValue(PyObject *value);
int _PyGen_FetchStopIterationValue(PyObject **value);
#define _Py_FatalErrorFunc(function, message) Py_FatalError(message)
#endif

#endif
