/* What goes with a call of C: errno, the libraries that are linked, and calls back. */
#include "post_ctypes.h"

#include "post_memory.h"

#include <errno.h>
#include <string.h>

static POST_PER_THREAD int kept_errno;

int32_t post_c_errno(void) { return kept_errno; }

int32_t post_c_exchange_errno(int32_t value) {
    int old = kept_errno;
    kept_errno = value;
    return old;
}

void post_c_swap_errno(void) { errno = post_c_exchange_errno(errno); }

/* Whether the file's name is the library's, alone or before a suffix such as `.so.6`. */
static bool is_named(const char *file, const char *name, size_t size) {
    return strlen(file) >= size && memcmp(file, name, size) == 0 &&
           (file[size] == '\0' || file[size] == '.');
}

bool post_c_has_library(const post_object *path) {
    /* The firmware stands for every library. */
    if (!__STDC_HOSTED__) {
        return true;
    }
    const char *file = (const char *)post_item_data(path);
    for (const char *at = file; *at != '\0'; at++) {
        file = *at == '/' || *at == '\\' ? at + 1 : file;
    }
    const char *stem = file[0] == 'l' && file[1] == 'i' && file[2] == 'b' ? file + 3 : file;
    for (const char *own = post_c_libraries, *end; (end = strchr(own, '/')) != NULL;
         own = end + 1) {
        if (is_named(file, own, (size_t)(end - own)) || is_named(stem, own, (size_t)(end - own))) {
            return true;
        }
    }
    return false;
}

static void give_up(post_object *object) {
    post_c_slot *slot = (post_c_slot *)object;
    *slot->place = NULL;
    post_free(slot, sizeof *slot);
}

const post_type post_c_slot_type = {
    .id = POST_ID_OPAQUE,
    .size = sizeof(post_c_slot),
    .destroy = give_up,
};

post_object *post_c_claim(post_c_slot **slots, const post_c_code *code, size_t count, int64_t enter,
                          post_object *callback) {
    for (size_t at = 0; at < count; at++) {
        if (slots[at] == NULL) {
            slots[at] = post_alloc(sizeof(post_c_slot));
            *slots[at] = (post_c_slot){
                .header = {1, &post_c_slot_type},
                .code = (int64_t)(uintptr_t)code[at],
                .enter = (void (*)(post_object *, int64_t))(uintptr_t)enter,
                .callback = callback,
                .place = &slots[at],
            };
            return &slots[at]->header;
        }
    }
    return NULL;
}

void post_c_call_back(const post_c_slot *slot, void **places) {
    /* The program has dropped a callback that C still calls. CPython crashes too. */
    if (slot == NULL) {
        __builtin_trap();
    }
    post_object *callback = slot->callback;
    post_retain(callback);
    slot->enter(callback, (int64_t)(uintptr_t)places);
    post_release(callback);
}
