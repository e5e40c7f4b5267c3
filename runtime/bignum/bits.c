/* The bits of big numbers: shifts, the bitwise operators, and bytes. */
#include "limbs.h"

uint64_t post_big_bit_length(post_big number) {
    size_t top = number.size - 1;
    return number.size == 0 ? 0 : (uint64_t)top * POST_LIMB_BITS + post_log2(number.limbs[top]) + 1;
}

uint64_t post_big_bit_count(post_big number) {
    uint64_t count = 0;
    for (size_t index = 0; index < number.size; index++) {
        count += (unsigned)__builtin_popcountll(number.limbs[index]);
    }
    return count;
}

uint64_t post_big_bits_at(post_big number, uint64_t start) {
    uint64_t index = start / POST_LIMB_BITS;
    uint64_t bits = post_limb_at(number, index) >> start % POST_LIMB_BITS;
    for (unsigned had = POST_LIMB_BITS - start % POST_LIMB_BITS; had < 64; had += POST_LIMB_BITS) {
        bits |= (uint64_t)post_limb_at(number, ++index) << had;
    }
    return bits;
}

bool post_big_has_bits_below(post_big number, uint64_t end) {
    for (size_t index = 0; index < number.size && index < end / POST_LIMB_BITS; index++) {
        if (number.limbs[index] != 0) {
            return true;
        }
    }
    post_limb mask = ((post_limb)1 << end % POST_LIMB_BITS) - 1;
    return (post_limb_at(number, end / POST_LIMB_BITS) & mask) != 0;
}

post_limb post_limbs_shift_left(post_limb *to, const post_limb *a, size_t size, unsigned count) {
    post_limb carry = 0;
    for (size_t index = 0; index < size; index++) {
        post_limb limb = a[index];
        to[index] = limb << count | carry;
        carry = limb >> 1 >> (POST_LIMB_BITS - 1 - count);
    }
    return carry;
}

void post_limbs_shift_right(post_limb *to, const post_limb *a, size_t size, unsigned count) {
    for (size_t index = 0; index < size; index++) {
        post_limb next = index + 1 < size ? a[index + 1] : 0;
        to[index] = a[index] >> count | next << 1 << (POST_LIMB_BITS - 1 - count);
    }
}

post_big post_big_shift_left(post_big number, uint64_t count) {
    uint64_t whole = number.size == 0 ? 0 : count / POST_LIMB_BITS;
    if (post_big_failed(number) || whole > INT32_MAX) {
        return POST_BIG_FAILED;
    }
    post_big result = post_big_allocate((size_t)whole + number.size + 1, number.negative);
    if (!post_big_failed(result)) {
        post_zero(result.limbs, (size_t)whole * sizeof(post_limb));
        result.limbs[result.size - 1] = post_limbs_shift_left(result.limbs + whole, number.limbs,
                                                              number.size, count % POST_LIMB_BITS);
    }
    return post_big_trimmed(result);
}

post_big post_big_shift_right(post_big number, uint64_t count) {
    uint64_t whole = count / POST_LIMB_BITS;
    size_t size = whole < number.size ? number.size - (size_t)whole : 0;
    post_big result = post_big_allocate(size + 1, number.negative);
    if (!post_big_failed(result)) {
        post_limbs_shift_right(result.limbs, number.limbs + (number.size - size), size,
                               count % POST_LIMB_BITS);
        post_limb rounding = number.negative && post_big_has_bits_below(number, count);
        result.limbs[size] = 0;
        post_limbs_add(result.limbs, result.limbs, size + 1, &rounding, 1);
    }
    return post_big_trimmed(result);
}

/* Turns a magnitude into two's complement, or back, a limb at a time. */
typedef struct complement {
    post_limb flipped, carry;
} complement;

static complement complement_if(bool negative) {
    return (complement){-(post_limb)negative, negative};
}

POST_INLINE post_limb next_limb(complement *state, post_limb limb) {
    state->carry = __builtin_add_overflow(limb ^ state->flipped, state->carry, &limb);
    return limb;
}

static post_limb combine(post_limb a, char op, post_limb b) {
    return op == '&' ? a & b : op == '|' ? a | b : a ^ b;
}

static post_big bitwise(post_big a, char op, post_big b) {
    size_t size = a.size < b.size ? b.size : a.size;
    /* A mask bounds the result, however long the other side is. */
    size = op == '&' && !a.negative && a.size < size ? a.size : size;
    size = op == '&' && !b.negative && b.size < size ? b.size : size;
    post_big result = post_big_allocate(size + 1, combine(a.negative, op, b.negative));
    complement left = complement_if(a.negative), right = complement_if(b.negative);
    complement back = complement_if(result.negative);
    for (size_t index = 0; index < result.size; index++) {
        post_limb bits = combine(next_limb(&left, post_limb_at(a, index)), op,
                                 next_limb(&right, post_limb_at(b, index)));
        result.limbs[index] = next_limb(&back, bits);
    }
    return post_big_trimmed(result);
}

post_big post_big_and(post_big a, post_big b) { return bitwise(a, '&', b); }
post_big post_big_or(post_big a, post_big b) { return bitwise(a, '|', b); }
post_big post_big_xor(post_big a, post_big b) { return bitwise(a, '^', b); }

post_big post_big_from_bytes(const uint8_t *bytes, size_t size, bool is_little, bool is_signed) {
    bool negative = is_signed && size > 0 && bytes[is_little ? size - 1 : 0] >= 0x80;
    post_big result = post_big_allocate(size / sizeof(post_limb) + 1, negative);
    complement back = complement_if(negative);
    for (size_t index = 0; index < result.size; index++) {
        post_limb limb = 0;
        for (size_t at = (index + 1) * sizeof limb; at-- > index * sizeof limb;) {
            limb = limb << 8 |
                   (at < size ? bytes[is_little ? at : size - 1 - at] : (uint8_t)back.flipped);
        }
        result.limbs[index] = next_limb(&back, limb);
    }
    return post_big_trimmed(result);
}

bool post_big_to_bytes(post_big number, uint8_t *bytes, size_t size, bool is_little,
                       bool is_signed) {
    complement state = complement_if(number.negative);
    post_limb limb = 0;
    bool has_sign_bit = false;
    for (size_t at = 0; at < size; at++, limb >>= 8) {
        if (at % sizeof limb == 0) {
            limb = next_limb(&state, post_limb_at(number, at / sizeof limb));
        }
        bytes[is_little ? at : size - 1 - at] = (uint8_t)limb;
        has_sign_bit = limb & 0x80;
    }
    return post_big_bit_length(number) <= (uint64_t)size * 8 &&
           (!is_signed || has_sign_bit == number.negative);
}
