/* Sorting a list: a stable merge sort of a copy, so that a failure leaves the list as it was. */
#include "internal.h"

typedef struct {
    PyObject *key, *item;
} entry;

static int merge_sort(entry *entries, entry *scratch, Py_ssize_t count, bool reverse) {
    Py_ssize_t half = count / 2;
    if (half == 0) {
        return 0;
    }
    if (merge_sort(entries, scratch, half, reverse) < 0 ||
        merge_sort(entries + half, scratch, count - half, reverse) < 0) {
        return -1;
    }
    /* Halves that are in order already cost one comparison. */
    int overlap = half < 4 ? 1
                           : PyObject_RichCompareBool(entries[half - reverse].key,
                                                      entries[half - !reverse].key, Py_LT);
    if (overlap <= 0) {
        return overlap;
    }
    memcpy(scratch, entries, (size_t)half * sizeof *entries);
    for (entry *left = scratch, *right = entries + half, *to = entries; left < scratch + half;) {
        int take_right = right == entries + count
                             ? 0
                             : PyObject_RichCompareBool((reverse ? left : right)->key,
                                                        (reverse ? right : left)->key, Py_LT);
        if (take_right < 0) {
            return -1;
        }
        *to++ = take_right ? *right++ : *left++;
    }
    return 0;
}

static int sort_copy(PyObject *items, PyObject *keys, PyObject *key, bool reverse) {
    Py_ssize_t count = Py_SIZE(items);
    entry *entries = PyMem_New(entry, count + count / 2);
    int status = entries == NULL ? cpy_status(PyErr_NoMemory()) : 0;
    for (Py_ssize_t index = 0; status == 0 && index < count; index++) {
        PyObject *item = PyList_GET_ITEM(items, index);
        entries[index] =
            (entry){key == Py_None ? Py_NewRef(item) : PyObject_CallOneArg(key, item), item};
        PyTuple_SET_ITEM(keys, index, entries[index].key);
        status = entries[index].key == NULL ? -1 : 0;
    }
    status = status < 0 ? -1 : merge_sort(entries, entries + count, count, reverse);
    for (Py_ssize_t index = 0; status == 0 && index < count; index++) {
        PyList_SET_ITEM(items, index, entries[index].item);
    }
    PyMem_Free(entries);
    return status;
}

static int sort(PyObject *list, PyObject *key, bool reverse) {
    PyObject *items = PyList_GetSlice(list, 0, PY_SSIZE_T_MAX),
             *keys = items == NULL ? NULL : PyTuple_New(Py_SIZE(items));
    int status = keys == NULL ? -1 : sort_copy(items, keys, key, reverse);
    if (status == 0) {
        status = Py_SIZE(list) != Py_SIZE(items)
                     ? cpy_fail(PyExc_ValueError, "list modified during sort")
                     : PyList_SetSlice(list, 0, PY_SSIZE_T_MAX, items);
    }
    Py_XDECREF(items);
    Py_XDECREF(keys);
    return status;
}

int PyList_Sort(PyObject *list) {
    return list != NULL && PyList_Check(list) ? sort(list, Py_None, false)
                                              : cpy_status(cpy_bad_call());
}

PyObject *cpy_list_sort(PyObject *list, PyObject *args, PyObject *kwargs) {
    PyObject *key = Py_None;
    int reverse = 0;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "|$Op:sort", (char *[]){"key", "reverse", NULL},
                                     &key, &reverse)) {
        return NULL;
    }
    return cpy_none_or_error(sort(list, key, reverse));
}
