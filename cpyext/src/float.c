/* float. */
#include "long.h"

#include "post_number.h"

#include <float.h>

PyObject *PyFloat_FromDouble(double value) {
    PyObject *number = _PyObject_New(&PyFloat_Type);
    if (number != NULL) {
        PyFloat_AS_DOUBLE(number) = value;
    }
    return number;
}

double PyFloat_GetMax(void) { return DBL_MAX; }
double PyFloat_GetMin(void) { return DBL_MIN; }

double PyFloat_AsDouble(PyObject *object) {
    if (object == NULL) {
        return PyErr_BadArgument() - 1;
    }
    if (PyFloat_Check(object)) {
        return PyFloat_AS_DOUBLE(object);
    }
    unaryfunc convert = CPY_SLOT(object, tp_as_number, nb_float);
    if (convert == NULL && !PyIndex_Check(object)) {
        return cpy_fail(PyExc_TypeError, "must be real number, not %.50s", cpy_type_name(object));
    }
    PyObject *number = convert != NULL ? convert(object) : PyNumber_Index(object);
    double value =
        number == NULL    ? -1
        : convert == NULL ? PyLong_AsDouble(number)
        : PyFloat_Check(number)
            ? PyFloat_AS_DOUBLE(number)
            : cpy_fail(PyExc_TypeError, "%.50s.__float__ returned non-float (type %.50s)",
                       cpy_type_name(object), cpy_type_name(number));
    Py_XDECREF(number);
    return value;
}

char *cpy_drop_underscores(char *text) {
    char *end = text, previous = 0;
    for (const char *at = text; *at != 0; previous = *at++) {
        if (*at != '_' || !Py_ISDIGIT(previous) || !Py_ISDIGIT(at[1])) {
            *end++ = *at;
        }
    }
    return end;
}

PyObject *PyFloat_FromString(PyObject *text) {
    if (!PyUnicode_Check(text) && !PyObject_CheckBuffer(text)) {
        return PyErr_Format(PyExc_TypeError,
                            "float() argument must be a string or a real number, not '%.200s'",
                            cpy_type_name(text));
    }
    PyObject *ascii = cpy_number_text(text);
    if (ascii == NULL) {
        return NULL;
    }
    char *start = PyBytes_AS_STRING(ascii), *end = cpy_drop_underscores(start);
    while (start < end && Py_ISSPACE(*start)) {
        start++;
    }
    while (start < end && Py_ISSPACE(end[-1])) {
        end--;
    }
    double value;
    bool valid = start < end &&
                 post_parse_float(start, (size_t)(end - start), &value) == (size_t)(end - start);
    Py_DECREF(ascii);
    return valid ? PyFloat_FromDouble(value)
                 : PyErr_Format(PyExc_ValueError, "could not convert string to float: %R", text);
}

Py_hash_t _Py_HashDouble(PyObject *object, double value) {
    if (!isfinite(value)) {
        return isnan(value) ? _Py_HashPointer(object) : value > 0 ? _PyHASH_INF : -_PyHASH_INF;
    }
    /* The value modulo 2^n - 1, where multiplying by a power of two is a rotation. */
    int exponent;
    Py_uhash_t hash = (Py_uhash_t)((uint64_t)ldexp(frexp(fabs(value), &exponent), DBL_MANT_DIG) %
                                   _PyHASH_MODULUS);
    int turn = ((exponent - DBL_MANT_DIG) % _PyHASH_BITS + _PyHASH_BITS) % _PyHASH_BITS;
    hash = ((hash << turn) & _PyHASH_MODULUS) | hash >> (_PyHASH_BITS - turn);
    return cpy_valid_hash(value < 0 ? -hash : hash);
}

static Py_hash_t float_hash(PyObject *self) {
    return _Py_HashDouble(self, PyFloat_AS_DOUBLE(self));
}
static PyObject *float_repr(PyObject *self) {
    return cpy_str_from_native(post_float_repr(PyFloat_AS_DOUBLE(self)));
}

static PyObject *float_compare(PyObject *a, PyObject *b, int op) {
    double left = PyFloat_AS_DOUBLE(a), right = 0;
    if (PyFloat_Check(b)) {
        right = PyFloat_AS_DOUBLE(b);
    } else if (!PyLong_Check(b)) {
        return Py_NotImplemented;
    } else if (isfinite(left)) {
        /* Exactly: by the whole parts, and then by the fraction. */
        PyObject *whole = PyLong_FromDouble(left);
        if (whole == NULL) {
            return NULL;
        }
        int order = cpy_long_compare(whole, b);
        left = order != 0 ? order : left - trunc(left);
        Py_DECREF(whole);
    }
    Py_RETURN_RICHCOMPARE(left, right, op);
}

/* `op` is 'f' for //, '%', or 'd' for divmod. The remainder has the divisor's sign. */
static PyObject *float_divide_flooring(double a, char op, double b) {
    if (b == 0) {
        return PyErr_Format(PyExc_ZeroDivisionError, op == 'f'   ? "float floor division by zero"
                                                     : op == '%' ? "float modulo"
                                                                 : "float divmod()");
    }
    double remainder = fmod(a, b), exact = (a - remainder) / b;
    if (remainder != 0 && (remainder < 0) != (b < 0)) {
        remainder += b;
        exact -= 1;
    }
    remainder = remainder == 0 ? copysign(0, b) : remainder;
    double quotient = exact == 0 ? copysign(0, a / b) : floor(exact) + (exact - floor(exact) > 0.5);
    return op == 'd' ? cpy_pair(PyFloat_FromDouble(quotient), PyFloat_FromDouble(remainder))
                     : PyFloat_FromDouble(op == 'f' ? quotient : remainder);
}

