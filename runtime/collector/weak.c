/* Weak references. Those to one object form a list, whose head is before the object's links. */
#include "collector.h"

#define AT(type, address) ((type *)(uintptr_t)(address))
#define ADDRESS(pointer) ((int64_t)(uintptr_t)(pointer))

static int64_t *first_of(const post_object *target) {
    return (int64_t *)(post_links_of(target) - 1);
}

bool post_gc_attach(post_object *object, post_object *target) {
    if (!(target->type->id & POST_IS_WEAK_TARGET)) {
        return false;
    }
    post_weak *weak = (post_weak *)object;
    weak->target = ADDRESS(target);
    weak->link = ADDRESS(first_of(target));
    weak->next = *first_of(target);
    if (weak->next != 0) {
        AT(post_weak, weak->next)->link = ADDRESS(&weak->next);
    }
    *first_of(target) = ADDRESS(weak);
    return true;
}

static void detach(post_weak *weak) {
    if (weak->target != 0) {
        *AT(int64_t, weak->link) = weak->next;
        if (weak->next != 0) {
            AT(post_weak, weak->next)->link = weak->link;
        }
        weak->target = 0;
    }
}

void post_cut_weak_references(post_object *object, bool notifies) {
    if (object->type->id & POST_IS_WEAK_REFERENCE) {
        detach((post_weak *)object);
    }
    while ((object->type->id & POST_IS_WEAK_TARGET) && *first_of(object) != 0) {
        post_weak *weak = AT(post_weak, *first_of(object));
        detach(weak);
        if (notifies && weak->notifies && !post_is_dying(&weak->header) &&
            !(post_links_of(weak)->back & POST_LINK_SUSPECT)) {
            post_wait(&weak->header);
        }
    }
}

post_object *post_gc_target(const post_object *weak) {
    post_object *target = AT(post_object, ((const post_weak *)weak)->target);
    return target == NULL || post_is_dying(target) ? NULL : post_retained(target);
}

post_object *post_gc_weak_at(const post_object *target, int64_t index) {
    int64_t next = target->type->id & POST_IS_WEAK_TARGET ? *first_of(target) : 0;
    for (; next != 0; next = AT(post_weak, next)->next) {
        if (!post_is_dying(AT(post_object, next)) && index-- == 0) {
            return post_retained(AT(post_object, next));
        }
    }
    return NULL;
}
