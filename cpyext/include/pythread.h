/* Threads, their storage, and locks that any thread may release. */
#ifndef Py_PYTHREAD_H
#define Py_PYTHREAD_H

#ifdef __cplusplus
extern "C" {
#endif

typedef void *PyThread_type_lock;
typedef enum PyLockStatus { PY_LOCK_FAILURE, PY_LOCK_ACQUIRED, PY_LOCK_INTR } PyLockStatus;

#define PY_HAVE_THREAD_NATIVE_ID
#define PY_TIMEOUT_T long long
#define PY_TIMEOUT_MAX (__LONG_LONG_MAX__ / 1000)
#define PYTHREAD_INVALID_THREAD_ID ((unsigned long)-1)
#define WAIT_LOCK 1
#define NOWAIT_LOCK 0

PyThread_type_lock PyThread_allocate_lock(void);
void PyThread_free_lock(PyThread_type_lock lock);
int PyThread_acquire_lock(PyThread_type_lock lock, int wait);
void PyThread_release_lock(PyThread_type_lock lock);
PyLockStatus PyThread_acquire_lock_timed(PyThread_type_lock lock, PY_TIMEOUT_T microseconds,
                                         int interruptible);

void PyThread_init_thread(void);
unsigned long PyThread_start_new_thread(void (*function)(void *), void *argument);
__attribute__((noreturn)) void PyThread_exit_thread(void);
unsigned long PyThread_get_thread_ident(void);
unsigned long PyThread_get_thread_native_id(void);
__SIZE_TYPE__ PyThread_get_stacksize(void);
int PyThread_set_stacksize(__SIZE_TYPE__ size);
struct _object *PyThread_GetInfo(void);

typedef struct _Py_tss_t {
    int _is_initialized;
    int _key;
} Py_tss_t;

#define Py_tss_NEEDS_INIT {0, 0}

Py_tss_t *PyThread_tss_alloc(void);
void PyThread_tss_free(Py_tss_t *key);
int PyThread_tss_is_created(Py_tss_t *key);
int PyThread_tss_create(Py_tss_t *key);
void PyThread_tss_delete(Py_tss_t *key);
int PyThread_tss_set(Py_tss_t *key, void *value);
void *PyThread_tss_get(Py_tss_t *key);

int PyThread_create_key(void);
void PyThread_delete_key(int key);
int PyThread_set_key_value(int key, void *value);
void *PyThread_get_key_value(int key);
void PyThread_delete_key_value(int key);
void PyThread_ReInitTLS(void);

#ifdef __cplusplus
}
#endif

#endif
