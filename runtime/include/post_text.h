/* str and bytes. Results are owned, and never null unless a comment says so. Offsets count bytes
 * and indexes count code points; the caller keeps both in range. */
#ifndef POST_TEXT_H
#define POST_TEXT_H

#include "post_memory.h"
#include "post_span.h"

POST_INLINE uint8_t *post_str_data(const post_object *text) {
    return (uint8_t *)((post_str *)text + 1);
}
POST_INLINE int64_t post_str_size(const post_object *text) { return ((post_str *)text)->size; }
POST_INLINE int64_t post_str_length(const post_object *text) { return ((post_str *)text)->length; }
POST_INLINE bool post_str_is_ascii(const post_object *text) {
    return post_str_size(text) == post_str_length(text);
}

POST_INLINE uint8_t *post_bytes_data(const post_object *bytes) {
    return (uint8_t *)((post_bytes *)bytes + 1);
}
/* They end with a NUL. */
POST_INLINE const char *post_bytes_text(const post_object *bytes) {
    return (const char *)post_bytes_data(bytes);
}
POST_INLINE int64_t post_bytes_size(const post_object *bytes) {
    return ((post_bytes *)bytes)->size;
}

POST_INLINE bool post_utf8_continues(uint8_t byte) { return (byte & 0xC0) == 0x80; }

POST_INLINE size_t post_utf8_width(uint8_t lead) {
    return (size_t)1 + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
}

/* Reads the code point at `*cursor`, which is well formed, and steps over it. */
POST_INLINE uint32_t post_utf8_read(const uint8_t **cursor) {
    uint32_t point = *(*cursor)++;
    if (point >= 0x80) {
        size_t width = post_utf8_width((uint8_t)point);
        point &= 0x7Fu >> width;
        while (--width > 0) {
            point = point << 6 | (*(*cursor)++ & 0x3F);
        }
    }
    return point;
}

/* Returns how many bytes it wrote: at most four. */
size_t post_utf8_write(uint8_t *to, uint32_t point);
size_t post_utf8_count(const uint8_t *data, size_t size);
/* How many bytes at the start are valid UTF-8, which surrogates are not. */
size_t post_utf8_valid_prefix(const uint8_t *data, size_t size);
int64_t post_span_utf8_end(const post_object *bytes, int64_t start, int64_t end);

/* The caller fills in the bytes. */
post_object *post_str_allocate(int64_t size, int64_t length);
/* Null when the memory is not there. */
post_object *post_str_try_allocate(int64_t size, int64_t length);
/* The bytes are well formed. */
post_object *post_str_from_utf8(const char *data, size_t size);
/* Any bytes: those that are not UTF-8 become surrogates, as in a file name. */
post_object *post_str_from_system(const char *data, size_t size);
post_object *post_str_from_span(const post_object *bytes, int64_t start, int64_t end);
post_object *post_str_from_point(int64_t point);
post_object *post_str_slice(post_object *text, int64_t start_offset, int64_t end_offset);
post_object *post_str_concat(post_object *a, post_object *b);
/* Takes over `a`, and extends it in place if nothing else refers to it. */
post_object *post_str_append(post_object *a, post_object *b);
/* Fills a new string from its end: copies `part` to stop at `end`, and returns where it starts.
 * It may write over the bytes before that. */
int64_t post_str_put_before(post_object *target, int64_t end, const post_object *part);
bool post_str_equal(const post_object *a, const post_object *b);
int64_t post_str_hash(post_object *text);
int64_t post_str_point_at(const post_object *text, int64_t offset);
int64_t post_str_count_points(const post_object *text, int64_t start_offset, int64_t end_offset);
/* The offset of an index, which may be the length, in amortised constant time. */
int64_t post_str_offset(post_object *text, int64_t index);
/* For the end of a thread: frees what it has kept for that. */
void post_str_forget_literals(void);
/* Frees what `spare` holds. */
void post_str_free_extras(post_str *text);
/* A counted str may have a twin, a Python object that it owns until it dies or changes. With no
 * table of offsets, `spare` is that object's address plus one. */
void *post_str_twin_in_table(const post_str *text);
POST_INLINE void *post_str_twin(const post_object *object) {
    const post_str *text = (const post_str *)object;
    return text->spare & 1    ? (void *)(uintptr_t)(text->spare - 1)
           : text->spare == 0 ? NULL
                              : post_str_twin_in_table(text);
}
/* `release` is the same for all. */
void post_str_set_twin(post_object *text, void *twin, void (*release)(void *));
void post_str_drop_twin(post_object *text);
/* Whether a surrogate, in its three bytes, is one of U+DC80 to U+DCFF. Those stand for the bytes
 * that were no UTF-8. */
static inline bool post_surrogate_is_byte(const uint8_t *surrogate) {
    return surrogate[1] >> 1 == 0xB2 >> 1;
}
/* The offset of the first surrogate from `offset` on, or the size. */
int64_t post_str_find_surrogate(const post_object *text, int64_t offset);

post_object *post_str_repr(const post_object *text);
/* Replaces what is not ASCII with escapes, as `ascii` does. */
post_object *post_str_escape_non_ascii(post_object *text);
post_object *post_span_repr(const post_object *bytes, int64_t size, bool always_escape_quote);

post_object *post_str_lower(const post_object *text);
post_object *post_str_upper(const post_object *text);
post_object *post_str_casefold(const post_object *text);
post_object *post_str_swapcase(const post_object *text);
post_object *post_str_capitalize(const post_object *text);
post_object *post_str_title(const post_object *text);

/* The caller fills in the bytes. Null when the memory is not there. */
post_object *post_bytes_try_allocate(int64_t size);
post_object *post_bytes_from_memory(const void *data, size_t size);
post_object *post_bytes_from_span(const post_object *bytes, int64_t start, int64_t size);

/* Collects well-formed text of unknown size. It points into itself, so it must not be copied. */
typedef struct post_writer {
    uint8_t *data;
    size_t size, capacity;
    uint8_t initial[232];
} post_writer;

POST_INLINE void post_writer_start(post_writer *writer) {
    writer->data = writer->initial;
    writer->size = 0;
    writer->capacity = sizeof writer->initial;
}

void post_writer_grow(post_writer *writer, size_t extra);

/* Adds `size` bytes for the caller to fill in. */
POST_INLINE uint8_t *post_writer_extend(post_writer *writer, size_t size) {
    if (POST_UNLIKELY(size > writer->capacity - writer->size)) {
        post_writer_grow(writer, size);
    }
    writer->size += size;
    return writer->data + writer->size - size;
}

POST_INLINE void post_writer_byte(post_writer *writer, int byte) {
    *post_writer_extend(writer, 1) = (uint8_t)byte;
}

void post_writer_add(post_writer *writer, const void *data, size_t size);
void post_writer_text(post_writer *writer, const char *text);
void post_writer_point(post_writer *writer, uint32_t point);
/* A count below zero adds nothing. */
void post_writer_repeat(post_writer *writer, uint32_t point, int64_t count);
void post_writer_decimal(post_writer *writer, uint64_t value);
void post_writer_discard(post_writer *writer);
post_object *post_writer_finish(post_writer *writer);

#endif
