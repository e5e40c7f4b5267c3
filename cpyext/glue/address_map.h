/* A hash table from addresses, which are never zero, with linear probing. */
#ifndef POST_ADDRESS_MAP_H
#define POST_ADDRESS_MAP_H

#include "post_memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uintptr_t key, partner;
    post_object *proxy;
} address_entry;

typedef struct {
    address_entry *entries;
    size_t capacity, count;
} address_map;

static inline size_t address_home(const address_map *map, uintptr_t key) {
    return (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (map->capacity - 1);
}

/* The key's entry, or the empty one where it would go. */
static inline address_entry *address_slot(const address_map *map, uintptr_t key) {
    size_t index = address_home(map, key);
    while (map->entries[index].key != 0 && map->entries[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->entries[index];
}

/* All zero if the key is missing. */
static inline address_entry address_find(const address_map *map, uintptr_t key) {
    return map->count == 0 ? (address_entry){0} : *address_slot(map, key);
}

/* A build that counts its blocks would take a table for a leak. The others need not link malloc. */
static inline address_entry *address_table(size_t capacity) {
    size_t size = capacity * sizeof(address_entry);
    void *entries = POST_POOLED ? post_try_alloc(size) : malloc(size);
    if (entries == NULL) {
        post_out_of_memory();
    }
    return memset(entries, 0, size);
}

static inline void address_free(address_map map) {
    if (map.entries != NULL) {
        POST_POOLED ? post_free(map.entries, map.capacity * sizeof(address_entry))
                    : free(map.entries);
    }
}

/* The key is missing. */
static inline void address_add(address_map *map, address_entry entry) {
    if (2 * ++map->count > map->capacity) {
        address_map old = *map;
        map->capacity = old.capacity == 0 ? 16 : 2 * old.capacity;
        map->entries = address_table(map->capacity);
        for (size_t index = 0; index < old.capacity; index++) {
            if (old.entries[index].key != 0) {
                *address_slot(map, old.entries[index].key) = old.entries[index];
            }
        }
        address_free(old);
    }
    *address_slot(map, entry.key) = entry;
}

/* Returns the entry as `address_find` does. Those after it move back, so that none is cut off. */
static inline address_entry address_remove(address_map *map, uintptr_t key) {
    address_entry removed = address_find(map, key);
    if (removed.key == 0) {
        return removed;
    }
    size_t mask = map->capacity - 1, gap = (size_t)(address_slot(map, key) - map->entries);
    for (size_t next = (gap + 1) & mask; map->entries[next].key != 0; next = (next + 1) & mask) {
        if (((next - address_home(map, map->entries[next].key)) & mask) >= ((next - gap) & mask)) {
            map->entries[gap] = map->entries[next];
            gap = next;
        }
    }
    map->entries[gap] = (address_entry){0};
    map->count--;
    return removed;
}

#endif
