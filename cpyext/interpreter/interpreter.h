/* What the files of the interpreter share. See docs/interpreter.md. */
#ifndef CPY_INTERPRETER_H
#define CPY_INTERPRETER_H

#include "../modules/stand_in.h"
#include "../src/blocks.h"
#include "../src/dict.h"

#define ITEM PyTuple_GET_ITEM
#define COUNT PyTuple_GET_SIZE

/* code.c */

typedef struct {
    uint8_t op, arg;
} cpy_instruction;

enum { CPY_SLOT_LOCAL = 0x20, CPY_SLOT_CELL = 0x40, CPY_SLOT_FREE = 0x80 };
/* postc's own flags. The first is for code that stands in for CPython's C, whose frames no program
 * sees; the second for its modules' functions, which do not bind as methods. */
enum { CO_HIDDEN = 0x10000000, CO_BUILT_IN = 0x20000000 };
enum { CO_SUSPENDS = CO_GENERATOR | CO_COROUTINE | CO_ASYNC_GENERATOR };

typedef struct {
    PyCodeObject base;
    PyObject *slot_names, *slot_kinds; /* locals, then cells, then free variables */
    PyObject *weakrefs;
    int slot_count;
} cpy_code;

static inline const cpy_instruction *cpy_instructions(const PyCodeObject *code) {
    return (const cpy_instruction *)PyBytes_AS_STRING(code->co_code);
}

/* A code object's fields as a tuple, in the order of the marshal format. */
PyObject *cpy_code_fields(PyObject *code);
PyObject *cpy_code_from_fields(PyObject *fields);

/* locations.c */

typedef struct {
    int start, depth;
    bool keeps_place; /* the handler is given the offset that raised */
} cpy_handler;

/* `index` counts instructions. */
bool cpy_find_handler(const PyCodeObject *code, int index, cpy_handler *handler);
PyObject *cpy_code_lines(PyObject *code, PyObject *unused);
PyObject *cpy_code_positions(PyObject *code, PyObject *unused);

/* function.c */

typedef struct {
    PyObject ob_base;
    PyObject *code, *globals, *builtins, *name, *qualname;
    /* Each of these may be null. */
    PyObject *defaults, *keyword_defaults, *closure, *doc, *dict, *module, *annotations;
    PyObject *type_params, *weakrefs;
    vectorcallfunc vectorcall;
} cpy_function;

extern PyTypeObject cpy_built_in_function_type;

static inline bool cpy_is_function(PyObject *object) {
    return PyFunction_Check(object) || Py_IS_TYPE(object, &cpy_built_in_function_type);
}

cpy_function *cpy_function_new(PyObject *code, PyObject *globals);
/* Runs a module's or a class's code. `closure` may be null. */
PyObject *cpy_run_code(PyObject *code, PyObject *globals, PyObject *locals, PyObject *closure);

/* frame.c */

typedef enum { CPY_CREATED, CPY_SUSPENDED, CPY_RUNNING, CPY_FINISHED } cpy_frame_state;

/* The collector tracks a frame only once it may outlive its call. */
typedef struct cpy_frame {
    PyFrameObject base;     /* its globals are the function's, and borrowed */
    cpy_function *function; /* owned */
    struct cpy_frame *back; /* owned once the frame has finished */
    PyObject *locals;       /* may be null */
    PyObject *generator;    /* borrowed */
    const cpy_instruction *at;
    PyObject **top; /* where the stack ends, unless the frame is running */
    cpy_frame_state state;
    PyObject *slots[]; /* then the stack */
} cpy_frame;

typedef struct {
    cpy_frame *frame;
    int depth;
    /* What `sys.set_asyncgen_hooks` was given. */
    PyObject *on_first_turn, *on_abandon;
} cpy_thread;

extern _Thread_local cpy_thread cpy_this_thread;
extern int cpy_recursion_limit;

static inline cpy_code *cpy_code_of(const cpy_frame *frame) {
    return (cpy_code *)frame->base.f_code;
}

