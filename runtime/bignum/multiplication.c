/* Products, by Karatsuba's method once they are long, and powers. */
#include "limbs.h"

enum { KARATSUBA_FROM = 32 };

post_limb post_limbs_scale(post_limb *to, const post_limb *a, size_t size, post_limb factor,
                           post_limb added) {
    for (size_t index = 0; index < size; index++) {
        post_two_limbs product = (post_two_limbs)a[index] * factor + added;
        to[index] = (post_limb)product;
        added = (post_limb)(product >> POST_LIMB_BITS);
    }
    return added;
}

static void multiply_by_rows(post_limb *to, const post_limb *a, size_t size, const post_limb *b,
                             size_t b_size) {
    to[size] = post_limbs_scale(to, a, size, b[0], 0);
    for (size_t row = 1; row < b_size; row++) {
        post_limb carry = 0, factor = b[row];
        for (size_t index = 0; index < size; index++) {
            post_two_limbs sum = (post_two_limbs)a[index] * factor + to[row + index] + carry;
            to[row + index] = (post_limb)sum;
            carry = (post_limb)(sum >> POST_LIMB_BITS);
        }
        to[row + size] = carry;
    }
}

/* Each level takes a little over twice its length, and hands on a little over half of that. */
static size_t room_for(size_t size) { return 4 * size + 16 * POST_LIMB_BITS; }

/* `to` overlaps nothing. `b` is not empty, and no longer than `a`. */
static void multiply(post_limb *to, const post_limb *a, size_t size, const post_limb *b,
                     size_t b_size, post_limb *room) {
    if (b_size < KARATSUBA_FROM) {
        multiply_by_rows(to, a, size, b, b_size);
        return;
    }
    size_t half = (size + 1) / 2, rest = size - half, total = size + b_size;
    if (b_size <= half) {
        multiply(to, a, half, b, b_size, room);
        post_zero(to + half + b_size, rest * sizeof *to);
        if (rest >= b_size) {
            multiply(room, a + half, rest, b, b_size, room + rest + b_size);
        } else {
            multiply(room, b, b_size, a + half, rest, room + rest + b_size);
        }
        post_limbs_add(to + half, to + half, rest + b_size, room, rest + b_size);
        return;
    }
    multiply(to, a, half, b, half, room);
    multiply(to + 2 * half, a + half, rest, b + half, b_size - half, room);
    post_limb *a_sum = room, *b_sum = a_sum + half + 1, *middle = b_sum + half + 1;
    size_t middle_size = 2 * half + 2;
    a_sum[half] = post_limbs_add(a_sum, a, half, a + half, rest);
    b_sum[half] = post_limbs_add(b_sum, b, half, b + half, b_size - half);
    multiply(middle, a_sum, half + 1, b_sum, half + 1, middle + middle_size);
    post_limbs_subtract(middle, middle, middle_size, to, 2 * half);
    post_limbs_subtract(middle, middle, middle_size, to + 2 * half, total - 2 * half);
    middle_size = middle_size < total - half ? middle_size : total - half;
    post_limbs_add(to + half, to + half, total - half, middle, middle_size);
}

post_big post_big_multiply(post_big a, post_big b) {
    if (post_big_failed(a) || post_big_failed(b)) {
        return POST_BIG_FAILED;
    }
    post_big longer = a.size < b.size ? b : a, shorter = a.size < b.size ? a : b;
    if (shorter.size == 0) {
        return post_big_allocate(0, false);
    }
    post_big product = post_big_allocate(a.size + b.size, a.negative != b.negative);
    post_big room = {.limbs = product.limbs};
    if (shorter.size >= KARATSUBA_FROM) {
        room = post_big_allocate(room_for(longer.size), false);
    }
    if (post_big_failed(product) || post_big_failed(room)) {
        post_big_free(product);
        product = POST_BIG_FAILED;
    } else {
        multiply(product.limbs, longer.limbs, longer.size, shorter.limbs, shorter.size, room.limbs);
    }
    post_big_free(room);
    return post_big_trimmed(product);
}

/* Takes over `a`. */
static post_big times(post_big a, post_big b, const post_big *modulus) {
    post_big product = post_big_multiply(a, b);
    post_big_free(a);
    if (modulus == NULL) {
        return product;
    }
    post_big rest = post_big_remainder(product, *modulus);
    post_big_free(product);
    return rest;
}

post_big post_big_power(post_big base, post_big exponent, const post_big *modulus) {
    post_limb room[POST_WORD_LIMBS];
    post_big one = post_big_of_word(room, 1, false), result = times(one, one, modulus);
    post_big factor = times(one, base, modulus);
    for (uint64_t bit = post_big_bit_length(exponent); bit-- > 0 && !post_big_failed(result);) {
        result = times(result, result, modulus);
        if (post_big_bits_at(exponent, bit) & 1) {
            result = times(result, factor, modulus);
        }
    }
    post_big_free(factor);
    return result;
}
