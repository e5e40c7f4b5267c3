/* `re.Match`. */
#include "sre.h"

#define MATCH(object) ((sre_match *)(object))
#define PATTERN_OF(match) ((sre_pattern *)MATCH(match)->pattern)

PyObject *sre_group(PyObject *self, Py_ssize_t group, PyObject *absent) {
    const Py_ssize_t *ends = MATCH(self)->marks + 2 * group;
    return ends[0] < 0 ? Py_NewRef(absent) : sre_part(MATCH(self)->subject, ends[0], ends[1]);
}

/* -1 on an error. A null key is the whole match. */
static Py_ssize_t number_of(PyObject *self, PyObject *key) {
    PyObject *number = key == NULL || PyIndex_Check(key)
                           ? key
                           : PyDict_GetItemWithError(PATTERN_OF(self)->numbers, key);
    Py_ssize_t group = key == NULL ? 0 : number == NULL ? -1 : PyNumber_AsSsize_t(number, NULL);
    return (size_t)group <= (size_t)PATTERN_OF(self)->groups ? group
           : PyErr_Occurred() ? -1
                              : cpy_fail(PyExc_IndexError, "no such group");
}

static PyObject *match_item(PyObject *self, PyObject *key) {
    Py_ssize_t group = number_of(self, key);
    return group < 0 ? NULL : sre_group(self, group, Py_None);
}

static PyObject *match_group(PyObject *self, PyObject *const *keys, Py_ssize_t count) {
    if (count <= 1) {
        return match_item(self, count == 0 ? NULL : keys[0]);
    }
    PyObject *parts = PyTuple_New(count);
    for (Py_ssize_t index = 0; parts != NULL && index < count; index++) {
        if ((ITEM(parts, index) = match_item(self, keys[index])) == NULL) {
            Py_CLEAR(parts);
        }
    }
    return parts;
}

PyObject *sre_groups(PyObject *self, PyObject *absent) {
    PyObject *parts = PyTuple_New(PATTERN_OF(self)->groups);
    for (Py_ssize_t index = 0; parts != NULL && index < COUNT(parts); index++) {
        if ((ITEM(parts, index) = sre_group(self, index + 1, absent)) == NULL) {
            Py_CLEAR(parts);
        }
    }
    return parts;
}

static PyObject *match_groups(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *absent = Py_None;
    return cpy_parse_named(args, kwargs, "|O:groups", CPY_KEYWORDS("default"), &absent)
               ? sre_groups(self, absent)
               : NULL;
}

static PyObject *match_groupdict(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *absent = Py_None, *name, *number;
    PyObject *parts =
        cpy_parse_named(args, kwargs, "|O:groupdict", CPY_KEYWORDS("default"), &absent)
            ? PyDict_New()
            : NULL;
    for (Py_ssize_t at = 0;
         parts != NULL && PyDict_Next(PATTERN_OF(self)->numbers, &at, &name, &number);) {
        PyObject *part = sre_group(self, cpy_short_value(number), absent);
        if (part == NULL || PyDict_SetItem(parts, name, part) < 0) {
            Py_CLEAR(parts);
        }
        Py_XDECREF(part);
    }
    return parts;
}

static PyObject *span_of(const Py_ssize_t *ends) {
    return cpy_pair(PyLong_FromSsize_t(ends[0]), PyLong_FromSsize_t(ends[1]));
}

#define DEFINE_PLACE(name, result)                                                                 \
    static PyObject *match_##name(PyObject *self, PyObject *const *args, Py_ssize_t count) {       \
        Py_ssize_t group = _PyArg_CheckPositional(#name, count, 0, 1)                              \
                               ? number_of(self, count == 0 ? NULL : args[0])                      \
                               : -1;                                                               \
        const Py_ssize_t *ends = MATCH(self)->marks + 2 * Py_MAX(group, 0);                        \
        return group < 0 ? NULL : (result);                                                        \
    }

DEFINE_PLACE(start, PyLong_FromSsize_t(ends[0]))
DEFINE_PLACE(end, PyLong_FromSsize_t(ends[1]))
DEFINE_PLACE(span, span_of(ends))

PyObject *sre_template(PyObject *pattern, PyObject *text) {
    PyObject *plain = PyUnicode_Check(text) ? PyUnicode_FromObject(text)
                      : PyObject_CheckBuffer(text)
                          ? PyBytes_FromObject(text)
                          : PyErr_Format(PyExc_TypeError,
                                         "decoding to str: need a bytes-like object, %.80s found",
                                         cpy_type_name(text));
    return cpy_call_python("re", "_compile_template", "ON", pattern, plain);
}

