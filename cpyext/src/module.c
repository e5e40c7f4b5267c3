/* Modules, and making them from their definitions. */
#include "internal.h"

typedef struct {
    PyObject ob_base;
    PyObject *dict;
    PyModuleDef *definition;
    void *state;
    PyObject *weakrefs;
} module_object;

const char *cpy_importing_name;

static module_object *checked(PyObject *module) {
    if (!PyModule_Check(module)) {
        PyErr_BadArgument();
        return NULL;
    }
    return (module_object *)module;
}

static int module_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *name, *doc = Py_None;
    if (!cpy_parse_named(args, kwargs, "U|O:module", (char *[]){"name", "doc", NULL}, &name,
                         &doc)) {
        return -1;
    }
    static const char *const keys[] = {"__name__", "__doc__", "__package__", "__loader__",
                                       "__spec__"};
    PyObject *dict = PyDict_New(), *values[] = {name, doc, Py_None, Py_None, Py_None};
    for (size_t index = 0; dict != NULL && index < Py_ARRAY_LENGTH(keys); index++) {
        if (PyDict_SetItemString(dict, keys[index], values[index]) < 0) {
            Py_CLEAR(dict);
        }
    }
    Py_XSETREF(((module_object *)self)->dict, dict);
    return dict == NULL ? -1 : 0;
}

PyObject *PyModule_NewObject(PyObject *name) {
    return PyObject_CallOneArg((PyObject *)&PyModule_Type, name);
}
PyObject *PyModule_New(const char *name) {
    return cpy_then(PyUnicode_FromString(name), PyModule_NewObject);
}

PyObject *PyModule_GetDict(PyObject *module) {
    return PyModule_Check(module) ? ((module_object *)module)->dict : cpy_bad_call();
}
PyModuleDef *PyModule_GetDef(PyObject *module) {
    return checked(module) == NULL ? NULL : ((module_object *)module)->definition;
}
void *PyModule_GetState(PyObject *module) {
    return checked(module) == NULL ? NULL : ((module_object *)module)->state;
}

/* Borrowed, and null if it is missing. */
static PyObject *name_of(PyObject *module) {
    PyObject *dict = ((module_object *)module)->dict;
    PyObject *name = dict == NULL ? NULL : PyDict_GetItemString(dict, "__name__");
    return name != NULL && PyUnicode_Check(name) ? name : NULL;
}

PyObject *PyModule_GetNameObject(PyObject *module) {
    if (checked(module) == NULL) {
        return NULL;
    }
    PyObject *name = name_of(module);
    return name != NULL ? Py_NewRef(name) : PyErr_Format(PyExc_SystemError, "nameless module");
}

const char *PyModule_GetName(PyObject *module) {
    PyObject *name = PyModule_GetNameObject(module);
    Py_XDECREF(name); /* the module keeps it */
    return name == NULL ? NULL : PyUnicode_AsUTF8(name);
}

PyObject *PyModule_GetFilenameObject(PyObject *module) {
    if (checked(module) == NULL) {
        return NULL;
    }
    PyObject *name = PyDict_GetItemString(PyModule_GetDict(module), "__file__");
    return name != NULL && PyUnicode_Check(name)
               ? Py_NewRef(name)
               : PyErr_Format(PyExc_SystemError, "module filename missing");
}

const char *PyModule_GetFilename(PyObject *module) {
    PyObject *name = PyModule_GetFilenameObject(module);
    Py_XDECREF(name); /* the module keeps it */
    return name == NULL ? NULL : PyUnicode_AsUTF8(name);
}

int PyModule_AddObjectRef(PyObject *module, const char *name, PyObject *value) {
    if (!PyModule_Check(module)) {
        return cpy_fail(PyExc_TypeError, "PyModule_AddObjectRef() first argument must be a module");
    }
    if (value == NULL) {
        return PyErr_Occurred()
                   ? -1
                   : cpy_fail(PyExc_SystemError, "PyModule_AddObjectRef() must be called with an "
                                                 "exception raised if value is NULL");
    }
    return PyDict_SetItemString(PyModule_GetDict(module), name, value);
}

