/* `array`. Cython's `cpython.array` reads these structs and resizes the
 * items with PyMem_Realloc, so both are laid out as in CPython. */
#include "abstract_classes.h"
#include "packing.h"

typedef struct {
    char code;
    int size;
    void *unused[3];
    const char *format;
} description;

typedef struct {
    PyVarObject ob_base;
    char *items;
    Py_ssize_t capacity;
    const description *kind;
    PyObject *weak_references;
    Py_ssize_t exports;
} array;
#define ARRAY(object) ((array *)(object))

#define KIND(code, type) {code, sizeof(type), {0}, (const char[]){code, 0}}
static const description kinds[] = {
    KIND('b', char),
    KIND('B', char),
    KIND('h', short),
    KIND('H', short),
    KIND('i', int),
    KIND('I', int),
    KIND('l', long),
    KIND('L', long),
    KIND('q', long long),
    KIND('Q', long long),
    KIND('f', float),
    KIND('d', double),
    {'u', sizeof(Py_UCS4), {0}, "w"},
};

static PyTypeObject array_type;

static bool is_text(PyObject *self) { return ARRAY(self)->kind->code == 'u'; }

static cpy_item item_of(PyObject *self) {
    return (cpy_item){is_text(self) ? 'I' : ARRAY(self)->kind->code, PY_LITTLE_ENDIAN, true,
                      ARRAY(self)->kind->size};
}

static int pack(PyObject *self, PyObject *value, char *item) {
    if (!is_text(self)) {
        return cpy_pack_item(item_of(self), value, item);
    }
    if (!PyUnicode_Check(value) || PyUnicode_GET_LENGTH(value) != 1) {
        return cpy_fail(PyExc_TypeError, "array item must be unicode character");
    }
    memcpy(item, &(Py_UCS4){PyUnicode_READ_CHAR(value, 0)}, sizeof(Py_UCS4));
    return 0;
}

static char *place(PyObject *self, Py_ssize_t index) {
    return ARRAY(self)->items + index * ARRAY(self)->kind->size;
}

/* Puts `count` items, which are not the array's own, in place of `removed` at `start`. */
static int splice(PyObject *self, Py_ssize_t start, Py_ssize_t removed, const void *data,
                  Py_ssize_t count) {
    Py_ssize_t size = Py_SIZE(self) + count - removed;
    if (count != removed && ARRAY(self)->exports != 0) {
        return cpy_fail(PyExc_BufferError, "cannot resize an array that is exporting buffers");
    }
    if (size > ARRAY(self)->capacity) {
        Py_ssize_t capacity = size + size / 8 + 4;
        char *items =
            capacity > PY_SSIZE_T_MAX / 8
                ? NULL
                : PyMem_Realloc(ARRAY(self)->items, (size_t)(capacity * ARRAY(self)->kind->size));
        if (items == NULL) {
            return cpy_status(PyErr_NoMemory());
        }
        ARRAY(self)->items = items;
        ARRAY(self)->capacity = capacity;
    }
    if (size != 0) {
        size_t width = (size_t)ARRAY(self)->kind->size;
        post_move(place(self, start + count), place(self, start + removed),
                  (size_t)(size - start - count) * width);
        post_move(place(self, start), data, (size_t)count * width);
    }
    Py_SET_SIZE(self, size);
    return 0;
}

static int add_memory(PyObject *self, const void *data, Py_ssize_t count) {
    return splice(self, Py_SIZE(self), 0, data, count);
}

static int add(PyObject *self, PyObject *value) {
    char item[8];
    return pack(self, value, item) < 0 ? -1 : add_memory(self, item, 1);
}

static bool is_array(PyObject *object) { return PyObject_TypeCheck(object, &array_type); }

/* Takes a copy of the items of `other`, which may be the array itself. */
static int splice_array(PyObject *self, Py_ssize_t start, Py_ssize_t removed, PyObject *other) {
    PyObject *copy = PyBytes_FromObject(other);
    int status =
        copy == NULL ? -1 : splice(self, start, removed, PyBytes_AS_STRING(copy), Py_SIZE(other));
    Py_XDECREF(copy);
    return status;
}

static PyObject *array_append(PyObject *self, PyObject *value) {
    return cpy_none_or_error(add(self, value));
}
static PyObject *array_tolist(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PySequence_List(self);
}
static PyObject *array_tobytes(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyBytes_FromObject(self);
}

