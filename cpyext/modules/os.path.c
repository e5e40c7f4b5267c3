/* `os.path`, for paths that are text. */
#include "stand_in.h"

#ifdef _WIN32

PyObject *cpy_init_os_path(void) {
    return PyErr_Format(PyExc_ImportError, "postc has no os.path for extensions on Windows");
}

#else

/* Gives a function the path as the system has it. */
static PyObject *with_path(PyObject *path, PyObject *(*function)(const char *)) {
    PyObject *text = PyOS_FSPath(path), *bytes = NULL;
    if (text != NULL && !PyUnicode_Check(text)) {
        PyErr_SetString(PyExc_NotImplementedError, "postc's os.path takes no bytes");
    }
    PyObject *result = !PyErr_Occurred() && PyUnicode_FSConverter(text, &bytes)
                           ? function(PyBytes_AS_STRING(bytes))
                           : NULL;
    Py_XDECREF(text);
    Py_XDECREF(bytes);
    return result;
}

static PyObject *has_type(const char *path, mode_t type) {
    struct stat status;
    return cpy_bool(stat(path, &status) == 0 && (type == 0 || (status.st_mode & S_IFMT) == type));
}

static const char *last_part(const char *path) {
    return strrchr(path, '/') == NULL ? path : strrchr(path, '/') + 1;
}

static PyObject *folder_of(const char *path) {
    size_t end = (size_t)(last_part(path) - path);
    for (bool is_root = strspn(path, "/") >= end; !is_root && path[end - 1] == '/';) {
        end--;
    }
    return PyUnicode_DecodeFSDefaultAndSize(path, (Py_ssize_t)end);
}

static PyObject *split_suffix(const char *path) {
    const char *name = last_part(path), *dot = strrchr(name + strspn(name, "."), '.');
    dot = dot != NULL ? dot : strchr(name, 0);
    return cpy_pair(PyUnicode_DecodeFSDefaultAndSize(path, dot - path),
                    PyUnicode_DecodeFSDefault(dot));
}

/* With `follows_links`, as far as the path exists. */
static PyObject *absolute(const char *path, bool follows_links) {
    char whole[PATH_MAX] = "", real[PATH_MAX];
    if (*path != '/' && getcwd(whole, sizeof whole) == NULL) {
        return PyErr_SetFromErrno(PyExc_OSError);
    }
    while (*(path += strspn(path, "/")) != 0) {
        size_t size = strcspn(path, "/"), end = strcmp(whole, "/") == 0 ? 0 : strlen(whole);
        if (size == 2 && strncmp(path, "..", 2) == 0) {
            whole[Py_MAX(last_part(whole) - whole - 1, 0)] = 0;
        } else if ((size != 1 || *path != '.') &&
                   (size_t)snprintf(whole + end, sizeof whole - end, "/%.*s", (int)size, path) >=
                       sizeof whole - end) {
            errno = ENAMETOOLONG;
            return PyErr_SetFromErrno(PyExc_OSError);
        }
        if (follows_links && realpath(whole, real) != NULL) {
            strcpy(whole, real);
        }
        path += size;
    }
    return PyUnicode_DecodeFSDefault(*whole == 0 ? "/" : whole);
}

#define FUNCTIONS(X)                                                                               \
    X(abspath, absolute(path, false))                                                              \
    X(basename, PyUnicode_DecodeFSDefault(last_part(path)))                                        \
    X(dirname, folder_of(path))                                                                    \
    X(exists, has_type(path, 0))                                                                   \
    X(isabs, cpy_bool(*path == '/'))                                                               \
    X(isdir, has_type(path, S_IFDIR))                                                              \
    X(isfile, has_type(path, S_IFREG))                                                             \
    X(normcase, PyUnicode_DecodeFSDefault(path))                                                   \
    X(realpath, absolute(path, true))                                                              \
    X(splitext, split_suffix(path))

#define DEFINE(name, result)                                                                       \
    static PyObject *name##_of(const char *path) { return result; }                                \
    static PyObject *path_##name(PyObject *Py_UNUSED(module), PyObject *path) {                    \
        return with_path(path, name##_of);                                                         \
    }
FUNCTIONS(DEFINE)

static PyObject *path_join(PyObject *module, PyObject *parts) {
    PyObject *whole = PyUnicode_FromString("");
    for (Py_ssize_t index = 0; whole != NULL && index < Py_SIZE(parts); index++) {
        PyObject *part = path_normcase(module, PyTuple_GET_ITEM(parts, index));
        Py_ssize_t end = PyUnicode_GET_LENGTH(whole);
        if (part != NULL &&
            (PyUnicode_GET_LENGTH(part) == 0 || PyUnicode_READ_CHAR(part, 0) != '/')) {
            Py_SETREF(part,
                      PyUnicode_FromFormat(
                          end == 0 || PyUnicode_READ_CHAR(whole, end - 1) == '/' ? "%U%U" : "%U/%U",
                          whole, part));
        }
        Py_SETREF(whole, part);
    }
    return whole;
}

#define ROW(name, result) CPY_METHOD(#name, path_##name, METH_O),
static PyMethodDef functions[] = {CPY_METHOD("join", path_join, METH_VARARGS), FUNCTIONS(ROW){0}};

PyObject *cpy_init_os_path(void) { return cpy_stand_in("os.path", functions); }

#endif
