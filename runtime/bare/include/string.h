/* What the runtime uses of the C library's strings. */
#ifndef POST_BARE_STRING_H
#define POST_BARE_STRING_H

#include <stddef.h>

void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
void *memchr(const void *memory, int byte, size_t size);
void *memmem(const void *memory, size_t size, const void *part, size_t part_size);
size_t strlen(const char *text);
int strcmp(const char *left, const char *right);
char *strchr(const char *text, int byte);

#endif
