/* The evaluator's short ways through the commonest operations. Each answers as the API would. */
#ifndef CPY_EVALUATOR_SHORTCUTS_H
#define CPY_EVALUATOR_SHORTCUTS_H

#include "../src/long.h"
#include "interpreter.h"
#include "opcodes.h"

POST_INLINE bool is_short(PyObject *object) {
    return PyLong_CheckExact(object) && PyUnstable_Long_IsCompact((PyLongObject *)object);
}

/* It has one or two digits, so a sum or a difference of two such fits a word. */
POST_INLINE bool as_word(PyObject *object, int64_t *value) {
    if (!PyLong_CheckExact(object) || long_size(object) > 2) {
        return false;
    }
    int64_t high = long_size(object) == 2 ? long_digits(object)[1] : 0;
    *value = (long_digits(object)[0] | high << PyLong_SHIFT) *
             (1 - (int64_t)(long_tag(object) & _PyLong_SIGN_MASK));
    return true;
}

POST_INLINE PyObject *new_int(int64_t value) {
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    PyLongObject *number;
    if (value >= CPY_SMALL_MIN && value <= CPY_SMALL_MAX) {
        number = &cpy_small_ints[value - CPY_SMALL_MIN];
        number = Py_TYPE(number) == NULL ? NULL : number;
    } else if ((number = magnitude > PyLong_MASK ? NULL : cpy_allocate(sizeof *number)) != NULL) {
        *number = (PyLongObject){
            {1, &PyLong_Type}, {1 << _PyLong_NON_SIZE_BITS | (value < 0) * 2, {(digit)magnitude}}};
    }
    return POST_LIKELY(number != NULL) ? (PyObject *)number : PyLong_FromLongLong(value);
}

/* Numbers are most of what dies. */
POST_INLINE void release(PyObject *object) {
    if (Py_REFCNT(object) == 1 && (PyFloat_CheckExact(object) || PyLong_CheckExact(object))) {
        cpy_release(object);
    } else {
        Py_DECREF(object);
    }
}

/* The caller fills it in. */
POST_INLINE PyObject *new_tuple(int count) {
    size_t size = offsetof(PyTupleObject, ob_item) + (size_t)count * sizeof(PyObject *);
    PyVarObject *tuple = count == 0 || post_foreign == NULL ? NULL : cpy_allocate_linked(size);
    if (tuple == NULL) {
        return PyTuple_New(count);
    }
    *tuple = (PyVarObject){{1, &PyTuple_Type}, count};
    post_track(post_links_of(header_of(tuple)), POST_LINK_FOREIGN);
    return (PyObject *)tuple;
}

/* An operand that only the stack holds may become the result. */
POST_INLINE PyObject *new_float(double value, PyObject *a, PyObject *b) {
    PyObject *spare = Py_REFCNT(a) == 1 && PyFloat_CheckExact(a)   ? a
                      : Py_REFCNT(b) == 1 && PyFloat_CheckExact(b) ? b
                                                                   : NULL;
    PyFloatObject *fresh = spare == NULL ? cpy_allocate(sizeof *fresh) : NULL;
    if (spare == NULL) {
        return fresh == NULL
                   ? PyErr_NoMemory()
                   : (*fresh = (PyFloatObject){{1, &PyFloat_Type}, value}, &fresh->ob_base);
    }
    ((PyFloatObject *)spare)->ob_fval = value;
    return Py_NewRef(spare);
}

POST_INLINE bool as_double(PyObject *object, double *value) {
    bool is_float = PyFloat_CheckExact(object);
    *value = is_float ? PyFloat_AS_DOUBLE(object) : is_short(object) ? cpy_short_value(object) : 0;
    return is_float || is_short(object);
}

