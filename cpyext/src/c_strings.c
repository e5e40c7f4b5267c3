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

static bool rounds_to_zero(double value, char style, int precision) {
    return value == 0 ||
           (Py_TOLOWER(style) == 'f' && isfinite(value) && post_float_round(value, precision) == 0);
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
    post_writer_text(
        &writer, signbit(value) && !isnan(value) &&
                         !((flags & Py_DTSF_NO_NEG_0) && rounds_to_zero(value, style, precision))
                     ? "-"
                 : (flags & Py_DTSF_SIGN) ? "+"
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

unsigned long PyOS_strtoul(const char *text, char **end, int base) {
    text += strspn(text, " \t\n\r\f\v");
    int letter = *text == '0' ? Py_TOLOWER(text[1]) : 0, named = letter == 'x'   ? 16
                                                                 : letter == 'o' ? 8
                                                                 : letter == 'b' ? 2
                                                                                 : 0;
    bool has_prefix =
        named != 0 && (base == 0 || base == named) && cpy_digit_value(text[2]) < named;
    /* Without a base, a zero may be followed only by zeros. */
    int limit = has_prefix ? named : base != 0 ? base : *text == '0' ? 1 : 10;
    unsigned long value = 0;
    bool overflowed = false;
    for (text += has_prefix ? 2 : 0; limit <= 36 && cpy_digit_value(*text) < limit; text++) {
        overflowed |= __builtin_mul_overflow(value, (unsigned)limit, &value) ||
                      __builtin_add_overflow(value, (unsigned)cpy_digit_value(*text), &value);
    }
    if (end != NULL) {
        *end = (char *)text;
    }
    errno = overflowed ? ERANGE : errno;
    return overflowed ? ULONG_MAX : value;
}

long PyOS_strtol(const char *text, char **end, int base) {
    text += strspn(text, " \t\n\r\f\v");
    bool negative = *text == '-';
    unsigned long size = PyOS_strtoul(text + (negative || *text == '+'), end, base);
    if (size > (unsigned long)LONG_MAX + negative) {
        errno = ERANGE;
        return LONG_MAX;
    }
    return (long)(negative ? -size : size);
}
