/* Context variables. A context is a dict from variables to their values. */
#include "internal.h"

typedef struct {
    PyObject ob_base;
    PyObject *values;
    PyObject *outer; /* null unless it is entered; None if it was entered first */
} context_object;

typedef struct {
    PyObject ob_base;
    PyObject *name, *fallback;
} variable_object;

typedef struct {
    PyObject ob_base;
    PyObject *context; /* null once it is used */
    PyObject *variable, *old_value;
} token_object;

#define CONTEXT(object) ((context_object *)(object))
#define VARIABLE(object) ((variable_object *)(object))
#define TOKEN(object) ((token_object *)(object))

static _Thread_local PyObject *current;

static bool expect(PyObject *object, PyTypeObject *type) {
    return Py_IS_TYPE(object, type) ||
           PyErr_Format(PyExc_TypeError, "an instance of %s was expected", _PyType_Name(type));
}

/* Takes over `values`, which may be null. */
static PyObject *new_context(PyObject *values) {
    PyObject *self = values == NULL ? NULL : PyType_GenericAlloc(&PyContext_Type, 0);
    if (self != NULL) {
        CONTEXT(self)->values = Py_NewRef(values);
    }
    Py_XDECREF(values);
    return self;
}

/* Borrowed. */
static PyObject *current_context(void) {
    cpy_begin_lasting();
    current = current != NULL ? current : PyContext_New();
    cpy_end_lasting();
    return current;
}

PyObject *PyContext_New(void) { return new_context(_PyDict_NewPresized(1)); }
PyObject *PyContext_Copy(PyObject *context) {
    return expect(context, &PyContext_Type) ? new_context(PyDict_Copy(CONTEXT(context)->values))
                                            : NULL;
}
PyObject *PyContext_CopyCurrent(void) {
    return current_context() == NULL ? NULL : PyContext_Copy(current);
}

int PyContext_Enter(PyObject *context) {
    if (!expect(context, &PyContext_Type) || CONTEXT(context)->outer != NULL) {
        return PyErr_Occurred() ? -1
                                : cpy_fail(PyExc_RuntimeError,
                                           "cannot enter context: %R is already entered", context);
    }
    CONTEXT(context)->outer = current != NULL ? current : Py_None;
    current = Py_NewRef(context);
    return 0;
}

int PyContext_Exit(PyObject *context) {
    if (!expect(context, &PyContext_Type) || CONTEXT(context)->outer == NULL) {
        return PyErr_Occurred() ? -1
                                : cpy_fail(PyExc_RuntimeError,
                                           "cannot exit context: %R has not been entered", context);
    }
    if (context != current) {
        return cpy_fail(PyExc_RuntimeError,
                        "cannot exit context: thread state references a different context object");
    }
    current = CONTEXT(context)->outer != Py_None ? CONTEXT(context)->outer : NULL;
    CONTEXT(context)->outer = NULL;
    Py_DECREF(context);
    return 0;
}

static PyObject *context_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    return Py_SIZE(args) != 0 || (kwargs != NULL && PyDict_Size(kwargs) != 0)
               ? PyErr_Format(PyExc_TypeError, "Context() does not accept any arguments")
               : PyContext_New();
}

static PyObject *context_run(PyObject *self, PyObject *const *args, Py_ssize_t count,
                             PyObject *names) {
    if (count == 0) {
        return PyErr_Format(PyExc_TypeError, "run() missing 1 required positional argument");
    }
    if (PyContext_Enter(self) < 0) {
        return NULL;
    }
    PyObject *result = PyObject_Vectorcall(args[0], args + 1, (size_t)count - 1, names);
    if (PyContext_Exit(self) < 0) {
        Py_CLEAR(result);
    }
    return result;
}

static bool is_key(PyObject *key) {
    return Py_IS_TYPE(key, &PyContextVar_Type) ||
           PyErr_Format(PyExc_TypeError, "a ContextVar key was expected, got %R", key);
}

