/* bytes. A NUL follows the last byte. */
#include "internal.h"

enum { HEADER_SIZE = sizeof(PyBytesObject) + 1 };

/* Above this size, the bytes are those of a native value, so that they reach the program without
 * a copy. The runtime's leak count would take a module's constants for the program's. */
#ifdef POST_DEBUG
#define INLINE_SIZE_MAX PY_SSIZE_T_MAX
#else
#define INLINE_SIZE_MAX 256
#endif

static char *inline_data(PyObject *bytes) { return (char *)bytes + sizeof(PyBytesObject); }

static PyObject *fill_in(PyObject *bytes, const char *data, Py_ssize_t size) {
    if (bytes != NULL) {
        Py_SET_SIZE(bytes, size);
        ((PyBytesObject *)bytes)->ob_shash = -1;
        ((PyBytesObject *)bytes)->ob_sval = inline_data(bytes);
        post_move(inline_data(bytes), data, data == NULL ? 0 : (size_t)size);
        inline_data(bytes)[size] = 0;
    }
    return bytes;
}

post_object *cpy_bytes_native(PyObject *bytes) {
    char *data = PyBytes_AS_STRING(bytes);
    return data == NULL || data == inline_data(bytes) ? NULL
                                                      : (post_object *)(data - sizeof(post_bytes));
}

PyObject *cpy_bytes_sharing(post_object *native) {
    PyBytesObject *bytes = PyMem_Malloc(HEADER_SIZE);
    if (bytes == NULL) {
        return PyErr_NoMemory();
    }
    *bytes = (PyBytesObject){{{1, &PyBytes_Type}, (Py_ssize_t)post_bytes_size(native)},
                             -1,
                             (char *)post_bytes_data(post_retained(native))};
    return (PyObject *)bytes;
}

static void bytes_dealloc(PyObject *self) {
    post_release(cpy_bytes_native(self));
    cpy_free_object(self);
}

PyObject *PyBytes_FromStringAndSize(const char *data, Py_ssize_t size) {
    if (size < 0) {
        return PyErr_Format(PyExc_SystemError, "Negative size passed to PyBytes_FromStringAndSize");
    }
    if (size <= INLINE_SIZE_MAX) {
        return fill_in(PyObject_Init(PyMem_Malloc(HEADER_SIZE + (size_t)size), &PyBytes_Type), data,
                       size);
    }
    post_object *native = post_bytes_try_allocate(size);
    if (native == NULL) {
        return PyErr_NoMemory();
    }
    post_move(post_bytes_data(native), data, data == NULL ? 0 : (size_t)size);
    PyObject *bytes = cpy_bytes_sharing(native);
    post_release(native);
    return bytes;
}

PyObject *PyBytes_FromString(const char *text) {
    return PyBytes_FromStringAndSize(text, (Py_ssize_t)strlen(text));
}

PyObject *cpy_writer_finish_bytes(post_writer *writer, bool succeeded) {
    PyObject *bytes =
        succeeded ? PyBytes_FromStringAndSize((char *)writer->data, (Py_ssize_t)writer->size)
                  : NULL;
    post_writer_discard(writer);
    return bytes;
}

static PyObject *from_buffer(PyObject *object) {
    Py_buffer view;
    if (PyObject_GetBuffer(object, &view, PyBUF_FULL_RO) < 0) {
        return NULL;
    }
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, view.len);
    if (bytes != NULL) {
        PyBuffer_ToContiguous(PyBytes_AS_STRING(bytes), &view, view.len, 'C');
    }
    PyBuffer_Release(&view);
    return bytes;
}

PyObject *PyBytes_FromObject(PyObject *object) {
    if (object == NULL || PyBytes_CheckExact(object)) {
        return object == NULL ? cpy_bad_call() : Py_NewRef(object);
    }
    if (PyObject_CheckBuffer(object)) {
        return from_buffer(object);
    }
    if (PyUnicode_Check(object) ||
        (Py_TYPE(object)->tp_iter == NULL && !PySequence_Check(object))) {
        return PyErr_Format(PyExc_TypeError, "cannot convert '%.200s' object to bytes",
                            cpy_type_name(object));
    }
    PyObject *items = PySequence_Tuple(object),
             *bytes = items == NULL ? NULL : PyBytes_FromStringAndSize(NULL, Py_SIZE(items));
    for (Py_ssize_t index = 0; bytes != NULL && index < Py_SIZE(items); index++) {
        int byte = cpy_byte_value(PyTuple_GET_ITEM(items, index), "bytes");
        PyBytes_AS_STRING(bytes)[index] = (char)byte;
        if (byte < 0) {
            Py_CLEAR(bytes);
        }
    }
    Py_XDECREF(items);
    return bytes;
}

