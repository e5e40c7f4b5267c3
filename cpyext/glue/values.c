/* `Any` itself, and built-in values on their way across the boundary. */
#include "shortcuts.h"

__attribute__((noinline)) static void destroy_fully(post_object *any) {
    post_any fields = *(post_any *)any;
    post_free(any, sizeof fields);
    post_release(fields.text);
    Py_DECREF(fields.value);
    /* Any code may run here, and every use of Python's objects comes this way. */
    if (quick_collection_is_due()) {
        quick_collect();
    }
}

/* The usual cases call nothing. */
static void destroy(post_object *any) {
    PyObject *value = post_any_value(any);
    post_object *text = ((post_any *)any)->text;
    if (!POST_POOLED || (text != NULL && text->count < 2) || quick_collection_is_due()) {
        destroy_fully(any);
        return;
    }
    if (text != NULL) {
        text->count--;
    }
    post_free(any, sizeof(post_any));
    if (!quick_free(value)) {
        Py_DECREF(value);
    }
}

static const struct {
    post_str header;
    char text[4];
} type_name = {{{0, &post_str_type}, 3, 3, 0, 0}, "Any"};

const post_type post_any_type = {
    .id = POST_ID_ANY,
    .size = sizeof(post_any),
    .name = &type_name.header.header,
    .destroy = destroy,
};

/* Both sides allow lone surrogates. */
PyObject *post_python_str(const post_object *text) {
    return PyUnicode_DecodeUTF8((char *)post_str_data(text), (Py_ssize_t)post_str_size(text),
                                "surrogatepass");
}

#ifndef POST_CPYTHON
/* The same for the codecs that every program has, without linking the others. */
PyObject *cpy_encode(PyObject *text, const char *encoding, const char *errors);
#define PyUnicode_AsEncodedString cpy_encode
#endif

post_object *post_native_str(PyObject *text) {
    if (text == NULL) {
        return NULL;
    }
    PyObject *encoded = NULL;
    Py_ssize_t size;
    const char *data = PyUnicode_AsUTF8AndSize(text, &size);
    if (data == NULL && PyErr_ExceptionMatches(PyExc_UnicodeEncodeError)) {
        PyErr_Clear();
        if ((encoded = PyUnicode_AsEncodedString(text, "utf-8", "surrogatepass")) != NULL) {
            data = PyBytes_AsString(encoded);
            size = PyBytes_Size(encoded);
        }
    }
    post_object *native = data == NULL ? NULL : post_str_allocate(size, PyUnicode_GetLength(text));
    if (native != NULL) {
        post_move(post_str_data(native), data, (size_t)size);
    }
    Py_XDECREF(encoded);
    Py_DECREF(text);
    return native;
}

post_object *post_any_none(void) { return post_any_wrap(Py_NewRef(Py_None)); }
post_object *post_any_from_bool(bool value) { return post_any_wrap(PyBool_FromLong(value)); }
post_object *post_any_from_int(int64_t value) { return post_any_wrap(PyLong_FromLongLong(value)); }
post_object *post_any_from_unsigned(uint64_t value) {
    return post_any_wrap(PyLong_FromUnsignedLongLong(value));
}
post_object *post_any_from_float(double value) { return post_any_wrap(PyFloat_FromDouble(value)); }
post_object *post_any_from_complex(double real, double imag) {
    return post_any_wrap(PyComplex_FromDoubles(real, imag));
}
post_object *post_any_from_str(post_object *text) { return post_any_wrap(python_twin(text)); }

enum { COPIED_LITERAL_MAX = 255 };

post_object *post_any_from_bytes(post_object *bytes) {
#ifdef POST_CPYTHON
    return post_any_wrap(PyBytes_FromStringAndSize((char *)post_bytes_data(bytes),
                                                   (Py_ssize_t)post_bytes_size(bytes)));
#else
    /* A literal is in read-only memory. */
    bool is_copied = bytes->count == 0 && post_bytes_size(bytes) <= COPIED_LITERAL_MAX;
    return post_any_wrap(is_copied ? Py_XNewRef(cpy_literal(bytes)) : cpy_bytes_sharing(bytes));
#endif
}

post_object *post_any_new_bytearray(const post_object *data, int64_t size) {
    return post_any_wrap(
        PyByteArray_FromStringAndSize((char *)post_item_data(data), (Py_ssize_t)size));
}

post_object *post_any_new_list(int64_t size) { return post_any_wrap(PyList_New((Py_ssize_t)size)); }
post_object *post_any_new_tuple(int64_t size) {
    return post_any_wrap(PyTuple_New((Py_ssize_t)size));
}
post_object *post_any_new_dict(void) { return post_any_wrap(PyDict_New()); }

post_object *post_any_new_set(const post_object *items, bool frozen) {
    return post_any_wrap((frozen ? PyFrozenSet_New : PySet_New)(post_any_value(items)));
}

int64_t post_any_add_to_set(const post_object *set, const post_object *item) {
    return PySet_Add(post_any_value(set), post_any_value(item));
}

post_object *post_any_tuple_item(const post_object *tuple, int64_t index) {
    return post_any_wrap(Py_XNewRef(PyTuple_GetItem(post_any_value(tuple), (Py_ssize_t)index)));
}