static PyObject *array_extend(PyObject *self, PyObject *values) {
    if (!is_array(values)) {
        return cpy_none_or_error(cpy_for_each(values, add, self));
    }
    return ARRAY(values)->kind != ARRAY(self)->kind
               ? PyErr_Format(PyExc_TypeError, "can only extend with array of same kind")
               : cpy_none_or_error(splice_array(self, Py_SIZE(self), 0, values));
}

/* Adds all of them or none. */
static PyObject *array_fromlist(PyObject *self, PyObject *list) {
    if (!PyList_Check(list)) {
        return PyErr_Format(PyExc_TypeError, "arg must be list");
    }
    PyObject *items =
        PyObject_CallFunction((PyObject *)&array_type, "CO", ARRAY(self)->kind->code, list);
    Py_XSETREF(items, items == NULL ? NULL : array_extend(self, items));
    return items;
}

static PyObject *array_fromunicode(PyObject *self, PyObject *text) {
    return !PyArg_Parse(text, "U:fromunicode", &text) ? NULL
           : is_text(self)
               ? array_extend(self, text)
               : PyErr_Format(PyExc_ValueError,
                              "fromunicode() may only be called on unicode type arrays");
}

static PyObject *array_tounicode(PyObject *self, PyObject *Py_UNUSED(args)) {
    return is_text(self) ? cpy_apply(PyUnicode_Join, PyUnicode_New(0, 0), PySequence_List(self))
                         : PyErr_Format(PyExc_ValueError,
                                        "tounicode() may only be called on unicode type arrays");
}

static PyObject *array_frombytes(PyObject *self, PyObject *source) {
    Py_buffer data;
    if (PyObject_GetBuffer(source, &data, PyBUF_SIMPLE) < 0) {
        return NULL;
    }
    int size = ARRAY(self)->kind->size;
    int status = data.itemsize != 1 ? cpy_fail(PyExc_TypeError, "a bytes-like object is required")
                 : data.len % size != 0
                     ? cpy_fail(PyExc_ValueError, "bytes length not a multiple of item size")
                     : add_memory(self, data.buf, data.len / size);
    PyBuffer_Release(&data);
    return cpy_none_or_error(status);
}

static PyObject *array_fromfile(PyObject *self, PyObject *args) {
    PyObject *file;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(args, "On:fromfile", &file, &count)) {
        return NULL;
    }
    Py_ssize_t size = count < 0 ? cpy_fail(PyExc_ValueError, "negative count")
                                : cpy_repeated_size(ARRAY(self)->kind->size, count);
    PyObject *data = size < 0 ? NULL : PyObject_CallMethod(file, "read", "n", size);
    PyObject *result =
        data == NULL           ? NULL
        : !PyBytes_Check(data) ? PyErr_Format(PyExc_TypeError, "read() didn't return bytes")
        : array_frombytes(self, data) == NULL ? NULL
        : Py_SIZE(data) != size ? PyErr_Format(PyExc_EOFError, "read() didn't return enough bytes")
                                : Py_None;
    Py_XDECREF(data);
    return result;
}

static PyObject *array_tofile(PyObject *self, PyObject *file) {
    return cpy_none_or_error(
        cpy_status(PyObject_CallMethod(file, "write", "N", PyBytes_FromObject(self))));
}

static PyObject *empty(PyTypeObject *type, const description *kind) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        ARRAY(self)->kind = kind;
    }
    return self;
}

static PyObject *array_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    int code;
    PyObject *source = NULL;
    if ((type->tp_init == array_type.tp_init && !_PyArg_NoKeywords("array.array", kwargs)) ||
        !PyArg_ParseTuple(args, "C|O:array", &code, &source)) {
        return NULL;
    }
    if (code != 'u' && source != NULL && PyUnicode_Check(source)) {
        return PyErr_Format(PyExc_TypeError,
                            "cannot use a str to initialize an array with typecode '%c'", code);
    }
    if (code != 'u' && source != NULL && is_array(source) && is_text(source)) {
        return PyErr_Format(PyExc_TypeError,
                            "cannot use a unicode array to initialize an array with typecode '%c'",
                            code);
    }
    for (size_t index = 0; index < Py_ARRAY_LENGTH(kinds); index++) {
        if (kinds[index].code != code) {
            continue;
        }
        PyObject *self = empty(type, &kinds[index]);
        if (self != NULL && source != NULL &&
            (PyBytes_Check(source) || PyByteArray_Check(source)
                 ? cpy_status(array_frombytes(self, source))
                 : cpy_for_each(source, add, self)) < 0) {
            Py_CLEAR(self);
        }
        return self;
    }
    return PyErr_Format(PyExc_ValueError,
                        "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)");
}

