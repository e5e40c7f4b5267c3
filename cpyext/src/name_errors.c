/* The exceptions that say which name, import or line of source was at fault. */
#include "exception.h"

/* Each keyword names one of the members. */
static int init_with_keywords(PyObject *self, PyObject *args, PyObject *kwargs, const char *name,
                              PyMemberDef *members) {
    for (PyMemberDef *member = members; member->name != NULL; member++) {
        Py_CLEAR(*(PyObject **)((char *)self + member->offset));
    }
    PyObject *key, *value;
    for (Py_ssize_t position = 0; kwargs != NULL && PyDict_Next(kwargs, &position, &key, &value);) {
        PyMemberDef *member = members;
        while (member->name != NULL &&
               !(PyUnicode_Check(key) && _PyUnicode_EqualToASCIIString(key, member->name))) {
            member++;
        }
        if (member->name == NULL) {
            return cpy_fail(PyExc_TypeError, "'%S' is an invalid keyword argument for %s()", key,
                            name);
        }
        Py_XSETREF(*(PyObject **)((char *)self + member->offset), Py_NewRef(value));
    }
    return cpy_exception_init(self, args, NULL);
}

static PyMemberDef attribute_members[] = {CPY_FIELD("name", PyAttributeErrorObject, name, 0),
                                          CPY_FIELD("obj", PyAttributeErrorObject, obj, 0),
                                          {0}};
static PyMemberDef name_members[] = {CPY_FIELD("name", PyNameErrorObject, name, 0), {0}};
static PyMemberDef import_members[] = {
    CPY_FIELD("msg", PyImportErrorObject, msg, 0),
    CPY_FIELD("name", PyImportErrorObject, name, 0),
    CPY_FIELD("path", PyImportErrorObject, path, 0),
    CPY_FIELD("name_from", PyImportErrorObject, name_from, 0),
    {0},
};

static int attribute_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    return init_with_keywords(self, args, kwargs, "AttributeError", attribute_members);
}
static int name_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    return init_with_keywords(self, args, kwargs, "NameError", name_members);
}

static int import_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    Py_XSETREF(((PyImportErrorObject *)self)->msg,
               Py_SIZE(args) == 1 ? Py_NewRef(PyTuple_GET_ITEM(args, 0)) : NULL);
    return init_with_keywords(self, args, kwargs, "ImportError", import_members + 1);
}

static PyObject *import_str(PyObject *self) {
    PyObject *message = ((PyImportErrorObject *)self)->msg;
    return message != NULL && PyUnicode_CheckExact(message) ? Py_NewRef(message)
                                                            : cpy_exception_str(self);
}

#define DEFINE(name, base, layout, init, str, members)                                             \
    CPY_EXCEPTION(name, &cpy_##base, layout, CPY_EXCEPTION_SLOTS(init, str),                       \
                  .tp_members = (members))

DEFINE(AttributeError, Exception, PyAttributeErrorObject, attribute_init, cpy_exception_str,
       attribute_members);
DEFINE(NameError, Exception, PyNameErrorObject, name_init, cpy_exception_str, name_members);
DEFINE(UnboundLocalError, NameError, PyNameErrorObject, name_init, cpy_exception_str, NULL);
DEFINE(ImportError, Exception, PyImportErrorObject, import_init, import_str, import_members);
DEFINE(ModuleNotFoundError, ImportError, PyImportErrorObject, import_init, import_str, NULL);

PyObject *PyErr_SetImportErrorSubclass(PyObject *type, PyObject *message, PyObject *name,
                                       PyObject *path) {
    if (!PyType_Check(type) || !PyType_IsSubtype((PyTypeObject *)type, &cpy_ImportError) ||
        message == NULL) {
        return PyErr_Format(PyExc_TypeError, message == NULL
                                                 ? "expected a message argument"
                                                 : "expected a subclass of ImportError");
    }
    PyObject *kwargs =
        Py_BuildValue("{sNsN}", "name", cpy_or_none(name), "path", cpy_or_none(path));
    cpy_raise(type, kwargs == NULL ? NULL : PyObject_VectorcallDict(type, &message, 1, kwargs));
    Py_XDECREF(kwargs);
    return NULL;
}

PyObject *PyErr_SetImportError(PyObject *message, PyObject *name, PyObject *path) {
    return PyErr_SetImportErrorSubclass(PyExc_ImportError, message, name, path);
}

