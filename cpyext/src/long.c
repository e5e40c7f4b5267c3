/* int: the type, and conversion to and from C's numbers. */
#include "long.h"

#include "post_number.h"

static uintptr_t tag_for(Py_ssize_t size, bool negative) {
    return (uintptr_t)size << _PyLong_NON_SIZE_BITS | (size == 0 ? 1 : negative ? 2 : 0);
}

PyLongObject *_PyLong_New(Py_ssize_t size) {
    if ((size_t)size > PY_SSIZE_T_MAX / 32) {
        return (PyLongObject *)PyErr_Format(PyExc_OverflowError, "too many digits in integer");
    }
    size_t bytes = sizeof(PyLongObject) + (size_t)size * sizeof(digit);
    PyLongObject *number = (PyLongObject *)PyObject_Init(PyMem_Malloc(bytes), &PyLong_Type);
    if (number != NULL) {
        number->long_value = (_PyLongValue){tag_for(size, false), {0}};
    }
    return number;
}

PyObject *cpy_long_allocate(Py_ssize_t size) {
    PyObject *number = (PyObject *)_PyLong_New(size);
    if (number != NULL) {
        post_zero(long_digits(number), (size_t)size * sizeof(digit));
    }
    return number;
}

static bool is_small(uint64_t magnitude, bool negative) {
    return magnitude <= (negative ? -CPY_SMALL_MIN : CPY_SMALL_MAX);
}

PyLongObject cpy_small_ints[CPY_SMALL_MAX - CPY_SMALL_MIN + 1];

static PyObject *small_int(digit magnitude, bool negative) {
    PyLongObject *number =
        &cpy_small_ints[(negative ? -(int)magnitude : (int)magnitude) - CPY_SMALL_MIN];
    if (POST_UNLIKELY(Py_TYPE(number) == NULL)) {
        *number = (PyLongObject){CPY_STATIC(&PyLong_Type),
                                 {tag_for(magnitude != 0, negative), {magnitude}}};
    }
    return (PyObject *)number;
}

PyObject *cpy_long_finish(PyObject *number, bool negative) {
    if (number == NULL) {
        return NULL;
    }
    Py_ssize_t size = long_size(number);
    while (size > 0 && long_digits(number)[size - 1] == 0) {
        size--;
    }
    ((PyLongObject *)number)->long_value.lv_tag = tag_for(size, negative);
    if (size <= 1 && is_small(*long_digits(number), negative)) {
        Py_SETREF(number, small_int(*long_digits(number), negative));
    }
    return number;
}

PyObject *cpy_long_from_magnitude(uint64_t magnitude, bool negative) {
    if (is_small(magnitude, negative)) {
        return small_int((digit)magnitude, negative);
    }
    Py_ssize_t size = (Py_ssize_t)(post_log2(magnitude) / PyLong_SHIFT + 1);
    PyLongObject *number = _PyLong_New(size);
    if (number != NULL) {
        number->long_value.lv_tag = tag_for(size, negative);
        for (digit *to = long_digits((PyObject *)number); magnitude != 0;
             magnitude >>= PyLong_SHIFT) {
            *to++ = magnitude & PyLong_MASK;
        }
    }
    return (PyObject *)number;
}

PyObject *PyLong_FromLongLong(long long value) {
    return cpy_long_from_magnitude(value < 0 ? -(uint64_t)value : (uint64_t)value, value < 0);
}
PyObject *PyLong_FromUnsignedLongLong(unsigned long long value) {
    return cpy_long_from_magnitude(value, false);
}
PyObject *PyLong_FromLong(long value) { return PyLong_FromLongLong(value); }
PyObject *PyLong_FromSsize_t(Py_ssize_t value) { return PyLong_FromLongLong(value); }
PyObject *PyLong_FromUnsignedLong(unsigned long value) {
    return PyLong_FromUnsignedLongLong(value);
}
PyObject *PyLong_FromSize_t(size_t value) { return PyLong_FromUnsignedLongLong(value); }
PyObject *PyLong_FromVoidPtr(void *pointer) {
    return PyLong_FromUnsignedLongLong((uintptr_t)pointer);
}

