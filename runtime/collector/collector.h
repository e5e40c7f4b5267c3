/* What the files of the collector share. */
#ifndef POST_COLLECTOR_PARTS_H
#define POST_COLLECTOR_PARTS_H

#include "post_collector.h"
#include "post_span.h"

#define POST_EMPTY_LIST(list) {&(list), (uintptr_t)&(list)}

POST_INLINE post_object *post_object_after(post_links *links) { return (post_object *)(links + 1); }

POST_INLINE bool post_list_is_empty(const post_links *list) { return list->next == list; }

/* Leaves `from` empty. */
POST_INLINE void post_splice_last(post_links *list, post_links *from) {
    if (!post_list_is_empty(from)) {
        post_links *last = post_links_before(list);
        last->next = from->next;
        post_set_links_before(from->next, last);
        post_links_before(from)->next = list;
        list->back = from->back;
        *from = (post_links)POST_EMPTY_LIST(*from);
    }
}

POST_INLINE void post_move_last(post_links *list, post_links *links) {
    post_unlink(links);
    post_link_last(list, links, links->back & (POST_LINK_FOREIGN | POST_LINK_FINALIZED));
}

/* An object that waits to be freed has a link for a count, which is never above zero. */
POST_INLINE bool post_is_dying(const post_object *object) { return (intptr_t)object->count <= 0; }

/* The references among an object's items, numbered through all of them. */
POST_INLINE size_t post_item_references(const post_object *object) {
    uint32_t each = object->type->item_ref_count;
    return each == 0 ? 0 : (size_t)((const post_items *)object)->count * each;
}

POST_INLINE post_object **post_item_reference(const post_object *object, size_t index) {
    const post_type *type = object->type;
    return (post_object **)(post_item_data(object) +
                            index / type->item_ref_count * type->item_size +
                            type->ref_offsets[type->ref_count + index % type->item_ref_count]);
}

/* objects.c. A growing array, which starts as zeros and holds no counts. */
typedef struct post_objects {
    post_object **objects;
    size_t count, capacity;
} post_objects;
/* False if the memory is not there. */
bool post_append(post_objects *array, post_object *object);
void post_empty(post_objects *array);

/* scan.c. Moves to `garbage` what nothing outside `list` reaches, keeping the order of both. */
typedef struct post_scan {
    size_t reachable, unreachable;
    bool dies_slowly; /* some of the garbage has more to do than drop its references */
} post_scan;
post_scan post_find_garbage(post_links *list, post_links *garbage);

/* deaths.c. Drops the references that an object owns, and leaves nulls. */
void post_drop_references(post_object *object);
/* Has it wait, with a reference of the list's own. */
void post_wait(post_object *object);
/* Likewise, if it has a finalizer that has not run. */
bool post_wait_to_finalize(post_object *object);

/* weak.c. Cuts the weak references to an object, and its own if it is one. Those that have a
 * callback wait, if `notifies` and they are not garbage themselves. */
void post_cut_weak_references(post_object *object, bool notifies);

#endif
