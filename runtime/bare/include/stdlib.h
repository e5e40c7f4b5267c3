/* What the runtime and extensions may use of the C library's utilities. */
#ifndef POST_BARE_STDLIB_H
#define POST_BARE_STDLIB_H

#include <stddef.h>

void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *memory, size_t size);
void free(void *memory);
char *getenv(const char *name);
/* Both trap, so what atexit is given never runs. */
_Noreturn void abort(void);
_Noreturn void exit(int status);
int atexit(void (*function)(void));
#define labs __builtin_labs
#define llabs __builtin_llabs
#define abs __builtin_abs

#endif
