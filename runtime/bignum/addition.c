/* Making and comparing big numbers, and their sums and differences. */
#include "limbs.h"

post_big post_big_allocate(size_t size, bool negative) {
    if (size >= POST_BLOCK_MAX / sizeof(post_limb) || size >= UINT32_MAX) {
        return POST_BIG_FAILED;
    }
    size_t capacity = size == 0 ? 1 : size, bytes = capacity * sizeof(post_limb);
    post_limb *limbs = bytes <= POST_SMALL_MAX ? post_alloc(bytes) : post_try_alloc(bytes);
    return limbs == NULL ? POST_BIG_FAILED : (post_big){limbs, size, capacity, negative};
}

int post_limbs_compare(const post_limb *a, const post_limb *b, size_t size) {
    while (size-- > 0) {
        if (a[size] != b[size]) {
            return a[size] < b[size] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_magnitudes(post_big a, post_big b) {
    if (a.size != b.size) {
        return a.size < b.size ? -1 : 1;
    }
    return post_limbs_compare(a.limbs, b.limbs, a.size);
}

int post_big_compare(post_big a, post_big b) {
    int order = a.negative == b.negative ? compare_magnitudes(a, b) : 1;
    return a.negative ? -order : order;
}

static post_two_limbs pair_at(const post_limb *at) {
    return (post_two_limbs)at[1] << POST_LIMB_BITS | at[0];
}

post_limb post_limbs_add(post_limb *to, const post_limb *a, size_t size, const post_limb *b,
                         size_t b_size) {
    post_limb carry = 0;
    size_t index = 0;
    /* Within a pair, the machine's own carry serves. */
    for (; index + 1 < b_size; index += 2) {
        post_two_limbs sum;
        bool wrapped = __builtin_add_overflow(pair_at(a + index), pair_at(b + index), &sum);
        carry = wrapped | __builtin_add_overflow(sum, (post_two_limbs)carry, &sum);
        to[index] = (post_limb)sum;
        to[index + 1] = (post_limb)(sum >> POST_LIMB_BITS);
    }
    if (index < b_size) {
        post_two_limbs sum = (post_two_limbs)a[index] + b[index] + carry;
        to[index] = (post_limb)sum;
        carry = (post_limb)(sum >> POST_LIMB_BITS);
    }
    for (index = b_size; index < size && (carry != 0 || to != a); index++) {
        carry = __builtin_add_overflow(a[index], carry, &to[index]);
    }
    return carry;
}

post_limb post_limbs_subtract(post_limb *to, const post_limb *a, size_t size, const post_limb *b,
                              size_t b_size) {
    post_limb borrow = 0;
    for (size_t index = 0; index < b_size; index++) {
        post_limb difference;
        bool wrapped = __builtin_sub_overflow(a[index], b[index], &difference);
        borrow = wrapped | __builtin_sub_overflow(difference, borrow, &to[index]);
    }
    for (size_t index = b_size; index < size && (borrow != 0 || to != a); index++) {
        borrow = __builtin_sub_overflow(a[index], borrow, &to[index]);
    }
    return borrow;
}

post_big post_big_add(post_big a, post_big b) {
    if (post_big_failed(a) || post_big_failed(b)) {
        return POST_BIG_FAILED;
    }
    bool is_in_order = a.negative == b.negative ? a.size >= b.size : compare_magnitudes(a, b) >= 0;
    post_big larger = is_in_order ? a : b, smaller = is_in_order ? b : a;
    post_big sum = post_big_allocate(larger.size + 1, larger.negative);
    if (!post_big_failed(sum)) {
        sum.limbs[larger.size] = (a.negative == b.negative ? post_limbs_add : post_limbs_subtract)(
            sum.limbs, larger.limbs, larger.size, smaller.limbs, smaller.size);
    }
    return post_big_trimmed(sum);
}

post_big post_big_subtract(post_big a, post_big b) {
    b.negative = !b.negative;
    return post_big_add(a, b);
}
