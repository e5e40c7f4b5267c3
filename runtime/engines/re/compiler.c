/* From a pattern's tree to a program. Knowing which bytes can come next saves the matcher most of
 * its choices. */
#include "syntax.h"

POST_BEGIN_SMALL

typedef struct compiler {
    const syntax *tree;
    words code;
    uint32_t registers;
} compiler;

static const starts anything = {{~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u}, true};

static void add_start(starts *known, uint32_t byte) { known->bits[byte / 32] |= 1u << byte % 32; }

static void join(starts *known, const starts *more) {
    for (size_t at = 0; at < WORDS_OF(known->bits); at++) {
        known->bits[at] |= more->bits[at];
    }
    known->at_end |= more->at_end;
}

static size_t encode(const syntax *tree, uint32_t point, uint8_t bytes[4]) {
    bytes[0] = (uint8_t)point;
    return tree->is_text ? post_utf8_write(bytes, point) : 1;
}

static const set *set_of(const syntax *tree, const node *own) {
    return (const set *)word_at(&tree->sets, own->value);
}

static starts starts_of_set(const syntax *tree, const set *members) {
    starts found = {0};
    for (uint32_t byte = 0; byte < 256; byte++) {
        bool is_inside = tree->is_text && post_utf8_continues((uint8_t)byte);
        if (!is_inside && (members->has[byte] || (byte >= 0x80 && members->needs_search))) {
            add_start(&found, byte);
        }
    }
    return found;
}

static bool list_starts(const syntax *tree, node_id list, starts *found);

/* Adds the bytes that a node can consume first, and says whether it may consume none. */
static bool node_starts(const syntax *tree, const node *own, starts *found) {
    uint8_t bytes[4];
    bool may_be_empty = false;
    switch (own->kind) {
    case NODE_CHARACTER:
        encode(tree, own->value, bytes);
        add_start(found, bytes[0]);
        return false;
    case NODE_SET: {
        starts more = starts_of_set(tree, set_of(tree, own));
        join(found, &more);
        return false;
    }
    case NODE_BRANCH:
    case NODE_CONDITIONAL:
        for (node_id way = own->child; way != 0; way = node_at(tree, way)->next) {
            may_be_empty |= node_starts(tree, node_at(tree, way), found);
        }
        return may_be_empty;
    case NODE_GROUP:
    case NODE_ATOMIC:
    case NODE_REPEAT:
        return list_starts(tree, own->child, found) ||
               (own->kind == NODE_REPEAT && own->least == 0);
    case NODE_REFERENCE:
        join(found, &anything);
        return true;
    default:
        return true;
    }
}

static bool list_starts(const syntax *tree, node_id list, starts *found) {
    while (list != 0 && node_starts(tree, node_at(tree, list), found)) {
        list = node_at(tree, list)->next;
    }
    return list == 0;
}

static starts starts_before(const syntax *tree, node_id list, const starts *after) {
    starts found = {0};
    if (list_starts(tree, list, &found)) {
        join(&found, after);
    }
    return found;
}

static uint32_t here(const compiler *c) { return word_count(&c->code); }

/* Gives the address of the operand. */
static uint32_t emit(compiler *c, opcode op, uint32_t operand) {
    add_word(&c->code, op);
    return add_word(&c->code, operand);
}

static void land(compiler *c, uint32_t operand) { *word_at(&c->code, operand) = here(c); }

static uint32_t emit_try(compiler *c, const starts *first) {
    uint32_t operand = emit(c, OP_TRY, 0);
    post_writer_add(&c->code, first, sizeof *first);
    return operand;
}

static void emit_list(compiler *c, node_id list, const starts *after);
static void emit_node(compiler *c, const node *own, const starts *after);

/* Gives the node after the last character. */
static node_id emit_characters(compiler *c, node_id list) {
    uint32_t count = emit(c, OP_BYTES, 0);
    size_t start = c->code.size;
    for (; list != 0 && node_at(c->tree, list)->kind == NODE_CHARACTER;
         list = node_at(c->tree, list)->next) {
        uint8_t bytes[4];
        post_writer_add(&c->code, bytes, encode(c->tree, node_at(c->tree, list)->value, bytes));
    }
    *word_at(&c->code, count) = (uint32_t)(c->code.size - start);
    post_writer_repeat(&c->code, 0, (int64_t)(-c->code.size % sizeof(uint32_t)));
    return list;
}

static void emit_members(compiler *c, const node *own) {
    if (own->kind == NODE_SET) {
        post_writer_add(&c->code, set_of(c->tree, own),
                        set_of(c->tree, own)->size * sizeof(uint32_t));
        return;
    }
    uint32_t start = post_re_begin_set(&c->code);
    post_re_add_range(&c->code, own->value, own->value);
    post_re_finish_set(&c->code, start, c->tree->is_text, 0);
}

