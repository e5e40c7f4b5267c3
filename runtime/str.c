/* str: immutable UTF-8 with a NUL after it.
 *
 * A string owns the whole block of its size class. Large classes grow geometrically, so appending
 * in place needs no capacity field. `spare` belongs to str_index.c. */
#include "post_text.h"

typedef struct short_str {
    post_str str;
    uint8_t data[8];
} short_str;

static const short_str empty = {{{0, &post_str_type}, 0, 0, 0, 0}, ""};
static const struct {
    post_str str;
    char data[4];
} type_name = {{{0, &post_str_type}, 3, 3, 0, 0}, "str"};

/* Filled at start-up, which keeps 7 KB out of every binary. Bare metal cannot spare the RAM. */
enum { SHARES_CHARACTERS = __STDC_HOSTED__ };
static short_str characters[128];

#if __STDC_HOSTED__
__attribute__((constructor(101))) static void make_characters(void) {
    for (uint8_t byte = 0; byte < 128; byte++) {
        short_str *character = &characters[byte];
        character->data[0] = byte;
        character->str =
            (post_str){{0, &post_str_type}, 1, 1, post_items_hash(character->data, 1), 0};
    }
}
#endif

static size_t block_size(int64_t size) {
    return post_block_size(sizeof(post_str) + (size_t)size + 1);
}

static void destroy(post_object *object) {
    post_str *text = (post_str *)object;
    if (POST_UNLIKELY(text->spare != 0)) {
        post_str_free_extras(text);
    }
    post_free(text, sizeof(post_str) + (size_t)text->size + 1);
}

const post_type post_str_type = {
    .id = POST_ID_STR,
    .size = sizeof(post_str),
    .item_size = 1,
    .name = &type_name.str.header,
    .destroy = destroy,
};

POST_INLINE post_object *initialize(post_str *text, int64_t size, int64_t length) {
    *text = (post_str){{1, &post_str_type}, size, length, 0, 0};
    post_str_data(&text->header)[size] = 0;
    return &text->header;
}

post_object *post_str_try_allocate(int64_t size, int64_t length) {
    post_str *text = (uint64_t)size > POST_BLOCK_MAX ? NULL : post_try_alloc(block_size(size));
    return text == NULL ? NULL : initialize(text, size, length);
}

post_object *post_str_allocate(int64_t size, int64_t length) {
    if (POST_UNLIKELY((uint64_t)size > POST_BLOCK_MAX)) {
        post_out_of_memory();
    }
    return initialize(post_alloc(block_size(size)), size, length);
}

__attribute__((noinline)) static post_object *from_memory(const void *data, size_t size,
                                                          size_t length) {
    if (size <= SHARES_CHARACTERS) {
        const short_str *shared = size == 0 ? &empty : &characters[*(const uint8_t *)data];
        return (post_object *)&shared->str.header;
    }
    post_object *text =
        initialize(post_alloc(block_size((int64_t)size)), (int64_t)size, (int64_t)length);
    post_move(post_str_data(text), data, size);
    return text;
}

post_object *post_str_from_utf8(const char *data, size_t size) {
    return from_memory(data, size, post_utf8_count((const uint8_t *)data, size));
}

post_object *post_str_from_system(const char *data, size_t size) {
#ifdef _WIN32
    /* It was UTF-16, so nothing in it needs an escape. */
    return post_str_from_utf8(data, size);
#else
    post_writer writer;
    post_writer_start(&writer);
    for (const char *end = data + size;;) {
        size_t valid = post_utf8_valid_prefix((const uint8_t *)data, (size_t)(end - data));
        post_writer_add(&writer, data, valid);
        data += valid;
        if (data == end) {
            return post_writer_finish(&writer);
        }
        post_writer_point(&writer, 0xDC00u + (uint8_t)*data++);
    }
#endif
}

post_object *post_str_from_span(const post_object *bytes, int64_t start, int64_t end) {
    return post_str_from_utf8((const char *)post_item_data(bytes) + start, (size_t)(end - start));
}

post_object *post_str_from_point(int64_t point) {
    if (SHARES_CHARACTERS && POST_LIKELY(point < 128)) {
        return &characters[point].str.header;
    }
    uint8_t data[4];
    return from_memory(data, post_utf8_write(data, (uint32_t)point), 1);
}

