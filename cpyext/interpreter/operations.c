/* The instructions that take more than a call of the API. */
#include "interpreter.h"

static PyObject *power(PyObject *a, PyObject *b) { return PyNumber_Power(a, b, Py_None); }
static PyObject *power_in_place(PyObject *a, PyObject *b) {
    return PyNumber_InPlacePower(a, b, Py_None);
}

#define OPERATORS(prefix, power)                                                                   \
    prefix##Add, prefix##And, prefix##FloorDivide, prefix##Lshift, prefix##MatrixMultiply,         \
        prefix##Multiply, prefix##Remainder, prefix##Or, power, prefix##Rshift, prefix##Subtract,  \
        prefix##TrueDivide, prefix##Xor

const binaryfunc cpy_operators[] = {OPERATORS(PyNumber_, power),
                                    OPERATORS(PyNumber_InPlace, power_in_place)};

/* After a failure: whether it was that the object cannot be iterated over. */
static bool is_not_iterable(PyObject *object) {
    return Py_TYPE(object)->tp_iter == NULL && !PySequence_Check(object) &&
           cpy_catch(PyExc_TypeError);
}

static bool unpack_rest(PyObject *iterator, int before, int after, PyObject ***at) {
    PyObject *rest = after < 0 ? PyIter_Next(iterator) : PySequence_List(iterator);
    if (after < 0 && rest != NULL) {
        Py_DECREF(rest);
        return PyErr_Format(PyExc_ValueError, "too many values to unpack (expected %d)", before);
    }
    if (rest == NULL) {
        return !PyErr_Occurred();
    }
    *--*at = rest;
    Py_ssize_t size = Py_SIZE(rest);
    if (size < after) {
        return PyErr_Format(PyExc_ValueError,
                            "not enough values to unpack (expected at least %d, got %zd)",
                            before + after, before + size);
    }
    for (Py_ssize_t index = size - after; index < size; index++) {
        *--*at = PyList_GET_ITEM(rest, index);
    }
    Py_SET_SIZE(rest, size - after);
    return true;
}

int cpy_unpack(PyObject *iterable, int before, int after, PyObject **end) {
    PyObject *iterator = PyObject_GetIter(iterable), **at = end, *item;
    if (iterator == NULL) {
        return is_not_iterable(iterable)
                   ? cpy_fail(PyExc_TypeError, "cannot unpack non-iterable %.200s object",
                              cpy_type_name(iterable))
                   : -1;
    }
    while (end - at < before && (item = PyIter_Next(iterator)) != NULL) {
        *--at = item;
    }
    if (end - at < before && !PyErr_Occurred()) {
        PyErr_Format(PyExc_ValueError, "not enough values to unpack (expected %s%d, got %d)",
                     after < 0 ? "" : "at least ", before + Py_MAX(after, 0), (int)(end - at));
    }
    bool is_whole = end - at == before && unpack_rest(iterator, before, after, &at);
    for (; !is_whole && at < end; at++) {
        Py_DECREF(*at);
    }
    Py_DECREF(iterator);
    return is_whole ? 0 : -1;
}

int cpy_extend_display(PyObject *list, PyObject *iterable) {
    int status = cpy_status(_PyList_Extend((PyListObject *)list, iterable));
    return status < 0 && is_not_iterable(iterable)
               ? cpy_fail(PyExc_TypeError, "Value after * must be an iterable, not %.200s",
                          cpy_type_name(iterable))
               : status;
}

int cpy_update_set(PyObject *set, PyObject *iterable) {
    return cpy_for_each(iterable, PySet_Add, set);
}

int cpy_update_display(PyObject *dict, PyObject *mapping) {
    int status = PyDict_Update(dict, mapping);
    return status < 0 && cpy_catch(PyExc_AttributeError)
               ? cpy_fail(PyExc_TypeError, "'%.200s' object is not a mapping",
                          cpy_type_name(mapping))
               : status;
}

