/* enumerate, reversed, filter, map and zip. */
#include "internal.h"

typedef struct {
    PyObject ob_base;
    PyObject *source; /* an iterator, or a tuple of them */
    PyObject *detail; /* the count, the function, or whether a zip is strict */
} adapter;

#define ADAPTER(object) ((adapter *)(object))
#define ADAPTER_TYPE(name, next, new, methods)                                                     \
    {CPY_TYPE(name, sizeof(adapter), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),                    \
     CPY_ALL_FIELDS,                                                                               \
     .tp_iter = PyObject_SelfIter,                                                                 \
     .tp_iternext = (next),                                                                        \
     .tp_methods = (methods),                                                                      \
     .tp_new = (new)}

/* Takes over `source`, which may be null. */
static PyObject *adapt(PyTypeObject *type, PyObject *source, PyObject *detail) {
    PyObject *self = source == NULL ? NULL : type->tp_alloc(type, 0);
    if (self != NULL) {
        ADAPTER(self)->source = Py_NewRef(source);
        ADAPTER(self)->detail = Py_NewRef(detail);
    }
    Py_XDECREF(source);
    return self;
}

/* Adapters may be nested deeply. */
static PyObject *next_of(PyObject *iterator) {
    return Py_EnterRecursiveCall(" while iterating") ? NULL : PyIter_Next(iterator);
}

static PyObject *enumerate_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *iterable, *start = Py_False;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|O:enumerate",
                                     CPY_KEYWORDS("iterable", "start"), &iterable, &start) ||
        (start = PyNumber_Index(start)) == NULL) {
        return NULL;
    }
    Py_SETREF(start, adapt(type, PyObject_GetIter(iterable), start));
    return start;
}

static PyObject *enumerate_next(PyObject *self) {
    PyObject *item = next_of(ADAPTER(self)->source), *index = ADAPTER(self)->detail;
    PyObject *following = item == NULL ? NULL : PyNumber_Add(index, Py_True),
             *pair = following == NULL ? NULL : PyTuple_Pack(2, index, item);
    if (following != NULL) {
        Py_SETREF(ADAPTER(self)->detail, following);
    }
    Py_XDECREF(item);
    return pair;
}

static PyMethodDef enumerate_methods[] = {CPY_CLASS_GETITEM, {0}};

PyTypeObject PyEnum_Type =
    ADAPTER_TYPE("enumerate", enumerate_next, enumerate_new, enumerate_methods);

static PyObject *filter_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *function, *iterable;
    return _PyArg_NoKeywords("filter", kwargs) &&
                   PyArg_UnpackTuple(args, "filter", 2, 2, &function, &iterable)
               ? adapt(type, PyObject_GetIter(iterable), function)
               : NULL;
}

static PyObject *filter_next(PyObject *self) {
    for (PyObject *item, *test = ADAPTER(self)->detail;
         (item = next_of(ADAPTER(self)->source)) != NULL;) {
        int kept =
            test == Py_None ? PyObject_IsTrue(item) : cpy_truth_of(PyObject_CallOneArg(test, item));
        if (kept > 0) {
            return item;
        }
        Py_DECREF(item);
        if (kept < 0) {
            break;
        }
    }
    return NULL;
}

PyTypeObject PyFilter_Type = ADAPTER_TYPE("filter", filter_next, filter_new, NULL);

/* Applies the function to each item from `first` on. If one gives null, `*stop` says which. */
static PyObject *map_tuple(PyObject *items, Py_ssize_t first, unaryfunc function,
                           Py_ssize_t *stop) {
    PyObject *result = PyTuple_New(Py_SIZE(items) - first);
    for (*stop = 0; result != NULL && *stop < Py_SIZE(result); ++*stop) {
        if ((PyTuple_GET_ITEM(result, *stop) = function(PyTuple_GET_ITEM(items, first + *stop))) ==
            NULL) {
            Py_DECREF(result);
            return NULL;
        }
    }
    return result;
}

static PyObject *map_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    if (!_PyArg_NoKeywords("map", kwargs)) {
        return NULL;
    }
    return Py_SIZE(args) < 2
               ? PyErr_Format(PyExc_TypeError, "map() must have at least two arguments.")
               : adapt(type, map_tuple(args, 1, PyObject_GetIter, &(Py_ssize_t){0}),
                       PyTuple_GET_ITEM(args, 0));
}

static PyObject *map_next(PyObject *self) {
    PyObject *result = map_tuple(ADAPTER(self)->source, 0, next_of, &(Py_ssize_t){0});
    if (result != NULL) {
        Py_SETREF(result, PyObject_Call(ADAPTER(self)->detail, result, NULL));
    }
    return result;
}

