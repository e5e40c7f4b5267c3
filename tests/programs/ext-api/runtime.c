/* Threads, the process, files, frames and contexts. Here PY_SSIZE_T_CLEAN is not defined. */
#include "check.h"
#include <frameobject.h>
#include <signal.h>

static PyThread_type_lock finished;
static Py_tss_t *storage;

static void work(void *list) {
    PyThreadState *state = PyThreadState_New(PyInterpreterState_Main());
    PyEval_AcquireThread(state);
    PyList_Append(list, V("iii", PyThread_tss_get(storage) == NULL,
                          PyGILState_GetThisThreadState() == state,
                          (int)PyDict_Size(PyThreadState_GetDict())));
    PyThreadState_Clear(state);
    PyThreadState_DeleteCurrent();
    PyThread_release_lock(finished);
    PyThread_exit_thread();
}

static void check_threads(void) {
    PyThreadState *state = PyThreadState_Get();
    PyInterpreterState *interpreter = PyInterpreterState_Get();
    PyEval_InitThreads();
    PyThread_init_thread();
    NUMBER(PyEval_ThreadsInitialized() && _PyThreadState_UncheckedGet() == state &&
           PyThreadState_GetInterpreter(state) == interpreter);
    NUMBER(PyInterpreterState_GetID(interpreter) + PyThreadState_GetID(state));
    NUMBER(PyDict_Check(PyInterpreterState_GetDict(interpreter)));
    NUMBER(state->thread_id == PyThread_get_thread_ident() &&
           PyThread_get_thread_native_id() == (unsigned long)getpid());
    NEW(PyObject_GetAttrString(keep(PyThread_GetInfo()), "name"));
    PyThreadState *other = PyThreadState_New(interpreter);
    NUMBER(PyThreadState_Swap(other) == state && PyThreadState_GetFrame(other) == NULL &&
           PyEval_GetFrame() == NULL && PyEval_GetGlobals() == NULL);
    BORROWED(PyEval_GetLocals());
    PyThreadState_Swap(state);
    PyThreadState_Clear(other);
    PyThreadState_Delete(other);

    storage = PyThread_tss_alloc();
    NUMBER(PyThread_tss_is_created(storage));
    NUMBER(PyThread_tss_create(storage) == 0 && PyThread_tss_set(storage, state) == 0 &&
           PyThread_tss_get(storage) == state);
    NUMBER(PyThread_set_stacksize(10));
    NUMBER(PyThread_set_stacksize(1 << 20) == 0 ? PyThread_get_stacksize() : 0);
    PyObject *list = V("[]");
    PyThread_acquire_lock(finished = PyThread_allocate_lock(), WAIT_LOCK);
    NUMBER(PyThread_acquire_lock_timed(finished, 100, 0));
    PyEval_ReleaseThread(state);
    PyThread_start_new_thread(work, list);
    PyLockStatus status = PyThread_acquire_lock_timed(finished, -1, 0);
    PyEval_AcquireThread(state);
    NEW(Py_BuildValue("iO", status, list));
    PyThread_tss_delete(storage);
    NUMBER(PyThread_tss_is_created(storage));
    PyThread_tss_free(storage);

    int key = PyThread_create_key();
    NUMBER(PyThread_set_key_value(key, list) == 0 && PyThread_get_key_value(key) == list);
    PyThread_delete_key_value(key);
    PyThread_ReInitTLS();
    NUMBER(PyThread_get_key_value(key) == NULL);
    PyThread_delete_key(key);
}

static int append_one(void *list) { return PyList_Append(list, Py_True); }

