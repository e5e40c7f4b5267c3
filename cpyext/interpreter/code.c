/* Code objects. */
#include "interpreter.h"

#define CODE(object) ((cpy_code *)(object))
#define NUMBER(name) {#name, Py_T_INT, offsetof(PyCodeObject, name), Py_READONLY, NULL}
#define OBJECT(name) CPY_FIELD(#name, PyCodeObject, name, Py_READONLY)

/* In the order of the constructor's arguments. */
static PyMemberDef members[] = {
    NUMBER(co_argcount),
    NUMBER(co_posonlyargcount),
    NUMBER(co_kwonlyargcount),
    NUMBER(co_nlocals),
    NUMBER(co_stacksize),
    NUMBER(co_flags),
    OBJECT(co_code),
    OBJECT(co_consts),
    OBJECT(co_names),
    OBJECT(co_varnames),
    OBJECT(co_filename),
    OBJECT(co_name),
    OBJECT(co_qualname),
    NUMBER(co_firstlineno),
    OBJECT(co_linetable),
    OBJECT(co_exceptiontable),
    OBJECT(co_freevars),
    OBJECT(co_cellvars),
    {0},
};

enum { FIELD_COUNT = Py_ARRAY_LENGTH(members) - 1 };

/* The evaluator finds a name by its address. */
static bool intern_names(PyObject *names) {
    for (Py_ssize_t index = 0; index < COUNT(names); index++) {
        if (!PyUnicode_CheckExact(ITEM(names, index))) {
            return PyErr_Format(PyExc_TypeError, "name tuples must contain only strings, not '%s'",
                                cpy_type_name(ITEM(names, index)));
        }
        PyUnicode_InternInPlace(&ITEM(names, index));
    }
    return true;
}

static bool looks_like_name(PyObject *text) {
    const Py_UCS1 *at = PyUnicode_1BYTE_DATA(text), *end = at + PyUnicode_GET_LENGTH(text);
    while (PyUnicode_IS_ASCII(text) && at < end && (Py_ISALNUM(*at) || *at == '_')) {
        at++;
    }
    return at == end;
}

static void intern_constants(PyObject *constants) {
    for (Py_ssize_t index = 0; index < COUNT(constants); index++) {
        PyObject **item = &ITEM(constants, index);
        if (PyUnicode_CheckExact(*item) && looks_like_name(*item)) {
            PyUnicode_InternInPlace(item);
        } else if (PyTuple_CheckExact(*item)) {
            intern_constants(*item);
        }
    }
}

static PyObject *names_of_kind(PyObject *names, PyObject *kinds, int kind) {
    Py_ssize_t count = 0;
    for (Py_ssize_t index = 0; index < COUNT(names); index++) {
        count += (PyBytes_AS_STRING(kinds)[index] & kind) != 0;
    }
    PyObject *chosen = count == COUNT(names) ? Py_NewRef(names) : PyTuple_New(count);
    for (Py_ssize_t index = 0, at = 0; chosen != NULL && chosen != names && at < count; index++) {
        if (PyBytes_AS_STRING(kinds)[index] & kind) {
            ITEM(chosen, at++) = Py_NewRef(ITEM(names, index));
        }
    }
    return chosen;
}

static bool is_sound(const PyCodeObject *code) {
    int parameters = code->co_argcount + code->co_kwonlyargcount +
                     ((code->co_flags & CO_VARARGS) != 0) +
                     ((code->co_flags & CO_VARKEYWORDS) != 0);
    if ((code->co_posonlyargcount | code->co_kwonlyargcount | code->co_stacksize) < 0 ||
        code->co_argcount < code->co_posonlyargcount || Py_SIZE(code->co_code) % 2 != 0) {
        return PyErr_Format(PyExc_ValueError, "code: co_code is malformed");
    }
    return parameters <= code->co_nlocals ||
           PyErr_Format(PyExc_ValueError, "code: co_varnames is too small");
}

