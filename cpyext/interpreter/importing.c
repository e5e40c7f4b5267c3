/* Starting the interpreter, and `import`. CPython's own importlib does all but the commonest case.
 */
#include "interpreter.h"

#include "../src/classes.h"
#include "marshal.h"
#include "post_platform.h"

/* Both last for ever, once they are made. */
static PyObject *sys, *bootstrap;

/* Borrowed. */
static PyObject *run_embedded(const char *name, const char *path) {
    PyObject *module = PyImport_AddModule(name);
    PyObject *data = module == NULL ? NULL : cpy_read_embedded(path);
    PyObject *code =
        data == NULL ? NULL
                     : PyMarshal_ReadObjectFromString(PyBytes_AsString(data), PyBytes_Size(data));
    PyObject *result =
        code == NULL ? NULL : cpy_run_code(code, PyModule_GetDict(module), NULL, NULL);
    Py_XDECREF(data);
    Py_XDECREF(code);
    return cpy_status(result) < 0 ? NULL : module;
}

static bool start(void) {
    PyObject *modules = PyImport_GetModuleDict();
    post_leaks_are_expected = true; /* modules last to the end */
    cpy_link_classes();
    cpy_make_classes_mortal();
    cpy_link_codecs();
    cpy_link_powers();
    if (modules == NULL || (sys = cpy_new_sys()) == NULL ||
        PyDict_SetItemString(modules, "sys", sys) < 0 ||
        PyDict_SetItemString(modules, "builtins", cpy_builtins_module()) < 0 ||
        cpy_set_owned(modules, "_imp", cpy_new_imp()) < 0 || cpy_add_interpreter_builtins() < 0) {
        return false;
    }
    bootstrap = Py_XNewRef(run_embedded("_frozen_importlib", "importlib/_bootstrap.py"));
    return bootstrap != NULL && run_embedded("_postc.boot", "_postc/boot.py") != NULL;
}

PyObject *cpy_sys(void) { return sys != NULL || start() ? sys : NULL; }

/* Another thread may be running its code still. */
static bool is_unfinished(PyObject *module) {
    PyObject *names = PyModule_Check(module) ? PyModule_GetDict(module) : NULL;
    PyObject *spec = names == NULL ? NULL : PyDict_GetItemWithError(names, CPY_NAME("__spec__"));
    PyObject *flag = NULL;
    if (spec != NULL && _PyObject_LookupAttr(spec, CPY_NAME("_initializing"), &flag) < 0) {
        PyErr_Clear();
    }
    Py_XDECREF(flag);
    return flag == Py_True;
}

/* Whether a statement needs no more than the module itself. */
static bool is_all_there(PyObject *module, PyObject *name, PyObject *wanted) {
    if (wanted == NULL || wanted == Py_None) {
        return wanted == NULL || PyUnicode_FindChar(name, '.', 0, PY_SSIZE_T_MAX, 1) < 0;
    }
    bool has_all = PyTuple_CheckExact(wanted) && COUNT(wanted) != 0 && PyModule_CheckExact(module);
    for (Py_ssize_t index = 0; has_all && index < COUNT(wanted); index++) {
        has_all = PyUnicode_CheckExact(ITEM(wanted, index)) &&
                  PyDict_GetItem(PyModule_GetDict(module), ITEM(wanted, index)) != NULL;
    }
    return has_all;
}

/* With a null `wanted` it gives the named module, and not its top package. */
PyObject *cpy_import_level(PyObject *name, PyObject *globals, PyObject *wanted, int level) {
    if (cpy_sys() == NULL) {
        return NULL;
    }
    PyObject *known = level != 0 ? NULL : PyDict_GetItem(PyImport_GetModuleDict(), name);
    if (known != NULL && known != Py_None && is_all_there(known, name, wanted) &&
        !is_unfinished(known)) {
        return Py_NewRef(known);
    }
    return wanted == NULL ? PyObject_CallMethod(bootstrap, "_gcd_import", "O", name)
                          : PyObject_CallMethod(bootstrap, "__import__", "OOOOi", name,
                                                globals ?: Py_None, Py_None, wanted, level);
}

PyObject *cpy_import_name(cpy_frame *frame, PyObject *name, PyObject *wanted, PyObject *level) {
    PyObject *import = cpy_look_in(frame->function->builtins, CPY_NAME("__import__"));
    if (import == NULL) {
        return PyErr_Occurred() ? NULL : PyErr_Format(PyExc_ImportError, "__import__ not found");
    }
    PyObject *args[] = {name, frame->base.f_globals, frame->locals ?: Py_None, wanted, level};
    Py_SETREF(import, PyObject_Vectorcall(import, args, Py_ARRAY_LENGTH(args), NULL));
    return import;
}

PyObject *cpy_import_from(PyObject *module, PyObject *name) {
    PyObject *value;
    return _PyObject_LookupAttr(module, name, &value) != 0
               ? value
               : cpy_call_python("_postc.statements", "import_absent", "OO", module, name);
}

PyObject *cpy_call_python(const char *module, const char *name, const char *format, ...) {
    va_list values;
    va_start(values, format);
    PyObject *args = *format == 0 ? PyTuple_New(0) : cpy_build_value(format, values, true);
    va_end(values);
    PyObject *function = args == NULL ? NULL : _PyImport_GetModuleAttrString(module, name);
    return cpy_apply(PyObject_CallObject, function, args);
}

static const struct cpy_interpreter interpreter = {
    cpy_import_level,     cpy_call_python, cpy_super_arguments, cpy_code_fields,
    cpy_code_from_fields, cpy_attend,      &PyFunction_Type,    &PyTraceBack_Type,
};
const struct cpy_interpreter *const cpy_interpreter = &interpreter;
