/* What the files of cpyext share, beyond the API. */
#ifndef CPY_INTERNAL_H
#define CPY_INTERNAL_H

#include "Python.h"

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
#define CPY_CLASS_GETITEM CPY_METHOD("__class_getitem__", Py_GenericAlias, METH_O | METH_CLASS)
#define CPY_DICT_GETSET {"__dict__", PyObject_GenericGetDict, PyObject_GenericSetDict, NULL, NULL}
/* For a type with Py_TPFLAGS_HAVE_GC. One that cannot change needs no `clear`, since every cycle
 * has an object that can. */
#define CPY_COLLECTABLE(traverse, clear) .tp_traverse = (traverse), .tp_clear = (clear)
#define CPY_ALL_FIELDS .tp_dealloc = cpy_dealloc_fields, .tp_traverse = cpy_traverse_fields
#define CPY_KEYWORDS(...) ((char *[]){__VA_ARGS__, NULL})

/* The interned str for a literal. */
#define CPY_NAME(text)                                                                             \
    ({                                                                                             \
        static PyObject *interned_name;                                                            \
        cpy_intern_once(&interned_name, (text));                                                   \
    })
PyObject *cpy_intern_once(PyObject **place, const char *text);
/* A slot of one of a type's tables, or null. */
#define CPY_SLOT(object, table, slot)                                                              \
    (Py_TYPE(object)->table != NULL ? Py_TYPE(object)->table->slot : NULL)

static inline const char *cpy_type_name(PyObject *object) { return Py_TYPE(object)->tp_name; }
static inline PyObject *cpy_bool(bool value) { return value ? Py_True : Py_False; }
/* An int of at most one digit, as most are. */
POST_INLINE bool cpy_is_short_int(PyObject *object) {
    return object != NULL && PyLong_Check(object) &&
           PyUnstable_Long_IsCompact((PyLongObject *)object);
}
POST_INLINE Py_ssize_t cpy_short_value(PyObject *number) {
    return PyUnstable_Long_CompactValue((PyLongObject *)number);
}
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
/* In any base up to 36; larger for what is no digit. */
static inline int cpy_digit_value(char c) {
    return Py_ISDIGIT(c) ? c - '0' : Py_ISALPHA(c) ? Py_TOLOWER(c) - 'a' + 10 : 99;
}
/* Releases a result that only says whether the call worked. */
static inline int cpy_status(PyObject *result) {
    Py_XDECREF(result);
    return result == NULL ? -1 : 0;
}

/* The writer ends the program when memory runs out, so a size that a caller chose is tried first.
 */
bool cpy_can_allocate(Py_ssize_t size);
/* Each takes over its first object, which may be null, and then gives null. */
PyObject *cpy_then(PyObject *owned, unaryfunc function);
PyObject *cpy_then_with(PyObject *owned, binaryfunc function, PyObject *argument);
/* -1 for null. */
int cpy_truth_of(PyObject *owned);
Py_hash_t cpy_hash_of(PyObject *owned);
/* Takes over both. */
PyObject *cpy_compare_owned(PyObject *a, PyObject *b, int op);
PyObject *cpy_pair(PyObject *a, PyObject *b);
/* Raises with a value that it takes over. */
PyObject *cpy_raise(PyObject *type, PyObject *value);
/* Stores a value that it takes over. */
int cpy_set_owned(PyObject *dict, const char *key, PyObject *value);
/* Appends an item that it takes over, and drops the list if either is null or that fails. */
void cpy_append_owned(PyObject **list, PyObject *item);

/* memory.c. What is allocated between the first two is meant to last, and is no leak. */
void cpy_begin_lasting(void);
void cpy_end_lasting(void);
void cpy_stop_counting(void *memory);
void cpy_mark_lasting(PyObject *object);
void cpy_make_immortal(PyObject *object);
void cpy_free_object(PyObject *object);
/* The destructor of a type whose fields are all objects or null. */
void cpy_dealloc_fields(PyObject *object);

/* collector.c. These visit the first field, the first two, and those of cpy_dealloc_fields. */
int cpy_traverse_first(PyObject *object, visitproc visit, void *arg);
int cpy_traverse_two(PyObject *object, visitproc visit, void *arg);
int cpy_traverse_fields(PyObject *object, visitproc visit, void *arg);
/* Clears the field if `visit` is null, so that one walk can serve both slots. */
int cpy_visit_or_clear(PyObject **field, visitproc visit, void *arg);
/* While a collection cuts weak references. */
bool cpy_is_garbage(PyObject *object);

/* Where a managed dict and a managed list of weak references are, before the object's header and
 * links. */
