/* The format mini-language: [[fill]align][sign][z][#][0][width][grouping][.precision][type]. */
#include "post_number.h"
#include "post_unicode.h"

#include <math.h>

typedef struct format_spec {
    uint32_t fill, type; /* the type is zero when a float has none */
    char align, sign, grouping;
    bool no_negative_zero, alternate;
    int64_t width, precision; /* -1 when not given */
} format_spec;

/* Why the last call failed. In the message, $s, $n, $t and $g stand for the spec, the name of the
 * value's type, the spec's type and its grouping. */
static POST_PER_THREAD struct {
    const char *message;
    uint32_t type;
    char grouping;
} failure;

static const char unknown_type[] = "Unknown format code '$t' for object of type '$n'";

__attribute__((cold)) static post_object *fail(const format_spec *spec, const char *message) {
    failure.message = message;
    failure.type = spec->type;
    failure.grouping = spec->grouping;
    return NULL;
}

static void write_radix(char *end, uint64_t value, unsigned digit_bits, const char *alphabet) {
    do {
        *--end = alphabet[value & ((1u << digit_bits) - 1)];
    } while ((value >>= digit_bits) != 0);
}

post_object *post_format_error(const post_object *spec, const post_object *type_name) {
    post_writer writer;
    post_writer_start(&writer);
    for (const char *at = failure.message; *at != 0; at++) {
        if (*at != '$') {
            post_writer_byte(&writer, *at);
        } else if (*++at == 's' || *at == 'n') {
            const post_object *text = *at == 's' ? spec : type_name;
            post_writer_add(&writer, post_str_data(text), (size_t)post_str_size(text));
        } else if (*at == 'g' || (failure.type > ' ' && failure.type < 128)) {
            post_writer_byte(&writer, *at == 'g' ? failure.grouping : (int)failure.type);
        } else {
            size_t size = post_log2(failure.type | 1) / 4 + 1;
            post_writer_text(&writer, "\\x");
            write_radix((char *)post_writer_extend(&writer, size) + size, failure.type, 4,
                        "0123456789abcdef");
        }
    }
    return post_writer_finish(&writer);
}

POST_INLINE bool is_one_of(uint32_t point, const char *choices) {
    for (size_t index = 0; index < __builtin_strlen(choices); index++) {
        if (point == (uint8_t)choices[index]) {
            return true;
        }
    }
    return false;
}

POST_INLINE bool take(const uint8_t **at, char wanted) { return **at == wanted && ++*at; }

/* Leaves `*result` alone if there are no digits. False if there are too many. */
POST_INLINE bool take_number(const uint8_t **at, int64_t *result) {
    for (int64_t value = 0;;) {
        const uint8_t *next = *at;
        uint32_t point = post_utf8_read(&next);
        int64_t digit = point < 0x80 ? (int64_t)point - '0' : post_unicode_decimal_value(point);
        if (digit < 0 || digit > 9) {
            return true;
        }
        if (__builtin_mul_overflow((uint64_t)value, 10u, (uint64_t *)&value) || value < 0 ||
            __builtin_add_overflow(value, digit, &value)) {
            return false;
        }
        *result = value;
        *at = next;
    }
}

/* Returns what is wrong, or null. It relies on the NUL after the text. */
static const char *parse(format_spec *spec, const post_object *text, char align, uint32_t type) {
    static const char too_many_digits[] = "Too many decimal digits in format string";
    *spec = (format_spec){.fill = ' ', .type = type, .align = align, .width = -1, .precision = -1};
    const uint8_t *at = post_str_data(text), *end = at + post_str_size(text);
    bool has_fill = at < end && is_one_of(at[post_utf8_width(*at)], "<>=^");
    if (has_fill) {
        spec->fill = post_utf8_read(&at);
    }
    bool has_align = is_one_of(*at, "<>=^");
    if (has_align) {
        spec->align = (char)*at++;
    }
    if (is_one_of(*at, "+- ")) {
        spec->sign = (char)*at++;
    }
    spec->no_negative_zero = take(&at, 'z');
    spec->alternate = take(&at, '#');
    if (!has_fill && take(&at, '0')) {
        spec->fill = '0';
        spec->align = !has_align && align == '>' ? '=' : spec->align;
    }
    if (!take_number(&at, &spec->width)) {
        return too_many_digits;
    }
    if (is_one_of(*at, ",_")) {
        spec->grouping = (char)*at++;
        if (is_one_of(*at, ",_") && *at != spec->grouping) {
            return "Cannot specify both ',' and '_'.";
        }
    }
    if (take(&at, '.')) {
        if (!take_number(&at, &spec->precision)) {
            return too_many_digits;
        }
        if (spec->precision < 0) {
            return "Format specifier missing precision";
        }
    }
    if (at < end) {
        spec->type = post_utf8_read(&at);
    }
    if (at < end) {
        return "Invalid format specifier '$s' for object of type '$n'";
    }
    if (spec->grouping != 0 && spec->type != 0 && !is_one_of(spec->type, "deEfFgG%") &&
        !(spec->grouping == '_' && is_one_of(spec->type, "boxX"))) {
        return "Cannot specify '$g' with '$t'.";
    }
    return NULL;
}

