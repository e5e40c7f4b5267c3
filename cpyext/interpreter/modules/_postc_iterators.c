/* For ../python/itertools.py: the base of its classes, and the branches of `tee`. */
#include "../../modules/stand_in.h"

/* Gives what another iterator does. */
typedef struct {
    PyObject ob_base;
    PyObject *items;
} stream;

static PyObject *stream_next(PyObject *self) {
    PyObject *items = Py_XNewRef(((stream *)self)->items);
    return items == NULL || !PyIter_Check(items) ? (Py_XDECREF(items), NULL)
                                                 : cpy_then(items, PyIter_Next);
}

static int stream_clear(PyObject *self) {
    return cpy_visit_or_clear(&((stream *)self)->items, NULL, NULL);
}

static PyMemberDef stream_members[] = {CPY_FIELD("_items", stream, items, 0), {0}};
static PyTypeObject stream_type = {
    CPY_TYPE("_postc_iterators.Stream", sizeof(stream), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_clear = stream_clear,
    .tp_iter = PyObject_SelfIter,
    .tp_iternext = stream_next,
    .tp_members = stream_members,
    .tp_new = PyType_GenericNew,
};

/* Branches share a chain of lists. Each has items and, once it is full, the next list. */
enum { FULL = 254 };

typedef struct {
    PyObject ob_base;
    PyObject *source; /* a list of the iterator, which is empty while that runs */
    PyObject *link, *weak_references;
    Py_ssize_t at;
} branch;
#define BRANCH(object) ((branch *)(object))

static PyObject *branch_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    PyObject *given;
    PyObject *items =
        PyArg_UnpackTuple(args, "_tee", 1, 1, &given) ? PyObject_GetIter(given) : NULL;
    branch *self = items == NULL ? NULL : (branch *)type->tp_alloc(type, 0);
    if (self != NULL && Py_IS_TYPE(items, type)) {
        *self = (branch){self->ob_base, Py_NewRef(BRANCH(items)->source),
                         Py_NewRef(BRANCH(items)->link), NULL, BRANCH(items)->at};
    } else if (self != NULL && ((self->source = Py_BuildValue("[O]", items)) == NULL ||
                                (self->link = PyList_New(0)) == NULL)) {
        Py_CLEAR(self);
    }
    Py_XDECREF(items);
    return (PyObject *)self;
}

static PyObject *fetch(PyObject *source) {
    if (Py_SIZE(source) == 0) {
        return PyErr_Format(PyExc_RuntimeError, "cannot re-enter the tee iterator");
    }
    PyObject *items = PyList_GET_ITEM(source, 0);
    Py_SET_SIZE(source, 0);
    PyObject *item = PyIter_Next(items);
    Py_SET_SIZE(source, 1);
    return item;
}

static PyObject *branch_next(PyObject *object) {
    for (branch *self = BRANCH(object);; self->at = 0) {
        if (self->at == Py_SIZE(self->link)) {
            PyObject *item = self->at == FULL ? PyList_New(0) : fetch(self->source);
            if (item == NULL || PyList_Append(self->link, item) + cpy_status(item) < 0) {
                return NULL;
            }
        }
        PyObject *item = Py_NewRef(PyList_GET_ITEM(self->link, self->at));
        if (self->at++ < FULL) {
            return item;
        }
        Py_SETREF(self->link, item);
    }
}

static void branch_dealloc(PyObject *self) {
    PyObject_ClearWeakRefs(self);
    Py_XDECREF(BRANCH(self)->source);
    /* By a loop, since the chain may be long. */
    for (PyObject *link = BRANCH(self)->link; link != NULL;) {
        bool goes_on = Py_REFCNT(link) == 1 && Py_SIZE(link) > FULL;
        Py_SETREF(link, goes_on ? Py_NewRef(PyList_GET_ITEM(link, FULL)) : NULL);
    }
    cpy_free_object(self);
}

static PyObject *branch_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyObject_CallOneArg((PyObject *)Py_TYPE(self), self);
}

static PyMethodDef branch_methods[] = {CPY_METHOD("__copy__", branch_copy, METH_NOARGS), {0}};
static PyTypeObject branch_type = {
    CPY_TYPE("itertools._tee", sizeof(branch), Py_TPFLAGS_HAVE_GC),
    .tp_dealloc = branch_dealloc,
    .tp_traverse = cpy_traverse_two,
    .tp_weaklistoffset = offsetof(branch, weak_references),
    .tp_iter = PyObject_SelfIter,
    .tp_iternext = branch_next,
    .tp_methods = branch_methods,
    .tp_new = branch_new,
};

PyObject *cpy_init__postc_iterators(void) {
    return cpy_with_types(cpy_stand_in("_postc_iterators", NULL),
                          CPY_TYPES(&stream_type, &branch_type));
}
