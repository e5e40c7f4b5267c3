/* Preloaded, this refuses one request for memory. FAILING_REQUEST is its number, from 1; with 0,
 * none is refused, and their count is the last line of standard error. */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static long requests, failing = -1;

/* The loader makes its own requests before this. */
__attribute__((constructor)) static void start(void) {
    failing = atol(getenv("FAILING_REQUEST"));
    requests = 0;
}

__attribute__((destructor)) static void report(void) {
    if (failing == 0) {
        fprintf(stderr, "\n%ld\n", requests);
    }
}

static bool refuses(void) {
    if (++requests != failing) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) { return refuses() ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return refuses() ? NULL : __libc_calloc(count, size); }
void *realloc(void *memory, size_t size) { return refuses() ? NULL : __libc_realloc(memory, size); }