static void array_dealloc(PyObject *self) {
    PyObject_ClearWeakRefs(self);
    PyMem_Free(ARRAY(self)->items);
    cpy_free_object(self);
}

static PyObject *array_item(PyObject *self, Py_ssize_t index) {
    if ((size_t)index >= (size_t)Py_SIZE(self)) {
        return PyErr_Format(PyExc_IndexError, "array index out of range");
    }
    return is_text(self) ? PyUnicode_FromOrdinal(*(int *)place(self, index))
                         : cpy_unpack_item(item_of(self), place(self, index));
}

static int array_assign(PyObject *self, Py_ssize_t index, PyObject *value) {
    char item[8];
    if (value != NULL && pack(self, value, item) < 0) {
        return -1;
    }
    if ((size_t)index >= (size_t)Py_SIZE(self)) {
        return cpy_fail(PyExc_IndexError, "array assignment index out of range");
    }
    return splice(self, index, 1, item, value != NULL);
}

/* Takes over `target`, which may be null. */
static PyObject *with_items(PyObject *target, PyObject *self, cpy_range range) {
    Py_ssize_t run = range.step == 1 ? range.count : 1;
    for (Py_ssize_t step = 0; target != NULL && step < range.count; step += run) {
        if (add_memory(target, place(self, range.start + step * range.step), run) < 0) {
            Py_CLEAR(target);
        }
    }
    return target;
}

static PyObject *array_subscript(PyObject *self, PyObject *key) {
    cpy_range range;
    cpy_key_kind kind = cpy_read_key(key, self, &range, "array indices must be integers%.0s");
    return kind == CPY_KEY_ERROR   ? NULL
           : kind == CPY_KEY_INDEX ? array_item(self, range.start)
                                   : with_items(empty(&array_type, ARRAY(self)->kind), self, range);
}

static int remove_spread(PyObject *self, cpy_range range) {
    if (range.count != 0 && ARRAY(self)->exports != 0) {
        return splice(self, 0, 1, NULL, 0); /* which refuses */
    }
    Py_ssize_t step = range.count < 2 ? 1 : range.step < 0 ? -range.step : range.step;
    Py_ssize_t first = range.step < 0 ? range.start - (range.count - 1) * step : range.start;
    for (Py_ssize_t gone = 0; gone < range.count; gone++) {
        Py_ssize_t from = first + gone * step + 1;
        Py_ssize_t kept = gone + 1 < range.count ? step - 1 : Py_SIZE(self) - from;
        post_move(place(self, from - gone - 1), place(self, from),
                  (size_t)(kept * ARRAY(self)->kind->size));
    }
    Py_SET_SIZE(self, Py_SIZE(self) - range.count);
    return 0;
}

static PyObject *array_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return with_items(empty(&array_type, ARRAY(self)->kind), self,
                      (cpy_range){0, 1, Py_SIZE(self)});
}

static int array_assign_key(PyObject *self, PyObject *key, PyObject *value) {
    cpy_range range;
    cpy_key_kind kind = cpy_read_key(key, self, &range, "array indices must be integers%.0s");
    if (kind != CPY_KEY_SLICE) {
        return kind == CPY_KEY_ERROR ? -1 : array_assign(self, range.start, value);
    }
    if (value != NULL && (!is_array(value) || ARRAY(value)->kind != ARRAY(self)->kind)) {
        return cpy_fail(PyExc_TypeError,
                        is_array(value) ? "bad argument type for built-in operation"
                                        : "can only assign array (not \"%s\") to array slice",
                        cpy_type_name(value));
    }
    if (value == NULL || Py_SIZE(value) == 0) {
        return remove_spread(self, range);
    }
    if (range.step == 1) {
        return splice_array(self, range.start, range.count, value);
    }
    if (Py_SIZE(value) != range.count) {
        return cpy_fail(PyExc_ValueError,
                        "attempt to assign array of size %zd to extended slice of size %zd",
                        Py_SIZE(value), range.count);
    }
    PyObject *copy = array_copy(value, NULL);
    for (Py_ssize_t at = 0; copy != NULL && at < range.count; at++) {
        memcpy(place(self, range.start + at * range.step), place(copy, at),
               (size_t)ARRAY(self)->kind->size);
    }
    return cpy_status(copy);
}

