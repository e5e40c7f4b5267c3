/* The number protocol. */
#include "long.h"

#define NB(slot) offsetof(PyNumberMethods, slot)

static void *slot_of(PyObject *object, size_t offset) {
    char *table = (char *)Py_TYPE(object)->tp_as_number;
    return table == NULL ? NULL : *(void **)(table + offset);
}

/* `modulus` is null except for a power. */
static PyObject *apply(void *slot, PyObject *a, PyObject *b, PyObject *modulus) {
    return slot == NULL      ? Py_NotImplemented
           : modulus == NULL ? ((binaryfunc)slot)(a, b)
                             : ((ternaryfunc)slot)(a, b, modulus);
}

/* Tries the left operand's slot, then the right's; a subclass on the right goes first. */
static PyObject *dispatch(PyObject *a, PyObject *b, PyObject *modulus, size_t offset) {
    if (a == NULL || b == NULL) {
        return cpy_null_argument();
    }
    void *left = slot_of(a, offset), *right = slot_of(b, offset);
    right = right == left ? NULL : right;
    bool right_first = right != NULL && PyType_IsSubtype(Py_TYPE(b), Py_TYPE(a));
    PyObject *result = apply(right_first ? right : left, a, b, modulus);
    return result != Py_NotImplemented ? result : apply(right_first ? left : right, a, b, modulus);
}

static PyObject *dispatch_in_place(PyObject *a, PyObject *b, PyObject *modulus, size_t in_place,
                                   size_t offset) {
    PyObject *result =
        a == NULL || b == NULL ? cpy_null_argument() : apply(slot_of(a, in_place), a, b, modulus);
    return result != Py_NotImplemented ? result : dispatch(a, b, modulus, offset);
}

static PyObject *supported(PyObject *result, PyObject *a, const char *symbol, PyObject *b) {
    if (result != Py_NotImplemented) {
        return result;
    }
    return PyErr_Format(PyExc_TypeError,
                        "unsupported operand type(s) for %.100s: '%.100s' and '%.100s'", symbol,
                        cpy_type_name(a), cpy_type_name(b));
}

/* The views of a dict act as sets, and `|` also joins types. */
static void link_set_operators(void) {
    PyDictKeys_Type.tp_as_number = PyDictItems_Type.tp_as_number = &cpy_view_as_number;
    cpy_late.union_of = cpy_union_of;
}

