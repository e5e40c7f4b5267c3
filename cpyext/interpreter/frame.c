/* Frames, as programs and the C API see them. */
#include "interpreter.h"

#define FRAME(object) ((cpy_frame *)(object))

_Thread_local cpy_thread cpy_this_thread;
int cpy_recursion_limit = 1000;

/* A running frame's stack is the evaluator's own. */
static PyObject **end_of(cpy_frame *frame) {
    return frame->state == CPY_RUNNING ? frame->slots + cpy_code_of(frame)->slot_count : frame->top;
}

void cpy_frame_clear(cpy_frame *frame) {
    PyObject **end = frame->top;
    frame->top = frame->slots + cpy_code_of(frame)->slot_count;
    for (PyObject **slot = frame->slots; slot < end; slot++) {
        Py_CLEAR(*slot);
    }
    Py_CLEAR(frame->locals);
}

static int frame_traverse(PyObject *self, visitproc visit, void *arg) {
    cpy_frame *frame = FRAME(self);
    for (PyObject **slot = frame->slots, **end = end_of(frame); slot < end; slot++) {
        Py_VISIT(*slot);
    }
    Py_VISIT(frame->function);
    Py_VISIT(frame->locals);
    Py_VISIT(frame->state == CPY_FINISHED ? frame->back : NULL);
    return 0;
}

static int frame_clear(PyObject *self) {
    if (FRAME(self)->state != CPY_RUNNING) {
        cpy_frame_clear(FRAME(self));
        FRAME(self)->state = CPY_FINISHED;
    }
    return 0;
}

static void frame_dealloc(PyObject *self) {
    cpy_frame *frame = FRAME(self);
    cpy_untrack(header_of(self));
    cpy_frame_clear(frame);
    Py_XDECREF(frame->back);
    Py_DECREF(frame->function);
    Py_DECREF(frame->base.f_code);
    PyMem_Free(self);
}

cpy_frame *cpy_visible_frame(cpy_frame *frame) {
    while (frame != NULL && (frame->base.f_code->co_flags & CO_HIDDEN)) {
        frame = frame->back;
    }
    return frame;
}

static int offset_of(cpy_frame *frame) {
    return frame->at == NULL ? -1 : (int)(frame->at - cpy_instructions(frame->base.f_code)) * 2;
}

/* An extension may have set the field. */
int PyFrame_GetLineNumber(PyFrameObject *frame) {
    return frame->f_lineno != 0 ? frame->f_lineno
                                : PyCode_Addr2Line(frame->f_code, offset_of(FRAME(frame)));
}

/* Borrowed. Until a function's first instructions have run, a cell's slot may hold its value. */
static PyObject *value_in(cpy_frame *frame, int slot) {
    PyObject *value = frame->slots[slot];
    int kind = PyBytes_AS_STRING(cpy_code_of(frame)->slot_kinds)[slot];
    bool is_shared = kind & (CPY_SLOT_CELL | CPY_SLOT_FREE);
    return value != NULL && is_shared && PyCell_Check(value) ? PyCell_GET(value) : value;
}

/* Outside a function, only a comprehension's variables are in slots, and they go in a copy. */
static PyObject *with_comprehension(cpy_frame *frame) {
    PyObject *all = Py_NewRef(frame->locals);
    for (int slot = 0; all != NULL && slot < frame->base.f_code->co_nlocals; slot++) {
        PyObject *value = value_in(frame, slot);
        if (value != NULL && all == frame->locals) {
            Py_SETREF(all, PyObject_CallOneArg((PyObject *)&PyDict_Type, all));
        }
        if (all != NULL && value != NULL &&
            PyDict_SetItem(all, ITEM(cpy_code_of(frame)->slot_names, slot), value) < 0) {
            Py_CLEAR(all);
        }
    }
    return all;
}

PyObject *cpy_frame_locals(cpy_frame *frame) {
    cpy_code *code = cpy_code_of(frame);
    if (frame->locals == NULL && (frame->locals = PyDict_New()) == NULL) {
        return NULL;
    }
    if (!(code->base.co_flags & CO_OPTIMIZED)) {
        return with_comprehension(frame);
    }
    for (int slot = 0; slot < code->slot_count; slot++) {
        if (cpy_dict_assign(frame->locals, ITEM(code->slot_names, slot), value_in(frame, slot)) <
                0 &&
            !cpy_catch(PyExc_KeyError)) {
            return NULL;
        }
    }
    return Py_NewRef(frame->locals);
}

