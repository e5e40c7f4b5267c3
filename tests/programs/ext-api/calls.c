/* Functions, calls, modules and the parsing of arguments. */
#define PY_SSIZE_T_CLEAN
#include "check.h"

static PyObject *echo(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *names) {
    return Py_BuildValue("OnN", self ? self : Py_None, count,
                         names ? _PyStack_AsDict(args + count, names) : Py_NewRef(Py_None));
}

static PyObject *with_class(PyObject *self, PyTypeObject *owner, PyObject *const *args,
                            size_t count, PyObject *names) {
    return Py_NewRef(owner);
}

static const char *const keywords[] = {"", "b", "c", "d", NULL};

static PyObject *unpacked(PyObject *self, PyObject *const *args, Py_ssize_t count,
                          PyObject *names) {
    static _PyArg_Parser parser = {.keywords = keywords, .fname = "unpacked"};
    PyObject *buffer[4] = {NULL};
    args = _PyArg_UnpackKeywords(args, count, NULL, names, &parser, 2, 3, 1, buffer);
    return args == NULL ? NULL : PyTuple_Pack(3, args[0], args[1], args[3]);
}

static PyObject *parsed(PyObject *self, PyObject *const *args, Py_ssize_t count, PyObject *names) {
    static _PyArg_Parser parser = {.format = "ii|i$i:parsed", .keywords = keywords};
    int a, b, c = 0, d = 0;
    return _PyArg_ParseStackAndKeywords(args, count, names, &parser, &a, &b, &c, &d)
               ? Py_BuildValue("iiii", a, b, c, d)
               : NULL;
}

static PyMethodDef definitions[] = {
    {"echo", _PyCFunction_CAST(echo), METH_FASTCALL | METH_KEYWORDS, "echo(a, /)\n--\n\nText."},
    {"unpacked", _PyCFunction_CAST(unpacked), METH_FASTCALL | METH_KEYWORDS},
    {"parsed", _PyCFunction_CAST(parsed), METH_FASTCALL | METH_KEYWORDS},
    {NULL},
};

static void check_functions(void) {
    static PyMethodDef method = {"owner", _PyCFunction_CAST(with_class),
                                 METH_METHOD | METH_FASTCALL | METH_KEYWORDS};
    PyObject *function = keep(PyCFunction_NewEx(definitions, E("1"), E("'place'"))),
             *args[] = {E("'a-b'"), E("'-'"), E("0")};
    PyObject *bound = keep(PyMethod_New(function, E("2"))), *cell = keep(PyCell_New(NULL));
    PyObject *callables[] = {function,
                             bound,
                             keep(PyCMethod_New(&method, NULL, NULL, &PyList_Type)),
                             keep(PyStaticMethod_New(function)),
                             keep(PyClassMethod_New(function)),
                             keep(PyInstanceMethod_New(function))};
    for (size_t index = 0; index < COUNT(callables); index++) {
        PyObject *callable = callables[index];
        BORROWED(callable);
        NUMBER(PyCallable_Check(callable) + 2 * (PyVectorcall_Function(callable) != NULL));
        NEW(PyObject_Vectorcall(callable, args, 2, E("('k', )")));
        NEW(PyObject_VectorcallDict(callable, args, 1, E("dict(k=1)")));
        NEW(PyVectorcall_Call(callable, E("(1, )"), NULL));
        NEW(PyEval_CallObjectWithKeywords(callable, NULL, E("{1: 2}")));
        NEW(PyObject_CallFunction(callable, "s#", "ab", (Py_ssize_t)1));
        TEXT(PyEval_GetFuncName(callable));
        TEXT(PyEval_GetFuncDesc(callable));
        NUMBER(PyMethod_Check(callable) && PyMethod_Function(callable) == function &&
               PyMethod_Self(callable) == E("2"));
        NUMBER(PyInstanceMethod_Check(callable) && PyInstanceMethod_Function(callable) == function);
    }
    define("echo", function);
    define("bound", bound);
    NUMBER(PyCFunction_GetFlags(function) +
           (PyCFunction_GetFunction(function) == definitions->ml_meth));
    BORROWED(PyCFunction_GetSelf(function));
    NEW(PyObject_VectorcallMethod(E("'split'"), args, 2, E("('maxsplit', )")));
    NEW(PyObject_CallMethodOneArg(args[0], E("'absent'"), args[1]));
    NEW(PyObject_CallNoArgs(keep(PyWrapper_New(E("str.__len__"), args[0]))));
    NEW(PyCell_Get(cell));
    NUMBER(PyCell_Set(cell, function));
    NEW(PyCell_Get(cell));
}

static void check_lists_of_targets(PyObject *args, ...) {
    va_list targets;
    va_start(targets, args);
    NUMBER(PyArg_VaParse(args, "s#", targets));
    va_end(targets);
    va_start(targets, args);
    NUMBER(PyArg_VaParseTupleAndKeywords(args, NULL, "s#", ((char *[]){"a", NULL}), targets));
    va_end(targets);
    va_start(targets, args);
    NEW(Py_VaBuildValue("[]", targets));
    va_end(targets);
}

