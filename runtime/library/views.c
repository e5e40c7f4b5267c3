/* The standard's `__pp_array`. stdlib/_runtime/library.py declares these primitives. */
#include <stdlib.h>

#include "post_memory.h"

typedef struct view {
    char *data;
    int64_t ndim;
    int64_t *shape;
    int64_t *strides;
    int64_t offset_bytes;
} view;

static view *view_at(int64_t address) { return (view *)(uintptr_t)address; }

/* Negative if the view lacks a part. */
int64_t post_library_view_rank(int64_t address) {
    const view *found = view_at(address);
    bool is_whole =
        found != NULL && (found->ndim == 0 || (found->shape != NULL && found->strides != NULL));
    return is_whole ? found->ndim : -1;
}

int64_t post_library_view_start(int64_t address) {
    return (int64_t)((uintptr_t)view_at(address)->data + (uintptr_t)view_at(address)->offset_bytes);
}

int64_t post_library_view_extent(int64_t address, int64_t axis) {
    return view_at(address)->shape[axis];
}

int64_t post_library_view_stride(int64_t address, int64_t axis) {
    return view_at(address)->strides[axis];
}

/* One block holds the view, its axes and `size` bytes of elements, so that one call frees all. */
int64_t post_library_new_view(int64_t rank, int64_t size) {
    size_t axes = (sizeof(view) + POST_GRAIN - 1) / POST_GRAIN * POST_GRAIN;
    size_t elements = axes + 2 * sizeof(int64_t) * (size_t)rank;
    char *block = (uint64_t)size > POST_BLOCK_MAX ? NULL : malloc(elements + (size_t)size);
    if (block != NULL) {
        int64_t *shape = (int64_t *)(block + axes);
        *(view *)block = (view){block + elements, rank, shape, shape + rank, 0};
    }
    return (int64_t)(uintptr_t)block;
}

void post_library_set_view_axis(int64_t address, int64_t axis, int64_t extent, int64_t stride) {
    view_at(address)->shape[axis] = extent;
    view_at(address)->strides[axis] = stride;
}
