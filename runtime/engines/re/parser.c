/* From a pattern to its tree. */
#include "reader.h"

#include "post_unicode.h"

POST_BEGIN_SMALL

enum { DEEPEST = 490, KINDS_OF_TEXT = ASCII | LOCALE | UNICODE };

#define FARTHEST ((uint64_t)1 << 62)

typedef struct group {
    span name;
    node_id closed; /* zero while it is open */
} group;

typedef struct parser {
    reader in;
    syntax *tree;
    post_writer groups;
    uint32_t groups_before_behind; /* UNBOUNDED outside a lookbehind */
    post_writer
        conditions; /* the complaint to make of each group that one names, if it never comes */
    unsigned depth;
} parser;

static node_id alternatives(parser *p, uint32_t flags);
static node_id sequence(parser *p, uint32_t *flags, bool is_first);

static group *group_at(const parser *p, uint32_t number) {
    return (group *)(void *)p->groups.data + (number - 1);
}

static uint64_t bounded(uint64_t width) { return width < FARTHEST ? width : FARTHEST; }

static uint64_t times(uint64_t width, uint64_t count) {
    return __builtin_mul_overflow(width, count, &width) ? FARTHEST : bounded(width);
}

static void measure(const syntax *tree, node *made) {
    bool is_choice = made->kind == NODE_BRANCH || made->kind == NODE_CONDITIONAL;
    if (is_choice) {
        made->shortest = FARTHEST;
    }
    for (node_id id = made->child; id != 0; id = node_at(tree, id)->next) {
        const node *part = node_at(tree, id);
        if (is_choice) {
            made->shortest = part->shortest < made->shortest ? part->shortest : made->shortest;
            made->longest = part->longest > made->longest ? part->longest : made->longest;
        } else {
            made->shortest = bounded(made->shortest + part->shortest);
            made->longest = bounded(made->longest + part->longest);
        }
    }
    if (made->kind == NODE_REPEAT) {
        made->shortest = times(made->shortest, made->least);
        made->longest = times(made->longest, made->most == UNBOUNDED ? FARTHEST : made->most);
    } else if (made->kind == NODE_CHARACTER || made->kind == NODE_SET) {
        made->shortest = made->longest = 1;
    } else if (made->kind == NODE_AHEAD || made->kind == NODE_BEHIND) {
        made->shortest = made->longest = 0;
    }
}

static node_id add(parser *p, node made) {
    measure(p->tree, &made);
    memcpy(post_writer_extend(&p->tree->nodes, sizeof made), &made, sizeof made);
    return (node_id)(p->tree->nodes.size / sizeof made - 1);
}

static node_id wrap(parser *p, node_kind kind, uint32_t value, node_id child) {
    return add(p, (node){.kind = kind, .value = value, .child = child});
}

/* A category, or else one character or all but that. */
static node_id simple_set(parser *p, uint32_t category, int32_t point, bool is_negated,
                          uint32_t flags) {
    words *sets = &p->tree->sets;
    uint32_t start = post_re_begin_set(sets);
    ((set *)word_at(sets, start))->categories = category;
    ((set *)word_at(sets, start))->is_negated = is_negated;
    if (point != END) {
        post_re_add_range(sets, (uint32_t)point, (uint32_t)point);
    }
    post_re_finish_set(sets, start, p->in.is_text, flags);
    return wrap(p, NODE_SET, start, 0);
}

static node_id character(parser *p, uint32_t point, uint32_t flags) {
    bool may_have_case = point < 0x80 ? (point | 0x20) - 'a' < 26 : flags & UNICODE;
    return flags & IGNORE_CASE && may_have_case ? simple_set(p, 0, (int32_t)point, false, flags)
                                                : wrap(p, NODE_CHARACTER, point, 0);
}

/* Groups and references to them. */

static bool is_closed(const parser *p, uint32_t number) {
    return number <= p->tree->groups && group_at(p, number)->closed != 0;
}

