/* Comparing, searching and hashing bytes, a word at a time. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* memmem */
#endif
#include "post_span.h"

#include "post_memory.h"

#ifdef _WIN32
void *memmem(const void *memory, size_t size, const void *part, size_t part_size);
#endif

int post_memory_compare(const uint8_t *a, size_t a_size, const uint8_t *b, size_t b_size) {
    size_t common = a_size < b_size ? a_size : b_size, at = 0;
    while (at + 8 <= common && post_load64(a + at) == post_load64(b + at)) {
        at += 8;
    }
    for (; at < common; at++) {
        if (a[at] != b[at]) {
            return a[at] < b[at] ? -1 : 1;
        }
    }
    return (a_size > b_size) - (a_size < b_size);
}

/* On x86-64 musl is slow to start a copy, and goes backwards a byte at a time. */
void post_move_long(char *to, const char *from, size_t size) {
    enum { WIDTH = 32, LIBRARY_WINS_FROM = 1024 };
    bool backwards = (uintptr_t)to - (uintptr_t)from < size;
    if (!backwards && size >= LIBRARY_WINS_FROM) {
        memmove(to, from, size);
        return;
    }
    /* The piece that is written last is read first, since the others may overwrite it. */
    char piece[WIDTH], last_piece[WIDTH];
    size_t last = backwards ? 0 : size - WIDTH, at = size - WIDTH - last;
    memcpy(last_piece, from + last, WIDTH);
    for (size_t left = size; left > WIDTH; left -= WIDTH) {
        memcpy(piece, from + at, WIDTH);
        memcpy(to + at, piece, WIDTH);
        at += backwards ? (size_t)-WIDTH : WIDTH;
    }
    memcpy(to + last, last_piece, WIDTH);
}

/* Marks which of the eight places from `text` on have the part's first and last byte. */
POST_INLINE uint64_t candidates(const uint8_t *text, const uint8_t *part, size_t part_size) {
    return post_zero_byte_marks(
        (post_load64(text) ^ POST_EACH_BYTE(part[0])) |
        (post_load64(text + part_size - 1) ^ POST_EACH_BYTE(part[part_size - 1])));
}

ptrdiff_t post_memory_find(const uint8_t *text, size_t size, const uint8_t *part,
                           size_t part_size) {
    if (part_size == 0 || part_size > size) {
        return part_size == 0 ? 0 : -1;
    }
    size_t places = size - part_size + 1, at = 0, wasted = 0;
    for (; at + 8 <= places; at += 8) {
        for (uint64_t marks = candidates(text + at, part, part_size); marks; marks &= marks - 1) {
            size_t place = at + (size_t)__builtin_ctzll(marks) / 8;
            if (part_size <= 2 || post_memory_equal(text + place, part, part_size)) {
                return (ptrdiff_t)place;
            }
            wasted += part_size / 8;
        }
        /* Repetitive text would make this quadratic; the C library's search is linear. */
        if (POST_UNLIKELY(wasted > 4 * at + 1024)) {
            const uint8_t *found = memmem(text + at, size - at, part, part_size);
            return found == NULL ? -1 : found - text;
        }
    }
    for (; at < places; at++) {
        if (text[at] == part[0] && post_memory_equal(text + at, part, part_size)) {
            return (ptrdiff_t)at;
        }
    }
    return -1;
}

ptrdiff_t post_memory_rfind(const uint8_t *text, size_t size, const uint8_t *part,
                            size_t part_size) {
    if (part_size == 0 || part_size > size) {
        return part_size == 0 ? (ptrdiff_t)size : -1;
    }
    for (size_t places = size - part_size + 1; places > 0;) {
        if (places >= 8 && candidates(text + places - 8, part, part_size) == 0) {
            places -= 8;
        } else if (post_memory_equal(text + --places, part, part_size)) {
            return (ptrdiff_t)places;
        }
    }
    return -1;
}

static uint64_t fold_product(uint64_t a, uint64_t b) {
    post_uint128 product = post_multiply_wide(a, b);
    return product.high ^ product.low;
}

int64_t post_items_hash(const uint8_t *items, size_t size) {
    /* Fractional bits of the golden ratio, pi and e. */
    const uint64_t golden = 0x9E3779B97F4A7C15u, pi = 0x243F6A8885A308D3u, e = 0xB7E151628AED2A6Bu;
    uint64_t state = pi;
    for (size_t at = 0; at + POST_TAIL < size; at += POST_TAIL) {
        state = fold_product(post_load64(items + at) ^ golden, post_load64(items + at + 8) ^ state);
    }
    post_uint128 tail = post_load_tail(items + size, size < POST_TAIL ? size : POST_TAIL);
    uint64_t hash = fold_product(fold_product(tail.low ^ golden, tail.high ^ state) ^ size, e);
    return hash + 1 <= 1 ? 1 : (int64_t)hash;
}

