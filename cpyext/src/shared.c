/* What the containers that share a native one's items have in common. */
#include "shared.h"

#include "../glue/address_map.h"
#include "../glue/any.h"
#include "blocks.h"

static address_map by_container;

/* Null for an object that cannot share. A set's dict shares for it. */
static cpy_share **field_of(PyObject *object) {
    return PyList_Check(object)        ? &((PyListObject *)object)->_share
           : PyDict_Check(object)      ? &((PyDictObject *)object)->_share
           : PySet_Check(object)       ? &((PyDictObject *)cpy_set_keys(object))->_share
           : PyByteArray_Check(object) ? &((PyByteArrayObject *)object)->_share
                                       : NULL;
}

cpy_share *cpy_share_of(PyObject *object) {
    cpy_share **field = by_container.count == 0 ? NULL : field_of(object);
    return field == NULL ? NULL : *field;
}

PyObject *cpy_sharer_of(const post_object *container) {
    return (PyObject *)address_find(&by_container, (uintptr_t)container).partner;
}

static post_object *holder_in(PyObject *object) {
    cpy_share *share = PyList_Check(object)   ? ((PyListObject *)object)->_share
                       : PyDict_Check(object) ? ((PyDictObject *)object)->_share
                                              : NULL;
    return share == NULL ? NULL : share->holder;
}

cpy_share *cpy_start_sharing(PyObject *object, post_object *holder, cpy_server serve) {
    PyByteArrayObject *array = PyByteArray_Check(object) ? (PyByteArrayObject *)object : NULL;
    if (array != NULL && array->ob_exports != 0) {
        PyErr_SetString(PyExc_BufferError, "Existing exports of data: object cannot be shared");
        return NULL;
    }
    cpy_share *share = cpy_allocate(sizeof *share);
    if (share == NULL) {
        post_out_of_memory();
    }
    const post_object *container = post_reference_at(holder, holder->type->ref_offsets[0]);
    *share = (cpy_share){post_retained(holder),       container, serve, object, share->few,
                         Py_ARRAY_LENGTH(share->few), {NULL}};
    address_add(&by_container, (address_entry){(uintptr_t)container, (uintptr_t)object, NULL});
    cpy_late.holder_in = holder_in;
    if (array != NULL) {
        PyMem_Free(array->ob_bytes);
        array->ob_bytes = array->ob_start = NULL;
        array->_share = share;
        Py_SET_SIZE(array, _Py_SHARED_SIZE);
    } else if (PyList_Check(object)) {
        cpy_list_attach(object, share);
    } else {
        cpy_dict_attach(PyDict_Check(object) ? object : cpy_set_keys(object), share);
    }
    return share;
}

void cpy_disown(cpy_share *share) {
    if (share != NULL && share->owner != NULL) {
        address_remove(&by_container, (uintptr_t)share->container);
        share->owner = NULL;
    }
}

void cpy_take_back(cpy_share *share) {
    for (Py_ssize_t place = 0; place < share->room; place++) {
        Py_CLEAR(share->lent[place]);
    }
}

void cpy_drop_share(cpy_share **field) {
    cpy_share *share = *field;
    *field = NULL;
    cpy_disown(share);
    cpy_take_back(share);
    if (share->lent != share->few) {
        PyMem_Free(share->lent);
    }
    post_release(share->holder);
    cpy_release(share);
}

bool cpy_stop_sharing(PyObject *object) {
    cpy_share *share = cpy_share_of(object);
    if (post_is_shared(share->holder) || post_is_shared(share->container)) {
        return false;
    }
    return (PyList_CheckExact(object)   ? cpy_list_detach(object)
            : PyDict_CheckExact(object) ? cpy_dict_detach(object)
            : PySet_CheckExact(object)  ? cpy_dict_detach(cpy_set_keys(object))
                                        : -1) == 0;
}

bool cpy_can_retry(cpy_share *share) {
    if (share->owner == NULL || !PyErr_ExceptionMatches(PyExc_TypeError)) {
        return false;
    }
    PyObject *error = PyErr_GetRaisedException();
    if (cpy_stop_sharing(share->owner)) {
        Py_DECREF(error);
        return true;
    }
    PyErr_SetRaisedException(error);
    return false;
}

