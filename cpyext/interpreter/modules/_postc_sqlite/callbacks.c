/* SQLite calling Python. An exception in a callback becomes an error of SQLite's. */
#include "sqlite.h"

bool cpy_sqlite_shows_errors;

/* A callback may come without the lock, and while an exception is on its way. */
typedef struct {
    PyGILState_STATE lock;
    PyObject *pending;
} visit;

static visit arrive(void) {
    PyGILState_STATE lock = PyGILState_Ensure();
    return (visit){lock, PyErr_GetRaisedException()};
}

static void leave(visit it, PyObject *culprit) {
    if (PyErr_Occurred() && cpy_sqlite_shows_errors) {
        PyErr_WriteUnraisable(culprit);
    }
    PyErr_SetRaisedException(it.pending);
    PyGILState_Release(it.lock);
}

static void release(void *function) {
    visit it = arrive();
    Py_DECREF((PyObject *)function);
    leave(it, NULL);
}

static void complain(sqlite3_context *context, const char *method) {
    char message[80];
    snprintf(message, sizeof message,
             method == NULL ? "user-defined function raised exception"
                            : "user-defined aggregate's '%s' method %s",
             method, PyErr_ExceptionMatches(PyExc_AttributeError) ? "not defined" : "raised error");
    if (PyErr_ExceptionMatches(PyExc_MemoryError)) {
        sqlite3_result_error_nomem(context);
    } else if (PyErr_ExceptionMatches(PyExc_OverflowError)) {
        sqlite3_result_error_toobig(context);
    } else {
        sqlite3_result_error(context, message, -1);
    }
}

static bool give(sqlite3_context *context, PyObject *result) {
    cpy_sqlite_value it;
    if (!cpy_sqlite_read(result, &it) || it.kind == 0) {
        return it.kind == 0 && PyErr_Format(PyExc_TypeError, "SQLite has no form for a '%s'",
                                            cpy_type_name(result));
    }
    const char *data = it.bytes.buf ?: "";
    sqlite3_uint64 size = (sqlite3_uint64)it.bytes.len;
    if (it.kind == SQLITE_INTEGER) {
        sqlite3_result_int64(context, it.integer);
    } else if (it.kind == SQLITE_FLOAT) {
        sqlite3_result_double(context, it.real);
    } else if (it.kind == SQLITE_TEXT) {
        sqlite3_result_text64(context, data, size, SQLITE_TRANSIENT, SQLITE_UTF8);
    } else if (it.kind == SQLITE_BLOB) {
        sqlite3_result_blob64(context, data, size, SQLITE_TRANSIENT);
    }
    PyBuffer_Release(&it.bytes);
    return true;
}

/* Calls the function, or a method of the group's instance of it. A method that is given no `values`
 * has a result, as the function has. */
static void call(sqlite3_context *context, const char *method, int count, sqlite3_value **values) {
    visit it = arrive();
    PyObject *function = sqlite3_user_data(context);
    bool is_last = method != NULL && strcmp(method, "finalize") == 0;
    PyObject **instance = method == NULL
                              ? &function
                              : sqlite3_aggregate_context(context, is_last ? 0 : sizeof *instance);
    if (instance != NULL && *instance == NULL && !is_last &&
        (*instance = PyObject_CallNoArgs(function)) == NULL) {
        complain(context, "__init__");
    }
    if (instance != NULL && *instance != NULL) {
        PyObject *args = PyTuple_New(count);
        for (int at = 0; args != NULL && at < count; at++) {
            if ((PyTuple_GET_ITEM(args, at) = cpy_sqlite_object(values[at])) == NULL) {
                Py_CLEAR(args);
            }
        }
        PyObject *result =
            args == NULL ? NULL
                         : cpy_apply(PyObject_CallObject,
                                     method == NULL ? Py_NewRef(function)
                                                    : PyObject_GetAttrString(*instance, method),
                                     args);
        if (result == NULL || ((method == NULL || values == NULL) && !give(context, result))) {
            complain(context, method);
        }
        Py_XDECREF(result);
        if (is_last) {
            Py_CLEAR(*instance);
        }
    }
    leave(it, function);
}

static void on_call(sqlite3_context *context, int count, sqlite3_value **values) {
    call(context, NULL, count, values);
}
static void on_step(sqlite3_context *context, int count, sqlite3_value **values) {
    call(context, "step", count, values);
}
static void on_inverse(sqlite3_context *context, int count, sqlite3_value **values) {
    call(context, "inverse", count, values);
}
static void on_value(sqlite3_context *context) { call(context, "value", 0, NULL); }
static void on_finalize(sqlite3_context *context) { call(context, "finalize", 0, NULL); }

