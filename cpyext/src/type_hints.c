/* `list[int]` and `int | None`. */
#include "internal.h"

typedef struct {
    PyObject ob_base;
    PyObject *origin; /* null in a union */
    PyObject *args;
    PyObject *star; /* True in `*tuple[int]`, or else null */
    PyObject *weak_references;
} hint;

#define HINT(object) ((hint *)(object))

/* Takes over `args`, which may be null. */
static PyObject *new_hint(PyTypeObject *type, PyObject *origin, PyObject *args) {
    PyObject *self = args == NULL ? NULL : type->tp_alloc(type, 0);
    if (self != NULL) {
        HINT(self)->origin = Py_XNewRef(origin);
        HINT(self)->args = Py_NewRef(args);
    }
    Py_XDECREF(args);
    return self;
}

static PyObject *as_tuple(PyObject *args) {
    return PyTuple_Check(args) ? Py_NewRef(args) : PyTuple_Pack(1, args);
}

PyObject *Py_GenericAlias(PyObject *origin, PyObject *args) {
    return new_hint(&Py_GenericAliasType, origin, as_tuple(args));
}

static PyObject *alias_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *origin, *given;
    return _PyArg_NoKeywords("GenericAlias", kwargs) &&
                   PyArg_UnpackTuple(args, "GenericAlias", 2, 2, &origin, &given)
               ? new_hint(type, origin, as_tuple(given))
               : NULL;
}

static PyObject *spell_all(PyObject *items, const char *separator, bool in_union);

static PyObject *spell(PyObject *item, bool in_union) {
    if (PyList_CheckExact(item)) {
        PyObject *text = spell_all(item, ", ", false);
        Py_XSETREF(text, text == NULL ? NULL : PyUnicode_FromFormat("[%U]", text));
        return text;
    }
    if (item != Py_Ellipsis && !PyType_Check(item) && cpy_interpreter != NULL) {
        return cpy_interpreter->call("_postc.aliases", "spell", "(O)", item);
    }
    return item == Py_Ellipsis                             ? CPY_NAME("...")
           : in_union && item == (PyObject *)&_PyNone_Type ? CPY_NAME("None")
           : PyType_Check(item) ? cpy_full_type_name((PyTypeObject *)item)
                                : PyObject_Repr(item);
}

static PyObject *spell_all(PyObject *items, const char *separator, bool in_union) {
    post_writer writer;
    post_writer_start(&writer);
    bool succeeded = !Py_EnterRecursiveCall(" while getting the repr of an object");
    for (Py_ssize_t index = 0; succeeded && index < Py_SIZE(items); index++) {
        post_writer_text(&writer, index == 0 ? "" : separator);
        succeeded =
            cpy_write_owned(&writer, spell(PySequence_Fast_GET_ITEM(items, index), in_union));
    }
    return cpy_writer_finish(&writer, succeeded);
}

static PyObject *alias_repr(PyObject *self) {
    PyObject *text = PyUnicode_FromString(HINT(self)->star == NULL ? "" : "*");
    PyUnicode_AppendAndDel(&text, spell(HINT(self)->origin, false));
    PyUnicode_Append(&text, CPY_NAME("["));
    PyUnicode_AppendAndDel(&text, Py_SIZE(HINT(self)->args) == 0
                                      ? CPY_NAME("()")
                                      : spell_all(HINT(self)->args, ", ", false));
    PyUnicode_Append(&text, CPY_NAME("]"));
    return text;
}

/* What equality and the hash go by. */
static PyObject *identity(PyObject *self) {
    return HINT(self)->origin == NULL ? PyFrozenSet_New(HINT(self)->args)
                                      : PyTuple_Pack(HINT(self)->star == NULL ? 2 : 3,
                                                     HINT(self)->origin, HINT(self)->args, Py_True);
}

static Py_hash_t hint_hash(PyObject *self) { return cpy_hash_of(identity(self)); }

static PyObject *hint_compare(PyObject *a, PyObject *b, int op) {
    if ((op != Py_EQ && op != Py_NE) || Py_TYPE(b)->tp_richcompare != hint_compare) {
        return Py_NotImplemented;
    }
    return cpy_compare_owned(identity(a), identity(b), op);
}

static PyObject *alias_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *result = PyObject_Call(HINT(self)->origin, args, kwargs);
    if (result != NULL && PyObject_SetAttrString(result, "__orig_class__", self) < 0) {
        PyErr_Clear();
    }
    return result;
}

static PyObject *alias_getattro(PyObject *self, PyObject *name) {
    static const char *const own[] = {"__class__",
                                      "__origin__",
                                      "__args__",
                                      "__parameters__",
                                      "__mro_entries__",
                                      "__reduce_ex__",
                                      "__reduce__",
                                      "__copy__",
                                      "__deepcopy__",
                                      "__unpacked__",
                                      "__typing_unpacked_tuple_args__"};
    for (size_t index = 0; PyUnicode_Check(name) && index < Py_ARRAY_LENGTH(own); index++) {
        if (_PyUnicode_EqualToASCIIString(name, own[index])) {
            return PyObject_GenericGetAttr(self, name);
        }
    }
    return PyObject_GetAttr(HINT(self)->origin, name);
}

/* Type variables come only with the interpreter. */
static PyObject *hint_item(PyObject *self, PyObject *key) {
    return cpy_interpreter != NULL
               ? cpy_interpreter->call("_postc.aliases", "substitute", "OO", self, key)
               : PyErr_Format(PyExc_TypeError, "%R is not a generic class", self);
}
static PyObject *hint_parameters(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_interpreter != NULL
               ? cpy_interpreter->call("_postc.aliases", "parameters", "(O)", HINT(self)->args)
               : PyTuple_New(0);
}

