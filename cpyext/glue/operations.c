/* Python's operations on `Any`. */
#include "shortcuts.h"

#define VALUE post_any_value

/* A name is nearly always a literal, which is immortal, so its address finds its interned str. */
static struct cached_name {
    const post_object *literal;
    PyObject *interned;
} cached_names[256];

__attribute__((noinline)) static PyObject *new_name(const post_object *name,
                                                    struct cached_name *entry) {
    PyObject *text = post_python_str(name);
    if (text != NULL && name->count == 0) {
        PyUnicode_InternInPlace(&text);
        Py_XDECREF(entry->interned);
        *entry = (struct cached_name){name, Py_NewRef(text)};
    }
    return text;
}

POST_INLINE PyObject *python_name(const post_object *name) {
    struct cached_name *entry = &cached_names[(uintptr_t)name / 8 % Py_ARRAY_LENGTH(cached_names)];
    return POST_LIKELY(entry->literal == name) ? Py_NewRef(entry->interned) : new_name(name, entry);
}

post_object *post_any_from_name(const post_object *name) {
    return post_any_wrap(python_name(name));
}

post_object *post_any_get_attribute(const post_object *any, const post_object *name) {
    PyObject *key = python_name(name);
    PyObject *value = key == NULL ? NULL : Py_XNewRef(quick_module_attribute(VALUE(any), key));
    value = value != NULL || key == NULL ? value : PyObject_GetAttr(VALUE(any), key);
    Py_XDECREF(key);
    return post_any_wrap(value);
}

post_object *post_any_get_field(const post_object *any, const post_object *name) {
    PyObject *key = python_name(name),
             *value = key == NULL ? NULL : PyObject_GenericGetAttr(VALUE(any), key);
    Py_XDECREF(key);
    return post_any_wrap(value);
}

int64_t post_any_set_attribute(const post_object *any, const post_object *name,
                               const post_object *value) {
    PyObject *key = python_name(name);
    int status = key == NULL ? -1 : PyObject_SetAttr(VALUE(any), key, value ? VALUE(value) : NULL);
    Py_XDECREF(key);
    return status;
}

post_object *post_any_get_item(const post_object *any, const post_object *key) {
    return post_any_wrap(PyObject_GetItem(VALUE(any), VALUE(key)));
}

int64_t post_any_set_item(const post_object *any, const post_object *key,
                          const post_object *value) {
    return value == NULL ? PyObject_DelItem(VALUE(any), VALUE(key))
                         : PyObject_SetItem(VALUE(any), VALUE(key), VALUE(value));
}

#ifdef POST_CPYTHON

/* The last arguments have the names in the tuple `names`, which may be null. */
static PyObject *call(PyObject *function, PyObject *const *args, size_t count, PyObject *names) {
    PyObject *positional = PyTuple_New((Py_ssize_t)count), *result = NULL;
    PyObject *named = names == NULL ? NULL : PyDict_New();
    bool ready = positional != NULL && (names == NULL || named != NULL);
    for (size_t index = 0; ready && index < count; index++) {
        PyTuple_SetItem(positional, (Py_ssize_t)index, Py_NewRef(args[index]));
    }
    for (Py_ssize_t index = 0; ready && names != NULL && index < PyTuple_Size(names); index++) {
        ready = PyDict_SetItem(named, PyTuple_GetItem(names, index), args[count + index]) == 0;
    }
    result = ready ? PyObject_Call(function, positional, named) : NULL;
    Py_XDECREF(positional);
    Py_XDECREF(named);
    return result;
}

#else
#define call PyObject_Vectorcall
#endif

post_object *post_any_call_short(const post_object *any, const post_object *a, const post_object *b,
                                 const post_object *c, const post_object *d,
                                 const post_object *names) {
    PyObject *args[] = {VALUE(a), VALUE(b), VALUE(c), VALUE(d)};
    size_t count = (size_t)(a != NULL) + (b != NULL) + (c != NULL) + (d != NULL);
    PyObject *result = NULL;
    if (names != NULL || !quick_call(VALUE(any), args, count, &result)) {
        count -= names == NULL ? 0 : (size_t)Py_SIZE(VALUE(names));
        result = call(VALUE(any), args, count, VALUE(names));
    }
    return post_any_wrap(result);
}

__attribute__((noinline)) static PyObject *call_one(PyObject *function, PyObject *argument) {
    return call(function, &argument, 1, NULL);
}

post_object *post_any_call_with_str(const post_object *any, post_object *text) {
    PyObject *argument = python_twin(text), *result = NULL;
    if (argument == NULL) {
        return NULL;
    }
    if (!quick_call(VALUE(any), &argument, 1, &result)) {
        result = call_one(VALUE(any), argument);
    }
    post_object *wrapped = post_any_wrap(result);
    if (result == argument) {
        ((post_any *)wrapped)->text = post_retained(text);
    }
    Py_DECREF(argument);
    return wrapped;
}

post_object *post_any_call(const post_object *any, const post_object *args,
                           const post_object *names) {
    Py_ssize_t count = PyTuple_Size(VALUE(args)), named = PyTuple_Size(VALUE(names));
    PyObject **vector = PyMem_New(PyObject *, count);
    for (Py_ssize_t index = 0; vector != NULL && index < count; index++) {
        vector[index] = PyTuple_GetItem(VALUE(args), index);
    }
    PyObject *result = vector == NULL ? PyErr_NoMemory()
                                      : call(VALUE(any), vector, (size_t)(count - named),
                                             named == 0 ? NULL : VALUE(names));
    PyMem_Free(vector);
    return post_any_wrap(result);
}