enum {
    CPY_MANAGED_DICT = -POST_GRAIN - 3 * SIZEOF_VOID_P,
    CPY_MANAGED_WEAKREFS = -POST_GRAIN - 4 * SIZEOF_VOID_P,
};

/* Slots of types that every program has, whose code few programs need. Each stays null, and its
 * code unlinked, until a function of the API that can lead to it is called. */
extern struct cpy_late_slots {
    ternaryfunc float_power, complex_power;
    binaryfunc percent_format, union_of, generic_alias;
    newfunc class_new;
    /* Encodes a str or decodes bytes. */
    PyObject *(*convert_text)(PyObject *, const char *encoding, const char *errors);
    void (*update_slots)(PyTypeObject *);
    int (*reorder)(PyTypeObject *); /* by its metaclass's `mro` */
    /* Set once a weak reference, an abstract class or an error handler has been made. */
    destructor clear_weakrefs;
    destructor cut_weakrefs; /* as that, but the callbacks wait for the next */
    bool (*call_back)(void);
    PyObject *(*refuse_abstract)(PyTypeObject *);
    PyObject *(*call_error_handler)(const char *name, PyObject *error, Py_ssize_t *resume);
    /* Set once a Python object stands for a native one. The first is borrowed, and may be null. */
    post_object *(*native_of)(PyObject *);
    destructor forget_native;
    post_object *(*holder_in)(PyObject *); /* likewise, of one that shares a container */
} cpy_late;

/* What `interpreter/` adds to the rest. Null unless that is linked, in place of no_interpreter.c.
 */
extern const struct cpy_interpreter {
    PyObject *(*import)(PyObject *name, PyObject *globals, PyObject *wanted, int level);
    /* Calls a module's function, with arguments as for Py_BuildValue. */
    PyObject *(*call)(const char *module, const char *name, const char *format, ...);
    int (*super_arguments)(PyTypeObject **type, PyObject **instance);
    unaryfunc code_fields, code_from_fields;
    int (*attend)(void);
    PyTypeObject *function, *traceback;
} *const cpy_interpreter;

#define CPY_LATE(slot, ...) (cpy_late.slot != NULL ? cpy_late.slot(__VA_ARGS__) : cpy_not_linked())
PyObject *cpy_not_linked(void);
void cpy_link_powers(void);
void cpy_link_classes(void);
void cpy_link_codecs(void);
/* As the API's functions, but they link no more codecs than the program has. */
PyObject *cpy_encode(PyObject *text, const char *encoding, const char *errors);
PyObject *cpy_decode(PyObject *object, const char *encoding, const char *errors);
PyObject *cpy_encode_by_table(PyObject *text, PyObject *table, const char *errors);
PyObject *cpy_float_power(PyObject *a, PyObject *b, PyObject *modulus);
PyObject *cpy_complex_power(PyObject *a, PyObject *b, PyObject *modulus);
PyObject *cpy_percent_format(PyObject *format, PyObject *args);
PyObject *cpy_union_of(PyObject *a, PyObject *b);
PyObject *cpy_unite(PyObject *a, PyObject *b);
/* The number slots of str, bytes and bytearray. */
extern PyNumberMethods cpy_text_as_number;

/* The error indicator. */
extern _Thread_local PyObject *cpy_raised;

/* The exception that is being handled. A generator has one of its own, which hides those outside.
 */
typedef struct cpy_handling {
    PyObject *error; /* may be null */
    struct cpy_handling *outer;
} cpy_handling;
/* A null link stands for the thread's own. */
extern _Thread_local cpy_handling *cpy_innermost_handling, cpy_outermost_handling;
POST_INLINE cpy_handling *cpy_own_handling(void) {
    return cpy_innermost_handling ?: &cpy_outermost_handling;
}
/* Makes that the error's context. */
void cpy_chain_to_handled(PyObject *error);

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
/* Changes whenever the dict of any type does. */
extern uintptr_t cpy_type_epoch;
void cpy_mark_type_dict(PyObject *dict);
int cpy_require_mutable_type(PyTypeObject *type, const char *attribute);
PyObject *cpy_text_signature(const char *name, const char *doc);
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
/* Its cache. The key is two addresses: interned names are immortal, and a type's death starts an
 * epoch. */
