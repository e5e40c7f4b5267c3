/* The sequence protocol. */
#include "internal.h"

#define SQ(object, slot) CPY_SLOT(object, tp_as_sequence, slot)

static PyObject *refuse(PyObject *object, const char *format) {
    return PyErr_Format(PyExc_TypeError, format, cpy_type_name(object));
}

/* A mapping is told that it is the wrong kind of container. */
static PyObject *not_a_sequence(PyObject *object, const char *format) {
    return refuse(object, PyMapping_Check(object) ? "%.200s is not a sequence" : format);
}

int PySequence_Check(PyObject *object) {
    return !PyDict_Check(object) && SQ(object, sq_item) != NULL;
}

Py_ssize_t PySequence_Size(PyObject *sequence) {
    if (sequence == NULL) {
        return cpy_status(cpy_null_argument());
    }
    lenfunc length = SQ(sequence, sq_length);
    return length != NULL
               ? length(sequence)
               : cpy_status(not_a_sequence(sequence, "object of type '%.200s' has no len()"));
}

PyObject *PySequence_Concat(PyObject *a, PyObject *b) {
    if (a == NULL || b == NULL) {
        return cpy_null_argument();
    }
    binaryfunc concat = SQ(a, sq_concat);
    return concat != NULL ? concat(a, b)
           : PySequence_Check(a) && PySequence_Check(b)
               ? PyNumber_Add(a, b)
               : refuse(a, "'%.200s' object can't be concatenated");
}

PyObject *PySequence_InPlaceConcat(PyObject *a, PyObject *b) {
    binaryfunc concat = a == NULL || b == NULL ? NULL : SQ(a, sq_inplace_concat);
    return concat != NULL ? concat(a, b) : PySequence_Concat(a, b);
}

PyObject *PySequence_Repeat(PyObject *sequence, Py_ssize_t count) {
    if (sequence == NULL) {
        return cpy_null_argument();
    }
    ssizeargfunc repeat = SQ(sequence, sq_repeat);
    return repeat != NULL ? repeat(sequence, count)
                          : refuse(sequence, "'%.200s' object can't be repeated");
}

PyObject *PySequence_InPlaceRepeat(PyObject *sequence, Py_ssize_t count) {
    ssizeargfunc repeat = sequence == NULL ? NULL : SQ(sequence, sq_inplace_repeat);
    return repeat != NULL ? repeat(sequence, count) : PySequence_Repeat(sequence, count);
}

static bool count_from_start(PyObject *sequence, Py_ssize_t *index) {
    lenfunc length = SQ(sequence, sq_length);
    Py_ssize_t size = *index < 0 && length != NULL ? length(sequence) : 0;
    *index += Py_MAX(size, 0);
    return size >= 0;
}

PyObject *PySequence_GetItem(PyObject *sequence, Py_ssize_t index) {
    if (sequence == NULL) {
        return cpy_null_argument();
    }
    ssizeargfunc item = SQ(sequence, sq_item);
    if (item == NULL) {
        return not_a_sequence(sequence, "'%.200s' object does not support indexing");
    }
    return count_from_start(sequence, &index) ? item(sequence, index) : NULL;
}

int PySequence_SetItem(PyObject *sequence, Py_ssize_t index, PyObject *value) {
    if (sequence == NULL) {
        return cpy_status(cpy_null_argument());
    }
    ssizeobjargproc assign = SQ(sequence, sq_ass_item);
    if (assign == NULL) {
        return cpy_status(
            refuse(sequence, CPY_SLOT(sequence, tp_as_mapping, mp_ass_subscript) != NULL
                                 ? "%.200s is not a sequence"
                             : value != NULL ? "'%.200s' object does not support item assignment"
                                             : "'%.200s' object doesn't support item deletion"));
    }
    return count_from_start(sequence, &index) ? assign(sequence, index, value) : -1;
}

int PySequence_DelItem(PyObject *sequence, Py_ssize_t index) {
    return PySequence_SetItem(sequence, index, NULL);
}