static int64_t padding_before(const format_spec *spec, int64_t padding) {
    return spec->align == '>' ? padding : spec->align == '^' ? padding / 2 : 0;
}

static post_object *pad_text(const format_spec *spec, const uint8_t *text, size_t size,
                             int64_t length) {
    int64_t padding = spec->width > length ? spec->width - length : 0;
    post_writer writer;
    post_writer_start(&writer);
    post_writer_repeat(&writer, spec->fill, padding_before(spec, padding));
    post_writer_add(&writer, text, size);
    post_writer_repeat(&writer, spec->fill, padding - padding_before(spec, padding));
    return post_writer_finish(&writer);
}

post_object *post_format_str(post_object *text, const post_object *spec_text) {
    format_spec spec;
    const char *problem = parse(&spec, spec_text, '<', 's');
    if (problem != NULL || spec.type != 's') {
        return fail(&spec, problem != NULL ? problem : unknown_type);
    }
    if (spec.sign != 0) {
        return fail(&spec, spec.sign == ' ' ? "Space not allowed in string format specifier"
                                            : "Sign not allowed in string format specifier");
    }
    if (spec.no_negative_zero) {
        return fail(&spec, "Negative zero coercion (z) not allowed in string format specifier");
    }
    if (spec.alternate) {
        return fail(&spec, "Alternate form (#) not allowed in string format specifier");
    }
    if (spec.align == '=') {
        return fail(&spec, "'=' alignment not allowed in string format specifier");
    }
    int64_t length = post_str_length(text);
    if (spec.precision >= 0 && spec.precision < length) {
        length = spec.precision;
    }
    return pad_text(&spec, post_str_data(text), (size_t)post_str_offset(text, length), length);
}

/* A number before grouping and padding. */
typedef struct number_parts {
    char prefix[3]; /* sign and base */
    size_t prefix_size;
    const uint8_t *body;
    size_t size, length;
    size_t whole_digits; /* at the start of the body; only needed when they are grouped */
} number_parts;

static void add_sign(number_parts *parts, const format_spec *spec, bool negative) {
    if (negative || spec->sign == '+' || spec->sign == ' ') {
        parts->prefix[parts->prefix_size++] = negative ? '-' : spec->sign;
    }
}

static void write_number(post_writer *writer, const format_spec *spec, const number_parts *parts) {
    int64_t group = is_one_of(spec->type, "boxX") ? 4 : 3;
    int64_t given = spec->grouping != 0 ? (int64_t)parts->whole_digits : 0, digits = given;
    int64_t padding = spec->width - (int64_t)(parts->prefix_size + parts->length);
    if (given > 0) {
        /* Padding zeros are grouped too, and the result never starts with a separator. */
        int64_t room = padding + given;
        if (spec->fill == '0' && spec->align == '=' && room - (room - 1) / (group + 1) > digits) {
            digits = room - (room - 1) / (group + 1);
        }
        padding = room - digits - (digits - 1) / group;
    }
    padding = padding < 0 ? 0 : padding;
    int64_t before = padding_before(spec, padding), inside = spec->align == '=' ? padding : 0;
    post_writer_repeat(writer, spec->fill, before);
    post_writer_add(writer, parts->prefix, parts->prefix_size);
    post_writer_repeat(writer, spec->fill, inside);
    for (int64_t left = digits; left > 0; left--) {
        if (left != digits && left % group == 0) {
            post_writer_byte(writer, spec->grouping);
        }
        post_writer_byte(writer, left > given ? '0' : parts->body[given - left]);
    }
    post_writer_add(writer, parts->body + given, parts->size - (size_t)given);
    post_writer_repeat(writer, spec->fill, padding - before - inside);
}

