/* Weak references and proxies. Those to one object form a list, newest first. */
#include "internal.h"

#define REFERENCE(object) ((PyWeakReference *)(object))

PyObject **PyObject_GET_WEAKREFS_LISTPTR(PyObject *object) {
    return (PyObject **)((char *)object + Py_TYPE(object)->tp_weaklistoffset);
}

static PyWeakReference **list_of(PyObject *object) {
    return (PyWeakReference **)PyObject_GET_WEAKREFS_LISTPTR(object);
}

Py_ssize_t _PyWeakref_GetWeakrefCount(PyWeakReference *each) {
    Py_ssize_t count = 0;
    for (; each != NULL; each = each->wr_next) {
        count++;
    }
    return count;
}

void _PyWeakref_ClearRef(PyWeakReference *reference) {
    if (reference->wr_object != Py_None) {
        *(reference->wr_prev != NULL ? &reference->wr_prev->wr_next
                                     : list_of(reference->wr_object)) = reference->wr_next;
        if (reference->wr_next != NULL) {
            reference->wr_next->wr_prev = reference->wr_prev;
        }
        reference->wr_object = Py_None;
        reference->wr_prev = reference->wr_next = NULL;
    }
}

static bool is_alive(PyObject *object) { return Py_REFCNT(object) > 0; }

/* Cuts those to an object, and adds to a queue the ones that have a callback to make. */
static PyWeakReference **cut_all(PyObject *object, PyWeakReference **end) {
    while (Py_TYPE(object)->tp_weaklistoffset != 0 && *list_of(object) != NULL) {
        PyWeakReference *each = *list_of(object);
        _PyWeakref_ClearRef(each);
        if (each->wr_callback != NULL && is_alive((PyObject *)each) &&
            !cpy_is_garbage((PyObject *)each)) {
            *end = REFERENCE(Py_NewRef(each));
            end = &each->wr_next;
        }
    }
    return end;
}

static bool call_back(PyWeakReference *queue) {
    if (queue == NULL) {
        return false;
    }
    PyObject *pending = PyErr_GetRaisedException();
    for (PyWeakReference *each; (each = queue) != NULL;) {
        PyObject *callback = each->wr_callback;
        queue = each->wr_next;
        each->wr_next = NULL;
        each->wr_callback = NULL;
        if (cpy_status(PyObject_CallOneArg(callback, (PyObject *)each)) < 0) {
            PyErr_WriteUnraisable(callback);
        }
        Py_DECREF(callback);
        Py_DECREF(each);
    }
    PyErr_SetRaisedException(pending);
    return true;
}

/* All are dead before the first callback runs. */
static void clear_all(PyObject *object) {
    PyWeakReference *queue = NULL;
    cut_all(object, &queue);
    call_back(queue);
}

/* Likewise for all the garbage of a collection. */
static PyWeakReference *collected, **collected_end = &collected;

static void cut_for_collector(PyObject *object) {
    if (PyWeakref_Check(object)) {
        _PyWeakref_ClearRef(REFERENCE(object));
    }
    collected_end = cut_all(object, collected_end);
}

static bool call_back_for_collector(void) {
    PyWeakReference *queue = collected;
    *(collected_end = &collected) = NULL;
    return call_back(queue);
}

static PyObject *refer(PyTypeObject *type, PyObject *object, PyObject *callback) {
    if (Py_TYPE(object)->tp_weaklistoffset == 0) {
        return PyErr_Format(PyExc_TypeError, "cannot create weak reference to '%s' object",
                            cpy_type_name(object));
    }
    cpy_late.clear_weakrefs = clear_all;
    cpy_late.cut_weakrefs = cut_for_collector;
    cpy_late.call_back = call_back_for_collector;
    callback = callback == Py_None ? NULL : callback;
    /* Plain references without a callback are shared. */
    bool is_shared = callback == NULL && !PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE);
    for (PyWeakReference *each = *list_of(object); is_shared && each != NULL;
         each = each->wr_next) {
        if (Py_IS_TYPE(each, type) && each->wr_callback == NULL && is_alive((PyObject *)each)) {
            return Py_NewRef(each);
        }
    }
    PyWeakReference *self = REFERENCE(type->tp_alloc(type, 0));
    if (self != NULL) {
        *self = (PyWeakReference){self->ob_base, object,          Py_XNewRef(callback), -1,
                                  NULL,          *list_of(object)};
        if (self->wr_next != NULL) {
            self->wr_next->wr_prev = self;
        }
        *list_of(object) = self;
    }
    return (PyObject *)self;
}