int PyModule_AddObject(PyObject *module, const char *name, PyObject *value) {
    return PyModule_AddObjectRef(module, name, value) < 0 ? -1 : cpy_status(value);
}

/* Takes over `value`. The target need not be a module. */
static int set_owned(PyObject *module, const char *name, PyObject *value) {
    PyObject *key = value == NULL ? NULL : PyUnicode_InternFromString(name);
    int status = key == NULL ? -1 : PyObject_SetAttr(module, key, value);
    Py_XDECREF(value);
    return status;
}

int PyModule_AddIntConstant(PyObject *module, const char *name, long value) {
    return set_owned(module, name, PyLong_FromLong(value));
}
int PyModule_AddStringConstant(PyObject *module, const char *name, const char *value) {
    return set_owned(module, name, PyUnicode_FromString(value));
}
int PyModule_SetDocString(PyObject *module, const char *text) {
    return PyModule_AddStringConstant(module, "__doc__", text);
}

int PyModule_AddType(PyObject *module, PyTypeObject *type) {
    return PyType_Ready(type) < 0
               ? -1
               : PyModule_AddObjectRef(module, _PyType_Name(type), (PyObject *)type);
}

static int add_functions(PyObject *module, PyObject *name, PyMethodDef *functions) {
    for (PyMethodDef *each = functions; each != NULL && each->ml_name != NULL; each++) {
        if (each->ml_flags & (METH_CLASS | METH_STATIC)) {
            return cpy_fail(PyExc_ValueError,
                            "module functions cannot set METH_CLASS or METH_STATIC");
        }
        if (set_owned(module, each->ml_name, PyCFunction_NewEx(each, module, name)) < 0) {
            return -1;
        }
    }
    return 0;
}

int PyModule_AddFunctions(PyObject *module, PyMethodDef *functions) {
    PyObject *name = PyModule_GetNameObject(module);
    int status = name == NULL ? -1 : add_functions(module, name, functions);
    Py_XDECREF(name);
    return status;
}

PyObject *PyModuleDef_Init(PyModuleDef *definition) {
    definition->m_base.ob_base = (PyObject)CPY_STATIC(&PyModuleDef_Type);
    return (PyObject *)definition;
}

/* Takes over `module`, which may be null. */
static PyObject *populate(PyObject *module, PyObject *name, PyModuleDef *definition) {
    if (module != NULL && PyModule_Check(module)) {
        ((module_object *)module)->definition = definition;
    }
    if (module != NULL &&
        (add_functions(module, name, definition->m_methods) < 0 ||
         (definition->m_doc != NULL && PyModule_SetDocString(module, definition->m_doc) < 0))) {
        Py_CLEAR(module);
    }
    return module;
}

static int allocate_state(PyObject *self, PyModuleDef *definition) {
    module_object *module = (module_object *)self;
    if (definition->m_size > 0 && module->state == NULL &&
        (module->state = PyMem_Calloc(1, (size_t)definition->m_size)) == NULL) {
        return cpy_status(PyErr_NoMemory());
    }
    return 0;
}

PyObject *PyModule_Create2(PyModuleDef *definition, int Py_UNUSED(api_version)) {
    const char *text = definition->m_name;
    if (definition->m_slots != NULL) {
        return PyErr_Format(PyExc_SystemError,
                            "module %s: PyModule_Create is incompatible with m_slots", text);
    }
    /* A definition usually knows only the last part of the module's name. */
    const char *dot = cpy_importing_name == NULL ? NULL : strrchr(cpy_importing_name, '.');
    if (dot != NULL && strcmp(dot + 1, text) == 0) {
        text = cpy_importing_name;
        cpy_importing_name = NULL;
    }
    PyModuleDef_Init(definition);
    PyObject *name = PyUnicode_FromString(text);
    PyObject *module = name == NULL ? NULL : populate(PyModule_NewObject(name), name, definition);
    Py_XDECREF(name);
    if (module != NULL && allocate_state(module, definition) < 0) {
        Py_CLEAR(module);
    }
    return module;
}

