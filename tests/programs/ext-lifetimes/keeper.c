/* Objects whose deaths can be seen, and pointers that are kept past the call that gave them. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdbool.h>
#include <structmember.h>

/* It logs its name when it dies, after calling `on_death`. */
typedef struct {
    PyObject ob_base;
    char name[32];
    PyObject *held, *on_death, *weak_references;
} guard;

static char deaths[1024];
static bool is_loud;
static Py_ssize_t alive;

static int guard_init(PyObject *self, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    const char *name;
    if (!PyArg_ParseTuple(args, "s", &name)) {
        return -1;
    }
    snprintf(((guard *)self)->name, sizeof((guard *)self)->name, "%s", name);
    alive++;
    return 0;
}

static int guard_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((guard *)self)->held);
    Py_VISIT(((guard *)self)->on_death);
    return 0;
}

static int guard_clear(PyObject *self) {
    Py_CLEAR(((guard *)self)->held);
    Py_CLEAR(((guard *)self)->on_death);
    return 0;
}

static void guard_dealloc(PyObject *self) {
    guard *own = (guard *)self;
    PyObject_GC_UnTrack(self);
    if (own->weak_references != NULL) {
        PyObject_ClearWeakRefs(self);
    }
    if (own->on_death != NULL) {
        PyObject *pending = PyErr_GetRaisedException();
        Py_XDECREF(PyObject_CallNoArgs(own->on_death));
        PyErr_SetRaisedException(pending);
    }
    if (is_loud) {
        printf("at exit: %s\n", own->name);
        fflush(stdout);
    } else if (own->name[0] != '\0') {
        size_t used = strlen(deaths);
        snprintf(deaths + used, sizeof deaths - used, "%s;", own->name);
    }
    alive--;
    guard_clear(self);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *guard_method(PyObject *self, PyObject *Py_UNUSED(args)) { return Py_NewRef(self); }

static PyTypeObject guard_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "keeper.Guard",
    .tp_basicsize = sizeof(guard),
    .tp_flags = Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .tp_new = PyType_GenericNew,
    .tp_init = guard_init,
    .tp_dealloc = guard_dealloc,
    .tp_traverse = guard_traverse,
    .tp_clear = guard_clear,
    .tp_weaklistoffset = offsetof(guard, weak_references),
    .tp_methods = (PyMethodDef[]){{"method", guard_method, METH_NOARGS, NULL}, {0}},
    .tp_members = (PyMemberDef[]){{"held", T_OBJECT, offsetof(guard, held), 0, NULL},
                                  {"on_death", T_OBJECT, offsetof(guard, on_death), 0, NULL},
                                  {0}},
};

static PyObject *take_deaths(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    PyObject *text = PyUnicode_FromString(deaths);
    deaths[0] = '\0';
    return text;
}

static PyObject *count_alive(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyLong_FromSsize_t(alive);
}

static PyObject *be_loud(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    is_loud = true;
    Py_RETURN_NONE;
}

static const char *kept;
static Py_ssize_t kept_size;

static PyObject *keep(PyObject *Py_UNUSED(module), PyObject *args) {
    return PyArg_ParseTuple(args, "s#", &kept, &kept_size) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *keep_first(PyObject *Py_UNUSED(module), PyObject *list) {
    kept = PyUnicode_AsUTF8AndSize(PyList_GetItem(list, 0), &kept_size);
    Py_RETURN_NONE;
}

static PyObject *recall(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyUnicode_FromStringAndSize(kept, kept_size);
}

static PyObject *wrap(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *kind;
    PyObject *item;
    if (!PyArg_ParseTuple(args, "sO", &kind, &item)) {
        return NULL;
    }
    return strcmp(kind, "cell") == 0     ? PyCell_New(item)
           : strcmp(kind, "method") == 0 ? PyMethod_New((PyObject *)&PyList_Type, item)
           : strcmp(kind, "slice") == 0  ? PySlice_New(item, NULL, NULL)
           : strcmp(kind, "set") == 0
               ? PyObject_CallFunction((PyObject *)&PySet_Type, "((O))", item)
           : strcmp(kind, "error") == 0 ? PyObject_CallFunction(PyExc_OSError, "iO", 1, item)
                                        : Py_BuildValue(kind, item, item);
}

static PyObject *subclass(PyObject *Py_UNUSED(module), PyObject *names) {
    return PyObject_CallFunction((PyObject *)&PyType_Type, "s(O)O", "Sub", &guard_type, names);
}

static PyMethodDef functions[] = {
    {"deaths", take_deaths, METH_NOARGS, NULL},
    {"alive", count_alive, METH_NOARGS, NULL},
    {"be_loud", be_loud, METH_NOARGS, NULL},
    {"keep", keep, METH_VARARGS, NULL},
    {"keep_first", keep_first, METH_O, NULL},
    {"recall", recall, METH_NOARGS, NULL},
    {"wrap", wrap, METH_VARARGS, NULL},
    {"subclass", subclass, METH_O, NULL},
    {0},
};

PyMODINIT_FUNC PyInit_keeper(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "keeper",
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module != NULL && PyModule_AddType(module, &guard_type) < 0) {
        Py_CLEAR(module);
    }
    return module;
}
