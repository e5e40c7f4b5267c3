/* Laying out the digits of a float, and reading them back. */
#include "post_number.h"

#include <math.h>

/* Writes the digits at [start, end), with zeros where that runs past either end. */
static void write_digit_range(post_writer *writer, const post_digits *number, int64_t start,
                              int64_t end) {
    int64_t first = start > 0 ? start : end < 0 ? end : 0;
    int64_t last = end < number->count ? end : number->count;
    if (first > start) {
        post_writer_repeat(writer, '0', first - start);
    }
    if (last > first) {
        post_writer_add(writer, number->digits + first, (size_t)(last - first));
        first = last;
    }
    if (end > first) {
        post_writer_repeat(writer, '0', end - first);
    }
}

static void write_positional(post_writer *writer, const post_digits *number, int point,
                             int64_t places, int flags) {
    if (point > 0) {
        write_digit_range(writer, number, 0, point);
    } else {
        post_writer_byte(writer, '0');
    }
    if (places > 0 || (flags & POST_FLOAT_ALTERNATE)) {
        post_writer_byte(writer, '.');
        write_digit_range(writer, number, point, point + places);
    }
}

static void write_exponent(post_writer *writer, int letter, int exponent, bool two_digits) {
    uint64_t magnitude = (uint64_t)(exponent < 0 ? -exponent : exponent);
    post_writer_byte(writer, letter);
    post_writer_byte(writer, exponent < 0 ? '-' : '+');
    if (two_digits && magnitude < 10) {
        post_writer_byte(writer, '0');
    }
    post_writer_decimal(writer, magnitude);
}

/* Shows `shown` digits, with an exponent if `scientific`. */
static void write_general(post_writer *writer, const post_digits *number, int64_t shown,
                          bool scientific, int letter, int flags) {
    if (scientific) {
        write_positional(writer, number, 1, shown - 1, flags);
        write_exponent(writer, letter, number->point - 1, true);
    } else {
        int64_t least = (flags & POST_FLOAT_DOT_ZERO) ? 1 : 0, places = shown - number->point;
        write_positional(writer, number, number->point, places > least ? places : least, flags);
    }
}

static void write_shortest(post_writer *writer, double x, int bits, int flags) {
    if (!isfinite(x)) {
        post_writer_add(writer, isnan(x) ? "nan" : "inf", 3);
        return;
    }
    post_digits number;
    post_digits_shortest(&number, x, bits);
    double limit = bits == 64 ? 1e16 : bits == 32 ? 1e6 : 1e3;
    bool scientific = x != 0 && (fabs(x) < 1e-4 || fabs(x) >= limit);
    write_general(writer, &number, number.count, scientific, 'e', flags);
}

void post_write_float(post_writer *writer, double x, int style, int64_t precision, int flags) {
    bool capital = style < 'a';
    int letter = capital ? 'E' : 'e';
    post_digits number;
    if (!isfinite(x) && capital) {
        post_writer_add(writer, isnan(x) ? "NAN" : "INF", 3);
    } else if (!isfinite(x) || style == 'r') {
        write_shortest(writer, x, 64, flags);
    } else if (style == 'f' || style == 'F') {
        post_digits_to_places(&number, x, precision);
        write_positional(writer, &number, number.point, precision, flags);
    } else if (style == letter) {
        post_digits_significant(&number, x, precision + 1);
        write_general(writer, &number, precision + 1, true, letter, flags);
    } else {
        precision = precision == 0 ? 1 : precision;
        post_digits_significant(&number, x, precision);
        int64_t widest = (flags & POST_FLOAT_DOT_ZERO) ? precision - 1 : precision;
        int64_t shown = (flags & POST_FLOAT_ALTERNATE) ? precision : number.count;
        write_general(writer, &number, shown, number.point <= -4 || number.point > widest, letter,
                      flags);
    }
}

static void start_with_sign(post_writer *writer, double x) {
    post_writer_start(writer);
    if (signbit(x) && !isnan(x)) {
        post_writer_byte(writer, '-');
    }
}

post_object *post_float_text(double x, int64_t style, int64_t precision, int64_t flags) {
    post_writer writer;
    start_with_sign(&writer, x);
    post_write_float(&writer, x, (int)style, precision, (int)flags);
    return post_writer_finish(&writer);
}

post_object *post_sized_float_repr(double x, int64_t bits) {
    post_writer writer;
    start_with_sign(&writer, x);
    write_shortest(&writer, x, (int)bits, POST_FLOAT_DOT_ZERO);
    return post_writer_finish(&writer);
}

post_object *post_float_repr(double x) { return post_sized_float_repr(x, 64); }

