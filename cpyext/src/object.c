/* What can be asked of any object: its text, hash, truth, order and class. */
#include "internal.h"

static PyObject *text_by_slot(PyObject *object, reprfunc slot, const char *name,
                              const char *where) {
    if (Py_EnterRecursiveCall(where)) {
        return NULL;
    }
    PyObject *text = slot(object);
    if (text != NULL && !PyUnicode_Check(text)) {
        PyErr_Format(PyExc_TypeError, "%s returned non-string (type %.200s)", name,
                     cpy_type_name(text));
        Py_CLEAR(text);
    }
    return text;
}

PyObject *PyObject_Repr(PyObject *object) {
    if (object == NULL) {
        return PyUnicode_FromString("<NULL>");
    }
    reprfunc repr = Py_TYPE(object)->tp_repr;
    return text_by_slot(object, repr != NULL ? repr : cpy_object_repr, "__repr__",
                        " while getting the repr of an object");
}

PyObject *PyObject_Str(PyObject *object) {
    if (object != NULL && PyUnicode_CheckExact(object)) {
        return Py_NewRef(object);
    }
    if (object == NULL || Py_TYPE(object)->tp_str == NULL) {
        return PyObject_Repr(object);
    }
    return text_by_slot(object, Py_TYPE(object)->tp_str, "__str__",
                        " while getting the str of an object");
}

static post_object *escape_non_ascii(const post_object *text) {
    return post_str_escape_non_ascii((post_object *)text);
}

PyObject *PyObject_ASCII(PyObject *object) {
    PyObject *text = PyObject_Repr(object);
    if (text != NULL && !PyUnicode_IS_ASCII(text)) {
        Py_SETREF(text, cpy_str_transform(text, escape_non_ascii));
    }
    return text;
}

PyObject *PyObject_Bytes(PyObject *object) {
    if (object == NULL) {
        return PyBytes_FromString("<NULL>");
    }
    PyObject *result = cpy_special_method(object, "__bytes__");
    if (result == NULL) {
        return PyErr_Occurred() ? NULL : PyBytes_FromObject(object);
    }
    Py_SETREF(result, PyObject_CallNoArgs(result));
    if (result != NULL && !PyBytes_Check(result)) {
        PyErr_Format(PyExc_TypeError, "__bytes__ returned non-bytes (type %.200s)",
                     cpy_type_name(result));
        Py_CLEAR(result);
    }
    return result;
}

PyObject *PyObject_Format(PyObject *object, PyObject *spec) {
    cpy_add_builtin_methods();
    if (spec != NULL && !PyUnicode_Check(spec)) {
        return PyErr_Format(PyExc_SystemError, "Format specifier must be a string, not %.200s",
                            cpy_type_name(spec));
    }
    spec = spec != NULL ? spec : PyUnicode_New(0, 0);
    PyObject *result = cpy_special_method(object, "__format__");
    if (result != NULL) {
        Py_SETREF(result, PyObject_CallOneArg(result, spec));
    }
    if (result != NULL && !PyUnicode_Check(result)) {
        PyErr_Format(PyExc_TypeError, "__format__ must return a str, not %.200s",
                     cpy_type_name(result));
        Py_CLEAR(result);
    }
    return result;
}

int PyObject_Print(PyObject *object, FILE *file, int flags) {
    if (object == NULL) {
        fputs("<nil>", file);
        return 0;
    }
    PyObject *text = (flags & Py_PRINT_RAW) ? PyObject_Str(object) : PyObject_Repr(object);
    Py_ssize_t size;
    const char *data = text == NULL ? NULL : PyUnicode_AsUTF8AndSize(text, &size);
    if (data != NULL && fwrite(data, 1, (size_t)size, file) != (size_t)size) {
        PyErr_SetFromErrno(PyExc_OSError);
        data = NULL;
    }
    Py_XDECREF(text);
    return data == NULL ? -1 : 0;
}

/* The containers whose repr is being made. */
static _Thread_local PyObject *being_shown;

