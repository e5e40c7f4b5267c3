/* Getting and setting attributes. */
#include "internal.h"

int cpy_check_attribute_name(PyObject *name) {
    return PyUnicode_Check(name)
               ? 0
               : cpy_fail(PyExc_TypeError, "attribute name must be string, not '%.200s'",
                          cpy_type_name(name));
}

static PyObject *no_attribute(PyObject *object, PyObject *name) {
    return PyErr_Format(PyExc_AttributeError, "'%.100s' object has no attribute '%U'",
                        cpy_type_name(object), name);
}

static PyObject *get_attribute(PyObject *object, PyObject *name) {
    PyTypeObject *type = Py_TYPE(object);
    if (cpy_check_attribute_name(name) < 0) {
        return NULL;
    }
    if (type->tp_getattro != NULL) {
        return type->tp_getattro(object, name);
    }
    if (type->tp_getattr == NULL) {
        return no_attribute(object, name);
    }
    const char *text = PyUnicode_AsUTF8(name);
    return text == NULL ? NULL : type->tp_getattr(object, (char *)text);
}

PyObject *PyObject_GetAttr(PyObject *object, PyObject *name) {
    cpy_add_builtin_methods();
    PyObject *value = get_attribute(object, name);
    if (POST_UNLIKELY(value == NULL) && PyErr_ExceptionMatches(PyExc_AttributeError)) {
        PyAttributeErrorObject *error = (PyAttributeErrorObject *)PyErr_GetRaisedException();
        if (error->name == NULL && error->obj == NULL) {
            error->name = Py_NewRef(name);
            error->obj = Py_NewRef(object);
        }
        PyErr_SetRaisedException((PyObject *)error);
    }
    return value;
}

int PyObject_SetAttr(PyObject *object, PyObject *name, PyObject *value) {
    PyTypeObject *type = Py_TYPE(object);
    if (cpy_check_attribute_name(name) < 0) {
        return -1;
    }
    if (type->tp_setattro != NULL) {
        return type->tp_setattro(object, name, value);
    }
    if (type->tp_setattr == NULL) {
        return cpy_fail(PyExc_TypeError, "'%.100s' object has only read-only attributes (%s .%U)",
                        type->tp_name, value == NULL ? "del" : "assign to", name);
    }
    const char *text = PyUnicode_AsUTF8(name);
    return text == NULL ? -1 : type->tp_setattr(object, (char *)text, value);
}

PyObject *cpy_get_attribute(PyObject *object, const char *name) {
    PyObject *key = PyUnicode_FromString(name);
    PyObject *value = key == NULL ? NULL : get_attribute(object, key);
    Py_XDECREF(key);
    return value;
}

PyObject *PyObject_GetAttrString(PyObject *object, const char *name) {
    cpy_add_builtin_methods();
    return cpy_get_attribute(object, name);
}

int PyObject_SetAttrString(PyObject *object, const char *name, PyObject *value) {
    PyObject *key = PyUnicode_FromString(name);
    int status = key == NULL ? -1 : PyObject_SetAttr(object, key, value);
    Py_XDECREF(key);
    return status;
}

int cpy_was_found(PyObject *value) {
    if (value == NULL) {
        PyErr_Clear();
    }
    return cpy_status(value) == 0;
}

int PyObject_HasAttr(PyObject *object, PyObject *name) {
    PyObject *value;
    return _PyObject_LookupAttr(object, name, &value) != 0 && cpy_was_found(value);
}
int PyObject_HasAttrString(PyObject *object, const char *name) {
    PyObject *key = PyUnicode_FromString(name);
    int found = key != NULL && PyObject_HasAttr(object, key);
    return cpy_was_found(key) && found;
}

static int optional(PyObject *value) {
    return value != NULL ? 1 : cpy_catch(PyExc_AttributeError) ? 0 : -1;
}

