/* The built-in functions, and the module that holds every built-in name. */
#include "exception.h"
#include "long.h"

#include "post_io.h"

#define MODULE PyObject *Py_UNUSED(module)
#define DEFINE_UNARY(name, result)                                                                 \
    static PyObject *builtin_##name(MODULE, PyObject *object) { return result; }

static PyObject *hash_of(PyObject *object) {
    Py_hash_t hash = PyObject_Hash(object);
    return hash == -1 ? NULL : PyLong_FromSsize_t(hash);
}

static PyObject *character(PyObject *object) {
    int point = _PyLong_AsInt(object);
    return point == -1 && PyErr_Occurred() ? NULL : PyUnicode_FromOrdinal(point);
}

static PyObject *ordinal(PyObject *object) {
    bool is_str = PyUnicode_Check(object);
    if (!is_str && !PyBytes_Check(object) && !PyByteArray_Check(object)) {
        return PyErr_Format(PyExc_TypeError, "ord() expected string of length 1, but %.200s found",
                            cpy_type_name(object));
    }
    Py_ssize_t length = is_str ? PyUnicode_GET_LENGTH(object) : Py_SIZE(object);
    return length != 1
               ? PyErr_Format(PyExc_TypeError,
                              "ord() expected a character, but string of length %zd found", length)
               : PyLong_FromLong(is_str ? (long)PyUnicode_READ_CHAR(object, 0)
                                        : (uint8_t)*cpy_bytes_data(object));
}

static int has_truth(PyObject *wanted, PyObject *item) {
    int truth = PyObject_IsTrue(item);
    return truth < 0 ? -1 : truth == (wanted == Py_True);
}

/* `wanted` if an item has that truth, and otherwise its opposite. */
static PyObject *look_for(PyObject *iterable, bool wanted) {
    int found = cpy_for_each(iterable, has_truth, cpy_bool(wanted));
    return found < 0 ? NULL : cpy_bool(found == wanted);
}

DEFINE_UNARY(abs, PyNumber_Absolute(object))
DEFINE_UNARY(aiter, PyObject_GetAIter(object))
DEFINE_UNARY(all, look_for(object, false))
DEFINE_UNARY(any, look_for(object, true))
DEFINE_UNARY(ascii, PyObject_ASCII(object))
DEFINE_UNARY(bin, PyNumber_ToBase(object, 2))
DEFINE_UNARY(callable, cpy_bool(PyCallable_Check(object)))
DEFINE_UNARY(chr, character(object))
DEFINE_UNARY(hash, hash_of(object))
DEFINE_UNARY(hex, PyNumber_ToBase(object, 16))
DEFINE_UNARY(id, PyLong_FromVoidPtr(object))
DEFINE_UNARY(len, cpy_size_or_error(PyObject_Size(object)))
DEFINE_UNARY(oct, PyNumber_ToBase(object, 8))
DEFINE_UNARY(ord, ordinal(object))
DEFINE_UNARY(repr, PyObject_Repr(object))

/* `result` reads `args`, of which there are `count`. */
#define DEFINE_POSITIONAL(name, least, most, result)                                               \
    static PyObject *builtin_##name(MODULE, PyObject *const *args, Py_ssize_t count) {             \
        return _PyArg_CheckPositional(#name, count, least, most) ? (result) : NULL;                \
    }

static PyObject *attribute_or(PyObject *object, PyObject *name, PyObject *fallback) {
    PyObject *value;
    return _PyObject_LookupAttr(object, name, &value) == 0 ? Py_NewRef(fallback) : value;
}

static PyObject *has_attribute(PyObject *object, PyObject *name) {
    PyObject *value;
    int found = _PyObject_LookupAttr(object, name, &value);
    Py_XDECREF(value);
    return cpy_bool_or_error(found);
}

static PyObject *next_or(PyObject *iterator, PyObject *fallback) {
    if (!PyIter_Check(iterator)) {
        return PyErr_Format(PyExc_TypeError, "'%.200s' object is not an iterator",
                            cpy_type_name(iterator));
    }
    PyObject *item =
        fallback != NULL ? PyIter_Next(iterator) : Py_TYPE(iterator)->tp_iternext(iterator);
    return item != NULL || PyErr_Occurred() ? item
           : fallback != NULL               ? Py_NewRef(fallback)
                                            : cpy_raise(PyExc_StopIteration, Py_None);
}

