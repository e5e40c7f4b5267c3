/* Integers as text, and the integer arithmetic that needs more than 64 bits. */
#include "post_int.h"
#include "post_number.h"

static post_object *signed_text(uint64_t magnitude, bool negative) {
    if (magnitude < 10 && !negative) {
        return post_str_from_point('0' + (int64_t)magnitude);
    }
    int64_t size = (int64_t)post_decimal_size(magnitude) + negative;
    post_object *text = post_str_allocate(size, size);
    post_str_data(text)[0] = '-';
    post_write_decimal((char *)post_str_data(text) + size, magnitude);
    return text;
}

post_object *post_int_text(int64_t value) {
    return signed_text(value < 0 ? 0 - (uint64_t)value : (uint64_t)value, value < 0);
}

post_object *post_uint_text(uint64_t value) { return signed_text(value, false); }

int64_t post_span_put_int(post_object *to, int64_t at, int64_t value) {
    char *data = (char *)post_item_data(to);
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    data[at] = '-';
    at += (value < 0) + (int64_t)post_decimal_size(magnitude);
    post_write_decimal(data + at, magnitude);
    return at;
}

int64_t post_bit_length(uint64_t value) { return value == 0 ? 0 : post_log2(value) + 1; }

int64_t post_trailing_zeros(uint64_t value) { return __builtin_ctzll(value); }

int64_t post_bit_count(uint64_t value) { return __builtin_popcountll(value); }

uint64_t post_multiply_modulo(uint64_t a, uint64_t b, uint64_t modulus) {
    post_uint128 product = post_multiply_wide(a, b);
    if (product.high == 0) {
        return product.low % modulus;
    }
#ifdef __SIZEOF_INT128__
    return (uint64_t)((unsigned __int128)a * b % modulus);
#else
    uint64_t rest = product.high % modulus;
    for (int bit = 63; bit >= 0; bit--) {
        bool carry = rest >> 63;
        rest = rest << 1 | (product.low >> bit & 1);
        rest -= carry || rest >= modulus ? modulus : 0;
    }
    return rest;
#endif
}

double post_divide_exactly(uint64_t a, uint64_t b) {
    uint64_t quotient = a / b, rest = a % b;
    int64_t exponent = 0;
    /* Long division, until there are bits enough to round on. */
    for (; rest != 0 && quotient >> 55 == 0; exponent--) {
        bool fits = rest >= b - rest;
        rest = fits ? rest - (b - rest) : 2 * rest;
        quotient = 2 * quotient + fits;
    }
    return post_float_compose(quotient | (rest != 0), exponent);
}

bool post_is_big_endian(void) { return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__; }

int64_t post_pointer_size(void) { return sizeof(void *); }
