/* bool. It shares int's number slots, whose bitwise operators keep two bools a bool. */
#include "long.h"

PyObject *PyBool_FromLong(long value) { return cpy_bool(value); }

static PyObject *bool_repr(PyObject *self) {
    return PyUnicode_FromString(self == Py_True ? "True" : "False");
}

static PyObject *bool_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyObject *value = Py_False;
    return cpy_optional_argument("bool", args, kwargs, &value)
               ? cpy_bool_or_error(PyObject_IsTrue(value))
               : NULL;
}

PyTypeObject PyBool_Type = {
    CPY_SUBTYPE("bool", offsetof(PyLongObject, long_value.ob_digit), Py_TPFLAGS_LONG_SUBCLASS,
                &PyLong_Type),
    .tp_itemsize = sizeof(digit),
    .tp_repr = bool_repr,
    .tp_as_number = &cpy_long_as_number,
    .tp_hash = cpy_long_hash,
    .tp_richcompare = cpy_long_richcompare,
    .tp_new = bool_new,
};

PyLongObject _Py_FalseStruct = {CPY_STATIC(&PyBool_Type), {1, {0}}};
PyLongObject _Py_TrueStruct = {CPY_STATIC(&PyBool_Type), {1 << _PyLong_NON_SIZE_BITS, {1}}};