int64_t cpy_ask(cpy_share *share, cpy_request request, Py_ssize_t index, Py_ssize_t count,
                PyObject *first, PyObject *second) {
    post_object *a = post_any_wrap(Py_XNewRef(first)), *b = post_any_wrap(Py_XNewRef(second));
    /* A destructor may ask while the program is on its way to a handler. */
    post_object *outer = post_current()->pending, *holder = post_retained(share->holder);
    post_current()->pending = NULL;
    int64_t answer = share->serve(holder, (int64_t)(uintptr_t)share, request, index, count, a, b);
    post_object *error = post_current()->pending;
    post_current()->pending = outer;
    if (POST_UNLIKELY(error != NULL)) {
        post_report_unconverted(error);
        post_release(error);
        answer = CPY_REFUSED;
    }
    post_release(a);
    post_release(b);
    post_release(holder);
    return answer;
}

void cpy_make_room(cpy_share *share, Py_ssize_t room) {
    room = Py_MAX(room, share->room + share->room / 2);
    PyObject **lent = PyMem_Calloc((size_t)room, sizeof *lent);
    if (lent == NULL) {
        post_out_of_memory();
    }
    memcpy(lent, share->lent, (size_t)share->room * sizeof *lent);
    if (share->lent != share->few) {
        PyMem_Free(share->lent);
    }
    share->lent = lent;
    share->room = room;
    if (share->owner != NULL && PyList_Check(share->owner)) {
        ((PyListObject *)share->owner)->ob_item = lent;
    }
}

static bool have_same_memory(PyObject *a, PyObject *b) {
    Py_buffer first, second;
    if (PyObject_GetBuffer(a, &first, PyBUF_FULL_RO) < 0) {
        PyErr_Clear();
        return false;
    }
    bool is_same = PyObject_GetBuffer(b, &second, PyBUF_FULL_RO) == 0;
    if (is_same) {
        size_t axes = (size_t)first.ndim * sizeof(Py_ssize_t);
        is_same = first.buf == second.buf && first.ndim == second.ndim &&
                  strcmp(first.format, second.format) == 0 &&
                  (axes == 0 || (memcmp(first.shape, second.shape, axes) == 0 &&
                                 memcmp(first.strides, second.strides, axes) == 0));
        PyBuffer_Release(&second);
    } else {
        PyErr_Clear();
    }
    PyBuffer_Release(&first);
    return is_same;
}

bool cpy_stands_for(PyObject *old, PyObject *item) {
    if (old == item || Py_TYPE(old) != Py_TYPE(item)) {
        return old == item;
    }
    if (PyFloat_CheckExact(item)) {
        double values[] = {PyFloat_AS_DOUBLE(old), PyFloat_AS_DOUBLE(item)};
        return memcmp(values, values + 1, sizeof(double)) == 0;
    }
    if (PyTuple_CheckExact(item)) {
        bool is_same = PyTuple_GET_SIZE(old) == PyTuple_GET_SIZE(item);
        for (Py_ssize_t index = 0; is_same && index < PyTuple_GET_SIZE(item); index++) {
            is_same = cpy_stands_for(PyTuple_GET_ITEM(old, index), PyTuple_GET_ITEM(item, index));
        }
        return is_same;
    }
    if (PyLong_CheckExact(item) || PyUnicode_CheckExact(item) || PyBytes_CheckExact(item) ||
        PyComplex_CheckExact(item) || PyFrozenSet_CheckExact(item) || PyRange_Check(item)) {
        return PyObject_RichCompareBool(old, item, Py_EQ) > 0;
    }
    return Py_REFCNT(item) == 1 && PyObject_CheckBuffer(item) && !PyByteArray_Check(item) &&
           have_same_memory(old, item);
}

int cpy_traverse_share(cpy_share *share, visitproc visit, void *arg) {
    for (Py_ssize_t place = 0; place < share->room; place++) {
        Py_VISIT(share->lent[place]);
    }
    return 0;
}

Py_ssize_t _PyShared_Size(PyObject *object) {
    return (Py_ssize_t)(PyDict_Check(object) ? CPY_TABLE(*field_of(object))->size
                                             : CPY_SEQUENCE(*field_of(object))->size);
}
