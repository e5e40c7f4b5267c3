/* `decimal`: Decimal as an exact value that can be read, written, compared and converted. It has no
 * arithmetic, which needs a context. */
#include "abstract_classes.h"

#include <strings.h>

typedef enum { FINITE, INFINITE, QUIET_NAN, SIGNALLING_NAN } category;

typedef struct {
    PyObject ob_base;
    PyObject *digits; /* a str with no leading zeros; of a nan, its payload */
    long long exponent;
    category category;
    bool negative;
} decimal;
#define DECIMAL(object) ((decimal *)(object))

static PyTypeObject decimal_type;
static PyObject *invalid_operation, *conversion_syntax;

static PyObject *raise_invalid(PyObject *condition) {
    PyObject *error = PyObject_CallFunction(invalid_operation, "([O])", condition);
    if (error != NULL) {
        PyErr_SetRaisedException(error);
    }
    return NULL;
}

/* Reads `text`, and leaves its digits at its start. */
static bool parse(decimal *self, char *text) {
    char *next = text + (*text == '-' || *text == '+'), *end = text;
    self->negative = *text == '-';
    if (strcasecmp(next, "inf") == 0 || strcasecmp(next, "infinity") == 0) {
        self->category = INFINITE;
        *text = 0;
        return true;
    }
    self->category = strncasecmp(next, "nan", 3) == 0    ? QUIET_NAN
                     : strncasecmp(next, "snan", 4) == 0 ? SIGNALLING_NAN
                                                         : FINITE;
    bool is_finite = self->category == FINITE, has_point = false, has_digits = false;
    for (next += is_finite ? 0 : 3 + (self->category == SIGNALLING_NAN);
         isdigit((unsigned char)*next) || (*next == '.' && is_finite && !has_point); next++) {
        self->exponent -= has_point;
        has_point |= *next == '.';
        has_digits |= *next != '.';
        if (*next != '.' && (*next != '0' || end != text)) {
            *end++ = *next;
        }
    }
    if (is_finite && (*next == 'e' || *next == 'E')) {
        char *digits = next + 1 + (next[1] == '-' || next[1] == '+');
        size_t count = strspn(digits, "0123456789");
        if (count == 0 || count > 18) {
            return false;
        }
        self->exponent += strtoll(next + 1, &next, 10);
    }
    bool is_valid = *next == 0 && (has_digits || !is_finite);
    *end = 0;
    return is_valid;
}

/* Takes over `text`, which may be null. */
static PyObject *from_text(PyTypeObject *type, PyObject *text) {
    Py_XSETREF(text, text == NULL ? NULL : PyObject_CallMethod(text, "strip", NULL));
    Py_XSETREF(text, text == NULL ? NULL : PyObject_CallMethod(text, "replace", "ss", "_", ""));
    Py_XSETREF(text, text == NULL ? NULL : cpy_number_text(text));
    Py_XSETREF(text, text == NULL ? NULL : PyByteArray_FromObject(text));
    PyObject *self = text == NULL ? NULL : type->tp_alloc(type, 0);
    char *data = self == NULL ? NULL : PyByteArray_AsString(text);
    if (self != NULL && (strlen(data) != (size_t)Py_SIZE(text) || !parse(DECIMAL(self), data))) {
        Py_SETREF(self, raise_invalid(conversion_syntax));
    }
    if (self != NULL && (DECIMAL(self)->digits = PyUnicode_FromString(
                             *data || DECIMAL(self)->category > INFINITE ? data : "0")) == NULL) {
        Py_CLEAR(self);
    }
    Py_XDECREF(text);
    return self;
}

static PyObject *power_of(long base, long long exponent) {
    PyObject *a = PyLong_FromLong(base), *b = PyLong_FromLongLong(exponent);
    PyObject *result = a == NULL || b == NULL ? NULL : PyNumber_Power(a, b, Py_None);
    Py_XDECREF(a);
    Py_XDECREF(b);
    return result;
}

/* A float is an int over a power of two, and so one over the same power of ten. */
static PyObject *float_text(double value) {
    const char *sign = signbit(value) && !isnan(value) ? "-" : "";
    int places = 0;
    if (!isfinite(value)) {
        return PyUnicode_FromFormat("%s%s", sign, isnan(value) ? "nan" : "inf");
    }
    for (value = fabs(value); value != floor(value); value *= 2) {
        places++;
    }
    PyObject *text = cpy_apply(PyNumber_Multiply, PyLong_FromDouble(value), power_of(5, places));
    Py_XSETREF(text, text == NULL ? NULL : PyUnicode_FromFormat("%s%Se-%d", sign, text, places));
    return text;
}

static PyObject *from_object(PyTypeObject *type, PyObject *value) {
    if (PyUnicode_Check(value) || PyObject_TypeCheck(value, &decimal_type)) {
        return from_text(type,
                         PyUnicode_Check(value) ? Py_NewRef(value) : decimal_type.tp_str(value));
    }
    if (PyLong_Check(value) || PyFloat_Check(value)) {
        return from_text(type, PyLong_Check(value) ? PyNumber_ToBase(value, 10)
                                                   : float_text(PyFloat_AS_DOUBLE(value)));
    }
    return PyErr_Format(PyExc_TypeError, "conversion from %s to Decimal is not supported",
                        cpy_type_name(value));
}

