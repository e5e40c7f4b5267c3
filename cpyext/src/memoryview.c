/* memoryview. The views that are cut from one another share one hold on the exporter's buffer. */
#include "internal.h"

#define MEMORY(object) ((PyMemoryViewObject *)(object))
#define VIEW PyMemoryView_GET_BUFFER

typedef struct {
    PyObject ob_base;
    Py_buffer buffer;
} hold;

static void hold_dealloc(PyObject *self) {
    PyBuffer_Release(&((hold *)self)->buffer);
    cpy_free_object(self);
}

static PyTypeObject hold_type = {CPY_TYPE("managedbuffer", sizeof(hold), 0),
                                 .tp_dealloc = hold_dealloc};

static bool is_usable(PyObject *self) {
    return MEMORY(self)->mbuf != NULL ||
           PyErr_Format(PyExc_ValueError, "operation forbidden on released memoryview object");
}

/* A view with its own shape and strides, which the source may leave to be worked out. */
static PyObject *new_view(PyObject *held, const Py_buffer *source) {
    int rank = source->ndim;
    PyObject *self =
        rank > PyBUF_MAX_NDIM
            ? PyErr_Format(PyExc_ValueError, "memoryview: number of dimensions must not exceed 64")
            : PyType_GenericAlloc(&PyMemoryView_Type, 3 * rank);
    if (self == NULL) {
        return NULL;
    }
    MEMORY(self)->mbuf = Py_NewRef(held);
    MEMORY(self)->hash = -1;
    Py_buffer *view = VIEW(self);
    Py_ssize_t *shape = (Py_ssize_t *)((char *)self + offsetof(PyMemoryViewObject, ob_array));
    *view = *source;
    view->format = source->format != NULL ? source->format : "B";
    view->shape = rank == 0 ? NULL : shape;
    view->strides = rank == 0 ? NULL : shape + rank;
    view->suboffsets = source->suboffsets == NULL ? NULL
                                                  : memcpy(shape + 2 * rank, source->suboffsets,
                                                           (size_t)rank * sizeof *shape);
    for (int axis = 0; axis < rank; axis++) {
        shape[axis] = source->shape != NULL ? source->shape[axis] : source->len / source->itemsize;
        view->strides[axis] = source->strides != NULL ? source->strides[axis] : 0;
    }
    if (source->strides == NULL) {
        PyBuffer_FillContiguousStrides(rank, shape, view->strides, (int)view->itemsize, 'C');
    }
    return self;
}

/* Takes over `held`, which may be null. */
static PyObject *view_of_hold(PyObject *held) {
    Py_XSETREF(held, held == NULL ? NULL : new_view(held, &((hold *)held)->buffer));
    return held;
}

PyObject *PyMemoryView_FromObject(PyObject *object) {
    if (PyMemoryView_Check(object)) {
        return is_usable(object) ? new_view(MEMORY(object)->mbuf, VIEW(object)) : NULL;
    }
    PyObject *held = PyObject_CheckBuffer(object)
                         ? PyType_GenericAlloc(&hold_type, 0)
                         : PyErr_Format(PyExc_TypeError,
                                        "memoryview: a bytes-like object is required, not '%.200s'",
                                        cpy_type_name(object));
    if (held != NULL && PyObject_GetBuffer(object, &((hold *)held)->buffer, PyBUF_FULL_RO) < 0) {
        ((hold *)held)->buffer.obj = NULL;
        Py_CLEAR(held);
    }
    return view_of_hold(held);
}

PyObject *PyMemoryView_FromBuffer(const Py_buffer *view) {
    PyObject *held = view->buf != NULL
                         ? PyType_GenericAlloc(&hold_type, 0)
                         : PyErr_Format(PyExc_ValueError,
                                        "PyMemoryView_FromBuffer(): info->buf must not be NULL");
    if (held != NULL) {
        ((hold *)held)->buffer = *view;
        ((hold *)held)->buffer.obj = NULL;
    }
    return view_of_hold(held);
}

PyObject *PyMemoryView_FromMemory(char *data, Py_ssize_t size, int flags) {
    Py_buffer view;
    PyBuffer_FillInfo(&view, NULL, data != NULL ? data : "", size, flags != PyBUF_WRITE,
                      PyBUF_FULL_RO);
    return PyMemoryView_FromBuffer(&view);
}

