/* complex. */
#include "internal.h"

#include "post_number.h"

#define VALUE(object) (((PyComplexObject *)(object))->cval)

PyObject *PyComplex_FromCComplex(Py_complex value) {
    PyObject *number = _PyObject_New(&PyComplex_Type);
    if (number != NULL) {
        VALUE(number) = value;
    }
    return number;
}

PyObject *PyComplex_FromDoubles(double real, double imag) {
    return PyComplex_FromCComplex((Py_complex){real, imag});
}
double PyComplex_RealAsDouble(PyObject *object) {
    return PyComplex_Check(object) ? VALUE(object).real : PyFloat_AsDouble(object);
}
double PyComplex_ImagAsDouble(PyObject *object) {
    return PyComplex_Check(object) ? VALUE(object).imag : 0;
}

Py_complex PyComplex_AsCComplex(PyObject *object) {
    PyObject *number = PyComplex_Check(object) ? NULL : cpy_special_method(object, "__complex__");
    if (number == NULL) {
        return (Py_complex){PyComplex_RealAsDouble(object), PyComplex_ImagAsDouble(object)};
    }
    Py_SETREF(number, PyObject_CallNoArgs(number));
    Py_complex value = {-1, 0};
    if (number != NULL && PyComplex_Check(number)) {
        value = VALUE(number);
    } else if (number != NULL) {
        PyErr_Format(PyExc_TypeError, "__complex__ returned non-complex (type %.200s)",
                     cpy_type_name(number));
    }
    Py_XDECREF(number);
    return value;
}

static PyObject *complex_format(PyObject *self, PyObject *spec_text) {
    post_object *spec = cpy_format_spec(spec_text);
    return spec == NULL
               ? NULL
               : cpy_format_result(post_format_complex(VALUE(self).real, VALUE(self).imag, spec),
                                   spec, self);
}

static PyObject *complex_repr(PyObject *self) { return complex_format(self, PyUnicode_New(0, 0)); }

static Py_hash_t complex_hash(PyObject *self) {
    return cpy_valid_hash((Py_uhash_t)_Py_HashDouble(self, VALUE(self).real) +
                          _PyHASH_IMAG * (Py_uhash_t)_Py_HashDouble(self, VALUE(self).imag));
}

static bool is_number(PyObject *object) {
    return PyLong_Check(object) || PyFloat_Check(object) || PyComplex_Check(object);
}

static PyObject *complex_compare(PyObject *a, PyObject *b, int op) {
    if ((op != Py_EQ && op != Py_NE) || !is_number(b)) {
        return Py_NotImplemented;
    }
    bool equal = VALUE(a).imag == PyComplex_ImagAsDouble(b);
    if (!equal || !PyLong_Check(b)) {
        return cpy_bool((equal && VALUE(a).real == PyComplex_RealAsDouble(b)) == (op == Py_EQ));
    }
    PyObject *result = PyFloat_FromDouble(VALUE(a).real);
    if (result != NULL) {
        Py_SETREF(result, PyObject_RichCompare(result, b, op));
    }
    return result;
}

