/* A growing array of objects. */
#include "collector.h"

enum { FIRST_CAPACITY = 8 };

void post_empty(post_objects *array) {
    if (array->capacity != 0) {
        post_free(array->objects, array->capacity * sizeof *array->objects);
    }
    *array = (post_objects){0};
}

bool post_append(post_objects *array, post_object *object) {
    if (array->count == array->capacity) {
        size_t capacity = 2 * array->capacity + FIRST_CAPACITY;
        post_objects larger = {post_try_alloc(capacity * sizeof object), array->count, capacity};
        if (larger.objects == NULL) {
            return false;
        }
        post_move(larger.objects, array->objects, array->count * sizeof object);
        post_empty(array);
        *array = larger;
    }
    array->objects[array->count++] = object;
    return true;
}
