/* Reading, writing and comparing the items of a memoryview. */
#include "memoryview.h"

char cpy_native_letter(const char *format) {
    format += *format == '@';
    return *format != 0 && format[1] == 0 && strchr("cbB?hHiIlLqQnNfdeP", *format) != NULL ? *format
                                                                                           : 0;
}

static char item_letter(PyObject *self) {
    char letter = cpy_memory_is_usable(self) ? cpy_native_letter(VIEW(self)->format) : 0;
    if (letter == 0 && !PyErr_Occurred()) {
        PyErr_Format(PyExc_NotImplementedError, "memoryview: unsupported format %s",
                     VIEW(self)->format);
    }
    return letter;
}

static PyObject *unpack(char letter, const char *item, Py_ssize_t size) {
    if (strchr("efd", letter) != NULL) {
        return PyFloat_FromDouble((letter == 'e'   ? PyFloat_Unpack2
                                   : letter == 'f' ? PyFloat_Unpack4
                                                   : PyFloat_Unpack8)(item, PY_LITTLE_ENDIAN));
    }
    return letter == 'B'   ? PyLong_FromLong((uint8_t)*item)
           : letter == 'c' ? PyBytes_FromStringAndSize(item, 1)
           : letter == '?' ? cpy_bool(*item)
                           : _PyLong_FromByteArray((const uint8_t *)item, (size_t)size,
                                                   PY_LITTLE_ENDIAN, Py_ISLOWER(letter));
}

/* Into scratch space, since converting the value may release the view. */
static int pack(char letter, char *item, Py_ssize_t size, PyObject *value) {
    if (strchr("efd", letter) != NULL) {
        double number = PyFloat_AsDouble(value);
        if (!PyErr_Occurred()) {
            (letter == 'e' ? PyFloat_Pack2
             : letter == 'f'
                 ? PyFloat_Pack4
                 : PyFloat_Pack8)(letter == 'f' ? (float)number : number, item, PY_LITTLE_ENDIAN);
        }
    } else if (letter == '?') {
        *item = (char)PyObject_IsTrue(value);
    } else if (letter == 'c') {
        *item = PyBytes_Size(value) == 1 ? *PyBytes_AS_STRING(value) : 0;
        if (PyBytes_Check(value) && Py_SIZE(value) != 1) {
            PyErr_SetNone(PyExc_OverflowError);
        }
    } else if ((value = PyNumber_Index(value)) != NULL) {
        _PyLong_AsByteArray((PyLongObject *)value, (uint8_t *)item, (size_t)size, PY_LITTLE_ENDIAN,
                            Py_ISLOWER(letter));
        Py_DECREF(value);
    }
    return cpy_catch(PyExc_TypeError)
               ? cpy_fail(PyExc_TypeError, "memoryview: invalid type for format '%c'", letter)
           : cpy_catch(PyExc_OverflowError)
               ? cpy_fail(PyExc_ValueError, "memoryview: invalid value for format '%c'", letter)
           : PyErr_Occurred() ? -1
                              : 0;
}

/* The item that an index or a tuple of them names. */
static char *locate(PyObject *self, PyObject *key) {
    Py_buffer *view = VIEW(self);
    Py_ssize_t count = PyTuple_Check(key) ? Py_SIZE(key) : 1, indices[PyBUF_MAX_NDIM];
    if (count != view->ndim) {
        return (char *)(count > view->ndim
                            ? PyErr_Format(PyExc_TypeError,
                                           "cannot index %d-dimension view with %zd-element tuple",
                                           view->ndim, count)
                            : PyErr_Format(PyExc_NotImplementedError,
                                           "%ssub-views are not implemented",
                                           PyTuple_Check(key) ? "" : "multi-dimensional "));
    }
    for (int axis = 0; axis < view->ndim; axis++) {
        indices[axis] = PyNumber_AsSsize_t(PyTuple_Check(key) ? PyTuple_GET_ITEM(key, axis) : key,
                                           PyExc_IndexError);
        indices[axis] += indices[axis] < 0 ? view->shape[axis] : 0;
        if (PyErr_Occurred() || (size_t)indices[axis] >= (size_t)view->shape[axis]) {
            return PyErr_Occurred()
                       ? NULL
                       : (char *)PyErr_Format(PyExc_IndexError,
                                              "index out of bounds on dimension %d", axis + 1);
        }
    }
    return cpy_memory_is_usable(self) ? PyBuffer_GetPointer(view, indices) : NULL;
}

