/* `io`: BytesIO and StringIO, and the constants. Both keep units in a bytearray: bytes, or code
 * points. */
#include "stand_in.h"

typedef struct {
    PyObject ob_base;
    PyObject *data; /* null once closed */
    Py_ssize_t position, width;
} stream;
#define SELF ((stream *)self)

static PyTypeObject text_type;

static bool is_open(PyObject *self) {
    return SELF->data != NULL || PyErr_Format(PyExc_ValueError, "I/O operation on closed file%s",
                                              SELF->width == 1 ? "." : "");
}
static Py_ssize_t length(PyObject *self) { return Py_SIZE(SELF->data) / SELF->width; }
static char *place(PyObject *self, Py_ssize_t index) {
    return PyByteArray_AsString(SELF->data) + index * SELF->width;
}

static PyObject *part(PyObject *self, Py_ssize_t start, Py_ssize_t count) {
    const char *data = count == 0 ? "" : place(self, start);
    return SELF->width == 1 ? PyBytes_FromStringAndSize(data, count)
                            : PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, data, count);
}

static PyObject *put(PyObject *self, const void *units, Py_ssize_t count) {
    Py_ssize_t before = length(self), end = SELF->position + count;
    if (count != 0 && end > before && PyByteArray_Resize(SELF->data, end * SELF->width) < 0) {
        return NULL;
    }
    if (count != 0) {
        memset(place(self, before), 0, (size_t)(Py_MAX(0, SELF->position - before) * SELF->width));
        memcpy(place(self, SELF->position), units, (size_t)(count * SELF->width));
    }
    SELF->position = end;
    return PyLong_FromSsize_t(count);
}

static PyObject *stream_write(PyObject *self, PyObject *value) {
    if (SELF->width != 1 && !PyUnicode_Check(value)) {
        return PyErr_Format(PyExc_TypeError, "string argument expected, got '%s'",
                            cpy_type_name(value));
    }
    Py_buffer bytes = {0};
    Py_UCS4 *points = NULL;
    bool is_read =
        is_open(self) && (SELF->width == 1 ? PyObject_GetBuffer(value, &bytes, PyBUF_CONTIG_RO) == 0
                                           : (points = PyUnicode_AsUCS4Copy(value)) != NULL);
    PyObject *count = !is_read         ? NULL
                      : points == NULL ? put(self, bytes.buf, bytes.len)
                                       : put(self, points, PyUnicode_GET_LENGTH(value));
    PyBuffer_Release(&bytes);
    PyMem_Free(points);
    return count;
}

static PyObject *take(PyObject *self, PyObject *args, bool stops_at_line) {
    PyObject *given = Py_None;
    if ((args != NULL && !PyArg_UnpackTuple(args, "read", 0, 1, &given)) || !is_open(self)) {
        return NULL;
    }
    Py_ssize_t limit = given == Py_None ? -1 : PyNumber_AsSsize_t(given, NULL),
               start = SELF->position;
    if (limit == -1 && PyErr_Occurred()) {
        return NULL;
    }
    for (bool is_done = false;
         !is_done && SELF->position < length(self) && SELF->position - start != limit;
         SELF->position++) {
        is_done =
            stops_at_line && PyUnicode_READ(SELF->width, place(self, 0), SELF->position) == '\n';
    }
    return part(self, start, SELF->position - start);
}

static PyObject *stream_read(PyObject *self, PyObject *args) { return take(self, args, false); }
static PyObject *stream_readline(PyObject *self, PyObject *args) { return take(self, args, true); }
static PyObject *stream_next(PyObject *self) {
    return is_open(self) && SELF->position < length(self) ? take(self, NULL, true) : NULL;
}
static PyObject *stream_getvalue(PyObject *self, PyObject *Py_UNUSED(args)) {
    return is_open(self) ? part(self, 0, length(self)) : NULL;
}
static PyObject *stream_tell(PyObject *self, PyObject *Py_UNUSED(args)) {
    return is_open(self) ? PyLong_FromSsize_t(SELF->position) : NULL;
}
static PyObject *stream_flush(PyObject *self, PyObject *Py_UNUSED(args)) {
    return is_open(self) ? Py_None : NULL;
}
static PyObject *stream_is_able(PyObject *self, PyObject *Py_UNUSED(args)) {
    return is_open(self) ? Py_True : NULL;
}
static PyObject *stream_closed(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_bool(SELF->data == NULL);
}

