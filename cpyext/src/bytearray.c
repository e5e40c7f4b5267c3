/* bytearray. A NUL follows the last byte, and the size is fixed while a buffer is exported. */
#include "shared.h"

#define ARRAY(object) ((PyByteArrayObject *)(object))

Py_ssize_t PyByteArray_Size(PyObject *array) { return Py_SIZE(array); }

char *PyByteArray_AsString(PyObject *array) {
    static char empty[1];
    if (ARRAY(array)->_share != NULL) {
        const cpy_native_sequence *native = CPY_SEQUENCE(ARRAY(array)->_share);
        char *data = (char *)post_item_data(native->data);
        data[native->size] = 0;
        return data;
    }
    return ARRAY(array)->ob_start != NULL ? ARRAY(array)->ob_start : empty;
}

static bool can_resize(PyObject *array, Py_ssize_t size) {
    if (ARRAY(array)->_share != NULL && size != Py_SIZE(array)) {
        return (size_t)size > POST_BLOCK_MAX
                   ? PyErr_NoMemory() != NULL
                   : cpy_ask(ARRAY(array)->_share, CPY_RESIZE, size, 1, NULL, NULL) != CPY_REFUSED;
    }
    return size == Py_SIZE(array) || ARRAY(array)->ob_exports == 0 ||
           PyErr_Format(PyExc_BufferError, "Existing exports of data: object cannot be re-sized");
}

static int reserve(PyByteArrayObject *array, size_t capacity) {
    char *data = PyMem_Realloc(array->ob_bytes, capacity);
    if (data == NULL) {
        return cpy_status(PyErr_NoMemory());
    }
    array->ob_bytes = array->ob_start = data;
    array->ob_alloc = (Py_ssize_t)capacity;
    return 0;
}

int PyByteArray_Resize(PyObject *self, Py_ssize_t size) {
    PyByteArrayObject *array = ARRAY(self);
    if (size < 0 ? !cpy_bad_call() : !can_resize(self, size)) {
        return -1;
    }
    if (array->_share != NULL) {
        return cpy_ask(array->_share, CPY_RESIZE, size, 0, NULL, NULL) == CPY_REFUSED ? -1 : 0;
    }
    if (size >= array->ob_alloc &&
        reserve(array, Py_MAX((size_t)size + 1, (size_t)array->ob_alloc / 2 * 3)) < 0) {
        return -1;
    }
    Py_SET_SIZE(self, size);
    array->ob_start[size] = 0;
    return 0;
}

/* Replaces `removed` bytes at `start` with data that is not the array's own, or with any if null.
 */
static int splice(PyObject *self, Py_ssize_t start, Py_ssize_t removed, const char *data,
                  Py_ssize_t added) {
    Py_ssize_t after = Py_SIZE(self) - start - removed, size = start + added + after;
    if (!can_resize(self, size) || (added > removed && PyByteArray_Resize(self, size) < 0)) {
        return -1;
    }
    char *place = PyByteArray_AsString(self) + start;
    memmove(place + added, place + removed, (size_t)after);
    post_move(place, data, data == NULL ? 0 : (size_t)added);
    return added < removed ? PyByteArray_Resize(self, size) : 0;
}

PyObject *PyByteArray_FromStringAndSize(const char *data, Py_ssize_t size) {
    PyObject *array = size < 0
                          ? PyErr_Format(PyExc_SystemError,
                                         "Negative size passed to PyByteArray_FromStringAndSize")
                          : PyType_GenericAlloc(&PyByteArray_Type, 0);
    if (array != NULL && splice(array, 0, 0, data, size) < 0) {
        Py_CLEAR(array);
    }
    return array;
}

PyObject *PyByteArray_FromObject(PyObject *object) {
    return PyObject_CallOneArg((PyObject *)&PyByteArray_Type, object);
}
PyObject *PyByteArray_Concat(PyObject *a, PyObject *b) { return cpy_join_buffers(a, b, true); }

/* Takes over `bytes`, which may be null. */
static int splice_bytes(PyObject *self, Py_ssize_t start, Py_ssize_t stop, PyObject *bytes) {
    cpy_range range = cpy_clamp(start, stop, Py_SIZE(self));
    int status = bytes == NULL ? -1
                               : splice(self, range.start, range.count, PyBytes_AS_STRING(bytes),
                                        Py_SIZE(bytes));
    Py_XDECREF(bytes);
    return status;
}

static int assign_item(PyObject *self, Py_ssize_t index, PyObject *value) {
    int byte = value == NULL ? 0 : cpy_byte_value(value, "byte");
    if (byte >= 0 && (size_t)index >= (size_t)Py_SIZE(self)) {
        return cpy_fail(PyExc_IndexError, "bytearray index out of range");
    }
    return byte < 0 ? -1 : splice(self, index, 1, &(char){(char)byte}, value != NULL);
}