static PyObject *get_back(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_or_none((PyObject *)cpy_visible_frame(FRAME(self)->back));
}
static PyObject *get_builtins(PyObject *self, void *Py_UNUSED(context)) {
    return Py_NewRef(FRAME(self)->function->builtins);
}
static PyObject *get_offset(PyObject *self, void *Py_UNUSED(context)) {
    return PyLong_FromLong(offset_of(FRAME(self)));
}
static PyObject *get_locals(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_frame_locals(FRAME(self));
}
static PyObject *get_none(PyObject *Py_UNUSED(self), void *Py_UNUSED(context)) { return Py_None; }

static PyObject *get_line(PyObject *self, void *Py_UNUSED(context)) {
    int line = PyFrame_GetLineNumber((PyFrameObject *)self);
    return line < 0 ? Py_None : PyLong_FromLong(line);
}

static PyObject *clear_on_request(PyObject *self, PyObject *Py_UNUSED(args)) {
    if (FRAME(self)->state == CPY_RUNNING) {
        return PyErr_Format(PyExc_RuntimeError, "cannot clear an executing frame");
    }
    if (FRAME(self)->generator != NULL) {
        cpy_generator_finalize(FRAME(self)->generator);
    }
    return cpy_none_or_error(FRAME(self)->generator != NULL ? 0 : frame_clear(self));
}

static PyObject *frame_repr(PyObject *self) {
    PyFrameObject *frame = (PyFrameObject *)self;
    return PyUnicode_FromFormat("<frame at %p, file %R, line %d, code %S>", self,
                                frame->f_code->co_filename, PyFrame_GetLineNumber(frame),
                                frame->f_code->co_name);
}

static PyMethodDef methods[] = {CPY_METHOD("clear", clear_on_request, METH_NOARGS), {0}};
static PyMemberDef members[] = {CPY_FIELD("f_code", PyFrameObject, f_code, Py_READONLY),
                                CPY_FIELD("f_globals", PyFrameObject, f_globals, Py_READONLY),
                                {0}};
static PyGetSetDef getset[] = {
    CPY_GETTER("f_back", get_back),
    CPY_GETTER("f_builtins", get_builtins),
    CPY_GETTER("f_lasti", get_offset),
    CPY_GETTER("f_lineno", get_line),
    CPY_GETTER("f_locals", get_locals),
    CPY_GETTER("f_trace", get_none),
    {0},
};

PyTypeObject PyFrame_Type = {
    CPY_TYPE("frame", sizeof(cpy_frame), Py_TPFLAGS_HAVE_GC),
    CPY_COLLECTABLE(frame_traverse, frame_clear),
    .tp_dealloc = frame_dealloc,
    .tp_repr = frame_repr,
    .tp_methods = methods,
    .tp_members = members,
    .tp_getset = getset,
};

/* It never runs, and only decorates a traceback. */
PyFrameObject *PyFrame_New(PyThreadState *Py_UNUSED(state), PyCodeObject *code, PyObject *globals,
                           PyObject *locals) {
    cpy_function *function = cpy_function_new((PyObject *)code, globals);
    cpy_frame *frame = function == NULL ? NULL : cpy_frame_new(function);
    Py_XDECREF(function);
    if (frame != NULL) {
        frame->locals = Py_XNewRef(locals);
        frame->state = CPY_FINISHED;
        PyObject_GC_Track(frame);
    }
    return (PyFrameObject *)frame;
}

PyObject *PyFrame_GetBuiltins(PyFrameObject *frame) {
    return get_builtins((PyObject *)frame, NULL);
}
PyFrameObject *PyFrame_GetBack(PyFrameObject *frame) {
    return (PyFrameObject *)Py_XNewRef(cpy_visible_frame(FRAME(frame)->back));
}

PyFrameObject *PyEval_GetFrame(void) {
    return (PyFrameObject *)cpy_visible_frame(cpy_this_thread.frame);
}

PyObject *PyEval_GetLocals(void) {
    cpy_frame *frame = FRAME(PyEval_GetFrame());
    if (frame == NULL) {
        return PyErr_Format(PyExc_SystemError, "frame does not exist");
    }
    return cpy_status(cpy_frame_locals(frame)) < 0 ? NULL : frame->locals;
}
