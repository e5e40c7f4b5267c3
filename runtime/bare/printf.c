/* Formatting into memory: integers, pointers, characters and strings. Any other conversion, and so
 * any of a float, fails the call. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct output {
    char *target;
    size_t room, size;
} output;

typedef struct field {
    bool is_left, has_zeros, is_alternate;
    const char *sign; /* of what is not negative */
    int width, precision, bytes;
} field;

static void put(output *out, const char *text, size_t size) {
    for (size_t at = 0; at < size; at++, out->size++) {
        if (out->size + 1 < out->room) {
            out->target[out->size] = text[at];
        }
    }
}

static void repeat(output *out, char byte, int count) {
    while (count-- > 0) {
        put(out, &byte, 1);
    }
}

static void put_field(output *out, const field *how, const char *prefix, int zeros,
                      const char *text, size_t size) {
    zeros = zeros > 0 ? zeros : 0;
    int padding = how->width - (int)(strlen(prefix) + size) - zeros;
    bool pads_with_zeros = how->has_zeros && !how->is_left && how->precision < 0;
    repeat(out, ' ', how->is_left || pads_with_zeros ? 0 : padding);
    put(out, prefix, strlen(prefix));
    repeat(out, '0', zeros + (pads_with_zeros && padding > 0 ? padding : 0));
    put(out, text, size);
    repeat(out, ' ', how->is_left ? padding : 0);
}

static void put_integer(output *out, const field *how, char code, uint64_t value) {
    bool is_signed = code == 'd' || code == 'i';
    uint64_t top = UINT64_C(1) << (8 * how->bytes - 1), mask = top - 1 + top;
    const char *prefix = !is_signed ? "" : value & top ? "-" : how->sign;
    value = (*prefix == '-' ? 0 - value : value) & mask;
    unsigned base = code == 'o' ? 8 : is_signed || code == 'u' ? 10 : 16;
    if ((code == 'p' || how->is_alternate) && value != 0 && base != 10) {
        prefix = base == 8 ? "0" : code == 'X' ? "0X" : "0x";
    }
    char digits[22], *end = digits + sizeof digits, *at = end;
    for (; value != 0; value /= base) {
        *--at = (code == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[value % base];
    }
    int least = how->precision < 0 ? 1 : how->precision;
    put_field(out, how, prefix, least - (int)(end - at), at, (size_t)(end - at));
}

static int read_number(const char **at, va_list *arguments) {
    if (**at == '*') {
        ++*at;
        return va_arg(*arguments, int);
    }
    int number = 0;
    while (**at >= '0' && **at <= '9') {
        number = 10 * number + (*(*at)++ - '0');
    }
    return number;
}

static field read_field(const char **at, va_list *arguments) {
    field how = {.sign = "", .precision = -1, .bytes = sizeof(int)};
    for (; **at != 0 && strchr("-0#+ ", **at) != NULL; ++*at) {
        how.is_left |= **at == '-';
        how.has_zeros |= **at == '0';
        how.is_alternate |= **at == '#';
        how.sign = **at == '+' ? "+" : **at == ' ' && *how.sign == 0 ? " " : how.sign;
    }
    if ((how.width = read_number(at, arguments)) < 0) {
        how.is_left = true;
        how.width = -how.width;
    }
    if (**at == '.') {
        ++*at;
        how.precision = read_number(at, arguments);
    }
    for (; **at != 0 && strchr("hljzt", **at) != NULL; ++*at) {
        bool is_longest = **at == 'j' || (**at == 'l' && (*at)[-1] == 'l');
        how.bytes = **at == 'h' ? how.bytes / 2 : is_longest ? 8 : (int)sizeof(long);
    }
    how.bytes = **at == 'p' ? (int)sizeof(void *) : how.bytes;
    return how;
}

static bool put_conversion(output *out, const char **at, va_list *arguments) {
    field how = read_field(at, arguments);
    char code = **at;
    if (code == '%' || code == 'c') {
        code = code == '%' ? code : (char)va_arg(*arguments, int);
        put_field(out, &how, "", 0, &code, 1);
    } else if (code == 's') {
        const char *text = va_arg(*arguments, const char *);
        put_field(out, &how, "", 0, text,
                  strnlen(text, how.precision < 0 ? SIZE_MAX : (size_t)how.precision));
    } else if (code != 0 && strchr("diuoxXp", code) != NULL) {
        put_integer(out, &how, code,
                    how.bytes == 8 ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned));
    } else {
        return false;
    }
    return true;
}

int vsnprintf(char *target, size_t size, const char *format, va_list given) {
    output out = {target, size, 0};
    va_list arguments;
    va_copy(arguments, given);
    bool is_known = true;
    for (const char *at = format; is_known && *at != 0; at++) {
        if (*at == '%') {
            at++;
            is_known = put_conversion(&out, &at, &arguments);
        } else {
            put(&out, at, 1);
        }
    }
    va_end(arguments);
    if (size != 0) {
        target[out.size < size ? out.size : size - 1] = 0;
    }
    return is_known ? (int)out.size : -1;
}

int snprintf(char *target, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int written = vsnprintf(target, size, format, arguments);
    va_end(arguments);
    return written;
}

int sprintf(char *target, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int written = vsnprintf(target, SIZE_MAX, format, arguments);
    va_end(arguments);
    return written;
}
