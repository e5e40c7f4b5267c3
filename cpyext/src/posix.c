/* What the API takes from the operating system: threads, locks, signals, clocks and files. */
#include "internal.h"

#include "post_clock.h"
#include "post_platform.h"
#include "post_text.h"
#include "post_threads.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#ifdef __APPLE__
#include <dispatch/dispatch.h>
#endif

/* The thread that forks holds the global lock, so the child's copy is in order. */
void PyOS_BeforeFork(void) {}
void PyOS_AfterFork_Parent(void) {}
void PyOS_AfterFork_Child(void) {}

#ifdef __APPLE__

/* macOS has no unnamed POSIX semaphores. */
PyThread_type_lock PyThread_allocate_lock(void) {
    /* One that is freed must not be below the count that it was made with. */
    dispatch_semaphore_t lock = dispatch_semaphore_create(0);
    if (lock != NULL) {
        dispatch_semaphore_signal(lock);
    }
    return lock;
}

void PyThread_free_lock(PyThread_type_lock lock) {
    if (lock != NULL) {
        dispatch_release((dispatch_semaphore_t)lock);
    }
}

PyLockStatus PyThread_acquire_lock_timed(PyThread_type_lock lock, PY_TIMEOUT_T microseconds,
                                         int Py_UNUSED(interruptible)) {
    dispatch_time_t deadline =
        microseconds < 0
            ? DISPATCH_TIME_FOREVER
            : dispatch_time(DISPATCH_TIME_NOW, Py_MIN(microseconds, PY_TIMEOUT_MAX) * 1000);
    return dispatch_semaphore_wait(lock, deadline) == 0 ? PY_LOCK_ACQUIRED : PY_LOCK_FAILURE;
}

void PyThread_release_lock(PyThread_type_lock lock) { dispatch_semaphore_signal(lock); }

#else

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

PyLockStatus PyThread_acquire_lock_timed(PyThread_type_lock lock, PY_TIMEOUT_T microseconds,
                                         int interruptible) {
    enum { MILLION = 1000000 };
    int64_t end = microseconds <= 0
                      ? 0
                      : _PyTime_GetSystemClock() / 1000 + Py_MIN(microseconds, PY_TIMEOUT_MAX);
    struct timespec deadline = {.tv_sec = (time_t)(end / MILLION),
                                .tv_nsec = (long)(end % MILLION * 1000)};
    while ((microseconds < 0    ? sem_wait(lock)
            : microseconds == 0 ? sem_trywait(lock)
                                : sem_timedwait(lock, &deadline)) != 0) {
        if (errno != EINTR || interruptible) {
            return errno == EINTR ? PY_LOCK_INTR : PY_LOCK_FAILURE;
        }
    }
    return PY_LOCK_ACQUIRED;
}

void PyThread_release_lock(PyThread_type_lock lock) { sem_post(lock); }

#endif

int PyThread_acquire_lock(PyThread_type_lock lock, int wait) {
    return PyThread_acquire_lock_timed(lock, wait ? -1 : 0, false) == PY_LOCK_ACQUIRED;
}

static size_t stack_size;

size_t PyThread_get_stacksize(void) { return stack_size; }

int PyThread_set_stacksize(size_t size) {
    enum { STACK_MIN = 0x8000 };
    if (size != 0 && size < STACK_MIN) {
        return -1;
    }
    stack_size = size;
    return 0;
}

typedef struct {
    void (*function)(void *);
    void *argument;
} thread_task;

static void *run_task(void *given) {
    thread_task task = *(thread_task *)given;
    PyMem_RawFree(given);
    task.function(task.argument);
    return NULL;
}

unsigned long PyThread_start_new_thread(void (*function)(void *), void *argument) {
    enum { STACK_DEFAULT = 8 << 20 }; /* glibc's; musl's own is far smaller */
    thread_task *task = PyMem_RawMalloc(sizeof *task);
    pthread_attr_t attributes;
    if (task == NULL || pthread_attr_init(&attributes) != 0) {
        PyMem_RawFree(task);
        return PYTHREAD_INVALID_THREAD_ID;
    }
    *task = (thread_task){function, argument};
    pthread_attr_setstacksize(&attributes, stack_size != 0 ? stack_size : STACK_DEFAULT);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    int failed = pthread_create(&thread, &attributes, run_task, task);
    pthread_attr_destroy(&attributes);
    if (failed) {
        PyMem_RawFree(task);
    }
    return failed ? PYTHREAD_INVALID_THREAD_ID : (unsigned long)thread;
}