POST_INLINE PyObject *operate(int which, PyObject *a, PyObject *b) {
    int plain = which >= NB_IN_PLACE ? which - NB_IN_PLACE : which;
    double left, right;
    int64_t x, y, product;
    if (as_word(a, &x) && as_word(b, &y)) {
        switch (plain) {
        case NB_ADD:
            return new_int(x + y);
        case NB_SUBTRACT:
            return new_int(x - y);
        case NB_AND:
            return new_int(x & y);
        case NB_OR:
            return new_int(x | y);
        case NB_XOR:
            return new_int(x ^ y);
        case NB_MULTIPLY:
            if (!__builtin_mul_overflow(x, y, &product)) {
                return new_int(product);
            }
            break;
        case NB_FLOOR_DIVIDE:
        case NB_REMAINDER:
            if (x >= 0 && y > 0) {
                return new_int(plain == NB_REMAINDER ? x % y : x / y);
            }
        }
    } else if (as_double(a, &left) && as_double(b, &right)) {
        switch (plain) {
        case NB_ADD:
            return new_float(left + right, a, b);
        case NB_SUBTRACT:
            return new_float(left - right, a, b);
        case NB_MULTIPLY:
            return new_float(left * right, a, b);
        case NB_TRUE_DIVIDE:
            if (right != 0) {
                return new_float(left / right, a, b);
            }
        }
    }
    return cpy_operators[which](a, b);
}

POST_INLINE PyObject *compare(int op, PyObject *a, PyObject *b) {
    enum {
        LESS = 1 << Py_LT | 1 << Py_LE | 1 << Py_NE,
        EQUAL = 1 << Py_LE | 1 << Py_EQ | 1 << Py_GE
    };
    enum { GREATER = 1 << Py_GT | 1 << Py_GE | 1 << Py_NE, UNORDERED = 1 << Py_NE };
    int holding;
    if (is_short(a) && is_short(b)) {
        Py_ssize_t x = cpy_short_value(a), y = cpy_short_value(b);
        holding = x < y ? LESS : x == y ? EQUAL : GREATER;
    } else if (PyFloat_CheckExact(a) && PyFloat_CheckExact(b)) {
        double x = PyFloat_AS_DOUBLE(a), y = PyFloat_AS_DOUBLE(b);
        holding = x < y ? LESS : x == y ? EQUAL : x > y ? GREATER : UNORDERED;
    } else if ((op == Py_EQ || op == Py_NE) && PyUnicode_CheckExact(a) && PyUnicode_CheckExact(b)) {
        holding = a == b || cpy_str_equal(a, b) ? EQUAL : UNORDERED;
    } else {
        return PyObject_RichCompare(a, b, op);
    }
    return cpy_bool(holding >> op & 1);
}

/* Null unless it is an item of a list that has its own. One that shares has a size below zero. */
POST_INLINE PyObject **place_in_list(PyObject *list, PyObject *key) {
    if (!PyList_CheckExact(list) || !is_short(key)) {
        return NULL;
    }
    Py_ssize_t index = cpy_short_value(key), size = ((PyVarObject *)list)->ob_size;
    index += index < 0 && size > 0 ? size : 0;
    return index >= 0 && index < size ? ((PyListObject *)list)->ob_item + index : NULL;
}

POST_INLINE PyObject *subscript(PyObject *container, PyObject *key) {
    PyObject **place = place_in_list(container, key);
    if (place != NULL) {
        return Py_NewRef(*place);
    }
    if (PyTuple_CheckExact(container) && is_short(key) &&
        (size_t)cpy_short_value(key) < (size_t)COUNT(container)) {
        return Py_NewRef(ITEM(container, cpy_short_value(key)));
    }
    binaryfunc get = CPY_SLOT(container, tp_as_mapping, mp_subscript);
    return (get ?: PyObject_GetItem)(container, key);
}

/* False unless it is a list or a tuple, and each end is None or a short int. */
POST_INLINE bool plain_slice(PyObject *container, PyObject *start, PyObject *stop,
                             cpy_range *range) {
    if (!(PyList_CheckExact(container) || PyTuple_CheckExact(container)) ||
        !(start == Py_None || is_short(start)) || !(stop == Py_None || is_short(stop))) {
        return false;
    }
    Py_ssize_t size = Py_SIZE(container), first = start == Py_None ? 0 : cpy_short_value(start),
               end = stop == Py_None ? size : cpy_short_value(stop);
    *range = cpy_clamp(first < 0 ? first + size : first, end < 0 ? end + size : end, size);
    return true;
}

