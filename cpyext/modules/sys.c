/* `sys`: facts about the platform, and the program's own output streams. */
#include "stand_in.h"

#include <float.h>

#include "post_io.h"
#include "post_platform.h"

typedef struct {
    PyObject ob_base;
    int descriptor;
} stream;

static PyObject *stream_write(PyObject *self, PyObject *text) {
    if (!PyUnicode_Check(text)) {
        return PyErr_Format(PyExc_TypeError, "write() argument must be str, not %s",
                            cpy_type_name(text));
    }
    (((stream *)self)->descriptor == STDOUT_FILENO ? PySys_FormatStdout : PySys_FormatStderr)("%U",
                                                                                              text);
    return PyLong_FromSsize_t(PyUnicode_GET_LENGTH(text));
}

static PyObject *stream_flush(PyObject *self, PyObject *Py_UNUSED(args)) {
    int64_t result = post_stream_flush(post_stream_standard(((stream *)self)->descriptor));
    errno = (int)-result;
    return result < 0 ? PyErr_SetFromErrno(PyExc_OSError) : Py_None;
}

static PyObject *stream_fileno(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromLong(((stream *)self)->descriptor);
}
static PyObject *stream_isatty(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_bool(isatty(((stream *)self)->descriptor));
}

static PyMethodDef stream_methods[] = {
    CPY_METHOD("write", stream_write, METH_O),
    CPY_METHOD("flush", stream_flush, METH_NOARGS),
    CPY_METHOD("fileno", stream_fileno, METH_NOARGS),
    CPY_METHOD("isatty", stream_isatty, METH_NOARGS),
    {0},
};

static PyTypeObject stream_type = {CPY_TYPE("_io.TextIOWrapper", sizeof(stream), 0),
                                   .tp_methods = stream_methods};
static stream standard_output = {CPY_STATIC(&stream_type), STDOUT_FILENO};
static stream standard_error = {CPY_STATIC(&stream_type), STDERR_FILENO};

static PyObject *sys_exc_info(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    PyObject *error = PyErr_GetHandledException();
    return error == NULL
               ? Py_BuildValue("zzz", NULL, NULL, NULL)
               : Py_BuildValue("ONN", Py_TYPE(error), error, PyException_GetTraceback(error));
}

static PyObject *sys_exit(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *status = Py_None;
    if (PyArg_UnpackTuple(args, "exit", 0, 1, &status)) {
        PyErr_SetObject(PyExc_SystemExit, status);
    }
    return NULL;
}

static PyObject *sys_intern(PyObject *Py_UNUSED(module), PyObject *text) {
    if (!PyArg_Parse(text, "U:intern", &text)) {
        return NULL;
    }
    Py_INCREF(text);
    PyUnicode_InternInPlace(&text);
    return text;
}

static PyObject *sys_encoding(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyUnicode_FromString("utf-8");
}
static PyObject *sys_getrecursionlimit(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyLong_FromLong(Py_GetRecursionLimit());
}
static PyObject *sys_is_finalizing(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    Py_RETURN_FALSE;
}

/* There is no event loop to set them. */
static PyObject *sys_asyncgen_hooks(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyTuple_Pack(2, Py_None, Py_None);
}

static PyMethodDef functions[] = {
    CPY_METHOD("exc_info", sys_exc_info, METH_NOARGS),
    CPY_METHOD("exit", sys_exit, METH_VARARGS),
    CPY_METHOD("get_asyncgen_hooks", sys_asyncgen_hooks, METH_NOARGS),
    CPY_METHOD("getdefaultencoding", sys_encoding, METH_NOARGS),
    CPY_METHOD("getfilesystemencoding", sys_encoding, METH_NOARGS),
    CPY_METHOD("getrecursionlimit", sys_getrecursionlimit, METH_NOARGS),
    CPY_METHOD("intern", sys_intern, METH_O),
    CPY_METHOD("is_finalizing", sys_is_finalizing, METH_NOARGS),
    {0},
};

static PyObject *version_info(void) {
    static PyStructSequence_Field fields[] = {{"major", NULL},  {"minor", NULL},
                                              {"micro", NULL},  {"releaselevel", NULL},
                                              {"serial", NULL}, {0}};
    static PyStructSequence_Desc description = {"sys.version_info", NULL, fields, 5};
    return cpy_apply(
        PyObject_CallOneArg, (PyObject *)PyStructSequence_NewType(&description),
        Py_BuildValue("iiisi", PY_MAJOR_VERSION, PY_MINOR_VERSION, PY_MICRO_VERSION, "final", 0));
}

static PyObject *arguments(void) {
    PyObject *list = PyList_New(0);
    for (int index = 0; list != NULL && index < post_argc; index++) {
        cpy_append_owned(&list, PyUnicode_DecodeFSDefault(post_argv[index]));
    }
    return list;
}

PyObject *cpy_init_sys(void) {
    PyObject *names =
        Py_BuildValue("{ssss}", "name", "cpython", "cache_tag", PyImport_GetMagicTag());
    PyObject *implementation = cpy_then(names, _PyNamespace_New);
    return cpy_with_names(
        cpy_stand_in("sys", functions),
        Py_BuildValue("{sNsssNsNsksNsisnsOsssssOsOsOsOsNs[]s{}}", "argv", arguments(), "byteorder",
                      PY_LITTLE_ENDIAN ? "little" : "big", "float_info", PyFloat_GetInfo(),
                      "int_info", PyLong_GetInfo(), "hexversion", Py_Version, "implementation",
                      implementation, "maxunicode", 0x10FFFF, "maxsize", PY_SSIZE_T_MAX, "modules",
                      PyImport_GetModuleDict(), "platform", CPY_PLATFORM, "version",
                      Py_GetVersion(), "stdout", &standard_output, "__stdout__", &standard_output,
                      "stderr", &standard_error, "__stderr__", &standard_error, "version_info",
                      version_info(), "path", "_xoptions"));
}
