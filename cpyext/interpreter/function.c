/* Functions. */
#include "interpreter.h"

#define FUNCTION(object) ((cpy_function *)(object))

/* Borrowed. */
static PyObject *builtins_of(PyObject *globals) {
    PyObject *builtins = PyDict_GetItemWithError(globals, CPY_NAME("__builtins__"));
    cpy_frame *frame = builtins == NULL ? cpy_visible_frame(cpy_this_thread.frame) : NULL;
    return frame != NULL              ? frame->function->builtins
           : builtins == NULL         ? PyEval_GetBuiltins()
           : PyModule_Check(builtins) ? PyModule_GetDict(builtins)
                                      : builtins;
}

cpy_function *cpy_function_new(PyObject *code, PyObject *globals) {
    PyCodeObject *source = (PyCodeObject *)code;
    cpy_function *function = FUNCTION(PyType_GenericAlloc(
        source->co_flags & CO_BUILT_IN ? &cpy_built_in_function_type : &PyFunction_Type, 0));
    if (function != NULL) {
        PyObject *first = COUNT(source->co_consts) == 0 ? Py_None : ITEM(source->co_consts, 0);
        function->code = Py_NewRef(code);
        function->globals = Py_NewRef(globals);
        function->builtins = Py_NewRef(builtins_of(globals));
        function->name = Py_NewRef(source->co_name);
        function->qualname = Py_NewRef(source->co_qualname);
        function->doc = PyUnicode_Check(first) ? Py_NewRef(first) : NULL;
        function->module = Py_XNewRef(PyDict_GetItemWithError(globals, CPY_NAME("__name__")));
        function->vectorcall = cpy_function_call;
    }
    return function;
}

PyObject *cpy_run_code(PyObject *code, PyObject *globals, PyObject *locals, PyObject *closure) {
    cpy_function *function = cpy_function_new(code, globals);
    if (function == NULL) {
        return NULL;
    }
    function->closure = Py_XNewRef(closure);
    cpy_frame *frame = cpy_frame_for_call(function, NULL, 0, NULL);
    Py_DECREF(function);
    if (frame == NULL) {
        return NULL;
    }
    if (!(((PyCodeObject *)code)->co_flags & CO_OPTIMIZED)) {
        Py_XSETREF(frame->locals, Py_NewRef(locals != NULL ? locals : globals));
    }
    return cpy_evaluate(frame, false);
}

PyObject *PyEval_EvalCode(PyObject *code, PyObject *globals, PyObject *locals) {
    return cpy_sys() == NULL ? NULL : cpy_run_code(code, globals, locals, NULL);
}

static bool check_closure(PyCodeObject *code, PyObject *closure) {
    Py_ssize_t wanted = COUNT(code->co_freevars);
    if (!PyTuple_Check(closure) && (wanted != 0 || closure != Py_None)) {
        return PyErr_Format(PyExc_TypeError, closure == Py_None
                                                 ? "arg 5 (closure) must be tuple"
                                                 : "arg 5 (closure) must be None or tuple");
    }
    Py_ssize_t given = closure == Py_None ? 0 : COUNT(closure);
    if (given != wanted) {
        return PyErr_Format(PyExc_ValueError, "%U requires closure of length %zd, not %zd",
                            code->co_name, wanted, given);
    }
    for (Py_ssize_t index = 0; index < given; index++) {
        if (!PyCell_Check(ITEM(closure, index))) {
            return PyErr_Format(PyExc_TypeError, "arg 5 (closure) expected cell, found %s",
                                cpy_type_name(ITEM(closure, index)));
        }
    }
    return true;
}

static PyObject *unless_none(PyObject *value) {
    return value == Py_None ? NULL : Py_XNewRef(value);
}

static PyObject *function_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyObject *code, *globals, *name = Py_None, *defaults = Py_None, *closure = Py_None;
    if (!cpy_parse_named(args, kwargs, "O!O!|OOO:function",
                         CPY_KEYWORDS("code", "globals", "name", "argdefs", "closure"),
                         &PyCode_Type, &code, &PyDict_Type, &globals, &name, &defaults, &closure)) {
        return NULL;
    }
    if (name != Py_None && !PyUnicode_Check(name)) {
        return PyErr_Format(PyExc_TypeError, "arg 3 (name) must be None or string");
    }
    if (defaults != Py_None && !PyTuple_Check(defaults)) {
        return PyErr_Format(PyExc_TypeError, "arg 4 (defaults) must be None or tuple");
    }
    cpy_function *function =
        check_closure((PyCodeObject *)code, closure) ? cpy_function_new(code, globals) : NULL;
    if (function != NULL) {
        if (name != Py_None) {
            Py_SETREF(function->name, Py_NewRef(name));
        }
        function->defaults = unless_none(defaults);
        function->closure = unless_none(closure);
    }
    return (PyObject *)function;
}

