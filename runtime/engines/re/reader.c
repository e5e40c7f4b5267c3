#include "reader.h"

POST_BEGIN_SMALL

int32_t post_re_next(reader *in) {
    int32_t point = peek(in);
    if (point == '\\' && in->at + 1 == in->count) {
        COMPLAIN(in, .message = "bad escape (end of pattern)", .position = in->at);
        return END;
    }
    in->at += (point != END) + (point == '\\');
    return point;
}

void post_re_write_span(post_writer *writer, const reader *in, span part) {
    for (int64_t at = part.start; at < part.end; at++) {
        post_writer_point(writer, in->points[at]);
    }
}

static void write_quoted(post_writer *writer, const reader *in, span part) {
    post_writer plain;
    post_writer_start(&plain);
    post_re_write_span(&plain, in, part);
    post_object *text = post_writer_finish(&plain), *quoted = post_str_repr(text);
    post_writer_add(writer, post_str_data(quoted), (size_t)post_str_size(quoted));
    post_release(quoted);
    post_release(text);
}

uint32_t post_re_complain(reader *in, complaint what) {
    if (in->has_failed) {
        return 0;
    }
    in->has_failed = true;
    post_writer writer;
    post_writer_start(&writer);
    for (const char *at = what.message; *at != 0; at++) {
        if (*at != '$') {
            post_writer_byte(&writer, *at);
        } else if (*++at == 'r') {
            write_quoted(&writer, in, what.part);
        } else if (*at == 's' || *at == 't') {
            post_re_write_span(&writer, in, *at == 's' ? what.part : what.other);
        } else {
            post_writer_decimal(&writer, *at == 'd' ? what.number : what.second);
        }
    }
    post_object *message = post_writer_finish(&writer);
    post_re_fail(what.problem,
                 in->is_text ? post_retained(message) : post_str_escape_non_ascii(message),
                 what.position);
    post_release(message);
    return 0;
}

uint32_t post_re_category(int32_t letter) {
    static const char letters[] = "dDsSwW";
    for (unsigned at = 0; letters[at] != 0; at++) {
        if (letter == letters[at]) {
            return 1u << at;
        }
    }
    return 0;
}

static uint32_t bad_escape(reader *in, const char *message, int64_t start) {
    return COMPLAIN(in, .message = message, .position = start, .part = {start, in->at});
}

static uint32_t hexadecimal(reader *in, int digits, int64_t start) {
    uint32_t value = 0;
    for (; digits > 0; digits--, in->at++) {
        int32_t point = peek(in), letter = (point | 0x20) - 'a';
        if (!is_digit(point, 10) && (letter < 0 || letter > 5)) {
            return bad_escape(in, "incomplete escape $s", start);
        }
        value = value * 16 + (uint32_t)(is_digit(point, 10) ? point - '0' : letter + 10);
    }
    return value > 0x10FFFF ? bad_escape(in, "bad escape $s", start) : value;
}

uint32_t post_re_escaped(reader *in) {
    static const char letters[] = "abtnvfr";
    int64_t start = in->at - 2;
    int32_t letter = (int32_t)in->points[start + 1];
    for (uint32_t at = 0; letters[at] != 0; at++) {
        if (letter == letters[at]) {
            return '\a' + at;
        }
    }
    if (letter == 'x' || (in->is_text && (letter | 0x20) == 'u')) {
        return hexadecimal(in, letter == 'x' ? 2 : letter == 'u' ? 4 : 8, start);
    }
    if (letter == 'N' && in->is_text) {
        return peek(in) != '{'
                   ? COMPLAIN(in, .message = "missing {", .position = in->at)
                   : COMPLAIN(in,
                              .message =
                                  "postc has no names of characters; write \\u and its number",
                              .problem = POST_RE_UNSUPPORTED);
    }
    if (is_digit(letter, 8)) {
        uint32_t value = (uint32_t)letter - '0';
        while (in->at < start + 4 && is_digit(peek(in), 8)) {
            value = value * 8 + in->points[in->at++] - '0';
        }
        return value > 0377
                   ? bad_escape(in, "octal escape value $s outside of range 0-0o377", start)
                   : value;
    }
    bool is_reserved = letter != '_' && letter < 0x80 && post_re_is_word((uint32_t)letter, false);
    return is_reserved ? bad_escape(in, "bad escape $s", start) : (uint32_t)letter;
}

typedef struct member {
    uint32_t point, category;
    span token;
} member;

static member read_member(reader *in, int64_t bracket) {
    int64_t start = in->at;
    int32_t point = post_re_next(in);
    member found = {.point = (uint32_t)point, .token = {start, in->at}};
    if (point == END) {
        found.point = COMPLAIN(in, .message = "unterminated character set", .position = bracket);
    } else if (point == '\\') {
        found.category = post_re_category((int32_t)in->points[start + 1]);
        found.point = found.category != 0 ? 0 : post_re_escaped(in);
    }
    return found;
}

uint32_t post_re_read_set(reader *in, words *sets, uint32_t flags) {
    int64_t bracket = in->at - 1;
    uint32_t start = post_re_begin_set(sets), categories = 0;
    bool is_negated = take(in, '^');
    do {
        member first = read_member(in, bracket), last = first;
        if (peek(in) == '-' && !(in->at + 1 < in->count && in->points[in->at + 1] == ']')) {
            in->at++;
            last = read_member(in, bracket);
            if (first.category != 0 || last.category != 0 || last.point < first.point) {
                int64_t length =
                    first.token.end - first.token.start + 1 + last.token.end - last.token.start;
                COMPLAIN(in, .message = "bad character range $s-$t", .position = in->at - length,
                         .part = first.token, .other = last.token);
            }
        }
        categories |= first.category;
        if (first.category == 0 && !in->has_failed) {
            post_re_add_range(sets, first.point, last.point);
        }
    } while (!take(in, ']') && !in->has_failed);
    set *members = (set *)word_at(sets, start);
    members->categories = categories;
    members->is_negated = is_negated;
    post_re_finish_set(sets, start, in->is_text, flags);
    return start;
}

POST_END_SMALL