static PyObject *format_as(PyObject *value, PyObject *spec) {
    if (!PyUnicode_Check(spec)) {
        _PyArg_BadArgument("format", "argument 2", "str", spec);
        return NULL;
    }
    return PyObject_Format(value, spec);
}

static PyObject *attributes_of(PyObject *object) {
    PyObject *dict;
    return cpy_optional_attribute(object, "__dict__", &dict) == 0
               ? PyErr_Format(PyExc_TypeError, "vars() argument must have __dict__ attribute")
               : dict;
}

DEFINE_POSITIONAL(anext, 1, 1,
                  PyAIter_Check(args[0])
                      ? Py_TYPE(args[0])->tp_as_async->am_anext(args[0])
                      : PyErr_Format(PyExc_TypeError, "'%.200s' object is not an async iterator",
                                     cpy_type_name(args[0])))
DEFINE_POSITIONAL(delattr, 2, 2, cpy_none_or_error(PyObject_DelAttr(args[0], args[1])))
DEFINE_POSITIONAL(dir, 0, 1, PyObject_Dir(count == 0 ? NULL : args[0]))
DEFINE_POSITIONAL(divmod, 2, 2, PyNumber_Divmod(args[0], args[1]))
DEFINE_POSITIONAL(format, 1, 2, format_as(args[0], count == 2 ? args[1] : PyUnicode_New(0, 0)))
DEFINE_POSITIONAL(getattr, 2, 3,
                  count == 2 ? PyObject_GetAttr(args[0], args[1])
                             : attribute_or(args[0], args[1], args[2]))
DEFINE_POSITIONAL(hasattr, 2, 2, has_attribute(args[0], args[1]))
DEFINE_POSITIONAL(isinstance, 2, 2, cpy_bool_or_error(PyObject_IsInstance(args[0], args[1])))
DEFINE_POSITIONAL(issubclass, 2, 2, cpy_bool_or_error(PyObject_IsSubclass(args[0], args[1])))
DEFINE_POSITIONAL(iter, 1, 2,
                  count == 1 ? PyObject_GetIter(args[0])
                  : PyCallable_Check(args[0])
                      ? PyCallIter_New(args[0], args[1])
                      : PyErr_Format(PyExc_TypeError,
                                     "iter(object, sentinel): object must be callable"))
DEFINE_POSITIONAL(next, 1, 2, next_or(args[0], count == 2 ? args[1] : NULL))
DEFINE_POSITIONAL(setattr, 3, 3, cpy_none_or_error(PyObject_SetAttr(args[0], args[1], args[2])))
DEFINE_POSITIONAL(vars, 0, 1, count == 0 ? Py_XNewRef(PyEval_GetLocals()) : attributes_of(args[0]))

static PyObject *extreme(PyObject *args, PyObject *kwargs, const char *name, int op) {
    PyObject *key = Py_None, *fallback = NULL, *best = NULL, *best_rank = NULL, *item;
    if (!_PyArg_CheckPositional(name, Py_SIZE(args), 1, PY_SSIZE_T_MAX) ||
        !PyArg_ParseTupleAndKeywords(PyTuple_New(0), kwargs, op == Py_LT ? "|$OO:min" : "|$OO:max",
                                     CPY_KEYWORDS("key", "default"), &key, &fallback)) {
        return NULL;
    }
    if (Py_SIZE(args) > 1 && fallback != NULL) {
        return PyErr_Format(PyExc_TypeError,
                            "Cannot specify a default for %s() with multiple positional arguments",
                            name);
    }
    PyObject *iterator = PyObject_GetIter(Py_SIZE(args) > 1 ? args : PyTuple_GET_ITEM(args, 0));
    while (!PyErr_Occurred() && (item = PyIter_Next(iterator)) != NULL) {
        PyObject *rank = key == Py_None ? Py_NewRef(item) : PyObject_CallOneArg(key, item);
        if (rank != NULL && (best == NULL || PyObject_RichCompareBool(rank, best_rank, op) > 0)) {
            Py_XSETREF(best, Py_NewRef(item));
            Py_XSETREF(best_rank, Py_NewRef(rank));
        }
        Py_XDECREF(rank);
        Py_DECREF(item);
    }
    Py_XDECREF(iterator);
    Py_XDECREF(best_rank);
    if (PyErr_Occurred()) {
        Py_XDECREF(best);
        return NULL;
    }
    return best != NULL ? best
           : fallback != NULL
               ? Py_NewRef(fallback)
               : PyErr_Format(PyExc_ValueError, "%s() iterable argument is empty", name);
}

