/* Runs a program by backtracking. Choices and the old values of registers share one stack, which is
 * not C's. */
#include "program.h"

#include "post_interrupts.h"

enum { FIRST_STACK = 128, CHOICES_BETWEEN_POLLS = 1 << 16 };

typedef enum entry_kind {
    UNDO,         /* `address` is a register, and `first` what it held */
    RESUME,       /* at `address`, with the position `first` */
    SHORTEN_RUN,  /* the run at `address` ended at `first`, and may end as early as `second` */
    LENGTHEN_RUN, /* likewise, and may take `second` more characters */
    ANOTHER_TURN, /* of the lazy loop at `address` */
} entry_kind;

typedef struct entry {
    entry_kind kind;
    uint32_t address;
    ptrdiff_t first, second;
} entry;

typedef struct matcher {
    const uint32_t *code;
    const uint8_t *text;
    ptrdiff_t end;
    int64_t *registers;
    bool is_text, must_reach_end;
    ptrdiff_t forbidden_end; /* or -1 */
    uint32_t last_closed;    /* its register */
    entry *stack;
    size_t capacity;
    uint32_t choices;
} matcher;

/* An instruction pushes at most so many. */
enum { MOST_PUSHED = 3 };

POST_COLD static bool grow(matcher *m) {
    size_t size = m->capacity * sizeof(entry);
    entry *larger = size > POST_BLOCK_MAX / 2 ? NULL : post_try_alloc(2 * size);
    if (larger != NULL) {
        post_move(larger, m->stack, size);
        if (m->capacity != FIRST_STACK) {
            post_free(m->stack, size);
        }
        m->stack = larger;
        m->capacity *= 2;
    }
    return larger != NULL;
}

POST_INLINE ptrdiff_t after(const matcher *m, ptrdiff_t at) {
    return at + (m->is_text ? (ptrdiff_t)post_utf8_width(m->text[at]) : 1);
}

POST_INLINE ptrdiff_t before(const matcher *m, ptrdiff_t at) {
    do {
        at--;
    } while (m->is_text && post_utf8_continues(m->text[at]));
    return at;
}

static uint32_t point_at(const matcher *m, ptrdiff_t at) {
    const uint8_t *cursor = m->text + at;
    return m->is_text ? post_utf8_read(&cursor) : *cursor;
}

POST_INLINE bool is_member(const matcher *m, const set *members, ptrdiff_t at) {
    return at < m->end &&
           (members->has[m->text[at]] || (m->text[at] >= 0x80 && members->needs_search &&
                                          post_re_set_has(members, point_at(m, at))));
}

POST_INLINE bool may_start(const matcher *m, const starts *known, ptrdiff_t at) {
    return at < m->end ? has_start(known, m->text[at]) : known->at_end;
}

POST_INLINE ptrdiff_t end_of_run(const matcher *m, const set *members, ptrdiff_t at) {
    for (;; at = after(m, at)) {
        const uint8_t *text = m->text;
        for (ptrdiff_t end = m->end; at < end && members->has[text[at]];) {
            at++;
        }
        if (!is_member(m, members, at)) {
            return at;
        }
    }
}

/* Takes up to `*count` characters, and leaves there how many it could not. */
POST_INLINE ptrdiff_t take_some(const matcher *m, const set *members, ptrdiff_t at,
                                uint32_t *count) {
    for (; *count != 0 && is_member(m, members, at); --*count) {
        at = m->text[at] < 0x80 ? at + 1 : after(m, at);
    }
    return at;
}

static bool is_boundary(const matcher *m, ptrdiff_t at, bool is_unicode) {
    return (at > 0 && post_re_is_word(point_at(m, before(m, at)), is_unicode)) !=
           (at < m->end && post_re_is_word(point_at(m, at), is_unicode));
}

static bool is_at(const matcher *m, position_test test, ptrdiff_t at) {
    switch (test) {
    case AT_START:
    case AT_LINE_START:
        return at == 0 || (test == AT_LINE_START && m->text[at - 1] == '\n');
    case AT_END:
    case AT_LAST_LINE_END:
    case AT_LINE_END:
        return at == m->end || (m->text[at] == '\n' &&
                                (test == AT_LINE_END || (test != AT_END && at + 1 == m->end)));
    default:
        return m->end != 0 && is_boundary(m, at, test >= AT_UNICODE_BOUNDARY) ==
                                  (test == AT_BOUNDARY || test == AT_UNICODE_BOUNDARY);
    }
}

static bool has_matched(const matcher *m, uint32_t group) {
    return m->registers[2 * group] >= 0 && m->registers[2 * group + 1] >= m->registers[2 * group];
}

/* Where the group's text ends if it stands here again, or -1. */
static ptrdiff_t after_reference(const matcher *m, uint32_t group, folding how, ptrdiff_t at) {
    if (!has_matched(m, group)) {
        return -1;
    }
    for (ptrdiff_t from = (ptrdiff_t)m->registers[2 * group]; from < m->registers[2 * group + 1];
         from = after(m, from)) {
        if (at == m->end ||
            post_re_lower(point_at(m, from), how) != post_re_lower(point_at(m, at), how)) {
            return -1;
        }
        at = after(m, at);
    }
    return at;
}

