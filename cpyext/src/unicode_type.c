/* str as a Python type: comparison, operators, repr and construction. */
#include "internal.h"

#include "post_number.h"

static size_t data_size(PyObject *text) {
    return (size_t)(PyUnicode_GET_LENGTH(text) * PyUnicode_KIND(text));
}

bool cpy_str_equal(PyObject *a, PyObject *b) {
    return PyUnicode_GET_LENGTH(a) == PyUnicode_GET_LENGTH(b) &&
           PyUnicode_KIND(a) == PyUnicode_KIND(b) &&
           post_memory_equal(PyUnicode_DATA(a), PyUnicode_DATA(b), data_size(a));
}

int _PyUnicode_EQ(PyObject *a, PyObject *b) { return cpy_str_equal(a, b); }

static int compare_points(PyObject *a, int kind, const void *data, Py_ssize_t length) {
    for (Py_ssize_t index = 0; index < length && index < PyUnicode_GET_LENGTH(a); index++) {
        Py_UCS4 left = PyUnicode_READ_CHAR(a, index), right = PyUnicode_READ(kind, data, index);
        if (left != right) {
            return left < right ? -1 : 1;
        }
    }
    return (PyUnicode_GET_LENGTH(a) > length) - (PyUnicode_GET_LENGTH(a) < length);
}

int PyUnicode_Compare(PyObject *a, PyObject *b) {
    if (!PyUnicode_Check(a) || !PyUnicode_Check(b)) {
        return cpy_fail(PyExc_TypeError, "Can't compare %.100s and %.100s", cpy_type_name(a),
                        cpy_type_name(b));
    }
    return compare_points(a, PyUnicode_KIND(b), PyUnicode_DATA(b), PyUnicode_GET_LENGTH(b));
}

int PyUnicode_CompareWithASCIIString(PyObject *a, const char *b) {
    return compare_points(a, 1, b, (Py_ssize_t)strlen(b));
}
int _PyUnicode_EqualToASCIIString(PyObject *a, const char *b) {
    return PyUnicode_CompareWithASCIIString(a, b) == 0;
}

PyObject *PyUnicode_RichCompare(PyObject *a, PyObject *b, int op) {
    if (!PyUnicode_Check(a) || !PyUnicode_Check(b)) {
        return Py_NotImplemented;
    }
    int order = op == Py_EQ || op == Py_NE ? !cpy_str_equal(a, b) : PyUnicode_Compare(a, b);
    Py_RETURN_RICHCOMPARE(order, 0, op);
}

PyObject *PyUnicode_Concat(PyObject *a, PyObject *b) {
    if (cpy_require_str(a) < 0) {
        return NULL;
    }
    if (!PyUnicode_Check(b)) {
        return PyErr_Format(PyExc_TypeError, "can only concatenate str (not \"%.200s\") to str",
                            cpy_type_name(b));
    }
    PyObject *result =
        PyUnicode_New(PyUnicode_GET_LENGTH(a) + PyUnicode_GET_LENGTH(b),
                      Py_MAX(PyUnicode_MAX_CHAR_VALUE(a), PyUnicode_MAX_CHAR_VALUE(b)));
    if (result != NULL) {
        cpy_put_str(result, 0, a);
        cpy_put_str(result, PyUnicode_GET_LENGTH(a), b);
    }
    return result;
}

/* Whether no one could see it change, and its layout would stay. */
static bool can_grow(PyObject *text, PyObject *more) {
    return Py_REFCNT(text) == 1 && text != more && PyUnicode_CheckExact(text) &&
           PyUnicode_CheckExact(more) && PyUnicode_IS_COMPACT_ASCII(text) &&
           PyUnicode_IS_ASCII(more) && _PyASCIIObject_CAST(text)->hash == -1;
}

