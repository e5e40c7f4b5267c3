/* Encoding, counting and validating UTF-8. */
#include "post_text.h"

size_t post_utf8_write(uint8_t *to, uint32_t point) {
    if (point < 0x80) {
        *to = (uint8_t)point;
        return 1;
    }
    size_t width = (size_t)2 + (point >= 0x800) + (point >= 0x10000);
    for (size_t at = width - 1; at > 0; at--, point >>= 6) {
        to[at] = (uint8_t)(0x80 | (point & 0x3F));
    }
    to[0] = (uint8_t)(0xFF00u >> width | point);
    return width;
}

size_t post_utf8_count(const uint8_t *data, size_t size) {
    size_t count = size, at = 0;
    for (; at + 8 <= size; at += 8) {
        uint64_t word = post_load64(data + at);
        uint64_t continuing = (word >> 7) & ~(word >> 6) & POST_EACH_BYTE(1);
        count -= (size_t)(continuing * POST_EACH_BYTE(1) >> 56);
    }
#ifdef __clang__
#pragma clang loop vectorize(disable) unroll(disable)
#endif
    for (; at < size; at++) {
        count -= post_utf8_continues(data[at]);
    }
    return count;
}

size_t post_utf8_valid_prefix(const uint8_t *data, size_t size) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t at = 0;
    while (at < size) {
        uint8_t lead = data[at];
        if (lead < 0x80) {
            at += post_ascii_prefix(data + at, size - at);
            continue;
        }
        size_t width = post_utf8_width(lead);
        if (lead < 0xC2 || lead > 0xF4 || width > size - at) {
            break;
        }
        uint32_t point = lead & (0x7Fu >> width);
        for (size_t next = at + 1; next < at + width; next++) {
            if (!post_utf8_continues(data[next])) {
                return at;
            }
            point = point << 6 | (data[next] & 0x3F);
        }
        if (point < smallest[width] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) {
            break;
        }
        at += width;
    }
    return at;
}

int64_t post_span_utf8_end(const post_object *bytes, int64_t start, int64_t end) {
    const uint8_t *data = post_item_data(bytes) + start;
    return start + (int64_t)post_utf8_valid_prefix(data, (size_t)(end - start));
}
