/* The PyOS functions on C strings. */
#include "internal.h"

#include "post_number.h"

double PyOS_string_to_double(const char *text, char **end, PyObject *overflow_error) {
    double value;
    size_t size = post_parse_float(text, strspn(text, "+-.0123456789eEiInNfFtTyYaA"), &value);
    if (end != NULL) {
        *end = (char *)text + size;
    }
    if (size == 0 || (end == NULL && text[size] != 0)) {
        return cpy_fail(PyExc_ValueError, "could not convert string to float: '%.200s'", text);
    }
    if (overflow_error != NULL && isinf(value) && !Py_ISALPHA(text[size - 1])) {
        return cpy_fail(overflow_error, "value too large to convert to float: '%.200s'", text);
    }
    return value;
}

char *PyOS_double_to_string(double value, char style, int precision, int flags, int *kind) {
    if (style == 0 || strchr("eEfFgGr", style) == NULL) {
        return (char *)cpy_bad_call();
    }
    if (kind != NULL) {
        *kind = isnan(value) ? Py_DTST_NAN : isinf(value) ? Py_DTST_INFINITE : Py_DTST_FINITE;
    }
    post_writer writer;
    post_writer_start(&writer);
    post_writer_text(&writer, signbit(value) && !isnan(value) ? "-"
                              : (flags & Py_DTSF_SIGN)        ? "+"
                                                              : "");
    post_write_float(&writer, value, style, precision,
                     ((flags & Py_DTSF_ADD_DOT_0) ? POST_FLOAT_DOT_ZERO : 0) |
                         ((flags & Py_DTSF_ALT) ? POST_FLOAT_ALTERNATE : 0));
    post_writer_byte(&writer, 0);
    char *text = PyMem_Malloc(writer.size);
    text = text == NULL ? (char *)PyErr_NoMemory() : memcpy(text, writer.data, writer.size);
    post_writer_discard(&writer);
    return text;
}

int PyOS_vsnprintf(char *target, size_t size, const char *format, va_list arguments) {
    return vsnprintf(target, size, format, arguments);
}

int PyOS_snprintf(char *target, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int written = vsnprintf(target, size, format, arguments);
    va_end(arguments);
    return written;
}

int PyOS_strnicmp(const char *a, const char *b, Py_ssize_t size) {
    for (; size > 0; size--, a++, b++) {
        if (*a == 0 || Py_TOLOWER(*a) != Py_TOLOWER(*b)) {
            return Py_TOLOWER(*a) - Py_TOLOWER(*b);
        }
    }
    return 0;
}

int PyOS_stricmp(const char *a, const char *b) { return PyOS_strnicmp(a, b, PY_SSIZE_T_MAX); }
