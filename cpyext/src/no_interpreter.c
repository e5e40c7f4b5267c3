/* What stands in for an interpreter: inert code and frames, and the types that have no instances.
 */
#include "internal.h"

#define CODE(object) ((PyCodeObject *)(object))
#define NUMBER(name) {#name, Py_T_INT, offsetof(PyCodeObject, name), Py_READONLY, NULL}
#define OBJECT(name) CPY_FIELD(#name, PyCodeObject, name, Py_READONLY)

const struct cpy_interpreter *const cpy_interpreter = NULL;

/* In the order of the constructor's arguments. */
static PyMemberDef code_members[] = {
    NUMBER(co_argcount),
    NUMBER(co_posonlyargcount),
    NUMBER(co_kwonlyargcount),
    NUMBER(co_nlocals),
    NUMBER(co_stacksize),
    NUMBER(co_flags),
    OBJECT(co_code),
    OBJECT(co_consts),
    OBJECT(co_names),
    OBJECT(co_varnames),
    OBJECT(co_filename),
    OBJECT(co_name),
    OBJECT(co_qualname),
    NUMBER(co_firstlineno),
    OBJECT(co_linetable),
    OBJECT(co_exceptiontable),
    OBJECT(co_freevars),
    OBJECT(co_cellvars),
    {0},
};

enum { FIELD_COUNT = Py_ARRAY_LENGTH(code_members) - 1 };

static void set_field(PyObject **code, size_t index, PyObject *value) {
    PyMemberDef writable = code_members[index];
    writable.flags = 0;
    if (*code != NULL && PyMember_SetOne((char *)*code, &writable, value) < 0) {
        Py_CLEAR(*code);
    }
}

static PyObject *code_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *code =
        _PyArg_NoKeywords("code", kwargs) &&
                _PyArg_CheckPositional("code", Py_SIZE(args), FIELD_COUNT - 2, FIELD_COUNT)
            ? type->tp_alloc(type, 0)
            : NULL;
    for (Py_ssize_t index = 0; index < FIELD_COUNT; index++) {
        set_field(&code, (size_t)index,
                  index < Py_SIZE(args) ? PyTuple_GET_ITEM(args, index) : PyTuple_New(0));
    }
    return code;
}

static PyObject *code_replace(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *code =
        _PyArg_NoPositional("replace", args) ? PyType_GenericAlloc(&PyCode_Type, 0) : NULL;
    for (size_t index = 0; index < FIELD_COUNT; index++) {
        PyObject *value = kwargs == NULL
                              ? NULL
                              : Py_XNewRef(PyDict_GetItemString(kwargs, code_members[index].name));
        if (value == NULL &&
            (value = PyMember_GetOne((char *)self, &code_members[index])) == NULL) {
            Py_CLEAR(code);
        }
        set_field(&code, index, value);
        Py_XDECREF(value);
    }
    return code;
}

static void code_dealloc(PyObject *self) {
    for (PyObject **field = &CODE(self)->co_code; field <= &CODE(self)->co_cellvars; field++) {
        Py_XDECREF(*field);
    }
    cpy_free_object(self);
}

static PyObject *code_repr(PyObject *self) {
    return PyUnicode_FromFormat("<code object %S at %p, file \"%S\", line %d>", CODE(self)->co_name,
                                self, CODE(self)->co_filename, CODE(self)->co_firstlineno);
}

static PyMethodDef code_methods[] = {CPY_METHOD("replace", code_replace, METH_WITH_KEYWORDS), {0}};

PyTypeObject PyCode_Type = {
    CPY_TYPE("code", sizeof(PyCodeObject), 0),
    .tp_dealloc = code_dealloc,
    .tp_repr = code_repr,
    .tp_methods = code_methods,
    .tp_members = code_members,
    .tp_new = code_new,
};

int PyCode_Addr2Line(PyCodeObject *code, int Py_UNUSED(offset)) { return code->co_firstlineno; }

static void frame_dealloc(PyObject *self) {
    Py_DECREF(((PyFrameObject *)self)->f_code);
    Py_DECREF(((PyFrameObject *)self)->f_globals);
    cpy_free_object(self);
}

PyTypeObject PyFrame_Type = {CPY_TYPE("frame", sizeof(PyFrameObject), 0),
                             .tp_dealloc = frame_dealloc};

PyFrameObject *PyFrame_New(PyThreadState *Py_UNUSED(state), PyCodeObject *code, PyObject *globals,
                           PyObject *Py_UNUSED(locals)) {
    PyFrameObject *frame = PyObject_New(PyFrameObject, &PyFrame_Type);
    if (frame != NULL) {
        *frame = (PyFrameObject){frame->ob_base, CODE(Py_NewRef(code)), Py_NewRef(globals),
                                 code->co_firstlineno};
    }
    return frame;
}

int PyFrame_GetLineNumber(PyFrameObject *frame) { return frame->f_lineno; }
PyObject *PyFrame_GetBuiltins(PyFrameObject *Py_UNUSED(frame)) {
    return Py_NewRef(PyEval_GetBuiltins());
}
PyFrameObject *PyFrame_GetBack(PyFrameObject *Py_UNUSED(frame)) { return NULL; }

/* These answer as CPython does in a thread that runs no Python code. */
PyFrameObject *PyEval_GetFrame(void) { return NULL; }
PyObject *PyEval_GetLocals(void) { return PyErr_Format(PyExc_SystemError, "frame does not exist"); }

static PyObject *needs_interpreter(void) {
    return cpy_raise(
        PyExc_NotImplementedError,
        CPY_NAME(
            "a program built by postc has no interpreter to run Python source or code objects"));
}

PyObject *Py_CompileString(const char *Py_UNUSED(source), const char *Py_UNUSED(filename),
                           int Py_UNUSED(start)) {
    return needs_interpreter();
}
PyObject *PyEval_EvalCode(PyObject *Py_UNUSED(code), PyObject *Py_UNUSED(globals),
                          PyObject *Py_UNUSED(locals)) {
    return needs_interpreter();
}

/* A traceback shows the program's own lines only. */
int PyTraceBack_Here(PyFrameObject *Py_UNUSED(frame)) { return 0; }
void _PyTraceback_Add(const char *Py_UNUSED(function), const char *Py_UNUSED(filename),
                      int Py_UNUSED(line)) {}
int PyTraceBack_Print(PyObject *Py_UNUSED(traceback), PyObject *Py_UNUSED(file)) {
    return cpy_status(cpy_bad_call());
}

#define DEFINE_REFUSAL(name)                                                                       \
    PyObject *PyFunction_Get##name(PyObject *Py_UNUSED(function)) { return cpy_bad_call(); }

DEFINE_REFUSAL(Code)
DEFINE_REFUSAL(Globals)
DEFINE_REFUSAL(Module)
DEFINE_REFUSAL(Defaults)
DEFINE_REFUSAL(KwDefaults)
DEFINE_REFUSAL(Closure)
DEFINE_REFUSAL(Annotations)

PyTypeObject PyTraceBack_Type = {CPY_TYPE("traceback", sizeof(PyObject), 0)};
PyTypeObject PyFunction_Type = {CPY_TYPE("function", sizeof(PyObject), 0)};
PyTypeObject PyGen_Type = {CPY_TYPE("generator", sizeof(PyObject), 0)};
PyTypeObject PyCoro_Type = {CPY_TYPE("coroutine", sizeof(PyObject), 0)};
PyTypeObject PyAsyncGen_Type = {CPY_TYPE("async_generator", sizeof(PyObject), 0)};
