/* The iterator protocol, and the iterators over sequences and callables. */
#include "internal.h"

int PyIter_Check(PyObject *object) {
    return Py_TYPE(object)->tp_iternext != NULL &&
           Py_TYPE(object)->tp_iternext != _PyObject_NextNotImplemented;
}

PyObject *_PyObject_NextNotImplemented(PyObject *object) {
    return PyErr_Format(PyExc_TypeError, "'%.200s' object is not iterable", cpy_type_name(object));
}

PyObject *PyObject_SelfIter(PyObject *object) { return Py_NewRef(object); }

PyObject *PyObject_GetIter(PyObject *object) {
    getiterfunc iter = Py_TYPE(object)->tp_iter;
    if (iter == NULL) {
        return PySequence_Check(object)
                   ? PySeqIter_New(object)
                   : PyErr_Format(PyExc_TypeError, "'%.200s' object is not iterable",
                                  cpy_type_name(object));
    }
    PyObject *iterator = iter(object);
    if (iterator != NULL && !PyIter_Check(iterator)) {
        Py_SETREF(iterator,
                  PyErr_Format(PyExc_TypeError, "iter() returned non-iterator of type '%.100s'",
                               cpy_type_name(iterator)));
    }
    return iterator;
}

PyObject *PyIter_Next(PyObject *iterator) {
    PyObject *item = Py_TYPE(iterator)->tp_iternext(iterator);
    if (item == NULL) {
        cpy_catch(PyExc_StopIteration);
    }
    return item;
}

int cpy_for_each(PyObject *iterable, int (*action)(PyObject *context, PyObject *item),
                 PyObject *context) {
    PyObject *iterator = PyObject_GetIter(iterable);
    int result = iterator == NULL ? -1 : 0;
    while (result == 0) {
        PyObject *item = PyIter_Next(iterator);
        if (item == NULL) {
            result = PyErr_Occurred() ? -1 : 0;
            break;
        }
        result = action(context, item);
        Py_DECREF(item);
    }
    Py_XDECREF(iterator);
    return result;
}

PyObject *cpy_iterator_new(PyTypeObject *kind, PyTypeObject *base, PyObject *source) {
    cpy_iterator *iterator = PyObject_New(cpy_iterator, kind);
    if (iterator != NULL) {
        *iterator = (cpy_iterator){iterator->ob_base, Py_NewRef(source), base, 0, 0, 0, false};
    }
    return (PyObject *)iterator;
}

void cpy_iterator_dealloc(PyObject *self) {
    Py_XDECREF(((cpy_iterator *)self)->source);
    cpy_free_object(self);
}

PyObject *cpy_iterator_next(PyObject *self) {
    cpy_iterator *iterator = (cpy_iterator *)self;
    PySequenceMethods *slots = iterator->base->tp_as_sequence;
    if (iterator->source != NULL && iterator->position < slots->sq_length(iterator->source)) {
        return slots->sq_item(iterator->source, iterator->position++);
    }
    Py_CLEAR(iterator->source);
    return NULL;
}

static PyObject *remaining(PyObject *self, PyObject *Py_UNUSED(args)) {
    cpy_iterator *iterator = (cpy_iterator *)self;
    if (iterator->source != NULL && !_PyObject_HasLen(iterator->source)) {
        return Py_NotImplemented;
    }
    Py_ssize_t size = iterator->source == NULL ? 0 : PySequence_Size(iterator->source);
    return size < 0 ? NULL : PyLong_FromSsize_t(Py_MAX(size - iterator->position, 0));
}

PyMethodDef cpy_iterator_methods[] = {CPY_METHOD("__length_hint__", remaining, METH_NOARGS), {0}};

static PyObject *next_by_index(PyObject *self) {
    cpy_iterator *iterator = (cpy_iterator *)self;
    PyObject *item =
        iterator->source == NULL ? NULL : PySequence_GetItem(iterator->source, iterator->position);
    if (item != NULL) {
        iterator->position++;
    } else if (cpy_catch(PyExc_IndexError) || cpy_catch(PyExc_StopIteration)) {
        Py_CLEAR(iterator->source);
    }
    return item;
}

PyTypeObject PySeqIter_Type = CPY_ITERATOR_TYPE("iterator", next_by_index);

PyObject *PySeqIter_New(PyObject *sequence) {
    return PySequence_Check(sequence) ? cpy_iterator_new(&PySeqIter_Type, NULL, sequence)
                                      : cpy_bad_call();
}

/* The source is a pair of the callable and the sentinel. */
static PyObject *next_by_call(PyObject *self) {
    cpy_iterator *iterator = (cpy_iterator *)self;
    PyObject *pair = Py_XNewRef(iterator->source);
    PyObject *item = pair == NULL ? NULL : PyObject_CallNoArgs(PyTuple_GET_ITEM(pair, 0));
    int ended = item == NULL ? cpy_catch(PyExc_StopIteration)
                : iterator->source == NULL
                    ? 1
                    : PyObject_RichCompareBool(PyTuple_GET_ITEM(pair, 1), item, Py_EQ);
    if (ended != 0) {
        Py_CLEAR(item);
        Py_CLEAR(iterator->source);
    }
    Py_XDECREF(pair);
    return item;
}

PyTypeObject PyCallIter_Type = CPY_ITERATOR_TYPE("callable_iterator", next_by_call);

PyObject *PyCallIter_New(PyObject *callable, PyObject *sentinel) {
    PyObject *result = PyTuple_Pack(2, callable, sentinel);
    if (result != NULL) {
        Py_SETREF(result, cpy_iterator_new(&PyCallIter_Type, NULL, result));
    }
    return result;
}

int PyAIter_Check(PyObject *object) { return CPY_SLOT(object, tp_as_async, am_anext) != NULL; }

PyObject *PyObject_GetAIter(PyObject *object) {
    unaryfunc slot = CPY_SLOT(object, tp_as_async, am_aiter);
    PyObject *iterator =
        slot != NULL ? slot(object)
                     : PyErr_Format(PyExc_TypeError, "'%.200s' object is not an async iterable",
                                    cpy_type_name(object));
    if (iterator != NULL && !PyAIter_Check(iterator)) {
        Py_SETREF(iterator, PyErr_Format(PyExc_TypeError,
                                         "aiter() returned not an async iterator of type '%.100s'",
                                         cpy_type_name(iterator)));
    }
    return iterator;
}

int _PyGen_SetStopIterationValue(PyObject *value) {
    cpy_raise(PyExc_StopIteration, PyTuple_Pack(1, value));
    return 0;
}

int _PyGen_FetchStopIterationValue(PyObject **value) {
    if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_StopIteration)) {
        return -1;
    }
    PyObject *error = PyErr_GetRaisedException();
    *value = cpy_or_none(error == NULL ? NULL : ((PyStopIterationObject *)error)->value);
    Py_XDECREF(error);
    return 0;
}

PySendResult PyIter_Send(PyObject *iterator, PyObject *value, PyObject **result) {
    sendfunc send = CPY_SLOT(iterator, tp_as_async, am_send);
    if (send != NULL) {
        return send(iterator, value, result);
    }
    *result = value == Py_None && PyIter_Check(iterator)
                  ? Py_TYPE(iterator)->tp_iternext(iterator)
                  : PyObject_CallMethodOneArg(iterator, CPY_NAME("send"), value);
    return *result != NULL                               ? PYGEN_NEXT
           : _PyGen_FetchStopIterationValue(result) == 0 ? PYGEN_RETURN
                                                         : PYGEN_ERROR;
}
