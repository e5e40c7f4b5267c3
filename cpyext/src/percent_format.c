/* The `%` operator of str, bytes and bytearray. */
#include "long.h"
#include "text.h"

typedef struct {
    cpy_text format;
    Py_ssize_t at, used;
    PyObject *args;    /* a tuple, or the one argument */
    PyObject *mapping; /* null unless the argument can be one */
    PyObject *named;   /* the value of the current `%(key)` */
    post_writer writer;
} formatter;

typedef struct {
    bool left, alternate, zeros;
    char sign; /* before what is not negative, or zero */
    Py_ssize_t width, precision;
    Py_UCS4 conversion;
} directive;

static Py_UCS4 peek(formatter *state) {
    return state->at < state->format.length ? cpy_text_at(&state->format, state->at) : 0;
}

static bool take(formatter *state, Py_UCS4 wanted) {
    bool taken = peek(state) == wanted;
    state->at += taken;
    return taken;
}

static Py_ssize_t argument_count(formatter *state) {
    return PyTuple_Check(state->args) ? Py_SIZE(state->args) : 1;
}

/* Borrowed. */
static PyObject *next_argument(formatter *state) {
    if (state->named != NULL || state->used >= argument_count(state)) {
        return state->named != NULL
                   ? state->named
                   : PyErr_Format(PyExc_TypeError, "not enough arguments for format string");
    }
    state->used++;
    return PyTuple_Check(state->args) ? PyTuple_GET_ITEM(state->args, state->used - 1)
                                      : state->args;
}

static bool read_key(formatter *state) {
    if (state->mapping == NULL) {
        return PyErr_Format(PyExc_TypeError, "format requires a mapping");
    }
    Py_ssize_t start = state->at;
    for (int depth = 1; depth > 0; state->at++) {
        if (state->at == state->format.length) {
            return PyErr_Format(PyExc_ValueError, "incomplete format key");
        }
        depth += (peek(state) == '(') - (peek(state) == ')');
    }
    PyObject *key = cpy_text_slice(&state->format, start, state->at - 1);
    state->named = key == NULL ? NULL : PyObject_GetItem(state->mapping, key);
    state->used = argument_count(state);
    Py_XDECREF(key);
    return state->named != NULL;
}

static bool read_count(formatter *state, Py_ssize_t *count, const char *noun) {
    *count = 0;
    if (take(state, '*')) {
        PyObject *given = next_argument(state);
        *count = given == NULL         ? -1
                 : PyLong_Check(given) ? _PyLong_AsInt(given)
                                       : cpy_fail(PyExc_TypeError, "* wants int");
        return !PyErr_Occurred();
    }
    for (; peek(state) >= '0' && peek(state) <= '9'; state->at++) {
        if (*count >= INT_MAX / 10) {
            return PyErr_Format(PyExc_ValueError, "%s too big", noun);
        }
        *count = *count * 10 + (Py_ssize_t)peek(state) - '0';
    }
    return true;
}

static bool read_directive(formatter *state, directive *how) {
    *how = (directive){.precision = -1};
    if (take(state, '(') && !read_key(state)) {
        return false;
    }
    for (Py_UCS4 flag; (flag = peek(state)) != 0 && flag < 0x80 && strchr("-+ #0", (int)flag);
         state->at++) {
        how->left |= flag == '-';
        how->alternate |= flag == '#';
        how->zeros |= flag == '0';
        how->sign = flag == '+' || (flag == ' ' && how->sign == 0) ? (char)flag : how->sign;
    }
    if (!read_count(state, &how->width, "width")) {
        return false;
    }
    how->left |= how->width < 0;
    how->width = Py_ABS(how->width);
    if (take(state, '.')) {
        if (!read_count(state, &how->precision, state->format.is_str ? "precision" : "prec")) {
            return false;
        }
        how->precision = Py_MAX(how->precision, 0);
    }
    (void)(take(state, 'h') || take(state, 'l') || take(state, 'L'));
    how->conversion = peek(state);
    return state->at++ < state->format.length ||
           PyErr_Format(PyExc_ValueError, "incomplete format");
}

