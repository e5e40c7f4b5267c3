/* `enum`: Enum, IntEnum, Flag and IntFlag, by a `class` statement or by a call. Cython makes one
 * for each `cpdef enum`. A class keeps its members by name in `_member_map_`, and by value in
 * `_value2member_map_`. */
#include "stand_in.h"

static PyObject *enum_class, *flag_class;

static PyObject *table(PyObject *class, const char *name) {
    return PyDict_GetItemString(((PyTypeObject *)class)->tp_dict, name);
}
static PyObject *by_name(PyObject *class) { return table(class, "_member_map_"); }
static PyObject *by_value(PyObject *class) { return table(class, "_value2member_map_"); }
static bool is_flag(PyObject *class) {
    return flag_class != NULL &&
           PyType_IsSubtype((PyTypeObject *)class, (PyTypeObject *)flag_class);
}
static PyObject *name_of(PyObject *member) { return PyObject_GetAttrString(member, "_name_"); }
static PyObject *value_of(PyObject *member) { return PyObject_GetAttrString(member, "_value_"); }

/* Borrowed: a member lasts. A second name for a value is an alias. */
static PyObject *define(PyObject *class, PyObject *name, PyObject *value) {
    PyObject *member = PyDict_GetItemWithError(by_value(class), value);
    if (member != NULL || PyErr_Occurred()) {
        return member;
    }
    PyTypeObject *type = (PyTypeObject *)class, *base = type;
    while (PyType_HasFeature(base, Py_TPFLAGS_HEAPTYPE)) {
        base = base->tp_base;
    }
    cpy_begin_lasting();
    PyObject *args = PyTuple_Pack(base != &PyBaseObject_Type, value);
    member = args == NULL ? NULL : base->tp_new(type, args, NULL);
    value = member != NULL && PyLong_CheckExact(value) ? PyNumber_Add(value, Py_False)
                                                       : Py_NewRef(value);
    bool failed = member == NULL || value == NULL ||
                  PyObject_SetAttrString(member, "_name_", name) < 0 ||
                  PyObject_SetAttrString(member, "_value_", value) < 0 ||
                  PyDict_SetItem(by_value(class), value, member) < 0;
    cpy_end_lasting();
    Py_XDECREF(args);
    Py_XDECREF(value);
    Py_XDECREF(member);
    return failed ? NULL : member;
}

static PyTypeObject auto_type = {CPY_TYPE("enum.auto", sizeof(PyObject), 0),
                                 .tp_new = PyType_GenericNew};

static bool names_a_member(PyObject *name, PyObject *value) {
    Py_ssize_t length = PyUnicode_Check(name) ? PyUnicode_GET_LENGTH(name) : 0;
    return length > 0 && Py_TYPE(value)->tp_descr_get == NULL &&
           !(PyUnicode_READ_CHAR(name, 0) == '_' && PyUnicode_READ_CHAR(name, length - 1) == '_');
}

static int define_members(PyObject *class, PyObject *names) {
    PyObject *name, *given;
    long long last = 0;
    for (Py_ssize_t position = 0; PyDict_Next(names, &position, &name, &given);) {
        if (!names_a_member(name, given)) {
            continue;
        }
        long long next = !is_flag(class) ? last + 1
                         : last <= 0     ? 1
                                         : 2LL << post_log2((uint64_t)last);
        PyObject *value =
            Py_IS_TYPE(given, &auto_type) ? PyLong_FromLongLong(next) : Py_NewRef(given);
        PyObject *member = value == NULL ? NULL : define(class, name, value);
        if (member == NULL || PyDict_SetItem(by_name(class), name, member) < 0 ||
            PyType_Type.tp_setattro(class, name, member) < 0) {
            return -1;
        }
        last = PyLong_Check(value) ? PyLong_AsLongLongAndOverflow(value, &(int){0}) : last;
        Py_DECREF(value);
    }
    return 0;
}

static PyObject *class_new(PyTypeObject *metaclass, PyObject *args, PyObject *kwargs) {
    PyObject *name, *bases, *names;
    if (!PyArg_ParseTuple(args, "OOO!", &name, &bases, &PyDict_Type, &names)) {
        return NULL;
    }
    cpy_begin_lasting();
    PyObject *all = cpy_apply(PyNumber_Or, Py_NewRef(names),
                              Py_BuildValue("{s{}s{}}", "_member_map_", "_value2member_map_"));
    PyObject *own_args = Py_BuildValue("OON", name, bases, all);
    PyObject *class = own_args == NULL ? NULL : PyType_Type.tp_new(metaclass, own_args, kwargs);
    int status = class == NULL ? -1 : define_members(class, names);
    cpy_end_lasting();
    Py_XDECREF(own_args);
    return status < 0 ? NULL : class;
}