int Py_ReprEnter(PyObject *object) {
    if (being_shown == NULL && (being_shown = PyList_New(0)) == NULL) {
        return -1;
    }
    for (Py_ssize_t index = 0; index < Py_SIZE(being_shown); index++) {
        if (PyList_GET_ITEM(being_shown, index) == object) {
            return 1;
        }
    }
    int status = PyList_Append(being_shown, object);
    if (Py_SIZE(being_shown) == 0) {
        Py_CLEAR(being_shown);
    }
    return status;
}

void Py_ReprLeave(PyObject *object) {
    Py_ssize_t size = being_shown == NULL ? 0 : Py_SIZE(being_shown);
    for (Py_ssize_t index = size - 1; index >= 0; index--) {
        if (PyList_GET_ITEM(being_shown, index) == object) {
            /* This must not fail, so it takes no memory. */
            PyList_SET_ITEM(being_shown, index, PyList_GET_ITEM(being_shown, size - 1));
            Py_SET_SIZE(being_shown, size - 1);
            Py_DECREF(object);
            if (size == 1) {
                Py_CLEAR(being_shown);
            }
            return;
        }
    }
}

int _Py_SwappedOp[] = {Py_GT, Py_GE, Py_EQ, Py_NE, Py_LT, Py_LE};

static PyObject *compare_by_slot(PyObject *a, PyObject *b, int op) {
    richcmpfunc compare = Py_TYPE(a)->tp_richcompare;
    return compare == NULL ? Py_NotImplemented : compare(a, b, op);
}

PyObject *PyObject_RichCompare(PyObject *a, PyObject *b, int op) {

    static const char symbols[][3] = {"<", "<=", "==", "!=", ">", ">="};
    if (a == NULL || b == NULL) {
        return cpy_null_argument();
    }
    if (Py_EnterRecursiveCall(" in comparison")) {
        return NULL;
    }
    bool right_first = !Py_IS_TYPE(a, Py_TYPE(b)) && PyType_IsSubtype(Py_TYPE(b), Py_TYPE(a));
    PyObject *result = right_first ? compare_by_slot(b, a, _Py_SwappedOp[op]) : Py_NotImplemented;
    if (result == Py_NotImplemented) {
        result = compare_by_slot(a, b, op);
    }
    if (result == Py_NotImplemented && !right_first) {
        result = compare_by_slot(b, a, _Py_SwappedOp[op]);
    }
    if (result != Py_NotImplemented) {
        return result;
    }
    if (op == Py_EQ || op == Py_NE) {
        return cpy_bool((a == b) == (op == Py_EQ));
    }
    return PyErr_Format(PyExc_TypeError,
                        "'%s' not supported between instances of '%.100s' and '%.100s'",
                        symbols[op], cpy_type_name(a), cpy_type_name(b));
}

int PyObject_RichCompareBool(PyObject *a, PyObject *b, int op) {
    if (a == b && (op == Py_EQ || op == Py_NE)) {
        return op == Py_EQ;
    }
    if (a != NULL && b != NULL && Py_IS_TYPE(a, Py_TYPE(b)) &&
        (PyUnicode_CheckExact(a) || PyLong_CheckExact(a) || PyFloat_CheckExact(a))) {
        return Py_TYPE(a)->tp_richcompare(a, b, op) == Py_True;
    }
    return cpy_truth_of(PyObject_RichCompare(a, b, op));
}

Py_hash_t PyObject_Hash(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    if (type->tp_hash == NULL && PyType_Ready(type) < 0) {
        return -1;
    }
    return type->tp_hash != NULL ? type->tp_hash(object) : PyObject_HashNotImplemented(object);
}

Py_hash_t PyObject_HashNotImplemented(PyObject *object) {
    return cpy_fail(PyExc_TypeError, "unhashable type: '%.200s'", cpy_type_name(object));
}

Py_hash_t _Py_HashPointer(const void *pointer) {
    uintptr_t bits = (uintptr_t)pointer;
    return cpy_valid_hash(bits >> 4 | bits << (8 * sizeof bits - 4));
}

Py_hash_t _Py_HashBytes(const void *data, Py_ssize_t size) {
    return size == 0 ? 0 : cpy_valid_hash((Py_uhash_t)post_memory_hash(data, (size_t)size));
}