/* The one character or set that a node stands for, or null. */
static const node *single(const syntax *tree, const node *own) {
    while (own->kind == NODE_GROUP && own->value == 0 && own->child != 0 &&
           node_at(tree, own->child)->next == 0) {
        own = node_at(tree, own->child);
    }
    return own->kind == NODE_CHARACTER || own->kind == NODE_SET ? own : NULL;
}

static void emit_run(compiler *c, const node *repeat, const node *item, const starts *after) {
    starts own = {0};
    node_starts(c->tree, item, &own);
    uint32_t shared = 0;
    for (size_t at = 0; at < WORDS_OF(own.bits); at++) {
        shared |= own.bits[at] & after->bits[at];
    }
    /* If what follows cannot start inside the run, only its whole length is worth trying. */
    run made = {repeat->least, repeat->most, shared == 0 ? POSSESSIVE : repeat->value, *after};
    add_word(&c->code, OP_RUN);
    post_writer_add(&c->code, &made, sizeof made);
    emit_members(c, item);
}

static uint32_t enter(compiler *c) {
    emit(c, OP_ENTER, c->registers);
    return (c->registers += 2) - 2;
}

static void emit_atomic(compiler *c, node_id list) {
    uint32_t registers = enter(c);
    emit_list(c, list, &anything);
    emit(c, OP_CUT, registers);
}

static void emit_turn(compiler *c, const node *repeat, const starts *after) {
    if (repeat->value == POSSESSIVE) {
        emit_atomic(c, repeat->child);
    } else {
        emit_list(c, repeat->child, after);
    }
}

static void emit_loop(compiler *c, const node *repeat, const starts *after) {
    starts first = {0};
    bool may_be_empty = list_starts(c->tree, repeat->child, &first);
    starts next = first;
    join(&next, after);
    bool is_optional = repeat->least == 0 && repeat->most == 1;
    if (is_optional || (repeat->least <= 1 && repeat->most == UNBOUNDED && !may_be_empty)) {
        uint32_t entry = repeat->least == 1 ? emit(c, OP_JUMP, 0) : 0, top = here(c);
        uint32_t exit = repeat->value == LAZY ? emit(c, OP_DEFER, 0)
                                              : emit_try(c, may_be_empty ? &next : &first);
        if (repeat->least == 1) {
            land(c, entry);
        }
        emit_turn(c, repeat, is_optional ? after : &next);
        if (!is_optional) {
            emit(c, OP_JUMP, top);
        }
        land(c, exit);
        return;
    }
    loop made = {c->registers, repeat->least, repeat->most, repeat->value == LAZY, 0};
    c->registers += 2;
    emit(c, OP_LOOP_START, made.registers);
    uint32_t top = add_word(&c->code, OP_LOOP);
    post_writer_add(&c->code, &made, sizeof made);
    emit_turn(c, repeat, &next);
    emit(c, OP_JUMP, top);
    land(c, top + WORDS_OF(loop));
}

static void emit_repeat(compiler *c, const node *own, const starts *after) {
    const node *item = single(c->tree, node_at(c->tree, own->child));
    if (item != NULL) {
        emit_run(c, own, item, after);
    } else if (own->value == POSSESSIVE) {
        uint32_t registers = enter(c);
        emit_loop(c, own, &anything);
        emit(c, OP_CUT, registers);
    } else {
        emit_loop(c, own, after);
    }
}

static void emit_branch(compiler *c, const node *own, const starts *after) {
    uint32_t jumps = 0; /* each holds the address of the one before, until all can land */
    const node *way = node_at(c->tree, own->child);
    for (; way->next != 0; way = node_at(c->tree, way->next)) {
        starts first = starts_before(c->tree, way->child, after);
        uint32_t otherwise = emit_try(c, &first);
        emit_node(c, way, after);
        jumps = emit(c, OP_JUMP, jumps);
        land(c, otherwise);
    }
    emit_node(c, way, after);
    while (jumps != 0) {
        uint32_t earlier = *word_at(&c->code, jumps);
        land(c, jumps);
        jumps = earlier;
    }
}

static void emit_look(compiler *c, const node *own) {
    uint32_t registers = enter(c), otherwise = own->value ? emit_try(c, &anything) : 0;
    if (own->kind == NODE_BEHIND) {
        emit(c, OP_BACK, (uint32_t)node_at(c->tree, own->child)->shortest);
    }
    emit_list(c, own->child, &anything);
    emit(c, own->value ? OP_REFUTE : OP_CUT, registers);
    if (own->value) {
        land(c, otherwise);
    } else {
        emit(c, OP_RETURN, registers);
    }
}

