/* tuple. */
#ifndef Py_TUPLEOBJECT_H
#define Py_TUPLEOBJECT_H

extern PyTypeObject PyTuple_Type, PyTupleIter_Type;
#define PyTuple_Check(object) PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_TUPLE_SUBCLASS)
#define PyTuple_CheckExact(object) Py_IS_TYPE((object), &PyTuple_Type)

PyObject *PyTuple_New(Py_ssize_t size);
PyObject *PyTuple_Pack(Py_ssize_t size, ...);
Py_ssize_t PyTuple_Size(PyObject *tuple);
PyObject *PyTuple_GetItem(PyObject *tuple, Py_ssize_t index);
int PyTuple_SetItem(PyObject *tuple, Py_ssize_t index, PyObject *item);
PyObject *PyTuple_GetSlice(PyObject *tuple, Py_ssize_t start, Py_ssize_t stop);

#ifndef Py_LIMITED_API
typedef struct {
    PyVarObject ob_base;
    PyObject *ob_item[1];
} PyTupleObject;

static inline PyObject **_PyTuple_ITEMS(PyObject *tuple) {
    return (PyObject **)((char *)tuple + offsetof(PyTupleObject, ob_item));
}
#define PyTuple_GET_SIZE(tuple) (_PyVarObject_CAST(tuple)->ob_size)
#define PyTuple_GET_ITEM(tuple, index) (_PyTuple_ITEMS(_PyObject_CAST(tuple))[index])
#define PyTuple_SET_ITEM(tuple, index, item)                                                       \
    ((void)(PyTuple_GET_ITEM(tuple, index) = _PyObject_CAST(item)))

int _PyTuple_Resize(PyObject **tuple, Py_ssize_t size);

#define _PyTuple_CAST(tuple) ((PyTupleObject *)(tuple))
#endif

#endif
