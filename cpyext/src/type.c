/* `type`: what a class does as an object. */
#include "internal.h"

static PyHeapTypeObject *as_heap_type(PyTypeObject *type) {
    return PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE) ? (PyHeapTypeObject *)type : NULL;
}

int PyType_IsSubtype(PyTypeObject *type, PyTypeObject *base) {
    if (type->tp_mro != NULL) {
        for (Py_ssize_t index = 0; index < Py_SIZE(type->tp_mro); index++) {
            if (PyTuple_GET_ITEM(type->tp_mro, index) == (PyObject *)base) {
                return 1;
            }
        }
        return 0;
    }
    while (type != NULL && type != base) {
        type = type->tp_base;
    }
    return type != NULL || base == &PyBaseObject_Type;
}

static PyObject *search_bases(PyTypeObject *type, PyObject *name) {
    for (Py_ssize_t index = 0; index < Py_SIZE(type->tp_mro); index++) {
        PyTypeObject *owner = (PyTypeObject *)PyTuple_GET_ITEM(type->tp_mro, index);
        PyObject *found = PyDict_GetItemWithError(owner->tp_dict, name);
        if (found != NULL) {
            return found;
        }
    }
    return NULL;
}

struct cpy_lookup cpy_lookups[CPY_LOOKUPS];

PyObject *cpy_type_lookup(PyTypeObject *type, PyObject *name) {
    struct cpy_lookup *last = cpy_lookup_for(type, name);
    if (POST_LIKELY(last->type == type && last->name == name && last->epoch == cpy_type_epoch)) {
        return last->found;
    }
    if (type->tp_mro == NULL && PyType_Ready(type) < 0) {
        PyErr_Clear();
        return NULL;
    }
    PyObject *found = search_bases(type, name);
    if (_Py_IsImmortal(name)) {
        *last = (struct cpy_lookup){type, name, found, cpy_type_epoch};
    }
    return found;
}

PyObject *_PyType_Lookup(PyTypeObject *type, PyObject *name) {
    cpy_add_builtin_methods();
    return cpy_type_lookup(type, name);
}

void PyType_Modified(PyTypeObject *type) {
    if (type->tp_dict != NULL) {
        cpy_mark_type_dict(type->tp_dict); /* an extension may have replaced it */
    }
    cpy_type_epoch++;
}

unsigned int PyType_ClearCache(void) { return (unsigned int)++cpy_type_epoch; }

void *PyObject_GetItemData(PyObject *object) {
    if (!PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_ITEMS_AT_END)) {
        return PyErr_Format(PyExc_TypeError, "type '%s' does not have Py_TPFLAGS_ITEMS_AT_END",
                            cpy_type_name(object));
    }
    return (char *)object + Py_TYPE(object)->tp_basicsize;
}

unsigned long PyType_GetFlags(PyTypeObject *type) { return type->tp_flags; }

PyObject *PyType_GetDict(PyTypeObject *type) {
    cpy_add_builtin_methods();
    return PyType_Ready(type) < 0 ? NULL : Py_NewRef(type->tp_dict);
}

const char *_PyType_Name(PyTypeObject *type) {
    const char *dot = strrchr(type->tp_name, '.');
    return dot == NULL ? type->tp_name : dot + 1;
}

PyObject *PyType_GetName(PyTypeObject *type) {
    PyHeapTypeObject *heap = as_heap_type(type);
    return heap != NULL ? Py_NewRef(heap->ht_name) : PyUnicode_FromString(_PyType_Name(type));
}

PyObject *PyType_GetQualName(PyTypeObject *type) {
    PyHeapTypeObject *heap = as_heap_type(type);
    return heap != NULL ? Py_NewRef(heap->ht_qualname) : PyType_GetName(type);
}

PyObject *PyType_GetModule(PyTypeObject *type) {
    PyHeapTypeObject *heap = as_heap_type(type);
    if (heap == NULL || heap->ht_module == NULL) {
        return PyErr_Format(PyExc_TypeError, "PyType_GetModule: Type '%s' %s", type->tp_name,
                            heap == NULL ? "is not a heap type" : "has no associated module");
    }
    return heap->ht_module;
}