static PyObject *power(PyObject *a, PyObject *b) { return PyNumber_Power(a, b, Py_None); }
static PyObject *power_in_place(PyObject *a, PyObject *b) {
    return PyNumber_InPlacePower(a, b, Py_None);
}

/* The tables of operators are in the order of the constants in stdlib/_runtime/python.py. */
post_object *post_any_binary(const post_object *a, int64_t op, const post_object *b) {
    static const binaryfunc operators[] = {
        PyNumber_Add,        PyNumber_Subtract,    PyNumber_Multiply,  PyNumber_MatrixMultiply,
        PyNumber_TrueDivide, PyNumber_FloorDivide, PyNumber_Remainder, power,
        PyNumber_Lshift,     PyNumber_Rshift,      PyNumber_And,       PyNumber_Xor,
        PyNumber_Or,         PyNumber_Divmod,
    };
    return post_any_wrap(operators[op](VALUE(a), VALUE(b)));
}

post_object *post_any_in_place(const post_object *a, int64_t op, const post_object *b) {
    static const binaryfunc operators[] = {
        PyNumber_InPlaceAdd,        PyNumber_InPlaceSubtract,
        PyNumber_InPlaceMultiply,   PyNumber_InPlaceMatrixMultiply,
        PyNumber_InPlaceTrueDivide, PyNumber_InPlaceFloorDivide,
        PyNumber_InPlaceRemainder,  power_in_place,
        PyNumber_InPlaceLshift,     PyNumber_InPlaceRshift,
        PyNumber_InPlaceAnd,        PyNumber_InPlaceXor,
        PyNumber_InPlaceOr,
    };
    return post_any_wrap(operators[op](VALUE(a), VALUE(b)));
}

static PyObject *call_class(PyTypeObject *type, PyObject *value) {
    return call((PyObject *)type, &value, 1, NULL);
}
static PyObject *to_bytes(PyObject *value) { return call_class(&PyBytes_Type, value); }

post_object *post_any_unary(int64_t op, const post_object *any) {
    static const unaryfunc operators[] = {
        PyNumber_Negative, PyNumber_Positive, PyNumber_Invert,  PyNumber_Absolute, PyNumber_Long,
        PyNumber_Float,    to_bytes,          PyObject_GetIter, PyObject_Type,
    };
    return post_any_wrap(operators[op](VALUE(any)));
}

post_object *post_any_reversed(const post_object *any) {
    return post_any_wrap(call_class(&PyReversed_Type, VALUE(any)));
}
post_object *post_any_path(const post_object *any) {
    return post_any_wrap(PyOS_FSPath(VALUE(any)));
}

bool post_any_has_buffer(const post_object *any) { return PyObject_CheckBuffer(VALUE(any)); }

post_object *post_any_rich_compare(const post_object *a, int64_t op, const post_object *b) {
    return post_any_wrap(PyObject_RichCompare(VALUE(a), VALUE(b), (int)op));
}

/* Not PyObject_RichCompareBool, for which a nan equals itself. */
int64_t post_any_compare(const post_object *a, int64_t op, const post_object *b) {
    PyObject *result = PyObject_RichCompare(VALUE(a), VALUE(b), (int)op);
    int truth = result == NULL ? -1 : PyObject_IsTrue(result);
    Py_XDECREF(result);
    return truth;
}

post_object *post_any_next(const post_object *any) {
    return post_any_wrap(PyIter_Next(VALUE(any)));
}
bool post_any_is_iterator(const post_object *any) { return PyIter_Check(VALUE(any)); }
bool post_any_is(const post_object *a, const post_object *b) { return VALUE(a) == VALUE(b); }
int64_t post_any_contains(const post_object *any, const post_object *item) {
    return PySequence_Contains(VALUE(any), VALUE(item));
}
int64_t post_any_is_instance(const post_object *any, const post_object *classes) {
    return PyObject_IsInstance(VALUE(any), VALUE(classes));
}
int64_t post_any_length(const post_object *any) { return PyObject_Size(VALUE(any)); }
int64_t post_any_truth(const post_object *any) { return PyObject_IsTrue(VALUE(any)); }
int64_t post_any_hash(const post_object *any) { return PyObject_Hash(VALUE(any)); }
int64_t post_any_address(const post_object *any) { return (int64_t)(uintptr_t)VALUE(any); }
bool post_any_is_callable(const post_object *any) { return PyCallable_Check(VALUE(any)); }
post_object *post_any_repr(const post_object *any) {
    return post_native_str(PyObject_Repr(VALUE(any)));
}
post_object *post_any_str(const post_object *any) {
    return post_native_str(PyObject_Str(VALUE(any)));
}
post_object *post_any_type_name(const post_object *any) {
    return post_native_str(PyType_GetName(Py_TYPE(VALUE(any))));
}
post_object *post_any_format(const post_object *any, const post_object *spec) {
    return post_native_str(PyObject_Format(VALUE(any), VALUE(spec)));
}
post_object *post_any_import(const post_object *name) {
    return post_any_wrap(PyImport_ImportModule((char *)post_str_data(name)));
}
