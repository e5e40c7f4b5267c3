/* Special methods as slots: each slot here calls the method that the instance's class has. */
#include "classes.h"

/* As cpy_call_special, but a missing method is an error. */
static PyObject *call(PyObject *self, PyObject *name, PyObject *const *args, size_t count) {
    PyObject *result = cpy_call_special(self, name, args, count);
    if (result == NULL && !PyErr_Occurred()) {
        PyErr_SetObject(PyExc_AttributeError, name);
    }
    return result;
}

/* A missing method declines. */
static PyObject *offer(PyObject *self, PyObject *name, PyObject *other) {
    PyObject *result = cpy_call_special(self, name, &other, 1);
    return result == NULL && !PyErr_Occurred() ? Py_NotImplemented : result;
}

static bool is_refused(PyObject *self, PyObject *name, const char *format) {
    return cpy_type_lookup(Py_TYPE(self), name) == Py_None &&
           !PyErr_Format(PyExc_TypeError, format, cpy_type_name(self));
}

#define DEFINE_UNARY(name)                                                                         \
    static PyObject *on_##name(PyObject *self) {                                                   \
        return call(self, CPY_NAME("__" #name "__"), NULL, 0);                                     \
    }

DEFINE_UNARY(repr)
DEFINE_UNARY(str)
DEFINE_UNARY(next)
DEFINE_UNARY(await)
DEFINE_UNARY(aiter)
DEFINE_UNARY(anext)
DEFINE_UNARY(neg)
DEFINE_UNARY(pos)
DEFINE_UNARY(abs)
DEFINE_UNARY(invert)
DEFINE_UNARY(int)
DEFINE_UNARY(float)
DEFINE_UNARY(index)

static bool dispatches(PyObject *object, int slot, void *function) {
    void **address = cpy_slot_address(Py_TYPE(object), slot);
    return address != NULL && *address == function;
}

/* One slot serves both operands. A subclass on the right goes first if it has its own method. */
static PyObject *operate(PyObject *a, PyObject *b, int slot, void *function, PyObject *name,
                         PyObject *reflected) {
    bool right = !Py_IS_TYPE(a, Py_TYPE(b)) && dispatches(b, slot, function);
    PyObject *result = Py_NotImplemented;
    if (dispatches(a, slot, function)) {
        if (right && PyType_IsSubtype(Py_TYPE(b), Py_TYPE(a)) &&
            cpy_type_lookup(Py_TYPE(a), reflected) != cpy_type_lookup(Py_TYPE(b), reflected)) {
            result = offer(b, reflected, a);
            right = false;
        }
        result = result == Py_NotImplemented ? offer(a, name, b) : result;
    }
    return result == Py_NotImplemented && right ? offer(b, reflected, a) : result;
}

#define DEFINE_BINARY(name, slot)                                                                  \
    static PyObject *on_##name(PyObject *a, PyObject *b) {                                         \
        return operate(a, b, Py_nb_##slot, on_##name, CPY_NAME("__" #name "__"),                   \
                       CPY_NAME("__r" #name "__"));                                                \
    }
#define DEFINE_OPERATOR(name, slot)                                                                \
    DEFINE_BINARY(name, slot) static PyObject *on_i##name(PyObject *a, PyObject *b) {              \
        return call(a, CPY_NAME("__i" #name "__"), &b, 1);                                         \
    }

DEFINE_OPERATOR(add, add)
DEFINE_OPERATOR(sub, subtract)
DEFINE_OPERATOR(mul, multiply)
DEFINE_OPERATOR(mod, remainder)
DEFINE_OPERATOR(lshift, lshift)
DEFINE_OPERATOR(rshift, rshift)
DEFINE_OPERATOR(and, and)
DEFINE_OPERATOR(xor, xor)
DEFINE_OPERATOR(or, or)
DEFINE_OPERATOR(floordiv, floor_divide)
DEFINE_OPERATOR(truediv, true_divide)
DEFINE_OPERATOR(matmul, matrix_multiply)
DEFINE_BINARY(divmod, divmod)

static PyObject *on_pow(PyObject *a, PyObject *b, PyObject *modulus) {
    if (modulus == Py_None) {
        return operate(a, b, Py_nb_power, on_pow, CPY_NAME("__pow__"), CPY_NAME("__rpow__"));
    }
    return dispatches(a, Py_nb_power, on_pow)
               ? call(a, CPY_NAME("__pow__"), (PyObject *[]){b, modulus}, 2)
               : Py_NotImplemented;
}

static PyObject *on_ipow(PyObject *a, PyObject *b, PyObject *Py_UNUSED(modulus)) {
    return call(a, CPY_NAME("__ipow__"), &b, 1);
}

static int on_bool(PyObject *self) {
    PyObject *result = call(self, CPY_NAME("__bool__"), NULL, 0);
    if (result != NULL && !PyBool_Check(result)) {
        Py_SETREF(result, PyErr_Format(PyExc_TypeError, "__bool__ should return bool, returned %s",
                                       cpy_type_name(result)));
    }
    return cpy_truth_of(result);
}

static Py_ssize_t on_len(PyObject *self) {
    PyObject *result = cpy_then(call(self, CPY_NAME("__len__"), NULL, 0), PyNumber_Index);
    Py_ssize_t size = result == NULL ? -1
                      : _PyLong_Sign(result) < 0
                          ? cpy_fail(PyExc_ValueError, "__len__() should return >= 0")
                          : PyNumber_AsSsize_t(result, PyExc_OverflowError);
    Py_XDECREF(result);
    return size;
}

static Py_hash_t on_hash(PyObject *self) {
    PyObject *result = call(self, CPY_NAME("__hash__"), NULL, 0);
    if (result == NULL || !PyLong_Check(result)) {
        return cpy_status(result) < 0
                   ? -1
                   : cpy_fail(PyExc_TypeError, "__hash__ method should return an integer");
    }
    Py_hash_t hash = PyLong_AsSsize_t(result);
    hash = hash == -1 && cpy_catch(PyExc_OverflowError) ? PyLong_Type.tp_hash(result) : hash;
    Py_DECREF(result);
    return cpy_valid_hash((Py_uhash_t)hash);
}

static PyObject *on_compare(PyObject *a, PyObject *b, int op) {
    static _Py_Identifier names[] = {{"__lt__", NULL}, {"__le__", NULL}, {"__eq__", NULL},
                                     {"__ne__", NULL}, {"__gt__", NULL}, {"__ge__", NULL}};
    return offer(a, _PyUnicode_FromId(&names[op]), b);
}

static PyObject *on_iter(PyObject *self) {
    PyObject *name = CPY_NAME("__iter__");
    return is_refused(self, name, "'%.200s' object is not iterable") ? NULL
                                                                     : call(self, name, NULL, 0);
}

static int on_contains(PyObject *self, PyObject *item) {
    PyObject *name = CPY_NAME("__contains__");
    return is_refused(self, name, "'%.200s' object is not a container")
               ? -1
               : cpy_truth_of(call(self, name, &item, 1));
}

static PyObject *on_subscript(PyObject *self, PyObject *key) {
    return call(self, CPY_NAME("__getitem__"), &key, 1);
}

/* A null value deletes. */
static int assign(PyObject *self, PyObject *key, PyObject *value, PyObject *set, PyObject *delete) {
    return cpy_status(
        call(self, value != NULL ? set : delete, (PyObject *[]){key, value}, 1 + (value != NULL)));
}

static int on_assign_subscript(PyObject *self, PyObject *key, PyObject *value) {
    return assign(self, key, value, CPY_NAME("__setitem__"), CPY_NAME("__delitem__"));
}
static int on_setattr(PyObject *self, PyObject *name, PyObject *value) {
    return assign(self, name, value, CPY_NAME("__setattr__"), CPY_NAME("__delattr__"));
}
static int on_set(PyObject *self, PyObject *instance, PyObject *value) {
    return assign(self, instance, value, CPY_NAME("__set__"), CPY_NAME("__delete__"));
}

static PyObject *on_item(PyObject *self, Py_ssize_t index) {
    PyObject *result = PyLong_FromSsize_t(index);
    if (result != NULL) {
        Py_SETREF(result, on_subscript(self, result));
    }
    return result;
}

static int on_assign_item(PyObject *self, Py_ssize_t index, PyObject *value) {
    PyObject *key = PyLong_FromSsize_t(index);
    int status = key == NULL ? -1 : on_assign_subscript(self, key, value);
    Py_XDECREF(key);
    return status;
}

static PyObject *on_getattr(PyObject *self, PyObject *name) {
    PyObject *first = cpy_type_lookup(Py_TYPE(self), CPY_NAME("__getattribute__")),
             *fallback = CPY_NAME("__getattr__");
    bool is_generic =
        first == NULL || (Py_IS_TYPE(first, &PyWrapperDescr_Type) &&
                          ((cpy_descriptor *)first)->wrapped == (void *)PyObject_GenericGetAttr);
    PyObject *value = is_generic ? PyObject_GenericGetAttr(self, name)
                                 : call(self, CPY_NAME("__getattribute__"), &name, 1);
    return value == NULL && cpy_type_lookup(Py_TYPE(self), fallback) != NULL &&
                   cpy_catch(PyExc_AttributeError)
               ? call(self, fallback, &name, 1)
               : value;
}

static PyObject *on_get(PyObject *self, PyObject *instance, PyObject *type) {
    return call(
        self, CPY_NAME("__get__"),
        (PyObject *[]){instance != NULL ? instance : Py_None, type != NULL ? type : Py_None}, 2);
}

/* Takes over `method`, which may be null. */
static PyObject *call_fully(PyObject *method, PyObject *args, PyObject *kwargs) {
    if (method != NULL) {
        Py_SETREF(method, PyObject_Call(method, args, kwargs));
    }
    return method;
}

static PyObject *bound_special(PyObject *self, PyObject *name) {
    PyObject *method = cpy_type_lookup(Py_TYPE(self), name);
    return method == NULL ? cpy_raise(PyExc_AttributeError, name)
                          : cpy_bind(method, self, Py_TYPE(self));
}

static PyObject *on_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    return call_fully(bound_special(self, CPY_NAME("__call__")), args, kwargs);
}

static int on_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *result = call_fully(bound_special(self, CPY_NAME("__init__")), args, kwargs);
    if (result != NULL && result != Py_None) {
        Py_SETREF(result,
                  PyErr_Format(PyExc_TypeError, "__init__() should return None, not '%.200s'",
                               cpy_type_name(result)));
    }
    return cpy_status(result);
}

static PyObject *on_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *result = cpy_then_with(PyTuple_Pack(1, type), cpy_items_concat, args);
    if (result != NULL) {
        Py_SETREF(result,
                  call_fully(Py_TYPE(type)->tp_getattro((PyObject *)type, CPY_NAME("__new__")),
                             result, kwargs));
    }
    return result;
}

