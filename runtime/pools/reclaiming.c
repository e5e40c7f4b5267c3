/* The pool in which freed blocks merge, take other sizes and go back to the system.
 *
 * A chunk has a bit for each grain, set while that is in a block, whether live or on some thread's
 * free list. Each time that a thread has freed its budget of bytes, it empties its lists into the
 * bits. So the fast paths know nothing of chunks, and any thread may free any block. */
#include "pools.h"

#if POST_POOLED

enum {
    /* No block crosses a segment's edge. It is whole pages on every system. */
    SEGMENT_SIZE = 64 << 10,
    GRAINS = SEGMENT_SIZE / POST_GRAIN,
    MOST_SEGMENTS = POST_CHUNK_SIZE / SEGMENT_SIZE,
    SIZE_CLASSES = POST_SMALL_MAX / POST_GRAIN + 4 * POST_CUT_MAX_LOG2,
    /* Free memory up to this, and a quarter of what is live, is not worth giving back. */
    SLACK = 4 << 20,
};

typedef struct segment {
    uint16_t taken;   /* grains */
    uint16_t longest; /* no run of free grains is longer; zero if it is not resident */
} segment;

/* It lies in the first grains of its own memory. */
typedef struct chunk {
    size_t count;
    size_t taken; /* grains, not counting its own */
    segment segments[MOST_SEGMENTS];
    uint64_t bits[MOST_SEGMENTS][GRAINS / 64];
} chunk;

enum { OWN_GRAINS = (sizeof(chunk) + POST_GRAIN - 1) / POST_GRAIN };

static chunk *first_chunks[8];

/* A position is a chunk's index times MOST_SEGMENTS, plus a segment's. */
static struct {
    chunk **chunks; /* in address order */
    size_t count, capacity;
    size_t cursors[SIZE_CLASSES]; /* no resident segment before this position has room */
    size_t newest;                /* the position that was last made resident */
    size_t unopened;              /* every segment before this position is resident */
    size_t live, resident, idle;  /* bytes; an idle segment is resident and empty */
    size_t settled;               /* what was live when a thread last emptied its lists */
    bool is_locked;
} pool = {.chunks = first_chunks, .capacity = sizeof first_chunks / sizeof *first_chunks};

/* What the thread's budget last was. */
static POST_PER_THREAD size_t period;

static void lock(void) {
    while (__atomic_test_and_set(&pool.is_locked, __ATOMIC_ACQUIRE)) {
    }
}

static void unlock(void) { __atomic_clear(&pool.is_locked, __ATOMIC_RELEASE); }

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static bool is_resident(segment part) { return part.taken != 0 || part.longest != 0; }

static void flip_bits(uint64_t *bits, size_t start, size_t count) {
    for (bits += start / 64, start %= 64; count != 0; start = 0) {
        size_t here = least(count, 64 - start);
        *bits++ ^= UINT64_MAX >> (64 - here) << start;
        count -= here;
    }
}

/* The first grain from `start` whose bit is `wanted`, or `end` if none is before that. */
static size_t find_bit(const uint64_t *bits, size_t start, size_t end, bool wanted) {
    for (; start < end; start = (start | 63) + 1) {
        uint64_t word = (wanted ? bits[start / 64] : ~bits[start / 64]) >> start % 64;
        if (word != 0) {
            return least(start + (size_t)__builtin_ctzll(word), end);
        }
    }
    return end;
}

static void forget_positions(void) {
    memset(pool.cursors, 0, sizeof pool.cursors);
    pool.newest = pool.unopened = 0;
}

static bool add_chunk(void) {
    if (pool.count == pool.capacity) {
        size_t size = pool.capacity * sizeof *pool.chunks;
        chunk **larger = post_platform_map(64 * size);
        if (larger == NULL) {
            return false;
        }
        memcpy(larger, pool.chunks, size);
        if (pool.chunks != first_chunks) {
            post_platform_unmap(pool.chunks, size);
        }
        pool.chunks = larger;
        pool.capacity *= 64;
    }
    size_t size = pool.count == 0 ? POST_FIRST_CHUNK_SIZE : POST_CHUNK_SIZE;
    chunk *fresh = post_map_heap(size);
    if (fresh == NULL) {
        return false;
    }
    fresh->count = size / SEGMENT_SIZE;
    fresh->segments[0] = (segment){OWN_GRAINS, GRAINS - OWN_GRAINS};
    flip_bits(fresh->bits[0], 0, OWN_GRAINS);
    pool.resident += SEGMENT_SIZE;
    size_t index = pool.count++;
    for (; index > 0 && (uintptr_t)pool.chunks[index - 1] > (uintptr_t)fresh; index--) {
        pool.chunks[index] = pool.chunks[index - 1];
    }
    pool.chunks[index] = fresh;
    forget_positions();
    return true;
}

