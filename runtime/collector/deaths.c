/* The deaths that a program can see: their order, and the finalizers that wait to run. */
#include "collector.h"

/* Past this depth, references are dropped without recursion and in no promised order. */
enum { DEPTH_MAX = __STDC_HOSTED__ ? 50 : 4 };

/* What began to wait since the program last asked, and before. */
static post_links fresh = POST_EMPTY_LIST(fresh), waiting = POST_EMPTY_LIST(waiting);
static int64_t fresh_count, waiting_count;
/* Those who have taken a mark. On several threads they do not nest, so the last takes all. */
static unsigned askers;

/* Of the deaths that are under way. */
static _Thread_local int depth;

/* A reference that waits its turn to be dropped. */
typedef struct postponed {
    post_links links;
    post_object header; /* with no type */
    post_object *reference;
} postponed;

/* An object that waits for its finalizer may hold this one too. CPython would have freed it by now,
 * and this would be the last reference. Without memory, only the order suffers. */
static bool postpone(post_object *reference) {
    if (depth == 0 || fresh_count == 0 || reference == NULL || reference->count <= 1 ||
        !(reference->type->id & POST_DIES_SLOWLY)) {
        return false;
    }
    postponed *later = post_try_alloc(sizeof *later);
    if (later != NULL) {
        *later = (postponed){.reference = reference};
        post_link_last(&fresh, &later->links, 0);
        fresh_count++;
    }
    return later != NULL;
}

static void drop(void *place) {
    post_object *reference = post_reference_at(place, 0);
    memset(place, 0, sizeof(post_object *));
    if (!postpone(reference)) {
        post_release(reference);
    }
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

int64_t post_gc_mark_waiting(void) {
    askers++;
    return waiting_count;
}

/* What a finalizer's object held dies before what was waiting beside it, as under CPython. */
post_object *post_gc_next_waiting(int64_t mark) {
    for (;;) {
        post_splice_last(&fresh, &waiting);
        post_splice_last(&waiting, &fresh);
        waiting_count += fresh_count;
        fresh_count = 0;
        if (waiting_count <= (askers == 1 ? 0 : mark)) {
            askers--;
            return NULL;
        }
        post_links *first = waiting.next;
        waiting_count--;
        if (post_object_after(first)->type != NULL) {
            post_move_last(&post_collector.generations[0], first);
            return post_object_after(first);
        }
        post_object *reference = ((postponed *)first)->reference;
        post_unlink(first);
        post_free(first, sizeof(postponed));
        post_release(reference);
    }
}
