/* The death of a class. Only the interpreter links it, since little else makes classes often. */
#include "classes.h"

#define TYPE(object) ((PyTypeObject *)(object))

static int traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(TYPE(self)->tp_dict);
    Py_VISIT(TYPE(self)->tp_mro);
    Py_VISIT(TYPE(self)->tp_bases);
    return 0;
}

static void withdraw(PyTypeObject *type) {
    if (type->tp_bases != NULL) {
        cpy_leave_bases(type, type->tp_bases);
    }
    cpy_type_epoch++;
}

/* Its instances may die after this, so it is left with an order to search: its base's. */
static int clear(PyObject *self) {
    PyTypeObject *type = TYPE(self);
    withdraw(type);
    if (type->tp_mro != NULL) {
        Py_SETREF(type->tp_mro, Py_NewRef(type->tp_base->tp_mro));
    }
    if (type->tp_dict != NULL) {
        PyDict_Clear(type->tp_dict);
    }
    return 0;
}

static void dealloc(PyObject *self) {
    PyHeapTypeObject *heap = (PyHeapTypeObject *)self;
    PyTypeObject *type = &heap->ht_type;
    PyObject_GC_UnTrack(self);
    withdraw(type);
    PyObject_ClearWeakRefs(self);
    Py_XDECREF(type->tp_dict);
    Py_XDECREF(type->tp_mro);
    Py_XDECREF(type->tp_bases);
    Py_XDECREF(type->tp_subclasses); /* empty, since each subclass had a reference */
    Py_XDECREF(heap->ht_name);
    Py_XDECREF(heap->ht_qualname);
    PyMem_Free(heap->_ht_tpname);
    cpy_free_object(self);
}

void cpy_make_classes_mortal(void) {
    PyType_Type.tp_flags |= Py_TPFLAGS_HAVE_GC;
    PyType_Type.tp_traverse = traverse;
    PyType_Type.tp_clear = clear;
    PyType_Type.tp_dealloc = dealloc;
}