PyObject *sre_join(PyObject *subject, PyObject *parts) {
    return parts == NULL || PyUnicode_Check(subject)
               ? cpy_apply(PyUnicode_Join, PyUnicode_New(0, 0), parts)
               : cpy_apply(_PyBytes_Join, PyBytes_FromString(""), parts);
}

PyObject *sre_expand(PyObject *self, PyObject *template) {
    if (COUNT(template) == 1) {
        return Py_NewRef(ITEM(template, 0));
    }
    PyObject *parts = PyList_New(0);
    for (Py_ssize_t index = 0; index < COUNT(template); index++) {
        PyObject *part = index % 2 == 0
                             ? Py_NewRef(ITEM(template, index))
                             : sre_group(self, cpy_short_value(ITEM(template, index)), Py_None);
        if (part != Py_None) {
            cpy_append_owned(&parts, part);
        }
    }
    return sre_join(MATCH(self)->subject, parts);
}

static PyObject *match_expand(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *text;
    return cpy_parse_named(args, kwargs, "O:expand", CPY_KEYWORDS("template"), &text)
               ? cpy_apply(sre_expand, Py_NewRef(self), sre_template(MATCH(self)->pattern, text))
               : NULL;
}

static PyObject *last_index(PyObject *self, void *Py_UNUSED(context)) {
    return MATCH(self)->last_group <= 0 ? Py_None : PyLong_FromSsize_t(MATCH(self)->last_group);
}

static PyObject *last_name(PyObject *self, void *Py_UNUSED(context)) {
    return Py_NewRef(ITEM(PATTERN_OF(self)->names, Py_MAX(MATCH(self)->last_group, 0)));
}

static PyObject *all_spans(PyObject *self, void *Py_UNUSED(context)) {
    PyObject *spans = PyList_New(0);
    for (Py_ssize_t index = 0; index < Py_SIZE(self); index += 2) {
        cpy_append_owned(&spans, span_of(MATCH(self)->marks + index));
    }
    return cpy_then(spans, PyList_AsTuple);
}

static PyObject *match_repr(PyObject *self) {
    PyObject *whole = sre_group(self, 0, Py_None);
    Py_XSETREF(whole, whole == NULL ? NULL
                                    : PyUnicode_FromFormat(
                                          "<re.Match object; span=(%zd, %zd), match=%.50R>",
                                          MATCH(self)->marks[0], MATCH(self)->marks[1], whole));
    return whole;
}

static void match_dealloc(PyObject *self) {
    Py_DECREF(MATCH(self)->pattern);
    Py_DECREF(MATCH(self)->subject);
    cpy_free_object(self);
}

static PyMethodDef methods[] = {
    CPY_METHOD("__copy__", cpy_self, METH_NOARGS),
    CPY_METHOD("__deepcopy__", cpy_self, METH_O),
    CPY_METHOD("end", match_end, METH_FASTCALL),
    CPY_METHOD("expand", match_expand, METH_WITH_KEYWORDS),
    CPY_METHOD("group", match_group, METH_FASTCALL),
    CPY_METHOD("groupdict", match_groupdict, METH_WITH_KEYWORDS),
    CPY_METHOD("groups", match_groups, METH_WITH_KEYWORDS),
    CPY_METHOD("span", match_span, METH_FASTCALL),
    CPY_METHOD("start", match_start, METH_FASTCALL),
    CPY_CLASS_GETITEM,
    {0},
};
static PyMemberDef members[] = {
    CPY_FIELD("re", sre_match, pattern, Py_READONLY),
    CPY_FIELD("string", sre_match, subject, Py_READONLY),
    {"pos", Py_T_PYSSIZET, offsetof(sre_match, start), Py_READONLY, NULL},
    {"endpos", Py_T_PYSSIZET, offsetof(sre_match, end), Py_READONLY, NULL},
    {0},
};
static PyGetSetDef getset[] = {CPY_GETTER("lastgroup", last_name),
                               CPY_GETTER("lastindex", last_index),
                               CPY_GETTER("regs", all_spans),
                               {0}};
static PyMappingMethods as_mapping = {.mp_subscript = match_item};

PyTypeObject sre_match_type = {
    CPY_TYPE("re.Match", sizeof(sre_match), 0),
    .tp_itemsize = sizeof(Py_ssize_t),
    .tp_dealloc = match_dealloc,
    .tp_repr = match_repr,
    .tp_as_mapping = &as_mapping,
    .tp_methods = methods,
    .tp_members = members,
    .tp_getset = getset,
};
