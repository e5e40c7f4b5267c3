/* `re.Pattern`. */
#include "sre.h"

#define PATTERN(object) ((sre_pattern *)(object))
#define MARKS(match) (((sre_match *)(match))->marks)

/* `format` has the method's name. */
static bool begin(sre_search *search, PyObject *self, PyObject *args, PyObject *kwargs,
                  const char *format) {
    PyObject *subject;
    Py_ssize_t start = 0, end = PY_SSIZE_T_MAX;
    return cpy_parse_named(args, kwargs, format, CPY_KEYWORDS("string", "pos", "endpos"), &subject,
                           &start, &end) &&
           sre_begin(search, self, subject, start, end);
}

#define DEFINE_SEARCH(name, mode)                                                                  \
    static PyObject *pattern_##name(PyObject *self, PyObject *args, PyObject *kwargs) {            \
        sre_search search;                                                                         \
        if (!begin(&search, self, args, kwargs, "O|nn:" #name)) {                                  \
            return NULL;                                                                           \
        }                                                                                          \
        PyObject *match = sre_next(&search, mode);                                                 \
        sre_end(&search);                                                                          \
        return match;                                                                              \
    }

DEFINE_SEARCH(search, 0)
DEFINE_SEARCH(match, POST_RE_ANCHORED)
DEFINE_SEARCH(fullmatch, POST_RE_ANCHORED | POST_RE_WHOLE)

/* Null at the end, and on an error, which drops the list. */
static PyObject *next_for(PyObject **list, sre_search *search) {
    PyObject *match = *list == NULL ? NULL : sre_next(search, 0);
    if (match == NULL) {
        Py_CLEAR(*list);
    }
    return match == Py_None ? NULL : match;
}

static PyObject *pattern_findall(PyObject *self, PyObject *args, PyObject *kwargs) {
    sre_search search;
    if (!begin(&search, self, args, kwargs, "O|nn:findall")) {
        return NULL;
    }
    PyObject *empty = sre_part(search.subject, 0, 0), *all = empty == NULL ? NULL : PyList_New(0);
    for (PyObject *match; (match = next_for(&all, &search)) != NULL; Py_DECREF(match)) {
        Py_ssize_t groups = PATTERN(self)->groups;
        cpy_append_owned(&all,
                         groups > 1 ? sre_groups(match, empty) : sre_group(match, groups, empty));
    }
    Py_XDECREF(empty);
    sre_end(&search);
    return all;
}

static PyObject *pattern_split(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *subject, *match;
    Py_ssize_t most = 0, at = 0;
    sre_search search;
    if (!cpy_parse_named(args, kwargs, "O|n:split", CPY_KEYWORDS("string", "maxsplit"), &subject,
                         &most) ||
        !sre_begin(&search, self, subject, 0, PY_SSIZE_T_MAX)) {
        return NULL;
    }
    PyObject *parts = PyList_New(0);
    for (Py_ssize_t count = 0; (most == 0 || count < most) && (match = next_for(&parts, &search));
         count++) {
        cpy_append_owned(&parts, sre_part(subject, at, MARKS(match)[0]));
        for (Py_ssize_t group = 1; group <= PATTERN(self)->groups; group++) {
            cpy_append_owned(&parts, sre_group(match, group, Py_None));
        }
        at = MARKS(match)[1];
        Py_DECREF(match);
    }
    cpy_append_owned(&parts, parts == NULL ? NULL : sre_part(subject, at, search.end));
    sre_end(&search);
    return parts;
}

/* The callable itself, or else a template. */
static PyObject *as_replacer(PyObject *self, PyObject *given) {
    if (PyCallable_Check(given)) {
        return Py_NewRef(given);
    }
    return PyUnicode_Check(given) && PyUnicode_FindChar(given, '\\', 0, PY_SSIZE_T_MAX, 1) == -1
               ? PyTuple_Pack(1, given)
               : sre_template(self, given);
}

static PyObject *substitute(PyObject *self, PyObject *args, PyObject *kwargs, Py_ssize_t *count) {
    PyObject *replacer, *subject, *match;
    Py_ssize_t most = 0, at = 0;
    sre_search search;
    if (!cpy_parse_named(args, kwargs, "OO|n:sub", CPY_KEYWORDS("repl", "string", "count"),
                         &replacer, &subject, &most) ||
        (replacer = as_replacer(self, replacer)) == NULL) {
        return NULL;
    }
    bool has_begun = sre_begin(&search, self, subject, 0, PY_SSIZE_T_MAX);
    PyObject *parts = has_begun ? PyList_New(0) : NULL;
    for (*count = 0; (most == 0 || *count < most) && (match = next_for(&parts, &search));
         ++*count) {
        if (at != MARKS(match)[0]) {
            cpy_append_owned(&parts, sre_part(subject, at, MARKS(match)[0]));
        }
        PyObject *text = parts == NULL                  ? NULL
                         : PyTuple_CheckExact(replacer) ? sre_expand(match, replacer)
                                                        : PyObject_CallOneArg(replacer, match);
        if (text != Py_None) {
            cpy_append_owned(&parts, text);
        }
        at = MARKS(match)[1];
        Py_DECREF(match);
    }
    cpy_append_owned(&parts, parts == NULL ? NULL : sre_part(subject, at, search.end));
    if (has_begun) {
        sre_end(&search);
    }
    Py_DECREF(replacer);
    return sre_join(subject, parts);
}