/* Its slots are null. */
POST_INLINE cpy_frame *cpy_frame_new(cpy_function *function) {
    cpy_code *code = (cpy_code *)function->code;
    size_t words = (size_t)(code->slot_count + code->base.co_stacksize);
    cpy_frame *frame = cpy_allocate_linked(sizeof *frame + words * sizeof(PyObject *));
    if (POST_UNLIKELY(frame == NULL)) {
        return (cpy_frame *)PyErr_NoMemory();
    }
    frame->base =
        (PyFrameObject){{1, &PyFrame_Type}, (PyCodeObject *)Py_NewRef(code), function->globals, 0};
    frame->function = (cpy_function *)Py_NewRef(function);
    frame->back = NULL;
    frame->locals = frame->generator = NULL;
    frame->at = NULL;
    frame->top = frame->slots + code->slot_count;
    frame->state = CPY_CREATED;
    for (PyObject *volatile *slot = frame->slots; slot < frame->top; slot++) {
        *slot = NULL; /* volatile, since a call of memset would take longer */
    }
    return frame;
}

/* The innermost that a program may see, or null. */
cpy_frame *cpy_visible_frame(cpy_frame *frame);
PyObject *cpy_frame_locals(cpy_frame *frame);
void cpy_frame_clear(cpy_frame *frame);

/* traceback.c. Adds a line to the traceback of the error that is set. */
void cpy_add_to_traceback(cpy_frame *frame);

/* binding.c. A new frame, with the arguments in its slots. */
cpy_frame *cpy_frame_for_call(cpy_function *function, PyObject *const *args, Py_ssize_t count,
                              PyObject *names);
PyObject *cpy_function_call(PyObject *function, PyObject *const *args, size_t flagged_count,
                            PyObject *names);

/* evaluator.c. Takes over the frame, unless it is a generator's. With `is_thrown` it starts by
 * raising the error that is set. */
PyObject *cpy_evaluate(cpy_frame *frame, bool is_thrown);

/* generator.c */

typedef struct {
    PyObject ob_base;
    PyObject *name, *qualname, *code;
    cpy_frame *frame; /* null once it has finished */
    PyObject *on_abandon, *weakrefs;
    cpy_handling handling;
    /* These are an asynchronous generator's. */
    bool has_hooks, is_closed, is_in_turn;
} cpy_generator;

/* Takes over the frame, even if it fails. */
PyObject *cpy_generator_new(cpy_frame *frame);
/* `value` is null for `__next__`. */
PySendResult cpy_resume(PyObject *self, PyObject *value, PyObject **result);
PyObject *cpy_generator_send(PyObject *self, PyObject *value);
/* `args` are those of `throw`. An asynchronous generator passes GeneratorExit on as it does others.
 */
PyObject *cpy_generator_throw(PyObject *self, PyObject *const *args, Py_ssize_t count,
                              bool closes_delegate);
bool cpy_check_throw(const char *name, Py_ssize_t count);
PyObject *cpy_generator_close(PyObject *self, PyObject *unused);
/* Takes over `value`. */
PyObject *cpy_stop_with(PyObject *value);
/* The value of a StopIteration, or None if no error is set. Null for any other error. */
PyObject *cpy_stop_value(void);
bool cpy_is_coroutine(PyObject *object);
PyObject *cpy_awaitable(PyObject *object);
PyObject *cpy_delegate_of(PyObject *self);
int cpy_generator_traverse(PyObject *self, visitproc visit, void *arg);
void cpy_generator_dealloc(PyObject *self);
void cpy_generator_finalize(PyObject *self);
PyObject *cpy_generator_repr(PyObject *self);
/* The context of this getter says which attribute it is. */
enum { CPY_ITS_FRAME, CPY_ITS_CODE, CPY_ITS_DELEGATE, CPY_IF_RUNNING, CPY_IF_SUSPENDED };
PyObject *cpy_generator_get(PyObject *self, void *which);
PyObject *cpy_get_text(PyObject *self, void *offset);
int cpy_set_text(PyObject *self, PyObject *value, void *offset);

#define CPY_GENERATOR_GETSET(prefix, delegate)                                                     \
    {"__name__", cpy_get_text, cpy_set_text, NULL, (void *)offsetof(cpy_generator, name)},         \
        {"__qualname__", cpy_get_text, cpy_set_text, NULL,                                         \
         (void *)offsetof(cpy_generator, qualname)},                                               \
        {prefix "_frame", cpy_generator_get, NULL, NULL, (void *)CPY_ITS_FRAME},                   \
        {prefix "_code", cpy_generator_get, NULL, NULL, (void *)CPY_ITS_CODE},                     \
        {prefix "_" delegate, cpy_generator_get, NULL, NULL, (void *)CPY_ITS_DELEGATE},            \
        {prefix "_running", cpy_generator_get, NULL, NULL, (void *)CPY_IF_RUNNING}, {              \
        prefix "_suspended", cpy_generator_get, NULL, NULL, (void *)CPY_IF_SUSPENDED               \
    }
