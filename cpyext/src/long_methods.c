/* The methods of int, and the API's lesser functions on it. */
#include "long.h"

static PyObject *long_bit_length(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyLong_FromSize_t(_PyLong_NumBits(self));
}

static PyObject *long_bit_count(PyObject *self, PyObject *Py_UNUSED(args)) {
    long long count = 0;
    for (Py_ssize_t index = 0; index < long_size(self); index++) {
        count += __builtin_popcount(long_digits(self)[index]);
    }
    return PyLong_FromLongLong(count);
}

static int is_little_endian(const char *order) {
    return strcmp(order, "little") == 0 ? 1
           : strcmp(order, "big") == 0
               ? 0
               : cpy_fail(PyExc_ValueError, "byteorder must be either 'little' or 'big'");
}

static PyObject *long_to_bytes(PyObject *self, PyObject *args, PyObject *kwargs) {
    Py_ssize_t size = 1;
    const char *order = "big";
    int is_signed = 0, little;
    if (!cpy_parse_named(args, kwargs, "|ns$p:to_bytes",
                         (char *[]){"length", "byteorder", "signed", NULL}, &size, &order,
                         &is_signed) ||
        (little = is_little_endian(order)) < 0) {
        return NULL;
    }
    PyObject *bytes = size < 0
                          ? PyErr_Format(PyExc_ValueError, "length argument must be non-negative")
                          : PyBytes_FromStringAndSize(NULL, size);
    if (bytes != NULL &&
        _PyLong_AsByteArray((PyLongObject *)self, (uint8_t *)PyBytes_AS_STRING(bytes), (size_t)size,
                            little, is_signed) < 0) {
        Py_CLEAR(bytes);
    }
    return bytes;
}

static PyObject *long_from_bytes(PyObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *result;
    const char *order = "big";
    int is_signed = 0, little;
    if (!cpy_parse_named(args, kwargs, "O|s$p:from_bytes",
                         (char *[]){"bytes", "byteorder", "signed", NULL}, &result, &order,
                         &is_signed) ||
        (little = is_little_endian(order)) < 0 || (result = PyObject_Bytes(result)) == NULL) {
        return NULL;
    }
    Py_SETREF(result, _PyLong_FromByteArray((uint8_t *)PyBytes_AS_STRING(result),
                                            (size_t)Py_SIZE(result), little, is_signed));
    if (result != NULL && type != (PyObject *)&PyLong_Type) {
        Py_SETREF(result, PyObject_CallOneArg(type, result));
    }
    return result;
}

static PyObject *long_exact(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_long_exact(self);
}
static PyObject *long_is_integer(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) {
    return Py_True;
}
static PyObject *long_ratio(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("Ni", cpy_long_exact(self), 1);
}
static PyObject *long_new_arguments(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("(N)", cpy_long_exact(self));
}

/* To the nearest multiple of the unit, and of two such to the even one. */
static PyObject *round_to(PyObject *unit, PyObject *number) {
    PyObject *pair = cpy_long_as_number.nb_divmod(number, unit);
    PyObject *twice = pair == NULL ? NULL : cpy_long_shift_left(PyTuple_GET_ITEM(pair, 1), 1);
    if (twice != NULL) {
        PyObject *quotient = PyTuple_GET_ITEM(pair, 0);
        int order = cpy_long_compare(twice, unit);
        Py_SETREF(twice,
                  PyNumber_Add(quotient, cpy_bool(order > 0 ||
                                                  (order == 0 && (long_digit(quotient, 0) & 1)))));
    }
    Py_XDECREF(pair);
    return cpy_then_with(twice, PyNumber_Multiply, unit);
}

static PyObject *long_round(PyObject *self, PyObject *args) {
    PyObject *places = Py_False;
    if (!PyArg_UnpackTuple(args, "__round__", 0, 1, &places) ||
        (places = PyNumber_Index(places)) == NULL) {
        return NULL;
    }
    if (!long_is_negative(places)) {
        Py_DECREF(places);
        return cpy_long_exact(self);
    }
    if ((places = cpy_then(places, PyNumber_Negative)) != NULL) {
        Py_SETREF(places, cpy_long_as_number.nb_power(PyLong_FromLong(10), places, Py_None));
    }
    return cpy_then_with(places, round_to, self);
}