static uint8_t *put_fill(uint8_t *to, const format_spec *spec, int64_t count) {
    /* A few stores are quicker than a call to memset, into which a plain loop would be turned. */
    volatile uint8_t *cursor = to;
    for (; count > 0; count--) {
        *cursor++ = (uint8_t)spec->fill;
    }
    return (uint8_t *)cursor;
}

static post_object *number_text(const format_spec *spec, const number_parts *parts) {
    if (spec->grouping != 0 || spec->fill >= 0x80 || parts->size != parts->length) {
        post_writer writer;
        post_writer_start(&writer);
        write_number(&writer, spec, parts);
        return post_writer_finish(&writer);
    }
    /* The usual case is plain ASCII of a known size, and goes straight into the result. */
    int64_t used = (int64_t)(parts->prefix_size + parts->size);
    int64_t padding = spec->width > used ? spec->width - used : 0;
    int64_t before = padding_before(spec, padding), inside = spec->align == '=' ? padding : 0;
    post_object *text = post_str_allocate(used + padding, used + padding);
    uint8_t *to = put_fill(post_str_data(text), spec, before);
    for (size_t index = 0; index < parts->prefix_size; index++) {
        *to++ = (uint8_t)parts->prefix[index];
    }
    to = put_fill(to, spec, inside);
    post_move(to, parts->body, parts->size);
    put_fill(to + parts->size, spec, padding - before - inside);
    return text;
}

static bool shows_only_zeros(const post_writer *body) {
    size_t at = 0;
    while (at < body->size && is_one_of(body->data[at], "0.")) {
        at++;
    }
    return at == body->size || is_one_of(body->data[at], "eE%");
}

/* The parts refer to `body`, which the caller discards. */
static number_parts float_parts(post_writer *body, const format_spec *spec, double x, int flags) {
    int style = spec->type == 'n' ? 'g' : spec->type == '%' ? 'f' : (int)spec->type;
    if (style == 0) {
        style = spec->precision < 0 ? 'r' : 'g';
    }
    post_writer_start(body);
    post_write_float(body, spec->type == '%' ? x * 100 : x, style,
                     spec->precision < 0 ? 6 : spec->precision,
                     flags | (spec->alternate ? POST_FLOAT_ALTERNATE : 0));
    if (spec->type == '%') {
        post_writer_byte(body, '%');
    }
    number_parts parts = {.body = body->data, .size = body->size, .length = body->size};
    add_sign(&parts, spec,
             signbit(x) && !isnan(x) && !(spec->no_negative_zero && shows_only_zeros(body)));
    while (spec->grouping != 0 && parts.whole_digits < body->size &&
           (uint8_t)(body->data[parts.whole_digits] - '0') < 10) {
        parts.whole_digits++;
    }
    return parts;
}

static post_object *format_float(const format_spec *spec, double x) {
    if (spec->precision > INT32_MAX) {
        return fail(spec, "precision too big");
    }
    post_writer body;
    number_parts parts = float_parts(&body, spec, x, spec->type == 0 ? POST_FLOAT_DOT_ZERO : 0);
    post_object *text = number_text(spec, &parts);
    post_writer_discard(&body);
    return text;
}

post_object *post_format_float(double x, const post_object *spec_text) {
    format_spec spec;
    const char *problem = parse(&spec, spec_text, '>', 0);
    if (problem != NULL || (spec.type != 0 && !is_one_of(spec.type, "feEFgGn%"))) {
        return fail(&spec, problem != NULL ? problem : unknown_type);
    }
    return format_float(&spec, x);
}

