/* The global lock, which the program's own thread holds from the start, and locks for extensions.
 * Threads that an extension starts take it to use the API. */
#include "internal.h"

#include <pthread.h>
#include <semaphore.h>

struct _ts {
    bool holds_lock;
};

static _Thread_local PyThreadState this_thread;
static pthread_mutex_t global_lock = PTHREAD_MUTEX_INITIALIZER;

__attribute__((constructor)) static void take_lock_at_start(void) {
    PyEval_RestoreThread(&this_thread);
}

PyThreadState *PyThreadState_Get(void) { return &this_thread; }
int PyGILState_Check(void) { return this_thread.holds_lock; }
void PyEval_InitThreads(void) {}

PyThreadState *PyEval_SaveThread(void) {
    this_thread.holds_lock = false;
    pthread_mutex_unlock(&global_lock);
    return &this_thread;
}

void PyEval_RestoreThread(PyThreadState *Py_UNUSED(state)) {
    int code = errno;
    pthread_mutex_lock(&global_lock);
    this_thread.holds_lock = true;
    errno = code;
}

PyGILState_STATE PyGILState_Ensure(void) {
    if (this_thread.holds_lock) {
        return PyGILState_LOCKED;
    }
    PyEval_RestoreThread(&this_thread);
    return PyGILState_UNLOCKED;
}

void PyGILState_Release(PyGILState_STATE previous) {
    if (previous == PyGILState_UNLOCKED) {
        PyEval_SaveThread();
    }
}

PyThread_type_lock PyThread_allocate_lock(void) {
    sem_t *lock = PyMem_RawMalloc(sizeof *lock);
    if (lock != NULL) {
        sem_init(lock, 0, 1);
    }
    return lock;
}

void PyThread_free_lock(PyThread_type_lock lock) {
    if (lock != NULL) {
        sem_destroy(lock);
        PyMem_RawFree(lock);
    }
}

int PyThread_acquire_lock(PyThread_type_lock lock, int wait) {
    int status;
    do {
        status = wait ? sem_wait(lock) : sem_trywait(lock);
    } while (status != 0 && errno == EINTR);
    return status == 0;
}

void PyThread_release_lock(PyThread_type_lock lock) { sem_post(lock); }
unsigned long PyThread_get_thread_ident(void) { return (unsigned long)pthread_self(); }

const unsigned long Py_Version = PY_VERSION_HEX;
const char *Py_GetVersion(void) { return PY_VERSION " (postc)"; }
int Py_IsInitialized(void) { return 1; }
