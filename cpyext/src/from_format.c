/* PyUnicode_FromFormat and PyBytes_FromFormat. They do without the C library's printf. */
#include "internal.h"

typedef struct {
    bool left, zeros;
    Py_ssize_t width, precision; /* a precision below zero is none */
    char size;                   /* 'q' stands for "ll" */
    char conversion;
} directive;

static Py_ssize_t read_count(const char **at, va_list *arguments) {
    if (**at == '*') {
        ++*at;
        return va_arg(*arguments, int);
    }
    Py_ssize_t count = 0;
    for (; Py_ISDIGIT(**at); ++*at) {
        count = Py_MIN(count, PY_SSIZE_T_MAX / 16) * 10 + (**at - '0');
    }
    return count;
}

/* `*at` is just past the percent sign. */
static directive read_directive(const char **at, va_list *arguments) {
    directive result = {.precision = -1};
    for (; **at == '-' || **at == '0'; ++*at) {
        *(**at == '-' ? &result.left : &result.zeros) = true;
    }
    result.width = read_count(at, arguments);
    result.left |= result.width < 0;
    result.width = Py_ABS(result.width);
    if (**at == '.') {
        ++*at;
        result.precision = read_count(at, arguments);
    }
    if (**at != 0 && strchr("lztj", **at) != NULL) {
        bool doubled = (*at)[0] == 'l' && (*at)[1] == 'l';
        result.size =
            doubled || **at == 'j' || (**at != 'l' && sizeof(size_t) > sizeof(long)) ? 'q' : 'l';
        *at += 1 + doubled;
    }
    result.conversion = **at;
    *at += **at != 0;
    return result;
}

