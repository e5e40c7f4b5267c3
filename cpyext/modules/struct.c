/* `struct`. Cython's memoryviews use it for items that they have no C for. */
#include "packing.h"

static PyObject *struct_error;

/* Steps through a format. A string is one item of `size` bytes. */
typedef struct {
    const char *next;
    cpy_item item;
    Py_ssize_t offset, end, repeats;
} cursor;

static cursor start(const char *format) {
    char order = *format != 0 && strchr("@=<>!", *format) != NULL ? *format++ : '@';
    bool is_little = order == '<' || (PY_LITTLE_ENDIAN && strchr("@=", order) != NULL);
    return (cursor){.next = format, .item = {.is_little = is_little, .is_native = order == '@'}};
}

/* One at an item, and zero at the end. */
static int advance(cursor *at) {
    while (at->repeats == 0) {
        at->next += strspn(at->next, " \t\n\r");
        if (*at->next == 0) {
            return 0;
        }
        long long count =
            isdigit((unsigned char)*at->next) ? strtoll(at->next, (char **)&at->next, 10) : 1;
        char code = *at->next++;
        Py_ssize_t size = cpy_item_size(code, at->item.is_native);
        if (size == 0 || count > (PY_SSIZE_T_MAX - 8 - at->end) / size) {
            return cpy_fail(struct_error, code == 0 ? "repeat count given without format specifier"
                                          : size == 0 ? "bad char in struct format"
                                                      : "total struct size too long");
        }
        bool is_string = code == 's' || code == 'p';
        at->end += code == 'x' ? (Py_ssize_t)count : at->item.is_native ? -at->end & (size - 1) : 0;
        at->repeats = code == 'x' ? 0 : is_string ? 1 : (Py_ssize_t)count;
        at->item.code = code;
        at->item.size = is_string ? (Py_ssize_t)count : size;
    }
    at->repeats--;
    at->offset = at->end;
    at->end += at->item.size;
    return 1;
}

/* Null if the format is not valid. */
static const char *measure(PyObject *format, Py_ssize_t *size, Py_ssize_t *count) {
    if (!PyUnicode_Check(format) && !PyBytes_Check(format)) {
        return (char *)PyErr_Format(PyExc_TypeError,
                                    "Struct() argument 1 must be a str or bytes object, not %s",
                                    cpy_type_name(format));
    }
    const char *text = PyBytes_Check(format) ? PyBytes_AS_STRING(format) : PyUnicode_AsUTF8(format);
    if (text != NULL && (Py_ssize_t)strlen(text) < PyObject_Size(format)) {
        return (char *)PyErr_Format(struct_error, "embedded null character");
    }
    cursor at = start(text == NULL ? "" : text);
    int status;
    for (*count = 0; (status = advance(&at)) > 0; at.repeats = 0) {
        *count += 1 + at.repeats;
        at.end += at.repeats * at.item.size;
    }
    *size = at.end;
    return status < 0 ? NULL : text;
}

static int pack_string(cpy_item item, PyObject *value, char *data) {
    if (item.code == 'c' ? !PyBytes_Check(value) || Py_SIZE(value) != 1
                         : !PyBytes_Check(value) && !PyByteArray_Check(value)) {
        return cpy_fail(struct_error,
                        item.code == 'c' ? "char format requires a bytes object of length 1"
                                         : "argument for '%c' must be a bytes object",
                        item.code);
    }
    bool has_length = item.code == 'p' && item.size > 0;
    Py_ssize_t size = Py_MIN(Py_SIZE(value), item.size - has_length);
    memset(data, (int)Py_MIN(size, 255), has_length);
    post_move(data + has_length, cpy_bytes_data(value), (size_t)size);
    return 0;
}

