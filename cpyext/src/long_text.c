/* int to and from text. */
#include "long.h"

#include "post_number.h"

/* Decimal conversion takes quadratic time, so CPython limits it. */
enum { DECIMAL_DIGITS_MAX = 4300, CHUNK_DIGITS = 9, CHUNK = 1000000000 };

static PyObject *too_many_digits(const char *format, Py_ssize_t count) {
    PyObject *detail = PyUnicode_FromFormat(format, count);
    if (detail != NULL) {
        PyErr_Format(PyExc_ValueError,
                     "Exceeds the limit (%d digits) for integer string conversion%U; use "
                     "sys.set_int_max_str_digits() to increase the limit",
                     DECIMAL_DIGITS_MAX, detail);
        Py_DECREF(detail);
    }
    return NULL;
}

static PyObject *decimal_digits(PyObject *number) {
    /* Each decimal digit takes between three and four bits. */
    enum { BITS_MAX = 4 * DECIMAL_DIGITS_MAX };
    if (_PyLong_NumBits(number) > BITS_MAX) {
        return too_many_digits("", 0);
    }
    digit rest[BITS_MAX / PyLong_SHIFT + 1];
    char text[BITS_MAX / 3 + CHUNK_DIGITS], *end = text + sizeof text, *start = end;
    Py_ssize_t size = long_size(number);
    memcpy(rest, long_digits(number), (size_t)size * sizeof(digit));
    do {
        digit chunk = cpy_digits_divide(rest, size, CHUNK);
        size -= size > 0 && rest[size - 1] == 0;
        for (int count = 0; count < CHUNK_DIGITS; count++, chunk /= 10) {
            *--start = (char)('0' + chunk % 10);
        }
    } while (size > 0);
    while (start < end - 1 && *start == '0') {
        start++;
    }
    return end - start > DECIMAL_DIGITS_MAX ? too_many_digits("", 0)
                                            : PyUnicode_FromStringAndSize(start, end - start);
}

/* The magnitude, for a format type among "dnboxX". */
static PyObject *digits_for(PyObject *number, int type) {
    if (type == 'd' || type == 'n') {
        return decimal_digits(number);
    }
    size_t width = type == 'b'   ? 1
                   : type == 'o' ? 3
                                 : 4,
           count = (_PyLong_NumBits(number) + width - 1) / width;
    const char *alphabet = type == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    PyObject *text = PyUnicode_New((Py_ssize_t)count, 127);
    for (size_t index = 0; text != NULL && index < count; index++) {
        PyUnicode_1BYTE_DATA(text)[count - 1 - index] =
            (Py_UCS1)alphabet[cpy_long_bits_at(number, index * width) & ((1u << width) - 1)];
    }
    return text;
}

PyObject *cpy_long_repr(PyObject *number) {
    uint64_t magnitude;
    bool negative = long_is_negative(number);
    if (cpy_long_magnitude(number, &magnitude)) {
        char text[POST_DECIMAL_MAX + 1] = "-";
        size_t size = negative + post_decimal_size(magnitude);
        post_write_decimal(text + size, magnitude);
        return cpy_str_from_utf8((uint8_t *)text, size);
    }
    PyObject *text = decimal_digits(number);
    if (text != NULL && negative) {
        Py_SETREF(text, PyUnicode_FromFormat("-%U", text));
    }
    return text;
}

/* The parts of a valid integer spec: [[fill]align][sign][#][0][width][grouping][type]. */
typedef struct {
    Py_UCS4 fill, align, sign, alternate, grouping, type;
    Py_ssize_t width;
} layout;

static Py_UCS4 take_one_of(PyObject *spec, Py_ssize_t *at, const char *choices) {
    Py_UCS4 point = PyUnicode_READ_CHAR(spec, *at);
    bool taken = point != 0 && point < 0x80 && strchr(choices, (int)point) != NULL;
    *at += taken;
    return taken ? point : 0;
}