Py_ssize_t PyBytes_Size(PyObject *bytes) {
    return PyBytes_Check(bytes)
               ? Py_SIZE(bytes)
               : cpy_fail(PyExc_TypeError, "expected bytes, %.200s found", cpy_type_name(bytes));
}

char *PyBytes_AsString(PyObject *bytes) {
    return PyBytes_Size(bytes) < 0 ? NULL : PyBytes_AS_STRING(bytes);
}

int PyBytes_AsStringAndSize(PyObject *bytes, char **data, Py_ssize_t *size) {
    if (PyBytes_Size(bytes) < 0) {
        return -1;
    }
    *data = PyBytes_AS_STRING(bytes);
    if (size != NULL) {
        *size = Py_SIZE(bytes);
    }
    return size != NULL || strlen(*data) == (size_t)Py_SIZE(bytes)
               ? 0
               : cpy_fail(PyExc_ValueError, "embedded null byte");
}

int _PyBytes_Resize(PyObject **bytes, Py_ssize_t size) {
    if (!PyBytes_CheckExact(*bytes) || size < 0 ||
        (Py_REFCNT(*bytes) != 1 && Py_SIZE(*bytes) != size)) {
        Py_SETREF(*bytes, cpy_bad_call());
    } else if (Py_SIZE(*bytes) != size) {
        PyObject *moved = PyBytes_FromStringAndSize(NULL, size);
        if (moved != NULL) {
            post_move(PyBytes_AS_STRING(moved), PyBytes_AS_STRING(*bytes),
                      (size_t)Py_MIN(size, Py_SIZE(*bytes)));
        }
        Py_SETREF(*bytes, moved);
    }
    return *bytes == NULL ? -1 : 0;
}

void PyBytes_Concat(PyObject **bytes, PyObject *more) {
    Py_XSETREF(*bytes,
               *bytes == NULL || more == NULL ? NULL : cpy_join_buffers(*bytes, more, false));
}

void PyBytes_ConcatAndDel(PyObject **bytes, PyObject *more) {
    PyBytes_Concat(bytes, more);
    Py_XDECREF(more);
}

static Py_hash_t bytes_hash(PyObject *self) {
    PyBytesObject *bytes = (PyBytesObject *)self;
    if (bytes->ob_shash == -1) {
        bytes->ob_shash = _Py_HashBytes(PyBytes_AS_STRING(self), Py_SIZE(self));
    }
    return bytes->ob_shash;
}

static int bytes_get_buffer(PyObject *self, Py_buffer *view, int flags) {
    return PyBuffer_FillInfo(view, self, PyBytes_AS_STRING(self), Py_SIZE(self), 1, flags);
}

static PyObject *bytes_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *bytes = cpy_bytes_from_arguments("|Oss:bytes", args, kwargs);
    if (bytes != NULL && type != &PyBytes_Type) {
        Py_SETREF(bytes, fill_in(type->tp_alloc(type, Py_SIZE(bytes)), PyBytes_AS_STRING(bytes),
                                 Py_SIZE(bytes)));
    }
    return bytes;
}

PyTypeObject PyBytesIter_Type = CPY_ITERATOR_TYPE("bytes_iterator", cpy_iterator_next);
static PyObject *bytes_iter(PyObject *self) {
    return cpy_iterator_new(&PyBytesIter_Type, &PyBytes_Type, self);
}

static PySequenceMethods bytes_as_sequence = {
    .sq_length = cpy_var_size,
    .sq_concat = cpy_bytes_concat,
    .sq_repeat = cpy_bytes_repeat,
    .sq_item = cpy_bytes_item,
    .sq_contains = cpy_bytes_contains,
};
static PyMappingMethods bytes_as_mapping = {.mp_length = cpy_var_size,
                                            .mp_subscript = cpy_bytes_subscript};
static PyBufferProcs bytes_as_buffer = {.bf_getbuffer = bytes_get_buffer};

static PyObject *as_exact(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyBytes_FromObject(self);
}

PyMethodDef cpy_bytes_methods[] = {CPY_METHOD("__bytes__", as_exact, METH_NOARGS), {0}};

PyTypeObject PyBytes_Type = {
    CPY_TYPE("bytes", HEADER_SIZE, Py_TPFLAGS_BASETYPE | Py_TPFLAGS_BYTES_SUBCLASS),
    .tp_itemsize = 1,
    .tp_dealloc = bytes_dealloc,
    .tp_repr = cpy_bytes_repr,
    .tp_as_number = &cpy_text_as_number,
    .tp_as_sequence = &bytes_as_sequence,
    .tp_as_mapping = &bytes_as_mapping,
    .tp_as_buffer = &bytes_as_buffer,
    .tp_hash = bytes_hash,
    .tp_richcompare = cpy_bytes_compare,
    .tp_iter = bytes_iter,
    .tp_new = bytes_new,
};
