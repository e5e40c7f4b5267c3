/* What the files of cpyext share, beyond the API. */
#ifndef CPY_INTERNAL_H
#define CPY_INTERNAL_H

#include "Python.h"

#include "native_storage.h"
#include "post_text.h"

/* Nothing runs at start-up, so that the linker can drop every type that a program does not reach.
 * A built-in type therefore spells out the slots that C code reads directly, and is made ready when
 * something first looks up one of its attributes. */
#define CPY_TYPE_HEAD(name, size, flags)                                                           \
    .ob_base = {{_Py_IMMORTAL_REFCNT, &PyType_Type}, 0}, .tp_name = (name),                        \
    .tp_basicsize = (size), .tp_flags = (flags), .tp_alloc = PyType_GenericAlloc,                  \
    .tp_free = PyObject_Free
#define CPY_SUBTYPE(name, size, flags, base)                                                       \
    CPY_TYPE_HEAD(name, size, flags), .tp_base = (base), .tp_getattro = PyObject_GenericGetAttr,   \
        .tp_setattro = PyObject_GenericSetAttr
#define CPY_TYPE(name, size, flags) CPY_SUBTYPE(name, size, flags, &PyBaseObject_Type)
#define CPY_STATIC(type) {_Py_IMMORTAL_REFCNT, (type)}

#define CPY_METHOD(name, function, flags) {(name), _PyCFunction_CAST(function), (flags), NULL}
#define CPY_GETTER(name, function) {(name), (function), NULL, NULL, NULL}
#define CPY_FIELD(name, layout, field, flags)                                                      \
    {(name), _Py_T_OBJECT, offsetof(layout, field), (flags), NULL}
#define METH_WITH_KEYWORDS (METH_VARARGS | METH_KEYWORDS)
/* A slot of one of a type's tables, or null. */
#define CPY_SLOT(object, table, slot)                                                              \
    (Py_TYPE(object)->table != NULL ? Py_TYPE(object)->table->slot : NULL)

static inline const char *cpy_type_name(PyObject *object) { return Py_TYPE(object)->tp_name; }
static inline PyObject *cpy_bool(bool value) { return value ? Py_True : Py_False; }
/* The results of methods whose work returns -1 on failure. */
static inline PyObject *cpy_none_or_error(int status) { return status < 0 ? NULL : Py_None; }
static inline PyObject *cpy_bool_or_error(int status) {
    return status < 0 ? NULL : cpy_bool(status);
}
static inline PyObject *cpy_size_or_error(Py_ssize_t size) {
    return size < 0 ? NULL : PyLong_FromSsize_t(size);
}
static inline PyObject *cpy_or_none(PyObject *object) {
    return object != NULL ? Py_NewRef(object) : Py_None;
}
static inline Py_hash_t cpy_valid_hash(Py_uhash_t hash) {
    return hash == (Py_uhash_t)-1 ? -2 : (Py_hash_t)hash;
}
/* Releases a result that only says whether the call worked. */
static inline int cpy_status(PyObject *result) {
    Py_XDECREF(result);
    return result == NULL ? -1 : 0;
}

/* memory.c. What is allocated between the first two is meant to last, and is no leak. */
void cpy_begin_lasting(void);
void cpy_end_lasting(void);
void cpy_stop_counting(void *memory);
void cpy_make_immortal(PyObject *object);
void cpy_free_object(PyObject *object);

/* errors.c. Each returns what its caller should. */
int cpy_fail(PyObject *type, const char *format, ...);
PyObject *cpy_bad_call(void);
PyObject *cpy_null_argument(void);
/* Clears the error if it is of that class. */
bool cpy_catch(PyObject *type);

