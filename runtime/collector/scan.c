/* Finds garbage without knowing any root. Each object of a list starts with a copy of its count,
 * and loses one for each reference from the list. What has any left is referred to from outside.
 *
 * A passive object, such as a list's buffer, is in no list. Its references count as those of the
 * last object to refer to it, if all such are in the list. Passive objects form no cycle among
 * themselves, so that recursion is as deep as a type. */
#include "collector.h"

/* While it is a suspect, an object's copy of its count takes the place of its link back. */
enum { ONE = POST_LINK_FLAGS + 1, LASTING_FLAGS = POST_LINK_FOREIGN | POST_LINK_FINALIZED };

/* What has been found reachable but not yet followed, linked in that place too. */
static post_links *reached;

POST_INLINE void visit_references(post_object *object, void (*visit)(post_object *)) {
    const post_type *type = object->type;
    const uint32_t *offsets = type->ref_offsets;
    for (uint32_t index = 0, count = type->ref_count; index < count; index++) {
        visit(post_reference_at(object, offsets[index]));
    }
    if (type->item_ref_count != 0) {
        const uint8_t *items = post_item_data(object);
        size_t stride = type->item_size, size = (size_t)((post_items *)object)->count * stride;
        for (uint32_t index = 0; index < type->item_ref_count; index++) {
            uint32_t offset = offsets[type->ref_count + index];
            for (size_t at = 0; at < size; at += stride) {
                visit(post_reference_at(items + at, offset));
            }
        }
    }
}

/* Defines a walk, `name`, over the references of an object in a list. `on_tracked` gets the links
 * of each tracked object that it meets, and `enters` says whether to look inside a passive one. */
#define DEFINE_WALK(name, on_tracked, enters)                                                      \
    static void name##_passive(post_object *object);                                               \
    static inline void name##_reference(post_object *object) {                                     \
        uint32_t id = object == NULL ? 0 : object->type->id;                                       \
        if (id & POST_IS_TRACKED) {                                                                \
            on_tracked(post_links_of(object));                                                     \
        } else if ((id & POST_IS_PASSIVE) && (enters)) {                                           \
            name##_passive(object);                                                                \
        }                                                                                          \
    }                                                                                              \
    static const post_visitor name##_visitor = {on_tracked, name##_reference};                     \
    __attribute__((noinline)) static void name##_passive(post_object *object) {                    \
        if (object->type->id != POST_ID_ANY) {                                                     \
            visit_references(object, name##_reference);                                            \
        } else if (post_foreign != NULL) {                                                         \
            post_foreign->visit_any(object, &name##_visitor);                                      \
        }                                                                                          \
    }                                                                                              \
    static inline void name(post_links *links) {                                                   \
        if (links->back & POST_LINK_FOREIGN) {                                                     \
            post_foreign->traverse(links + 1, &name##_visitor);                                    \
        } else {                                                                                   \
            visit_references(post_object_after(links), name##_reference);                          \
        }                                                                                          \
    }

static inline void lower_count(post_links *links) {
    links->back -= links->back & POST_LINK_SUSPECT ? ONE : 0;
}

static inline void reach(post_links *links) {
    if (links->back & POST_LINK_SUSPECT) {
        links->back = (uintptr_t)reached | (links->back & LASTING_FLAGS);
        reached = links;
    }
}

/* The passive objects whose own counts have been lowered, once for each time. */
static post_objects lowered;

static inline bool is_last_reference(post_object *passive) {
    if (POST_LIKELY(passive->count == 1)) {
        return true;
    }
    passive->count -= post_append(&lowered, passive);
    return false;
}

DEFINE_WALK(subtract, lower_count, is_last_reference(object))
DEFINE_WALK(mark, reach, true)

post_scan post_find_garbage(post_links *list, post_links *garbage) {
    for (post_links *links = list->next; links != list; links = links->next) {
        intptr_t count, most = INTPTR_MAX / ONE;
        memcpy(&count, (char *)(links + 1) + (links->back & POST_LINK_FOREIGN) * POST_GRAIN,
               sizeof count);
        links->back &= LASTING_FLAGS;
        /* One that is dying is left alone. */
        links->back |=
            count <= 0 ? 0 : (uintptr_t)(count < most ? count : most) * ONE | POST_LINK_SUSPECT;
    }
    for (post_links *links = list->next; links != list; links = links->next) {
        if (links->back & POST_LINK_SUSPECT) {
            subtract(links);
        }
    }
    for (size_t index = 0; index < lowered.count; index++) {
        lowered.objects[index]->count++;
    }
    post_empty(&lowered);
    for (post_links *links = list->next; links != list; links = links->next) {
        if (links->back >= ONE) {
            reach(links);
        }
        for (post_links *next; (next = reached) != NULL;) {
            reached = post_links_before(next);
            mark(next);
        }
    }
    post_scan found = {0};
    post_links *links = list->next;
    *list = (post_links)POST_EMPTY_LIST(*list);
    for (post_links *next; links != list; links = next) {
        uintptr_t flags = links->back & POST_LINK_FLAGS;
        next = links->next;
        if (flags & POST_LINK_SUSPECT) {
            found.unreachable++;
            found.dies_slowly |= (flags & POST_LINK_FOREIGN) ||
                                 (post_object_after(links)->type->id & POST_DIES_SLOWLY);
        } else {
            found.reachable++;
        }
        post_link_last(flags & POST_LINK_SUSPECT ? garbage : list, links, flags);
    }
    return found;
}
