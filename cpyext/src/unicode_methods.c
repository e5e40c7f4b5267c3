/* The methods of str. */
#include "internal.h"

#include "post_number.h"

#define DEFINE_CASE(name)                                                                          \
    static PyObject *str_##name(PyObject *self, PyObject *Py_UNUSED(args)) {                       \
        return cpy_str_transform(self, post_str_##name);                                           \
    }

DEFINE_CASE(lower)
DEFINE_CASE(upper)
DEFINE_CASE(swapcase)
DEFINE_CASE(capitalize)
DEFINE_CASE(title)

static PyObject *all_are(PyObject *self, int (*test)(Py_UCS4)) {
    Py_ssize_t index = 0;
    while (index < PyUnicode_GET_LENGTH(self) && test(PyUnicode_READ_CHAR(self, index))) {
        index++;
    }
    return cpy_bool(index != 0 && index == PyUnicode_GET_LENGTH(self));
}

#define DEFINE_TEST(name, test)                                                                    \
    static PyObject *str_##name(PyObject *self, PyObject *Py_UNUSED(args)) {                       \
        return all_are(self, test);                                                                \
    }

DEFINE_TEST(isalpha, Py_UNICODE_ISALPHA)
DEFINE_TEST(isalnum, Py_UNICODE_ISALNUM)
DEFINE_TEST(isdecimal, Py_UNICODE_ISDECIMAL)
DEFINE_TEST(isdigit, Py_UNICODE_ISDIGIT)
DEFINE_TEST(isspace, Py_UNICODE_ISSPACE)

static PyObject *str_isascii(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_bool(PyUnicode_IS_ASCII(self));
}

static bool is_stripped(PyObject *self, Py_ssize_t index, PyObject *points) {
    Py_UCS4 point = PyUnicode_READ_CHAR(self, index);
    return points == Py_None ? Py_UNICODE_ISSPACE(point)
                             : PyUnicode_FindChar(points, point, 0, PY_SSIZE_T_MAX, 1) >= 0;
}

/* The name says which ends are stripped. */
static PyObject *strip(PyObject *self, PyObject *args, const char *name) {
    PyObject *points = Py_None;
    if (!PyArg_UnpackTuple(args, name, 0, 1, &points)) {
        return NULL;
    }
    if (points != Py_None && !PyUnicode_Check(points)) {
        return PyErr_Format(PyExc_TypeError, "%s arg must be None or str", name);
    }
    Py_ssize_t start = 0, end = PyUnicode_GET_LENGTH(self);
    while (*name != 'r' && start < end && is_stripped(self, start, points)) {
        start++;
    }
    while (*name != 'l' && start < end && is_stripped(self, end - 1, points)) {
        end--;
    }
    return PyUnicode_Substring(self, start, end);
}

static PyObject *str_strip(PyObject *self, PyObject *args) { return strip(self, args, "strip"); }
static PyObject *str_lstrip(PyObject *self, PyObject *args) { return strip(self, args, "lstrip"); }
static PyObject *str_rstrip(PyObject *self, PyObject *args) { return strip(self, args, "rstrip"); }

typedef struct {
    PyObject *part;
    Py_ssize_t start, end;
} query;

static bool read_query(PyObject *args, const char *name, query *result) {
    char format[32] = "O|O&O&:";
    *result = (query){NULL, 0, PY_SSIZE_T_MAX};
    return PyArg_ParseTuple(args, strcat(format, name), &result->part, _PyEval_SliceIndex,
                            &result->start, _PyEval_SliceIndex, &result->end);
}

static PyObject *find(PyObject *self, PyObject *args, const char *name, bool required) {
    query wanted;
    Py_ssize_t at =
        read_query(args, name, &wanted)
            ? PyUnicode_Find(self, wanted.part, wanted.start, wanted.end, *name == 'r' ? -1 : 1)
            : -2;
    return at == -2               ? NULL
           : at == -1 && required ? PyErr_Format(PyExc_ValueError, "substring not found")
                                  : PyLong_FromSsize_t(at);
}

static PyObject *str_find(PyObject *self, PyObject *args) {
    return find(self, args, "find", false);
}
static PyObject *str_rfind(PyObject *self, PyObject *args) {
    return find(self, args, "rfind", false);
}
static PyObject *str_index(PyObject *self, PyObject *args) {
    return find(self, args, "index", true);
}
static PyObject *str_rindex(PyObject *self, PyObject *args) {
    return find(self, args, "rindex", true);
}

static PyObject *str_count(PyObject *self, PyObject *args) {
    query wanted;
    return read_query(args, "count", &wanted)
               ? cpy_size_or_error(PyUnicode_Count(self, wanted.part, wanted.start, wanted.end))
               : NULL;
}