static PyObject *stream_seek(PyObject *self, PyObject *args) {
    Py_ssize_t offset;
    int whence = SEEK_SET;
    if (!PyArg_ParseTuple(args, "n|i:seek", &offset, &whence) || !is_open(self)) {
        return NULL;
    }
    if ((unsigned)whence > SEEK_END || (whence == SEEK_SET && offset < 0) ||
        offset > PY_SSIZE_T_MAX / 8) {
        return (unsigned)whence > SEEK_END
                   ? PyErr_Format(PyExc_ValueError, "invalid whence (%i, should be 0, 1 or 2)",
                                  whence)
               : offset < 0 ? PyErr_Format(PyExc_ValueError, "negative seek value %zd", offset)
                            : PyErr_Format(PyExc_OverflowError, "new position too large");
    }
    SELF->position = Py_MAX(0, offset + (whence == SEEK_SET   ? 0
                                         : whence == SEEK_CUR ? SELF->position
                                                              : length(self)));
    return stream_tell(self, NULL);
}

static PyObject *stream_truncate(PyObject *self, PyObject *args) {
    Py_ssize_t size = SELF->position;
    if (!PyArg_ParseTuple(args, "|n:truncate", &size) || !is_open(self)) {
        return NULL;
    }
    if (size < 0) {
        return PyErr_Format(PyExc_ValueError, "negative size value %zd", size);
    }
    return PyByteArray_Resize(SELF->data, Py_MIN(size, length(self)) * SELF->width) < 0
               ? NULL
               : PyLong_FromSsize_t(size);
}

static PyObject *stream_close(PyObject *self, PyObject *Py_UNUSED(args)) {
    Py_CLEAR(SELF->data);
    Py_RETURN_NONE;
}

static PyObject *stream_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                            PyObject *Py_UNUSED(kwargs)) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        SELF->width = PyType_IsSubtype(type, &text_type) ? sizeof(Py_UCS4) : 1;
    }
    return self;
}

static int stream_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *initial = Py_None;
    if (!PyArg_ParseTupleAndKeywords(
            args, kwargs, "|O", CPY_KEYWORDS(SELF->width == 1 ? "initial_bytes" : "initial_value"),
            &initial)) {
        return -1;
    }
    Py_XSETREF(SELF->data, PyByteArray_FromStringAndSize(NULL, 0));
    SELF->position = 0;
    int status = SELF->data == NULL   ? -1
                 : initial == Py_None ? 0
                                      : cpy_status(stream_write(self, initial));
    SELF->position = 0;
    return status;
}

static void stream_dealloc(PyObject *self) {
    Py_XDECREF(SELF->data);
    cpy_free_object(self);
}

static PyMethodDef stream_methods[] = {
    CPY_METHOD("__enter__", cpy_self, METH_NOARGS),
    CPY_METHOD("__exit__", stream_close, METH_VARARGS),
    CPY_METHOD("close", stream_close, METH_NOARGS),
    CPY_METHOD("flush", stream_flush, METH_NOARGS),
    CPY_METHOD("getvalue", stream_getvalue, METH_NOARGS),
    CPY_METHOD("read", stream_read, METH_VARARGS),
    CPY_METHOD("readable", stream_is_able, METH_NOARGS),
    CPY_METHOD("readline", stream_readline, METH_VARARGS),
    CPY_METHOD("seek", stream_seek, METH_VARARGS),
    CPY_METHOD("seekable", stream_is_able, METH_NOARGS),
    CPY_METHOD("tell", stream_tell, METH_NOARGS),
    CPY_METHOD("truncate", stream_truncate, METH_VARARGS),
    CPY_METHOD("writable", stream_is_able, METH_NOARGS),
    CPY_METHOD("write", stream_write, METH_O),
    {0},
};
static PyGetSetDef stream_getset[] = {CPY_GETTER("closed", stream_closed), {0}};

#define STREAM_TYPE(name)                                                                          \
    {CPY_TYPE(name, sizeof(stream), Py_TPFLAGS_BASETYPE),                                          \
     .tp_dealloc = stream_dealloc,                                                                 \
     .tp_iter = PyObject_SelfIter,                                                                 \
     .tp_iternext = stream_next,                                                                   \
     .tp_methods = stream_methods,                                                                 \
     .tp_getset = stream_getset,                                                                   \
     .tp_init = stream_init,                                                                       \
     .tp_new = stream_new}
static PyTypeObject bytes_type = STREAM_TYPE("_io.BytesIO"),
                    text_type = STREAM_TYPE("_io.StringIO");

PyObject *cpy_init_io(void) {
    static PyMethodDef functions[] = {CPY_METHOD("open", cpy_open, METH_WITH_KEYWORDS), {0}};
    PyObject *unsupported = cpy_unsupported_operation();
    return cpy_with_names(
        cpy_with_types(cpy_stand_in("io", functions), CPY_TYPES(&bytes_type, &text_type)),
        Py_BuildValue("{sNsisisisi}", "UnsupportedOperation", unsupported, "DEFAULT_BUFFER_SIZE",
                      8192, "SEEK_SET", SEEK_SET, "SEEK_CUR", SEEK_CUR, "SEEK_END", SEEK_END));
}