static layout read_layout(PyObject *spec) {
    Py_ssize_t at = 1;
    layout how = {.align = take_one_of(spec, &at, "<>=^")};
    bool has_fill = how.align != 0;
    how.fill = has_fill ? PyUnicode_READ_CHAR(spec, 0) : ' ';
    if (!has_fill) {
        at = 0;
        how.align = take_one_of(spec, &at, "<>=^");
    }
    how.sign = take_one_of(spec, &at, "+- ");
    how.alternate = take_one_of(spec, &at, "#");
    if (!has_fill && take_one_of(spec, &at, "0")) {
        how.fill = '0';
        how.align = how.align != 0 ? how.align : '=';
    }
    for (; Py_UNICODE_ISDECIMAL(PyUnicode_READ_CHAR(spec, at)); at++) {
        how.width = how.width * 10 + Py_UNICODE_TODECIMAL(PyUnicode_READ_CHAR(spec, at));
    }
    how.grouping = take_one_of(spec, &at, ",_");
    how.type = take_one_of(spec, &at, "boxX");
    return how;
}

/* The runtime lays out only what fits in 64 bits. */
static PyObject *format_wide(PyObject *number, layout how) {
    PyObject *digits = digits_for(number, how.type != 0 ? (int)how.type : 'd');
    if (digits == NULL) {
        return NULL;
    }
    char prefix[4] = {long_is_negative(number) ? '-' : how.sign == '-' ? 0 : (char)how.sign};
    strcat(prefix, how.alternate && how.type ? (char[]){'0', (char)how.type, 0} : "");
    Py_ssize_t group = how.grouping == 0 ? PY_SSIZE_T_MAX : how.type != 0 ? 4 : 3;
    Py_ssize_t given = PyUnicode_GET_LENGTH(digits), shown = given, padding;
    while ((padding = how.width - (Py_ssize_t)strlen(prefix) - shown - (shown - 1) / group) > 0 &&
           how.fill == '0' && how.align == '=') {
        shown++;
    }
    Py_ssize_t after = how.align == '<' ? padding : how.align == '^' ? padding - padding / 2 : 0;
    post_writer writer;
    post_writer_start(&writer);
    post_writer_repeat(&writer, how.fill, how.align == '=' ? 0 : padding - after);
    post_writer_text(&writer, prefix);
    post_writer_repeat(&writer, how.fill, how.align == '=' ? padding : 0);
    for (Py_ssize_t left = shown; left > 0; left--) {
        post_writer_repeat(&writer, how.grouping, left != shown && left % group == 0);
        post_writer_point(&writer, left > given ? '0' : PyUnicode_READ_CHAR(digits, given - left));
    }
    post_writer_repeat(&writer, how.fill, after);
    Py_DECREF(digits);
    return cpy_writer_finish(&writer, true);
}

PyObject *cpy_long_format(PyObject *number, PyObject *spec_text) {
    if (PyUnicode_Check(spec_text) && PyUnicode_GET_LENGTH(spec_text) == 0) {
        return PyObject_Str(number);
    }
    post_object *spec = cpy_format_spec(spec_text);
    if (spec == NULL) {
        return NULL;
    }
    /* A wide number is first formatted as the largest narrow one, which checks the spec. */
    uint64_t magnitude;
    bool wide = !cpy_long_magnitude(number, &magnitude);
    PyObject *text = cpy_format_result(
        post_format_int(wide ? UINT64_MAX : magnitude, long_is_negative(number), spec), spec,
        number);
    if (text == NULL || !wide) {
        return text;
    }
    Py_DECREF(text);
    if (!take_one_of(spec_text, &(Py_ssize_t){PyUnicode_GET_LENGTH(spec_text) - 1}, "eEfFgG%")) {
        return format_wide(number, read_layout(spec_text));
    }
    PyObject *result = PyNumber_Float(number);
    if (result != NULL) {
        Py_SETREF(result, PyObject_Format(result, spec_text));
    }
    return result;
}