void *PyType_GetModuleState(PyTypeObject *type) {
    PyObject *module = PyType_GetModule(type);
    return module == NULL ? NULL : PyModule_GetState(module);
}

PyObject *PyType_GetModuleByDef(PyTypeObject *type, PyModuleDef *definition) {
    for (Py_ssize_t index = 0; type->tp_mro != NULL && index < Py_SIZE(type->tp_mro); index++) {
        PyHeapTypeObject *heap =
            as_heap_type((PyTypeObject *)PyTuple_GET_ITEM(type->tp_mro, index));
        if (heap != NULL && heap->ht_module != NULL && PyModule_Check(heap->ht_module) &&
            PyModule_GetDef(heap->ht_module) == definition) {
            return heap->ht_module;
        }
    }
    return PyErr_Format(PyExc_TypeError,
                        "PyType_GetModuleByDef: No superclass of '%s' has the given module",
                        type->tp_name);
}

static PyObject *type_module(PyObject *self, void *Py_UNUSED(context)) {
    PyTypeObject *type = (PyTypeObject *)self;
    if (as_heap_type(type) != NULL) {
        PyObject *module = PyDict_GetItemString(type->tp_dict, "__module__");
        return module != NULL ? Py_NewRef(module)
                              : PyErr_Format(PyExc_AttributeError, "__module__");
    }
    const char *dot = strrchr(type->tp_name, '.');
    return dot == NULL ? PyUnicode_FromString("builtins")
                       : PyUnicode_FromStringAndSize(type->tp_name, dot - type->tp_name);
}

PyObject *cpy_full_type_name(PyTypeObject *type) {
    PyHeapTypeObject *heap = as_heap_type(type);
    PyObject *module = heap == NULL ? NULL : PyDict_GetItemString(type->tp_dict, "__module__");
    if (module == NULL || !PyUnicode_Check(module) ||
        _PyUnicode_EqualToASCIIString(module, "builtins")) {
        return PyUnicode_FromString(type->tp_name);
    }
    return PyUnicode_FromFormat("%U.%U", module, heap->ht_qualname);
}

static PyObject *type_repr(PyObject *self) {
    PyObject *name = cpy_full_type_name((PyTypeObject *)self);
    if (name != NULL) {
        Py_SETREF(name, PyUnicode_FromFormat("<class '%U'>", name));
    }
    return name;
}

static PyObject *type_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyTypeObject *type = (PyTypeObject *)self;
    if (type == &PyType_Type && Py_SIZE(args) == 1) {
        return _PyArg_NoKeywords("type", kwargs) ? PyObject_Type(PyTuple_GET_ITEM(args, 0)) : NULL;
    }
    if (type == &PyType_Type && Py_SIZE(args) != 3) {
        return PyErr_Format(PyExc_TypeError, "type() takes 1 or 3 arguments");
    }
    if (type->tp_new == NULL) {
        return PyErr_Format(PyExc_TypeError, "cannot create '%s' instances", type->tp_name);
    }
    PyObject *object = type->tp_new(type, args, kwargs);
    if (object != NULL && PyObject_TypeCheck(object, type) && Py_TYPE(object)->tp_init != NULL &&
        Py_TYPE(object)->tp_init(object, args, kwargs) < 0) {
        Py_CLEAR(object);
    }
    return object;
}

static int type_init(PyObject *Py_UNUSED(self), PyObject *args, PyObject *Py_UNUSED(kwargs)) {
    return Py_SIZE(args) == 1 || Py_SIZE(args) == 3
               ? 0
               : cpy_fail(PyExc_TypeError, "type.__init__() takes 1 or 3 arguments");
}

PyObject *cpy_type_new(PyTypeObject *metaclass, PyObject *args, PyObject *kwargs) {
    return CPY_LATE(class_new, metaclass, args, kwargs);
}

