/* The buffer protocol. */
#include "internal.h"

int PyObject_CheckBuffer(PyObject *object) {
    return CPY_SLOT(object, tp_as_buffer, bf_getbuffer) != NULL;
}

int PyObject_GetBuffer(PyObject *object, Py_buffer *view, int flags) {
    if (!PyObject_CheckBuffer(object)) {
        return cpy_fail(PyExc_TypeError, "a bytes-like object is required, not '%.100s'",
                        cpy_type_name(object));
    }
    return Py_TYPE(object)->tp_as_buffer->bf_getbuffer(object, view, flags);
}

void PyBuffer_Release(Py_buffer *view) {
    releasebufferproc release =
        view->obj == NULL ? NULL : CPY_SLOT(view->obj, tp_as_buffer, bf_releasebuffer);
    if (release != NULL) {
        release(view->obj, view);
    }
    Py_CLEAR(view->obj);
}

int PyBuffer_FillInfo(Py_buffer *view, PyObject *owner, void *data, Py_ssize_t size, int readonly,
                      int flags) {
    if ((flags & PyBUF_WRITABLE) && readonly) {
        return cpy_fail(PyExc_BufferError, "Object is not writable.");
    }
    *view = (Py_buffer){
        .buf = data,
        .obj = Py_XNewRef(owner),
        .len = size,
        .itemsize = 1,
        .readonly = readonly,
        .ndim = 1,
        .format = (flags & PyBUF_FORMAT) ? "B" : NULL,
        .shape = (flags & PyBUF_ND) ? &view->len : NULL,
        .strides = (flags & PyBUF_STRIDES) == PyBUF_STRIDES ? &view->itemsize : NULL,
    };
    return 0;
}

/* The axis that varies `step`-th fastest. */
static int axis_at(int step, int rank, char order) { return order == 'F' ? step : rank - 1 - step; }

void PyBuffer_FillContiguousStrides(int rank, Py_ssize_t *shape, Py_ssize_t *strides, int item_size,
                                    char order) {
    Py_ssize_t stride = item_size;
    for (int step = 0; step < rank; step++) {
        strides[axis_at(step, rank, order)] = stride;
        stride *= shape[axis_at(step, rank, order)];
    }
}

/* A view without strides is in C order. */
static Py_ssize_t stride_of(const Py_buffer *view, int axis) {
    Py_ssize_t stride = view->itemsize;
    for (int later = axis + 1; view->strides == NULL && later < view->ndim; later++) {
        stride *= view->shape[later];
    }
    return view->strides != NULL ? view->strides[axis] : stride;
}

int PyBuffer_IsContiguous(const Py_buffer *view, char order) {
    if (order == 'A') {
        return PyBuffer_IsContiguous(view, 'C') || PyBuffer_IsContiguous(view, 'F');
    }
    Py_ssize_t stride = view->itemsize;
    for (int step = 0; view->len != 0 && view->shape != NULL && step < view->ndim; step++) {
        int axis = axis_at(step, view->ndim, order);
        if (view->shape[axis] > 1 && stride_of(view, axis) != stride) {
            return 0;
        }
        stride *= view->shape[axis];
    }
    return view->suboffsets == NULL;
}

void *PyBuffer_GetPointer(const Py_buffer *view, const Py_ssize_t *indices) {
    char *item = view->buf;
    for (int axis = 0; axis < view->ndim; axis++) {
        item += stride_of(view, axis) * indices[axis];
        if (view->suboffsets != NULL && view->suboffsets[axis] >= 0) {
            item = *(char **)item + view->suboffsets[axis];
        }
    }
    return item;
}

static void transfer(const Py_buffer *view, char *flat, Py_ssize_t size, char order,
                     bool into_view) {
    Py_ssize_t indices[PyBUF_MAX_NDIM] = {0};
    bool at_once = PyBuffer_IsContiguous(view, order);
    Py_ssize_t piece = at_once ? size : view->itemsize;
    for (; size > 0 && size >= piece; size -= piece, flat += piece) {
        char *item = at_once ? view->buf : PyBuffer_GetPointer(view, indices);
        memcpy(into_view ? item : flat, into_view ? flat : item, (size_t)piece);
        for (int step = 0; !at_once && step < view->ndim; step++) {
            int axis = axis_at(step, view->ndim, order);
            if (++indices[axis] < view->shape[axis]) {
                break;
            }
            indices[axis] = 0;
        }
    }
}

