/* The descriptors of methods, members and computed attributes. */
#include "classes.h"

PyObject *cpy_descriptor_new(PyTypeObject *kind, PyTypeObject *owner, const char *name,
                             const char *doc, const void *definition) {
    PyObject *interned = PyUnicode_InternFromString(name);
    cpy_descriptor *descriptor = interned == NULL ? NULL : PyObject_New(cpy_descriptor, kind);
    if (descriptor != NULL) {
        *descriptor = (cpy_descriptor){
            descriptor->ob_base, owner, interned, NULL, definition, NULL, name, doc, NULL};
        Py_INCREF(owner);
    }
    return (PyObject *)descriptor;
}

int cpy_descriptor_check(cpy_descriptor *descriptor, PyObject *instance) {
    if (PyObject_TypeCheck(instance, descriptor->owner)) {
        return 0;
    }
    return cpy_fail(PyExc_TypeError,
                    "descriptor '%s' for '%.100s' objects doesn't apply to a '%.100s' object",
                    descriptor->name, descriptor->owner->tp_name, cpy_type_name(instance));
}

static void *definition_of(PyObject *self) { return (void *)((cpy_descriptor *)self)->definition; }

static PyObject *descriptor_repr(PyObject *self) {
    cpy_descriptor *descriptor = (cpy_descriptor *)self;
    const char *kind = Py_IS_TYPE(self, &PyMemberDescr_Type)   ? "member"
                       : Py_IS_TYPE(self, &PyGetSetDescr_Type) ? "attribute"
                                                               : "method";
    return PyUnicode_FromFormat("<%s '%s' of '%s' objects>", kind, descriptor->name,
                                descriptor->owner->tp_name);
}

static PyObject *descriptor_name(PyObject *self, void *Py_UNUSED(context)) {
    return PyDescr_NAME(self);
}

static PyObject *descriptor_qualname(PyObject *self, void *Py_UNUSED(context)) {
    cpy_descriptor *descriptor = (cpy_descriptor *)self;
    return PyUnicode_FromFormat("%s.%s", _PyType_Name(descriptor->owner), descriptor->name);
}

static PyObject *descriptor_doc(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_doc_text(((cpy_descriptor *)self)->name, ((cpy_descriptor *)self)->doc);
}

static PyObject *descriptor_owner(PyObject *self, void *Py_UNUSED(context)) {
    return Py_NewRef(((cpy_descriptor *)self)->owner);
}

static const char *parameters_of(const cpy_wrapper *wrapper) {
    int shape = wrapper->shape;
    bool is_named = wrapper->slot == Py_tp_getattro || wrapper->slot == Py_tp_setattro;
    bool is_keyed = strstr(wrapper->name, "item") != NULL || shape == CONTAINS;
    return shape == CALL || shape == INIT               ? ", /, *args, **kwargs"
           : shape < BINARY || shape == FINALIZE        ? ", /"
           : shape == GET                               ? ", instance, owner=None, /"
           : shape == POWER || shape == REFLECTED_POWER ? ", value, mod=None, /"
           : shape == SET || shape == SET_AT            ? (is_named   ? ", name, value, /"
                                                           : is_keyed ? ", key, value, /"
                                                                      : ", instance, value, /")
           : is_named                                   ? ", name, /"
           : is_keyed                                   ? ", key, /"
           : shape == DELETE                            ? ", instance, /"
                                                        : ", value, /";
}

static PyObject *descriptor_signature(PyObject *self, void *Py_UNUSED(context)) {
    if (Py_IS_TYPE(self, &PyWrapperDescr_Type)) {
        return PyUnicode_FromFormat("($self%s)",
                                    parameters_of(((cpy_descriptor *)self)->definition));
    }
    return cpy_text_signature(((cpy_descriptor *)self)->name, ((cpy_descriptor *)self)->doc);
}

PyGetSetDef cpy_descriptor_getset[] = {
    CPY_GETTER("__text_signature__", descriptor_signature), CPY_GETTER("__name__", descriptor_name),
    CPY_GETTER("__qualname__", descriptor_qualname),        CPY_GETTER("__doc__", descriptor_doc),
    CPY_GETTER("__objclass__", descriptor_owner),           {0},
};

static PyObject *bind_method(PyObject *self, PyObject *receiver) {
    PyMethodDef *method = definition_of(self);
    return PyCMethod_New(method, receiver, NULL,
                         (method->ml_flags & METH_METHOD) ? ((cpy_descriptor *)self)->owner : NULL);
}

static PyObject *method_get(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(type)) {
    if (instance == NULL) {
        return Py_NewRef(self);
    }
    return cpy_descriptor_check((cpy_descriptor *)self, instance) < 0 ? NULL
                                                                      : bind_method(self, instance);
}

static PyObject *class_method_get(PyObject *self, PyObject *instance, PyObject *type) {
    cpy_descriptor *descriptor = (cpy_descriptor *)self;
    type = type != NULL ? type : (PyObject *)Py_TYPE(instance);
    if (!PyType_Check(type)) {
        return PyErr_Format(
            PyExc_TypeError,
            "descriptor '%s' for type '%.100s' needs a type, not a '%.100s' as arg 2",
            descriptor->name, descriptor->owner->tp_name, cpy_type_name(type));
    }
    if (!PyType_IsSubtype((PyTypeObject *)type, descriptor->owner)) {
        return PyErr_Format(
            PyExc_TypeError, "descriptor '%s' requires a subtype of '%.100s' but received '%.100s'",
            descriptor->name, descriptor->owner->tp_name, ((PyTypeObject *)type)->tp_name);
    }
    return bind_method(self, type);
}

