/* A parsed regular expression, between the parser and the compiler. */
#ifndef POST_RE_SYNTAX_H
#define POST_RE_SYNTAX_H

#include "program.h"

/* A list is its first node's index, and zero ends it. */
typedef uint32_t node_id;

typedef enum node_kind {
    NODE_CHARACTER,   /* `value` */
    NODE_SET,         /* `value` is where it starts in `sets` */
    NODE_AT,          /* `value` is a position_test */
    NODE_BRANCH,      /* `child` lists groups, one for each alternative */
    NODE_GROUP,       /* `value` is its number, or zero */
    NODE_REPEAT,      /* `value` is a greed */
    NODE_ATOMIC,      /* only `child` */
    NODE_AHEAD,       /* `value`: it must not match */
    NODE_BEHIND,      /* likewise */
    NODE_REFERENCE,   /* `value` is the group, and `least` a folding */
    NODE_CONDITIONAL, /* `value` is the group; `child` lists two groups */
} node_kind;

typedef struct node {
    node_kind kind;
    node_id next, child;
    uint32_t value, least, most;
    uint64_t shortest, longest; /* what it matches, in characters */
} node;

/* A growing array of words. */
typedef post_writer words;

POST_INLINE uint32_t word_count(const words *list) {
    return (uint32_t)(list->size / sizeof(uint32_t));
}
POST_INLINE uint32_t *word_at(const words *list, uint32_t index) {
    return (uint32_t *)(void *)list->data + index;
}
POST_INLINE uint32_t add_word(words *list, uint32_t word) {
    memcpy(post_writer_extend(list, sizeof word), &word, sizeof word);
    return word_count(list) - 1;
}

typedef struct syntax {
    post_writer nodes, names; /* each group's name, if it has one, is followed by a space */
    words sets;
    node_id root;
    uint32_t groups, flags;
    bool is_text, has_references;
} syntax;

POST_INLINE node *node_at(const syntax *tree, node_id id) {
    return (node *)(void *)tree->nodes.data + id;
}

/* False once `post_re_fail` has been told why. */
bool post_re_parse(syntax *tree, const uint8_t *pattern, size_t size);
/* Takes over the message. A position below zero is none. */
void post_re_fail(post_re_problem problem, post_object *message, int64_t position);

/* A set is begun, given its members, and finished. */
uint32_t post_re_begin_set(words *sets);
void post_re_add_range(words *sets, uint32_t first, uint32_t last);
void post_re_finish_set(words *sets, uint32_t start, bool is_text, uint32_t flags);

#endif
