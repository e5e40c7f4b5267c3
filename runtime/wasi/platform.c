/* The platform layer for WASI. */
#include "post_platform.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The engine keeps calls on a stack of its own, which no program can see. A recursive call takes at
 * least 16 bytes of ours, so a small allowance here raises RecursionError before that one ends. */
enum { PAGE_SIZE = 4096, STACK_ALLOWANCE = 384 << 10 };

void *post_platform_map(size_t size) {
    void *memory;
    return posix_memalign(&memory, PAGE_SIZE, size) == 0 ? memset(memory, 0, size) : NULL;
}

void post_platform_unmap(void *memory, size_t size) {
    (void)size;
    free(memory);
}

/* WebAssembly's memory never shrinks. */
void post_platform_discard(void *memory, size_t size) {
    (void)memory;
    (void)size;
}

void post_platform_write_error(const char *text, size_t size) {
    for (ssize_t written; size > 0 && (written = write(STDERR_FILENO, text, size)) > 0;) {
        text += written;
        size -= (size_t)written;
    }
}

void post_platform_exit(int status) { exit(status); }

intptr_t post_platform_random(void *bytes, size_t size) {
    size_t most = size < 256 ? size : 256; /* getentropy's limit */
    return getentropy(bytes, most) < 0 ? -1 : (intptr_t)most;
}

void post_platform_ignore_broken_pipes(void) {}

uintptr_t post_platform_stack_end(void) {
    return (uintptr_t)__builtin_frame_address(0) - STACK_ALLOWANCE;
}

/* WASI has no working folder, so the C library keeps one, which starts as the root. */
__attribute__((constructor)) static void enter_working_folder(void) {
    const char *folder = getenv("PWD");
    if (folder != NULL) {
        (void)chdir(folder);
    }
}