static void on_finalize(PyObject *self) {
    PyObject *pending = PyErr_GetRaisedException(), *name = CPY_NAME("__del__");
    if (cpy_status(cpy_call_special(self, name, NULL, 0)) < 0 && PyErr_Occurred()) {
        PyErr_WriteUnraisable(cpy_type_lookup(Py_TYPE(self), name));
    }
    PyErr_SetRaisedException(pending);
}

#define OPERATOR(name, slot) [Py_nb_##slot] = on_##name, [Py_nb_inplace_##slot] = on_i##name

/* Concatenation and repetition have none: the number slots take over from them. */
/* clang-format off */
static void *const dispatchers[CPY_SLOT_COUNT] = {
    [Py_tp_repr] = on_repr, [Py_tp_str] = on_str, [Py_tp_hash] = on_hash, [Py_tp_call] = on_call,
    [Py_tp_getattro] = on_getattr, [Py_tp_setattro] = on_setattr, [Py_tp_richcompare] = on_compare,
    [Py_tp_iter] = on_iter, [Py_tp_iternext] = on_next, [Py_tp_descr_get] = on_get,
    [Py_tp_descr_set] = on_set, [Py_tp_init] = on_init, [Py_tp_finalize] = on_finalize,
    [Py_am_await] = on_await, [Py_am_aiter] = on_aiter, [Py_am_anext] = on_anext,
    OPERATOR(add, add), OPERATOR(sub, subtract), OPERATOR(mul, multiply), OPERATOR(mod, remainder),
    OPERATOR(lshift, lshift), OPERATOR(rshift, rshift), OPERATOR(and, and), OPERATOR(xor, xor),
    OPERATOR(or, or), OPERATOR(floordiv, floor_divide), OPERATOR(truediv, true_divide),
    OPERATOR(matmul, matrix_multiply), OPERATOR(pow, power), [Py_nb_divmod] = on_divmod,
    [Py_nb_negative] = on_neg, [Py_nb_positive] = on_pos, [Py_nb_absolute] = on_abs,
    [Py_nb_bool] = on_bool, [Py_nb_invert] = on_invert, [Py_nb_int] = on_int,
    [Py_nb_float] = on_float, [Py_nb_index] = on_index, [Py_mp_length] = on_len,
    [Py_mp_subscript] = on_subscript, [Py_mp_ass_subscript] = on_assign_subscript,
    [Py_sq_length] = on_len, [Py_sq_item] = on_item, [Py_sq_ass_item] = on_assign_item,
    [Py_sq_contains] = on_contains,
};
/* clang-format on */

