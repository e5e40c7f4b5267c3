/* Arithmetic on ints of any size, by the schoolbook methods. */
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

/* The sum of the magnitudes with these signs. */
static PyObject *signed_sum(PyObject *a, bool a_negative, PyObject *b, bool b_negative) {
    if (compare_magnitudes(a, b) < 0) {
        return signed_sum(b, b_negative, a, a_negative);
    }
    PyObject *sum = cpy_long_allocate(long_size(a) + 1);
    stwodigits carry = 0, direction = a_negative == b_negative ? 1 : -1;
    for (Py_ssize_t index = 0; sum != NULL && index <= long_size(a);
         index++, carry >>= PyLong_SHIFT) {
        carry += long_digit(a, index) + direction * long_digit(b, index);
        long_digits(sum)[index] = carry & PyLong_MASK;
    }
    return cpy_long_finish(sum, a_negative);
}

/* Most ints have one digit, and then the machine's own arithmetic cannot overflow. */
#define RETURN_IF_SHORT(a, op, b)                                                                  \
    if (long_size(a) <= 1 && long_size(b) <= 1)                                                    \
    return PyLong_FromLongLong((long long)cpy_short_value(a) op cpy_short_value(b))

static PyObject *add(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    RETURN_IF_SHORT(a, +, b);
    return signed_sum(a, long_is_negative(a), b, long_is_negative(b));
}

static PyObject *subtract(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    RETURN_IF_SHORT(a, -, b);
    return signed_sum(a, long_is_negative(a), b, !long_is_negative(b));
}

static PyObject *negate(PyObject *a) { return subtract(Py_False, a); }
static PyObject *absolute(PyObject *a) {
    return long_is_negative(a) ? negate(a) : cpy_long_exact(a);
}
static PyObject *invert(PyObject *a) { return signed_sum(a, !long_is_negative(a), Py_True, true); }
static int truth(PyObject *a) { return long_size(a) != 0; }

static PyObject *multiply(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    RETURN_IF_SHORT(a, *, b);
    PyObject *product = cpy_long_allocate(long_size(a) + long_size(b));
    for (Py_ssize_t row = 0; product != NULL && row < long_size(a); row++) {
        digit *to = long_digits(product) + row;
        twodigits carry = 0, factor = long_digits(a)[row];
        for (Py_ssize_t index = 0, size = long_size(b); index < size;
             index++, carry >>= PyLong_SHIFT) {
            carry += *to + factor * long_digits(b)[index];
            *to++ = carry & PyLong_MASK;
        }
        *to = (digit)carry;
    }
    return cpy_long_finish(product, long_is_negative(a) != long_is_negative(b));
}

/* Not normalised: it has one digit more than whole digits need. */
static PyObject *shifted_digits(PyObject *a, size_t count) {
    size_t whole = count / PyLong_SHIFT;
    PyObject *result = cpy_long_allocate((Py_ssize_t)whole + long_size(a) + 1);
    twodigits carry = 0;
    for (Py_ssize_t index = 0; result != NULL && index <= long_size(a);
         index++, carry >>= PyLong_SHIFT) {
        carry |= (twodigits)long_digit(a, index) << count % PyLong_SHIFT;
        long_digits(result)[whole + (size_t)index] = carry & PyLong_MASK;
    }
    return result;
}

PyObject *cpy_long_shift_left(PyObject *a, size_t count) {
    return cpy_long_finish(shifted_digits(a, long_size(a) == 0 ? 0 : count), long_is_negative(a));
}

/* Shifts the magnitude, which need not be normalised. */
static PyObject *drop_bits(PyObject *a, size_t count, bool negative) {
    Py_ssize_t size = Py_MAX(long_size(a) - (Py_ssize_t)(count / PyLong_SHIFT), 0);
    PyObject *result = cpy_long_allocate(size);
    for (Py_ssize_t index = 0; result != NULL && index < size; index++) {
        long_digits(result)[index] =
            cpy_long_bits_at(a, count + (size_t)index * PyLong_SHIFT) & PyLong_MASK;
    }
    return cpy_long_finish(result, negative);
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
    if (!long_is_negative(a)) {
        Py_ssize_t count = shift_count(b);
        return count < 0 ? NULL : drop_bits(a, (size_t)count, false);
    }
    /* ~(~a >> b) rounds down. */
    PyObject *result = invert(a);
    if (result != NULL) {
        Py_SETREF(result, shift_right(result, b));
    }
    if (result != NULL) {
        Py_SETREF(result, invert(result));
    }
    return result;
}

