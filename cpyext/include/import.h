/* Importing the extension modules that are linked into the program. */
#ifndef Py_IMPORT_H
#define Py_IMPORT_H

PyObject *PyImport_Import(PyObject *name);
PyObject *PyImport_ImportModule(const char *name);
PyObject *PyImport_GetModule(PyObject *name);
PyObject *PyImport_GetModuleDict(void);
PyObject *PyImport_AddModule(const char *name);
PyObject *PyImport_AddModuleObject(PyObject *name);
#define PyImport_ImportModuleNoBlock PyImport_ImportModule

#endif
