/* Hands values back, and calls a function on a thread of its own while the caller waits. */
#include <Python.h>

typedef struct {
    PyObject *function, *result;
    PyThread_type_lock done;
} task;

static void run(void *given) {
    task *work = given;
    PyGILState_STATE state = PyGILState_Ensure();
    work->result = PyObject_CallNoArgs(work->function);
    PyGILState_Release(state);
    PyThread_release_lock(work->done);
}

static PyObject *on_thread(PyObject *Py_UNUSED(module), PyObject *function) {
    task work = {function, NULL, PyThread_allocate_lock()};
    PyThread_acquire_lock(work.done, WAIT_LOCK);
    PyThreadState *saved = PyEval_SaveThread();
    PyThread_start_new_thread(run, &work);
    PyThread_acquire_lock(work.done, WAIT_LOCK);
    PyEval_RestoreThread(saved);
    PyThread_release_lock(work.done);
    PyThread_free_lock(work.done);
    return work.result;
}

static PyObject *square(PyObject *Py_UNUSED(module), PyObject *number) {
    return PyNumber_Multiply(number, number);
}

static PyMethodDef methods[] = {
    {"on_thread", on_thread, METH_O, NULL},
    {"square", square, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "relay", .m_methods = methods};

PyMODINIT_FUNC PyInit_relay(void) { return PyModule_Create(&module); }
