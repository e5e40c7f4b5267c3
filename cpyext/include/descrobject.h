/* The descriptors that expose a type's methods, members and computed attributes. */
#ifndef Py_DESCROBJECT_H
#define Py_DESCROBJECT_H

typedef PyObject *(*getter)(PyObject *, void *);
typedef int (*setter)(PyObject *, PyObject *, void *);

struct PyGetSetDef {
    const char *name;
    getter get;
    setter set;
    const char *doc;
    void *closure;
};

struct PyMemberDef {
    const char *name;
    int type;
    Py_ssize_t offset;
    int flags;
    const char *doc;
};

#define Py_T_SHORT 0
#define Py_T_INT 1
#define Py_T_LONG 2
#define Py_T_FLOAT 3
#define Py_T_DOUBLE 4
#define Py_T_STRING 5
#define _Py_T_OBJECT 6
#define Py_T_CHAR 7
#define Py_T_BYTE 8
#define Py_T_UBYTE 9
#define Py_T_USHORT 10
#define Py_T_UINT 11
#define Py_T_ULONG 12
#define Py_T_STRING_INPLACE 13
#define Py_T_BOOL 14
#define Py_T_OBJECT_EX 16
#define Py_T_LONGLONG 17
#define Py_T_ULONGLONG 18
#define Py_T_PYSSIZET 19
#define _Py_T_NONE 20

#define Py_READONLY 1
#define Py_AUDIT_READ 2
#define _Py_WRITE_RESTRICTED 4
#define Py_RELATIVE_OFFSET 8

extern PyTypeObject PyMethodDescr_Type, PyClassMethodDescr_Type, PyMemberDescr_Type,
    PyGetSetDescr_Type, PyWrapperDescr_Type;

PyObject *PyDescr_NewMethod(PyTypeObject *type, PyMethodDef *method);
PyObject *PyDescr_NewClassMethod(PyTypeObject *type, PyMethodDef *method);
PyObject *PyDescr_NewMember(PyTypeObject *type, PyMemberDef *member);
PyObject *PyDescr_NewGetSet(PyTypeObject *type, PyGetSetDef *getset);
PyObject *PyMember_GetOne(const char *object, PyMemberDef *member);
int PyMember_SetOne(char *object, PyMemberDef *member, PyObject *value);

extern PyTypeObject PyDictProxy_Type, PyProperty_Type;

PyObject *PyDictProxy_New(PyObject *mapping);
PyObject *PyWrapper_New(PyObject *descriptor, PyObject *self);

#ifndef Py_LIMITED_API
typedef struct {
    PyObject ob_base;
    PyTypeObject *d_type;
    PyObject *d_name, *d_qualname;
} PyDescrObject;

#define PyDescr_COMMON PyDescrObject d_common
#define PyDescr_TYPE(descriptor) (((PyDescrObject *)(descriptor))->d_type)
#define PyDescr_NAME(descriptor) (((PyDescrObject *)(descriptor))->d_name)
#define PyDescr_IsData(descriptor) (Py_TYPE(descriptor)->tp_descr_set != NULL)

typedef struct {
    PyDescr_COMMON;
    PyMethodDef *d_method;
    vectorcallfunc vectorcall;
} PyMethodDescrObject;

typedef struct {
    PyDescr_COMMON;
    PyMemberDef *d_member;
} PyMemberDescrObject;

typedef struct {
    PyDescr_COMMON;
    PyGetSetDef *d_getset;
} PyGetSetDescrObject;

extern PyTypeObject _PyMethodWrapper_Type;
#endif

#endif
