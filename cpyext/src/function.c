/* Functions written in C, and their calling conventions. */
#include "internal.h"

#define AS_FUNCTION(type, method) ((type)(void (*)(void))(method)->ml_meth)

static PyObject *wrong_arguments(PyObject *callable, const char *format, Py_ssize_t count) {
    PyObject *name = cpy_get_attribute(callable, "__qualname__");
    PyObject *problem = name == NULL ? NULL : PyUnicode_FromFormat(format, count);
    PyObject *module =
        PyCFunction_Check(callable) ? ((PyCFunctionObject *)callable)->m_module : NULL;
    if (problem != NULL && module != NULL && module != Py_None &&
        !(PyUnicode_Check(module) && _PyUnicode_EqualToASCIIString(module, "builtins"))) {
        PyErr_Format(PyExc_TypeError, "%S.%U() takes %U", module, name, problem);
    } else if (problem != NULL) {
        PyErr_Format(PyExc_TypeError, "%U() takes %U", name, problem);
    }
    Py_XDECREF(name);
    Py_XDECREF(problem);
    return NULL;
}

static int convention_of(PyMethodDef *method) {
    return method->ml_flags & ~(METH_CLASS | METH_STATIC | METH_COEXIST);
}

PyObject *cpy_call_method_def(PyObject *callable, PyMethodDef *method, PyObject *self,
                              PyTypeObject *owner, PyObject *const *args, Py_ssize_t count,
                              PyObject *names) {
    int convention = convention_of(method);
    if (names != NULL && Py_SIZE(names) != 0 && !(convention & METH_KEYWORDS)) {
        if (convention == METH_VARARGS && PyCFunction_Check(callable)) {
            return PyErr_Format(PyExc_TypeError, "%.200s() takes no keyword arguments",
                                method->ml_name);
        }
        return wrong_arguments(callable, "no keyword arguments", 0);
    }
    switch (convention) {
    case METH_NOARGS:
        return count == 0 ? method->ml_meth(self, NULL)
                          : wrong_arguments(callable, "no arguments (%zd given)", count);
    case METH_O:
        return count == 1 ? method->ml_meth(self, args[0])
                          : wrong_arguments(callable, "exactly one argument (%zd given)", count);
    case METH_VARARGS: {
        PyObject *tuple = cpy_tuple_from_array(args, count);
        PyObject *result = tuple == NULL ? NULL : method->ml_meth(self, tuple);
        Py_XDECREF(tuple);
        return result;
    }
    case METH_VARARGS | METH_KEYWORDS:
        return cpy_call_with_tuple(AS_FUNCTION(ternaryfunc, method), self, args, count, names);
    case METH_FASTCALL:
        return AS_FUNCTION(_PyCFunctionFast, method)(self, args, count);
    case METH_FASTCALL | METH_KEYWORDS:
        return AS_FUNCTION(_PyCFunctionFastWithKeywords, method)(self, args, count, names);
    case METH_METHOD | METH_FASTCALL | METH_KEYWORDS:
        return AS_FUNCTION(PyCMethod, method)(self, owner, args, (size_t)count, names);
    default:
        return PyErr_Format(PyExc_SystemError, "%s() method: bad call flags", method->ml_name);
    }
}

/* A static method keeps its class for its name, but does not receive it. */
static PyObject *receiver(PyCFunctionObject *function) {
    return (function->m_ml->ml_flags & METH_STATIC) ? NULL : function->m_self;
}

static PyObject *function_vectorcall(PyObject *self, PyObject *const *args, size_t flagged_count,
                                     PyObject *names) {
    PyCMethodObject *method = (PyCMethodObject *)self;
    return cpy_call_method_def(self, method->func.m_ml, receiver(&method->func), method->mm_class,
                               args, PyVectorcall_NARGS(flagged_count), names);
}

static PyObject *function_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyCFunctionObject *function = (PyCFunctionObject *)self;
    if (convention_of(function->m_ml) == METH_WITH_KEYWORDS) {
        return AS_FUNCTION(ternaryfunc, function->m_ml)(receiver(function), args, kwargs);
    }
    if (convention_of(function->m_ml) == METH_VARARGS && kwargs == NULL) {
        return function->m_ml->ml_meth(receiver(function), args);
    }
    return PyVectorcall_Call(self, args, kwargs);
}

PyObject *PyCMethod_New(PyMethodDef *method, PyObject *self, PyObject *module,
                        PyTypeObject *owner) {
    PyCMethodObject *made =
        PyObject_New(PyCMethodObject, owner != NULL ? &PyCMethod_Type : &PyCFunction_Type);
    if (made != NULL) {
        *made = (PyCMethodObject){{made->func.ob_base, method, Py_XNewRef(self), Py_XNewRef(module),
                                   NULL, function_vectorcall},
                                  owner};
    }
    return (PyObject *)made;
}

PyObject *PyCFunction_NewEx(PyMethodDef *method, PyObject *self, PyObject *module) {
    return PyCMethod_New(method, self, module, NULL);
}
PyObject *PyCFunction_New(PyMethodDef *method, PyObject *self) {
    return PyCMethod_New(method, self, NULL, NULL);
}

