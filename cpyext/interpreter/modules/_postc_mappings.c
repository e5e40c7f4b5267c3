/* The base of `mmap.mmap`: memory that is mapped, as a buffer. A call of the system's fails with a
 * negated errno. */
#include "primitives.h"

#include "post_linux.h"

typedef struct {
    PyObject ob_base;
    long long address; /* zero once it is closed */
    Py_ssize_t size, exports;
    char is_writable;
} region;
#define REGION(object) ((region *)(object))

static int get_buffer(PyObject *self, Py_buffer *view, int flags) {
    region *it = REGION(self);
    int status = it->address == 0 ? cpy_fail(PyExc_ValueError, "mmap closed or invalid")
                                  : PyBuffer_FillInfo(view, self, (void *)(uintptr_t)it->address,
                                                      it->size, !it->is_writable, flags);
    it->exports += status == 0;
    return status;
}

static void release_buffer(PyObject *self, Py_buffer *Py_UNUSED(view)) { REGION(self)->exports--; }

static void region_dealloc(PyObject *self) {
    if (REGION(self)->address != 0) {
        post_linux_munmap(REGION(self)->address, REGION(self)->size);
    }
    cpy_free_object(self);
}

static PyBufferProcs region_as_buffer = {get_buffer, release_buffer};
static PyMemberDef region_members[] = {
    {"_address", Py_T_LONGLONG, offsetof(region, address), 0, NULL},
    {"_exports", Py_T_PYSSIZET, offsetof(region, exports), Py_READONLY, NULL},
    {"_is_writable", Py_T_BOOL, offsetof(region, is_writable), 0, NULL},
    {"_size", Py_T_PYSSIZET, offsetof(region, size), 0, NULL},
    {0},
};
static PyTypeObject region_type = {
    CPY_TYPE("_postc_mappings.Region", sizeof(region), Py_TPFLAGS_BASETYPE),
    .tp_dealloc = region_dealloc,
    .tp_as_buffer = &region_as_buffer,
    .tp_members = region_members,
    .tp_new = PyType_GenericNew,
};

#define PRIMITIVES(X)                                                                              \
    X(advise, "iii", post_linux_madvise(I(0), I(1), I(2)))                                         \
    X(load, "oi", NO_RESULT(post_linux_load(O(0), I(1))))                                          \
    X(map, "iiiii", post_linux_mmap(I(0), I(1), I(2), I(3), I(4)))                                 \
    X(page_size, "", post_linux_page_size())                                                       \
    X(remap, "iii", post_linux_mremap(I(0), I(1), I(2)))                                           \
    X(search, "iioi", post_linux_search(I(0), I(1), O(2), I(3)))                                   \
    X(store, "io", NO_RESULT(post_linux_store(I(0), O(1))))                                        \
    X(sync, "ii", post_linux_msync(I(0), I(1)))                                                    \
    X(unmap, "ii", NO_RESULT(post_linux_munmap(I(0), I(1))))

PRIMITIVES(DEFINE_PRIMITIVE)

PyObject *cpy_init__postc_mappings(void) {
    static PyMethodDef functions[] = {PRIMITIVES(LIST_PRIMITIVE){0}};
    return cpy_with_types(cpy_stand_in("_postc_mappings", functions), CPY_TYPES(&region_type));
}