static PyObject *builtin_min(MODULE, PyObject *args, PyObject *kwargs) {
    return extreme(args, kwargs, "min", Py_LT);
}
static PyObject *builtin_max(MODULE, PyObject *args, PyObject *kwargs) {
    return extreme(args, kwargs, "max", Py_GT);
}

/* Takes over `total`. A run of floats is added with Neumaier's correction, as CPython adds it. */
static PyObject *add_floats(PyObject *total, PyObject *iterator, PyObject **following) {
    double sum = PyFloat_AS_DOUBLE(total), correction = 0;
    Py_DECREF(total);
    for (PyObject *item; (item = *following = PyIter_Next(iterator)) != NULL; Py_DECREF(item)) {
        if (PyFloat_CheckExact(item)) {
            double term = PyFloat_AS_DOUBLE(item), next = sum + term;
            correction += fabs(sum) >= fabs(term) ? (sum - next) + term : (term - next) + sum;
            sum = next;
        } else if (PyLong_Check(item) && _PyLong_NumBits(item) < 64) {
            sum += PyLong_AsDouble(item);
        } else {
            break;
        }
    }
    return PyErr_Occurred() ? NULL
                            : PyFloat_FromDouble(
                                  correction != 0 && isfinite(correction) ? sum + correction : sum);
}

static PyObject *builtin_sum(MODULE, PyObject *args, PyObject *kwargs) {
    PyObject *iterator, *total = PyLong_FromLong(0);
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|O:sum", CPY_KEYWORDS("", "start"), &iterator,
                                     &total) ||
        (iterator = PyObject_GetIter(iterator)) == NULL) {
        return NULL;
    }
    total =
        PyUnicode_Check(total)
            ? PyErr_Format(PyExc_TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
        : PyBytes_Check(total) || PyByteArray_Check(total)
            ? PyErr_Format(PyExc_TypeError, "sum() can't sum %s [use b''.join(seq) instead]",
                           PyBytes_Check(total) ? "bytes" : "bytearray")
            : Py_NewRef(total);
    for (bool is_plain = true; total != NULL;) {
        PyObject *item;
        if (is_plain && PyFloat_CheckExact(total)) {
            total = add_floats(total, iterator, &item);
            is_plain = false;
        } else {
            is_plain &= PyLong_CheckExact(total);
            item = PyIter_Next(iterator);
        }
        if (item == NULL) {
            break;
        }
        total = cpy_then_with(total, PyNumber_Add, item);
        Py_DECREF(item);
    }
    Py_DECREF(iterator);
    if (PyErr_Occurred()) {
        Py_CLEAR(total);
    }
    return total;
}

static PyObject *builtin_sorted(MODULE, PyObject *args, PyObject *kwargs) {
    PyObject *list = _PyArg_CheckPositional("sorted", Py_SIZE(args), 1, 1)
                         ? PySequence_List(PyTuple_GET_ITEM(args, 0))
                         : NULL;
    if (list != NULL && cpy_list_sort(list, PyTuple_New(0), kwargs) == NULL) {
        Py_CLEAR(list);
    }
    return list;
}

static PyObject *builtin_pow(MODULE, PyObject *args, PyObject *kwargs) {
    PyObject *base, *exponent, *modulus = Py_None;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "OO|O:pow", CPY_KEYWORDS("base", "exp", "mod"),
                                       &base, &exponent, &modulus)
               ? PyNumber_Power(base, exponent, modulus)
               : NULL;
}