static PyObject *as_bytes(PyObject *self, char order) {
    PyObject *bytes = is_usable(self) ? PyBytes_FromStringAndSize(NULL, VIEW(self)->len) : NULL;
    if (bytes != NULL) {
        PyBuffer_ToContiguous(PyBytes_AS_STRING(bytes), VIEW(self), VIEW(self)->len, order);
    }
    return bytes;
}

static PyObject *contiguous_copy(PyObject *self, char order) {
    PyObject *flat = cpy_then(as_bytes(self, order), PyMemoryView_FromObject);
    PyObject *format = flat == NULL ? NULL : PyUnicode_InternFromString(VIEW(self)->format);
    if (format != NULL) {
        Py_buffer shaped = *VIEW(flat);
        shaped.ndim = VIEW(self)->ndim;
        shaped.itemsize = VIEW(self)->itemsize;
        shaped.format = (char *)PyUnicode_AsUTF8(format);
        shaped.shape = VIEW(self)->shape;
        shaped.strides = (Py_ssize_t[PyBUF_MAX_NDIM]){0};
        PyBuffer_FillContiguousStrides(shaped.ndim, shaped.shape, shaped.strides,
                                       (int)shaped.itemsize, order);
        format = new_view(MEMORY(flat)->mbuf, &shaped);
    }
    Py_XDECREF(flat);
    return format;
}

PyObject *PyMemoryView_GetContiguous(PyObject *object, int access, char order) {
    PyObject *self = PyMemoryView_FromObject(object);
    if (self != NULL && access == PyBUF_WRITE && VIEW(self)->readonly) {
        Py_SETREF(self, PyErr_Format(PyExc_BufferError, "underlying buffer is not writable"));
    } else if (self != NULL && !PyBuffer_IsContiguous(VIEW(self), order)) {
        Py_SETREF(
            self,
            access == PyBUF_WRITE
                ? PyErr_Format(PyExc_BufferError,
                               "writable contiguous buffer requested for a non-contiguous object.")
                : contiguous_copy(self, order));
    }
    return self;
}

static PyObject *memory_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyObject *object;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "O:memoryview", CPY_KEYWORDS("object"),
                                       &object)
               ? PyMemoryView_FromObject(object)
               : NULL;
}

static void memory_dealloc(PyObject *self) {
    PyObject_ClearWeakRefs(self);
    Py_XDECREF(MEMORY(self)->mbuf);
    cpy_free_object(self);
}

static bool asks(int flags, int wanted) { return (flags & wanted) == wanted; }

static int get_buffer(PyObject *self, Py_buffer *view, int flags) {
    if (!is_usable(self)) {
        return -1;
    }
    Py_buffer *own = VIEW(self);
    const char *lack = asks(flags, PyBUF_WRITABLE) && own->readonly ? "is not writable"
                       : (asks(flags, PyBUF_C_CONTIGUOUS) || !asks(flags, PyBUF_STRIDES)) &&
                               !PyBuffer_IsContiguous(own, 'C')
                           ? "is not C-contiguous"
                       : asks(flags, PyBUF_F_CONTIGUOUS) && !PyBuffer_IsContiguous(own, 'F')
                           ? "is not Fortran contiguous"
                       : asks(flags, PyBUF_ANY_CONTIGUOUS) && !PyBuffer_IsContiguous(own, 'A')
                           ? "is not contiguous"
                       : !asks(flags, PyBUF_INDIRECT) && own->suboffsets != NULL
                           ? "requires suboffsets"
                           : NULL;
    if (lack != NULL) {
        return cpy_fail(PyExc_BufferError, "memoryview: underlying buffer %s", lack);
    }
    if (!asks(flags, PyBUF_ND) && asks(flags, PyBUF_FORMAT)) {
        return cpy_fail(PyExc_BufferError,
                        "memoryview: cannot cast to unsigned bytes if the format flag is present");
    }
    *view = *own;
    view->obj = Py_NewRef(self);
    view->format = asks(flags, PyBUF_FORMAT) ? own->format : NULL;
    view->strides = asks(flags, PyBUF_STRIDES) ? own->strides : NULL;
    view->shape = asks(flags, PyBUF_ND) ? own->shape : NULL;
    view->ndim = asks(flags, PyBUF_ND) ? own->ndim : 1;
    MEMORY(self)->exports++;
    return 0;
}

static void release_buffer(PyObject *self, Py_buffer *Py_UNUSED(view)) { MEMORY(self)->exports--; }

/* The letter of a format that is one native item, or zero. */
static char native_letter(const char *format) {
    format += *format == '@';
    return *format != 0 && format[1] == 0 && strchr("cbB?hHiIlLqQnNfdeP", *format) != NULL ? *format
                                                                                           : 0;
}