int _PyObject_LookupAttr(PyObject *object, PyObject *name, PyObject **result) {
    cpy_add_builtin_methods();
    if (Py_TYPE(object)->tp_getattro != PyObject_GenericGetAttr) {
        return optional(*result = get_attribute(object, name));
    }
    *result = _PyObject_GenericGetAttrWithDict(object, name, NULL, true);
    return *result != NULL ? 1 : PyErr_Occurred() ? -1 : 0;
}

int cpy_optional_attribute(PyObject *object, const char *name, PyObject **result) {
    return optional(*result = cpy_get_attribute(object, name));
}

PyObject *cpy_bind(PyObject *attribute, PyObject *instance, PyTypeObject *type) {
    descrgetfunc get = Py_TYPE(attribute)->tp_descr_get;
    Py_INCREF(attribute);
    if (get != NULL) {
        Py_SETREF(attribute, get(attribute, instance, (PyObject *)type));
    }
    return attribute;
}

PyObject *cpy_special_method(PyObject *object, const char *name) {
    PyObject *key = PyUnicode_InternFromString(name);
    PyObject *method = key == NULL ? NULL : cpy_type_lookup(Py_TYPE(object), key);
    return method == NULL ? NULL : cpy_bind(method, object, Py_TYPE(object));
}

PyObject *cpy_call_special(PyObject *object, PyObject *name, PyObject *const *args, size_t count) {
    enum { ARGUMENTS_MAX = 3 };
    PyObject *method = cpy_type_lookup(Py_TYPE(object), name),
             *vector[1 + ARGUMENTS_MAX] = {object};
    if (method == NULL) {
        return NULL;
    }
    for (size_t index = 0; index < count; index++) {
        vector[1 + index] = args[index];
    }
    bool unbound = PyType_HasFeature(Py_TYPE(method), Py_TPFLAGS_METHOD_DESCRIPTOR);
    method = unbound ? Py_NewRef(method) : cpy_bind(method, object, Py_TYPE(object));
    if (method != NULL) {
        Py_SETREF(method, PyObject_Vectorcall(method, vector + !unbound, count + unbound, NULL));
    }
    return method;
}

PyObject **_PyObject_GetDictPtr(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    Py_ssize_t offset = type->tp_dictoffset;
    if (PyType_HasFeature(type, Py_TPFLAGS_MANAGED_DICT)) {
        offset = CPY_MANAGED_DICT;
    } else if (offset < 0) {
        /* It counts from the end of the items. */
        Py_ssize_t count = PyLong_Check(object) ? Py_SIZE(object) >> _PyLong_NON_SIZE_BITS
                                                : Py_ABS(Py_SIZE(object));
        Py_ssize_t size = type->tp_basicsize + count * type->tp_itemsize;
        offset += (size + SIZEOF_VOID_P - 1) & -SIZEOF_VOID_P;
    }
    return offset == 0 ? NULL : (PyObject **)((char *)object + offset);
}

/* With `suppress`, a missing attribute is null without an error. */
PyObject *_PyObject_GenericGetAttrWithDict(PyObject *object, PyObject *name, PyObject *dict,
                                           int suppress) {
    if (cpy_check_attribute_name(name) < 0) {
        return NULL;
    }
    PyObject *inherited = cpy_type_lookup(Py_TYPE(object), name);
    if (inherited == NULL || Py_TYPE(inherited)->tp_descr_set == NULL ||
        Py_TYPE(inherited)->tp_descr_get == NULL) {
        if (dict == NULL && Py_TYPE(object)->tp_dictoffset != 0) {
            dict = *_PyObject_GetDictPtr(object);
        }
        uintptr_t epoch = cpy_type_epoch;
        PyObject *own = dict == NULL ? NULL : PyDict_GetItemWithError(dict, name);
        if (own != NULL) {
            return Py_NewRef(own);
        }
        /* Comparing keys may have run any code. */
        inherited = epoch == cpy_type_epoch ? inherited : cpy_type_lookup(Py_TYPE(object), name);
    }
    if (inherited == NULL) {
        return suppress ? NULL : no_attribute(object, name);
    }
    PyObject *value = cpy_bind(inherited, object, Py_TYPE(object));
    if (value == NULL && suppress) {
        cpy_catch(PyExc_AttributeError);
    }
    return value;
}

