/* slice and Ellipsis. */
#ifndef Py_SLICEOBJECT_H
#define Py_SLICEOBJECT_H

extern PyTypeObject PySlice_Type, PyEllipsis_Type;
extern PyObject _Py_EllipsisObject;
#define Py_Ellipsis (&_Py_EllipsisObject)
#define PySlice_Check(object) Py_IS_TYPE((object), &PySlice_Type)

PyObject *PySlice_New(PyObject *start, PyObject *stop, PyObject *step);
int PySlice_Unpack(PyObject *slice, Py_ssize_t *start, Py_ssize_t *stop, Py_ssize_t *step);
Py_ssize_t PySlice_AdjustIndices(Py_ssize_t length, Py_ssize_t *start, Py_ssize_t *stop,
                                 Py_ssize_t step);
int PySlice_GetIndicesEx(PyObject *slice, Py_ssize_t length, Py_ssize_t *start, Py_ssize_t *stop,
                         Py_ssize_t *step, Py_ssize_t *count);

int PySlice_GetIndices(PyObject *slice, Py_ssize_t length, Py_ssize_t *start, Py_ssize_t *stop,
                       Py_ssize_t *step);

#ifndef Py_LIMITED_API
typedef struct {
    PyObject ob_base;
    PyObject *start, *stop, *step;
} PySliceObject;

int _PyEval_SliceIndex(PyObject *object, Py_ssize_t *index);

int _PyEval_SliceIndexNotNone(PyObject *object, Py_ssize_t *index);
PyObject *_PySlice_FromIndices(Py_ssize_t start, Py_ssize_t stop);
int _PySlice_GetLongIndices(PySliceObject *slice, PyObject *length, PyObject **start,
                            PyObject **stop, PyObject **step);
#endif

#endif
