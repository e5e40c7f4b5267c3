/* Memory and the life of objects. */
#include "blocks.h"

#ifdef POST_DEBUG

static size_t live_blocks;
static int lasting_depth;

void cpy_begin_lasting(void) { lasting_depth++; }
void cpy_end_lasting(void) { lasting_depth--; }

void cpy_stop_counting(void *memory) {
    live_blocks -= header_of(memory)->counted;
    header_of(memory)->counted = false;
}

void *cpy_allocate(size_t size) {
    block_header *header = size > POST_BLOCK_MAX ? NULL : malloc(size += sizeof *header);
    if (header == NULL) {
        return NULL;
    }
    *header = (block_header){.size = size, .counted = lasting_depth == 0};
    live_blocks += header->counted;
    return header + 1;
}

void cpy_release(void *memory) {
    cpy_stop_counting(memory);
    free(header_of(memory));
}

#if __STDC_HOSTED__
__attribute__((destructor)) static void report_leaks(void) {
    if (post_ran_out_of_memory) {
        return;
    }
    PyErr_Clear();
    PyErr_SetHandledException(NULL);
    cpy_finalize_modules();
    if (live_blocks != 0) {
        fprintf(stderr, "postc: %zu Python allocations still live at exit\n", live_blocks);
    }
}
#endif

#else

void cpy_begin_lasting(void) {}
void cpy_end_lasting(void) {}
void cpy_stop_counting(void *Py_UNUSED(memory)) {}

#endif

void *PyMem_Malloc(size_t size) { return cpy_allocate(size); }

void PyMem_Free(void *memory) {
    if (memory != NULL) {
        cpy_release(memory);
    }
}

void *PyMem_Realloc(void *memory, size_t size) {
    if (memory == NULL || size > POST_BLOCK_MAX) {
        return PyMem_Malloc(size);
    }
    block_header *header = header_of(memory);
    if (POST_POOLED && post_block_size(size + sizeof *header) == post_block_size(header->size)) {
        header->size = size + sizeof *header;
        return memory;
    }
    void *moved = PyMem_Malloc(size);
    if (moved != NULL) {
        memcpy(moved, memory, Py_MIN(size, header->size - sizeof *header));
        if (!header->counted) {
            cpy_stop_counting(moved);
        }
        PyMem_Free(memory);
    }
    return moved;
}

void *PyMem_Calloc(size_t count, size_t size) {
    size_t total;
    void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : PyMem_Malloc(total);
    if (memory != NULL) {
        post_zero(memory, total);
    }
    return memory;
}

void *PyObject_Malloc(size_t size) { return PyMem_Malloc(size); }
void *PyObject_Calloc(size_t count, size_t size) { return PyMem_Calloc(count, size); }
void *PyObject_Realloc(void *memory, size_t size) { return PyMem_Realloc(memory, size); }
void PyObject_Free(void *memory) { PyMem_Free(memory); }

void *PyMem_RawMalloc(size_t size) { return PyMem_RawRealloc(NULL, size); }
void *PyMem_RawCalloc(size_t count, size_t size) {
    return count == 0 || size == 0         ? malloc(1)
           : count > PY_SSIZE_T_MAX / size ? NULL
                                           : calloc(count, size);
}
void *PyMem_RawRealloc(void *memory, size_t size) {
    return size > PY_SSIZE_T_MAX ? NULL : realloc(memory, size == 0 ? 1 : size);
}
void PyMem_RawFree(void *memory) { free(memory); }

/* The room before an instance for its managed dict and weak references. */
static size_t lead_size(PyTypeObject *type) {
    return PyType_HasFeature(type, Py_TPFLAGS_PREHEADER) ? -CPY_MANAGED_WEAKREFS : 0;
}

static void *block_of(PyObject *object) { return (char *)object - lead_size(Py_TYPE(object)); }

void cpy_mark_lasting(PyObject *object) {
    if (!_Py_IsImmortal(object)) {
        cpy_stop_counting(block_of(object));
    }
}

void cpy_make_immortal(PyObject *object) {
    cpy_mark_lasting(object);
    object->ob_refcnt = _Py_IMMORTAL_REFCNT;
}

/* Types are immortal, so an instance does not count as a reference to its own. */
PyObject *PyObject_Init(PyObject *object, PyTypeObject *type) {
    if (object == NULL) {
        return PyErr_NoMemory();
    }
    *object = (PyObject){1, type};
    return object;
}

PyVarObject *PyObject_InitVar(PyVarObject *object, PyTypeObject *type, Py_ssize_t size) {
    if (PyObject_Init((PyObject *)object, type) != NULL) {
        object->ob_size = size;
    }
    return object;
}

/* Rounded up for a dict pointer at the end. Too large to allocate if it overflows. */
static size_t instance_size(PyTypeObject *type, size_t count) {
    size_t items;
    if (__builtin_mul_overflow(count, (size_t)type->tp_itemsize, &items) ||
        items > POST_BLOCK_MAX) {
        return SIZE_MAX;
    }
    return ((size_t)type->tp_basicsize + items + sizeof(void *) - 1) & ~(sizeof(void *) - 1);
}

PyObject *_PyObject_New(PyTypeObject *type) {
    return PyObject_Init(cpy_allocate((size_t)type->tp_basicsize), type);
}

PyVarObject *_PyObject_NewVar(PyTypeObject *type, Py_ssize_t size) {
    return PyObject_InitVar(PyMem_Malloc(instance_size(type, (size_t)size)), type, size);
}