static void check_lookbehind(parser *p, uint32_t number) {
    if (p->groups_before_behind == UNBOUNDED) {
        return;
    }
    if (!is_closed(p, number) || number > p->groups_before_behind) {
        COMPLAIN(&p->in, .position = p->in.at,
                 .message = is_closed(p, number)
                                ? "cannot refer to group defined in the same lookbehind subpattern"
                                : "cannot refer to an open group");
    }
}

static node_id reference(parser *p, uint32_t number, int64_t position, uint32_t flags) {
    if (p->in.has_failed || !is_closed(p, number)) {
        return COMPLAIN(&p->in, .message = "cannot refer to an open group", .position = position);
    }
    check_lookbehind(p, number);
    const node *target = node_at(p->tree, group_at(p, number)->closed);
    p->tree->has_references = true;
    folding how = !(flags & IGNORE_CASE) ? FOLD_NONE : flags & UNICODE ? FOLD_UNICODE : FOLD_ASCII;
    return add(p, (node){.kind = NODE_REFERENCE,
                         .value = number,
                         .least = how,
                         .shortest = target->shortest,
                         .longest = target->longest});
}

static span read_name(reader *in, int32_t terminator) {
    span name = {in->at, in->at};
    int32_t point;
    while ((point = post_re_next(in)) != END && point != terminator) {
        name.end = in->at;
    }
    if (name.start == name.end || point == END) {
        const char *unended =
            terminator == '>' ? "missing >, unterminated name" : "missing ), unterminated name";
        COMPLAIN(in, .message = name.start == name.end ? "missing group name" : unended,
                 .position = name.start);
    }
    return name;
}

static void check_name(reader *in, span name) {
    for (int64_t at = name.start; at < name.end; at++) {
        uint32_t point = in->points[at];
        bool suits = at == name.start ? point == '_' || post_unicode_is_identifier_start(point)
                                      : post_unicode_is_identifier_part(point);
        if (!suits || (point >= 0x80 && !in->is_text)) {
            COMPLAIN(in, .message = "bad character in group name $r", .position = name.start,
                     .part = name);
        }
    }
}

/* Zero if there is none. */
static uint32_t find_group(const parser *p, span name) {
    for (uint32_t number = 1; number <= p->tree->groups; number++) {
        span own = group_at(p, number)->name;
        size_t size = (size_t)(name.end - name.start) * sizeof *p->in.points;
        if (own.end - own.start == name.end - name.start &&
            memcmp(p->in.points + own.start, p->in.points + name.start, size) == 0) {
            return number;
        }
    }
    return 0;
}

static uint32_t named_group(parser *p, span name) {
    check_name(&p->in, name);
    uint32_t number = find_group(p, name);
    return number != 0 ? number
                       : COMPLAIN(&p->in, .message = "unknown group name $r",
                                  .position = name.start, .part = name);
}

static node_id escape(parser *p, uint32_t flags) {
    reader *in = &p->in;
    int64_t start = in->at - 2;
    int32_t letter = (int32_t)in->points[start + 1];
    if (letter == 'A' || letter == 'Z') {
        return wrap(p, NODE_AT, letter == 'A' ? AT_START : AT_END, 0);
    }
    if ((letter | 0x20) == 'b') {
        return wrap(p, NODE_AT,
                    (flags & UNICODE ? AT_UNICODE_BOUNDARY : AT_BOUNDARY) + (letter == 'B'), 0);
    }
    if (post_re_category(letter) != 0) {
        return simple_set(p, post_re_category(letter), END, false, flags & ~(uint32_t)IGNORE_CASE);
    }
    bool is_octal = is_digit(letter, 8) && is_digit(peek(in), 8) && in->at + 1 < in->count &&
                    is_digit((int32_t)in->points[in->at + 1], 8);
    if (!is_digit(letter, 10) || letter == '0' || is_octal) {
        return character(p, post_re_escaped(in), flags);
    }
    uint32_t number = (uint32_t)letter - '0';
    if (is_digit(peek(in), 10)) {
        number = number * 10 + in->points[in->at++] - '0';
    }
    return number > p->tree->groups ? COMPLAIN(in, .message = "invalid group reference $d",
                                               .position = start + 1, .number = number)
                                    : reference(p, number, start, flags);
}

