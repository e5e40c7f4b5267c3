/* Python objects that stand for native functions and instances. Each owns a native `Proxy`. Two
 * tables pair them with their values, so that a value has one such object at a time, and so that
 * the object's class may extend a built-in one whose size the limited API does not tell. */
#ifndef POST_CPYTHON
#include "../src/shared.h"
#endif
#include "address_map.h"
#include "any.h"

#include "post_platform.h"

static address_map by_native, by_python, classes;

/* Returns the object's `Proxy`, which may be null, and leaves it with none. */
static post_object *part(PyObject *object) {
    address_entry entry = address_remove(&by_python, (uintptr_t)object);
    address_remove(&by_native, entry.partner);
    return entry.proxy;
}

#ifdef POST_CPYTHON
#define COLLECTED 0
#else
#define COLLECTED Py_TPFLAGS_HAVE_GC

static post_object *native_of(PyObject *object) {
    return address_find(&by_python, (uintptr_t)object).proxy;
}

static void forget_native(PyObject *object) { post_release(part(object)); }
#endif

static void remember(uintptr_t key, PyObject *object, post_object *proxy) {
#ifndef POST_CPYTHON
    cpy_late.native_of = native_of;
    cpy_late.forget_native = forget_native;
#endif
    address_add(&by_python, (address_entry){(uintptr_t)object, key, post_retained(proxy)});
    if (key != 0) {
        address_add(&by_native, (address_entry){key, (uintptr_t)object, NULL});
    }
}

/* Frees an object of a heap type, by its nearest static base. */
static void destroy(PyObject *self) {
    post_object *proxy = part(self);
    PyTypeObject *type = Py_TYPE(self), *base = type;
    while (PyType_GetFlags(base) & Py_TPFLAGS_HEAPTYPE) {
        base = PyType_GetSlot(base, Py_tp_base);
    }
    ((destructor)PyType_GetSlot(base, Py_tp_dealloc))(self);
    Py_DECREF(type);
    post_release(proxy);
}

static post_object *partner_in(const address_map *map, int64_t key) {
    return post_any_wrap(Py_XNewRef((PyObject *)address_find(map, (uintptr_t)key).partner));
}

post_object *post_any_find_proxied(int64_t key) { return partner_in(&by_native, key); }
post_object *post_any_find_class(int64_t key) { return partner_in(&classes, key); }

post_object *post_any_proxy_of(const post_object *any) {
#ifndef POST_CPYTHON
    cpy_share *share = cpy_share_of(post_any_value(any));
    if (share != NULL) {
        return post_retained(share->holder);
    }
#endif
    return post_retained(address_find(&by_python, (uintptr_t)post_any_value(any)).proxy);
}

/* Returns null, with the Python error set, in place of raising. */
typedef post_object *(*entry_point)(post_object *proxy, int64_t index, post_object *args,
                                    post_object *names);

typedef struct {
    PyObject ob_base;
    entry_point enter;
    int64_t index;
    PyObject *name;
    PyObject *unbound, *self; /* both null, except in a bound method */
    bool owns_proxy;          /* until the collector clears it; so does `unbound` */
    bool is_described, never_binds;
    PyObject *face; /* null until it is asked for; see _postc/compiled.py */
} function;
#define FUNCTION(object) ((function *)(object))

static void function_dealloc(PyObject *self) {
    function fields = *FUNCTION(self);
    destroy(self);
    Py_XDECREF(fields.name);
    Py_XDECREF(fields.unbound);
    Py_XDECREF(fields.self);
    Py_XDECREF(fields.face);
}

static int function_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(FUNCTION(self)->unbound);
    Py_VISIT(FUNCTION(self)->self);
    Py_VISIT(FUNCTION(self)->face);
    return 0;
}

static PyObject *with_first(PyObject *first, PyObject *rest) {
    PyObject *all = PyTuple_New(Py_SIZE(rest) + 1);
    for (Py_ssize_t index = 0; all != NULL && index <= Py_SIZE(rest); index++) {
        PyTuple_SetItem(all, index,
                        Py_NewRef(index == 0 ? first : PyTuple_GetItem(rest, index - 1)));
    }
    return all;
}

void post_report_unconverted(const post_object *error) {
    const char *name = (const char *)post_str_data(error->type->name);
    if (strcmp(name, "RecursionError") == 0) {
        PyErr_SetString(PyExc_RecursionError, "maximum recursion depth exceeded");
    } else if (strcmp(name, "MemoryError") == 0) {
        PyErr_NoMemory();
    } else {
        PyErr_SetString(PyExc_RuntimeError, "an exception could not become a Python object");
    }
}

