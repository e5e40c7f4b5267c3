/* Files and devices in memory. */
#include "linux.h"

#include <sys/mman.h>

static void *memory_at(int64_t address) { return (void *)(uintptr_t)address; }

static int64_t address_of(void *memory) {
    return memory == MAP_FAILED ? -errno : (int64_t)(uintptr_t)memory;
}

int64_t post_linux_page_size(void) { return sysconf(_SC_PAGESIZE); }

int64_t post_linux_mmap(int64_t size, int64_t protection, int64_t flags, int64_t descriptor,
                        int64_t offset) {
    if ((uint64_t)size > POST_BLOCK_MAX) {
        return -ENOMEM;
    }
    return address_of(
        mmap(NULL, (size_t)size, (int)protection, (int)flags, (int)descriptor, offset));
}

int64_t post_linux_mremap(int64_t address, int64_t size, int64_t new_size) {
    if ((uint64_t)new_size > POST_BLOCK_MAX) {
        return -ENOMEM;
    }
    return address_of(mremap(memory_at(address), (size_t)size, (size_t)new_size, MREMAP_MAYMOVE));
}

void post_linux_munmap(int64_t address, int64_t size) { munmap(memory_at(address), (size_t)size); }

int64_t post_linux_msync(int64_t address, int64_t size) {
    return post_outcome(msync(memory_at(address), (size_t)size, MS_SYNC));
}

int64_t post_linux_madvise(int64_t address, int64_t size, int64_t advice) {
    return post_outcome(madvise(memory_at(address), (size_t)size, (int)advice));
}

/* A device's register must be read or written whole, and once. */
static void copy(void *to, const void *from, size_t size) {
    bool is_aligned = size != 0 && ((uintptr_t)to | (uintptr_t)from) % size == 0;
    if (is_aligned && size == sizeof(uint16_t)) {
        *(volatile uint16_t *)to = *(const volatile uint16_t *)from;
    } else if (is_aligned && size == sizeof(uint32_t)) {
        *(volatile uint32_t *)to = *(const volatile uint32_t *)from;
    } else if (is_aligned && size == sizeof(uint64_t)) {
        *(volatile uint64_t *)to = *(const volatile uint64_t *)from;
    } else {
        memmove(to, from, size);
    }
}

void post_linux_load(post_object *bytes, int64_t address) {
    copy(post_bytes_data(bytes), memory_at(address), size_of(bytes));
}

void post_linux_store(int64_t address, const post_object *bytes) {
    copy(memory_at(address), post_bytes_data(bytes), size_of(bytes));
}

int64_t post_linux_search(int64_t address, int64_t size, const post_object *bytes, bool is_last) {
    const char *start = memory_at(address), *sought = post_bytes_text(bytes);
    if (!is_last) {
        const char *found = memmem(start, (size_t)size, sought, size_of(bytes));
        return found == NULL ? -1 : found - start;
    }
    int64_t at = size - post_bytes_size(bytes);
    while (at >= 0 && memcmp(start + at, sought, size_of(bytes)) != 0) {
        at--;
    }
    return at < 0 ? -1 : at;
}
