/* list. Items that leave are released last, once the list is whole again. */
#include "shared.h"

#define LIST(object) ((PyListObject *)(object))

static int reserve(PyObject *self, Py_ssize_t capacity) {
    PyObject **items = LIST(self)->ob_item;
    if (PyMem_Resize(items, PyObject *, capacity) == NULL) {
        return cpy_status(PyErr_NoMemory());
    }
    LIST(self)->ob_item = items;
    LIST(self)->allocated = capacity;
    return 0;
}

/* Turns `removed` slots at `start` into `added` slots for the caller to fill. */
static int splice(PyObject *self, Py_ssize_t start, Py_ssize_t removed, Py_ssize_t added) {
    Py_ssize_t after = Py_SIZE(self) - start - removed, size = start + added + after;
    if (size > LIST(self)->allocated && reserve(self, size + size / 2 + 3) < 0) {
        return -1;
    }
    if (after != 0) {
        memmove(&PyList_GET_ITEM(self, start + added), &PyList_GET_ITEM(self, start + removed),
                (size_t)after * sizeof(PyObject *));
    }
    Py_SET_SIZE(self, size);
    return 0;
}

PyObject **_PyShared_Items(PyObject *list, Py_ssize_t index, Py_ssize_t count) {
    cpy_ask(LIST(list)->_share, CPY_SHOW, index, count, NULL, NULL);
    return cpy_lent_place(LIST(list)->_share, index);
}

/* The caller has taken over the item that was there. A refusal leaves its error set. */
void _PyShared_SetItem(PyObject *list, Py_ssize_t index, PyObject *item) {
    *cpy_lent_place(LIST(list)->_share, index) = item;
    if (item != NULL) {
        cpy_ask(LIST(list)->_share, CPY_STORE, index, 1, item, NULL);
    }
}

/* Puts `item`, or else the tuple `items`, in the place of a range. Returns 1 if the list has
 * stopped sharing, and is unchanged. */
static int change_shared(PyObject *self, cpy_range range, PyObject *item, PyObject *items) {
    cpy_share *share = LIST(self)->_share;
    Py_ssize_t added = item != NULL ? 1 : Py_SIZE(items), size = Py_SIZE(self);
    PyObject *leaving = PyTuple_New(range.count);
    if (leaving == NULL || cpy_ask(share, item != NULL ? CPY_STORE : CPY_REPLACE, range.start,
                                   range.count, item != NULL ? item : items, NULL) == CPY_REFUSED) {
        Py_XDECREF(leaving);
        return cpy_can_retry(share) ? 1 : -1;
    }
    /* What has been lent moves with the items, and so lives as long as they stay. */
    Py_ssize_t after = size - range.start - range.count, growth = added - range.count;
    cpy_lent_place(share, size + Py_MAX(growth, 0));
    PyObject **lent = share->lent + range.start;
    for (Py_ssize_t index = size; index < size + growth; index++) {
        Py_CLEAR(share->lent[index]);
    }
    for (Py_ssize_t index = 0; index < range.count; index++) {
        PyTuple_SET_ITEM(leaving, index, lent[index]);
    }
    memmove(lent + added, lent + range.count, (size_t)after * sizeof *lent);
    memset(lent + added + after, 0, (size_t)Py_MAX(-growth, 0) * sizeof *lent);
    for (Py_ssize_t index = 0; index < added; index++) {
        lent[index] = Py_NewRef(item != NULL ? item : PyTuple_GET_ITEM(items, index));
    }
    Py_DECREF(leaving);
    return 0;
}

void cpy_list_attach(PyObject *self, cpy_share *share) {
    if (Py_SIZE(self) != 0) {
        share->lent = LIST(self)->ob_item;
        share->room = Py_SIZE(self);
    } else {
        PyMem_Free(LIST(self)->ob_item);
        LIST(self)->ob_item = share->lent;
    }
    LIST(self)->allocated = 0;
    LIST(self)->_share = share;
    Py_SET_SIZE(self, _Py_SHARED_SIZE);
}

