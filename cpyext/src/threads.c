/* The states of the threads that take the global lock to use the API. */
#include "internal.h"

#include "post_threads.h"

struct _is {
    PyObject *dict;
    size_t last_thread_id;
    int recursion_limit;
};

static PyInterpreterState interpreter = {.recursion_limit = 1000};
/* `current` counts only while the thread holds the lock. `own` is the one that PyGILState uses. */
static _Thread_local PyThreadState *current, *own;
static _Thread_local int ensured;
/* For a thread that has the lock as the program's, or as a library's caller. */
static _Thread_local PyThreadState implicit;

static PyThreadState *start_state(PyThreadState *state) {
    *state =
        (PyThreadState){&interpreter, NULL, PyThread_get_thread_ident(),
                        __atomic_add_fetch(&interpreter.last_thread_id, 1, __ATOMIC_RELAXED), 0};
    if (own == NULL) {
        own = state;
        ensured = 1;
    }
    return state;
}

static void clear_implicit(void) {
    if (own == &implicit) {
        PyThreadState_Clear(own);
    }
}

static PyThreadState *own_state(void) {
    post_at_thread_end = clear_implicit;
    return own != NULL ? own : start_state(&implicit);
}

PyThreadState *PyThreadState_Get(void) {
    return current != NULL ? current : (current = own_state());
}
PyThreadState *_PyThreadState_UncheckedGet(void) {
    return post_lock_is_held() ? PyThreadState_Get() : NULL;
}
PyThreadState *PyGILState_GetThisThreadState(void) {
    return post_lock_is_held() ? own_state() : own;
}
int PyGILState_Check(void) { return post_lock_is_held(); }
void PyEval_InitThreads(void) {}
int PyEval_ThreadsInitialized(void) { return 1; }

PyThreadState *PyThreadState_Swap(PyThreadState *state) {
    PyThreadState *previous = _PyThreadState_UncheckedGet();
    if ((previous == NULL) != (state == NULL)) {
        state != NULL ? post_lock_take() : post_lock_release();
    }
    current = state;
    return previous;
}

PyThreadState *PyEval_SaveThread(void) { return PyThreadState_Swap(NULL); }
void PyEval_RestoreThread(PyThreadState *state) { PyThreadState_Swap(state); }
void PyEval_AcquireThread(PyThreadState *state) { PyThreadState_Swap(state); }
void PyEval_ReleaseThread(PyThreadState *Py_UNUSED(state)) { PyThreadState_Swap(NULL); }

PyThreadState *PyThreadState_New(PyInterpreterState *Py_UNUSED(owner)) {
    PyGILState_GetThisThreadState();
    PyThreadState *state = PyMem_RawMalloc(sizeof *state);
    return state == NULL ? NULL : start_state(state);
}

void PyThreadState_Clear(PyThreadState *state) {
    Py_CLEAR(state->dict);
    if (state == current) {
        PyErr_Clear();
        PyErr_SetHandledException(NULL);
    }
}

void PyThreadState_Delete(PyThreadState *state) {
    own = own == state ? NULL : own;
    if (state != &implicit) {
        PyMem_RawFree(state);
    }
}

void PyThreadState_DeleteCurrent(void) { PyThreadState_Delete(PyEval_SaveThread()); }

PyGILState_STATE PyGILState_Ensure(void) {
    if (PyGILState_GetThisThreadState() != NULL) {
        ensured++;
    } else if (PyThreadState_New(&interpreter) == NULL) {
        post_out_of_memory();
    }
    if (post_lock_is_held()) {
        return PyGILState_LOCKED;
    }
    PyEval_RestoreThread(own);
    return PyGILState_UNLOCKED;
}

void PyGILState_Release(PyGILState_STATE previous) {
    if (--ensured == 0) {
        PyThreadState_Clear(own);
        PyThreadState_DeleteCurrent();
    } else if (previous == PyGILState_UNLOCKED) {
        PyEval_SaveThread();
    }
}

static PyObject *lasting_dict(PyObject **place) {
    cpy_begin_lasting();
    if (*place == NULL && (*place = PyDict_New()) == NULL) {
        PyErr_Clear();
    }
    cpy_end_lasting();
    return *place;
}

PyObject *PyThreadState_GetDict(void) {
    return post_lock_is_held() ? lasting_dict(&PyThreadState_Get()->dict) : NULL;
}
uint64_t PyThreadState_GetID(PyThreadState *state) { return state->id; }
PyInterpreterState *PyThreadState_GetInterpreter(PyThreadState *state) { return state->interp; }
PyInterpreterState *PyInterpreterState_Get(void) { return &interpreter; }
PyInterpreterState *PyInterpreterState_Main(void) { return &interpreter; }
PyObject *PyInterpreterState_GetDict(PyInterpreterState *state) {
    return lasting_dict(&state->dict);
}

int64_t PyInterpreterState_GetID(PyInterpreterState *state) {
    return state == NULL ? cpy_fail(PyExc_RuntimeError, "no interpreter provided") : 0;
}

/* As in CPython, the limit is on Python's frames and not on the recursion of C code. */
int Py_GetRecursionLimit(void) { return interpreter.recursion_limit; }
void Py_SetRecursionLimit(int limit) { interpreter.recursion_limit = limit; }
