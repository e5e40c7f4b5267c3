/* Tuples with named fields. Hidden fields follow the tuple's own items, beyond its size. */
#include "internal.h"

#include <float.h>

const char *const PyStructSequence_UnnamedField = "unnamed field";

enum { ITEMS = offsetof(PyTupleObject, ob_item) };

static Py_ssize_t count_of(PyTypeObject *type, PyObject *name) {
    return PyLong_AsSsize_t(cpy_type_lookup(type, name));
}
static Py_ssize_t field_count(PyTypeObject *type) { return count_of(type, CPY_NAME("n_fields")); }
static Py_ssize_t index_of(PyMemberDef *member) { return (member->offset - ITEMS) / SIZEOF_VOID_P; }

PyObject *PyStructSequence_New(PyTypeObject *type) {
    PyObject *self = PyType_GenericAlloc(type, field_count(type));
    if (self != NULL) {
        Py_SET_SIZE(self, count_of(type, CPY_NAME("n_sequence_fields")));
    }
    return self;
}

PyObject *PyStructSequence_GetItem(PyObject *sequence, Py_ssize_t index) {
    return PyTuple_GET_ITEM(sequence, index);
}
void PyStructSequence_SetItem(PyObject *sequence, Py_ssize_t index, PyObject *item) {
    PyTuple_SET_ITEM(sequence, index, item);
}

static void sequence_dealloc(PyObject *self) {
    Py_SET_SIZE(self, field_count(Py_TYPE(self)));
    PyTuple_Type.tp_dealloc(self);
}

static PyObject *from_items(PyTypeObject *type, PyObject *items, PyObject *dict) {
    Py_ssize_t given = Py_SIZE(items), least = count_of(type, CPY_NAME("n_sequence_fields")),
               most = field_count(type);
    if (dict != NULL && !PyDict_Check(dict)) {
        return PyErr_Format(PyExc_TypeError, "%.500s() takes a dict as second arg, if any",
                            type->tp_name);
    }
    if (given < least || given > most) {
        return PyErr_Format(PyExc_TypeError, "%.500s() takes %s %zd-sequence (%zd-sequence given)",
                            type->tp_name,
                            least == most   ? "a"
                            : given < least ? "an at least"
                                            : "an at most",
                            given < least ? least : most, given);
    }
    PyObject *self = PyStructSequence_New(type);
    for (Py_ssize_t index = 0; self != NULL && index < given; index++) {
        PyTuple_SET_ITEM(self, index, Py_NewRef(PySequence_Fast_GET_ITEM(items, index)));
    }
    for (PyMemberDef *each = type->tp_members; self != NULL && each->name != NULL; each++) {
        if (index_of(each) >= given) {
            PyTuple_SET_ITEM(
                self, index_of(each),
                cpy_or_none(dict == NULL ? NULL : PyDict_GetItemString(dict, each->name)));
        }
    }
    return self;
}

static PyObject *sequence_new(PyTypeObject *type, PyObject *args, PyObject *kwargs) {
    PyObject *items, *dict = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|O:structseq",
                                     CPY_KEYWORDS("sequence", "dict"), &items, &dict) ||
        (items = PySequence_Fast(items, "constructor requires a sequence")) == NULL) {
        return NULL;
    }
    Py_SETREF(items, from_items(type, items, dict));
    return items;
}

static PyObject *sequence_repr(PyObject *self) {
    PyObject *text = PyUnicode_FromFormat("%s(", cpy_type_name(self));
    PyMemberDef *names = Py_TYPE(self)->tp_members;
    for (Py_ssize_t index = 0; text != NULL && index < Py_SIZE(self) && names[index].name != NULL;
         index++) {
        PyUnicode_AppendAndDel(&text, PyUnicode_FromFormat("%s%s=%R", index == 0 ? "" : ", ",
                                                           names[index].name,
                                                           PyTuple_GET_ITEM(self, index)));
    }
    PyUnicode_Append(&text, CPY_NAME(")"));
    return text;
}

static PyObject *sequence_reduce(PyObject *self, PyObject *Py_UNUSED(args)) {
    PyObject *hidden = PyDict_New();
    for (PyMemberDef *each = Py_TYPE(self)->tp_members; hidden != NULL && each->name != NULL;
         each++) {
        if (index_of(each) >= Py_SIZE(self) &&
            cpy_set_owned(hidden, each->name, PyMember_GetOne((char *)self, each)) < 0) {
            Py_CLEAR(hidden);
        }
    }
    return Py_BuildValue("O(NN)", Py_TYPE(self), PyTuple_GetSlice(self, 0, Py_SIZE(self)), hidden);
}

static PyMethodDef methods[] = {CPY_METHOD("__reduce__", sequence_reduce, METH_NOARGS), {0}};

static PyMemberDef *members_for(PyStructSequence_Desc *description) {
    size_t count = 0;
    while (description->fields[count].name != NULL) {
        count++;
    }
    PyMemberDef *members = PyMem_Calloc(count + 1, sizeof *members), *next = members;
    for (size_t index = 0; members != NULL && index < count; index++) {
        PyStructSequence_Field field = description->fields[index];
        if (field.name != PyStructSequence_UnnamedField) {
            *next++ =
                (PyMemberDef){field.name, _Py_T_OBJECT, (Py_ssize_t)(ITEMS + index * SIZEOF_VOID_P),
                              Py_READONLY, field.doc};
        }
    }
    return members != NULL ? members : (PyMemberDef *)PyErr_NoMemory();
}

