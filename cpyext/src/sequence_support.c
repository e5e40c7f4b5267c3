/* What the built-in sequences share. Comparing or showing an item may change a list, so its size
 * and items are read afresh each time. */
#include "internal.h"

cpy_key_kind cpy_read_key(PyObject *key, PyObject *sequence, cpy_range *range,
                          const char *message) {
    if (cpy_is_short_int(key)) {
        Py_ssize_t index = cpy_short_value(key);
        *range = (cpy_range){index < 0 ? index + Py_SIZE(sequence) : index, 1, 1};
        return CPY_KEY_INDEX;
    }
    if (PyIndex_Check(key)) {
        Py_ssize_t index = PyNumber_AsSsize_t(key, PyExc_IndexError);
        *range = (cpy_range){index < 0 ? index + Py_SIZE(sequence) : index, 1, 1};
        return index == -1 && PyErr_Occurred() ? CPY_KEY_ERROR : CPY_KEY_INDEX;
    }
    Py_ssize_t stop;
    if (!PySlice_Check(key)) {
        PyErr_Format(PyExc_TypeError, message, cpy_type_name(key));
        return CPY_KEY_ERROR;
    }
    if (PySlice_Unpack(key, &range->start, &stop, &range->step) < 0) {
        return CPY_KEY_ERROR;
    }
    range->count = PySlice_AdjustIndices(Py_SIZE(sequence), &range->start, &stop, range->step);
    return CPY_KEY_SLICE;
}

cpy_range cpy_clamp(Py_ssize_t start, Py_ssize_t stop, Py_ssize_t length) {
    start = Py_MIN(Py_MAX(start, 0), length);
    return (cpy_range){start, 1, Py_MIN(Py_MAX(stop, start), length) - start};
}

Py_ssize_t cpy_repeated_size(Py_ssize_t size, Py_ssize_t count) {
    Py_ssize_t total;
    return __builtin_mul_overflow(size, Py_MAX(count, 0), &total) ? cpy_status(PyErr_NoMemory())
                                                                  : total;
}

Py_ssize_t cpy_pop_index(PyObject *self, PyObject *args, const char *noun) {
    Py_ssize_t index = -1;
    if (!_PyArg_CheckPositional("pop", Py_SIZE(args), 0, 1) ||
        !PyArg_ParseTuple(args, "|n", &index)) {
        return -1;
    }
    index += index < 0 ? Py_SIZE(self) : 0;
    return (size_t)index < (size_t)Py_SIZE(self)
               ? index
               : cpy_fail(PyExc_IndexError,
                          Py_SIZE(self) == 0 ? "pop from empty %s" : "pop index out of range",
                          noun);
}

Py_ssize_t cpy_var_size(PyObject *object) { return Py_SIZE(object); }

#define ITEM PySequence_Fast_GET_ITEM

static PyObject *new_like(PyObject *self, Py_ssize_t size) {
    return size < 0 ? NULL : PyList_Check(self) ? PyList_New(size) : PyTuple_New(size);
}
static const char *kind_of(PyObject *self) { return PyList_Check(self) ? "list" : "tuple"; }
static bool same_kind(PyObject *a, PyObject *b) {
    return PyList_Check(a) ? PyList_Check(b) : PyTuple_Check(b);
}

PyObject *cpy_items_select(PyObject *self, cpy_range range) {
    PyObject *result = new_like(self, range.count);
    PyObject **to = result == NULL ? NULL : PySequence_Fast_ITEMS(result);
    for (Py_ssize_t index = 0; result != NULL && index < range.count; index++) {
        to[index] = Py_NewRef(ITEM(self, range.start + index * range.step));
    }
    return result;
}

PyObject *cpy_items_concat(PyObject *a, PyObject *b) {
    if (!same_kind(a, b)) {
        return PyErr_Format(PyExc_TypeError, "can only concatenate %s (not \"%.200s\") to %s",
                            kind_of(a), cpy_type_name(b), kind_of(a));
    }
    PyObject *result = new_like(a, Py_SIZE(a) + Py_SIZE(b));
    for (Py_ssize_t index = 0; result != NULL && index < Py_SIZE(result); index++) {
        ITEM(result, index) =
            Py_NewRef(index < Py_SIZE(a) ? ITEM(a, index) : ITEM(b, index - Py_SIZE(a)));
    }
    return result;
}

