/* Generators and coroutines. */
#include "interpreter.h"
#include "opcodes.h"

#define GENERATOR(object) ((cpy_generator *)(object))

PyObject *cpy_generator_new(cpy_frame *frame) {
    int flags = frame->base.f_code->co_flags;
    PyObject *self = PyType_GenericAlloc(flags & CO_COROUTINE         ? &PyCoro_Type
                                         : flags & CO_ASYNC_GENERATOR ? &PyAsyncGen_Type
                                                                      : &PyGen_Type,
                                         0);
    if (self == NULL) {
        Py_DECREF(frame);
        return NULL;
    }
    GENERATOR(self)->name = Py_NewRef(frame->function->name);
    GENERATOR(self)->qualname = Py_NewRef(frame->function->qualname);
    GENERATOR(self)->code = Py_NewRef(frame->base.f_code);
    GENERATOR(self)->frame = frame;
    frame->generator = self;
    PyObject_GC_Track(frame);
    return self;
}

static const char *noun(PyObject *self) {
    return PyAsyncGen_CheckExact(self) ? "async generator" : cpy_type_name(self);
}

static cpy_frame_state state_of(PyObject *self) {
    return GENERATOR(self)->frame == NULL ? CPY_FINISHED : GENERATOR(self)->frame->state;
}

static void drop_frame(cpy_generator *self) {
    cpy_frame *frame = self->frame;
    self->frame = NULL;
    if (frame != NULL) {
        frame->generator = NULL;
        frame->state = CPY_FINISHED;
        Py_DECREF(frame);
    }
    Py_CLEAR(self->handling.error);
}

typedef enum { SENDING, THROWING, CLOSING } purpose;

static PySendResult refuse(PyObject *self, PyObject *value, purpose why, PyObject **result) {
    cpy_frame_state state = state_of(self);
    if (state == CPY_CREATED) {
        PyErr_Format(PyExc_TypeError, "can't send non-None value to a just-started %s", noun(self));
    } else if (state == CPY_RUNNING) {
        PyErr_Format(PyExc_ValueError, "%s already executing", noun(self));
    } else if (PyCoro_CheckExact(self) && why != CLOSING) {
        PyErr_SetString(PyExc_RuntimeError, "cannot reuse already awaited coroutine");
    } else if (why == SENDING && value != NULL) {
        *result = Py_None;
        return PYGEN_RETURN;
    }
    return PYGEN_ERROR;
}

static PySendResult run(PyObject *self, PyObject *value, purpose why, PyObject **result) {
    cpy_generator *generator = GENERATOR(self);
    cpy_frame *frame = generator->frame;
    *result = NULL;
    if (POST_UNLIKELY(frame == NULL || frame->state >= CPY_RUNNING ||
                      (frame->state == CPY_CREATED && value != NULL && value != Py_None))) {
        return refuse(self, value, why, result);
    }
    *frame->top++ = value == NULL ? Py_None : Py_NewRef(value);
    generator->handling.outer = cpy_innermost_handling;
    cpy_innermost_handling = &generator->handling;
    if (why != SENDING && generator->handling.error != NULL) {
        cpy_chain_to_handled(cpy_raised);
    }
    *result = cpy_evaluate(frame, why != SENDING);
    cpy_innermost_handling = generator->handling.outer;
    if (POST_LIKELY(frame->state == CPY_SUSPENDED)) {
        return PYGEN_NEXT;
    }
    drop_frame(generator);
    return *result == NULL ? PYGEN_ERROR : PYGEN_RETURN;
}

PySendResult cpy_resume(PyObject *self, PyObject *value, PyObject **result) {
    return run(self, value, SENDING, result);
}

PyObject *cpy_stop_with(PyObject *value) {
    return cpy_raise(PyExc_StopIteration,
                     value == Py_None ? Py_None
                                      : cpy_apply(PyObject_CallOneArg, PyExc_StopIteration, value));
}

PyObject *cpy_stop_value(void) {
    if (!PyErr_ExceptionMatches(PyExc_StopIteration)) {
        return PyErr_Occurred() ? NULL : Py_None;
    }
    PyObject *value = cpy_or_none(((PyStopIterationObject *)cpy_raised)->value);
    PyErr_Clear();
    return value;
}

