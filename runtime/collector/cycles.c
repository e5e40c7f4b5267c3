/* When to look for cycles, and how those that are found end.
 *
 * An object that survives a collection joins an older generation, which is looked at less often.
 * Few objects may hold much memory, so all are also looked at when the heap has grown by half. */
#include "collector.h"

enum { OLDEST = POST_GENERATIONS - 1, LEAST_GROWTH = 1 << 20 };
/* What an object counts for if it may hold a file or the like, which is several under CPython. */
enum { RESOURCE_WEIGHT = 7 };

/* The sweeps for faults lower this, to collect at nearly every allocation. */
#ifndef POST_FIRST_THRESHOLD
#define POST_FIRST_THRESHOLD 700
#endif

struct post_collector post_collector = {
    .generations = {POST_EMPTY_LIST(post_collector.generations[0]),
                    POST_EMPTY_LIST(post_collector.generations[1]),
                    POST_EMPTY_LIST(post_collector.generations[2])},
};
const post_foreign_objects *post_foreign;

static struct {
    int64_t thresholds[POST_GENERATIONS];
    int64_t counts[POST_GENERATIONS]; /* collections of the generation before, since its own */
    size_t old, promoted;             /* left by the last collection of all, and added since */
    bool is_building; /* that collection found nothing, so the next can wait longer */
    bool is_disabled, is_running;
} state = {.thresholds = {POST_FIRST_THRESHOLD, 10, 10}};

static bool is_automatic(void) { return !state.is_disabled && state.thresholds[0] > 0; }

static void renew_allowance(void) {
    bool is_limited = is_automatic() && state.thresholds[0] < INTPTR_MAX;
    post_collector.allowance = is_limited ? (intptr_t)state.thresholds[0] : INTPTR_MAX;
}

static void renew_byte_limit(void) {
    size_t used = post_bytes_in_use, growth = (state.is_building ? used : used / 2) + LEAST_GROWTH;
#if !__STDC_HOSTED__
    growth = growth < post_heap_room() / 2 ? growth : post_heap_room() / 2;
#endif
    post_collector.byte_limit = is_automatic() ? used + growth : SIZE_MAX;
}

/* The action may free any object of the list. */
static bool for_each(post_links *list, bool (*action)(post_links *)) {
    post_links rest = POST_EMPTY_LIST(rest);
    bool did_any = false;
    for (post_splice_last(&rest, list); !post_list_is_empty(&rest);) {
        post_links *links = rest.next;
        post_move_last(list, links);
        did_any |= action(links);
    }
    return did_any;
}

static bool finalize(post_links *links) {
    return links->back & POST_LINK_FOREIGN ? post_foreign->finalize(links + 1)
                                           : post_wait_to_finalize(post_object_after(links));
}

/* Returns whether any of the garbage may be reachable again. */
static bool announce_deaths(post_links *garbage) {
    for (post_links *links = garbage->next; links != garbage; links = links->next) {
        links->back &POST_LINK_FOREIGN ? post_foreign->cut_weak_references(links + 1)
                                       : post_cut_weak_references(post_object_after(links), true);
    }
    bool has_called = post_foreign != NULL && post_foreign->run_callbacks();
    return for_each(garbage, finalize) || has_called;
}

static bool clear_foreign(post_links *links) {
    if (links->back & POST_LINK_FOREIGN) {
        post_foreign->clear(links + 1);
    }
    return false;
}

/* Breaking one object's references usually frees many, by their counts. */
static void free_garbage(post_links *garbage, post_links *survivors) {
    while (!post_list_is_empty(garbage)) {
        post_links *links = garbage->next;
        post_move_last(survivors, links);
        if (!(links->back & POST_LINK_FOREIGN)) {
            post_object *object = post_retained(post_object_after(links));
            post_drop_references(object);
            post_release(object);
        }
    }
}