int PyObject_IsTrue(PyObject *object) {
    if (object == Py_True || object == Py_False) {
        return object == Py_True;
    }
    inquiry truth = CPY_SLOT(object, tp_as_number, nb_bool);
    lenfunc length = CPY_SLOT(object, tp_as_mapping, mp_length);
    length = length != NULL ? length : CPY_SLOT(object, tp_as_sequence, sq_length);
    Py_ssize_t result = truth != NULL ? truth(object) : length != NULL ? length(object) : 1;
    return result < 0 ? -1 : result > 0;
}

int PyObject_Not(PyObject *object) {
    int truth = PyObject_IsTrue(object);
    return truth < 0 ? -1 : !truth;
}

PyObject *PyObject_Type(PyObject *object) {
    return object == NULL ? cpy_null_argument() : Py_NewRef(Py_TYPE(object));
}

/* Anything with a tuple of `__bases__` may serve as a class. Only interpreted code makes such. */
static int check_likeness(PyObject *object, PyObject *type, const char *function) {
    return cpy_truth_of(cpy_interpreter->call("_postc.likenesses", function, "OO", object, type));
}

int _PyObject_RealIsInstance(PyObject *object, PyObject *type) {
    if (!PyType_Check(type) && cpy_interpreter != NULL) {
        return check_likeness(object, type, "is_instance");
    }
    if (!PyType_Check(type)) {
        return cpy_fail(PyExc_TypeError,
                        "isinstance() arg 2 must be a type, a tuple of types, or a union");
    }
    if (PyObject_TypeCheck(object, (PyTypeObject *)type)) {
        return 1;
    }
    /* A proxy claims the class of what it stands for. The built-in containers and scalars are none.
     */
    PyObject *claimed;
    if (PyUnicode_CheckExact(object) || PyLong_CheckExact(object) || PyFloat_CheckExact(object) ||
        PyDict_CheckExact(object) || PyList_CheckExact(object) || PyTuple_CheckExact(object) ||
        PyBytes_CheckExact(object) || object == Py_None) {
        return 0;
    }
    getattrofunc get = Py_TYPE(object)->tp_getattro;
    if (get == NULL || (claimed = get(object, CPY_NAME("__class__"))) == NULL) {
        return get == NULL || cpy_catch(PyExc_AttributeError) ? 0 : -1;
    }
    int result =
        PyType_Check(claimed) && PyType_IsSubtype((PyTypeObject *)claimed, (PyTypeObject *)type);
    Py_DECREF(claimed);
    return result;
}

int _PyObject_RealIsSubclass(PyObject *type, PyObject *base) {
    if ((!PyType_Check(type) || !PyType_Check(base)) && cpy_interpreter != NULL) {
        return check_likeness(type, base, "is_subclass");
    }
    if (!PyType_Check(type) || !PyType_Check(base)) {
        return cpy_fail(PyExc_TypeError,
                        PyType_Check(type)
                            ? "issubclass() arg 2 must be a class, a tuple of classes, or a union"
                            : "issubclass() arg 1 must be a class");
    }
    return PyType_IsSubtype((PyTypeObject *)type, (PyTypeObject *)base);
}

/* `hook` names the method by which a metaclass may answer in place of `check`. */
static int belongs(PyObject *subject, PyObject *classes, PyObject *hook, objobjproc check) {
    if (PyType_CheckExact(classes)) {
        return check(subject, classes);
    }
    int result = Py_EnterRecursiveCall(" in a class check");
    for (Py_ssize_t index = 0; result == 0 && PyTuple_Check(classes) && index < Py_SIZE(classes);
         index++) {
        result = belongs(subject, PyTuple_GET_ITEM(classes, index), hook, check);
    }
    if (result != 0 || PyTuple_Check(classes)) {
        return result;
    }
    PyObject *answer = cpy_call_special(classes, hook, &subject, 1);
    return answer != NULL || PyErr_Occurred() ? cpy_truth_of(answer) : check(subject, classes);
}

int PyObject_IsInstance(PyObject *object, PyObject *classes) {
    return Py_IS_TYPE(object, (PyTypeObject *)classes)
               ? 1
               : belongs(object, classes, CPY_NAME("__instancecheck__"), _PyObject_RealIsInstance);
}

int PyObject_IsSubclass(PyObject *type, PyObject *classes) {
    return belongs(type, classes, CPY_NAME("__subclasscheck__"), _PyObject_RealIsSubclass);
}
