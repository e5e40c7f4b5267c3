/* The end of a program. Finalizers run in the order that CPython's last collection leaves: breadth
 * first from the modules' variables, with the items of a list or a tuple last to first. */
#include "collector.h"

/* Without memory for it, only the order suffers. */
static post_objects queue;

void post_gc_condemn(post_object *value) {
    if (value == NULL || value->type->destroy != NULL || value->count == 0) {
        return;
    }
    bool is_tracked = value->type->id & POST_IS_TRACKED;
    bool is_queued = is_tracked && (post_links_of(value)->back & POST_LINK_SUSPECT);
    if (!is_queued && post_append(&queue, value) && is_tracked) {
        post_links_of(value)->back |= POST_LINK_SUSPECT;
    }
}

/* What is not tracked has no mark, so it is followed only where there is one way to it. */
static void condemn_part(post_object *part) {
    if (part != NULL && (part->count == 1 || (part->type->id & POST_IS_TRACKED))) {
        post_gc_condemn(part);
    }
}

static void condemn_items(const post_object *object, bool is_forward) {
    for (size_t at = 0, count = post_item_references(object); at < count; at++) {
        condemn_part(*post_item_reference(object, is_forward ? at : count - 1 - at));
    }
}

static void condemn_parts(const post_object *object) {
    const post_type *type = object->type;
    /* A container's buffer is part of it. */
    bool has_buffers = (type->id & POST_ITEMS_DIE_FORWARD) || !(type->id & POST_DIES_IN_ORDER);
    for (uint32_t index = 0; index < type->ref_count; index++) {
        post_object *part = post_reference_at(object, type->ref_offsets[index]);
        if (has_buffers && part != NULL && part->type->item_ref_count != 0) {
            condemn_items(part, (type->id & POST_ITEMS_DIE_FORWARD) != 0);
        } else {
            condemn_part(part);
        }
    }
    condemn_items(object, false);
}

static void end(post_object *object) {
    post_links_of(object)->back &= ~(uintptr_t)POST_LINK_SUSPECT;
    post_cut_weak_references(object, false);
    post_wait_to_finalize(object);
}

void post_gc_condemn_all(void) {
    for (size_t index = 0; index < queue.count; index++) {
        condemn_parts(queue.objects[index]);
    }
    for (size_t index = 0; index < queue.count; index++) {
        if (queue.objects[index]->type->id & POST_IS_TRACKED) {
            end(queue.objects[index]);
        }
    }
    post_empty(&queue);
    for (int generation = POST_GENERATIONS; generation-- > 0;) {
        post_links *list = &post_collector.generations[generation];
        for (post_links *links = list->next, *next; links != list; links = next) {
            next = links->next;
            if (!(links->back & POST_LINK_FOREIGN)) {
                end(post_object_after(links));
            }
        }
    }
}