/* `given` is borrowed, and lacks the three tuples of names that `names` and `kinds` stand for. */
static PyObject *assemble(const PyCodeObject *given, PyObject *names, PyObject *kinds) {
    if (!intern_names(names) || !intern_names(given->co_names)) {
        return NULL;
    }
    cpy_code *code = Py_SIZE(kinds) != COUNT(names) ? CODE(cpy_bad_call())
                                                    : PyObject_New(cpy_code, &PyCode_Type);
    if (code == NULL) {
        return NULL;
    }
    PyObject head = code->base.ob_base;
    *code = (cpy_code){*given, Py_NewRef(names), Py_NewRef(kinds), NULL, (int)COUNT(names)};
    PyCodeObject *base = &code->base;
    base->ob_base = head;
    for (PyObject **field = &base->co_code; field <= &base->co_cellvars; field++) {
        Py_XINCREF(*field);
    }
    intern_constants(base->co_consts);
    if ((base->co_varnames = names_of_kind(names, kinds, CPY_SLOT_LOCAL)) == NULL ||
        (base->co_cellvars = names_of_kind(names, kinds, CPY_SLOT_CELL)) == NULL ||
        (base->co_freevars = names_of_kind(names, kinds, CPY_SLOT_FREE)) == NULL ||
        (base->co_nlocals = (int)COUNT(base->co_varnames), !is_sound(base))) {
        Py_CLEAR(code);
    }
    return (PyObject *)code;
}

#define TUPLE(target) &PyTuple_Type, &(target)

PyObject *cpy_code_from_fields(PyObject *fields) {
    PyCodeObject given = {0};
    PyObject *names, *kinds;
    return PyArg_ParseTuple(fields, "iiiiiSO!O!O!SUUUiSS:code", &given.co_argcount,
                            &given.co_posonlyargcount, &given.co_kwonlyargcount,
                            &given.co_stacksize, &given.co_flags, &given.co_code,
                            TUPLE(given.co_consts), TUPLE(given.co_names), TUPLE(names), &kinds,
                            &given.co_filename, &given.co_name, &given.co_qualname,
                            &given.co_firstlineno, &given.co_linetable, &given.co_exceptiontable)
               ? assemble(&given, names, kinds)
               : NULL;
}

PyObject *cpy_code_fields(PyObject *self) {
    PyCodeObject *code = (PyCodeObject *)self;
    return Py_BuildValue(
        "iiiiiOOOOOOOOiOO", code->co_argcount, code->co_posonlyargcount, code->co_kwonlyargcount,
        code->co_stacksize, code->co_flags, code->co_code, code->co_consts, code->co_names,
        CODE(self)->slot_names, CODE(self)->slot_kinds, code->co_filename, code->co_name,
        code->co_qualname, code->co_firstlineno, code->co_linetable, code->co_exceptiontable);
}

/* A parameter that is also a cell has one slot. */
static void add_slots(PyObject **names, post_writer *kinds, PyObject *more, int kind) {
    Py_ssize_t earlier = (Py_ssize_t)kinds->size;
    for (Py_ssize_t index = 0; *names != NULL && index < COUNT(more); index++) {
        Py_ssize_t at = 0;
        if (kind == CPY_SLOT_CELL && cpy_items_find(*names, ITEM(more, index), &at, earlier) > 0) {
            kinds->data[at] |= CPY_SLOT_CELL;
        } else {
            cpy_append_owned(names, Py_NewRef(ITEM(more, index)));
            post_writer_byte(kinds, kind);
        }
    }
}

static PyObject *code_new(PyTypeObject *Py_UNUSED(type), PyObject *args, PyObject *kwargs) {
    PyCodeObject given = {0};
    PyObject *locals, *free = PyTuple_New(0), *cells = free;
    if (!_PyArg_NoKeywords("code", kwargs) ||
        !PyArg_ParseTuple(
            args, "iiiiiiSO!O!O!UUUiSS|O!O!:code", &given.co_argcount, &given.co_posonlyargcount,
            &given.co_kwonlyargcount, &given.co_nlocals, &given.co_stacksize, &given.co_flags,
            &given.co_code, TUPLE(given.co_consts), TUPLE(given.co_names), TUPLE(locals),
            &given.co_filename, &given.co_name, &given.co_qualname, &given.co_firstlineno,
            &given.co_linetable, &given.co_exceptiontable, TUPLE(free), TUPLE(cells))) {
        return NULL;
    }
    if (given.co_nlocals != COUNT(locals)) {
        return PyErr_Format(PyExc_ValueError, "code: co_nlocals != len(co_varnames)");
    }
    post_writer writer;
    post_writer_start(&writer);
    PyObject *names = PyList_New(0);
    add_slots(&names, &writer, locals, CPY_SLOT_LOCAL);
    add_slots(&names, &writer, cells, CPY_SLOT_CELL);
    add_slots(&names, &writer, free, CPY_SLOT_FREE);
    names = cpy_then(names, PyList_AsTuple);
    PyObject *kinds = cpy_writer_finish_bytes(&writer, names != NULL);
    PyObject *code = kinds == NULL ? NULL : assemble(&given, names, kinds);
    Py_XDECREF(names);
    Py_XDECREF(kinds);
    return code;
}

