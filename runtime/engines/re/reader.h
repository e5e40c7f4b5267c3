/* Reading a pattern's characters, its escapes and its sets. After a failure there are no more
 * characters. */
#ifndef POST_RE_READER_H
#define POST_RE_READER_H

#include "syntax.h"

enum { END = -1 };

typedef struct reader {
    const uint32_t *points;
    int64_t count, at;
    bool is_text, has_failed;
} reader;

POST_INLINE int32_t peek(const reader *in) {
    return in->at < in->count && !in->has_failed ? (int32_t)in->points[in->at] : END;
}

POST_INLINE bool take(reader *in, int32_t wanted) { return peek(in) == wanted && ++in->at; }

POST_INLINE bool is_digit(int32_t point, int32_t base) {
    return point >= '0' && point < '0' + base;
}

/* Steps over a character, or over a backslash and the one after it, and gives the first. */
int32_t post_re_next(reader *in);

/* A part of the pattern. */
typedef struct span {
    int64_t start, end;
} span;

void post_re_write_span(post_writer *writer, const reader *in, span part);

/* In the message, $s and $t stand for the two parts, $r for the first in quotes, and $d and $e for
 * the numbers. */
typedef struct complaint {
    const char *message;
    int64_t position;
    span part, other;
    uint64_t number, second;
    post_re_problem problem;
} complaint;

/* Only the first counts. Gives zero. */
uint32_t post_re_complain(reader *in, complaint what);
#define COMPLAIN(in, ...) post_re_complain(in, (complaint){__VA_ARGS__})

/* The category that a letter after a backslash names, or zero. */
uint32_t post_re_category(int32_t letter);
/* The character that an escape stands for. Its first two characters have been read. */
uint32_t post_re_escaped(reader *in);
/* What follows a `[`. Gives where the set starts. */
uint32_t post_re_read_set(reader *in, words *sets, uint32_t flags);

#endif
