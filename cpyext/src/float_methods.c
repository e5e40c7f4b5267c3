/* The methods of float, and its forms as bytes. */
#include "long.h"

#include "post_number.h"

#define VALUE PyFloat_AS_DOUBLE

static PyObject *float_format(PyObject *self, PyObject *spec_text) {
    if (PyUnicode_Check(spec_text) && PyUnicode_GET_LENGTH(spec_text) == 0) {
        return PyObject_Str(self);
    }
    post_object *spec = cpy_format_spec(spec_text);
    return spec == NULL
               ? NULL
               : cpy_format_result(post_format_float(PyFloat_AS_DOUBLE(self), spec), spec, self);
}

static PyObject *float_is_integer(PyObject *self, PyObject *Py_UNUSED(args)) {
    double value = PyFloat_AS_DOUBLE(self);
    return cpy_bool(isfinite(value) && value == floor(value));
}

static PyObject *float_hex(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_str_from_native(post_float_hex(PyFloat_AS_DOUBLE(self)));
}

static PyObject *float_exact(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyFloat_FromDouble(VALUE(self));
}
static PyObject *float_trunc(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromDouble(VALUE(self));
}
static PyObject *float_floor(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromDouble(floor(VALUE(self)));
}
static PyObject *float_ceil(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromDouble(ceil(VALUE(self)));
}
static PyObject *float_new_arguments(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("(d)", VALUE(self));
}

static PyObject *float_round(PyObject *self, PyObject *args) {
    enum { PLACES_MAX = 400 };
    PyObject *given = Py_None;
    if (!PyArg_UnpackTuple(args, "__round__", 0, 1, &given)) {
        return NULL;
    }
    if (given == Py_None) {
        return PyLong_FromDouble(rint(VALUE(self)));
    }
    Py_ssize_t places = PyNumber_AsSsize_t(given, NULL);
    if (PyErr_Occurred() || !isfinite(VALUE(self))) {
        return PyErr_Occurred() ? NULL : float_exact(self, NULL);
    }
    double rounded = post_float_round(VALUE(self), Py_MAX(Py_MIN(places, PLACES_MAX), -PLACES_MAX));
    return isinf(rounded)
               ? PyErr_Format(PyExc_OverflowError, "rounded value too large to represent")
               : PyFloat_FromDouble(rounded);
}

static PyObject *float_ratio(PyObject *self, PyObject *Py_UNUSED(args)) {
    if (!isfinite(VALUE(self))) {
        return isnan(VALUE(self))
                   ? PyErr_Format(PyExc_ValueError, "cannot convert NaN to integer ratio")
                   : PyErr_Format(PyExc_OverflowError, "cannot convert Infinity to integer ratio");
    }
    double whole = VALUE(self);
    size_t shift = 0;
    for (; whole != floor(whole); shift++) {
        whole *= 2;
    }
    return cpy_pair(PyLong_FromDouble(whole), cpy_long_shift_left(Py_True, shift));
}

/* Reads what follows the sign, and says where it stopped; null if it is not a number. */
static const char *parse_hex(const char *at, double *value) {
    uint64_t mantissa = 0;
    int64_t exponent = 0;
    bool has_point = false, has_digits = false;
    at += at[0] == '0' && Py_TOLOWER(at[1]) == 'x' ? 2 : 0;
    for (; Py_ISXDIGIT(*at) || (*at == '.' && !has_point); at++) {
        if (*at == '.') {
            has_point = true;
            continue;
        }
        unsigned digit = (unsigned)(Py_ISDIGIT(*at) ? *at - '0' : Py_TOLOWER(*at) - 'a' + 10);
        bool fits = mantissa >> 60 == 0;
        mantissa = fits ? mantissa << 4 | digit : mantissa | (digit != 0);
        exponent += 4 * (!fits - has_point);
        has_digits = true;
    }
    if (Py_TOLOWER(*at) == 'p') {
        int sign = *++at == '-' ? -1 : 1;
        at += *at == '-' || *at == '+';
        int64_t given = 0;
        for (has_digits &= Py_ISDIGIT(*at); Py_ISDIGIT(*at); at++) {
            given = Py_MIN(given * 10 + (*at - '0'), INT32_MAX);
        }
        exponent += sign * given;
    }
    *value = mantissa == 0 ? 0 : post_float_compose(mantissa, exponent);
    return has_digits ? at : NULL;
}

