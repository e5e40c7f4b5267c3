/* The table of big magnitudes, and its conservative collector. Nothing is counted when an `int` is
 * copied or dropped, so code that never makes a big one pays nothing for them. */
#include "roots.h"

#include "post_span.h"

/* In bytes of numbers made between collections. More are allowed as more memory must be searched.
 */
#ifdef POST_ALLOWANCE
enum { LEAST_ALLOWANCE = POST_ALLOWANCE, IS_FIXED = true };
#else
enum { LEAST_ALLOWANCE = 512 << 10, IS_FIXED = false };
#endif
enum { SEARCHED_PER_ALLOWED = 4, FIRST_CAPACITY = 64, MOST_ENTRIES = 1 << 30, RUN = 64 };

typedef struct entry {
    post_limb *limbs;
    uint32_t size;     /* if it is free, the index of the next that is, or the table's count */
    uint32_t capacity; /* zero if it is free */
} entry;

static struct {
    entry *entries;
    bool *marks; /* in the same block */
    size_t count, capacity, first_free;
    size_t made, allowance, searched; /* bytes */
} table = {.allowance = LEAST_ALLOWANCE};

static size_t table_bytes(size_t capacity) { return capacity * (sizeof(entry) + sizeof(bool)); }

static size_t bytes_of(entry own) { return sizeof own + own.capacity * sizeof(post_limb); }

post_big post_int_number(int64_t word, post_limb room[POST_WORD_LIMBS]) {
    uint64_t index = post_magnitude(word) - POST_FIRST_HANDLE;
    if (index < table.count && table.entries[index].capacity != 0) {
        return (post_big){table.entries[index].limbs, table.entries[index].size, 0, word < 0};
    }
    return post_big_of_word(room, post_magnitude(word), word < 0);
}

#define UNCHECKED __attribute__((no_sanitize("address")))
typedef uintptr_t __attribute__((may_alias)) any_word;
typedef uint32_t __attribute__((may_alias, vector_size(16), aligned(4))) halves;

/* Where a word has 32 bits a handle's halves may lie apart, and the low one is enough. */
UNCHECKED static void mark_words(const any_word *at, const any_word *end) {
    uintptr_t first = (uintptr_t)POST_FIRST_HANDLE, count = table.count;
    for (; at < end; at++) {
        if (POST_UNLIKELY(*at - first < count)) {
            table.marks[*at - first] = true;
        }
        if (POST_UNLIKELY(-*at - first < count)) {
            table.marks[-*at - first] = true;
        }
    }
}

/* All handles in the table have one high half, for which vector instructions can look. */
UNCHECKED static bool may_hold_handle(const any_word *run) {
    uint32_t high = POST_FIRST_HANDLE >> 32;
    halves found = {0};
    for (const halves *at = (const halves *)run; at < (const halves *)(run + RUN); at += 2) {
        found |= (halves)((at[0] == high) | (at[0] == ~high) | (at[1] == high) | (at[1] == ~high));
    }
    return (found[0] | found[1] | found[2] | found[3]) != 0;
}

void post_mark_handles(const void *start, size_t size) {
    const any_word *at = start, *end = at + size / sizeof *at;
    for (; sizeof *at == sizeof(int64_t) && end - at >= RUN; at += RUN) {
        if (may_hold_handle(at)) {
            mark_words(at, at + RUN);
        }
    }
    mark_words(at, end);
    table.searched += size;
}

/* Frees what is not marked, and returns the bytes of the rest. */
static size_t sweep(void) {
    size_t live = 0, end = table.count;
    table.first_free = end;
    for (size_t index = end; index-- > 0;) {
        entry *own = &table.entries[index];
        if (table.marks[index] && own->capacity != 0) {
            live += bytes_of(*own);
            continue;
        }
        post_big_free((post_big){.limbs = own->limbs, .capacity = own->capacity});
        *own = (entry){.size = (uint32_t)table.first_free};
        table.first_free = index;
        table.count -= live == 0;
    }
    return live;
}

POST_COLD static void collect(void) {
    post_zero(table.marks, table.count);
    table.searched = table.made = 0;
    post_mark_stacks();
    post_mark_heap();
    size_t earned = sweep() / 2 + table.searched / SEARCHED_PER_ALLOWED;
    table.allowance = IS_FIXED || earned < LEAST_ALLOWANCE ? LEAST_ALLOWANCE : earned;
}

POST_COLD static void grow(void) {
    size_t capacity = table.capacity == 0 ? FIRST_CAPACITY : 2 * table.capacity;
    if (capacity > MOST_ENTRIES || capacity > POST_BLOCK_MAX / table_bytes(1)) {
        post_out_of_memory();
    }
    entry *entries = post_alloc(table_bytes(capacity));
    if (table.capacity != 0) {
        post_move(entries, table.entries, table.count * sizeof *entries);
        post_free(table.entries, table_bytes(table.capacity));
    }
    table.entries = entries;
    table.marks = (bool *)(entries + capacity);
    table.capacity = capacity;
}

static size_t free_index(void) {
    size_t index = table.first_free;
    if (index < table.count) {
        table.first_free = table.entries[index].size;
        return index;
    }
    if (table.count == table.capacity) {
        grow();
    }
    table.first_free = table.count + 1;
    return table.count++;
}

int64_t post_int_adopt(post_big number) {
    if (post_big_failed(number)) {
        post_out_of_memory();
    }
    if (number.size <= POST_WORD_LIMBS) {
        uint64_t magnitude = post_big_bits_at(number, 0);
        int64_t word = (int64_t)(number.negative ? -magnitude : magnitude);
        if ((word < 0) == number.negative && !post_is_handle(word)) {
            post_big_free(number);
            return word;
        }
    }
    entry own = {number.limbs, (uint32_t)number.size, (uint32_t)number.capacity};
    if ((table.made += bytes_of(own)) > table.allowance && table.count != 0) {
        collect();
    }
    size_t index = free_index();
    table.entries[index] = own;
    int64_t handle = (int64_t)(POST_FIRST_HANDLE + index);
    return number.negative ? -handle : handle;
}

#ifdef POST_DEBUG
/* Just before the report of leaks. */
__attribute__((destructor(102))) static void free_table(void) {
    if (table.capacity != 0) {
        post_zero(table.marks, table.count);
        sweep();
        post_free(table.entries, table_bytes(table.capacity));
    }
}
#endif
