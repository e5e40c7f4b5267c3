/* A call from Python: its arguments, the GIL and its result. stdlib/_runtime/host.py declares the
 * primitives. */
#include "host.h"

void post_host_lock(void) {
    if (!post_library_try_lock()) {
        PyThreadState *state = PyEval_SaveThread();
        post_library_lock();
        PyEval_RestoreThread(state);
    }
}

/* What Python has printed comes before what native code will. */
void post_host_flush_output(void) {
    /* A new name for each call would fill CPython's cache of methods. */
    static PyObject *flush;
    flush = flush != NULL ? flush : PyUnicode_InternFromString("flush");
    PyObject *output = flush == NULL ? NULL : Py_XNewRef(PySys_GetObject("stdout"));
    Py_XDECREF(output == NULL ? NULL : PyObject_CallMethodObjArgs(output, flush, NULL));
    Py_XDECREF(output);
    PyErr_Clear();
}

void post_host_enter_proxy(void) {
    if (post_host_proxy_needs & POST_NEEDS_STREAMS) {
        post_host_flush_output();
    }
    post_host_lock();
    /* A proxy exists only once the modules have begun to run, but this thread may be new. */
    post_library_know_thread();
    post_library_begin(post_host_proxy_needs & ~(unsigned)POST_NEEDS_LOCK);
}

void post_host_leave_proxy(void) { post_library_end(post_host_proxy_needs | POST_NEEDS_LOCK); }

static post_object *take_pending(void) {
    post_object *error = post_current()->pending;
    post_current()->pending = NULL;
    return error;
}

PyObject *post_host_fail(void) {
    post_object *error = take_pending();
    post_host_lock();
    post_library_begin(POST_NEEDS_STACK);
    post_host_raise(error);
    post_release(error);
    post_release(take_pending());
    post_library_unlock();
    if (!PyErr_Occurred()) {
        PyErr_SetString(PyExc_SystemError, "a native exception could not be converted");
    }
    return NULL;
}

static int refuse_count(const post_host_function *function, Py_ssize_t given) {
    Py_ssize_t most = function->positional, least = 0;
    while (least < most && function->parameters[least].is_required) {
        least++;
    }
    const char *verb = given == 1 ? "was" : "were";
    if (least == most) {
        PyErr_Format(PyExc_TypeError, "%s() takes %zd positional argument%s but %zd %s given",
                     function->name, most, most == 1 ? "" : "s", given, verb);
    } else {
        PyErr_Format(PyExc_TypeError,
                     "%s() takes from %zd to %zd positional arguments but %zd %s given",
                     function->name, least, most, given, verb);
    }
    return -1;
}

static int place_keyword(const post_host_function *function, PyObject **paired, PyObject *name,
                         PyObject *value) {
    Py_ssize_t size;
    const char *text = PyUnicode_AsUTF8AndSize(name, &size);
    const char *problem = "%s() got an unexpected keyword argument '%U'";
    for (Py_ssize_t at = 0; text != NULL && at < function->count; at++) {
        const char *own = function->parameters[at].name;
        if (strlen(own) != (size_t)size || memcmp(own, text, (size_t)size) != 0) {
            continue;
        }
        if (at < function->positional_only) {
            problem = "%s() got some positional-only arguments passed as keyword arguments: '%U'";
        } else if (paired[at] != NULL) {
            problem = "%s() got multiple values for argument '%U'";
        } else {
            paired[at] = value;
            return 0;
        }
    }
    PyErr_Clear();
    PyErr_Format(PyExc_TypeError, problem, function->name, name);
    return -1;
}

