/* Look-ups in the Unicode tables. Each has its own, so the linker keeps only those in use. */
#include "post_unicode.h"

/* `edges` holds the low 16 bits of each code point at which the answer changes, starting from
 * false. Those of plane p are at [planes[p], planes[p + 1]). */
typedef struct property {
    uint32_t latin1[8];
    uint16_t planes[18];
    const uint16_t *edges;
} property;

/* Every `step`-th code point from `first` to `first + span` moves by `delta`. */
typedef struct case_run {
    uint32_t first;
    uint16_t span, step;
    int32_t delta;
} case_run;

typedef struct case_expansion {
    uint16_t point, result[POST_CASE_MAX];
} case_expansion;

typedef struct case_mapping {
    const case_run *runs;
    const case_expansion *expansions;
    size_t run_count, expansion_count;
} case_mapping;

#include "post_unicode_tables.h"

static size_t edges_up_to(const property *table, uint32_t point) {
    size_t low = table->planes[point >> 16], high = table->planes[(point >> 16) + 1];
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (table->edges[middle] <= (uint16_t)point) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool has(const property *table, uint32_t point) {
    if (point < 256) {
        return table->latin1[point / 32] >> (point % 32) & 1;
    }
    return point <= 0x10FFFF && edges_up_to(table, point) % 2 == 1;
}

bool post_unicode_is_alpha(uint32_t point) { return has(&alpha_property, point); }
bool post_unicode_is_decimal(uint32_t point) { return has(&decimal_property, point); }
bool post_unicode_is_digit(uint32_t point) { return has(&digit_property, point); }
bool post_unicode_is_numeric(uint32_t point) { return has(&numeric_property, point); }
bool post_unicode_is_lower(uint32_t point) { return has(&lower_property, point); }
bool post_unicode_is_upper(uint32_t point) { return has(&upper_property, point); }
bool post_unicode_is_title(uint32_t point) { return has(&title_property, point); }
bool post_unicode_is_space(uint32_t point) { return has(&space_property, point); }
bool post_unicode_is_printable(uint32_t point) { return has(&printable_property, point); }
bool post_unicode_is_identifier_start(uint32_t point) {
    return has(&identifier_start_property, point);
}
bool post_unicode_is_identifier_part(uint32_t point) {
    return has(&identifier_part_property, point);
}
bool post_unicode_is_case_ignorable(uint32_t point) { return has(&case_ignorable_property, point); }

bool post_unicode_is_cased(uint32_t point) {
    return post_unicode_is_lower(point) || post_unicode_is_upper(point) ||
           post_unicode_is_title(point);
}

int32_t post_unicode_decimal_value(uint32_t point) {
    if (!post_unicode_is_decimal(point)) {
        return -1;
    }
    /* Unicode keeps decimal digits in unbroken runs from zero to nine. */
    return ((uint16_t)point - decimal_edges[edges_up_to(&decimal_property, point) - 1]) % 10;
}

static size_t expand(const case_mapping *table, uint32_t point, uint32_t *result) {
    size_t low = 0, high = table->expansion_count, length = 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const case_expansion *entry = &table->expansions[middle];
        if (entry->point < point) {
            low = middle + 1;
        } else if (entry->point > point) {
            high = middle;
        } else {
            for (; length < POST_CASE_MAX && entry->result[length] != 0; length++) {
                result[length] = entry->result[length];
            }
            break;
        }
    }
    return length;
}

static size_t map_case(const case_mapping *table, uint32_t point, uint32_t *result) {
    size_t length = expand(table, point, result);
    if (length != 0) {
        return length;
    }
    size_t low = 0, high = table->run_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (table->runs[middle].first <= point) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const case_run *run = &table->runs[low];
    uint32_t distance = point - run->first;
    bool in_run = distance <= run->span && distance % run->step == 0;
    result[0] = in_run ? point + (uint32_t)run->delta : point;
    return 1;
}

size_t post_unicode_to_lower(uint32_t point, uint32_t result[POST_CASE_MAX]) {
    return map_case(&lower_mapping, point, result);
}

size_t post_unicode_to_upper(uint32_t point, uint32_t result[POST_CASE_MAX]) {
    return map_case(&upper_mapping, point, result);
}

size_t post_unicode_to_title(uint32_t point, uint32_t result[POST_CASE_MAX]) {
    return map_case(&title_mapping, point, result);
}

size_t post_unicode_to_fold(uint32_t point, uint32_t result[POST_CASE_MAX]) {
    return map_case(&fold_mapping, point, result);
}
