/* Types made at run time, and the making of one from a spec. */
#include "classes.h"

static int visit_members(PyObject *self, PyTypeObject *type, visitproc visit, void *arg) {
    int status = 0;
    for (PyMemberDef *each = type->tp_members; each != NULL && each->name != NULL; each++) {
        if (status == 0 && each->type == Py_T_OBJECT_EX && !(each->flags & Py_READONLY)) {
            status = cpy_visit_or_clear((PyObject **)((char *)self + each->offset), visit, arg);
        }
    }
    return status;
}

/* With no `visit`, it clears them. A subtype's own slot may be what called this one. */
int cpy_instance_traverse(PyObject *self, visitproc visit, void *arg) {
    PyTypeObject *type = Py_TYPE(self);
    while (type->tp_traverse != cpy_instance_traverse) {
        type = type->tp_base;
    }
    int status = 0;
    PyTypeObject *base = type;
    for (; base->tp_traverse == cpy_instance_traverse; base = base->tp_base) {
        status = status != 0 ? status : visit_members(self, base, visit, arg);
    }
    if (status == 0 && type->tp_dictoffset != base->tp_dictoffset) {
        status = cpy_visit_or_clear(_PyObject_GetDictPtr(self), visit, arg);
    }
    if (visit == NULL) {
        return base->tp_clear == NULL ? 0 : base->tp_clear(self);
    }
    /* A base that is a heap type visits the instance's class itself, and releases it too. */
    if (status == 0 &&
        (base->tp_traverse == NULL || !PyType_HasFeature(base, Py_TPFLAGS_HEAPTYPE))) {
        status = visit((PyObject *)Py_TYPE(self), arg);
    }
    return status != 0 || base->tp_traverse == NULL ? status : base->tp_traverse(self, visit, arg);
}

int cpy_instance_clear(PyObject *self) { return cpy_instance_traverse(self, NULL, NULL); }

/* False if the object lives on. */
static bool finalize(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    if (type->tp_finalize != NULL && PyObject_CallFinalizerFromDealloc(self) < 0) {
        return false;
    }
    if (type->tp_del != NULL) {
        type->tp_del(self);
    }
    return Py_REFCNT(self) == 0;
}

static void default_dealloc(PyObject *self) {
    if (!finalize(self)) {
        return;
    }
    /* A subtype's own destructor may be what called this one. */
    PyTypeObject *type = Py_TYPE(self);
    while (type->tp_dealloc != default_dealloc) {
        type = type->tp_base;
    }
    if (type->tp_weaklistoffset != 0) {
        PyObject_ClearWeakRefs(self);
    }
    PyTypeObject *base = type;
    for (; base->tp_dealloc == default_dealloc; base = base->tp_base) {
        if (PyType_IS_GC(base)) {
            visit_members(self, base, NULL, NULL);
        }
    }
    if (type->tp_dictoffset != 0 && base->tp_dictoffset <= 0) {
        Py_CLEAR(*_PyObject_GetDictPtr(self));
    }
    PyTypeObject *own = PyType_HasFeature(base, Py_TPFLAGS_HEAPTYPE) ? NULL : Py_TYPE(self);
    base->tp_dealloc(self);
    Py_XDECREF(own);
}

PyTypeObject *cpy_solid_base(PyTypeObject *type) {
    for (PyTypeObject *base; (base = type->tp_base) != NULL; type = base) {
        if (type->tp_basicsize != base->tp_basicsize || type->tp_itemsize != base->tp_itemsize) {
            break;
        }
    }
    return type;
}

PyTypeObject *cpy_best_base(PyObject *bases, PyTypeObject **metaclass) {
    static const char conflict[] = "metaclass conflict: the metaclass of a derived class must be a "
                                   "(non-strict) subclass of the metaclasses of all its bases";
    PyTypeObject *best = NULL;
    const char *problem = NULL;
    for (Py_ssize_t index = 0; problem == NULL && index < Py_SIZE(bases); index++) {
        PyTypeObject *base = (PyTypeObject *)PyTuple_GET_ITEM(bases, index);
        if (Py_TYPE(base) != NULL && !PyType_Check(base)) {
            problem = conflict;
            break;
        }
        if (PyType_Ready(base) < 0) {
            return NULL;
        }
        if (!PyType_HasFeature(base, Py_TPFLAGS_BASETYPE)) {
            PyErr_Format(PyExc_TypeError, "type '%.100s' is not an acceptable base type",
                         base->tp_name);
            return NULL;
        }
        if (best == NULL || !PyType_IsSubtype(cpy_solid_base(best), cpy_solid_base(base))) {
            if (best != NULL && !PyType_IsSubtype(cpy_solid_base(base), cpy_solid_base(best))) {
                problem = "multiple bases have instance lay-out conflict";
            }
            best = base;
        }
        if (PyType_IsSubtype(Py_TYPE(base), *metaclass)) {
            *metaclass = Py_TYPE(base);
        } else if (!PyType_IsSubtype(*metaclass, Py_TYPE(base))) {
            problem = conflict;
        }
    }
    if (problem != NULL) {
        PyErr_SetString(PyExc_TypeError, problem);
        return NULL;
    }
    return best;
}

