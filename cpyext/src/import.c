/* Importing the extensions and stand-ins that are linked into the program, and their packages. */
#include "internal.h"

#include "post_collector.h"

static PyObject *modules;

PyObject *PyImport_GetModuleDict(void) {
    if (modules == NULL) {
        cpy_begin_lasting();
        modules = PyDict_New();
        cpy_end_lasting();
    }
    return modules;
}

const struct post_inittab_entry *cpy_linked_module(const char *name) {
    for (const struct post_inittab_entry *entry = post_inittab; entry->name != NULL; entry++) {
        if (strcmp(entry->name, name) == 0) {
            return entry;
        }
    }
    return NULL;
}

/* CPython has imported these before any extension runs. */
static int import_if_preloaded(PyObject *name) {
    static const char *const preloaded[] = {"builtins", "sys"};
    for (size_t index = 0; PyUnicode_Check(name) && index < Py_ARRAY_LENGTH(preloaded); index++) {
        if (PyUnicode_CompareWithASCIIString(name, preloaded[index]) == 0 &&
            (cpy_interpreter != NULL || cpy_linked_module(preloaded[index]) != NULL)) {
            return cpy_status(PyImport_Import(name));
        }
    }
    return 0;
}

PyObject *PyImport_GetModule(PyObject *name) {
    return import_if_preloaded(name) < 0 || modules == NULL
               ? NULL
               : Py_XNewRef(PyDict_GetItemWithError(modules, name));
}

