/* The built-in functions that need an interpreter. */
#include "interpreter.h"

#define MODULE PyObject *Py_UNUSED(module)

/* The flags that `from __future__` sets. */
enum { FUTURE_FLAGS = 0x1FE0000 };

/* With what `__mro_entries__` puts in the place of each that is no class. */
static PyObject *resolved_bases(PyObject *bases) {
    PyObject *all = PyList_New(0), *entries;
    bool is_changed = false;
    for (Py_ssize_t index = 0; all != NULL && index < COUNT(bases); index++) {
        PyObject *base = ITEM(bases, index);
        if (PyType_Check(base) ||
            _PyObject_LookupAttr(base, CPY_NAME("__mro_entries__"), &entries) == 0) {
            cpy_append_owned(&all, Py_NewRef(base));
            continue;
        }
        entries = cpy_then_with(entries, PyObject_CallOneArg, bases);
        if (entries != NULL && !PyTuple_Check(entries)) {
            Py_SETREF(entries,
                      PyErr_Format(PyExc_TypeError, "__mro_entries__ must return a tuple"));
        }
        if (entries == NULL || cpy_extend_display(all, entries) < 0) {
            Py_CLEAR(all);
        }
        Py_XDECREF(entries);
        is_changed = true;
    }
    if (all != NULL && !is_changed) {
        Py_SETREF(all, Py_NewRef(bases));
        return all;
    }
    return cpy_then(all, PyList_AsTuple);
}

/* Takes `metaclass` out of the keywords. */
static PyObject *choose_metaclass(PyObject *bases, PyObject *keywords) {
    PyObject *chosen =
        _PyDict_Pop(keywords, CPY_NAME("metaclass"),
                    (PyObject *)(COUNT(bases) == 0 ? &PyType_Type : Py_TYPE(ITEM(bases, 0))));
    for (Py_ssize_t index = 0; chosen != NULL && PyType_Check(chosen) && index < COUNT(bases);
         index++) {
        PyTypeObject *other = Py_TYPE(ITEM(bases, index));
        if (PyType_IsSubtype(other, (PyTypeObject *)chosen)) {
            Py_SETREF(chosen, Py_NewRef(other));
        } else if (!PyType_IsSubtype((PyTypeObject *)chosen, other)) {
            Py_DECREF(chosen);
            return PyErr_Format(PyExc_TypeError,
                                "metaclass conflict: the metaclass of a derived class must be a "
                                "(non-strict) subclass of the metaclasses of all its bases");
        }
    }
    return chosen;
}

static PyObject *prepare(PyObject *metaclass, PyObject *name, PyObject *bases, PyObject *keywords) {
    PyObject *names;
    int found = _PyObject_LookupAttr(metaclass, CPY_NAME("__prepare__"), &names);
    if (found <= 0) {
        return found < 0 ? NULL : PyDict_New();
    }
    Py_SETREF(names, PyObject_VectorcallDict(names, (PyObject *[]){name, bases}, 2, keywords));
    if (names != NULL && !PyMapping_Check(names)) {
        Py_SETREF(names, PyErr_Format(PyExc_TypeError,
                                      "%.200s.__prepare__() must return a mapping, not %.200s",
                                      PyType_Check(metaclass) ? ((PyTypeObject *)metaclass)->tp_name
                                                              : "<metaclass>",
                                      cpy_type_name(names)));
    }
    return names;
}

static bool has_filled(PyObject *cell, PyObject *name, PyObject *class) {
    if (!PyType_Check(class) || !PyCell_Check(cell) || PyCell_GET(cell) == class) {
        return true;
    }
    return PyCell_GET(cell) == NULL
               ? PyErr_Format(PyExc_RuntimeError,
                              "__class__ not set defining %.200R as %.200R. Was __classcell__ "
                              "propagated to type.__new__?",
                              name, class)
               : PyErr_Format(PyExc_TypeError, "__class__ set to %.200R defining %.200R as %.200R",
                              PyCell_GET(cell), name, class);
}