static void check_parsing(void) {
    static _PyArg_Parser parser = {.format = "i|iii:fast", .keywords = keywords};
    PyObject *args[] = {E("1"), E("'x'")}, *first;
    int number = 0;
    Py_ssize_t size = 4;
    check_lists_of_targets(E("('ab', )"), &(char *){NULL}, &size);
    check_lists_of_targets(E("(1, )"), &(char *){NULL}, &size);
    NUMBER(_PyArg_ParseStack(args, 2, "ii", &number, &number));
    NUMBER(_PyArg_UnpackStack(args, 2, "f", 0, 1, &first));
    NUMBER(_PyArg_ParseTupleAndKeywordsFast(E("(1, )"), E("dict(d=8)"), &parser, &number, &number,
                                            &number, &number) *
           number);
    NUMBER(_PyArg_CheckPositional("f", 1, 2, 2));
    NUMBER(_PyArg_NoKeywords("f", E("dict(a=1)")));
    NUMBER(_PyArg_NoKwnames("f", E("('a', )")));
    NUMBER(_PyArg_NoPositional("f", E("(1, )")));
    DONE(_PyArg_BadArgument("f", "argument 1", "str", Py_None));
    NUMBER(PyArg_ValidateKeywordArguments(E("{1: 2}")));
    NUMBER(_Py_convert_optional_to_ssize_t(Py_None, &size) * size);
    NUMBER(_Py_convert_optional_to_ssize_t(args[1], &size));
}

static int execute(PyObject *module) { return PyModule_AddFunctions(module, definitions); }

static void check_modules(void) {
    static PyModuleDef_Slot slots[] = {{Py_mod_exec, execute}, {0}};
    static PyModuleDef phased = {PyModuleDef_HEAD_INIT, "phased", NULL, 0, NULL, slots},
                       single = {PyModuleDef_HEAD_INIT, "single", NULL, 0};
    PyObject *module =
        keep(PyModule_FromDefAndSpec(&phased, keep(_PyNamespace_New(E("dict(name='made')")))));
    NUMBER(PyModule_ExecDef(module, &phased) + PyModule_SetDocString(module, "Text.") +
           (PyModule_GetDef(module) == &phased));
    NEW(PyObject_Dir(module));
    define("made", module);
    run_script("for f in [made.unpacked, made.parsed]: for a in [[], [1], [1, 2], [1, 2, 3, 4]]: "
               "for k in [{}, dict(d=4), dict(b=2, d=4), dict(d=4, e=5)]: apply(f, a, k)");
    PyDict_Clear(PyModule_GetDict(module));
    PyObject *modules[] = {module, keep(PyModule_New("plain")),
                           keep(PyModule_NewObject(E("'filed'"))), Py_None};
    PyModule_AddStringConstant(modules[2], "__file__", "a.so");
    for (size_t index = 0; index < COUNT(modules); index++) {
        TEXT(PyModule_GetName(modules[index]));
        NEW(PyModule_GetNameObject(modules[index]));
        TEXT(PyModule_GetFilename(modules[index]));
        NEW(PyModule_GetFilenameObject(modules[index]));
        BORROWED(modules[index]);
    }
    module = keep(PyModule_Create(&single));
    NUMBER(PyState_AddModule(module, &single) == 0 && PyState_FindModule(&single) == module);
    NUMBER(PyState_RemoveModule(&single) == 0 && PyState_FindModule(&single) == NULL);
    NUMBER(PyState_AddModule(module, &phased));
}

static void check_capsules(void) {
    static int first, second;
    PyObject *capsule = keep(PyCapsule_New(&first, "a", NULL));
    NUMBER(PyCapsule_SetName(capsule, "b") + PyCapsule_SetPointer(capsule, &second) +
           PyCapsule_SetDestructor(capsule, NULL));
    NUMBER(PyCapsule_IsValid(capsule, "b") && PyCapsule_GetDestructor(capsule) == NULL);
    NUMBER(PyCapsule_SetPointer(capsule, NULL));
    NUMBER(PyCapsule_SetName(Py_None, "b"));
}

static PyObject *apply(PyObject *self, PyObject *args) {
    PyObject *function, *positional, *named;
    return PyArg_ParseTuple(args, "OOO", &function, &positional, &named) &&
                   (positional = keep_tested(PySequence_Tuple(positional))) != NULL
               ? PyObject_Call(function, positional, PyDict_Size(named) ? named : NULL)
               : NULL;
}

void check_calls(void) {
    static PyMethodDef applier = {"apply", apply, METH_VARARGS};
    define("apply", keep(PyCFunction_New(&applier, NULL)));
    check_functions();
    check_parsing();
    check_modules();
    check_capsules();
}