static void emit_node(compiler *c, const node *own, const starts *after) {
    switch (own->kind) {
    case NODE_CHARACTER:
    case NODE_SET:
        add_word(&c->code, OP_SET);
        emit_members(c, own);
        break;
    case NODE_AT:
        emit(c, OP_AT, own->value);
        break;
    case NODE_BRANCH:
        emit_branch(c, own, after);
        break;
    case NODE_GROUP:
        if (own->value != 0) {
            emit(c, OP_SAVE, 2 * own->value);
        }
        emit_list(c, own->child, after);
        if (own->value != 0) {
            emit(c, OP_SAVE, 2 * own->value + 1);
        }
        break;
    case NODE_REPEAT:
        emit_repeat(c, own, after);
        break;
    case NODE_ATOMIC:
        emit_atomic(c, own->child);
        break;
    case NODE_AHEAD:
    case NODE_BEHIND:
        emit_look(c, own);
        break;
    case NODE_REFERENCE:
        emit(c, OP_REFERENCE, own->value);
        add_word(&c->code, own->least);
        break;
    case NODE_CONDITIONAL: {
        emit(c, OP_IF_UNMATCHED, own->value);
        uint32_t otherwise = add_word(&c->code, 0);
        const node *yes = node_at(c->tree, own->child);
        emit_node(c, yes, after);
        uint32_t end = emit(c, OP_JUMP, 0);
        land(c, otherwise);
        emit_node(c, node_at(c->tree, yes->next), after);
        land(c, end);
    }
    }
}

static void emit_list(compiler *c, node_id list, const starts *after) {
    while (list != 0) {
        const node *own = node_at(c->tree, list);
        if (own->kind == NODE_CHARACTER) {
            list = emit_characters(c, list);
            continue;
        }
        list = own->next;
        starts next = own->child == 0 ? anything : starts_before(c->tree, list, after);
        emit_node(c, own, &next);
    }
}

/* What lets a search pass over places without trying them. */
static void plan_search(const compiler *c, header *head) {
    head->first = starts_before(c->tree, c->tree->root, &anything);
    uint32_t count = 0;
    for (uint32_t byte = 0; byte < 256; byte++) {
        count += has_start(&head->first, (uint8_t)byte);
        head->only_first = has_start(&head->first, (uint8_t)byte) ? byte : head->only_first;
    }
    head->only_first = count == 1 ? head->only_first : UNBOUNDED;
    uint32_t at = WORDS_OF(header);
    while (*word_at(&c->code, at) == OP_SAVE) {
        at += 2;
    }
    const uint32_t *first = word_at(&c->code, at);
    head->is_anchored = first[0] == OP_AT && first[1] == AT_START;
    const run *leading = (const run *)(first + 1);
    /* Such a run ends at the same places from any start within it, or at fewer. */
    if (first[0] == OP_RUN && leading->most == UNBOUNDED && !c->tree->has_references) {
        head->leading_run = at + 1 + WORDS_OF(run);
    }
}

static post_object *compile(const syntax *tree) {
    compiler c = {.tree = tree, .registers = 2 * tree->groups + 3};
    post_writer_start(&c.code);
    post_writer_extend(&c.code, sizeof(header));
    emit_list(&c, tree->root, &anything);
    emit(&c, OP_MATCH, 0);
    header head = {.groups = tree->groups,
                   .flags = tree->flags,
                   .registers = c.registers,
                   .is_text = tree->is_text,
                   .names = (uint32_t)c.code.size,
                   .names_size = (uint32_t)tree->names.size};
    plan_search(&c, &head);
    memcpy(c.code.data, &head, sizeof head);
    post_writer_add(&c.code, tree->names.data, tree->names.size);
    post_object *program = post_bytes_from_memory(c.code.data, c.code.size);
    post_writer_discard(&c.code);
    return program;
}

static POST_PER_THREAD struct {
    post_re_problem problem;
    post_object *message;
    int64_t position;
} failure;

void post_re_fail(post_re_problem problem, post_object *message, int64_t position) {
    failure.problem = problem;
    failure.message = message;
    failure.position = position;
}

int64_t post_re_problem_kind(void) { return failure.problem; }
int64_t post_re_problem_position(void) { return failure.position; }
post_object *post_re_take_message(void) { return failure.message; }

post_object *post_re_compile(const post_object *pattern, int64_t size, bool is_text,
                             int64_t flags) {
    syntax tree = {.flags = (uint32_t)flags, .is_text = is_text};
    post_writer_start(&tree.nodes);
    post_writer_start(&tree.names);
    post_writer_start(&tree.sets);
    post_object *program =
        post_re_parse(&tree, post_item_data(pattern), (size_t)size) ? compile(&tree) : NULL;
    post_writer_discard(&tree.sets);
    post_writer_discard(&tree.names);
    post_writer_discard(&tree.nodes);
    return program;
}

static const header *header_of(const post_object *program) {
    return (const header *)(void *)post_bytes_data(program);
}

int64_t post_re_groups(const post_object *program) { return header_of(program)->groups; }
int64_t post_re_flags(const post_object *program) { return header_of(program)->flags; }
int64_t post_re_registers(const post_object *program) { return header_of(program)->registers; }

post_object *post_re_names(const post_object *program) {
    const header *head = header_of(program);
    return post_str_from_utf8((const char *)head + head->names, head->names_size);
}

POST_END_SMALL