PyObject *PyLong_FromDouble(double value) {
    if (!isfinite(value)) {
        return isnan(value)
                   ? PyErr_Format(PyExc_ValueError, "cannot convert float NaN to integer")
                   : PyErr_Format(PyExc_OverflowError, "cannot convert float infinity to integer");
    }
    return fabs(value) < 0x1p63 ? PyLong_FromLongLong((long long)value)
                                : cpy_long_from_big(post_big_from_float(value));
}

int _PyLong_Sign(PyObject *number) { return 1 - (int)(long_tag(number) & _PyLong_SIGN_MASK); }

size_t _PyLong_NumBits(PyObject *number) {
    Py_ssize_t top = long_size(number) - 1;
    return top < 0 ? 0 : (size_t)top * PyLong_SHIFT + post_log2(long_digits(number)[top]) + 1;
}

uint64_t cpy_long_bits_at(PyObject *number, size_t start) {
    Py_ssize_t index = (Py_ssize_t)(start / PyLong_SHIFT);
    uint64_t bits = long_digit(number, index) >> start % PyLong_SHIFT;
    for (size_t have = PyLong_SHIFT - start % PyLong_SHIFT;
         have < 64 && ++index < long_size(number); have += PyLong_SHIFT) {
        bits |= (uint64_t)long_digits(number)[index] << have;
    }
    return bits;
}

bool cpy_long_magnitude(PyObject *number, uint64_t *magnitude) {
    *magnitude = long_size(number) <= 1 ? *long_digits(number) : cpy_long_bits_at(number, 0);
    return long_size(number) <= 2 || _PyLong_NumBits(number) <= 64;
}

post_big cpy_long_to_big(PyObject *number) {
    size_t size = (_PyLong_NumBits(number) + POST_LIMB_BITS - 1) / POST_LIMB_BITS;
    post_big big = post_big_allocate(size, long_is_negative(number));
    const digit *next = long_digits(number), *end = next + long_size(number);
    post_limb left = 0; /* of the last digit */
    for (size_t index = 0, have = 0; index < big.size; index++, have -= POST_LIMB_BITS) {
        post_limb limb = left, last = 0;
        for (; have < POST_LIMB_BITS; have += PyLong_SHIFT) {
            last = next < end ? *next++ : 0;
            limb |= last << have;
        }
        big.limbs[index] = limb;
        left = last >> (POST_LIMB_BITS + PyLong_SHIFT - have);
    }
    return big;
}

PyObject *cpy_long_from_big(post_big big) {
    if (post_big_failed(big)) {
        return PyErr_NoMemory();
    }
    Py_ssize_t size = (Py_ssize_t)((post_big_bit_length(big) + PyLong_SHIFT - 1) / PyLong_SHIFT);
    PyObject *number = (PyObject *)_PyLong_New(size);
    post_limb left = 0;
    for (size_t index = 0, at = 0, have = 0; number != NULL && index < (size_t)size; index++) {
        post_limb bits = left;
        if (have < PyLong_SHIFT) {
            left = at < big.size ? big.limbs[at++] : 0;
            bits |= left << have;
            left >>= PyLong_SHIFT - have;
            have += POST_LIMB_BITS;
        } else {
            left >>= PyLong_SHIFT;
        }
        have -= PyLong_SHIFT;
        long_digits(number)[index] = bits & PyLong_MASK;
    }
    post_big_free(big);
    return cpy_long_finish(number, big.negative);
}

static long long as_signed(PyObject *object, long long largest, int *overflow) {
    *overflow = 0;
    if (cpy_is_short_int(object)) {
        return cpy_short_value(object);
    }
    PyObject *number =
        object != NULL && PyLong_Check(object) ? Py_NewRef(object) : PyNumber_Index(object);
    if (number == NULL) {
        return -1;
    }
    uint64_t magnitude;
    bool negative = long_is_negative(number);
    if (!cpy_long_magnitude(number, &magnitude) || magnitude > (uint64_t)largest + negative) {
        *overflow = negative ? -1 : 1;
    }
    Py_DECREF(number);
    return *overflow ? -1 : (long long)(negative ? -magnitude : magnitude);
}

static long long as_checked(PyObject *object, long long largest, const char *message) {
    int overflow;
    long long value = as_signed(object, largest, &overflow);
    return overflow ? cpy_fail(PyExc_OverflowError, message) : value;
}

static bool is_int(PyObject *object) {
    if (object == NULL) {
        return cpy_bad_call();
    }
    return PyLong_Check(object) || PyErr_Format(PyExc_TypeError, "an integer is required");
}

