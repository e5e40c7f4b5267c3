/* Building a str piece by piece, on the stack while it is short. */
#include "post_text.h"

void post_writer_discard(post_writer *writer) {
    if (writer->data != writer->initial) {
        post_free(writer->data, writer->capacity);
    }
}

__attribute__((noinline)) void post_writer_grow(post_writer *writer, size_t extra) {
    if (extra > POST_BLOCK_MAX / 2 - writer->size) {
        post_out_of_memory();
    }
    size_t needed = writer->size + extra;
    size_t capacity = needed < POST_BLOCK_MAX / 4 ? 2 * needed : POST_BLOCK_MAX / 2;
    uint8_t *data = memcpy(post_alloc_slow(capacity), writer->data, writer->size);
    post_writer_discard(writer);
    writer->data = data;
    writer->capacity = capacity;
}

__attribute__((noinline)) void post_writer_add(post_writer *writer, const void *data, size_t size) {
    post_move(post_writer_extend(writer, size), data, size);
}

void post_writer_text(post_writer *writer, const char *text) {
    post_writer_add(writer, text, strlen(text));
}

void post_writer_point(post_writer *writer, uint32_t point) {
    uint8_t *room = post_writer_extend(writer, 4);
    writer->size -= 4 - post_utf8_write(room, point);
}

void post_writer_repeat(post_writer *writer, uint32_t point, int64_t count) {
    if (count > 0 && (uint64_t)count > POST_BLOCK_MAX) {
        post_out_of_memory();
    }
    if (point < 0x80 && count > 16) {
        memset(post_writer_extend(writer, (size_t)count), (int)point, (size_t)count);
    } else if (point < 0x80 && count > 0) {
        memset(post_writer_extend(writer, 16), (int)point, 16);
        writer->size -= 16 - (size_t)count;
    } else {
        for (; count > 0; count--) {
            post_writer_point(writer, point);
        }
    }
}

void post_writer_decimal(post_writer *writer, uint64_t value) {
    size_t size = post_decimal_size(value);
    post_write_decimal((char *)post_writer_extend(writer, size) + size, value);
}

post_object *post_writer_finish(post_writer *writer) {
    post_object *text = post_str_from_utf8((const char *)writer->data, writer->size);
    post_writer_discard(writer);
    return text;
}