static char item_letter(PyObject *self) {
    char letter = is_usable(self) ? native_letter(VIEW(self)->format) : 0;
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
    return is_usable(self) ? PyBuffer_GetPointer(view, indices) : NULL;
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

static PyObject *memory_subscript(PyObject *self, PyObject *key) {
    if (!is_usable(self)) {
        return NULL;
    }
    if (VIEW(self)->ndim == 0 ? key == Py_Ellipsis : PySlice_Check(key)) {
        return key == Py_Ellipsis ? Py_NewRef(self) : sliced(self, key);
    }
    char *item = item_for(self, key), letter = item == NULL ? 0 : item_letter(self);
    return letter == 0 ? NULL : unpack(letter, item, VIEW(self)->itemsize);
}

static PyObject *memory_item(PyObject *self, Py_ssize_t index) {
    PyObject *key = PyLong_FromSsize_t(index);
    Py_XSETREF(key, key == NULL ? NULL : memory_subscript(self, key));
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
            ? as_bytes(source, 'C')
            : PyErr_Format(PyExc_ValueError,
                           "memoryview assignment: lvalue and rvalue have different structures");
    if (copy != NULL) {
        PyBuffer_FromContiguous(VIEW(target), PyBytes_AS_STRING(copy), Py_SIZE(copy), 'C');
    }
    Py_XDECREF(source);
    Py_XDECREF(target);
    return cpy_status(copy);
}

static int memory_assign(PyObject *self, PyObject *key, PyObject *value) {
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
    if (item == NULL || pack(letter, packed, size, value) < 0 || !is_usable(self)) {
        return -1;
    }
    memcpy(item, packed, (size_t)size);
    return 0;
}

static Py_ssize_t memory_length(PyObject *self) {
    return !is_usable(self)        ? -1
           : VIEW(self)->ndim == 0 ? cpy_fail(PyExc_TypeError, "0-dim memory has no length")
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

static PyObject *to_list(PyObject *self, PyObject *Py_UNUSED(args)) {
    char letter = item_letter(self);
    return letter == 0 ? NULL : listed(VIEW(self), letter, (Py_ssize_t[PyBUF_MAX_NDIM]){0}, 0);
}

/* Items of formats that cannot be read are equal when their formats and bytes are. */
static int are_equal(PyObject *a, PyObject *b) {
    char left_letter = native_letter(VIEW(a)->format),
         right_letter = native_letter(VIEW(b)->format);
    bool by_value = left_letter != 0 && right_letter != 0 &&
                    (left_letter != right_letter || strchr("efd?", left_letter) != NULL);
    if (!has_same_shape(VIEW(a), VIEW(b)) || (!by_value && !has_same_format(VIEW(a), VIEW(b)))) {
        return 0;
    }
    PyObject *left = by_value ? to_list(a, NULL) : as_bytes(a, 'C'),
             *right = by_value ? to_list(b, NULL) : as_bytes(b, 'C');
    int equal = cpy_truth_of(PyObject_RichCompare(left, right, Py_EQ));
    Py_XDECREF(left);
    Py_XDECREF(right);
    return equal;
}

static PyObject *memory_compare(PyObject *a, PyObject *b, int op) {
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

static bool is_byte_letter(char letter) { return letter == 'B' || letter == 'b' || letter == 'c'; }

static Py_hash_t memory_hash(PyObject *self) {
    Py_buffer *view = VIEW(self);
    if (MEMORY(self)->hash != -1 || !is_usable(self)) {
        return MEMORY(self)->hash;
    }
    if (!view->readonly || !is_byte_letter(native_letter(view->format))) {
        return cpy_fail(PyExc_ValueError,
                        view->readonly
                            ? "memoryview: hashing is restricted to formats 'B', 'b' or 'c'"
                            : "cannot hash writable memoryview object");
    }
    PyObject *bytes =
        view->obj != NULL && PyObject_Hash(view->obj) == -1 ? NULL : as_bytes(self, 'C');
    MEMORY(self)->hash = bytes == NULL ? -1 : PyObject_Hash(bytes);
    Py_XDECREF(bytes);
    return MEMORY(self)->hash;
}

static PyObject *memory_repr(PyObject *self) {
    return PyUnicode_FromFormat("<%smemory at %p>", MEMORY(self)->mbuf == NULL ? "released " : "",
                                self);
}

static PyTypeObject iterator_type = CPY_ITERATOR_TYPE("memory_iterator", cpy_iterator_next);

static PyObject *memory_iter(PyObject *self) {
    return !is_usable(self) ? NULL
           : VIEW(self)->ndim == 0
               ? PyErr_Format(PyExc_TypeError, "invalid indexing of 0-dim memory")
               : cpy_iterator_new(&iterator_type, &PyMemoryView_Type, self);
}

static PyObject *release(PyObject *self, PyObject *Py_UNUSED(args)) {
    Py_ssize_t count = MEMORY(self)->exports;
    if (count != 0) {
        return PyErr_Format(PyExc_BufferError, "memoryview has %zd exported buffer%s", count,
                            count == 1 ? "" : "s");
    }
    Py_CLEAR(MEMORY(self)->mbuf);
    return Py_None;
}

static PyObject *enter(PyObject *self, PyObject *Py_UNUSED(args)) {
    return is_usable(self) ? Py_NewRef(self) : NULL;
}

static PyObject *to_bytes(PyObject *self, PyObject *args, PyObject *kwargs) {
    const char *order = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|z:tobytes", CPY_KEYWORDS("order"), &order)) {
        return NULL;
    }
    return order == NULL ? as_bytes(self, 'C')
           : strlen(order) == 1 && strchr("CFA", *order) != NULL
               ? as_bytes(self, *order)
               : PyErr_Format(PyExc_ValueError, "order must be 'C', 'F' or 'A'");
}

static PyObject *to_hex(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *bytes = as_bytes(self, 'C');
    Py_XSETREF(bytes, bytes == NULL ? NULL : cpy_bytes_hex(bytes, args, kwargs));
    return bytes;
}

static PyObject *to_readonly(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *result = PyMemoryView_FromObject(self);
    if (result != NULL) {
        VIEW(result)->readonly = true;
    }
    return result;
}

static PyObject *refuse_cast(const char *problem) {
    return PyErr_Format(PyExc_TypeError, "memoryview: %s", problem);
}

static bool read_shape(PyObject *given, Py_buffer *view) {
    Py_ssize_t size = view->itemsize;
    view->ndim = (int)Py_MIN(Py_SIZE(given), PyBUF_MAX_NDIM + 1);
    for (int axis = 0; axis < Py_MIN(view->ndim, PyBUF_MAX_NDIM); axis++) {
        PyObject *item = PySequence_Fast_GET_ITEM(given, axis);
        if (!PyLong_Check(item) || (view->shape[axis] = PyNumber_AsSsize_t(item, NULL)) <= 0) {
            return PyErr_Format(PyLong_Check(item) ? PyExc_ValueError : PyExc_TypeError,
                                "memoryview.cast(): elements of shape must be integers%s",
                                PyLong_Check(item) ? " > 0" : "");
        }
        size = __builtin_mul_overflow(size, view->shape[axis], &size) ? PY_SSIZE_T_MAX : size;
    }
    return size == view->len || refuse_cast("product(shape) * itemsize != buffer size");
}

static PyObject *cast(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *format, *shape = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "U|O:cast", CPY_KEYWORDS("format", "shape"),
                                     &format, &shape) ||
        !is_usable(self) || PyUnicode_AsUTF8(format) == NULL) {
        return NULL;
    }
    Py_buffer view = *VIEW(self);
    if (!PyBuffer_IsContiguous(&view, 'C') ||
        ((shape != NULL || view.ndim != 1) && view.len == 0)) {
        return refuse_cast(view.len == 0 ? "cannot cast view with zeros in shape or strides"
                                         : "casts are restricted to C-contiguous views");
    }
    if (shape != NULL && !PyList_Check(shape) && !PyTuple_Check(shape)) {
        return PyErr_Format(PyExc_TypeError, "shape must be a list or a tuple");
    }
    if (shape != NULL && view.ndim != 1 && Py_SIZE(shape) != 1) {
        return refuse_cast("cast must be 1D -> ND or ND -> 1D");
    }
    char letter = native_letter(PyUnicode_AsUTF8(format));
    if (letter == 0) {
        return PyErr_Format(PyExc_ValueError,
                            "memoryview: destination format must be a native single character "
                            "format prefixed with an optional '@'");
    }
    if (!is_byte_letter(letter) && !is_byte_letter(native_letter(view.format))) {
        return refuse_cast("cannot cast between two non-byte formats");
    }
    if ((format = PyUnicode_InternFromString(PyUnicode_AsUTF8(format))) == NULL) {
        return NULL;
    }
    view.format = (char *)PyUnicode_AsUTF8(format);
    view.itemsize = PyBuffer_SizeFromFormat(view.format);
    if (view.len % view.itemsize != 0) {
        return refuse_cast("length is not a multiple of itemsize");
    }
    view.ndim = 1;
    view.shape = (Py_ssize_t[PyBUF_MAX_NDIM]){view.len / view.itemsize};
    view.strides = NULL;
    return shape == NULL || read_shape(shape, &view) ? new_view(MEMORY(self)->mbuf, &view) : NULL;
}

