/* Escaping and unescaping, a word at a time between the characters that need it. */
#include "post_json.h"

static const char letters[] = "\"\\bfnrt/", meanings[] = "\"\\\b\f\n\r\t/";

/* The lowest mark is at the first quote, backslash or control character. */
POST_INLINE uint64_t special_marks(uint64_t word) {
    const uint64_t ones = POST_EACH_BYTE(1);
    uint64_t borrows =
        (word - ones * ' ') | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones);
    return borrows & ~word & ones * 0x80;
}

POST_INLINE bool is_special(uint8_t byte) { return byte < ' ' || byte == '"' || byte == '\\'; }

POST_INLINE size_t plain_end(const uint8_t *text, size_t size, size_t at) {
    for (; at + 8 <= size; at += 8) {
        uint64_t marks = special_marks(post_load64(text + at));
        if (marks != 0) {
            return at + (size_t)__builtin_ctzll(marks) / 8;
        }
    }
    while (at < size && !is_special(text[at])) {
        at++;
    }
    return at;
}

/* Of the four digits after the `u` at `at`, or -1. Something must follow them. */
static int32_t code_at(const uint8_t *text, size_t size, size_t at) {
    if (at + 5 >= size) {
        return -1;
    }
    int32_t code = 0;
    for (size_t digit = at + 1; digit < at + 5; digit++) {
        unsigned byte = text[digit];
        if (byte - '0' > 9 && (byte | 0x20) - 'a' > 5) {
            return -1;
        }
        code = 16 * code + (int32_t)((byte & 15) + 9 * (byte >> 6));
    }
    return code;
}

/* From the `u` of an escape, and of the next if they make a pair. */
static bool take_code(post_writer *out, const uint8_t *text, size_t size, size_t *at,
                      size_t *extra) {
    int32_t code = code_at(text, size, *at);
    if (code < 0) {
        return false;
    }
    *at += 5;
    if (code >> 10 == 0x36 && *at + 6 < size && text[*at] == '\\' && text[*at + 1] == 'u') {
        int32_t low = code_at(text, size, *at + 1);
        if (low >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            *at += 6;
        }
    }
    post_writer_point(out, (uint32_t)code);
    *extra += (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    return true;
}

post_json_problem post_json_unescape(post_writer *out, const uint8_t *text, size_t size, size_t *at,
                                     size_t *extra, bool is_strict) {
    for (size_t quote = *at - 1;;) {
        size_t end = plain_end(text, size, *at);
        post_move(post_writer_extend(out, end - *at), text + *at, end - *at);
        if (end == size || (text[end] == '\\' && end + 1 == size)) {
            *at = quote;
            return POST_JSON_UNTERMINATED;
        }
        *at = end + 1;
        if (text[end] == '"') {
            return POST_JSON_FINE;
        }
        if (text[end] != '\\') {
            if (is_strict) {
                *at = end;
                return POST_JSON_CONTROL;
            }
            post_writer_byte(out, text[end]);
        } else if (text[*at] != 'u') {
            ptrdiff_t index = post_memory_find_either((const uint8_t *)letters, sizeof letters - 1,
                                                      text[*at], text[*at]);
            if (index < 0) {
                *at = end;
                return POST_JSON_BAD_ESCAPE;
            }
            post_writer_byte(out, meanings[index]);
            ++*at;
        } else if (!take_code(out, text, size, at, extra)) {
            return POST_JSON_BAD_CODE;
        }
    }
}

static uint8_t *put_escape(uint8_t *out, uint32_t point) {
    if (point > 0xFFFF) {
        out = put_escape(out, 0xD7C0 + (point >> 10));
        point = 0xDC00 | (point & 0x3FF);
    }
    ptrdiff_t index = point >= 0x80
                          ? -1
                          : post_memory_find_either((const uint8_t *)meanings, sizeof meanings - 1,
                                                    (uint8_t)point, (uint8_t)point);
    *out++ = '\\';
    *out++ = index < 0 ? 'u' : (uint8_t)letters[index];
    for (int shift = index < 0 ? 12 : -1; shift >= 0; shift -= 4) {
        *out++ = (uint8_t)"0123456789abcdef"[point >> shift & 15];
    }
    return out;
}

uint8_t *post_json_escape(uint8_t *out, const uint8_t *text, size_t size, bool is_ascii) {
    const uint64_t high = is_ascii ? POST_EACH_BYTE(0x80) : 0;
    for (const uint8_t *end = text + size; text < end;) {
        if (end - text >= 8) {
            uint64_t word = post_load64(text);
            uint64_t marks = special_marks(word) | ((word | (word + POST_EACH_BYTE(1))) & high);
            size_t plain = marks == 0 ? 8 : (size_t)__builtin_ctzll(marks) / 8;
            memcpy(out, text, 8);
            if (POST_LIKELY(plain == 8)) {
                out += 8;
                text += 8;
                continue;
            }
            out += plain;
            text += plain;
        }
        if (POST_UNLIKELY(is_special(*text) || (is_ascii && *text > '~'))) {
            out = put_escape(out, post_utf8_read(&text));
        } else {
            *out++ = *text++;
        }
    }
    return out;
}

int64_t post_json_plain_end(const post_object *text, int64_t start) {
    return (int64_t)plain_end(post_str_data(text), (size_t)post_str_size(text), (size_t)start);
}

int64_t post_json_find_key(const post_object *text, int64_t start, const post_object *known) {
    const uint8_t *key = post_str_data(text) + start;
    size_t size = plain_end(key, (size_t)(post_str_size(text) - start), 0);
    uint32_t slot = (5u * key[0] + 11u * (key - 1)[size] + (uint32_t)size) &
                    (uint32_t)(((const post_items *)known)->count - 1);
    const post_object *found = post_reference_at(post_item_data(known), slot * sizeof found);
    bool is_same =
        (size_t)post_str_size(found) == size && post_memory_equal(post_str_data(found), key, size);
    int64_t place = (int64_t)size << 16 | slot;
    return is_same ? place : ~place;
}

post_object *post_json_read_string(const post_object *text, int64_t start, bool is_strict,
                                   post_object *outcome) {
    int64_t *words = (int64_t *)(void *)post_item_data(outcome);
    size_t at = (size_t)start, extra = 0;
    post_writer out;
    post_writer_start(&out);
    words[1] = post_json_unescape(&out, post_str_data(text), (size_t)post_str_size(text), &at,
                                  &extra, is_strict);
    words[0] = (int64_t)at;
    if (words[1] != POST_JSON_FINE || !post_str_is_ascii(text)) {
        return post_writer_finish(&out);
    }
    post_object *made = post_str_allocate((int64_t)out.size, (int64_t)(out.size - extra));
    post_move(post_str_data(made), out.data, out.size);
    post_writer_discard(&out);
    return made;
}

int64_t post_json_put_string(post_object *buffer, int64_t at, const post_object *text,
                             int64_t start, int64_t end, bool is_ascii) {
    uint8_t *data = post_item_data(buffer);
    return post_json_escape(data + at, post_str_data(text) + start, (size_t)(end - start),
                            is_ascii) -
           data;
}