static PyObject *context_item(PyObject *self, PyObject *key) {
    return is_key(key) ? PyObject_GetItem(CONTEXT(self)->values, key) : NULL;
}
static int context_contains(PyObject *self, PyObject *key) {
    return is_key(key) ? PyDict_Contains(CONTEXT(self)->values, key) : -1;
}
static Py_ssize_t context_size(PyObject *self) { return PyDict_Size(CONTEXT(self)->values); }

static PyObject *context_get(PyObject *self, PyObject *args) {
    PyObject *key, *fallback = Py_None;
    return PyArg_UnpackTuple(args, "get", 1, 2, &key, &fallback) && is_key(key)
               ? Py_NewRef(PyDict_GetItem(CONTEXT(self)->values, key) ?: fallback)
               : NULL;
}

static PyObject *context_compare(PyObject *a, PyObject *b, int op) {
    return Py_IS_TYPE(b, &PyContext_Type) && (op == Py_EQ || op == Py_NE)
               ? PyObject_RichCompare(CONTEXT(a)->values, CONTEXT(b)->values, op)
               : Py_NotImplemented;
}

static PyObject *context_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyContext_Copy(self);
}
static PyObject *context_keys(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyDict_Keys(CONTEXT(self)->values);
}
static PyObject *context_values(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyDict_Values(CONTEXT(self)->values);
}
static PyObject *context_items(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyDict_Items(CONTEXT(self)->values);
}
static PyObject *context_iter(PyObject *self) {
    return cpy_then(context_keys(self, NULL), PyObject_GetIter);
}

static PyMethodDef context_methods[] = {
    CPY_METHOD("copy", context_copy, METH_NOARGS),
    CPY_METHOD("get", context_get, METH_VARARGS),
    CPY_METHOD("items", context_items, METH_NOARGS),
    CPY_METHOD("keys", context_keys, METH_NOARGS),
    CPY_METHOD("run", context_run, METH_FASTCALL | METH_KEYWORDS),
    CPY_METHOD("values", context_values, METH_NOARGS),
    {0},
};
static PySequenceMethods context_as_sequence = {.sq_contains = context_contains};
static PyMappingMethods context_as_mapping = {context_size, context_item, NULL};

PyTypeObject PyContext_Type = {
    CPY_TYPE("_contextvars.Context", sizeof(context_object), Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_as_sequence = &context_as_sequence,
    .tp_as_mapping = &context_as_mapping,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_richcompare = context_compare,
    .tp_iter = context_iter,
    .tp_methods = context_methods,
    .tp_new = context_new,
};

PyObject *PyContextVar_New(const char *text, PyObject *fallback) {
    PyObject *name = PyUnicode_InternFromString(text),
             *self = name == NULL ? NULL : PyType_GenericAlloc(&PyContextVar_Type, 0);
    if (self != NULL) {
        VARIABLE(self)->name = name;
        VARIABLE(self)->fallback = Py_XNewRef(fallback);
    }
    return self;
}

int PyContextVar_Get(PyObject *variable, PyObject *fallback, PyObject **value) {
    if (!expect(variable, &PyContextVar_Type)) {
        return -1;
    }
    PyObject *found = current == NULL ? NULL : PyDict_GetItem(CONTEXT(current)->values, variable);
    *value = Py_XNewRef(found != NULL      ? found
                        : fallback != NULL ? fallback
                                           : VARIABLE(variable)->fallback);
    return 0;
}

PyObject *PyContextVar_Set(PyObject *variable, PyObject *value) {
    PyObject *token = expect(variable, &PyContextVar_Type) && current_context() != NULL
                          ? PyType_GenericAlloc(&PyContextToken_Type, 0)
                          : NULL;
    if (token != NULL) {
        *TOKEN(token) =
            (token_object){*token, Py_NewRef(current), Py_NewRef(variable),
                           Py_XNewRef(PyDict_GetItem(CONTEXT(current)->values, variable))};
        if (PyDict_SetItem(CONTEXT(current)->values, variable, value) < 0) {
            Py_CLEAR(token);
        }
    }
    return token;
}

int PyContextVar_Reset(PyObject *variable, PyObject *token) {
    if (!expect(variable, &PyContextVar_Type) || !expect(token, &PyContextToken_Type)) {
        return -1;
    }
    if (TOKEN(token)->context == NULL) {
        return cpy_fail(PyExc_RuntimeError, "%R has already been used once", token);
    }
    if (TOKEN(token)->variable != variable || TOKEN(token)->context != current) {
        return cpy_fail(PyExc_ValueError,
                        TOKEN(token)->variable != variable
                            ? "%R was created by a different ContextVar"
                            : "%R was created in a different Context",
                        token);
    }
    Py_CLEAR(TOKEN(token)->context);
    return cpy_dict_assign(CONTEXT(current)->values, variable, TOKEN(token)->old_value);
}

static PyObject *variable_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    const char *name;
    PyObject *fallback = NULL;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "s|$O:ContextVar", CPY_KEYWORDS("", "default"),
                                       &name, &fallback)
               ? PyContextVar_New(name, fallback)
               : NULL;
}

