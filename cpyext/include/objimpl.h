/* Allocating objects, and tracking those that may be in cycles. */
#ifndef Py_OBJIMPL_H
#define Py_OBJIMPL_H

void *PyObject_Malloc(size_t size);
void *PyObject_Calloc(size_t count, size_t size);
void *PyObject_Realloc(void *memory, size_t size);
void PyObject_Free(void *memory);
#define PyObject_MALLOC PyObject_Malloc
#define PyObject_REALLOC PyObject_Realloc
#define PyObject_FREE PyObject_Free
#define PyObject_Del PyObject_Free
#define PyObject_DEL PyObject_Free

PyObject *PyObject_Init(PyObject *object, PyTypeObject *type);
PyVarObject *PyObject_InitVar(PyVarObject *object, PyTypeObject *type, Py_ssize_t size);
PyObject *_PyObject_New(PyTypeObject *type);
PyVarObject *_PyObject_NewVar(PyTypeObject *type, Py_ssize_t size);
#define PyObject_INIT(object, type) PyObject_Init(_PyObject_CAST(object), (type))
#define PyObject_INIT_VAR(object, type, size)                                                      \
    PyObject_InitVar(_PyVarObject_CAST(object), (type), (size))
#define PyObject_New(layout, type) ((layout *)_PyObject_New(type))
#define PyObject_NewVar(layout, type, size) ((layout *)_PyObject_NewVar((type), (size)))
#define PyObject_NEW PyObject_New
#define PyObject_NEW_VAR PyObject_NewVar

void PyObject_GC_Track(void *object);
void PyObject_GC_UnTrack(void *object);
int PyObject_GC_IsTracked(PyObject *object);
int PyObject_GC_IsFinalized(PyObject *object);
void PyObject_GC_Del(void *object);
PyObject *_PyObject_GC_New(PyTypeObject *type);
PyVarObject *_PyObject_GC_NewVar(PyTypeObject *type, Py_ssize_t size);
PyVarObject *_PyObject_GC_Resize(PyVarObject *object, Py_ssize_t size);
Py_ssize_t PyGC_Collect(void);
int PyGC_Enable(void);
int PyGC_Disable(void);
int PyGC_IsEnabled(void);
#define PyObject_GC_New(layout, type) ((layout *)_PyObject_GC_New(type))
#define PyObject_GC_NewVar(layout, type, size) ((layout *)_PyObject_GC_NewVar((type), (size)))
#define PyObject_GC_Resize(layout, object, size)                                                   \
    ((layout *)_PyObject_GC_Resize(_PyVarObject_CAST(object), (size)))
#define PyType_IS_GC(type) PyType_HasFeature((type), Py_TPFLAGS_HAVE_GC)
#define PyObject_IS_GC(object) PyType_IS_GC(Py_TYPE(object))

#define Py_VISIT(object)                                                                           \
    do {                                                                                           \
        int _py_result = (object) ? visit(_PyObject_CAST(object), arg) : 0;                        \
        if (_py_result != 0) {                                                                     \
            return _py_result;                                                                     \
        }                                                                                          \
    } while (0)

#ifndef Py_LIMITED_API
#define _PyObject_SIZE(type) ((size_t)(type)->tp_basicsize)
#define _PyObject_VAR_SIZE(type, count)                                                            \
    _Py_SIZE_ROUND_UP((type)->tp_basicsize + (count) * (type)->tp_itemsize, SIZEOF_VOID_P)
#define _PyGC_FINALIZED PyObject_GC_IsFinalized
PyObject **PyObject_GET_WEAKREFS_LISTPTR(PyObject *object);
PyObject *PyUnstable_Object_GC_NewWithExtraData(PyTypeObject *type, size_t extra);
#endif

#endif
