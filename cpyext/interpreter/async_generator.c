/* Asynchronous generators, and the awaitables that run one for a turn. */
#include "interpreter.h"

#define GENERATOR(object) ((cpy_generator *)(object))
#define YIELDED PyInstanceMethod_GET_FUNCTION

static PyTypeObject yielded_type = {
    CPY_TYPE("async_generator_wrapped_value", sizeof(PyInstanceMethodObject), 0),
    .tp_dealloc = cpy_dealloc_fields};

PyObject *cpy_wrap_yielded(PyObject *value) {
    PyObject *wrapper = _PyObject_New(&yielded_type);
    if (wrapper != NULL) {
        YIELDED(wrapper) = Py_NewRef(value);
    }
    return wrapper;
}

typedef struct {
    PyObject ob_base;
    PyObject *generator;
    PyObject *given; /* what is sent, or a tuple of what is thrown; null to close */
    enum { FRESH, BEGUN, OVER } state;
} turn;

#define TURN(object) ((turn *)(object))

static PyTypeObject send_type, throw_type;

/* A `yield` ends the turn, with its value. What an `await` passes up is passed on. */
static PyObject *outcome(PyObject *self, PyObject *result) {
    cpy_generator *generator = GENERATOR(TURN(self)->generator);
    bool is_closing = TURN(self)->given == NULL;
    if (result != NULL && !Py_IS_TYPE(result, &yielded_type)) {
        return result;
    }
    generator->is_in_turn = false;
    TURN(self)->state = OVER;
    if (result != NULL) {
        PyObject *value = Py_NewRef(YIELDED(result));
        Py_DECREF(result);
        if (!is_closing) {
            return cpy_stop_with(value);
        }
        Py_DECREF(value);
        return PyErr_Format(PyExc_RuntimeError, "async generator ignored GeneratorExit");
    }
    if (!PyErr_Occurred()) {
        PyErr_SetNone(PyExc_StopAsyncIteration);
    }
    if (PyErr_ExceptionMatches(PyExc_StopAsyncIteration) ||
        PyErr_ExceptionMatches(PyExc_GeneratorExit)) {
        generator->is_closed = true;
        if (is_closing) {
            PyErr_Clear();
            PyErr_SetNone(PyExc_StopIteration);
        }
    }
    return NULL;
}

static bool can_go_on(PyObject *self) {
    return TURN(self)->state != OVER ||
           PyErr_Format(PyExc_RuntimeError, "cannot reuse already awaited %s",
                        Py_IS_TYPE(self, &send_type) ? "__anext__()/asend()" : "aclose()/athrow()");
}

static PyObject *send_turn(PyObject *self, PyObject *value) {
    PyObject *generator = TURN(self)->generator;
    if (!can_go_on(self)) {
        return NULL;
    }
    if (TURN(self)->state == FRESH) {
        if (GENERATOR(generator)->is_in_turn) {
            return PyErr_Format(PyExc_RuntimeError, "asynchronous generator is already running");
        }
        value = value == Py_None ? TURN(self)->given : value;
    }
    TURN(self)->state = BEGUN;
    GENERATOR(generator)->is_in_turn = true;
    return outcome(self, cpy_generator_send(generator, value));
}

static PyObject *throw_turn(PyObject *self, PyObject *value) {
    PyObject *owner = TURN(self)->generator, *args = TURN(self)->given;
    cpy_generator *generator = GENERATOR(owner);
    if (!can_go_on(self)) {
        return NULL;
    }
    if (generator->frame == NULL) {
        TURN(self)->state = OVER;
        return cpy_stop_with(Py_None);
    }
    if (TURN(self)->state == BEGUN) {
        return outcome(self, cpy_generator_send(owner, value));
    }
    if (generator->is_in_turn || generator->is_closed) {
        TURN(self)->state = OVER;
        return generator->is_in_turn
                   ? PyErr_Format(PyExc_RuntimeError,
                                  "%s(): asynchronous generator is already running",
                                  args == NULL ? "aclose" : "athrow")
                   : cpy_raise(PyExc_StopAsyncIteration, Py_None);
    }
    if (value != Py_None) {
        return PyErr_Format(PyExc_RuntimeError,
                            "can't send non-None value to a just-started coroutine");
    }
    TURN(self)->state = BEGUN;
    generator->is_in_turn = true;
    generator->is_closed = args == NULL;
    return outcome(self, args == NULL
                             ? cpy_generator_throw(owner, &PyExc_GeneratorExit, 1, false)
                             : cpy_generator_throw(owner, &ITEM(args, 0), COUNT(args), false));
}