/* The constructor's arguments, with those in the dict `changes`, which may be null. */
static PyObject *arguments_of(PyObject *self, PyObject *changes) {
    PyObject *args = PyList_New(0);
    Py_ssize_t used = 0;
    for (PyMemberDef *each = members; each->name != NULL; each++) {
        PyObject *value = changes == NULL ? NULL : PyDict_GetItemString(changes, each->name);
        used += value != NULL;
        cpy_append_owned(&args, value ? Py_NewRef(value) : PyMember_GetOne((char *)self, each));
    }
    if (args != NULL && changes != NULL && used != PyDict_GET_SIZE(changes)) {
        Py_SETREF(args, PyErr_Format(PyExc_TypeError, "invalid keyword argument for replace()"));
    }
    return cpy_then(args, PyList_AsTuple);
}

static PyObject *code_replace(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *all = _PyArg_NoPositional("replace", args) ? arguments_of(self, kwargs) : NULL;
    PyObject *code = all == NULL ? NULL : code_new(NULL, all, NULL);
    Py_XDECREF(all);
    return code;
}

/* Two that differ only in their file are equal. Constants go by their repr, which tells 1 from
 * 1.0. */
static PyObject *identity(PyObject *self) {
    PyCodeObject *code = (PyCodeObject *)self;
    PyObject *constants = PyList_New(0);
    for (Py_ssize_t index = 0; index < COUNT(code->co_consts); index++) {
        PyObject *item = ITEM(code->co_consts, index);
        cpy_append_owned(&constants, PyCode_Check(item) ? Py_NewRef(item) : PyObject_Repr(item));
    }
    return Py_BuildValue("OiiiiiOOONOO", code->co_name, code->co_argcount, code->co_posonlyargcount,
                         code->co_kwonlyargcount, code->co_flags, code->co_firstlineno,
                         code->co_code, code->co_names, CODE(self)->slot_names,
                         cpy_then(constants, PyList_AsTuple), code->co_linetable,
                         code->co_exceptiontable);
}

static PyObject *code_compare(PyObject *a, PyObject *b, int op) {
    return (op != Py_EQ && op != Py_NE) || !PyCode_Check(b) ? Py_NotImplemented
           : a == b ? cpy_bool(op == Py_EQ)
                    : cpy_compare_owned(identity(a), identity(b), op);
}

static Py_hash_t code_hash(PyObject *self) {
    return cpy_hash_of(PyTuple_Pack(2, CODE(self)->base.co_name, CODE(self)->base.co_code));
}

static void code_dealloc(PyObject *self) {
    PyObject_ClearWeakRefs(self);
    PyCodeObject *code = (PyCodeObject *)self;
    for (PyObject **field = &code->co_code; field <= &code->co_cellvars; field++) {
        Py_XDECREF(*field);
    }
    Py_DECREF(CODE(self)->slot_names);
    Py_DECREF(CODE(self)->slot_kinds);
    cpy_free_object(self);
}

static PyObject *code_repr(PyObject *self) {
    PyCodeObject *code = (PyCodeObject *)self;
    return PyUnicode_FromFormat("<code object %U at %p, file \"%U\", line %d>", code->co_name, self,
                                code->co_filename, code->co_firstlineno);
}

static PyObject *name_of_slot(PyObject *self, PyObject *index) {
    return PyObject_GetItem(CODE(self)->slot_names, index);
}

static PyMethodDef methods[] = {
    CPY_METHOD("_varname_from_oparg", name_of_slot, METH_O),
    CPY_METHOD("co_lines", cpy_code_lines, METH_NOARGS),
    CPY_METHOD("co_positions", cpy_code_positions, METH_NOARGS),
    CPY_METHOD("replace", code_replace, METH_WITH_KEYWORDS),
    {0},
};

PyTypeObject PyCode_Type = {
    CPY_TYPE("code", sizeof(cpy_code), 0),
    .tp_dealloc = code_dealloc,
    .tp_repr = code_repr,
    .tp_hash = code_hash,
    .tp_richcompare = code_compare,
    .tp_weaklistoffset = offsetof(cpy_code, weakrefs),
    .tp_methods = methods,
    .tp_members = members,
    .tp_new = code_new,
};
