/* Memory that is not an object. */
#ifndef Py_PYMEM_H
#define Py_PYMEM_H

void *PyMem_Malloc(size_t size);
void *PyMem_Calloc(size_t count, size_t size);
void *PyMem_Realloc(void *memory, size_t size);
void PyMem_Free(void *memory);

void *PyMem_RawMalloc(size_t size);
void *PyMem_RawCalloc(size_t count, size_t size);
void *PyMem_RawRealloc(void *memory, size_t size);
void PyMem_RawFree(void *memory);

#define _PyMem_FITS(type, count) ((size_t)(count) <= PY_SSIZE_T_MAX / sizeof(type))
#define PyMem_New(type, count)                                                                     \
    (_PyMem_FITS(type, count) ? (type *)PyMem_Malloc((count) * sizeof(type)) : NULL)
#define PyMem_Resize(memory, type, count)                                                          \
    ((memory) = _PyMem_FITS(type, count) ? (type *)PyMem_Realloc((memory), (count) * sizeof(type)) \
                                         : NULL)
#define PyMem_MALLOC PyMem_Malloc
#define PyMem_REALLOC PyMem_Realloc
#define PyMem_NEW PyMem_New
#define PyMem_RESIZE PyMem_Resize
#define PyMem_FREE PyMem_Free
#define PyMem_Del PyMem_Free
#define PyMem_DEL PyMem_Free

#ifndef Py_LIMITED_API
/* Nothing traces allocations, which these report as CPython then does. */
static inline int PyTraceMalloc_Track(unsigned int Py_UNUSED(domain), uintptr_t Py_UNUSED(block),
                                      size_t Py_UNUSED(size)) {
    return -2;
}
static inline int PyTraceMalloc_Untrack(unsigned int Py_UNUSED(domain),
                                        uintptr_t Py_UNUSED(block)) {
    return -2;
}
#endif

#endif
