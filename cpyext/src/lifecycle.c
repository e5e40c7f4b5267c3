/* The process: what it says of itself, work put off until later, and its end. */
#include "internal.h"

#include "post_collector.h"
#include "post_interrupts.h"
#include "post_io.h"

const unsigned long Py_Version = PY_VERSION_HEX;
int Py_OptimizeFlag, Py_VerboseFlag, Py_DebugFlag, Py_BytesWarningFlag, Py_IgnoreEnvironmentFlag;
int (*PyOS_InputHook)(void);

const char *Py_GetVersion(void) { return PY_VERSION " (postc) [postc]"; }
const char *Py_GetPlatform(void) { return CPY_PLATFORM; }
const char *Py_GetCompiler(void) { return "[" __VERSION__ "]"; }
const char *Py_GetBuildInfo(void) { return "postc"; }
const char *Py_GetCopyright(void) { return "Copyright the authors of postc."; }
int Py_IsInitialized(void) { return 1; }
void Py_Initialize(void) {}
void Py_InitializeEx(int Py_UNUSED(handle_signals)) {}

const PyConfig *_Py_GetConfig(void) {
    static const PyConfig defaults = {
        .use_environment = 1,
        .buffered_stdio = 1,
        .int_max_str_digits = 4300,
        .filesystem_encoding = L"utf-8",
        .filesystem_errors = L"surrogateescape",
        .stdio_encoding = L"utf-8",
        .stdio_errors = L"strict",
        .check_hash_pycs_mode = L"default",
        .program_name = L"",
        .platlibdir = L"lib",
    };
    return &defaults;
}

enum { CALLS_MAX = 32 };

static void (*exit_functions[CALLS_MAX])(void);
static int exit_count;
static bool is_finalizing;

int _Py_IsFinalizing(void) { return is_finalizing; }

static void run_exit_functions(void) {
    is_finalizing = true;
    while (exit_count > 0) {
        exit_functions[--exit_count]();
    }
}

int Py_AtExit(void (*function)(void)) {
    if (exit_count == CALLS_MAX || (exit_count == 0 && atexit(run_exit_functions) != 0)) {
        return -1;
    }
    exit_functions[exit_count++] = function;
    return 0;
}

void Py_Exit(int status) {
    post_stream_flush_all();
    exit(status);
}

/* Any thread may add to this queue, without the global lock. */
static struct pending_call {
    int (*function)(void *);
    void *argument;
} pending[CALLS_MAX];
static size_t pending_count;
static bool is_queue_busy;

static void lock_queue(void) {
    while (__atomic_test_and_set(&is_queue_busy, __ATOMIC_ACQUIRE)) {
    }
}

static void unlock_queue(void) { __atomic_clear(&is_queue_busy, __ATOMIC_RELEASE); }

int Py_AddPendingCall(int (*function)(void *), void *argument) {
    lock_queue();
    bool fits = pending_count < CALLS_MAX;
    if (fits) {
        pending[pending_count++] = (struct pending_call){function, argument};
    }
    unlock_queue();
    return fits ? 0 : -1;
}

int Py_MakePendingCalls(void) {
    int status = PyErr_CheckSignals();
    while (status == 0) {
        lock_queue();
        struct pending_call first = pending_count == 0 ? (struct pending_call){0} : pending[0];
        if (pending_count != 0) {
            memmove(pending, pending + 1, --pending_count * sizeof first);
        }
        unlock_queue();
        if (first.function == NULL) {
            break;
        }
        status = first.function(first.argument) == 0 ? 0 : -1;
    }
    return status;
}

void PyErr_SetInterrupt(void) { post_interrupt_is_pending |= POST_INTERRUPTED; }

int PyOS_InterruptOccurred(void) { return post_take_interrupt(); }

int PyErr_CheckSignals(void) {
    if (cpy_interpreter != NULL) {
        return cpy_interpreter->attend();
    }
    if (post_collection_is_due()) {
        post_gc_step();
    }
    return PyOS_InterruptOccurred() ? cpy_status(cpy_raise(PyExc_KeyboardInterrupt, Py_None)) : 0;
}

double _PyTime_AsSecondsDouble(_PyTime_t time) {
    enum { BILLION = 1000000000 };
    return time % BILLION == 0 ? (double)(time / BILLION) : (double)time / BILLION;
}

static int describe_clock(_Py_clock_info_t *info, const char *name, bool monotonic) {
    if (info != NULL) {
        *info = (_Py_clock_info_t){name, monotonic, !monotonic, 1e-9};
    }
    return 0;
}

int _PyTime_GetSystemClockWithInfo(_PyTime_t *time, _Py_clock_info_t *info) {
    *time = _PyTime_GetSystemClock();
    return describe_clock(info, "clock_gettime(CLOCK_REALTIME)", false);
}

int _PyTime_GetMonotonicClockWithInfo(_PyTime_t *time, _Py_clock_info_t *info) {
    *time = _PyTime_GetMonotonicClock();
    return describe_clock(info, "clock_gettime(CLOCK_MONOTONIC)", true);
}

Py_tss_t *PyThread_tss_alloc(void) { return PyMem_RawCalloc(1, sizeof(Py_tss_t)); }
int PyThread_tss_is_created(Py_tss_t *key) { return key->_is_initialized; }
int PyThread_tss_set(Py_tss_t *key, void *value) {
    return PyThread_set_key_value(key->_key, value);
}
void *PyThread_tss_get(Py_tss_t *key) { return PyThread_get_key_value(key->_key); }

int PyThread_tss_create(Py_tss_t *key) {
    if (!key->_is_initialized) {
        key->_is_initialized = (key->_key = PyThread_create_key()) >= 0;
    }
    return key->_is_initialized ? 0 : -1;
}

void PyThread_tss_delete(Py_tss_t *key) {
    if (key->_is_initialized) {
        PyThread_delete_key(key->_key);
        key->_is_initialized = false;
    }
}

void PyThread_tss_free(Py_tss_t *key) {
    if (key != NULL) {
        PyThread_tss_delete(key);
        PyMem_RawFree(key);
    }
}
