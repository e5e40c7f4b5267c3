/* The platform layer for macOS. */
#include "post_platform.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void *post_platform_map(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void post_platform_unmap(void *memory, size_t size) { munmap(memory, size); }

void post_platform_discard(void *memory, size_t size) { madvise(memory, size, MADV_FREE); }

void post_platform_write_error(const char *text, size_t size) {
    for (ssize_t written; size > 0 && (written = write(STDERR_FILENO, text, size)) > 0;) {
        text += written;
        size -= (size_t)written;
    }
}

void post_platform_exit(int status) { exit(status); }

intptr_t post_platform_random(void *bytes, size_t size) {
    arc4random_buf(bytes, size);
    return (intptr_t)size;
}

void post_platform_ignore_broken_pipes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

uintptr_t post_platform_stack_end(void) {
    pthread_t self = pthread_self();
    return (uintptr_t)pthread_get_stackaddr_np(self) - pthread_get_stacksize_np(self);
}