/* What stands in brackets. */

static void close_bracket(parser *p, int64_t start) {
    if (!take(&p->in, ')')) {
        COMPLAIN(&p->in, .message = "missing ), unterminated subpattern", .position = start);
    }
}

static node_id enclosed(parser *p, node_kind kind, uint32_t value, uint32_t flags, int64_t start) {
    node_id body = alternatives(p, flags);
    close_bracket(p, start);
    return wrap(p, kind, value, body);
}

static node_id capture(parser *p, span name, uint32_t flags, int64_t start) {
    uint32_t earlier = name.start == name.end ? 0 : find_group(p, name), number = ++p->tree->groups;
    if (earlier != 0) {
        COMPLAIN(&p->in, .message = "redefinition of group name $r as group $d; was group $e",
                 .position = name.start, .part = name, .number = number, .second = earlier);
    }
    memcpy(post_writer_extend(&p->groups, sizeof(group)), &(group){name, 0}, sizeof(group));
    post_re_write_span(&p->tree->names, &p->in, name);
    post_writer_byte(&p->tree->names, ' ');
    node_id made = enclosed(p, NODE_GROUP, number, flags, start);
    return group_at(p, number)->closed = made;
}

static uint32_t condition(parser *p) {
    span name = read_name(&p->in, ')');
    uint64_t number = 0;
    for (int64_t at = name.start; at < name.end; at++) {
        if (!is_digit((int32_t)p->in.points[at], 10)) {
            return named_group(p, name);
        }
        number = bounded(times(number, 10) + p->in.points[at] - '0');
    }
    complaint unknown = {.message = number == 0 ? "bad group number" : "invalid group reference $d",
                         .position = name.start,
                         .number = number};
    if (number == 0 || number > INT32_MAX / 2) {
        return post_re_complain(&p->in, unknown);
    }
    memcpy(post_writer_extend(&p->conditions, sizeof unknown), &unknown, sizeof unknown);
    return (uint32_t)number;
}

static node_id conditional(parser *p, uint32_t flags, int64_t start) {
    uint32_t number = condition(p);
    if (p->in.has_failed) {
        return 0;
    }
    check_lookbehind(p, number);
    p->tree->has_references = true;
    node_id yes = wrap(p, NODE_GROUP, 0, sequence(p, &flags, false));
    node_id no = wrap(p, NODE_GROUP, 0, take(&p->in, '|') ? sequence(p, &flags, false) : 0);
    if (peek(&p->in) == '|') {
        COMPLAIN(&p->in, .message = "conditional backref with more than two branches",
                 .position = p->in.at);
    }
    close_bracket(p, start);
    node_at(p->tree, yes)->next = no;
    return wrap(p, NODE_CONDITIONAL, number, yes);
}

static uint32_t flag_of(int32_t letter) {
    static const char letters[] = " iLmsux a";
    for (unsigned bit = 0; letters[bit] != 0; bit++) {
        if (letter == letters[bit] && letter != ' ') {
            return 1u << bit;
        }
    }
    return 0;
}

static uint32_t read_flag(reader *in, const char *if_missing) {
    int64_t start = in->at;
    int32_t letter = post_re_next(in);
    bool is_letter = letter != END && post_unicode_is_alpha((uint32_t)letter);
    return flag_of(letter) != 0 ? flag_of(letter)
                                : COMPLAIN(in, .message = is_letter ? "unknown flag" : if_missing,
                                           .position = start);
}

static void refuse_flags(reader *in, bool is_refused, const char *message) {
    if (is_refused) {
        COMPLAIN(in, .message = message, .position = in->at);
    }
}

static uint32_t with_flags(uint32_t flags, uint32_t added) {
    return (added & KINDS_OF_TEXT ? flags & ~(uint32_t)KINDS_OF_TEXT : flags) | added;
}

