/* The Python objects for the program's own text. Extensions keep a `char *` past the call that gave
 * it, as CPython's lifetimes let them. So a str has one object for as long as it lives, and a
 * literal has one for ever. */
#include "../glue/address_map.h"
#include "../glue/shortcuts.h"

static address_map literals;

static void release_twin(void *object) {
    if (!quick_free(object)) {
        Py_DECREF((PyObject *)object);
    }
}

static PyObject *convert(const post_object *text) {
    PyObject *object = quick_python_str(text);
    return object != NULL ? object : post_python_str(text);
}

PyObject *cpy_literal(post_object *text) {
    PyObject *object = (PyObject *)address_find(&literals, (uintptr_t)text).partner;
    if (object == NULL) {
        /* A copy, since some extensions write to the bytes that they are given. */
        object = text->type == &post_str_type
                     ? convert(text)
                     : PyBytes_FromStringAndSize((char *)post_bytes_data(text),
                                                 (Py_ssize_t)post_bytes_size(text));
        if (object != NULL) {
            cpy_mark_lasting(object);
            address_add(&literals, (address_entry){(uintptr_t)text, (uintptr_t)object, NULL});
        }
    }
    return object;
}

PyObject *cpy_twin(post_object *text) {
    if (text->count == 0) {
        return cpy_literal(text);
    }
    PyObject *object = post_str_twin(text);
    if (object == NULL && (object = convert(text)) != NULL) {
        post_str_set_twin(text, object, release_twin);
    }
    return object;
}

void cpy_release_literals(void) {
    for (size_t index = 0; index < literals.capacity; index++) {
        Py_XDECREF((PyObject *)literals.entries[index].partner);
    }
    address_free(literals);
    literals = (address_map){0};
}