static segment *segment_at(size_t position) {
    return &pool.chunks[position / MOST_SEGMENTS]->segments[position % MOST_SEGMENTS];
}

/* Fills an empty list, in address order, from one segment. Returns the bytes that it took. */
static size_t cut(void **list, size_t size, size_t position) {
    chunk *home = pool.chunks[position / MOST_SEGMENTS];
    segment *part = segment_at(position);
    size_t grains = size / POST_GRAIN, taken = 0, longest = 0;
    if (part->longest < grains) {
        return 0;
    }
    uint64_t *bits = home->bits[position % MOST_SEGMENTS];
    char *base = (char *)home + position % MOST_SEGMENTS * SEGMENT_SIZE;
    size_t wanted = size < POST_BATCH_SIZE ? POST_BATCH_SIZE / size * grains : grains;
    void *link = list;
    for (size_t start, end = 0; taken < wanted;) {
        if ((start = find_bit(bits, end, GRAINS, false)) == GRAINS) {
            part->longest = (uint16_t)longest;
            break;
        }
        end = find_bit(bits, start, least(start + wanted - taken, GRAINS), true);
        size_t next = start;
        for (; next + grains <= end; next += grains) {
            void *block = base + next * POST_GRAIN;
            memcpy(link, &block, sizeof block);
            link = block;
        }
        flip_bits(bits, start, next - start);
        taken += next - start;
        longest = end - next > longest ? end - next : longest;
    }
    memset(link, 0, sizeof(void *));
    pool.idle -= part->taken == 0 ? SEGMENT_SIZE : 0;
    part->taken += taken;
    /* A segment whose longest run is all of it counts as empty, and may be discarded. */
    part->longest = (uint16_t)least(part->longest, GRAINS - part->taken);
    home->taken += taken;
    pool.live += taken * POST_GRAIN;
    return taken * POST_GRAIN;
}

static size_t cut_from_resident(void **list, size_t size) {
    size_t index = size <= POST_SMALL_MAX ? size / POST_GRAIN
                                          : POST_SMALL_MAX / POST_GRAIN + post_large_class(size);
    size_t *cursor = &pool.cursors[index], end = pool.count * MOST_SEGMENTS;
    for (; *cursor < end; ++*cursor) {
        size_t taken = cut(list, size, *cursor);
        if (taken != 0) {
            return taken;
        }
    }
    return end == 0 ? 0 : cut(list, size, pool.newest);
}

static bool open_segment(void) {
    do {
        for (; pool.unopened < pool.count * MOST_SEGMENTS; pool.unopened++) {
            size_t count = pool.chunks[pool.unopened / MOST_SEGMENTS]->count;
            if (pool.unopened % MOST_SEGMENTS < count && !is_resident(*segment_at(pool.unopened))) {
                segment_at(pool.newest = pool.unopened)->longest = GRAINS;
                pool.resident += SEGMENT_SIZE;
                pool.idle += SEGMENT_SIZE;
                return true;
            }
        }
        post_unmap_free_blocks();
    } while (add_chunk());
    return false;
}

/* Frees adjacent blocks of one chunk, and returns the position of the first. */
static size_t give_back(uintptr_t start, size_t size) {
    size_t index = 0;
    for (size_t left = pool.count; left > 1; left -= left / 2) {
        index += (uintptr_t)pool.chunks[index + left / 2] <= start ? left / 2 : 0;
    }
    chunk *home = pool.chunks[index];
    size_t grain = (start - (uintptr_t)home) / POST_GRAIN;
    home->taken -= size / POST_GRAIN;
    pool.live -= size;
    for (size_t left = size / POST_GRAIN, here; left != 0; left -= here, grain += here) {
        here = least(left, GRAINS - grain % GRAINS);
        flip_bits(home->bits[grain / GRAINS], grain % GRAINS, here);
        segment *part = &home->segments[grain / GRAINS];
        part->taken -= here;
        part->longest = GRAINS - part->taken;
        pool.idle += part->taken == 0 ? SEGMENT_SIZE : 0;
    }
    return index * MOST_SEGMENTS + (start - (uintptr_t)home) / SEGMENT_SIZE;
}