static PyObject *call_native(PyObject *self, int64_t index, PyObject *args, PyObject *kwargs) {
    if (FUNCTION(self)->enter == NULL) {
        return PyErr_Format(PyExc_TypeError, "this object only holds an exception");
    }
    /* The compiler does not see a recursion that passes through C. */
    if (post_stack_exhausted()) {
        return PyErr_Format(PyExc_RecursionError, "maximum recursion depth exceeded");
    }
    bool is_bound = FUNCTION(self)->unbound != NULL;
    post_object *values =
        post_any_wrap(is_bound ? with_first(FUNCTION(self)->self, args) : Py_NewRef(args));
    if (values == NULL) {
        return NULL;
    }
    post_object *names = post_any_wrap(Py_XNewRef(kwargs));
    /* The call may drop the last reference to this object. */
    post_object *proxy = post_retained(
        address_find(&by_python, (uintptr_t)(is_bound ? FUNCTION(self)->unbound : self)).proxy);
    /* A destructor may call this while the program is on its way to a handler. */
    post_object *outer = post_current()->pending, *any = NULL;
    post_current()->pending = NULL;
    if (proxy == NULL && FUNCTION(self)->owns_proxy) {
        PyErr_SetString(PyExc_ReferenceError, "the function has been collected");
    } else {
        any = FUNCTION(self)->enter(proxy, index, values, names);
    }
    post_object *error = post_current()->pending;
    post_current()->pending = outer;
    if (error != NULL) {
        post_report_unconverted(error);
        post_release(error);
        any = NULL;
    }
    PyObject *result = Py_XNewRef(post_any_value(any));
    post_release(any);
    post_release(proxy);
    post_release(names);
    post_release(values);
    return result;
}

static PyObject *call_watched(PyObject *self, int64_t index, PyObject *args, PyObject *kwargs) {
    post_host_enter_proxy();
    const post_stack_watcher *watcher = post_watcher_of_stacks;
    if (watcher != NULL) {
        watcher->enter(__builtin_frame_address(0));
    }
    PyObject *result = call_native(self, index, args, kwargs);
    if (watcher != NULL) {
        watcher->leave(__builtin_frame_address(0));
    }
    post_host_leave_proxy();
    return result;
}

static PyObject *function_call(PyObject *self, PyObject *args, PyObject *kwargs) {
    return call_watched(self, FUNCTION(self)->index, args, kwargs);
}

/* Takes over `name`, which may be null. */
static PyObject *new_function(PyTypeObject *type, entry_point enter, int64_t index,
                              PyObject *name) {
    PyObject *self = type == NULL || name == NULL ? NULL : PyType_GenericAlloc(type, 0);
    if (self != NULL) {
        *FUNCTION(self) =
            (function){.ob_base = *self, .enter = enter, .index = index, .name = Py_NewRef(name)};
    }
    Py_XDECREF(name);
    return self;
}

static PyObject *function_bind(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(type)) {
    if (instance == NULL || instance == Py_None || FUNCTION(self)->unbound != NULL ||
        FUNCTION(self)->never_binds) {
        return Py_NewRef(self);
    }
    PyObject *bound = new_function(Py_TYPE(self), FUNCTION(self)->enter, FUNCTION(self)->index,
                                   Py_NewRef(FUNCTION(self)->name));
    if (bound != NULL) {
        FUNCTION(bound)->unbound = Py_NewRef(self);
        FUNCTION(bound)->self = Py_NewRef(instance);
        FUNCTION(bound)->owns_proxy = FUNCTION(self)->owns_proxy;
    }
    return bound;
}

static PyObject *function_repr(PyObject *self) {
    return PyUnicode_FromFormat("<function %U at %p>", FUNCTION(self)->name, self);
}

static PyObject *function_name(PyObject *self, void *Py_UNUSED(context)) {
    return Py_NewRef(FUNCTION(self)->name);
}

post_object *post_any_new_function(int64_t enter, int64_t index, const post_object *name,
                                   int64_t key, post_object *proxy) {
    static PyGetSetDef getset[] = {{"__name__", function_name, NULL, NULL, NULL},
                                   {"__qualname__", function_name, NULL, NULL, NULL},
                                   {0}};
    static PyType_Slot slots[] = {{Py_tp_dealloc, function_dealloc},
                                  {Py_tp_traverse, function_traverse},
                                  {Py_tp_call, function_call},
                                  {Py_tp_descr_get, function_bind},
                                  {Py_tp_repr, function_repr},
                                  {Py_tp_getset, getset},
                                  {0}};
    static PyType_Spec spec = {"builtins.function", sizeof(function), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | COLLECTED,
                               slots};
    static PyObject *type;
    type = type != NULL ? type : PyType_FromSpec(&spec);
    PyObject *self = new_function((PyTypeObject *)type, (entry_point)(uintptr_t)enter, index,
                                  post_python_str(name));
    if (self != NULL && proxy != NULL) {
        FUNCTION(self)->owns_proxy = true;
        remember((uintptr_t)key, self, proxy);
    }
    return post_any_wrap(self);
}

#ifndef POST_CPYTHON
enum { DESCRIBE = 1 << 20 };

/* Borrowed. None if the function has no description. */
static PyObject *face_of(PyObject *self) {
    function *described = FUNCTION(self);
    if (described->is_described && described->face == NULL) {
        PyObject *nothing = PyTuple_New(0);
        PyObject *face = call_watched(self, DESCRIBE + described->index, nothing, NULL);
        Py_XDECREF(nothing);
        Py_XSETREF(described->face, face);
    }
    return described->is_described ? described->face : Py_None;
}

