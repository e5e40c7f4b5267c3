/* A compiled regular expression: a header, then instructions of 32-bit words. A position is an
 * offset in bytes, of UTF-8 for a str. */
#ifndef POST_RE_PROGRAM_H
#define POST_RE_PROGRAM_H

#include "post_re.h"
#include "post_text.h"

enum {
    IGNORE_CASE = 2,
    LOCALE = 4,
    MULTILINE = 8,
    DOT_ALL = 16,
    UNICODE = 32,
    VERBOSE = 64,
    ASCII = 256
};

#define UNBOUNDED UINT32_MAX

/* Each is followed by the words in its comment. An address is an index among the instructions. */
typedef enum opcode {
    OP_MATCH,       /* an unused word */
    OP_BYTES,       /* a count, then the bytes, padded */
    OP_SET,         /* a set */
    OP_RUN,         /* a `run`, then the set that it repeats */
    OP_AT,          /* a position_test */
    OP_SAVE,        /* a register */
    OP_JUMP,        /* an address */
    OP_TRY,         /* an address for when what follows fails, then the `starts` of what follows */
    OP_DEFER,       /* an address to try first */
    OP_LOOP_START,  /* the first of two registers: the turns so far, and where the last began */
    OP_LOOP,        /* a `loop`, then its body */
    OP_ENTER,       /* the first of two registers: the height of the stack, and the position */
    OP_CUT,         /* those registers: forgets the choices since */
    OP_RETURN,      /* those registers: goes back to that position */
    OP_REFUTE,      /* those registers: undoes all since, and fails */
    OP_BACK,        /* a count of characters */
    OP_REFERENCE,   /* a group, and a folding */
    OP_IF_UNMATCHED /* a group, and an address */
} opcode;

typedef enum position_test {
    AT_START,
    AT_LINE_START,
    AT_END,
    AT_LAST_LINE_END,
    AT_LINE_END,
    AT_BOUNDARY,
    AT_NO_BOUNDARY,
    AT_UNICODE_BOUNDARY,
    AT_NO_UNICODE_BOUNDARY,
} position_test;

typedef enum greed { GREEDY, LAZY, POSSESSIVE } greed;
typedef enum folding { FOLD_NONE, FOLD_ASCII, FOLD_UNICODE } folding;

/* The bytes that some code can start with, and whether it can succeed at the end of the text. */
typedef struct starts {
    uint32_t bits[8], at_end;
} starts;

POST_INLINE bool has_start(const starts *known, uint8_t byte) {
    return known->bits[byte / 32] >> byte % 32 & 1;
}

enum { DIGIT = 1, NO_DIGIT = 2, SPACE = 4, NO_SPACE = 8, WORD = 16, NO_WORD = 32 };

/* One character of several. Pairs of a first and a last follow it, in order. */
typedef struct set {
    uint32_t size; /* in words, with those pairs */
    uint32_t categories, is_negated, flags;
    uint32_t needs_search; /* otherwise `has` answers for every byte, also inside a character */
    uint8_t has[256];
} set;

bool post_re_set_has(const set *members, uint32_t point);
bool post_re_is_word(uint32_t point, bool is_unicode);
uint32_t post_re_lower(uint32_t point, folding how);

typedef struct run {
    uint32_t least, most, greed;
    starts next;
} run;

typedef struct loop {
    uint32_t registers, least, most, is_lazy, exit;
} loop;

/* The registers start with the two ends of each group, and then the last that was closed. */
typedef struct header {
    uint32_t groups, flags, registers, is_text;
    uint32_t names, names_size; /* in bytes, from the header */
    uint32_t is_anchored;       /* it can match only at the start of the text */
    uint32_t only_first;        /* the one byte that it can start with, or more than 255 */
    uint32_t leading_run;       /* the address of a set within a run of which no later start can do
                                   better, or zero */
    starts first;
} header;

#define WORDS_OF(type) (sizeof(type) / sizeof(uint32_t))

#endif
