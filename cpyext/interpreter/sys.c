/* What `sys` has beyond its stand-in. python/_postc/boot.py adds the rest. */
#include "interpreter.h"

#include "post_bignum.h"

#define MODULE PyObject *Py_UNUSED(module)

PyObject *cpy_init_sys(void);

static cpy_frame *frame_at(int depth) {
    cpy_frame *frame = cpy_visible_frame(cpy_this_thread.frame);
    for (; frame != NULL && depth > 0; depth--) {
        frame = cpy_visible_frame(frame->back);
    }
    return frame;
}

static PyObject *get_frame(MODULE, PyObject *args) {
    int depth = 0;
    if (!PyArg_ParseTuple(args, "|i:_getframe", &depth)) {
        return NULL;
    }
    return Py_XNewRef(frame_at(depth))
               ?: PyErr_Format(PyExc_ValueError, "call stack is not deep enough");
}

/* Beyond the frames is the compiled program. */
static PyObject *get_frame_module(MODULE, PyObject *args, PyObject *kwargs) {
    int depth = 0;
    if (!cpy_parse_named(args, kwargs, "|i:_getframemodulename", CPY_KEYWORDS("depth"), &depth)) {
        return NULL;
    }
    cpy_frame *frame = frame_at(depth);
    return frame == NULL ? CPY_NAME("__main__") : cpy_or_none(frame->function->module);
}

static PyObject *exception(MODULE, PyObject *Py_UNUSED(args)) {
    return PyErr_GetHandledException() ?: Py_None;
}

static PyObject *count_references(MODULE, PyObject *object) {
    return PyLong_FromSsize_t(Py_REFCNT(object));
}

static PyObject *set_recursion_limit(MODULE, PyObject *args) {
    int limit;
    if (!PyArg_ParseTuple(args, "i:setrecursionlimit", &limit)) {
        return NULL;
    }
    if (limit < 1) {
        return PyErr_Format(PyExc_ValueError, "recursion limit must be greater or equal than 1");
    }
    if (limit <= cpy_this_thread.depth) {
        return PyErr_Format(
            PyExc_RecursionError,
            "cannot set the recursion limit to %i at the recursion depth %i: the limit is too low",
            limit, cpy_this_thread.depth);
    }
    Py_SetRecursionLimit(cpy_recursion_limit = limit);
    return Py_None;
}

static PyObject *get_hooks(MODULE, PyObject *Py_UNUSED(args)) {
    static PyStructSequence_Field fields[] = {{"firstiter", NULL}, {"finalizer", NULL}, {0}};
    static PyStructSequence_Desc description = {"asyncgen_hooks", NULL, fields, 2};
    static PyTypeObject *type;
    type = type ?: PyStructSequence_NewType(&description);
    return cpy_apply(PyObject_CallOneArg, (PyObject *)type,
                     cpy_pair(cpy_or_none(cpy_this_thread.on_first_turn),
                              cpy_or_none(cpy_this_thread.on_abandon)));
}

static bool set_hook(PyObject **place, PyObject *hook, const char *name) {
    if (hook != NULL && hook != Py_None && !PyCallable_Check(hook)) {
        return PyErr_Format(PyExc_TypeError, "callable %s expected, got %.50s", name,
                            cpy_type_name(hook));
    }
    if (hook != NULL) {
        Py_XSETREF(*place, hook == Py_None ? NULL : Py_NewRef(hook));
    }
    return true;
}

static PyObject *set_hooks(MODULE, PyObject *args, PyObject *kwargs) {
    PyObject *first = NULL, *last = NULL;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "|OO", CPY_KEYWORDS("firstiter", "finalizer"),
                                       &first, &last) &&
                   set_hook(&cpy_this_thread.on_abandon, last, "finalizer") &&
                   set_hook(&cpy_this_thread.on_first_turn, first, "firstiter")
               ? Py_None
               : NULL;
}