#define CPY_GENERATOR_TYPE(name)                                                                   \
    CPY_TYPE(name, sizeof(cpy_generator), Py_TPFLAGS_HAVE_GC),                                     \
        .tp_dealloc = cpy_generator_dealloc, .tp_traverse = cpy_generator_traverse,                \
        .tp_finalize = cpy_generator_finalize, .tp_repr = cpy_generator_repr,                      \
        .tp_weaklistoffset = offsetof(cpy_generator, weakrefs)

/* async_generator.c. What a `yield` gives, as against what an `await` passes up. */
PyObject *cpy_wrap_yielded(PyObject *value);

/* The slower instructions. Arguments are borrowed. */

/* names.c. The first gives null, with no error, for a name that the mapping lacks. */
PyObject *cpy_look_in(PyObject *mapping, PyObject *name);
PyObject *cpy_load_global(cpy_frame *frame, PyObject *name);
PyObject *cpy_load_name(cpy_frame *frame, PyObject *mapping, PyObject *name);
/* A null value deletes. */
int cpy_store_name(PyObject *mapping, PyObject *name, PyObject *value);
PyObject *cpy_unbound(cpy_frame *frame, int slot);
int cpy_set_up_annotations(PyObject *mapping);
PyObject *cpy_super_attribute(PyObject *const *operands, PyObject *name, bool has_arguments);
int cpy_super_arguments(PyTypeObject **type, PyObject **instance);

/* operations.c */
extern const binaryfunc cpy_operators[];
/* Stores the items downwards from `end`. `after` is below zero if there is no starred target. */
int cpy_unpack(PyObject *iterable, int before, int after, PyObject **end);
int cpy_extend_display(PyObject *list, PyObject *iterable);
int cpy_update_set(PyObject *set, PyObject *iterable);
int cpy_update_display(PyObject *dict, PyObject *mapping);
int cpy_merge_keywords(PyObject *function, PyObject *dict, PyObject *mapping);
PyObject *cpy_call_spread(PyObject *function, PyObject *args, PyObject *keywords);
PyObject *cpy_build_dict(PyObject *const *keys, PyObject *const *values, int step, int count);
PyObject *cpy_format_value(PyObject *value, int conversion, PyObject *spec);
/* Gives what `__enter__` does, and stores the bound `__exit__`. */
PyObject *cpy_enter(PyObject *manager, bool is_async, PyObject **exit);
PyObject *cpy_await(PyObject *object, int source);
PyObject *cpy_next_awaitable(PyObject *iterator);
PyObject *cpy_async_iterator(PyObject *object);
PyObject *cpy_delegate_iterator(cpy_frame *frame, PyObject *iterable);
/* Either may be null. Returns whether it raised the handled exception again. */
bool cpy_raise_statement(PyObject *error, PyObject *cause);
PyObject *cpy_clause_matches(PyObject *error, PyObject *classes);
PyObject *cpy_intrinsic(cpy_frame *frame, int which, PyObject *operand);
PyObject *cpy_intrinsic_of_two(int which, PyObject *first, PyObject *second);

/* patterns.c. Each gives a tuple of the parts to match, or None. */
PyObject *cpy_match_keys(PyObject *subject, PyObject *keys);
PyObject *cpy_match_class(PyObject *subject, PyObject *type, int count, PyObject *names);

/* importing.c */
PyObject *cpy_import_name(cpy_frame *frame, PyObject *name, PyObject *wanted, PyObject *level);
PyObject *cpy_import_from(PyObject *module, PyObject *name);
PyObject *cpy_import_level(PyObject *name, PyObject *globals, PyObject *wanted, int level);
/* Calls a function of one of the modules in `python/`, or of CPython's. */
PyObject *cpy_call_python(const char *module, const char *name, const char *format, ...);
/* Borrowed. It starts the interpreter, if nothing has yet. */
PyObject *cpy_sys(void);

/* archive.c. The first gives a module's marshalled code, or a file's bytes; None if there is none.
 */
PyObject *cpy_read_embedded(const char *path);
bool cpy_is_embedded(const char *path);
PyObject *cpy_embedded_paths(void);

/* builtins.c, pickling.c, sys.c and imp.c */
int cpy_add_pickling(void);
int cpy_add_interpreter_builtins(void);
PyObject *cpy_new_sys(void);
PyObject *cpy_new_imp(void);

/* events.c. What a poll does: signals, the collector and other threads. */
int cpy_attend(void);

#endif