/* Takes over `digits`, a str that may start with a minus sign or be null. */
static bool write_number(post_writer *writer, directive how, PyObject *digits, const char *prefix,
                         Py_ssize_t least) {
    if (digits == NULL) {
        return false;
    }
    const char *text = PyUnicode_AsUTF8(digits);
    char sign[] = {*text == '-' ? *text++ : how.sign, 0};
    Py_ssize_t size = (Py_ssize_t)strlen(text), zeros = Py_MAX(least - size, 0),
               padding = how.width - size - zeros - (Py_ssize_t)(strlen(sign) + strlen(prefix));
    post_writer_repeat(writer, ' ', how.left || how.zeros ? 0 : padding);
    post_writer_text(writer, sign);
    post_writer_text(writer, prefix);
    post_writer_repeat(writer, '0', zeros + (how.zeros && !how.left ? Py_MAX(padding, 0) : 0));
    post_writer_text(writer, text);
    post_writer_repeat(writer, ' ', how.left ? padding : 0);
    Py_DECREF(digits);
    return true;
}

static bool write_integer(formatter *state, directive how, PyObject *value) {
    bool is_decimal = strchr("diu", (int)how.conversion) != NULL;
    PyObject *number =
        is_decimal && PyNumber_Check(value) ? PyNumber_Long(value) : PyNumber_Index(value);
    if (number == NULL && cpy_catch(PyExc_TypeError)) {
        return PyErr_Format(PyExc_TypeError, "%%%c format: %s is required, not %.200s",
                            how.conversion == 'i' && !state->format.is_str ? 'd'
                                                                           : (int)how.conversion,
                            is_decimal ? "a real number" : "an integer", cpy_type_name(value));
    }
    char prefix[] = {'0', is_decimal ? 'd' : (char)how.conversion, 0};
    PyObject *spec = number == NULL ? NULL : PyUnicode_InternFromString(prefix + 1);
    Py_XSETREF(number, spec == NULL ? NULL : cpy_long_format(number, spec));
    return write_number(&state->writer, how, number, how.alternate && !is_decimal ? prefix : "",
                        how.precision);
}

static bool write_float(formatter *state, directive how, PyObject *value) {
    double number = PyFloat_AsDouble(value);
    if (number == -1 && PyErr_Occurred()) {
        return !state->format.is_str &&
               PyErr_Format(PyExc_TypeError, "float argument required, not %.200s",
                            cpy_type_name(value));
    }
    char *text = PyOS_double_to_string(number, (char)how.conversion,
                                       how.precision < 0 ? 6 : (int)how.precision,
                                       how.alternate ? Py_DTSF_ALT : 0, NULL);
    PyObject *digits = text == NULL ? NULL : PyUnicode_FromString(text);
    PyMem_Free(text);
    return write_number(&state->writer, how, digits, "", 0);
}

static PyObject *character(PyObject *value, bool is_str) {
    if ((is_str ? PyUnicode_Check(value) : PyBytes_Check(value) || PyByteArray_Check(value)) &&
        cpy_text_of(value).length == 1) {
        return Py_NewRef(value);
    }
    if (!PyIndex_Check(value)) {
        return PyErr_Format(PyExc_TypeError,
                            is_str ? "%%c requires int or char"
                                   : "%%c requires an integer in range(256) or a single byte");
    }
    Py_ssize_t point = PyNumber_AsSsize_t(value, NULL);
    if (point < 0 || point > (is_str ? 0x10FFFF : 0xFF)) {
        return PyErr_Occurred() ? NULL
                                : PyErr_Format(PyExc_OverflowError, "%%c arg not in range(%s)",
                                               is_str ? "0x110000" : "256");
    }
    return is_str ? PyUnicode_FromOrdinal((int)point)
                  : PyBytes_FromStringAndSize(&(char){(char)point}, 1);
}

