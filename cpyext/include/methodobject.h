/* Functions written in C. */
#ifndef Py_METHODOBJECT_H
#define Py_METHODOBJECT_H

typedef PyObject *(*PyCFunction)(PyObject *, PyObject *);
typedef PyObject *(*PyCFunctionWithKeywords)(PyObject *, PyObject *, PyObject *);
typedef PyObject *(*_PyCFunctionFast)(PyObject *, PyObject *const *, Py_ssize_t);
typedef PyObject *(*_PyCFunctionFastWithKeywords)(PyObject *, PyObject *const *, Py_ssize_t,
                                                  PyObject *);
typedef PyObject *(*PyCMethod)(PyObject *, PyTypeObject *, PyObject *const *, size_t, PyObject *);
#define _PyCFunction_CAST(function) ((PyCFunction)(void (*)(void))(function))

struct PyMethodDef {
    const char *ml_name;
    PyCFunction ml_meth;
    int ml_flags;
    const char *ml_doc;
};

#define METH_VARARGS 0x0001
#define METH_KEYWORDS 0x0002
#define METH_NOARGS 0x0004
#define METH_O 0x0008
#define METH_CLASS 0x0010
#define METH_STATIC 0x0020
#define METH_COEXIST 0x0040
#define METH_FASTCALL 0x0080
#define METH_STACKLESS 0
#define METH_METHOD 0x0200

extern PyTypeObject PyCFunction_Type;
#define PyCFunction_Check(object) PyObject_TypeCheck((object), &PyCFunction_Type)
#define PyCFunction_CheckExact(object) Py_IS_TYPE((object), &PyCFunction_Type)

PyObject *PyCFunction_New(PyMethodDef *method, PyObject *self);
PyObject *PyCFunction_NewEx(PyMethodDef *method, PyObject *self, PyObject *module);
PyObject *PyCMethod_New(PyMethodDef *method, PyObject *self, PyObject *module, PyTypeObject *owner);
PyCFunction PyCFunction_GetFunction(PyObject *function);
PyObject *PyCFunction_GetSelf(PyObject *function);
int PyCFunction_GetFlags(PyObject *function);

#ifndef Py_LIMITED_API
typedef struct {
    PyObject ob_base;
    PyMethodDef *m_ml;
    PyObject *m_self, *m_module, *m_weakreflist;
    vectorcallfunc vectorcall;
} PyCFunctionObject;

typedef struct {
    PyCFunctionObject func;
    PyTypeObject *mm_class;
} PyCMethodObject;

#define PyCFunction_GET_FUNCTION(function) PyCFunction_GetFunction(_PyObject_CAST(function))
#define PyCFunction_GET_SELF(function) PyCFunction_GetSelf(_PyObject_CAST(function))
#define PyCFunction_GET_FLAGS(function) PyCFunction_GetFlags(_PyObject_CAST(function))

extern PyTypeObject PyCMethod_Type;

#define PyCMethod_Check(object) PyObject_TypeCheck((object), &PyCMethod_Type)
#define PyCMethod_CheckExact(object) Py_IS_TYPE((object), &PyCMethod_Type)
#define PyCFunction_GET_CLASS(function) (((PyCMethodObject *)(function))->mm_class)
#endif

#endif
