/* What the files that make classes and their special methods share. */
#ifndef CPY_CLASSES_H
#define CPY_CLASSES_H

#include "internal.h"

/* How a slot is called. A comparison's shape is COMPARE plus its operator. */
enum {
    UNARY,
    NEXT,
    LENGTH,
    TRUTH,
    BINARY,
    REFLECTED,
    POWER,
    REFLECTED_POWER,
    REPEAT,
    CONTAINS,
    GET_AT,
    SET_AT,
    DELETE_AT,
    SET,
    DELETE,
    GET,
    CALL,
    INIT,
    FINALIZE,
    COMPARE
};

typedef struct {
    char name[18];
    uint8_t slot, shape;
} cpy_wrapper;

enum { CPY_WRAPPER_COUNT = 86 };
extern const cpy_wrapper cpy_wrappers[];

/* What `__new__` is for a type that has its own `tp_new`. */
PyObject *cpy_call_new(PyObject *owner, PyObject *args, PyObject *kwargs);
/* The `tp_new` of classes that define `__new__`, once there is one. */
extern newfunc cpy_dispatch_new;
/* Adds the names of the attributes to a dict that it takes over, and lists its keys. */
PyObject *cpy_names_of_class(PyObject *names, PyTypeObject *type);
/* Makes the slots of a type and its subtypes follow their special methods. */
void cpy_update_slots(PyTypeObject *type);
/* The order that C3 gives its bases' own. */
PyObject *cpy_linearize(PyTypeObject *type);
/* Adds it to their subclasses. */
int cpy_join_bases(PyTypeObject *type);
void cpy_leave_bases(PyTypeObject *type, PyObject *bases);
/* From now on, a class that `type` makes is freed when nothing refers to it. */
void cpy_make_classes_mortal(void);
/* Has its metaclass's own `mro`, if there is one, replace that order. */
int cpy_reorder(PyTypeObject *type);
int cpy_set_bases(PyObject *type, PyObject *bases, void *unused);
/* Fails unless an instance of the one is laid out as one of the other. */
int cpy_require_same_layout(PyTypeObject *old, PyTypeObject *type, const char *attribute);
/* The nearest type that adds fields to its base's. */
PyTypeObject *cpy_solid_base(PyTypeObject *type);
/* Chooses the base that lays out the instances, and the most derived metaclass. */
PyTypeObject *cpy_best_base(PyObject *bases, PyTypeObject **metaclass);
/* `bases` is a type or a tuple. The members' definitions follow the type. */
PyHeapTypeObject *cpy_allocate_type(PyTypeObject *metaclass, const char *name, PyObject *bases,
                                    Py_ssize_t member_count);
/* The collector's slots of a class that `type` made. */
int cpy_instance_traverse(PyObject *self, visitproc visit, void *arg);
int cpy_instance_clear(PyObject *self);

#endif
