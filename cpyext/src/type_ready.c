/* Making a type ready: its bases, its dict and the slots that it inherits. */
#include "classes.h"

static PyTypeObject *type_at(PyObject *types, Py_ssize_t index) {
    return (PyTypeObject *)PyTuple_GET_ITEM(types, index);
}

/* The orders that C3 merges: each base's own, then the list of bases. */
static PyObject *order_at(PyObject *bases, Py_ssize_t index) {
    return index < Py_SIZE(bases) ? type_at(bases, index)->tp_mro : bases;
}

static bool is_in_a_tail(PyTypeObject *candidate, PyObject *bases, const Py_ssize_t *heads) {
    for (Py_ssize_t index = 0; index <= Py_SIZE(bases); index++) {
        PyObject *order = order_at(bases, index);
        for (Py_ssize_t at = heads[index] + 1; at < Py_SIZE(order); at++) {
            if (type_at(order, at) == candidate) {
                return true;
            }
        }
    }
    return false;
}

static int refuse_order(PyObject *bases, const Py_ssize_t *heads) {
    PyObject *names = PyUnicode_New(0, 0);
    for (Py_ssize_t index = 0; names != NULL && index < Py_SIZE(bases); index++) {
        PyObject *order = order_at(bases, index);
        if (heads[index] < Py_SIZE(order)) {
            Py_SETREF(names, PyUnicode_FromFormat("%U%s %s", names,
                                                  PyUnicode_GET_LENGTH(names) == 0 ? "" : ",",
                                                  _PyType_Name(type_at(order, heads[index]))));
        }
    }
    if (names != NULL) {
        PyErr_Format(PyExc_TypeError,
                     "Cannot create a consistent method resolution\norder (MRO) for bases%U",
                     names);
        Py_DECREF(names);
    }
    return -1;
}

static int merge_orders(PyObject *result, PyObject *bases, Py_ssize_t *heads) {
    for (;;) {
        PyTypeObject *next = NULL;
        bool remaining = false;
        for (Py_ssize_t index = 0; next == NULL && index <= Py_SIZE(bases); index++) {
            PyObject *order = order_at(bases, index);
            if (heads[index] < Py_SIZE(order)) {
                remaining = true;
                next = type_at(order, heads[index]);
                next = is_in_a_tail(next, bases, heads) ? NULL : next;
            }
        }
        if (next == NULL) {
            return remaining ? refuse_order(bases, heads) : 0;
        }
        if (PyList_Append(result, (PyObject *)next) < 0) {
            return -1;
        }
        for (Py_ssize_t index = 0; index <= Py_SIZE(bases); index++) {
            PyObject *order = order_at(bases, index);
            heads[index] += heads[index] < Py_SIZE(order) && type_at(order, heads[index]) == next;
        }
    }
}

PyObject *cpy_linearize(PyTypeObject *type) {
    Py_ssize_t *heads = PyMem_Calloc((size_t)Py_SIZE(type->tp_bases) + 1, sizeof *heads);
    PyObject *order = heads == NULL ? PyErr_NoMemory() : PyList_New(0), *result = NULL;
    if (order != NULL && PyList_Append(order, (PyObject *)type) == 0 &&
        merge_orders(order, type->tp_bases, heads) == 0) {
        result = PyList_AsTuple(order);
    }
    PyMem_Free(heads);
    Py_XDECREF(order);
    return result;
}

static int ready_bases(PyTypeObject *type) {
    if (type->tp_base == NULL && type != &PyBaseObject_Type) {
        type->tp_base = &PyBaseObject_Type;
    }
    if (type->tp_bases == NULL &&
        (type->tp_bases = PyTuple_Pack(type->tp_base != NULL, type->tp_base)) == NULL) {
        return -1;
    }
    for (Py_ssize_t index = 0; index < Py_SIZE(type->tp_bases); index++) {
        if (PyType_Ready(type_at(type->tp_bases, index)) < 0) {
            return -1;
        }
        for (Py_ssize_t earlier = 0; earlier < index; earlier++) {
            if (type_at(type->tp_bases, earlier) == type_at(type->tp_bases, index)) {
                return cpy_fail(PyExc_TypeError, "duplicate base class %s",
                                _PyType_Name(type_at(type->tp_bases, index)));
            }
        }
    }
    if (Py_TYPE(type) == NULL) {
        Py_SET_TYPE(type, Py_TYPE(type->tp_base));
    }
    if ((type->tp_mro = cpy_linearize(type)) == NULL) {
        return -1;
    }
    return cpy_late.reorder == NULL ? 0 : cpy_late.reorder(type);
}

