/* `list[int]`. */
#ifndef Py_GENERICALIASOBJECT_H
#define Py_GENERICALIASOBJECT_H

extern PyTypeObject Py_GenericAliasType;

PyObject *Py_GenericAlias(PyObject *origin, PyObject *args);

#endif
