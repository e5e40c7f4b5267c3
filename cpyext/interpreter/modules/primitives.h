/* The runtime's primitives as functions of a module, for the modules in `../python/` to build on.
 * They are the ones that the compiled library calls, so each core is written once. */
#ifndef CPY_PRIMITIVES_H
#define CPY_PRIMITIVES_H

#include "../../modules/stand_in.h"

#include "post_threads.h"

enum { CPY_OPERANDS_MAX = 8 };

/* A call's arguments, converted as the letters of `kinds` say: `i` for an integer, and `o` for an
 * object. That is a str, a buffer, a `Block` or None. */
typedef struct {
    int64_t numbers[CPY_OPERANDS_MAX];
    post_object *objects[CPY_OPERANDS_MAX];
} cpy_operands;

bool cpy_read_operands(cpy_operands *into, const char *kinds, PyObject *const *args,
                       Py_ssize_t count);
/* Gives `result` back. */
PyObject *cpy_drop_operands(cpy_operands *operands, PyObject *result);
/* Takes over `object`. What is neither a str nor bytes becomes a `Block`. */
PyObject *cpy_from_native(post_object *object);
extern PyTypeObject cpy_block_type;

#define I(index) (operands.numbers[index])
#define O(index) (operands.objects[index])
#define AS_PYTHON(value)                                                                           \
    _Generic((value),                                                                              \
        post_object *: cpy_from_native,                                                            \
        bool: cpy_bool,                                                                            \
        default: PyLong_FromLongLong)(value)
/* Other threads run meanwhile. */
#define WAITING(call)                                                                              \
    ({                                                                                             \
        bool was_held = post_lock_pause();                                                         \
        __auto_type outcome = (call);                                                              \
        post_lock_resume(was_held);                                                                \
        outcome;                                                                                   \
    })
#define NO_RESULT(call) ((call), (post_object *)NULL)

/* A module lists its functions once, as `X(name, kinds, call)`. */
#define DEFINE_PRIMITIVE(name, kinds, call)                                                        \
    static PyObject *call_##name(PyObject *Py_UNUSED(module), PyObject *const *args,               \
                                 Py_ssize_t count) {                                               \
        cpy_operands operands;                                                                     \
        return cpy_read_operands(&operands, kinds, args, count)                                    \
                   ? cpy_drop_operands(&operands, AS_PYTHON(call))                                 \
                   : NULL;                                                                         \
    }
#define LIST_PRIMITIVE(name, kinds, call) CPY_METHOD(#name, call_##name, METH_FASTCALL),
#define DEFINE_PRIMITIVES(module, LIST)                                                            \
    LIST(DEFINE_PRIMITIVE)                                                                         \
    PyObject *cpy_init_##module(void) {                                                            \
        static PyMethodDef functions[] = {LIST(LIST_PRIMITIVE){0}};                                \
        return cpy_stand_in(#module, functions);                                                   \
    }

#endif