static PyObject *array_repeat(PyObject *self, Py_ssize_t count) {
    Py_ssize_t size = cpy_repeated_size(Py_SIZE(self) * ARRAY(self)->kind->size, count);
    PyObject *result =
        size < 0 || !cpy_can_allocate(size) ? NULL : empty(&array_type, ARRAY(self)->kind);
    for (; result != NULL && count > 0 && Py_SIZE(self) > 0; count--) {
        result = with_items(result, self, (cpy_range){0, 1, Py_SIZE(self)});
    }
    return result;
}

static PyObject *repeated(PyObject *self, Py_ssize_t count) {
    PyObject *all = array_repeat(self, count);
    Py_XSETREF(all, all == NULL || splice_array(self, 0, Py_SIZE(self), all) < 0 ? NULL
                                                                                 : Py_NewRef(self));
    return all;
}

static PyObject *extended(PyObject *self, PyObject *other) {
    return !is_array(other)
               ? PyErr_Format(PyExc_TypeError, "can only extend array with array (not \"%s\")",
                              cpy_type_name(other))
           : array_extend(self, other) == NULL ? NULL
                                               : Py_NewRef(self);
}

static PyObject *array_concat(PyObject *self, PyObject *other) {
    return is_array(other)
               ? cpy_then_with(array_copy(self, NULL), extended, other)
               : PyErr_Format(PyExc_TypeError, "can only append array (not \"%s\") to array",
                              cpy_type_name(other));
}

static PyObject *array_insert(PyObject *self, PyObject *args) {
    Py_ssize_t index;
    PyObject *value;
    char item[8];
    return !PyArg_ParseTuple(args, "nO:insert", &index, &value) || pack(self, value, item) < 0
               ? NULL
               : cpy_none_or_error(splice(self,
                                          index < 0 ? Py_MAX(index + Py_SIZE(self), 0)
                                                    : Py_MIN(index, Py_SIZE(self)),
                                          0, item, 1));
}

static PyObject *array_pop(PyObject *self, PyObject *args) {
    Py_ssize_t index = cpy_pop_index(self, args, "array");
    PyObject *item = index < 0 ? NULL : array_item(self, index);
    if (item != NULL && array_assign(self, index, NULL) < 0) {
        Py_CLEAR(item);
    }
    return item;
}

/* The index of the first match, or without a `caller` how many there are. */
static Py_ssize_t search(PyObject *self, PyObject *value, cpy_range range, const char *caller) {
    Py_ssize_t count = 0;
    for (Py_ssize_t at = range.start; at < Py_MIN(range.start + range.count, Py_SIZE(self)); at++) {
        int found = cpy_truth_of(cpy_compare_owned(array_item(self, at), Py_NewRef(value), Py_EQ));
        if (found < 0 || (found && caller != NULL)) {
            return found < 0 ? -1 : at;
        }
        count += found;
    }
    return caller == NULL ? count
                          : cpy_fail(PyExc_ValueError, "array.%s(x): x not in array", caller);
}

static PyObject *array_count(PyObject *self, PyObject *value) {
    return cpy_size_or_error(search(self, value, (cpy_range){0, 1, Py_SIZE(self)}, NULL));
}

static PyObject *array_index(PyObject *self, PyObject *args) {
    PyObject *value;
    Py_ssize_t start = 0, stop = PY_SSIZE_T_MAX;
    return PyArg_ParseTuple(args, "O|O&O&:index", &value, _PyEval_SliceIndex, &start,
                            _PyEval_SliceIndex, &stop)
               ? cpy_size_or_error(
                     search(self, value,
                            cpy_clamp(start < 0 ? start + Py_SIZE(self) : start,
                                      stop < 0 ? stop + Py_SIZE(self) : stop, Py_SIZE(self)),
                            "index"))
               : NULL;
}

static PyObject *array_remove(PyObject *self, PyObject *value) {
    Py_ssize_t index = search(self, value, (cpy_range){0, 1, Py_SIZE(self)}, "remove");
    return index < 0 ? NULL : cpy_none_or_error(array_assign(self, index, NULL));
}

static void reverse_bytes(char *first, Py_ssize_t size) {
    for (Py_ssize_t low = 0, high = size - 1; low < high; low++, high--) {
        char byte = first[low];
        first[low] = first[high];
        first[high] = byte;
    }
}

