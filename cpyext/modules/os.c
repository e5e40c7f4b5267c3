/* `os`: paths as text, the environment, and facts about the process. */
#include "abstract_classes.h"

#include "post_io.h"
#include "post_os.h"
#include "post_platform.h"

static PyObject *fail_with(int64_t error, PyObject *path) {
    errno = (int)(error % (1 << POST_WINDOWS_ERROR_SHIFT));
    return PyErr_SetFromErrnoWithFilenameObject(PyExc_OSError, path);
}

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
    return PyLong_FromLongLong(post_os_process_id());
}
static PyObject *os_cpu_count(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyLong_FromLongLong(post_os_cpu_count());
}

static PyObject *os_getcwd(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    post_object *path = post_os_getcwd();
    return path == NULL ? fail_with(post_os_error(), NULL) : cpy_str_from_native(path);
}

static PyObject *os_strerror(PyObject *Py_UNUSED(module), PyObject *args) {
    int code;
    return PyArg_ParseTuple(args, "i:strerror", &code) ? PyUnicode_FromString(strerror(code))
                                                       : NULL;
}

/* Windows's names have no case, and Python gives them in upper case. */
static PyObject *key_of(PyObject *name) {
    return CPY_IS_WINDOWS ? PyObject_CallMethod(name, "upper", NULL) : Py_NewRef(name);
}

static PyObject *environment(void) {
    PyObject *variables = PyDict_New();
    post_object *entry;
    for (int64_t index = 0; variables != NULL && (entry = post_os_variable(index)) != NULL;
         index++) {
        PyObject *text = cpy_str_from_native(entry);
        PyObject *parts = text == NULL ? NULL : PyUnicode_Partition(text, CPY_NAME("="));
        PyObject *name = parts == NULL ? NULL : key_of(PyTuple_GET_ITEM(parts, 0));
        if (name == NULL ||
            PyDict_SetDefault(variables, name, PyTuple_GET_ITEM(parts, 2)) == NULL) {
            Py_CLEAR(variables);
        }
        Py_XDECREF(text);
        Py_XDECREF(parts);
        Py_XDECREF(name);
    }
    return variables;
}

static PyObject *os_getenv(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    PyObject *name, *fallback = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "U|O:getenv", CPY_KEYWORDS("key", "default"),
                                     &name, &fallback)) {
        return NULL;
    }
    PyObject *variables = environment();
    PyObject *value = variables == NULL
                          ? NULL
                          : PyObject_CallMethod(variables, "get", "NO", key_of(name), fallback);
    Py_XDECREF(variables);
    return value;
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

static double seconds(const int64_t *time) { return (double)time[0] + 1e-9 * (double)time[1]; }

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
    int64_t field[POST_STAT_FIELDS];
    int64_t status = post_os_stat_at(PyBytes_AS_STRING(bytes), true, field);
    PyObject *result =
        status < 0 ? fail_with(-status, path)
                   : PyObject_CallFunction(
                         (PyObject *)type, "((LKKLLLLddd))", field[POST_STAT_MODE],
                         field[POST_STAT_INODE], field[POST_STAT_DEVICE], field[POST_STAT_LINKS],
                         field[POST_STAT_USER], field[POST_STAT_GROUP], field[POST_STAT_SIZE],
                         seconds(field + POST_STAT_ACCESSED), seconds(field + POST_STAT_MODIFIED),
                         seconds(field + POST_STAT_CHANGED));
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
    return PyObject_CallFunction((PyObject *)&PyDictProxy_Type, "N", environment());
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
                          Py_BuildValue("{sssssssssisisi}", "name", CPY_IS_WINDOWS ? "nt" : "posix",
                                        "sep", CPY_IS_WINDOWS ? "\\" : "/", "linesep",
                                        CPY_IS_WINDOWS ? "\r\n" : "\n", "devnull",
                                        CPY_IS_WINDOWS ? "nul" : "/dev/null", "SEEK_SET", SEEK_SET,
                                        "SEEK_CUR", SEEK_CUR, "SEEK_END", SEEK_END));
}
