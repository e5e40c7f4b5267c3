/* The rest of the C library that cpyext and plain extensions use, but for formatting. */
#include "post_platform.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

int post_errno;

void abort(void) { post_platform_exit(1); }
void exit(int status) { post_platform_exit(status); }

int atexit(void (*function)(void)) {
    (void)function;
    return 0;
}

char *getenv(const char *name) {
    (void)name;
    return NULL;
}

size_t strnlen(const char *text, size_t most) {
    const char *end = memchr(text, 0, most);
    return end == NULL ? most : (size_t)(end - text);
}

int strncmp(const char *left, const char *right, size_t most) {
    size_t size = strnlen(left, most);
    return memcmp(left, right, size + (size < most));
}

char *strrchr(const char *text, int byte) {
    const char *last = NULL;
    do {
        last = *text == (char)byte ? text : last;
    } while (*text++ != 0);
    return (char *)last;
}

char *strcpy(char *to, const char *from) { return memcpy(to, from, strlen(from) + 1); }

char *strncpy(char *to, const char *from, size_t size) {
    return memcpy(memset(to, 0, size), from, strnlen(from, size));
}

char *strcat(char *to, const char *from) {
    strcpy(to + strlen(to), from);
    return to;
}

char *strstr(const char *text, const char *part) {
    return memmem(text, strlen(text), part, strlen(part));
}

static size_t run_of(const char *text, const char *bytes, bool are_in) {
    size_t size = 0;
    while (text[size] != 0 && (strchr(bytes, text[size]) != NULL) == are_in) {
        size++;
    }
    return size;
}

size_t strspn(const char *text, const char *bytes) { return run_of(text, bytes, true); }
size_t strcspn(const char *text, const char *bytes) { return run_of(text, bytes, false); }

char *strpbrk(const char *text, const char *bytes) {
    text += strcspn(text, bytes);
    return *text == 0 ? NULL : (char *)text;
}

size_t wcsnlen(const wchar_t *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length] != 0) {
        length++;
    }
    return length;
}

size_t wcslen(const wchar_t *text) { return wcsnlen(text, SIZE_MAX); }

double frexp(double x, int *power) {
    *power = 0;
    if (x == 0 || !isfinite(x)) {
        return x;
    }
    int scale = fabs(x) < 0x1p-1022 ? 64 : 0;
    union {
        double value;
        uint64_t bits;
    } number = {scale == 0 ? x : x * 0x1p64};
    *power = (int)(number.bits >> 52 & 0x7FF) - 1022 - scale;
    number.bits = (number.bits & ~(UINT64_C(0x7FF) << 52)) | UINT64_C(1022) << 52;
    return number.value;
}

double modf(double x, double *whole) {
    *whole = trunc(x);
    return copysign(isinf(x) ? 0 : x - *whole, x);
}

double round(double x) { return fabs(x - trunc(x)) >= 0.5 ? trunc(x) + copysign(1, x) : trunc(x); }
