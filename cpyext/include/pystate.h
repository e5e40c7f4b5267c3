/* Threads, the global lock and the state of the process. */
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

extern const unsigned long Py_Version;
const char *Py_GetVersion(void);
int Py_IsInitialized(void);

#endif
