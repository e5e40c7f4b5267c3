/* Regular expressions with Python's syntax. `text` and `pattern` are any objects whose items are
 * bytes. */
#ifndef POST_RE_H
#define POST_RE_H

#include "post_core.h"

typedef enum post_re_problem {
    POST_RE_SYNTAX,
    POST_RE_BAD_FLAGS,
    POST_RE_TOO_LARGE,
    POST_RE_TOO_DEEP,
    POST_RE_UNSUPPORTED,
} post_re_problem;

/* A program, as a bytes object. If it is null, the next three say why; the message can be taken
 * once. */
post_object *post_re_compile(const post_object *pattern, int64_t size, bool is_text, int64_t flags);
int64_t post_re_problem_kind(void);
int64_t post_re_problem_position(void);
post_object *post_re_take_message(void);

int64_t post_re_groups(const post_object *program);
int64_t post_re_flags(const post_object *program);
int64_t post_re_registers(const post_object *program);
/* For each group its name, if it has one, and then a space. */
post_object *post_re_names(const post_object *program);

enum { POST_RE_ANCHORED = 1, POST_RE_WHOLE = 2, POST_RE_MUST_ADVANCE = 4 };
enum { POST_RE_NO_MEMORY = -1, POST_RE_INTERRUPTED = -2 };

/* Gives 1 or 0 for whether it matched between these offsets, or one of the two above. The registers
 * then hold the offsets of each group's ends, or -1, and after those the last group that closed. */
int64_t post_re_run(const post_object *program, const post_object *text, int64_t start, int64_t end,
                    int64_t mode, post_object *registers);
/* The same on plain memory. */
int64_t post_re_match(const post_object *program, const uint8_t *text, int64_t start, int64_t end,
                      int64_t mode, int64_t *registers);

#endif