int64_t post_span_put_float(post_object *to, int64_t at, double x) {
    post_writer writer;
    start_with_sign(&writer, x);
    write_shortest(&writer, x, 64, POST_FLOAT_DOT_ZERO);
    post_move(post_item_data(to) + at, writer.data, writer.size);
    return at + (int64_t)writer.size;
}

post_object *post_float_hex(double x) {
    if (!isfinite(x)) {
        return post_float_repr(x);
    }
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int biased = (int)(bits >> 52 & 0x7FF);
    post_writer writer;
    start_with_sign(&writer, x);
    post_writer_text(&writer, biased == 0 ? "0x0." : "0x1.");
    for (int shift = x == 0 ? 0 : 48; shift >= 0; shift -= 4) {
        post_writer_byte(&writer, "0123456789abcdef"[bits >> shift & 15]);
    }
    write_exponent(&writer, 'p', x == 0 ? 0 : biased == 0 ? -1022 : biased - 1023, false);
    return post_writer_finish(&writer);
}

double post_float_round(double x, int64_t places) {
    /* Beyond these, no double changes or every double rounds to zero. */
    if (!isfinite(x) || places > 323) {
        return x;
    }
    post_digits number;
    post_digits_to_places(&number, x, places < -310 ? -310 : places);
    return copysign(post_digits_value(&number), x);
}

static bool is_digit(const char *at, const char *end) {
    return at < end && *at >= '0' && *at <= '9';
}

/* Steps over a word, in either case, if it is there. */
static bool take_word(const char **at, const char *end, const char *word) {
    const char *cursor = *at;
    for (; *word != 0; word++, cursor++) {
        if (cursor == end || (*cursor | 0x20) != *word) {
            return false;
        }
    }
    *at = cursor;
    return true;
}

/* Steps over a sign, if there is one, and returns whether it was a minus. */
static bool take_sign(const char **at, const char *end) {
    return *at < end && (**at == '+' || **at == '-') && *(*at)++ == '-';
}

static int64_t take_exponent(const char **at, const char *end) {
    const char *cursor = *at;
    int64_t exponent = 0;
    if (!take_word(&cursor, end, "e")) {
        return 0;
    }
    bool negative = take_sign(&cursor, end);
    for (; is_digit(cursor, end); *at = ++cursor) {
        if (exponent < INT64_MAX / 100) {
            exponent = exponent * 10 + (*cursor - '0');
        }
    }
    return negative ? -exponent : exponent;
}

static bool take_decimal(const char **at, const char *end, double *result) {
    post_digits number;
    number.count = 0;
    int64_t point = 0;
    bool after_point = false, any_digit = false;
    for (; is_digit(*at, end) || (*at < end && **at == '.' && !after_point); ++*at) {
        char digit = **at;
        if (digit == '.') {
            after_point = true;
            continue;
        }
        any_digit = true;
        if (number.count == 0 && digit == '0') {
            point -= after_point;
            continue;
        }
        point += !after_point;
        if (number.count < POST_DIGITS_MAX) {
            number.digits[number.count++] = digit;
        } else if (digit != '0') {
            number.digits[POST_DIGITS_MAX - 1] = '1'; /* this far out, it only breaks a tie */
        }
    }
    while (number.count > 0 && number.digits[number.count - 1] == '0') {
        number.count--;
    }
    point += take_exponent(at, end);
    number.point = point < -1000 ? -1000 : point > 1000 ? 1000 : (int)point;
    *result = post_digits_value(&number);
    return any_digit;
}

size_t post_parse_float(const char *text, size_t size, double *result) {
    const char *at = text, *end = text + size;
    bool negative = take_sign(&at, end);
    if (take_word(&at, end, "inf")) {
        take_word(&at, end, "inity");
        *result = INFINITY;
    } else if (take_word(&at, end, "nan")) {
        *result = NAN;
    } else if (!take_decimal(&at, end, result)) {
        return 0;
    }
    *result = negative ? -*result : *result;
    return (size_t)(at - text);
}

static size_t parse_at(const post_object *text, int64_t start, double *result) {
    return post_parse_float((const char *)post_str_data(text) + start,
                            (size_t)(post_str_size(text) - start), result);
}

int64_t post_float_end(const post_object *text, int64_t start) {
    double value;
    return start + (int64_t)parse_at(text, start, &value);
}

double post_float_at(const post_object *text, int64_t start) {
    double value;
    parse_at(text, start, &value);
    return value;
}

double post_float_from_str(const post_object *text) {
    double value;
    size_t size = parse_at(text, 0, &value);
    return size != 0 && (int64_t)size == post_str_size(text) ? value : NAN;
}