#define SYNTAX_FIELD(name) CPY_FIELD(#name, PySyntaxErrorObject, name, 0)

/* After the message, in the order of the details in the second argument. */
static PyMemberDef syntax_members[] = {
    SYNTAX_FIELD(msg),
    SYNTAX_FIELD(filename),
    SYNTAX_FIELD(lineno),
    SYNTAX_FIELD(offset),
    SYNTAX_FIELD(text),
    SYNTAX_FIELD(end_lineno),
    SYNTAX_FIELD(end_offset),
    SYNTAX_FIELD(print_file_and_line),
    {0},
};

static int syntax_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    if (cpy_exception_init(self, args, kwargs) < 0) {
        return -1;
    }
    PyMember_SetOne((char *)self, syntax_members,
                    Py_SIZE(args) == 0 ? NULL : PyTuple_GET_ITEM(args, 0));
    if (Py_SIZE(args) != 2) {
        return 0;
    }
    PyObject *details = PySequence_Tuple(PyTuple_GET_ITEM(args, 1)), *parts[6] = {NULL};
    bool parsed = details != NULL && PyArg_ParseTuple(details, "OOOO|OO", parts, parts + 1,
                                                      parts + 2, parts + 3, parts + 4, parts + 5);
    for (size_t index = 0; parsed && index < Py_ARRAY_LENGTH(parts); index++) {
        PyMember_SetOne((char *)self, &syntax_members[1 + index], parts[index]);
    }
    Py_XDECREF(details);
    return parsed ? 0 : -1;
}

static PyObject *syntax_str(PyObject *self) {
    PySyntaxErrorObject *error = (PySyntaxErrorObject *)self;
    PyObject *message = error->msg != NULL ? error->msg : Py_None, *path = error->filename;
    bool has_line = error->lineno != NULL && PyLong_CheckExact(error->lineno);
    if (path == NULL || !PyUnicode_Check(path)) {
        return PyUnicode_FromFormat(has_line ? "%S (line %S)" : "%S", message, error->lineno);
    }
    PyObject *text = PyUnicode_Substring(
        path, PyUnicode_FindChar(path, '/', 0, PY_SSIZE_T_MAX, -1) + 1, PY_SSIZE_T_MAX);
    Py_XSETREF(text, text == NULL ? NULL
                                  : PyUnicode_FromFormat(has_line ? "%S (%U, line %S)" : "%S (%U)",
                                                         message, text, error->lineno));
    return text;
}

DEFINE(SyntaxError, Exception, PySyntaxErrorObject, syntax_init, syntax_str, syntax_members);
DEFINE(IndentationError, SyntaxError, PySyntaxErrorObject, syntax_init, syntax_str, NULL);
DEFINE(TabError, IndentationError, PySyntaxErrorObject, syntax_init, syntax_str, NULL);

/* Takes over `value`. Decorating must not replace the error, so a failure is dropped. */
static void decorate(PyObject *error, const char *name, PyObject *value) {
    if (value == NULL || PyObject_SetAttrString(error, name, value) < 0) {
        PyErr_Clear();
    }
    Py_XDECREF(value);
}

void PyErr_SyntaxLocationObject(PyObject *filename, int line, int column) {
    PyObject *error = PyErr_GetRaisedException();
    decorate(error, "lineno", PyLong_FromLong(line));
    decorate(error, "offset", column >= 0 ? PyLong_FromLong(column) : Py_None);
    decorate(error, "end_lineno", PyLong_FromLong(line));
    decorate(error, "end_offset", Py_None);
    if (filename != NULL) {
        decorate(error, "filename", Py_NewRef(filename));
        decorate(error, "text", PyErr_ProgramText(PyUnicode_AsUTF8(filename), line));
    }
    if (!PyObject_TypeCheck(error, &cpy_SyntaxError)) {
        decorate(error, "msg", PyObject_Str(error));
        decorate(error, "print_file_and_line", Py_None);
    }
    PyErr_SetRaisedException(error);
}

void PyErr_SyntaxLocationEx(const char *filename, int line, int column) {
    PyObject *name = filename == NULL ? NULL : PyUnicode_DecodeFSDefault(filename);
    PyErr_SyntaxLocationObject(name, line, column);
    Py_XDECREF(name);
}

void PyErr_SyntaxLocation(const char *filename, int line) {
    PyErr_SyntaxLocationEx(filename, line, -1);
}