Py_complex _Py_c_sum(Py_complex a, Py_complex b) {
    return (Py_complex){a.real + b.real, a.imag + b.imag};
}
Py_complex _Py_c_diff(Py_complex a, Py_complex b) {
    return (Py_complex){a.real - b.real, a.imag - b.imag};
}
Py_complex _Py_c_neg(Py_complex a) { return (Py_complex){-a.real, -a.imag}; }
Py_complex _Py_c_prod(Py_complex a, Py_complex b) {
    return (Py_complex){a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
}

/* Smith's method, which avoids needless overflow. These three report through errno. */
Py_complex _Py_c_quot(Py_complex a, Py_complex b) {
    if (b.real == 0 && b.imag == 0) {
        errno = EDOM;
        return (Py_complex){0, 0};
    }
    if (fabs(b.real) >= fabs(b.imag)) {
        double ratio = b.imag / b.real, scale = b.real + b.imag * ratio;
        return (Py_complex){(a.real + a.imag * ratio) / scale, (a.imag - a.real * ratio) / scale};
    }
    double ratio = b.real / b.imag, scale = b.real * ratio + b.imag;
    return (Py_complex){(a.real * ratio + a.imag) / scale, (a.imag * ratio - a.real) / scale};
}

double _Py_c_abs(Py_complex a) {
    double size = hypot(a.real, a.imag);
    errno = isinf(size) && isfinite(a.real) && isfinite(a.imag) ? ERANGE : 0;
    return size;
}

Py_complex _Py_c_pow(Py_complex a, Py_complex b) {
    if ((b.real == 0 && b.imag == 0) || (a.real == 0 && a.imag == 0)) {
        errno = b.imag != 0 || b.real < 0 ? EDOM : errno;
        return (Py_complex){b.real == 0 && b.imag == 0, 0};
    }
    double size = hypot(a.real, a.imag), angle = atan2(a.imag, a.real), length = pow(size, b.real),
           phase = angle * b.real;
    if (b.imag != 0) {
        length /= exp(angle * b.imag);
        phase += b.imag * log(size);
    }
    return (Py_complex){length * cos(phase), length * sin(phase)};
}

/* Small whole powers are exact products. */
static Py_complex raise_to(Py_complex a, Py_complex b) {
    enum { PRODUCTS_MAX = 100 };
    if (b.imag != 0 || b.real != floor(b.real) || fabs(b.real) > PRODUCTS_MAX) {
        return _Py_c_pow(a, b);
    }
    Py_complex one = {1, 0}, result = one;
    for (int bits = (int)fabs(b.real); bits != 0; bits >>= 1, a = _Py_c_prod(a, a)) {
        result = (bits & 1) ? _Py_c_prod(result, a) : result;
    }
    return b.real > 0 ? result : _Py_c_quot(one, result);
}

static PyObject *arithmetic(PyObject *left, Py_complex (*operation)(Py_complex, Py_complex),
                            PyObject *right) {
    if (!is_number(left) || !is_number(right)) {
        return Py_NotImplemented;
    }
    Py_complex a = PyComplex_AsCComplex(left), b = PyComplex_AsCComplex(right);
    if (PyErr_Occurred()) {
        return NULL;
    }
    errno = 0;
    Py_complex result = operation(a, b);
    return errno != EDOM
               ? PyComplex_FromCComplex(result)
               : PyErr_Format(PyExc_ZeroDivisionError, operation == _Py_c_quot
                                                           ? "complex division by zero"
                                                           : "0.0 to a negative or complex power");
}

PyObject *cpy_complex_power(PyObject *a, PyObject *b, PyObject *modulus) {
    PyObject *result = modulus != Py_None && is_number(a) && is_number(b)
                           ? PyErr_Format(PyExc_ValueError, "complex modulo")
                           : arithmetic(a, raise_to, b);
    if (result != NULL && result != Py_NotImplemented &&
        (isinf(VALUE(result).real) || isinf(VALUE(result).imag))) {
        Py_SETREF(result, PyErr_Format(PyExc_OverflowError, "complex exponentiation"));
    }
    return result;
}

static PyObject *power(PyObject *a, PyObject *b, PyObject *modulus) {
    return CPY_LATE(complex_power, a, b, modulus);
}

static PyObject *add(PyObject *a, PyObject *b) { return arithmetic(a, _Py_c_sum, b); }
static PyObject *subtract(PyObject *a, PyObject *b) { return arithmetic(a, _Py_c_diff, b); }
static PyObject *multiply(PyObject *a, PyObject *b) { return arithmetic(a, _Py_c_prod, b); }
static PyObject *divide(PyObject *a, PyObject *b) { return arithmetic(a, _Py_c_quot, b); }
static PyObject *negate(PyObject *self) {
    return PyComplex_FromDoubles(-VALUE(self).real, -VALUE(self).imag);
}
static PyObject *positive(PyObject *self) { return PyComplex_FromCComplex(VALUE(self)); }
static int truth(PyObject *self) { return VALUE(self).real != 0 || VALUE(self).imag != 0; }

static PyObject *absolute(PyObject *self) {
    double size = _Py_c_abs(VALUE(self));
    return errno == ERANGE ? PyErr_Format(PyExc_OverflowError, "absolute value too large")
                           : PyFloat_FromDouble(size);
}

static PyObject *conjugate(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyComplex_FromDoubles(VALUE(self).real, -VALUE(self).imag);
}

/* One term: a float, or for an imaginary one just a sign or nothing, which mean one. */
static const char *parse_term(const char *at, double *value, bool *imaginary) {
    size_t size = post_parse_float(at, strlen(at), value);
    *value = size != 0 ? *value : *at == '-' ? -1 : 1;
    at += size != 0 ? size : *at == '-' || *at == '+';
    *imaginary = Py_TOLOWER(*at) == 'j';
    return size == 0 && !*imaginary ? NULL : at + *imaginary;
}

static bool parse(char *text, Py_complex *value) {
    static const char spaces[] = " \t\n\r\f\v";
    *cpy_drop_underscores(text) = 0;
    const char *at = text + strspn(text, spaces);
    bool bracketed = *at == '(', imaginary;
    at += bracketed;
    if ((at = parse_term(at + strspn(at, spaces), &value->real, &imaginary)) == NULL) {
        return false;
    }
    *value = imaginary ? (Py_complex){0, value->real} : (Py_complex){value->real, 0};
    if (!imaginary && (*at == '+' || *at == '-') &&
        ((at = parse_term(at, &value->imag, &imaginary)) == NULL || !imaginary)) {
        return false;
    }
    at += strspn(at, spaces);
    return (!bracketed || *at++ == ')') && at[strspn(at, spaces)] == 0;
}

static bool from_arguments(PyObject *real, PyObject *imag, Py_complex *value) {
    if (PyUnicode_Check(real)) {
        PyObject *ascii = imag != NULL
                              ? PyErr_Format(PyExc_TypeError,
                                             "complex() can't take second arg if first is a string")
                              : cpy_number_text(real);
        bool parsed = ascii != NULL &&
                      (parse(PyBytes_AS_STRING(ascii), value) ||
                       PyErr_Format(PyExc_ValueError, "complex() arg is a malformed string"));
        Py_XDECREF(ascii);
        return parsed;
    }
    if (imag != NULL && PyUnicode_Check(imag)) {
        return PyErr_Format(PyExc_TypeError, "complex() second arg can't be a string");
    }
    if (!PyNumber_Check(real) && cpy_type_lookup(Py_TYPE(real), CPY_NAME("__complex__")) == NULL) {
        return PyErr_Format(PyExc_TypeError,
                            "complex() first argument must be a string or a number, not '%.200s'",
                            cpy_type_name(real));
    }
    if (imag != NULL && !PyNumber_Check(imag)) {
        return PyErr_Format(PyExc_TypeError,
                            "complex() second argument must be a number, not '%.200s'",
                            cpy_type_name(imag));
    }
    *value = PyComplex_AsCComplex(real);
    if (imag != NULL && !PyErr_Occurred()) {
        Py_complex second = PyComplex_AsCComplex(imag);
        value->real = PyComplex_Check(imag) ? value->real - second.imag : value->real;
        value->imag =
            value->imag != 0 || PyComplex_Check(real) ? value->imag + second.real : second.real;
    }
    return !PyErr_Occurred();
}

static PyObject *complex_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *real = Py_False, *imag = NULL;
    Py_complex value;
    PyObject *self = PyArg_ParseTupleAndKeywords(args, kwargs, "|OO:complex",
                                                 CPY_KEYWORDS("real", "imag"), &real, &imag) &&
                             from_arguments(real, imag, &value)
                         ? type->tp_alloc(type, 0)
                         : NULL;
    if (self != NULL) {
        VALUE(self) = value;
    }
    return self;
}

