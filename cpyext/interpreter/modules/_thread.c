/* `_thread`: threads and their locks. */
#include "../../glue/any.h"
#include "../interpreter.h"

#include "post_interrupts.h"
#include "post_threads.h"

#define MODULE PyObject *Py_UNUSED(module)

typedef struct {
    PyObject ob_base;
    PyThread_type_lock inner;
    PyObject *weakrefs;
    unsigned long owner, count; /* a plain lock has no owner, and is taken once */
} lock;

#define LOCK(object) ((lock *)(object))

static PyObject *lock_new(PyTypeObject *type, PyObject *Py_UNUSED(args), PyObject *Py_UNUSED(kw)) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL && (LOCK(self)->inner = PyThread_allocate_lock()) == NULL) {
        Py_SETREF(self, PyErr_Format(PyExc_RuntimeError, "can't allocate lock"));
    }
    return self;
}

static void lock_dealloc(PyObject *self) {
    PyObject_ClearWeakRefs(self);
    if (LOCK(self)->inner != NULL) {
        PyThread_free_lock(LOCK(self)->inner);
    }
    cpy_free_object(self);
}

/* 1 if it has the lock, 0 if the time ran out, or -1. Below zero is no limit. */
static int take(lock *self, int64_t microseconds) {
    int64_t deadline = microseconds <= 0 ? 0 : _PyTime_GetMonotonicClock() / 1000 + microseconds;
    PyLockStatus status = PyThread_acquire_lock_timed(self->inner, 0, false);
    while (status != PY_LOCK_ACQUIRED && microseconds != 0) {
        Py_BEGIN_ALLOW_THREADS;
        status = PyThread_acquire_lock_timed(self->inner, microseconds, true);
        Py_END_ALLOW_THREADS;
        if (status == PY_LOCK_INTR && PyErr_CheckSignals() < 0) {
            return -1;
        }
        if (microseconds > 0) {
            microseconds = Py_MAX(deadline - _PyTime_GetMonotonicClock() / 1000, 0);
        }
    }
    return status == PY_LOCK_ACQUIRED;
}

static bool read_limit(PyObject *args, PyObject *kwargs, int64_t *microseconds) {
    int waits = true;
    double seconds = -1;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|pd:acquire",
                                     CPY_KEYWORDS("blocking", "timeout"), &waits, &seconds)) {
        return false;
    }
    if (seconds != -1 && (!waits || !(seconds >= 0))) {
        return PyErr_Format(PyExc_ValueError,
                            waits ? "timeout value must be positive"
                                  : "can't specify a timeout for a non-blocking call");
    }
    if (seconds * 1e6 > (double)PY_TIMEOUT_MAX) {
        return PyErr_Format(PyExc_OverflowError, "timeout value is too large");
    }
    *microseconds = !waits ? 0 : seconds == -1 ? -1 : (int64_t)ceil(seconds * 1e6);
    return true;
}

static PyObject *lock_acquire(PyObject *self, PyObject *args, PyObject *kwargs) {
    int64_t limit;
    int taken = read_limit(args, kwargs, &limit) ? take(LOCK(self), limit) : -1;
    LOCK(self)->count += taken > 0;
    return cpy_bool_or_error(taken);
}

static PyObject *lock_release(PyObject *self, PyObject *Py_UNUSED(args)) {
    if (LOCK(self)->count == 0) {
        return PyErr_Format(PyExc_RuntimeError, "release unlocked lock");
    }
    LOCK(self)->count = LOCK(self)->owner = 0;
    PyThread_release_lock(LOCK(self)->inner);
    return Py_None;
}

static PyObject *is_locked(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_bool(LOCK(self)->count != 0);
}

static PyObject *free_after_fork(PyObject *self, PyObject *args) {
    return LOCK(self)->count == 0 ? Py_None : lock_release(self, args);
}

static PyObject *lock_repr(PyObject *self) {
    return PyUnicode_FromFormat("<%slocked %s object at %p>", LOCK(self)->count ? "" : "un",
                                cpy_type_name(self), self);
}

static PyMethodDef lock_methods[] = {
    CPY_METHOD("__enter__", lock_acquire, METH_WITH_KEYWORDS),
    CPY_METHOD("__exit__", lock_release, METH_VARARGS),
    CPY_METHOD("_at_fork_reinit", free_after_fork, METH_NOARGS),
    CPY_METHOD("acquire", lock_acquire, METH_WITH_KEYWORDS),
    CPY_METHOD("locked", is_locked, METH_NOARGS),
    CPY_METHOD("release", lock_release, METH_NOARGS),
    {0},
};

