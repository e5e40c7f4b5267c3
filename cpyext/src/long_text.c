/* int to and from text. */
#include "long.h"

#include "post_number.h"

static PyObject *too_many_digits(const char *format, Py_ssize_t count) {
    PyObject *detail = PyUnicode_FromFormat(format, count);
    if (detail != NULL) {
        PyErr_Format(PyExc_ValueError,
                     "Exceeds the limit (%d digits) for integer string conversion%U; use "
                     "sys.set_int_max_str_digits() to increase the limit",
                     (int)post_most_digits, detail);
        Py_DECREF(detail);
    }
    return NULL;
}

/* Those of the magnitude, for a format type among "dnboxX". Null with an error set. */
static post_object *digits_for(PyObject *number, Py_UCS4 type) {
    post_big big = cpy_long_to_big(number);
    if (post_big_failed(big)) {
        PyErr_NoMemory();
        return NULL;
    }
    unsigned base = type == 'b' ? 2 : type == 'o' ? 8 : type == 'x' || type == 'X' ? 16 : 10;
    post_object *digits = post_big_digits(big, base, type == 'X');
    post_big_free(big);
    if (digits == NULL) {
        too_many_digits("", 0);
    }
    return digits;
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
    post_object *digits = digits_for(number, 'd');
    PyObject *text = digits == NULL ? NULL : cpy_str_from_native(digits);
    if (text != NULL && negative) {
        Py_SETREF(text, PyUnicode_FromFormat("-%U", text));
    }
    return text;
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
    bool negative = long_is_negative(number);
    post_object *text = post_format_int(wide ? UINT64_MAX : magnitude, negative, spec);
    if (text == NULL || !wide) {
        return cpy_format_result(text, spec, number);
    }
    post_release(text);
    uint8_t type = post_str_data(spec)[post_str_size(spec) - 1];
    if (strchr("eEfFgG%", type) != NULL) {
        post_release(spec);
        return cpy_then_with(PyNumber_Float(number), PyObject_Format, spec_text);
    }
    post_object *digits = digits_for(number, type);
    text = digits == NULL ? NULL : post_format_digits(digits, negative, spec);
    post_release(digits);
    post_release(spec);
    return text == NULL ? NULL : cpy_str_from_native(text);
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
    if ((base & (base - 1)) != 0 && post_most_digits != 0 && count > post_most_digits) {
        return too_many_digits(": value has %zd digits", count);
    }
    return cpy_long_from_big(post_big_parse(at, (size_t)count, (unsigned)base, negative));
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