static PyObject *sizes(const Py_ssize_t *values, int count) {
    PyObject *list = PyList_New(0);
    for (int axis = 0; values != NULL && axis < count; axis++) {
        cpy_append_owned(&list, PyLong_FromSsize_t(values[axis]));
    }
    return cpy_then(list, PyList_AsTuple);
}

#define DEFINE_GETTER(name, value)                                                                 \
    static PyObject *get_##name(PyObject *self, void *Py_UNUSED(context)) {                        \
        Py_buffer *view = VIEW(self);                                                              \
        return is_usable(self) ? (value) : NULL;                                                   \
    }
#define GETTER(name) CPY_GETTER(#name, get_##name)

DEFINE_GETTER(obj, cpy_or_none(view->obj))
DEFINE_GETTER(nbytes, PyLong_FromSsize_t(view->len))
DEFINE_GETTER(readonly, cpy_bool(view->readonly))
DEFINE_GETTER(itemsize, PyLong_FromSsize_t(view->itemsize))
DEFINE_GETTER(format, PyUnicode_FromString(view->format))
DEFINE_GETTER(ndim, PyLong_FromLong(view->ndim))
DEFINE_GETTER(shape, sizes(view->shape, view->ndim))
DEFINE_GETTER(strides, sizes(view->strides, view->ndim))
DEFINE_GETTER(suboffsets, sizes(view->suboffsets, view->ndim))
DEFINE_GETTER(c_contiguous, cpy_bool(PyBuffer_IsContiguous(view, 'C')))
DEFINE_GETTER(f_contiguous, cpy_bool(PyBuffer_IsContiguous(view, 'F')))
DEFINE_GETTER(contiguous, cpy_bool(PyBuffer_IsContiguous(view, 'A')))