/* `define(kind, name, count, function, flags)` gives SQLite's code. */
PyObject *cpy_sqlite_define(PyObject *self, PyObject *args) {
    enum { SCALAR, AGGREGATE, WINDOW };
    int kind, count, flags;
    const char *name;
    PyObject *function;
    if (!PyArg_ParseTuple(args, "isiOi", &kind, &name, &count, &function, &flags)) {
        return NULL;
    }
    sqlite3 *handle = DATABASE(self)->handle;
    flags |= SQLITE_UTF8;
    return PyLong_FromLong(
        kind == WINDOW && function == Py_None
            ? sqlite3_create_function(handle, name, count, flags, NULL, NULL, NULL, NULL)
        : kind == SCALAR
            ? sqlite3_create_function_v2(handle, name, count, flags, Py_NewRef(function), on_call,
                                         NULL, NULL, release)
            : sqlite3_create_window_function(handle, name, count, flags, Py_NewRef(function),
                                             on_step, on_finalize, kind == WINDOW ? on_value : NULL,
                                             kind == WINDOW ? on_inverse : NULL, release));
}

static int on_compare(void *function, int size, const void *text, int other_size,
                      const void *other) {
    visit it = arrive();
    PyObject *result =
        PyObject_CallFunction(function, "NN", PyUnicode_FromStringAndSize(text, size),
                              PyUnicode_FromStringAndSize(other, other_size));
    int sign = result != NULL && PyLong_Check(result) ? _PyLong_Sign(result) : 0;
    Py_XDECREF(result);
    leave(it, function);
    return sign;
}

PyObject *cpy_sqlite_collate(PyObject *self, PyObject *args) {
    const char *name;
    PyObject *function;
    if (!PyArg_ParseTuple(args, "sO", &name, &function)) {
        return NULL;
    }
    int code =
        sqlite3_create_collation_v2(DATABASE(self)->handle, name, SQLITE_UTF8, Py_NewRef(function),
                                    function == Py_None ? NULL : on_compare, release);
    if (code != SQLITE_OK) {
        Py_DECREF(function);
    }
    return cpy_sqlite_outcome(DATABASE(self)->handle, code);
}

/* Calls a hook, which may have been cleared or replace itself. Takes over `args`. */
static PyObject *call_hook(PyObject *hook, PyObject *args) {
    return cpy_apply(PyObject_CallObject, Py_NewRef(hook ?: Py_None), args);
}

static int on_authorize(void *self, int action, const char *a, const char *b, const char *name,
                        const char *trigger) {
    visit it = arrive();
    PyObject *answer =
        call_hook(DATABASE(self)->authorizer, Py_BuildValue("izzzz", action, a, b, name, trigger));
    int verdict = cpy_is_short_int(answer) ? (int)cpy_short_value(answer) : SQLITE_DENY;
    Py_XDECREF(answer);
    leave(it, DATABASE(self)->authorizer);
    return verdict;
}

static int on_progress(void *self) {
    visit it = arrive();
    int stops = cpy_truth_of(call_hook(DATABASE(self)->progress, PyTuple_New(0)));
    leave(it, DATABASE(self)->progress);
    return stops;
}

static int on_trace(unsigned Py_UNUSED(event), void *self, void *statement, void *text) {
    visit it = arrive();
    char *expanded = sqlite3_expanded_sql(statement);
    Py_XDECREF(call_hook(DATABASE(self)->tracer, Py_BuildValue("(s)", expanded ?: text)));
    sqlite3_free(expanded);
    leave(it, DATABASE(self)->tracer);
    return 0;
}

/* Each of these takes the hook or None, and the second also how often to call it. */
static bool keep_hook(PyObject **place, PyObject *args, int *steps) {
    PyObject *hook;
    if (!PyArg_ParseTuple(args, "O|i", &hook, steps)) {
        return false;
    }
    Py_XSETREF(*place, hook == Py_None ? NULL : Py_NewRef(hook));
    return true;
}

PyObject *cpy_sqlite_set_authorizer(PyObject *self, PyObject *args) {
    database *it = DATABASE(self);
    return keep_hook(&it->authorizer, args, &(int){0})
               ? cpy_sqlite_outcome(
                     it->handle,
                     sqlite3_set_authorizer(it->handle, it->authorizer ? on_authorize : NULL, self))
               : NULL;
}

PyObject *cpy_sqlite_set_progress(PyObject *self, PyObject *args) {
    database *it = DATABASE(self);
    int steps = 0;
    if (!keep_hook(&it->progress, args, &steps)) {
        return NULL;
    }
    sqlite3_progress_handler(it->handle, steps, it->progress ? on_progress : NULL, self);
    Py_RETURN_NONE;
}

PyObject *cpy_sqlite_set_tracer(PyObject *self, PyObject *args) {
    database *it = DATABASE(self);
    return keep_hook(&it->tracer, args, &(int){0})
               ? cpy_sqlite_outcome(it->handle,
                                    sqlite3_trace_v2(it->handle, SQLITE_TRACE_STMT,
                                                     it->tracer ? on_trace : NULL, self))
               : NULL;
}
