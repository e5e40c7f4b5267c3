/* NumPy's ufuncs, made through its table of functions and so without its headers. */
#include "host.h"

/* Where PyUFunc_FromFuncAndDataAndSignature is in the table, in NumPy 1 and 2 alike. */
enum { MAKE_UFUNC = 31 };

typedef PyObject *(*make_ufunc)(post_host_inner_loop *loops, void **data, char *types, int count,
                                int inputs, int outputs, int identity, const char *name,
                                const char *doc, int unused, const char *signature);

static make_ufunc find_maker(void) {
    PyObject *numpy = PyImport_ImportModule("numpy");
    if (numpy == NULL) {
        return NULL;
    }
    Py_DECREF(numpy);
    PyObject *core = PyImport_ImportModule("numpy._core._multiarray_umath");
    if (core == NULL && PyErr_ExceptionMatches(PyExc_ImportError)) {
        PyErr_Clear();
        core = PyImport_ImportModule("numpy.core._multiarray_umath");
    }
    PyObject *capsule = core == NULL ? NULL : PyObject_GetAttrString(core, "_UFUNC_API");
    make_ufunc *table = capsule == NULL ? NULL : PyCapsule_GetPointer(capsule, NULL);
    Py_XDECREF(capsule);
    Py_XDECREF(core);
    return table == NULL ? NULL : table[MAKE_UFUNC];
}

int post_host_add_ufuncs(PyObject *module, const post_host_ufunc *ufuncs) {
    make_ufunc make = ufuncs->name == NULL ? NULL : find_maker();
    for (const post_host_ufunc *row = ufuncs; row->name != NULL; row++) {
        PyObject *ufunc = make == NULL ? NULL
                                       : make(row->loops, row->data, row->types, row->loop_count,
                                              row->inputs, row->outputs, row->identity, row->name,
                                              row->doc, 0, row->signature);
        int status = ufunc == NULL ? -1 : PyModule_AddObjectRef(module, row->name, ufunc);
        Py_XDECREF(ufunc);
        if (status < 0) {
            return -1;
        }
    }
    return 0;
}

void post_host_loop(post_adapter adapter, post_slot *slots, unsigned needs) {
    /* NumPy keeps the GIL for a short loop, and the lock is never awaited with it. */
    bool locks = needs & POST_NEEDS_LOCK;
    if (locks && !post_library_try_lock()) {
        PyGILState_STATE state = PyGILState_Ensure();
        post_host_lock();
        PyGILState_Release(state);
    }
    bool uses_python = locks && !(needs & POST_IS_LONG);
    PyGILState_STATE outer = uses_python ? PyGILState_Ensure() : PyGILState_LOCKED;
    if (!post_library_run(adapter, slots, needs & ~(unsigned)POST_NEEDS_LOCK)) {
        PyGILState_STATE state = PyGILState_Ensure();
        PyObject *type, *earlier, *traceback;
        PyErr_Fetch(&type, &earlier, &traceback);
        post_host_fail();
        if (type != NULL) {
            PyErr_Restore(type, earlier, traceback);
        }
        PyGILState_Release(state);
    }
    if (uses_python) {
        PyGILState_Release(outer);
    }
    if (locks) {
        post_library_unlock();
    }
}