int64_t post_str_count_points(const post_object *text, int64_t start_offset, int64_t end_offset) {
    int64_t size = end_offset - start_offset;
    if (post_str_is_ascii(text)) {
        return size;
    }
    return (int64_t)post_utf8_count(post_str_data(text) + start_offset, (size_t)size);
}

/* Copies the POST_TAIL bytes that end at `from` to end at an offset of a new string. Those that
 * are too many land on what is still to be filled in, or on the fields that start as zero. */
POST_INLINE void put_tail(post_object *target, int64_t end, const uint8_t *from) {
    memcpy(post_str_data(target) + end - POST_TAIL, from - POST_TAIL, POST_TAIL);
    ((post_str *)target)->hash = ((post_str *)target)->spare = 0;
}
_Static_assert(sizeof(post_str) - offsetof(post_str, hash) == POST_TAIL, "put_tail's room");

post_object *post_str_slice(post_object *text, int64_t start_offset, int64_t end_offset) {
    int64_t size = end_offset - start_offset;
    if (size == post_str_size(text)) {
        return post_retained(text);
    }
    if (size > 1 && size <= POST_TAIL && post_str_is_ascii(text)) {
        post_object *slice = initialize(post_alloc(block_size(size)), size, size);
        put_tail(slice, size, post_str_data(text) + end_offset);
        return slice;
    }
    return from_memory(post_str_data(text) + start_offset, (size_t)size,
                       (size_t)post_str_count_points(text, start_offset, end_offset));
}

__attribute__((noinline)) static void put(post_object *target, int64_t offset,
                                          const post_object *part) {
    post_move(post_str_data(target) + offset, post_str_data(part), (size_t)post_str_size(part));
}

__attribute__((noinline)) int64_t post_str_put_before(post_object *target, int64_t end,
                                                      const post_object *part) {
    int64_t size = post_str_size(part);
    if (size <= POST_TAIL) {
        put_tail(target, end, post_str_data(part) + size);
    } else {
        put(target, end - size, part);
    }
    return end - size;
}

post_object *post_str_concat(post_object *a, post_object *b) {
    if (post_str_size(a) == 0 || post_str_size(b) == 0) {
        return post_retained(post_str_size(a) == 0 ? b : a);
    }
    post_object *result = post_str_allocate(post_str_size(a) + post_str_size(b),
                                            post_str_length(a) + post_str_length(b));
    post_str_put_before(result, post_str_put_before(result, post_str_size(result), b), a);
    return result;
}

post_object *post_str_append(post_object *a, post_object *b) {
    post_str *text = (post_str *)a;
    int64_t size = text->size + post_str_size(b);
    if (a->count == 1 && sizeof(post_str) + (uint64_t)size < block_size(text->size)) {
        if (POST_UNLIKELY(text->spare != 0)) {
            post_str_drop_twin(a);
        }
        put(a, text->size, b);
        post_str_data(a)[size] = 0;
        text->length += post_str_length(b);
        text->size = size;
        text->hash = 0;
        return a;
    }
    post_object *result = post_str_concat(a, b);
    post_release(a);
    return result;
}

bool post_str_equal(const post_object *a, const post_object *b) {
    int64_t size = post_str_size(a);
    if (size != post_str_size(b)) {
        return false;
    }
    if (size > POST_TAIL) {
        return post_memory_equal(post_str_data(a), post_str_data(b), (size_t)size);
    }
    post_uint128 own = post_load_tail(post_str_data(a) + size, (size_t)size);
    post_uint128 other = post_load_tail(post_str_data(b) + size, (size_t)size);
    return ((own.high ^ other.high) | (own.low ^ other.low)) == 0;
}

int64_t post_str_hash(post_object *object) {
    post_str *text = (post_str *)object;
    if (text->hash != 0) {
        return text->hash;
    }
    int64_t hash = post_items_hash(post_str_data(object), (size_t)text->size);
    if (object->count != 0) {
        text->hash = hash;
    }
    return hash;
}

int64_t post_str_point_at(const post_object *text, int64_t offset) {
    const uint8_t *cursor = post_str_data(text) + offset;
    return post_utf8_read(&cursor);
}

int64_t post_str_find_surrogate(const post_object *text, int64_t offset) {
    if (post_str_is_ascii(text)) {
        return post_str_size(text);
    }
    const uint8_t *data = post_str_data(text);
    while (offset < post_str_size(text) && (data[offset] != 0xED || data[offset + 1] < 0xA0)) {
        offset++;
    }
    return offset;
}