static PyTypeObject lock_type = {
    CPY_TYPE("_thread.lock", sizeof(lock), 0), .tp_dealloc = lock_dealloc, .tp_repr = lock_repr,
    .tp_weaklistoffset = offsetof(lock, weakrefs), .tp_methods = lock_methods};

static bool is_own(PyObject *self) {
    return LOCK(self)->count != 0 && LOCK(self)->owner == PyThread_get_thread_ident();
}

static PyObject *reentrant_acquire(PyObject *self, PyObject *args, PyObject *kwargs) {
    int64_t limit;
    int taken = !read_limit(args, kwargs, &limit) ? -1 : is_own(self) ? 1 : take(LOCK(self), limit);
    if (taken > 0) {
        LOCK(self)->owner = PyThread_get_thread_ident();
        LOCK(self)->count++;
    }
    return cpy_bool_or_error(taken);
}

static PyObject *reentrant_release(PyObject *self, PyObject *args) {
    if (!is_own(self)) {
        return PyErr_Format(PyExc_RuntimeError, "cannot release un-acquired lock");
    }
    return LOCK(self)->count == 1 ? lock_release(self, args) : (LOCK(self)->count--, Py_None);
}

static PyObject *is_owned(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_bool(is_own(self));
}

static PyObject *depth(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromUnsignedLong(is_own(self) ? LOCK(self)->count : 0);
}

static PyObject *release_all(PyObject *self, PyObject *args) {
    PyObject *state = LOCK(self)->count == 0
                          ? PyErr_Format(PyExc_RuntimeError, "cannot release un-acquired lock")
                          : Py_BuildValue("kk", LOCK(self)->count, LOCK(self)->owner);
    if (state != NULL) {
        lock_release(self, args);
    }
    return state;
}

static PyObject *restore(PyObject *self, PyObject *args) {
    unsigned long count, owner;
    if (!PyArg_ParseTuple(args, "(kk):_acquire_restore", &count, &owner)) {
        return NULL;
    }
    Py_BEGIN_ALLOW_THREADS;
    PyThread_acquire_lock(LOCK(self)->inner, true);
    Py_END_ALLOW_THREADS;
    LOCK(self)->count = count;
    LOCK(self)->owner = owner;
    return Py_None;
}

static PyObject *reentrant_repr(PyObject *self) {
    return PyUnicode_FromFormat("<%slocked %s object owner=%lu count=%lu at %p>",
                                LOCK(self)->count ? "" : "un", cpy_type_name(self),
                                LOCK(self)->owner, LOCK(self)->count, self);
}

static PyMethodDef reentrant_methods[] = {
    CPY_METHOD("__enter__", reentrant_acquire, METH_WITH_KEYWORDS),
    CPY_METHOD("__exit__", reentrant_release, METH_VARARGS),
    CPY_METHOD("_acquire_restore", restore, METH_VARARGS),
    CPY_METHOD("_at_fork_reinit", free_after_fork, METH_NOARGS),
    CPY_METHOD("_is_owned", is_owned, METH_NOARGS),
    CPY_METHOD("_recursion_count", depth, METH_NOARGS),
    CPY_METHOD("_release_save", release_all, METH_NOARGS),
    CPY_METHOD("acquire", reentrant_acquire, METH_WITH_KEYWORDS),
    CPY_METHOD("release", reentrant_release, METH_NOARGS),
    {0},
};

static PyTypeObject reentrant_type = {
    CPY_TYPE("_thread.RLock", sizeof(lock), Py_TPFLAGS_BASETYPE),
    .tp_dealloc = lock_dealloc,
    .tp_repr = reentrant_repr,
    .tp_weaklistoffset = offsetof(lock, weakrefs),
    .tp_methods = reentrant_methods,
    .tp_new = lock_new,
};

static PyObject *allocate_lock(MODULE, PyObject *args) { return lock_new(&lock_type, args, NULL); }

/* The lock that is released when the thread ends. */
static _Thread_local PyObject *sentinel;
static long running;

static PyObject *set_sentinel(PyObject *module, PyObject *args) {
    Py_XSETREF(sentinel, allocate_lock(module, args));
    return Py_XNewRef(sentinel);
}

#ifdef __wasi__
#define post_thread_start(run, object, stack_size) ((void)(run), 0)
#define post_thread_stop_others()
#endif

/* `holder` has a tuple of the function and its two kinds of arguments. */
static void run(post_object *holder) {
    PyObject *task = post_any_value(holder);
    running++;
    PyObject *result =
        PyObject_Call(ITEM(task, 0), ITEM(task, 1), COUNT(task) > 2 ? ITEM(task, 2) : NULL);
    if (cpy_status(result) < 0 && !cpy_catch(PyExc_SystemExit)) {
        _PyErr_WriteUnraisableMsg("in thread started by", ITEM(task, 0));
    }
    Py_SETREF(((post_any *)holder)->value, Py_None);
    PyThreadState_Clear(PyThreadState_Get());
    Py_CLEAR(cpy_this_thread.on_first_turn);
    Py_CLEAR(cpy_this_thread.on_abandon);
    running--;
    if (sentinel != NULL) {
        free_after_fork(sentinel, NULL);
        Py_CLEAR(sentinel);
    }
}