static PyObject *alias_entries(PyObject *self, PyObject *Py_UNUSED(bases)) {
    return PyTuple_Pack(1, HINT(self)->origin);
}
static PyObject *alias_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    return HINT(self)->star == NULL ? Py_BuildValue("ON", Py_TYPE(self), identity(self))
           : cpy_interpreter == NULL
               ? cpy_not_linked()
               : cpy_interpreter->call("_postc.aliases", "reduce_starred", "(O)", self);
}

static PyObject *alias_iter(PyObject *self) {
    PyObject *starred = Py_GenericAlias(HINT(self)->origin, HINT(self)->args);
    if (starred != NULL) {
        HINT(starred)->star = Py_True;
    }
    return cpy_then(Py_BuildValue("(N)", starred), PyObject_GetIter);
}

static PyObject *alias_is_starred(PyObject *self, void *Py_UNUSED(context)) {
    return cpy_bool(HINT(self)->star != NULL);
}

static PyObject *alias_spread(PyObject *self, void *Py_UNUSED(context)) {
    bool spreads = HINT(self)->star != NULL && HINT(self)->origin == (PyObject *)&PyTuple_Type;
    return spreads ? Py_NewRef(HINT(self)->args) : Py_None;
}

static PyObject *alias_instance_check(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(object)) {
    return PyErr_Format(PyExc_TypeError,
                        "isinstance() argument 2 cannot be a parameterized generic");
}
static PyObject *alias_subclass_check(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(type)) {
    return PyErr_Format(PyExc_TypeError,
                        "issubclass() argument 2 cannot be a parameterized generic");
}
static PyObject *union_instance_check(PyObject *self, PyObject *object) {
    return cpy_bool_or_error(PyObject_IsInstance(object, HINT(self)->args));
}
static PyObject *union_subclass_check(PyObject *self, PyObject *type) {
    return cpy_bool_or_error(PyObject_IsSubclass(type, HINT(self)->args));
}
static PyObject *union_repr(PyObject *self) { return spell_all(HINT(self)->args, " | ", true); }

static PyMethodDef alias_methods[] = {
    CPY_METHOD("__mro_entries__", alias_entries, METH_O),
    CPY_METHOD("__instancecheck__", alias_instance_check, METH_O),
    CPY_METHOD("__subclasscheck__", alias_subclass_check, METH_O),
    CPY_METHOD("__reduce__", alias_reduce, METH_NOARGS),
    {0},
};
static PyMethodDef union_methods[] = {
    CPY_METHOD("__instancecheck__", union_instance_check, METH_O),
    CPY_METHOD("__subclasscheck__", union_subclass_check, METH_O),
    {0},
};
static PyMemberDef members[] = {CPY_FIELD("__origin__", hint, origin, Py_READONLY),
                                CPY_FIELD("__args__", hint, args, Py_READONLY),
                                {0}};
static PyGetSetDef getset[] = {CPY_GETTER("__unpacked__", alias_is_starred),
                               CPY_GETTER("__typing_unpacked_tuple_args__", alias_spread),
                               CPY_GETTER("__parameters__", hint_parameters),
                               {0}};
static PyNumberMethods as_number = {.nb_or = cpy_union_of};
static PyMappingMethods as_mapping = {.mp_subscript = hint_item};

#define HINT_SLOTS                                                                                 \
    CPY_ALL_FIELDS, .tp_as_number = &as_number, .tp_as_mapping = &as_mapping,                      \
        .tp_hash = hint_hash, .tp_richcompare = hint_compare

PyTypeObject Py_GenericAliasType = {
    CPY_TYPE_HEAD("types.GenericAlias", sizeof(hint), Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC),
    HINT_SLOTS,
    .tp_base = &PyBaseObject_Type,
    .tp_weaklistoffset = offsetof(hint, weak_references),
    .tp_repr = alias_repr,
    .tp_call = alias_call,
    .tp_getattro = alias_getattro,
    .tp_methods = alias_methods,
    .tp_members = members,
    .tp_getset = getset,
    .tp_iter = alias_iter,
    .tp_new = alias_new,
};

static PyTypeObject union_type = {
    CPY_TYPE("types.UnionType", sizeof(hint), Py_TPFLAGS_HAVE_GC),
    HINT_SLOTS,
    .tp_repr = union_repr,
    .tp_methods = union_methods,
    .tp_members = members + 1,
    .tp_getset = getset + 2,
};

static bool can_unite(PyObject *object) {
    return object == Py_None || PyType_Check(object) ||
           Py_TYPE(object)->tp_richcompare == hint_compare;
}

static int add_member(PyObject *list, PyObject *member) {
    if (Py_IS_TYPE(member, &union_type)) {
        return cpy_for_each(HINT(member)->args, add_member, list);
    }
    member = member == Py_None ? (PyObject *)&_PyNone_Type : member;
    int present = PySequence_Contains(list, member);
    return present == 0 ? PyList_Append(list, member) : Py_MIN(present, 0);
}

PyObject *cpy_union_of(PyObject *a, PyObject *b) {
    return can_unite(a) && can_unite(b) ? cpy_unite(a, b) : Py_NotImplemented;
}

PyObject *cpy_unite(PyObject *a, PyObject *b) {
    PyObject *list = PyList_New(0);
    if (list != NULL) {
        Py_SETREF(list, add_member(list, a) < 0 || add_member(list, b) < 0 ? NULL
                        : Py_SIZE(list) == 1 ? Py_NewRef(PyList_GET_ITEM(list, 0))
                                             : new_hint(&union_type, NULL, PyList_AsTuple(list)));
    }
    return list;
}