static bool is_real(PyObject *object) { return PyLong_Check(object) || PyFloat_Check(object); }

static double operand(PyObject *number) {
    return PyLong_Check(number) ? PyLong_AsDouble(number) : PyFloat_AS_DOUBLE(number);
}

static PyObject *arithmetic(PyObject *left, char op, PyObject *right) {
    if (!is_real(left) || !is_real(right)) {
        return Py_NotImplemented;
    }
    double a = operand(left), b = operand(right);
    if ((a == -1 || b == -1) && PyErr_Occurred()) {
        return NULL;
    }
    switch (op) {
    case '+':
        return PyFloat_FromDouble(a + b);
    case '-':
        return PyFloat_FromDouble(a - b);
    case '*':
        return PyFloat_FromDouble(a * b);
    case '/':
        return b == 0 ? PyErr_Format(PyExc_ZeroDivisionError, "float division by zero")
                      : PyFloat_FromDouble(a / b);
    default:
        return float_divide_flooring(a, op, b);
    }
}

static PyObject *add(PyObject *a, PyObject *b) { return arithmetic(a, '+', b); }
static PyObject *subtract(PyObject *a, PyObject *b) { return arithmetic(a, '-', b); }
static PyObject *multiply(PyObject *a, PyObject *b) { return arithmetic(a, '*', b); }
static PyObject *true_divide(PyObject *a, PyObject *b) { return arithmetic(a, '/', b); }
static PyObject *floor_divide(PyObject *a, PyObject *b) { return arithmetic(a, 'f', b); }
static PyObject *modulo(PyObject *a, PyObject *b) { return arithmetic(a, '%', b); }
static PyObject *divmod(PyObject *a, PyObject *b) { return arithmetic(a, 'd', b); }

static PyObject *float_power(double base, double exponent) {
    if (base == 0 && exponent < 0 && isfinite(exponent)) {
        return PyErr_Format(PyExc_ZeroDivisionError, "0.0 cannot be raised to a negative power");
    }
    bool finite = isfinite(base) && isfinite(exponent);
    if (finite && base < 0 && exponent != floor(exponent)) {
        double size = pow(-base, exponent), angle = Py_MATH_PI * exponent;
        return isinf(size) ? PyErr_Format(PyExc_OverflowError, "complex exponentiation")
                           : PyComplex_FromDoubles(size * cos(angle), size * sin(angle));
    }
    double result = pow(base, exponent);
    if (finite && isinf(result)) {
        return cpy_raise(PyExc_OverflowError,
                         Py_BuildValue("is", ERANGE, "Numerical result out of range"));
    }
    return PyFloat_FromDouble(result);
}

PyObject *cpy_float_power(PyObject *a, PyObject *b, PyObject *modulus) {
    if (modulus != Py_None) {
        return PyErr_Format(PyExc_TypeError,
                            "pow() 3rd argument not allowed unless all arguments are integers");
    }
    if (!is_real(a) || !is_real(b)) {
        return Py_NotImplemented;
    }
    double base = operand(a), exponent = operand(b);
    return PyErr_Occurred() ? NULL : float_power(base, exponent);
}

static PyObject *power(PyObject *a, PyObject *b, PyObject *modulus) {
    return CPY_LATE(float_power, a, b, modulus);
}

static PyObject *negate(PyObject *self) { return PyFloat_FromDouble(-PyFloat_AS_DOUBLE(self)); }
static PyObject *absolute(PyObject *self) {
    return PyFloat_FromDouble(fabs(PyFloat_AS_DOUBLE(self)));
}
static PyObject *exact(PyObject *self) {
    return PyFloat_CheckExact(self) ? Py_NewRef(self) : PyFloat_FromDouble(PyFloat_AS_DOUBLE(self));
}
static PyObject *to_int(PyObject *self) { return PyLong_FromDouble(PyFloat_AS_DOUBLE(self)); }
static int truth(PyObject *self) { return PyFloat_AS_DOUBLE(self) != 0; }

static PyObject *float_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *value = Py_False;
    if (!cpy_optional_argument("float", args, type->tp_init == PyFloat_Type.tp_init ? kwargs : NULL,
                               &value) ||
        (value = PyNumber_Float(value)) == NULL) {
        return NULL;
    }
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        PyFloat_AS_DOUBLE(self) = PyFloat_AS_DOUBLE(value);
    }
    Py_DECREF(value);
    return self;
}

static PyObject *float_real(PyObject *self, void *Py_UNUSED(context)) { return exact(self); }
static PyObject *float_imag(PyObject *Py_UNUSED(self), void *Py_UNUSED(context)) {
    return PyFloat_FromDouble(0);
}

static PyGetSetDef float_getset[] = {
    CPY_GETTER("real", float_real), CPY_GETTER("imag", float_imag), {0}};

static PyNumberMethods float_as_number = {
    .nb_add = add,
    .nb_subtract = subtract,
    .nb_multiply = multiply,
    .nb_remainder = modulo,
    .nb_divmod = divmod,
    .nb_power = power,
    .nb_negative = negate,
    .nb_positive = exact,
    .nb_absolute = absolute,
    .nb_bool = truth,
    .nb_int = to_int,
    .nb_float = exact,
    .nb_floor_divide = floor_divide,
    .nb_true_divide = true_divide,
};

PyTypeObject PyFloat_Type = {
    CPY_TYPE("float", sizeof(PyFloatObject), Py_TPFLAGS_BASETYPE),
    ._lineage = _Py_OF_Float,
    .tp_dealloc = cpy_free_object,
    .tp_repr = float_repr,
    .tp_as_number = &float_as_number,
    .tp_hash = float_hash,
    .tp_richcompare = float_compare,
    .tp_getset = float_getset,
    .tp_new = float_new,
};