/* Null unless it is a tuple, or a list with items of its own, of just that size. */
POST_INLINE PyObject **items_if_sized(PyObject *whole, int size) {
    bool is_list = PyList_CheckExact(whole);
    return !(is_list || PyTuple_CheckExact(whole)) || ((PyVarObject *)whole)->ob_size != size ? NULL
           : is_list ? ((PyListObject *)whole)->ob_item
                     : &ITEM(whole, 0);
}

POST_INLINE int assign_item(PyObject *container, PyObject *key, PyObject *value) {
    PyObject **place = place_in_list(container, key);
    if (place == NULL) {
        return PyObject_SetItem(container, key, value);
    }
    Py_SETREF(*place, Py_NewRef(value));
    return 0;
}

POST_INLINE PyObject *next_item(PyObject *iterator) {
    cpy_iterator *over = (cpy_iterator *)iterator;
    bool is_list = Py_IS_TYPE(iterator, &PyListIter_Type);
    if ((is_list || Py_IS_TYPE(iterator, &PyTupleIter_Type)) && over->source != NULL &&
        over->position < ((PyVarObject *)over->source)->ob_size) {
        PyObject **items =
            is_list ? ((PyListObject *)over->source)->ob_item : &ITEM(over->source, 0);
        return Py_NewRef(items[over->position++]);
    }
    cpy_range_iterator *range = (cpy_range_iterator *)iterator;
    if (Py_IS_TYPE(iterator, &PyRangeIter_Type) && range->left > 1) {
        range->left--;
        range->next += range->step;
        return new_int(range->next - range->step);
    }
    return Py_TYPE(iterator)->tp_iternext(iterator);
}

/* The place of an instance's dict, or null. */
POST_INLINE PyObject **dict_place(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    return type->tp_flags & Py_TPFLAGS_MANAGED_DICT
               ? (PyObject **)((char *)object + CPY_MANAGED_DICT)
           : type->tp_dictoffset == 0 ? NULL
                                      : _PyObject_GetDictPtr(object);
}

/* Where a descriptor for `__slots__` keeps this object's value, or null if it is no such thing. */
POST_INLINE PyObject **slot_place(PyObject *descriptor, PyObject *object) {
    if (!Py_IS_TYPE(descriptor, &PyMemberDescr_Type)) {
        return NULL;
    }
    const PyMemberDef *member = ((cpy_descriptor *)descriptor)->definition;
    return member->type == Py_T_OBJECT_EX && member->flags == 0 &&
                   PyObject_TypeCheck(object, ((cpy_descriptor *)descriptor)->owner)
               ? (PyObject **)((char *)object + member->offset)
               : NULL;
}

/* Unless `is_unbound` is null, a method may be left unbound, which that then says. */
POST_INLINE PyObject *attribute(PyObject *object, PyObject *name, bool *is_unbound) {
    PyTypeObject *type = Py_TYPE(object);
    if (type->tp_getattro == PyObject_GenericGetAttr || type == &PyModule_Type) {
        PyObject *inherited = cpy_cached_lookup(type, name), **place;
        if (inherited == NULL || Py_TYPE(inherited)->tp_descr_set == NULL) {
            place = dict_place(object);
            place = place == NULL || *place == NULL ? NULL : cpy_find_name(*place, name);
            if (place != NULL && place != CPY_UNSURE) {
                return Py_NewRef(*place);
            }
            if (place == NULL && inherited != NULL && is_unbound != NULL &&
                PyType_HasFeature(Py_TYPE(inherited), Py_TPFLAGS_METHOD_DESCRIPTOR)) {
                *is_unbound = true;
                return Py_NewRef(inherited);
            }
        } else if ((place = slot_place(inherited, object)) != NULL && *place != NULL) {
            return Py_NewRef(*place);
        }
    }
    return PyObject_GetAttr(object, name);
}

