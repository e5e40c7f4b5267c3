/* `math`. */
#include "stand_in.h"

static bool read_float(PyObject *object, double *value) {
    *value = PyFloat_AsDouble(object);
    return *value != -1 || !PyErr_Occurred();
}

/* An infinity from finite arguments is a pole, unless the function `overflows`. */
static PyObject *checked(double result, double a, double b, bool overflows) {
    bool is_infinite = isinf(result) && isfinite(a) && isfinite(b);
    if (is_infinite && overflows) {
        return PyErr_Format(PyExc_OverflowError, "math range error");
    }
    return is_infinite || (isnan(result) && !isnan(a) && !isnan(b))
               ? PyErr_Format(PyExc_ValueError, "math domain error")
               : PyFloat_FromDouble(result);
}

static double degrees(double x) { return x * (180 / M_PI); }
static double radians(double x) { return x * (M_PI / 180); }

#define gamma(x) tgamma(x)

#define UNARY(X)                                                                                   \
    X(acos, false)                                                                                 \
    X(acosh, false)                                                                                \
    X(asin, false)                                                                                 \
    X(asinh, false)                                                                                \
    X(atan, false)                                                                                 \
    X(atanh, false)                                                                                \
    X(cbrt, false)                                                                                 \
    X(cos, false)                                                                                  \
    X(cosh, true)                                                                                  \
    X(degrees, true)                                                                               \
    X(erf, false)                                                                                  \
    X(erfc, false)                                                                                 \
    X(exp, true)                                                                                   \
    X(exp2, true)                                                                                  \
    X(expm1, true)                                                                                 \
    X(fabs, false)                                                                                 \
    X(gamma, a > 0 || a != floor(a))                                                               \
    X(lgamma, a > 0)                                                                               \
    X(log1p, false)                                                                                \
    X(radians, false)                                                                              \
    X(sin, false)                                                                                  \
    X(sinh, true)                                                                                  \
    X(sqrt, false)                                                                                 \
    X(tan, false)                                                                                  \
    X(tanh, false)
#define BINARY(X)                                                                                  \
    X(atan2, false)                                                                                \
    X(copysign, false)                                                                             \
    X(fmod, false)                                                                                 \
    X(hypot, true)                                                                                 \
    X(nextafter, true)                                                                             \
    X(pow, a != 0)                                                                                 \
    X(remainder, false)
#define TESTS(X)                                                                                   \
    X(isfinite, )                                                                                  \
    X(isinf, )                                                                                     \
    X(isnan, )
#define ROUNDINGS(X)                                                                               \
    X(ceil, )                                                                                      \
    X(floor, )                                                                                     \
    X(trunc, )

#define DEFINE_UNARY(name, overflows)                                                              \
    static PyObject *math_##name(PyObject *Py_UNUSED(module), PyObject *argument) {                \
        double a;                                                                                  \
        return read_float(argument, &a) ? checked(name(a), a, 0, overflows) : NULL;                \
    }
#define DEFINE_BINARY(name, overflows)                                                             \
    static PyObject *math_##name(PyObject *Py_UNUSED(module), PyObject *args) {                    \
        PyObject *first, *second;                                                                  \
        double a, b;                                                                               \
        return PyArg_UnpackTuple(args, #name, 2, 2, &first, &second) && read_float(first, &a) &&   \
                       read_float(second, &b)                                                      \
                   ? checked(name(a, b), a, b, overflows)                                          \
                   : NULL;                                                                         \
    }
#define DEFINE_TEST(name, unused)                                                                  \
    static PyObject *math_##name(PyObject *Py_UNUSED(module), PyObject *argument) {                \
        double a;                                                                                  \
        return read_float(argument, &a) ? cpy_bool(name(a)) : NULL;                                \
    }
#define DEFINE_ROUNDING(name, unused)                                                              \
    static PyObject *math_##name(PyObject *Py_UNUSED(module), PyObject *argument) {                \
        return rounded(argument, "__" #name "__", name);                                           \
    }

static PyObject *rounded(PyObject *argument, const char *method_name,
                         double (*round_float)(double)) {
    PyObject *method =
        PyFloat_CheckExact(argument) ? NULL : cpy_special_method(argument, method_name);
    if (method != NULL) {
        Py_SETREF(method, PyObject_CallNoArgs(method));
        return method;
    }
    if (!PyErr_Occurred() && round_float == trunc && !PyFloat_CheckExact(argument)) {
        return PyErr_Format(PyExc_TypeError, "type %.100s doesn't define __trunc__ method",
                            cpy_type_name(argument));
    }
    double value;
    return !PyErr_Occurred() && read_float(argument, &value) ? PyLong_FromDouble(round_float(value))
                                                             : NULL;
}

UNARY(DEFINE_UNARY)
BINARY(DEFINE_BINARY)
TESTS(DEFINE_TEST)
ROUNDINGS(DEFINE_ROUNDING)

/* An int may be too large for a float. */
static PyObject *logarithm(PyObject *argument, double (*function)(double)) {
    double value;
    if (read_float(argument, &value)) {
        return checked(function(value), value, 0, false);
    }
    if (!PyLong_Check(argument) || !cpy_catch(PyExc_OverflowError)) {
        return NULL;
    }
    size_t bits = _PyLong_NumBits(argument);
    PyObject *top = cpy_apply(PyNumber_Rshift, Py_NewRef(argument), PyLong_FromSize_t(bits - 64));
    bool is_read = top != NULL && read_float(top, &value);
    Py_XDECREF(top);
    return is_read
               ? checked(function(value * 0x1p-64) + function(2) * (double)bits, value, 0, false)
               : NULL;
}