static PyObject *allocate_zeroed(PyTypeObject *type, size_t size) {
    size_t lead = lead_size(type);
    char *block = size > POST_BLOCK_MAX ? NULL : cpy_allocate(lead + size);
    if (block == NULL) {
        return PyErr_NoMemory();
    }
    post_zero(block, lead + size);
    return PyObject_Init((PyObject *)(block + lead), type);
}

PyObject *PyType_GenericAlloc(PyTypeObject *type, Py_ssize_t count) {
    /* One item more is room for a terminator. */
    PyObject *object = allocate_zeroed(type, instance_size(type, (size_t)count + 1));
    if (object != NULL) {
        header_of(block_of(object))->tracked = true;
        if (type->tp_itemsize != 0) {
            Py_SET_SIZE(object, count);
        }
    }
    return object;
}

PyObject *PyUnstable_Object_GC_NewWithExtraData(PyTypeObject *type, size_t extra) {
    return allocate_zeroed(type, instance_size(type, 0) + Py_MIN(extra, POST_BLOCK_MAX));
}

PyObject *_PyObject_GC_New(PyTypeObject *type) {
    return allocate_zeroed(type, instance_size(type, 0));
}

PyVarObject *_PyObject_GC_NewVar(PyTypeObject *type, Py_ssize_t size) {
    PyObject *object =
        size < 0 ? cpy_bad_call() : allocate_zeroed(type, instance_size(type, (size_t)size));
    if (object != NULL) {
        Py_SET_SIZE(object, size);
    }
    return (PyVarObject *)object;
}

PyVarObject *_PyObject_GC_Resize(PyVarObject *object, Py_ssize_t count) {
    size_t lead = lead_size(Py_TYPE(object)), size = instance_size(Py_TYPE(object), (size_t)count);
    char *block =
        size > POST_BLOCK_MAX ? NULL : PyMem_Realloc(block_of((PyObject *)object), lead + size);
    if (block == NULL) {
        return (PyVarObject *)PyErr_NoMemory();
    }
    Py_SET_SIZE(block + lead, count);
    return (PyVarObject *)(block + lead);
}

void PyObject_GC_Del(void *object) { PyMem_Free(block_of(object)); }

PyObject *PyType_GenericNew(PyTypeObject *type, PyObject *Py_UNUSED(args),
                            PyObject *Py_UNUSED(kwargs)) {
    return type->tp_alloc(type, 0);
}

void cpy_free_object(PyObject *object) {
    freefunc free_memory = Py_TYPE(object)->tp_free;
    POST_LIKELY(free_memory == PyObject_Free) ? cpy_release(object) : free_memory(object);
}

/* Null unless the object is a collectable one on the heap. */
static block_header *marks_of(PyObject *object) {
    return PyObject_IS_GC(object) && !_Py_IsImmortal(object) ? header_of(block_of(object)) : NULL;
}

static void mark_tracked(PyObject *object, bool tracked) {
    if (marks_of(object) != NULL) {
        marks_of(object)->tracked = tracked;
    }
}

void PyObject_GC_Track(void *object) { mark_tracked(object, true); }
void PyObject_GC_UnTrack(void *object) { mark_tracked(object, false); }
int PyObject_GC_IsTracked(PyObject *object) {
    return marks_of(object) != NULL && marks_of(object)->tracked;
}
int PyObject_GC_IsFinalized(PyObject *object) {
    return marks_of(object) != NULL && marks_of(object)->finalized;
}

/* There is no collector, so only the setting is kept. */
static bool collection_enabled = true;

static int enable_collection(bool enabled) {
    bool previous = collection_enabled;
    collection_enabled = enabled;
    return previous;
}

int PyGC_Enable(void) { return enable_collection(true); }
int PyGC_Disable(void) { return enable_collection(false); }
int PyGC_IsEnabled(void) { return collection_enabled; }
Py_ssize_t PyGC_Collect(void) { return 0; }
void PyObject_ClearWeakRefs(PyObject *object) {
    if (cpy_late.clear_weakrefs != NULL) {
        cpy_late.clear_weakrefs(object);
    }
}

/* Past this depth a dying object waits, on a stack linked through the counts, for the outermost
 * destructor to return. No link is above zero, so a weak reference sees that the object is dead. */
enum { DEALLOC_DEPTH_MAX = 100 };

void _Py_Dealloc(PyObject *object) {
    static _Thread_local int depth;
    static _Thread_local PyObject *waiting;
    if (Py_TYPE(object)->tp_dealloc == cpy_free_object) {
        cpy_free_object(object);
        return;
    }
    if (depth >= DEALLOC_DEPTH_MAX) {
        object->ob_refcnt = -(Py_ssize_t)((uintptr_t)waiting / SIZEOF_VOID_P);
        waiting = object;
        return;
    }
    depth++;
    Py_TYPE(object)->tp_dealloc(object);
    while (depth == 1 && waiting != NULL) {
        object = waiting;
        waiting = (PyObject *)((uintptr_t)-object->ob_refcnt * SIZEOF_VOID_P);
        object->ob_refcnt = 0;
        Py_TYPE(object)->tp_dealloc(object);
    }
    depth--;
}

void Py_IncRef(PyObject *object) { Py_XINCREF(object); }
void Py_DecRef(PyObject *object) { Py_XDECREF(object); }

void PyObject_CallFinalizer(PyObject *object) {
    if (Py_TYPE(object)->tp_finalize != NULL && !PyObject_GC_IsFinalized(object)) {
        Py_TYPE(object)->tp_finalize(object);
        if (marks_of(object) != NULL) {
            marks_of(object)->finalized = true;
        }
    }
}

int PyObject_CallFinalizerFromDealloc(PyObject *object) {
    object->ob_refcnt = 1;
    PyObject_CallFinalizer(object);
    return --object->ob_refcnt == 0 ? 0 : -1;
}
