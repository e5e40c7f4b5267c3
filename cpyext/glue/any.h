/* The primitives behind `Any`, which stdlib/_runtime/python.py declares. With POST_CPYTHON they use
 * only the limited API of 3.11, and so run on CPython. Arguments are borrowed and results owned; a
 * null or negative result leaves the Python error set. */
#ifndef POST_ANY_H
#define POST_ANY_H

#ifdef POST_CPYTHON
#undef Py_LIMITED_API
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include "Python.h"
#else
#include "../src/internal.h"
#endif

#include "post_text.h"

typedef struct post_any {
    post_object header;
    PyObject *value;   /* owned, and never null */
    post_object *text; /* the native str that it is known to equal, or null */
} post_any;

extern const post_type post_any_type;

/* Takes over a new reference, which may be null. */
POST_INLINE post_object *post_any_wrap(PyObject *value) {
    if (value == NULL) {
        return NULL;
    }
    post_object *any = post_new(&post_any_type, sizeof(post_any));
    ((post_any *)any)->value = value;
    ((post_any *)any)->text = NULL;
    return any;
}

POST_INLINE PyObject *post_any_value(const post_object *any) {
    return any == NULL ? NULL : ((const post_any *)any)->value;
}

#ifdef POST_CPYTHON
#define post_tuple_item PyTuple_GetItem
#define post_tuple_set PyTuple_SetItem
/* Around a call through a proxy, which needs the lock and the streams as an export does. */
void post_host_enter_proxy(void);
void post_host_leave_proxy(void);
#else
#define post_tuple_item PyTuple_GET_ITEM
#define post_tuple_set PyTuple_SET_ITEM
#define post_host_enter_proxy() (void)0
#define post_host_leave_proxy() (void)0
#endif

/* Sets a Python error for a native one that could not be converted, which takes stack and memory.
 */
void post_report_unconverted(const post_object *error);
/* A new reference to the str. */
PyObject *post_python_str(const post_object *text);
/* The built-in class with this name, if native values become its instances. */
PyObject *post_value_class(const char *name);
/* Takes over a new reference to a str, which may be null. */
post_object *post_native_str(PyObject *text);

#endif
