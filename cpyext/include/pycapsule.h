/* Capsules: C pointers as objects. */
#ifndef Py_PYCAPSULE_H
#define Py_PYCAPSULE_H

typedef void (*PyCapsule_Destructor)(PyObject *);

extern PyTypeObject PyCapsule_Type;
#define PyCapsule_CheckExact(object) Py_IS_TYPE((object), &PyCapsule_Type)

PyObject *PyCapsule_New(void *pointer, const char *name, PyCapsule_Destructor destroy);
int PyCapsule_IsValid(PyObject *capsule, const char *name);
void *PyCapsule_Import(const char *name, int no_block);
void *PyCapsule_GetPointer(PyObject *capsule, const char *name);
const char *PyCapsule_GetName(PyObject *capsule);
void *PyCapsule_GetContext(PyObject *capsule);
PyCapsule_Destructor PyCapsule_GetDestructor(PyObject *capsule);
int PyCapsule_SetPointer(PyObject *capsule, void *pointer);
int PyCapsule_SetName(PyObject *capsule, const char *name);
int PyCapsule_SetContext(PyObject *capsule, void *context);
int PyCapsule_SetDestructor(PyObject *capsule, PyCapsule_Destructor destroy);

#endif
