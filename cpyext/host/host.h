/* An extension module's side of real CPython, 3.11 or later. The compiler writes the tables. */
#ifndef POST_HOST_H
#define POST_HOST_H

#ifndef POST_CPYTHON
#define POST_CPYTHON
#endif
#include "../glue/any.h"

#include "library.h"

typedef struct post_host_parameter {
    const char *name;
    bool is_required;
} post_host_parameter;

typedef struct post_host_function {
    const char *name;
    post_adapter adapter;
    unsigned needs;
    Py_ssize_t positional_only, positional, count;
    const post_host_parameter *parameters;
} post_host_function;

/* What an adapter is given the address of. */
typedef struct post_host_call {
    const post_host_function *function;
    PyObject *const *arguments; /* one for each parameter; null where the default applies */
    PyObject *result;
    PyThreadState *released;
} post_host_call;

typedef struct post_host_method {
    int64_t owner; /* the class's position among the module's */
    const char *role;
    PyMethodDef definition;
} post_host_method;

typedef void (*post_host_inner_loop)(char **, intptr_t const *, intptr_t const *, void *);

typedef struct post_host_ufunc {
    const char *name, *doc, *signature;
    post_host_inner_loop *loops;
    void **data;
    char *types;
    int loop_count, inputs, outputs, identity;
} post_host_ufunc;

#define POST_NUMPY_INT64 (sizeof(long) == 8 ? 7 : 9)

#define POST_HOST_METHOD(name, entry, doc)                                                         \
    {name, (PyCFunction)(void (*)(void))entry, METH_FASTCALL | METH_KEYWORDS, doc}

#define POST_HOST_ENTRY(entry, function)                                                           \
    static PyObject *entry(PyObject *module, PyObject *const *arguments, Py_ssize_t given,         \
                           PyObject *names) {                                                      \
        (void)module;                                                                              \
        return POST_LIKELY(names == NULL && given == (function).count &&                           \
                           given == (function).positional)                                         \
                   ? post_host_run(&(function), arguments)                                         \
                   : post_host_pair_and_run(&(function), arguments, given, names);                 \
    }

/* The same, with a shorter way for arguments that are exactly what `kinds` says: an `f` for each
 * float and an `i` for each int, and last the result's. `adapter` is the one for C, and only
 * computes, so the thread's state is left alone. */
#define POST_HOST_NUMERIC_ENTRY(entry, function, adapter, kinds)                                   \
    static PyObject *entry(PyObject *module, PyObject *const *arguments, Py_ssize_t given,         \
                           PyObject *names) {                                                      \
        enum { COUNT = sizeof kinds - 2 };                                                         \
        post_slot slots[COUNT + 1];                                                                \
        (void)module;                                                                              \
        if (POST_UNLIKELY(names != NULL || given != COUNT || given != (function).positional ||     \
                          !post_host_take_numbers(slots, arguments, kinds, COUNT))) {              \
            return post_host_pair_and_run(&(function), arguments, given, names);                   \
        }                                                                                          \
        adapter((uintptr_t)slots);                                                                 \
        return kinds[COUNT] == 'f' ? PyFloat_FromDouble(slots[COUNT].f)                            \
                                   : PyLong_FromLongLong(slots[COUNT].i);                          \
    }

POST_INLINE bool post_host_take_numbers(post_slot *slots, PyObject *const *arguments,
                                        const char *kinds, int count) {
    int overflow = 0;
    for (int at = 0; at < count && !overflow; at++) {
        if (Py_TYPE(arguments[at]) != (kinds[at] == 'f' ? &PyFloat_Type : &PyLong_Type)) {
            return false;
        }
        if (kinds[at] == 'f') {
            slots[at].f = PyFloat_AsDouble(arguments[at]);
        } else {
            slots[at].i = PyLong_AsLongLongAndOverflow(arguments[at], &overflow);
        }
    }
    return !overflow;
}

/* Generated. The methods end with one that has no name. */
extern post_host_method post_host_methods[];
extern const unsigned post_host_proxy_needs;
void post_host_raise(post_object *error);

/* Runs the modules, and gives the one that Python imports. `ufuncs` end with one that has no name.
 */
PyObject *post_host_start(PyModuleDef *definition, const post_host_ufunc *ufuncs);
int post_host_add_ufuncs(PyObject *module, const post_host_ufunc *ufuncs);
/* Runs an inner loop, with or without the GIL. NumPy looks for its error afterwards. */
void post_host_loop(post_adapter adapter, post_slot *slots, unsigned needs);

/* Takes the library's lock, letting other threads have the GIL while it waits. */
void post_host_lock(void);
void post_host_flush_output(void);
/* Makes the pending exception Python's, and returns null. */
PyObject *post_host_fail(void);
PyObject *post_host_pair_and_run(const post_host_function *function, PyObject *const *arguments,
                                 Py_ssize_t given, PyObject *names);

POST_INLINE PyObject *post_host_run(const post_host_function *function,
                                    PyObject *const *arguments) {
    post_host_call call = {function, arguments, NULL, NULL};
    unsigned needs = function->needs;
    if (needs & POST_NEEDS_STREAMS) {
        post_host_flush_output();
    }
    if (needs & POST_NEEDS_LOCK) {
        post_host_lock();
    }
    post_library_enter(function->adapter, &call, needs & ~(unsigned)POST_NEEDS_LOCK);
    /* An adapter gives its result last, which saves a look at the thread's state. */
    bool has_raised = POST_UNLIKELY(call.result == NULL) && post_current()->pending != NULL;
    PyObject *result = has_raised ? post_host_fail() : call.result;
    if (needs & POST_NEEDS_LOCK) {
        post_library_unlock();
    }
    return result;
}

#endif