/* One digit of a conversion to or from two's complement, whose carry starts as `negative`. */
static digit complement(digit value, bool negative, digit *carry) {
    value = (negative ? value ^ PyLong_MASK : value) + *carry;
    *carry = value >> PyLong_SHIFT;
    return value & PyLong_MASK;
}

static digit combine(digit a, char op, digit b) {
    return op == '&' ? a & b : op == '|' ? a | b : a ^ b;
}

static PyObject *bitwise(PyObject *a, char op, PyObject *b) {
    REQUIRE_INTS(a, b);
    if (PyBool_Check(a) && PyBool_Check(b)) {
        return cpy_bool(combine(a == Py_True, op, b == Py_True));
    }
    bool a_negative = long_is_negative(a), b_negative = long_is_negative(b),
         negative = combine(a_negative, op, b_negative);
    digit a_carry = a_negative, b_carry = b_negative, carry = negative;
    PyObject *result = cpy_long_allocate(Py_MAX(long_size(a), long_size(b)) + 1);
    for (Py_ssize_t index = 0; result != NULL && index < long_size(result); index++) {
        digit bits = combine(complement(long_digit(a, index), a_negative, &a_carry), op,
                             complement(long_digit(b, index), b_negative, &b_carry));
        long_digits(result)[index] = complement(bits, negative, &carry);
    }
    return cpy_long_finish(result, negative);
}

static PyObject *bitwise_and(PyObject *a, PyObject *b) { return bitwise(a, '&', b); }
static PyObject *bitwise_or(PyObject *a, PyObject *b) { return bitwise(a, '|', b); }
static PyObject *bitwise_xor(PyObject *a, PyObject *b) { return bitwise(a, '^', b); }

digit cpy_digits_divide(digit *digits, Py_ssize_t size, digit divisor) {
    twodigits rest = 0;
    while (--size >= 0) {
        rest = rest << PyLong_SHIFT | digits[size];
        digits[size] = (digit)(rest / divisor);
        rest %= divisor;
    }
    return (digit)rest;
}

/* Adds `factor` times the divisor to the `size` + 1 digits at `rest`, and returns the carry. */
static stwodigits add_multiple(digit *rest, const digit *divisor, Py_ssize_t size,
                               stwodigits factor) {
    stwodigits carry = 0;
    for (Py_ssize_t index = 0; index <= size; index++, carry >>= PyLong_SHIFT) {
        carry += rest[index] + (index < size ? factor * divisor[index] : 0);
        rest[index] = carry & PyLong_MASK;
    }
    return carry;
}

/* Rounds toward zero. Once the divisor's top bit is set, a quotient digit guessed from the top
 * digits is at most two too large (Knuth's algorithm D). `b` is not zero. */
static bool divide_truncating(PyObject *a, PyObject *b, PyObject **quotient, PyObject **remainder) {
    Py_ssize_t size = long_size(b), places = Py_MAX(long_size(a) - size + 1, 0);
    size_t shift = (size_t)size * PyLong_SHIFT - _PyLong_NumBits(b);
    PyObject *rest = shifted_digits(a, shift), *divisor = shifted_digits(b, shift),
             *result = cpy_long_allocate(places);
    bool ready = rest != NULL && divisor != NULL && result != NULL;
    while (ready && --places >= 0) {
        digit *window = long_digits(rest) + places, *by = long_digits(divisor);
        twodigits guess =
            ((twodigits)window[size] << PyLong_SHIFT | window[size - 1]) / by[size - 1];
        guess = Py_MIN(guess, PyLong_MASK);
        for (stwodigits sign = add_multiple(window, by, size, -(stwodigits)guess); sign < 0;
             guess--) {
            sign += add_multiple(window, by, size, 1);
        }
        long_digits(result)[places] = (digit)guess;
    }
    *quotient = cpy_long_finish(result, long_is_negative(a) != long_is_negative(b));
    *remainder = ready ? drop_bits(rest, shift, long_is_negative(a)) : NULL;
    Py_XDECREF(rest);
    Py_XDECREF(divisor);
    if (*remainder == NULL) {
        Py_CLEAR(*quotient);
    }
    return *remainder != NULL;
}

