/* Context variables. */
#ifndef Py_CONTEXTOBJECT_H
#define Py_CONTEXTOBJECT_H

#ifndef Py_LIMITED_API
extern PyTypeObject PyContext_Type, PyContextVar_Type, PyContextToken_Type;

#define PyContext_CheckExact(object) Py_IS_TYPE((object), &PyContext_Type)
#define PyContextVar_CheckExact(object) Py_IS_TYPE((object), &PyContextVar_Type)
#define PyContextToken_CheckExact(object) Py_IS_TYPE((object), &PyContextToken_Type)

PyObject *PyContext_New(void);
PyObject *PyContext_Copy(PyObject *context);
PyObject *PyContext_CopyCurrent(void);
int PyContext_Enter(PyObject *context);
int PyContext_Exit(PyObject *context);
PyObject *PyContextVar_New(const char *name, PyObject *fallback);
int PyContextVar_Get(PyObject *variable, PyObject *fallback, PyObject **value);
PyObject *PyContextVar_Set(PyObject *variable, PyObject *value);
int PyContextVar_Reset(PyObject *variable, PyObject *token);
#endif

#endif