/* Flags with no group of their own change `*flags`, and give no node. */
static node_id flagged(parser *p, uint32_t *flags, bool may_be_global, int64_t start) {
    reader *in = &p->in;
    uint32_t added = 0, removed = 0;
    while (peek(in) != '-' && peek(in) != ':' && peek(in) != ')' && !in->has_failed) {
        uint32_t flag = read_flag(in, "missing -, : or )");
        refuse_flags(in, flag == LOCALE && in->is_text,
                     "bad inline flags: cannot use 'L' flag with a str pattern");
        refuse_flags(in, flag == UNICODE && !in->is_text,
                     "bad inline flags: cannot use 'u' flag with a bytes pattern");
        added |= flag;
        refuse_flags(in, flag & KINDS_OF_TEXT && (added & KINDS_OF_TEXT) != flag,
                     "bad inline flags: flags 'a', 'u' and 'L' are incompatible");
    }
    if (take(in, ')')) {
        p->tree->flags |= added;
        *flags = with_flags(*flags, added);
        return may_be_global
                   ? 0
                   : COMPLAIN(in, .message = "global flags not at the start of the expression",
                              .position = start);
    }
    for (bool is_removing = take(in, '-'); is_removing;
         is_removing = peek(in) != ':' && !in->has_failed) {
        uint32_t flag = read_flag(in, removed == 0 ? "missing flag" : "missing :");
        refuse_flags(in, flag & KINDS_OF_TEXT,
                     "bad inline flags: cannot turn off flags 'a', 'u' and 'L'");
        removed |= flag;
    }
    refuse_flags(in, added & removed, "bad inline flags: flag turned on and off");
    take(in, ':');
    return enclosed(p, NODE_GROUP, 0, with_flags(*flags, added) & ~removed, start);
}

static node_id lookbehind(parser *p, bool is_negated, uint32_t flags, int64_t start) {
    uint32_t outer = p->groups_before_behind;
    p->groups_before_behind = outer == UNBOUNDED ? p->tree->groups : outer;
    node_id body = enclosed(p, NODE_GROUP, 0, flags, start);
    p->groups_before_behind = outer;
    return wrap(p, NODE_BEHIND, is_negated, body);
}

/* What follows `(?`. A comment gives no node. */
static node_id extension(parser *p, uint32_t *flags, bool may_be_global, int64_t start) {
    reader *in = &p->in;
    if (flag_of(peek(in)) != 0 || peek(in) == '-') {
        return flagged(p, flags, may_be_global, start);
    }
    int32_t first = post_re_next(in),
            second = first == 'P' || first == '<' ? post_re_next(in) : first;
    if (first == ':' || first == '>') {
        return enclosed(p, first == ':' ? NODE_GROUP : NODE_ATOMIC, 0, *flags, start);
    }
    if (first == '(') {
        return conditional(p, *flags, start);
    }
    if (first == '#') {
        while ((second = post_re_next(in)) != ')' && second != END) {
        }
        return second == END
                   ? COMPLAIN(in, .message = "missing ), unterminated comment", .position = start)
                   : 0;
    }
    if (first == 'P' && (second == '<' || second == '=')) {
        span name = read_name(in, second == '<' ? '>' : ')');
        check_name(in, name);
        return second == '<' ? capture(p, name, *flags, start)
                             : reference(p, named_group(p, name), name.start, *flags);
    }
    if (first != 'P' && (second == '=' || second == '!')) {
        return first == '<' ? lookbehind(p, second == '!', *flags, start)
                            : enclosed(p, NODE_AHEAD, second == '!', *flags, start);
    }
    return second == END ? COMPLAIN(in, .message = "unexpected end of pattern", .position = in->at)
                         : COMPLAIN(in, .message = "unknown extension $s", .position = start + 1,
                                    .part = {start + 1, in->at});
}

/* Repeats and sequences. */

