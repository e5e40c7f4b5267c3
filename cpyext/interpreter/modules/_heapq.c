/* `_heapq`. Items move by swaps, so that the list is whole whenever a comparison runs. */
#include "../../modules/stand_in.h"

#define AT(index) PyList_GET_ITEM(heap, index)

/* Whether the first belongs above the second. */
static int outranks(PyObject *heap, Py_ssize_t first, Py_ssize_t second, bool is_max) {
    Py_ssize_t size = Py_SIZE(heap);
    int result = cpy_truth_of(cpy_compare_owned(Py_NewRef(AT(is_max ? second : first)),
                                                Py_NewRef(AT(is_max ? first : second)), Py_LT));
    return result >= 0 && size != Py_SIZE(heap)
               ? cpy_fail(PyExc_RuntimeError, "list changed size during iteration")
               : result;
}

static Py_ssize_t swap(PyObject *heap, Py_ssize_t from, Py_ssize_t to) {
    PyObject *item = AT(from);
    AT(from) = AT(to);
    AT(to) = item;
    return to;
}

static int rise(PyObject *heap, Py_ssize_t at, Py_ssize_t top, bool is_max) {
    int moves = 0;
    while (at > top && (moves = outranks(heap, at, (at - 1) / 2, is_max)) > 0) {
        at = swap(heap, at, (at - 1) / 2);
    }
    return moves < 0 ? -1 : 0;
}

/* All the way down, and then up to its place, which takes fewer comparisons. */
static int sink(PyObject *heap, Py_ssize_t top, bool is_max) {
    Py_ssize_t at = top;
    for (Py_ssize_t left; (left = 2 * at + 1) < Py_SIZE(heap);) {
        int is_left = left + 1 == Py_SIZE(heap) ? 1 : outranks(heap, left, left + 1, is_max);
        if (is_left < 0) {
            return -1;
        }
        at = swap(heap, at, left + !is_left);
    }
    return rise(heap, at, top, is_max);
}

/* Takes over `item`, and gives the root that it replaces. */
static PyObject *replace_root(PyObject *heap, PyObject *item, bool is_max) {
    if (Py_SIZE(heap) == 0) {
        Py_DECREF(item);
        return PyErr_Format(PyExc_IndexError, "index out of range");
    }
    PyObject *root = AT(0);
    AT(0) = item;
    if (sink(heap, 0, is_max) < 0) {
        Py_CLEAR(root);
    }
    return root;
}

static PyObject *pop(PyObject *heap, bool is_max) {
    if (Py_SIZE(heap) == 0) {
        return PyErr_Format(PyExc_IndexError, "index out of range");
    }
    Py_SET_SIZE(heap, Py_SIZE(heap) - 1);
    PyObject *last = ((PyListObject *)heap)->ob_item[Py_SIZE(heap)];
    return Py_SIZE(heap) == 0 ? last : replace_root(heap, last, is_max);
}

static PyObject *arrange(PyObject *heap, bool is_max) {
    int status = 0;
    for (Py_ssize_t at = Py_SIZE(heap) / 2; status == 0 && at-- > 0;) {
        status = sink(heap, at, is_max);
    }
    return cpy_none_or_error(status);
}

static PyObject *push(PyObject *heap, PyObject *item) {
    return cpy_none_or_error(PyList_Append(heap, item) ?: rise(heap, Py_SIZE(heap) - 1, 0, false));
}

static PyObject *push_and_pop(PyObject *heap, PyObject *item) {
    int is_kept = Py_SIZE(heap) == 0
                      ? 0
                      : cpy_truth_of(cpy_compare_owned(Py_NewRef(AT(0)), Py_NewRef(item), Py_LT));
    return is_kept < 0 ? NULL
           : is_kept   ? replace_root(heap, Py_NewRef(item), false)
                       : Py_NewRef(item);
}

#define FUNCTIONS(X)                                                                               \
    X(_heapify_max, "", arrange(heap, true))                                                       \
    X(_heappop_max, "", pop(heap, true))                                                           \
    X(_heapreplace_max, "O", replace_root(heap, Py_NewRef(item), true))                            \
    X(heapify, "", arrange(heap, false))                                                           \
    X(heappop, "", pop(heap, false))                                                               \
    X(heappush, "O", push(heap, item))                                                             \
    X(heappushpop, "O", push_and_pop(heap, item))                                                  \
    X(heapreplace, "O", replace_root(heap, Py_NewRef(item), false))
#define DEFINE(name, rest, result)                                                                 \
    static PyObject *call_##name(PyObject *Py_UNUSED(module), PyObject *args) {                    \
        PyObject *heap, *item;                                                                     \
        return PyArg_ParseTuple(args, "O!" rest ":" #name, &PyList_Type, &heap, &item) ? result    \
                                                                                       : NULL;     \
    }
#define LIST(name, rest, result) CPY_METHOD(#name, call_##name, METH_VARARGS),

FUNCTIONS(DEFINE)

PyObject *cpy_init__heapq(void) {
    static PyMethodDef functions[] = {FUNCTIONS(LIST){0}};
    return cpy_stand_in("_heapq", functions);
}