static PyObject *as_bytes(PyObject *value) {
    return PyObject_CheckBuffer(value) ||
                   cpy_type_lookup(Py_TYPE(value), CPY_NAME("__bytes__")) != NULL
               ? PyObject_Bytes(value)
               : PyErr_Format(PyExc_TypeError,
                              "%%b requires a bytes-like object, or an object that implements "
                              "__bytes__, not '%.100s'",
                              cpy_type_name(value));
}

static bool write_value(formatter *state, directive how, PyObject *value) {
    bool is_str = state->format.is_str;
    int letter = how.conversion != 0 && how.conversion < 0x80 ? (int)how.conversion : '?';
    if (strchr("diuoxXeEfFgG", letter) != NULL) {
        return (strchr("diuoxX", letter) != NULL ? write_integer : write_float)(state, how, value);
    }
    if (strchr(is_str ? "srac" : "sracb", letter) == NULL) {
        return PyErr_Format(
            PyExc_ValueError, "unsupported format character '%c' (0x%x) at index %zd",
            letter >= 31 && letter <= 126 ? letter : '?', how.conversion, state->at - 1);
    }
    value = letter == 'c'                                 ? character(value, is_str)
            : letter == 'a' || (letter == 'r' && !is_str) ? PyObject_ASCII(value)
            : letter == 'r'                               ? PyObject_Repr(value)
            : is_str                                      ? PyObject_Str(value)
                                                          : as_bytes(value);
    if (value != NULL) {
        cpy_text text = cpy_text_of(value);
        Py_ssize_t shown =
            how.precision >= 0 && letter != 'c' ? Py_MIN(how.precision, text.length) : text.length;
        post_writer_repeat(&state->writer, ' ', how.left ? 0 : how.width - shown);
        cpy_text_write(&state->writer, &text, 0, shown);
        post_writer_repeat(&state->writer, ' ', how.left ? how.width - shown : 0);
    }
    return cpy_status(value) == 0;
}

PyObject *cpy_percent_format(PyObject *format, PyObject *args) {
    if (PyByteArray_Check(format)) {
        /* A copy, since converting an argument could resize it. */
        return cpy_then(cpy_then_with(PyBytes_FromObject(format), cpy_percent_format, args),
                        PyByteArray_FromObject);
    }
    formatter state = {.format = cpy_text_of(format), .args = args};
    bool is_plain = PyTuple_Check(args) || PyUnicode_Check(args) ||
                    (!state.format.is_str && (PyBytes_Check(args) || PyByteArray_Check(args)));
    state.mapping = PyMapping_Check(args) && !is_plain ? args : NULL;
    post_writer_start(&state.writer);
    bool succeeded = true;
    while (succeeded && state.at < state.format.length) {
        if (!take(&state, '%') || peek(&state) == '%') {
            cpy_text_write(&state.writer, &state.format, state.at, state.at + 1);
            state.at++;
            continue;
        }
        directive how;
        PyObject *value = read_directive(&state, &how) ? next_argument(&state) : NULL;
        succeeded = value != NULL && write_value(&state, how, value);
        Py_CLEAR(state.named);
    }
    if (succeeded && state.used < argument_count(&state) && state.mapping == NULL) {
        succeeded =
            PyErr_Format(PyExc_TypeError, "not all arguments converted during %s formatting",
                         state.format.is_str ? "string" : "bytes");
    }
    return cpy_text_finish(&state.format, &state.writer, succeeded);
}

PyObject *PyUnicode_Format(PyObject *format, PyObject *args) {
    return format == NULL || args == NULL ? cpy_bad_call()
           : cpy_require_str(format) < 0  ? NULL
                                          : cpy_percent_format(format, args);
}