static void empty_lists(void) {
    size_t first = SIZE_MAX;
    for (size_t size = POST_GRAIN; size <= POST_CUT_MAX; size = post_block_size(size + 1)) {
        for (void **list = post_free_list(size); *list != NULL;) {
            /* Neighbours in a list are often neighbours in memory. A chunk's own grains keep such a
             * run within one chunk. */
            uintptr_t start = (uintptr_t)post_pop_block(list), end = start + size;
            while ((uintptr_t)*list == end || (uintptr_t)*list + size == start) {
                uintptr_t block = (uintptr_t)post_pop_block(list);
                start = least(start, block);
                end += block == end ? size : 0;
            }
            first = least(first, give_back(start, end - start));
        }
    }
    for (size_t index = 0; index < SIZE_CLASSES; index++) {
        pool.cursors[index] = least(pool.cursors[index], first);
    }
}

static void discard_idle_segments(chunk *home, size_t kept) {
    for (size_t end = home->count; end > 0 && pool.idle > kept; end--) {
        size_t start = end;
        /* The first segment is never empty. */
        while (home->segments[start - 1].longest == GRAINS && pool.idle > kept) {
            home->segments[--start].longest = 0;
            pool.idle -= SEGMENT_SIZE;
            pool.resident -= SEGMENT_SIZE;
        }
        if (start < end && home->taken != 0) {
            post_platform_discard((char *)home + start * SEGMENT_SIZE,
                                  (end - start) * SEGMENT_SIZE);
        }
        end = start;
    }
}

/* Gives idle segments to the system until `kept` bytes of them are left. */
static void trim(size_t kept) {
    post_unmap_free_blocks();
    for (size_t index = pool.count; index-- > 0 && pool.idle > kept;) {
        chunk *home = pool.chunks[index];
        discard_idle_segments(home, home->taken == 0 ? 0 : kept);
        if (home->taken == 0) {
            post_unmap_heap(home, home->count * SEGMENT_SIZE);
            pool.resident -= SEGMENT_SIZE;
            memmove(pool.chunks + index, pool.chunks + index + 1,
                    (--pool.count - index) * sizeof home);
        }
    }
    forget_positions();
}

static void settle(void) {
    size_t before = pool.live;
    empty_lists();
    __atomic_fetch_sub(&post_bytes_in_use, before - pool.live, __ATOMIC_RELAXED);
    size_t slack = SLACK + pool.live / 4;
    if (pool.idle > slack) {
        trim(slack / 2);
    }
    /* When much is freed in no order, the last few blocks would pin a segment each. */
    bool is_scattered = pool.resident - pool.idle > pool.live + pool.live / 4 + slack;
    bool is_shrinking = pool.live + period / 8 < pool.settled || before - pool.live > SLACK / 2;
    pool.settled = pool.live;
    period = is_scattered && is_shrinking ? POST_BATCH_SIZE
             : period == 0                ? slack
                                          : least(4 * period, slack);
    post_current()->free_budget = (intptr_t)period;
}

void post_pool_settle(void) {
    lock();
    settle();
    unlock();
}

void post_pool_trim(void) {
    lock();
    settle();
    trim(0);
    unlock();
}

bool post_pool_refill(void **list, size_t size) {
    lock();
    size_t taken = cut_from_resident(list, size);
    size_t freed = period - (size_t)post_current()->free_budget;
    if (taken == 0 && freed > 4 * SEGMENT_SIZE + pool.resident / 16) {
        settle();
        taken = cut_from_resident(list, size);
    }
    if (taken == 0 && open_segment()) {
        taken = cut(list, size, pool.newest);
    } else if (taken == 0) {
        settle();
        taken = cut_from_resident(list, size);
    }
    unlock();
    __atomic_fetch_add(&post_bytes_in_use, taken, __ATOMIC_RELAXED);
    return taken != 0;
}

#endif