static int pack_one(cpy_item item, PyObject *value, char *data) {
    if (strchr("csp", item.code) != NULL) {
        return pack_string(item, value, data);
    }
    if (item.code == '?') {
        int truth = PyObject_IsTrue(value);
        *data = (char)truth;
        return truth;
    }
    bool is_float = strchr("efd", item.code) != NULL;
    if (cpy_pack_item(item, value, data) == 0) {
        return 0;
    }
    if (cpy_catch(PyExc_TypeError)) {
        return cpy_fail(struct_error, "required argument is not %s",
                        is_float ? "a float" : "an integer");
    }
    unsigned long long most = ~0ULL >> (64 - 8 * item.size + (item.code >= 'a'));
    return is_float || !cpy_catch(PyExc_OverflowError)
               ? -1
               : cpy_fail(struct_error, "'%c' format requires %lld <= number <= %llu", item.code,
                          item.code >= 'a' ? -(long long)most - 1 : 0, most);
}

static PyObject *pack(PyObject *format, PyObject *const *values, Py_ssize_t given) {
    Py_ssize_t size, count;
    const char *text = measure(format, &size, &count);
    if (text == NULL || count != given) {
        return text == NULL
                   ? NULL
                   : PyErr_Format(struct_error, "pack expected %zd items for packing (got %zd)",
                                  count, given);
    }
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, size);
    if (bytes != NULL) {
        memset(PyBytes_AS_STRING(bytes), 0, (size_t)size);
    }
    for (cursor at = start(text); bytes != NULL && advance(&at) > 0;) {
        if (pack_one(at.item, *values++, PyBytes_AS_STRING(bytes) + at.offset) < 0) {
            Py_CLEAR(bytes);
        }
    }
    return bytes;
}

static PyObject *unpack_all(const char *format, const char *data, Py_ssize_t count) {
    PyObject *values = PyTuple_New(count);
    cursor at = start(format);
    for (Py_ssize_t index = 0; values != NULL && advance(&at) > 0; index++) {
        const char *place = data + at.offset;
        PyObject *value =
            at.item.code == 'p' && at.item.size > 0
                ? PyBytes_FromStringAndSize(place + 1,
                                            Py_MIN((unsigned char)*place, at.item.size - 1))
            : strchr("sp", at.item.code) ? PyBytes_FromStringAndSize(place, at.item.size)
                                         : cpy_unpack_item(at.item, place);
        if ((PyTuple_GET_ITEM(values, index) = value) == NULL) {
            Py_CLEAR(values);
        }
    }
    return values;
}

/* Without an `offset`, the data is exactly as long as the format. */
static PyObject *unpack(PyObject *format, PyObject *source, const Py_ssize_t *offset) {
    Py_ssize_t size, count;
    Py_buffer data;
    const char *text = measure(format, &size, &count);
    if (text == NULL || PyObject_GetBuffer(source, &data, PyBUF_SIMPLE) < 0) {
        return NULL;
    }
    Py_ssize_t first = offset == NULL ? 0 : *offset < 0 ? *offset + data.len : *offset;
    PyObject *values = NULL;
    if (offset == NULL && data.len != size) {
        PyErr_Format(struct_error, "unpack requires a buffer of %zd bytes", size);
    } else if (offset != NULL && *offset < 0 && *offset + size > 0) {
        PyErr_Format(struct_error, "not enough data to unpack %zd bytes at offset %zd", size,
                     *offset);
    } else if (first < 0) {
        PyErr_Format(struct_error, "offset %zd out of range for %zd-byte buffer", *offset,
                     data.len);
    } else if (data.len - first < size) {
        PyErr_Format(struct_error,
                     "unpack_from requires a buffer of at least %zu bytes for unpacking %zd bytes "
                     "at offset %zd (actual buffer size is %zd)",
                     (size_t)size + (size_t)first, size, first, data.len);
    } else {
        values = unpack_all(text, (char *)data.buf + first, count);
    }
    PyBuffer_Release(&data);
    return values;
}

static PyObject *struct_calcsize(PyObject *Py_UNUSED(module), PyObject *format) {
    Py_ssize_t size, count;
    return measure(format, &size, &count) == NULL ? NULL : PyLong_FromSsize_t(size);
}

static PyObject *struct_pack(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t count) {
    return count == 0 ? PyErr_Format(PyExc_TypeError, "missing format argument")
                      : pack(args[0], args + 1, count - 1);
}