static PyObject *math_log2(PyObject *Py_UNUSED(module), PyObject *argument) {
    return logarithm(argument, log2);
}
static PyObject *math_log10(PyObject *Py_UNUSED(module), PyObject *argument) {
    return logarithm(argument, log10);
}

static PyObject *math_log(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *argument, *base = NULL;
    PyObject *result =
        PyArg_UnpackTuple(args, "log", 1, 2, &argument, &base) ? logarithm(argument, log) : NULL;
    return result == NULL || base == NULL
               ? result
               : cpy_apply(PyNumber_TrueDivide, result, logarithm(base, log));
}

static PyObject *math_frexp(PyObject *Py_UNUSED(module), PyObject *argument) {
    double value;
    int exponent = 0;
    if (!read_float(argument, &value)) {
        return NULL;
    }
    value = isfinite(value) ? frexp(value, &exponent) : value;
    return Py_BuildValue("di", value, exponent);
}

static PyObject *math_ldexp(PyObject *Py_UNUSED(module), PyObject *args) {
    double value;
    PyObject *exponent;
    if (!PyArg_ParseTuple(args, "dO:ldexp", &value, &exponent)) {
        return NULL;
    }
    if (!PyLong_Check(exponent)) {
        return PyErr_Format(PyExc_TypeError, "Expected an int as second argument to ldexp.");
    }
    Py_ssize_t power = PyNumber_AsSsize_t(exponent, NULL);
    return checked(ldexp(value, (int)Py_MAX(Py_MIN(power, 1 << 16), -(1 << 16))), value, 0, true);
}

static PyObject *math_modf(PyObject *Py_UNUSED(module), PyObject *argument) {
    double value, whole;
    if (!read_float(argument, &value)) {
        return NULL;
    }
    value = modf(value, &whole);
    return Py_BuildValue("dd", value, whole);
}

static PyObject *math_isclose(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    double a, b, relative = 1e-9, absolute = 0;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "dd|$dd:isclose",
                                     CPY_KEYWORDS("a", "b", "rel_tol", "abs_tol"), &a, &b,
                                     &relative, &absolute)) {
        return NULL;
    }
    if (relative < 0 || absolute < 0) {
        return PyErr_Format(PyExc_ValueError, "tolerances must be non-negative");
    }
    return cpy_bool(a == b || (isfinite(a) && isfinite(b) &&
                               fabs(a - b) <= fmax(relative * fmax(fabs(a), fabs(b)), absolute)));
}

static PyObject *math_gcd(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *result = PyLong_FromLong(0);
    for (Py_ssize_t index = 0; result != NULL && index < Py_SIZE(args); index++) {
        PyObject *other = PyNumber_Index(PyTuple_GET_ITEM(args, index));
        while (other != NULL && _PyLong_Sign(other) != 0) {
            PyObject *rest = PyNumber_Remainder(result, other);
            Py_SETREF(result, other);
            other = rest;
        }
        Py_SETREF(result, other == NULL ? NULL : PyNumber_Absolute(result));
        Py_XDECREF(other);
    }
    return result;
}

static PyObject *math_factorial(PyObject *Py_UNUSED(module), PyObject *argument) {
    long count = PyLong_AsLong(argument);
    if (count < 0) {
        return PyErr_Occurred()
                   ? NULL
                   : PyErr_Format(PyExc_ValueError, "factorial() not defined for negative values");
    }
    PyObject *result = PyLong_FromLong(1);
    for (; result != NULL && count > 1; count--) {
        result = cpy_apply(PyNumber_Multiply, result, PyLong_FromLong(count));
    }
    return result;
}

#define UNARY_ROW(name, unused) CPY_METHOD(#name, math_##name, METH_O),
#define BINARY_ROW(name, unused) CPY_METHOD(#name, math_##name, METH_VARARGS),

static PyMethodDef functions[] = {
    CPY_METHOD("factorial", math_factorial, METH_O),
    CPY_METHOD("frexp", math_frexp, METH_O),
    CPY_METHOD("gcd", math_gcd, METH_VARARGS),
    CPY_METHOD("isclose", math_isclose, METH_WITH_KEYWORDS),
    CPY_METHOD("ldexp", math_ldexp, METH_VARARGS),
    CPY_METHOD("log", math_log, METH_VARARGS),
    CPY_METHOD("log10", math_log10, METH_O),
    CPY_METHOD("log2", math_log2, METH_O),
    CPY_METHOD("modf", math_modf, METH_O),
    UNARY(UNARY_ROW) TESTS(UNARY_ROW) ROUNDINGS(UNARY_ROW) BINARY(BINARY_ROW){0},
};

PyObject *cpy_init_math(void) {
    return cpy_with_names(cpy_stand_in("math", functions),
                          Py_BuildValue("{sdsdsdsdsd}", "e", M_E, "pi", M_PI, "tau", 2 * M_PI,
                                        "inf", (double)INFINITY, "nan", (double)NAN));
}