static uint64_t read_count(reader *in, uint64_t if_absent) {
    uint64_t count = is_digit(peek(in), 10) ? 0 : if_absent;
    while (is_digit(peek(in), 10)) {
        count = bounded(times(count, 10) + in->points[in->at++] - '0');
    }
    return count;
}

/* False if the character starts no repeat. */
static bool read_counts(reader *in, int32_t sign, node *repeat) {
    repeat->least = sign == '+';
    repeat->most = sign == '?' ? 1 : UNBOUNDED;
    if (sign != '{' || peek(in) == '}') {
        return sign == '*' || sign == '+' || sign == '?';
    }
    int64_t start = in->at;
    uint64_t least = read_count(in, 0), most = take(in, ',') ? read_count(in, UINT64_MAX) : least;
    if (!take(in, '}')) {
        in->at = start;
        return false;
    }
    if (least >= UNBOUNDED || (most >= UNBOUNDED && most != UINT64_MAX)) {
        COMPLAIN(in, .message = "the repetition number is too large", .problem = POST_RE_TOO_LARGE);
    } else if (most < least) {
        COMPLAIN(in, .message = "min repeat greater than max repeat", .position = start);
    }
    repeat->least = (uint32_t)least;
    repeat->most = (uint32_t)most;
    return true;
}

/* The repeat takes the place of the last node in its list. */
static void repeat_last(parser *p, node_id last, node repeat, int64_t start) {
    node_kind kind = node_at(p->tree, last)->kind;
    if (last == 0 || kind == NODE_AT || kind == NODE_REPEAT) {
        COMPLAIN(&p->in,
                 .message =
                     last != 0 && kind == NODE_REPEAT ? "multiple repeat" : "nothing to repeat",
                 .position = start);
        return;
    }
    repeat.value = take(&p->in, '?') ? LAZY : take(&p->in, '+') ? POSSESSIVE : GREEDY;
    repeat.child = last;
    node_id moved = add(p, repeat);
    node item = *node_at(p->tree, last);
    *node_at(p->tree, last) = *node_at(p->tree, moved);
    node_at(p->tree, last)->child = moved;
    *node_at(p->tree, moved) = item;
    if (kind == NODE_GROUP && item.value != 0) {
        group_at(p, item.value)->closed = moved;
    }
}

static bool skips(reader *in, int32_t point) {
    if (point == '#') {
        while ((point = post_re_next(in)) != '\n' && point != END) {
        }
        return true;
    }
    return point == ' ' || (point >= '\t' && point <= '\r');
}

/* Zero for what matches nothing and cannot be repeated. */
static node_id item(parser *p, int32_t point, uint32_t *flags, bool may_be_global) {
    int64_t start = p->in.at - 1;
    switch (point) {
    case END:
        return 0;
    case '\\':
        return escape(p, *flags);
    case '[':
        return wrap(p, NODE_SET, post_re_read_set(&p->in, &p->tree->sets, *flags), 0);
    case '.':
        return simple_set(p, 0, *flags & DOT_ALL ? END : '\n', true, 0);
    case '^':
        return wrap(p, NODE_AT, *flags & MULTILINE ? AT_LINE_START : AT_START, 0);
    case '$':
        return wrap(p, NODE_AT, *flags & MULTILINE ? AT_LINE_END : AT_LAST_LINE_END, 0);
    case '(':
        return take(&p->in, '?') ? extension(p, flags, may_be_global, start)
                                 : capture(p, (span){0, 0}, *flags, start);
    default:
        return character(p, (uint32_t)point, *flags);
    }
}

