/* Arguments that come as a vector, parsed as the output of Argument Clinic asks. */
#define PY_SSIZE_T_CLEAN
#include "internal.h"

int _PyArg_NoKwnames(const char *name, PyObject *names) {
    return names == NULL || Py_SIZE(names) == 0 ||
           PyErr_Format(PyExc_TypeError, "%s() takes no keyword arguments", name);
}

int _PyArg_NoPositional(const char *name, PyObject *args) {
    return args == NULL || Py_SIZE(args) == 0 ||
           PyErr_Format(PyExc_TypeError, "%.200s() takes no positional arguments", name);
}

void _PyArg_BadArgument(const char *name, const char *which, const char *expected,
                        PyObject *argument) {
    PyErr_Format(PyExc_TypeError, "%.200s() %.200s must be %.50s, not %.50s", name, which, expected,
                 argument == Py_None ? "None" : cpy_type_name(argument));
}

int _Py_convert_optional_to_ssize_t(PyObject *object, void *result) {
    Py_ssize_t value =
        object == Py_None ? *(Py_ssize_t *)result
        : PyIndex_Check(object)
            ? PyNumber_AsSsize_t(object, PyExc_OverflowError)
            : cpy_fail(PyExc_TypeError, "argument should be integer or None, not '%.200s'",
                       cpy_type_name(object));
    *(Py_ssize_t *)result = value;
    return value != -1 || !PyErr_Occurred();
}

/* The caller's vector keeps alive what the targets borrow. */
static int parse_vector(PyObject *const *args, Py_ssize_t count, PyObject *names,
                        const char *format, const char *const *keywords, va_list targets) {
    PyObject *tuple = cpy_tuple_from_array(args, count), *kwargs = NULL;
    int parsed = tuple != NULL &&
                 (names == NULL || (kwargs = _PyStack_AsDict(args + count, names)) != NULL) &&
                 (keywords == NULL ? PyArg_VaParse(tuple, format, targets)
                                   : PyArg_VaParseTupleAndKeywords(tuple, kwargs, format,
                                                                   (char **)keywords, targets));
    Py_XDECREF(tuple);
    Py_XDECREF(kwargs);
    return parsed;
}

int _PyArg_ParseStack(PyObject *const *args, Py_ssize_t count, const char *format, ...) {
    va_list targets;
    va_start(targets, format);
    int parsed = parse_vector(args, count, NULL, format, NULL, targets);
    va_end(targets);
    return parsed;
}

int _PyArg_ParseStackAndKeywords(PyObject *const *args, Py_ssize_t count, PyObject *names,
                                 _PyArg_Parser *parser, ...) {
    va_list targets;
    va_start(targets, parser);
    int parsed = parse_vector(args, count, names, parser->format, parser->keywords, targets);
    va_end(targets);
    return parsed;
}

int _PyArg_ParseTupleAndKeywordsFast(PyObject *args, PyObject *kwargs, _PyArg_Parser *parser, ...) {
    va_list targets;
    va_start(targets, parser);
    int parsed = PyArg_VaParseTupleAndKeywords(args, kwargs, parser->format,
                                               (char **)parser->keywords, targets);
    va_end(targets);
    return parsed;
}

/* Steps through keyword arguments in either form. */
static bool next_keyword(PyObject *kwargs, PyObject *names, PyObject *const *values,
                         Py_ssize_t *position, PyObject **name, PyObject **value) {
    if (kwargs != NULL || names == NULL || *position == Py_SIZE(names)) {
        return kwargs != NULL && PyDict_Next(kwargs, position, name, value);
    }
    *name = PyTuple_GET_ITEM(names, *position);
    *value = values[(*position)++];
    return true;
}

static PyObject *wrong_count(const char *name, const char *relation, int bound, Py_ssize_t given) {
    return bound == 0
               ? PyErr_Format(PyExc_TypeError, "%.200s() takes no positional arguments", name)
               : PyErr_Format(PyExc_TypeError,
                              "%.200s() takes %s %d positional argument%s (%zd given)", name,
                              relation, bound, bound == 1 ? "" : "s", given);
}

PyObject *const *_PyArg_UnpackKeywords(PyObject *const *args, Py_ssize_t count, PyObject *kwargs,
                                       PyObject *names, _PyArg_Parser *parser, int least, int most,
                                       int required_keywords, PyObject **buffer) {
    const char *function = parser->fname, *const *keywords = parser->keywords;
    int total = 0, unnamed = 0;
    for (; keywords[total] != NULL; total++) {
        unnamed += *keywords[total] == 0;
        buffer[total] = total < count ? args[total] : NULL;
    }
    Py_ssize_t given = count + (kwargs != NULL  ? PyDict_GET_SIZE(kwargs)
                                : names != NULL ? Py_SIZE(names)
                                                : 0);
    int least_unnamed = Py_MIN(unnamed, least);
    if (given > total) {
        PyErr_Format(PyExc_TypeError, "%.200s() takes at most %d %sargument%s (%zd given)",
                     function, total, count == 0 ? "keyword " : "", total == 1 ? "" : "s", given);
        return NULL;
    }
    if (count > most || count < least_unnamed) {
        count > most ? wrong_count(function, least < most ? "at most" : "exactly", most, count)
                     : wrong_count(function, least_unnamed < most ? "at least" : "exactly",
                                   least_unnamed, count);
        return NULL;
    }
    PyObject *name, *value, *stray = NULL;
    int repeated = -1;
    for (Py_ssize_t position = 0; next_keyword(kwargs, names, args == NULL ? NULL : args + count,
                                               &position, &name, &value);) {
        int index = unnamed;
        while (index < total &&
               !(PyUnicode_Check(name) && _PyUnicode_EqualToASCIIString(name, keywords[index]))) {
            index++;
        }
        if (index == total) {
            stray = stray != NULL ? stray : name;
        } else if (index < count) {
            repeated = index;
        } else {
            buffer[index] = value;
        }
    }
    for (int index = 0; index < total; index++) {
        if (buffer[index] == NULL &&
            (index < least || (index >= most && index < most + required_keywords))) {
            PyErr_Format(PyExc_TypeError, "%.200s() missing required argument '%s' (pos %d)",
                         function, keywords[index], index + 1);
            return NULL;
        }
    }
    if (repeated >= 0) {
        PyErr_Format(PyExc_TypeError,
                     "argument for %.200s() given by name ('%s') and position (%d)", function,
                     keywords[repeated], repeated + 1);
    } else if (stray != NULL) {
        PyErr_Format(PyExc_TypeError, "'%S' is an invalid keyword argument for %.200s()", stray,
                     function);
    }
    return repeated >= 0 || stray != NULL ? NULL : buffer;
}