/* `(name, fields, visible)`: a class like `os.stat_result`, of whose fields so many are items. */
static PyObject *new_record_type(MODULE, PyObject *args) {
    PyObject *name, *names;
    int visible;
    if (!PyArg_ParseTuple(args, "UO!i", &name, &PyList_Type, &names, &visible)) {
        return NULL;
    }
    PyStructSequence_Field *fields = PyMem_Calloc((size_t)Py_SIZE(names) + 1, sizeof *fields);
    for (Py_ssize_t index = 0; fields != NULL && index < Py_SIZE(names); index++) {
        PyObject *field = PyList_GET_ITEM(names, index);
        /* The class keeps these texts. */
        fields[index].name =
            field == Py_None ? PyStructSequence_UnnamedField : PyUnicode_AsUTF8(Py_NewRef(field));
    }
    PyStructSequence_Desc description = {PyUnicode_AsUTF8(Py_NewRef(name)), NULL, fields, visible};
    PyObject *type = fields == NULL     ? PyErr_NoMemory()
                     : PyErr_Occurred() ? NULL
                                        : (PyObject *)PyStructSequence_NewType(&description);
    PyMem_Free(fields);
    return type;
}

/* `(class, flag)`: says that patterns take its instances for sequences, or for mappings. */
static PyObject *set_collection_flag(MODULE, PyObject *args) {
    enum { EITHER = Py_TPFLAGS_SEQUENCE | Py_TPFLAGS_MAPPING };
    PyTypeObject *type;
    unsigned long flag;
    if (!PyArg_ParseTuple(args, "O!k", &PyType_Type, &type, &flag)) {
        return NULL;
    }
    if (!PyType_HasFeature(type, Py_TPFLAGS_IMMUTABLETYPE) && (flag & EITHER)) {
        type->tp_flags = (type->tp_flags & ~(unsigned long)EITHER) | (flag & EITHER);
    }
    return Py_None;
}

/* `a | b`, whatever they are. */
static PyObject *unite(MODULE, PyObject *args) {
    PyObject *a, *b;
    return PyArg_UnpackTuple(args, "_unite", 2, 2, &a, &b) ? cpy_unite(a, b) : NULL;
}

static PyObject *get_digit_limit(MODULE, PyObject *Py_UNUSED(args)) {
    return PyLong_FromLongLong(post_most_digits);
}

static PyObject *set_digit_limit(MODULE, PyObject *args, PyObject *kwargs) {
    enum { LEAST = 640 };
    int limit;
    if (!cpy_parse_named(args, kwargs, "i:set_int_max_str_digits", CPY_KEYWORDS("maxdigits"),
                         &limit)) {
        return NULL;
    }
    if (limit != 0 && limit < LEAST) {
        return PyErr_Format(PyExc_ValueError, "maxdigits must be 0 or larger than %d", LEAST);
    }
    post_most_digits = limit;
    return Py_None;
}

static PyMethodDef functions[] = {
    CPY_METHOD("_unite", unite, METH_VARARGS),
    CPY_METHOD("_getframe", get_frame, METH_VARARGS),
    CPY_METHOD("_getframemodulename", get_frame_module, METH_WITH_KEYWORDS),
    CPY_METHOD("_new_record_type", new_record_type, METH_VARARGS),
    CPY_METHOD("_set_collection_flag", set_collection_flag, METH_VARARGS),
    CPY_METHOD("exception", exception, METH_NOARGS),
    CPY_METHOD("get_asyncgen_hooks", get_hooks, METH_NOARGS),
    CPY_METHOD("get_int_max_str_digits", get_digit_limit, METH_NOARGS),
    CPY_METHOD("getrefcount", count_references, METH_O),
    CPY_METHOD("set_asyncgen_hooks", set_hooks, METH_WITH_KEYWORDS),
    CPY_METHOD("set_int_max_str_digits", set_digit_limit, METH_WITH_KEYWORDS),
    CPY_METHOD("setrecursionlimit", set_recursion_limit, METH_VARARGS),
    {0},
};

PyObject *cpy_new_sys(void) {
    PyObject *sys = cpy_init_sys();
    if (sys != NULL && PyModule_AddFunctions(sys, functions) < 0) {
        Py_CLEAR(sys);
    }
    return sys;
}