static void drop_share(PyObject *self) {
    LIST(self)->ob_item = NULL;
    Py_SET_SIZE(self, 0);
    cpy_drop_share(&LIST(self)->_share);
}

int cpy_list_detach(PyObject *self) {
    PyObject *items = PyList_AsTuple(self);
    if (items == NULL) {
        return -1;
    }
    drop_share(self);
    int status = PyList_SetSlice(self, 0, 0, items);
    Py_DECREF(items);
    return status;
}

PyObject *PyList_New(Py_ssize_t size) {
    PyObject *list = size < 0 ? cpy_bad_call() : PyType_GenericAlloc(&PyList_Type, 0);
    if (list != NULL && size > 0) {
        if (reserve(list, size) < 0) {
            Py_DECREF(list);
            return NULL;
        }
        memset(LIST(list)->ob_item, 0, (size_t)size * sizeof(PyObject *));
        Py_SET_SIZE(list, size);
    }
    return list;
}

static bool is_list(PyObject *object) {
    return (object != NULL && PyList_Check(object)) || cpy_bad_call();
}

Py_ssize_t PyList_Size(PyObject *list) { return is_list(list) ? Py_SIZE(list) : -1; }

PyObject *PyList_GetItem(PyObject *list, Py_ssize_t index) {
    if (!is_list(list)) {
        return NULL;
    }
    return (size_t)index < (size_t)Py_SIZE(list)
               ? PyList_GET_ITEM(list, index)
               : PyErr_Format(PyExc_IndexError, "list index out of range");
}

static bool can_assign(PyObject *list, Py_ssize_t index) {
    return is_list(list) && ((size_t)index < (size_t)Py_SIZE(list) ||
                             PyErr_Format(PyExc_IndexError, "list assignment index out of range"));
}

int PyList_SetItem(PyObject *list, Py_ssize_t index, PyObject *item) {
    if (!can_assign(list, index)) {
        Py_XDECREF(item);
        return -1;
    }
    int status = LIST(list)->_share == NULL ? 1
                 : item == NULL ? cpy_status(cpy_bad_call())
                                : change_shared(list, (cpy_range){index, 1, 1}, item, NULL);
    if (status <= 0) {
        Py_XDECREF(item);
        return status;
    }
    Py_XSETREF(LIST(list)->ob_item[index], item);
    return 0;
}

int PyList_Insert(PyObject *list, Py_ssize_t index, PyObject *item) {
    if (!is_list(item == NULL ? NULL : list)) {
        return -1;
    }
    index = index < 0 ? Py_MAX(index + Py_SIZE(list), 0) : Py_MIN(index, Py_SIZE(list));
    int status =
        LIST(list)->_share == NULL ? 1 : change_shared(list, (cpy_range){index, 1, 0}, item, NULL);
    if (status <= 0 || splice(list, index, 0, 1) < 0) {
        return status == 0 ? 0 : -1;
    }
    PyList_SET_ITEM(list, index, Py_NewRef(item));
    return 0;
}

int PyList_Append(PyObject *list, PyObject *item) {
    if (POST_LIKELY(item != NULL && PyList_Check(list) &&
                    (size_t)LIST(list)->ob_base.ob_size < (size_t)LIST(list)->allocated)) {
        LIST(list)->ob_item[LIST(list)->ob_base.ob_size++] = Py_NewRef(item);
        return 0;
    }
    return PyList_Insert(list, PY_SSIZE_T_MAX, item);
}

PyObject *PyList_GetSlice(PyObject *list, Py_ssize_t start, Py_ssize_t stop) {
    return is_list(list) ? cpy_items_select(list, cpy_clamp(start, stop, Py_SIZE(list))) : NULL;
}

static PyObject *as_tuple(PyObject *list) {
    PyObject **items = _PyList_Items(list, 0, Py_SIZE(list));
    return LIST(list)->_share != NULL && PyErr_Occurred()
               ? NULL
               : cpy_tuple_from_array(items, Py_SIZE(list));
}

PyObject *PyList_AsTuple(PyObject *list) { return is_list(list) ? as_tuple(list) : NULL; }