/* Types and attributes. */
enum { CPY_SLOT_COUNT = Py_am_send + 1 };
/* Null if the type lacks the slot's table. */
void **cpy_slot_address(PyTypeObject *type, int slot);
void cpy_inherit_table_slots(PyTypeObject *type, PyTypeObject *base);
int cpy_add_slot_wrappers(PyTypeObject *type);
/* Fails if `name` is a special method that would have to become a slot. */
int cpy_refuse_slot_name(PyObject *name);
PyObject *cpy_type_new(PyTypeObject *metaclass, PyObject *args, PyObject *kwargs);
/* "module.name", without the module for a built-in type. */
PyObject *cpy_full_type_name(PyTypeObject *type);
PyObject *cpy_doc_text(const char *name, const char *doc);
/* An attribute found in a type, as the instance (which may be null) sees it. */
PyObject *cpy_bind(PyObject *attribute, PyObject *instance, PyTypeObject *type);
/* A bound special method. Null without an error if the type has none. */
PyObject *cpy_special_method(PyObject *object, const char *name);
/* For cpyext's own lookups, which never want one of the methods below. */
PyObject *cpy_type_lookup(PyTypeObject *type, PyObject *name);
PyObject *cpy_get_attribute(PyObject *object, const char *name);
/* Every function that looks up a name of its caller's choosing calls this first. */
void cpy_add_builtin_methods(void);
int cpy_define_methods(PyTypeObject *type);
extern PyMethodDef cpy_str_methods[], cpy_long_methods[], cpy_float_methods[],
    cpy_complex_methods[], cpy_list_methods[], cpy_bytes_methods[], cpy_bytearray_methods[];
int cpy_optional_attribute(PyObject *object, const char *name, PyObject **result);
/* Releases what a lookup gave, or clears its error. */
int cpy_was_found(PyObject *value);
int cpy_check_attribute_name(PyObject *name);
PyObject *cpy_object_repr(PyObject *object);

/* descriptor.c */
typedef struct {
    PyObject ob_base;
    PyTypeObject *owner;
    const char *name, *doc;
    const void *definition;
} cpy_descriptor;
PyObject *cpy_descriptor_new(PyTypeObject *kind, PyTypeObject *owner, const char *name,
                             const char *doc, const void *definition);
int cpy_descriptor_check(cpy_descriptor *descriptor, PyObject *instance);
extern PyGetSetDef cpy_descriptor_getset[];

/* Calls. */
/* `owner` is the type that defines the method, and `callable` is named in errors. */
PyObject *cpy_call_method_def(PyObject *callable, PyMethodDef *method, PyObject *self,
                              PyTypeObject *owner, PyObject *const *args, Py_ssize_t count,
                              PyObject *names);
PyObject *cpy_call_with_tuple(ternaryfunc function, PyObject *self, PyObject *const *args,
                              Py_ssize_t count, PyObject *names);
PyObject *cpy_build_value(const char *format, va_list values, bool sized);
PyObject *cpy_refuse_unsized(void);
/* The one optional argument of a constructor, which stays as it is when there is none. */
bool cpy_optional_argument(const char *name, PyObject *args, PyObject *kwargs, PyObject **argument);

/* Modules. */
/* The dotted name of the module whose init function is running. */
extern const char *cpy_importing_name;
/* Undoes the imports, before leaks are counted. */
void cpy_finalize_modules(void);
void cpy_module_finalize(PyObject *module);

/* Text is built as UTF-8 with the runtime's writer, where surrogates have their three-byte form. */
PyObject *cpy_str_from_utf8(const uint8_t *data, size_t size);
void cpy_write_str(post_writer *writer, PyObject *text);
/* Writes a new reference and releases it. False if it is null. */
bool cpy_write_owned(post_writer *writer, PyObject *text);
/* Ends the writer: with its text, or with null if something failed. */
PyObject *cpy_writer_finish(post_writer *writer, bool succeeded);
PyObject *cpy_writer_finish_bytes(post_writer *writer, bool succeeded);
/* The code points must fit. */
void cpy_copy_points(PyObject *to, Py_ssize_t at, int kind, const void *data, Py_ssize_t length);
post_object *cpy_str_to_native(PyObject *text);
/* Takes over `text`. */
PyObject *cpy_str_from_native(post_object *text);
PyObject *cpy_str_transform(PyObject *text, post_object *(*transform)(const post_object *));
/* The result of one of the runtime's format functions. Takes over `result` and `spec`. */
PyObject *cpy_format_result(post_object *result, post_object *spec, PyObject *value);
post_object *cpy_format_spec(PyObject *spec);
bool cpy_str_equal(PyObject *a, PyObject *b);
int cpy_require_str(PyObject *object);
/* The text of a str or bytes-like object as int() and float() read it: ASCII, as bytes. */
PyObject *cpy_number_text(PyObject *object);

