/* `array`, for the numeric codes. Cython's `cpython.array` reads these structs and resizes the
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
    KIND('b', char),      KIND('B', char),      KIND('h', short), KIND('H', short),
    KIND('i', int),       KIND('I', int),       KIND('l', long),  KIND('L', long),
    KIND('q', long long), KIND('Q', long long), KIND('f', float), KIND('d', double),
};

static PyTypeObject array_type;

static cpy_item item_of(PyObject *self) {
    return (cpy_item){ARRAY(self)->kind->code, PY_LITTLE_ENDIAN, true, ARRAY(self)->kind->size};
}
static char *place(PyObject *self, Py_ssize_t index) {
    return ARRAY(self)->items + index * ARRAY(self)->kind->size;
}

/* Adds items, which are not the array's own. */
static int add_memory(PyObject *self, const void *data, Py_ssize_t count) {
    Py_ssize_t size = Py_SIZE(self) + count;
    if (count != 0 && ARRAY(self)->exports != 0) {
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
    if (count != 0) {
        memcpy(place(self, Py_SIZE(self)), data, (size_t)(count * ARRAY(self)->kind->size));
    }
    Py_SET_SIZE(self, size);
    return 0;
}

static int add(PyObject *self, PyObject *value) {
    char item[8];
    return cpy_pack_item(item_of(self), value, item) < 0 ? -1 : add_memory(self, item, 1);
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
    PyObject *items = values == self ? PySequence_List(self) : Py_NewRef(values);
    int status = items == NULL ? -1 : cpy_for_each(items, add, self);
    Py_XDECREF(items);
    return cpy_none_or_error(status);
}

static PyObject *array_frombytes(PyObject *self, PyObject *source) {
    Py_buffer data;
    if (PyObject_GetBuffer(source, &data, PyBUF_SIMPLE) < 0) {
        return NULL;
    }
    int size = ARRAY(self)->kind->size;
    int status = data.len % size != 0
                     ? cpy_fail(PyExc_ValueError, "bytes length not a multiple of item size")
                     : add_memory(self, data.buf, data.len / size);
    PyBuffer_Release(&data);
    return cpy_none_or_error(status);
}

static PyObject *empty(PyTypeObject *type, const description *kind) {
    PyObject *self = type->tp_alloc(type, 0);
    if (self != NULL) {
        ARRAY(self)->kind = kind;
    }
    return self;
}

static PyObject *array_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    int code;
    PyObject *source = NULL;
    if (!PyArg_ParseTuple(args, "C|O:array", &code, &source)) {
        return NULL;
    }
    for (size_t index = 0; index < Py_ARRAY_LENGTH(kinds); index++) {
        if (kinds[index].code != code) {
            continue;
        }
        PyObject *self = empty(type, &kinds[index]);
        if (self != NULL && source != NULL &&
            (PyBytes_Check(source) || PyByteArray_Check(source) ? array_frombytes : array_extend)(
                self, source) == NULL) {
            Py_CLEAR(self);
        }
        return self;
    }
    return PyErr_Format(PyExc_ValueError,
                        "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)");
}

static void array_dealloc(PyObject *self) {
    PyMem_Free(ARRAY(self)->items);
    cpy_free_object(self);
}

static PyObject *array_item(PyObject *self, Py_ssize_t index) {
    return (size_t)index < (size_t)Py_SIZE(self)
               ? cpy_unpack_item(item_of(self), place(self, index))
               : PyErr_Format(PyExc_IndexError, "array index out of range");
}

static int array_assign(PyObject *self, Py_ssize_t index, PyObject *value) {
    char item[8];
    if (value == NULL ? cpy_fail(PyExc_NotImplementedError, "postc's array cannot delete items")
                      : cpy_pack_item(item_of(self), value, item) < 0) {
        return -1;
    }
    if ((size_t)index >= (size_t)Py_SIZE(self)) {
        return cpy_fail(PyExc_IndexError, "array assignment index out of range");
    }
    memcpy(place(self, index), item, (size_t)ARRAY(self)->kind->size);
    return 0;
}

/* Takes over `target`, which may be null. */
static PyObject *with_items(PyObject *target, PyObject *self, cpy_range range) {
    for (Py_ssize_t step = 0; target != NULL && step < range.count; step++) {
        if (add_memory(target, place(self, range.start + step * range.step), 1) < 0) {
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

static PyObject *array_repeat(PyObject *self, Py_ssize_t count) {
    PyObject *result =
        cpy_repeated_size(Py_SIZE(self), count) < 0 ? NULL : empty(&array_type, ARRAY(self)->kind);
    for (; result != NULL && count > 0 && Py_SIZE(self) > 0; count--) {
        result = with_items(result, self, (cpy_range){0, 1, Py_SIZE(self)});
    }
    return result;
}

static PyObject *array_repr(PyObject *self) {
    PyObject *text = PySequence_List(self);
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
    CPY_METHOD("append", array_append, METH_O),
    CPY_METHOD("buffer_info", array_buffer_info, METH_NOARGS),
    CPY_METHOD("extend", array_extend, METH_O),
    CPY_METHOD("frombytes", array_frombytes, METH_O),
    CPY_METHOD("fromlist", array_extend, METH_O),
    CPY_METHOD("tobytes", array_tobytes, METH_NOARGS),
    CPY_METHOD("tolist", array_tolist, METH_NOARGS),
    {0},
};
static PyGetSetDef array_getset[] = {
    CPY_GETTER("itemsize", array_itemsize), CPY_GETTER("typecode", array_typecode), {0}};
static PySequenceMethods array_as_sequence = {.sq_length = cpy_var_size,
                                              .sq_repeat = array_repeat,
                                              .sq_item = array_item,
                                              .sq_ass_item = array_assign};
static PyMappingMethods array_as_mapping = {.mp_subscript = array_subscript};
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
    .tp_iter = PySeqIter_New,
    .tp_methods = array_methods,
    .tp_getset = array_getset,
    .tp_new = array_new,
};

PyObject *cpy_init_array(void) {
    PyObject *module = cpy_with_types(cpy_stand_in("array", NULL), CPY_TYPES(&array_type));
    return module == NULL || cpy_register_as("collections.abc", "MutableSequence", &array_type) < 0
               ? NULL
               : module;
}
