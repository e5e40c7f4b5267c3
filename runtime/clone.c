/* The shallow copy of an instance, for the `copy` module. */
#include "post_memory.h"
#include "post_span.h"

post_object *post_clone(const post_object *object) {
    const post_type *type = object->type;
    post_object *copy = post_new(type, type->size);
    memcpy(copy + 1, object + 1, type->size - sizeof *object);
    for (uint32_t index = 0; index < type->ref_count; index++) {
        post_object *reference;
        memcpy(&reference, (const char *)copy + type->ref_offsets[index], sizeof reference);
        post_retain(reference);
    }
    return copy;
}