static PyObject *builtin_round(MODULE, PyObject *args, PyObject *kwargs) {
    PyObject *number, *places = Py_None;
    PyObject *result =
        PyArg_ParseTupleAndKeywords(args, kwargs, "O|O:round", CPY_KEYWORDS("number", "ndigits"),
                                    &number, &places)
            ? cpy_call_special(number, CPY_NAME("__round__"), &places, places != Py_None)
            : NULL;
    return result != NULL || PyErr_Occurred()
               ? result
               : PyErr_Format(PyExc_TypeError, "type %.100s doesn't define __round__ method",
                              cpy_type_name(number));
}

static int write_to(PyObject *file, PyObject *value) {
    return file == Py_None ? cpy_write_stream(STDOUT_FILENO, PyObject_Str(value))
                           : PyFile_WriteObject(value, file, Py_PRINT_RAW);
}

static bool read_mark(PyObject **mark, const char *name, PyObject *fallback) {
    *mark = *mark == Py_None ? fallback : *mark;
    return PyUnicode_Check(*mark) ||
           PyErr_Format(PyExc_TypeError, "%s must be None or a string, not %.200s", name,
                        cpy_type_name(*mark));
}

static PyObject *print_to(PyObject *file, PyObject *args, PyObject *separator, PyObject *end,
                          bool flush) {
    int status = 0;
    Py_INCREF(file);
    for (Py_ssize_t index = 0; status == 0 && index < Py_SIZE(args); index++) {
        status = index != 0 && write_to(file, separator) < 0
                     ? -1
                     : write_to(file, PyTuple_GET_ITEM(args, index));
    }
    status = status < 0 ? -1 : write_to(file, end);
    if (status == 0 && flush && file == Py_None) {
        post_stream_flush(post_stream_standard(STDOUT_FILENO));
    } else if (status == 0 && flush) {
        status = cpy_status(PyObject_CallMethodNoArgs(file, CPY_NAME("flush")));
    }
    Py_DECREF(file);
    return cpy_none_or_error(status);
}

static PyObject *builtin_print(MODULE, PyObject *args, PyObject *kwargs) {
    PyObject *separator = Py_None, *end = Py_None, *file = Py_None;
    int flush = false;
    bool written = PyArg_ParseTupleAndKeywords(PyTuple_New(0), kwargs, "|$OOOp:print",
                                               CPY_KEYWORDS("sep", "end", "file", "flush"),
                                               &separator, &end, &file, &flush) &&
                   read_mark(&separator, "sep", CPY_NAME(" ")) &&
                   read_mark(&end, "end", CPY_NAME("\n"));
    if (written && file == Py_None && cpy_interpreter != NULL) {
        file = PySys_GetObject("stdout");
        return file == NULL      ? PyErr_Format(PyExc_RuntimeError, "lost sys.stdout")
               : file == Py_None ? Py_None
                                 : print_to(file, args, separator, end, flush);
    }
    return written ? print_to(file, args, separator, end, flush) : NULL;
}

static PyObject *builtin_input(MODULE, PyObject *args) {
    PyObject *prompt = PyUnicode_New(0, 0);
    if (!PyArg_UnpackTuple(args, "input", 0, 1, &prompt) || write_to(Py_None, prompt) < 0) {
        return NULL;
    }
    post_stream_flush(post_stream_standard(STDOUT_FILENO));
    post_object *stream = post_stream_standard(STDIN_FILENO);
    post_writer line;
    post_writer_start(&line);
    int64_t end = 0;
    while (end == 0 && (post_stream_available(stream) > 0 || post_stream_fill(stream) > 0)) {
        end = post_stream_line_size(stream);
        post_object *piece =
            post_stream_take(stream, end > 0 ? end : post_stream_available(stream));
        post_writer_add(&line, post_bytes_data(piece), (size_t)post_bytes_size(piece));
        post_release(piece);
    }
    Py_ssize_t size = (Py_ssize_t)line.size;
    PyObject *text = PyErr_CheckSignals() < 0 ? NULL
                     : size == 0 ? PyErr_Format(PyExc_EOFError, "EOF when reading a line")
                                 : PyUnicode_DecodeUTF8((char *)line.data, size - (end > 0), NULL);
    post_writer_discard(&line);
    return text;
}