static int describe(PyTypeObject *type, PyStructSequence_Desc *description) {
    PyObject *names = PyList_New(0), *dict = type->tp_dict;
    long count = 0, unnamed = 0;
    for (const char *name; (name = description->fields[count].name) != NULL; count++) {
        if (name == PyStructSequence_UnnamedField) {
            unnamed++;
        } else if (count < description->n_in_sequence) {
            cpy_append_owned(&names, PyUnicode_FromString(name));
        }
    }
    return cpy_set_owned(dict, "__match_args__", cpy_then(names, PyList_AsTuple)) < 0 ||
                   cpy_set_owned(dict, "n_fields", PyLong_FromLong(count)) < 0 ||
                   cpy_set_owned(dict, "n_unnamed_fields", PyLong_FromLong(unnamed)) < 0
               ? -1
               : cpy_set_owned(dict, "n_sequence_fields",
                               PyLong_FromLong(description->n_in_sequence));
}

int PyStructSequence_InitType2(PyTypeObject *type, PyStructSequence_Desc *description) {
    if (Py_REFCNT(type) != 0) {
        return cpy_status(cpy_bad_call());
    }
    cpy_begin_lasting();
    *type = (PyTypeObject){CPY_SUBTYPE(description->name, ITEMS, 0, &PyTuple_Type),
                           .tp_doc = description->doc,
                           .tp_dealloc = sequence_dealloc,
                           .tp_repr = sequence_repr,
                           .tp_methods = methods,
                           .tp_members = members_for(description),
                           .tp_new = sequence_new};
    int status =
        type->tp_members == NULL || PyType_Ready(type) < 0 ? -1 : describe(type, description);
    cpy_end_lasting();
    return status;
}

void PyStructSequence_InitType(PyTypeObject *type, PyStructSequence_Desc *description) {
    PyStructSequence_InitType2(type, description);
}

PyTypeObject *PyStructSequence_NewType(PyStructSequence_Desc *description) {
    cpy_begin_lasting();
    PyMemberDef *members = members_for(description);
    PyType_Slot slots[] = {{Py_tp_dealloc, sequence_dealloc},
                           {Py_tp_repr, sequence_repr},
                           {Py_tp_doc, (char *)description->doc},
                           {Py_tp_methods, methods},
                           {Py_tp_members, members},
                           {Py_tp_new, sequence_new},
                           {Py_tp_base, &PyTuple_Type},
                           {0}};
    PyTypeObject *type =
        members == NULL
            ? NULL
            : (PyTypeObject *)PyType_FromSpec(&(PyType_Spec){description->name, 0, 0, 0, slots});
    type = type == NULL || describe(type, description) < 0 ? NULL : type;
    PyMem_Free(members);
    cpy_end_lasting();
    return type;
}

/* The records that describe the implementation. Takes over `values`, which may be null. */
static PyObject *record(PyTypeObject **type, const char *name, PyStructSequence_Field *fields,
                        PyObject *values) {
    if (values != NULL && *type == NULL) {
        *type = PyStructSequence_NewType(
            &(PyStructSequence_Desc){name, NULL, fields, (int)Py_SIZE(values)});
    }
    Py_XSETREF(values, values == NULL || *type == NULL ? NULL : from_items(*type, values, NULL));
    return values;
}

#define FIELD(name) {#name, NULL}

PyObject *PyFloat_GetInfo(void) {
    static PyTypeObject *type;
    static PyStructSequence_Field fields[] = {FIELD(max),   FIELD(max_exp),  FIELD(max_10_exp),
                                              FIELD(min),   FIELD(min_exp),  FIELD(min_10_exp),
                                              FIELD(dig),   FIELD(mant_dig), FIELD(epsilon),
                                              FIELD(radix), FIELD(rounds),   {0}};
    return record(&type, "sys.float_info", fields,
                  Py_BuildValue("diidiiiidii", DBL_MAX, DBL_MAX_EXP, DBL_MAX_10_EXP, DBL_MIN,
                                DBL_MIN_EXP, DBL_MIN_10_EXP, DBL_DIG, DBL_MANT_DIG, DBL_EPSILON,
                                FLT_RADIX, 1));
}

PyObject *PyLong_GetInfo(void) {
    static PyTypeObject *type;
    static PyStructSequence_Field fields[] = {FIELD(bits_per_digit),
                                              FIELD(sizeof_digit),
                                              FIELD(default_max_str_digits),
                                              FIELD(str_digits_check_threshold),
                                              {0}};
    return record(&type, "sys.int_info", fields,
                  Py_BuildValue("iiii", PyLong_SHIFT, (int)sizeof(digit), 4300, 640));
}

PyObject *PyThread_GetInfo(void) {
    static PyTypeObject *type;
    static PyStructSequence_Field fields[] = {FIELD(name), FIELD(lock), FIELD(version), {0}};
    return record(&type, "sys.thread_info", fields,
                  Py_BuildValue("ssO", "pthread", "semaphore", Py_None));
}
