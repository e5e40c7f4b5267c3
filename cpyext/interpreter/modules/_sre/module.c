/* The module. ../../python/re/_compiler.py hands it a pattern's text, in place of CPython's code.
 */
#include "sre.h"

#define MODULE PyObject *Py_UNUSED(module)

static bool read_names(sre_pattern *pattern) {
    PyObject *listed = cpy_str_from_native(post_re_names(pattern->program));
    PyObject *names = listed == NULL ? NULL : PyUnicode_Split(listed, CPY_NAME(" "), -1);
    bool is_read = names != NULL && (pattern->numbers = PyDict_New()) != NULL &&
                   (pattern->names = PyTuple_New(pattern->groups + 1)) != NULL;
    for (Py_ssize_t group = 0; is_read && group <= pattern->groups; group++) {
        PyObject *name = group == 0 ? NULL : PyList_GET_ITEM(names, group - 1);
        bool is_named = name != NULL && PyUnicode_GET_LENGTH(name) != 0;
        ITEM(pattern->names, group) = is_named ? Py_NewRef(name) : Py_None;
        is_read = !is_named || cpy_set_owned(pattern->numbers, PyUnicode_AsUTF8(name),
                                             PyLong_FromSsize_t(group)) == 0;
    }
    Py_XDECREF(listed);
    Py_XDECREF(names);
    return is_read;
}

/* A pattern, or else the kind, the message and the position of what is wrong with it. */
static PyObject *compile(MODULE, PyObject *args) {
    PyObject *source, *shown = NULL;
    int flags;
    if (!PyArg_ParseTuple(args, "Oi|O:compile", &source, &flags, &shown)) {
        return NULL;
    }
    bool is_text = PyUnicode_Check(source);
    PyObject *bytes =
        is_text ? cpy_encode(source, NULL, "surrogatepass") : PyBytes_FromObject(source);
    if (bytes == NULL) {
        return NULL;
    }
    post_object *text = post_bytes_from_memory(PyBytes_AS_STRING(bytes), (size_t)Py_SIZE(bytes));
    Py_DECREF(bytes);
    if (text == NULL) {
        return PyErr_NoMemory();
    }
    post_object *program = post_re_compile(text, post_bytes_size(text), is_text, flags);
    post_release(text);
    if (program == NULL) {
        return Py_BuildValue("LNL", (long long)post_re_problem_kind(),
                             cpy_str_from_native(post_re_take_message()),
                             (long long)post_re_problem_position());
    }
    sre_pattern *pattern = (sre_pattern *)PyType_GenericAlloc(&sre_pattern_type, 0);
    if (pattern == NULL) {
        post_release(program);
        return NULL;
    }
    pattern->source = Py_NewRef(shown ?: source);
    pattern->program = program;
    pattern->groups = (Py_ssize_t)post_re_groups(program);
    pattern->flags = (int)post_re_flags(program);
    if (!read_names(pattern)) {
        Py_CLEAR(pattern);
    }
    return (PyObject *)pattern;
}

static PyObject *template(MODULE, PyObject *args) {
    PyObject *pattern, *items;
    return PyArg_ParseTuple(args, "OO:template", &pattern, &items) ? PySequence_Tuple(items) : NULL;
}

PyObject *cpy_init__sre(void) {
    static PyMethodDef functions[] = {CPY_METHOD("compile", compile, METH_VARARGS),
                                      CPY_METHOD("template", template, METH_VARARGS),
                                      {0}};
    return cpy_with_names(cpy_stand_in("_sre", functions),
                          Py_BuildValue("{sksi}", "MAXREPEAT", (unsigned long)UINT32_MAX,
                                        "MAXGROUPS", INT32_MAX / 2));
}