/* `Enum("Name", names)`, where those are a str, names, pairs or a dict. */
static PyObject *derive(PyObject *base, PyObject *name, PyObject *listed, PyObject *module) {
    PyObject *items = PyDict_Check(listed) ? PyDict_Items(listed)
                      : !PyUnicode_Check(listed)
                          ? PySequence_List(listed)
                          : PyObject_CallMethod(listed, "replace", "ss", ",", " ");
    if (items != NULL && PyUnicode_Check(items)) {
        Py_SETREF(items, PyUnicode_Split(items, NULL, -1));
    }
    for (Py_ssize_t index = 0; items != NULL && index < Py_SIZE(items); index++) {
        PyObject *item = PyList_GET_ITEM(items, index);
        if (PyUnicode_Check(item) &&
            PyList_SetItem(items, index,
                           Py_BuildValue("ON", item, PyType_GenericAlloc(&auto_type, 0))) < 0) {
            Py_CLEAR(items);
        }
    }
    cpy_append_owned(&items, Py_BuildValue("sO", "__module__", module));
    return PyObject_CallFunction((PyObject *)Py_TYPE(base), "O(O)N", name, base,
                                 PyObject_CallFunction((PyObject *)&PyDict_Type, "N", items));
}

/* The members without aliases. Those of a flag are its single bits. */
static PyObject *listed_members(PyObject *class) {
    PyObject *members = PyList_New(0), *value, *member;
    for (Py_ssize_t position = 0;
         members != NULL && PyDict_Next(by_value(class), &position, &value, &member);) {
        unsigned long long bits = is_flag(class) ? PyLong_AsUnsignedLongLongMask(value) : 1;
        PyObject *name = name_of(member);
        if (name == NULL ||
            (bits != 0 && (bits & (bits - 1)) == 0 &&
             PyDict_GetItem(by_name(class), name) != NULL && PyList_Append(members, member) < 0)) {
            Py_CLEAR(members);
        }
        Py_XDECREF(name);
    }
    return members;
}

/* A flag that has no name of its own. Only an IntFlag may have bits that no member has. */
static PyObject *combination(PyObject *class, PyObject *value) {
    unsigned long long left = PyLong_AsUnsignedLongLong(value);
    PyObject *members = PyErr_Occurred() ? NULL : listed_members(class), *name = Py_None;
    if (members == NULL) {
        return NULL;
    }
    cpy_begin_lasting();
    for (Py_ssize_t index = 0; name != NULL && index < Py_SIZE(members); index++) {
        PyObject *bit = value_of(PyList_GET_ITEM(members, index)),
                 *part = name_of(PyList_GET_ITEM(members, index));
        if (bit != NULL && part != NULL && (left & PyLong_AsUnsignedLongLongMask(bit)) != 0) {
            left &= ~PyLong_AsUnsignedLongLongMask(bit);
            Py_SETREF(name, name == Py_None ? Py_NewRef(part)
                                            : PyUnicode_FromFormat("%S|%S", name, part));
        }
        Py_XDECREF(bit);
        Py_XDECREF(part);
    }
    if (name != NULL && name != Py_None && left != 0) {
        Py_SETREF(name, PyUnicode_FromFormat("%S|%llu", name, left));
    }
    cpy_end_lasting();
    bool is_valid = left == 0 || PyType_HasFeature((PyTypeObject *)class, Py_TPFLAGS_LONG_SUBCLASS);
    PyObject *member = name != NULL && is_valid ? define(class, name, value) : NULL;
    Py_DECREF(members);
    Py_XDECREF(name);
    return member;
}

static PyObject *member_for(PyObject *class, PyObject *value) {
    PyObject *member =
        Py_IS_TYPE(value, (PyTypeObject *)class) ? value : PyDict_GetItem(by_value(class), value);
    member = member == NULL && is_flag(class) && PyLong_Check(value) ? combination(class, value)
                                                                     : member;
    return member != NULL || PyErr_Occurred()
               ? Py_XNewRef(member)
               : PyErr_Format(PyExc_ValueError, "%R is not a valid %s", value,
                              _PyType_Name((PyTypeObject *)class));
}

