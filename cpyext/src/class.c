/* Making a class by calling `type`. */
#include "classes.h"

/* What the instances have beyond those of the base. */
typedef struct {
    PyObject *names; /* a sorted list of the slots, mangled */
    bool has_dict, has_weakrefs;
} instance_layout;

static PyObject *mangled(const char *class_name, PyObject *name) {
    const char *text = PyUnicode_AsUTF8(name);
    class_name += strspn(class_name, "_");
    if (text == NULL || strncmp(text, "__", 2) != 0 || strcmp(text + strlen(text) - 2, "__") == 0 ||
        *class_name == 0) {
        return text == NULL ? NULL : PyUnicode_InternFromString(text);
    }
    PyObject *result = PyUnicode_FromFormat("_%s%s", class_name, text);
    PyUnicode_InternInPlace(&result);
    return result;
}

static int add_slot(instance_layout *layout, const char *class_name, PyTypeObject *base,
                    PyObject *dict, PyObject *name) {
    if (!PyUnicode_Check(name)) {
        return cpy_fail(PyExc_TypeError, "__slots__ items must be strings, not '%.200s'",
                        cpy_type_name(name));
    }
    if (!PyUnicode_IsIdentifier(name)) {
        return cpy_fail(PyExc_TypeError, "__slots__ must be identifiers");
    }
    if (base->tp_itemsize != 0) {
        return cpy_fail(PyExc_TypeError, "nonempty __slots__ not supported for subtype of '%s'",
                        base->tp_name);
    }
    if (_PyUnicode_EqualToASCIIString(name, "__dict__")) {
        bool had = layout->has_dict || base->tp_dictoffset != 0;
        layout->has_dict = true;
        return had ? cpy_fail(PyExc_TypeError, "__dict__ slot disallowed: we already got one") : 0;
    }
    if (_PyUnicode_EqualToASCIIString(name, "__weakref__")) {
        bool had = layout->has_weakrefs || base->tp_weaklistoffset != 0;
        layout->has_weakrefs = true;
        return had ? cpy_fail(PyExc_TypeError, "__weakref__ slot disallowed: we already got one")
                   : 0;
    }
    if ((name = mangled(class_name, name)) != NULL && PyDict_GetItem(dict, name) != NULL &&
        name != CPY_NAME("__qualname__") && name != CPY_NAME("__classcell__")) {
        return cpy_fail(PyExc_ValueError, "%R in __slots__ conflicts with class variable", name);
    }
    return name == NULL ? -1 : PyList_Append(layout->names, name);
}

static int plan_layout(instance_layout *layout, const char *name, PyObject *bases,
                       PyTypeObject *base, PyObject *dict) {
    PyObject *slots = PyDict_GetItemString(dict, "__slots__");
    layout->has_dict = layout->has_weakrefs = slots == NULL;
    slots = slots == NULL            ? PyTuple_New(0)
            : PyUnicode_Check(slots) ? PyTuple_Pack(1, slots)
                                     : PySequence_Tuple(slots);
    int status = slots == NULL || (layout->names = PyList_New(0)) == NULL ? -1 : 0;
    for (Py_ssize_t index = 0; status == 0 && index < Py_SIZE(slots); index++) {
        status = add_slot(layout, name, base, dict, PyTuple_GET_ITEM(slots, index));
    }
    Py_XDECREF(slots);
    for (Py_ssize_t index = 0; index < Py_SIZE(bases); index++) {
        PyTypeObject *other = (PyTypeObject *)PyTuple_GET_ITEM(bases, index);
        layout->has_dict |= other->tp_dictoffset != 0;
        layout->has_weakrefs |= other->tp_weaklistoffset != 0;
    }
    layout->has_dict &= base->tp_dictoffset == 0;
    layout->has_weakrefs &= base->tp_weaklistoffset == 0 && base->tp_itemsize == 0;
    return status < 0 ? -1 : PyList_Sort(layout->names);
}

static PyObject *get_weakrefs(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_or_none(*(PyObject **)((char *)self + Py_TYPE(self)->tp_weaklistoffset));
}

static int set_dict(PyObject *self, PyObject *value, void *context) {
    if (value == NULL) {
        Py_CLEAR(*_PyObject_GetDictPtr(self));
    }
    return value == NULL ? 0 : PyObject_GenericSetDict(self, value, context);
}