static PyObject *struct_unpack(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *format, *source;
    return PyArg_UnpackTuple(args, "unpack", 2, 2, &format, &source) ? unpack(format, source, NULL)
                                                                     : NULL;
}

static PyObject *struct_unpack_from(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    PyObject *format, *source;
    Py_ssize_t offset = 0;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "OO|n:unpack_from",
                                       CPY_KEYWORDS("", "buffer", "offset"), &format, &source,
                                       &offset)
               ? unpack(format, source, &offset)
               : NULL;
}

typedef struct {
    PyObject ob_base;
    PyObject *format;
} compiled;
#define FORMAT(object) (((compiled *)(object))->format)

static PyObject *compiled_new(PyTypeObject *type, PyObject *Py_UNUSED(args),
                              PyObject *Py_UNUSED(kwargs)) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        FORMAT(self) = Py_None;
    }
    return self;
}

static int compiled_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *format;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O:Struct", CPY_KEYWORDS("format"), &format) ||
        cpy_status(struct_calcsize(NULL, format)) < 0) {
        return -1;
    }
    format =
        PyBytes_Check(format) ? PyUnicode_FromString(PyBytes_AS_STRING(format)) : Py_NewRef(format);
    if (format != NULL) {
        Py_SETREF(FORMAT(self), format);
    }
    return format == NULL ? -1 : 0;
}

static void compiled_dealloc(PyObject *self) {
    Py_XDECREF(FORMAT(self));
    cpy_free_object(self);
}

static PyObject *compiled_size(PyObject *self, void *Py_UNUSED(context)) {
    return struct_calcsize(NULL, FORMAT(self));
}
static PyObject *compiled_pack(PyObject *self, PyObject *const *args, Py_ssize_t count) {
    /* Packing may run code that gives the object another format. */
    PyObject *format = Py_NewRef(FORMAT(self));
    Py_SETREF(format, pack(format, args, count));
    return format;
}
static PyObject *compiled_unpack(PyObject *self, PyObject *source) {
    return unpack(FORMAT(self), source, NULL);
}

static PyObject *compiled_unpack_from(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *source;
    Py_ssize_t offset = 0;
    return PyArg_ParseTupleAndKeywords(args, kwargs, "O|n:unpack_from",
                                       CPY_KEYWORDS("buffer", "offset"), &source, &offset)
               ? unpack(FORMAT(self), source, &offset)
               : NULL;
}

static PyMethodDef compiled_methods[] = {
    CPY_METHOD("pack", compiled_pack, METH_FASTCALL),
    CPY_METHOD("unpack", compiled_unpack, METH_O),
    CPY_METHOD("unpack_from", compiled_unpack_from, METH_WITH_KEYWORDS),
    {0},
};
static PyMemberDef compiled_members[] = {CPY_FIELD("format", compiled, format, Py_READONLY), {0}};
static PyGetSetDef compiled_getset[] = {CPY_GETTER("size", compiled_size), {0}};

static PyTypeObject compiled_type = {
    CPY_TYPE("_struct.Struct", sizeof(compiled), Py_TPFLAGS_BASETYPE),
    .tp_dealloc = compiled_dealloc,
    .tp_methods = compiled_methods,
    .tp_members = compiled_members,
    .tp_getset = compiled_getset,
    .tp_init = compiled_init,
    .tp_new = compiled_new,
};

static PyMethodDef functions[] = {
    CPY_METHOD("calcsize", struct_calcsize, METH_O),
    CPY_METHOD("pack", struct_pack, METH_FASTCALL),
    CPY_METHOD("unpack", struct_unpack, METH_VARARGS),
    CPY_METHOD("unpack_from", struct_unpack_from, METH_WITH_KEYWORDS),
    {0},
};

PyObject *cpy_init_struct(void) {
    struct_error = PyErr_NewException("struct.error", NULL, NULL);
    return struct_error == NULL
               ? NULL
               : cpy_with_types(cpy_stand_in("struct", functions),
                                CPY_TYPES(&compiled_type, (PyTypeObject *)struct_error));
}