/* As the methods give it: a result is a StopIteration. */
static PyObject *step(PyObject *self, PyObject *value, purpose why) {
    PyObject *result;
    return run(self, value, why, &result) != PYGEN_RETURN ? result
           : PyAsyncGen_CheckExact(self) ? cpy_raise(PyExc_StopAsyncIteration, Py_None)
                                         : cpy_stop_with(result);
}

PyObject *cpy_generator_send(PyObject *self, PyObject *value) { return step(self, value, SENDING); }

static PyObject *generator_next(PyObject *self) {
    PyObject *result;
    return run(self, NULL, SENDING, &result) != PYGEN_RETURN ? result
           : result == Py_None                               ? NULL
                                                             : cpy_stop_with(result);
}

PyObject *cpy_delegate_of(PyObject *self) {
    cpy_frame *frame = GENERATOR(self)->frame;
    bool delegates = state_of(self) == CPY_SUSPENDED && frame->at[1].op == OP_RESUME &&
                     frame->at[1].arg >= RESUME_DELEGATING;
    return delegates ? Py_NewRef(frame->top[-1]) : NULL;
}

static bool is_own(PyObject *object) {
    return PyGen_CheckExact(object) || PyCoro_CheckExact(object);
}

/* While its delegate runs, so does a generator. */
static cpy_frame *begin_delegating(PyObject *self) {
    cpy_frame *frame = GENERATOR(self)->frame;
    frame->state = CPY_RUNNING;
    frame->back = cpy_this_thread.frame;
    return cpy_this_thread.frame = frame;
}

static void end_delegating(cpy_frame *frame) {
    cpy_this_thread.frame = frame->back;
    frame->back = NULL;
    frame->state = CPY_SUSPENDED;
}

/* Takes over `delegate`. */
static int close_delegate(PyObject *self, PyObject *delegate) {
    cpy_frame *frame = begin_delegating(self);
    PyObject *close;
    int status = _PyObject_LookupAttr(delegate, CPY_NAME("close"), &close);
    if (status < 0) {
        PyErr_WriteUnraisable(delegate);
    }
    status = status > 0 ? cpy_status(cpy_then(close, PyObject_CallNoArgs)) : 0;
    end_delegating(frame);
    Py_DECREF(delegate);
    return status;
}

PyObject *cpy_generator_close(PyObject *self, PyObject *Py_UNUSED(unused)) {
    if (state_of(self) == CPY_CREATED || state_of(self) == CPY_FINISHED) {
        drop_frame(GENERATOR(self));
        return Py_None;
    }
    PyObject *delegate = cpy_delegate_of(self), *result;
    if (delegate == NULL || close_delegate(self, delegate) == 0) {
        PyErr_SetNone(PyExc_GeneratorExit);
    }
    PySendResult outcome = run(self, NULL, CLOSING, &result);
    Py_XDECREF(result);
    if (outcome == PYGEN_NEXT) {
        return PyErr_Format(PyExc_RuntimeError, "%s ignored GeneratorExit", noun(self));
    }
    return outcome == PYGEN_RETURN || cpy_catch(PyExc_GeneratorExit) ? Py_None : NULL;
}

static bool set_thrown(PyObject *const *args, Py_ssize_t count) {
    PyObject *error = args[0], *value = count > 1 ? args[1] : Py_None;
    PyObject *trace = count > 2 ? args[2] : Py_None;
    if (trace != Py_None && !PyTraceBack_Check(trace)) {
        return PyErr_Format(PyExc_TypeError, "throw() third argument must be a traceback object");
    }
    if (PyExceptionInstance_Check(error)) {
        if (value != Py_None) {
            return PyErr_Format(PyExc_TypeError,
                                "instance exception may not have a separate value");
        }
        PyErr_SetRaisedException(Py_NewRef(error));
    } else if (PyExceptionClass_Check(error)) {
        PyErr_Restore(Py_NewRef(error), Py_NewRef(value), NULL);
    } else {
        return PyErr_Format(
            PyExc_TypeError,
            "exceptions must be classes or instances deriving from BaseException, not %s",
            cpy_type_name(error));
    }
    return trace == Py_None || PyException_SetTraceback(cpy_raised, trace) == 0;
}