static PyObject *class_call(PyObject *class, PyObject *args, PyObject *kwargs) {
    PyObject *value, *names = NULL, *module = Py_None, *qualname;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|O$OO",
                                     CPY_KEYWORDS("value", "names", "module", "qualname"), &value,
                                     &names, &module, &qualname)) {
        return NULL;
    }
    cpy_begin_lasting();
    PyObject *derived = names == NULL ? NULL : derive(class, value, names, module);
    cpy_end_lasting();
    return names == NULL ? member_for(class, value) : derived;
}

static PyObject *class_iter(PyObject *class) {
    PyObject *members = listed_members(class);
    Py_XSETREF(members, members == NULL ? NULL : PyObject_GetIter(members));
    return members;
}

static Py_ssize_t class_length(PyObject *class) {
    PyObject *members = listed_members(class);
    Py_ssize_t count = members == NULL ? -1 : Py_SIZE(members);
    Py_XDECREF(members);
    return count;
}

static int class_bool(PyObject *Py_UNUSED(class)) { return 1; }
static int class_contains(PyObject *class, PyObject *value) {
    return Py_IS_TYPE(value, (PyTypeObject *)class) ? 1 : PyDict_Contains(by_value(class), value);
}
static PyObject *class_subscript(PyObject *class, PyObject *name) {
    return PyObject_GetItem(by_name(class), name);
}
static PyObject *class_members(PyObject *class, void *Py_UNUSED(context)) {
    return PyDictProxy_New(by_name(class));
}
static PyObject *class_repr(PyObject *class) {
    return PyUnicode_FromFormat("<%s '%s'>", is_flag(class) ? "flag" : "enum",
                                _PyType_Name((PyTypeObject *)class));
}

static PyNumberMethods class_as_number = {.nb_bool = class_bool};
static PySequenceMethods class_as_sequence = {.sq_length = class_length,
                                              .sq_contains = class_contains};
static PyMappingMethods class_as_mapping = {.mp_subscript = class_subscript};
static PyGetSetDef class_getset[] = {CPY_GETTER("__members__", class_members), {0}};

static PyTypeObject metaclass = {
    PyVarObject_HEAD_INIT(&PyType_Type, 0).tp_name = "enum.EnumType",
    .tp_repr = class_repr,
    .tp_as_number = &class_as_number,
    .tp_as_sequence = &class_as_sequence,
    .tp_as_mapping = &class_as_mapping,
    .tp_call = class_call,
    .tp_flags = Py_TPFLAGS_BASETYPE,
    .tp_iter = class_iter,
    .tp_getset = class_getset,
    .tp_base = &PyType_Type,
    .tp_new = class_new,
};

/* The formats take the class's name, the member's unless it has none, and its value. */
static PyObject *describe(PyObject *self, const char *named, const char *nameless) {
    PyObject *name = name_of(self), *value = name == NULL ? NULL : value_of(self);
    PyObject *text = value == NULL ? NULL
                                   : PyUnicode_FromFormat(name == Py_None ? nameless : named,
                                                          _PyType_Name(Py_TYPE(self)),
                                                          name == Py_None ? value : name, value);
    Py_XDECREF(name);
    Py_XDECREF(value);
    return text;
}

static PyObject *member_repr(PyObject *self, PyObject *Py_UNUSED(args)) {
    return describe(self, "<%s.%S: %R>", "<%s: %R>");
}
static PyObject *member_str(PyObject *self, PyObject *Py_UNUSED(args)) {
    return describe(self, "%s.%S", "%s(%R)");
}
static PyObject *member_format(PyObject *self, PyObject *spec) {
    return cpy_apply(PyObject_Format, PyObject_Str(self), Py_NewRef(spec));
}
static PyObject *member_name(PyObject *Py_UNUSED(module), PyObject *member) {
    return name_of(member);
}
static PyObject *member_value(PyObject *Py_UNUSED(module), PyObject *member) {
    return value_of(member);
}
static PyObject *value_str(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyObject_CallFunction((PyObject *)&PyUnicode_Type, "N", value_of(self));
}
static PyObject *value_format(PyObject *self, PyObject *spec) {
    return cpy_apply(PyObject_Format, value_of(self), Py_NewRef(spec));
}
static PyObject *flag_bool(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyObject_CallFunction((PyObject *)&PyBool_Type, "N", value_of(self));
}

