/* Moves the elements of a strided operand to and from a packed block. */
#include <string.h>

#include "post_core.h"

POST_INLINE void move(char *to, int64_t to_step, const char *from, int64_t from_step, int64_t count,
                      size_t size) {
    for (; count > 0; count--, to += to_step, from += from_step) {
        memcpy(to, from, size);
    }
}

void post_vector_move(int64_t to, int64_t to_step, int64_t from, int64_t from_step, int64_t count,
                      int64_t size) {
    char *target = (char *)(uintptr_t)to;
    const char *source = (const char *)(uintptr_t)from;
    /* A constant size makes each copy one instruction. */
    switch (size) {
    case 4:
        move(target, to_step, source, from_step, count, 4);
        break;
    case 8:
        move(target, to_step, source, from_step, count, 8);
        break;
    default:
        move(target, to_step, source, from_step, count, (size_t)size);
    }
}