/* What bytes and bytearray share: byte_strings.c. */
char *cpy_bytes_data(PyObject *object);
PyObject *cpy_bytes_concat(PyObject *a, PyObject *b);
PyObject *cpy_bytes_repeat(PyObject *self, Py_ssize_t count);
PyObject *cpy_bytes_item(PyObject *self, Py_ssize_t index);
PyObject *cpy_bytes_subscript(PyObject *self, PyObject *key);
int cpy_bytes_contains(PyObject *self, PyObject *part);
PyObject *cpy_bytes_compare(PyObject *a, PyObject *b, int op);
PyObject *cpy_bytes_repr(PyObject *self);
PyObject *cpy_join_buffers(PyObject *a, PyObject *b, bool mutable);
PyObject *cpy_bytes_from_arguments(const char *format, PyObject *args, PyObject *kwargs);
PyObject *cpy_bytes_decode(PyObject *self, PyObject *args, PyObject *kwargs);
PyObject *cpy_bytes_hex(PyObject *self, PyObject *args, PyObject *kwargs);
int cpy_byte_value(PyObject *object, const char *noun);

/* What sequences share: sequence_support.c. */
typedef struct {
    Py_ssize_t start, step, count;
} cpy_range;
typedef enum { CPY_KEY_ERROR, CPY_KEY_INDEX, CPY_KEY_SLICE } cpy_key_kind;
/* Reads a subscript. An index is counted from the start but not checked. `length` is read after any
 * code has run, and `message` has a %s for the key's type. */
cpy_key_kind cpy_read_key(PyObject *key, const Py_ssize_t *length, cpy_range *range,
                          const char *message);
cpy_range cpy_clamp(Py_ssize_t start, Py_ssize_t stop, Py_ssize_t length);
/* Fails with MemoryError. */
Py_ssize_t cpy_repeated_size(Py_ssize_t size, Py_ssize_t count);
Py_ssize_t cpy_var_size(PyObject *object);
/* The rest take a list or a tuple, and make another of its kind. */
PyObject *cpy_items_select(PyObject *self, cpy_range range);
PyObject *cpy_items_concat(PyObject *a, PyObject *b);
PyObject *cpy_items_repeat(PyObject *self, Py_ssize_t count);
PyObject *cpy_items_compare(PyObject *a, PyObject *b, int op);
PyObject *cpy_items_repr(PyObject *self);
/* Searches from `*index` on, and leaves it at a match. */
int cpy_items_find(PyObject *self, PyObject *value, Py_ssize_t *index, Py_ssize_t stop);
int cpy_items_contain(PyObject *self, PyObject *value);
PyObject *cpy_items_index(PyObject *self, PyObject *args);
PyObject *cpy_items_count(PyObject *self, PyObject *value);
PyObject *cpy_tuple_from_array(PyObject *const *items, Py_ssize_t count);
extern PyTupleObject cpy_empty_tuple;
PyObject *cpy_list_sort(PyObject *list, PyObject *args, PyObject *kwargs);

/* iterator.c. An iterator over a built-in sequence, by the slots of `base`. */
typedef struct {
    PyObject ob_base;
    PyObject *source; /* null once exhausted */
    PyTypeObject *base;
    Py_ssize_t position, size;
} cpy_iterator;
PyObject *cpy_iterator_new(PyTypeObject *kind, PyTypeObject *base, PyObject *source);
void cpy_iterator_dealloc(PyObject *self);
PyObject *cpy_iterator_next(PyObject *self);
#define CPY_ITERATOR_TYPE(name, next)                                                              \
    {CPY_TYPE(name, sizeof(cpy_iterator), 0), .tp_dealloc = cpy_iterator_dealloc,                  \
     .tp_iter = PyObject_SelfIter, .tp_iternext = (next)}
/* Calls `action` on each item until it returns something other than zero, and returns that. */
int cpy_for_each(PyObject *iterable, int (*action)(PyObject *context, PyObject *item),
                 PyObject *context);

/* What dicts, their views and sets share. */
/* A null value deletes. */
int cpy_dict_assign(PyObject *dict, PyObject *key, PyObject *value);
int cpy_dict_has_item(PyObject *dict, PyObject *key, PyObject *value);
PyObject *cpy_compare_as_sets(PyObject *a, PyObject *b, int op);
PyObject *cpy_dict_iterator(PyTypeObject *kind, PyObject *dict);
/* The dict is not empty. */
PyObject *cpy_dict_pop_last(PyObject *dict);
PyObject *cpy_dict_iter(PyObject *dict);
PyObject *cpy_dict_view(PyTypeObject *kind, PyObject *dict);
/* False at the end, or if the size of the dict, which the error calls `noun`, has changed. */
bool cpy_dict_step(PyObject *iterator, PyObject **key, PyObject **value, const char *noun);

#endif