static void check_process(void) {
    Py_Initialize();
    Py_InitializeEx(0);
    NUMBER(Py_IsInitialized() && strncmp(Py_GetVersion(), "3.12.", 5) == 0);
    NUMBER(*Py_GetBuildInfo() && strchr(Py_GetCompiler(), '[') &&
           strstr(Py_GetCopyright(), "Copyright"));
    TEXT(Py_GetPlatform());
    Py_SetRecursionLimit(Py_GetRecursionLimit() + 5);
    NUMBER(Py_GetRecursionLimit());
    NUMBER(Py_EnterRecursiveCall(""));
    Py_LeaveRecursiveCall();
    PyObject *list = V("[]");
    NUMBER(Py_AddPendingCall(append_one, list) == 0 && Py_MakePendingCalls() == 0);
    BORROWED(list);
    NUMBER(Py_ReprEnter(list));
    NUMBER(Py_ReprEnter(list));
    Py_ReprLeave(list);
    Py_IncRef(list);
    NUMBER(Py_REFCNT(list));
    Py_DecRef(list);
    NUMBER(PyOS_setsig(SIGUSR1, SIG_IGN) == SIG_DFL && PyOS_getsig(SIGUSR1) == SIG_IGN);
    DONE((PyOS_BeforeFork(), PyOS_AfterFork_Parent()));
    DONE(PyOS_AfterFork_Child());
    _PyTime_t now;
    _Py_clock_info_t info;
    NUMBER(_PyTime_GetMonotonicClockWithInfo(&now, &info) == 0 &&
           now <= _PyTime_GetMonotonicClock() && info.monotonic);
    NUMBER(_PyTime_GetSystemClockWithInfo(&now, &info) == 0 &&
           _PyTime_AsSecondsDouble(_PyTime_GetSystemClock() - now) < 600);
    TEXT(info.implementation);
    uint64_t random[2] = {0};
    NUMBER(_PyOS_URandom(random, sizeof random) == 0 && random[0] != random[1]);
}

static void check_files(void) {
    define("written", V("[]"));
    PyObject *file = keep(_PyNamespace_New(E("dict(write=written.append, fileno=lambda: 7, "
                                             "readline=lambda: 'ab\\n'[:(args + (9, ))[0]])")));
    NUMBER(PyFile_WriteObject(E("'a'"), file, 0) +
           PyFile_WriteObject(E("'a'"), file, Py_PRINT_RAW) + PyFile_WriteString("b", file));
    NUMBER(PyFile_WriteString("b", Py_None));
    define("file", file);
    BORROWED(E("(print(1, 'a', sep='-', end=None, file=file), written)"));
    for (int limit = -1; limit <= 1; limit++) {
        NEW(PyFile_GetLine(file, limit));
    }
    NUMBER(PyObject_AsFileDescriptor(file));
    NUMBER(PyObject_AsFileDescriptor(E("-2")));
    NUMBER(PyObject_AsFileDescriptor(Py_None));
    NEW(PyFile_FromFd(-1, NULL, "r", -1, NULL, NULL, NULL, 0));
    FILE *temporary = tmpfile();
    define("text_file",
           keep(PyFile_FromFd(fileno(temporary), NULL, "w+", -1, "utf-8", NULL, NULL, 0)));
    define("binary_file",
           keep(PyFile_FromFd(dup(fileno(temporary)), NULL, "rb", -1, NULL, NULL, NULL, 1)));
    run_script(
        "f = text_file\n"
        "(f.write('a\\xe9\\r\\nb\\r'), f.writelines('cd'), f.tell(), f.seek(0), f.read(2), "
        "f.readline())\n"
        "(list(f), f.seek(0, 2), f.flush(), f.encoding, f.readable(), f.isatty(), f.close())\n"
        "f.read()\n"
        "f = binary_file\n"
        "(f.seek(1), f.readinto(bytearray(1)), f.readlines(), f.read(), f.closed, type(f))\n"
        "f.write(b'')\n"
        "f.__exit__(None, None, None)");
    fclose(temporary);
    NUMBER(_Py_fopen_obj(E("'no/file'"), "r") == NULL);
    char text[16] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    NUMBER(PyObject_Print(E("'a'"), stream, 0) + PyObject_Print(E("'b'"), stream, Py_PRINT_RAW));
    fclose(stream);
    TEXT(text);
}