static PyObject *builtin___import__(MODULE, PyObject *args, PyObject *kwargs) {
    PyObject *name, *globals = NULL, *locals = NULL, *wanted = NULL;
    int level = 0;
    return PyArg_ParseTupleAndKeywords(
               args, kwargs, "U|OOOi:__import__",
               CPY_KEYWORDS("name", "globals", "locals", "fromlist", "level"), &name, &globals,
               &locals, &wanted, &level)
               ? PyImport_ImportModuleLevelObject(name, globals, locals, wanted, level)
               : NULL;
}

/* Cython looks up the built-ins that a module names as it starts, whether or not it calls them. */
static PyObject *interpret(MODULE, PyObject *Py_UNUSED(args), PyObject *Py_UNUSED(kwargs)) {
    return PyEval_EvalCode(NULL, NULL, NULL);
}

#define FUNCTION(name, flags) CPY_METHOD(#name, builtin_##name, flags)
#define UNAVAILABLE(name) CPY_METHOD(#name, interpret, METH_WITH_KEYWORDS)

/* clang-format off */
static PyMethodDef functions[] = {
    FUNCTION(__import__, METH_WITH_KEYWORDS), CPY_METHOD("open", cpy_open, METH_WITH_KEYWORDS),
    FUNCTION(abs, METH_O), FUNCTION(aiter, METH_O), FUNCTION(all, METH_O),
    FUNCTION(anext, METH_FASTCALL), FUNCTION(any, METH_O), FUNCTION(ascii, METH_O),
    FUNCTION(bin, METH_O), FUNCTION(callable, METH_O), FUNCTION(chr, METH_O),
    FUNCTION(delattr, METH_FASTCALL), FUNCTION(dir, METH_FASTCALL), FUNCTION(divmod, METH_FASTCALL),
    FUNCTION(format, METH_FASTCALL), FUNCTION(getattr, METH_FASTCALL),
    FUNCTION(hasattr, METH_FASTCALL), FUNCTION(hash, METH_O), FUNCTION(hex, METH_O),
    FUNCTION(id, METH_O), FUNCTION(input, METH_VARARGS), FUNCTION(isinstance, METH_FASTCALL),
    FUNCTION(issubclass, METH_FASTCALL), FUNCTION(iter, METH_FASTCALL), FUNCTION(len, METH_O),
    FUNCTION(max, METH_WITH_KEYWORDS), FUNCTION(min, METH_WITH_KEYWORDS),
    FUNCTION(next, METH_FASTCALL), FUNCTION(oct, METH_O),
    FUNCTION(ord, METH_O), FUNCTION(pow, METH_WITH_KEYWORDS), FUNCTION(print, METH_WITH_KEYWORDS),
    FUNCTION(repr, METH_O), FUNCTION(round, METH_WITH_KEYWORDS), FUNCTION(setattr, METH_FASTCALL),
    FUNCTION(sorted, METH_WITH_KEYWORDS), FUNCTION(sum, METH_WITH_KEYWORDS),
    FUNCTION(vars, METH_FASTCALL), UNAVAILABLE(breakpoint), UNAVAILABLE(compile), UNAVAILABLE(eval),
    UNAVAILABLE(exec), UNAVAILABLE(globals), UNAVAILABLE(locals),
    {0},
};

static PyTypeObject *const types[] = {
    &PyBaseObject_Type, &PyBool_Type, &PyByteArray_Type, &PyBytes_Type, &PyClassMethod_Type,
    &PyComplex_Type, &PyDict_Type, &PyEnum_Type, &PyFilter_Type, &PyFloat_Type, &PyFrozenSet_Type,
    &PyList_Type, &PyLong_Type, &PyMap_Type, &PyMemoryView_Type, &PyProperty_Type, &PyRange_Type,
    &PyReversed_Type, &PySet_Type, &PySlice_Type, &PyStaticMethod_Type, &PySuper_Type,
    &PyTuple_Type, &PyType_Type, &PyUnicode_Type, &PyZip_Type,
};

