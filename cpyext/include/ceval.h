/* What belongs to the interpreter. In a program without one, code and frames are inert records,
 * and nothing is a Python function, generator or traceback. */
#ifndef Py_CEVAL_H
#define Py_CEVAL_H

#define Py_single_input 256
#define Py_file_input 257
#define Py_eval_input 258

PyObject *PyEval_GetBuiltins(void);
PyObject *PyEval_GetGlobals(void);
PyObject *PyEval_GetLocals(void);
PyFrameObject *PyEval_GetFrame(void);
const char *PyEval_GetFuncName(PyObject *function);
const char *PyEval_GetFuncDesc(PyObject *function);

/* With no interpreter these raise. Cython calls them to decorate a traceback, and does without. */
PyObject *Py_CompileString(const char *source, const char *filename, int start);
PyObject *PyEval_EvalCode(PyObject *code, PyObject *globals, PyObject *locals);

extern PyTypeObject PyTraceBack_Type;

#define PyTraceBack_Check(object) Py_IS_TYPE((object), &PyTraceBack_Type)

int PyTraceBack_Here(PyFrameObject *frame);
int PyTraceBack_Print(PyObject *traceback, PyObject *file);
int PyFrame_GetLineNumber(PyFrameObject *frame);
PyCodeObject *PyFrame_GetCode(PyFrameObject *frame);

#ifndef Py_LIMITED_API
#define CO_OPTIMIZED 0x0001
#define CO_NEWLOCALS 0x0002
#define CO_VARARGS 0x0004
#define CO_VARKEYWORDS 0x0008
#define CO_NESTED 0x0010
#define CO_GENERATOR 0x0020
#define CO_COROUTINE 0x0080
#define CO_ITERABLE_COROUTINE 0x0100
#define CO_ASYNC_GENERATOR 0x0200

struct PyCodeObject {
    PyObject ob_base;
    int co_argcount, co_posonlyargcount, co_kwonlyargcount, co_nlocals, co_stacksize, co_flags,
        co_firstlineno;
    PyObject *co_code, *co_consts, *co_names, *co_varnames, *co_filename, *co_name, *co_qualname,
        *co_linetable, *co_exceptiontable, *co_freevars, *co_cellvars;
};

struct _frame {
    PyObject ob_base;
    PyCodeObject *f_code;
    PyObject *f_globals;
    int f_lineno;
};

extern PyTypeObject PyCode_Type, PyFrame_Type, PyFunction_Type, PyGen_Type, PyCoro_Type,
    PyAsyncGen_Type;

#define PyCode_Check(object) Py_IS_TYPE((object), &PyCode_Type)
#define PyFrame_Check(object) Py_IS_TYPE((object), &PyFrame_Type)
#define PyFunction_Check(object) Py_IS_TYPE((object), &PyFunction_Type)
#define PyGen_Check(object) Py_IS_TYPE((object), &PyGen_Type)
#define PyGen_CheckExact PyGen_Check
#define PyCoro_CheckExact(object) Py_IS_TYPE((object), &PyCoro_Type)
#define PyAsyncGen_CheckExact(object) Py_IS_TYPE((object), &PyAsyncGen_Type)

PyCodeObject *PyCode_NewEmpty(const char *filename, const char *name, int line);
PyFrameObject *PyFrame_New(PyThreadState *state, PyCodeObject *code, PyObject *globals,
                           PyObject *locals);
PyFrameObject *PyFrame_GetBack(PyFrameObject *frame);
PyObject *PyFrame_GetGlobals(PyFrameObject *frame);
void _PyTraceback_Add(const char *function, const char *filename, int line);

PyObject *PyCode_GetVarnames(PyCodeObject *code);
PyObject *PyCode_GetCellvars(PyCodeObject *code);
PyObject *PyCode_GetFreevars(PyCodeObject *code);
int PyCode_Addr2Line(PyCodeObject *code, int offset);
PyObject *PyFrame_GetBuiltins(PyFrameObject *frame);

PyObject *PyFunction_GetCode(PyObject *function);
PyObject *PyFunction_GetGlobals(PyObject *function);
PyObject *PyFunction_GetModule(PyObject *function);
PyObject *PyFunction_GetDefaults(PyObject *function);
PyObject *PyFunction_GetKwDefaults(PyObject *function);
PyObject *PyFunction_GetClosure(PyObject *function);
PyObject *PyFunction_GetAnnotations(PyObject *function);
#define PyFunction_GET_CODE(function) PyFunction_GetCode(_PyObject_CAST(function))
#define PyFunction_GET_GLOBALS(function) PyFunction_GetGlobals(_PyObject_CAST(function))
#define PyFunction_GET_MODULE(function) PyFunction_GetModule(_PyObject_CAST(function))
#define PyFunction_GET_DEFAULTS(function) PyFunction_GetDefaults(_PyObject_CAST(function))
#define PyFunction_GET_KW_DEFAULTS(function) PyFunction_GetKwDefaults(_PyObject_CAST(function))
#define PyFunction_GET_CLOSURE(function) PyFunction_GetClosure(_PyObject_CAST(function))
#define PyFunction_GET_ANNOTATIONS(function) PyFunction_GetAnnotations(_PyObject_CAST(function))
#endif

#endif