PyObject *cpy_items_repeat(PyObject *self, Py_ssize_t count) {
    if (count == 1 && PyTuple_CheckExact(self)) {
        return Py_NewRef(self);
    }
    PyObject *result = new_like(self, cpy_repeated_size(Py_SIZE(self), count));
    for (Py_ssize_t index = 0; result != NULL && index < Py_SIZE(result); index++) {
        ITEM(result, index) = Py_NewRef(ITEM(self, index % Py_SIZE(self)));
    }
    return result;
}

PyObject *cpy_items_compare(PyObject *a, PyObject *b, int op) {
    if (!same_kind(a, b)) {
        return Py_NotImplemented;
    }
    bool equality = op == Py_EQ || op == Py_NE;
    for (Py_ssize_t index = 0;
         index < Py_SIZE(a) && index < Py_SIZE(b) && !(equality && Py_SIZE(a) != Py_SIZE(b));
         index++) {
        PyObject *left = Py_NewRef(ITEM(a, index)), *right = Py_NewRef(ITEM(b, index));
        int equal = PyObject_RichCompareBool(left, right, Py_EQ);
        PyObject *result = equal != 0 ? NULL
                           : equality ? cpy_bool(op == Py_NE)
                                      : PyObject_RichCompare(left, right, op);
        Py_DECREF(left);
        Py_DECREF(right);
        if (equal <= 0) {
            return result;
        }
    }
    Py_RETURN_RICHCOMPARE(Py_SIZE(a), Py_SIZE(b), op);
}

PyObject *cpy_items_repr(PyObject *self) {
    bool is_list = PyList_Check(self), succeeded = true;
    int again = Py_ReprEnter(self);
    if (again != 0) {
        return again < 0 ? NULL : PyUnicode_FromString(is_list ? "[...]" : "(...)");
    }
    post_writer writer;
    post_writer_start(&writer);
    post_writer_text(&writer, is_list ? "[" : "(");
    for (Py_ssize_t index = 0; succeeded && index < Py_SIZE(self); index++) {
        PyObject *item = Py_XNewRef(ITEM(self, index));
        post_writer_text(&writer, index == 0 ? "" : ", ");
        succeeded = cpy_write_owned(&writer, PyObject_Repr(item));
        Py_XDECREF(item);
    }
    post_writer_text(&writer, is_list ? "]" : Py_SIZE(self) == 1 ? ",)" : ")");
    Py_ReprLeave(self);
    return cpy_writer_finish(&writer, succeeded);
}

int cpy_items_find(PyObject *self, PyObject *value, Py_ssize_t *index, Py_ssize_t stop) {
    for (; *index < stop && *index < Py_SIZE(self); ++*index) {
        PyObject *item = Py_NewRef(ITEM(self, *index));
        int equal = PyObject_RichCompareBool(item, value, Py_EQ);
        Py_DECREF(item);
        if (equal != 0) {
            return equal;
        }
    }
    return 0;
}

int cpy_items_contain(PyObject *self, PyObject *value) {
    return cpy_items_find(self, value, &(Py_ssize_t){0}, PY_SSIZE_T_MAX);
}

static int read_index(PyObject *object, void *index) {
    return _PyEval_SliceIndexNotNone(object, index);
}

PyObject *cpy_items_index(PyObject *self, PyObject *args) {
    PyObject *value;
    Py_ssize_t index = 0, stop = PY_SSIZE_T_MAX;
    if (!_PyArg_CheckPositional("index", Py_SIZE(args), 1, 3) ||
        !PyArg_ParseTuple(args, "O|O&O&", &value, read_index, &index, read_index, &stop)) {
        return NULL;
    }
    PySlice_AdjustIndices(Py_SIZE(self), &index, &stop, 1);
    int found = cpy_items_find(self, value, &index, stop);
    if (found == 0) {
        return PyErr_Format(
            PyExc_ValueError,
            PyList_Check(self) ? "%R is not in list" : "tuple.index(x): x not in tuple", value);
    }
    return found < 0 ? NULL : PyLong_FromSsize_t(index);
}

PyObject *cpy_items_count(PyObject *self, PyObject *value) {
    return cpy_size_or_error(PySequence_Count(self, value));
}