static void write_integer(post_writer *writer, directive how, uint64_t value, bool negative) {
    unsigned base = how.conversion == 'o' ? 8 : strchr("xXp", how.conversion) != NULL ? 16 : 10;
    char digits[24], *end = digits + sizeof digits, *start = end;
    do {
        *--start = (how.conversion == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[value % base];
    } while ((value /= base) != 0);
    Py_ssize_t shown = Py_MAX(end - start, how.precision);
    shown = how.zeros && !how.left ? Py_MAX(shown, how.width - negative) : shown;
    post_writer_repeat(writer, ' ', how.left ? 0 : how.width - negative - shown);
    post_writer_text(writer, negative ? "-" : "");
    post_writer_repeat(writer, '0', shown - (end - start));
    post_writer_add(writer, start, (size_t)(end - start));
    post_writer_repeat(writer, ' ', how.left ? how.width - negative - shown : 0);
}

/* False for a conversion that bytes and str do not share. */
static bool write_common(post_writer *writer, directive how, va_list *arguments) {
    switch (how.conversion) {
    case 'd':
    case 'i': {
        long long value = how.size == 'q'   ? va_arg(*arguments, long long)
                          : how.size == 'l' ? va_arg(*arguments, long)
                                            : va_arg(*arguments, int);
        write_integer(writer, how, value < 0 ? -(uint64_t)value : (uint64_t)value, value < 0);
        return true;
    }
    case 'u':
    case 'o':
    case 'x':
    case 'X':
        write_integer(writer, how,
                      how.size == 'q'   ? va_arg(*arguments, unsigned long long)
                      : how.size == 'l' ? va_arg(*arguments, unsigned long)
                                        : va_arg(*arguments, unsigned),
                      false);
        return true;
    case 'p':
        post_writer_text(writer, "0x");
        write_integer(writer, how, (uintptr_t)va_arg(*arguments, void *), false);
        return true;
    case '%':
        post_writer_text(writer, "%");
        return true;
    default:
        return false;
    }
}

/* Here the precision counts bytes or wide characters. */
static PyObject *from_c_string(directive how, const void *text) {
    return how.size != 0
               ? PyUnicode_FromWideChar(text, (Py_ssize_t)wcsnlen(text, (size_t)how.precision))
               : PyUnicode_DecodeUTF8(text,
                                      (Py_ssize_t)(how.precision < 0
                                                       ? strlen(text)
                                                       : strnlen(text, (size_t)how.precision)),
                                      "replace");
}

static PyObject *text_argument(directive how, va_list *arguments, const char *place) {
    switch (how.conversion) {
    case 'c': {
        int point = va_arg(*arguments, int);
        return point < 0 || point > 0x10FFFF
                   ? PyErr_Format(PyExc_OverflowError, "character argument not in range(0x110000)")
                   : PyUnicode_FromOrdinal(point);
    }
    case 's':
        return from_c_string(how, va_arg(*arguments, void *));
    case 'U':
        return Py_NewRef(va_arg(*arguments, PyObject *));
    case 'V': {
        PyObject *text = va_arg(*arguments, PyObject *);
        const void *fallback = va_arg(*arguments, void *);
        return text != NULL ? Py_NewRef(text) : from_c_string(how, fallback);
    }
    case 'S':
        return PyObject_Str(va_arg(*arguments, PyObject *));
    case 'R':
        return PyObject_Repr(va_arg(*arguments, PyObject *));
    case 'A':
        return PyObject_ASCII(va_arg(*arguments, PyObject *));
    default:
        return PyErr_Format(PyExc_SystemError, "invalid format string: %s", place);
    }
}

/* Takes over `text`, which may be null. */
static bool write_padded(post_writer *writer, directive how, PyObject *text) {
    if (text != NULL && how.precision >= 0) {
        Py_SETREF(text, PyUnicode_Substring(text, 0, how.precision));
    }
    Py_ssize_t padding = text == NULL ? 0 : how.width - PyUnicode_GET_LENGTH(text);
    post_writer_repeat(writer, ' ', how.left ? 0 : padding);
    bool written = cpy_write_owned(writer, text);
    post_writer_repeat(writer, ' ', how.left ? padding : 0);
    return written;
}

PyObject *PyUnicode_FromFormatV(const char *format, va_list given) {
    post_writer writer;
    post_writer_start(&writer);
    va_list arguments;
    va_copy(arguments, given);
    bool succeeded = true;
    while (succeeded && *format != 0) {
        const char *place = format++;
        if (*place == '%') {
            directive how = read_directive(&format, &arguments);
            succeeded = write_common(&writer, how, &arguments) ||
                        write_padded(&writer, how, text_argument(how, &arguments, place));
        } else if ((uint8_t)*place < 0x80) {
            while (*format != '%' && (uint8_t)(*format - 1) < 0x7F) {
                format++;
            }
            post_writer_add(&writer, place, (size_t)(format - place));
        } else {
            succeeded = PyErr_Format(PyExc_ValueError,
                                     "PyUnicode_FromFormatV() expects an ASCII-encoded format "
                                     "string, got a non-ASCII byte: 0x%02x",
                                     (uint8_t)*place);
        }
    }
    va_end(arguments);
    return cpy_writer_finish(&writer, succeeded);
}

PyObject *PyUnicode_FromFormat(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyObject *text = PyUnicode_FromFormatV(format, arguments);
    va_end(arguments);
    return text;
}

/* Widths are ignored, and an unknown directive ends the formatting. */
static bool write_bytes(post_writer *writer, const char *format, va_list *arguments) {
    while (*format != 0) {
        const char *place = format++;
        if (*place != '%') {
            post_writer_byte(writer, *place);
            continue;
        }
        directive how = read_directive(&format, arguments);
        if (how.conversion == 's') {
            const char *text = va_arg(*arguments, char *);
            post_writer_add(writer, text,
                            how.precision > 0 ? strnlen(text, (size_t)how.precision)
                                              : strlen(text));
        } else if (how.conversion == 'c') {
            int byte = va_arg(*arguments, int);
            if (byte < 0 || byte > 255) {
                return PyErr_Format(
                    PyExc_OverflowError,
                    "PyBytes_FromFormatV(): %%c format expects an integer in range [0; 255]");
            }
            post_writer_byte(writer, byte);
        } else if (!write_common(writer,
                                 (directive){.size = how.size, .conversion = how.conversion},
                                 arguments)) {
            post_writer_text(writer, place);
            break;
        }
    }
    return true;
}

PyObject *PyBytes_FromFormatV(const char *format, va_list given) {
    post_writer writer;
    post_writer_start(&writer);
    va_list arguments;
    va_copy(arguments, given);
    PyObject *bytes = cpy_writer_finish_bytes(&writer, write_bytes(&writer, format, &arguments));
    va_end(arguments);
    return bytes;
}

PyObject *PyBytes_FromFormat(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyObject *bytes = PyBytes_FromFormatV(format, arguments);
    va_end(arguments);
    return bytes;
}