/* Assigning no bytes deletes. */
static int assign_extended(PyObject *self, cpy_range range, const char *data, Py_ssize_t size) {
    if (size != 0 && size != range.count) {
        return cpy_fail(PyExc_ValueError,
                        "attempt to assign bytes of size %zd to extended slice of size %zd", size,
                        range.count);
    }
    int status = 0;
    for (Py_ssize_t step = 0; status == 0 && step < range.count; step++) {
        Py_ssize_t index = range.step < 0 ? step : range.count - 1 - step; /* from the back */
        status = splice(self, range.start + index * range.step, 1, size == 0 ? NULL : data + index,
                        size != 0);
    }
    return status;
}

static int assign_subscript(PyObject *self, PyObject *key, PyObject *value) {
    if (PySlice_Check(key) && value != NULL && (PyNumber_Check(value) || PyUnicode_Check(value))) {
        return cpy_fail(PyExc_TypeError,
                        "can assign only bytes, buffers, or iterables of ints in range(0, 256)");
    }
    PyObject *bytes =
        PySlice_Check(key) && value != NULL ? PyBytes_FromObject(value) : PyBytes_FromString("");
    cpy_range range;
    cpy_key_kind kind =
        bytes == NULL ? CPY_KEY_ERROR
                      : cpy_read_key(key, self, &range,
                                     "bytearray indices must be integers or slices, not %.200s");
    int status =
        kind == CPY_KEY_ERROR   ? -1
        : kind == CPY_KEY_INDEX ? assign_item(self, range.start, value)
        : range.step == 1
            ? splice(self, range.start, range.count, PyBytes_AS_STRING(bytes), Py_SIZE(bytes))
            : assign_extended(self, range, PyBytes_AS_STRING(bytes), Py_SIZE(bytes));
    Py_XDECREF(bytes);
    return status;
}

static PyObject *array_extend(PyObject *self, PyObject *more) {
    if (!cpy_has_bytes(more)) {
        return PyErr_Format(PyExc_TypeError, "can't extend bytearray with %.100s",
                            cpy_type_name(more));
    }
    return cpy_none_or_error(
        splice_bytes(self, PY_SSIZE_T_MAX, PY_SSIZE_T_MAX, PyBytes_FromObject(more)));
}
static PyObject *array_clear(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_none_or_error(PyByteArray_Resize(self, 0));
}

static PyObject *array_append(PyObject *self, PyObject *value) {
    int byte = cpy_byte_value(value, "byte");
    return cpy_none_or_error(byte < 0 ? -1
                                      : splice(self, Py_SIZE(self), 0, &(char){(char)byte}, 1));
}

static PyObject *inplace_concat(PyObject *self, PyObject *more) {
    if (!PyObject_CheckBuffer(more)) {
        return PyErr_Format(PyExc_TypeError, "can't concat %.100s to %.100s", cpy_type_name(more),
                            cpy_type_name(self));
    }
    return array_extend(self, more) == NULL ? NULL : Py_NewRef(self);
}

static PyObject *inplace_repeat(PyObject *self, Py_ssize_t count) {
    PyObject *result = cpy_bytes_repeat(self, count);
    if (result != NULL) {
        Py_SETREF(result,
                  splice(self, 0, Py_SIZE(self), PyByteArray_AsString(result), Py_SIZE(result)) < 0
                      ? NULL
                      : Py_NewRef(self));
    }
    return result;
}

static int array_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    return splice_bytes(self, 0, PY_SSIZE_T_MAX,
                        cpy_bytes_from_arguments("|Oss:bytearray", args, kwargs));
}

static void array_dealloc(PyObject *self) {
    if (ARRAY(self)->_share != NULL) {
        cpy_drop_share(&ARRAY(self)->_share);
    }
    PyMem_Free(ARRAY(self)->ob_bytes);
    cpy_free_object(self);
}

static int get_buffer(PyObject *self, Py_buffer *view, int flags) {
    if (ARRAY(self)->_share != NULL && ARRAY(self)->ob_exports == 0 &&
        cpy_ask(ARRAY(self)->_share, CPY_LEASE, 0, 1, NULL, NULL) == CPY_REFUSED) {
        return -1;
    }
    ARRAY(self)->ob_exports++;
    return PyBuffer_FillInfo(view, self, PyByteArray_AsString(self), Py_SIZE(self), 0, flags);
}

