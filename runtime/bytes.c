/* bytes: immutable, with a NUL after the last one for the sake of C callers. */
#include "post_text.h"

static const struct {
    post_str str;
    char data[6];
} type_name = {{{0, &post_str_type}, 5, 5, 0, 0}, "bytes"};

static void destroy(post_object *bytes) {
    post_free(bytes, sizeof(post_bytes) + (size_t)post_bytes_size(bytes) + 1);
}

const post_type post_bytes_type = {
    .id = POST_ID_BYTES,
    .size = sizeof(post_bytes),
    .item_size = 1,
    .name = &type_name.str.header,
    .destroy = destroy,
};

post_object *post_bytes_try_allocate(int64_t size) {
    if ((uint64_t)size > POST_BLOCK_MAX) {
        return NULL;
    }
    size_t total = sizeof(post_bytes) + (size_t)size + 1;
    post_bytes *bytes = total <= POST_SMALL_MAX ? post_alloc(total) : post_try_alloc(total);
    if (bytes == NULL) {
        return NULL;
    }
    *bytes = (post_bytes){{1, &post_bytes_type}, size};
    post_bytes_data(&bytes->header)[size] = 0;
    return &bytes->header;
}

post_object *post_bytes_from_memory(const void *data, size_t size) {
    post_object *bytes = post_bytes_try_allocate((int64_t)size);
    if (bytes == NULL) {
        post_out_of_memory();
    }
    post_move(post_bytes_data(bytes), data, size);
    return bytes;
}

post_object *post_bytes_from_span(const post_object *bytes, int64_t start, int64_t size) {
    return post_bytes_from_memory(post_item_data(bytes) + start, (size_t)size);
}