static PyObject *array_byteswap(PyObject *self, PyObject *Py_UNUSED(args)) {
    for (Py_ssize_t index = 0; index < Py_SIZE(self); index++) {
        reverse_bytes(place(self, index), ARRAY(self)->kind->size);
    }
    Py_RETURN_NONE;
}

static PyObject *array_reverse(PyObject *self, PyObject *args) {
    reverse_bytes(ARRAY(self)->items, Py_SIZE(self) * ARRAY(self)->kind->size);
    return array_byteswap(self, args);
}

/* The codes of the formats that a pickle names by their indexes. Those that come twice are first
 * little-endian. Then come UTF-16 and UTF-32, likewise. */
static const char formats[] = "BbHHhhIIiiQQqqffdd";
enum { UTF_16 = sizeof formats - 1, UTF_32 = UTF_16 + 2, FORMATS = UTF_32 + 2 };

static PyObject *array_reduce(PyObject *self, PyObject *protocol) {
    PyObject *state;
    long version = PyLong_AsLong(protocol);
    if (PyErr_Occurred() || cpy_optional_attribute(self, "__dict__", &state) < 0) {
        return NULL;
    }
    int code = ARRAY(self)->kind->code, size = ARRAY(self)->kind->size;
    if (version < 3) {
        return Py_BuildValue("O(CN)N", Py_TYPE(self), code, PySequence_List(self),
                             state ?: Py_None);
    }
    int fixed = Py_TOLOWER(code) == 'l' ? code + (size == 4 ? 'i' : 'q') - 'l' : code;
    int format = is_text(self) ? UTF_32 : (int)(strchr(formats, fixed) - formats);
    return Py_BuildValue("N(OCiN)N", _PyImport_GetModuleAttrString("array", "_array_reconstructor"),
                         Py_TYPE(self), code, format + (size > 1 && !PY_LITTLE_ENDIAN),
                         PyBytes_FromObject(self), state ?: Py_None);
}

static PyObject *array_repr(PyObject *self) {
    PyObject *text = is_text(self) ? array_tounicode(self, NULL) : PySequence_List(self);
    Py_XSETREF(text, text == NULL
                         ? NULL
                         : PyUnicode_FromFormat(Py_SIZE(self) ? "%s('%c', %R)" : "%s('%c')",
                                                _PyType_Name(Py_TYPE(self)),
                                                ARRAY(self)->kind->code, text));
    return text;
}

static PyObject *array_compare(PyObject *a, PyObject *b, int op) {
    return PyObject_TypeCheck(b, &array_type)
               ? cpy_compare_owned(PySequence_List(a), PySequence_List(b), op)
               : Py_NotImplemented;
}

static int get_buffer(PyObject *self, Py_buffer *view, int flags) {
    static char nothing[1];
    PyBuffer_FillInfo(view, self, Py_SIZE(self) == 0 ? nothing : place(self, 0),
                      Py_SIZE(self) * ARRAY(self)->kind->size, 0, flags);
    view->itemsize = ARRAY(self)->kind->size;
    view->format = view->format == NULL ? NULL : (char *)ARRAY(self)->kind->format;
    view->shape = view->shape == NULL ? NULL : &_PyVarObject_CAST(self)->ob_size;
    ARRAY(self)->exports++;
    return 0;
}

static void release_buffer(PyObject *self, Py_buffer *Py_UNUSED(view)) { ARRAY(self)->exports--; }

static PyObject *array_buffer_info(PyObject *self, PyObject *Py_UNUSED(args)) {
    return Py_BuildValue("Nn", PyLong_FromVoidPtr(ARRAY(self)->items), Py_SIZE(self));
}
static PyObject *array_typecode(PyObject *self, void *Py_UNUSED(context)) {
    return PyUnicode_FromOrdinal(ARRAY(self)->kind->code);
}
static PyObject *array_itemsize(PyObject *self, void *Py_UNUSED(context)) {
    return PyLong_FromLong(ARRAY(self)->kind->size);
}