static void release_buffer(PyObject *self, Py_buffer *Py_UNUSED(view)) {
    if (--ARRAY(self)->ob_exports == 0 && ARRAY(self)->_share != NULL) {
        cpy_ask(ARRAY(self)->_share, CPY_LEASE, 0, 0, NULL, NULL);
    }
}

PyTypeObject PyByteArrayIter_Type = CPY_ITERATOR_TYPE("bytearray_iterator", cpy_iterator_next);
static PyObject *array_iter(PyObject *self) {
    return cpy_iterator_new(&PyByteArrayIter_Type, &PyByteArray_Type, self);
}

static PySequenceMethods array_as_sequence = {
    .sq_length = cpy_var_size,
    .sq_concat = cpy_bytes_concat,
    .sq_repeat = cpy_bytes_repeat,
    .sq_item = cpy_bytes_item,
    .sq_ass_item = assign_item,
    .sq_contains = cpy_bytes_contains,
    .sq_inplace_concat = inplace_concat,
    .sq_inplace_repeat = inplace_repeat,
};
static PyMappingMethods array_as_mapping = {cpy_var_size, cpy_bytes_subscript, assign_subscript};
static PyBufferProcs array_as_buffer = {get_buffer, release_buffer};

static PyObject *array_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_bytes_repeat(self, 1);
}

static PyObject *array_insert(PyObject *self, PyObject *args) {
    Py_ssize_t index;
    PyObject *value;
    int byte = _PyArg_CheckPositional("insert", Py_SIZE(args), 2, 2) &&
                       PyArg_ParseTuple(args, "nO", &index, &value)
                   ? cpy_byte_value(value, "byte")
                   : -1;
    return cpy_none_or_error(byte < 0 ? -1
                                      : splice(self,
                                               index < 0 ? Py_MAX(index + Py_SIZE(self), 0)
                                                         : Py_MIN(index, Py_SIZE(self)),
                                               0, &(char){(char)byte}, 1));
}

static PyObject *array_pop(PyObject *self, PyObject *args) {
    Py_ssize_t index = cpy_pop_index(self, args, "bytearray");
    if (index < 0) {
        return NULL;
    }
    uint8_t byte = (uint8_t)PyByteArray_AsString(self)[index];
    return splice(self, index, 1, NULL, 0) < 0 ? NULL : PyLong_FromLong(byte);
}

static PyObject *array_remove(PyObject *self, PyObject *value) {
    int byte = cpy_byte_value(value, "byte");
    char *data = PyByteArray_AsString(self),
         *found = byte < 0 ? NULL : memchr(data, byte, (size_t)Py_SIZE(self));
    return cpy_none_or_error(byte < 0 ? -1
                             : found == NULL
                                 ? cpy_fail(PyExc_ValueError, "value not found in bytearray")
                                 : splice(self, found - data, 1, NULL, 0));
}

static PyObject *array_reverse(PyObject *self, PyObject *Py_UNUSED(args)) {
    char *data = PyByteArray_AsString(self);
    for (Py_ssize_t low = 0, high = Py_SIZE(self) - 1; low < high; low++, high--) {
        char held = data[low];
        data[low] = data[high];
        data[high] = held;
    }
    return Py_None;
}

static PyObject *array_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("O(Ns)N", Py_TYPE(self),
                         PyUnicode_DecodeLatin1(PyByteArray_AsString(self), Py_SIZE(self), NULL),
                         "latin-1", _PyObject_GetState(self));
}

PyMethodDef cpy_bytearray_methods[] = {
    CPY_METHOD("__reduce__", array_reduce, METH_NOARGS),
    CPY_METHOD("append", array_append, METH_O),
    CPY_METHOD("clear", array_clear, METH_NOARGS),
    CPY_METHOD("copy", array_copy, METH_NOARGS),
    CPY_METHOD("extend", array_extend, METH_O),
    CPY_METHOD("insert", array_insert, METH_VARARGS),
    CPY_METHOD("pop", array_pop, METH_VARARGS),
    CPY_METHOD("remove", array_remove, METH_O),
    CPY_METHOD("reverse", array_reverse, METH_NOARGS),
    {0},
};

PyTypeObject PyByteArray_Type = {
    CPY_TYPE("bytearray", sizeof(PyByteArrayObject), Py_TPFLAGS_BASETYPE),
    ._lineage = _Py_OF_ByteArray,
    .tp_dealloc = array_dealloc,
    .tp_repr = cpy_bytes_repr,
    .tp_as_number = &cpy_text_as_number,
    .tp_as_sequence = &array_as_sequence,
    .tp_as_mapping = &array_as_mapping,
    .tp_as_buffer = &array_as_buffer,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_richcompare = cpy_bytes_compare,
    .tp_iter = array_iter,
    .tp_init = array_init,
    .tp_new = PyType_GenericNew,
};
