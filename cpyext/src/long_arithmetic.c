/* The operators of int. The runtime does the arithmetic. */
#include "long.h"

#define REQUIRE_INTS(a, b)                                                                         \
    if (!PyLong_Check(a) || !PyLong_Check(b))                                                      \
    return Py_NotImplemented

static int compare_magnitudes(PyObject *a, PyObject *b) {
    for (Py_ssize_t index = Py_MAX(long_size(a), long_size(b)) - 1; index >= 0; index--) {
        if (long_digit(a, index) != long_digit(b, index)) {
            return long_digit(a, index) < long_digit(b, index) ? -1 : 1;
        }
    }
    return 0;
}

int cpy_long_compare(PyObject *a, PyObject *b) {
    int sign = _PyLong_Sign(a);
    return sign != _PyLong_Sign(b) ? (sign < _PyLong_Sign(b) ? -1 : 1)
                                   : sign * compare_magnitudes(a, b);
}

static PyObject *compute(post_big (*operation)(post_big, post_big), PyObject *a, PyObject *b) {
    post_big left = cpy_long_to_big(a), right = cpy_long_to_big(b), result = {0};
    if (!post_big_failed(left) && !post_big_failed(right)) {
        result = operation(left, right);
    }
    post_big_free(left);
    post_big_free(right);
    return cpy_long_from_big(result);
}

static PyObject *shift(post_big (*operation)(post_big, uint64_t), PyObject *a, size_t count) {
    post_big given = cpy_long_to_big(a),
             result = post_big_failed(given) ? given : operation(given, count);
    post_big_free(given);
    return cpy_long_from_big(result);
}

/* Most ints have one digit, and then the machine's own arithmetic cannot overflow. */
#define RETURN_IF_SHORT(a, op, b)                                                                  \
    if (long_size(a) <= 1 && long_size(b) <= 1)                                                    \
    return PyLong_FromLongLong((long long)cpy_short_value(a) op cpy_short_value(b))

static PyObject *add(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    RETURN_IF_SHORT(a, +, b);
    return compute(post_big_add, a, b);
}

static PyObject *subtract(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    RETURN_IF_SHORT(a, -, b);
    return compute(post_big_subtract, a, b);
}

static PyObject *negate(PyObject *a) { return subtract(Py_False, a); }
static PyObject *absolute(PyObject *a) {
    return long_is_negative(a) ? negate(a) : cpy_long_exact(a);
}
static PyObject *invert(PyObject *a) { return subtract(PyLong_FromLong(-1), a); }
static int truth(PyObject *a) { return long_size(a) != 0; }

static PyObject *multiply(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    RETURN_IF_SHORT(a, *, b);
    return compute(post_big_multiply, a, b);
}

PyObject *cpy_long_shift_left(PyObject *a, size_t count) {
    if (long_size(a) <= 1 && count <= 32) {
        return PyLong_FromLongLong(cpy_short_value(a) * (1LL << count));
    }
    return long_size(a) != 0 && count / PyLong_SHIFT > PY_SSIZE_T_MAX / 32
               ? PyErr_Format(PyExc_OverflowError, "too many digits in integer")
               : shift(post_big_shift_left, a, count);
}

/* A count beyond the largest size acts as that size does. */
static Py_ssize_t shift_count(PyObject *count) {
    return long_is_negative(count) ? cpy_fail(PyExc_ValueError, "negative shift count")
                                   : PyNumber_AsSsize_t(count, NULL);
}

static PyObject *shift_left(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    Py_ssize_t count = shift_count(b);
    return count < 0 ? NULL : cpy_long_shift_left(a, (size_t)count);
}

static PyObject *shift_right(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    Py_ssize_t count = shift_count(b);
    if (count >= 0 && long_size(a) <= 1) {
        return PyLong_FromLongLong((long long)cpy_short_value(a) >> Py_MIN(count, 63));
    }
    return count < 0 ? NULL : shift(post_big_shift_right, a, (size_t)count);
}

#define DEFINE_BITWISE(name, op)                                                                   \
    static PyObject *bitwise_##name(PyObject *a, PyObject *b) {                                    \
        REQUIRE_INTS(a, b);                                                                        \
        if (PyBool_Check(a) && PyBool_Check(b)) {                                                  \
            return cpy_bool((a == Py_True) op(b == Py_True));                                      \
        }                                                                                          \
        RETURN_IF_SHORT(a, op, b);                                                                 \
        return compute(post_big_##name, a, b);                                                     \
    }

DEFINE_BITWISE(and, &)
DEFINE_BITWISE(or, |)
DEFINE_BITWISE(xor, ^)