/* As `module.name()`. */
static PyObject *describe(PyObject *function) {
    PyObject *name, *module = NULL, *text;
    int found = _PyObject_LookupAttr(function, CPY_NAME("__qualname__"), &name);
    if (found <= 0 || _PyObject_LookupAttr(function, CPY_NAME("__module__"), &module) < 0) {
        Py_XDECREF(name);
        return found == 0 ? PyObject_Str(function) : NULL;
    }
    bool is_shown = module != NULL && PyUnicode_Check(module) &&
                    !_PyUnicode_EqualToASCIIString(module, "builtins");
    text = is_shown ? PyUnicode_FromFormat("%S.%S()", module, name)
                    : PyUnicode_FromFormat("%S()", name);
    Py_DECREF(name);
    Py_XDECREF(module);
    return text;
}

static int refuse_call(PyObject *function, const char *format, const void *detail) {
    PyObject *name = describe(function);
    if (name != NULL) {
        PyErr_Format(PyExc_TypeError, format, name, detail);
        Py_DECREF(name);
    }
    return -1;
}

int cpy_merge_keywords(PyObject *function, PyObject *dict, PyObject *mapping) {
    if (PyDict_CheckExact(mapping) && PyDict_GET_SIZE(dict) == 0) {
        return PyDict_Update(dict, mapping);
    }
    PyObject *keys = PyMapping_Keys(mapping);
    if (keys == NULL && cpy_catch(PyExc_AttributeError)) {
        return refuse_call(function, "%U argument after ** must be a mapping, not %.200s",
                           cpy_type_name(mapping));
    }
    int status = 0;
    for (Py_ssize_t index = 0; keys != NULL && status == 0 && index < Py_SIZE(keys); index++) {
        PyObject *key = PyList_GET_ITEM(keys, index), *value = NULL;
        status = PyDict_Contains(dict, key);
        if (status > 0) {
            status = refuse_call(function, "%U got multiple values for keyword argument '%S'", key);
        } else if (status == 0) {
            value = PyObject_GetItem(mapping, key);
            status = value == NULL ? -1 : PyDict_SetItem(dict, key, value);
        }
        Py_XDECREF(value);
    }
    return cpy_status(keys) < 0 ? -1 : status;
}

PyObject *cpy_call_spread(PyObject *function, PyObject *args, PyObject *keywords) {
    PyObject *tuple = PySequence_Tuple(args);
    if (tuple == NULL && is_not_iterable(args)) {
        refuse_call(function, "%U argument after * must be an iterable, not %.200s",
                    cpy_type_name(args));
    }
    PyObject *result = tuple == NULL ? NULL : PyObject_Call(function, tuple, keywords);
    Py_XDECREF(tuple);
    return result;
}

PyObject *cpy_build_dict(PyObject *const *keys, PyObject *const *values, int step, int count) {
    PyObject *dict = _PyDict_NewPresized(count);
    for (int index = 0; dict != NULL && index < count * step; index += step) {
        if (PyDict_SetItem(dict, keys[index], values[index]) < 0) {
            Py_CLEAR(dict);
        }
    }
    return dict;
}

PyObject *cpy_format_value(PyObject *value, int conversion, PyObject *spec) {
    static const unaryfunc conversions[] = {PyObject_SelfIter, PyObject_Str, PyObject_Repr,
                                            PyObject_ASCII};
    value = conversions[conversion](value);
    if (value == NULL || (spec == NULL && PyUnicode_CheckExact(value))) {
        return value;
    }
    return spec == NULL && PyLong_CheckExact(value) ? cpy_then(value, PyObject_Str)
                                                    : cpy_then_with(value, PyObject_Format, spec);
}

static PyObject *special_method(PyObject *object, PyObject *name) {
    PyObject *method = cpy_type_lookup(Py_TYPE(object), name);
    return method == NULL ? NULL : cpy_bind(method, object, Py_TYPE(object));
}

