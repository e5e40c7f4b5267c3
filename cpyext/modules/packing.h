/* One number in memory, by its code in the `struct` module. `array` has the same codes. */
#ifndef CPY_PACKING_H
#define CPY_PACKING_H

#include "stand_in.h"

typedef struct {
    char code;
    bool is_little, is_native;
    Py_ssize_t size;
} cpy_item;

/* Zero for a code that is not known. */
static inline Py_ssize_t cpy_item_size(char code, bool is_native) {
    return code == 0                          ? 0
           : strchr("xcbB?sp", code)          ? 1
           : strchr("hHe", code)              ? 2
           : strchr("iIf", code)              ? 4
           : strchr("qQd", code)              ? 8
           : strchr("lL", code)               ? (is_native ? (Py_ssize_t)sizeof(long) : 4)
           : is_native && strchr("nNP", code) ? (Py_ssize_t)sizeof(void *)
                                              : 0;
}

static inline PyObject *cpy_unpack_item(cpy_item item, const char *data) {
    switch (item.code) {
    case 'c':
        return PyBytes_FromStringAndSize(data, 1);
    case '?':
        return cpy_bool(*data != 0);
    case 'e':
        return PyFloat_FromDouble(PyFloat_Unpack2(data, item.is_little));
    case 'f':
        return PyFloat_FromDouble(PyFloat_Unpack4(data, item.is_little));
    case 'd':
        return PyFloat_FromDouble(PyFloat_Unpack8(data, item.is_little));
    default:
        return _PyLong_FromByteArray((const unsigned char *)data, (size_t)item.size, item.is_little,
                                     item.code >= 'a');
    }
}

/* For the numeric codes. Fails with TypeError or OverflowError. */
static inline int cpy_pack_item(cpy_item item, PyObject *value, char *data) {
    if (strchr("efd", item.code) != NULL) {
        double number = PyFloat_AsDouble(value);
        /* A native float overflows to infinity; a standard one raises. */
        number = item.code == 'f' && item.is_native ? (float)number : number;
        return number == -1 && PyErr_Occurred()
                   ? -1
                   : (item.size == 2   ? PyFloat_Pack2
                      : item.size == 4 ? PyFloat_Pack4
                                       : PyFloat_Pack8)(number, data, item.is_little);
    }
    PyObject *number = PyNumber_Index(value);
    unsigned char bytes[8];
    int status = number == NULL
                     ? -1
                     : _PyLong_AsByteArray((PyLongObject *)number, bytes, (size_t)item.size,
                                           item.is_little, item.code >= 'a');
    Py_XDECREF(number);
    memcpy(data, bytes, status < 0 ? 0 : (size_t)item.size);
    return status;
}

#endif