/* Drops the choices above a height, and keeps what undoes the registers. Gives the new height. */
static size_t cut(entry *stack, size_t from, size_t height) {
    for (size_t at = from; at < height; at++) {
        if (stack[at].kind == UNDO) {
            stack[from++] = stack[at];
        }
    }
    return from;
}

#define PUSH(kind, address, first, second)                                                         \
    (m->stack[height++] = (entry){kind, address, first, second})
#define STORE(index, value)                                                                        \
    (PUSH(UNDO, index, (ptrdiff_t)registers[index], 0), registers[index] = (value))

/* From one position. If it fails, the registers are as they were. */
static int attempt(matcher *m, ptrdiff_t at) {
    const uint32_t *code = m->code;
    int64_t *registers = m->registers;
    size_t height = 0;
    uint32_t pc = WORDS_OF(header);
    const run *repeat;
    const set *members;
    const loop *turns;
    ptrdiff_t limit;
    for (;;) {
        if (POST_UNLIKELY(height + MOST_PUSHED > m->capacity) && !grow(m)) {
            return POST_RE_NO_MEMORY;
        }
        uint32_t operand = code[pc + 1];
        switch ((opcode)code[pc]) {
        case OP_MATCH:
            if (at == m->forbidden_end || (m->must_reach_end && at != m->end)) {
                break;
            }
            registers[1] = at;
            return 1;
        case OP_BYTES: {
            const uint8_t *bytes = (const uint8_t *)(code + pc + 2);
            if (m->end - at < (ptrdiff_t)operand || m->text[at] != bytes[0] ||
                (operand > 1 && !post_memory_equal(m->text + at, bytes, operand))) {
                break;
            }
            at += operand;
            pc += 2 + (operand + 3) / 4;
            continue;
        }
        case OP_SET:
            if (!is_member(m, (const set *)(code + pc + 1), at)) {
                break;
            }
            at = after(m, at);
            pc += 1 + operand;
            continue;
        case OP_RUN: {
            repeat = (const run *)(code + pc + 1);
            members = (const set *)(repeat + 1);
            uint32_t count = repeat->least;
            limit = at = take_some(m, members, at, &count);
            if (count != 0) {
                break;
            }
            count = repeat->most - repeat->least;
            if (repeat->greed == LAZY) {
                limit =
                    repeat->most == UNBOUNDED || count > INT32_MAX ? PTRDIFF_MAX : (ptrdiff_t)count;
                goto lengthen;
            }
            at = repeat->most == UNBOUNDED ? end_of_run(m, members, at)
                                           : take_some(m, members, at, &count);
            if (repeat->greed == GREEDY) {
                goto shorten;
            }
            pc += 1 + WORDS_OF(run) + members->size;
            continue;
        }
        shorten:
            while (at > limit && !may_start(m, &repeat->next, at)) {
                at = before(m, at);
            }
            if (at > limit) {
                PUSH(SHORTEN_RUN, pc, at, limit);
            }
            pc += 1 + WORDS_OF(run) + members->size;
            continue;
        lengthen:
            for (; limit > 0 && !may_start(m, &repeat->next, at) && is_member(m, members, at);
                 limit--) {
                at = after(m, at);
            }
            if (limit > 0 && is_member(m, members, at)) {
                PUSH(LENGTHEN_RUN, pc, at, limit);
            }
            pc += 1 + WORDS_OF(run) + members->size;
            continue;
        case OP_AT:
            if (!is_at(m, operand, at)) {
                break;
            }
            pc += 2;
            continue;
        case OP_SAVE:
            STORE(operand, at);
            if (operand % 2 != 0) {
                STORE(m->last_closed, operand / 2);
            }
            pc += 2;
            continue;
        case OP_JUMP:
            pc = operand;
            continue;
        case OP_TRY:
            if (!may_start(m, (const starts *)(code + pc + 2), at)) {
                pc = operand;
                continue;
            }
            PUSH(RESUME, operand, at, 0);
            pc += 2 + WORDS_OF(starts);
            continue;
        case OP_DEFER:
            PUSH(RESUME, pc + 2, at, 0);
            pc = operand;
            continue;
        case OP_LOOP_START:
            STORE(operand, 0);
            STORE(operand + 1, -1);
            pc += 2;
            continue;
        case OP_LOOP:
            turns = (const loop *)(code + pc + 1);
            if (registers[operand] < turns->least) {
                STORE(operand, registers[operand] + 1);
                pc += 1 + WORDS_OF(loop);
                continue;
            }
            /* A turn that consumed nothing is the last. */
            if (registers[operand] >= turns->most || registers[operand + 1] == at) {
                pc = turns->exit;
                continue;
            }
            if (turns->is_lazy) {
                PUSH(ANOTHER_TURN, pc, at, 0);
                pc = turns->exit;
                continue;
            }
            PUSH(RESUME, turns->exit, at, 0);
        another_turn:
            STORE(turns->registers, registers[turns->registers] + 1);
            STORE(turns->registers + 1, at);
            pc += 1 + WORDS_OF(loop);
            continue;
        case OP_ENTER:
            STORE(operand + 1, at);
            STORE(operand, (int64_t)height);
            pc += 2;
            continue;
        case OP_CUT:
            height = cut(m->stack, (size_t)registers[operand], height);
            pc += 2;
            continue;
        case OP_RETURN:
            at = (ptrdiff_t)registers[operand + 1];
            pc += 2;
            continue;
        case OP_REFUTE:
            height = cut(m->stack, (size_t)registers[operand], height);
            break;
        case OP_BACK:
            for (; operand > 0 && at > 0; operand--) {
                at = before(m, at);
            }
            if (operand != 0) {
                break;
            }
            pc += 2;
            continue;
        case OP_REFERENCE:
            if ((at = after_reference(m, operand, code[pc + 2], at)) < 0) {
                break;
            }
            pc += 3;
            continue;
        case OP_IF_UNMATCHED:
            pc = has_matched(m, operand) ? pc + 3 : code[pc + 2];
            continue;
        }
        for (; height > 0 && m->stack[height - 1].kind == UNDO; height--) {
            registers[m->stack[height - 1].address] = m->stack[height - 1].first;
        }
        if (height == 0) {
            return 0;
        }
        if (POST_UNLIKELY(++m->choices % CHOICES_BETWEEN_POLLS == 0) && post_is_interrupted()) {
            return POST_RE_INTERRUPTED;
        }
        entry choice = m->stack[--height];
        pc = choice.address;
        at = choice.first;
        limit = choice.second;
        if (choice.kind == ANOTHER_TURN) {
            turns = (const loop *)(code + pc + 1);
            goto another_turn;
        }
        if (choice.kind != RESUME) {
            repeat = (const run *)(code + pc + 1);
            members = (const set *)(repeat + 1);
            at = choice.kind == SHORTEN_RUN ? before(m, at) : after(m, at);
            if (choice.kind == SHORTEN_RUN) {
                goto shorten;
            }
            limit--;
            goto lengthen;
        }
    }
}