static void check_frames(void) {
    PyCodeObject *code = (PyCodeObject *)keep((PyObject *)PyCode_NewEmpty("a.pyx", "f", 12));
    PyObject *globals = V("{}");
    PyFrameObject *frame =
        (PyFrameObject *)keep((PyObject *)PyFrame_New(PyThreadState_Get(), code, globals, NULL));
    define("code", (PyObject *)code);
    NEW(PyFrame_GetCode(frame));
    NEW(PyFrame_GetBack(frame));
    NUMBER(keep(PyFrame_GetBuiltins(frame)) == PyEval_GetBuiltins());
    NEW(Py_BuildValue("NNNi", PyCode_GetVarnames(code), PyCode_GetCellvars(code),
                      PyCode_GetFreevars(code), PyCode_Addr2Line(code, -1)));
    const unaryfunc getters[] = {PyFunction_GetCode,       PyFunction_GetGlobals,
                                 PyFunction_GetModule,     PyFunction_GetDefaults,
                                 PyFunction_GetKwDefaults, PyFunction_GetClosure,
                                 PyFunction_GetAnnotations};
    for (size_t index = 0; index < COUNT(getters); index++) {
        NUMBER(getters[index](E("len")) == NULL && PyErr_ExceptionMatches(PyExc_SystemError) &&
               (PyErr_Clear(), 1));
    }
    NUMBER(PyFrame_GetLineNumber(frame) + (keep(PyFrame_GetGlobals(frame)) == globals));
    DONE((PyErr_SetNone(PyExc_KeyError), PyTraceBack_Here(frame), _PyTraceback_Add("f", "a.c", 1)));
    NUMBER(PyTraceBack_Print(Py_None, Py_None) == -1 && (PyErr_Clear(), 1));
    /* Both fail everywhere: with CPython because of what they are given. */
    NUMBER(Py_CompileString("(", "a.py", Py_eval_input) == NULL && (PyErr_Clear(), 1));
    NUMBER(PyEval_EvalCode((PyObject *)code, globals, globals) == NULL && (PyErr_Clear(), 1));
}

static void check_contexts(void) {
    PyObject *variable = keep(PyContextVar_New("v", E("1"))), *fresh = keep(PyContext_New()),
             *value;
#define CURRENT() NEW(PyContextVar_Get(variable, NULL, &value) < 0 ? NULL : value)
    PyObject *token = keep(PyContextVar_Set(variable, E("2"))),
             *copy = keep(PyContext_Copy(keep(PyContext_CopyCurrent())));
    NUMBER(PyContext_Enter(fresh));
    CURRENT();
    NUMBER(PyContextVar_Reset(variable, token));
    NUMBER(PyContext_Enter(fresh));
    NUMBER(PyContext_Enter(copy));
    CURRENT();
    NUMBER(PyContext_Exit(fresh));
    NUMBER(PyContext_Exit(copy) == 0 && PyContext_Exit(fresh) == 0);
    NUMBER(PyContextVar_Reset(variable, token));
    CURRENT();
    NUMBER(PyContextVar_Reset(variable, token));
    NEW(PyContext_Copy(variable));
}

static void check_unsized_formats(PyObject *args, ...) {
    const char *text;
    int size;
    NUMBER(PyArg_Parse(E("5"), "i", &size) * size);
    NUMBER(PyArg_ParseTuple(args, "s#", &text, &size));
    va_list targets;
    va_start(targets, args);
    NUMBER(PyArg_VaParse(args, "i", targets));
    va_end(targets);
    va_start(targets, args);
    NUMBER(PyArg_VaParseTupleAndKeywords(args, NULL, "s", ((char *[]){"a", NULL}), targets));
    va_end(targets);
    va_start(targets, args);
    NEW(Py_VaBuildValue("()", targets));
    va_end(targets);
}

void check_runtime(void) {
    check_threads();
    check_process();
    check_files();
    check_frames();
    check_contexts();
    check_unsized_formats(E("('a', )"), &(char *){NULL});
}