PyObject *cpy_enter(PyObject *manager, bool is_async, PyObject **exit) {
    PyObject *last = is_async ? CPY_NAME("__aexit__") : CPY_NAME("__exit__");
    PyObject *enter =
        special_method(manager, is_async ? CPY_NAME("__aenter__") : CPY_NAME("__enter__"));
    *exit = enter == NULL ? NULL : special_method(manager, last);
    if (*exit == NULL && !PyErr_Occurred()) {
        PyErr_Format(PyExc_TypeError,
                     enter == NULL
                         ? "'%.200s' object does not support the %scontext manager protocol"
                         : "'%.200s' object does not support the %scontext manager protocol "
                           "(missed %U method)",
                     cpy_type_name(manager), is_async ? "asynchronous " : "", last);
    }
    PyObject *result = *exit == NULL ? NULL : PyObject_CallNoArgs(enter);
    Py_XDECREF(enter);
    if (result == NULL) {
        Py_CLEAR(*exit);
    }
    return result;
}

/* `source` is 1 for what `__aenter__` gave, 2 for `__aexit__`, and otherwise 0. */
PyObject *cpy_await(PyObject *object, int source) {
    PyObject *iterator = cpy_awaitable(object);
    if (iterator == NULL && source != 0 && CPY_SLOT(object, tp_as_async, am_await) == NULL) {
        return PyErr_Format(PyExc_TypeError,
                            "'async with' received an object from %s that does not implement "
                            "__await__: %.100s",
                            source == 1 ? "__aenter__" : "__aexit__", cpy_type_name(object));
    }
    if (iterator != NULL && PyCoro_CheckExact(iterator) &&
        cpy_status(cpy_delegate_of(iterator)) == 0) {
        Py_SETREF(iterator, PyErr_Format(PyExc_RuntimeError, "coroutine is being awaited already"));
    }
    return iterator;
}

PyObject *cpy_async_iterator(PyObject *object) {
    unaryfunc get = CPY_SLOT(object, tp_as_async, am_aiter);
    if (get == NULL) {
        return PyErr_Format(PyExc_TypeError,
                            "'async for' requires an object with __aiter__ method, got %.100s",
                            cpy_type_name(object));
    }
    PyObject *iterator = get(object);
    if (iterator != NULL && CPY_SLOT(iterator, tp_as_async, am_anext) == NULL) {
        Py_SETREF(iterator, PyErr_Format(PyExc_TypeError,
                                         "'async for' received an object from __aiter__ that does "
                                         "not implement __anext__: %.100s",
                                         cpy_type_name(iterator)));
    }
    return iterator;
}

PyObject *cpy_next_awaitable(PyObject *iterator) {
    unaryfunc get = CPY_SLOT(iterator, tp_as_async, am_anext);
    if (get == NULL) {
        return PyErr_Format(PyExc_TypeError,
                            "'async for' requires an iterator with __anext__ method, got %.100s",
                            cpy_type_name(iterator));
    }
    PyObject *next = get(iterator), *awaitable = next == NULL ? NULL : cpy_awaitable(next);
    if (next != NULL && awaitable == NULL) {
        _PyErr_FormatFromCause(PyExc_TypeError,
                               "'async for' received an invalid object from __anext__: %.100s",
                               cpy_type_name(next));
    }
    Py_XDECREF(next);
    return awaitable;
}

PyObject *cpy_delegate_iterator(cpy_frame *frame, PyObject *iterable) {
    if (!PyCoro_CheckExact(iterable)) {
        return PyObject_GetIter(iterable);
    }
    return frame->base.f_code->co_flags & (CO_COROUTINE | CO_ITERABLE_COROUTINE)
               ? Py_NewRef(iterable)
               : PyErr_Format(
                     PyExc_TypeError,
                     "cannot 'yield from' a coroutine object in a non-coroutine generator");
}

/* `noun` is what the message calls it. */
static PyObject *as_exception(PyObject *given, const char *noun) {
    if (!PyExceptionClass_Check(given)) {
        return PyExceptionInstance_Check(given)
                   ? Py_NewRef(given)
                   : PyErr_Format(PyExc_TypeError, "%s must derive from BaseException", noun);
    }
    PyObject *error = PyObject_CallNoArgs(given);
    if (error != NULL && !PyExceptionInstance_Check(error)) {
        Py_SETREF(error, PyErr_Format(
                             PyExc_TypeError,
                             "calling %R should have returned an instance of BaseException, not %R",
                             given, Py_TYPE(error)));
    }
    return error;
}

