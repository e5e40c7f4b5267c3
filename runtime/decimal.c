/* The decimal digits of an unsigned integer. */
#include "post_memory.h"
#include "post_span.h"

const uint64_t post_powers_of_ten[POST_DECIMAL_MAX] = {
    1u,
    10u,
    100u,
    1000u,
    10000u,
    100000u,
    1000000u,
    10000000u,
    100000000u,
    1000000000u,
    10000000000u,
    100000000000u,
    1000000000000u,
    10000000000000u,
    100000000000000u,
    1000000000000000u,
    10000000000000000u,
    100000000000000000u,
    1000000000000000000u,
    10000000000000000000u,
};

size_t post_decimal_size(uint64_t value) {
    /* 1233 / 4096 is just under log10(2). */
    size_t estimate = (post_log2(value | 1) + 1) * 1233 >> 12;
    return estimate + ((value | 1) >= post_powers_of_ten[estimate]);
}

void post_write_decimal(char *end, uint64_t value) {
#define ROW(tens)                                                                                  \
    #tens "0" #tens "1" #tens "2" #tens "3" #tens "4" #tens "5" #tens "6" #tens "7" #tens          \
          "8" #tens "9"
    static const char pairs[] =
        ROW(0) ROW(1) ROW(2) ROW(3) ROW(4) ROW(5) ROW(6) ROW(7) ROW(8) ROW(9);
#undef ROW
    for (; value > UINT32_MAX; value /= 100) {
        memcpy(end -= 2, pairs + 2 * (value % 100), 2);
    }
    uint32_t rest = (uint32_t)value;
    for (; rest >= 100; rest /= 100) {
        memcpy(end -= 2, pairs + 2 * (rest % 100), 2);
    }
    if (rest >= 10) {
        memcpy(end - 2, pairs + 2 * rest, 2);
    } else {
        end[-1] = (char)('0' + rest);
    }
}
