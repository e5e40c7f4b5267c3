/* Checks of the API. Each adds a line: the call, then its result or error. The test runner builds
 * the same files against CPython and compares the lines. */
#include <Python.h>

/* Written the way that extensions usually are, with some of the older API. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* CPython exports these, and declares them only for itself. */
extern PyTypeObject _PyNamespace_Type;
PyObject *_PyNamespace_New(PyObject *attributes);

/* Keeps a new reference, which may be null, until the checks end. */
PyObject *keep(PyObject *object);
/* The same, for the result of an operation whose allocations may be made to fail. */
PyObject *keep_tested(PyObject *result);
/* Takes over `result`. Addresses are left out. */
void record(const char *call, PyObject *result);
/* The value of an expression, kept. evaluate.c says which there are. */
PyObject *evaluate(const char *source);
void define(const char *name, PyObject *value);
/* Records each line of a script. */
void run_script(const char *script);
void begin_checks(void);
/* Gives the list of lines. */
PyObject *end_checks(void);

#define E evaluate
#define V(...) keep(Py_BuildValue(__VA_ARGS__))
#define S(text) V("s", text)
#define INT(text) keep(PyLong_FromString(text, NULL, 0))
#define NEW(call) record(#call, (PyObject *)(call))
#define BORROWED(call) record(#call, Py_XNewRef((PyObject *)(call)))
#define NUMBER(call) record(#call, PyLong_FromLongLong((long long)(call)))
#define REAL(call) record(#call, PyFloat_FromDouble(call))
#define TEXT(call) record(#call, text_or_none(call))
#define DONE(call) record(#call, ((void)(call), Py_NewRef(Py_None)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline PyObject *text_or_none(const char *text) {
    return text == NULL ? Py_NewRef(Py_None) : PyBytes_FromString(text);
}
