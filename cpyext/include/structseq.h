/* Tuples with named fields. */
#ifndef Py_STRUCTSEQ_H
#define Py_STRUCTSEQ_H

typedef struct PyStructSequence_Field {
    const char *name, *doc;
} PyStructSequence_Field;

typedef struct PyStructSequence_Desc {
    const char *name, *doc;
    PyStructSequence_Field *fields;
    int n_in_sequence;
} PyStructSequence_Desc;

extern const char *const PyStructSequence_UnnamedField;

PyTypeObject *PyStructSequence_NewType(PyStructSequence_Desc *description);
PyObject *PyStructSequence_New(PyTypeObject *type);
PyObject *PyStructSequence_GetItem(PyObject *sequence, Py_ssize_t index);
void PyStructSequence_SetItem(PyObject *sequence, Py_ssize_t index, PyObject *item);

#ifndef Py_LIMITED_API
#define PyStructSequence PyTupleObject
#define PyStructSequence_GET_ITEM PyTuple_GET_ITEM
#define PyStructSequence_SET_ITEM PyTuple_SET_ITEM

void PyStructSequence_InitType(PyTypeObject *type, PyStructSequence_Desc *description);
int PyStructSequence_InitType2(PyTypeObject *type, PyStructSequence_Desc *description);
#endif

#endif
