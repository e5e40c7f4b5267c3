/* Between UTF-8 and UTF-16. The system's own functions would lose lone surrogates. */
#include "system.h"

#include "post_memory.h"
#include "post_text.h"

#include <stdlib.h>

static bool is_surrogate(const uint8_t *at, size_t left) {
    return left >= 3 && at[0] == 0xED && post_utf8_continues(at[1]) && post_utf8_continues(at[2]);
}

size_t post_to_wide(wchar_t *to, const char *text, size_t size) {
    size_t length = 0;
    for (const uint8_t *at = (const uint8_t *)text, *end = at + size; at < end;) {
        size_t left = (size_t)(end - at);
        bool is_whole = post_utf8_valid_prefix(at, left < 4 ? left : 4) || is_surrogate(at, left);
        uint32_t point = is_whole ? post_utf8_read(&at) : 0xDC00u + *at++;
        if (point > 0xFFFF) {
            to[length++] = (wchar_t)(0xD7C0 + (point >> 10));
            point = 0xDC00 + (point & 0x3FF);
        }
        to[length++] = (wchar_t)point;
    }
    return length;
}

size_t post_from_wide(char *to, const wchar_t *text, size_t length) {
    size_t size = 0;
    for (size_t at = 0; at < length; at++) {
        uint32_t point = text[at];
        if (IS_HIGH_SURROGATE(point) && at + 1 < length && IS_LOW_SURROGATE(text[at + 1])) {
            point = ((point - 0xD7C0) << 10) + (text[++at] & 0x3FF);
        }
        size += post_utf8_write((uint8_t *)to + size, point);
    }
    return size;
}

static void *allocate(size_t size) {
    void *memory = malloc(size);
    if (memory == NULL) {
        post_out_of_memory();
    }
    return memory;
}

wchar_t *post_wide_copy(const char *text) {
    size_t size = strlen(text) + 1;
    wchar_t *copy = allocate(size * sizeof *copy);
    post_to_wide(copy, text, size);
    return copy;
}

char *post_narrow_copy(const wchar_t *text) {
    size_t length = wcslen(text) + 1;
    char *copy = allocate(3 * length);
    post_from_wide(copy, text, length);
    return copy;
}

post_object *post_str_from_wide(const wchar_t *text) {
    char *copy = post_narrow_copy(text);
    post_object *str = post_str_from_utf8(copy, strlen(copy));
    free(copy);
    return str;
}

void post_wide_free(wchar_t **copy) { free(*copy); }