static PyObject **field_at(PyObject *self, void *offset) {
    return (PyObject **)((char *)self + (uintptr_t)offset);
}

PyObject *cpy_get_text(PyObject *self, void *offset) {
    return cpy_or_none(*field_at(self, offset));
}

int cpy_set_text(PyObject *self, PyObject *value, void *offset) {
    if (value == NULL || !PyUnicode_Check(value)) {
        size_t name =
            cpy_is_function(self) ? offsetof(cpy_function, name) : offsetof(cpy_generator, name);
        return cpy_fail(PyExc_TypeError, "__%sname__ must be set to a string object",
                        (uintptr_t)offset == name ? "" : "qual");
    }
    Py_SETREF(*field_at(self, offset), Py_NewRef(value));
    return 0;
}

static int set_optional(PyObject **field, PyObject *value, PyTypeObject *type, const char *name) {
    if (value != NULL && value != Py_None && !PyObject_TypeCheck(value, type)) {
        return cpy_fail(PyExc_TypeError, "%s must be set to a %s object", name, type->tp_name);
    }
    Py_XSETREF(*field, unless_none(value));
    return 0;
}

static int set_defaults(PyObject *self, PyObject *value, void *offset) {
    return set_optional(field_at(self, offset), value, &PyTuple_Type, "__defaults__");
}
static int set_keyword_defaults(PyObject *self, PyObject *value, void *offset) {
    return set_optional(field_at(self, offset), value, &PyDict_Type, "__kwdefaults__");
}
static int set_annotations(PyObject *self, PyObject *value, void *offset) {
    return set_optional(field_at(self, offset), value, &PyDict_Type, "__annotations__");
}

static int set_code(PyObject *self, PyObject *value, void *offset) {
    if (value == NULL || !PyCode_Check(value)) {
        return cpy_fail(PyExc_TypeError, "__code__ must be set to a code object");
    }
    Py_ssize_t wanted = FUNCTION(self)->closure == NULL ? 0 : COUNT(FUNCTION(self)->closure);
    Py_ssize_t given = COUNT(((PyCodeObject *)value)->co_freevars);
    if (given != wanted) {
        return cpy_fail(PyExc_ValueError, "%U() requires a code object with %zd free vars, not %zd",
                        FUNCTION(self)->name, wanted, given);
    }
    Py_SETREF(*field_at(self, offset), Py_NewRef(value));
    return 0;
}

/* Until they are asked for, they are a tuple of names and values in turn. */
static PyObject *get_annotations(PyObject *self, void *offset) {
    PyObject **field = field_at(self, offset);
    if (*field == NULL || PyTuple_Check(*field)) {
        PyObject *dict = *field == NULL ? PyDict_New()
                                        : cpy_build_dict(&ITEM(*field, 0), &ITEM(*field, 1), 2,
                                                         (int)COUNT(*field) / 2);
        if (dict == NULL) {
            return NULL;
        }
        Py_XSETREF(*field, dict);
    }
    return Py_NewRef(*field);
}

static PyObject *get_type_params(PyObject *self, void *offset) {
    return *field_at(self, offset) == NULL ? PyTuple_New(0) : Py_NewRef(*field_at(self, offset));
}

static int set_type_params(PyObject *self, PyObject *value, void *offset) {
    if (value == NULL || !PyTuple_Check(value)) {
        return cpy_fail(PyExc_TypeError, "__type_params__ must be set to a tuple");
    }
    Py_XSETREF(*field_at(self, offset), Py_NewRef(value));
    return 0;
}

#define ATTRIBUTE(name, field, get, set)                                                           \
    {name, get, set, NULL, (void *)offsetof(cpy_function, field)}

static PyGetSetDef getset[] = {
    ATTRIBUTE("__annotations__", annotations, get_annotations, set_annotations),
    ATTRIBUTE("__code__", code, cpy_get_text, set_code),
    ATTRIBUTE("__defaults__", defaults, cpy_get_text, set_defaults),
    ATTRIBUTE("__kwdefaults__", keyword_defaults, cpy_get_text, set_keyword_defaults),
    ATTRIBUTE("__name__", name, cpy_get_text, cpy_set_text),
    ATTRIBUTE("__qualname__", qualname, cpy_get_text, cpy_set_text),
    ATTRIBUTE("__type_params__", type_params, get_type_params, set_type_params),
    CPY_DICT_GETSET,
    {0},
};

