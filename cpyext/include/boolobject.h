/* bool. */
#ifndef Py_BOOLOBJECT_H
#define Py_BOOLOBJECT_H

extern PyTypeObject PyBool_Type;
extern PyLongObject _Py_FalseStruct, _Py_TrueStruct;

#define Py_False _PyObject_CAST(&_Py_FalseStruct)
#define Py_True _PyObject_CAST(&_Py_TrueStruct)
#define Py_IsFalse(object) Py_Is((object), Py_False)
#define Py_IsTrue(object) Py_Is((object), Py_True)
#define Py_RETURN_FALSE return Py_False
#define Py_RETURN_TRUE return Py_True
#define PyBool_Check(object) Py_IS_TYPE((object), &PyBool_Type)

PyObject *PyBool_FromLong(long value);

#endif