void PyUnicode_Append(PyObject **text, PyObject *more) {
    if (*text != NULL && more != NULL && can_grow(*text, more)) {
        size_t size = (size_t)PyUnicode_GET_LENGTH(*text),
               added = (size_t)PyUnicode_GET_LENGTH(more);
        PyASCIIObject *grown = PyMem_Realloc(*text, sizeof *grown + size + added + 1);
        if (grown != NULL) {
            memcpy((char *)(grown + 1) + size, PyUnicode_DATA(more), added + 1);
            grown->length += (Py_ssize_t)added;
            *text = (PyObject *)grown;
            return;
        }
    }
    Py_XSETREF(*text,
               *text == NULL || more == NULL ? cpy_null_argument() : PyUnicode_Concat(*text, more));
}

void PyUnicode_AppendAndDel(PyObject **text, PyObject *more) {
    PyUnicode_Append(text, more);
    Py_XDECREF(more);
}

static PyObject *str_repeat(PyObject *self, Py_ssize_t count) {
    Py_ssize_t length = cpy_repeated_size(PyUnicode_GET_LENGTH(self), count);
    PyObject *result = length < 0 ? NULL : PyUnicode_New(length, PyUnicode_MAX_CHAR_VALUE(self));
    for (Py_ssize_t at = 0; result != NULL && at < length; at += PyUnicode_GET_LENGTH(self)) {
        cpy_put_str(result, at, self);
    }
    return result;
}

static PyObject *str_item(PyObject *self, Py_ssize_t index) {
    Py_UCS4 point = PyUnicode_ReadChar(self, index);
    return point == (Py_UCS4)-1 ? NULL : PyUnicode_FromOrdinal((int)point);
}

static PyObject *str_subscript(PyObject *self, PyObject *key) {
    cpy_range range;
    cpy_key_kind kind =
        cpy_read_key(key, self, &range, "string indices must be integers, not '%.200s'");
    if (kind != CPY_KEY_SLICE) {
        return kind == CPY_KEY_ERROR ? NULL : str_item(self, range.start);
    }
    if (range.step == 1) {
        return PyUnicode_Substring(self, range.start, range.start + range.count);
    }
    post_writer writer;
    post_writer_start(&writer);
    for (Py_ssize_t index = 0; index < range.count; index++) {
        post_writer_point(&writer, PyUnicode_READ_CHAR(self, range.start + index * range.step));
    }
    return cpy_writer_finish(&writer, true);
}

static Py_hash_t str_hash(PyObject *self) {
    PyASCIIObject *text = _PyASCIIObject_CAST(self);
    if (text->hash == -1) {
        text->hash = _Py_HashBytes(PyUnicode_DATA(self), (Py_ssize_t)data_size(self));
    }
    return text->hash;
}

static PyObject *str_repr(PyObject *self) { return cpy_str_transform(self, post_str_repr); }

static void str_dealloc(PyObject *self) {
    char *utf8 = PyUnicode_IS_COMPACT_ASCII(self) ? NULL : _PyCompactUnicodeObject_CAST(self)->utf8;
    if (utf8 != NULL && utf8 != PyUnicode_DATA(self)) {
        PyMem_Free(utf8);
    }
    if (!PyUnicode_IS_COMPACT(self)) {
        PyMem_Free(PyUnicode_DATA(self));
    }
    cpy_free_object(self);
}

/* An instance of a subtype has its own fields after the struct, so its code points live apart. */
static PyObject *as_subtype(PyTypeObject *type, PyObject *text) {
    PyUnicodeObject *self = (PyUnicodeObject *)type->tp_alloc(type, 0);
    if (self == NULL) {
        return NULL;
    }
    size_t size = data_size(text) + (size_t)PyUnicode_KIND(text);
    if ((self->data.any = PyMem_Malloc(size)) == NULL) {
        Py_DECREF(self);
        return PyErr_NoMemory();
    }
    memcpy(self->data.any, PyUnicode_DATA(text), size);
    self->_base._base = (PyASCIIObject){
        *(PyObject *)self,
        PyUnicode_GET_LENGTH(text),
        -1,
        {.kind = (unsigned)PyUnicode_KIND(text), .ascii = PyUnicode_IS_ASCII(text)}};
    return (PyObject *)self;
}