static char *copy_text(const char *text) {
    char *copy = PyMem_Malloc(strlen(text) + 1);
    return copy == NULL ? (char *)PyErr_NoMemory() : strcpy(copy, text);
}

static void keep_for_good(PyTypeObject *type) {
    /* A chain keeps even a type that is never finished in sight of a leak checker. */
    static PyObject *newest;
    if (!_Py_IsImmortal(type)) {
        cpy_make_immortal((PyObject *)type);
        type->tp_cache = newest;
        newest = (PyObject *)type;
    }
}

PyHeapTypeObject *cpy_allocate_type(PyTypeObject *metaclass, const char *name, PyObject *bases,
                                    Py_ssize_t member_count) {
    bool listed = Py_TYPE(bases) != NULL && PyTuple_Check(bases);
    bases = !listed               ? PyTuple_Pack(1, bases)
            : Py_SIZE(bases) == 0 ? PyTuple_Pack(1, &PyBaseObject_Type)
                                  : Py_NewRef(bases);
    PyTypeObject *base = bases == NULL ? NULL : cpy_best_base(bases, &metaclass);
    PyTypeObject *type =
        base == NULL ? NULL : (PyTypeObject *)PyType_GenericAlloc(metaclass, member_count);
    if (type == NULL) {
        Py_XDECREF(bases);
        return NULL;
    }
    PyHeapTypeObject *heap = (PyHeapTypeObject *)type;
    if (!PyType_IS_GC(&PyType_Type)) {
        keep_for_good(type);
    }
    type->tp_flags = Py_TPFLAGS_HEAPTYPE;
    type->tp_base = base;
    /* The caller's tuple is not meant to last. */
    Py_SETREF(bases, cpy_tuple_from_array(_PyTuple_ITEMS(bases), Py_SIZE(bases)));
    type->tp_bases = bases;
    type->tp_dealloc = default_dealloc;
    type->tp_as_async = &heap->as_async;
    type->tp_as_number = &heap->as_number;
    type->tp_as_mapping = &heap->as_mapping;
    type->tp_as_sequence = &heap->as_sequence;
    type->tp_as_buffer = &heap->as_buffer;
    if (bases == NULL || (type->tp_name = heap->_ht_tpname = copy_text(name)) == NULL ||
        (heap->ht_name = PyUnicode_FromString(_PyType_Name(type))) == NULL ||
        (type->tp_dict = PyDict_New()) == NULL) {
        return NULL;
    }
    heap->ht_qualname = Py_NewRef(heap->ht_name);
    return heap;
}

static Py_ssize_t aligned(Py_ssize_t size) { return (size + POST_GRAIN - 1) & -POST_GRAIN; }

void *PyObject_GetTypeData(PyObject *object, PyTypeObject *type) {
    return (char *)object + aligned(type->tp_base->tp_basicsize);
}

Py_ssize_t PyType_GetTypeDataSize(PyTypeObject *type) {
    return Py_MAX(0, type->tp_basicsize - aligned(type->tp_base->tp_basicsize));
}

static void *spec_slot(PyType_Spec *spec, int number) {
    for (PyType_Slot *slot = spec->slots; slot->slot != 0; slot++) {
        if (slot->slot == number) {
            return slot->pfunc;
        }
    }
    return NULL;
}

/* Three names stand for offsets that a spec has no other way to give. */
static void copy_members(PyTypeObject *type, const PyMemberDef *members) {
    PyMemberDef *copy = type->tp_members =
        (PyMemberDef *)((char *)type + Py_TYPE(type)->tp_basicsize);
    for (; members->name != NULL; members++) {
        PyMemberDef member = *members;
        if (member.flags & Py_RELATIVE_OFFSET) {
            member.flags &= ~Py_RELATIVE_OFFSET;
            member.offset += aligned(type->tp_base->tp_basicsize);
        }
        if (strcmp(member.name, "__dictoffset__") == 0) {
            type->tp_dictoffset = member.offset;
        } else if (strcmp(member.name, "__weaklistoffset__") == 0) {
            type->tp_weaklistoffset = member.offset;
        } else if (strcmp(member.name, "__vectorcalloffset__") == 0) {
            type->tp_vectorcall_offset = member.offset;
        } else {
            *copy++ = member;
        }
    }
}

