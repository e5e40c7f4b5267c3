/* Numbers to text and back, the format mini-language, and arithmetic that needs wide products. */
#ifndef POST_NUMBER_H
#define POST_NUMBER_H

#include "post_text.h"

/* A double has at most 767 significant decimal digits. */
enum { POST_DIGITS_MAX = 800 };

/* The number 0.DIGITS * 10^point, with no trailing zeros. Zero has no digits, and point 1. */
typedef struct post_digits {
    int count, point;
    char digits[POST_DIGITS_MAX];
} post_digits;

/* These take finite numbers, ignore the sign, and round exactly, with ties to even. */
/* The fewest digits that read back as `x` in the float type of `bits` bits: 16, 32 or 64. */
void post_digits_shortest(post_digits *result, double x, int bits);
void post_digits_to_places(post_digits *result, double x, int64_t places);
void post_digits_significant(post_digits *result, double x, int64_t count);
double post_digits_value(const post_digits *number);

enum {
    POST_FLOAT_ALTERNATE = 1, /* keep the point, and the trailing zeros of 'g' */
    POST_FLOAT_DOT_ZERO = 2,  /* a whole number without an exponent ends in ".0" */
};

/* Writes the magnitude. `style` is one of "eEfFgG", or 'r' for the shortest form. */
void post_write_float(post_writer *writer, double x, int style, int64_t precision, int flags);
/* The same with its sign, as a str. */
post_object *post_float_text(double x, int64_t style, int64_t precision, int64_t flags);
post_object *post_float_repr(double x);
/* The same for a float of 16, 32 or 64 bits, as NumPy prints them. */
post_object *post_sized_float_repr(double x, int64_t bits);
post_object *post_float_hex(double x);
/* Infinite if the result is too large. */
double post_float_round(double x, int64_t places);

/* Reads the longest float at the start of the text, sign, "inf" and "nan" included, but neither
 * spaces nor underscores. Returns how many bytes that is: zero if there is none. */
size_t post_parse_float(const char *text, size_t size, double *result);
/* The same on a str: where the float at `start` ends, and its value. */
int64_t post_float_end(const post_object *text, int64_t start);
double post_float_at(const post_object *text, int64_t start);
/* The value if the whole str is one float, or else nan. */
double post_float_from_str(const post_object *text);
/* mantissa * 2^exponent, rounded once. A caller that dropped set bits sets the lowest one. */
double post_float_compose(uint64_t mantissa, int64_t exponent);

float post_half_to_float(uint16_t bits);
uint16_t post_float_to_half(double x);

bool post_is_big_endian(void);
int64_t post_pointer_size(void);
post_object *post_int_text(int64_t value);
post_object *post_uint_text(uint64_t value);
/* These write a repr among the bytes of an object, which has room for 24, and give its end. */
int64_t post_span_put_int(post_object *to, int64_t at, int64_t value);
int64_t post_span_put_float(post_object *to, int64_t at, double x);
int64_t post_bit_length(uint64_t value);
int64_t post_trailing_zeros(uint64_t value);
int64_t post_bit_count(uint64_t value);
uint64_t post_multiply_modulo(uint64_t a, uint64_t b, uint64_t modulus);
/* The correctly rounded quotient. `b` is not zero. */
double post_divide_exactly(uint64_t a, uint64_t b);

/* `format(value, spec)`. Null if the spec does not suit, and post_format_error then says why. */
post_object *post_format_str(post_object *text, const post_object *spec);
post_object *post_format_int(uint64_t magnitude, bool negative, const post_object *spec);
/* The same for a wider one, given its digits in the base of a spec that post_format_int has
 * accepted. */
post_object *post_format_digits(const post_object *digits, bool negative, const post_object *spec);
post_object *post_format_float(double x, const post_object *spec);
post_object *post_format_complex(double real, double imag, const post_object *spec);
post_object *post_format_error(const post_object *spec, const post_object *type_name);

#endif
