/* `os`: paths as text, the environment, and facts about the process. */
#include "abstract_classes.h"

#include "post_platform.h"

extern char **environ;

static PyObject *os_fspath(PyObject *Py_UNUSED(module), PyObject *path) {
    return PyOS_FSPath(path);
}

static PyObject *converted(PyObject *path, int is_done(PyObject *), unaryfunc convert) {
    PyObject *text = PyOS_FSPath(path);
    if (text != NULL && !is_done(text)) {
        Py_SETREF(text, convert(text));
    }
    return text;
}

static int is_bytes(PyObject *text) { return PyBytes_Check(text); }
static int is_str(PyObject *text) { return PyUnicode_Check(text); }
static PyObject *decode(PyObject *bytes) {
    return PyUnicode_DecodeFSDefaultAndSize(PyBytes_AS_STRING(bytes), Py_SIZE(bytes));
}

static PyObject *os_fsencode(PyObject *Py_UNUSED(module), PyObject *path) {
    return converted(path, is_bytes, PyUnicode_EncodeFSDefault);
}
static PyObject *os_fsdecode(PyObject *Py_UNUSED(module), PyObject *path) {
    return converted(path, is_str, decode);
}
static PyObject *os_getpid(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyLong_FromLong(getpid());
}
static PyObject *os_cpu_count(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyLong_FromLong(sysconf(_SC_NPROCESSORS_ONLN));
}

static PyObject *os_getcwd(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    char path[PATH_MAX];
    return getcwd(path, sizeof path) == NULL ? PyErr_SetFromErrno(PyExc_OSError)
                                             : PyUnicode_DecodeFSDefault(path);
}

static PyObject *os_strerror(PyObject *Py_UNUSED(module), PyObject *args) {
    int code;
    return PyArg_ParseTuple(args, "i:strerror", &code) ? PyUnicode_FromString(strerror(code))
                                                       : NULL;
}

static PyObject *os_getenv(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    const char *name;
    PyObject *fallback = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "s|O:getenv", CPY_KEYWORDS("key", "default"),
                                     &name, &fallback)) {
        return NULL;
    }
    return getenv(name) == NULL ? Py_NewRef(fallback) : PyUnicode_DecodeFSDefault(getenv(name));
}

static PyObject *os_urandom(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, "n:urandom", &size)) {
        return NULL;
    }
    PyObject *bytes = size < 0 ? PyErr_Format(PyExc_ValueError, "negative argument not allowed")
                               : PyBytes_FromStringAndSize(NULL, size);
    for (Py_ssize_t done = 0; bytes != NULL && done < size;) {
        ssize_t count =
            post_platform_random(PyBytes_AS_STRING(bytes) + done, (size_t)(size - done));
        if (count < 0 && errno != EINTR) {
            Py_SETREF(bytes, PyErr_SetFromErrno(PyExc_OSError));
        }
        done += Py_MAX(count, 0);
    }
    return bytes;
}

static double seconds(struct timespec time) {
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static PyObject *os_stat(PyObject *Py_UNUSED(module), PyObject *path) {
    static PyStructSequence_Field fields[] = {{"st_mode", NULL},
                                              {"st_ino", NULL},
                                              {"st_dev", NULL},
                                              {"st_nlink", NULL},
                                              {"st_uid", NULL},
                                              {"st_gid", NULL},
                                              {"st_size", NULL},
                                              {"st_atime", NULL},
                                              {"st_mtime", NULL},
                                              {"st_ctime", NULL},
                                              {0}};
    static PyStructSequence_Desc description = {"os.stat_result", NULL, fields, 10};
    static PyTypeObject *type;
    PyObject *bytes;
    if ((type == NULL && (type = PyStructSequence_NewType(&description)) == NULL) ||
        !PyUnicode_FSConverter(path, &bytes)) {
        return NULL;
    }
    struct stat it;
    PyObject *result =
        stat(PyBytes_AS_STRING(bytes), &it) < 0
            ? PyErr_SetFromErrnoWithFilenameObject(PyExc_OSError, path)
            : PyObject_CallFunction((PyObject *)type, "((IKKIIILddd))", (unsigned)it.st_mode,
                                    (unsigned long long)it.st_ino, (unsigned long long)it.st_dev,
                                    (unsigned)it.st_nlink, (unsigned)it.st_uid, (unsigned)it.st_gid,
                                    (long long)it.st_size, seconds(it.st_atim), seconds(it.st_mtim),
                                    seconds(it.st_ctim));
    Py_DECREF(bytes);
    return result;
}

/* `environ` is read anew each time, and cannot be written. */
static PyObject *os_getattr(PyObject *Py_UNUSED(module), PyObject *name) {
    if (PyUnicode_Check(name) && PyUnicode_CompareWithASCIIString(name, "path") == 0) {
        return PyImport_ImportModule("os.path");
    }
    if (!PyUnicode_Check(name) || PyUnicode_CompareWithASCIIString(name, "environ") != 0) {
        return PyErr_Format(PyExc_AttributeError, "module 'os' has no attribute %R", name);
    }
    PyObject *pairs = PyList_New(0);
    for (char **entry = environ; pairs != NULL && *entry != NULL; entry++) {
        const char *equals = strchr(*entry, '=');
        if (equals != NULL) {
            cpy_append_owned(
                &pairs,
                Py_BuildValue("NN", PyUnicode_DecodeFSDefaultAndSize(*entry, equals - *entry),
                              PyUnicode_DecodeFSDefault(equals + 1)));
        }
    }
    return PyObject_CallFunction((PyObject *)&PyDictProxy_Type, "N",
                                 PyObject_CallFunction((PyObject *)&PyDict_Type, "N", pairs));
}

static PyObject *path_like_hook(PyObject *Py_UNUSED(self), PyObject *class) {
    return PyObject_HasAttrString(class, "__fspath__") ? Py_True : Py_NotImplemented;
}

static PyMethodDef functions[] = {
    CPY_METHOD("__getattr__", os_getattr, METH_O),
    CPY_METHOD("cpu_count", os_cpu_count, METH_NOARGS),
    CPY_METHOD("fsdecode", os_fsdecode, METH_O),
    CPY_METHOD("fsencode", os_fsencode, METH_O),
    CPY_METHOD("fspath", os_fspath, METH_O),
    CPY_METHOD("getcwd", os_getcwd, METH_NOARGS),
    CPY_METHOD("getenv", os_getenv, METH_WITH_KEYWORDS),
    CPY_METHOD("getpid", os_getpid, METH_NOARGS),
    CPY_METHOD("stat", os_stat, METH_O),
    CPY_METHOD("strerror", os_strerror, METH_VARARGS),
    CPY_METHOD("urandom", os_urandom, METH_VARARGS),
    {0},
};

PyObject *cpy_init_os(void) {
    static PyMethodDef path_like[] = {
        CPY_CLASS_METHOD("__subclasshook__", path_like_hook, METH_O), CPY_CLASS_GETITEM, {0}};
    static const cpy_abstract_class classes[] = {{"PathLike", {0}, path_like, {0}}, {0}};
    PyObject *module = cpy_abstract_module("os", classes);
    if (module == NULL || PyModule_AddFunctions(module, functions) < 0) {
        return NULL;
    }
    return cpy_with_names(module,
                          Py_BuildValue("{sssssssssisisi}", "name", "posix", "sep", "/", "linesep",
                                        "\n", "devnull", "/dev/null", "SEEK_SET", SEEK_SET,
                                        "SEEK_CUR", SEEK_CUR, "SEEK_END", SEEK_END));
}
