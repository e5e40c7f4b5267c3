/* Changing the case of a str. */
#include "post_text.h"
#include "post_unicode.h"

enum { CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2 };

/* A code point, and where its bytes lie in the text. */
typedef struct place {
    const uint8_t *text_start, *text_end, *start, *end;
    uint32_t point, previous;
} place;

typedef size_t case_rule(const place *at, uint32_t *result);

static bool cased_before(const place *at) {
    for (const uint8_t *cursor = at->start; cursor > at->text_start;) {
        if (!post_utf8_continues(*--cursor)) {
            const uint8_t *reader = cursor;
            uint32_t point = post_utf8_read(&reader);
            if (!post_unicode_is_case_ignorable(point)) {
                return post_unicode_is_cased(point);
            }
        }
    }
    return false;
}

static bool cased_after(const place *at) {
    for (const uint8_t *cursor = at->end; cursor < at->text_end;) {
        uint32_t point = post_utf8_read(&cursor);
        if (!post_unicode_is_case_ignorable(point)) {
            return post_unicode_is_cased(point);
        }
    }
    return false;
}

static size_t lower(const place *at, uint32_t *result) {
    if (at->point == CAPITAL_SIGMA && cased_before(at) && !cased_after(at)) {
        result[0] = FINAL_SIGMA;
        return 1;
    }
    return post_unicode_to_lower(at->point, result);
}

static size_t upper(const place *at, uint32_t *result) {
    return post_unicode_to_upper(at->point, result);
}

static size_t fold(const place *at, uint32_t *result) {
    return post_unicode_to_fold(at->point, result);
}

static size_t swap(const place *at, uint32_t *result) {
    if (post_unicode_is_upper(at->point)) {
        return lower(at, result);
    }
    result[0] = at->point;
    return post_unicode_is_lower(at->point) ? upper(at, result) : 1;
}

static size_t capitalize(const place *at, uint32_t *result) {
    return at->start == at->text_start ? post_unicode_to_title(at->point, result)
                                       : lower(at, result);
}

static size_t title(const place *at, uint32_t *result) {
    return post_unicode_is_cased(at->previous) ? lower(at, result)
                                               : post_unicode_to_title(at->point, result);
}

static post_object *convert(const post_object *text, case_rule *rule) {
    const uint8_t *data = post_str_data(text);
    place at = {data, data + post_str_size(text), data, data, 0, 0};
    post_writer writer;
    post_writer_start(&writer);
    for (; at.start < at.text_end; at.start = at.end, at.previous = at.point) {
        at.point = post_utf8_read(&at.end);
        uint32_t result[POST_CASE_MAX];
        size_t length = rule(&at, result);
        for (size_t index = 0; index < length; index++) {
            post_writer_point(&writer, result[index]);
        }
    }
    return post_writer_finish(&writer);
}

/* Flips the case of the 26 letters from `first` on. */
static post_object *convert_ascii(const post_object *text, uint8_t first) {
    int64_t size = post_str_size(text);
    post_object *result = post_str_allocate(size, size);
    const uint8_t *from = post_str_data(text);
    uint8_t *to = post_str_data(result);
    for (int64_t at = 0; at < size; at++) {
        to[at] = from[at] ^ ((uint8_t)(from[at] - first) < 26 ? 0x20 : 0);
    }
    return result;
}

post_object *post_str_lower(const post_object *text) {
    return post_str_is_ascii(text) ? convert_ascii(text, 'A') : convert(text, lower);
}

post_object *post_str_upper(const post_object *text) {
    return post_str_is_ascii(text) ? convert_ascii(text, 'a') : convert(text, upper);
}

post_object *post_str_casefold(const post_object *text) {
    return post_str_is_ascii(text) ? convert_ascii(text, 'A') : convert(text, fold);
}

post_object *post_str_swapcase(const post_object *text) { return convert(text, swap); }

post_object *post_str_capitalize(const post_object *text) { return convert(text, capitalize); }

post_object *post_str_title(const post_object *text) { return convert(text, title); }
