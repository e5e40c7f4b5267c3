/* Subscripts, lengths and the mapping protocol. */
#include "internal.h"

#define MP(object, slot) CPY_SLOT(object, tp_as_mapping, slot)

int PyMapping_Check(PyObject *object) { return object != NULL && MP(object, mp_subscript) != NULL; }

Py_ssize_t PyMapping_Size(PyObject *mapping) {
    if (mapping == NULL) {
        return cpy_status(cpy_null_argument());
    }
    lenfunc length = MP(mapping, mp_length);
    return length != NULL ? length(mapping)
                          : cpy_fail(PyExc_TypeError,
                                     CPY_SLOT(mapping, tp_as_sequence, sq_length) != NULL
                                         ? "%.200s is not a mapping"
                                         : "object of type '%.200s' has no len()",
                                     cpy_type_name(mapping));
}

Py_ssize_t PyObject_Size(PyObject *object) {
    lenfunc length = object == NULL ? NULL : CPY_SLOT(object, tp_as_sequence, sq_length);
    return length != NULL ? length(object) : PyMapping_Size(object);
}

int _PyObject_HasLen(PyObject *object) {
    return MP(object, mp_length) != NULL || CPY_SLOT(object, tp_as_sequence, sq_length) != NULL;
}

Py_ssize_t PyObject_LengthHint(PyObject *object, Py_ssize_t fallback) {
    cpy_add_builtin_methods();
    Py_ssize_t size = _PyObject_HasLen(object) ? PyObject_Size(object) : -1;
    if (_PyObject_HasLen(object) && (size >= 0 || !cpy_catch(PyExc_TypeError))) {
        return size;
    }
    PyObject *hint = cpy_special_method(object, "__length_hint__");
    if (hint != NULL) {
        Py_SETREF(hint, PyObject_CallNoArgs(hint));
    }
    if (hint == NULL || hint == Py_NotImplemented) {
        return !PyErr_Occurred() || cpy_catch(PyExc_TypeError) ? fallback : -1;
    }
    size = PyLong_Check(hint)
               ? PyLong_AsSsize_t(hint)
               : cpy_fail(PyExc_TypeError, "__length_hint__ must be an integer, not %.100s",
                          cpy_type_name(hint));
    Py_DECREF(hint);
    return size >= 0 || PyErr_Occurred()
               ? size
               : cpy_fail(PyExc_ValueError, "__length_hint__() should return >= 0");
}

static bool sequence_index(PyObject *key, Py_ssize_t *index) {
    if (!PyIndex_Check(key)) {
        return PyErr_Format(PyExc_TypeError, "sequence index must be integer, not '%.200s'",
                            cpy_type_name(key));
    }
    *index = PyNumber_AsSsize_t(key, PyExc_IndexError);
    return *index != -1 || !PyErr_Occurred();
}

PyObject *PyObject_GetItem(PyObject *object, PyObject *key) {
    Py_ssize_t index = 0;
    if (object == NULL || key == NULL) {
        return cpy_null_argument();
    }
    if (PyMapping_Check(object)) {
        return Py_TYPE(object)->tp_as_mapping->mp_subscript(object, key);
    }
    if (PySequence_Check(object)) {
        return sequence_index(key, &index) ? PySequence_GetItem(object, index) : NULL;
    }
    if (object == (PyObject *)&PyType_Type && cpy_late.generic_alias != NULL) {
        return cpy_late.generic_alias(object, key);
    }
    PyObject *method = Py_None;
    if (PyType_Check(object) && cpy_optional_attribute(object, "__class_getitem__", &method) < 0) {
        return NULL;
    }
    if (method != NULL && method != Py_None) {
        return cpy_then_with(method, PyObject_CallOneArg, key);
    }
    return PyType_Check(object)
               ? PyErr_Format(PyExc_TypeError, "type '%.200s' is not subscriptable",
                              ((PyTypeObject *)object)->tp_name)
               : PyErr_Format(PyExc_TypeError, "'%.200s' object is not subscriptable",
                              cpy_type_name(object));
}

/* A null value deletes. */
static int assign(PyObject *object, PyObject *key, PyObject *value) {
    Py_ssize_t index = 0;
    if (object == NULL || key == NULL) {
        return cpy_status(cpy_null_argument());
    }
    objobjargproc slot = MP(object, mp_ass_subscript);
    if (slot != NULL) {
        return slot(object, key, value);
    }
    PySequenceMethods *sequence = Py_TYPE(object)->tp_as_sequence;
    if (sequence != NULL && (PyIndex_Check(key) || sequence->sq_ass_item != NULL)) {
        return sequence_index(key, &index) ? PySequence_SetItem(object, index, value) : -1;
    }
    return cpy_fail(PyExc_TypeError, "'%.200s' object does not support item %s",
                    cpy_type_name(object), value != NULL ? "assignment" : "deletion");
}

int PyObject_SetItem(PyObject *object, PyObject *key, PyObject *value) {
    return value == NULL ? cpy_status(cpy_null_argument()) : assign(object, key, value);
}
int PyObject_DelItem(PyObject *object, PyObject *key) { return assign(object, key, NULL); }

PyObject *PyMapping_GetItemString(PyObject *mapping, const char *key) {
    PyObject *result = PyUnicode_FromString(key);
    Py_XSETREF(result, PyObject_GetItem(mapping, result));
    return result;
}

int PyMapping_SetItemString(PyObject *mapping, const char *key, PyObject *value) {
    PyObject *text = PyUnicode_FromString(key);
    int status = PyObject_SetItem(mapping, text, value);
    Py_XDECREF(text);
    return status;
}

int PyObject_DelItemString(PyObject *object, const char *key) {
    PyObject *text = PyUnicode_FromString(key);
    int status = PyObject_DelItem(object, text);
    Py_XDECREF(text);
    return status;
}

int PyMapping_HasKey(PyObject *mapping, PyObject *key) {
    return cpy_was_found(PyObject_GetItem(mapping, key));
}
int PyMapping_HasKeyString(PyObject *mapping, const char *key) {
    return cpy_was_found(PyMapping_GetItemString(mapping, key));
}

static PyObject *listed(PyObject *mapping, const char *method, unaryfunc of_dict) {
    if (mapping == NULL) {
        return cpy_null_argument();
    }
    /* A subclass of dict inherits no methods in a program that has not linked them. */
    if (PyDict_CheckExact(mapping) ||
        (PyDict_Check(mapping) && !cpy_was_found(cpy_get_attribute(mapping, method)))) {
        return of_dict(mapping);
    }
    PyObject *result = cpy_get_attribute(mapping, method);
    if (result != NULL) {
        Py_SETREF(result, PyObject_CallNoArgs(result));
    }
    if (result != NULL && !PyList_CheckExact(result)) {
        Py_SETREF(result, PySequence_List(result));
    }
    return result;
}

PyObject *PyMapping_Keys(PyObject *mapping) { return listed(mapping, "keys", PyDict_Keys); }
PyObject *PyMapping_Values(PyObject *mapping) { return listed(mapping, "values", PyDict_Values); }
PyObject *PyMapping_Items(PyObject *mapping) { return listed(mapping, "items", PyDict_Items); }
