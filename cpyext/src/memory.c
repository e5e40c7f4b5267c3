/* Memory and the life of objects. */
#include "internal.h"

#ifdef POST_DEBUG

/* The runtime's count of live blocks cannot leave out types, interned names and what a module's
 * init function keeps in C variables. So these blocks are counted here, each under a mark that says
 * whether it should be gone at exit. */
typedef union {
    struct {
        size_t size;
        bool counted;
    };
    char alignment[POST_GRAIN];
} block_header;

static size_t live_blocks;
static int lasting_depth;

void cpy_begin_lasting(void) { lasting_depth++; }
void cpy_end_lasting(void) { lasting_depth--; }

void cpy_stop_counting(void *memory) {
    block_header *header = (block_header *)memory - 1;
    live_blocks -= header->counted;
    header->counted = false;
}

static void *allocate(size_t size, bool counted) {
    block_header *header = size > POST_BLOCK_MAX ? NULL : malloc(sizeof *header + size);
    if (header == NULL) {
        return NULL;
    }
    *header = (block_header){.size = size, .counted = counted};
    live_blocks += counted;
    return header + 1;
}

void *PyMem_Malloc(size_t size) { return allocate(size, lasting_depth == 0); }

void *PyMem_Realloc(void *memory, size_t size) {
    if (memory == NULL) {
        return PyMem_Malloc(size);
    }
    block_header *header = (block_header *)memory - 1;
    void *moved = allocate(size, header->counted);
    if (moved != NULL) {
        memcpy(moved, memory, Py_MIN(size, header->size));
        PyMem_Free(memory);
    }
    return moved;
}

void PyMem_Free(void *memory) {
    if (memory != NULL) {
        cpy_stop_counting(memory);
        free((block_header *)memory - 1);
    }
}

__attribute__((destructor)) static void report_leaks(void) {
    PyErr_Clear();
    PyErr_SetHandledException(NULL);
    cpy_finalize_modules();
    if (live_blocks != 0) {
        fprintf(stderr, "postc: %zu Python allocations still live at exit\n", live_blocks);
    }
}

#else

void cpy_begin_lasting(void) {}
void cpy_end_lasting(void) {}
void cpy_stop_counting(void *Py_UNUSED(memory)) {}

void *PyMem_Malloc(size_t size) { return post_malloc(size); }
void *PyMem_Realloc(void *memory, size_t size) { return post_realloc(memory, size); }
void PyMem_Free(void *memory) { post_mfree(memory); }

#endif

void *PyMem_Calloc(size_t count, size_t size) {
    size_t total;
    void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : PyMem_Malloc(total);
    return memory == NULL ? NULL : memset(memory, 0, total);
}

void *PyObject_Malloc(size_t size) { return PyMem_Malloc(size); }
void *PyObject_Calloc(size_t count, size_t size) { return PyMem_Calloc(count, size); }
void *PyObject_Realloc(void *memory, size_t size) { return PyMem_Realloc(memory, size); }
void PyObject_Free(void *memory) { PyMem_Free(memory); }

/* These are called without the lock, and extensions mix them with the C library's own. */
void *PyMem_RawMalloc(size_t size) { return malloc(size == 0 ? 1 : size); }
void *PyMem_RawCalloc(size_t count, size_t size) {
    return count == 0 || size == 0 ? malloc(1) : calloc(count, size);
}
void *PyMem_RawRealloc(void *memory, size_t size) { return realloc(memory, size == 0 ? 1 : size); }
void PyMem_RawFree(void *memory) { free(memory); }

void cpy_make_immortal(PyObject *object) {
    if (!_Py_IsImmortal(object)) {
        cpy_stop_counting(object);
        object->ob_refcnt = _Py_IMMORTAL_REFCNT;
    }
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
    return PyObject_Init(PyMem_Malloc((size_t)type->tp_basicsize), type);
}

PyVarObject *_PyObject_NewVar(PyTypeObject *type, Py_ssize_t size) {
    return PyObject_InitVar(PyMem_Malloc(instance_size(type, (size_t)size)), type, size);
}

PyObject *PyType_GenericAlloc(PyTypeObject *type, Py_ssize_t count) {
    /* One item more is room for a terminator. */
    PyObject *object = PyObject_Init(PyMem_Calloc(1, instance_size(type, (size_t)count + 1)), type);
    if (object != NULL && type->tp_itemsize != 0) {
        Py_SET_SIZE(object, count);
    }
    return object;
}

PyObject *PyType_GenericNew(PyTypeObject *type, PyObject *Py_UNUSED(args),
                            PyObject *Py_UNUSED(kwargs)) {
    return type->tp_alloc(type, 0);
}

void cpy_free_object(PyObject *object) { Py_TYPE(object)->tp_free(object); }

/* There is no collector to tell, and no way to make a weak reference. */
void PyObject_GC_Track(void *Py_UNUSED(object)) {}
void PyObject_GC_UnTrack(void *Py_UNUSED(object)) {}
void PyObject_ClearWeakRefs(PyObject *Py_UNUSED(object)) {}

/* Past this depth a dying object waits, on a stack linked through the counts, for the outermost
 * destructor to return. */
enum { DEALLOC_DEPTH_MAX = 100 };

void _Py_Dealloc(PyObject *object) {
    static _Thread_local int depth;
    static _Thread_local PyObject *waiting;
    if (depth >= DEALLOC_DEPTH_MAX) {
        object->ob_refcnt = (Py_ssize_t)waiting;
        waiting = object;
        return;
    }
    depth++;
    Py_TYPE(object)->tp_dealloc(object);
    while (depth == 1 && waiting != NULL) {
        object = waiting;
        waiting = (PyObject *)object->ob_refcnt;
        object->ob_refcnt = 0;
        Py_TYPE(object)->tp_dealloc(object);
    }
    depth--;
}

void Py_IncRef(PyObject *object) { Py_XINCREF(object); }
void Py_DecRef(PyObject *object) { Py_XDECREF(object); }

void PyObject_CallFinalizer(PyObject *object) {
    if (Py_TYPE(object)->tp_finalize != NULL) {
        Py_TYPE(object)->tp_finalize(object);
    }
}

int PyObject_CallFinalizerFromDealloc(PyObject *object) {
    object->ob_refcnt = 1;
    PyObject_CallFinalizer(object);
    return --object->ob_refcnt == 0 ? 0 : -1;
}