static PyObject *variable_get(PyObject *self, PyObject *args) {
    PyObject *value = NULL;
    if (!PyArg_UnpackTuple(args, "get", 0, 1, &value) ||
        PyContextVar_Get(self, value, &value) < 0) {
        return NULL;
    }
    return value != NULL ? value : cpy_raise(PyExc_LookupError, Py_NewRef(self));
}

static PyObject *variable_reset(PyObject *self, PyObject *token) {
    return cpy_none_or_error(PyContextVar_Reset(self, token));
}

static PyObject *variable_repr(PyObject *self) {
    return VARIABLE(self)->fallback == NULL
               ? PyUnicode_FromFormat("<ContextVar name=%R at %p>", VARIABLE(self)->name, self)
               : PyUnicode_FromFormat("<ContextVar name=%R default=%R at %p>", VARIABLE(self)->name,
                                      VARIABLE(self)->fallback, self);
}

static PyObject *token_repr(PyObject *self) {
    return PyUnicode_FromFormat("<Token%s var=%R at %p>",
                                TOKEN(self)->context == NULL ? " used" : "", TOKEN(self)->variable,
                                self);
}

static PyObject *missing_repr(PyObject *Py_UNUSED(self)) {
    return PyUnicode_FromString("<Token.MISSING>");
}

/* `Token.MISSING` is found on the class too, so the module puts it there. */
static PyTypeObject missing_type = {CPY_TYPE("Token.MISSING", sizeof(PyObject), 0),
                                    .tp_repr = missing_repr};
PyObject cpy_missing_value = CPY_STATIC(&missing_type);

static PyObject *token_old_value(PyObject *self, void *Py_UNUSED(context)) {
    return Py_NewRef(TOKEN(self)->old_value ?: &cpy_missing_value);
}

static PyObject *token_new(PyTypeObject *Py_UNUSED(type), PyObject *Py_UNUSED(args),
                           PyObject *Py_UNUSED(kwargs)) {
    return PyErr_Format(PyExc_RuntimeError, "Tokens can only be created by ContextVars");
}

static PyMethodDef token_methods[] = {CPY_CLASS_GETITEM, {0}};
static PyGetSetDef token_getset[] = {CPY_GETTER("old_value", token_old_value), {0}};
static PyMethodDef variable_methods[] = {
    CPY_METHOD("get", variable_get, METH_VARARGS),
    CPY_METHOD("set", PyContextVar_Set, METH_O),
    CPY_METHOD("reset", variable_reset, METH_O),
    CPY_CLASS_GETITEM,
    {0},
};
static PyMemberDef variable_members[] = {CPY_FIELD("name", variable_object, name, Py_READONLY),
                                         {0}};
static PyMemberDef token_members[] = {CPY_FIELD("var", token_object, variable, Py_READONLY), {0}};

PyTypeObject PyContextVar_Type = {
    CPY_TYPE("_contextvars.ContextVar", sizeof(variable_object), Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_repr = variable_repr,
    .tp_methods = variable_methods,
    .tp_members = variable_members,
    .tp_new = variable_new,
};
PyTypeObject PyContextToken_Type = {
    CPY_TYPE("_contextvars.Token", sizeof(token_object), Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_repr = token_repr,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_methods = token_methods,
    .tp_members = token_members,
    .tp_getset = token_getset,
    .tp_new = token_new,
};
