/* `operator`. */
#include "stand_in.h"

static PyObject *power(PyObject *a, PyObject *b) { return PyNumber_Power(a, b, Py_None); }

/* Each row is a name and what it does with `a`, or with `a` and `b`. */
#define UNARY(X)                                                                                   \
    X(abs, PyNumber_Absolute(a))                                                                   \
    X(index, PyNumber_Index(a))                                                                    \
    X(inv, PyNumber_Invert(a))                                                                     \
    X(invert, PyNumber_Invert(a))                                                                  \
    X(neg, PyNumber_Negative(a))                                                                   \
    X(not_, cpy_bool_or_error(PyObject_Not(a)))                                                    \
    X(pos, PyNumber_Positive(a))                                                                   \
    X(truth, cpy_bool_or_error(PyObject_IsTrue(a)))
#define BINARY(X)                                                                                  \
    X(add, PyNumber_Add(a, b))                                                                     \
    X(and_, PyNumber_And(a, b))                                                                    \
    X(concat, PySequence_Concat(a, b))                                                             \
    X(contains, cpy_bool_or_error(PySequence_Contains(a, b)))                                      \
    X(countOf, cpy_size_or_error(PySequence_Count(a, b)))                                          \
    X(delitem, cpy_none_or_error(PyObject_DelItem(a, b)))                                          \
    X(eq, PyObject_RichCompare(a, b, Py_EQ))                                                       \
    X(floordiv, PyNumber_FloorDivide(a, b))                                                        \
    X(ge, PyObject_RichCompare(a, b, Py_GE))                                                       \
    X(getitem, PyObject_GetItem(a, b))                                                             \
    X(gt, PyObject_RichCompare(a, b, Py_GT))                                                       \
    X(iadd, PyNumber_InPlaceAdd(a, b))                                                             \
    X(iand, PyNumber_InPlaceAnd(a, b))                                                             \
    X(imul, PyNumber_InPlaceMultiply(a, b))                                                        \
    X(indexOf, cpy_size_or_error(PySequence_Index(a, b)))                                          \
    X(ior, PyNumber_InPlaceOr(a, b))                                                               \
    X(is_, cpy_bool(a == b))                                                                       \
    X(is_not, cpy_bool(a != b))                                                                    \
    X(isub, PyNumber_InPlaceSubtract(a, b))                                                        \
    X(ixor, PyNumber_InPlaceXor(a, b))                                                             \
    X(le, PyObject_RichCompare(a, b, Py_LE))                                                       \
    X(lshift, PyNumber_Lshift(a, b))                                                               \
    X(lt, PyObject_RichCompare(a, b, Py_LT))                                                       \
    X(matmul, PyNumber_MatrixMultiply(a, b))                                                       \
    X(mod, PyNumber_Remainder(a, b))                                                               \
    X(mul, PyNumber_Multiply(a, b))                                                                \
    X(ne, PyObject_RichCompare(a, b, Py_NE))                                                       \
    X(or_, PyNumber_Or(a, b))                                                                      \
    X(pow, power(a, b))                                                                            \
    X(rshift, PyNumber_Rshift(a, b))                                                               \
    X(sub, PyNumber_Subtract(a, b))                                                                \
    X(truediv, PyNumber_TrueDivide(a, b))                                                          \
    X(xor, PyNumber_Xor(a, b))

#define DEFINE_UNARY(name, result)                                                                 \
    static PyObject *operator_##name(PyObject *Py_UNUSED(module), PyObject *a) { return result; }
#define DEFINE_BINARY(name, result)                                                                \
    static PyObject *operator_##name(PyObject *Py_UNUSED(module), PyObject *args) {                \
        PyObject *a, *b;                                                                           \
        return PyArg_UnpackTuple(args, #name, 2, 2, &a, &b) ? result : NULL;                       \
    }
UNARY(DEFINE_UNARY)
BINARY(DEFINE_BINARY)

static PyObject *operator_setitem(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *target, *key, *value;
    return PyArg_UnpackTuple(args, "setitem", 3, 3, &target, &key, &value)
               ? cpy_none_or_error(PyObject_SetItem(target, key, value))
               : NULL;
}

static PyObject *operator_length_hint(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *object;
    Py_ssize_t fallback = 0;
    return PyArg_ParseTuple(args, "O|n:length_hint", &object, &fallback)
               ? cpy_size_or_error(PyObject_LengthHint(object, fallback))
               : NULL;
}

/* A getter is a function whose `self` is its keys. */
static PyObject *get_each(PyObject *keys, PyObject *object, binaryfunc get) {
    if (Py_SIZE(keys) == 1) {
        return get(object, PyTuple_GET_ITEM(keys, 0));
    }
    PyObject *values = PyTuple_New(Py_SIZE(keys));
    for (Py_ssize_t index = 0; values != NULL && index < Py_SIZE(keys); index++) {
        if ((PyTuple_GET_ITEM(values, index) = get(object, PyTuple_GET_ITEM(keys, index))) ==
            NULL) {
            Py_CLEAR(values);
        }
    }
    return values;
}

static PyObject *get_dotted(PyObject *object, PyObject *path) {
    PyObject *names = PyObject_CallMethod(path, "split", "s", ".");
    PyObject *value = names == NULL ? NULL : Py_NewRef(object);
    for (Py_ssize_t index = 0; value != NULL && index < Py_SIZE(names); index++) {
        Py_SETREF(value, PyObject_GetAttr(value, PyList_GET_ITEM(names, index)));
    }
    Py_XDECREF(names);
    return value;
}

static PyObject *get_items(PyObject *keys, PyObject *object) {
    return get_each(keys, object, PyObject_GetItem);
}
static PyObject *get_attributes(PyObject *keys, PyObject *object) {
    return get_each(keys, object, get_dotted);
}

static PyObject *new_getter(PyMethodDef *getter, PyObject *keys) {
    return Py_SIZE(keys) == 0
               ? PyErr_Format(PyExc_TypeError, "%s expected 1 argument, got 0", getter->ml_name)
               : PyCFunction_New(getter, keys);
}

static PyObject *operator_itemgetter(PyObject *Py_UNUSED(module), PyObject *keys) {
    static PyMethodDef getter = CPY_METHOD("itemgetter", get_items, METH_O);
    return new_getter(&getter, keys);
}

static PyObject *operator_attrgetter(PyObject *Py_UNUSED(module), PyObject *names) {
    static PyMethodDef getter = CPY_METHOD("attrgetter", get_attributes, METH_O);
    for (Py_ssize_t index = 0; index < Py_SIZE(names); index++) {
        if (!PyUnicode_CheckExact(PyTuple_GET_ITEM(names, index))) {
            return PyErr_Format(PyExc_TypeError, "attribute name must be a string");
        }
    }
    return new_getter(&getter, names);
}

#define UNARY_ROW(name, result) CPY_METHOD(#name, operator_##name, METH_O),
#define BINARY_ROW(name, result) CPY_METHOD(#name, operator_##name, METH_VARARGS),

static PyMethodDef functions[] = {
    CPY_METHOD("attrgetter", operator_attrgetter, METH_VARARGS),
    CPY_METHOD("itemgetter", operator_itemgetter, METH_VARARGS),
    CPY_METHOD("length_hint", operator_length_hint, METH_VARARGS),
    CPY_METHOD("setitem", operator_setitem, METH_VARARGS),
    UNARY(UNARY_ROW) BINARY(BINARY_ROW){0},
};

PyObject *cpy_init_operator(void) { return cpy_stand_in("operator", functions); }