static PyObject *as_exact(PyObject *self, PyObject *Py_UNUSED(args)) { return positive(self); }
static PyObject *new_arguments(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("dd", VALUE(self).real, VALUE(self).imag);
}

PyMethodDef cpy_complex_methods[] = {
    CPY_METHOD("__complex__", as_exact, METH_NOARGS),
    CPY_METHOD("__getnewargs__", new_arguments, METH_NOARGS),
    CPY_METHOD("__format__", complex_format, METH_O),
    CPY_METHOD("conjugate", conjugate, METH_NOARGS),
    {0},
};

static PyMemberDef complex_members[] = {
    {"real", Py_T_DOUBLE, offsetof(PyComplexObject, cval.real), Py_READONLY, NULL},
    {"imag", Py_T_DOUBLE, offsetof(PyComplexObject, cval.imag), Py_READONLY, NULL},
    {0},
};

static PyNumberMethods complex_as_number = {
    .nb_add = add,
    .nb_subtract = subtract,
    .nb_multiply = multiply,
    .nb_true_divide = divide,
    .nb_power = power,
    .nb_negative = negate,
    .nb_positive = positive,
    .nb_absolute = absolute,
    .nb_bool = truth,
};

PyTypeObject PyComplex_Type = {
    CPY_TYPE("complex", sizeof(PyComplexObject), Py_TPFLAGS_BASETYPE),
    ._lineage = _Py_OF_Complex,
    .tp_dealloc = cpy_free_object,
    .tp_repr = complex_repr,
    .tp_as_number = &complex_as_number,
    .tp_hash = complex_hash,
    .tp_richcompare = complex_compare,
    .tp_members = complex_members,
    .tp_new = complex_new,
};
