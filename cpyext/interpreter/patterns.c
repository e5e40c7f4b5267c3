/* Mapping and class patterns. */
#include "interpreter.h"

/* Takes over both lists, either of which may be null. */
static PyObject *finish(PyObject *parts, PyObject *seen) {
    Py_XDECREF(seen);
    return parts != NULL ? cpy_then(parts, PyList_AsTuple) : PyErr_Occurred() ? NULL : Py_None;
}

/* 1 if the set has it already. */
static int was_seen(PyObject *seen, PyObject *key) {
    int found = PySet_Contains(seen, key);
    return found != 0 ? found : PySet_Add(seen, key);
}

/* It asks `get`, so that a `defaultdict` gains no key. */
PyObject *cpy_match_keys(PyObject *subject, PyObject *keys) {
    PyObject *seen = PySet_New(NULL), *values = seen == NULL ? NULL : PyList_New(0);
    for (Py_ssize_t index = 0; values != NULL && index < COUNT(keys); index++) {
        PyObject *key = ITEM(keys, index);
        int is_repeated = was_seen(seen, key);
        PyObject *value =
            is_repeated > 0
                ? PyErr_Format(PyExc_ValueError, "mapping pattern checks duplicate key (%R)", key)
            : is_repeated < 0
                ? NULL
                : PyObject_CallMethodObjArgs(subject, CPY_NAME("get"), key, seen, NULL);
        if (value == seen) {
            Py_CLEAR(value);
        }
        cpy_append_owned(&values, value);
    }
    return finish(values, seen);
}

static PyObject *attribute_for(PyObject *subject, PyTypeObject *type, PyObject *name,
                               PyObject *seen) {
    if (!PyUnicode_CheckExact(name)) {
        return PyErr_Format(PyExc_TypeError, "__match_args__ elements must be strings (got %s)",
                            cpy_type_name(name));
    }
    int is_repeated = was_seen(seen, name);
    PyObject *value = NULL;
    if (is_repeated > 0) {
        PyErr_Format(PyExc_TypeError, "%s() got multiple sub-patterns for attribute %R",
                     type->tp_name, name);
    } else if (is_repeated == 0) {
        _PyObject_LookupAttr(subject, name, &value);
    }
    return value;
}

/* These classes match their one positional pattern with the subject itself. */
static bool matches_self(PyTypeObject *type) {
    unsigned long flags = Py_TPFLAGS_LONG_SUBCLASS | Py_TPFLAGS_LIST_SUBCLASS |
                          Py_TPFLAGS_TUPLE_SUBCLASS | Py_TPFLAGS_BYTES_SUBCLASS |
                          Py_TPFLAGS_UNICODE_SUBCLASS | Py_TPFLAGS_DICT_SUBCLASS;
    return (type->tp_flags & flags) || (type->_lineage != 0 && type->_lineage != _Py_OF_Complex);
}

/* A tuple, with None for the subject itself. */
static PyObject *positional_names(PyTypeObject *type, int count) {
    PyObject *names = NULL;
    if (count != 0 &&
        _PyObject_LookupAttr((PyObject *)type, CPY_NAME("__match_args__"), &names) < 0) {
        return NULL;
    }
    if (names != NULL && !PyTuple_CheckExact(names)) {
        Py_SETREF(names, PyErr_Format(PyExc_TypeError, "%s.__match_args__ must be a tuple (got %s)",
                                      type->tp_name, cpy_type_name(names)));
        return NULL;
    }
    Py_ssize_t most = names != NULL ? COUNT(names) : matches_self(type);
    if (count > most) {
        Py_XDECREF(names);
        return PyErr_Format(PyExc_TypeError, "%s() accepts %zd positional sub-pattern%s (%d given)",
                            type->tp_name, most, most == 1 ? "" : "s", count);
    }
    return names != NULL ? names : Py_None;
}

PyObject *cpy_match_class(PyObject *subject, PyObject *class, int count, PyObject *names) {
    if (!PyType_Check(class)) {
        return PyErr_Format(PyExc_TypeError, "called match pattern must be a class");
    }
    PyTypeObject *type = (PyTypeObject *)class;
    PyObject *first =
        PyObject_IsInstance(subject, class) > 0 ? positional_names(type, count) : NULL;
    PyObject *seen = first == NULL ? NULL : PySet_New(NULL);
    PyObject *parts = seen == NULL ? NULL : PyList_New(0);
    for (Py_ssize_t index = 0; parts != NULL && index < count + COUNT(names); index++) {
        cpy_append_owned(
            &parts, index >= count ? attribute_for(subject, type, ITEM(names, index - count), seen)
                    : first == Py_None ? Py_NewRef(subject)
                                       : attribute_for(subject, type, ITEM(first, index), seen));
    }
    Py_XDECREF(first);
    return finish(parts, seen);
}
