/* The calls behind `select.epoll`. Each fails with a negated errno. */
#include "primitives.h"

#include "post_descriptor.h"

#include <sys/epoll.h>

static int64_t control(int64_t set, int64_t operation, int64_t descriptor, int64_t events) {
    struct epoll_event event = {.events = (uint32_t)events, .data.fd = (int)descriptor};
    return post_outcome(epoll_ctl((int)set, (int)operation, (int)descriptor, &event));
}

/* Gives pairs of a descriptor and its events. */
static PyObject *wait_for_events(PyObject *Py_UNUSED(module), PyObject *args) {
    int set, most, milliseconds;
    if (!PyArg_ParseTuple(args, "iii", &set, &most, &milliseconds)) {
        return NULL;
    }
    struct epoll_event *events = PyMem_New(struct epoll_event, most);
    if (events == NULL) {
        return PyErr_NoMemory();
    }
    int64_t count = WAITING(post_outcome(epoll_wait(set, events, most, milliseconds)));
    PyObject *result = count < 0 ? PyLong_FromLongLong(count) : PyList_New(0);
    for (int at = 0; result != NULL && at < count; at++) {
        cpy_append_owned(&result, Py_BuildValue("iI", events[at].data.fd, events[at].events));
    }
    PyMem_Free(events);
    return result;
}

#define PRIMITIVES(X)                                                                              \
    X(control, "iiii", control(I(0), I(1), I(2), I(3)))                                            \
    X(create, "", post_outcome(epoll_create1(EPOLL_CLOEXEC)))

PRIMITIVES(DEFINE_PRIMITIVE)

PyObject *cpy_init__postc_epoll(void) {
    static PyMethodDef functions[] = {
        PRIMITIVES(LIST_PRIMITIVE) CPY_METHOD("wait", wait_for_events, METH_VARARGS), {0}};
    return cpy_stand_in("_postc_epoll", functions);
}