PyObject *PyNumber_ToBase(PyObject *object, int base) {
    if (base != 2 && base != 8 && base != 10 && base != 16) {
        return PyErr_Format(PyExc_SystemError, "PyNumber_ToBase: base must be 2, 8, 10 or 16");
    }
    PyObject *spec = PyUnicode_InternFromString(base == 2    ? "#b"
                                                : base == 8  ? "#o"
                                                : base == 16 ? "#x"
                                                             : "d");
    PyObject *result = spec == NULL ? NULL : PyNumber_Index(object);
    if (result != NULL) {
        Py_SETREF(result, cpy_long_format(result, spec));
    }
    return result;
}

static const char *skip_spaces(const char *at) {
    while (Py_ISSPACE(*at)) {
        at++;
    }
    return at;
}

static PyObject *from_digits(const char *at, Py_ssize_t count, int base, bool negative) {
    if ((base & (base - 1)) != 0 && count > DECIMAL_DIGITS_MAX) {
        return too_many_digits(": value has %zd digits", count);
    }
    /* No base needs more than six bits a digit. */
    PyObject *number = cpy_long_allocate(count / (PyLong_SHIFT / 6) + 1);
    for (Py_ssize_t used = 0; number != NULL && count > 0; count--) {
        at += *at == '_';
        twodigits carry = (twodigits)cpy_digit_value(*at++);
        for (Py_ssize_t index = 0; index < used || carry != 0; index++, carry >>= PyLong_SHIFT) {
            carry += (twodigits)long_digits(number)[index] * (unsigned)base;
            long_digits(number)[index] = carry & PyLong_MASK;
            used = Py_MAX(used, index + 1);
        }
    }
    return cpy_long_finish(number, negative);
}

/* Null without an error if the text is not a number; `*end` is then where it goes wrong.
 * A base of zero becomes the one that the text names. */
static PyObject *parse(const char *text, const char **end, int *chosen_base) {
    int base = *chosen_base;
    if ((base != 0 && base < 2) || base > 36) {
        return PyErr_Format(PyExc_ValueError, "int() base must be >= 2 and <= 36, or 0");
    }
    const char *at = skip_spaces(text);
    bool negative = *at == '-';
    at += *at == '-' || *at == '+';
    int letter = *at == '0' ? Py_TOLOWER(at[1]) : 0, named = letter == 'x'   ? 16
                                                             : letter == 'o' ? 8
                                                             : letter == 'b' ? 2
                                                                             : 0;
    bool only_zeros = base == 0 && named == 0 && *at == '0';
    if (named != 0 && (base == 0 || base == named)) {
        base = named;
        at += 2 + (at[2] == '_');
    }
    base = base == 0 ? 10 : base;
    *chosen_base = only_zeros ? 0 : base;
    const char *first = at;
    Py_ssize_t count = 0;
    for (int limit = only_zeros ? 1 : base; cpy_digit_value(*at) < limit; count++) {
        at += at[1] == '_' && cpy_digit_value(at[2]) < limit ? 2 : 1;
    }
    *end = skip_spaces(at);
    return count == 0 || **end != 0 ? NULL : from_digits(first, count, base, negative);
}

static PyObject *invalid_literal(PyObject *text, int base) {
    return PyErr_Occurred()
               ? NULL
               : PyErr_Format(PyExc_ValueError, "invalid literal for int() with base %d: %.200R",
                              base, text);
}

PyObject *PyLong_FromString(const char *text, char **end, int base) {
    const char *stop = text;
    PyObject *number = parse(text, &stop, &base);
    if (end != NULL) {
        *end = (char *)stop;
    }
    if (number == NULL && !PyErr_Occurred()) {
        PyObject *shown = PyUnicode_FromFormat("%.200s", text);
        invalid_literal(shown, base);
        Py_XDECREF(shown);
    }
    return number;
}

PyObject *cpy_long_parse(PyObject *text, int base) {
    PyObject *ascii = cpy_number_text(text);
    const char *end;
    PyObject *number = ascii == NULL ? NULL : parse(PyBytes_AS_STRING(ascii), &end, &(int){base});
    Py_XDECREF(ascii);
    return number != NULL ? number : invalid_literal(text, base);
}

PyObject *PyLong_FromUnicodeObject(PyObject *text, int base) { return cpy_long_parse(text, base); }
