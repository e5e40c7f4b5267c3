/* CPython 3.12's instructions: each with its number, and how many unused words follow it. */
#ifndef CPY_OPCODES_H
#define CPY_OPCODES_H

/* clang-format off */
#define CPY_OPCODES(X)                                                                             \
    X(POP_TOP, 1, 0) X(PUSH_NULL, 2, 0) X(END_FOR, 4, 0) X(END_SEND, 5, 0) X(NOP, 9, 0)            \
    X(UNARY_NEGATIVE, 11, 0) X(UNARY_NOT, 12, 0) X(UNARY_INVERT, 15, 0) X(BINARY_SUBSCR, 25, 1)    \
    X(BINARY_SLICE, 26, 0) X(STORE_SLICE, 27, 0) X(GET_LEN, 30, 0) X(MATCH_MAPPING, 31, 0)         \
    X(MATCH_SEQUENCE, 32, 0) X(MATCH_KEYS, 33, 0) X(PUSH_EXC_INFO, 35, 0)                          \
    X(CHECK_EXC_MATCH, 36, 0) X(CHECK_EG_MATCH, 37, 0) X(WITH_EXCEPT_START, 49, 0)                 \
    X(GET_AITER, 50, 0) X(GET_ANEXT, 51, 0) X(BEFORE_ASYNC_WITH, 52, 0) X(BEFORE_WITH, 53, 0)      \
    X(END_ASYNC_FOR, 54, 0) X(CLEANUP_THROW, 55, 0) X(STORE_SUBSCR, 60, 1) X(DELETE_SUBSCR, 61, 0) \
    X(GET_ITER, 68, 0) X(GET_YIELD_FROM_ITER, 69, 0) X(LOAD_BUILD_CLASS, 71, 0)                    \
    X(LOAD_ASSERTION_ERROR, 74, 0) X(RETURN_GENERATOR, 75, 0) X(RETURN_VALUE, 83, 0)               \
    X(SETUP_ANNOTATIONS, 85, 0) X(LOAD_LOCALS, 87, 0) X(POP_EXCEPT, 89, 0) X(STORE_NAME, 90, 0)    \
    X(DELETE_NAME, 91, 0) X(UNPACK_SEQUENCE, 92, 1) X(FOR_ITER, 93, 1) X(UNPACK_EX, 94, 0)         \
    X(STORE_ATTR, 95, 4) X(DELETE_ATTR, 96, 0) X(STORE_GLOBAL, 97, 0) X(DELETE_GLOBAL, 98, 0)      \
    X(SWAP, 99, 0) X(LOAD_CONST, 100, 0) X(LOAD_NAME, 101, 0) X(BUILD_TUPLE, 102, 0)               \
    X(BUILD_LIST, 103, 0) X(BUILD_SET, 104, 0) X(BUILD_MAP, 105, 0) X(LOAD_ATTR, 106, 9)           \
    X(COMPARE_OP, 107, 1) X(IMPORT_NAME, 108, 0) X(IMPORT_FROM, 109, 0) X(JUMP_FORWARD, 110, 0)    \
    X(POP_JUMP_IF_FALSE, 114, 0) X(POP_JUMP_IF_TRUE, 115, 0) X(LOAD_GLOBAL, 116, 4)                \
    X(IS_OP, 117, 0) X(CONTAINS_OP, 118, 0) X(RERAISE, 119, 0) X(COPY, 120, 0)                     \
    X(RETURN_CONST, 121, 0) X(BINARY_OP, 122, 1) X(SEND, 123, 1) X(LOAD_FAST, 124, 0)              \
    X(STORE_FAST, 125, 0) X(DELETE_FAST, 126, 0) X(LOAD_FAST_CHECK, 127, 0)                        \
    X(POP_JUMP_IF_NOT_NONE, 128, 0) X(POP_JUMP_IF_NONE, 129, 0) X(RAISE_VARARGS, 130, 0)           \
    X(GET_AWAITABLE, 131, 0) X(MAKE_FUNCTION, 132, 0) X(BUILD_SLICE, 133, 0)                       \
    X(JUMP_BACKWARD_NO_INTERRUPT, 134, 0) X(MAKE_CELL, 135, 0) X(LOAD_CLOSURE, 136, 0)             \
    X(LOAD_DEREF, 137, 0) X(STORE_DEREF, 138, 0) X(DELETE_DEREF, 139, 0) X(JUMP_BACKWARD, 140, 0)  \
    X(LOAD_SUPER_ATTR, 141, 1) X(CALL_FUNCTION_EX, 142, 0) X(LOAD_FAST_AND_CLEAR, 143, 0)          \
    X(EXTENDED_ARG, 144, 0) X(LIST_APPEND, 145, 0) X(SET_ADD, 146, 0) X(MAP_ADD, 147, 0)           \
    X(COPY_FREE_VARS, 149, 0) X(YIELD_VALUE, 150, 0) X(RESUME, 151, 0) X(MATCH_CLASS, 152, 0)      \
    X(FORMAT_VALUE, 155, 0) X(BUILD_CONST_KEY_MAP, 156, 0) X(BUILD_STRING, 157, 0)                 \
    X(LIST_EXTEND, 162, 0) X(SET_UPDATE, 163, 0) X(DICT_MERGE, 164, 0) X(DICT_UPDATE, 165, 0)      \
    X(CALL, 171, 3) X(KW_NAMES, 172, 0) X(CALL_INTRINSIC_1, 173, 0) X(CALL_INTRINSIC_2, 174, 0)    \
    X(LOAD_FROM_DICT_OR_GLOBALS, 175, 0) X(LOAD_FROM_DICT_OR_DEREF, 176, 0)
/* clang-format on */

#define CPY_OPCODE(name, number, padding) OP_##name = number, SIZE_OF_##name = 1 + padding,
enum { CPY_OPCODES(CPY_OPCODE) };

/* BINARY_OP's argument. Those that work in place follow, in the same order. */
enum {
    NB_ADD,
    NB_AND,
    NB_FLOOR_DIVIDE,
    NB_LSHIFT,
    NB_MATRIX_MULTIPLY,
    NB_MULTIPLY,
    NB_REMAINDER,
    NB_OR,
    NB_POWER,
    NB_RSHIFT,
    NB_SUBTRACT,
    NB_TRUE_DIVIDE,
    NB_XOR,
    NB_IN_PLACE,
};

/* RESUME's argument is at least this after a `yield from` or an `await`. */
enum { RESUME_DELEGATING = 2 };

#endif