#define DEFINE_OPERATOR(name, slot, symbol, link)                                                  \
    PyObject *PyNumber_##name(PyObject *a, PyObject *b) {                                          \
        link;                                                                                      \
        return supported(dispatch(a, b, NULL, NB(nb_##slot)), a, symbol, b);                       \
    }                                                                                              \
    PyObject *PyNumber_InPlace##name(PyObject *a, PyObject *b) {                                   \
        link;                                                                                      \
        return supported(dispatch_in_place(a, b, NULL, NB(nb_inplace_##slot), NB(nb_##slot)), a,   \
                         symbol "=", b);                                                           \
    }

DEFINE_OPERATOR(Subtract, subtract, "-", link_set_operators())
DEFINE_OPERATOR(MatrixMultiply, matrix_multiply, "@", (void)0)
DEFINE_OPERATOR(FloorDivide, floor_divide, "//", (void)0)
DEFINE_OPERATOR(TrueDivide, true_divide, "/", (void)0)
DEFINE_OPERATOR(Lshift, lshift, "<<", (void)0)
DEFINE_OPERATOR(Rshift, rshift, ">>", (void)0)
DEFINE_OPERATOR(And, and, "&", link_set_operators())
DEFINE_OPERATOR(Xor, xor, "^", link_set_operators())
DEFINE_OPERATOR(Or, or, "|", link_set_operators())

PyObject *PyNumber_Remainder(PyObject *a, PyObject *b) {
    cpy_late.percent_format = cpy_percent_format;
    return supported(dispatch(a, b, NULL, NB(nb_remainder)), a, "%", b);
}

PyObject *PyNumber_InPlaceRemainder(PyObject *a, PyObject *b) {
    cpy_late.percent_format = cpy_percent_format;
    return supported(dispatch_in_place(a, b, NULL, NB(nb_inplace_remainder), NB(nb_remainder)), a,
                     "%=", b);
}

void cpy_link_powers(void) {
    cpy_late.float_power = cpy_float_power;
    cpy_late.complex_power = cpy_complex_power;
}

PyObject *PyNumber_Divmod(PyObject *a, PyObject *b) {
    return supported(dispatch(a, b, NULL, NB(nb_divmod)), a, "divmod()", b);
}

static PyObject *supported_power(PyObject *result, PyObject *a, const char *symbol, PyObject *b,
                                 PyObject *modulus) {
    if (result != Py_NotImplemented || modulus == Py_None) {
        return supported(result, a, symbol, b);
    }
    return PyErr_Format(PyExc_TypeError,
                        "unsupported operand type(s) for %.100s: '%.100s', '%.100s', '%.100s'",
                        symbol, cpy_type_name(a), cpy_type_name(b), cpy_type_name(modulus));
}

PyObject *PyNumber_Power(PyObject *a, PyObject *b, PyObject *modulus) {
    cpy_link_powers();
    return supported_power(dispatch(a, b, modulus, NB(nb_power)), a, "** or pow()", b, modulus);
}

PyObject *PyNumber_InPlacePower(PyObject *a, PyObject *b, PyObject *modulus) {
    cpy_link_powers();
    return supported_power(dispatch_in_place(a, b, modulus, NB(nb_inplace_power), NB(nb_power)), a,
                           "**=", b, modulus);
}

/* `+` and `*` fall back on the sequence slots. */
static PyObject *or_concat(PyObject *result, PyObject *a, PyObject *b, bool in_place) {
    if (result == Py_NotImplemented) {
        binaryfunc concat = in_place ? CPY_SLOT(a, tp_as_sequence, sq_inplace_concat) : NULL;
        result =
            apply(concat != NULL ? concat : CPY_SLOT(a, tp_as_sequence, sq_concat), a, b, NULL);
    }
    return supported(result, a, in_place ? "+=" : "+", b);
}

static PyObject *repeat_by(ssizeargfunc repeat, PyObject *sequence, PyObject *times) {
    if (!PyIndex_Check(times)) {
        return PyErr_Format(PyExc_TypeError, "can't multiply sequence by non-int of type '%.200s'",
                            cpy_type_name(times));
    }
    Py_ssize_t count = PyNumber_AsSsize_t(times, PyExc_OverflowError);
    return count == -1 && PyErr_Occurred() ? NULL : repeat(sequence, count);
}

static PyObject *or_repeat(PyObject *result, PyObject *a, PyObject *b, bool in_place) {
    if (result == Py_NotImplemented) {
        ssizeargfunc left = in_place ? CPY_SLOT(a, tp_as_sequence, sq_inplace_repeat) : NULL;
        left = left != NULL ? left : CPY_SLOT(a, tp_as_sequence, sq_repeat);
        ssizeargfunc right = CPY_SLOT(b, tp_as_sequence, sq_repeat);
        result = left != NULL    ? repeat_by(left, a, b)
                 : right != NULL ? repeat_by(right, b, a)
                                 : result;
    }
    return supported(result, a, in_place ? "*=" : "*", b);
}

PyObject *PyNumber_Add(PyObject *a, PyObject *b) {
    return or_concat(dispatch(a, b, NULL, NB(nb_add)), a, b, false);
}
PyObject *PyNumber_InPlaceAdd(PyObject *a, PyObject *b) {
    return or_concat(dispatch_in_place(a, b, NULL, NB(nb_inplace_add), NB(nb_add)), a, b, true);
}
PyObject *PyNumber_Multiply(PyObject *a, PyObject *b) {
    return or_repeat(dispatch(a, b, NULL, NB(nb_multiply)), a, b, false);
}
PyObject *PyNumber_InPlaceMultiply(PyObject *a, PyObject *b) {
    return or_repeat(dispatch_in_place(a, b, NULL, NB(nb_inplace_multiply), NB(nb_multiply)), a, b,
                     true);
}

static PyObject *unary(PyObject *a, size_t offset, const char *name) {
    if (a == NULL) {
        return cpy_null_argument();
    }
    unaryfunc slot = slot_of(a, offset);
    return slot != NULL ? slot(a)
                        : PyErr_Format(PyExc_TypeError, "bad operand type for %s: '%.200s'", name,
                                       cpy_type_name(a));
}

PyObject *PyNumber_Negative(PyObject *a) { return unary(a, NB(nb_negative), "unary -"); }
PyObject *PyNumber_Positive(PyObject *a) { return unary(a, NB(nb_positive), "unary +"); }
PyObject *PyNumber_Invert(PyObject *a) { return unary(a, NB(nb_invert), "unary ~"); }
PyObject *PyNumber_Absolute(PyObject *a) { return unary(a, NB(nb_absolute), "abs()"); }

int PyIndex_Check(PyObject *object) { return slot_of(object, NB(nb_index)) != NULL; }

int PyNumber_Check(PyObject *object) {
    return object != NULL && (PyIndex_Check(object) || slot_of(object, NB(nb_int)) != NULL ||
                              slot_of(object, NB(nb_float)) != NULL || PyComplex_Check(object));
}

static PyObject *int_by_slot(PyObject *object, unaryfunc slot, const char *name) {
    PyObject *result = slot(object);
    if (result != NULL && !PyLong_CheckExact(result)) {
        Py_SETREF(result, PyLong_Check(result)
                              ? cpy_long_exact(result)
                              : PyErr_Format(PyExc_TypeError, "%s returned non-int (type %.200s)",
                                             name, cpy_type_name(result)));
    }
    return result;
}

PyObject *PyNumber_Index(PyObject *object) {
    if (object == NULL) {
        return cpy_null_argument();
    }
    if (!PyIndex_Check(object)) {
        return PyErr_Format(PyExc_TypeError, "'%.200s' object cannot be interpreted as an integer",
                            cpy_type_name(object));
    }
    return PyLong_Check(object) ? cpy_long_exact(object)
                                : int_by_slot(object, slot_of(object, NB(nb_index)), "__index__");
}

Py_ssize_t PyNumber_AsSsize_t(PyObject *object, PyObject *overflow_error) {
    int overflow;
    long long value = PyLong_AsLongLongAndOverflow(object, &overflow);
    overflow = overflow != 0 || (Py_ssize_t)value == value ? overflow : value < 0 ? -1 : 1;
    if (overflow && overflow_error != NULL) {
        return cpy_fail(overflow_error, "cannot fit '%.200s' into an index-sized integer",
                        cpy_type_name(object));
    }
    return overflow == 0 ? (Py_ssize_t)value : overflow < 0 ? PY_SSIZE_T_MIN : PY_SSIZE_T_MAX;
}

PyObject *PyNumber_Long(PyObject *object) {
    if (object != NULL && slot_of(object, NB(nb_int)) != NULL) {
        return int_by_slot(object, slot_of(object, NB(nb_int)), "__int__");
    }
    if (object == NULL || PyIndex_Check(object)) {
        return PyNumber_Index(object);
    }
    PyObject *whole = PyUnicode_CheckExact(object)
                          ? NULL
                          : cpy_call_special(object, CPY_NAME("__trunc__"), NULL, 0);
    if (whole != NULL && !PyIndex_Check(whole)) {
        Py_SETREF(whole,
                  PyErr_Format(PyExc_TypeError, "__trunc__ returned non-Integral (type %.200s)",
                               cpy_type_name(whole)));
    }
    if (whole != NULL || PyErr_Occurred()) {
        return cpy_then(whole, PyNumber_Index);
    }
    if (PyUnicode_Check(object) || PyObject_CheckBuffer(object)) {
        return cpy_long_parse(object, 10);
    }
    return PyErr_Format(
        PyExc_TypeError,
        "int() argument must be a string, a bytes-like object or a real number, not '%.200s'",
        cpy_type_name(object));
}

PyObject *PyNumber_Float(PyObject *object) {
    if (object == NULL) {
        return cpy_null_argument();
    }
    if (slot_of(object, NB(nb_float)) == NULL && !PyIndex_Check(object)) {
        return PyFloat_FromString(object);
    }
    /* A subclass may have its own `__float__`. */
    bool is_subclass = PyFloat_Check(object) && !PyFloat_CheckExact(object);
    object = is_subclass ? Py_TYPE(object)->tp_as_number->nb_float(object) : Py_NewRef(object);
    double value = object == NULL ? -1 : PyFloat_AsDouble(object);
    Py_XDECREF(object);
    return value == -1 && PyErr_Occurred() ? NULL : PyFloat_FromDouble(value);
}