static node_id sequence(parser *p, uint32_t *flags, bool is_first) {
    reader *in = &p->in;
    if (++p->depth > DEEPEST || post_stack_exhausted()) {
        COMPLAIN(in, .message = "maximum recursion depth exceeded", .problem = POST_RE_TOO_DEEP);
    }
    node_id first = 0, last = 0;
    while (peek(in) != END && peek(in) != '|' && peek(in) != ')') {
        int64_t start = in->at;
        int32_t point = post_re_next(in);
        node repeat = {.kind = NODE_REPEAT};
        if (*flags & VERBOSE && skips(in, point)) {
            continue;
        }
        if (read_counts(in, point, &repeat)) {
            repeat_last(p, last, repeat, start);
            continue;
        }
        node_id next = item(p, point, flags, is_first && first == 0);
        if (next != 0) {
            *(last == 0 ? &first : &node_at(p->tree, last)->next) = next;
            last = next;
        }
    }
    p->depth--;
    return first;
}

static node_id alternatives(parser *p, uint32_t flags) {
    node_id first = sequence(p, &flags, p->depth == 0);
    if (peek(&p->in) != '|') {
        return first;
    }
    first = wrap(p, NODE_GROUP, 0, first);
    for (node_id last = first; take(&p->in, '|');) {
        node_id next = wrap(p, NODE_GROUP, 0, sequence(p, &flags, false));
        last = node_at(p->tree, last)->next = next;
    }
    return wrap(p, NODE_BRANCH, 0, first);
}

static void settle_flags(parser *p) {
    uint32_t flags = p->tree->flags;
    const char *message = NULL;
    if (p->in.is_text) {
        message = flags & LOCALE                     ? "cannot use LOCALE flag with a str pattern"
                  : flags & ASCII && flags & UNICODE ? "ASCII and UNICODE flags are incompatible"
                                                     : NULL;
        p->tree->flags |= flags & ASCII ? 0 : UNICODE;
    } else {
        message = flags & UNICODE                   ? "cannot use UNICODE flag with a bytes pattern"
                  : flags & ASCII && flags & LOCALE ? "ASCII and LOCALE flags are incompatible"
                                                    : NULL;
    }
    if (message != NULL) {
        COMPLAIN(&p->in, .message = message, .problem = POST_RE_BAD_FLAGS);
    }
}

static void check_whole(parser *p) {
    settle_flags(p);
    if (peek(&p->in) != END) {
        COMPLAIN(&p->in, .message = "unbalanced parenthesis", .position = p->in.at);
    }
    for (size_t at = 0; at < p->conditions.size; at += sizeof(complaint)) {
        complaint unknown;
        memcpy(&unknown, p->conditions.data + at, sizeof unknown);
        if (unknown.number > p->tree->groups) {
            post_re_complain(&p->in, unknown);
        }
    }
    for (node_id id = 1; id < p->tree->nodes.size / sizeof(node); id++) {
        const node *each = node_at(p->tree, id), *body = node_at(p->tree, each->child);
        if (each->kind == NODE_BEHIND && body->shortest >= UNBOUNDED) {
            COMPLAIN(&p->in, .message = "looks too much behind", .position = -1);
        } else if (each->kind == NODE_BEHIND && body->shortest != body->longest) {
            COMPLAIN(&p->in, .message = "look-behind requires fixed-width pattern", .position = -1);
        }
    }
}

bool post_re_parse(syntax *tree, const uint8_t *pattern, size_t size) {
    words points;
    post_writer_start(&points);
    for (const uint8_t *at = pattern; at < pattern + size;) {
        add_word(&points, tree->is_text ? post_utf8_read(&at) : *at++);
    }
    parser p = {.in = {word_at(&points, 0), word_count(&points), 0, tree->is_text, false},
                .tree = tree,
                .groups_before_behind = UNBOUNDED};
    post_writer_start(&p.groups);
    post_writer_start(&p.conditions);
    wrap(&p, NODE_GROUP, 0, 0); /* so that no real node is number zero */
    bool is_unicode = tree->is_text && !(tree->flags & ASCII);
    tree->root = alternatives(&p, tree->flags | (is_unicode ? UNICODE : 0));
    check_whole(&p);
    post_writer_discard(&p.conditions);
    post_writer_discard(&p.groups);
    post_writer_discard(&points);
    return !p.in.has_failed;
}

POST_END_SMALL