static size_t collect(int generation) {
    post_links *lists = post_collector.generations,
               *older = &lists[generation + (generation < OLDEST)];
    post_links garbage = POST_EMPTY_LIST(garbage);
    state.is_running = true;
    for (int younger = generation; younger-- > 0;) {
        post_splice_last(&lists[generation], &lists[younger]);
        state.counts[younger + 1] = 0;
    }
    post_scan found = post_find_garbage(&lists[generation], &garbage);
    if (generation < OLDEST) {
        post_splice_last(older, &lists[generation]);
        state.counts[generation + 1]++;
        state.promoted += generation + 1 == OLDEST ? found.reachable : 0;
    } else {
        state.old = found.reachable;
        state.promoted = 0;
        state.is_building = found.unreachable == 0;
    }
    if (found.dies_slowly && announce_deaths(&garbage)) {
        /* What a waiting finalizer can reach is young again, so that it goes soon after. */
        post_links suspects = POST_EMPTY_LIST(suspects);
        post_splice_last(&suspects, &garbage);
        found.unreachable = post_find_garbage(&suspects, &garbage).unreachable;
        post_splice_last(&lists[0], &suspects);
    }
    /* Python's first, so that none of its destructors can call a function that has been cleared. */
    if (found.dies_slowly && post_foreign != NULL) {
        for_each(&garbage, clear_foreign);
    }
    free_garbage(&garbage, older);
    if (generation == OLDEST) {
        post_pool_settle();
        renew_byte_limit();
    }
    renew_allowance();
    state.is_running = false;
    return found.unreachable;
}

__attribute__((noinline)) void post_gc_step(void) {
    if (state.is_running || post_deferrals > 0) {
        return;
    }
    if (post_collector.byte_limit == 0 || !is_automatic()) {
        renew_byte_limit();
        renew_allowance();
        return;
    }
    bool has_grown = post_bytes_in_use > post_collector.byte_limit;
    bool has_aged = state.counts[OLDEST] > state.thresholds[OLDEST] &&
                    state.promoted > state.old / (state.is_building ? 1 : 2);
    collect(has_grown || has_aged ? OLDEST : state.counts[1] > state.thresholds[1]);
}

int64_t post_gc_collect(int64_t generation) {
    return state.is_running ? 0 : (int64_t)collect((int)generation);
}

int64_t post_gc_collect_all(void) {
    /* An extension's cycle may have no way to be broken. */
    enum { MOST_ROUNDS = 16 };
    int64_t total = 0;
    for (int64_t found, round = 0; round < MOST_ROUNDS && (found = post_gc_collect(OLDEST));
         round++) {
        total += found;
    }
    return total;
}

/* An extension does not expect its objects to be looked at in any allocation. */
bool post_gc_make_room(void) {
    return post_foreign == NULL && is_automatic() && post_gc_collect(OLDEST) != 0;
}

bool post_gc_is_enabled(void) { return !state.is_disabled; }

bool post_gc_set_enabled(bool is_enabled) {
    bool was_enabled = !state.is_disabled;
    state.is_disabled = !is_enabled;
    if (post_collector.byte_limit == SIZE_MAX) {
        post_collector.byte_limit = 0;
    }
    return was_enabled;
}

int64_t post_gc_threshold(int64_t generation) { return state.thresholds[generation]; }

void post_gc_set_threshold(int64_t generation, int64_t threshold) {
    state.thresholds[generation] = threshold;
    post_collector.byte_limit = 0;
}

POST_INLINE post_object *start(char *block, const post_type *type, size_t size) {
    size_t lead = post_lead_size(type);
    post_object *object = (post_object *)(block + lead);
    post_zero(block, lead + size);
    *object = (post_object){1, type};
    post_track(post_links_of(object), 0);
    post_collector.allowance -= type->id & POST_DIES_IN_ORDER ? RESOURCE_WEIGHT : 0;
    return object;
}

post_object *post_gc_new(const post_type *type) {
    if (POST_UNLIKELY(post_collection_is_due())) {
        post_gc_step();
    }
    return start(post_alloc(post_lead_size(type) + type->size), type, type->size);
}

post_object *post_gc_new_items(const post_type *type, int64_t count) {
    if (POST_UNLIKELY(post_collection_is_due())) {
        post_gc_step();
    }
    size_t size = post_size_with_items(type, count);
    char *block = size == 0 ? NULL : post_try_alloc(post_lead_size(type) + size);
    post_object *object = block == NULL ? NULL : start(block, type, size);
    if (object != NULL) {
        ((post_items *)object)->count = count;
    }
    return object;
}