static PyObject *type_or(PyObject *a, PyObject *b) { return CPY_LATE(union_of, a, b); }

static PyNumberMethods type_as_number = {.nb_or = type_or};

static PyObject *no_type_attribute(PyTypeObject *type, PyObject *name) {
    return PyErr_Format(PyExc_AttributeError, "type object '%.100s' has no attribute '%U'",
                        type->tp_name, name);
}

static PyObject *type_getattro(PyObject *self, PyObject *name) {
    PyTypeObject *type = (PyTypeObject *)self;
    if (cpy_check_attribute_name(name) < 0 || PyType_Ready(type) < 0) {
        return NULL;
    }
    PyObject *of_metaclass = cpy_type_lookup(Py_TYPE(self), name);
    if (of_metaclass == NULL || Py_TYPE(of_metaclass)->tp_descr_set == NULL ||
        Py_TYPE(of_metaclass)->tp_descr_get == NULL) {
        PyObject *own = cpy_type_lookup(type, name);
        if (own != NULL) {
            return cpy_bind(own, NULL, type);
        }
    }
    return of_metaclass == NULL ? no_type_attribute(type, name)
                                : cpy_bind(of_metaclass, self, Py_TYPE(self));
}

int cpy_require_mutable_type(PyTypeObject *type, const char *attribute) {
    return as_heap_type(type) != NULL && !PyType_HasFeature(type, Py_TPFLAGS_IMMUTABLETYPE)
               ? 0
               : cpy_fail(PyExc_TypeError, "cannot set '%s' attribute of immutable type '%s'",
                          attribute, type->tp_name);
}

static int type_setattro(PyObject *self, PyObject *name, PyObject *value) {
    PyTypeObject *type = (PyTypeObject *)self;
    const char *text = cpy_check_attribute_name(name) < 0 ? NULL : PyUnicode_AsUTF8(name);
    if (text == NULL || cpy_require_mutable_type(type, text) < 0) {
        return -1;
    }
    bool is_special = strncmp(text, "__", 2) == 0;
    /* The type keeps the name and its entry for good. */
    PyObject *key = PyUnicode_InternFromString(text);
    cpy_begin_lasting();
    int status = key == NULL ? -1 : PyObject_GenericSetAttr(self, key, value);
    cpy_end_lasting();
    if (status == 0 && is_special && cpy_late.update_slots != NULL) {
        cpy_late.update_slots(type);
    }
    return status;
}

static const char signature_marker[] = ")\n--\n\n";

/* A docstring may start with a signature. Finds its closing bracket. */
static const char *signature_end(const char *name, const char *doc) {
    size_t size = strlen(name);
    if (doc != NULL && strncmp(doc, name, size) == 0 && doc[size] == '(') {
        for (const char *at = doc; *at != 0 && strncmp(at, "\n\n", 2) != 0; at++) {
            if (strncmp(at, signature_marker, sizeof signature_marker - 1) == 0) {
                return at;
            }
        }
    }
    return NULL;
}

PyObject *cpy_doc_text(const char *name, const char *doc) {
    const char *end = signature_end(name, doc);
    doc = end != NULL ? end + sizeof signature_marker - 1 : doc;
    return doc == NULL || *doc == 0 ? Py_None : PyUnicode_FromString(doc);
}

PyObject *cpy_text_signature(const char *name, const char *doc) {
    const char *end = signature_end(name, doc);
    return end == NULL ? Py_None
                       : PyUnicode_FromStringAndSize(doc + strlen(name),
                                                     end + 1 - doc - (Py_ssize_t)strlen(name));
}

static PyObject *type_name(PyObject *self, void *Py_UNUSED(context)) {
    return PyType_GetName((PyTypeObject *)self);
}
static PyObject *type_qualname(PyObject *self, void *Py_UNUSED(context)) {
    return PyType_GetQualName((PyTypeObject *)self);
}

static PyObject *type_mro(PyObject *self, void *Py_UNUSED(context)) {
    PyTypeObject *type = (PyTypeObject *)self;
    return PyType_Ready(type) < 0 ? NULL : Py_NewRef(type->tp_mro);
}

