/* Pairing a call's arguments with a function's parameters. */
#include "interpreter.h"

static const char *plural(Py_ssize_t count) { return count == 1 ? "" : "s"; }

static bool refuse_missing(cpy_frame *frame, const char *kind, int start, int stop) {
    PyObject *names = PyList_New(0);
    for (int slot = start; slot < stop; slot++) {
        if (frame->slots[slot] == NULL) {
            cpy_append_owned(&names, PyObject_Repr(ITEM(cpy_code_of(frame)->slot_names, slot)));
        }
    }
    Py_ssize_t count = names == NULL ? 0 : Py_SIZE(names);
    PyObject *text = names == NULL ? NULL : PyUnicode_New(0, 0);
    for (Py_ssize_t index = 0; text != NULL && index < count; index++) {
        const char *lead = index == 0          ? ""
                           : index < count - 1 ? ", "
                           : count == 2        ? " and "
                                               : ", and ";
        Py_SETREF(text, PyUnicode_FromFormat("%U%s%U", text, lead, PyList_GET_ITEM(names, index)));
    }
    if (text != NULL) {
        PyErr_Format(PyExc_TypeError, "%U() missing %zd required %s argument%s: %U",
                     frame->function->qualname, count, kind, plural(count), text);
    }
    Py_XDECREF(names);
    Py_XDECREF(text);
    return false;
}

static bool refuse_surplus(cpy_frame *frame, Py_ssize_t given) {
    PyCodeObject *code = frame->base.f_code;
    Py_ssize_t most = code->co_argcount, named = 0;
    Py_ssize_t optional = frame->function->defaults == NULL ? 0 : COUNT(frame->function->defaults);
    for (Py_ssize_t slot = most; slot < most + code->co_kwonlyargcount; slot++) {
        named += frame->slots[slot] != NULL;
    }
    PyObject *range = optional != 0 ? PyUnicode_FromFormat("from %zd to %zd", most - optional, most)
                                    : PyUnicode_FromFormat("%zd", most);
    PyObject *also =
        named == 0
            ? PyUnicode_New(0, 0)
            : PyUnicode_FromFormat(" positional argument%s (and %zd keyword-only argument%s)",
                                   plural(given), named, plural(named));
    if (range != NULL && also != NULL) {
        PyErr_Format(PyExc_TypeError, "%U() takes %U positional argument%s but %zd%U %s given",
                     frame->function->qualname, range, optional != 0 ? "s" : plural(most), given,
                     also, given == 1 && named == 0 ? "was" : "were");
    }
    Py_XDECREF(range);
    Py_XDECREF(also);
    return false;
}

static bool refuse_keyword(cpy_frame *frame, PyObject *names, PyObject *name) {
    PyObject *misused = PyList_New(0);
    for (int slot = 0; misused != NULL && slot < frame->base.f_code->co_posonlyargcount; slot++) {
        PyObject *parameter = ITEM(cpy_code_of(frame)->slot_names, slot);
        if (PySequence_Contains(names, parameter) > 0) {
            cpy_append_owned(&misused, Py_NewRef(parameter));
        }
    }
    PyObject *listed = misused == NULL ? NULL : PyUnicode_Join(CPY_NAME(", "), misused);
    if (listed != NULL) {
        PyErr_Format(
            PyExc_TypeError,
            Py_SIZE(misused) == 0
                ? "%U() got an unexpected keyword argument '%S'"
                : "%U() got some positional-only arguments passed as keyword arguments: '%S'",
            frame->function->qualname, Py_SIZE(misused) == 0 ? name : listed);
    }
    Py_XDECREF(misused);
    Py_XDECREF(listed);
    return false;
}

enum { UNKNOWN = -1, FAILED = -2 };

static int slot_named(const cpy_code *code, PyObject *name) {
    int start = code->base.co_posonlyargcount;
    int stop = code->base.co_argcount + code->base.co_kwonlyargcount;
    for (int slot = start; slot < stop; slot++) {
        if (ITEM(code->slot_names, slot) == name) {
            return slot;
        }
    }
    bool may_be_equal = !PyUnicode_CheckExact(name) || !PyUnicode_CHECK_INTERNED(name);
    for (int slot = start; may_be_equal && slot < stop; slot++) {
        int equal = PyObject_RichCompareBool(name, ITEM(code->slot_names, slot), Py_EQ);
        if (equal != 0) {
            return equal < 0 ? FAILED : slot;
        }
    }
    return UNKNOWN;
}

