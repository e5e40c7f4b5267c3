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

/* Smith's method, which avoids needless overflow. */
static PyObject *quotient(Py_complex a, Py_complex b) {
    if (b.real == 0 && b.imag == 0) {
        return PyErr_Format(PyExc_ZeroDivisionError, "complex division by zero");
    }
    if (fabs(b.real) >= fabs(b.imag)) {
        double ratio = b.imag / b.real, scale = b.real + b.imag * ratio;
        return PyComplex_FromDoubles((a.real + a.imag * ratio) / scale,
                                     (a.imag - a.real * ratio) / scale);
    }
    double ratio = b.real / b.imag, scale = b.real * ratio + b.imag;
    return PyComplex_FromDoubles((a.real * ratio + a.imag) / scale,
                                 (a.imag * ratio - a.real) / scale);
}

static PyObject *arithmetic(PyObject *left, char op, PyObject *right) {
    if (!is_number(left) || !is_number(right)) {
        return Py_NotImplemented;
    }
    Py_complex a = PyComplex_AsCComplex(left), b = PyComplex_AsCComplex(right);
    if (PyErr_Occurred()) {
        return NULL;
    }
    switch (op) {
    case '+':
        return PyComplex_FromDoubles(a.real + b.real, a.imag + b.imag);
    case '-':
        return PyComplex_FromDoubles(a.real - b.real, a.imag - b.imag);
    case '*':
        return PyComplex_FromDoubles(a.real * b.real - a.imag * b.imag,
                                     a.real * b.imag + a.imag * b.real);
    default:
        return quotient(a, b);
    }
}

static PyObject *add(PyObject *a, PyObject *b) { return arithmetic(a, '+', b); }
static PyObject *subtract(PyObject *a, PyObject *b) { return arithmetic(a, '-', b); }
static PyObject *multiply(PyObject *a, PyObject *b) { return arithmetic(a, '*', b); }
static PyObject *divide(PyObject *a, PyObject *b) { return arithmetic(a, '/', b); }
static PyObject *negate(PyObject *self) {
    return PyComplex_FromDoubles(-VALUE(self).real, -VALUE(self).imag);
}
static PyObject *positive(PyObject *self) { return PyComplex_FromCComplex(VALUE(self)); }
static int truth(PyObject *self) { return VALUE(self).real != 0 || VALUE(self).imag != 0; }

static PyObject *absolute(PyObject *self) {
    double size = hypot(VALUE(self).real, VALUE(self).imag);
    bool overflowed = isinf(size) && isfinite(VALUE(self).real) && isfinite(VALUE(self).imag);
    return overflowed ? PyErr_Format(PyExc_OverflowError, "absolute value too large")
                      : PyFloat_FromDouble(size);
}

static PyObject *conjugate(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyComplex_FromDoubles(VALUE(self).real, -VALUE(self).imag);
}

PyMethodDef cpy_complex_methods[] = {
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
    .nb_negative = negate,
    .nb_positive = positive,
    .nb_absolute = absolute,
    .nb_bool = truth,
};

PyTypeObject PyComplex_Type = {
    CPY_TYPE("complex", sizeof(PyComplexObject), 0),
    .tp_dealloc = cpy_free_object,
    .tp_repr = complex_repr,
    .tp_as_number = &complex_as_number,
    .tp_hash = complex_hash,
    .tp_richcompare = complex_compare,
    .tp_members = complex_members,
};