typedef enum { QUOTIENT, REMAINDER, BOTH } division_part;

static PyObject *divide_flooring(PyObject *a, PyObject *b, division_part part) {
    REQUIRE_INTS(a, b);
    if (long_size(b) == 0) {
        return PyErr_Format(PyExc_ZeroDivisionError, part == REMAINDER
                                                         ? "integer modulo by zero"
                                                         : "integer division or modulo by zero");
    }
    if (part != BOTH && !long_is_negative(a) && !long_is_negative(b) && long_size(a) <= 1 &&
        long_size(b) == 1) {
        return PyLong_FromLong((long)(part == QUOTIENT ? *long_digits(a) / *long_digits(b)
                                                       : *long_digits(a) % *long_digits(b)));
    }
    PyObject *quotient, *remainder, *result = NULL;
    if (divide_truncating(a, b, &quotient, &remainder) &&
        _PyLong_Sign(remainder) == -_PyLong_Sign(b)) {
        Py_SETREF(quotient, subtract(quotient, Py_True));
        Py_SETREF(remainder, add(remainder, b));
    }
    if (quotient != NULL && remainder != NULL) {
        result = part == BOTH ? PyTuple_Pack(2, quotient, remainder)
                              : Py_NewRef(part == QUOTIENT ? quotient : remainder);
    }
    Py_XDECREF(quotient);
    Py_XDECREF(remainder);
    return result;
}

static PyObject *floor_divide(PyObject *a, PyObject *b) { return divide_flooring(a, b, QUOTIENT); }
static PyObject *modulo(PyObject *a, PyObject *b) { return divide_flooring(a, b, REMAINDER); }
static PyObject *divmod(PyObject *a, PyObject *b) { return divide_flooring(a, b, BOTH); }

/* Scales the dividend so that the integer quotient has more bits than a float keeps. */
static PyObject *true_divide(PyObject *a, PyObject *b) {
    REQUIRE_INTS(a, b);
    if (long_size(b) == 0) {
        return PyErr_Format(PyExc_ZeroDivisionError, "division by zero");
    }
    size_t wanted = _PyLong_NumBits(b) + 60, shift = wanted - Py_MIN(wanted, _PyLong_NumBits(a));
    PyObject *scaled = cpy_long_shift_left(a, shift), *quotient, *remainder;
    bool divided = scaled != NULL && divide_truncating(scaled, b, &quotient, &remainder);
    Py_XDECREF(scaled);
    if (!divided) {
        return NULL;
    }
    double size = fabs(cpy_long_scale(quotient, -(int64_t)shift, long_size(remainder) != 0));
    Py_DECREF(quotient);
    Py_DECREF(remainder);
    if (isinf(size)) {
        return PyErr_Format(PyExc_OverflowError, "integer division result too large for a float");
    }
    return PyFloat_FromDouble(long_is_negative(a) != long_is_negative(b) ? -size : size);
}

/* Takes over `a`, which may be null. The modulus may be None. */
static PyObject *multiply_modulo(PyObject *a, PyObject *b, PyObject *modulus) {
    if (a != NULL) {
        Py_SETREF(a, multiply(a, b));
    }
    if (a != NULL && modulus != Py_None) {
        Py_SETREF(a, modulo(a, modulus));
    }
    return a;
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
    PyObject *result = base == NULL ? NULL : multiply_modulo(Py_True, Py_True, modulus);
    for (size_t bit = _PyLong_NumBits(exponent); result != NULL && bit-- > 0;) {
        result = multiply_modulo(result, result, modulus);
        if (cpy_long_bits_at(exponent, bit) & 1) {
            result = multiply_modulo(result, base, modulus);
        }
    }
    Py_XDECREF(base);
    return result;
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
