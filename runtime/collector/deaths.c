/* The deaths that a program can see: their order, and the finalizers that wait to run. */
#include "collector.h"

/* Past this depth, references are dropped without recursion and in no promised order. */
enum { DEPTH_MAX = __STDC_HOSTED__ ? 50 : 4 };

/* What began to wait since the program last asked, and before. */
static post_links fresh = POST_EMPTY_LIST(fresh), waiting = POST_EMPTY_LIST(waiting);
static int64_t fresh_count, waiting_count;

static void drop(void *place) {
    post_object *reference = post_reference_at(place, 0);
    memset(place, 0, sizeof(post_object *));
    post_release(reference);
}

static void drop_items(post_object *object, bool is_forward) {
    for (size_t at = 0, count = post_item_references(object); at < count; at++) {
        drop(post_item_reference(object, is_forward ? at : count - 1 - at));
    }
}

void post_drop_references(post_object *object) {
    const post_type *type = object->type;
    for (uint32_t index = 0; index < type->ref_count; index++) {
        post_object *part = post_reference_at(object, type->ref_offsets[index]);
        if ((type->id & POST_ITEMS_DIE_FORWARD) && part != NULL && part->count == 1) {
            drop_items(part, true);
        }
        drop((char *)object + type->ref_offsets[index]);
    }
    drop_items(object, false);
}

void post_wait(post_object *object) {
    object->count++;
    post_move_last(&fresh, post_links_of(object));
    fresh_count++;
}

bool post_wait_to_finalize(post_object *object) {
    if (!(object->type->id & POST_HAS_FINALIZER) ||
        (post_links_of(object)->back & POST_LINK_FINALIZED)) {
        return false;
    }
    post_links_of(object)->back |= POST_LINK_FINALIZED;
    post_wait(object);
    return true;
}

bool post_gc_prepare_death(post_object *object) {
    static _Thread_local int depth;
    object->count = 0;
    if (post_wait_to_finalize(object)) {
        return false;
    }
    post_cut_weak_references(object, true);
    if ((object->type->id & POST_DIES_IN_ORDER) && depth < DEPTH_MAX) {
        depth++;
        post_drop_references(object);
        depth--;
    }
    return true;
}

bool post_gc_any_waiting(void) { return fresh_count != 0; }

int64_t post_gc_mark_waiting(void) { return waiting_count; }

/* What a finalizer's object held dies before what was waiting beside it, as under CPython. */
post_object *post_gc_next_waiting(int64_t mark) {
    post_splice_last(&fresh, &waiting);
    post_splice_last(&waiting, &fresh);
    waiting_count += fresh_count;
    fresh_count = 0;
    if (waiting_count <= mark) {
        return NULL;
    }
    post_links *first = waiting.next;
    waiting_count--;
    post_move_last(&post_collector.generations[0], first);
    return post_object_after(first);
}
