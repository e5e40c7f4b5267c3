/* Iterators over a sequence and over the results of a callable. */
#ifndef Py_ITEROBJECT_H
#define Py_ITEROBJECT_H

extern PyTypeObject PySeqIter_Type, PyCallIter_Type;
#define PySeqIter_Check(object) Py_IS_TYPE((object), &PySeqIter_Type)
#define PyCallIter_Check(object) Py_IS_TYPE((object), &PyCallIter_Type)

PyObject *PySeqIter_New(PyObject *sequence);
PyObject *PyCallIter_New(PyObject *callable, PyObject *sentinel);

#endif