static int set_module(PyObject *self, PyObject *value, void *Py_UNUSED(context)) {
    if (value == NULL) {
        return cpy_fail(PyExc_TypeError,
                        "cannot delete '__module__' attribute of immutable type '%s'",
                        ((PyTypeObject *)self)->tp_name);
    }
    return PyDict_SetItemString(((PyTypeObject *)self)->tp_dict, "__module__", value);
}

/* `which` is "__name__" or "__qualname__". */
static int set_name(PyObject *self, PyObject *value, void *which) {
    PyHeapTypeObject *heap = (PyHeapTypeObject *)self;
    const char *owner = heap->ht_type.tp_name;
    if (cpy_require_mutable_type(&heap->ht_type, which) < 0) {
        return -1;
    }
    if (value == NULL || !PyUnicode_Check(value)) {
        return value == NULL
                   ? cpy_fail(PyExc_TypeError,
                              "cannot delete '%s' attribute of immutable type '%s'", which, owner)
                   : cpy_fail(PyExc_TypeError, "can only assign string to %s.%s, not '%s'", owner,
                              which, cpy_type_name(value));
    }
    const char *text = PyUnicode_AsUTF8(value);
    PyObject *name = text == NULL ? NULL : PyUnicode_InternFromString(text);
    if (name == NULL) {
        return -1;
    }
    bool is_plain = strcmp(which, "__name__") == 0;
    Py_SETREF(*(is_plain ? &heap->ht_name : &heap->ht_qualname), name);
    heap->ht_type.tp_name = is_plain ? PyUnicode_AsUTF8(name) : owner;
    return 0;
}

static PyGetSetDef type_getset[] = {
    {"__name__", type_name, set_name, NULL, "__name__"},
    CPY_GETTER("__mro__", type_mro),
    {"__qualname__", type_qualname, set_name, NULL, "__qualname__"},
    {"__module__", type_module, set_module, NULL, NULL},
    {0},
};

static PyMemberDef type_members[] = {
    CPY_FIELD("__base__", PyTypeObject, tp_base, Py_READONLY),
    {"__basicsize__", Py_T_PYSSIZET, offsetof(PyTypeObject, tp_basicsize), Py_READONLY, NULL},
    {"__itemsize__", Py_T_PYSSIZET, offsetof(PyTypeObject, tp_itemsize), Py_READONLY, NULL},
    {"__dictoffset__", Py_T_PYSSIZET, offsetof(PyTypeObject, tp_dictoffset), Py_READONLY, NULL},
    {"__weakrefoffset__", Py_T_PYSSIZET, offsetof(PyTypeObject, tp_weaklistoffset), Py_READONLY,
     NULL},
    {"__flags__", Py_T_ULONG, offsetof(PyTypeObject, tp_flags), Py_READONLY, NULL},
    {0},
};

PyTypeObject PyType_Type = {
    CPY_TYPE_HEAD("type", sizeof(PyHeapTypeObject),
                  Py_TPFLAGS_BASETYPE | Py_TPFLAGS_TYPE_SUBCLASS | Py_TPFLAGS_HAVE_VECTORCALL |
                      Py_TPFLAGS_ITEMS_AT_END),
    .tp_base = &PyBaseObject_Type,
    .tp_itemsize = sizeof(PyMemberDef),
    .tp_vectorcall_offset = offsetof(PyTypeObject, tp_vectorcall),
    .tp_dictoffset = offsetof(PyTypeObject, tp_dict),
    .tp_weaklistoffset = offsetof(PyTypeObject, tp_weaklist),
    .tp_repr = type_repr,
    .tp_as_number = &type_as_number,
    .tp_call = type_call,
    .tp_getattro = type_getattro,
    .tp_setattro = type_setattro,
    .tp_members = type_members,
    .tp_getset = type_getset,
    .tp_init = type_init,
    .tp_new = cpy_type_new,
};
