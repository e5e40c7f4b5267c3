/* Py_BuildValue. After a failure it goes on, so that every `N` unit is released. */
#include "internal.h"

typedef struct {
    const char *at;
    va_list values;
    bool sized;
    PyObject *error; /* the first one */
} builder;

#define VALUE(type) va_arg(state->values, type)

static PyObject *build_unit(builder *state);

PyObject *cpy_refuse_unsized(void) {
    return PyErr_Format(PyExc_SystemError,
                        "PY_SSIZE_T_CLEAN macro must be defined for '#' formats");
}

static bool is_separator(char c) { return c == ' ' || c == '\t' || c == ',' || c == ':'; }

/* How many units come before the bracket that closes this level, or -1 if that is not `end`. */
static Py_ssize_t count_units(const char *at, char end) {
    Py_ssize_t count = 0;
    for (int level = 0; level > 0 || *at != end; at++) {
        count += level == 0 && !is_separator(*at) && *at != '#' && *at != '&';
        level +=
            (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        if (*at == 0 || level < 0) {
            return cpy_fail(PyExc_SystemError, "unmatched paren in format");
        }
    }
    return count;
}

static void note_failure(builder *state) {
    PyObject *error = PyErr_GetRaisedException();
    if (state->error == NULL) {
        state->error = error;
    } else {
        Py_XDECREF(error);
    }
}

static PyObject *build_items(builder *state, char end) {
    Py_ssize_t count = count_units(state->at, end);
    PyObject *items = count < 0 ? NULL : end == ']' ? PyList_New(count) : PyTuple_New(count);
    for (Py_ssize_t index = 0; index < count; index++) {
        PyObject *item = build_unit(state);
        if (item != NULL && items != NULL) {
            PySequence_Fast_GET_ITEM(items, index) = item;
        } else {
            note_failure(state);
            Py_XDECREF(item);
            Py_CLEAR(items);
        }
    }
    while (is_separator(*state->at)) {
        state->at++;
    }
    state->at += *state->at != 0;
    return items;
}

static PyObject *build_dict(builder *state) {
    PyObject *items = build_items(state, '}');
    PyObject *dict = items == NULL             ? NULL
                     : Py_SIZE(items) % 2 != 0 ? PyErr_Format(PyExc_SystemError, "Bad dict format")
                                               : PyDict_New();
    for (Py_ssize_t index = 0; dict != NULL && index < Py_SIZE(items); index += 2) {
        if (PyDict_SetItem(dict, PyTuple_GET_ITEM(items, index),
                           PyTuple_GET_ITEM(items, index + 1)) < 0) {
            Py_CLEAR(dict);
        }
    }
    Py_XDECREF(items);
    return dict;
}

static PyObject *build_text(builder *state, char unit) {
    const void *text = VALUE(void *);
    Py_ssize_t size = -1;
    if (*state->at == '#') {
        state->at++;
        if (!state->sized) {
            (void)VALUE(int);
            return cpy_refuse_unsized();
        }
        size = VALUE(Py_ssize_t);
    }
    if (text == NULL || unit == 'u') {
        return text == NULL ? Py_None : PyUnicode_FromWideChar(text, Py_MAX(size, -1));
    }
    return (unit == 'y' ? PyBytes_FromStringAndSize : PyUnicode_FromStringAndSize)(
        text, size < 0 ? (Py_ssize_t)strlen(text) : size);
}

static PyObject *build_object(builder *state, char unit) {
    if (*state->at == '&') {
        typedef PyObject *(*converter)(void *);
        state->at++;
        converter convert = VALUE(converter);
        return convert(VALUE(void *));
    }
    PyObject *object = VALUE(PyObject *);
    if (object == NULL && !PyErr_Occurred()) {
        PyErr_SetString(PyExc_SystemError, "NULL object passed to Py_BuildValue");
    }
    return unit == 'N' ? object : Py_XNewRef(object);
}

static PyObject *build_unit(builder *state) {
    while (is_separator(*state->at)) {
        state->at++;
    }
    char unit = *state->at;
    state->at += unit != 0;
    switch (unit) {
    case '(':
        return build_items(state, ')');
    case '[':
        return build_items(state, ']');
    case '{':
        return build_dict(state);
    case 'b':
    case 'B':
    case 'h':
    case 'i':
        return PyLong_FromLong(VALUE(int));
    case 'H':
    case 'I':
        return PyLong_FromUnsignedLong(VALUE(unsigned));
    case 'l':
        return PyLong_FromLong(VALUE(long));
    case 'k':
        return PyLong_FromUnsignedLong(VALUE(unsigned long));
    case 'L':
        return PyLong_FromLongLong(VALUE(long long));
    case 'K':
        return PyLong_FromUnsignedLongLong(VALUE(unsigned long long));
    case 'n':
        return PyLong_FromSsize_t(VALUE(Py_ssize_t));
    case 'f':
    case 'd':
        return PyFloat_FromDouble(VALUE(double));
    case 'D':
        return PyComplex_FromCComplex(*VALUE(Py_complex *));
    case 'c':
        return PyBytes_FromStringAndSize(&(char){(char)VALUE(int)}, 1);
    case 'C':
        return PyUnicode_FromOrdinal(VALUE(int));
    case 's':
    case 'z':
    case 'U':
    case 'y':
    case 'u':
        return build_text(state, unit);
    case 'N':
    case 'O':
    case 'S':
        return build_object(state, unit);
    default:
        return PyErr_Format(PyExc_SystemError, "bad format char passed to Py_BuildValue");
    }
}

PyObject *cpy_build_value(const char *format, va_list values, bool sized) {
    Py_ssize_t count = count_units(format, 0);
    if (count <= 0) {
        return count < 0 ? NULL : Py_None;
    }
    builder state = {.at = format, .sized = sized};
    va_copy(state.values, values);
    PyObject *result = count == 1 ? build_unit(&state) : build_items(&state, 0);
    va_end(state.values);
    if (state.error != NULL) {
        PyErr_SetRaisedException(state.error);
    }
    return result;
}

#define DEFINE_BUILDERS(build, build_from_list, sized)                                             \
    PyObject *build_from_list(const char *format, va_list values) {                                \
        return cpy_build_value(format, values, sized);                                             \
    }                                                                                              \
    PyObject *build(const char *format, ...) {                                                     \
        va_list values;                                                                            \
        va_start(values, format);                                                                  \
        PyObject *result = cpy_build_value(format, values, sized);                                 \
        va_end(values);                                                                            \
        return result;                                                                             \
    }

DEFINE_BUILDERS(Py_BuildValue, Py_VaBuildValue, false)
DEFINE_BUILDERS(_Py_BuildValue_SizeT, _Py_VaBuildValue_SizeT, true)