/* Takes over `value`. */
static int define(PyTypeObject *type, const char *name, PyObject *value, bool replace) {
    PyObject *key = value == NULL ? NULL : PyUnicode_InternFromString(name);
    int status = key == NULL ? -1
                 : replace   ? PyDict_SetItem(type->tp_dict, key, value)
                 : PyDict_SetDefault(type->tp_dict, key, value) == NULL ? -1
                                                                        : 0;
    Py_XDECREF(value);
    return status;
}

static PyObject *new_method(PyTypeObject *type, PyMethodDef *method) {
    if ((method->ml_flags & METH_CLASS) && (method->ml_flags & METH_STATIC)) {
        return PyErr_Format(PyExc_ValueError, "method cannot be both class and static");
    }
    return (method->ml_flags & METH_CLASS)    ? PyDescr_NewClassMethod(type, method)
           : (method->ml_flags & METH_STATIC) ? PyCFunction_New(method, (PyObject *)type)
                                              : PyDescr_NewMethod(type, method);
}

int cpy_define_methods(PyTypeObject *type) {
    int status = 0;
    for (PyMethodDef *each = type->tp_methods; status == 0 && each != NULL && each->ml_name != NULL;
         each++) {
        status = define(type, each->ml_name, new_method(type, each), each->ml_flags & METH_COEXIST);
    }
    return status;
}

int cpy_define_getsets(PyTypeObject *type, PyGetSetDef *each) {
    int status = 0;
    for (; status == 0 && each != NULL && each->name != NULL; each++) {
        status = define(type, each->name, PyDescr_NewGetSet(type, each), false);
    }
    return status;
}

static int fill_dict(PyTypeObject *type) {
    if (type->tp_dict == NULL && (type->tp_dict = PyDict_New()) == NULL) {
        return -1;
    }
    cpy_mark_type_dict(type->tp_dict);
    int status = cpy_add_slot_wrappers(type);
    status = status < 0 ? -1 : cpy_define_methods(type);
    for (PyMemberDef *each = type->tp_members; status == 0 && each != NULL && each->name != NULL;
         each++) {
        status = define(type, each->name, PyDescr_NewMember(type, each), false);
    }
    return status < 0 || cpy_define_getsets(type, type->tp_getset) < 0
               ? -1
               : define(type, "__doc__", cpy_doc_text(_PyType_Name(type), type->tp_doc), false);
}

#define INHERIT(field) (type->field = type->field ? type->field : base->field)

/* What goes with the instance's memory comes from the one base that lays it out. */
static void inherit_layout(PyTypeObject *type, PyTypeObject *base) {
    enum { SUBCLASS_FLAGS_SHIFT = 24 };
    type->tp_flags |= base->tp_flags & (0xFFUL << SUBCLASS_FLAGS_SHIFT | Py_TPFLAGS_ITEMS_AT_END |
                                        Py_TPFLAGS_PREHEADER);
    if (!PyType_IS_GC(type) && PyType_IS_GC(base) && type->tp_traverse == NULL &&
        type->tp_clear == NULL) {
        type->tp_flags |= Py_TPFLAGS_HAVE_GC;
        INHERIT(tp_traverse);
        INHERIT(tp_clear);
    }
    INHERIT(_lineage);
    INHERIT(tp_basicsize);
    INHERIT(tp_itemsize);
    INHERIT(tp_weaklistoffset);
    INHERIT(tp_dictoffset);
    INHERIT(tp_vectorcall_offset);
    INHERIT(tp_dealloc);
    INHERIT(tp_alloc);
    if (type->tp_free == NULL && base->tp_free == PyObject_Free &&
        PyType_HasFeature(type, Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_PREHEADER)) {
        type->tp_free = PyObject_GC_Del;
    }
    INHERIT(tp_free);
    if (PyType_HasFeature(type, Py_TPFLAGS_MANAGED_DICT)) {
        type->tp_dictoffset = -1;
    }
    if (PyType_HasFeature(type, Py_TPFLAGS_MANAGED_WEAKREF)) {
        type->tp_weaklistoffset = CPY_MANAGED_WEAKREFS;
    }
    /* A static type does not get the constructor of `object`. */
    if (base != &PyBaseObject_Type || PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE)) {
        INHERIT(tp_new);
    }
}

/* With several bases, a slot comes from the first that defines it rather than inherits it. */
#define INHERIT_DEFINED(field)                                                                     \
    (void)((base->tp_base == NULL || base->field != base->tp_base->field) && INHERIT(field))

