/* The program's `int`, where it is exact.
 *
 * It is one word with no count. A word stands for itself, unless it is a handle, or minus one: that
 * stands for a magnitude in a table. Handles are so odd that the collector can find them by looking
 * at every word of the stacks, the heap and the variables. `src/exact.rs` is the compiler's side.
 */
#ifndef POST_INT_H
#define POST_INT_H

#include "post_bignum.h"

#define POST_FIRST_HANDLE ((uint64_t)0x6B1D5EED9E370000)
#define POST_HANDLES ((uint64_t)1 << 32)

POST_INLINE uint64_t post_magnitude(int64_t word) {
    return word < 0 ? -(uint64_t)word : (uint64_t)word;
}

POST_INLINE bool post_is_handle(int64_t word) {
    return post_magnitude(word) - POST_FIRST_HANDLE < POST_HANDLES;
}

/* Its limbs are in `room`, or in the table until the next `post_int_adopt`. */
post_big post_int_number(int64_t word, post_limb room[POST_WORD_LIMBS]);
/* Takes over a number. This alone may collect. If it has failed, the program ends with a
 * MemoryError. */
int64_t post_int_adopt(post_big number);

/* The compiler calls these where its own code meets a number that is not small. A divisor is not
 * zero, and a count is not negative. */
int64_t post_int_add(int64_t a, int64_t b);
int64_t post_int_subtract(int64_t a, int64_t b);
int64_t post_int_multiply(int64_t a, int64_t b);
int64_t post_int_floor_divide(int64_t a, int64_t b);
int64_t post_int_modulo(int64_t a, int64_t b);
int64_t post_int_multiply_add_modulo(int64_t a, int64_t b, int64_t added, int64_t modulus);
int64_t post_int_and(int64_t a, int64_t b);
int64_t post_int_or(int64_t a, int64_t b);
int64_t post_int_xor(int64_t a, int64_t b);
int64_t post_int_shift_left(int64_t a, int64_t count);
int64_t post_int_shift_right(int64_t a, int64_t count);
int64_t post_int_compare(int64_t a, int64_t b);
int64_t post_int_low_bits(int64_t a);
int64_t post_int_from_signed(int64_t bits);
int64_t post_int_from_unsigned(int64_t bits);

/* The library calls these; each is as its kin in post_bignum.h. A modulus of zero is none. */
int64_t post_int_power(int64_t base, int64_t exponent, int64_t modulus);
int64_t post_int_bit_length(int64_t a);
int64_t post_int_bit_count(int64_t a);
double post_int_to_float(int64_t a);
double post_int_ratio(int64_t a, int64_t b);
int64_t post_int_from_float(double x);
int64_t post_int_from_bytes(const post_object *data, int64_t size, bool is_little, bool is_signed);
bool post_int_to_bytes(int64_t a, post_object *data, int64_t size, bool is_little, bool is_signed);
post_object *post_int_digits(int64_t a, int64_t base, bool has_capitals);
int64_t post_int_parse(const post_object *text, int64_t start, int64_t count, int64_t base);
int64_t post_int_most_digits(void);
void post_int_set_most_digits(int64_t count);

/* The places where a handle may be. */

void post_int_watch(const int64_t *variable);
/* `main` calls it, with an address above the program's frames. */
void post_int_start(void *stack_top);

/* The allocator passes all its memory through these. The first gives back its argument, which may
 * be null. */
#ifdef POST_HAS_HANDLES
void *post_heap_add(void *block, size_t size);
void post_heap_remove(void *block);
#else
POST_INLINE void *post_heap_add(void *block, size_t size) { return (void)size, block; }
POST_INLINE void post_heap_remove(void *block) { (void)block; }
#endif

#endif