static PyObject *described_get(PyObject *self, PyObject *name) {
    bool is_own = PyUnicode_CompareWithASCIIString(name, "__call__") == 0 ||
                  PyUnicode_CompareWithASCIIString(name, "__get__") == 0;
    PyObject *face = is_own ? Py_None : face_of(self);
    return face == NULL      ? NULL
           : face == Py_None ? PyObject_GenericGetAttr(self, name)
                             : PyObject_CallMethod(face, "get", "OO", self, name);
}

static int described_set(PyObject *self, PyObject *name, PyObject *value) {
    PyObject *face = face_of(self);
    return face == NULL ? -1
           : face == Py_None
               ? PyObject_GenericSetAttr(self, name, value)
               : cpy_status(PyObject_CallMethod(face, "set", value ? "OO" : "(O)", name, value));
}

static PyObject *described_bind(PyObject *self, PyObject *instance, PyObject *type) {
    bool binds = FUNCTION(self)->is_described && !FUNCTION(self)->never_binds;
    return binds && instance != NULL && instance != Py_None ? PyMethod_New(self, instance)
                                                            : function_bind(self, instance, type);
}

/* The slots are set here so that only a program with an interpreter links them. */
void post_any_describe(const post_object *any, bool binds) {
    PyObject *self = post_any_value(any);
    FUNCTION(self)->is_described = true;
    FUNCTION(self)->never_binds = !binds;
    Py_TYPE(self)->tp_getattro = described_get;
    Py_TYPE(self)->tp_setattro = described_set;
    Py_TYPE(self)->tp_descr_get = described_bind;
}

void post_any_pair(const post_object *any, int64_t key, post_object *proxy) {
    remember((uintptr_t)key, post_any_value(any), proxy);
}

void post_any_note_class(int64_t key, const post_object *class) {
    address_add(&classes,
                (address_entry){(uintptr_t)key, (uintptr_t)Py_NewRef(post_any_value(class)), NULL});
}
#endif

post_object *post_any_new_property(const post_object *get, const post_object *set) {
    return post_any_wrap(PyObject_CallFunctionObjArgs(
        (PyObject *)&PyProperty_Type, post_any_value(get), post_any_value(set), NULL));
}

/* Calling `type` turns the special methods among `names` into slots. */
post_object *post_any_new_class(int64_t key, const post_object *name, const post_object *base,
                                const post_object *names) {
    static PyType_Slot slots[] = {{Py_tp_dealloc, destroy}, {0}};
    static PyType_Spec spec = {"postc.Native", 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
                               slots};
    PyObject *holder = PyType_FromSpecWithBases(&spec, post_any_value(base));
    PyObject *class = PyObject_CallFunction((PyObject *)&PyType_Type, "N(N)O",
                                            post_python_str(name), holder, post_any_value(names));
    if (class != NULL) {
        address_add(&classes, (address_entry){(uintptr_t)key, (uintptr_t)Py_NewRef(class), NULL});
    }
    return post_any_wrap(class);
}

post_object *post_any_new_instance(const post_object *class, const post_object *args, int64_t key,
                                   post_object *proxy) {
    PyTypeObject *type = (PyTypeObject *)post_any_value(class);
    /* The class's own `__new__` would call the program's. */
    PyTypeObject *base = type;
    while (PyType_GetFlags(base) & Py_TPFLAGS_HEAPTYPE) {
        base = PyType_GetSlot(base, Py_tp_base);
    }
    PyObject *self = ((newfunc)PyType_GetSlot(base, Py_tp_new))(type, post_any_value(args), NULL);
    if (self != NULL && proxy != NULL) {
        remember((uintptr_t)key, self, proxy);
    }
    return post_any_wrap(self);
}

#define CARRIED "_postc_exception"

int64_t post_any_carry(const post_object *error, post_object *proxy) {
    post_object *holder = post_any_new_function(0, 0, proxy->type->name, 0, proxy);
    int status = holder == NULL ? -1
                                : PyObject_SetAttrString(post_any_value(error), CARRIED,
                                                         post_any_value(holder));
    post_release(holder);
    return status;
}

post_object *post_any_carried(post_object *error) {
    PyObject *names =
        by_python.count == 0 ? NULL : PyObject_GenericGetDict(post_any_value(error), NULL);
    post_object *holder =
        names == NULL ? NULL : post_any_wrap(Py_XNewRef(PyDict_GetItemString(names, CARRIED)));
    Py_XDECREF(names);
    return holder != NULL ? holder : post_retained(error);
}

void post_any_finalize(void) {
#ifndef POST_CPYTHON
    cpy_finalize();
#endif
}

/* What is made while this is on lasts as long as the program, and so is no leak. */
void post_any_set_lasting(bool is_on) {
#ifdef POST_CPYTHON
    (void)is_on;
#else
    (is_on ? cpy_begin_lasting : cpy_end_lasting)();
#endif
}