PyMethodDef cpy_long_methods[] = {
    CPY_METHOD("__ceil__", long_exact, METH_NOARGS),
    CPY_METHOD("__floor__", long_exact, METH_NOARGS),
    CPY_METHOD("__format__", cpy_long_format, METH_O),
    CPY_METHOD("__getnewargs__", long_new_arguments, METH_NOARGS),
    CPY_METHOD("__round__", long_round, METH_VARARGS),
    CPY_METHOD("__trunc__", long_exact, METH_NOARGS),
    CPY_METHOD("as_integer_ratio", long_ratio, METH_NOARGS),
    CPY_METHOD("bit_count", long_bit_count, METH_NOARGS),
    CPY_METHOD("bit_length", long_bit_length, METH_NOARGS),
    CPY_METHOD("conjugate", long_exact, METH_NOARGS),
    CPY_METHOD("from_bytes", long_from_bytes, METH_WITH_KEYWORDS | METH_CLASS),
    CPY_METHOD("is_integer", long_is_integer, METH_NOARGS),
    CPY_METHOD("to_bytes", long_to_bytes, METH_WITH_KEYWORDS),
    {0},
};

PyObject *_PyLong_Copy(PyLongObject *number) { return cpy_long_shift_left((PyObject *)number, 0); }
PyObject *_PyLong_Lshift(PyObject *number, size_t count) {
    return cpy_long_shift_left(number, count);
}

PyObject *_PyLong_Rshift(PyObject *number, size_t count) {
    PyObject *result = PyLong_FromSize_t(count);
    Py_XSETREF(result, result == NULL ? NULL : cpy_long_as_number.nb_rshift(number, result));
    return result;
}

PyObject *_PyLong_GCD(PyObject *a, PyObject *b) {
    Py_INCREF(a);
    Py_INCREF(b);
    while (b != NULL && long_size(b) != 0) {
        PyObject *rest = cpy_long_as_number.nb_remainder(a, b);
        Py_SETREF(a, b);
        b = rest;
    }
    Py_SETREF(a, cpy_status(b) < 0 ? NULL : cpy_long_as_number.nb_absolute(a));
    return a;
}

PyLongObject *_PyLong_FromDigits(int negative, Py_ssize_t count, digit *digits) {
    PyObject *number = cpy_long_allocate(count);
    if (number != NULL) {
        post_move(long_digits(number), digits, (size_t)count * sizeof(digit));
    }
    return (PyLongObject *)cpy_long_finish(number, negative);
}

#define DEFINE_CONVERTER(name, type, wide, read)                                                   \
    int _PyLong_##name##_Converter(PyObject *object, void *result) {                               \
        if (PyLong_Check(object) && long_is_negative(object)) {                                    \
            return cpy_fail(PyExc_ValueError, "value must be positive") + 1;                       \
        }                                                                                          \
        wide value = read(object);                                                                 \
        if (!PyErr_Occurred() && (type)value != value) {                                           \
            PyErr_SetString(PyExc_OverflowError, "Python int too large for C " #type);             \
        }                                                                                          \
        *(type *)result = (type)value;                                                             \
        return !PyErr_Occurred();                                                                  \
    }

DEFINE_CONVERTER(UnsignedShort, unsigned short, unsigned long, PyLong_AsUnsignedLong)
DEFINE_CONVERTER(UnsignedInt, unsigned int, unsigned long, PyLong_AsUnsignedLong)
DEFINE_CONVERTER(UnsignedLong, unsigned long, unsigned long, PyLong_AsUnsignedLong)
DEFINE_CONVERTER(UnsignedLongLong, unsigned long long, unsigned long long,
                 PyLong_AsUnsignedLongLong)
DEFINE_CONVERTER(Size_t, size_t, size_t, PyLong_AsSize_t)