static PyObject *run_body(cpy_function *body, PyObject *name, PyObject *written, PyObject *bases,
                          PyObject *keywords) {
    PyObject *metaclass = choose_metaclass(bases, keywords), *class = NULL;
    PyObject *names = metaclass == NULL ? NULL : prepare(metaclass, name, bases, keywords);
    PyObject *cell =
        names == NULL ? NULL : cpy_run_code(body->code, body->globals, names, body->closure);
    if (cell != NULL &&
        (bases == written || PyObject_SetItem(names, CPY_NAME("__orig_bases__"), written) == 0)) {
        class = PyObject_VectorcallDict(metaclass, (PyObject *[]){name, bases, names}, 3, keywords);
    }
    if (class != NULL && !has_filled(cell, name, class)) {
        Py_CLEAR(class);
    }
    Py_XDECREF(cell);
    Py_XDECREF(names);
    Py_XDECREF(metaclass);
    return class;
}

static PyObject *build_class(MODULE, PyObject *args, PyObject *kwargs) {
    const char *problem = COUNT(args) < 2                   ? "not enough arguments"
                          : !cpy_is_function(ITEM(args, 0)) ? "func must be a function"
                          : !PyUnicode_Check(ITEM(args, 1)) ? "name is not a string"
                                                            : NULL;
    if (problem != NULL) {
        return PyErr_Format(PyExc_TypeError, "__build_class__: %s", problem);
    }
    PyObject *written = PyTuple_GetSlice(args, 2, COUNT(args));
    PyObject *bases = written == NULL ? NULL : resolved_bases(written);
    PyObject *keywords = bases == NULL ? NULL : kwargs == NULL ? PyDict_New() : PyDict_Copy(kwargs);
    PyObject *class = keywords == NULL ? NULL
                                       : run_body((cpy_function *)ITEM(args, 0), ITEM(args, 1),
                                                  written, bases, keywords);
    Py_XDECREF(keywords);
    Py_XDECREF(bases);
    Py_XDECREF(written);
    return class;
}

static cpy_frame *caller(void) {
    return cpy_visible_frame(cpy_this_thread.frame)
               ?: (cpy_frame *)PyErr_Format(PyExc_SystemError, "frame does not exist");
}

static PyObject *builtin_globals(MODULE, PyObject *Py_UNUSED(args)) {
    return caller() == NULL ? NULL : Py_NewRef(caller()->base.f_globals);
}
static PyObject *builtin_locals(MODULE, PyObject *Py_UNUSED(args)) {
    return caller() == NULL ? NULL : cpy_frame_locals(caller());
}

static int inherited_flags(void) {
    PyFrameObject *frame = PyEval_GetFrame();
    return frame == NULL ? 0 : frame->f_code->co_flags & FUTURE_FLAGS;
}

static PyObject *builtin_compile(MODULE, PyObject *args, PyObject *kwargs) {
    PyObject *source, *filename, *mode;
    int flags = 0, is_alone = false, optimize = -1, version = -1;
    if (!cpy_parse_named(args, kwargs, "OO&U|ipi$i:compile",
                         CPY_KEYWORDS("source", "filename", "mode", "flags", "dont_inherit",
                                      "optimize", "_feature_version"),
                         &source, PyUnicode_FSDecoder, &filename, &mode, &flags, &is_alone,
                         &optimize, &version)) {
        return NULL;
    }
    return cpy_call_python("_postc.compiler", "compile_source", "ONOii", source, filename, mode,
                           is_alone ? flags : flags | inherited_flags(), optimize);
}

PyObject *Py_CompileString(const char *source, const char *filename, int start) {
    return cpy_call_python("_postc.compiler", "compile_source", "sssii", source, filename,
                           start == Py_eval_input     ? "eval"
                           : start == Py_single_input ? "single"
                                                      : "exec",
                           0, -1);
}

static PyObject *as_code(PyObject *source, const char *name) {
    if (PyCode_Check(source)) {
        return Py_NewRef(source);
    }
    if (!PyUnicode_Check(source) && !PyObject_CheckBuffer(source)) {
        return PyErr_Format(PyExc_TypeError, "%s() arg 1 must be a string, bytes or code object",
                            name);
    }
    return cpy_call_python("_postc.compiler", "compile_to_run", "Osi", source, name,
                           inherited_flags());
}

