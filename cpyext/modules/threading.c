/* `threading`: Lock, RLock and `get_ident`. */
#include "stand_in.h"

typedef struct {
    PyObject ob_base;
    PyThread_type_lock lock;
    unsigned long owner, depth;
} lock;
#define SELF ((lock *)self)

static PyTypeObject plain_type, reentrant_type;

static PyObject *lock_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                          PyObject *Py_UNUSED(kwargs)) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL && (SELF->lock = PyThread_allocate_lock()) == NULL) {
        Py_SETREF(self, PyErr_NoMemory());
    }
    return self;
}

static void lock_dealloc(PyObject *self) {
    PyThread_free_lock(SELF->lock);
    cpy_free_object(self);
}

static bool is_reentered(PyObject *self) {
    return Py_IS_TYPE(self, &reentrant_type) && SELF->depth > 0 &&
           SELF->owner == PyThread_get_thread_ident();
}

static PyObject *lock_acquire(PyObject *self, PyObject *args, PyObject *kwargs) {
    int blocking = 1;
    double timeout = -1;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|pd:acquire",
                                     CPY_KEYWORDS("blocking", "timeout"), &blocking, &timeout)) {
        return NULL;
    }
    if (!is_reentered(self)) {
        PyThreadState *thread = PyEval_SaveThread();
        PyLockStatus status =
            PyThread_acquire_lock_timed(SELF->lock,
                                        !blocking     ? 0
                                        : timeout < 0 ? -1
                                                      : (PY_TIMEOUT_T)(timeout * 1e6),
                                        0);
        PyEval_RestoreThread(thread);
        if (status != PY_LOCK_ACQUIRED) {
            Py_RETURN_FALSE;
        }
    }
    SELF->owner = PyThread_get_thread_ident();
    SELF->depth++;
    Py_RETURN_TRUE;
}

static PyObject *lock_release(PyObject *self, PyObject *Py_UNUSED(args)) {
    bool is_plain = Py_IS_TYPE(self, &plain_type);
    if (is_plain ? SELF->depth == 0 : !is_reentered(self)) {
        return PyErr_Format(PyExc_RuntimeError,
                            is_plain ? "release unlocked lock" : "cannot release un-acquired lock");
    }
    if (--SELF->depth == 0) {
        PyThread_release_lock(SELF->lock);
    }
    Py_RETURN_NONE;
}

static PyObject *lock_locked(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_bool(SELF->depth > 0);
}

static PyMethodDef lock_methods[] = {
    CPY_METHOD("__enter__", lock_acquire, METH_WITH_KEYWORDS),
    CPY_METHOD("__exit__", lock_release, METH_VARARGS),
    CPY_METHOD("acquire", lock_acquire, METH_WITH_KEYWORDS),
    CPY_METHOD("locked", lock_locked, METH_NOARGS),
    CPY_METHOD("release", lock_release, METH_NOARGS),
    {0},
};

#define LOCK_TYPE(name)                                                                            \
    {CPY_TYPE(name, sizeof(lock), 0), .tp_dealloc = lock_dealloc, .tp_methods = lock_methods,      \
     .tp_new = lock_new}
static PyTypeObject plain_type = LOCK_TYPE("_thread.lock"),
                    reentrant_type = LOCK_TYPE("_thread.RLock");

static PyObject *get_ident(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyLong_FromUnsignedLong(PyThread_get_thread_ident());
}

PyObject *cpy_init_threading(void) {
    static PyMethodDef functions[] = {CPY_METHOD("get_ident", get_ident, METH_NOARGS), {0}};
    return cpy_with_names(cpy_stand_in("threading", functions),
                          Py_BuildValue("{sOsO}", "Lock", &plain_type, "RLock", &reentrant_type));
}
