/* The platform layer for Linux. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "post_platform.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { USUAL_STACK_SIZE = 8 << 20, LARGEST_STACK_SIZE = 1 << 30 };

void *post_platform_map(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        return NULL;
    }
    if (size >= POST_HUGE_PAGE) {
        /* Only a hint: it saves page faults and misses in the TLB where the system allows it. */
        madvise(memory, size, MADV_HUGEPAGE);
    }
    return memory;
}

void post_platform_unmap(void *memory, size_t size) { munmap(memory, size); }

void post_platform_discard(void *memory, size_t size) {
    madvise(memory, size, MADV_DONTNEED);
    /* The system would fill the gap again, to make a huge page of what is left round it. */
    uintptr_t start = (uintptr_t)memory & -(uintptr_t)POST_HUGE_PAGE;
    uintptr_t end = (((uintptr_t)memory + size - 1) | (POST_HUGE_PAGE - 1)) + 1;
    madvise((void *)start, end - start, MADV_NOHUGEPAGE);
}

void post_platform_write_error(const char *text, size_t size) {
    while (size > 0) {
        ssize_t written = write(STDERR_FILENO, text, size);
        if (written <= 0) {
            return;
        }
        text += written;
        size -= (size_t)written;
    }
}

void post_platform_exit(int status) { exit(status); }

/* glibc has had a function for this call only since 2.25. */
intptr_t post_platform_random(void *bytes, size_t size) {
    return syscall(SYS_getrandom, bytes, size, 0);
}

void post_platform_ignore_broken_pipes(void) {
    struct sigaction ignore = {.sa_handler = SIG_IGN};
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);
}

uintptr_t post_platform_stack_end(void) {
    uintptr_t size = USUAL_STACK_SIZE;
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        size = limit.rlim_cur < LARGEST_STACK_SIZE ? limit.rlim_cur : LARGEST_STACK_SIZE;
    }
    /* Arguments and environment count against the limit; the program's name lies above both. */
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    uintptr_t top = getauxval(AT_EXECFN);
    if (top < frame || top - frame > size) {
        top = frame;
    }
    return top > size ? top - size : 0;
}