static PyObject *match_end(PyObject *self, PyObject *args, const char *name, int direction) {
    query wanted;
    if (!read_query(args, name, &wanted)) {
        return NULL;
    }
    bool several = PyTuple_Check(wanted.part);
    for (Py_ssize_t index = 0; index < (several ? Py_SIZE(wanted.part) : 1); index++) {
        PyObject *part = several ? PyTuple_GET_ITEM(wanted.part, index) : wanted.part;
        if (!PyUnicode_Check(part)) {
            return PyErr_Format(PyExc_TypeError,
                                several ? "tuple for %s must only contain str, not %.100s"
                                        : "%s first arg must be str or a tuple of str, not %.100s",
                                name, cpy_type_name(part));
        }
        if (PyUnicode_Tailmatch(self, part, wanted.start, wanted.end, direction)) {
            return Py_True;
        }
    }
    return Py_False;
}

static PyObject *str_startswith(PyObject *self, PyObject *args) {
    return match_end(self, args, "startswith", -1);
}
static PyObject *str_endswith(PyObject *self, PyObject *args) {
    return match_end(self, args, "endswith", 1);
}

static PyObject *split(PyObject *self, PyObject *args, PyObject *kwargs, bool forward) {
    PyObject *separator = Py_None;
    Py_ssize_t limit = -1;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, forward ? "|On:split" : "|On:rsplit",
                                     (char *[]){"sep", "maxsplit", NULL}, &separator, &limit)) {
        return NULL;
    }
    if (separator != Py_None && !PyUnicode_Check(separator)) {
        return PyErr_Format(PyExc_TypeError, "must be str or None, not %.100s",
                            cpy_type_name(separator));
    }
    return (forward ? PyUnicode_Split
                    : PyUnicode_RSplit)(self, separator == Py_None ? NULL : separator, limit);
}

static PyObject *str_split(PyObject *self, PyObject *args, PyObject *kwargs) {
    return split(self, args, kwargs, true);
}
static PyObject *str_rsplit(PyObject *self, PyObject *args, PyObject *kwargs) {
    return split(self, args, kwargs, false);
}

static PyObject *str_splitlines(PyObject *self, PyObject *args, PyObject *kwargs) {
    int keep_ends = 0;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "|p:splitlines", (char *[]){"keepends", NULL},
                                       &keep_ends)
               ? PyUnicode_Splitlines(self, keep_ends)
               : NULL;
}

static PyObject *str_replace(PyObject *self, PyObject *args) {
    PyObject *part, *replacement;
    Py_ssize_t limit = -1;
    return _PyArg_CheckPositional("replace", Py_SIZE(args), 2, 3) &&
                   PyArg_ParseTuple(args, "UU|n:replace", &part, &replacement, &limit)
               ? PyUnicode_Replace(self, part, replacement, limit)
               : NULL;
}

static PyObject *str_encode(PyObject *self, PyObject *args, PyObject *kwargs) {
    const char *encoding = NULL, *errors = NULL;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "|ss:encode",
                                       (char *[]){"encoding", "errors", NULL}, &encoding, &errors)
               ? PyUnicode_AsEncodedString(self, encoding, errors)
               : NULL;
}

static PyObject *str_format(PyObject *self, PyObject *spec_text) {
    if (PyUnicode_Check(spec_text) && PyUnicode_GET_LENGTH(spec_text) == 0) {
        return PyObject_Str(self);
    }
    post_object *spec = cpy_format_spec(spec_text), *text = cpy_str_to_native(self);
    PyObject *result =
        spec == NULL ? NULL : cpy_format_result(post_format_str(text, spec), spec, self);
    post_release(text);
    return result;
}

#define METHOD(name, flags) CPY_METHOD(#name, str_##name, flags)

PyMethodDef cpy_str_methods[] = {
    CPY_METHOD("__format__", str_format, METH_O),
    CPY_METHOD("join", PyUnicode_Join, METH_O),
    CPY_METHOD("partition", PyUnicode_Partition, METH_O),
    CPY_METHOD("rpartition", PyUnicode_RPartition, METH_O),
    METHOD(capitalize, METH_NOARGS),
    METHOD(count, METH_VARARGS),
    METHOD(encode, METH_WITH_KEYWORDS),
    METHOD(endswith, METH_VARARGS),
    METHOD(find, METH_VARARGS),
    METHOD(index, METH_VARARGS),
    METHOD(isalnum, METH_NOARGS),
    METHOD(isalpha, METH_NOARGS),
    METHOD(isascii, METH_NOARGS),
    METHOD(isdecimal, METH_NOARGS),
    METHOD(isdigit, METH_NOARGS),
    METHOD(isspace, METH_NOARGS),
    METHOD(lower, METH_NOARGS),
    METHOD(lstrip, METH_VARARGS),
    METHOD(replace, METH_VARARGS),
    METHOD(rfind, METH_VARARGS),
    METHOD(rindex, METH_VARARGS),
    METHOD(rsplit, METH_WITH_KEYWORDS),
    METHOD(rstrip, METH_VARARGS),
    METHOD(split, METH_WITH_KEYWORDS),
    METHOD(splitlines, METH_WITH_KEYWORDS),
    METHOD(startswith, METH_VARARGS),
    METHOD(strip, METH_VARARGS),
    METHOD(swapcase, METH_NOARGS),
    METHOD(title, METH_NOARGS),
    METHOD(upper, METH_NOARGS),
    {0},
};