/* The items to assign, which do not change when the list does. */
static PyObject *snapshot(PyObject *list, PyObject *items, const char *message) {
    return items == NULL   ? PyTuple_New(0)
           : items == list ? PyList_AsTuple(list)
           : LIST(list)->_share == NULL
               ? PySequence_Fast(items, message)
               : cpy_then(PySequence_Fast(items, message), PySequence_Tuple);
}

int PyList_SetSlice(PyObject *list, Py_ssize_t start, Py_ssize_t stop, PyObject *items) {
    if (!is_list(list) || (items = snapshot(list, items, "can only assign an iterable")) == NULL) {
        return -1;
    }
    cpy_range range = cpy_clamp(start, stop, Py_SIZE(list));
    int changed = LIST(list)->_share == NULL ? 1 : change_shared(list, range, NULL, items);
    if (changed <= 0) {
        Py_DECREF(items);
        return changed;
    }
    PyObject *leaving = PyTuple_New(range.count);
    for (Py_ssize_t index = 0; leaving != NULL && index < range.count; index++) {
        PyTuple_SET_ITEM(leaving, index, PyList_GET_ITEM(list, range.start + index));
    }
    int status = leaving == NULL ? -1 : splice(list, range.start, range.count, Py_SIZE(items));
    for (Py_ssize_t index = 0; status == 0 && index < Py_SIZE(items); index++) {
        PyList_SET_ITEM(list, range.start + index,
                        Py_NewRef(PySequence_Fast_GET_ITEM(items, index)));
    }
    if (status < 0 && leaving != NULL) {
        Py_SET_SIZE(leaving, 0); /* they are still the list's */
    }
    Py_XDECREF(leaving);
    Py_DECREF(items);
    return status;
}

int PyList_Reverse(PyObject *list) {
    if (!is_list(list)) {
        return -1;
    }
    for (Py_ssize_t low = 0, high = Py_SIZE(list) - 1; low < high; low++, high--) {
        PyObject *first = PyList_GET_ITEM(list, low), *last = PyList_GET_ITEM(list, high);
        PyList_SET_ITEM(list, low, last);
        PyList_SET_ITEM(list, high, first);
    }
    return 0;
}

static PyObject *list_extend(PyObject *self, PyObject *items) {
    bool at_once = items == self || PyList_CheckExact(items) || PyTuple_CheckExact(items);
    return cpy_none_or_error(at_once ? PyList_SetSlice(self, PY_SSIZE_T_MAX, PY_SSIZE_T_MAX, items)
                                     : cpy_for_each(items, PyList_Append, self));
}

PyObject *_PyList_Extend(PyListObject *list, PyObject *iterable) {
    return list_extend((PyObject *)list, iterable);
}

static void list_dealloc(PyObject *self) {
    if (LIST(self)->_share != NULL) {
        drop_share(self);
    }
    for (Py_ssize_t index = Py_SIZE(self) - 1; index >= 0; index--) {
        Py_XDECREF(PyList_GET_ITEM(self, index));
    }
    PyMem_Free(LIST(self)->ob_item);
    cpy_free_object(self);
}

static PyObject *list_item(PyObject *self, Py_ssize_t index) {
    return Py_XNewRef(PyList_GetItem(self, index));
}

static int list_assign_item(PyObject *self, Py_ssize_t index, PyObject *value) {
    if (value != NULL) {
        return PyList_SetItem(self, index, Py_NewRef(value));
    }
    return can_assign(self, index) ? PyList_SetSlice(self, index, index + 1, NULL) : -1;
}

static const char bad_key[] = "list indices must be integers or slices, not %.200s";

static PyObject *list_subscript(PyObject *self, PyObject *key) {
    cpy_range range;
    cpy_key_kind kind = cpy_read_key(key, self, &range, bad_key);
    return kind == CPY_KEY_ERROR   ? NULL
           : kind == CPY_KEY_INDEX ? list_item(self, range.start)
                                   : cpy_items_select(self, range);
}

