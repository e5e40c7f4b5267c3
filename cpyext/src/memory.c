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
    post_bytes_in_use += size;
    return header + 1;
}

void cpy_release(void *memory) {
    cpy_stop_counting(memory);
    post_bytes_in_use -= header_of(memory)->size;
    free(header_of(memory));
}

#if __STDC_HOSTED__
__attribute__((destructor)) static void report_leaks(void) {
    /* The interpreter keeps its modules to the end. */
    if (post_ran_out_of_memory || cpy_interpreter != NULL) {
        return;
    }
    PyErr_Clear();
    PyErr_SetHandledException(NULL);
    cpy_finalize();
    cpy_release_literals();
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
    if (memory != NULL && header_of(memory)->lead != 0) {
        cpy_untrack(header_of(memory));
        cpy_release_linked(memory);
    } else if (memory != NULL) {
        cpy_release(memory);
    }
}

void *PyMem_Realloc(void *memory, size_t size) {
    if (memory == NULL || size > POST_BLOCK_MAX) {
        return PyMem_Malloc(size);
    }
    block_header *header = header_of(memory);
    if (header->lead == 0 && POST_POOLED &&
        post_block_size(size + sizeof *header) == post_block_size(header->size)) {
        header->size = size + sizeof *header;
        return memory;
    }
    void *moved = PyMem_Malloc(size);
    if (moved != NULL) {
        memcpy(moved, memory, Py_MIN(size, header->size - header->lead - sizeof *header));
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

void cpy_mark_lasting(PyObject *object) {
    if (!_Py_IsImmortal(object)) {
        cpy_stop_counting(object);
    }
}

void cpy_make_immortal(PyObject *object) {
    cpy_mark_lasting(object);
    PyObject_GC_UnTrack(object);
    object->ob_refcnt = _Py_IMMORTAL_REFCNT;
}

PyObject *PyObject_Init(PyObject *object, PyTypeObject *type) {
    if (object == NULL) {
        return PyErr_NoMemory();
    }
    *object = (PyObject){1, type};
    Py_INCREF(type);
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
    return PyType_IS_GC(type) ? PyType_GenericAlloc(type, 0)
                              : PyObject_Init(cpy_allocate((size_t)type->tp_basicsize), type);
}

PyVarObject *_PyObject_NewVar(PyTypeObject *type, Py_ssize_t size) {
    return PyObject_InitVar(PyMem_Malloc(instance_size(type, (size_t)size)), type, size);
}

static size_t lead_size(PyTypeObject *type) {
    return PyType_HasFeature(type, Py_TPFLAGS_PREHEADER) ? -CPY_MANAGED_WEAKREFS - POST_GRAIN
           : PyType_IS_GC(type)                          ? POST_GRAIN
                                                         : 0;
}

static PyObject *allocate_zeroed(PyTypeObject *type, size_t size) {
    size_t lead = lead_size(type);
    char *block = size > POST_BLOCK_MAX ? NULL : cpy_allocate(lead + size);
    if (block == NULL) {
        return PyErr_NoMemory();
    }
    /* Field by field, since a wide load of what was just stored in parts is slow. */
    block_header *header = header_of(block + lead);
    bool counted = header_of(block)->counted;
    post_zero(header_of(block), sizeof *header + lead + size);
    header->size = sizeof *header + lead + size;
    header->lead = (uint8_t)lead;
    header->counted = counted;
    return PyObject_Init((PyObject *)(block + lead), type);
}

PyObject *PyType_GenericAlloc(PyTypeObject *type, Py_ssize_t count) {
    /* One item more is room for a terminator. */
    PyObject *object = allocate_zeroed(type, instance_size(type, (size_t)count + 1));
    if (object != NULL) {
        PyObject_GC_Track(object);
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

/* The object is not yet tracked. */
PyVarObject *_PyObject_GC_Resize(PyVarObject *object, Py_ssize_t count) {
    PyTypeObject *type = Py_TYPE(object);
    size_t size = instance_size(type, (size_t)count), lead = header_of(object)->lead;
    PyVarObject *resized = (PyVarObject *)allocate_zeroed(type, size);
    if (resized != NULL) {
        memcpy(resized, object, Py_MIN(size, header_of(object)->size - lead - POST_GRAIN));
        memcpy((char *)header_of(resized) - lead, (char *)header_of(object) - lead,
               lead - Py_MIN(lead, sizeof(post_links)));
        Py_SET_SIZE(resized, count);
        Py_DECREF(type);
        PyMem_Free(object);
    }
    return resized;
}

void PyObject_GC_Del(void *object) { PyMem_Free(object); }

PyObject *PyType_GenericNew(PyTypeObject *type, PyObject *Py_UNUSED(args),
                            PyObject *Py_UNUSED(kwargs)) {
    return type->tp_alloc(type, 0);
}

void cpy_free_object(PyObject *object) {
    freefunc free_memory = Py_TYPE(object)->tp_free;
    POST_LIKELY(free_memory == PyObject_Free) ? PyMem_Free(object) : free_memory(object);
}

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

int PyObject_CallFinalizerFromDealloc(PyObject *object) {
    object->ob_refcnt = 1;
    PyObject_CallFinalizer(object);
    return --object->ob_refcnt == 0 ? 0 : -1;
}
