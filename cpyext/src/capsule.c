/* Capsules. The pointer in one is never null. */
#include "internal.h"

typedef struct {
    PyObject ob_base;
    void *pointer, *context;
    const char *name;
    PyCapsule_Destructor destroy;
} capsule_object;

#define CAPSULE(object) ((capsule_object *)(object))

static bool check(PyObject *capsule, const char *caller) {
    if (capsule == NULL || !PyCapsule_CheckExact(capsule)) {
        return PyErr_Format(PyExc_ValueError, "%s called with invalid PyCapsule object", caller);
    }
    return true;
}

PyObject *PyCapsule_New(void *pointer, const char *name, PyCapsule_Destructor destroy) {
    if (pointer == NULL) {
        return PyErr_Format(PyExc_ValueError, "PyCapsule_New called with null pointer");
    }
    capsule_object *capsule = PyObject_New(capsule_object, &PyCapsule_Type);
    if (capsule != NULL) {
        *capsule = (capsule_object){capsule->ob_base, pointer, NULL, name, destroy};
    }
    return (PyObject *)capsule;
}

int PyCapsule_IsValid(PyObject *capsule, const char *name) {
    if (capsule == NULL || !PyCapsule_CheckExact(capsule)) {
        return 0;
    }
    const char *own = CAPSULE(capsule)->name;
    return own == NULL || name == NULL ? own == name : strcmp(own, name) == 0;
}

void *PyCapsule_GetPointer(PyObject *capsule, const char *name) {
    if (!check(capsule, __func__)) {
        return NULL;
    }
    return PyCapsule_IsValid(capsule, name)
               ? CAPSULE(capsule)->pointer
               : PyErr_Format(PyExc_ValueError, "PyCapsule_GetPointer called with incorrect name");
}

int PyCapsule_SetPointer(PyObject *capsule, void *pointer) {
    if (pointer == NULL) {
        return cpy_fail(PyExc_ValueError, "PyCapsule_SetPointer called with null pointer");
    }
    if (!check(capsule, __func__)) {
        return -1;
    }
    CAPSULE(capsule)->pointer = pointer;
    return 0;
}

#define DEFINE_ACCESSORS(suffix, type, field)                                                      \
    type PyCapsule_Get##suffix(PyObject *capsule) {                                                \
        return check(capsule, __func__) ? CAPSULE(capsule)->field : NULL;                          \
    }                                                                                              \
    int PyCapsule_Set##suffix(PyObject *capsule, type value) {                                     \
        if (!check(capsule, __func__)) {                                                           \
            return -1;                                                                             \
        }                                                                                          \
        CAPSULE(capsule)->field = value;                                                           \
        return 0;                                                                                  \
    }

DEFINE_ACCESSORS(Name, const char *, name)
DEFINE_ACCESSORS(Context, void *, context)
DEFINE_ACCESSORS(Destructor, PyCapsule_Destructor, destroy)

/* The first part of the name is a module, and each of the rest an attribute. */
void *PyCapsule_Import(const char *name, int Py_UNUSED(no_block)) {
    PyObject *object = NULL;
    for (const char *part = name, *end = name; *end != 0; part = end + 1) {
        end = part + strcspn(part, ".");
        PyObject *key = PyUnicode_FromStringAndSize(part, end - part);
        Py_XSETREF(object, key == NULL    ? NULL
                           : part == name ? PyImport_Import(key)
                                          : PyObject_GetAttr(object, key));
        if (object == NULL && key != NULL && part == name) {
            PyErr_Format(PyExc_ImportError, "PyCapsule_Import could not import module \"%U\"", key);
        }
        Py_XDECREF(key);
        if (object == NULL) {
            return NULL;
        }
    }
    void *pointer =
        PyCapsule_IsValid(object, name)
            ? CAPSULE(object)->pointer
            : PyErr_Format(PyExc_AttributeError, "PyCapsule_Import \"%s\" is not valid", name);
    Py_XDECREF(object);
    return pointer;
}

static void capsule_dealloc(PyObject *self) {
    if (CAPSULE(self)->destroy != NULL) {
        CAPSULE(self)->destroy(self);
    }
    cpy_free_object(self);
}

static PyObject *capsule_repr(PyObject *self) {
    const char *name = CAPSULE(self)->name;
    return name == NULL ? PyUnicode_FromFormat("<capsule object NULL at %p>", self)
                        : PyUnicode_FromFormat("<capsule object \"%s\" at %p>", name, self);
}

PyTypeObject PyCapsule_Type = {
    CPY_TYPE("PyCapsule", sizeof(capsule_object), 0),
    .tp_dealloc = capsule_dealloc,
    .tp_repr = capsule_repr,
};
