/* `copy`. A null `memo` means a shallow copy. */
#include "stand_in.h"

static PyObject *copy_of(PyObject *value, PyObject *memo);

static PyObject *part_of(PyObject *value, PyObject *memo) {
    return memo == NULL ? Py_NewRef(value) : copy_of(value, memo);
}

/* The memo also keeps the original, so that its address is not used again. */
static int remember(PyObject *memo, PyObject *original, PyObject *copy) {
    PyObject *key = memo == NULL ? Py_None : PyLong_FromVoidPtr(original);
    PyObject *keeper = memo == NULL || key == NULL ? key : PyNumber_Negative(key);
    int status = keeper == NULL || (memo != NULL && (PyDict_SetItem(memo, key, copy) < 0 ||
                                                     PyDict_SetItem(memo, keeper, original) < 0))
                     ? -1
                     : 0;
    Py_XDECREF(key);
    Py_XDECREF(keeper);
    return status;
}

/* Adds copies of the items, which are pairs if `are_pairs`. `items` may be None. */
static int add_items(PyObject *target, PyObject *items, bool are_pairs, PyObject *memo) {
    PyObject *all = items == Py_None ? PyTuple_New(0) : PySequence_Tuple(items);
    int status = all == NULL ? -1 : 0;
    for (Py_ssize_t index = 0; status == 0 && index < Py_SIZE(all); index++) {
        PyObject *item = part_of(PyTuple_GET_ITEM(all, index), memo), *key, *value;
        status = item == NULL ? -1
                 : !are_pairs ? cpy_status(PyObject_CallMethod(target, "append", "(O)", item))
                 : PyArg_Parse(item, "(OO)", &key, &value) ? PyObject_SetItem(target, key, value)
                                                           : -1;
        Py_XDECREF(item);
    }
    Py_XDECREF(all);
    return status;
}

static int set_state(PyObject *target, PyObject *state) {
    if (PyObject_HasAttrString(target, "__setstate__")) {
        return cpy_status(PyObject_CallMethod(target, "__setstate__", "(O)", state));
    }
    bool has_slots = PyTuple_Check(state) && Py_SIZE(state) == 2;
    int status = 0;
    for (Py_ssize_t part = 0; part < 1 + has_slots; part++) {
        PyObject *names = has_slots ? PyTuple_GET_ITEM(state, part) : state, *name, *value;
        for (Py_ssize_t position = 0;
             status == 0 && PyDict_Check(names) && PyDict_Next(names, &position, &name, &value);) {
            status = PyObject_GenericSetAttr(target, name, value);
        }
    }
    return status;
}

static PyObject *rebuild(PyObject *original, PyObject *recipe, PyObject *memo) {
    PyObject *make, *args, *state = Py_None, *items = Py_None, *pairs = Py_None;
    if (PyUnicode_Check(recipe)) {
        return Py_NewRef(original);
    }
    if (!PyArg_UnpackTuple(recipe, "__reduce__", 2, 5, &make, &args, &state, &items, &pairs)) {
        return NULL;
    }
    PyObject *copy = cpy_apply(PyObject_CallObject, Py_NewRef(make), part_of(args, memo));
    state = copy == NULL || remember(memo, original, copy) < 0 ? NULL : part_of(state, memo);
    if (state == NULL || (state != Py_None && set_state(copy, state) < 0) ||
        add_items(copy, items, false, memo) < 0 || add_items(copy, pairs, true, memo) < 0) {
        Py_CLEAR(copy);
    }
    Py_XDECREF(state);
    return copy;
}

static PyObject *copy_instance(PyObject *value, PyObject *memo) {
    const char *hook = memo == NULL ? "__copy__" : "__deepcopy__";
    if (PyObject_HasAttrString(value, hook)) {
        return PyObject_CallMethod(value, hook, memo == NULL ? NULL : "(O)", memo);
    }
    PyObject *table = _PyImport_GetModuleAttrString("copyreg", "dispatch_table");
    PyObject *reducer = table == NULL ? NULL : PyDict_GetItem(table, (PyObject *)Py_TYPE(value));
    PyObject *recipe = table == NULL     ? NULL
                       : reducer != NULL ? PyObject_CallOneArg(reducer, value)
                                         : PyObject_CallMethod(value, "__reduce_ex__", "i", 4);
    PyObject *copy = recipe == NULL ? NULL : rebuild(value, recipe, memo);
    Py_XDECREF(table);
    Py_XDECREF(recipe);
    return copy;
}

static PyObject *copy_container(PyObject *value, PyObject *memo) {
    bool is_dict = PyDict_CheckExact(value), is_filled = is_dict || PyList_CheckExact(value);
    PyObject *copy = is_dict ? PyDict_New() : PyList_New(0),
             *items = is_dict ? PyDict_Items(value) : Py_NewRef(value);
    if (copy == NULL || items == NULL || (is_filled && remember(memo, value, copy) < 0) ||
        add_items(copy, items, is_dict, memo) < 0) {
        Py_CLEAR(copy);
    }
    Py_XDECREF(items);
    return is_filled ? copy : PyObject_CallFunction((PyObject *)Py_TYPE(value), "N", copy);
}

static PyObject *copy_of(PyObject *value, PyObject *memo) {
    if (value == Py_None || value == Py_Ellipsis || PyBool_Check(value) ||
        PyLong_CheckExact(value) || PyFloat_CheckExact(value) || PyComplex_CheckExact(value) ||
        PyUnicode_CheckExact(value) || PyBytes_CheckExact(value) || PyType_Check(value) ||
        PyCFunction_Check(value) || PyRange_Check(value) ||
        (memo == NULL && (PyTuple_CheckExact(value) || PyFrozenSet_CheckExact(value)))) {
        return Py_NewRef(value);
    }
    PyObject *key = PyLong_FromVoidPtr(value);
    PyObject *copy = key == NULL || memo == NULL ? NULL : Py_XNewRef(PyDict_GetItem(memo, key));
    Py_XDECREF(key);
    if (key == NULL || copy != NULL || Py_EnterRecursiveCall("") < 0) {
        return copy;
    }
    bool is_container = PyList_CheckExact(value) || PyDict_CheckExact(value) ||
                        PyTuple_CheckExact(value) || PyAnySet_CheckExact(value);
    copy = is_container                    ? copy_container(value, memo)
           : PyByteArray_CheckExact(value) ? PyByteArray_FromObject(value)
                                           : copy_instance(value, memo);
    Py_LeaveRecursiveCall();
    if (copy != NULL && remember(memo, value, copy) < 0) {
        Py_CLEAR(copy);
    }
    return copy;
}

static PyObject *shallow(PyObject *Py_UNUSED(module), PyObject *value) {
    return copy_of(value, NULL);
}

static PyObject *deep(PyObject *Py_UNUSED(module), PyObject *args, PyObject *kwargs) {
    PyObject *value, *memo = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "O|O:deepcopy", CPY_KEYWORDS("x", "memo"),
                                     &value, &memo)) {
        return NULL;
    }
    return cpy_apply(copy_of, Py_NewRef(value), memo == Py_None ? PyDict_New() : Py_NewRef(memo));
}

PyObject *cpy_init_copy(void) {
    static PyMethodDef functions[] = {
        CPY_METHOD("copy", shallow, METH_O), CPY_METHOD("deepcopy", deep, METH_WITH_KEYWORDS), {0}};
    return cpy_stand_in("copy", functions);
}
