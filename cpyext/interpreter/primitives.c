/* The arguments and results of the runtime's primitives. */
#include "modules/primitives.h"

/* One of the runtime's objects. If that is bytes, a primitive may fill them in. */
typedef struct {
    PyObject ob_base;
    post_object *native;
} block;

static void block_dealloc(PyObject *self) {
    post_release(((block *)self)->native);
    cpy_free_object(self);
}

static int block_buffer(PyObject *self, Py_buffer *view, int flags) {
    post_object *native = ((block *)self)->native;
    bool has_bytes = native->type == &post_bytes_type;
    return PyBuffer_FillInfo(view, self, post_item_data(native),
                             has_bytes ? (Py_ssize_t)post_bytes_size(native) : 0, false, flags);
}

static PyObject *wrap(PyTypeObject *type, post_object *native) {
    block *self = native == NULL ? (block *)PyErr_NoMemory() : PyObject_New(block, type);
    if (self == NULL) {
        post_release(native);
    } else {
        self->native = native;
    }
    return (PyObject *)self;
}

/* `Block(size)` is so many zeros. */
static PyObject *block_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    Py_ssize_t size;
    if (!PyArg_ParseTuple(args, "n:Block", &size)) {
        return NULL;
    }
    post_object *native = size < 0 ? NULL : post_bytes_try_allocate(size);
    if (native != NULL) {
        memset(post_item_data(native), 0, (size_t)size);
    }
    return wrap(type, native);
}

static PyBufferProcs block_as_buffer = {.bf_getbuffer = block_buffer};

PyTypeObject cpy_block_type = {CPY_TYPE("Block", sizeof(block), 0), .tp_dealloc = block_dealloc,
                               .tp_as_buffer = &block_as_buffer, .tp_new = block_new};

/* Null for None, and on a failure. */
static post_object *to_native(PyObject *object) {
    if (Py_IS_TYPE(object, &cpy_block_type)) {
        return post_retained(((block *)object)->native);
    }
    Py_buffer view;
    if (PyUnicode_Check(object)) {
        return cpy_str_to_native(object);
    }
    if (object == Py_None || PyObject_GetBuffer(object, &view, PyBUF_SIMPLE) < 0) {
        return NULL;
    }
    post_object *copy = post_bytes_from_memory(view.buf, (size_t)view.len);
    PyBuffer_Release(&view);
    return copy != NULL ? copy : (post_object *)PyErr_NoMemory();
}

bool cpy_read_operands(cpy_operands *into, const char *kinds, PyObject *const *args,
                       Py_ssize_t count) {
    memset(into->objects, 0, sizeof into->objects);
    Py_ssize_t wanted = (Py_ssize_t)strlen(kinds);
    bool is_read = _PyArg_CheckPositional("primitive", count, wanted, wanted);
    for (Py_ssize_t index = 0; is_read && index < count; index++) {
        if (kinds[index] == 'i') {
            into->numbers[index] = PyLong_AsLongLong(args[index]);
        } else {
            into->objects[index] = to_native(args[index]);
        }
        is_read = !PyErr_Occurred();
    }
    return is_read || cpy_drop_operands(into, NULL);
}

PyObject *cpy_drop_operands(cpy_operands *operands, PyObject *result) {
    for (int index = 0; index < CPY_OPERANDS_MAX; index++) {
        post_release(operands->objects[index]);
    }
    return result;
}

PyObject *cpy_from_native(post_object *object) {
    if (object == NULL || object->type == &post_str_type) {
        return object == NULL ? Py_None : cpy_str_from_native(object);
    }
    if (object->type != &post_bytes_type) {
        return wrap(&cpy_block_type, object);
    }
    PyObject *bytes = PyBytes_FromStringAndSize((char *)post_bytes_data(object),
                                                (Py_ssize_t)post_bytes_size(object));
    post_release(object);
    return bytes;
}
