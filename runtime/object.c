/* Making, copying and freeing objects by their descriptors. */
#include "post_collector.h"
#include "post_span.h"

#ifndef POST_COLLECTS
#define POST_COLLECTS 0
#endif

/* The collector may meet an object that waits to be freed, and must see that it is dead. */
POST_INLINE uintptr_t link_to(post_object *next) {
    return POST_COLLECTS ? -((uintptr_t)next / 2) : (uintptr_t)next;
}

POST_INLINE post_object *linked_from(const post_object *dead) {
    return (post_object *)(POST_COLLECTS ? -dead->count * 2 : dead->count);
}

/* Objects waiting to be freed form a stack, linked through their counts. Returns its new top. */
POST_INLINE post_object *release_onto(post_object *dead, post_object *object) {
    if (object == NULL) {
        return dead;
    }
    if (object->count == 1) {
        object->count = link_to(dead);
        return object;
    }
    if (object->count != 0) {
        object->count--;
    }
    return dead;
}

static post_object *release_items_onto(post_object *dead, const post_object *object) {
    const post_type *type = object->type;
    const uint32_t *offsets = type->ref_offsets + type->ref_count;
    const uint8_t *item = post_item_data(object);
    for (int64_t left = ((const post_items *)object)->count; left > 0; left--) {
        for (uint32_t index = 0; index < type->item_ref_count; index++) {
            dead = release_onto(dead, post_reference_at(item, offsets[index]));
        }
        item += type->item_size;
    }
    return dead;
}

/* Children are freed last first, which undoes the order in which a tree is built: the free list
 * then hands out the same addresses in the same order, and the next tree is as compact. */
__attribute__((noinline)) static void destroy_all(post_object *object) {
    post_object *dead = NULL;
    for (;;) {
        const post_type *type = object->type;
        if (type->destroy != NULL) {
            object->count = 1;
            type->destroy(object);
        } else if (!POST_COLLECTS || POST_LIKELY(!(type->id & POST_DIES_SLOWLY)) ||
                   post_gc_prepare_death(object)) {
            size_t size = type->size, lead = 0;
            if (POST_COLLECTS && (type->id & POST_IS_TRACKED)) {
                post_unlink(post_links_of(object));
                lead = post_lead_size(type);
            }
            const uint32_t *offsets = type->ref_offsets;
            for (uint32_t index = 0, count = type->ref_count; index < count; index++) {
                dead = release_onto(dead, post_reference_at(object, offsets[index]));
            }
            if (POST_UNLIKELY(type->item_size != 0)) {
                size += (size_t)((post_items *)object)->count * type->item_size;
                if (type->item_ref_count != 0) {
                    dead = release_items_onto(dead, object);
                }
            }
            post_free((char *)object - lead, lead + size);
        }
        if (dead == NULL) {
            return;
        }
        object = dead;
        dead = linked_from(object);
    }
}

/* A str or a Python object needs none of the loop's registers saved. */
void post_destroy(post_object *object) {
    object->count = 1;
    if (object->type->destroy != NULL) {
        object->type->destroy(object);
    } else {
        destroy_all(object);
    }
}

POST_PER_THREAD int64_t post_deferrals;

void post_defer_collection(int64_t change) { post_deferrals += change; }

bool post_is_shared(const post_object *object) { return object->count != 1; }

bool post_holds_shared(const post_object *holder) {
    return post_is_shared(post_reference_at(holder, holder->type->ref_offsets[0]));
}

post_object *post_new_items(const post_type *type, int64_t count) {
    size_t size = post_size_with_items(type, count);
    if (size == 0) {
        return NULL;
    }
    post_items *object = size <= POST_SMALL_MAX ? post_alloc(size) : post_try_alloc(size);
    if (object == NULL) {
        return NULL;
    }
    *object = (post_items){{1, type}, count};
    post_zero(object + 1, (type->item_ref_count != 0 ? size : type->size) - sizeof *object);
    return &object->header;
}

void post_copy_items(post_object *to, int64_t to_index, post_object *from, int64_t from_index,
                     int64_t count, int64_t item_size) {
    if (count <= 0) {
        return;
    }
    const post_type *type = to->type;
    uint8_t *target = post_item_data(to) + to_index * item_size;
    post_move(target, post_item_data(from) + from_index * item_size, (size_t)(count * item_size));
    for (uint32_t index = 0; index < type->item_ref_count; index++) {
        uint32_t offset = type->ref_offsets[type->ref_count + index];
        for (int64_t item = 0; item < count; item++) {
            post_retain(post_reference_at(target + item * item_size, offset));
        }
    }
}

POST_SMALL void post_move_items(post_object *to, int64_t to_index, post_object *from,
                                int64_t from_index, int64_t count, int64_t item_size) {
    if (count <= 0) {
        return;
    }
    uint8_t *target = post_item_data(to) + to_index * item_size;
    uint8_t *source = post_item_data(from) + from_index * item_size;
    size_t size = (size_t)(count * item_size);
    post_move(target, source, size);
    if (from->type->item_ref_count == 0) {
        return;
    }
    if (to != from || target >= source + size || source >= target + size) {
        post_zero(source, size);
    } else if (target > source) {
        post_zero(source, (size_t)(target - source));
    } else {
        post_zero(target + size, (size_t)(source - target));
    }
}

void post_release_cold(post_object *object) { post_release(object); }

void post_retain_cold(post_object *object) { post_retain(object); }

post_object *post_new_cold(const post_type *type, size_t size) { return post_new(type, size); }
