/* Warnings. */
#ifndef Py_WARNINGS_H
#define Py_WARNINGS_H

int PyErr_WarnEx(PyObject *category, const char *message, Py_ssize_t stack_level);
int PyErr_WarnFormat(PyObject *category, Py_ssize_t stack_level, const char *format, ...);
int PyErr_ResourceWarning(PyObject *source, Py_ssize_t stack_level, const char *format, ...);
int PyErr_WarnExplicit(PyObject *category, const char *message, const char *filename, int line,
                       const char *module, PyObject *registry);

#ifndef Py_LIMITED_API
#define PyErr_Warn(category, message) PyErr_WarnEx((category), (message), 1)
int PyErr_WarnExplicitObject(PyObject *category, PyObject *message, PyObject *filename, int line,
                             PyObject *module, PyObject *registry);
#endif

#endif