static void apply_layout(PyTypeObject *type, instance_layout layout) {
    static PyGetSetDef dict_only[] = {{"__dict__", PyObject_GenericGetDict, set_dict, NULL, NULL},
                                      {0}};
    static PyGetSetDef both[] = {{"__dict__", PyObject_GenericGetDict, set_dict, NULL, NULL},
                                 CPY_GETTER("__weakref__", get_weakrefs),
                                 {0}};
    type->tp_flags |= Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC |
                      (layout.has_dict ? Py_TPFLAGS_MANAGED_DICT : 0) |
                      (layout.has_weakrefs ? Py_TPFLAGS_MANAGED_WEAKREF : 0);
    type->tp_getset = layout.has_weakrefs ? both + !layout.has_dict
                      : layout.has_dict   ? dict_only
                                          : NULL;
    type->tp_members = PyHeapType_GET_MEMBERS(type);
    type->tp_basicsize = type->tp_base->tp_basicsize;
    for (Py_ssize_t index = 0; index < Py_SIZE(layout.names); index++) {
        Py_ssize_t offset = (Py_ssize_t)_Py_SIZE_ROUND_UP(type->tp_basicsize, SIZEOF_VOID_P);
        type->tp_members[index] =
            (PyMemberDef){PyUnicode_AsUTF8(PyList_GET_ITEM(layout.names, index)), Py_T_OBJECT_EX,
                          offset, 0, NULL};
        type->tp_basicsize = offset + SIZEOF_VOID_P;
    }
    type->tp_alloc = PyType_GenericAlloc;
    type->tp_free = PyObject_GC_Del;
    type->tp_traverse = cpy_instance_traverse;
    type->tp_clear = cpy_instance_clear;
}

/* Three methods are given the class without being declared so. */
static int store_entry(PyObject *dict, PyObject *key, const char *name, PyObject *value) {
    bool is_function = cpy_interpreter != NULL && Py_IS_TYPE(value, cpy_interpreter->function);
    PyTypeObject *wrapper =
        !is_function                   ? NULL
        : strcmp(name, "__new__") == 0 ? &PyStaticMethod_Type
        : strcmp(name, "__init_subclass__") == 0 || strcmp(name, "__class_getitem__") == 0
            ? &PyClassMethod_Type
            : NULL;
    value = wrapper == NULL ? Py_NewRef(value) : PyObject_CallOneArg((PyObject *)wrapper, value);
    int status = value == NULL ? -1 : PyDict_SetItem(dict, key, value);
    Py_XDECREF(value);
    return status;
}

/* Copies the body, less the entries that are instructions to `type`. */
static int fill_in(PyHeapTypeObject *heap, PyObject *body) {
    PyObject *dict = heap->ht_type.tp_dict, *key, *value;
    for (Py_ssize_t position = 0; PyDict_Next(body, &position, &key, &value);) {
        const char *name =
            PyUnicode_Check(key) && PyUnicode_IS_ASCII(key) ? PyUnicode_AsUTF8(key) : "";
        /* With no interpreter, the type keeps them for good. */
        cpy_mark_lasting(key);
        cpy_mark_lasting(value);
        if (strcmp(name, "__qualname__") == 0) {
            if (!PyUnicode_Check(value)) {
                return cpy_fail(PyExc_TypeError, "type __qualname__ must be a str, not %s",
                                cpy_type_name(value));
            }
            Py_SETREF(heap->ht_qualname, Py_NewRef(value));
        } else if (strcmp(name, "__classcell__") == 0 && PyCell_Check(value)) {
            PyCell_Set(value, (PyObject *)heap);
        } else if (strcmp(name, "__classdictcell__") == 0 && PyCell_Check(value)) {
            PyCell_Set(value, dict);
        } else if (store_entry(dict, key, name, value) < 0) {
            return -1;
        }
    }
    if (PyDict_GetItemString(dict, "__eq__") != NULL &&
        PyDict_SetDefault(dict, CPY_NAME("__hash__"), Py_None) == NULL) {
        return -1;
    }
    /* It is the caller's module. With no frame, the caller is the program. */
    PyObject *globals = PyEval_GetGlobals();
    PyObject *module =
        globals == NULL ? CPY_NAME("__main__") : PyDict_GetItemString(globals, "__name__");
    return module != NULL && PyDict_SetDefault(dict, CPY_NAME("__module__"), module) == NULL ? -1
                                                                                             : 0;
}

