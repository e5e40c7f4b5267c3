/* The strings of JSON, in UTF-8 where a lone surrogate takes three bytes. */
#ifndef POST_JSON_H
#define POST_JSON_H

#include "post_text.h"

typedef enum post_json_problem {
    POST_JSON_FINE,
    POST_JSON_UNTERMINATED,
    POST_JSON_CONTROL,
    POST_JSON_BAD_ESCAPE,
    POST_JSON_BAD_CODE,
} post_json_problem;

/* Reads a string whose first character is at `*at`, and leaves there where it ends, or where the
 * problem is. `*extra` gains the bytes past the first of each character that was escaped. */
post_json_problem post_json_unescape(post_writer *out, const uint8_t *text, size_t size, size_t *at,
                                     size_t *extra, bool is_strict);
/* Writes whole characters, with no quotes round them, and gives the end. `out` has room for six
 * times `size` and eight more. */
uint8_t *post_json_escape(uint8_t *out, const uint8_t *text, size_t size, bool is_ascii);

/* The same for the library. The offset of the first quote, backslash or control character. */
int64_t post_json_plain_end(const post_object *text, int64_t start);
/* Looks for a key, up to any escape, among a power of two of strs. Gives its size, shifted left
 * by 16, and its place; or the complement of that if another is there. */
int64_t post_json_find_key(const post_object *text, int64_t start, const post_object *known);
/* `outcome` is a buffer of two words, which get `*at` and the problem. */
post_object *post_json_read_string(const post_object *text, int64_t start, bool is_strict,
                                   post_object *outcome);
int64_t post_json_put_string(post_object *buffer, int64_t at, const post_object *text,
                             int64_t start, int64_t end, bool is_ascii);

#endif