static post_object *format_character(const format_spec *spec, uint64_t point, bool negative) {
    if (spec->sign != 0) {
        return fail(spec, "Sign not allowed with integer format specifier 'c'");
    }
    if (spec->alternate) {
        return fail(spec, "Alternate form (#) not allowed with integer format specifier 'c'");
    }
    if (negative || point > 0x10FFFF) {
        return fail(spec, "%c arg not in range(0x110000)");
    }
    uint8_t body[4];
    number_parts parts = {
        .body = body, .size = post_utf8_write(body, (uint32_t)point), .length = 1};
    return number_text(spec, &parts);
}

POST_INLINE post_object *integer_text(const format_spec *spec, const uint8_t *digits, size_t size,
                                      bool negative) {
    number_parts parts = {.body = digits, .size = size, .length = size, .whole_digits = size};
    add_sign(&parts, spec, negative);
    if (spec->alternate && !is_one_of(spec->type, "dn")) {
        parts.prefix[parts.prefix_size++] = '0';
        parts.prefix[parts.prefix_size++] = (char)spec->type;
    }
    return number_text(spec, &parts);
}

post_object *post_format_int(uint64_t magnitude, bool negative, const post_object *spec_text) {
    format_spec spec;
    const char *problem = parse(&spec, spec_text, '>', 'd');
    if (problem != NULL) {
        return fail(&spec, problem);
    }
    if (!is_one_of(spec.type, "dxXbocn")) {
        double x = negative ? -(double)magnitude : (double)magnitude;
        return is_one_of(spec.type, "feEFgG%") ? format_float(&spec, x) : fail(&spec, unknown_type);
    }
    if (spec.precision >= 0) {
        return fail(&spec, "Precision not allowed in integer format specifier");
    }
    if (spec.no_negative_zero) {
        return fail(&spec, "Negative zero coercion (z) not allowed in integer format specifier");
    }
    if (spec.type == 'c') {
        return format_character(&spec, magnitude, negative);
    }
    char body[64];
    size_t size;
    if (is_one_of(spec.type, "dn")) {
        size = post_decimal_size(magnitude);
        post_write_decimal(body + size, magnitude);
    } else {
        unsigned digit_bits = spec.type == 'b' ? 1 : spec.type == 'o' ? 3 : 4;
        size = post_log2(magnitude | 1) / digit_bits + 1;
        write_radix(body + size, magnitude, digit_bits,
                    spec.type == 'X' ? "0123456789ABCDEF" : "0123456789abcdef");
    }
    return integer_text(&spec, (const uint8_t *)body, size, negative);
}

post_object *post_format_digits(const post_object *digits, bool negative,
                                const post_object *spec_text) {
    format_spec spec;
    parse(&spec, spec_text, '>', 'd');
    return integer_text(&spec, post_str_data(digits), (size_t)post_str_size(digits), negative);
}

static void write_complex_part(post_writer *writer, format_spec spec, double x, char sign) {
    spec.width = -1;
    spec.sign = sign;
    post_writer body;
    number_parts parts = float_parts(&body, &spec, x, 0);
    write_number(writer, &spec, &parts);
    post_writer_discard(&body);
}

post_object *post_format_complex(double real, double imag, const post_object *spec_text) {
    format_spec spec;
    const char *problem = parse(&spec, spec_text, '>', 0);
    if (problem != NULL || (spec.type != 0 && !is_one_of(spec.type, "feEFgGn"))) {
        return fail(&spec, problem != NULL ? problem : unknown_type);
    }
    if (spec.precision > INT32_MAX) {
        return fail(&spec, "precision too big");
    }
    if (spec.fill == '0') {
        return fail(&spec, "Zero padding is not allowed in complex format specifier");
    }
    if (spec.align == '=') {
        return fail(&spec, "'=' alignment flag is not allowed in complex format specifier");
    }
    bool has_real = spec.type != 0 || real != 0 || signbit(real);
    bool parenthesized = has_real && spec.type == 0;
    post_writer writer;
    post_writer_start(&writer);
    post_writer_text(&writer, parenthesized ? "(" : "");
    if (has_real) {
        write_complex_part(&writer, spec, real, spec.sign);
    }
    write_complex_part(&writer, spec, imag, has_real ? '+' : spec.sign);
    post_writer_text(&writer, parenthesized ? "j)" : "j");
    post_object *text = pad_text(&spec, writer.data, writer.size, (int64_t)writer.size);
    post_writer_discard(&writer);
    return text;
}
