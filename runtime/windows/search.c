/* The search for bytes that Windows's C library lacks: Knuth, Morris and Pratt's, in linear time.
 */
#include "post_memory.h"

void *memmem(const void *memory, size_t size, const void *wanted, size_t part_size) {
    const uint8_t *text = memory, *part = wanted;
    if (part_size == 0 || part_size > size) {
        return part_size == 0 ? (void *)text : NULL;
    }
    /* For each length of match, how much of it still matches after a shift. */
    size_t *kept = post_alloc((part_size + 1) * sizeof *kept), matched = 0, at;
    kept[1] = 0;
    for (at = 1; at < part_size; kept[++at] = matched) {
        while (matched > 0 && part[at] != part[matched]) {
            matched = kept[matched];
        }
        matched += part[at] == part[matched];
    }
    for (at = matched = 0; at < size && matched < part_size; at++) {
        while (matched > 0 && text[at] != part[matched]) {
            matched = kept[matched];
        }
        matched += text[at] == part[matched];
    }
    post_free(kept, (part_size + 1) * sizeof *kept);
    return matched == part_size ? (void *)(text + at - part_size) : NULL;
}
