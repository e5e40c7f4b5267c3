/* In place of src/posix.c and src/open.c, on bare metal: one thread, and no files. What is left out
 * here is refused when an extension that reaches it is linked. */
#include "../src/internal.h"

#include "post_threads.h"

static bool is_released;
void (*post_at_thread_end)(void);

bool post_lock_is_held(void) { return !is_released; }
void post_lock_take(void) { is_released = false; }
void post_lock_release(void) { is_released = true; }
unsigned long PyThread_get_thread_ident(void) { return 1; }

PyThread_type_lock PyThread_allocate_lock(void) { return PyMem_RawCalloc(1, sizeof(bool)); }
void PyThread_free_lock(PyThread_type_lock lock) { PyMem_RawFree(lock); }
void PyThread_release_lock(PyThread_type_lock lock) { *(bool *)lock = false; }

int PyThread_acquire_lock(PyThread_type_lock lock, int wait) {
    if (*(bool *)lock && wait) {
        Py_FatalError("waiting for a lock that no other thread can release");
    }
    return !*(bool *)lock && (*(bool *)lock = true);
}

PyObject *cpy_open(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args),
                   PyObject *Py_UNUSED(kwargs)) {
    return PyErr_Format(PyExc_OSError, "there are no files without an operating system");
}
