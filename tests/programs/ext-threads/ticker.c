/* Calls a function from a thread of its own, and waits without the lock. */
#include <Python.h>
#include <pthread.h>

static pthread_t thread;
static PyObject *callback;
static long count;

static void *tick(void *Py_UNUSED(nothing)) {
    for (long at = 0; at < count; at++) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_XDECREF(PyObject_CallFunction(callback, "l", at));
        PyGILState_Release(state);
    }
    return NULL;
}

static PyObject *start(PyObject *Py_UNUSED(module), PyObject *args) {
    if (!PyArg_ParseTuple(args, "Ol", &callback, &count)) {
        return NULL;
    }
    Py_INCREF(callback);
    return PyLong_FromLong(pthread_create(&thread, NULL, tick, NULL));
}

static PyObject *join(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    PyThreadState *state = PyEval_SaveThread();
    pthread_join(thread, NULL);
    PyEval_RestoreThread(state);
    Py_CLEAR(callback);
    Py_RETURN_NONE;
}

/* Lets go of the lock, and takes it back as a library's callback would. */
static PyObject *relay(PyObject *Py_UNUSED(module), PyObject *function) {
    PyThreadState *saved = PyEval_SaveThread();
    PyGILState_STATE state = PyGILState_Ensure();
    PyObject *result = PyObject_CallFunction(function, "i", PyThreadState_Get() == saved);
    PyGILState_Release(state);
    PyEval_RestoreThread(saved);
    return result;
}

PyMODINIT_FUNC PyInit_ticker(void) {
    static PyMethodDef functions[] = {{"start", start, METH_VARARGS, NULL},
                                      {"join", join, METH_NOARGS, NULL},
                                      {"relay", relay, METH_O, NULL},
                                      {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "ticker", .m_methods = functions};
    return PyModule_Create(&module);
}