/* The next position, from this one on, at which a match could start; past the end if there is none.
 */
POST_INLINE ptrdiff_t candidate(const matcher *m, const header *head, ptrdiff_t at) {
    if (head->only_first <= UINT8_MAX) {
        uint8_t byte = (uint8_t)head->only_first;
        ptrdiff_t distance =
            post_memory_find_either(m->text + at, (size_t)(m->end - at), byte, byte);
        return distance < 0 ? m->end + 1 : at + distance;
    }
    while (at < m->end && !has_start(&head->first, m->text[at])) {
        at++;
    }
    return at + !may_start(m, &head->first, at);
}

int64_t post_re_match(const post_object *program, const uint8_t *text, int64_t start, int64_t end,
                      int64_t mode, int64_t *registers) {
    const header *head = (const header *)(void *)post_bytes_data(program);
    entry first_stack[FIRST_STACK];
    matcher m = {
        .code = (const uint32_t *)head,
        .text = text,
        .end = (ptrdiff_t)end,
        .registers = registers,
        .is_text = head->is_text,
        .must_reach_end = mode & POST_RE_WHOLE,
        .forbidden_end = mode & POST_RE_MUST_ADVANCE ? (ptrdiff_t)start : -1,
        .last_closed = 2 * head->groups + 2,
        .stack = first_stack,
        .capacity = FIRST_STACK,
    };
    for (uint32_t index = 0; index < head->registers; index++) {
        m.registers[index] = -1;
    }
    bool is_anchored = mode & POST_RE_ANCHORED || head->is_anchored;
    int outcome = 0;
    for (ptrdiff_t at = (ptrdiff_t)start; at <= m.end;) {
        if (!is_anchored && (at = candidate(&m, head, at)) > m.end) {
            break;
        }
        m.registers[0] = at;
        if ((outcome = attempt(&m, at)) != 0 || is_anchored || at == m.end) {
            break;
        }
        ptrdiff_t skipped = head->leading_run == 0 || at == m.forbidden_end
                                ? at
                                : end_of_run(&m, (const set *)(m.code + head->leading_run), at);
        at = skipped > at ? skipped : after(&m, at);
    }
    if (m.capacity != FIRST_STACK) {
        post_free(m.stack, m.capacity * sizeof(entry));
    }
    return outcome;
}

int64_t post_re_run(const post_object *program, const post_object *text, int64_t start, int64_t end,
                    int64_t mode, post_object *registers) {
    return post_re_match(program, post_item_data(text), start, end, mode,
                         (int64_t *)(void *)post_item_data(registers));
}
