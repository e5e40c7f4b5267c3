/* The shallow copy of an instance, for the `copy` module. */
#include "post_collector.h"
#include "post_span.h"

post_object *post_clone(const post_object *object) {
    const post_type *type = object->type;
#ifdef POST_COLLECTS
    post_object *copy = type->id & POST_IS_TRACKED ? post_gc_new(type) : post_new(type, type->size);
#else
    post_object *copy = post_new(type, type->size);
#endif
    memcpy(copy + 1, object + 1, type->size - sizeof *object);
    for (uint32_t index = 0; index < type->ref_count; index++) {
        post_retain(post_reference_at(copy, type->ref_offsets[index]));
    }
    return copy;
}

void post_swap_classes(post_object *first, post_object *second) {
    const post_type *type = first->type;
    first->type = second->type;
    second->type = type;
}