static PyObject *pattern_sub(PyObject *self, PyObject *args, PyObject *kwargs) {
    return substitute(self, args, kwargs, &(Py_ssize_t){0});
}

static PyObject *pattern_subn(PyObject *self, PyObject *args, PyObject *kwargs) {
    Py_ssize_t count = 0;
    PyObject *text = substitute(self, args, kwargs, &count);
    return cpy_pair(text, PyLong_FromSsize_t(count));
}

typedef struct {
    PyObject ob_base;
    sre_search search; /* this one owns its pattern and subject */
} scanner;

#define SEARCH(object) (&((scanner *)(object))->search)

static void scanner_dealloc(PyObject *self) {
    sre_end(SEARCH(self));
    Py_DECREF(SEARCH(self)->pattern);
    Py_DECREF(SEARCH(self)->subject);
    cpy_free_object(self);
}

static PyObject *scanner_match(PyObject *self, PyObject *Py_UNUSED(args)) {
    return sre_next(SEARCH(self), POST_RE_ANCHORED);
}
static PyObject *scanner_search(PyObject *self, PyObject *Py_UNUSED(args)) {
    return sre_next(SEARCH(self), 0);
}

static PyMethodDef scanner_methods[] = {CPY_METHOD("match", scanner_match, METH_NOARGS),
                                        CPY_METHOD("search", scanner_search, METH_NOARGS),
                                        {0}};
static PyMemberDef scanner_members[] = {CPY_FIELD("pattern", scanner, search.pattern, Py_READONLY),
                                        {0}};
static PyTypeObject scanner_type = {CPY_TYPE("_sre.SRE_Scanner", sizeof(scanner), 0),
                                    .tp_dealloc = scanner_dealloc, .tp_methods = scanner_methods,
                                    .tp_members = scanner_members};

static PyObject *pattern_scanner(PyObject *self, PyObject *args, PyObject *kwargs) {
    sre_search search;
    if (!begin(&search, self, args, kwargs, "O|nn:finditer")) {
        return NULL;
    }
    PyObject *made = _PyObject_New(&scanner_type);
    if (made == NULL) {
        sre_end(&search);
        return NULL;
    }
    Py_INCREF(search.pattern);
    Py_INCREF(search.subject);
    *SEARCH(made) = search;
    return made;
}

static PyObject *pattern_finditer(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *search =
        cpy_then_with(pattern_scanner(self, args, kwargs), PyObject_GetAttr, CPY_NAME("search"));
    return cpy_then_with(search, PyCallIter_New, Py_None);
}

static PyObject *identity(PyObject *self) {
    return Py_BuildValue("iiO", PATTERN(self)->flags, PyUnicode_Check(PATTERN(self)->source),
                         PATTERN(self)->source);
}

static Py_hash_t pattern_hash(PyObject *self) { return cpy_hash_of(identity(self)); }

static PyObject *pattern_compare(PyObject *a, PyObject *b, int op) {
    return (op != Py_EQ && op != Py_NE) || !Py_IS_TYPE(b, &sre_pattern_type)
               ? Py_NotImplemented
               : cpy_compare_owned(identity(a), identity(b), op);
}

static PyObject *pattern_repr(PyObject *self) {
    return cpy_call_python("re._compiler", "describe", "(O)", self);
}

static PyObject *group_numbers(PyObject *self, void *Py_UNUSED(context)) {
    return PyDict_GET_SIZE(PATTERN(self)->numbers) == 0 ? PyDict_New()
                                                        : PyDictProxy_New(PATTERN(self)->numbers);
}

static void pattern_dealloc(PyObject *self) {
    PyObject_ClearWeakRefs(self);
    Py_XDECREF(PATTERN(self)->source);
    Py_XDECREF(PATTERN(self)->numbers);
    Py_XDECREF(PATTERN(self)->names);
    post_release(PATTERN(self)->program);
    cpy_free_object(self);
}

#define METHOD(name) CPY_METHOD(#name, pattern_##name, METH_WITH_KEYWORDS)

static PyMethodDef methods[] = {
    CPY_METHOD("__copy__", cpy_self, METH_NOARGS),
    CPY_METHOD("__deepcopy__", cpy_self, METH_O),
    METHOD(findall),
    METHOD(finditer),
    METHOD(fullmatch),
    METHOD(match),
    METHOD(scanner),
    METHOD(search),
    METHOD(split),
    METHOD(sub),
    METHOD(subn),
    CPY_CLASS_GETITEM,
    {0},
};
static PyMemberDef members[] = {
    CPY_FIELD("pattern", sre_pattern, source, Py_READONLY),
    {"flags", Py_T_INT, offsetof(sre_pattern, flags), Py_READONLY, NULL},
    {"groups", Py_T_PYSSIZET, offsetof(sre_pattern, groups), Py_READONLY, NULL},
    {0},
};
static PyGetSetDef getset[] = {CPY_GETTER("groupindex", group_numbers), {0}};

PyTypeObject sre_pattern_type = {
    CPY_TYPE("re.Pattern", sizeof(sre_pattern), 0),
    .tp_dealloc = pattern_dealloc,
    .tp_repr = pattern_repr,
    .tp_hash = pattern_hash,
    .tp_richcompare = pattern_compare,
    .tp_weaklistoffset = offsetof(sre_pattern, weakrefs),
    .tp_methods = methods,
    .tp_members = members,
    .tp_getset = getset,
};
