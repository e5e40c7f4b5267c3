/* list. */
#ifndef Py_LISTOBJECT_H
#define Py_LISTOBJECT_H

extern PyTypeObject PyList_Type, PyListIter_Type, PyListRevIter_Type;
#define PyList_Check(object) PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_LIST_SUBCLASS)
#define PyList_CheckExact(object) Py_IS_TYPE((object), &PyList_Type)

PyObject *PyList_New(Py_ssize_t size);
Py_ssize_t PyList_Size(PyObject *list);
PyObject *PyList_GetItem(PyObject *list, Py_ssize_t index);
int PyList_SetItem(PyObject *list, Py_ssize_t index, PyObject *item);
int PyList_Insert(PyObject *list, Py_ssize_t index, PyObject *item);
int PyList_Append(PyObject *list, PyObject *item);
PyObject *PyList_GetSlice(PyObject *list, Py_ssize_t start, Py_ssize_t stop);
int PyList_SetSlice(PyObject *list, Py_ssize_t start, Py_ssize_t stop, PyObject *items);
int PyList_Sort(PyObject *list);
int PyList_Reverse(PyObject *list);
PyObject *PyList_AsTuple(PyObject *list);

#ifndef Py_LIMITED_API
typedef struct {
    PyVarObject ob_base;
    PyObject **ob_item;
    Py_ssize_t allocated;
    struct _cpy_share *_share; /* unless null, the items are a native list's */
} PyListObject;

/* These bring `count` items of such a list up to date, and store one in it. */
PyObject **_PyShared_Items(PyObject *list, Py_ssize_t index, Py_ssize_t count);
void _PyShared_SetItem(PyObject *list, Py_ssize_t index, PyObject *item);

static inline PyObject **_PyList_Items(PyObject *list, Py_ssize_t index, Py_ssize_t count) {
    return __builtin_expect(((PyListObject *)list)->_share != NULL, 0)
               ? _PyShared_Items(list, index, count)
               : ((PyListObject *)list)->ob_item + index;
}

#define PyList_GET_SIZE(list) Py_SIZE(list)
#define PyList_GET_ITEM(list, index) (*_PyList_Items(_PyObject_CAST(list), (index), 1))
static inline void PyList_SET_ITEM(PyObject *list, Py_ssize_t index, PyObject *item) {
    if (__builtin_expect(((PyListObject *)list)->_share != NULL, 0)) {
        _PyShared_SetItem(list, index, item);
    } else {
        ((PyListObject *)list)->ob_item[index] = item;
    }
}
#define PyList_SET_ITEM(list, index, item)                                                         \
    PyList_SET_ITEM(_PyObject_CAST(list), (index), _PyObject_CAST(item))

PyObject *_PyList_Extend(PyListObject *list, PyObject *iterable);

#define _PyList_CAST(list) ((PyListObject *)(list))
#endif

#endif
