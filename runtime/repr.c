/* Quoting and escaping str and bytes. */
#include "post_text.h"
#include "post_unicode.h"

__attribute__((noinline)) static void write_hex_escape(post_writer *writer, uint32_t point) {
    size_t digits = point < 0x100 ? 2 : point < 0x10000 ? 4 : 8;
    uint8_t *to = post_writer_extend(writer, 2 + digits);
    to[0] = '\\';
    to[1] = digits == 2 ? 'x' : digits == 4 ? 'u' : 'U';
    for (; digits > 0; digits--, point >>= 4) {
        to[1 + digits] = (uint8_t)"0123456789abcdef"[point & 15];
    }
}

static uint8_t choose_quote(const uint8_t *data, size_t size) {
    uint8_t quote = '\'';
    for (size_t at = 0; at < size; at++) {
        if (data[at] == '"') {
            return '\'';
        }
        quote = data[at] == '\'' ? '"' : quote;
    }
    return quote;
}

static void write_quoted(post_writer *writer, uint32_t point, uint8_t quote, bool printable) {
    uint32_t letter = point == '\n' ? 'n' : point == '\r' ? 'r' : point == '\t' ? 't' : 0;
    if (letter != 0 || point == quote || point == '\\') {
        post_writer_point(writer, '\\');
        post_writer_point(writer, letter != 0 ? letter : point);
    } else if (printable) {
        post_writer_point(writer, point);
    } else {
        write_hex_escape(writer, point);
    }
}

POST_SMALL post_object *post_str_repr(const post_object *text) {
    const uint8_t *cursor = post_str_data(text), *end = cursor + post_str_size(text);
    uint8_t quote = choose_quote(cursor, (size_t)(end - cursor));
    post_writer writer;
    post_writer_start(&writer);
    post_writer_byte(&writer, quote);
    while (cursor < end) {
        uint32_t point = post_utf8_read(&cursor);
        write_quoted(&writer, point, quote, post_unicode_is_printable(point));
    }
    post_writer_byte(&writer, quote);
    return post_writer_finish(&writer);
}

post_object *post_span_repr(const post_object *bytes, int64_t size, bool always_escape_quote) {
    const uint8_t *data = post_item_data(bytes);
    uint8_t quote = choose_quote(data, (size_t)size);
    post_writer writer;
    post_writer_start(&writer);
    post_writer_byte(&writer, 'b');
    post_writer_byte(&writer, quote);
    for (int64_t at = 0; at < size; at++) {
        write_quoted(&writer, data[at], always_escape_quote ? '\'' : quote,
                     data[at] >= ' ' && data[at] <= '~');
    }
    post_writer_byte(&writer, quote);
    return post_writer_finish(&writer);
}

post_object *post_str_escape_non_ascii(post_object *text) {
    if (post_str_is_ascii(text)) {
        return post_retained(text);
    }
    const uint8_t *cursor = post_str_data(text), *end = cursor + post_str_size(text);
    post_writer writer;
    post_writer_start(&writer);
    while (cursor < end) {
        uint32_t point = post_utf8_read(&cursor);
        if (point < 0x80) {
            post_writer_byte(&writer, (int)point);
        } else {
            write_hex_escape(&writer, point);
        }
    }
    return post_writer_finish(&writer);
}