static PyObject *turn_send(PyObject *self, PyObject *value) {
    return (Py_IS_TYPE(self, &send_type) ? send_turn : throw_turn)(self, value);
}
static PyObject *turn_next(PyObject *self) { return turn_send(self, Py_None); }

static PyObject *turn_throw(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    return can_go_on(self) && cpy_check_throw("throw", count)
               ? outcome(self, cpy_generator_throw(TURN(self)->generator, args, count, true))
               : NULL;
}

static PyObject *turn_close(PyObject *self, PyObject *Py_UNUSED(args)) {
    TURN(self)->state = OVER;
    return Py_None;
}

static void turn_dealloc(PyObject *self) {
    PyObject_GC_UnTrack(self);
    Py_DECREF(TURN(self)->generator);
    Py_XDECREF(TURN(self)->given);
    cpy_free_object(self);
}

static PyMethodDef turn_methods[] = {
    CPY_METHOD("close", turn_close, METH_NOARGS),
    CPY_METHOD("send", turn_send, METH_O),
    CPY_METHOD("throw", turn_throw, METH_FASTCALL),
    {0},
};
static PyAsyncMethods turn_as_async = {.am_await = PyObject_SelfIter};

#define TURN_TYPE(name)                                                                            \
    {CPY_TYPE(name, sizeof(turn), Py_TPFLAGS_HAVE_GC),                                             \
     .tp_dealloc = turn_dealloc,                                                                   \
     .tp_traverse = cpy_traverse_two,                                                              \
     .tp_as_async = &turn_as_async,                                                                \
     .tp_iter = PyObject_SelfIter,                                                                 \
     .tp_iternext = turn_next,                                                                     \
     .tp_methods = turn_methods}

static PyTypeObject send_type = TURN_TYPE("async_generator_asend");
static PyTypeObject throw_type = TURN_TYPE("async_generator_athrow");

/* The first turn tells the event loop of the generator. */
static PyObject *new_turn(PyTypeObject *type, PyObject *self, PyObject *given) {
    if (!GENERATOR(self)->has_hooks) {
        GENERATOR(self)->has_hooks = true;
        GENERATOR(self)->on_abandon = Py_XNewRef(cpy_this_thread.on_abandon);
        PyObject *hook = Py_XNewRef(cpy_this_thread.on_first_turn);
        if (hook != NULL && cpy_status(cpy_then_with(hook, PyObject_CallOneArg, self)) < 0) {
            return NULL;
        }
    }
    PyObject *made = PyType_GenericAlloc(type, 0);
    if (made != NULL) {
        TURN(made)->generator = Py_NewRef(self);
        TURN(made)->given = Py_XNewRef(given);
    }
    return made;
}

static PyObject *asend(PyObject *self, PyObject *value) {
    return new_turn(&send_type, self, value);
}
static PyObject *anext(PyObject *self) { return asend(self, Py_None); }
static PyObject *aclose(PyObject *self, PyObject *Py_UNUSED(args)) {
    return new_turn(&throw_type, self, NULL);
}
static PyObject *athrow(PyObject *self, PyObject *args) {
    return cpy_check_throw("athrow", COUNT(args)) ? new_turn(&throw_type, self, args) : NULL;
}

static PyMethodDef methods[] = {
    CPY_METHOD("aclose", aclose, METH_NOARGS),
    CPY_METHOD("asend", asend, METH_O),
    CPY_METHOD("athrow", athrow, METH_VARARGS),
    CPY_CLASS_GETITEM,
    {0},
};
static PyGetSetDef getset[] = {CPY_GENERATOR_GETSET("ag", "await"), {0}};
static PyAsyncMethods as_async = {.am_aiter = PyObject_SelfIter, .am_anext = anext};

PyTypeObject PyAsyncGen_Type = {CPY_GENERATOR_TYPE("async_generator"), .tp_as_async = &as_async,
                                .tp_methods = methods, .tp_getset = getset};
