/* Exceptions, warnings and reports. What goes to standard error is not compared. */
#include "check.h"
#include <signal.h>

/* Records attributes of the error that a call raises. */
#define RAISED(call, expression)                                                                   \
    ((void)(call), define("error", keep(PyErr_GetRaisedException())),                              \
     record(#call, Py_XNewRef(E(expression))))

#define CHECK_ACCESSORS(prefix, error)                                                             \
    do {                                                                                           \
        Py_ssize_t place;                                                                          \
        NUMBER(prefix##_SetStart(error, -4) + prefix##_SetEnd(error, 9) +                          \
               prefix##_SetReason(error, "why"));                                                  \
        NUMBER(prefix##_GetStart(error, &place) < 0 ? -9 : place);                                 \
        NUMBER(prefix##_GetEnd(error, &place) < 0 ? -9 : place);                                   \
        NEW(prefix##_GetObject(error));                                                            \
        NEW(prefix##_GetReason(error));                                                            \
    } while (0)

static void check_objects(void) {
    PyObject *decoding = keep(PyUnicodeDecodeError_Create("e", "abc", 3, 1, 2, "r")),
             *encoding = E("UnicodeEncodeError('f', 'ab', 0, 1, 'r')"),
             *translating = E("UnicodeTranslateError('a', 0, 1, 'r')");
    CHECK_ACCESSORS(PyUnicodeDecodeError, decoding);
    CHECK_ACCESSORS(PyUnicodeEncodeError, encoding);
    CHECK_ACCESSORS(PyUnicodeTranslateError, translating);
    NEW(PyUnicodeDecodeError_GetEncoding(decoding));
    NEW(PyUnicodeEncodeError_GetEncoding(encoding));
    NEW(PyUnicodeDecodeError_GetObject(encoding));
    PyObject *error = E("KeyError(1)");
    PyException_SetArgs(error, E("(2, 3)"));
    PyException_SetContext(error, Py_NewRef(encoding));
    NEW(PyException_GetArgs(error));
    NEW(PyException_GetContext(error));
    NEW(PyException_GetCause(error));
    NUMBER(PyException_SetTraceback(error, Py_None));
    NUMBER(PyException_SetTraceback(error, error));
    PyObject *traceback = keep(PyException_GetTraceback(error));
    NUMBER(traceback == NULL || traceback == Py_None);
}

static void check_raising(void) {
    const char *place = "(error, error.lineno, error.offset, error.filename, str(error))";
    RAISED((errno = EEXIST, PyErr_SetFromErrnoWithFilenameObject(PyExc_OSError, E("b'a'"))),
           "(error, str(error))");
    RAISED(
        (errno = EPERM, PyErr_SetFromErrnoWithFilenameObjects(PyExc_OSError, E("'a'"), E("'b'"))),
        "(error, str(error))");
    RAISED(PyErr_SetImportError(E("'m'"), E("'n'"), NULL),
           "(error, error.msg, error.name, error.path)");
    RAISED(PyErr_SetImportErrorSubclass(PyExc_ModuleNotFoundError, E("'m'"), NULL, E("'p'")),
           "(error, error.path)");
    NEW(PyErr_SetImportErrorSubclass(PyExc_KeyError, E("'m'"), NULL, NULL));
    RAISED((PyErr_SetString(PyExc_SyntaxError, "bad"), PyErr_SyntaxLocation("no/file", 3)), place);
    RAISED((PyErr_SetString(PyExc_ValueError, "bad"), PyErr_SyntaxLocationEx("no/file", 3, 2)),
           place);
    RAISED((PyErr_SetString(PyExc_TabError, "bad"), PyErr_SyntaxLocationObject(Py_None, 3, 0)),
           "error.lineno");
    NEW(PyErr_ProgramText("pyproject.toml", 2));
    NEW(PyErr_ProgramText("pyproject.toml", 99));
    DONE(_PyErr_SetKeyError(E("(1, 2)")));
    DONE(_PyErr_BadInternalCall("a.c", 7));
    RAISED((PyErr_BadInternalCall)(), "error");
    RAISED((PyErr_SetNone(PyExc_KeyError), _PyErr_FormatFromCause(PyExc_TypeError, "%d", 1)),
           "(error, error.__cause__, error.__context__)");
    PyObject *earlier = E("OSError(1)");
    RAISED((PyErr_SetNone(PyExc_KeyError), _PyErr_ChainExceptions1(Py_NewRef(earlier))),
           "error.__context__");
    DONE(_PyErr_ChainExceptions(Py_NewRef(PyExc_KeyError), PyLong_FromLong(5), NULL));
    PyErr_SetNone(PyExc_IndexError);
    int matches = PyErr_ExceptionMatches(PyExc_LookupError) && PyErr_Occurred() == PyExc_IndexError;
    PyErr_Clear();
    NUMBER(matches);
    PyObject *type, *value, *traceback;
    PyErr_SetHandledException(earlier);
    NEW(PyErr_GetHandledException());
    RAISED(PyErr_SetNone(PyExc_KeyError), "error.__context__");
    PyErr_GetExcInfo(&type, &value, &traceback);
    NEW(Py_BuildValue("NNN", type, value, traceback));
    PyErr_SetExcInfo(NULL, NULL, NULL);
    NEW(PyErr_GetHandledException());
    NUMBER(_PyGen_SetStopIterationValue(E("(1, 2)")) + _PyGen_FetchStopIterationValue(&value));
    NEW(value);
}

static void check_reports(void) {
    PyObject *error = E("KeyError('expected')");
    NUMBER(PyErr_WarnEx(PyExc_UserWarning, "expected", 1));
    NUMBER(PyErr_WarnFormat(PyExc_PendingDeprecationWarning, 1, "%d", 1));
    NUMBER(PyErr_ResourceWarning(error, 1, "%d", 1));
    NUMBER(PyErr_WarnExplicit(PyExc_ImportWarning, "quiet", "a.py", 1, "a", NULL));
    NUMBER(PyErr_WarnExplicitObject(PyExc_ImportWarning, E("'quiet'"), E("'a.py'"), 1, E("'a'"),
                                    NULL));
    DONE(PyErr_DisplayException(error));
    DONE(PyErr_Display(NULL, error, NULL));
    DONE((PyErr_SetObject(PyExc_KeyError, error), PyErr_PrintEx(0)));
    DONE((PyErr_SetObject(PyExc_KeyError, error), PyErr_Print()));
    DONE((PyErr_SetObject(PyExc_KeyError, error), PyErr_WriteUnraisable(error)));
    DONE((PyErr_SetObject(PyExc_KeyError, error), _PyErr_WriteUnraisableMsg("here", NULL)));
    DONE(PySys_WriteStderr("%s\n", "expected"));
    DONE(PySys_FormatStderr("%R\n", error));
    NUMBER(PyErr_CheckSignals());
    NUMBER(PyErr_SetInterruptEx(-1));
    NUMBER((PyErr_SetInterruptEx(SIGINT), PyErr_CheckSignals()));
    NUMBER((PyErr_SetInterrupt(), PyOS_InterruptOccurred()));
    NUMBER(PyErr_CheckSignals());
}

void check_errors(void) {
    check_objects();
    check_raising();
    check_reports();
}