PyObject *PyWeakref_NewRef(PyObject *object, PyObject *callback) {
    return refer(&_PyWeakref_RefType, object, callback);
}

PyObject *PyWeakref_NewProxy(PyObject *object, PyObject *callback) {
    return refer(PyCallable_Check(object) ? &_PyWeakref_CallableProxyType : &_PyWeakref_ProxyType,
                 object, callback);
}

PyObject *PyWeakref_GetObject(PyObject *reference) {
    if (reference == NULL || !PyWeakref_Check(reference)) {
        return cpy_bad_call();
    }
    return is_alive(REFERENCE(reference)->wr_object) ? REFERENCE(reference)->wr_object : Py_None;
}

static int reference_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(REFERENCE(self)->wr_callback);
    return 0;
}

static void reference_dealloc(PyObject *self) {
    _PyWeakref_ClearRef(REFERENCE(self));
    Py_XDECREF(REFERENCE(self)->wr_callback);
    cpy_free_object(self);
}

static PyObject *reference_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    PyObject *object, *callback = NULL;
    return PyArg_UnpackTuple(args, "__new__", 1, 2, &object, &callback)
               ? refer(type, object, callback)
               : NULL;
}

static int reference_init(PyObject *Py_UNUSED(self), PyObject *args, PyObject *kwargs) {
    return _PyArg_NoKeywords("ref", kwargs) &&
                   _PyArg_CheckPositional("__init__", Py_SIZE(args), 1, 2)
               ? 0
               : -1;
}

static PyObject *reference_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    return _PyArg_NoKeywords("weakref", kwargs) &&
                   _PyArg_CheckPositional("weakref", Py_SIZE(args), 0, 0)
               ? Py_NewRef(PyWeakref_GetObject(self))
               : NULL;
}

static Py_hash_t reference_hash(PyObject *self) {
    if (REFERENCE(self)->hash == -1) {
        PyObject *object = Py_NewRef(PyWeakref_GetObject(self));
        REFERENCE(self)->hash = object == Py_None
                                    ? cpy_fail(PyExc_TypeError, "weak object has gone away")
                                    : PyObject_Hash(object);
        Py_DECREF(object);
    }
    return REFERENCE(self)->hash;
}

static PyObject *reference_repr(PyObject *self) {
    PyObject *object = PyWeakref_GetObject(self);
    if (PyWeakref_CheckProxy(self)) {
        return PyUnicode_FromFormat("<weakproxy at %p to %s at %p>", self, cpy_type_name(object),
                                    object);
    }
    return PyUnicode_FromFormat(object == Py_None ? "<weakref at %p; dead>"
                                                  : "<weakref at %p; to '%s' at %p>",
                                self, cpy_type_name(object), object);
}

/* A new reference to what a proxy stands for, or to any other object. */
static PyObject *target(PyObject *object) {
    if (!PyWeakref_CheckProxy(object)) {
        return Py_NewRef(object);
    }
    object = PyWeakref_GetObject(object);
    return object != Py_None
               ? Py_NewRef(object)
               : PyErr_Format(PyExc_ReferenceError, "weakly-referenced object no longer exists");
}

