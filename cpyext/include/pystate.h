/* Threads and the global lock. There is one interpreter. */
#ifndef Py_PYSTATE_H
#define Py_PYSTATE_H

typedef enum { PyGILState_LOCKED, PyGILState_UNLOCKED } PyGILState_STATE;

PyThreadState *PyThreadState_Get(void);
#define PyThreadState_GET PyThreadState_Get
PyThreadState *PyEval_SaveThread(void);
void PyEval_RestoreThread(PyThreadState *state);
PyGILState_STATE PyGILState_Ensure(void);
void PyGILState_Release(PyGILState_STATE previous);
int PyGILState_Check(void);
void PyEval_InitThreads(void);

#define Py_UNBLOCK_THREADS _save = PyEval_SaveThread();
#define Py_BLOCK_THREADS PyEval_RestoreThread(_save);
#define Py_BEGIN_ALLOW_THREADS                                                                     \
    {                                                                                              \
        PyThreadState *_save;                                                                      \
        Py_UNBLOCK_THREADS
#define Py_END_ALLOW_THREADS                                                                       \
    Py_BLOCK_THREADS                                                                               \
    }

int Py_EnterRecursiveCall(const char *where);
void Py_LeaveRecursiveCall(void);

int Py_GetRecursionLimit(void);
void Py_SetRecursionLimit(int limit);

PyThreadState *PyThreadState_New(PyInterpreterState *interpreter);
void PyThreadState_Clear(PyThreadState *state);
void PyThreadState_Delete(PyThreadState *state);
void PyThreadState_DeleteCurrent(void);
PyThreadState *PyThreadState_Swap(PyThreadState *state);
PyObject *PyThreadState_GetDict(void);
uint64_t PyThreadState_GetID(PyThreadState *state);
PyInterpreterState *PyThreadState_GetInterpreter(PyThreadState *state);
PyFrameObject *PyThreadState_GetFrame(PyThreadState *state);
PyThreadState *PyGILState_GetThisThreadState(void);
void PyEval_AcquireThread(PyThreadState *state);
void PyEval_ReleaseThread(PyThreadState *state);
int PyEval_ThreadsInitialized(void);

PyInterpreterState *PyInterpreterState_Get(void);
int64_t PyInterpreterState_GetID(PyInterpreterState *interpreter);
PyObject *PyInterpreterState_GetDict(PyInterpreterState *interpreter);

#ifndef Py_LIMITED_API
struct _ts {
    PyInterpreterState *interp;
    PyObject *dict;
    unsigned long thread_id;
    uint64_t id;
    int tracing;
};

PyThreadState *_PyThreadState_UncheckedGet(void);
PyInterpreterState *PyInterpreterState_Main(void);
#define PyInterpreterState_Head PyInterpreterState_Main
#define _PyInterpreterState_Get PyInterpreterState_Get
#define PyThreadState_EnterTracing(state) ((void)(state)->tracing++)
#define PyThreadState_LeaveTracing(state) ((void)(state)->tracing--)
#endif

#endif