bool cpy_raise_statement(PyObject *given, PyObject *cause) {
    if (given == NULL) {
        PyErr_SetRaisedException(PyErr_GetHandledException());
        return cpy_raised != NULL ||
               PyErr_Format(PyExc_RuntimeError, "No active exception to reraise");
    }
    PyObject *error = as_exception(given, "exceptions");
    if (error != NULL && cause != NULL) {
        PyObject *reason = cause == Py_None ? NULL : as_exception(cause, "exception causes");
        if (reason == NULL && cause != Py_None) {
            Py_CLEAR(error);
        } else {
            PyException_SetCause(error, reason);
        }
    }
    if (error != NULL) {
        cpy_raise((PyObject *)Py_TYPE(error), error);
    }
    return false;
}

PyObject *cpy_clause_matches(PyObject *error, PyObject *classes) {
    bool is_several = PyTuple_Check(classes);
    for (Py_ssize_t index = 0; index < (is_several ? COUNT(classes) : 1); index++) {
        if (!PyExceptionClass_Check(is_several ? ITEM(classes, index) : classes)) {
            return PyErr_Format(
                PyExc_TypeError,
                "catching classes that do not inherit from BaseException is not allowed");
        }
    }
    return cpy_bool(PyErr_GivenExceptionMatches(error, classes));
}

/* A generator must not end another's loop by accident. */
static PyObject *in_place_of_stop(cpy_frame *frame, PyObject *error) {
    int flags = frame->base.f_code->co_flags;
    bool is_stop = PyErr_GivenExceptionMatches(error, PyExc_StopIteration);
    if (!is_stop && !((flags & CO_ASYNC_GENERATOR) &&
                      PyErr_GivenExceptionMatches(error, PyExc_StopAsyncIteration))) {
        return Py_NewRef(error);
    }
    PyObject *other = cpy_apply(PyObject_CallOneArg, PyExc_RuntimeError,
                                PyUnicode_FromFormat("%s raised Stop%sIteration",
                                                     flags & CO_ASYNC_GENERATOR ? "async generator"
                                                     : flags & CO_COROUTINE     ? "coroutine"
                                                                                : "generator",
                                                     is_stop ? "" : "Async"));
    if (other != NULL) {
        PyException_SetCause(other, Py_NewRef(error));
        PyException_SetContext(other, Py_NewRef(error));
    }
    return other;
}

PyObject *cpy_intrinsic(cpy_frame *frame, int which, PyObject *operand) {
    enum { PRINT = 1, IMPORT_STAR, STOP_AS_ERROR, WRAP_YIELDED, POSITIVE, TO_TUPLE, TYPING };
    static const char *const of_typing[] = {"_make_variable", "_make_param_spec",
                                            "_make_variable_tuple", "_make_generic", "_make_alias"};
    switch (which) {
    case PRINT:
        return cpy_call_python("sys", "displayhook", "(O)", operand);
    case IMPORT_STAR:
        return cpy_call_python("_postc.statements", "import_star", "OO", operand, frame->locals);
    case STOP_AS_ERROR:
        return in_place_of_stop(frame, operand);
    case WRAP_YIELDED:
        return cpy_wrap_yielded(operand);
    case POSITIVE:
        return PyNumber_Positive(operand);
    case TO_TUPLE:
        return PyList_AsTuple(operand);
    default:
        return which < TYPING || which >= TYPING + (int)Py_ARRAY_LENGTH(of_typing)
                   ? cpy_bad_call()
                   : cpy_call_python("_typing", of_typing[which - TYPING], "(O)", operand);
    }
}

PyObject *cpy_intrinsic_of_two(int which, PyObject *first, PyObject *second) {
    enum { REGROUP = 1, WITH_BOUND, WITH_CONSTRAINTS };
    switch (which) {
    case REGROUP:
        return cpy_call_python("_postc.statements", "regroup", "OO", first, second);
    case WITH_BOUND:
        return cpy_call_python("_typing", "_make_variable", "OO", first, second);
    case WITH_CONSTRAINTS:
        return cpy_call_python("_typing", "_make_variable", "OOO", first, Py_None, second);
    default:
        return PyObject_SetAttr(first, CPY_NAME("__type_params__"), second) < 0 ? NULL
                                                                                : Py_NewRef(first);
    }
}
