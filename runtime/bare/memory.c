/* Strings and memory, a byte at a time: flash is scarcer than cycles. */
#include <stdint.h>
#include <string.h>

void *memmove(void *to, const void *from, size_t size) {
    unsigned char *target = to;
    const unsigned char *source = from;
    if ((uintptr_t)to < (uintptr_t)from) {
        for (size_t at = 0; at < size; at++) {
            target[at] = source[at];
        }
    } else {
        while (size-- > 0) {
            target[size] = source[size];
        }
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t size) { return memmove(to, from, size); }

void *memset(void *to, int byte, size_t size) {
    while (size-- > 0) {
        ((unsigned char *)to)[size] = (unsigned char)byte;
    }
    return to;
}

int memcmp(const void *left, const void *right, size_t size) {
    for (const unsigned char *a = left, *b = right; size-- > 0; a++, b++) {
        if (*a != *b) {
            return *a - *b;
        }
    }
    return 0;
}

void *memchr(const void *memory, int byte, size_t size) {
    for (const unsigned char *at = memory; size-- > 0; at++) {
        if (*at == (unsigned char)byte) {
            return (void *)at;
        }
    }
    return NULL;
}

void *memmem(const void *memory, size_t size, const void *part, size_t part_size) {
    for (const char *at = memory; size >= part_size; at++, size--) {
        if (memcmp(at, part, part_size) == 0) {
            return (void *)at;
        }
    }
    return NULL;
}

size_t strlen(const char *text) {
    size_t size = 0;
    while (text[size] != '\0') {
        size++;
    }
    return size;
}

int strcmp(const char *left, const char *right) { return memcmp(left, right, strlen(left) + 1); }

char *strchr(const char *text, int byte) { return memchr(text, byte, strlen(text) + 1); }

/* The names that compilers for Arm call instead, by alignment. */
#ifdef __ARM_EABI__
#define ARM_NAMES(alignment)                                                                       \
    void __aeabi_memcpy##alignment(void *to, const void *from, size_t size) {                      \
        memmove(to, from, size);                                                                   \
    }                                                                                              \
    void __aeabi_memmove##alignment(void *to, const void *from, size_t size) {                     \
        memmove(to, from, size);                                                                   \
    }                                                                                              \
    void __aeabi_memset##alignment(void *to, size_t size, int byte) { memset(to, byte, size); }    \
    void __aeabi_memclr##alignment(void *to, size_t size) { memset(to, 0, size); }
ARM_NAMES()
ARM_NAMES(4)
ARM_NAMES(8)
#endif