int PyBuffer_ToContiguous(void *target, const Py_buffer *view, Py_ssize_t size, char order) {
    if (size != view->len) {
        return cpy_fail(PyExc_ValueError, "PyBuffer_ToContiguous: len != view->len");
    }
    transfer(view, target, size, order, false);
    return 0;
}

int PyBuffer_FromContiguous(const Py_buffer *view, const void *source, Py_ssize_t size,
                            char order) {
    transfer(view, (char *)source, Py_MIN(size, view->len), order, true);
    return 0;
}

/* Zero for a letter that the mode lacks. */
static size_t item_size(char letter, bool native) {
    static const char letters[] = "xcbB?sphHeiIfqQdlLnNP";
    static const uint8_t sizes[] = {1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 4, 4, 4, 8, 8, 8};
    const char *found = letter == 0 ? NULL : strchr(letters, letter);
    if (found == NULL || (size_t)(found - letters) < sizeof sizes) {
        return found == NULL ? 0 : sizes[found - letters];
    }
    return Py_TOLOWER(letter) == 'l' ? (native ? sizeof(long) : 4) : native ? sizeof(size_t) : 0;
}

/* The format is the struct module's. */
Py_ssize_t PyBuffer_SizeFromFormat(const char *format) {
    bool native = *format == 0 || strchr("=<>!", *format) == NULL;
    size_t total = 0;
    for (format += !native || *format == '@'; *(format += strspn(format, " \t\n\r\f\v")) != 0;
         format++) {
        size_t count = Py_ISDIGIT(*format) ? PyOS_strtoul(format, (char **)&format, 10) : 1,
               size = item_size(*format, native);
        if (size == 0) {
            return cpy_fail(PyExc_ValueError, *format == 0
                                                  ? "repeat count given without format specifier"
                                                  : "bad char in struct format");
        }
        total = native ? _Py_SIZE_ROUND_UP(total, Py_MIN(size, _Alignof(double))) : total;
        if (total > PY_SSIZE_T_MAX || count > (PY_SSIZE_T_MAX - total) / size) {
            return cpy_fail(PyExc_ValueError, "total struct size too long");
        }
        total += count * size;
    }
    return (Py_ssize_t)total;
}

int PyObject_CopyData(PyObject *target, PyObject *source) {
    Py_buffer view;
    if (!PyObject_CheckBuffer(target) || !PyObject_CheckBuffer(source)) {
        return cpy_fail(PyExc_TypeError, "both destination and source must be bytes-like objects");
    }
    if (PyObject_GetBuffer(target, &view, PyBUF_FULL) < 0) {
        return -1;
    }
    PyObject *bytes = PyBytes_FromObject(source);
    int status =
        bytes == NULL ? -1
        : view.len < Py_SIZE(bytes)
            ? cpy_fail(PyExc_BufferError, "destination is too small to receive data from source")
            : PyBuffer_FromContiguous(&view, PyBytes_AS_STRING(bytes), Py_SIZE(bytes), 'C');
    Py_XDECREF(bytes);
    PyBuffer_Release(&view);
    return status;
}

static int borrow_buffer(PyObject *object, int flags, void **data, Py_ssize_t *size) {
    Py_buffer view;
    if (PyObject_GetBuffer(object, &view, flags) < 0) {
        return flags == PyBUF_WRITABLE
                   ? cpy_fail(PyExc_TypeError, "expected a writable bytes-like object")
                   : -1;
    }
    *data = view.buf;
    *size = view.len;
    PyBuffer_Release(&view);
    return 0;
}

int PyObject_AsReadBuffer(PyObject *object, const void **data, Py_ssize_t *size) {
    return borrow_buffer(object, PyBUF_SIMPLE, (void **)data, size);
}
int PyObject_AsCharBuffer(PyObject *object, const char **data, Py_ssize_t *size) {
    return borrow_buffer(object, PyBUF_SIMPLE, (void **)data, size);
}
int PyObject_AsWriteBuffer(PyObject *object, void **data, Py_ssize_t *size) {
    return borrow_buffer(object, PyBUF_WRITABLE, data, size);
}

int PyObject_CheckReadBuffer(PyObject *object) {
    return cpy_was_found(
        cpy_none_or_error(borrow_buffer(object, PyBUF_SIMPLE, &(void *){NULL}, &(Py_ssize_t){0})));
}
