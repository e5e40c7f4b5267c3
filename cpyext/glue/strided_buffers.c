/* Arrays and the buffer protocol. stdlib/_runtime/buffers.py declares these primitives. */
#include "any.h"

/* In CPython, native code also runs on threads that do not hold the GIL. */
#ifdef POST_CPYTHON
void post_host_lock(void);
void post_library_unlock(void);
#else
#define post_host_lock()
#define post_library_unlock()
#endif

typedef struct view {
    post_object header;
    Py_buffer buffer;
} view;

static void destroy(post_object *object) {
#ifdef POST_CPYTHON
    PyGILState_STATE state = PyGILState_Ensure();
    PyBuffer_Release(&((view *)object)->buffer);
    PyGILState_Release(state);
#else
    PyBuffer_Release(&((view *)object)->buffer);
#endif
    post_free(object, sizeof(view));
}

const post_type post_view_type = {.id = POST_ID_OPAQUE, .size = sizeof(view), .destroy = destroy};

post_object *post_any_acquire(const post_object *value) {
    view *made = (view *)post_new(&post_view_type, sizeof(view));
    if (PyObject_GetBuffer(post_any_value(value), &made->buffer, PyBUF_RECORDS_RO) < 0) {
        post_free(made, sizeof(view));
        return NULL;
    }
    return &made->header;
}

static const Py_buffer *buffer_of(const post_object *object) {
    return &((const view *)object)->buffer;
}

post_object *post_view_format(const post_object *object) {
    const char *format = buffer_of(object)->format == NULL ? "B" : buffer_of(object)->format;
    const char *own_order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "@=<" : "@=>!";
    return post_native_str(PyUnicode_FromFormat("%s", format + strspn(format, own_order)));
}

int64_t post_view_item_size(const post_object *object) { return buffer_of(object)->itemsize; }
int64_t post_view_start(const post_object *object) {
    return (int64_t)(uintptr_t)buffer_of(object)->buf;
}
bool post_view_is_writable(const post_object *object) { return !buffer_of(object)->readonly; }
int64_t post_view_rank(const post_object *object) { return buffer_of(object)->ndim; }

int64_t post_view_extent(const post_object *object, int64_t axis) {
    const Py_buffer *buffer = buffer_of(object);
    return buffer->shape == NULL ? buffer->len / buffer->itemsize : buffer->shape[axis];
}

/* ctypes gives no strides even when it is asked for them. */
int64_t post_view_stride(const post_object *object, int64_t axis) {
    const Py_buffer *buffer = buffer_of(object);
    int64_t packed = buffer->itemsize;
    for (int64_t later = axis + 1; buffer->strides == NULL && later < buffer->ndim; later++) {
        packed *= buffer->shape[later];
    }
    return buffer->strides == NULL ? packed : buffer->strides[axis];
}

typedef struct exporter {
    PyObject_VAR_HEAD post_object *owner;
    Py_buffer whole; /* what a request for everything gets */
    char format[4];
    Py_ssize_t axes[]; /* the extents, then the strides */
} exporter;

static bool can_serve(const Py_buffer *whole, int flags) {
    bool needs_c_order = (flags & PyBUF_STRIDES) != PyBUF_STRIDES ||
                         (flags & PyBUF_C_CONTIGUOUS) == PyBUF_C_CONTIGUOUS;
    char order = needs_c_order                                            ? 'C'
                 : (flags & PyBUF_F_CONTIGUOUS) == PyBUF_F_CONTIGUOUS     ? 'F'
                 : (flags & PyBUF_ANY_CONTIGUOUS) == PyBUF_ANY_CONTIGUOUS ? 'A'
                                                                          : '\0';
    /* NumPy's errors, since under CPython the array is NumPy's. */
    if (order != '\0' && !PyBuffer_IsContiguous(whole, order)) {
        const char *kind = order == 'C' ? "C-" : order == 'F' ? "Fortran " : "";
        PyErr_Format(PyExc_ValueError, "ndarray is not %scontiguous", kind);
        return false;
    }
    if (whole->readonly && (flags & PyBUF_WRITABLE)) {
        PyErr_SetString(PyExc_ValueError, "buffer source array is read-only");
        return false;
    }
    return true;
}

static int get_buffer(PyObject *self, Py_buffer *buffer, int flags) {
    const Py_buffer *whole = &((exporter *)self)->whole;
    if (!can_serve(whole, flags)) {
        buffer->obj = NULL;
        return -1;
    }
    *buffer = *whole;
    buffer->obj = Py_NewRef(self);
    buffer->format = flags & PyBUF_FORMAT ? whole->format : NULL;
    buffer->strides = (flags & PyBUF_STRIDES) == PyBUF_STRIDES ? whole->strides : NULL;
    if (!(flags & PyBUF_ND)) {
        buffer->shape = NULL;
        buffer->ndim = 1;
    }
    return 0;
}

static void deallocate(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    post_object *owner = ((exporter *)self)->owner;
    PyObject_Free(self);
    Py_DECREF(type);
    /* A module's variable may hold the same elements. */
    post_host_lock();
    post_release(owner);
    post_library_unlock();
}

static PyTypeObject *exporter_type(void) {
    static PyObject *type;
    static PyType_Slot slots[] = {
        {Py_bf_getbuffer, (void *)get_buffer}, {Py_tp_dealloc, (void *)deallocate}, {0, NULL}};
    static PyType_Spec spec = {"postc.array", sizeof(exporter), 2 * sizeof(Py_ssize_t),
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    if (type == NULL) {
        type = PyType_FromSpec(&spec);
    }
    return (PyTypeObject *)type;
}

post_object *post_any_export(post_object *owner, int64_t start, const post_object *code,
                             int64_t item_size, int64_t rank, bool is_writable) {
    PyTypeObject *type = exporter_type();
    exporter *made = type == NULL ? NULL : (exporter *)PyType_GenericAlloc(type, (Py_ssize_t)rank);
    if (made == NULL) {
        return NULL;
    }
    made->owner = post_retained(owner);
    memcpy(made->format, post_str_data(code), (size_t)post_str_size(code));
    made->whole = (Py_buffer){
        .buf = (void *)(uintptr_t)start,
        .len = (Py_ssize_t)item_size,
        .itemsize = (Py_ssize_t)item_size,
        .readonly = !is_writable,
        .ndim = (int)rank,
        .format = made->format,
        .shape = made->axes,
        .strides = made->axes + rank,
    };
    return post_any_wrap((PyObject *)made);
}

void post_any_export_axis(const post_object *any, int64_t axis, int64_t extent, int64_t stride) {
    Py_buffer *whole = &((exporter *)post_any_value(any))->whole;
    whole->shape[axis] = (Py_ssize_t)extent;
    whole->strides[axis] = (Py_ssize_t)stride;
    whole->len *= (Py_ssize_t)extent;
}
