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
#endif

#endif
