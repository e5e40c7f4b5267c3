/* What the files of int share. A magnitude is its 30-bit digits, least significant first, with no
 * zero at the top; zero has none, but its first digit is there and is zero. */
#ifndef CPY_LONG_H
#define CPY_LONG_H

#include "internal.h"

#include "post_bignum.h"

static inline digit *long_digits(PyObject *number) {
    return (digit *)((char *)number + offsetof(PyLongObject, long_value.ob_digit));
}
static inline uintptr_t long_tag(PyObject *number) {
    return ((PyLongObject *)number)->long_value.lv_tag;
}
static inline Py_ssize_t long_size(PyObject *number) {
    return (Py_ssize_t)(long_tag(number) >> _PyLong_NON_SIZE_BITS);
}
static inline bool long_is_negative(PyObject *number) {
    return (long_tag(number) & _PyLong_SIGN_MASK) == 2;
}
static inline digit long_digit(PyObject *number, Py_ssize_t index) {
    return index < long_size(number) ? long_digits(number)[index] : 0;
}

/* Each is made when it is first wanted. */
enum { CPY_SMALL_MIN = -5, CPY_SMALL_MAX = 256 };
extern PyLongObject cpy_small_ints[CPY_SMALL_MAX - CPY_SMALL_MIN + 1];

/* All digits are zero. */
PyObject *cpy_long_allocate(Py_ssize_t size);
/* Takes over a number whose digits have been filled in, which may be null, and normalises it. */
PyObject *cpy_long_finish(PyObject *number, bool negative);
PyObject *cpy_long_from_magnitude(uint64_t magnitude, bool negative);
/* Stores the low 64 bits, and says whether they are all. */
bool cpy_long_magnitude(PyObject *number, uint64_t *magnitude);
/* The 64 bits of the magnitude from bit `start` up. */
uint64_t cpy_long_bits_at(PyObject *number, size_t start);
/* The runtime computes on limbs of its own. The first fails only for lack of memory, and sets no
 * error; the second takes over its argument, and raises MemoryError if that has failed. */
post_big cpy_long_to_big(PyObject *number);
PyObject *cpy_long_from_big(post_big number);
int cpy_long_compare(PyObject *a, PyObject *b);
/* The value as an exact int. */
PyObject *cpy_long_exact(PyObject *number);
PyObject *cpy_long_shift_left(PyObject *number, size_t count);
PyObject *cpy_long_parse(PyObject *text, int base);
PyObject *cpy_long_repr(PyObject *number);
PyObject *cpy_long_format(PyObject *number, PyObject *spec);
Py_hash_t cpy_long_hash(PyObject *number);
PyObject *cpy_long_richcompare(PyObject *a, PyObject *b, int op);
extern PyNumberMethods cpy_long_as_number;

#endif
