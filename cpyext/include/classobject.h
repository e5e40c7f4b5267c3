/* Bound methods, the wrappers that bind a callable in other ways, and cells. */
#ifndef Py_CLASSOBJECT_H
#define Py_CLASSOBJECT_H

#ifndef Py_LIMITED_API
typedef struct {
    PyObject ob_base;
    PyObject *im_func, *im_self, *im_weakreflist;
    vectorcallfunc vectorcall;
} PyMethodObject;

typedef struct {
    PyObject ob_base;
    PyObject *func;
} PyInstanceMethodObject;

typedef struct {
    PyObject ob_base;
    PyObject *ob_ref;
} PyCellObject;

extern PyTypeObject PyMethod_Type, PyInstanceMethod_Type, PyClassMethod_Type, PyStaticMethod_Type,
    PyCell_Type;

#define PyMethod_Check(object) Py_IS_TYPE((object), &PyMethod_Type)
#define PyMethod_GET_FUNCTION(method) (((PyMethodObject *)(method))->im_func)
#define PyMethod_GET_SELF(method) (((PyMethodObject *)(method))->im_self)
#define PyInstanceMethod_Check(object) Py_IS_TYPE((object), &PyInstanceMethod_Type)
#define PyInstanceMethod_GET_FUNCTION(method) (((PyInstanceMethodObject *)(method))->func)
#define PyCell_Check(object) Py_IS_TYPE((object), &PyCell_Type)
#define PyCell_GET(cell) (((PyCellObject *)(cell))->ob_ref)
#define PyCell_SET(cell, value) ((void)(PyCell_GET(cell) = (value)))

PyObject *PyMethod_New(PyObject *function, PyObject *self);
PyObject *PyMethod_Function(PyObject *method);
PyObject *PyMethod_Self(PyObject *method);
PyObject *PyInstanceMethod_New(PyObject *function);
PyObject *PyInstanceMethod_Function(PyObject *method);
PyObject *PyClassMethod_New(PyObject *function);
PyObject *PyStaticMethod_New(PyObject *function);
PyObject *PyCell_New(PyObject *value);
PyObject *PyCell_Get(PyObject *cell);
int PyCell_Set(PyObject *cell, PyObject *value);

extern PyTypeObject _PyNamespace_Type;

PyObject *_PyNamespace_New(PyObject *attributes);
#endif

#endif