static int apply_slot(PyTypeObject *type, const PyType_Slot *slot) {
    if (slot->slot < 0 || slot->slot >= CPY_SLOT_COUNT) {
        return cpy_fail(PyExc_RuntimeError, "invalid slot offset");
    }
    if (slot->pfunc == NULL || slot->slot == Py_tp_base || slot->slot == Py_tp_bases) {
        return 0;
    }
    if (slot->slot == Py_tp_members) {
        copy_members(type, slot->pfunc);
    } else if (slot->slot == Py_tp_doc) {
        return (type->tp_doc = copy_text(slot->pfunc)) == NULL ? -1 : 0;
    } else {
        *cpy_slot_address(type, slot->slot) = slot->pfunc;
    }
    return 0;
}

static PyObject *type_from_spec(PyTypeObject *metaclass, PyObject *module, PyType_Spec *spec,
                                PyObject *bases) {
    bases = bases != NULL ? bases : spec_slot(spec, Py_tp_bases);
    bases = bases != NULL ? bases : spec_slot(spec, Py_tp_base);
    PyMemberDef *members = spec_slot(spec, Py_tp_members);
    Py_ssize_t member_count = 0;
    while (members != NULL && members[member_count].name != NULL) {
        member_count++;
    }
    PyHeapTypeObject *heap =
        cpy_allocate_type(metaclass, spec->name,
                          bases != NULL ? bases : (PyObject *)&PyBaseObject_Type, member_count);
    if (heap == NULL) {
        return NULL;
    }
    PyTypeObject *type = &heap->ht_type;
    keep_for_good(type);
    if (metaclass != &PyType_Type && Py_TYPE(type)->tp_new != NULL &&
        Py_TYPE(type)->tp_new != cpy_type_new) {
        return PyErr_Format(PyExc_TypeError, "Metaclasses with custom tp_new are not supported.");
    }
    heap->ht_module = Py_XNewRef(module);
    type->tp_flags |= spec->flags;
    type->tp_basicsize = spec->basicsize >= 0
                             ? spec->basicsize
                             : aligned(type->tp_base->tp_basicsize) + aligned(-spec->basicsize);
    type->tp_itemsize = spec->itemsize;
    for (PyType_Slot *slot = spec->slots; slot->slot != 0; slot++) {
        if (apply_slot(type, slot) < 0) {
            return NULL;
        }
    }
    if (PyType_Ready(type) < 0) {
        return NULL;
    }
    if (type->tp_basicsize < type->tp_base->tp_basicsize) {
        return PyErr_Format(
            PyExc_TypeError, "tp_basicsize for type '%s' (%zd) is too small for base '%s' (%zd)",
            type->tp_name, type->tp_basicsize, type->tp_base->tp_name, type->tp_base->tp_basicsize);
    }
    const char *dot = strrchr(spec->name, '.');
    if (dot != NULL && PyDict_GetItemString(type->tp_dict, "__module__") == NULL) {
        PyObject *name = PyUnicode_FromStringAndSize(spec->name, dot - spec->name);
        int status = name == NULL ? -1 : PyDict_SetItemString(type->tp_dict, "__module__", name);
        Py_XDECREF(name);
        return status < 0 ? NULL : (PyObject *)type;
    }
    return (PyObject *)type;
}

PyObject *PyType_FromMetaclass(PyTypeObject *metaclass, PyObject *module, PyType_Spec *spec,
                               PyObject *bases) {
    cpy_link_classes(); /* special methods may be assigned to it */
    cpy_begin_lasting();
    PyObject *type =
        type_from_spec(metaclass != NULL ? metaclass : &PyType_Type, module, spec, bases);
    cpy_end_lasting();
    return type;
}

PyObject *PyType_FromModuleAndSpec(PyObject *module, PyType_Spec *spec, PyObject *bases) {
    return PyType_FromMetaclass(NULL, module, spec, bases);
}
PyObject *PyType_FromSpecWithBases(PyType_Spec *spec, PyObject *bases) {
    return PyType_FromMetaclass(NULL, NULL, spec, bases);
}
PyObject *PyType_FromSpec(PyType_Spec *spec) {
    return PyType_FromMetaclass(NULL, NULL, spec, NULL);
}
