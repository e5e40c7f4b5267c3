/* Importing the extension modules that are linked into the program, and their packages. */
#include "internal.h"

/* The driver generates this table. It ends with a null name. */
extern const struct post_inittab_entry {
    const char *name;
    void *(*init)(void);
} post_inittab[];

static PyObject *modules;

PyObject *PyImport_GetModuleDict(void) {
    if (modules == NULL) {
        cpy_begin_lasting();
        modules = PyDict_New();
        cpy_end_lasting();
    }
    return modules;
}

PyObject *PyImport_GetModule(PyObject *name) {
    return modules == NULL ? NULL : Py_XNewRef(PyDict_GetItemWithError(modules, name));
}

PyObject *PyImport_AddModuleObject(PyObject *name) {
    cpy_begin_lasting();
    PyObject *fresh = PyImport_GetModuleDict() == NULL ? NULL : PyModule_NewObject(name);
    cpy_end_lasting();
    PyObject *module = fresh == NULL ? NULL : PyDict_SetDefault(modules, name, fresh);
    Py_XDECREF(fresh);
    return module;
}

PyObject *PyImport_AddModule(const char *name) {
    PyObject *key = PyUnicode_InternFromString(name);
    return key == NULL ? NULL : PyImport_AddModuleObject(key);
}

void cpy_finalize_modules(void) {
    PyObject *module;
    for (Py_ssize_t position = 0;
         modules != NULL && PyDict_Next(modules, &position, NULL, &module);) {
        if (PyModule_Check(module)) {
            cpy_module_finalize(module);
        }
    }
    Py_CLEAR(modules);
}

typedef struct {
    PyObject ob_base;
    PyObject *name, *parent, *origin;
} module_spec;

static void spec_dealloc(PyObject *self) {
    Py_DECREF(((module_spec *)self)->name);
    Py_DECREF(((module_spec *)self)->parent);
    cpy_free_object(self);
}

static PyMemberDef spec_members[] = {
    CPY_FIELD("name", module_spec, name, Py_READONLY),
    CPY_FIELD("parent", module_spec, parent, Py_READONLY),
    CPY_FIELD("origin", module_spec, origin, Py_READONLY),
    {"loader", _Py_T_NONE, 0, Py_READONLY, NULL},
    {"submodule_search_locations", _Py_T_NONE, 0, Py_READONLY, NULL},
    {0},
};

static PyTypeObject spec_type = {
    CPY_TYPE("ModuleSpec", sizeof(module_spec), 0),
    .tp_dealloc = spec_dealloc,
    .tp_members = spec_members,
};

static PyObject *new_spec(PyObject *name, PyObject *parent) {
    module_spec *spec = PyObject_New(module_spec, &spec_type);
    if (spec != NULL) {
        *spec = (module_spec){spec->ob_base, Py_NewRef(name), Py_NewRef(parent),
                              PyUnicode_InternFromString("built-in")};
    }
    return (PyObject *)spec;
}

/* The module is known under its name while it executes, so that imports may form a cycle. */
static int execute(PyObject *module, module_spec *spec, PyModuleDef *phased) {
    if (PyDict_SetItem(modules, spec->name, module) < 0) {
        return -1;
    }
    if (!PyModule_Check(module)) {
        return 0;
    }
    PyModuleDef *definition = PyModule_GetDef(module);
    if (PyModule_AddObjectRef(module, "__spec__", (PyObject *)spec) < 0 ||
        PyModule_AddObjectRef(module, "__package__", spec->parent) < 0 ||
        (phased != NULL       ? PyModule_ExecDef(module, phased)
         : definition != NULL ? PyState_AddModule(module, definition)
                              : 0) < 0) {
        PyObject *error = PyErr_GetRaisedException();
        PyDict_DelItem(modules, spec->name);
        PyErr_SetRaisedException(error);
        return -1;
    }
    return 0;
}

static PyObject *start(const struct post_inittab_entry *entry, PyObject *name, PyObject *parent) {
    const char *outer = cpy_importing_name;
    cpy_importing_name = entry->name;
    PyObject *module = entry->init();
    cpy_importing_name = outer;
    if (module == NULL) {
        const char *dot = strrchr(entry->name, '.');
        return PyErr_Occurred()
                   ? NULL
                   : PyErr_Format(PyExc_SystemError,
                                  "initialization of %s failed without raising an exception",
                                  dot == NULL ? entry->name : dot + 1);
    }
    PyErr_Clear();
    if (Py_TYPE(module) == NULL) {
        return PyErr_Format(PyExc_SystemError, "init function of %s returned uninitialized object",
                            entry->name);
    }
    PyObject *spec = new_spec(name, parent);
    PyModuleDef *phased = Py_IS_TYPE(module, &PyModuleDef_Type) ? (PyModuleDef *)module : NULL;
    if (phased != NULL) {
        module = spec == NULL ? NULL : PyModule_FromDefAndSpec(phased, spec);
    }
    if (module != NULL && (spec == NULL || execute(module, (module_spec *)spec, phased) < 0)) {
        Py_CLEAR(module);
    }
    Py_XDECREF(spec);
    return module;
}

/* A package is an empty module that exists because an extension is inside it. */
static PyObject *find_and_start(const char *text, PyObject *name, PyObject *parent) {
    size_t size = strlen(text);
    bool is_package = false;
    for (const struct post_inittab_entry *entry = post_inittab; entry->name != NULL; entry++) {
        if (strcmp(entry->name, text) == 0) {
            return start(entry, name, parent);
        }
        is_package |= strncmp(entry->name, text, size) == 0 && entry->name[size] == '.';
    }
    return is_package ? Py_XNewRef(PyImport_AddModuleObject(name))
                      : PyErr_Format(PyExc_ModuleNotFoundError, "No module named %R", name);
}

static PyObject *load(const char *text, PyObject *name) {
    const char *dot = strrchr(text, '.');
    PyObject *parent = PyUnicode_FromStringAndSize(text, dot == NULL ? 0 : dot - text);
    PyObject *package = parent == NULL ? NULL : dot == NULL ? Py_None : PyImport_Import(parent);
    PyObject *module = package == NULL ? NULL : find_and_start(text, name, parent);
    if (module != NULL && dot != NULL && PyObject_SetAttrString(package, dot + 1, module) < 0) {
        Py_CLEAR(module);
    }
    Py_XDECREF(parent);
    Py_XDECREF(package);
    return module;
}

PyObject *PyImport_ImportModule(const char *text) {
    if (*text == 0) {
        return PyErr_Format(PyExc_ValueError, "Empty module name");
    }
    cpy_begin_lasting();
    PyObject *name = PyImport_GetModuleDict() == NULL ? NULL : PyUnicode_FromString(text);
    PyObject *module = name == NULL ? NULL : PyImport_GetModule(name);
    if (name != NULL && module == NULL) {
        module = load(text, name);
    }
    cpy_end_lasting();
    Py_XDECREF(name);
    return module;
}

PyObject *PyImport_Import(PyObject *name) {
    const char *text = name == NULL ? (char *)cpy_null_argument() : PyUnicode_AsUTF8(name);
    return text == NULL ? NULL : PyImport_ImportModule(text);
}