PyObject *cpy_generator_throw(PyObject *self, PyObject *const *args, Py_ssize_t count,
                              bool closes_delegate) {
    PyObject *delegate = cpy_delegate_of(self), *method = NULL;
    if (delegate != NULL && closes_delegate &&
        PyErr_GivenExceptionMatches(args[0], PyExc_GeneratorExit)) {
        if (close_delegate(self, delegate) < 0) {
            return step(self, NULL, THROWING);
        }
    } else if (delegate != NULL) {
        int found =
            is_own(delegate) ? 1 : _PyObject_LookupAttr(delegate, CPY_NAME("throw"), &method);
        PyObject *yielded = NULL;
        if (found > 0 && !Py_EnterRecursiveCall("")) {
            cpy_frame *frame = begin_delegating(self);
            yielded = method != NULL ? PyObject_Vectorcall(method, args, (size_t)count, NULL)
                                     : cpy_generator_throw(delegate, args, count, closes_delegate);
            end_delegating(frame);
        }
        Py_XDECREF(method);
        Py_DECREF(delegate);
        if (found != 0) {
            return yielded != NULL || found < 0 ? yielded : step(self, NULL, THROWING);
        }
    }
    return set_thrown(args, count) ? step(self, NULL, THROWING) : NULL;
}

bool cpy_check_throw(const char *name, Py_ssize_t count) {
    return _PyArg_CheckPositional(name, count, 1, 3) &&
           (count == 1 ||
            PyErr_WarnFormat(PyExc_DeprecationWarning, 1,
                             "the (type, exc, tb) signature of %s() is deprecated, use the "
                             "single-arg signature instead.",
                             name) == 0);
}

static PyObject *throw(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    return cpy_check_throw("throw", count) ? cpy_generator_throw(self, args, count, true) : NULL;
}

void cpy_generator_finalize(PyObject *self) {
    cpy_generator *generator = GENERATOR(self);
    if (state_of(self) == CPY_FINISHED) {
        return;
    }
    PyObject *pending = PyErr_GetRaisedException();
    if (generator->on_abandon != NULL && !generator->is_closed) {
        cpy_status(PyObject_CallOneArg(generator->on_abandon, self));
    } else {
        if (PyCoro_CheckExact(self) && state_of(self) == CPY_CREATED) {
            PyErr_WarnFormat(PyExc_RuntimeWarning, 1, "coroutine '%S' was never awaited",
                             generator->qualname);
        }
        if (!PyErr_Occurred()) {
            cpy_generator_close(self, NULL);
        }
    }
    if (PyErr_Occurred()) {
        PyErr_WriteUnraisable(self);
    }
    PyErr_SetRaisedException(pending);
}

int cpy_generator_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(GENERATOR(self)->frame);
    Py_VISIT(GENERATOR(self)->on_abandon);
    Py_VISIT(GENERATOR(self)->handling.error);
    return 0;
}

void cpy_generator_dealloc(PyObject *self) {
    cpy_generator *generator = GENERATOR(self);
    if (generator->weakrefs != NULL) {
        PyObject_ClearWeakRefs(self);
    }
    if (generator->frame != NULL && PyObject_CallFinalizerFromDealloc(self) < 0) {
        return;
    }
    PyObject_GC_UnTrack(self);
    drop_frame(generator);
    Py_DECREF(generator->name);
    Py_DECREF(generator->qualname);
    Py_DECREF(generator->code);
    Py_XDECREF(generator->on_abandon);
    cpy_free_object(self);
}

PyObject *cpy_generator_repr(PyObject *self) {
    return PyUnicode_FromFormat("<%s object %S at %p>", cpy_type_name(self),
                                GENERATOR(self)->qualname, self);
}

PyObject *cpy_generator_get(PyObject *self, void *which) {
    switch ((uintptr_t)which) {
    case CPY_ITS_FRAME:
        return cpy_or_none((PyObject *)GENERATOR(self)->frame);
    case CPY_ITS_CODE:
        return Py_NewRef(GENERATOR(self)->code);
    case CPY_ITS_DELEGATE:
        return cpy_delegate_of(self) ?: Py_None;
    case CPY_IF_RUNNING:
        return cpy_bool(PyAsyncGen_CheckExact(self) ? GENERATOR(self)->is_in_turn
                                                    : state_of(self) == CPY_RUNNING);
    default:
        return cpy_bool(state_of(self) == CPY_SUSPENDED);
    }
}

