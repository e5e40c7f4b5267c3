/* Containers that are lent to a call under CPython: telling whether it changed them. */
#include "any.h"

#define VALUE post_any_value

/* The items, as a tuple or list. Those of a dict are its keys and values in turn. */
post_object *post_any_snapshot(const post_object *any) {
    PyObject *container = VALUE(any), *key, *value;
    if (!PyDict_Check(container)) {
        return post_any_wrap(PySequence_Tuple(container));
    }
    PyObject *items = PyTuple_New(2 * PyDict_Size(container));
    for (Py_ssize_t position = 0, index = 0;
         items != NULL && PyDict_Next(container, &position, &key, &value); index += 2) {
        post_tuple_set(items, index, Py_NewRef(key));
        post_tuple_set(items, index + 1, Py_NewRef(value));
    }
    return post_any_wrap(items);
}

bool post_any_has_changed(const post_object *any, const post_object *snapshot) {
    PyObject *container = VALUE(any), *before = VALUE(snapshot), *key, *value;
    bool is_dict = PyDict_Check(container);
    bool is_same = (is_dict ? 2 : 1) * PyObject_Size(container) == Py_SIZE(before);
    for (Py_ssize_t position = 0, index = 0; is_same && index < Py_SIZE(before); index++) {
        if (is_dict) {
            is_same = PyDict_Next(container, &position, &key, &value) &&
                      key == post_tuple_item(before, index) &&
                      value == post_tuple_item(before, index + 1);
            index++;
        } else if (PyList_Check(container)) {
            is_same = PyList_GetItem(container, index) == post_tuple_item(before, index);
        } else {
            is_same = PySet_Contains(container, post_tuple_item(before, index)) > 0;
            PyErr_Clear();
        }
    }
    return !is_same;
}

bool post_any_is_kept(const post_object *any) { return Py_REFCNT(VALUE(any)) > 1; }