int64_t post_memory_hash(const uint8_t *data, size_t size) {
    if (size >= POST_TAIL) {
        return post_items_hash(data, size);
    }
    uint8_t padded[POST_TAIL] = {0};
    post_move_short(padded + POST_TAIL - size, data, size);
    return post_items_hash(padded + POST_TAIL - size, size);
}

size_t post_ascii_prefix(const uint8_t *data, size_t size) {
    size_t at = 0;
    while (at + 8 <= size && (post_load64(data + at) & POST_EACH_BYTE(0x80)) == 0) {
        at += 8;
    }
    while (at < size && data[at] < 0x80) {
        at++;
    }
    return at;
}

int64_t post_span_find(const post_object *text, int64_t start, int64_t end, const post_object *part,
                       int64_t part_size) {
    const uint8_t *data = post_item_data(text) + start, *wanted = post_item_data(part);
    size_t size = (size_t)(end - start);
    ptrdiff_t found = part_size == 1 ? post_memory_find_either(data, size, *wanted, *wanted)
                                     : post_memory_find(data, size, wanted, (size_t)part_size);
    return found < 0 ? -1 : start + found;
}

int64_t post_span_find_either(const post_object *text, int64_t start, int64_t end, int64_t first,
                              int64_t second) {
    ptrdiff_t distance = post_memory_find_either(
        post_item_data(text) + start, (size_t)(end - start), (uint8_t)first, (uint8_t)second);
    return distance < 0 ? end : start + distance;
}

int64_t post_span_rfind(const post_object *text, int64_t start, int64_t end,
                        const post_object *part, int64_t part_size) {
    ptrdiff_t found = post_memory_rfind(post_item_data(text) + start, (size_t)(end - start),
                                        post_item_data(part), (size_t)part_size);
    return found < 0 ? -1 : start + found;
}

bool post_span_matches(const post_object *text, int64_t start, const post_object *part,
                       int64_t part_size) {
    return post_memory_equal(post_item_data(text) + start, post_item_data(part), (size_t)part_size);
}

int64_t post_span_compare(const post_object *a, int64_t a_size, const post_object *b,
                          int64_t b_size) {
    return post_memory_compare(post_item_data(a), (size_t)a_size, post_item_data(b),
                               (size_t)b_size);
}

int64_t post_span_hash(const post_object *text, int64_t size) {
    return post_items_hash(post_item_data(text), (size_t)size);
}

/* The top bit of each byte whose other seven bits are from `first` to `last`. */
POST_INLINE uint64_t range_marks(uint64_t word, uint8_t first, uint8_t last) {
    uint64_t low = word & POST_EACH_BYTE(0x7F);
    return (low + POST_EACH_BYTE(0x80u - first)) & ~(low + POST_EACH_BYTE(0x7Fu - last));
}

uint64_t post_span_marks(const post_object *text, int64_t start, int64_t end, int64_t ranges) {
    const uint8_t *data = post_item_data(text) + start;
    int64_t size = end - start < 64 ? end - start : 64;
    uint64_t all = 0;
    /* Backwards, since only before the items is there memory to spare. */
    for (int64_t past = size; past > 0; past -= 8) {
        uint64_t word = post_load64(data + past - 8);
        uint64_t marks = range_marks(word, (uint8_t)(ranges >> 24), (uint8_t)(ranges >> 16)) |
                         range_marks(word, (uint8_t)(ranges >> 8), (uint8_t)ranges);
        /* The product has the eight marks side by side in its top byte. */
        all =
            all << 8 | (marks & ~word & POST_EACH_BYTE(0x80)) * UINT64_C(0x0002040810204081) >> 56;
    }
    return all >> (-size & 7);
}

int64_t post_span_ascii_end(const post_object *text, int64_t start, int64_t end) {
    return start + (int64_t)post_ascii_prefix(post_item_data(text) + start, (size_t)(end - start));
}

void post_span_copy(post_object *to, int64_t at, const post_object *from, int64_t start,
                    int64_t size) {
    post_move(post_item_data(to) + at, post_item_data(from) + start, (size_t)size);
}

void post_span_fill(post_object *to, int64_t at, int64_t size, int64_t byte) {
    memset(post_item_data(to) + at, (int)byte, (size_t)size);
}

void post_span_repeat(post_object *text, int64_t unit, int64_t size) {
    uint8_t *data = post_item_data(text);
    for (int64_t done = unit; done < size; done *= 2) {
        memcpy(data + done, data, (size_t)(done < size - done ? done : size - done));
    }
}