static PyObject *reference_compare(PyObject *a, PyObject *b, int op) {
    if ((op != Py_EQ && op != Py_NE) || !PyWeakref_Check(b)) {
        return Py_NotImplemented;
    }
    PyObject *left = PyWeakref_GetObject(a), *right = PyWeakref_GetObject(b);
    return left == Py_None || right == Py_None
               ? cpy_bool((a == b) == (op == Py_EQ))
               : cpy_compare_owned(Py_NewRef(left), Py_NewRef(right), op);
}

static PyMethodDef reference_methods[] = {CPY_CLASS_GETITEM, {0}};
static PyMemberDef reference_members[] = {
    CPY_FIELD("__callback__", PyWeakReference, wr_callback, Py_READONLY), {0}};

PyTypeObject _PyWeakref_RefType = {
    CPY_TYPE("weakref.ReferenceType", sizeof(PyWeakReference),
             Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),
    .tp_dealloc = reference_dealloc,
    .tp_traverse = reference_traverse,
    .tp_repr = reference_repr,
    .tp_hash = reference_hash,
    .tp_call = reference_call,
    .tp_richcompare = reference_compare,
    .tp_methods = reference_methods,
    .tp_members = reference_members,
    .tp_init = reference_init,
    .tp_new = reference_new,
};

static PyObject *on_targets(binaryfunc function, PyObject *a, PyObject *b) {
    PyObject *right = target(b),
             *result = right == NULL ? NULL : cpy_then_with(target(a), function, right);
    Py_XDECREF(right);
    return result;
}

#define DEFINE_UNARY(function)                                                                     \
    static PyObject *proxy_##function(PyObject *self) { return cpy_then(target(self), function); }
#define DEFINE_BINARY(function)                                                                    \
    static PyObject *proxy_##function(PyObject *a, PyObject *b) {                                  \
        return on_targets(function, a, b);                                                         \
    }
#define DEFINE_OPERATOR(name) DEFINE_BINARY(PyNumber_##name) DEFINE_BINARY(PyNumber_InPlace##name)
/* `call` uses `object`, which is the target. */
#define DEFINE_SLOT(type, name, failure, call, ...)                                                \
    static type proxy_##name(PyObject *self, ##__VA_ARGS__) {                                      \
        PyObject *object = target(self);                                                           \
        type result = object == NULL ? (failure) : (call);                                         \
        Py_XDECREF(object);                                                                        \
        return result;                                                                             \
    }

DEFINE_UNARY(PyObject_Str)
DEFINE_UNARY(PyObject_GetIter)
DEFINE_UNARY(PyNumber_Negative)
DEFINE_UNARY(PyNumber_Positive)
DEFINE_UNARY(PyNumber_Absolute)
DEFINE_UNARY(PyNumber_Invert)
DEFINE_UNARY(PyNumber_Long)
DEFINE_UNARY(PyNumber_Float)
DEFINE_UNARY(PyNumber_Index)
DEFINE_BINARY(PyObject_GetAttr)
DEFINE_BINARY(PyObject_GetItem)
DEFINE_BINARY(PyNumber_Divmod)
DEFINE_OPERATOR(Add)
DEFINE_OPERATOR(Subtract)
DEFINE_OPERATOR(Multiply)
DEFINE_OPERATOR(MatrixMultiply)
DEFINE_OPERATOR(FloorDivide)
DEFINE_OPERATOR(TrueDivide)
DEFINE_OPERATOR(Remainder)
DEFINE_OPERATOR(Lshift)
DEFINE_OPERATOR(Rshift)
DEFINE_OPERATOR(And)
DEFINE_OPERATOR(Xor)
DEFINE_OPERATOR(Or)
DEFINE_SLOT(int, bool, -1, PyObject_IsTrue(object))
DEFINE_SLOT(Py_ssize_t, length, -1, PyObject_Size(object))
DEFINE_SLOT(int, contains, -1, PySequence_Contains(object, item), PyObject *item)
DEFINE_SLOT(int, setattr, -1, PyObject_SetAttr(object, name, value), PyObject *name,
            PyObject *value)