PyTypeObject PyMap_Type = ADAPTER_TYPE("map", map_next, map_new, NULL);

static PyObject *zip_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    int strict = false;
    return PyArg_ParseTupleAndKeywords(PyTuple_New(0), kwargs, "|$p:zip", CPY_KEYWORDS("strict"),
                                       &strict)
               ? adapt(type, map_tuple(args, 0, PyObject_GetIter, &(Py_ssize_t){0}),
                       cpy_bool(strict))
               : NULL;
}

static PyObject *uneven(Py_ssize_t index, const char *how) {
    return PyErr_Format(PyExc_ValueError, "zip() argument %zd is %s than argument%s%zd", index + 1,
                        how, index == 1 ? " " : "s 1-", index);
}

static PyObject *zip_next(PyObject *self) {
    PyObject *sources = ADAPTER(self)->source;
    Py_ssize_t stop = 0;
    PyObject *result = Py_SIZE(sources) == 0 ? NULL : map_tuple(sources, 0, next_of, &stop);
    if (result != NULL || ADAPTER(self)->detail != Py_True || PyErr_Occurred()) {
        return result;
    }
    if (stop > 0) {
        return uneven(stop, "shorter");
    }
    for (Py_ssize_t index = 1; index < Py_SIZE(sources) && !PyErr_Occurred(); index++) {
        if (cpy_status(next_of(PyTuple_GET_ITEM(sources, index))) == 0) {
            uneven(index, "longer");
        }
    }
    return NULL;
}

PyTypeObject PyZip_Type = ADAPTER_TYPE("zip", zip_next, zip_new, NULL);

/* The position is how many items are left. */
static PyObject *reverse(PyTypeObject *type, PyObject *sequence) {
    Py_ssize_t size = PySequence_Size(sequence);
    cpy_iterator *iterator = size < 0 ? NULL : (cpy_iterator *)type->tp_alloc(type, 0);
    if (iterator != NULL) {
        iterator->source = Py_NewRef(sequence);
        iterator->position = size;
    }
    return (PyObject *)iterator;
}

PyObject *cpy_reversed_list(PyObject *list, PyObject *Py_UNUSED(unused)) {
    return reverse(&PyListRevIter_Type, list);
}

static PyObject *reversed_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *sequence, *name = CPY_NAME("__reversed__");
    if (!_PyArg_NoKeywords("reversed", kwargs) ||
        !PyArg_UnpackTuple(args, "reversed", 1, 1, &sequence)) {
        return NULL;
    }
    PyObject *own = _PyType_Lookup(Py_TYPE(sequence), name);
    if (own == Py_None || (own == NULL && !PySequence_Check(sequence))) {
        return PyErr_Format(PyExc_TypeError, "'%.200s' object is not reversible",
                            cpy_type_name(sequence));
    }
    return own != NULL ? cpy_call_special(sequence, name, NULL, 0) : reverse(type, sequence);
}

static PyObject *reversed_next(PyObject *self) {
    cpy_iterator *iterator = (cpy_iterator *)self;
    PyObject *item =
        iterator->position == 0 ? NULL : PySequence_GetItem(iterator->source, --iterator->position);
    if (item == NULL) {
        (void)(cpy_catch(PyExc_IndexError) || cpy_catch(PyExc_StopIteration));
        iterator->position = 0;
        Py_CLEAR(iterator->source);
    }
    return item;
}

static PyObject *reversed_remaining(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromSsize_t(((cpy_iterator *)self)->position);
}

static PyMethodDef reversed_methods[] = {
    CPY_METHOD("__length_hint__", reversed_remaining, METH_NOARGS), {0}};

#define REVERSED_TYPE(name, flags, new)                                                            \
    {CPY_TYPE(name, sizeof(cpy_iterator), (flags) | Py_TPFLAGS_HAVE_GC),                           \
     .tp_dealloc = cpy_iterator_dealloc,                                                           \
     .tp_traverse = cpy_traverse_first,                                                            \
     .tp_iter = PyObject_SelfIter,                                                                 \
     .tp_iternext = reversed_next,                                                                 \
     .tp_methods = reversed_methods,                                                               \
     .tp_new = (new)}

PyTypeObject PyReversed_Type = REVERSED_TYPE("reversed", Py_TPFLAGS_BASETYPE, reversed_new);
PyTypeObject PyListRevIter_Type = REVERSED_TYPE("list_reverseiterator", 0, NULL);