PyObject *PyImport_AddModuleObject(PyObject *name) {
    if (import_if_preloaded(name) < 0) {
        return NULL;
    }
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

void cpy_finalize(void) {
    PyObject *module;
    if (cpy_interpreter != NULL) {
        if (modules != NULL && cpy_status(cpy_interpreter->call("_postc.boot", "unload", "")) < 0) {
            PyErr_WriteUnraisable(NULL);
        }
        return;
    }
    post_gc_collect_all();
    for (Py_ssize_t position = 0;
         modules != NULL && PyDict_Next(modules, &position, NULL, &module);) {
        if (PyModule_Check(module)) {
            cpy_module_finalize(module);
        }
    }
    Py_CLEAR(modules);
    post_gc_collect_all();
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

PyObject *cpy_call_init(const struct post_inittab_entry *entry) {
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
    return module;
}

static PyObject *start(const struct post_inittab_entry *entry, PyObject *name, PyObject *parent) {
    PyObject *module = cpy_call_init(entry);
    if (module == NULL) {
        return NULL;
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

static PyObject *not_found(PyObject *name) {
    PyErr_Format(PyExc_ModuleNotFoundError, "No module named %R", name);
    PyObject *error = PyErr_GetRaisedException();
    if (PyObject_SetAttrString(error, "name", name) < 0) {
        Py_DECREF(error);
    } else {
        PyErr_SetRaisedException(error);
    }
    return NULL;
}

/* A package is an empty module that exists because an extension is inside it. */
static PyObject *find_and_start(const char *text, PyObject *name, PyObject *parent) {
    /* Its parent may have imported it. */
    PyObject *known = PyDict_GetItem(modules, name);
    const struct post_inittab_entry *entry = cpy_linked_module(text);
    if (known != NULL || entry != NULL) {
        return known != NULL ? Py_NewRef(known) : start(entry, name, parent);
    }
    size_t size = strlen(text);
    for (entry = post_inittab; entry->name != NULL; entry++) {
        if (strncmp(entry->name, text, size) == 0 && entry->name[size] == '.') {
            return Py_XNewRef(PyImport_AddModuleObject(name));
        }
    }
    return not_found(name);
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
    if (cpy_interpreter != NULL) {
        PyObject *name = PyUnicode_FromString(text);
        Py_XSETREF(name, name == NULL ? NULL : cpy_interpreter->import(name, NULL, NULL, 0));
        return name;
    }
    cpy_begin_lasting();
    PyObject *name = PyImport_GetModuleDict() == NULL ? NULL : PyUnicode_FromString(text);
    PyObject *module = name == NULL ? NULL : Py_XNewRef(PyDict_GetItemWithError(modules, name));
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

PyObject *PyImport_ImportModuleNoBlock(const char *name) { return PyImport_ImportModule(name); }

PyObject *_PyImport_GetModuleAttrString(const char *module_name, const char *name) {
    PyObject *module = PyImport_ImportModule(module_name);
    PyObject *value = module == NULL ? NULL : cpy_get_attribute(module, name);
    Py_XDECREF(module);
    return value;
}

/* The package that the module with these globals is in, or is. */
static PyObject *package_of(PyObject *globals) {
    if (globals != NULL && !PyDict_Check(globals)) {
        return PyErr_Format(PyExc_TypeError, "globals must be a dict");
    }
    PyObject *package = globals == NULL ? NULL : PyDict_GetItemString(globals, "__package__");
    if (package != NULL && package != Py_None) {
        return PyUnicode_Check(package) ? Py_NewRef(package)
                                        : PyErr_Format(PyExc_TypeError, "package must be a string");
    }
    PyObject *name = globals == NULL ? NULL : PyDict_GetItemString(globals, "__name__");
    if (name == NULL || !PyUnicode_Check(name)) {
        return name == NULL ? PyErr_Format(PyExc_KeyError, "'__name__' not in globals")
                            : PyErr_Format(PyExc_TypeError, "__name__ must be a string");
    }
    Py_ssize_t dot = PyUnicode_FindChar(name, '.', 0, PY_SSIZE_T_MAX, -1);
    return PyDict_GetItemString(globals, "__path__") != NULL
               ? Py_NewRef(name)
               : PyUnicode_Substring(name, 0, Py_MAX(dot, 0));
}

static PyObject *absolute_name(PyObject *name, PyObject *globals, int level) {
    PyObject *package = package_of(globals);
    Py_ssize_t end = package == NULL ? -1 : PyUnicode_GET_LENGTH(package);
    if (end == 0) {
        PyErr_SetString(PyExc_ImportError,
                        "attempted relative import with no known parent package");
    }
    for (; end > 0 && level > 1; level--) {
        if ((end = PyUnicode_FindChar(package, '.', 0, end, -1)) <= 0) {
            PyErr_SetString(PyExc_ImportError,
                            "attempted relative import beyond top-level package");
        }
    }
    Py_XSETREF(package, end <= 0 ? NULL : PyUnicode_Substring(package, 0, end));
    if (package != NULL && PyUnicode_GET_LENGTH(name) != 0) {
        Py_SETREF(package, PyUnicode_FromFormat("%U.%U", package, name));
    }
    return package;
}

/* A name in a `from` import may be a submodule. If it is neither, the caller finds that out. */
static int import_submodule(PyObject *package, PyObject *name) {
    PyObject *full = PyUnicode_FromFormat("%U.%S", package, name);
    const char *text = full == NULL ? NULL : PyUnicode_AsUTF8(full);
    int status = text == NULL                      ? -1
                 : cpy_linked_module(text) == NULL ? 0
                                                   : cpy_status(PyImport_ImportModule(text));
    Py_XDECREF(full);
    return status;
}

PyObject *PyImport_ImportModuleLevelObject(PyObject *name, PyObject *globals,
                                           PyObject *Py_UNUSED(locals), PyObject *from_list,
                                           int level) {
    if (name != NULL && !PyUnicode_Check(name)) {
        return PyErr_Format(PyExc_TypeError, "module name must be a string");
    }
    if (name == NULL || level < 0) {
        return PyErr_Format(PyExc_ValueError,
                            name == NULL ? "Empty module name" : "level must be >= 0");
    }
    if (cpy_interpreter != NULL) {
        return cpy_interpreter->import(name, globals, from_list ?: Py_None, level);
    }
    PyObject *full = level == 0 ? Py_NewRef(name) : absolute_name(name, globals, level);
    PyObject *module = full == NULL ? NULL : PyImport_Import(full);
    int has_names = module == NULL ? -1 : from_list == NULL ? 0 : PyObject_IsTrue(from_list);
    Py_ssize_t dot = has_names != 0 ? -1 : PyUnicode_FindChar(name, '.', 0, PY_SSIZE_T_MAX, 1);
    if (has_names < 0 || (has_names && cpy_for_each(from_list, import_submodule, full) < 0)) {
        Py_CLEAR(module);
    } else if (dot >= 0) {
        /* `import a.b` binds `a`. */
        Py_ssize_t end = PyUnicode_GET_LENGTH(full) - PyUnicode_GET_LENGTH(name) + dot;
        Py_SETREF(full, PyUnicode_Substring(full, 0, end));
        Py_SETREF(module, full == NULL ? NULL : PyImport_Import(full));
    }
    Py_XDECREF(full);
    return module;
}

PyObject *PyImport_ImportModuleLevel(const char *text, PyObject *globals, PyObject *locals,
                                     PyObject *from_list, int level) {
    PyObject *name = PyUnicode_FromString(text);
    PyObject *module =
        name == NULL ? NULL
                     : PyImport_ImportModuleLevelObject(name, globals, locals, from_list, level);
    Py_XDECREF(name);
    return module;
}

/* CPython does not start a native module again either. */
PyObject *PyImport_ReloadModule(PyObject *module) {
    if (!PyModule_Check(module)) {
        return PyErr_Format(PyExc_TypeError, "reload() argument must be a module");
    }
    PyObject *name = PyModule_GetNameObject(module);
    PyObject *known = name == NULL ? NULL : PyImport_GetModule(name);
    if (name != NULL && known != module) {
        Py_XSETREF(known, PyErr_Format(PyExc_ImportError, "module %U not in sys.modules", name));
    }
    Py_XDECREF(name);
    return known;
}

long PyImport_GetMagicNumber(void) { return 3531 | '\r' << 16 | '\n' << 24; }
const char *PyImport_GetMagicTag(void) { return "cpython-312"; }
