/* The global lock, which the program's own thread holds from the start, and the states of the
 * threads that take it to use the API. */
#include "internal.h"

struct _is {
    PyObject *dict;
    size_t last_thread_id;
    int recursion_limit;
};

static PyInterpreterState interpreter = {.last_thread_id = 1, .recursion_limit = 1000};
static PyThreadState first_thread = {.interp = &interpreter, .id = 1};
/* `current` is null unless the thread holds the lock. `own` is the one that PyGILState uses. */
#if __STDC_HOSTED__
static _Thread_local PyThreadState *current, *own;
static _Thread_local int ensured;

__attribute__((constructor)) static void take_lock_at_start(void) {
    first_thread.thread_id = PyThread_get_thread_ident();
    ensured = 1;
    PyEval_RestoreThread(own = &first_thread);
}
#else
/* Firmware need not run constructors. */
static PyThreadState *current = &first_thread, *own = &first_thread;
static int ensured = 1;
#endif

PyThreadState *PyThreadState_Get(void) { return current; }
PyThreadState *_PyThreadState_UncheckedGet(void) { return current; }
PyThreadState *PyGILState_GetThisThreadState(void) { return own; }
int PyGILState_Check(void) { return current != NULL; }
void PyEval_InitThreads(void) {}
int PyEval_ThreadsInitialized(void) { return 1; }

PyThreadState *PyThreadState_Swap(PyThreadState *state) {
    PyThreadState *previous = current;
    if ((previous == NULL) != (state == NULL)) {
        cpy_hold_global_lock(state != NULL);
    }
    current = state;
    return previous;
}

PyThreadState *PyEval_SaveThread(void) { return PyThreadState_Swap(NULL); }
void PyEval_RestoreThread(PyThreadState *state) { PyThreadState_Swap(state); }
void PyEval_AcquireThread(PyThreadState *state) { PyThreadState_Swap(state); }
void PyEval_ReleaseThread(PyThreadState *Py_UNUSED(state)) { PyThreadState_Swap(NULL); }

PyThreadState *PyThreadState_New(PyInterpreterState *owner) {
    PyThreadState *state = PyMem_RawMalloc(sizeof *state);
    if (state != NULL) {
        *state = (PyThreadState){
            owner, NULL, PyThread_get_thread_ident(),
            __atomic_add_fetch(&interpreter.last_thread_id, 1, __ATOMIC_RELAXED), 0};
        if (own == NULL) {
            own = state;
            ensured = 1;
        }
    }
    return state;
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
    if (state != &first_thread) {
        PyMem_RawFree(state);
    }
}

void PyThreadState_DeleteCurrent(void) { PyThreadState_Delete(PyEval_SaveThread()); }

PyGILState_STATE PyGILState_Ensure(void) {
    if (own != NULL) {
        ensured++;
    } else if (PyThreadState_New(&interpreter) == NULL) {
        post_out_of_memory();
    }
    if (current != NULL) {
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
    return current == NULL ? NULL : lasting_dict(&current->dict);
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