/* A class that defines a method has the dispatcher; one that inherits from C has that C function.
 */
static void choose_slots(PyTypeObject *type, void **chosen, bool *dispatched) {
    static PyObject *names[CPY_WRAPPER_COUNT];
    for (size_t index = 0; index < CPY_WRAPPER_COUNT; index++) {
        const cpy_wrapper *each = &cpy_wrappers[index];
        PyObject *name = cpy_intern_once(&names[index], each->name),
                 *method = cpy_type_lookup(type, name);
        cpy_descriptor *wrapper = (cpy_descriptor *)method;
        if (method == NULL) {
            continue;
        }
        if (method == Py_None && each->slot == Py_tp_hash) {
            chosen[each->slot] = PyObject_HashNotImplemented;
        } else if (!Py_IS_TYPE(method, &PyWrapperDescr_Type) || wrapper->interned_name != name ||
                   !PyType_IsSubtype(type, wrapper->owner)) {
            dispatched[each->slot] = true;
        } else {
            void **inherited = cpy_slot_address(wrapper->owner, each->slot);
            void *function = wrapper->definition == each ? wrapper->wrapped
                             : inherited != NULL         ? *inherited
                                                         : NULL;
            /* Two methods of one slot may come from different bases. */
            dispatched[each->slot] |= chosen[each->slot] != NULL && chosen[each->slot] != function;
            chosen[each->slot] = function;
        }
    }
    dispatched[Py_tp_getattro] |= cpy_type_lookup(type, CPY_NAME("__getattr__")) != NULL;
}