static PyMethodDef array_methods[] = {
    CPY_CLASS_GETITEM,
    CPY_METHOD("__copy__", array_copy, METH_NOARGS),
    CPY_METHOD("__deepcopy__", array_copy, METH_O),
    CPY_METHOD("__reduce_ex__", array_reduce, METH_O),
    CPY_METHOD("append", array_append, METH_O),
    CPY_METHOD("buffer_info", array_buffer_info, METH_NOARGS),
    CPY_METHOD("byteswap", array_byteswap, METH_NOARGS),
    CPY_METHOD("count", array_count, METH_O),
    CPY_METHOD("extend", array_extend, METH_O),
    CPY_METHOD("frombytes", array_frombytes, METH_O),
    CPY_METHOD("fromfile", array_fromfile, METH_VARARGS),
    CPY_METHOD("fromlist", array_fromlist, METH_O),
    CPY_METHOD("fromunicode", array_fromunicode, METH_O),
    CPY_METHOD("index", array_index, METH_VARARGS),
    CPY_METHOD("insert", array_insert, METH_VARARGS),
    CPY_METHOD("pop", array_pop, METH_VARARGS),
    CPY_METHOD("remove", array_remove, METH_O),
    CPY_METHOD("reverse", array_reverse, METH_NOARGS),
    CPY_METHOD("tobytes", array_tobytes, METH_NOARGS),
    CPY_METHOD("tofile", array_tofile, METH_O),
    CPY_METHOD("tolist", array_tolist, METH_NOARGS),
    CPY_METHOD("tounicode", array_tounicode, METH_NOARGS),
    {0},
};
static PyGetSetDef array_getset[] = {
    CPY_GETTER("itemsize", array_itemsize), CPY_GETTER("typecode", array_typecode), {0}};
static PySequenceMethods array_as_sequence = {.sq_length = cpy_var_size,
                                              .sq_repeat = array_repeat,
                                              .sq_item = array_item,
                                              .sq_ass_item = array_assign,
                                              .sq_concat = array_concat,
                                              .sq_inplace_concat = extended,
                                              .sq_inplace_repeat = repeated};
static PyMappingMethods array_as_mapping = {.mp_subscript = array_subscript,
                                            .mp_ass_subscript = array_assign_key};
static PyBufferProcs array_as_buffer = {get_buffer, release_buffer};

static PyTypeObject array_type = {
    CPY_TYPE("array.array", sizeof(array), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_SEQUENCE),
    .tp_dealloc = array_dealloc,
    .tp_repr = array_repr,
    .tp_as_sequence = &array_as_sequence,
    .tp_as_mapping = &array_as_mapping,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_as_buffer = &array_as_buffer,
    .tp_richcompare = array_compare,
    .tp_weaklistoffset = offsetof(array, weak_references),
    .tp_iter = PySeqIter_New,
    .tp_methods = array_methods,
    .tp_getset = array_getset,
    .tp_new = array_new,
};

static PyObject *reconstruct(PyObject *Py_UNUSED(module), PyObject *args) {
    PyTypeObject *type;
    int code, format;
    PyObject *data;
    if (!PyArg_ParseTuple(args, "O!CiS:_array_reconstructor", &PyType_Type, &type, &code, &format,
                          &data)) {
        return NULL;
    }
    if (!PyType_IsSubtype(type, &array_type)) {
        return PyErr_Format(PyExc_TypeError, "%s is not a subtype of array.array", type->tp_name);
    }
    if (format < 0 || format >= FORMATS) {
        return PyErr_Format(PyExc_ValueError,
                            "third argument must be a valid machine format code.");
    }
    int order = format % 2 ? 1 : -1;
    PyObject *items =
        format >= UTF_16
            ? (format < UTF_32 ? PyUnicode_DecodeUTF16 : PyUnicode_DecodeUTF32)(
                  PyBytes_AS_STRING(data), Py_SIZE(data), "surrogatepass", &order)
            : PyObject_CallFunction((PyObject *)&array_type, "CO", formats[format], data);
    if (items != NULL && format < UTF_16 && format % 2 == PY_LITTLE_ENDIAN) {
        array_byteswap(items, NULL);
    }
    PyObject *given = items == NULL ? NULL : Py_BuildValue("CN", code, items);
    Py_XSETREF(given, given == NULL ? NULL : array_new(type, given, NULL));
    return given;
}

PyObject *cpy_init_array(void) {
    static PyMethodDef functions[] = {CPY_METHOD("_array_reconstructor", reconstruct, METH_VARARGS),
                                      {0}};
    PyObject *module = cpy_with_names(
        cpy_with_types(cpy_stand_in("array", functions), CPY_TYPES(&array_type)),
        Py_BuildValue("{sOss}", "ArrayType", &array_type, "typecodes", "bBuhHiIlLqQfd"));
    return module == NULL || cpy_register_as("collections.abc", "MutableSequence", &array_type) < 0
               ? NULL
               : module;
}
