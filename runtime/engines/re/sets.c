/* Sets of characters, with their categories and cases. */
#include "syntax.h"

#include "post_unicode.h"

enum { LAST_CASED = 0x1E943, LAST_POINT = 0x10FFFF };

bool post_re_is_word(uint32_t point, bool is_unicode) {
    if (point < 0x80) {
        return (point | 0x20) - 'a' < 26 || point - '0' < 10 || point == '_';
    }
    return is_unicode && (post_unicode_is_alpha(point) || post_unicode_is_numeric(point));
}

uint32_t post_re_lower(uint32_t point, folding how) {
    if (point < 0x80 || how != FOLD_UNICODE) {
        return how != FOLD_NONE && point - 'A' < 26 ? point | 0x20 : point;
    }
    uint32_t mapped[POST_CASE_MAX];
    post_unicode_to_lower(point, mapped);
    return mapped[0];
}

/* One character for all those that match each other when case is ignored. */
static uint32_t case_key(uint32_t point, folding how) {
    uint32_t lower = post_re_lower(point, how), mapped[POST_CASE_MAX];
    if (lower < 0x80 || how != FOLD_UNICODE) {
        return lower;
    }
    if (post_unicode_to_upper(lower, mapped) == 1) {
        return post_re_lower(mapped[0], how);
    }
    /* These share a capital of several characters. */
    return lower == 0x1FD3 ? 0x390 : lower == 0x1FE3 ? 0x3B0 : lower == 0xFB05 ? 0xFB06 : lower;
}

static folding folding_of(uint32_t flags) {
    return !(flags & IGNORE_CASE) ? FOLD_NONE : flags & UNICODE ? FOLD_UNICODE : FOLD_ASCII;
}

static uint32_t categories_of(uint32_t point, bool is_unicode) {
    bool is_digit = point < 0x80 ? point - '0' < 10 : is_unicode && post_unicode_is_decimal(point);
    bool is_space = is_unicode ? post_unicode_is_space(point) : point == ' ' || point - '\t' < 5;
    return (is_digit ? DIGIT : NO_DIGIT) | (is_space ? SPACE : NO_SPACE) |
           (post_re_is_word(point, is_unicode) ? WORD : NO_WORD);
}

static size_t pair_count(const set *members) { return (members->size - WORDS_OF(set)) / 2; }

static bool is_listed(const set *members, uint32_t point) {
    const uint32_t *pairs = (const uint32_t *)(members + 1);
    size_t low = 0, high = pair_count(members);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (point < pairs[2 * middle]) {
            high = middle;
        } else if (point > pairs[2 * middle + 1]) {
            low = middle + 1;
        } else {
            return true;
        }
    }
    return false;
}

bool post_re_set_has(const set *members, uint32_t point) {
    bool is_found = is_listed(members, case_key(point, folding_of(members->flags))) ||
                    (members->categories != 0 &&
                     (categories_of(point, members->flags & UNICODE) & members->categories) != 0);
    return is_found != members->is_negated;
}

uint32_t post_re_begin_set(words *sets) {
    uint32_t start = word_count(sets);
    post_zero(post_writer_extend(sets, sizeof(set)), sizeof(set));
    return start;
}

void post_re_add_range(words *sets, uint32_t first, uint32_t last) {
    add_word(sets, first);
    add_word(sets, last);
}

/* By Shell's method, and joining those that touch. Returns how many are left. */
static size_t sort_pairs(uint32_t (*pairs)[2], size_t count) {
    for (size_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (size_t next = gap; next < count; next++) {
            uint32_t first = pairs[next][0], last = pairs[next][1];
            size_t at = next;
            for (; at >= gap && pairs[at - gap][0] > first; at -= gap) {
                memcpy(pairs[at], pairs[at - gap], sizeof *pairs);
            }
            pairs[at][0] = first;
            pairs[at][1] = last;
        }
    }
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        if (kept == 0 || pairs[at][0] > pairs[kept - 1][1] + 1) {
            memmove(pairs[kept++], pairs[at], sizeof *pairs);
        } else if (pairs[at][1] > pairs[kept - 1][1]) {
            pairs[kept - 1][1] = pairs[at][1];
        }
    }
    return kept;
}

static void add_case_keys(words *sets, uint32_t first_pair, folding how) {
    for (uint32_t at = first_pair, end = word_count(sets); at < end; at += 2) {
        uint32_t last = *word_at(sets, at + 1), limit = how == FOLD_ASCII ? 'Z' : LAST_CASED;
        for (uint32_t point = *word_at(sets, at); point <= last && point <= limit; point++) {
            uint32_t key = case_key(point, how);
            if (key != point) {
                post_re_add_range(sets, key, key);
            }
        }
    }
}

/* Whether it has all that is past ASCII, or none of that. */
static bool is_uniform_past_ascii(const set *members) {
    const uint32_t *end = (const uint32_t *)members + members->size;
    if (members->flags & UNICODE && (members->categories != 0 || members->flags & IGNORE_CASE)) {
        return false;
    }
    return pair_count(members) == 0 || end[-1] < 0x80 || (end[-2] <= 0x80 && end[-1] == LAST_POINT);
}

void post_re_finish_set(words *sets, uint32_t start, bool is_text, uint32_t flags) {
    uint32_t first_pair = start + WORDS_OF(set);
    if (flags & IGNORE_CASE) {
        add_case_keys(sets, first_pair, folding_of(flags));
    }
    size_t count =
        sort_pairs((uint32_t (*)[2])word_at(sets, first_pair), (word_count(sets) - first_pair) / 2);
    sets->size = (first_pair + 2 * count) * sizeof(uint32_t);
    set *members = (set *)word_at(sets, start);
    members->size = word_count(sets) - start;
    members->flags = flags;
    members->needs_search = is_text && !is_uniform_past_ascii(members);
    for (uint32_t byte = 0; byte < 256; byte++) {
        members->has[byte] =
            (byte < 0x80 || !members->needs_search) && post_re_set_has(members, byte);
    }
}