PyObject *PySequence_GetSlice(PyObject *sequence, Py_ssize_t start, Py_ssize_t stop) {
    PyObject *result = PyMapping_Check(sequence)
                           ? _PySlice_FromIndices(start, stop)
                           : refuse(sequence, "'%.200s' object is unsliceable");
    if (result != NULL) {
        Py_SETREF(result, PyObject_GetItem(sequence, result));
    }
    return result;
}

int PySequence_SetSlice(PyObject *sequence, Py_ssize_t start, Py_ssize_t stop, PyObject *value) {
    objobjargproc assign = CPY_SLOT(sequence, tp_as_mapping, mp_ass_subscript);
    PyObject *slice =
        assign != NULL
            ? _PySlice_FromIndices(start, stop)
            : refuse(sequence, value != NULL ? "'%.200s' object doesn't support slice assignment"
                                             : "'%.200s' object doesn't support slice deletion");
    int status = slice == NULL ? -1 : assign(sequence, slice, value);
    Py_XDECREF(slice);
    return status;
}

int PySequence_DelSlice(PyObject *sequence, Py_ssize_t start, Py_ssize_t stop) {
    return PySequence_SetSlice(sequence, start, stop, NULL);
}

PyObject *PySequence_List(PyObject *iterable) {
    PyObject *list = iterable == NULL ? cpy_null_argument() : PyList_New(0);
    if (list != NULL && cpy_for_each(iterable, PyList_Append, list) < 0) {
        Py_CLEAR(list);
    }
    return list;
}

PyObject *PySequence_Tuple(PyObject *iterable) {
    if (iterable != NULL && PyTuple_CheckExact(iterable)) {
        return Py_NewRef(iterable);
    }
    PyObject *result = iterable != NULL && PyList_CheckExact(iterable) ? Py_NewRef(iterable)
                                                                       : PySequence_List(iterable);
    if (result != NULL) {
        Py_SETREF(result, PyList_AsTuple(result));
    }
    return result;
}

/* Replaces the usual complaint about what is not iterable. */
static PyObject *iterate_or_say(PyObject *iterable, const char *format, const char *detail) {
    PyObject *iterator = PyObject_GetIter(iterable);
    return iterator == NULL && cpy_catch(PyExc_TypeError)
               ? PyErr_Format(PyExc_TypeError, format, detail)
               : iterator;
}

PyObject *PySequence_Fast(PyObject *iterable, const char *message) {
    if (iterable == NULL) {
        return cpy_null_argument();
    }
    if (PyList_CheckExact(iterable) || PyTuple_CheckExact(iterable)) {
        return Py_NewRef(iterable);
    }
    PyObject *result = iterate_or_say(iterable, "%s", message);
    if (result != NULL) {
        Py_SETREF(result, PySequence_List(result));
    }
    return result;
}

/* Returns how many items equal the value. With `first`, stops at one and stores its index. */
static Py_ssize_t search(PyObject *iterable, PyObject *value, Py_ssize_t *first) {
    PyObject *iterator = iterate_or_say(iterable, "argument of type '%.200s' is not iterable",
                                        cpy_type_name(iterable)),
             *item;
    Py_ssize_t count = 0;
    for (Py_ssize_t index = 0; iterator != NULL && (item = PyIter_Next(iterator)) != NULL;
         index++) {
        int equal = PyObject_RichCompareBool(item, value, Py_EQ);
        Py_DECREF(item);
        count += equal > 0;
        if (equal > 0 && first != NULL) {
            *first = index;
        }
        if (equal < 0 || (equal > 0 && first != NULL)) {
            break;
        }
    }
    Py_XDECREF(iterator);
    return PyErr_Occurred() ? -1 : count;
}

Py_ssize_t PySequence_Count(PyObject *iterable, PyObject *value) {
    return search(iterable, value, NULL);
}

Py_ssize_t PySequence_Index(PyObject *iterable, PyObject *value) {
    Py_ssize_t index = -1;
    return search(iterable, value, &index) == 0
               ? cpy_fail(PyExc_ValueError, "sequence.index(x): x not in sequence")
               : index;
}

int PySequence_Contains(PyObject *iterable, PyObject *value) {
    objobjproc contains = SQ(iterable, sq_contains);
    Py_ssize_t index;
    return contains != NULL ? contains(iterable, value) : (int)search(iterable, value, &index);
}