enum { CPY_LOOKUPS = __STDC_HOSTED__ ? 2048 : 512 };
extern struct cpy_lookup {
    PyTypeObject *type;
    PyObject *name, *found;
    uintptr_t epoch;
} cpy_lookups[CPY_LOOKUPS];
POST_INLINE struct cpy_lookup *cpy_lookup_for(PyTypeObject *type, PyObject *name) {
    return &cpy_lookups[((uintptr_t)type >> 6 ^ (uintptr_t)name >> 4) % CPY_LOOKUPS];
}
POST_INLINE PyObject *cpy_cached_lookup(PyTypeObject *type, PyObject *name) {
    struct cpy_lookup *last = cpy_lookup_for(type, name);
    return POST_LIKELY(last->type == type && last->name == name && last->epoch == cpy_type_epoch)
               ? last->found
               : cpy_type_lookup(type, name);
}
PyObject *cpy_get_attribute(PyObject *object, const char *name);
/* Every function that looks up a name of its caller's choosing calls this first. */
void cpy_add_builtin_methods(void);
int cpy_define_methods(PyTypeObject *type);
int cpy_define_getsets(PyTypeObject *type, PyGetSetDef *getsets);
extern PyMethodDef cpy_str_methods[], cpy_long_methods[], cpy_float_methods[],
    cpy_complex_methods[], cpy_list_methods[], cpy_bytes_methods[], cpy_bytearray_methods[],
    cpy_tuple_methods[], cpy_dict_methods[], cpy_view_methods[], cpy_set_methods[],
    cpy_frozenset_methods[], cpy_slice_methods[], cpy_object_methods[], cpy_type_methods[],
    cpy_module_methods[], cpy_exception_methods[], cpy_iterator_methods[],
    cpy_dict_iterator_methods[];
extern PyGetSetDef cpy_type_getset[], cpy_view_getset[], cpy_module_getset[];
/* Calls a special method, which is looked up in the type. Null without an error if there is none.
 */
PyObject *cpy_call_special(PyObject *object, PyObject *name, PyObject *const *args, size_t count);
/* The functions of `copyreg` that `object.__reduce_ex__` names. */
typedef enum { CPY_BY_NEW, CPY_BY_NEW_WITH_KEYWORDS, CPY_BY_BASE } cpy_rebuilding;
PyObject *cpy_rebuilder(cpy_rebuilding how);
/* The built-in `open`, whose first argument is unused. */
PyObject *cpy_open(PyObject *module, PyObject *args, PyObject *kwargs);
/* Borrowed. */
PyObject *cpy_unsupported_operation(void);
PyObject *cpy_builtins_module(void);
/* Writes to the program's own stream. Takes over `text`, which may be null. */
int cpy_write_stream(int descriptor, PyObject *text);
int cpy_optional_attribute(PyObject *object, const char *name, PyObject **result);
/* The truth of `__isabstractmethod__`, on what may be null. */
int cpy_is_abstract(PyObject *function);
/* Releases what a lookup gave, or clears its error. */
int cpy_was_found(PyObject *value);
int cpy_check_attribute_name(PyObject *name);
PyObject *cpy_object_repr(PyObject *object);

