/* What the parts of the runtime for bare metal share. */
#ifndef POST_BARE_H
#define POST_BARE_H

#include <stddef.h>

void post_heap_start(void *region, size_t size);

#endif