static char *item_for(PyObject *self, PyObject *key) {
    if (VIEW(self)->ndim == 0) {
        return key == Py_Ellipsis || (PyTuple_Check(key) && Py_SIZE(key) == 0)
                   ? VIEW(self)->buf
                   : (char *)PyErr_Format(PyExc_TypeError, "invalid indexing of 0-dim memory");
    }
    bool all_indices = PyIndex_Check(key) || PyTuple_Check(key), all_slices = PyTuple_Check(key);
    for (Py_ssize_t index = 0; PyTuple_Check(key) && index < Py_SIZE(key); index++) {
        all_indices &= PyIndex_Check(PyTuple_GET_ITEM(key, index));
        all_slices &= PySlice_Check(PyTuple_GET_ITEM(key, index));
    }
    return all_indices
               ? locate(self, key)
               : (char *)(all_slices
                              ? PyErr_Format(PyExc_NotImplementedError,
                                             "multi-dimensional slicing is not implemented")
                              : PyErr_Format(PyExc_TypeError, "memoryview: invalid slice key"));
}

static PyObject *sliced(PyObject *self, PyObject *key) {
    Py_ssize_t start, stop, step, count, size = VIEW(self)->shape[0];
    PyObject *result = PySlice_GetIndicesEx(key, size, &start, &stop, &step, &count) < 0
                           ? NULL
                           : PyMemoryView_FromObject(self);
    if (result != NULL) {
        Py_buffer *view = VIEW(result);
        view->buf = (char *)view->buf + (count == 0 ? 0 : start * view->strides[0]);
        view->len = size == 0 ? 0 : view->len / size * count;
        view->shape[0] = count;
        view->strides[0] = (Py_ssize_t)((size_t)view->strides[0] * (size_t)step);
    }
    return result;
}

PyObject *cpy_memory_subscript(PyObject *self, PyObject *key) {
    if (!cpy_memory_is_usable(self)) {
        return NULL;
    }
    if (VIEW(self)->ndim == 0 ? key == Py_Ellipsis : PySlice_Check(key)) {
        return key == Py_Ellipsis ? Py_NewRef(self) : sliced(self, key);
    }
    char *item = item_for(self, key), letter = item == NULL ? 0 : item_letter(self);
    return letter == 0 ? NULL : unpack(letter, item, VIEW(self)->itemsize);
}

PyObject *cpy_memory_item(PyObject *self, Py_ssize_t index) {
    PyObject *key = PyLong_FromSsize_t(index);
    Py_XSETREF(key, key == NULL ? NULL : cpy_memory_subscript(self, key));
    return key;
}

static bool has_same_shape(const Py_buffer *a, const Py_buffer *b) {
    return a->ndim == b->ndim &&
           (a->ndim == 0 || memcmp(a->shape, b->shape, (size_t)a->ndim * sizeof *a->shape) == 0);
}

static bool has_same_format(const Py_buffer *a, const Py_buffer *b) {
    return strcmp(a->format + (*a->format == '@'), b->format + (*b->format == '@')) == 0;
}

static int assign_slice(PyObject *self, PyObject *key, PyObject *value) {
    PyObject *source =
        PyObject_CheckBuffer(value)
            ? PyMemoryView_FromObject(value)
            : PyErr_Format(PyExc_TypeError, "a bytes-like object is required, not '%.100s'",
                           cpy_type_name(value));
    PyObject *target = source == NULL ? NULL : sliced(self, key);
    PyObject *copy =
        target == NULL ? NULL
        : has_same_shape(VIEW(source), VIEW(target)) && has_same_format(VIEW(source), VIEW(target))
            ? cpy_memory_bytes(source, 'C')
            : PyErr_Format(PyExc_ValueError,
                           "memoryview assignment: lvalue and rvalue have different structures");
    if (copy != NULL) {
        PyBuffer_FromContiguous(VIEW(target), PyBytes_AS_STRING(copy), Py_SIZE(copy), 'C');
    }
    Py_XDECREF(source);
    Py_XDECREF(target);
    return cpy_status(copy);
}