PyObject *PyObject_GenericGetAttr(PyObject *object, PyObject *name) {
    return _PyObject_GenericGetAttrWithDict(object, name, NULL, false);
}

int PyObject_GenericSetAttr(PyObject *object, PyObject *name, PyObject *value) {
    return _PyObject_GenericSetAttrWithDict(object, name, value, NULL);
}

int _PyObject_GenericSetAttrWithDict(PyObject *object, PyObject *name, PyObject *value,
                                     PyObject *given) {
    if (cpy_check_attribute_name(name) < 0) {
        return -1;
    }
    PyObject *inherited = cpy_type_lookup(Py_TYPE(object), name);
    if (inherited != NULL && Py_TYPE(inherited)->tp_descr_set != NULL) {
        Py_INCREF(inherited);
        int status = Py_TYPE(inherited)->tp_descr_set(inherited, object, value);
        Py_DECREF(inherited);
        return status;
    }
    PyObject **dict = given != NULL ? &given : _PyObject_GetDictPtr(object);
    if (dict == NULL && inherited != NULL) {
        return cpy_fail(PyExc_AttributeError, "'%.100s' object attribute '%U' is read-only",
                        cpy_type_name(object), name);
    }
    if (dict == NULL) {
        return cpy_status(no_attribute(object, name));
    }
    if (*dict == NULL && (*dict = PyDict_New()) == NULL) {
        return -1;
    }
    if (value != NULL) {
        return PyDict_SetItem(*dict, name, value);
    }
    int status = PyDict_DelItem(*dict, name);
    return status < 0 && cpy_catch(PyExc_KeyError)
               ? cpy_fail(
                     PyExc_AttributeError,
                     PyType_Check(object) ? "type object '%.100s' has no attribute '%U'"
                                          : "'%.100s' object has no attribute '%U'",
                     (PyType_Check(object) ? (PyTypeObject *)object : Py_TYPE(object))->tp_name,
                     name)
               : status;
}

static PyObject **required_dict(PyObject *object) {
    PyObject **dict = _PyObject_GetDictPtr(object);
    if (dict == NULL) {
        PyErr_SetString(PyExc_AttributeError, "This object has no __dict__");
    }
    return dict;
}

PyObject *PyObject_GenericGetDict(PyObject *object, void *Py_UNUSED(context)) {
    PyObject **dict = required_dict(object);
    if (dict != NULL && *dict == NULL) {
        *dict = PyDict_New();
    }
    return dict == NULL ? NULL : Py_XNewRef(*dict);
}

int PyObject_GenericSetDict(PyObject *object, PyObject *value, void *Py_UNUSED(context)) {
    PyObject **dict = required_dict(object);
    if (dict == NULL) {
        return -1;
    }
    if (value == NULL) {
        return cpy_fail(PyExc_TypeError, "cannot delete __dict__");
    }
    if (!PyDict_Check(value)) {
        return cpy_fail(PyExc_TypeError, "__dict__ must be set to a dictionary, not a '%.200s'",
                        cpy_type_name(value));
    }
    Py_XSETREF(*dict, Py_NewRef(value));
    return 0;
}

int _PyObject_VisitManagedDict(PyObject *object, visitproc visit, void *arg) {
    if (PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_MANAGED_DICT)) {
        Py_VISIT(*_PyObject_GetDictPtr(object));
    }
    return 0;
}

void _PyObject_ClearManagedDict(PyObject *object) {
    if (PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_MANAGED_DICT)) {
        Py_CLEAR(*_PyObject_GetDictPtr(object));
    }
}
