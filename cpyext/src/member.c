/* Reading and writing the C fields that a PyMemberDef describes. */
#include "internal.h"

#define FIELD(type) (*(type *)(object + member->offset))

PyObject *PyMember_GetOne(const char *object, PyMemberDef *member) {
    switch (member->type) {
    case Py_T_BOOL:
        return cpy_bool(FIELD(char));
    case Py_T_BYTE:
        return PyLong_FromLong(FIELD(char));
    case Py_T_UBYTE:
        return PyLong_FromLong(FIELD(unsigned char));
    case Py_T_SHORT:
        return PyLong_FromLong(FIELD(short));
    case Py_T_USHORT:
        return PyLong_FromLong(FIELD(unsigned short));
    case Py_T_INT:
        return PyLong_FromLong(FIELD(int));
    case Py_T_UINT:
        return PyLong_FromUnsignedLong(FIELD(unsigned));
    case Py_T_LONG:
        return PyLong_FromLong(FIELD(long));
    case Py_T_ULONG:
        return PyLong_FromUnsignedLong(FIELD(unsigned long));
    case Py_T_LONGLONG:
        return PyLong_FromLongLong(FIELD(long long));
    case Py_T_ULONGLONG:
        return PyLong_FromUnsignedLongLong(FIELD(unsigned long long));
    case Py_T_PYSSIZET:
        return PyLong_FromSsize_t(FIELD(Py_ssize_t));
    case Py_T_FLOAT:
        return PyFloat_FromDouble(FIELD(float));
    case Py_T_DOUBLE:
        return PyFloat_FromDouble(FIELD(double));
    case Py_T_STRING:
        return FIELD(char *) == NULL ? Py_None : PyUnicode_FromString(FIELD(char *));
    case Py_T_STRING_INPLACE:
        return PyUnicode_FromString(&FIELD(char));
    case Py_T_CHAR:
        return PyUnicode_FromStringAndSize(&FIELD(char), 1);
    case _Py_T_OBJECT:
        return cpy_or_none(FIELD(PyObject *));
    case _Py_T_NONE:
        return Py_None;
    case Py_T_OBJECT_EX:
        if (FIELD(PyObject *) == NULL) {
            return PyErr_Format(PyExc_AttributeError, "'%.200s' object has no attribute '%s'",
                                cpy_type_name((PyObject *)object), member->name);
        }
        return Py_NewRef(FIELD(PyObject *));
    default:
        return PyErr_Format(PyExc_SystemError, "bad memberdescr type");
    }
}

/* An unsigned field also takes a negative number, with a warning. */
static unsigned long long unsigned_value(PyObject *value, bool wide) {
    PyObject *number = PyNumber_Index(value);
    unsigned long long result = (unsigned long long)-1;
    if (number != NULL && _PyLong_Sign(number) >= 0) {
        result = wide ? PyLong_AsUnsignedLongLong(number) : PyLong_AsUnsignedLong(number);
    } else if (number != NULL) {
        result = (unsigned long long)PyLong_AsLong(number);
        if (!PyErr_Occurred()) {
            PyErr_WarnEx(PyExc_RuntimeWarning, "Writing negative value into unsigned field", 1);
        }
    }
    Py_XDECREF(number);
    return result;
}

#define STORE(type, source, read)                                                                  \
    do {                                                                                           \
        source number = (read);                                                                    \
        if (number == (source) - 1 && PyErr_Occurred()) {                                          \
            return -1;                                                                             \
        }                                                                                          \
        FIELD(type) = (type)number;                                                                \
        bool kept = sizeof(type) == sizeof(source) || is_float || (source)FIELD(type) == number;   \
        return kept ? 0 : PyErr_WarnEx(PyExc_RuntimeWarning, "Truncation of value to " #type, 1);  \
    } while (0)

static int set_number(char *object, PyMemberDef *member, PyObject *value) {
    bool is_float = member->type == Py_T_FLOAT;
    switch (member->type) {
    case Py_T_BYTE:
        STORE(char, long, PyLong_AsLong(value));
    case Py_T_UBYTE:
        STORE(unsigned char, long, PyLong_AsLong(value));
    case Py_T_SHORT:
        STORE(short, long, PyLong_AsLong(value));
    case Py_T_USHORT:
        STORE(unsigned short, long, PyLong_AsLong(value));
    case Py_T_INT:
        STORE(int, long, PyLong_AsLong(value));
    case Py_T_LONG:
        STORE(long, long, PyLong_AsLong(value));
    case Py_T_LONGLONG:
        STORE(long long, long long, PyLong_AsLongLong(value));
    case Py_T_PYSSIZET:
        STORE(Py_ssize_t, Py_ssize_t, PyLong_AsSsize_t(value));
    case Py_T_UINT:
        STORE(unsigned int, unsigned long, unsigned_value(value, false));
    case Py_T_ULONG:
        STORE(unsigned long, unsigned long, unsigned_value(value, false));
    case Py_T_ULONGLONG:
        STORE(unsigned long long, unsigned long long, unsigned_value(value, true));
    case Py_T_FLOAT:
        STORE(float, double, PyFloat_AsDouble(value));
    case Py_T_DOUBLE:
        STORE(double, double, PyFloat_AsDouble(value));
    default:
        return cpy_fail(PyExc_SystemError, "bad memberdescr type for %s", member->name);
    }
}

int PyMember_SetOne(char *object, PyMemberDef *member, PyObject *value) {
    int type = member->type;
    if (member->flags & Py_READONLY) {
        return cpy_fail(PyExc_AttributeError, "readonly attribute");
    }
    if (type == _Py_T_OBJECT || type == Py_T_OBJECT_EX) {
        if (value == NULL && type == Py_T_OBJECT_EX && FIELD(PyObject *) == NULL) {
            return cpy_fail(PyExc_AttributeError, "%s", member->name);
        }
        Py_XSETREF(FIELD(PyObject *), Py_XNewRef(value));
        return 0;
    }
    if (value == NULL) {
        return cpy_fail(PyExc_TypeError, "can't delete numeric/char attribute");
    }
    if (type == Py_T_STRING || type == Py_T_STRING_INPLACE) {
        return cpy_fail(PyExc_TypeError, "readonly attribute");
    }
    if (type == Py_T_BOOL) {
        if (!PyBool_Check(value)) {
            return cpy_fail(PyExc_TypeError, "attribute value type must be bool");
        }
        FIELD(char) = value == Py_True;
        return 0;
    }
    if (type == Py_T_CHAR) {
        Py_ssize_t size;
        const char *text = PyUnicode_AsUTF8AndSize(value, &size);
        if (text == NULL || size != 1) {
            return PyErr_BadArgument() - 1;
        }
        FIELD(char) = *text;
        return 0;
    }
    return set_number(object, member, value);
}