void cpy_update_slots(PyTypeObject *type) {
    void *chosen[CPY_SLOT_COUNT] = {NULL};
    bool dispatched[CPY_SLOT_COUNT] = {false};
    choose_slots(type, chosen, dispatched);
    /* A loop may be running over one of its instances. */
    if (chosen[Py_tp_iternext] == NULL && type->tp_iternext != NULL) {
        chosen[Py_tp_iternext] = _PyObject_NextNotImplemented;
    }
    for (size_t index = 0;
         PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE) && index < CPY_WRAPPER_COUNT; index++) {
        int slot = cpy_wrappers[index].slot;
        *cpy_slot_address(type, slot) = dispatched[slot] ? dispatchers[slot] : chosen[slot];
    }
    if (dispatched[Py_tp_call]) {
        type->tp_flags &= ~Py_TPFLAGS_HAVE_VECTORCALL;
    }
    if (!dispatched[Py_tp_getattro] && type->tp_getattr != NULL) {
        type->tp_getattro = NULL;
    }
    if (!dispatched[Py_tp_setattro] && type->tp_setattr != NULL) {
        type->tp_setattro = NULL;
    }
    PyObject *constructor = cpy_type_lookup(type, CPY_NAME("__new__"));
    if (constructor != NULL &&
        !(PyCFunction_Check(constructor) &&
          PyCFunction_GetFunction(constructor) == _PyCFunction_CAST(cpy_call_new))) {
        type->tp_new = cpy_dispatch_new = on_new;
    } else if (type->tp_new == on_new && constructor != NULL) {
        type->tp_new = ((PyTypeObject *)PyCFunction_GetSelf(constructor))->tp_new;
    }
    for (Py_ssize_t index = 0; type->tp_subclasses != NULL && index < Py_SIZE(type->tp_subclasses);
         index++) {
        cpy_update_slots((PyTypeObject *)PyList_GET_ITEM(type->tp_subclasses, index));
    }
}
