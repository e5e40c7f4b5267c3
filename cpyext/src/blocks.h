/* The blocks behind PyMem_Malloc, for the few callers that cannot afford a call. */
#ifndef CPY_BLOCKS_H
#define CPY_BLOCKS_H

#include "internal.h"

#include "post_collector.h"

/* What comes before each block. The runtime's count of live blocks cannot leave out types, interned
 * names and what a module's init function keeps in C variables. So with POST_DEBUG these blocks are
 * counted apart, each under a mark that says whether it should be gone at exit. */
typedef union {
    struct {
        size_t size; /* the header's included, and the lead's */
        /* The bytes before the header of an object that the collector may track: its links, and
         * before those a managed dict and weak references. */
        uint8_t lead;
        bool counted, finalized;
    };
    char alignment[POST_GRAIN];
} block_header;

static inline block_header *header_of(void *memory) { return (block_header *)memory - 1; }

static inline void cpy_untrack(block_header *header) {
    post_links *links = post_links_of(header);
    if (links->next != NULL) {
        post_unlink(links);
        *links = (post_links){0};
    }
}

/* These two are for blocks with no lead. */
#ifdef POST_DEBUG

void *cpy_allocate(size_t size);
void cpy_release(void *memory);

#else

POST_INLINE void *cpy_allocate(size_t size) {
    block_header *header =
        POST_LIKELY(size <= POST_SMALL_MAX - sizeof *header) ? post_alloc(size + sizeof *header)
        : size > POST_BLOCK_MAX - sizeof *header ? NULL
                                                 : post_try_alloc(size + sizeof *header);
    if (header == NULL) {
        return NULL;
    }
    *header = (block_header){.size = size + sizeof *header};
    return header + 1;
}

POST_INLINE void cpy_release(void *memory) {
    post_free(header_of(memory), header_of(memory)->size);
}

#endif

/* For an object that the collector may come to track. Only its links are cleared. */
POST_INLINE void *cpy_allocate_linked(size_t size) {
    char *block = cpy_allocate(POST_GRAIN + size);
    if (block == NULL) {
        return NULL;
    }
    block_header *header = header_of(block + POST_GRAIN);
    *header = (block_header){
        .size = 2 * POST_GRAIN + size, .lead = POST_GRAIN, .counted = header_of(block)->counted};
    *post_links_of(header) = (post_links){0};
    return header + 1;
}

/* It is not tracked. The header moves to the start of the block, where it was made. */
POST_INLINE void cpy_release_linked(void *memory) {
    block_header *header = header_of(memory),
                 *first = (block_header *)((char *)header - header->lead);
    first->size = header->size;
    first->counted = header->counted;
    cpy_release(first + 1);
}

#endif