static PyObject *start(MODULE, PyObject *args) {
    PyObject *function, *positional, *keywords = NULL;
    if (!PyArg_UnpackTuple(args, "start_new_thread", 2, 3, &function, &positional, &keywords)) {
        return NULL;
    }
    const char *problem = !PyCallable_Check(function)  ? "first arg must be callable"
                          : !PyTuple_Check(positional) ? "2nd arg must be a tuple"
                          : keywords != NULL && !PyDict_Check(keywords)
                              ? "optional 3rd arg must be a dictionary"
                              : NULL;
    if (problem != NULL) {
        return PyErr_Format(PyExc_TypeError, problem);
    }
    post_object *holder = post_any_wrap(Py_NewRef(args));
    int64_t ident =
        post_thread_start((int64_t)(uintptr_t)run, holder, (int64_t)PyThread_get_stacksize());
    post_release(holder);
    return ident == 0 ? PyErr_Format(PyExc_RuntimeError, "can't start new thread")
                      : PyLong_FromUnsignedLong((unsigned long)ident);
}

static PyObject *stop_others(MODULE, PyObject *Py_UNUSED(args)) {
    post_thread_stop_others();
    return Py_None;
}

static PyObject *stack_size(MODULE, PyObject *args) {
    Py_ssize_t size = 0;
    size_t old = PyThread_get_stacksize();
    if (!PyArg_ParseTuple(args, "|n:stack_size", &size)) {
        return NULL;
    }
    return size < 0 ? PyErr_Format(PyExc_ValueError, "size must be 0 or a positive value")
           : PyThread_set_stacksize((size_t)size) != 0
               ? PyErr_Format(PyExc_ValueError, "size not valid: %zd bytes", size)
               : PyLong_FromSize_t(old);
}

static PyObject *interrupt_main(MODULE, PyObject *args) {
    int number = 2;
    return !PyArg_ParseTuple(args, "|i:interrupt_main", &number) ? NULL
           : PyErr_SetInterruptEx(number) < 0
               ? PyErr_Format(PyExc_ValueError, "signal number out of range")
               : Py_None;
}

#define DEFINE_GETTER(name, result)                                                                \
    static PyObject *name(MODULE, PyObject *Py_UNUSED(args)) { return result; }

DEFINE_GETTER(get_ident, PyLong_FromUnsignedLong(PyThread_get_thread_ident()))
DEFINE_GETTER(get_native_id, PyLong_FromUnsignedLong(PyThread_get_thread_native_id()))
DEFINE_GETTER(count_running, PyLong_FromLong(running))
DEFINE_GETTER(always, Py_True)
DEFINE_GETTER(exit_thread, cpy_raise(PyExc_SystemExit, Py_None))
DEFINE_GETTER(own_dict, Py_XNewRef(PyThreadState_GetDict()) ?: PyErr_NoMemory())

static PyMethodDef functions[] = {
    CPY_METHOD("_count", count_running, METH_NOARGS),
    CPY_METHOD("_is_main_interpreter", always, METH_NOARGS),
    CPY_METHOD("_own_dict", own_dict, METH_NOARGS),
    CPY_METHOD("_set_sentinel", set_sentinel, METH_NOARGS),
    CPY_METHOD("_stop_others", stop_others, METH_NOARGS),
    CPY_METHOD("allocate_lock", allocate_lock, METH_NOARGS),
    CPY_METHOD("daemon_threads_allowed", always, METH_NOARGS),
    CPY_METHOD("exit", exit_thread, METH_NOARGS),
    CPY_METHOD("get_ident", get_ident, METH_NOARGS),
    CPY_METHOD("get_native_id", get_native_id, METH_NOARGS),
    CPY_METHOD("interrupt_main", interrupt_main, METH_VARARGS),
    CPY_METHOD("stack_size", stack_size, METH_VARARGS),
    CPY_METHOD("start_new_thread", start, METH_VARARGS),
    {0},
};

PyObject *cpy_init__thread(void) {
    return cpy_with_names(cpy_stand_in("_thread", functions),
                          Py_BuildValue("{sOsOsOsd}", "LockType", &lock_type, "RLock",
                                        &reentrant_type, "error", PyExc_RuntimeError, "TIMEOUT_MAX",
                                        floor((double)PY_TIMEOUT_MAX / 1e6)));
}