static PyCFunctionObject *checked(PyObject *function) {
    return (PyCFunctionObject *)(PyCFunction_Check(function) ? function : cpy_bad_call());
}

PyCFunction PyCFunction_GetFunction(PyObject *function) {
    return checked(function) == NULL ? NULL : checked(function)->m_ml->ml_meth;
}
PyObject *PyCFunction_GetSelf(PyObject *function) {
    return checked(function) == NULL ? NULL : receiver(checked(function));
}
int PyCFunction_GetFlags(PyObject *function) {
    return checked(function) == NULL ? -1 : checked(function)->m_ml->ml_flags;
}

static int function_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((PyCFunctionObject *)self)->m_self);
    Py_VISIT(((PyCFunctionObject *)self)->m_module);
    return 0;
}

static void function_dealloc(PyObject *self) {
    if (((PyCFunctionObject *)self)->m_weakreflist != NULL) {
        PyObject_ClearWeakRefs(self);
    }
    Py_XDECREF(((PyCFunctionObject *)self)->m_self);
    Py_XDECREF(((PyCFunctionObject *)self)->m_module);
    cpy_free_object(self);
}

static const char *name_of(PyObject *self) { return ((PyCFunctionObject *)self)->m_ml->ml_name; }

/* Null for a function of a module. */
static PyObject *bound_object(PyObject *self) {
    PyObject *object = ((PyCFunctionObject *)self)->m_self;
    return object == NULL || PyModule_Check(object) ? NULL : object;
}

static PyObject *function_repr(PyObject *self) {
    PyObject *object = bound_object(self);
    return object == NULL ? PyUnicode_FromFormat("<built-in function %s>", name_of(self))
                          : PyUnicode_FromFormat("<built-in method %s of %s object at %p>",
                                                 name_of(self), cpy_type_name(object), object);
}

static PyObject *function_compare(PyObject *a, PyObject *b, int op) {
    if ((op != Py_EQ && op != Py_NE) || !PyCFunction_Check(b)) {
        return Py_NotImplemented;
    }
    PyCFunctionObject *left = (PyCFunctionObject *)a, *right = (PyCFunctionObject *)b;
    return cpy_bool((left->m_self == right->m_self &&
                     left->m_ml->ml_meth == right->m_ml->ml_meth) == (op == Py_EQ));
}

static Py_hash_t function_hash(PyObject *self) {
    PyCFunctionObject *function = (PyCFunctionObject *)self;
    return _Py_HashPointer(
        (void *)((uintptr_t)function->m_self ^ (uintptr_t)function->m_ml->ml_meth));
}

static PyObject *function_name(PyObject *self, void *Py_UNUSED(context)) {
    return PyUnicode_FromString(name_of(self));
}

static PyObject *function_qualname(PyObject *self, void *context) {
    PyObject *object = bound_object(self);
    if (object == NULL) {
        return function_name(self, context);
    }
    PyTypeObject *type = PyType_Check(object) ? (PyTypeObject *)object : Py_TYPE(object);
    return PyUnicode_FromFormat("%s.%s", _PyType_Name(type), name_of(self));
}

static PyObject *function_doc(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_doc_text(name_of(self), ((PyCFunctionObject *)self)->m_ml->ml_doc);
}

static PyObject *function_self(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_or_none(receiver((PyCFunctionObject *)self));
}

static PyObject *function_signature(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_text_signature(name_of(self), ((PyCFunctionObject *)self)->m_ml->ml_doc);
}

static PyGetSetDef function_getset[] = {
    CPY_GETTER("__text_signature__", function_signature),
    CPY_GETTER("__name__", function_name),
    CPY_GETTER("__qualname__", function_qualname),
    CPY_GETTER("__doc__", function_doc),
    CPY_GETTER("__self__", function_self),
    {0},
};

static PyMemberDef function_members[] = {CPY_FIELD("__module__", PyCFunctionObject, m_module, 0),
                                         {0}};

#define FUNCTION_TYPE(name, base)                                                                  \
    {CPY_SUBTYPE(name, sizeof(PyCMethodObject), Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_HAVE_GC,   \
                 base),                                                                            \
     .tp_dealloc = function_dealloc,                                                               \
     .tp_traverse = function_traverse,                                                             \
     .tp_vectorcall_offset = offsetof(PyCFunctionObject, vectorcall),                              \
     .tp_weaklistoffset = offsetof(PyCFunctionObject, m_weakreflist),                              \
     .tp_repr = function_repr,                                                                     \
     .tp_hash = function_hash,                                                                     \
     .tp_call = function_call,                                                                     \
     .tp_richcompare = function_compare,                                                           \
     .tp_members = function_members,                                                               \
     .tp_getset = function_getset}

PyTypeObject PyCFunction_Type = FUNCTION_TYPE("builtin_function_or_method", &PyBaseObject_Type);
PyTypeObject PyCMethod_Type = FUNCTION_TYPE("builtin_method", &PyCFunction_Type);
