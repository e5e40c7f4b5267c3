/* set and frozenset. */
#ifndef Py_SETOBJECT_H
#define Py_SETOBJECT_H

extern PyTypeObject PySet_Type, PyFrozenSet_Type, PySetIter_Type;
#define PySet_Check(object) _Py_EXTENDS((object), Set)
#define PySet_CheckExact(object) _Py_IS_JUST((object), Set)
#define PyFrozenSet_Check(object) _Py_EXTENDS((object), FrozenSet)
#define PyFrozenSet_CheckExact(object) _Py_IS_JUST((object), FrozenSet)
#define PyAnySet_Check(object) (PySet_Check(object) || PyFrozenSet_Check(object))
#define PyAnySet_CheckExact(object) (PySet_CheckExact(object) || PyFrozenSet_CheckExact(object))

PyObject *PySet_New(PyObject *iterable);
PyObject *PyFrozenSet_New(PyObject *iterable);
Py_ssize_t PySet_Size(PyObject *set);
int PySet_Contains(PyObject *set, PyObject *key);
int PySet_Add(PyObject *set, PyObject *key);
int PySet_Discard(PyObject *set, PyObject *key);
PyObject *PySet_Pop(PyObject *set);
int PySet_Clear(PyObject *set);

#ifndef Py_LIMITED_API
#define PySet_GET_SIZE(set) PySet_Size(_PyObject_CAST(set))

int _PySet_NextEntry(PyObject *set, Py_ssize_t *position, PyObject **key, Py_hash_t *hash);
int _PySet_Update(PyObject *set, PyObject *iterable);
#endif

#endif