/* descriptor.c */
typedef struct {
    PyObject ob_base;
    PyTypeObject *owner;
    PyObject *interned_name, *unused;
    const void *definition;
    vectorcallfunc vectorcall; /* up to here it is laid out as the API's structs are */
    const char *name, *doc;
    void *wrapped; /* the function that a slot wrapper calls */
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
PyObject *cpy_checked_result(PyObject *callable, PyObject *result);
PyObject *cpy_build_value(const char *format, va_list values, bool sized);
PyObject *cpy_refuse_unsized(void);
/* PyArg_ParseTupleAndKeywords, with the errors of CPython's built-ins, which name the argument. */
int cpy_parse_named(PyObject *args, PyObject *kwargs, const char *format, char **names, ...);
/* The one optional argument of a constructor, which stays as it is when there is none. */
bool cpy_optional_argument(const char *name, PyObject *args, PyObject *kwargs, PyObject **argument);

/* What Python calls the system. */
#if defined(_WIN32)
#define CPY_PLATFORM "win32"
#elif defined(__APPLE__)
#define CPY_PLATFORM "darwin"
#elif !__STDC_HOSTED__
#define CPY_PLATFORM "none"
enum { STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO };
#elif defined(__wasi__)
#define CPY_PLATFORM "wasi"
#else
#define CPY_PLATFORM "linux"
#endif

#ifdef _WIN32
#define CPY_IS_WINDOWS true
#define ESHUTDOWN 10058 /* its sockets' */
#else
#define CPY_IS_WINDOWS false
#endif

/* Modules. */
/* The dotted name of the module whose init function is running. */
extern const char *cpy_importing_name;
/* The modules that are linked in, up to a null name. The driver generates this table. */
extern const struct post_inittab_entry {
    const char *name;
    void *(*init)(void);
} post_inittab[];
const struct post_inittab_entry *cpy_linked_module(const char *name);
/* Calls its init function, which gives a module or a definition. */
PyObject *cpy_call_init(const struct post_inittab_entry *entry);
/* For the end of a program: undoes the imports, and collects what that leaves. */
void cpy_finalize(void);
void cpy_module_finalize(PyObject *module);

/* Text is built as UTF-8 with the runtime's writer, where surrogates have their three-byte form. */
PyObject *cpy_str_from_utf8(const uint8_t *data, size_t size);
void cpy_write_str(post_writer *writer, PyObject *text);
/* Writes a new reference and releases it. False if it is null. */
bool cpy_write_owned(post_writer *writer, PyObject *text);
/* Ends the writer: with its text, or with null if something failed. */
PyObject *cpy_writer_finish(post_writer *writer, bool succeeded);
PyObject *cpy_writer_finish_bytes(post_writer *writer, bool succeeded);
/* Or any code point that needs the same kind of str. */
Py_UCS4 cpy_largest_point(int kind, const void *data, Py_ssize_t length);
/* The code points must fit. */
void cpy_copy_points(PyObject *to, Py_ssize_t at, int kind, const void *data, Py_ssize_t length);
/* The same for a whole str. Returns the index after it. */
Py_ssize_t cpy_put_str(PyObject *to, Py_ssize_t at, PyObject *from);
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
/* Those between digits, in place. Returns the new end. */
char *cpy_drop_underscores(char *text);

/* native_text.c. Borrowed: the object for a native str, and for a literal str or bytes. */
PyObject *cpy_twin(post_object *text);
PyObject *cpy_literal(post_object *text);
/* Before leaks are counted. */
void cpy_release_literals(void);

/* bytes and bytearray on the storage of native values, for the glue. */
PyObject *cpy_bytes_sharing(post_object *native);
/* Borrowed. Null if the bytes are the object's own. */
post_object *cpy_bytes_native(PyObject *bytes);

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
/* Whether it is a buffer or can be iterated over. */
bool cpy_has_bytes(PyObject *object);
int cpy_byte_value(PyObject *object, const char *noun);

/* What sequences share: sequence_support.c. */
typedef struct {
    Py_ssize_t start, step, count;
} cpy_range;
typedef enum { CPY_KEY_ERROR, CPY_KEY_INDEX, CPY_KEY_SLICE } cpy_key_kind;
/* Reads a subscript. An index is counted from the start but not checked. The size is read after any
 * code has run, and `message` has a %s for the key's type. */
cpy_key_kind cpy_read_key(PyObject *key, PyObject *sequence, cpy_range *range, const char *message);
cpy_range cpy_clamp(Py_ssize_t start, Py_ssize_t stop, Py_ssize_t length);
/* Fails with MemoryError. */
Py_ssize_t cpy_repeated_size(Py_ssize_t size, Py_ssize_t count);
/* Reads the argument of `pop`. The index is in range, or else -1. */
Py_ssize_t cpy_pop_index(PyObject *self, PyObject *args, const char *noun);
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
    Py_ssize_t given; /* how many of a dict's entries */
    bool backwards;
} cpy_iterator;
PyObject *cpy_iterator_new(PyTypeObject *kind, PyTypeObject *base, PyObject *source);
void cpy_iterator_dealloc(PyObject *self);
PyObject *cpy_iterator_next(PyObject *self);
#define CPY_ITERATOR_TYPE(name, next)                                                              \
    {CPY_TYPE(name, sizeof(cpy_iterator), Py_TPFLAGS_HAVE_GC), .tp_dealloc = cpy_iterator_dealloc, \
     .tp_traverse = cpy_traverse_first, .tp_iter = PyObject_SelfIter, .tp_iternext = (next)}
/* Calls `action` on each item until it returns something other than zero, and returns that. */
int cpy_for_each(PyObject *iterable, int (*action)(PyObject *context, PyObject *item),
                 PyObject *context);

/* Over a range whose numbers fit. */
typedef struct {
    PyObject ob_base;
    int64_t next, step, left;
} cpy_range_iterator;

extern PyTypeObject cpy_ascii_iterator_type;
PyObject *cpy_reversed_list(PyObject *list, PyObject *unused);

/* What dicts, their views and sets share. */
/* As PyDict_Next, from the end. The position starts as PY_SSIZE_T_MAX. */
bool cpy_dict_previous(PyObject *dict, Py_ssize_t *position, PyObject **key, PyObject **value);
PyObject *cpy_dict_reversed(PyObject *dict_or_view, PyObject *unused);
void cpy_dict_notify_freed(PyObject *dict);
PyObject *cpy_set_operation(PyObject *a, char op, PyObject *b);
extern PyNumberMethods cpy_view_as_number;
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