static PyObject *decimal_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *value = Py_False;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "|O", CPY_KEYWORDS("value"), &value)
               ? from_object(type, value)
               : NULL;
}

static void decimal_dealloc(PyObject *self) {
    Py_XDECREF(DECIMAL(self)->digits);
    cpy_free_object(self);
}

static const char *digits_of(PyObject *self) { return PyUnicode_AsUTF8(DECIMAL(self)->digits); }
static bool is_nan(PyObject *self) { return DECIMAL(self)->category > INFINITE; }
static int decimal_bool(PyObject *self) {
    return DECIMAL(self)->category != FINITE || *digits_of(self) != '0';
}

/* How many digits come before the point. */
static long long magnitude(PyObject *self) {
    return DECIMAL(self)->exponent + PyUnicode_GET_LENGTH(DECIMAL(self)->digits);
}

static PyObject *decimal_str(PyObject *self) {
    const char *sign = DECIMAL(self)->negative ? "-" : "", *digits = digits_of(self);
    if (DECIMAL(self)->category != FINITE) {
        return PyUnicode_FromFormat("%s%s%s", sign,
                                    is_nan(self) ? &"sNaN"[DECIMAL(self)->category == QUIET_NAN]
                                                 : "Infinity",
                                    is_nan(self) ? digits : "");
    }
    long long whole = magnitude(self);
    if (DECIMAL(self)->exponent > 0 || whole <= -6) {
        return PyUnicode_FromFormat("%s%c%s%sE%s%lld", sign, *digits, digits[1] ? "." : "",
                                    digits + 1, whole > 0 ? "+" : "", whole - 1);
    }
    return whole <= 0 ? PyUnicode_FromFormat("%s0.%s%s", sign, &"00000"[5 + whole], digits)
                      : PyUnicode_FromFormat("%s%.*s%s%s", sign, (int)whole, digits,
                                             digits[whole] ? "." : "", digits + whole);
}

static PyObject *decimal_repr(PyObject *self) {
    PyObject *text = decimal_str(self);
    Py_XSETREF(text, text == NULL ? NULL : PyUnicode_FromFormat("Decimal('%U')", text));
    return text;
}

static PyObject *decimal_float(PyObject *self) {
    if (is_nan(self)) {
        return DECIMAL(self)->category == QUIET_NAN
                   ? PyFloat_FromDouble(NAN)
                   : PyErr_Format(PyExc_ValueError, "cannot convert signaling NaN to float");
    }
    return PyObject_CallFunction((PyObject *)&PyFloat_Type, "N", decimal_str(self));
}

static PyObject *decimal_int(PyObject *self) {
    if (DECIMAL(self)->category != FINITE) {
        return PyErr_Format(is_nan(self) ? PyExc_ValueError : PyExc_OverflowError,
                            "cannot convert %s to integer", is_nan(self) ? "NaN" : "Infinity");
    }
    long long exponent = DECIMAL(self)->exponent;
    PyObject *number =
        magnitude(self) <= 0
            ? PyLong_FromLong(0)
            : cpy_apply(exponent < 0 ? PyNumber_FloorDivide : PyNumber_Multiply,
                        PyNumber_Long(DECIMAL(self)->digits), power_of(10, llabs(exponent)));
    return cpy_apply(PyNumber_Multiply, number, PyLong_FromLong(DECIMAL(self)->negative ? -1 : 1));
}

static int sign_of(PyObject *self) {
    return !decimal_bool(self) ? 0 : DECIMAL(self)->negative ? -1 : 1;
}

/* Neither is a nan. */
static int order(PyObject *a, PyObject *b) {
    int sign = sign_of(a);
    if (sign != sign_of(b) || sign == 0) {
        return sign - sign_of(b);
    }
    if (DECIMAL(a)->category != FINITE || DECIMAL(b)->category != FINITE) {
        return sign * ((int)DECIMAL(a)->category - (int)DECIMAL(b)->category);
    }
    int gap = (magnitude(a) > magnitude(b)) - (magnitude(a) < magnitude(b));
    for (const char *x = digits_of(a), *y = digits_of(b); gap == 0 && (*x || *y);) {
        gap = (*x ? *x++ : '0') - (*y ? *y++ : '0');
    }
    return sign * gap;
}

