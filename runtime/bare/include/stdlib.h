/* What the runtime uses of the C library's utilities. */
#ifndef POST_BARE_STDLIB_H
#define POST_BARE_STDLIB_H

#include <stddef.h>

void *malloc(size_t size);
void free(void *memory);
#define abs __builtin_abs

#endif
