/* C's memory, which may be a device's, may not be aligned, and may be read as any type. */
#include "post_ctypes.h"

#include "post_memory.h"

#include <string.h>

typedef volatile uint16_t __attribute__((may_alias)) any16;
typedef volatile uint32_t __attribute__((may_alias)) any32;
typedef volatile uint64_t __attribute__((may_alias)) any64;

static void *at(int64_t address) { return (void *)(uintptr_t)address; }

/* Where a number's byte lies, counted from the least significant. */
static volatile uint8_t *byte_at(int64_t address, size_t size, size_t byte) {
    size_t offset = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? size - 1 - byte : byte;
    return (volatile uint8_t *)at(address) + offset;
}

/* The size, or 1 for a number that must be taken a byte at a time. */
static size_t access_size(int64_t address, size_t size) {
    return ((uintptr_t)address & (size - 1)) == 0 ? size : 1;
}

uint64_t post_c_load(int64_t address, int64_t size) {
    switch (access_size(address, (size_t)size)) {
    case 2:
        return *(any16 *)at(address);
    case 4:
        return *(any32 *)at(address);
    case 8:
        return *(any64 *)at(address);
    default:;
        uint64_t bits = 0;
        for (size_t byte = (size_t)size; byte-- > 0;) {
            bits = bits << 8 | *byte_at(address, (size_t)size, byte);
        }
        return bits;
    }
}

void post_c_store(int64_t address, int64_t size, uint64_t bits) {
    switch (access_size(address, (size_t)size)) {
    case 2:
        *(any16 *)at(address) = (uint16_t)bits;
        break;
    case 4:
        *(any32 *)at(address) = (uint32_t)bits;
        break;
    case 8:
        *(any64 *)at(address) = bits;
        break;
    default:
        for (size_t byte = 0; byte < (size_t)size; byte++, bits >>= 8) {
            *byte_at(address, (size_t)size, byte) = (uint8_t)bits;
        }
    }
}

uint64_t post_c_swap_bytes(uint64_t bits, int64_t size) {
    return __builtin_bswap64(bits) >> (64 - 8 * size);
}

double post_c_load_long_double(int64_t address) {
    long double value;
    memcpy(&value, at(address), sizeof value);
    return (double)value;
}

void post_c_store_long_double(int64_t address, double value) {
    /* x86's has padding, which a program can read. */
    enum { USED = __LDBL_MANT_DIG__ == 64 ? 10 : sizeof(long double) };
    long double wide = value;
    memset(at(address), 0, sizeof wide);
    memcpy(at(address), &wide, USED);
}

void post_c_move(int64_t to, int64_t from, int64_t size) {
    if (size > 0) {
        memmove(at(to), at(from), (size_t)size);
    }
}

void post_c_fill(int64_t to, int64_t byte, int64_t size) {
    if (size > 0) {
        memset(at(to), (int)byte, (size_t)size);
    }
}

int64_t post_c_string_size(int64_t address, int64_t most) {
    const char *text = at(address);
    if (most < 0) {
        return (int64_t)strlen(text);
    }
    const char *end = memchr(text, 0, (size_t)most);
    return end == NULL ? most : end - text;
}

int64_t post_c_items(const post_object *object) {
    return (int64_t)(uintptr_t)post_item_data(object);
}
