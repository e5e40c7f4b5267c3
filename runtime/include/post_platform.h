/* What the core of the runtime needs from the operating system. */
#ifndef POST_PLATFORM_H
#define POST_PLATFORM_H

#include "post_core.h"

/* The command line; empty in a library. */
extern int post_argc;
extern char **post_argv;

enum { POST_HUGE_PAGE = 2 << 20 };

/* Whole pages of zeros, or null. */
void *post_platform_map(size_t size);
void post_platform_unmap(void *memory, size_t size);
/* The pages stay usable, but what they hold is no longer needed. */
void post_platform_discard(void *memory, size_t size);
void post_platform_write_error(const char *text, size_t size);
_Noreturn void post_platform_exit(int status);
/* How many of the bytes it made random; or -1, with errno set. */
intptr_t post_platform_random(void *bytes, size_t size);
/* Makes a write to a closed pipe an error, not the end of the process. */
void post_platform_ignore_broken_pipes(void);
/* The lowest address of the calling thread's stack. On Linux, only the main thread may ask. */
uintptr_t post_platform_stack_end(void);

/* Sets the calling thread's stack limit, leaving room above `stack_end` to raise. Until then, the
 * thread's recursion is not checked. */
void post_set_stack_end(uintptr_t stack_end);

/* Follows the threads that run the program's code, in a program whose big integers must be found on
 * their stacks. */
typedef struct post_stack_watcher {
    /* Round a call of the program's code, each with the same address in the caller's frame. */
    void (*enter)(const void *frame), (*leave)(const void *frame);
    /* Before the calling thread lets another run. */
    void (*pause)(void);
    /* In the child of a fork. */
    void (*forget_others)(void);
} post_stack_watcher;

extern const post_stack_watcher *post_watcher_of_stacks;

#endif
