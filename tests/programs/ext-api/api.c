/* The module, and the API's data objects. */
#include "check.h"

void check_basics(PyObject *module);
void check_values(void);
void check_strings(void);
void check_errors(void);
void check_calls(void);
void check_runtime(void);

static void check_data(void) {
    /* clang-format off */
    PyTypeObject *types[] = {
        &PyAsyncGen_Type, &PyBaseObject_Type, &PyBool_Type, &PyByteArrayIter_Type,
        &PyByteArray_Type, &PyBytesIter_Type, &PyBytes_Type, &PyCFunction_Type, &PyCMethod_Type,
        &PyCallIter_Type, &PyCapsule_Type, &PyCell_Type, &PyClassMethodDescr_Type,
        &PyClassMethod_Type, &PyCode_Type, &PyComplex_Type, &PyContextToken_Type,
        &PyContextVar_Type, &PyContext_Type, &PyCoro_Type, &PyDictItems_Type, &PyDictIterItem_Type,
        &PyDictIterKey_Type, &PyDictIterValue_Type, &PyDictKeys_Type, &PyDictProxy_Type,
        &PyDictRevIterItem_Type, &PyDictRevIterKey_Type, &PyDictRevIterValue_Type,
        &PyDictValues_Type, &PyDict_Type, &PyEllipsis_Type, &PyEnum_Type, &PyFilter_Type,
        &PyFloat_Type, &PyFrame_Type, &PyFrozenSet_Type, &PyFunction_Type, &PyGen_Type,
        &PyGetSetDescr_Type, &PyInstanceMethod_Type, &PyListIter_Type, &PyListRevIter_Type,
        &PyList_Type, &PyLongRangeIter_Type, &PyLong_Type, &PyMap_Type, &PyMemberDescr_Type,
        &PyMemoryView_Type, &PyMethodDescr_Type, &PyMethod_Type, &PyModuleDef_Type, &PyModule_Type,
        &PyProperty_Type, &PyRangeIter_Type, &PyRange_Type, &PyReversed_Type, &PySeqIter_Type,
        &PySetIter_Type, &PySet_Type, &PySlice_Type, &PyStaticMethod_Type, &PySuper_Type,
        &PyTraceBack_Type, &PyTupleIter_Type, &PyTuple_Type, &PyType_Type, &PyUnicodeIter_Type,
        &PyUnicode_Type, &PyWrapperDescr_Type, &PyZip_Type, &Py_GenericAliasType,
        &_PyMethodWrapper_Type, &_PyNamespace_Type, &_PyNone_Type, &_PyNotImplemented_Type,
        &_PyWeakref_CallableProxyType, &_PyWeakref_ProxyType, &_PyWeakref_RefType,
    };
    PyObject *exceptions[] = {
        PyExc_ArithmeticError, PyExc_AssertionError, PyExc_AttributeError, PyExc_BaseException,
        PyExc_BaseExceptionGroup, PyExc_BlockingIOError, PyExc_BrokenPipeError, PyExc_BufferError,
        PyExc_BytesWarning, PyExc_ChildProcessError, PyExc_ConnectionAbortedError,
        PyExc_ConnectionError, PyExc_ConnectionRefusedError, PyExc_ConnectionResetError,
        PyExc_DeprecationWarning, PyExc_EOFError, PyExc_EncodingWarning, PyExc_Exception,
        PyExc_FileExistsError, PyExc_FileNotFoundError, PyExc_FloatingPointError,
        PyExc_FutureWarning, PyExc_GeneratorExit, PyExc_ImportError, PyExc_ImportWarning,
        PyExc_IndentationError, PyExc_IndexError, PyExc_InterruptedError, PyExc_IsADirectoryError,
        PyExc_KeyError, PyExc_KeyboardInterrupt, PyExc_LookupError, PyExc_MemoryError,
        PyExc_ModuleNotFoundError, PyExc_NameError, PyExc_NotADirectoryError,
        PyExc_NotImplementedError, PyExc_OSError, PyExc_OverflowError,
        PyExc_PendingDeprecationWarning, PyExc_PermissionError, PyExc_ProcessLookupError,
        PyExc_RecursionError, PyExc_ReferenceError, PyExc_ResourceWarning, PyExc_RuntimeError,
        PyExc_RuntimeWarning, PyExc_StopAsyncIteration, PyExc_StopIteration, PyExc_SyntaxError,
        PyExc_SyntaxWarning, PyExc_SystemError, PyExc_SystemExit, PyExc_TabError,
        PyExc_TimeoutError, PyExc_TypeError, PyExc_UnboundLocalError, PyExc_UnicodeDecodeError,
        PyExc_UnicodeEncodeError, PyExc_UnicodeError, PyExc_UnicodeTranslateError,
        PyExc_UnicodeWarning, PyExc_UserWarning, PyExc_ValueError, PyExc_Warning,
        PyExc_ZeroDivisionError,
    };
    /* clang-format on */
    for (size_t index = 0; index < COUNT(types); index++) {
        record(types[index]->tp_name,
               Py_BuildValue(
                   "ON",
                   types[index]->tp_base != NULL ? (PyObject *)types[index]->tp_base : Py_None,
                   PyBool_FromLong(PyType_HasFeature(types[index], Py_TPFLAGS_BASETYPE))));
    }
    for (size_t index = 0; index < COUNT(exceptions); index++) {
        record(PyExceptionClass_Name(exceptions[index]),
               PyObject_GetAttrString(exceptions[index], "__mro__"));
    }
    NUMBER(_Py_SwappedOp[Py_LE]);
    NUMBER(Py_Version >> 16);
    NUMBER(Py_OptimizeFlag + Py_VerboseFlag + Py_DebugFlag + Py_BytesWarningFlag);
    NUMBER(Py_IgnoreEnvironmentFlag == !_Py_GetConfig()->use_environment);
    NUMBER(PyOS_InputHook == NULL && (Py_UTF8Mode | Py_HasFileSystemDefaultEncoding) <= 1);
    TEXT(Py_FileSystemDefaultEncoding);
    TEXT(Py_FileSystemDefaultEncodeErrors);
}

static PyObject *run(PyObject *module, PyObject *script) {
    begin_checks();
    check_data();
    check_basics(module);
    check_values();
    check_strings();
    check_errors();
    check_calls();
    check_runtime();
    define("struct", keep(PyImport_ImportModule("struct")));
    run_script(PyUnicode_AsUTF8(script));
    return end_checks();
}

static PyMethodDef functions[] = {{"run", run, METH_O}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "api", NULL, -1, functions};

PyMODINIT_FUNC PyInit_api(void) { return PyModule_Create(&definition); }
