/* The functions on code and frames that are the same with an interpreter as without. */
#include "internal.h"

#define CODE(object) ((PyCodeObject *)(object))

PyCodeObject *PyCode_NewEmpty(const char *filename, const char *name, int line) {
    return CODE(PyObject_CallFunction((PyObject *)&PyCode_Type, "iiiiiiy()()()Nssiyy", 0, 0, 0, 0,
                                      1, 0, "", PyUnicode_DecodeFSDefault(filename), name, name,
                                      line, "", ""));
}

PyObject *PyCode_GetVarnames(PyCodeObject *code) { return Py_NewRef(code->co_varnames); }
PyObject *PyCode_GetCellvars(PyCodeObject *code) { return Py_NewRef(code->co_cellvars); }
PyObject *PyCode_GetFreevars(PyCodeObject *code) { return Py_NewRef(code->co_freevars); }

PyCodeObject *PyFrame_GetCode(PyFrameObject *frame) { return CODE(Py_NewRef(frame->f_code)); }
PyObject *PyFrame_GetGlobals(PyFrameObject *frame) { return Py_NewRef(frame->f_globals); }

PyFrameObject *PyThreadState_GetFrame(PyThreadState *Py_UNUSED(state)) {
    return (PyFrameObject *)Py_XNewRef(PyEval_GetFrame());
}
PyObject *PyEval_GetGlobals(void) {
    return PyEval_GetFrame() == NULL ? NULL : PyEval_GetFrame()->f_globals;
}

const char *PyEval_GetFuncName(PyObject *function) {
    return PyMethod_Check(function) ? PyEval_GetFuncName(PyMethod_GET_FUNCTION(function))
           : PyFunction_Check(function)
               ? PyUnicode_AsUTF8(((PyCodeObject *)PyFunction_GetCode(function))->co_name)
           : PyCFunction_Check(function) ? ((PyCFunctionObject *)function)->m_ml->ml_name
                                         : cpy_type_name(function);
}

const char *PyEval_GetFuncDesc(PyObject *function) {
    return PyMethod_Check(function) || PyFunction_Check(function) || PyCFunction_Check(function)
               ? "()"
               : " object";
}
