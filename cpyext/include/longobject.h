/* int, of any size. */
#ifndef Py_LONGOBJECT_H
#define Py_LONGOBJECT_H

extern PyTypeObject PyLong_Type;
#define PyLong_Check(object) PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_LONG_SUBCLASS)
#define PyLong_CheckExact(object) Py_IS_TYPE((object), &PyLong_Type)

PyObject *PyLong_FromLong(long value);
PyObject *PyLong_FromUnsignedLong(unsigned long value);
PyObject *PyLong_FromLongLong(long long value);
PyObject *PyLong_FromUnsignedLongLong(unsigned long long value);
PyObject *PyLong_FromSsize_t(Py_ssize_t value);
PyObject *PyLong_FromSize_t(size_t value);
PyObject *PyLong_FromDouble(double value);
PyObject *PyLong_FromVoidPtr(void *pointer);
PyObject *PyLong_FromString(const char *text, char **end, int base);

long PyLong_AsLong(PyObject *object);
long PyLong_AsLongAndOverflow(PyObject *object, int *overflow);
long long PyLong_AsLongLong(PyObject *object);
long long PyLong_AsLongLongAndOverflow(PyObject *object, int *overflow);
unsigned long PyLong_AsUnsignedLong(PyObject *object);
unsigned long PyLong_AsUnsignedLongMask(PyObject *object);
unsigned long long PyLong_AsUnsignedLongLong(PyObject *object);
unsigned long long PyLong_AsUnsignedLongLongMask(PyObject *object);
Py_ssize_t PyLong_AsSsize_t(PyObject *object);
size_t PyLong_AsSize_t(PyObject *object);
double PyLong_AsDouble(PyObject *object);
void *PyLong_AsVoidPtr(PyObject *object);
#define PyLong_AS_LONG PyLong_AsLong

PyObject *PyLong_GetInfo(void);
unsigned long PyOS_strtoul(const char *text, char **end, int base);
long PyOS_strtol(const char *text, char **end, int base);

#define PyLong_FromPid PyLong_FromLong
#define PyLong_AsPid PyLong_AsLong
#define _Py_PARSE_PID "i"
#define _Py_PARSE_INTPTR "n"
#define _Py_PARSE_UINTPTR (SIZEOF_VOID_P == SIZEOF_LONG ? "k" : "K")

#ifndef Py_LIMITED_API
typedef uint32_t digit;
typedef int32_t sdigit;
typedef uint64_t twodigits;
typedef int64_t stwodigits;
#define PyLong_SHIFT 30
#define PyLong_BASE ((digit)1 << PyLong_SHIFT)
#define PyLong_MASK ((digit)(PyLong_BASE - 1))

/* The tag is the digit count above three bits, of which the lowest two hold 1 - sign. */
#define _PyLong_SIGN_MASK 3
#define _PyLong_NON_SIZE_BITS 3
typedef struct _PyLongValue {
    uintptr_t lv_tag;
    digit ob_digit[1];
} _PyLongValue;

struct _longobject {
    PyObject ob_base;
    _PyLongValue long_value;
};

static inline int PyUnstable_Long_IsCompact(const PyLongObject *number) {
    return number->long_value.lv_tag >> _PyLong_NON_SIZE_BITS < 2;
}
static inline Py_ssize_t PyUnstable_Long_CompactValue(const PyLongObject *number) {
    Py_ssize_t sign = 1 - (Py_ssize_t)(number->long_value.lv_tag & _PyLong_SIGN_MASK);
    return sign * (Py_ssize_t)number->long_value.ob_digit[0];
}

PyObject *PyLong_FromUnicodeObject(PyObject *text, int base);
PyLongObject *_PyLong_New(Py_ssize_t digit_count);
int _PyLong_Sign(PyObject *number);
size_t _PyLong_NumBits(PyObject *number);
int _PyLong_AsInt(PyObject *object);
PyObject *_PyLong_FromByteArray(const unsigned char *bytes, size_t size, int little_endian,
                                int is_signed);
int _PyLong_AsByteArray(PyLongObject *number, unsigned char *bytes, size_t size, int little_endian,
                        int is_signed);

#define _PyLong_IsCompact PyUnstable_Long_IsCompact
#define _PyLong_CompactValue PyUnstable_Long_CompactValue
#define _PyLong_Format PyNumber_ToBase
PyObject *_PyLong_Copy(PyLongObject *number);
PyObject *_PyLong_GCD(PyObject *a, PyObject *b);
PyObject *_PyLong_Lshift(PyObject *number, size_t count);
PyObject *_PyLong_Rshift(PyObject *number, size_t count);
PyLongObject *_PyLong_FromDigits(int negative, Py_ssize_t count, digit *digits);
int _PyLong_UnsignedShort_Converter(PyObject *object, void *result);
int _PyLong_UnsignedInt_Converter(PyObject *object, void *result);
int _PyLong_UnsignedLong_Converter(PyObject *object, void *result);
int _PyLong_UnsignedLongLong_Converter(PyObject *object, void *result);
int _PyLong_Size_t_Converter(PyObject *object, void *result);
#endif

#endif