static void inherit_behaviour(PyTypeObject *type, PyTypeObject *base) {
    if (type->tp_getattr == NULL && type->tp_getattro == NULL) {
        INHERIT(tp_getattr);
        INHERIT(tp_getattro);
    }
    if (type->tp_setattr == NULL && type->tp_setattro == NULL) {
        INHERIT(tp_setattr);
        INHERIT(tp_setattro);
    }
    if (type->tp_richcompare == NULL && type->tp_hash == NULL) {
        INHERIT(tp_richcompare);
        INHERIT(tp_hash);
    }
    if (!PyType_HasFeature(type, Py_TPFLAGS_SEQUENCE | Py_TPFLAGS_MAPPING)) {
        type->tp_flags |= base->tp_flags & (Py_TPFLAGS_SEQUENCE | Py_TPFLAGS_MAPPING);
    }
    if (type->tp_call == NULL) {
        type->tp_flags |= base->tp_flags & Py_TPFLAGS_HAVE_VECTORCALL;
    }
    INHERIT_DEFINED(tp_call);
    INHERIT_DEFINED(tp_repr);
    INHERIT_DEFINED(tp_str);
    INHERIT_DEFINED(tp_iter);
    INHERIT_DEFINED(tp_iternext);
    INHERIT_DEFINED(tp_descr_get);
    if (type->tp_descr_get != NULL && type->tp_descr_get == base->tp_descr_get &&
        PyType_HasFeature(type, Py_TPFLAGS_IMMUTABLETYPE)) {
        type->tp_flags |= base->tp_flags & Py_TPFLAGS_METHOD_DESCRIPTOR;
    }
    INHERIT_DEFINED(tp_descr_set);
    INHERIT_DEFINED(tp_init);
    INHERIT_DEFINED(tp_is_gc);
    INHERIT_DEFINED(tp_finalize);
    cpy_inherit_table_slots(type, base);
}

/* `tp_subclasses` is a list that does not own its items. */
int cpy_join_bases(PyTypeObject *type) {
    for (Py_ssize_t index = 0; index < Py_SIZE(type->tp_bases); index++) {
        void **subclasses = &type_at(type->tp_bases, index)->tp_subclasses;
        if ((*subclasses == NULL && (*subclasses = PyList_New(0)) == NULL) ||
            PyList_Append(*subclasses, (PyObject *)type) < 0) {
            return -1;
        }
        PyObject_GC_UnTrack(*subclasses);
        Py_DECREF(type);
    }
    return 0;
}

static int make_ready(PyTypeObject *type) {
    if (type->tp_name == NULL) {
        return cpy_fail(PyExc_SystemError, "Type does not define the tp_name field.");
    }
    if (PyType_HasFeature(type, Py_TPFLAGS_DISALLOW_INSTANTIATION)) {
        type->tp_new = NULL;
    }
    if (!PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE)) {
        type->tp_flags |= Py_TPFLAGS_IMMUTABLETYPE;
        Py_REFCNT(type) = _Py_IMMORTAL_REFCNT;
    }
    if (ready_bases(type) < 0 || fill_dict(type) < 0) {
        return -1;
    }
    PyTypeObject *base = type->tp_base;
    if (base == NULL) {
        return 0;
    }
    inherit_layout(type, base);
    for (Py_ssize_t index = 1; index < Py_SIZE(type->tp_mro); index++) {
        inherit_behaviour(type, type_at(type->tp_mro, index));
    }
    INHERIT(tp_as_async);
    INHERIT(tp_as_number);
    INHERIT(tp_as_sequence);
    INHERIT(tp_as_mapping);
    INHERIT(tp_as_buffer);
    if (PyType_HasFeature(type, Py_TPFLAGS_DISALLOW_INSTANTIATION)) {
        type->tp_new = NULL;
    }
    if (type->tp_hash == NULL) {
        type->tp_hash = PyObject_HashNotImplemented;
        if (define(type, "__hash__", Py_None, false) < 0) {
            return -1;
        }
    }
    return cpy_join_bases(type);
}

int PyType_Ready(PyTypeObject *type) {
    if (type->tp_flags & (Py_TPFLAGS_READY | Py_TPFLAGS_READYING)) {
        return 0;
    }
    type->tp_flags |= Py_TPFLAGS_READYING;
    cpy_begin_lasting();
    int status = make_ready(type);
    cpy_end_lasting();
    type->tp_flags ^= Py_TPFLAGS_READYING | (status == 0 ? Py_TPFLAGS_READY : 0);
    if (status < 0) {
        Py_CLEAR(type->tp_mro);
    }
    return status;
}
