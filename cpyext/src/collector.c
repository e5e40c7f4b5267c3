/* Python's objects in the runtime's collector. */
#include "blocks.h"

static PyObject *object_at(void *block) { return (PyObject *)((block_header *)block + 1); }

/* Null unless the object was made with room for them. */
static post_links *links_of(PyObject *object) {
    return PyObject_IS_GC(object) && !_Py_IsImmortal(object) && header_of(object)->lead != 0
               ? post_links_of(header_of(object))
               : NULL;
}

static int visit_object(PyObject *object, void *visitor) {
    post_links *links = object == NULL ? NULL : links_of(object);
    if (links != NULL) {
        ((const post_visitor *)visitor)->tracked(links);
    }
    return 0;
}

static void visit_any(post_object *any, const post_visitor *visitor) {
    visit_object(*(PyObject **)(any + 1), (void *)visitor);
}

static void traverse(void *block, const post_visitor *visitor) {
    PyObject *object = object_at(block);
    if (Py_TYPE(object)->tp_traverse != NULL) {
        Py_TYPE(object)->tp_traverse(object, visit_object, (void *)visitor);
    }
    if (cpy_late.native_of != NULL) {
        visitor->native(cpy_late.native_of(object));
    }
    if (cpy_late.holder_in != NULL) {
        visitor->native(cpy_late.holder_in(object));
    }
}

bool cpy_is_garbage(PyObject *object) {
    return links_of(object) != NULL && (links_of(object)->back & POST_LINK_SUSPECT);
}

static void cut_weak_references(void *block) {
    if (cpy_late.cut_weakrefs != NULL) {
        cpy_late.cut_weakrefs(object_at(block));
    }
}

static bool run_callbacks(void) { return cpy_late.call_back != NULL && cpy_late.call_back(); }

static void with_object_alive(PyObject *object, destructor action) {
    PyObject *pending = PyErr_GetRaisedException();
    action(Py_NewRef(object));
    if (PyErr_Occurred()) {
        PyErr_WriteUnraisable((PyObject *)Py_TYPE(object));
    }
    Py_DECREF(object);
    PyErr_SetRaisedException(pending);
}

static bool finalize(void *block) {
    PyObject *object = object_at(block);
    bool is_due = Py_TYPE(object)->tp_finalize != NULL && !header_of(object)->finalized;
    if (is_due) {
        with_object_alive(object, PyObject_CallFinalizer);
    }
    return is_due;
}

static void clear_object(PyObject *object) {
    if (Py_TYPE(object)->tp_clear != NULL) {
        Py_TYPE(object)->tp_clear(object);
    }
    if (cpy_late.forget_native != NULL) {
        cpy_late.forget_native(object);
    }
}

static void clear(void *block) { with_object_alive(object_at(block), clear_object); }

void PyObject_GC_Track(void *object) {
    static const post_foreign_objects python = {
        visit_any, traverse, cut_weak_references, run_callbacks, finalize, clear,
    };
    post_links *links = links_of(object);
    if (links != NULL && links->next == NULL) {
        post_foreign = &python;
        post_track(links, POST_LINK_FOREIGN);
    }
}

void PyObject_GC_UnTrack(void *object) {
    if (links_of(object) != NULL) {
        cpy_untrack(header_of(object));
    }
}

int PyObject_GC_IsTracked(PyObject *object) {
    return links_of(object) != NULL && links_of(object)->next != NULL;
}

int PyObject_GC_IsFinalized(PyObject *object) {
    return links_of(object) != NULL && header_of(object)->finalized;
}

void PyObject_CallFinalizer(PyObject *object) {
    if (Py_TYPE(object)->tp_finalize != NULL && !PyObject_GC_IsFinalized(object)) {
        if (links_of(object) != NULL) {
            header_of(object)->finalized = true;
        }
        Py_TYPE(object)->tp_finalize(object);
    }
}

int PyGC_Enable(void) { return post_gc_set_enabled(true); }
int PyGC_Disable(void) { return post_gc_set_enabled(false); }
int PyGC_IsEnabled(void) { return post_gc_is_enabled(); }

Py_ssize_t PyGC_Collect(void) {
    return post_gc_is_enabled() ? (Py_ssize_t)post_gc_collect(POST_GENERATIONS - 1) : 0;
}

int cpy_visit_or_clear(PyObject **field, visitproc visit, void *arg) {
    if (visit == NULL) {
        Py_CLEAR(*field);
    }
    return visit == NULL || *field == NULL ? 0 : visit(*field, arg);
}

int cpy_traverse_first(PyObject *object, visitproc visit, void *arg) {
    Py_VISIT(*(PyObject **)(object + 1));
    return 0;
}

int cpy_traverse_two(PyObject *object, visitproc visit, void *arg) {
    Py_VISIT(((PyObject **)(object + 1))[1]);
    return cpy_traverse_first(object, visit, arg);
}

int cpy_traverse_fields(PyObject *object, visitproc visit, void *arg) {
    PyTypeObject *type = Py_TYPE(object);
    while (type->tp_dealloc != cpy_dealloc_fields) {
        type = type->tp_base;
    }
    for (Py_ssize_t at = sizeof *object; at < type->tp_basicsize; at += SIZEOF_VOID_P) {
        Py_VISIT(at == type->tp_weaklistoffset ? NULL : *(PyObject **)((char *)object + at));
    }
    return 0;
}
