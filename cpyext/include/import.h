/* Importing the modules that are linked into the program. */
#ifndef Py_IMPORT_H
#define Py_IMPORT_H

PyObject *PyImport_Import(PyObject *name);
PyObject *PyImport_ImportModule(const char *name);
PyObject *PyImport_ImportModuleNoBlock(const char *name);
PyObject *PyImport_ImportModuleLevel(const char *name, PyObject *globals, PyObject *locals,
                                     PyObject *from_list, int level);
PyObject *PyImport_ImportModuleLevelObject(PyObject *name, PyObject *globals, PyObject *locals,
                                           PyObject *from_list, int level);
#define PyImport_ImportModuleEx(name, globals, locals, from_list)                                  \
    PyImport_ImportModuleLevel((name), (globals), (locals), (from_list), 0)
PyObject *PyImport_ReloadModule(PyObject *module);
PyObject *PyImport_GetModule(PyObject *name);
PyObject *PyImport_GetModuleDict(void);
PyObject *PyImport_AddModule(const char *name);
PyObject *PyImport_AddModuleObject(PyObject *name);
long PyImport_GetMagicNumber(void);
const char *PyImport_GetMagicTag(void);

#ifndef Py_LIMITED_API
PyObject *_PyImport_GetModuleAttrString(const char *module, const char *name);
#endif

#endif