static PyObject *float_from_hex(PyObject *type, PyObject *text) {
    Py_ssize_t size;
    const char *start = PyUnicode_AsUTF8AndSize(text, &size);
    if (start == NULL) {
        return NULL;
    }
    const char *at = start + strspn(start, " \t\n\r\f\v"),
               *digits = at + (*at == '-' || *at == '+');
    bool is_word = Py_TOLOWER(*digits) == 'i' || Py_TOLOWER(*digits) == 'n';
    double value = 0;
    const char *end = is_word ? digits + post_parse_float(digits, strlen(digits), &value)
                              : parse_hex(digits, &value);
    if (end == NULL || end + strspn(end, " \t\n\r\f\v") != start + size) {
        return PyErr_Format(PyExc_ValueError, "invalid hexadecimal floating-point string");
    }
    if (isinf(value) && !is_word) {
        return PyErr_Format(PyExc_OverflowError,
                            "hexadecimal value too large to represent as a float");
    }
    return PyObject_CallFunction(type, "d", *at == '-' ? -value : value);
}

static PyObject *float_layout(PyObject *Py_UNUSED(type), PyObject *kind) {
    if (!PyArg_Parse(kind, "U:__getformat__", &kind)) {
        return NULL;
    }
    return _PyUnicode_EqualToASCIIString(kind, "double") ||
                   _PyUnicode_EqualToASCIIString(kind, "float")
               ? PyUnicode_FromFormat("IEEE, %s-endian", PY_LITTLE_ENDIAN ? "little" : "big")
               : PyErr_Format(PyExc_ValueError,
                              "__getformat__() argument 1 must be 'double' or 'float'");
}

PyMethodDef cpy_float_methods[] = {
    CPY_METHOD("__getformat__", float_layout, METH_O | METH_CLASS),
    CPY_METHOD("__ceil__", float_ceil, METH_NOARGS),
    CPY_METHOD("__floor__", float_floor, METH_NOARGS),
    CPY_METHOD("__format__", float_format, METH_O),
    CPY_METHOD("__getnewargs__", float_new_arguments, METH_NOARGS),
    CPY_METHOD("__round__", float_round, METH_VARARGS),
    CPY_METHOD("__trunc__", float_trunc, METH_NOARGS),
    CPY_METHOD("as_integer_ratio", float_ratio, METH_NOARGS),
    CPY_METHOD("conjugate", float_exact, METH_NOARGS),
    CPY_METHOD("fromhex", float_from_hex, METH_O | METH_CLASS),
    CPY_METHOD("hex", float_hex, METH_NOARGS),
    CPY_METHOD("is_integer", float_is_integer, METH_NOARGS),
    {0},
};

static void copy_ordered(void *to, const void *from, size_t size, bool little_endian) {
    for (size_t index = 0; index < size; index++) {
        ((char *)to)[index] =
            ((const char *)from)[little_endian == PY_LITTLE_ENDIAN ? index : size - 1 - index];
    }
}

static int check_range(double value, double narrowed, char format) {
    return isinf(narrowed) && !isinf(value)
               ? cpy_fail(PyExc_OverflowError, "float too large to pack with %c format", format)
               : 0;
}

int PyFloat_Pack2(double value, char *bytes, int little_endian) {
    uint16_t half = post_float_to_half(value);
    copy_ordered(bytes, &half, sizeof half, little_endian);
    return check_range(value, post_half_to_float(half), 'e');
}

int PyFloat_Pack4(double value, char *bytes, int little_endian) {
    float single = (float)value;
    copy_ordered(bytes, &single, sizeof single, little_endian);
    return check_range(value, single, 'f');
}

int PyFloat_Pack8(double value, char *bytes, int little_endian) {
    copy_ordered(bytes, &value, sizeof value, little_endian);
    return 0;
}

#define DEFINE_UNPACK(size, type, widen)                                                           \
    double PyFloat_Unpack##size(const char *bytes, int little_endian) {                            \
        type value;                                                                                \
        copy_ordered(&value, bytes, size, little_endian);                                          \
        return widen(value);                                                                       \
    }

DEFINE_UNPACK(2, uint16_t, post_half_to_float)
DEFINE_UNPACK(4, float, (double))
DEFINE_UNPACK(8, double, (double))
