/* Tracebacks. */
#include "interpreter.h"

typedef struct {
    PyObject ob_base;
    PyObject *next, *frame;
    int offset, line; /* the line is found when it is asked for, if this is below zero */
} traceback;

#define TRACEBACK(object) ((traceback *)(object))

static PyObject *make(PyObject *next, PyObject *frame, int offset, int line) {
    traceback *made = TRACEBACK(PyType_GenericAlloc(&PyTraceBack_Type, 0));
    if (made != NULL) {
        *made = (traceback){made->ob_base, Py_XNewRef(next), Py_NewRef(frame), offset, line};
    }
    return (PyObject *)made;
}

void cpy_add_to_traceback(cpy_frame *frame) {
    PyBaseExceptionObject *error = (PyBaseExceptionObject *)PyErr_GetRaisedException();
    int offset = frame->at == NULL ? 0 : (int)(frame->at - cpy_instructions(frame->base.f_code));
    /* A line of compiled code has no instructions, and `traceback` must not look for them. */
    offset = Py_SIZE(frame->base.f_code->co_linetable) == 0 ? -1 : offset;
    /* The spare MemoryError is immortal, and must keep nothing. */
    PyObject *longer = _Py_IsImmortal((PyObject *)error)
                           ? NULL
                           : make(error->traceback, (PyObject *)frame, offset * 2,
                                  frame->base.f_lineno != 0 ? frame->base.f_lineno : -1);
    if (longer != NULL) {
        Py_XSETREF(error->traceback, longer);
    }
    PyErr_SetRaisedException((PyObject *)error);
}

int PyTraceBack_Here(PyFrameObject *frame) {
    cpy_add_to_traceback((cpy_frame *)frame);
    return 0;
}

void _PyTraceback_Add(const char *function, const char *filename, int line) {
    PyObject *error = PyErr_GetRaisedException(), *globals = PyDict_New();
    PyCodeObject *code = globals == NULL ? NULL : PyCode_NewEmpty(filename, function, line);
    PyFrameObject *frame = code == NULL ? NULL : PyFrame_New(NULL, code, globals, NULL);
    PyErr_SetRaisedException(error);
    if (frame != NULL) {
        PyTraceBack_Here(frame);
    }
    Py_XDECREF(frame);
    Py_XDECREF(code);
    Py_XDECREF(globals);
}

int PyTraceBack_Print(PyObject *trace, PyObject *file) {
    return cpy_status(cpy_call_python("_postc.reports", "print_traceback", "OO", trace, file));
}

static int set_next(PyObject *self, PyObject *value, void *Py_UNUSED(context)) {
    if (value == NULL) {
        return cpy_fail(PyExc_TypeError, "can't delete tb_next attribute");
    }
    if (value != Py_None && !PyTraceBack_Check(value)) {
        return cpy_fail(PyExc_TypeError, "expected traceback object, got '%s'",
                        cpy_type_name(value));
    }
    value = value == Py_None ? NULL : value;
    for (PyObject *later = value; later != NULL; later = TRACEBACK(later)->next) {
        if (later == self) {
            return cpy_fail(PyExc_ValueError, "traceback loop detected");
        }
    }
    Py_XSETREF(TRACEBACK(self)->next, Py_XNewRef(value));
    return 0;
}

static PyObject *get_line(PyObject *self, void *Py_UNUSED(context)) {
    traceback *trace = TRACEBACK(self);
    int line = trace->line >= 0
                   ? trace->line
                   : PyCode_Addr2Line(((PyFrameObject *)trace->frame)->f_code, trace->offset);
    return line < 0 ? Py_None : PyLong_FromLong(line);
}

static PyObject *traceback_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyObject *next, *frame;
    int offset, line;
    if (!cpy_parse_named(args, kwargs, "OO!ii:traceback",
                         CPY_KEYWORDS("tb_next", "tb_frame", "tb_lasti", "tb_lineno"), &next,
                         &PyFrame_Type, &frame, &offset, &line)) {
        return NULL;
    }
    return next != Py_None && !PyTraceBack_Check(next)
               ? PyErr_Format(PyExc_TypeError, "expected traceback object or None, got '%s'",
                              cpy_type_name(next))
               : make(next == Py_None ? NULL : next, frame, offset, line);
}

static int traceback_clear(PyObject *self) { return set_next(self, Py_None, NULL); }

static void traceback_dealloc(PyObject *self) {
    PyObject_GC_UnTrack(self);
    Py_XDECREF(TRACEBACK(self)->next);
    Py_DECREF(TRACEBACK(self)->frame);
    cpy_free_object(self);
}

static PyMemberDef members[] = {
    CPY_FIELD("tb_frame", traceback, frame, Py_READONLY),
    {"tb_lasti", Py_T_INT, offsetof(traceback, offset), Py_READONLY, NULL},
    {0},
};
static PyGetSetDef getset[] = {
    {"tb_next", cpy_get_text, set_next, NULL, (void *)offsetof(traceback, next)},
    CPY_GETTER("tb_lineno", get_line),
    {0},
};

PyTypeObject PyTraceBack_Type = {
    CPY_TYPE("traceback", sizeof(traceback), Py_TPFLAGS_HAVE_GC),
    CPY_COLLECTABLE(cpy_traverse_two, traceback_clear),
    .tp_dealloc = traceback_dealloc,
    .tp_members = members,
    .tp_getset = getset,
    .tp_new = traceback_new,
};