/* With no items, deletes. */
static int assign_extended(PyObject *self, cpy_range range, PyObject *items) {
    if (items != NULL && Py_SIZE(items) != range.count) {
        return cpy_fail(PyExc_ValueError,
                        "attempt to assign sequence of size %zd to extended slice of size %zd",
                        Py_SIZE(items), range.count);
    }
    if (LIST(self)->_share != NULL) {
        PyObject *copy = PyList_GetSlice(self, 0, PY_SSIZE_T_MAX);
        int status = copy == NULL || assign_extended(copy, range, items) < 0
                         ? -1
                         : PyList_SetSlice(self, 0, PY_SSIZE_T_MAX, copy);
        Py_XDECREF(copy);
        return status;
    }
    PyObject *leaving = cpy_items_select(self, range);
    for (Py_ssize_t index = 0; leaving != NULL && index < range.count; index++) {
        Py_SETREF(PyList_GET_ITEM(self, range.start + index * range.step),
                  items == NULL ? NULL : Py_NewRef(PySequence_Fast_GET_ITEM(items, index)));
    }
    Py_ssize_t kept = 0;
    for (Py_ssize_t index = 0; index < Py_SIZE(self); index++) {
        if (PyList_GET_ITEM(self, index) != NULL) {
            PyList_SET_ITEM(self, kept++, PyList_GET_ITEM(self, index));
        }
    }
    Py_SET_SIZE(self, kept);
    return cpy_status(leaving);
}

static int list_assign_subscript(PyObject *self, PyObject *key, PyObject *value) {
    cpy_range range;
    cpy_key_kind kind = cpy_read_key(key, self, &range, bad_key);
    if (kind != CPY_KEY_SLICE) {
        return kind == CPY_KEY_ERROR ? -1 : list_assign_item(self, range.start, value);
    }
    if (range.step == 1) {
        return PyList_SetSlice(self, range.start, range.start + range.count, value);
    }
    /* Iterating may change the list, so the key is read again. */
    PyObject *items = snapshot(self, value, "must assign iterable to extended slice");
    int status = items == NULL || cpy_read_key(key, self, &range, bad_key) == CPY_KEY_ERROR
                     ? -1
                     : assign_extended(self, range, value == NULL ? NULL : items);
    Py_XDECREF(items);
    return status;
}

static PyObject *list_inplace_concat(PyObject *self, PyObject *items) {
    return list_extend(self, items) == NULL ? NULL : Py_NewRef(self);
}

static PyObject *list_inplace_repeat(PyObject *self, Py_ssize_t count) {
    PyObject *repeated = cpy_items_repeat(self, count);
    int status = repeated == NULL ? -1 : PyList_SetSlice(self, 0, PY_SSIZE_T_MAX, repeated);
    Py_XDECREF(repeated);
    return status < 0 ? NULL : Py_NewRef(self);
}

static PyObject *list_append(PyObject *self, PyObject *item) {
    return cpy_none_or_error(PyList_Append(self, item));
}
static int list_traverse(PyObject *self, visitproc visit, void *arg) {
    if (LIST(self)->_share != NULL) {
        return cpy_traverse_share(LIST(self)->_share, visit, arg);
    }
    for (Py_ssize_t index = 0; index < Py_SIZE(self); index++) {
        Py_VISIT(PyList_GET_ITEM(self, index));
    }
    return 0;
}

static int empty_out(PyObject *self) { return PyList_SetSlice(self, 0, PY_SSIZE_T_MAX, NULL); }

/* The collector empties a native list itself, if that is garbage too. */
static int break_cycles(PyObject *self) {
    if (LIST(self)->_share != NULL) {
        drop_share(self);
    }
    return empty_out(self);
}

static PyObject *list_clear(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_none_or_error(empty_out(self));
}
static PyObject *list_copy(PyObject *self, PyObject *Py_UNUSED(args)) {
    return PyList_GetSlice(self, 0, PY_SSIZE_T_MAX);
}
static PyObject *list_reverse(PyObject *self, PyObject *Py_UNUSED(args)) {
    return cpy_none_or_error(PyList_Reverse(self));
}

static PyObject *list_insert(PyObject *self, PyObject *args) {
    Py_ssize_t index;
    PyObject *item;
    return _PyArg_CheckPositional("insert", Py_SIZE(args), 2, 2) &&
                   PyArg_ParseTuple(args, "nO", &index, &item)
               ? cpy_none_or_error(PyList_Insert(self, index, item))
               : NULL;
}