static PyTypeObject *build(PyTypeObject *metaclass, const char *name, PyObject *bases,
                           PyTypeObject *base, PyObject *body) {
    instance_layout layout = {NULL, false, false};
    PyHeapTypeObject *heap = plan_layout(&layout, name, bases, base, body) < 0
                                 ? NULL
                                 : cpy_allocate_type(metaclass, name, bases, Py_SIZE(layout.names));
    PyTypeObject *type = (PyTypeObject *)heap;
    if (heap != NULL) {
        apply_layout(type, layout);
        Py_SETREF(heap->ht_name, PyUnicode_InternFromString(name));
        Py_SETREF(heap->ht_qualname, heap->ht_name);
    }
    Py_XDECREF(layout.names);
    if (heap == NULL || heap->ht_name == NULL || fill_in(heap, body) < 0 ||
        PyType_Ready(type) < 0) {
        Py_XDECREF(type);
        return NULL;
    }
    cpy_update_slots(type);
    return type;
}

static int announce_names(PyTypeObject *type) {
    PyObject *entries = PyDict_Copy(type->tp_dict), *key, *value;
    for (Py_ssize_t position = 0;
         entries != NULL && PyDict_Next(entries, &position, &key, &value);) {
        if (cpy_status(cpy_call_special(value, CPY_NAME("__set_name__"),
                                        (PyObject *[]){(PyObject *)type, key}, 2)) < 0 &&
            PyErr_Occurred()) {
            PyObject *error = PyErr_GetRaisedException();
            cpy_was_found(PyObject_CallMethod(
                error, "add_note", "N",
                PyUnicode_FromFormat(
                    "Error calling __set_name__ on '%.100s' instance %R in '%.100s'",
                    cpy_type_name(value), key, type->tp_name)));
            PyErr_SetRaisedException(error);
            Py_CLEAR(entries);
        }
    }
    return cpy_status(entries);
}

static int announce_subclass(PyTypeObject *type, PyObject *kwargs) {
    for (Py_ssize_t index = 1; index < Py_SIZE(type->tp_mro); index++) {
        PyObject *hook = PyDict_GetItemString(
            ((PyTypeObject *)PyTuple_GET_ITEM(type->tp_mro, index))->tp_dict, "__init_subclass__");
        if (hook != NULL) {
            if ((hook = cpy_bind(hook, NULL, type)) != NULL) {
                Py_SETREF(hook, PyObject_VectorcallDict(hook, NULL, 0, kwargs));
            }
            return cpy_status(hook);
        }
    }
    return _PyArg_NoKeywords("object.__init_subclass__", kwargs) ? 0 : -1;
}

static PyObject *class_new(PyTypeObject *metaclass, PyObject *args, PyObject *kwargs) {
    PyObject *name, *bases, *body;
    if (!PyArg_ParseTuple(args, "UO!O!:type.__new__", &name, &PyTuple_Type, &bases, &PyDict_Type,
                          &body)) {
        return NULL;
    }
    for (Py_ssize_t index = 0; index < Py_SIZE(bases); index++) {
        PyObject *base = PyTuple_GET_ITEM(bases, index);
        if (!PyType_Check(base) && cpy_was_found(cpy_get_attribute(base, "__mro_entries__"))) {
            return PyErr_Format(
                PyExc_TypeError,
                "type() doesn't support MRO entry resolution; use types.new_class()");
        }
    }
    PyTypeObject *winner = metaclass,
                 *base = Py_SIZE(bases) == 0 ? &PyBaseObject_Type : cpy_best_base(bases, &winner);
    const char *text = base == NULL ? NULL : PyUnicode_AsUTF8(name);
    if (text == NULL) {
        return NULL;
    }
    if (winner != metaclass && winner->tp_new != cpy_type_new && winner->tp_new != NULL) {
        return winner->tp_new(winner, args, kwargs);
    }
    if (PyUnicode_FindChar(name, 0, 0, PY_SSIZE_T_MAX, 1) >= 0) {
        return PyErr_Format(PyExc_ValueError, "type name must not contain null characters");
    }
    cpy_begin_lasting();
    PyTypeObject *type = build(winner, text, bases, base, body);
    cpy_end_lasting();
    if (type != NULL && (announce_names(type) < 0 || announce_subclass(type, kwargs) < 0)) {
        Py_CLEAR(type);
    }
    return (PyObject *)type;
}

void cpy_link_classes(void) {
    cpy_late.class_new = class_new;
    cpy_late.reorder = cpy_reorder;
    cpy_late.update_slots = cpy_update_slots;
}