static PyObject *combine(PyObject *self, PyObject *other, binaryfunc apply) {
    bool is_alike = Py_TYPE(other) == Py_TYPE(self);
    if (!is_alike && !(PyLong_Check(self) && PyLong_Check(other))) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    return cpy_apply(
        member_for, (PyObject *)Py_TYPE(self),
        cpy_apply(apply, value_of(self), is_alike ? value_of(other) : PyNumber_Long(other)));
}

static PyObject *flag_or(PyObject *self, PyObject *other) {
    return combine(self, other, PyNumber_Or);
}
static PyObject *flag_and(PyObject *self, PyObject *other) {
    return combine(self, other, PyNumber_And);
}
static PyObject *flag_xor(PyObject *self, PyObject *other) {
    return combine(self, other, PyNumber_Xor);
}
static PyObject *flag_contains(PyObject *self, PyObject *other) {
    PyObject *common = PyNumber_And(self, other);
    Py_XSETREF(common, common == NULL ? NULL : PyObject_RichCompare(common, other, Py_EQ));
    return common;
}

#define PRINTING(str, format)                                                                      \
    CPY_METHOD("__repr__", member_repr, METH_NOARGS), CPY_METHOD("__str__", str, METH_NOARGS),     \
        CPY_METHOD("__format__", format, METH_O)
#define COMBINING                                                                                  \
    CPY_METHOD("__or__", flag_or, METH_O), CPY_METHOD("__and__", flag_and, METH_O),                \
        CPY_METHOD("__xor__", flag_xor, METH_O), CPY_METHOD("__ror__", flag_or, METH_O),           \
        CPY_METHOD("__rand__", flag_and, METH_O), CPY_METHOD("__rxor__", flag_xor, METH_O)

static PyMethodDef enum_methods[] = {PRINTING(member_str, member_format),
                                     CPY_METHOD("__copy__", cpy_self, METH_NOARGS),
                                     CPY_METHOD("__deepcopy__", cpy_self, METH_O),
                                     {0}};
static PyMethodDef flag_methods[] = {COMBINING,
                                     CPY_METHOD("__bool__", flag_bool, METH_NOARGS),
                                     CPY_METHOD("__contains__", flag_contains, METH_O),
                                     {0}};
static PyMethodDef mixed_methods[] = {PRINTING(value_str, value_format), {0}};
static PyMethodDef int_flag_methods[] = {PRINTING(value_str, value_format), COMBINING, {0}};

/* Members have a dict, which this base gives them. */
static PyObject *member_base(void) {
    static PyMethodDef name = CPY_METHOD("name", member_name, METH_O),
                       value = CPY_METHOD("value", member_value, METH_O);
    PyObject *property = (PyObject *)&PyProperty_Type;
    return PyObject_CallFunction(
        (PyObject *)&PyType_Type, "s(){sssNsN}", "Member", "__module__", "enum", "name",
        PyObject_CallFunction(property, "N", PyCFunction_New(&name, NULL)), "value",
        PyObject_CallFunction(property, "N", PyCFunction_New(&value, NULL)));
}

static PyObject *new_class(const char *name, PyObject *bases, PyMethodDef *methods) {
    return cpy_class((PyObject *)&metaclass, "enum", name, bases, methods);
}

PyObject *cpy_init_enum(void) {
    static PyMethodDef functions[] = {CPY_METHOD("unique", cpy_identity, METH_O), {0}};
    PyObject *module =
        cpy_with_types(cpy_stand_in("enum", functions), CPY_TYPES(&metaclass, &auto_type));
    if (module == NULL ||
        (enum_class = new_class("Enum", Py_BuildValue("(N)", member_base()), enum_methods)) ==
            NULL ||
        (flag_class = new_class("Flag", PyTuple_Pack(1, enum_class), flag_methods)) == NULL) {
        return NULL;
    }
    return cpy_with_names(
        module,
        Py_BuildValue(
            "{sOsOsOsNsNsN}", "EnumMeta", &metaclass, "Enum", enum_class, "Flag", flag_class,
            "IntEnum",
            new_class("IntEnum", PyTuple_Pack(2, &PyLong_Type, enum_class), mixed_methods),
            "StrEnum",
            new_class("StrEnum", PyTuple_Pack(2, &PyUnicode_Type, enum_class), mixed_methods),
            "IntFlag",
            new_class("IntFlag", PyTuple_Pack(2, &PyLong_Type, flag_class), int_flag_methods)));
}