static PyObject *class_method_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    if (Py_SIZE(args) == 0) {
        return PyErr_Format(PyExc_TypeError, "descriptor '%U' of '%.100s' object needs an argument",
                            PyDescr_NAME(self), PyDescr_TYPE(self)->tp_name);
    }
    PyObject *result = class_method_get(self, NULL, PyTuple_GET_ITEM(args, 0));
    if (result != NULL) {
        Py_SETREF(result, PyObject_VectorcallDict(result, _PyTuple_ITEMS(args) + 1,
                                                  (size_t)Py_SIZE(args) - 1, kwargs));
    }
    return result;
}

static PyObject *method_vectorcall(PyObject *self, PyObject *const *args, size_t flagged_count,
                                   PyObject *names) {
    cpy_descriptor *descriptor = (cpy_descriptor *)self;
    Py_ssize_t count = PyVectorcall_NARGS(flagged_count);
    if (count == 0) {
        return PyErr_Format(PyExc_TypeError, "unbound method %s.%s() needs an argument",
                            _PyType_Name(descriptor->owner), descriptor->name);
    }
    if (cpy_descriptor_check(descriptor, args[0]) < 0) {
        return NULL;
    }
    return cpy_call_method_def(self, definition_of(self), args[0], descriptor->owner, args + 1,
                               count - 1, names);
}

static PyObject *member_get(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(type)) {
    if (instance == NULL) {
        return Py_NewRef(self);
    }
    return cpy_descriptor_check((cpy_descriptor *)self, instance) < 0
               ? NULL
               : PyMember_GetOne((const char *)instance, definition_of(self));
}

static int member_set(PyObject *self, PyObject *instance, PyObject *value) {
    return cpy_descriptor_check((cpy_descriptor *)self, instance) < 0
               ? -1
               : PyMember_SetOne((char *)instance, definition_of(self), value);
}

static int check_access(cpy_descriptor *descriptor, PyObject *instance, bool possible,
                        const char *access) {
    if (cpy_descriptor_check(descriptor, instance) < 0) {
        return -1;
    }
    return possible ? 0
                    : cpy_fail(PyExc_AttributeError, "attribute '%s' of '%.100s' objects is not %s",
                               descriptor->name, descriptor->owner->tp_name, access);
}

static PyObject *getset_get(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(type)) {
    PyGetSetDef *getset = definition_of(self);
    if (instance == NULL) {
        return Py_NewRef(self);
    }
    return check_access((cpy_descriptor *)self, instance, getset->get != NULL, "readable") < 0
               ? NULL
               : getset->get(instance, getset->closure);
}

static int getset_set(PyObject *self, PyObject *instance, PyObject *value) {
    PyGetSetDef *getset = definition_of(self);
    return check_access((cpy_descriptor *)self, instance, getset->set != NULL, "writable") < 0
               ? -1
               : getset->set(instance, value, getset->closure);
}

static void descriptor_dealloc(PyObject *self) {
    PyObject_GC_UnTrack(self);
    Py_DECREF(PyDescr_TYPE(self));
    cpy_free_object(self);
}

#define DESCRIPTOR_TYPE(name, flags)                                                               \
    CPY_TYPE(name, sizeof(cpy_descriptor), flags), .tp_dealloc = descriptor_dealloc,               \
        .tp_repr = descriptor_repr, .tp_getset = cpy_descriptor_getset

PyTypeObject PyMethodDescr_Type = {
    DESCRIPTOR_TYPE("method_descriptor", Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR),
    .tp_vectorcall_offset = offsetof(cpy_descriptor, vectorcall),
    .tp_call = PyVectorcall_Call,
    .tp_descr_get = method_get,
};

PyTypeObject PyClassMethodDescr_Type = {
    DESCRIPTOR_TYPE("classmethod_descriptor", 0),
    .tp_call = class_method_call,
    .tp_descr_get = class_method_get,
};

PyTypeObject PyMemberDescr_Type = {
    DESCRIPTOR_TYPE("member_descriptor", Py_TPFLAGS_HAVE_GC),
    .tp_traverse = cpy_traverse_first,
    .tp_descr_get = member_get,
    .tp_descr_set = member_set,
};

PyTypeObject PyGetSetDescr_Type = {
    DESCRIPTOR_TYPE("getset_descriptor", Py_TPFLAGS_HAVE_GC),
    .tp_traverse = cpy_traverse_first,
    .tp_descr_get = getset_get,
    .tp_descr_set = getset_set,
};

PyObject *PyDescr_NewMethod(PyTypeObject *type, PyMethodDef *method) {
    PyObject *descriptor =
        cpy_descriptor_new(&PyMethodDescr_Type, type, method->ml_name, method->ml_doc, method);
    if (descriptor != NULL) {
        ((cpy_descriptor *)descriptor)->vectorcall = method_vectorcall;
    }
    return descriptor;
}

PyObject *PyDescr_NewClassMethod(PyTypeObject *type, PyMethodDef *method) {
    return cpy_descriptor_new(&PyClassMethodDescr_Type, type, method->ml_name, method->ml_doc,
                              method);
}

PyObject *PyDescr_NewMember(PyTypeObject *type, PyMemberDef *member) {
    return cpy_descriptor_new(&PyMemberDescr_Type, type, member->name, member->doc, member);
}

PyObject *PyDescr_NewGetSet(PyTypeObject *type, PyGetSetDef *getset) {
    return cpy_descriptor_new(&PyGetSetDescr_Type, type, getset->name, getset->doc, getset);
}