static PyObject *list_pop(PyObject *self, PyObject *args) {
    Py_ssize_t index = cpy_pop_index(self, args, "list");
    if (index < 0) {
        return NULL;
    }
    PyObject *item = PyList_GET_ITEM(self, index);
    if (LIST(self)->_share == NULL) {
        splice(self, index, 1, 0);
    } else if (Py_XNewRef(item) != NULL && PyList_SetSlice(self, index, index + 1, NULL) < 0) {
        Py_CLEAR(item);
    }
    return item;
}

static PyObject *list_remove(PyObject *self, PyObject *value) {
    Py_ssize_t index = 0;
    int found = cpy_items_find(self, value, &index, PY_SSIZE_T_MAX);
    return cpy_none_or_error(found > 0 ? PyList_SetSlice(self, index, index + 1, NULL)
                             : found < 0
                                 ? -1
                                 : cpy_fail(PyExc_ValueError, "list.remove(x): x not in list"));
}

static int list_init(PyObject *self, PyObject *args, PyObject *kwargs) {
    PyObject *items = PyTuple_New(0);
    return cpy_optional_argument(
               "list", args, Py_TYPE(self)->tp_new == PyList_Type.tp_new ? kwargs : NULL, &items) &&
                   list_clear(self, NULL) != NULL
               ? cpy_status(list_extend(self, items))
               : -1;
}

PyTypeObject PyListIter_Type = CPY_ITERATOR_TYPE("list_iterator", cpy_iterator_next);
static PyObject *list_iter(PyObject *self) {
    return cpy_iterator_new(&PyListIter_Type, &PyList_Type, self);
}

static PySequenceMethods list_as_sequence = {
    .sq_length = cpy_var_size,
    .sq_concat = cpy_items_concat,
    .sq_repeat = cpy_items_repeat,
    .sq_item = list_item,
    .sq_ass_item = list_assign_item,
    .sq_contains = cpy_items_contain,
    .sq_inplace_concat = list_inplace_concat,
    .sq_inplace_repeat = list_inplace_repeat,
};
static PyMappingMethods list_as_mapping = {cpy_var_size, list_subscript, list_assign_subscript};

PyMethodDef cpy_list_methods[] = {
    CPY_CLASS_GETITEM,
    CPY_METHOD("__reversed__", cpy_reversed_list, METH_NOARGS),
    CPY_METHOD("append", list_append, METH_O),
    CPY_METHOD("clear", list_clear, METH_NOARGS),
    CPY_METHOD("copy", list_copy, METH_NOARGS),
    CPY_METHOD("count", cpy_items_count, METH_O),
    CPY_METHOD("extend", list_extend, METH_O),
    CPY_METHOD("index", cpy_items_index, METH_VARARGS),
    CPY_METHOD("insert", list_insert, METH_VARARGS),
    CPY_METHOD("pop", list_pop, METH_VARARGS),
    CPY_METHOD("remove", list_remove, METH_O),
    CPY_METHOD("reverse", list_reverse, METH_NOARGS),
    CPY_METHOD("sort", cpy_list_sort, METH_WITH_KEYWORDS),
    {0},
};

PyTypeObject PyList_Type = {
    CPY_TYPE("list", sizeof(PyListObject),
             Py_TPFLAGS_BASETYPE | Py_TPFLAGS_LIST_SUBCLASS | Py_TPFLAGS_HAVE_GC |
                 Py_TPFLAGS_SEQUENCE),
    .tp_dealloc = list_dealloc,
    .tp_repr = cpy_items_repr,
    .tp_as_sequence = &list_as_sequence,
    .tp_as_mapping = &list_as_mapping,
    .tp_hash = PyObject_HashNotImplemented,
    .tp_richcompare = cpy_items_compare,
    .tp_iter = list_iter,
    CPY_COLLECTABLE(list_traverse, break_cycles),
    .tp_init = list_init,
    .tp_new = PyType_GenericNew,
};
