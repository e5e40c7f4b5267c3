/* What a str keeps in `spare`: its twin, and the way from an index to a byte offset if it is not
 * ASCII.
 *
 * A table holds the offset of every STRIDE-th code point. It is filled only as far as indexes have
 * reached, and stays valid when the string is extended in place. A counted string keeps its table
 * in `spare`. An immortal one cannot be written, so each thread keeps tables for those it meets. */
#include "post_text.h"

enum { STRIDE = 16, NEAR_END = 32, BUCKETS = 16 };

typedef struct offset_table {
    const post_object *immortal;
    void *twin;
    struct offset_table *next;
    size_t capacity, filled;
    size_t offsets[];
} offset_table;

static POST_PER_THREAD offset_table *immortal_tables[BUCKETS];

static size_t table_size(size_t capacity) {
    return sizeof(offset_table) + capacity * sizeof(size_t);
}

static offset_table *start_table(offset_table *table, size_t capacity) {
    if (table == NULL) {
        post_out_of_memory();
    }
    *table = (offset_table){.capacity = capacity, .filled = 1};
    table->offsets[0] = 0;
    return table;
}

static void (*release_twin)(void *);

static offset_table *table_of(const post_str *text) {
    return text->spare & 1 ? NULL : (offset_table *)(uintptr_t)text->spare;
}

void *post_str_twin_in_table(const post_str *text) { return table_of(text)->twin; }

void post_str_set_twin(post_object *object, void *twin, void (*release)(void *)) {
    post_str *text = (post_str *)object;
    release_twin = release;
    if (table_of(text) != NULL) {
        table_of(text)->twin = twin;
    } else {
        text->spare = twin == NULL ? 0 : (int64_t)(uintptr_t)twin + 1;
    }
}

void post_str_drop_twin(post_object *text) {
    void *twin = post_str_twin(text);
    if (twin != NULL) {
        post_str_set_twin(text, NULL, release_twin);
        release_twin(twin);
    }
}

POST_SMALL void post_str_free_extras(post_str *text) {
    offset_table *table = table_of(text);
    void *twin = table == NULL ? (void *)(uintptr_t)(text->spare - 1) : table->twin;
    if (table != NULL) {
        post_free_slow(table, table_size(table->capacity));
    }
    if (twin != NULL) {
        release_twin(twin);
    }
}

POST_SMALL __attribute__((noinline)) static offset_table *immortal_table(const post_object *text) {
    offset_table **bucket = &immortal_tables[(uintptr_t)text / sizeof(post_str) % BUCKETS];
    offset_table *table = *bucket;
    while (table != NULL && table->immortal != text) {
        table = table->next;
    }
    if (table == NULL) {
        size_t capacity = (size_t)post_str_length(text) / STRIDE + 1;
        table = start_table(post_try_alloc_permanent(table_size(capacity)), capacity);
        table->immortal = text;
        table->next = *bucket;
        *bucket = table;
    }
    return table;
}

#if __STDC_HOSTED__
void post_str_forget_literals(void) {
    for (size_t at = 0; at < BUCKETS; at++) {
        for (offset_table *table; (table = immortal_tables[at]) != NULL;) {
            immortal_tables[at] = table->next;
            post_free_permanent(table, table_size(table->capacity));
        }
    }
}
#endif

POST_SMALL
__attribute__((noinline)) static offset_table *counted_table(post_str *text, size_t entry) {
    offset_table *table = table_of(text);
    if (table == NULL || entry >= table->capacity) {
        size_t capacity = (size_t)text->length / STRIDE + 1;
        void *twin = post_str_twin(&text->header);
        if (table != NULL) {
            capacity *= 2; /* the string is growing */
            post_free(table, table_size(table->capacity));
        }
        table = start_table(post_try_alloc(table_size(capacity)), capacity);
        table->twin = twin;
        text->spare = (int64_t)(uintptr_t)table;
    }
    return table;
}

static size_t skip_points(const uint8_t *data, size_t offset, size_t count) {
    for (; count > 0; count--) {
        offset += post_utf8_width(data[offset]);
    }
    return offset;
}

int64_t post_str_offset(post_object *text, int64_t index) {
    if (post_str_is_ascii(text)) {
        return index;
    }
    const uint8_t *data = post_str_data(text);
    if (index <= NEAR_END) {
        return (int64_t)skip_points(data, 0, (size_t)index);
    }
    int64_t from_end = post_str_length(text) - index;
    if (from_end <= NEAR_END) {
        int64_t offset = post_str_size(text);
        while (from_end > 0) {
            from_end -= !post_utf8_continues(data[--offset]);
        }
        return offset;
    }
    size_t entry = (size_t)index / STRIDE;
    offset_table *table =
        text->count == 0 ? immortal_table(text) : counted_table((post_str *)text, entry);
    for (; table->filled <= entry; table->filled++) {
        table->offsets[table->filled] =
            skip_points(data, table->offsets[table->filled - 1], STRIDE);
    }
    return (int64_t)skip_points(data, table->offsets[entry], (size_t)index % STRIDE);
}
