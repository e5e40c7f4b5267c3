/* The evaluator's short ways through the commonest operations. Each answers as the API would. */
#ifndef CPY_EVALUATOR_SHORTCUTS_H
#define CPY_EVALUATOR_SHORTCUTS_H

#include "interpreter.h"
#include "opcodes.h"

POST_INLINE bool is_short(PyObject *object) {
    return PyLong_CheckExact(object) && PyUnstable_Long_IsCompact((PyLongObject *)object);
}

/* An operand that only the stack holds may become the result. */
POST_INLINE PyObject *new_float(double value, PyObject *a, PyObject *b) {
    PyObject *spare = Py_REFCNT(a) == 1 && PyFloat_CheckExact(a)   ? a
                      : Py_REFCNT(b) == 1 && PyFloat_CheckExact(b) ? b
                                                                   : NULL;
    if (spare == NULL) {
        return PyFloat_FromDouble(value);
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
    if (is_short(a) && is_short(b)) {
        int64_t x = cpy_short_value(a), y = cpy_short_value(b);
        switch (plain) {
        case NB_ADD:
            return PyLong_FromLongLong(x + y);
        case NB_SUBTRACT:
            return PyLong_FromLongLong(x - y);
        case NB_MULTIPLY:
            return PyLong_FromLongLong(x * y);
        case NB_AND:
            return PyLong_FromLongLong(x & y);
        case NB_OR:
            return PyLong_FromLongLong(x | y);
        case NB_XOR:
            return PyLong_FromLongLong(x ^ y);
        case NB_FLOOR_DIVIDE:
        case NB_REMAINDER:
            if (x >= 0 && y > 0) {
                uint32_t top = (uint32_t)x, bottom = (uint32_t)y;
                return PyLong_FromLongLong(plain == NB_REMAINDER ? top % bottom : top / bottom);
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
    return PyObject_GetItem(container, key);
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

/* The word before `args` is spare. */
static PyObject *call(PyObject *callable, PyObject **args, Py_ssize_t count, PyObject *names) {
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