void PyThread_init_thread(void) {}
void PyThread_exit_thread(void) {
    pthread_exit(NULL);
    __builtin_unreachable();
}
unsigned long PyThread_get_thread_ident(void) { return (unsigned long)post_thread_ident(); }
unsigned long PyThread_get_thread_native_id(void) { return (unsigned long)post_thread_native_id(); }

int PyThread_create_key(void) {
    pthread_key_t key;
    return pthread_key_create(&key, NULL) == 0 ? (int)key : -1;
}

void PyThread_delete_key(int key) { pthread_key_delete((pthread_key_t)key); }
int PyThread_set_key_value(int key, void *value) {
    return pthread_setspecific((pthread_key_t)key, value) == 0 ? 0 : -1;
}
void *PyThread_get_key_value(int key) { return pthread_getspecific((pthread_key_t)key); }
void PyThread_delete_key_value(int key) { PyThread_set_key_value(key, NULL); }
void PyThread_ReInitTLS(void) {}

#ifdef __wasi__

/* There are no signals. */
PyOS_sighandler_t PyOS_getsig(int Py_UNUSED(number)) { return SIG_DFL; }
PyOS_sighandler_t PyOS_setsig(int Py_UNUSED(number), PyOS_sighandler_t Py_UNUSED(handler)) {
    return (PyOS_sighandler_t)-1;
}

#elif defined(_WIN32)

PyOS_sighandler_t PyOS_setsig(int number, PyOS_sighandler_t handler) {
    return signal(number, handler);
}

PyOS_sighandler_t PyOS_getsig(int number) {
    PyOS_sighandler_t handler = signal(number, SIG_IGN);
    if (handler != SIG_ERR) {
        signal(number, handler);
    }
    return handler;
}

#else

PyOS_sighandler_t PyOS_getsig(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 ? action.sa_handler : SIG_ERR;
}

PyOS_sighandler_t PyOS_setsig(int number, PyOS_sighandler_t handler) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK}, previous;
    sigemptyset(&action.sa_mask);
    return sigaction(number, &action, &previous) == 0 ? previous.sa_handler : SIG_ERR;
}

#endif

int PyErr_SetInterruptEx(int number) {
    if (number == SIGINT) {
        PyErr_SetInterrupt();
    }
    return number >= 1 && number < NSIG ? 0 : -1;
}

_PyTime_t _PyTime_GetSystemClock(void) { return post_clock_read(POST_CLOCK_REAL); }
_PyTime_t _PyTime_GetMonotonicClock(void) { return post_clock_read(POST_CLOCK_MONOTONIC); }

int _PyOS_URandom(void *buffer, Py_ssize_t size) {
    for (char *at = buffer; size > 0;) {
        ssize_t got = post_platform_random(at, (size_t)size);
        if (got < 0 && errno != EINTR) {
            return cpy_status(PyErr_SetFromErrno(PyExc_OSError));
        }
        at += Py_MAX(got, 0);
        size -= Py_MAX(got, 0);
    }
    return size < 0 ? cpy_fail(PyExc_ValueError, "negative argument not allowed") : 0;
}

#ifdef _WIN32
static FILE *open_file(const char *path, const char *mode) {
    wchar_t *name = Py_DecodeLocale(path, NULL), *how = Py_DecodeLocale(mode, NULL);
    FILE *file = name == NULL || how == NULL ? (errno = ENOMEM, NULL) : _wfopen(name, how);
    PyMem_RawFree(name);
    PyMem_RawFree(how);
    return file;
}
#else
#define open_file fopen
#endif

FILE *_Py_fopen_obj(PyObject *path, const char *mode) {
    PyObject *name;
    if (!PyUnicode_FSConverter(path, &name)) {
        return NULL;
    }
    FILE *file = open_file(PyBytes_AS_STRING(name), mode);
    if (file == NULL) {
        PyErr_SetFromErrnoWithFilenameObject(PyExc_OSError, path);
    }
    Py_DECREF(name);
    return file;
}

PyObject *PyErr_ProgramText(const char *filename, int number) {
    FILE *file = filename == NULL || number <= 0 ? NULL : open_file(filename, "r");
    if (file == NULL) {
        return NULL;
    }
    post_writer line;
    post_writer_start(&line);
    for (int byte; number > 0 && (byte = getc(file)) != EOF; number -= byte == '\n') {
        if (number == 1) {
            post_writer_byte(&line, (uint8_t)byte);
        }
    }
    PyObject *text = line.size == 0 ? NULL
                                    : PyUnicode_DecodeUTF8((const char *)line.data,
                                                           (Py_ssize_t)line.size, "replace");
    post_writer_discard(&line);
    fclose(file);
    return text;
}
