/* What waits for a poll: the collector, other threads and signals. */
#include "interpreter.h"

#include "post_interrupts.h"
#include "post_threads.h"

int cpy_attend(void) {
    static bool is_in_handler;
    if (post_collection_is_due()) {
        post_gc_step();
    }
    post_lock_yield();
    if (!post_is_interrupted() || is_in_handler) {
        return 0;
    }
    if (post_is_short_of_memory()) {
        post_release_reserve();
        return cpy_status(PyErr_NoMemory());
    }
    if (PyOS_InterruptOccurred()) {
        return cpy_status(cpy_raise(PyExc_KeyboardInterrupt, Py_None));
    }
    /* The flag stays set until that function has taken the signal, and it polls too. */
    is_in_handler = true;
    PyObject *number = cpy_call_python("_signal", "_take", "");
    is_in_handler = false;
    return cpy_status(number == NULL ? NULL : cpy_call_python("_signal", "_handle", "(N)", number));
}