static PyObject *create(PyModuleDef *definition, PyObject *spec, PyObject *name) {
    PyObject *(*make)(PyObject *, PyModuleDef *) = NULL;
    if (definition->m_size < 0) {
        return PyErr_Format(PyExc_SystemError,
                            "module %S: m_size may not be negative for multi-phase initialization",
                            name);
    }
    for (PyModuleDef_Slot *slot = definition->m_slots; slot != NULL && slot->slot != 0; slot++) {
        if (slot->slot < 0 || slot->slot > Py_mod_multiple_interpreters) {
            return PyErr_Format(PyExc_SystemError, "module %S uses unknown slot ID %i", name,
                                slot->slot);
        }
        if (slot->slot == Py_mod_create) {
            make = slot->value;
        }
    }
    PyObject *module = make != NULL ? make(spec, definition) : PyModule_NewObject(name);
    if (module == NULL && !PyErr_Occurred()) {
        PyErr_Format(PyExc_SystemError, "creation of module %S failed without setting an exception",
                     name);
    }
    return module;
}

PyObject *PyModule_FromDefAndSpec2(PyModuleDef *definition, PyObject *spec,
                                   int Py_UNUSED(api_version)) {
    PyModuleDef_Init(definition);
    PyObject *name = cpy_get_attribute(spec, "name");
    PyObject *module =
        name == NULL ? NULL : populate(create(definition, spec, name), name, definition);
    Py_XDECREF(name);
    return module;
}

int PyModule_ExecDef(PyObject *module, PyModuleDef *definition) {
    if (checked(module) == NULL || allocate_state(module, definition) < 0) {
        return -1;
    }
    for (PyModuleDef_Slot *slot = definition->m_slots; slot != NULL && slot->slot != 0; slot++) {
        if (slot->slot == Py_mod_exec && ((inquiry)slot->value)(module) != 0) {
            return PyErr_Occurred()
                       ? -1
                       : cpy_fail(PyExc_SystemError,
                                  "execution of module %V failed without setting an exception",
                                  name_of(module), "?");
        }
        PyErr_Clear();
    }
    return 0;
}

/* There is one interpreter, so the definition itself can remember its module. */
PyObject *PyState_FindModule(PyModuleDef *definition) { return definition->m_base.m_copy; }

int PyState_AddModule(PyObject *module, PyModuleDef *definition) {
    if (definition->m_slots != NULL) {
        return cpy_fail(PyExc_SystemError, "PyState_AddModule called on module with slots");
    }
    Py_XSETREF(definition->m_base.m_copy, Py_XNewRef(module));
    return 0;
}

int PyState_RemoveModule(PyModuleDef *definition) { return PyState_AddModule(NULL, definition); }

static bool is_started(module_object *module) {
    return module->definition != NULL && (module->definition->m_size <= 0 || module->state != NULL);
}

static void free_state(module_object *module) {
    if (is_started(module) && module->definition->m_free != NULL) {
        module->definition->m_free(module);
    }
    module->definition = NULL;
}

static int module_traverse(PyObject *self, visitproc visit, void *arg) {
    module_object *module = (module_object *)self;
    Py_VISIT(module->dict);
    return is_started(module) && module->definition->m_traverse != NULL
               ? module->definition->m_traverse(self, visit, arg)
               : 0;
}

static int module_clear(PyObject *self) {
    module_object *module = (module_object *)self;
    return is_started(module) && module->definition->m_clear != NULL
               ? module->definition->m_clear(self)
               : 0;
}

