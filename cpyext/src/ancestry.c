/* Changing a class's ancestors: by its metaclass's `mro`, and by assigning `__bases__`. */
#include "classes.h"

#define TYPE(object) ((PyTypeObject *)(object))

static int check_order(PyTypeObject *type, PyObject *order) {
    if (Py_SIZE(order) == 0) {
        return cpy_fail(PyExc_TypeError, "type MRO must not be empty");
    }
    for (Py_ssize_t index = 0; index < Py_SIZE(order); index++) {
        PyObject *each = PyTuple_GET_ITEM(order, index);
        if (!PyType_Check(each)) {
            return cpy_fail(PyExc_TypeError, "mro() returned a non-class ('%.500s')",
                            cpy_type_name(each));
        }
        if (PyType_Ready(TYPE(each)) < 0) {
            return -1;
        }
        if (TYPE(each) != type && !PyType_IsSubtype(type, cpy_solid_base(TYPE(each)))) {
            return cpy_fail(PyExc_TypeError,
                            "mro() returned base with unsuitable layout ('%.500s')",
                            TYPE(each)->tp_name);
        }
    }
    return 0;
}

int cpy_reorder(PyTypeObject *type) {
    PyObject *name = CPY_NAME("mro");
    if (Py_IS_TYPE(type, &PyType_Type) || !PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE) ||
        cpy_type_lookup(Py_TYPE(type), name) == cpy_type_lookup(&PyType_Type, name)) {
        return 0;
    }
    PyObject *order = cpy_then(cpy_call_special((PyObject *)type, name, NULL, 0), PySequence_Tuple);
    if (order == NULL || check_order(type, order) < 0) {
        Py_XDECREF(order);
        return -1;
    }
    Py_XSETREF(type->tp_mro, order);
    cpy_type_epoch++;
    return 0;
}

/* Of the type and of its subclasses. */
static int renew_orders(PyTypeObject *type) {
    PyObject *order = cpy_linearize(type);
    if (order == NULL) {
        return -1;
    }
    Py_XSETREF(type->tp_mro, order);
    cpy_type_epoch++;
    int status = cpy_reorder(type);
    PyObject *below = type->tp_subclasses;
    for (Py_ssize_t index = 0; status == 0 && below != NULL && index < Py_SIZE(below); index++) {
        status = renew_orders(TYPE(PyList_GET_ITEM(below, index)));
    }
    return status;
}

static int check_bases(PyTypeObject *type, PyObject *bases) {
    if (bases == NULL) {
        return cpy_fail(PyExc_TypeError,
                        "cannot delete '__bases__' attribute of immutable type '%s'",
                        type->tp_name);
    }
    if (!PyTuple_Check(bases) || Py_SIZE(bases) == 0) {
        return cpy_fail(PyExc_TypeError,
                        PyTuple_Check(bases)
                            ? "can only assign non-empty tuple to %s.__bases__, not ()"
                            : "can only assign tuple to %s.__bases__, not %s",
                        type->tp_name, cpy_type_name(bases));
    }
    for (Py_ssize_t index = 0; index < Py_SIZE(bases); index++) {
        PyObject *base = PyTuple_GET_ITEM(bases, index);
        if (!PyType_Check(base)) {
            return cpy_fail(PyExc_TypeError, "%s.__bases__ must be tuple of classes, not '%s'",
                            type->tp_name, cpy_type_name(base));
        }
        if (PyType_IsSubtype(TYPE(base), type)) {
            return cpy_fail(PyExc_TypeError, "a __bases__ item causes an inheritance cycle");
        }
    }
    return 0;
}

void cpy_leave_bases(PyTypeObject *type, PyObject *bases) {
    for (Py_ssize_t index = 0; index < Py_SIZE(bases); index++) {
        PyObject *below = TYPE(PyTuple_GET_ITEM(bases, index))->tp_subclasses;
        PyObject **items = below == NULL ? NULL : ((PyListObject *)below)->ob_item;
        for (Py_ssize_t at = below == NULL ? -1 : Py_SIZE(below) - 1; at >= 0; at--) {
            if (items[at] == (PyObject *)type) {
                Py_SET_SIZE(below, Py_SIZE(below) - 1);
                memmove(items + at, items + at + 1, (size_t)(Py_SIZE(below) - at) * SIZEOF_VOID_P);
            }
        }
    }
}

int cpy_set_bases(PyObject *self, PyObject *bases, void *Py_UNUSED(unused)) {
    PyTypeObject *type = TYPE(self), *metaclass = Py_TYPE(self), *old_base = type->tp_base;
    if (cpy_require_mutable_type(type, "__bases__") < 0 || check_bases(type, bases) < 0) {
        return -1;
    }
    PyTypeObject *base = cpy_best_base(bases, &metaclass);
    if (base == NULL || cpy_require_same_layout(old_base, base, "__bases__") < 0) {
        return -1;
    }
    PyObject *old = type->tp_bases;
    type->tp_bases = Py_NewRef(bases);
    type->tp_base = base;
    if (renew_orders(type) < 0) {
        PyObject *error = PyErr_GetRaisedException();
        if (type->tp_bases != bases) { /* an `mro` has assigned them again, which stands */
            cpy_leave_bases(type, old);
            Py_DECREF(old);
            PyErr_SetRaisedException(error);
            return -1;
        }
        Py_SETREF(type->tp_bases, old);
        type->tp_base = old_base;
        renew_orders(type);
        PyErr_SetRaisedException(error);
        return -1;
    }
    cpy_leave_bases(type, old);
    cpy_leave_bases(type, type->tp_bases); /* an `mro` may have joined them */
    Py_DECREF(old);
    cpy_update_slots(type);
    return cpy_join_bases(type);
}