static PyObject *divide(PyObject *a, PyObject *b, bool wants_rest) {
    REQUIRE_INTS(a, b);
    if (long_size(b) == 0) {
        return PyErr_Format(PyExc_ZeroDivisionError, wants_rest
                                                         ? "integer modulo by zero"
                                                         : "integer division or modulo by zero");
    }
    if (!long_is_negative(a) && !long_is_negative(b) && long_size(a) <= 1 && long_size(b) == 1) {
        digit dividend = *long_digits(a), divisor = *long_digits(b);
        return PyLong_FromLong((long)(wants_rest ? dividend % divisor : dividend / divisor));
    }
    return compute(wants_rest ? post_big_remainder : post_big_quotient, a, b);
}

static PyObject *floor_divide(PyObject *a, PyObject *b) { return divide(a, b, false); }
static PyObject *modulo(PyObject *a, PyObject *b) { return divide(a, b, true); }

static PyObject *divmod(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    PyObject *quotient = floor_divide(a, b);
    return quotient == NULL ? NULL : cpy_pair(quotient, modulo(a, b));
}

static PyObject *true_divide(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    if (long_size(b) == 0) {
        return PyErr_Format(PyExc_ZeroDivisionError, "division by zero");
    }
    post_big left = cpy_long_to_big(a), right = cpy_long_to_big(b);
    double ratio =
        post_big_failed(left) || post_big_failed(right) ? NAN : post_big_ratio(left, right);
    post_big_free(left);
    post_big_free(right);
    if (isinf(ratio)) {
        return PyErr_Format(PyExc_OverflowError, "integer division result too large for a float");
    }
    return isnan(ratio) ? PyErr_NoMemory() : PyFloat_FromDouble(ratio);
}

/* Euclid's algorithm on pairs (r, x) with r = a * x modulo the modulus. */
static PyObject *inverse_modulo(PyObject *a, PyObject *modulus) {
    PyObject *earlier[2] = {Py_NewRef(a), Py_True}, *later[2] = {absolute(modulus), Py_False},
             *result = NULL;
    while (later[0] != NULL && later[1] != NULL && long_size(later[0]) != 0) {
        PyObject *quotient = floor_divide(earlier[0], later[0]);
        for (int part = 0; part < 2; part++) {
            PyObject *product = quotient == NULL ? NULL : multiply(quotient, later[part]);
            PyObject *next = product == NULL ? NULL : subtract(earlier[part], product);
            Py_XDECREF(product);
            Py_SETREF(earlier[part], later[part]);
            later[part] = next;
        }
        Py_XDECREF(quotient);
    }
    if (later[0] != NULL && later[1] != NULL) {
        result =
            cpy_long_compare(earlier[0], Py_True) == 0
                ? Py_NewRef(earlier[1])
                : PyErr_Format(PyExc_ValueError, "base is not invertible for the given modulus");
    }
    for (int part = 0; part < 2; part++) {
        Py_XDECREF(earlier[part]);
        Py_XDECREF(later[part]);
    }
    return result;
}

static PyObject *power(PyObject *a, PyObject *exponent, PyObject *modulus) {
    REQUIRE_INTS(a, exponent);
    if (modulus == Py_None && long_is_negative(exponent)) {
        return PyFloat_Type.tp_as_number->nb_power(a, exponent, modulus);
    }
    if (modulus != Py_None && !PyLong_Check(modulus)) {
        return Py_NotImplemented;
    }
    if (modulus != Py_None && long_size(modulus) == 0) {
        return PyErr_Format(PyExc_ValueError, "pow() 3rd argument cannot be 0");
    }
    PyObject *base = long_is_negative(exponent) ? inverse_modulo(a, modulus) : Py_NewRef(a);
    if (base == NULL) {
        return NULL;
    }
    post_big factor = cpy_long_to_big(base), count = cpy_long_to_big(exponent), result = {0};
    post_big by = cpy_long_to_big(modulus == Py_None ? Py_False : modulus);
    if (!post_big_failed(factor) && !post_big_failed(count) && !post_big_failed(by)) {
        result = post_big_power(factor, count, modulus == Py_None ? NULL : &by);
    }
    post_big_free(factor);
    post_big_free(count);
    post_big_free(by);
    Py_DECREF(base);
    return cpy_long_from_big(result);
}

static PyObject *to_float(PyObject *a) {
    double value = PyLong_AsDouble(a);
    return value == -1 && PyErr_Occurred() ? NULL : PyFloat_FromDouble(value);
}

PyNumberMethods cpy_long_as_number = {
    .nb_add = add,
    .nb_subtract = subtract,
    .nb_multiply = multiply,
    .nb_remainder = modulo,
    .nb_divmod = divmod,
    .nb_power = power,
    .nb_negative = negate,
    .nb_positive = cpy_long_exact,
    .nb_absolute = absolute,
    .nb_bool = truth,
    .nb_invert = invert,
    .nb_lshift = shift_left,
    .nb_rshift = shift_right,
    .nb_and = bitwise_and,
    .nb_xor = bitwise_xor,
    .nb_or = bitwise_or,
    .nb_int = cpy_long_exact,
    .nb_float = to_float,
    .nb_floor_divide = floor_divide,
    .nb_true_divide = true_divide,
    .nb_index = cpy_long_exact,
};