/* `rest` is the dict for other keywords, or null. */
static bool bind_keywords(cpy_frame *frame, PyObject *const *values, PyObject *names,
                          PyObject *rest) {
    for (Py_ssize_t index = 0; index < COUNT(names); index++) {
        PyObject *name = ITEM(names, index);
        int slot = slot_named(cpy_code_of(frame), name);
        if (slot == UNKNOWN && rest == NULL) {
            return refuse_keyword(frame, names, name);
        }
        if (slot == FAILED || (slot == UNKNOWN && PyDict_SetItem(rest, name, values[index]) < 0)) {
            return false;
        }
        if (slot >= 0 && frame->slots[slot] != NULL) {
            return PyErr_Format(PyExc_TypeError, "%U() got multiple values for argument '%S'",
                                frame->function->qualname, name);
        }
        if (slot >= 0) {
            frame->slots[slot] = Py_NewRef(values[index]);
        }
    }
    return true;
}

static bool bind_defaults(cpy_frame *frame, int given) {
    cpy_function *function = frame->function;
    int positional = frame->base.f_code->co_argcount;
    int required = positional - (function->defaults == NULL ? 0 : (int)COUNT(function->defaults));
    for (int slot = given; slot < positional; slot++) {
        if (frame->slots[slot] == NULL && slot < required) {
            return refuse_missing(frame, "positional", 0, required);
        }
        if (frame->slots[slot] == NULL) {
            frame->slots[slot] = Py_NewRef(ITEM(function->defaults, slot - required));
        }
    }
    int stop = positional + frame->base.f_code->co_kwonlyargcount;
    bool is_whole = true;
    for (int slot = positional; slot < stop; slot++) {
        if (frame->slots[slot] == NULL && function->keyword_defaults != NULL) {
            frame->slots[slot] = Py_XNewRef(PyDict_GetItemWithError(
                function->keyword_defaults, ITEM(cpy_code_of(frame)->slot_names, slot)));
        }
        is_whole &= frame->slots[slot] != NULL;
    }
    return is_whole || refuse_missing(frame, "keyword-only", positional, stop);
}

static bool bind(cpy_frame *frame, PyObject *const *args, Py_ssize_t count, PyObject *names) {
    PyCodeObject *code = frame->base.f_code;
    int given = (int)Py_MIN(count, code->co_argcount);
    for (int slot = 0; slot < given; slot++) {
        frame->slots[slot] = Py_NewRef(args[slot]);
    }
    PyObject **extra = frame->slots + code->co_argcount + code->co_kwonlyargcount, *rest = NULL;
    if ((code->co_flags & CO_VARARGS) &&
        (*extra++ = count == given ? PyTuple_New(0)
                                   : cpy_tuple_from_array(args + given, count - given)) == NULL) {
        return false;
    }
    if (((code->co_flags & CO_VARKEYWORDS) && (rest = *extra = PyDict_New()) == NULL) ||
        (names != NULL && !bind_keywords(frame, args + count, names, rest))) {
        return false;
    }
    return count > given && !(code->co_flags & CO_VARARGS) ? refuse_surplus(frame, count)
                                                           : bind_defaults(frame, given);
}

cpy_frame *cpy_frame_for_call(cpy_function *function, PyObject *const *args, Py_ssize_t count,
                              PyObject *names) {
    cpy_frame *frame = cpy_frame_new(function);
    if (frame != NULL && !bind(frame, args, count, names)) {
        Py_CLEAR(frame);
    }
    if (frame != NULL && !(frame->base.f_code->co_flags & CO_OPTIMIZED)) {
        frame->locals = Py_NewRef(function->globals);
    }
    return frame;
}

PyObject *cpy_function_call(PyObject *function, PyObject *const *args, size_t flagged_count,
                            PyObject *names) {
    cpy_frame *frame = cpy_frame_for_call((cpy_function *)function, args,
                                          PyVectorcall_NARGS(flagged_count), names);
    return frame == NULL ? NULL : cpy_evaluate(frame, false);
}