int cpy_memory_assign(PyObject *self, PyObject *key, PyObject *value) {
    char letter = item_letter(self), packed[sizeof(double)];
    if (letter == 0 || VIEW(self)->readonly || value == NULL) {
        return letter == 0 ? -1
                           : cpy_fail(PyExc_TypeError, VIEW(self)->readonly
                                                           ? "cannot modify read-only memory"
                                                           : "cannot delete memory");
    }
    if (PySlice_Check(key) && VIEW(self)->ndim != 0) {
        return VIEW(self)->ndim == 1
                   ? assign_slice(self, key, value)
                   : cpy_fail(PyExc_NotImplementedError,
                              "memoryview slice assignments are currently restricted to ndim = 1");
    }
    Py_ssize_t size = Py_MIN(VIEW(self)->itemsize, (Py_ssize_t)sizeof packed);
    char *item = item_for(self, key);
    if (item == NULL || pack(letter, packed, size, value) < 0 || !cpy_memory_is_usable(self)) {
        return -1;
    }
    memcpy(item, packed, (size_t)size);
    return 0;
}

Py_ssize_t cpy_memory_length(PyObject *self) {
    return !cpy_memory_is_usable(self) ? -1
           : VIEW(self)->ndim == 0     ? cpy_fail(PyExc_TypeError, "0-dim memory has no length")
                                       : VIEW(self)->shape[0];
}

static PyObject *listed(const Py_buffer *view, char letter, Py_ssize_t *indices, int axis) {
    if (axis == view->ndim) {
        return unpack(letter, PyBuffer_GetPointer(view, indices), view->itemsize);
    }
    PyObject *list = PyList_New(0);
    for (indices[axis] = 0; list != NULL && indices[axis] < view->shape[axis]; indices[axis]++) {
        cpy_append_owned(&list, listed(view, letter, indices, axis + 1));
    }
    return list;
}

PyObject *cpy_memory_list(PyObject *self, PyObject *Py_UNUSED(args)) {
    char letter = item_letter(self);
    return letter == 0 ? NULL : listed(VIEW(self), letter, (Py_ssize_t[PyBUF_MAX_NDIM]){0}, 0);
}

/* Items of formats that cannot be read are equal when their formats and bytes are. */
static int are_equal(PyObject *a, PyObject *b) {
    char left_letter = cpy_native_letter(VIEW(a)->format),
         right_letter = cpy_native_letter(VIEW(b)->format);
    bool by_value = left_letter != 0 && right_letter != 0 &&
                    (left_letter != right_letter || strchr("efd?", left_letter) != NULL);
    if (!has_same_shape(VIEW(a), VIEW(b)) || (!by_value && !has_same_format(VIEW(a), VIEW(b)))) {
        return 0;
    }
    PyObject *left = by_value ? cpy_memory_list(a, NULL) : cpy_memory_bytes(a, 'C'),
             *right = by_value ? cpy_memory_list(b, NULL) : cpy_memory_bytes(b, 'C');
    int equal = cpy_truth_of(PyObject_RichCompare(left, right, Py_EQ));
    Py_XDECREF(left);
    Py_XDECREF(right);
    return equal;
}

PyObject *cpy_memory_compare(PyObject *a, PyObject *b, int op) {
    if (op != Py_EQ && op != Py_NE) {
        return Py_NotImplemented;
    }
    if (MEMORY(a)->mbuf == NULL || (PyMemoryView_Check(b) && MEMORY(b)->mbuf == NULL)) {
        return cpy_bool((a == b) == (op == Py_EQ));
    }
    if ((b = PyMemoryView_FromObject(b)) == NULL) {
        PyErr_Clear();
        return Py_NotImplemented;
    }
    int equal = are_equal(a, b);
    Py_DECREF(b);
    return equal < 0 ? NULL : cpy_bool(equal == (op == Py_EQ));
}

bool cpy_is_byte_letter(char letter) { return letter == 'B' || letter == 'b' || letter == 'c'; }

Py_hash_t cpy_memory_hash(PyObject *self) {
    Py_buffer *view = VIEW(self);
    if (MEMORY(self)->hash != -1 || !cpy_memory_is_usable(self)) {
        return MEMORY(self)->hash;
    }
    if (!view->readonly || !cpy_is_byte_letter(cpy_native_letter(view->format))) {
        return cpy_fail(PyExc_ValueError,
                        view->readonly
                            ? "memoryview: hashing is restricted to formats 'B', 'b' or 'c'"
                            : "cannot hash writable memoryview object");
    }
    PyObject *bytes =
        view->obj != NULL && PyObject_Hash(view->obj) == -1 ? NULL : cpy_memory_bytes(self, 'C');
    MEMORY(self)->hash = bytes == NULL ? -1 : PyObject_Hash(bytes);
    Py_XDECREF(bytes);
    return MEMORY(self)->hash;
}