static PyMemberDef members[] = {
    CPY_FIELD("__builtins__", cpy_function, builtins, Py_READONLY),
    CPY_FIELD("__closure__", cpy_function, closure, Py_READONLY),
    CPY_FIELD("__doc__", cpy_function, doc, 0),
    CPY_FIELD("__globals__", cpy_function, globals, Py_READONLY),
    CPY_FIELD("__module__", cpy_function, module, 0),
    {0},
};

static int function_traverse(PyObject *self, visitproc visit, void *arg) {
    for (PyObject **field = &FUNCTION(self)->code; field < &FUNCTION(self)->weakrefs; field++) {
        Py_VISIT(*field);
    }
    return 0;
}

/* What a frame needs stays. A cycle through it is also one through a dict or a cell. */
static int function_clear(PyObject *self) {
    cpy_function *function = FUNCTION(self);
    for (PyObject **field = &function->defaults; field < &function->weakrefs; field++) {
        if (field != &function->closure) {
            Py_CLEAR(*field);
        }
    }
    return 0;
}

static void function_dealloc(PyObject *self) {
    PyObject_GC_UnTrack(self);
    if (FUNCTION(self)->weakrefs != NULL) {
        PyObject_ClearWeakRefs(self);
    }
    for (PyObject **field = &FUNCTION(self)->code; field < &FUNCTION(self)->weakrefs; field++) {
        Py_XDECREF(*field);
    }
    cpy_free_object(self);
}

static PyObject *function_repr(PyObject *self) {
    return PyFunction_Check(self)
               ? PyUnicode_FromFormat("<function %U at %p>", FUNCTION(self)->qualname, self)
               : PyUnicode_FromFormat("<built-in function %U>", FUNCTION(self)->name);
}

static PyObject *function_bind(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(type)) {
    return instance == NULL || instance == Py_None ? Py_NewRef(self) : PyMethod_New(self, instance);
}

static PyObject *reduce_to_name(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_NewRef(FUNCTION(self)->qualname);
}

static PyMethodDef built_in_methods[] = {CPY_METHOD("__reduce__", reduce_to_name, METH_NOARGS),
                                         CPY_METHOD("__copy__", cpy_self, METH_NOARGS),
                                         CPY_METHOD("__deepcopy__", cpy_self, METH_O),
                                         {0}};

#define FUNCTION_TYPE(name, flags)                                                                 \
    CPY_TYPE(name, sizeof(cpy_function),                                                           \
             Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_HAVE_VECTORCALL | (flags)),                           \
        CPY_COLLECTABLE(function_traverse, function_clear), .tp_dealloc = function_dealloc,        \
        .tp_vectorcall_offset = offsetof(cpy_function, vectorcall), .tp_repr = function_repr,      \
        .tp_call = PyVectorcall_Call, .tp_weaklistoffset = offsetof(cpy_function, weakrefs),       \
        .tp_members = members, .tp_getset = getset, .tp_dictoffset = offsetof(cpy_function, dict)

PyTypeObject PyFunction_Type = {FUNCTION_TYPE("function", Py_TPFLAGS_METHOD_DESCRIPTOR),
                                .tp_descr_get = function_bind, .tp_new = function_new};
PyTypeObject cpy_built_in_function_type = {FUNCTION_TYPE("builtin_function_or_method", 0),
                                           .tp_methods = built_in_methods};

#define DEFINE_GETTER(name, field)                                                                 \
    PyObject *PyFunction_Get##name(PyObject *self) {                                               \
        return PyFunction_Check(self) ? FUNCTION(self)->field : cpy_bad_call();                    \
    }

DEFINE_GETTER(Code, code)
DEFINE_GETTER(Globals, globals)
DEFINE_GETTER(Module, module)
DEFINE_GETTER(Defaults, defaults)
DEFINE_GETTER(KwDefaults, keyword_defaults)
DEFINE_GETTER(Closure, closure)

PyObject *PyFunction_GetAnnotations(PyObject *self) {
    PyObject *dict = !PyFunction_Check(self)
                         ? cpy_bad_call()
                         : get_annotations(self, (void *)offsetof(cpy_function, annotations));
    Py_XDECREF(dict); /* the function keeps it */
    return dict;
}
