/* Between the table of handles and the places where they may be. */
#ifndef POST_ROOTS_H
#define POST_ROOTS_H

#define POST_HAS_HANDLES
#include "post_int.h"

/* Keeps the number of each handle in this memory. */
void post_mark_handles(const void *start, size_t size);
/* Each does that for all the memory of its kind. Variables count as heap. */
void post_mark_heap(void);
void post_mark_stacks(void);

#endif
