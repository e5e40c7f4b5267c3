/* The operations on an `int` of any size. A word that is merely large takes the machine's way if it
 * can. */
#include "post_int.h"
#include "post_number.h"

#define NUMBER(word) post_int_number(word, (post_limb[POST_WORD_LIMBS]){0})

static bool are_words(int64_t a, int64_t b) { return !post_is_handle(a) && !post_is_handle(b); }

static int64_t from_magnitude(uint64_t magnitude, bool negative) {
    post_limb room[POST_WORD_LIMBS];
    return post_int_adopt(post_big_shift_left(post_big_of_word(room, magnitude, negative), 0));
}

int64_t post_int_from_signed(int64_t bits) {
    return post_is_handle(bits) ? from_magnitude(post_magnitude(bits), bits < 0) : bits;
}

int64_t post_int_from_unsigned(int64_t bits) {
    return bits < 0 || post_is_handle(bits) ? from_magnitude((uint64_t)bits, false) : bits;
}

int64_t post_int_low_bits(int64_t a) {
    if (!post_is_handle(a)) {
        return a;
    }
    uint64_t bits = post_big_bits_at(NUMBER(a), 0);
    return (int64_t)(a < 0 ? -bits : bits);
}

int64_t post_int_compare(int64_t a, int64_t b) {
    return are_words(a, b) || a == b ? (a > b) - (a < b) : post_big_compare(NUMBER(a), NUMBER(b));
}

int64_t post_int_add(int64_t a, int64_t b) {
    int64_t sum;
    return are_words(a, b) && !__builtin_add_overflow(a, b, &sum)
               ? post_int_from_signed(sum)
               : post_int_adopt(post_big_add(NUMBER(a), NUMBER(b)));
}

int64_t post_int_subtract(int64_t a, int64_t b) {
    int64_t difference;
    if (a == 0 && post_is_handle(b)) {
        return -b;
    }
    return are_words(a, b) && !__builtin_sub_overflow(a, b, &difference)
               ? post_int_from_signed(difference)
               : post_int_adopt(post_big_subtract(NUMBER(a), NUMBER(b)));
}

int64_t post_int_multiply(int64_t a, int64_t b) {
    post_uint128 product = post_multiply_wide(post_magnitude(a), post_magnitude(b));
    if (are_words(a, b) && product.high == 0 && product.low <= INT64_MAX) {
        return post_int_from_signed((a < 0) != (b < 0) ? -(int64_t)product.low
                                                       : (int64_t)product.low);
    }
    return post_int_adopt(post_big_multiply(NUMBER(a), NUMBER(b)));
}

int64_t post_int_floor_divide(int64_t a, int64_t b) {
    return are_words(a, b) && a >= 0 && b > 0
               ? post_int_from_signed(a / b)
               : post_int_adopt(post_big_quotient(NUMBER(a), NUMBER(b)));
}

int64_t post_int_modulo(int64_t a, int64_t b) {
    return are_words(a, b) && a >= 0 && b > 0
               ? post_int_from_signed(a % b)
               : post_int_adopt(post_big_remainder(NUMBER(a), NUMBER(b)));
}

int64_t post_int_multiply_add_modulo(int64_t a, int64_t b, int64_t added, int64_t modulus) {
    if (are_words(a, b) && are_words(added, modulus) && (a | b | added | modulus) >= 0) {
        uint64_t by = (uint64_t)modulus;
        uint64_t sum = post_multiply_modulo((uint64_t)a, (uint64_t)b, by) + (uint64_t)added;
        return post_int_from_signed((int64_t)(sum < by ? sum : sum % by));
    }
    post_big product = post_big_multiply(NUMBER(a), NUMBER(b));
    post_big sum = added == 0 ? product : post_big_add(product, NUMBER(added));
    post_big rest = post_big_remainder(sum, NUMBER(modulus));
    post_big_free(product);
    if (added != 0) {
        post_big_free(sum);
    }
    return post_int_adopt(rest);
}

int64_t post_int_and(int64_t a, int64_t b) {
    return are_words(a, b) ? post_int_from_signed(a & b)
                           : post_int_adopt(post_big_and(NUMBER(a), NUMBER(b)));
}

int64_t post_int_or(int64_t a, int64_t b) {
    return are_words(a, b) ? post_int_from_signed(a | b)
                           : post_int_adopt(post_big_or(NUMBER(a), NUMBER(b)));
}

int64_t post_int_xor(int64_t a, int64_t b) {
    return are_words(a, b) ? post_int_from_signed(a ^ b)
                           : post_int_adopt(post_big_xor(NUMBER(a), NUMBER(b)));
}

/* As a count, a handle is as good as its number: both are past the length of any other. */
int64_t post_int_shift_left(int64_t a, int64_t count) {
    return post_int_adopt(post_big_shift_left(NUMBER(a), (uint64_t)count));
}

int64_t post_int_shift_right(int64_t a, int64_t count) {
    return post_is_handle(a) ? post_int_adopt(post_big_shift_right(NUMBER(a), (uint64_t)count))
                             : a >> (count < 63 ? count : 63);
}

int64_t post_int_power(int64_t base, int64_t exponent, int64_t modulus) {
    post_big by = NUMBER(modulus);
    return post_int_adopt(
        post_big_power(NUMBER(base), NUMBER(exponent), modulus == 0 ? NULL : &by));
}

int64_t post_int_bit_length(int64_t a) { return (int64_t)post_big_bit_length(NUMBER(a)); }

int64_t post_int_bit_count(int64_t a) { return (int64_t)post_big_bit_count(NUMBER(a)); }

double post_int_to_float(int64_t a) {
    return post_is_handle(a) ? post_big_to_float(NUMBER(a)) : (double)a;
}

double post_int_ratio(int64_t a, int64_t b) { return post_big_ratio(NUMBER(a), NUMBER(b)); }

int64_t post_int_from_float(double x) { return post_int_adopt(post_big_from_float(x)); }

int64_t post_int_from_bytes(const post_object *data, int64_t size, bool is_little, bool is_signed) {
    return post_int_adopt(
        post_big_from_bytes(post_item_data(data), (size_t)size, is_little, is_signed));
}

bool post_int_to_bytes(int64_t a, post_object *data, int64_t size, bool is_little, bool is_signed) {
    return post_big_to_bytes(NUMBER(a), post_item_data(data), (size_t)size, is_little, is_signed);
}

post_object *post_int_digits(int64_t a, int64_t base, bool has_capitals) {
    return post_big_digits(NUMBER(a), (unsigned)base, has_capitals);
}

int64_t post_int_parse(const post_object *text, int64_t start, int64_t count, int64_t base) {
    const char *digits = (const char *)post_str_data(text) + start;
    return post_int_adopt(post_big_parse(digits, (size_t)count, (unsigned)base, false));
}

int64_t post_int_most_digits(void) { return post_most_digits; }

void post_int_set_most_digits(int64_t count) { post_most_digits = count; }
