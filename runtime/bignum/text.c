/* Big numbers to digits and back. */
#include "limbs.h"

#include "post_text.h"

int64_t post_most_digits = 4300;

/* The greatest power of the base that fits a limb, and its exponent. */
static post_limb chunk_of(unsigned base, unsigned *digits) {
    post_limb chunk = base, next;
    for (*digits = 1; !__builtin_mul_overflow(chunk, (post_limb)base, &next); ++*digits) {
        chunk = next;
    }
    return chunk;
}

static post_object *decimal_digits(post_big number) {
    /* A decimal digit takes between three and four bits. */
    uint64_t bits = post_big_bit_length(number);
    if (post_most_digits != 0 && bits / 4 > (uint64_t)post_most_digits) {
        return NULL;
    }
    unsigned width;
    post_limb chunk = chunk_of(10, &width);
    size_t most = (size_t)(bits / 3) + width, size = number.size;
    post_big room = post_big_allocate(size + most / sizeof(post_limb) + 1, false);
    if (post_big_failed(room)) {
        post_out_of_memory();
    }
    char *end = (char *)(room.limbs + room.size), *start = end;
    const post_limb *rest = number.limbs;
    do {
        post_limb part = post_limbs_divide(room.limbs, rest, size, chunk);
        rest = room.limbs;
        size -= size > 0 && rest[size - 1] == 0;
        for (unsigned count = 0; count < width && (count == 0 || part != 0 || size > 0); count++) {
            *--start = (char)('0' + part % 10);
            part /= 10;
        }
    } while (size > 0);
    post_object *text = NULL;
    if (post_most_digits == 0 || end - start <= post_most_digits) {
        text = post_str_allocate(end - start, end - start);
        post_move(post_str_data(text), start, (size_t)(end - start));
    }
    post_big_free(room);
    return text;
}

post_object *post_big_digits(post_big number, unsigned base, bool has_capitals) {
    if (base == 10) {
        return decimal_digits(number);
    }
    const char *alphabet = has_capitals ? "0123456789ABCDEF" : "0123456789abcdef";
    uint64_t width = post_log2(base), bits = post_big_bit_length(number);
    uint64_t count = bits == 0 ? 1 : (bits + width - 1) / width;
    post_object *text = post_str_allocate((int64_t)count, (int64_t)count);
    for (uint64_t place = 0; place < count; place++) {
        post_str_data(text)[count - 1 - place] =
            (uint8_t)alphabet[post_big_bits_at(number, place * width) % base];
    }
    return text;
}

static post_limb next_digit(const char **text) {
    *text += **text == '_';
    char digit = *(*text)++;
    return (post_limb)(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
}

/* In a base that is a power of two, each digit has bits of its own. */
static void place_digits(post_big number, const char *text, size_t count, unsigned width) {
    post_zero(number.limbs, number.size * sizeof(post_limb));
    while (count-- > 0) {
        uint64_t start = (uint64_t)count * width;
        post_two_limbs bits = (post_two_limbs)next_digit(&text) << start % POST_LIMB_BITS;
        number.limbs[start / POST_LIMB_BITS] |= (post_limb)bits;
        number.limbs[start / POST_LIMB_BITS + 1] |= (post_limb)(bits >> POST_LIMB_BITS);
    }
}

post_big post_big_parse(const char *text, size_t count, unsigned base, bool negative) {
    unsigned width;
    chunk_of(base, &width);
    post_big number = post_big_allocate(count / width + 2, negative);
    if (post_big_failed(number)) {
        return number;
    }
    if ((base & (base - 1)) == 0) {
        place_digits(number, text, count, post_log2(base));
        return post_big_trimmed(number);
    }
    for (number.size = 0; count > 0;) {
        post_limb part = 0, scale = 1;
        for (unsigned taken = 0; taken < width && count > 0; taken++, count--) {
            part = part * base + next_digit(&text);
            scale *= base;
        }
        number.limbs[number.size] =
            post_limbs_scale(number.limbs, number.limbs, number.size, scale, part);
        number.size += number.limbs[number.size] != 0;
    }
    return post_big_trimmed(number);
}
