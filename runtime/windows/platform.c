/* The platform layer for Windows. */
#include "system.h"

#include "post_descriptor.h"
#include "post_platform.h"

#include <stdlib.h>

/* RtlGenRandom. */
__declspec(dllimport) BOOLEAN NTAPI SystemFunction036(PVOID bytes, ULONG size);

void *post_platform_map(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void post_platform_unmap(void *memory, size_t size) {
    (void)size;
    VirtualFree(memory, 0, MEM_RELEASE);
}

/* Unlocking pages that are not locked takes them out of the working set. */
void post_platform_discard(void *memory, size_t size) {
    VirtualAlloc(memory, size, MEM_RESET, PAGE_READWRITE);
    VirtualUnlock(memory, size);
}

void post_platform_write_error(const char *text, size_t size) {
    for (int64_t written; size > 0 && (written = post_descriptor_write(2, text, size)) > 0;) {
        text += written;
        size -= (size_t)written;
    }
}

void post_platform_exit(int status) { exit(status); }

intptr_t post_platform_random(void *bytes, size_t size) {
    ULONG most = size < INT32_MAX ? (ULONG)size : INT32_MAX;
    return SystemFunction036(bytes, most) ? (intptr_t)most : (errno = EIO, -1);
}

void post_platform_ignore_broken_pipes(void) {}

uintptr_t post_platform_stack_end(void) {
    MEMORY_BASIC_INFORMATION stack;
    VirtualQuery(__builtin_frame_address(0), &stack, sizeof stack);
    return (uintptr_t)stack.AllocationBase;
}
