/* Containers that both sides have. CPython's cannot be made to share, so there they are lent. */
#ifndef POST_CPYTHON
#include "../src/shared.h"
#endif
#include "any.h"

#ifndef POST_CPYTHON

post_object *post_any_sharer_of(int64_t container) {
    return post_any_wrap(Py_XNewRef(cpy_sharer_of((post_object *)(uintptr_t)container)));
}

int64_t post_any_share(const post_object *any, post_object *holder, int64_t serve) {
    cpy_share *share = cpy_start_sharing(post_any_value(any), holder, (cpy_server)(uintptr_t)serve);
    return (int64_t)(uintptr_t)share;
}

bool post_any_stop_sharing(const post_object *any) { return cpy_stop_sharing(post_any_value(any)); }

void post_any_show(int64_t share, int64_t place, const post_object *item) {
    PyObject **lent = cpy_lent_place((cpy_share *)(uintptr_t)share, (Py_ssize_t)place);
    if (*lent == NULL || !cpy_stands_for(*lent, post_any_value(item))) {
        Py_XSETREF(*lent, Py_NewRef(post_any_value(item)));
    }
}

void post_any_show_float(int64_t share, int64_t place, double item) {
    PyObject **lent = cpy_lent_place((cpy_share *)(uintptr_t)share, (Py_ssize_t)place);
    if (*lent == NULL || !PyFloat_CheckExact(*lent) ||
        memcmp(&((PyFloatObject *)*lent)->ob_fval, &item, sizeof item) != 0) {
        Py_XSETREF(*lent, PyFloat_FromDouble(item));
    }
}

post_object *post_any_stored_items(const post_object *any) {
    PyObject *value = post_any_value(any);
    return post_any_wrap(PyList_Check(value)   ? PyList_AsTuple(value)
                         : PyDict_Check(value) ? PyDict_Items(value)
                                               : PyDict_Keys(cpy_set_keys(value)));
}

#endif