/* Names every required parameter between `start` and `end` that has no argument. */
static int refuse_missing(const post_host_function *function, PyObject *const *paired,
                          Py_ssize_t start, Py_ssize_t end, const char *kind) {
    Py_ssize_t count = 0, listed = 0;
    for (Py_ssize_t at = start; at < end; at++) {
        count += paired[at] == NULL && function->parameters[at].is_required;
    }
    if (count == 0) {
        return 0;
    }
    PyObject *names = PyUnicode_FromString("");
    for (Py_ssize_t at = start; at < end && names != NULL; at++) {
        if (paired[at] == NULL && function->parameters[at].is_required) {
            const char *last = count == 2 ? " and " : ", and ";
            const char *separator = ++listed == 1 ? "" : listed == count ? last : ", ";
            PyObject *longer =
                PyUnicode_FromFormat("%U%s'%s'", names, separator, function->parameters[at].name);
            Py_DECREF(names);
            names = longer;
        }
    }
    if (names != NULL) {
        PyErr_Format(PyExc_TypeError, "%s() missing %zd required %s argument%s: %U", function->name,
                     count, kind, count == 1 ? "" : "s", names);
        Py_DECREF(names);
    }
    return -1;
}

static int pair(const post_host_function *function, PyObject **paired, PyObject *const *arguments,
                Py_ssize_t given, PyObject *names) {
    for (Py_ssize_t at = 0; at < function->count; at++) {
        paired[at] = at < given && at < function->positional ? arguments[at] : NULL;
    }
    for (Py_ssize_t at = 0, count = names == NULL ? 0 : PyTuple_Size(names); at < count; at++) {
        if (place_keyword(function, paired, PyTuple_GetItem(names, at), arguments[given + at]) <
            0) {
            return -1;
        }
    }
    if (given > function->positional) {
        return refuse_count(function, given);
    }
    if (refuse_missing(function, paired, 0, function->positional, "positional") < 0) {
        return -1;
    }
    return refuse_missing(function, paired, function->positional, function->count, "keyword-only");
}

PyObject *post_host_pair_and_run(const post_host_function *function, PyObject *const *arguments,
                                 Py_ssize_t given, PyObject *names) {
    PyObject *paired[function->count + 1];
    if (pair(function, paired, arguments, given, names) < 0) {
        return NULL;
    }
    return post_host_run(function, paired);
}

static post_host_call *call_at(int64_t address) { return (post_host_call *)(uintptr_t)address; }

bool post_host_is_omitted(int64_t call, int64_t at) { return call_at(call)->arguments[at] == NULL; }

post_object *post_host_argument(int64_t call, int64_t at) {
    return post_any_wrap(Py_NewRef(call_at(call)->arguments[at]));
}

/* These two are -1 if the argument is that, or is not plainly a number of the kind. */
double post_host_float_argument(int64_t call, int64_t at) {
    PyObject *value = call_at(call)->arguments[at];
    return PyFloat_CheckExact(value) ? PyFloat_AsDouble(value) : -1.0;
}

int64_t post_host_int_argument(int64_t call, int64_t at) {
    PyObject *value = call_at(call)->arguments[at];
    int overflow;
    return PyLong_CheckExact(value) ? PyLong_AsLongLongAndOverflow(value, &overflow) : -1;
}

post_object *post_host_argument_name(int64_t call, int64_t at) {
    const post_host_function *function = call_at(call)->function;
    return post_native_str(
        PyUnicode_FromFormat("%s() argument '%s'", function->name, function->parameters[at].name));
}

void post_host_release(int64_t address) {
    post_host_call *call = call_at(address);
    if (call->function->needs & POST_IS_LONG) {
        call->released = PyEval_SaveThread();
    }
}

void post_host_reacquire(int64_t address) {
    post_host_call *call = call_at(address);
    if (call->released != NULL) {
        PyEval_RestoreThread(call->released);
    }
}

/* A null result has its error set, and so is right to return. */
void post_host_give_float(int64_t call, double value) {
    call_at(call)->result = PyFloat_FromDouble(value);
}

void post_host_give_int(int64_t call, int64_t value) {
    call_at(call)->result = PyLong_FromLongLong(value);
}

void post_host_give(int64_t call, const post_object *value) {
    call_at(call)->result = Py_NewRef(value == NULL ? Py_None : post_any_value(value));
}

/* Sets a field of a frozen dataclass too. */
int64_t post_host_set_field(const post_object *target, const post_object *name,
                            const post_object *value) {
    return PyObject_GenericSetAttr(post_any_value(target), post_any_value(name),
                                   post_any_value(value));
}
