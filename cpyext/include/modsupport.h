/* Format strings that take values apart and put them together. */
#ifndef Py_MODSUPPORT_H
#define Py_MODSUPPORT_H

/* Without PY_SSIZE_T_CLEAN the length of a `#` unit may be an int, so such units are refused. */
#ifdef PY_SSIZE_T_CLEAN
#define PyArg_Parse _PyArg_Parse_SizeT
#define PyArg_ParseTuple _PyArg_ParseTuple_SizeT
#define PyArg_ParseTupleAndKeywords _PyArg_ParseTupleAndKeywords_SizeT
#define PyArg_VaParse _PyArg_VaParse_SizeT
#define PyArg_VaParseTupleAndKeywords _PyArg_VaParseTupleAndKeywords_SizeT
#define Py_BuildValue _Py_BuildValue_SizeT
#define Py_VaBuildValue _Py_VaBuildValue_SizeT
#endif

#define Py_CLEANUP_SUPPORTED 0x20000

int PyArg_Parse(PyObject *argument, const char *format, ...);
int PyArg_ParseTuple(PyObject *args, const char *format, ...);
int PyArg_ParseTupleAndKeywords(PyObject *args, PyObject *kwargs, const char *format, char **names,
                                ...);
int PyArg_VaParse(PyObject *args, const char *format, va_list targets);
int PyArg_VaParseTupleAndKeywords(PyObject *args, PyObject *kwargs, const char *format,
                                  char **names, va_list targets);
int PyArg_UnpackTuple(PyObject *args, const char *name, Py_ssize_t least, Py_ssize_t most, ...);
int PyArg_ValidateKeywordArguments(PyObject *kwargs);
PyObject *Py_BuildValue(const char *format, ...);
PyObject *Py_VaBuildValue(const char *format, va_list values);

#ifndef Py_LIMITED_API
int _PyArg_NoKeywords(const char *name, PyObject *kwargs);
int _PyArg_CheckPositional(const char *name, Py_ssize_t count, Py_ssize_t least, Py_ssize_t most);

int _PyArg_NoKwnames(const char *name, PyObject *names);
int _PyArg_NoPositional(const char *name, PyObject *args);
void _PyArg_BadArgument(const char *name, const char *which, const char *expected,
                        PyObject *argument);

/* What Argument Clinic's output calls. */
typedef struct _PyArg_Parser {
    int initialized;
    const char *format;
    const char *const *keywords;
    const char *fname, *custom_msg;
    int pos, min, max;
    PyObject *kwtuple;
    struct _PyArg_Parser *next;
} _PyArg_Parser;

int _PyArg_UnpackStack(PyObject *const *args, Py_ssize_t count, const char *name, Py_ssize_t least,
                       Py_ssize_t most, ...);
int _PyArg_ParseStack(PyObject *const *args, Py_ssize_t count, const char *format, ...);
int _PyArg_ParseStackAndKeywords(PyObject *const *args, Py_ssize_t count, PyObject *names,
                                 _PyArg_Parser *parser, ...);
int _PyArg_ParseTupleAndKeywordsFast(PyObject *args, PyObject *kwargs, _PyArg_Parser *parser, ...);
PyObject *const *_PyArg_UnpackKeywords(PyObject *const *args, Py_ssize_t count, PyObject *kwargs,
                                       PyObject *names, _PyArg_Parser *parser, int least, int most,
                                       int required_keywords, PyObject **buffer);
#endif

#endif
