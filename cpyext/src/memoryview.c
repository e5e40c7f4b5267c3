/* memoryview. The views that are cut from one another share one hold on the exporter's buffer. */
#include "memoryview.h"

typedef struct {
    PyObject ob_base;
    Py_buffer buffer;
} hold;

static void hold_dealloc(PyObject *self) {
    PyBuffer_Release(&((hold *)self)->buffer);
    cpy_free_object(self);
}

static int hold_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((hold *)self)->buffer.obj);
    return 0;
}

static PyTypeObject hold_type = {CPY_TYPE("managedbuffer", sizeof(hold), Py_TPFLAGS_HAVE_GC),
                                 .tp_dealloc = hold_dealloc, .tp_traverse = hold_traverse};

bool cpy_memory_is_usable(PyObject *self) {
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
        return cpy_memory_is_usable(object) ? new_view(MEMORY(object)->mbuf, VIEW(object)) : NULL;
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

PyObject *cpy_memory_bytes(PyObject *self, char order) {
    PyObject *bytes =
        cpy_memory_is_usable(self) ? PyBytes_FromStringAndSize(NULL, VIEW(self)->len) : NULL;
    if (bytes != NULL) {
        PyBuffer_ToContiguous(PyBytes_AS_STRING(bytes), VIEW(self), VIEW(self)->len, order);
    }
    return bytes;
}

static PyObject *contiguous_copy(PyObject *self, char order) {
    PyObject *flat = cpy_then(cpy_memory_bytes(self, order), PyMemoryView_FromObject);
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
    return cpy_parse_named(args, kwargs, "O:memoryview", CPY_KEYWORDS("object"), &object)
               ? PyMemoryView_FromObject(object)
               : NULL;
}

static int memory_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(MEMORY(self)->mbuf);
    return 0;
}

static void memory_dealloc(PyObject *self) {
    PyObject_ClearWeakRefs(self);
    Py_XDECREF(MEMORY(self)->mbuf);
    cpy_free_object(self);
}

static bool asks(int flags, int wanted) { return (flags & wanted) == wanted; }

static int get_buffer(PyObject *self, Py_buffer *view, int flags) {
    if (!cpy_memory_is_usable(self)) {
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

static PyObject *memory_repr(PyObject *self) {
    return PyUnicode_FromFormat("<%smemory at %p>", MEMORY(self)->mbuf == NULL ? "released " : "",
                                self);
}

static PyTypeObject iterator_type = CPY_ITERATOR_TYPE("memory_iterator", cpy_iterator_next);

static PyObject *memory_iter(PyObject *self) {
    return !cpy_memory_is_usable(self) ? NULL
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
    return cpy_memory_is_usable(self) ? Py_NewRef(self) : NULL;
}

static PyObject *to_bytes(PyObject *self, PyObject *args, PyObject *kwargs) {
    const char *order = NULL;
    if (!cpy_parse_named(args, kwargs, "|z:tobytes", CPY_KEYWORDS("order"), &order)) {
        return NULL;
    }
    return order == NULL ? cpy_memory_bytes(self, 'C')
           : strlen(order) == 1 && strchr("CFA", *order) != NULL
               ? cpy_memory_bytes(self, *order)
               : PyErr_Format(PyExc_ValueError, "order must be 'C', 'F' or 'A'");
}

static PyObject *to_hex(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *bytes = cpy_memory_bytes(self, 'C');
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
    if (!cpy_parse_named(args, kwargs, "U|O:cast", CPY_KEYWORDS("format", "shape"), &format,
                         &shape) ||
        !cpy_memory_is_usable(self) || PyUnicode_AsUTF8(format) == NULL) {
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
    char letter = cpy_native_letter(PyUnicode_AsUTF8(format));
    if (letter == 0) {
        return PyErr_Format(PyExc_ValueError,
                            "memoryview: destination format must be a native single character "
                            "format prefixed with an optional '@'");
    }
    if (!cpy_is_byte_letter(letter) && !cpy_is_byte_letter(cpy_native_letter(view.format))) {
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
        return cpy_memory_is_usable(self) ? (value) : NULL;                                        \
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
    CPY_METHOD("tolist", cpy_memory_list, METH_NOARGS),
    CPY_METHOD("toreadonly", to_readonly, METH_NOARGS),
    {0},
};
static PySequenceMethods as_sequence = {.sq_length = cpy_memory_length, .sq_item = cpy_memory_item};
static PyMappingMethods as_mapping = {cpy_memory_length, cpy_memory_subscript, cpy_memory_assign};
static PyBufferProcs as_buffer = {get_buffer, release_buffer};

PyTypeObject PyMemoryView_Type = {
    CPY_TYPE("memoryview", offsetof(PyMemoryViewObject, ob_array),
             Py_TPFLAGS_SEQUENCE | Py_TPFLAGS_HAVE_GC),
    .tp_itemsize = sizeof(Py_ssize_t),
    .tp_dealloc = memory_dealloc,
    .tp_traverse = memory_traverse,
    .tp_repr = memory_repr,
    .tp_as_sequence = &as_sequence,
    .tp_as_mapping = &as_mapping,
    .tp_as_buffer = &as_buffer,
    .tp_hash = cpy_memory_hash,
    .tp_richcompare = cpy_memory_compare,
    .tp_weaklistoffset = offsetof(PyMemoryViewObject, weakreflist),
    .tp_iter = memory_iter,
    .tp_methods = methods,
    .tp_getset = getset,
    .tp_new = memory_new,
};