static PyObject *decimal_compare(PyObject *a, PyObject *b, int op) {
    if (!PyObject_TypeCheck(b, &decimal_type) && !PyLong_Check(b) && !PyFloat_Check(b)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    PyObject *other = from_object(&decimal_type, b), *result = NULL;
    if (other != NULL && (is_nan(a) || is_nan(other))) {
        result =
            op == Py_EQ || op == Py_NE ? cpy_bool(op == Py_NE) : raise_invalid(invalid_operation);
    } else if (other != NULL) {
        result = cpy_ordering(order(a, other), op);
    }
    Py_XDECREF(other);
    return result;
}

/* As for every number: the value modulo the hash's prime. */
static Py_hash_t decimal_hash(PyObject *self) {
    if (DECIMAL(self)->category != FINITE) {
        return is_nan(self) ? _Py_HashPointer(self) : sign_of(self) * _PyHASH_INF;
    }
    PyObject *parts =
        Py_BuildValue("iLn", 10, DECIMAL(self)->exponent, (Py_ssize_t)_PyHASH_MODULUS);
    PyObject *scale = parts == NULL
                          ? NULL
                          : PyNumber_Power(PyTuple_GET_ITEM(parts, 0), PyTuple_GET_ITEM(parts, 1),
                                           PyTuple_GET_ITEM(parts, 2));
    Py_XDECREF(parts);
    scale = cpy_apply(PyNumber_Multiply, scale, PyLong_FromLong(sign_of(self)));
    return cpy_hash_owned(
        scale == NULL ? NULL
                      : cpy_apply(PyNumber_Multiply, scale, PyNumber_Long(DECIMAL(self)->digits)));
}

static PyObject *decimal_as_tuple(PyObject *self, PyObject *Py_UNUSED(args)) {
    static PyStructSequence_Field fields[] = {
        {"sign", NULL}, {"digits", NULL}, {"exponent", NULL}, {0}};
    static PyStructSequence_Desc description = {"DecimalTuple", NULL, fields, 3};
    static PyTypeObject *type;
    if (type == NULL && (type = PyStructSequence_NewType(&description)) == NULL) {
        return NULL;
    }
    PyObject *digits = PyObject_CallFunction(
        (PyObject *)&PyTuple_Type, "N",
        PyObject_CallFunction((PyObject *)&PyMap_Type, "OO", &PyLong_Type, DECIMAL(self)->digits));
    category kind = DECIMAL(self)->category;
    return PyObject_CallFunction((PyObject *)type, "((iNN))", DECIMAL(self)->negative, digits,
                                 kind == FINITE ? PyLong_FromLongLong(DECIMAL(self)->exponent)
                                                : PyUnicode_FromOrdinal(" FnN"[kind]));
}

static PyObject *decimal_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("O(N)", Py_TYPE(self), decimal_str(self));
}

#define QUESTION(name, answer)                                                                     \
    static PyObject *decimal_##name(PyObject *self, PyObject *Py_UNUSED(args)) {                   \
        return cpy_bool(answer);                                                                   \
    }
QUESTION(is_finite, DECIMAL(self)->category == FINITE)
QUESTION(is_infinite, DECIMAL(self)->category == INFINITE)
QUESTION(is_nan, is_nan(self))
QUESTION(is_signed, DECIMAL(self)->negative)
QUESTION(is_zero, !decimal_bool(self))

static PyMethodDef decimal_methods[] = {
    CPY_METHOD("__reduce__", decimal_reduce, METH_NOARGS),
    CPY_METHOD("as_tuple", decimal_as_tuple, METH_NOARGS),
    CPY_METHOD("is_finite", decimal_is_finite, METH_NOARGS),
    CPY_METHOD("is_infinite", decimal_is_infinite, METH_NOARGS),
    CPY_METHOD("is_nan", decimal_is_nan, METH_NOARGS),
    CPY_METHOD("is_signed", decimal_is_signed, METH_NOARGS),
    CPY_METHOD("is_zero", decimal_is_zero, METH_NOARGS),
    {0},
};
static PyNumberMethods decimal_as_number = {
    .nb_bool = decimal_bool, .nb_int = decimal_int, .nb_float = decimal_float};

static PyTypeObject decimal_type = {
    CPY_TYPE("decimal.Decimal", sizeof(decimal), Py_TPFLAGS_BASETYPE),
    .tp_dealloc = decimal_dealloc,
    .tp_repr = decimal_repr,
    .tp_as_number = &decimal_as_number,
    .tp_hash = decimal_hash,
    .tp_str = decimal_str,
    .tp_richcompare = decimal_compare,
    .tp_methods = decimal_methods,
    .tp_new = decimal_new,
};

PyObject *cpy_init_decimal(void) {
    PyObject *base = PyErr_NewException("decimal.DecimalException", PyExc_ArithmeticError, NULL);
    invalid_operation =
        base == NULL ? NULL : PyErr_NewException("decimal.InvalidOperation", base, NULL);
    conversion_syntax = invalid_operation == NULL ? NULL
                                                  : PyErr_NewException("decimal.ConversionSyntax",
                                                                       invalid_operation, NULL);
    if (conversion_syntax == NULL || PyType_Ready(&decimal_type) < 0 ||
        cpy_register_as("numbers", "Number", &decimal_type) < 0) {
        return NULL;
    }
    return cpy_with_types(cpy_stand_in("decimal", NULL),
                          CPY_TYPES(&decimal_type, (PyTypeObject *)base,
                                    (PyTypeObject *)invalid_operation,
                                    (PyTypeObject *)conversion_syntax));
}