static PyGetSetDef getset[] = {
    GETTER(obj),
    GETTER(nbytes),
    GETTER(readonly),
    GETTER(itemsize),
    GETTER(format),
    GETTER(ndim),
    GETTER(shape),
    GETTER(strides),
    GETTER(suboffsets),
    GETTER(c_contiguous),
    GETTER(f_contiguous),
    GETTER(contiguous),
    {0},
};
static PyMethodDef methods[] = {
    CPY_METHOD("__enter__", enter, METH_NOARGS),
    CPY_METHOD("__exit__", release, METH_VARARGS),
    CPY_METHOD("cast", cast, METH_WITH_KEYWORDS),
    CPY_METHOD("hex", to_hex, METH_WITH_KEYWORDS),
    CPY_METHOD("release", release, METH_NOARGS),
    CPY_METHOD("tobytes", to_bytes, METH_WITH_KEYWORDS),
    CPY_METHOD("tolist", to_list, METH_NOARGS),
    CPY_METHOD("toreadonly", to_readonly, METH_NOARGS),
    {0},
};
static PySequenceMethods as_sequence = {.sq_length = memory_length, .sq_item = memory_item};
static PyMappingMethods as_mapping = {memory_length, memory_subscript, memory_assign};
static PyBufferProcs as_buffer = {get_buffer, release_buffer};

PyTypeObject PyMemoryView_Type = {
    CPY_TYPE("memoryview", offsetof(PyMemoryViewObject, ob_array), Py_TPFLAGS_SEQUENCE),
    .tp_itemsize = sizeof(Py_ssize_t),
    .tp_dealloc = memory_dealloc,
    .tp_repr = memory_repr,
    .tp_as_sequence = &as_sequence,
    .tp_as_mapping = &as_mapping,
    .tp_as_buffer = &as_buffer,
    .tp_hash = memory_hash,
    .tp_richcompare = memory_compare,
    .tp_weaklistoffset = offsetof(PyMemoryViewObject, weakreflist),
    .tp_iter = memory_iter,
    .tp_methods = methods,
    .tp_getset = getset,
    .tp_new = memory_new,
};