static uint64_t as_unsigned(PyObject *object, uint64_t largest, const char *if_negative,
                            const char *if_large) {
    uint64_t magnitude;
    if (!is_int(object)) {
        return UINT64_MAX;
    }
    if (long_is_negative(object) || !cpy_long_magnitude(object, &magnitude) ||
        magnitude > largest) {
        PyErr_SetString(PyExc_OverflowError, long_is_negative(object) ? if_negative : if_large);
        return UINT64_MAX;
    }
    return magnitude;
}

#define TOO_LARGE(type) "Python int too large to convert to C " type

long PyLong_AsLongAndOverflow(PyObject *object, int *overflow) {
    return (long)as_signed(object, LONG_MAX, overflow);
}
long long PyLong_AsLongLongAndOverflow(PyObject *object, int *overflow) {
    return as_signed(object, LLONG_MAX, overflow);
}
int _PyLong_AsInt(PyObject *object) { return (int)as_checked(object, INT_MAX, TOO_LARGE("int")); }
long PyLong_AsLong(PyObject *object) {
    return cpy_is_short_int(object) ? (long)cpy_short_value(object)
                                    : (long)as_checked(object, LONG_MAX, TOO_LARGE("long"));
}
long long PyLong_AsLongLong(PyObject *object) {
    return cpy_is_short_int(object) ? cpy_short_value(object)
                                    : as_checked(object, LLONG_MAX, "int too big to convert");
}
Py_ssize_t PyLong_AsSsize_t(PyObject *object) {
    return is_int(object) ? (Py_ssize_t)as_checked(object, PY_SSIZE_T_MAX, TOO_LARGE("ssize_t"))
                          : -1;
}

unsigned long PyLong_AsUnsignedLong(PyObject *object) {
    return (unsigned long)as_unsigned(object, ULONG_MAX,
                                      "can't convert negative value to unsigned int",
                                      TOO_LARGE("unsigned long"));
}

size_t PyLong_AsSize_t(PyObject *object) {
    return (size_t)as_unsigned(object, SIZE_MAX, "can't convert negative value to size_t",
                               TOO_LARGE("size_t"));
}

unsigned long long PyLong_AsUnsignedLongLong(PyObject *object) {
    return as_unsigned(object, UINT64_MAX, "can't convert negative int to unsigned",
                       "int too big to convert");
}

unsigned long long PyLong_AsUnsignedLongLongMask(PyObject *object) {
    PyObject *number = PyNumber_Index(object);
    if (number == NULL) {
        return ULLONG_MAX;
    }
    uint64_t bits = cpy_long_bits_at(number, 0);
    bits = long_is_negative(number) ? -bits : bits;
    Py_DECREF(number);
    return bits;
}

unsigned long PyLong_AsUnsignedLongMask(PyObject *object) {
    return (unsigned long)PyLong_AsUnsignedLongLongMask(object);
}

void *PyLong_AsVoidPtr(PyObject *object) {
    uintptr_t bits =
        (uintptr_t)(PyLong_Check(object) && long_is_negative(object)
                        ? (uint64_t)as_checked(object, INTPTR_MAX, TOO_LARGE("long"))
                        : as_unsigned(object, UINTPTR_MAX, NULL, TOO_LARGE("unsigned long")));
    return bits == UINTPTR_MAX && PyErr_Occurred() ? NULL : (void *)bits;
}

double PyLong_AsDouble(PyObject *object) {
    if (!is_int(object)) {
        return -1;
    }
    if (long_size(object) <= 1) {
        return (double)PyUnstable_Long_CompactValue((PyLongObject *)object);
    }
    post_big big = cpy_long_to_big(object);
    if (post_big_failed(big)) {
        return cpy_status(PyErr_NoMemory());
    }
    double value = post_big_to_float(big);
    post_big_free(big);
    return isinf(value) ? cpy_fail(PyExc_OverflowError, "int too large to convert to float")
                        : value;
}

PyObject *_PyLong_FromByteArray(const unsigned char *bytes, size_t size, int little_endian,
                                int is_signed) {
    return cpy_long_from_big(post_big_from_bytes(bytes, size, little_endian, is_signed));
}