post_object *post_any_not_implemented(void) { return post_any_wrap(Py_NewRef(Py_NotImplemented)); }

post_object *post_any_new_range(int64_t start, int64_t stop, int64_t step) {
    return post_any_wrap(PyObject_CallFunction((PyObject *)&PyRange_Type, "LLL", (long long)start,
                                               (long long)stop, (long long)step));
}

post_object *post_any_new_memoryview(const post_object *any) {
    return post_any_wrap(PyMemoryView_FromObject(post_any_value(any)));
}

post_object *post_any_new_weak_reference(const post_object *target, const post_object *callback) {
    return post_any_wrap(PyWeakref_NewRef(post_any_value(target), post_any_value(callback)));
}

int64_t post_any_item_address(const post_object *items) {
    return (int64_t)(uintptr_t)post_item_data(items);
}

post_object *post_any_new_slice(const post_object *start, const post_object *stop,
                                const post_object *step) {
    return post_any_wrap(
        PySlice_New(post_any_value(start), post_any_value(stop), post_any_value(step)));
}

void post_any_fill(const post_object *sequence, int64_t index, const post_object *item) {
    PyObject *target = post_any_value(sequence);
    (PyList_CheckExact(target) ? PyList_SetItem : PyTuple_SetItem)(target, (Py_ssize_t)index,
                                                                   Py_NewRef(post_any_value(item)));
}

/* As the KIND constants in stdlib/_runtime/python.py. */
#define KINDS(each)                                                                                \
    each(Bool, bool) each(Long, int) each(Unicode, str) each(Float, float) each(Bytes, bytes)      \
        each(Tuple, tuple) each(List, list) each(Dict, dict) each(ByteArray, bytearray)            \
            each(Complex, complex) each(Set, set) each(FrozenSet, frozenset)
#define PyBool_CheckExact PyBool_Check

#define CONSTANT(kind, name) KIND_##kind,
enum { KIND_OTHER = -1, KINDS(CONSTANT) KIND_NONE };

PyObject *post_value_class(const char *name) {
#define IF_NAMED(kind, text) strcmp(name, #text) == 0 ? &Py##kind##_Type:
    return (PyObject *)(KINDS(IF_NAMED) IF_NAMED(Range, range) IF_NAMED(MemoryView, memoryview)
                            IF_NAMED(BaseObject, object) NULL);
}

int64_t post_any_exact_kind(const post_object *any) {
#define IF_EXACT(kind, name) Py##kind##_CheckExact(value) ? KIND_##kind:
    PyObject *value = post_any_value(any);
    return KINDS(IF_EXACT) value == Py_None ? KIND_NONE : KIND_OTHER;
}

bool post_any_has_kind(const post_object *any, int64_t kind) {
#define IF_ASKED(each, name) kind == KIND_##each ? Py##each##_Check(value):
    PyObject *value = post_any_value(any);
    return KINDS(IF_ASKED) kind == KIND_NONE && value == Py_None;
}

int64_t post_any_to_int(const post_object *any) {
    int64_t value = 0;
    return quick_int(post_any_value(any), &value) ? value : PyLong_AsLongLong(post_any_value(any));
}
uint64_t post_any_to_unsigned(const post_object *any) {
    return PyLong_AsUnsignedLongLong(post_any_value(any));
}
double post_any_to_float(const post_object *any) { return PyFloat_AsDouble(post_any_value(any)); }
double post_any_real(const post_object *any) { return PyComplex_RealAsDouble(post_any_value(any)); }
double post_any_imag(const post_object *any) { return PyComplex_ImagAsDouble(post_any_value(any)); }
post_object *post_any_to_str(const post_object *any) {
    return post_native_str(Py_NewRef(post_any_value(any)));
}

post_object *post_any_to_short_str(const post_object *any) {
    if (((const post_any *)any)->text != NULL) {
        return post_retained(((const post_any *)any)->text);
    }
    PyObject *value = post_any_value(any);
    const char *ascii = quick_ascii(value);
    /* A str's length is where other objects have their size. */
    size_t size = ascii == NULL ? SIZE_MAX : (size_t)Py_SIZE(value);
    if (size > POST_SMALL_MAX / 2) {
        return NULL;
    }
    post_str *text = post_alloc(sizeof *text + size + 1);
    *text = (post_str){{1, &post_str_type}, (int64_t)size, (int64_t)size, 0, 0};
    post_move(text + 1, ascii, size + 1);
    return &text->header;
}

post_object *post_any_to_bytes(const post_object *any) {
#ifndef POST_CPYTHON
    PyObject *value = post_any_value(any);
    if (PyBytes_Check(value)) {
        post_object *shared = cpy_bytes_native(value);
        /* Some extensions shorten their result by setting its size. */
        return shared != NULL && post_bytes_size(shared) == Py_SIZE(value)
                   ? post_retained(shared)
                   : post_bytes_from_memory(PyBytes_AS_STRING(value), (size_t)Py_SIZE(value));
    }
#endif
    PyObject *bytes = PyBytes_FromObject(post_any_value(any));
    post_object *native = bytes == NULL ? NULL
                                        : post_bytes_from_memory(PyBytes_AsString(bytes),
                                                                 (size_t)PyBytes_Size(bytes));
    Py_XDECREF(bytes);
    return native;
}