static PyObject **const exceptions[] = {
    &PyExc_ArithmeticError, &PyExc_AssertionError, &PyExc_AttributeError, &PyExc_BaseException,
    &PyExc_BaseExceptionGroup, &PyExc_BlockingIOError, &PyExc_BrokenPipeError, &PyExc_BufferError,
    &PyExc_BytesWarning, &PyExc_ChildProcessError, &PyExc_ConnectionAbortedError,
    &PyExc_ConnectionError, &PyExc_ConnectionRefusedError, &PyExc_ConnectionResetError,
    &PyExc_DeprecationWarning, &PyExc_EOFError, &PyExc_EncodingWarning, &PyExc_Exception,
    &PyExc_FileExistsError, &PyExc_FileNotFoundError, &PyExc_FloatingPointError,
    &PyExc_FutureWarning, &PyExc_GeneratorExit, &PyExc_ImportError, &PyExc_ImportWarning,
    &PyExc_IndentationError, &PyExc_IndexError, &PyExc_InterruptedError, &PyExc_IsADirectoryError,
    &PyExc_KeyError, &PyExc_KeyboardInterrupt, &PyExc_LookupError, &PyExc_MemoryError,
    &PyExc_ModuleNotFoundError, &PyExc_NameError, &PyExc_NotADirectoryError,
    &PyExc_NotImplementedError, &PyExc_OSError, &PyExc_OverflowError,
    &PyExc_PendingDeprecationWarning, &PyExc_PermissionError, &PyExc_ProcessLookupError,
    &PyExc_RecursionError, &PyExc_ReferenceError, &PyExc_ResourceWarning, &PyExc_RuntimeError,
    &PyExc_RuntimeWarning, &PyExc_StopAsyncIteration, &PyExc_StopIteration, &PyExc_SyntaxError,
    &PyExc_SyntaxWarning, &PyExc_SystemError, &PyExc_SystemExit, &PyExc_TabError,
    &PyExc_TimeoutError, &PyExc_TypeError, &PyExc_UnboundLocalError, &PyExc_UnicodeDecodeError,
    &PyExc_UnicodeEncodeError, &PyExc_UnicodeError, &PyExc_UnicodeTranslateError,
    &PyExc_UnicodeWarning, &PyExc_UserWarning, &PyExc_ValueError, &PyExc_Warning,
    &PyExc_ZeroDivisionError,
};
/* clang-format on */

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "builtins", .m_size = -1,
                                 .m_methods = functions};

static PyObject *new_module(void) {
    PyObject *module = PyModule_Create(&definition);
    PyObject *constants =
        Py_BuildValue("{sOsOsOsOsOsOsOsOsO}", "None", Py_None, "True", Py_True, "False", Py_False,
                      "Ellipsis", Py_Ellipsis, "NotImplemented", Py_NotImplemented, "__debug__",
                      Py_True, "IOError", PyExc_OSError, "EnvironmentError", PyExc_OSError,
                      "ExceptionGroup", cpy_exception_group_class());
    bool filled = module != NULL && constants != NULL &&
                  PyDict_Update(PyModule_GetDict(module), constants) == 0;
    Py_XDECREF(constants);
    /* Each type is made ready only when it is used. */
    for (size_t index = 0; filled && index < Py_ARRAY_LENGTH(types) + Py_ARRAY_LENGTH(exceptions);
         index++) {
        PyTypeObject *type = index < Py_ARRAY_LENGTH(types)
                                 ? types[index]
                                 : (PyTypeObject *)*exceptions[index - Py_ARRAY_LENGTH(types)];
        filled = PyModule_AddObjectRef(module, type->tp_name, (PyObject *)type) == 0;
    }
    if (!filled) {
        post_out_of_memory();
    }
    return module;
}

PyObject *cpy_builtins_module(void) {
    static PyObject *module;
    if (module == NULL) {
        cpy_add_builtin_methods();
        cpy_begin_lasting();
        module = new_module();
        cpy_end_lasting();
    }
    return module;
}

PyObject *PyEval_GetBuiltins(void) { return PyModule_GetDict(cpy_builtins_module()); }