DEFINE_SLOT(int, assign, -1,
            value == NULL ? PyObject_DelItem(object, key) : PyObject_SetItem(object, key, value),
            PyObject *key, PyObject *value)
DEFINE_SLOT(PyObject *, call, NULL, PyObject_Call(object, args, kwargs), PyObject *args,
            PyObject *kwargs)
DEFINE_SLOT(PyObject *, next, NULL,
            PyIter_Check(object)
                ? PyIter_Next(object)
                : PyErr_Format(PyExc_TypeError,
                               "Weakref proxy referenced a non-iterator '%.200s' object",
                               cpy_type_name(object)))

static PyObject *proxy_power(PyObject *a, PyObject *b, PyObject *modulus) {
    PyObject *left = target(a), *right = left == NULL ? NULL : target(b),
             *result = right == NULL ? NULL : PyNumber_Power(left, right, modulus);
    Py_XDECREF(left);
    Py_XDECREF(right);
    return result;
}

static PyObject *proxy_compare(PyObject *a, PyObject *b, int op) {
    return cpy_compare_owned(target(a), target(b), op);
}

#define OPERATOR(slot, name)                                                                       \
    .nb_##slot = proxy_PyNumber_##name, .nb_inplace_##slot = proxy_PyNumber_InPlace##name

static PyNumberMethods proxy_as_number = {
    OPERATOR(add, Add),
    OPERATOR(subtract, Subtract),
    OPERATOR(multiply, Multiply),
    OPERATOR(matrix_multiply, MatrixMultiply),
    OPERATOR(floor_divide, FloorDivide),
    OPERATOR(true_divide, TrueDivide),
    OPERATOR(remainder, Remainder),
    OPERATOR(lshift, Lshift),
    OPERATOR(rshift, Rshift),
    OPERATOR(and, And),
    OPERATOR(xor, Xor),
    OPERATOR(or, Or),
    .nb_divmod = proxy_PyNumber_Divmod,
    .nb_power = proxy_power,
    .nb_negative = proxy_PyNumber_Negative,
    .nb_positive = proxy_PyNumber_Positive,
    .nb_absolute = proxy_PyNumber_Absolute,
    .nb_invert = proxy_PyNumber_Invert,
    .nb_bool = proxy_bool,
    .nb_int = proxy_PyNumber_Long,
    .nb_float = proxy_PyNumber_Float,
    .nb_index = proxy_PyNumber_Index,
};
static PySequenceMethods proxy_as_sequence = {.sq_length = proxy_length,
                                              .sq_contains = proxy_contains};
static PyMappingMethods proxy_as_mapping = {proxy_length, proxy_PyObject_GetItem, proxy_assign};

#define PROXY_TYPE(name, call)                                                                     \
    {CPY_TYPE_HEAD(name, sizeof(PyWeakReference), Py_TPFLAGS_HAVE_GC),                             \
     .tp_base = &PyBaseObject_Type,                                                                \
     .tp_dealloc = reference_dealloc,                                                              \
     .tp_traverse = reference_traverse,                                                            \
     .tp_repr = reference_repr,                                                                    \
     .tp_str = proxy_PyObject_Str,                                                                 \
     .tp_call = (call),                                                                            \
     .tp_as_number = &proxy_as_number,                                                             \
     .tp_as_sequence = &proxy_as_sequence,                                                         \
     .tp_as_mapping = &proxy_as_mapping,                                                           \
     .tp_getattro = proxy_PyObject_GetAttr,                                                        \
     .tp_setattro = proxy_setattr,                                                                 \
     .tp_richcompare = proxy_compare,                                                              \
     .tp_iter = proxy_PyObject_GetIter,                                                            \
     .tp_iternext = proxy_next}

PyTypeObject _PyWeakref_ProxyType = PROXY_TYPE("weakref.ProxyType", NULL);
PyTypeObject _PyWeakref_CallableProxyType = PROXY_TYPE("weakref.CallableProxyType", proxy_call);
