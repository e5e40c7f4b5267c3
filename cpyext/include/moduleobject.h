/* Modules and their definitions. */
#ifndef Py_MODULEOBJECT_H
#define Py_MODULEOBJECT_H

typedef struct PyModuleDef_Base {
    PyObject ob_base;
    PyObject *(*m_init)(void);
    Py_ssize_t m_index;
    PyObject *m_copy;
} PyModuleDef_Base;

#define PyModuleDef_HEAD_INIT {PyObject_HEAD_INIT(NULL) NULL, 0, NULL}

typedef struct PyModuleDef_Slot {
    int slot;
    void *value;
} PyModuleDef_Slot;

#define Py_mod_create 1
#define Py_mod_exec 2
#define Py_mod_multiple_interpreters 3
#define Py_MOD_MULTIPLE_INTERPRETERS_NOT_SUPPORTED ((void *)0)
#define Py_MOD_MULTIPLE_INTERPRETERS_SUPPORTED ((void *)1)
#define Py_MOD_PER_INTERPRETER_GIL_SUPPORTED ((void *)2)

struct PyModuleDef {
    PyModuleDef_Base m_base;
    const char *m_name;
    const char *m_doc;
    Py_ssize_t m_size;
    PyMethodDef *m_methods;
    PyModuleDef_Slot *m_slots;
    traverseproc m_traverse;
    inquiry m_clear;
    freefunc m_free;
};

extern PyTypeObject PyModule_Type, PyModuleDef_Type;
#define PyModule_Check(object) PyObject_TypeCheck((object), &PyModule_Type)
#define PyModule_CheckExact(object) Py_IS_TYPE((object), &PyModule_Type)

#define PYTHON_API_VERSION 1013
#define PYTHON_ABI_VERSION 3
#define PyModule_Create(definition) PyModule_Create2((definition), PYTHON_API_VERSION)
#define PyModule_FromDefAndSpec(definition, spec)                                                  \
    PyModule_FromDefAndSpec2((definition), (spec), PYTHON_API_VERSION)

PyObject *PyModule_New(const char *name);
PyObject *PyModule_NewObject(PyObject *name);
PyObject *PyModule_Create2(PyModuleDef *definition, int api_version);
PyObject *PyModuleDef_Init(PyModuleDef *definition);
PyObject *PyModule_FromDefAndSpec2(PyModuleDef *definition, PyObject *spec, int api_version);
int PyModule_ExecDef(PyObject *module, PyModuleDef *definition);

PyObject *PyModule_GetDict(PyObject *module);
PyObject *PyModule_GetNameObject(PyObject *module);
const char *PyModule_GetName(PyObject *module);
PyModuleDef *PyModule_GetDef(PyObject *module);
void *PyModule_GetState(PyObject *module);

int PyModule_AddObjectRef(PyObject *module, const char *name, PyObject *value);
int PyModule_AddObject(PyObject *module, const char *name, PyObject *value);
int PyModule_AddIntConstant(PyObject *module, const char *name, long value);
int PyModule_AddStringConstant(PyObject *module, const char *name, const char *value);
int PyModule_AddType(PyObject *module, PyTypeObject *type);
int PyModule_AddFunctions(PyObject *module, PyMethodDef *functions);
int PyModule_SetDocString(PyObject *module, const char *text);
#define PyModule_AddIntMacro(module, macro) PyModule_AddIntConstant((module), #macro, (macro))
#define PyModule_AddStringMacro(module, macro) PyModule_AddStringConstant((module), #macro, (macro))

PyObject *PyState_FindModule(PyModuleDef *definition);
int PyState_AddModule(PyObject *module, PyModuleDef *definition);
int PyState_RemoveModule(PyModuleDef *definition);

#define PYTHON_API_STRING "1013"
#define PYTHON_ABI_STRING "3"

PyObject *PyModule_GetFilenameObject(PyObject *module);
const char *PyModule_GetFilename(PyObject *module);

#endif