bool cpy_is_coroutine(PyObject *object) {
    return PyCoro_CheckExact(object) ||
           (PyGen_CheckExact(object) &&
            (((PyCodeObject *)GENERATOR(object)->code)->co_flags & CO_ITERABLE_COROUTINE));
}

PyObject *cpy_awaitable(PyObject *object) {
    if (cpy_is_coroutine(object)) {
        return Py_NewRef(object);
    }
    unaryfunc await = CPY_SLOT(object, tp_as_async, am_await);
    if (await == NULL) {
        return PyErr_Format(PyExc_TypeError, "object %.100s can't be used in 'await' expression",
                            cpy_type_name(object));
    }
    PyObject *iterator = await(object);
    if (iterator != NULL && (cpy_is_coroutine(iterator) || !PyIter_Check(iterator))) {
        Py_SETREF(iterator, PyErr_Format(PyExc_TypeError,
                                         cpy_is_coroutine(iterator)
                                             ? "__await__() returned a coroutine"
                                             : "__await__() returned non-iterator of type '%.100s'",
                                         cpy_type_name(iterator)));
    }
    return iterator;
}

static PyMethodDef methods[] = {
    CPY_METHOD("close", cpy_generator_close, METH_NOARGS),
    CPY_METHOD("send", cpy_generator_send, METH_O),
    CPY_METHOD("throw", throw, METH_FASTCALL),
    {0},
};
static PyGetSetDef generator_getset[] = {CPY_GENERATOR_GETSET("gi", "yieldfrom"), {0}};
static PyAsyncMethods generator_as_async = {.am_send = cpy_resume};

PyTypeObject PyGen_Type = {
    CPY_GENERATOR_TYPE("generator"), .tp_as_async = &generator_as_async,
    .tp_iter = PyObject_SelfIter,    .tp_iternext = generator_next,
    .tp_methods = methods,           .tp_getset = generator_getset,
};

/* What a coroutine's `__await__` gives. */

#define WRAPPED PyInstanceMethod_GET_FUNCTION

static PyObject *wrapper_send(PyObject *self, PyObject *value) {
    return cpy_generator_send(WRAPPED(self), value);
}
static PyObject *wrapper_next(PyObject *self) { return wrapper_send(self, Py_None); }
static PyObject *wrapper_throw(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    return throw(WRAPPED(self), args, count);
}
static PyObject *wrapper_close(PyObject *self, PyObject *unused) {
    return cpy_generator_close(WRAPPED(self), unused);
}

static PyMethodDef wrapper_methods[] = {
    CPY_METHOD("close", wrapper_close, METH_NOARGS),
    CPY_METHOD("send", wrapper_send, METH_O),
    CPY_METHOD("throw", wrapper_throw, METH_FASTCALL),
    {0},
};

static PyTypeObject wrapper_type = {
    CPY_TYPE("coroutine_wrapper", sizeof(PyInstanceMethodObject), Py_TPFLAGS_HAVE_GC),
    CPY_ALL_FIELDS,
    .tp_iter = PyObject_SelfIter,
    .tp_iternext = wrapper_next,
    .tp_methods = wrapper_methods,
};

static PyObject *coroutine_await(PyObject *self) {
    PyObject *wrapper = PyType_GenericAlloc(&wrapper_type, 0);
    if (wrapper != NULL) {
        WRAPPED(wrapper) = Py_NewRef(self);
    }
    return wrapper;
}

static PyObject *no_origin(PyObject *Py_UNUSED(self), void *Py_UNUSED(context)) { return Py_None; }

static PyGetSetDef coroutine_getset[] = {
    CPY_GENERATOR_GETSET("cr", "await"), CPY_GETTER("cr_origin", no_origin), {0}};
static PyAsyncMethods coroutine_as_async = {.am_await = coroutine_await, .am_send = cpy_resume};

PyTypeObject PyCoro_Type = {CPY_GENERATOR_TYPE("coroutine"), .tp_as_async = &coroutine_as_async,
                            .tp_methods = methods, .tp_getset = coroutine_getset};