POST_INLINE int assign_attribute(PyObject *object, PyObject *name, PyObject *value) {
    if (Py_TYPE(object)->tp_setattro == PyObject_GenericSetAttr) {
        PyObject *inherited = cpy_cached_lookup(Py_TYPE(object), name), **place;
        if (inherited != NULL && Py_TYPE(inherited)->tp_descr_set != NULL) {
            place = slot_place(inherited, object);
        } else if ((place = dict_place(object)) != NULL) {
            PyDictObject *dict = (PyDictObject *)*place;
            place = dict == NULL || dict->ma_watchers != 0 ? NULL : cpy_find_name(*place, name);
        }
        if (place != NULL && place != CPY_UNSURE) {
            Py_XSETREF(*place, Py_NewRef(value));
            return 0;
        }
    }
    return PyObject_SetAttr(object, name, value);
}

POST_INLINE PyObject *global(cpy_frame *frame, PyObject *name) {
    PyObject *globals = frame->base.f_globals, *builtins = frame->function->builtins;
    PyObject **place = cpy_find_name(globals, name);
    if (place == NULL && PyDict_CheckExact(globals) && PyDict_CheckExact(builtins)) {
        place = cpy_find_name(builtins, name);
    }
    return place != NULL && place != CPY_UNSURE ? Py_NewRef(*place) : cpy_load_global(frame, name);
}

/* Borrowed: the `__init__` of a class whose call does nothing else of its own, or null. */
POST_INLINE PyObject *sole_initializer(PyObject *callable) {
    PyTypeObject *type = (PyTypeObject *)callable;
    if (Py_TYPE(callable)->tp_call != PyType_Type.tp_call ||
        type->tp_new != PyBaseObject_Type.tp_new || (type->tp_flags & Py_TPFLAGS_IS_ABSTRACT)) {
        return NULL;
    }
    PyObject *init = cpy_cached_lookup(type, CPY_NAME("__init__"));
    return init != NULL && PyFunction_Check(init) ? init : NULL;
}

/* The commonest calls of C. False if this is not one. */
POST_INLINE bool call_directly(PyObject *callable, PyObject **args, Py_ssize_t count,
                               PyObject **result) {
    const PyMethodDef *method;
    PyObject *self;
    if (PyCFunction_CheckExact(callable)) {
        method = ((PyCFunctionObject *)callable)->m_ml;
        self = ((PyCFunctionObject *)callable)->m_self;
    } else if (Py_IS_TYPE(callable, &PyMethodDescr_Type) && count != 0 &&
               Py_IS_TYPE(args[0], ((cpy_descriptor *)callable)->owner)) {
        method = ((cpy_descriptor *)callable)->definition;
        self = *args++;
        count--;
    } else if (callable == (PyObject *)&PyType_Type && count == 1) {
        *result = PyObject_Type(args[0]);
        return true;
    } else {
        return false;
    }
    if (method->ml_flags == METH_FASTCALL) {
        *result = ((_PyCFunctionFast)(void (*)(void))method->ml_meth)(self, args, count);
    } else if (count <= 1 && method->ml_flags == (count == 1 ? METH_O : METH_NOARGS)) {
        *result = method->ml_meth(self, count == 1 ? args[0] : NULL);
    } else {
        return false;
    }
    if (POST_UNLIKELY((*result == NULL) != (cpy_raised != NULL))) {
        *result = cpy_checked_result(callable, *result);
    }
    return true;
}

/* The word before `args` is spare. */
static PyObject *call(PyObject *callable, PyObject **args, Py_ssize_t count, PyObject *names) {
    PyObject *direct;
    if (names == NULL && call_directly(callable, args, count, &direct)) {
        return direct;
    }
    PyObject *init = sole_initializer(callable);
    if (init == NULL) {
        return PyObject_Vectorcall(callable, args, (size_t)count | PY_VECTORCALL_ARGUMENTS_OFFSET,
                                   names);
    }
    PyObject *self = ((PyTypeObject *)callable)->tp_alloc((PyTypeObject *)callable, 0);
    if (self == NULL) {
        return NULL;
    }
    PyObject *displaced = args[-1];
    args[-1] = self;
    PyObject *result = cpy_function_call(init, args - 1, (size_t)count + 1, names);
    args[-1] = displaced;
    if (result != Py_None) {
        if (result != NULL) {
            PyErr_Format(PyExc_TypeError, "__init__() should return None, not '%.200s'",
                         cpy_type_name(result));
            Py_DECREF(result);
        }
        Py_CLEAR(self);
    }
    return self;
}

#endif
