/* BaseExceptionGroup and ExceptionGroup. */
#include "exception.h"

#define GROUP(object) ((PyBaseExceptionGroupObject *)(object))

PyObject *cpy_exception_group_class(void) {
    static PyObject *type;
    if (type == NULL) {
        cpy_begin_lasting();
        PyObject *bases = PyTuple_Pack(2, PyExc_BaseExceptionGroup, PyExc_Exception);
        type = bases == NULL ? NULL : PyErr_NewException("builtins.ExceptionGroup", bases, NULL);
        Py_XDECREF(bases);
        cpy_end_lasting();
    }
    return type;
}

/* A group of ordinary exceptions is itself an ordinary one. */
static PyTypeObject *class_for(PyTypeObject *type, PyObject *members) {
    bool ordinary = true;
    for (Py_ssize_t index = 0; index < Py_SIZE(members); index++) {
        if (!PyExceptionInstance_Check(PyTuple_GET_ITEM(members, index))) {
            return (PyTypeObject *)PyErr_Format(
                PyExc_ValueError, "Item %zd of second argument (exceptions) is not an exception",
                index);
        }
        ordinary &= PyObject_TypeCheck(PyTuple_GET_ITEM(members, index), &cpy_Exception);
    }
    if (Py_SIZE(members) == 0) {
        return (PyTypeObject *)PyErr_Format(
            PyExc_ValueError, "second argument (exceptions) must be a non-empty sequence");
    }
    if (!ordinary && PyType_IsSubtype(type, &cpy_Exception)) {
        return (PyTypeObject *)PyErr_Format(PyExc_TypeError,
                                            (PyObject *)type == cpy_exception_group_class()
                                                ? "Cannot nest BaseExceptions in an ExceptionGroup"
                                                : "Cannot nest BaseExceptions in '%.200s'",
                                            type->tp_name);
    }
    return ordinary && (PyObject *)type == PyExc_BaseExceptionGroup
               ? (PyTypeObject *)cpy_exception_group_class()
               : type;
}

static PyObject *group_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *message, *members;
    if (!PyArg_ParseTuple(args, "UO:BaseExceptionGroup.__new__", &message, &members)) {
        return NULL;
    }
    members =
        PySequence_Check(members)
            ? PySequence_Tuple(members)
            : PyErr_Format(PyExc_TypeError, "second argument (exceptions) must be a sequence");
    PyObject *self = members == NULL || (type = class_for(type, members)) == NULL
                         ? NULL
                         : cpy_exception_new(type, args, kwargs);
    if (self != NULL) {
        GROUP(self)->msg = Py_NewRef(message);
        GROUP(self)->excs = Py_NewRef(members);
    }
    Py_XDECREF(members);
    return self;
}

static PyObject *group_str(PyObject *self) {
    Py_ssize_t count = Py_SIZE(GROUP(self)->excs);
    return PyUnicode_FromFormat("%S (%zd sub-exception%s)", GROUP(self)->msg, count,
                                count == 1 ? "" : "s");
}

static PyObject *derive(PyObject *self, PyObject *members) {
    return PyObject_CallFunctionObjArgs(PyExc_BaseExceptionGroup, GROUP(self)->msg, members, NULL);
}

/* A group like `self` of those in the list, which it takes over; None if there are none. */
static PyObject *regroup(PyObject *self, PyObject *members) {
    if (members != NULL) {
        Py_SETREF(members, Py_SIZE(members) == 0
                               ? Py_None
                               : PyObject_CallMethodOneArg(self, CPY_NAME("derive"), members));
    }
    if (members == NULL || members == Py_None) {
        return members;
    }
    if (!PyObject_TypeCheck(members, (PyTypeObject *)PyExc_BaseExceptionGroup)) {
        Py_DECREF(members);
        return PyErr_Format(PyExc_TypeError,
                            "derive must return an instance of BaseExceptionGroup");
    }
    Py_XSETREF(GROUP(members)->traceback, Py_XNewRef(GROUP(self)->traceback));
    PyException_SetContext(members, PyException_GetContext(self));
    PyException_SetCause(members, PyException_GetCause(self));
    PyObject *name = CPY_NAME("__notes__"), *notes;
    if (_PyObject_LookupAttr(self, name, &notes) > 0 && PySequence_Check(notes)) {
        Py_SETREF(notes, PySequence_List(notes));
        if (notes != NULL) {
            PyObject_SetAttr(members, name, notes);
        }
    }
    Py_XDECREF(notes);
    if (PyErr_Occurred()) {
        Py_CLEAR(members);
    }
    return members;
}

/* A pair of what matches and the rest. */
static PyObject *split(PyObject *self, PyObject *test) {
    bool is_valid = PyExceptionClass_Check(test) || PyTuple_CheckExact(test) ||
                    (PyCallable_Check(test) && !PyType_Check(test));
    for (Py_ssize_t index = 0; PyTuple_CheckExact(test) && index < Py_SIZE(test); index++) {
        is_valid &= PyExceptionClass_Check(PyTuple_GET_ITEM(test, index));
    }
    if (!is_valid) {
        return PyErr_Format(PyExc_TypeError,
                            "expected a function, exception type or tuple of exception types");
    }
    int matches = Py_EnterRecursiveCall(" in exceptiongroup_split_recursive") ? -1
                  : PyType_Check(test) || PyTuple_Check(test)
                      ? PyErr_GivenExceptionMatches(self, test)
                      : cpy_truth_of(PyObject_CallOneArg(test, self));
    if (matches != 0 || !PyErr_GivenExceptionMatches(self, PyExc_BaseExceptionGroup)) {
        return matches < 0 ? NULL
                           : PyTuple_Pack(2, matches ? self : Py_None, matches ? Py_None : self);
    }
    PyObject *sides[] = {PyList_New(0), PyList_New(0)};
    for (Py_ssize_t index = 0;
         sides[0] != NULL && sides[1] != NULL && index < Py_SIZE(GROUP(self)->excs); index++) {
        PyObject *pair = split(PyTuple_GET_ITEM(GROUP(self)->excs, index), test);
        for (int side = 0; side < 2; side++) {
            if (pair == NULL || PyTuple_GET_ITEM(pair, side) != Py_None) {
                cpy_append_owned(&sides[side],
                                 pair == NULL ? NULL : Py_NewRef(PyTuple_GET_ITEM(pair, side)));
            }
        }
        Py_XDECREF(pair);
    }
    PyObject *matching = regroup(self, sides[0]);
    if (matching == NULL) {
        Py_CLEAR(sides[1]);
    }
    return cpy_pair(matching, regroup(self, sides[1]));
}

static PyObject *subgroup(PyObject *self, PyObject *test) {
    return cpy_then_with(split(self, test), PyObject_GetItem, Py_False);
}

static PyMethodDef methods[] = {
    CPY_CLASS_GETITEM,
    CPY_METHOD("derive", derive, METH_O),
    CPY_METHOD("split", split, METH_O),
    CPY_METHOD("subgroup", subgroup, METH_O),
    {0},
};
static PyMemberDef members[] = {
    CPY_FIELD("message", PyBaseExceptionGroupObject, msg, Py_READONLY),
    CPY_FIELD("exceptions", PyBaseExceptionGroupObject, excs, Py_READONLY),
    {0},
};

CPY_EXCEPTION(BaseExceptionGroup, &cpy_BaseException, PyBaseExceptionGroupObject,
              .tp_new = group_new, .tp_init = cpy_exception_init, .tp_str = group_str,
              .tp_methods = methods, .tp_members = members);
