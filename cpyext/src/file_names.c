/* File names, which are UTF-8 with other bytes kept as surrogates. */
#include "internal.h"

PyObject *PyUnicode_DecodeFSDefaultAndSize(const char *data, Py_ssize_t size) {
    return PyUnicode_DecodeUTF8(data, size, "surrogateescape");
}
PyObject *PyUnicode_DecodeFSDefault(const char *text) {
    return PyUnicode_DecodeFSDefaultAndSize(text, (Py_ssize_t)strlen(text));
}
PyObject *PyUnicode_EncodeFSDefault(PyObject *text) {
    return cpy_encode(text, NULL, "surrogateescape");
}

static bool is_name(PyObject *object) { return PyUnicode_Check(object) || PyBytes_Check(object); }

PyObject *PyOS_FSPath(PyObject *path) {
    if (is_name(path)) {
        return Py_NewRef(path);
    }
    PyObject *result = cpy_special_method(path, "__fspath__");
    if (result == NULL) {
        return PyErr_Format(PyExc_TypeError,
                            "expected str, bytes or os.PathLike object, not %.200s",
                            _PyType_Name(Py_TYPE(path)));
    }
    Py_SETREF(result, PyObject_CallNoArgs(result));
    if (result != NULL && !is_name(result)) {
        Py_SETREF(result,
                  PyErr_Format(PyExc_TypeError,
                               "expected %.200s.__fspath__() to return str or bytes, not %.200s",
                               _PyType_Name(Py_TYPE(path)), _PyType_Name(Py_TYPE(result))));
    }
    return result;
}

/* A null path asks to undo a conversion. */
static int convert(PyObject *path, PyObject **result, bool to_bytes) {
    if (path == NULL) {
        Py_CLEAR(*result);
        return 1;
    }
    PyObject *name = PyOS_FSPath(path);
    if (name != NULL && PyUnicode_Check(name) == to_bytes) {
        Py_SETREF(name, to_bytes ? PyUnicode_EncodeFSDefault(name)
                                 : PyUnicode_DecodeFSDefaultAndSize(PyBytes_AS_STRING(name),
                                                                    Py_SIZE(name)));
    }
    if (name != NULL && (to_bytes ? strlen(PyBytes_AS_STRING(name)) != (size_t)Py_SIZE(name)
                                  : PyUnicode_FindChar(name, 0, 0, PY_SSIZE_T_MAX, 1) >= 0)) {
        Py_SETREF(name, PyErr_Format(PyExc_ValueError, "embedded null %s",
                                     to_bytes ? "byte" : "character"));
    }
    if (name == NULL) {
        return 0;
    }
    *result = name;
    return Py_CLEANUP_SUPPORTED;
}

int PyUnicode_FSConverter(PyObject *path, void *result) { return convert(path, result, true); }
int PyUnicode_FSDecoder(PyObject *path, void *result) { return convert(path, result, false); }

/* The locale's encoding is always UTF-8, as in CPython's UTF-8 mode. */
const char *Py_FileSystemDefaultEncoding = "utf-8",
           *Py_FileSystemDefaultEncodeErrors = "surrogateescape";
int Py_HasFileSystemDefaultEncoding = 1, Py_UTF8Mode = 1;

static bool suits_locale(const char *errors) {
    return errors == NULL || strcmp(errors, "strict") == 0 ||
           strcmp(errors, "surrogateescape") == 0 ||
           PyErr_Format(PyExc_ValueError, "unsupported error handler");
}

PyObject *PyUnicode_DecodeLocaleAndSize(const char *data, Py_ssize_t size, const char *errors) {
    return strnlen(data, (size_t)size + 1) != (size_t)size
               ? PyErr_Format(PyExc_ValueError, "embedded null byte")
           : suits_locale(errors) ? PyUnicode_DecodeUTF8(data, size, errors)
                                  : NULL;
}

PyObject *PyUnicode_DecodeLocale(const char *text, const char *errors) {
    return PyUnicode_DecodeLocaleAndSize(text, (Py_ssize_t)strlen(text), errors);
}

PyObject *PyUnicode_EncodeLocale(PyObject *text, const char *errors) {
    return PyUnicode_GetLength(text) < 0 || !suits_locale(errors) ? NULL
           : PyUnicode_FindChar(text, 0, 0, PY_SSIZE_T_MAX, 1) >= 0
               ? PyErr_Format(PyExc_ValueError, "embedded null character")
               : cpy_encode(text, NULL, errors);
}