int _PyLong_AsByteArray(PyLongObject *object, unsigned char *bytes, size_t size, int little_endian,
                        int is_signed) {
    if (long_is_negative((PyObject *)object) && !is_signed) {
        return cpy_fail(PyExc_OverflowError, "can't convert negative int to unsigned");
    }
    post_big big = cpy_long_to_big((PyObject *)object);
    if (post_big_failed(big)) {
        return cpy_status(PyErr_NoMemory());
    }
    bool fits = post_big_to_bytes(big, bytes, size, little_endian, is_signed);
    post_big_free(big);
    return fits ? 0 : cpy_fail(PyExc_OverflowError, "int too big to convert");
}

PyObject *cpy_long_exact(PyObject *number) {
    return PyLong_CheckExact(number) ? Py_NewRef(number) : cpy_long_shift_left(number, 0);
}

Py_hash_t cpy_long_hash(PyObject *number) {
    Py_uhash_t hash = 0;
    for (Py_ssize_t index = long_size(number) - 1; index >= 0; index--) {
        /* Modulo 2^n - 1, a shift is a rotation. */
        hash = ((hash << PyLong_SHIFT) & _PyHASH_MODULUS) | hash >> (_PyHASH_BITS - PyLong_SHIFT);
        hash += long_digits(number)[index];
        hash -= hash >= _PyHASH_MODULUS ? _PyHASH_MODULUS : 0;
    }
    return cpy_valid_hash(long_is_negative(number) ? -hash : hash);
}

PyObject *cpy_long_richcompare(PyObject *a, PyObject *b, int op) {
    if (!PyLong_Check(b)) {
        return Py_NotImplemented;
    }
    Py_ssize_t order = cpy_is_short_int(a) && cpy_is_short_int(b)
                           ? cpy_short_value(a) - cpy_short_value(b)
                           : cpy_long_compare(a, b);
    Py_RETURN_RICHCOMPARE(order, 0, op);
}

static PyObject *long_from_arguments(PyObject *args, PyObject *kwargs) {
    PyObject *value = NULL, *given_base = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|OO:int", (char *[]){"", "base", NULL}, &value,
                                     &given_base)) {
        return NULL;
    }
    if (given_base == NULL) {
        return value == NULL ? PyLong_FromLong(0) : PyNumber_Long(value);
    }
    Py_ssize_t base = value == NULL ? 0 : PyNumber_AsSsize_t(given_base, NULL);
    if (base < 0 || base == 1 || base > 36) {
        return PyErr_Occurred()
                   ? NULL
                   : PyErr_Format(PyExc_ValueError, "int() base must be >= 2 and <= 36, or 0");
    }
    if (value == NULL ||
        !(PyUnicode_Check(value) || PyBytes_Check(value) || PyByteArray_Check(value))) {
        return PyErr_Format(PyExc_TypeError,
                            value == NULL ? "int() missing string argument"
                                          : "int() can't convert non-string with explicit base");
    }
    return cpy_long_parse(value, (int)base);
}

static PyObject *long_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *value = long_from_arguments(args, kwargs);
    if (value == NULL || type == &PyLong_Type) {
        return value;
    }
    PyObject *self = type->tp_alloc(type, long_size(value));
    if (self != NULL) {
        ((PyLongObject *)self)->long_value.lv_tag = long_tag(value);
        memcpy(long_digits(self), long_digits(value), (size_t)long_size(value) * sizeof(digit));
    }
    Py_DECREF(value);
    return self;
}

static PyObject *long_real(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_long_exact(self);
}
static PyObject *long_constant(PyObject *Py_UNUSED(self), void *value) {
    return PyLong_FromVoidPtr(value);
}

static PyGetSetDef long_getset[] = {
    CPY_GETTER("real", long_real),
    CPY_GETTER("numerator", long_real),
    {"imag", long_constant, NULL, NULL, (void *)0},
    {"denominator", long_constant, NULL, NULL, (void *)1},
    {0},
};

PyTypeObject PyLong_Type = {
    CPY_TYPE("int", offsetof(PyLongObject, long_value.ob_digit),
             Py_TPFLAGS_BASETYPE | Py_TPFLAGS_LONG_SUBCLASS),
    .tp_itemsize = sizeof(digit),
    .tp_dealloc = cpy_free_object,
    .tp_repr = cpy_long_repr,
    .tp_as_number = &cpy_long_as_number,
    .tp_hash = cpy_long_hash,
    .tp_richcompare = cpy_long_richcompare,
    .tp_getset = long_getset,
    .tp_new = long_new,
};
