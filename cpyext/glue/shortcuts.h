/* Shorter ways through cpyext for what every small call does. Each declines where it does not
 * apply, which on CPython is always, and the glue then takes the limited API's way. */
#ifndef POST_SHORTCUTS_H
#define POST_SHORTCUTS_H

#include "any.h"

#ifdef POST_CPYTHON

#define python_twin post_python_str
#define quick_collection_is_due() false
#define quick_collect()
#define quick_ascii(text) NULL
#define quick_int(object, value) false
#define quick_free(object) false
#define quick_module_attribute(object, name) NULL
#define quick_call(function, args, count, result) false

#else

#include "../src/blocks.h"

#define quick_collection_is_due() POST_UNLIKELY(post_collection_is_due())
#define quick_collect post_gc_step

/* A new reference to the object for a native str. */
POST_INLINE PyObject *python_twin(post_object *text) {
    PyObject *known = post_str_twin(text);
    return Py_XNewRef(known != NULL ? known : cpy_twin(text));
}

POST_INLINE PyObject *quick_python_str(const post_object *text) {
    size_t size = (size_t)post_str_size(text);
    PyASCIIObject *made =
        size != 0 && post_str_is_ascii(text) ? cpy_allocate(sizeof *made + size + 1) : NULL;
    if (made != NULL) {
        *made = (PyASCIIObject){
            {1, &PyUnicode_Type}, (Py_ssize_t)size, -1, {.kind = 1, .compact = 1, .ascii = 1}};
        post_move(made + 1, post_str_data(text), size + 1);
    }
    return (PyObject *)made;
}

/* The bytes of a str, if it has one for each code point and they follow it. */
POST_INLINE const char *quick_ascii(PyObject *text) {
    return PyUnicode_CheckExact(text) && PyUnicode_IS_COMPACT_ASCII(text)
               ? (char *)((PyASCIIObject *)text + 1)
               : NULL;
}

POST_INLINE bool quick_int(PyObject *object, int64_t *value) {
    if (!PyLong_CheckExact(object)) {
        return false;
    }
    const _PyLongValue *number = &((PyLongObject *)object)->long_value;
    size_t digits = number->lv_tag >> _PyLong_NON_SIZE_BITS;
    if (digits - 1 >= 2) {
        return false;
    }
    *value = number->ob_digit[0] |
             (digits == 2 ? (int64_t)(&number->ob_digit[0])[digits - 1] << PyLong_SHIFT : 0);
    *value *= 1 - (int64_t)(number->lv_tag & _PyLong_SIGN_MASK);
    return true;
}

POST_INLINE bool quick_free(PyObject *object) {
    if (Py_REFCNT(object) != 1 ||
        !(quick_ascii(object) || PyLong_CheckExact(object) || PyFloat_CheckExact(object))) {
        return false;
    }
    cpy_release(object);
    return true;
}

/* Borrowed. */
POST_INLINE PyObject *quick_module_attribute(PyObject *object, PyObject *name) {
    PyObject *names = PyModule_CheckExact(object)
                          ? *(PyObject **)((char *)object + PyModule_Type.tp_dictoffset)
                          : NULL;
    Py_hash_t hash = ((PyASCIIObject *)name)->hash;
    return names == NULL || hash == -1 ? NULL : _PyDict_GetItem_KnownHash(names, name, hash);
}

POST_INLINE bool quick_call(PyObject *function, PyObject *const *args, size_t count,
                            PyObject **result) {
    if (!PyCFunction_CheckExact(function)) {
        return false;
    }
    PyMethodDef *method = ((PyCFunctionObject *)function)->m_ml;
    PyObject *self = ((PyCFunctionObject *)function)->m_self;
    void (*code)(void) = (void (*)(void))method->ml_meth;
    if (method->ml_flags == METH_O && count == 1) {
        *result = method->ml_meth(self, args[0]);
    } else if (method->ml_flags == METH_FASTCALL) {
        *result = ((_PyCFunctionFast)code)(self, args, (Py_ssize_t)count);
    } else if (method->ml_flags == (METH_FASTCALL | METH_KEYWORDS)) {
        *result = ((_PyCFunctionFastWithKeywords)code)(self, args, (Py_ssize_t)count, NULL);
    } else {
        return false;
    }
    if (POST_UNLIKELY((*result == NULL) != (cpy_raised != NULL))) {
        *result = cpy_checked_result(function, *result);
    }
    return true;
}

#endif
#endif