static bool suits(PyObject *code, PyObject *closure, bool is_eval) {
    Py_ssize_t wanted = COUNT(((PyCodeObject *)code)->co_freevars);
    bool fits =
        closure == NULL ? wanted == 0 : PyTuple_CheckExact(closure) && COUNT(closure) == wanted;
    for (Py_ssize_t index = 0; fits && index < wanted; index++) {
        fits = PyCell_Check(ITEM(closure, index));
    }
    return (fits && (wanted != 0 || closure == NULL)) ||
           PyErr_Format(PyExc_TypeError,
                        is_eval ? "code object passed to eval() may not contain free variables"
                        : wanted == 0 ? "cannot use a closure with this code object"
                                      : "code object requires a closure of exactly length %zd",
                        wanted);
}

static PyObject *run(const char *name, PyObject *source, PyObject *globals, PyObject *locals,
                     PyObject *closure) {
    bool is_eval = name[1] == 'v';
    if (globals != Py_None && !PyDict_Check(globals)) {
        return !is_eval
                   ? PyErr_Format(PyExc_TypeError, "exec() globals must be a dict, not %.100s",
                                  cpy_type_name(globals))
                   : PyErr_Format(PyExc_TypeError,
                                  PyMapping_Check(globals)
                                      ? "globals must be a real dict; try eval(expr, {}, mapping)"
                                      : "globals must be a dict");
    }
    if (locals != Py_None && !PyMapping_Check(locals)) {
        return PyErr_Format(PyExc_TypeError,
                            is_eval ? "locals must be a mapping"
                                    : "locals must be a mapping or None, not %.100s",
                            cpy_type_name(locals));
    }
    if (globals == Py_None && caller() == NULL) {
        return NULL;
    }
    locals = locals != Py_None    ? Py_NewRef(locals)
             : globals != Py_None ? Py_NewRef(globals)
                                  : cpy_frame_locals(caller());
    globals = globals != Py_None ? globals : caller()->base.f_globals;
    PyFrameObject *frame = PyEval_GetFrame();
    PyObject *builtins =
        frame == NULL ? PyEval_GetBuiltins() : ((cpy_frame *)frame)->function->builtins;
    PyObject *code =
        locals == NULL || PyDict_SetDefault(globals, CPY_NAME("__builtins__"), builtins) == NULL
            ? NULL
            : as_code(source, name);
    PyObject *result = code != NULL && suits(code, closure, is_eval)
                           ? cpy_run_code(code, globals, locals, closure)
                           : NULL;
    Py_XDECREF(code);
    Py_XDECREF(locals);
    return result;
}

static PyObject *builtin_eval(MODULE, PyObject *args) {
    PyObject *source, *globals = Py_None, *locals = Py_None;
    return PyArg_UnpackTuple(args, "eval", 1, 3, &source, &globals, &locals)
               ? run("eval", source, globals, locals, NULL)
               : NULL;
}

static PyObject *builtin_exec(MODULE, PyObject *args, PyObject *kwargs) {
    PyObject *source, *globals = Py_None, *locals = Py_None, *closure = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|OO$O:exec",
                                     CPY_KEYWORDS("", "", "", "closure"), &source, &globals,
                                     &locals, &closure)) {
        return NULL;
    }
    if (closure != Py_None && !PyCode_Check(source)) {
        return PyErr_Format(PyExc_TypeError,
                            "closure can only be used when source is a code object");
    }
    return cpy_none_or_error(
        cpy_status(run("exec", source, globals, locals, closure == Py_None ? NULL : closure)));
}

static PyMethodDef functions[] = {
    CPY_METHOD("__build_class__", build_class, METH_WITH_KEYWORDS),
    CPY_METHOD("compile", builtin_compile, METH_WITH_KEYWORDS),
    CPY_METHOD("eval", builtin_eval, METH_VARARGS),
    CPY_METHOD("exec", builtin_exec, METH_WITH_KEYWORDS),
    CPY_METHOD("globals", builtin_globals, METH_NOARGS),
    CPY_METHOD("locals", builtin_locals, METH_NOARGS),
    {0},
};

int cpy_add_interpreter_builtins(void) {
    return cpy_add_pickling() < 0 ? -1 : PyModule_AddFunctions(cpy_builtins_module(), functions);
}