/* The state's own memory stays, for destructors that run later. */
void cpy_module_finalize(PyObject *self) {
    module_object *module = (module_object *)self;
    PyDict_Clear(module->dict);
    module_clear(self);
    free_state(module);
}

static void module_dealloc(PyObject *self) {
    module_object *module = (module_object *)self;
    PyObject_ClearWeakRefs(self);
    free_state(module);
    Py_XDECREF(module->dict);
    PyMem_Free(module->state);
    cpy_free_object(self);
}

static PyObject *module_repr(PyObject *self) {
    if (cpy_interpreter != NULL) {
        return cpy_interpreter->call("_frozen_importlib", "_module_repr", "(O)", self);
    }
    PyObject *dict = ((module_object *)self)->dict,
             *file = dict == NULL ? NULL : PyDict_GetItemString(dict, "__file__"),
             *spec = dict == NULL ? NULL : PyDict_GetItemString(dict, "__spec__");
    return PyUnicode_FromFormat(file != NULL                      ? "<module '%V' from %R>"
                                : spec != NULL && spec != Py_None ? "<module '%V' (built-in)>"
                                                                  : "<module '%V'>",
                                name_of(self), "?", file);
}

static PyObject *module_getattro(PyObject *self, PyObject *name) {
    PyObject *value = PyObject_GenericGetAttr(self, name), *dict = ((module_object *)self)->dict;
    if (value != NULL || !cpy_catch(PyExc_AttributeError)) {
        return value;
    }
    PyObject *fallback = dict == NULL ? NULL : PyDict_GetItemString(dict, "__getattr__");
    if (fallback != NULL) {
        return PyObject_CallOneArg(fallback, name);
    }
    return PyErr_Format(PyExc_AttributeError, "module '%V' has no attribute '%U'", name_of(self),
                        "?", name);
}

static PyObject *module_dir(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *own = PyDict_GetItemString(PyModule_GetDict(self), "__dir__");
    return own != NULL ? PyObject_CallNoArgs(own) : PyDict_Keys(PyModule_GetDict(self));
}

static PyObject *get_annotations(PyObject *self, void *name) {
    PyObject *names = PyModule_GetDict(self);
    if (PyDict_GetItemString(names, name) == NULL && cpy_set_owned(names, name, PyDict_New()) < 0) {
        return NULL;
    }
    return Py_NewRef(PyDict_GetItemString(names, name));
}

static int set_annotations(PyObject *self, PyObject *value, void *name) {
    return value == NULL && PyDict_GetItemString(PyModule_GetDict(self), name) == NULL
               ? cpy_fail(PyExc_AttributeError, name)
               : PyDict_SetItemString(PyModule_GetDict(self), name, value);
}

PyGetSetDef cpy_module_getset[] = {
    {"__annotations__", get_annotations, set_annotations, NULL, "__annotations__"}, {0}};
PyMethodDef cpy_module_methods[] = {CPY_METHOD("__dir__", module_dir, METH_NOARGS), {0}};

static PyMemberDef module_members[] = {CPY_FIELD("__dict__", module_object, dict, Py_READONLY),
                                       {0}};

PyTypeObject PyModule_Type = {
    CPY_TYPE_HEAD("module", sizeof(module_object), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),
    .tp_base = &PyBaseObject_Type,
    .tp_dealloc = module_dealloc,
    CPY_COLLECTABLE(module_traverse, module_clear),
    .tp_repr = module_repr,
    .tp_getattro = module_getattro,
    .tp_setattro = PyObject_GenericSetAttr,
    .tp_members = module_members,
    .tp_weaklistoffset = offsetof(module_object, weakrefs),
    .tp_dictoffset = offsetof(module_object, dict),
    .tp_init = module_init,
    .tp_new = PyType_GenericNew,
};

PyTypeObject PyModuleDef_Type = {CPY_TYPE("moduledef", sizeof(PyModuleDef), 0)};
