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