static PyObject *str_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *object = NULL;
    const char *encoding = NULL, *errors = NULL;
    if (!cpy_parse_named(args, kwargs, "|Oss:str", (char *[]){"object", "encoding", "errors", NULL},
                         &object, &encoding, &errors)) {
        return NULL;
    }
    PyObject *text = object == NULL                       ? PyUnicode_New(0, 0)
                     : encoding == NULL && errors == NULL ? PyObject_Str(object)
                                                          : cpy_decode(object, encoding, errors);
    if (text != NULL && type != &PyUnicode_Type) {
        Py_SETREF(text, as_subtype(type, text));
    }
    return text;
}

post_object *cpy_format_spec(PyObject *spec) {
    if (!PyUnicode_Check(spec)) {
        _PyArg_BadArgument("__format__", "argument", "str", spec);
        return NULL;
    }
    return cpy_str_to_native(spec);
}

PyObject *cpy_format_result(post_object *result, post_object *spec, PyObject *value) {
    if (result == NULL) {
        post_object *name =
            post_str_from_system(cpy_type_name(value), strlen(cpy_type_name(value)));
        post_object *message = post_format_error(spec, name);
        bool is_range =
            strcmp((char *)post_str_data(message), "%c arg not in range(0x110000)") == 0;
        PyErr_Format(is_range ? PyExc_OverflowError : PyExc_ValueError, "%s",
                     post_str_data(message));
        post_release(message);
        post_release(name);
    }
    post_release(spec);
    return result == NULL ? NULL : cpy_str_from_native(result);
}

PyObject *cpy_number_text(PyObject *object) {
    bool is_text = PyUnicode_Check(object);
    PyObject *source = is_text ? Py_NewRef(object) : PyBytes_FromObject(object);
    PyObject *ascii = source == NULL
                          ? NULL
                          : PyBytes_FromStringAndSize(NULL, is_text ? PyUnicode_GET_LENGTH(source)
                                                                    : Py_SIZE(source));
    for (Py_ssize_t index = 0; ascii != NULL && index < Py_SIZE(ascii); index++) {
        Py_UCS4 point = is_text ? PyUnicode_READ_CHAR(source, index)
                                : (uint8_t)PyBytes_AS_STRING(source)[index];
        if (is_text && point >= 0x80) {
            point = Py_UNICODE_ISSPACE(point)     ? ' '
                    : Py_UNICODE_ISDECIMAL(point) ? '0' + (Py_UCS4)Py_UNICODE_TODECIMAL(point)
                                                  : '?';
        }
        PyBytes_AS_STRING(ascii)[index] = point == 0 ? '?' : (char)point;
    }
    Py_XDECREF(source);
    return ascii;
}

PyTypeObject PyUnicodeIter_Type = CPY_ITERATOR_TYPE("str_iterator", cpy_iterator_next);
PyTypeObject cpy_ascii_iterator_type = CPY_ITERATOR_TYPE("str_ascii_iterator", cpy_iterator_next);

static PyObject *str_iter(PyObject *self) {
    return cpy_iterator_new(PyUnicode_IS_COMPACT_ASCII(self) ? &cpy_ascii_iterator_type
                                                             : &PyUnicodeIter_Type,
                            &PyUnicode_Type, self);
}

static PySequenceMethods str_as_sequence = {
    .sq_length = PyUnicode_GetLength,
    .sq_concat = PyUnicode_Concat,
    .sq_repeat = str_repeat,
    .sq_item = str_item,
    .sq_contains = PyUnicode_Contains,
};
static PyMappingMethods str_as_mapping = {.mp_length = PyUnicode_GetLength,
                                          .mp_subscript = str_subscript};

PyTypeObject PyUnicode_Type = {
    CPY_TYPE("str", sizeof(PyUnicodeObject), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_UNICODE_SUBCLASS),
    .tp_dealloc = str_dealloc,
    .tp_repr = str_repr,
    .tp_str = PyUnicode_FromObject,
    .tp_as_number = &cpy_text_as_number,
    .tp_as_sequence = &str_as_sequence,
    .tp_as_mapping = &str_as_mapping,
    .tp_hash = str_hash,
    .tp_richcompare = PyUnicode_RichCompare,
    .tp_iter = str_iter,
    .tp_new = str_new,
};
