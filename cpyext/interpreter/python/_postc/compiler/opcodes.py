"""CPython 3.12's instructions, as ../../../opcodes.h has them."""

from __future__ import annotations

# Each has its number, the unused words after it, and what it does to the stack. That may have two
# parts: `1-n` is one more, less the argument.
_LISTED = """
    POP_TOP 1 0 -1  PUSH_NULL 2 0 1  END_FOR 4 0 -2  END_SEND 5 0 -1  NOP 9 0 0
    UNARY_NEGATIVE 11 0 0  UNARY_NOT 12 0 0  UNARY_INVERT 15 0 0  BINARY_SUBSCR 25 1 -1
    BINARY_SLICE 26 0 -2  STORE_SLICE 27 0 -4  GET_LEN 30 0 1  MATCH_MAPPING 31 0 1
    MATCH_SEQUENCE 32 0 1  MATCH_KEYS 33 0 1  PUSH_EXC_INFO 35 0 1  CHECK_EXC_MATCH 36 0 0
    CHECK_EG_MATCH 37 0 0  WITH_EXCEPT_START 49 0 1  GET_AITER 50 0 0  GET_ANEXT 51 0 1
    BEFORE_ASYNC_WITH 52 0 1  BEFORE_WITH 53 0 1  END_ASYNC_FOR 54 0 -2  CLEANUP_THROW 55 0 -1
    STORE_SUBSCR 60 1 -3  DELETE_SUBSCR 61 0 -2  GET_ITER 68 0 0  GET_YIELD_FROM_ITER 69 0 0
    LOAD_BUILD_CLASS 71 0 1  LOAD_ASSERTION_ERROR 74 0 1  RETURN_GENERATOR 75 0 1
    RETURN_VALUE 83 0 -1  SETUP_ANNOTATIONS 85 0 0  LOAD_LOCALS 87 0 1  POP_EXCEPT 89 0 -1
    STORE_NAME 90 0 -1  DELETE_NAME 91 0 0  UNPACK_SEQUENCE 92 1 -1+n  FOR_ITER 93 1 1
    UNPACK_EX 94 0 0  STORE_ATTR 95 4 -2  DELETE_ATTR 96 0 -1  STORE_GLOBAL 97 0 -1
    DELETE_GLOBAL 98 0 0  SWAP 99 0 0  LOAD_CONST 100 0 1  LOAD_NAME 101 0 1  BUILD_TUPLE 102 0 1-n
    BUILD_LIST 103 0 1-n  BUILD_SET 104 0 1-n  BUILD_MAP 105 0 1  LOAD_ATTR 106 9 0
    COMPARE_OP 107 1 -1  IMPORT_NAME 108 0 -1  IMPORT_FROM 109 0 1  JUMP_FORWARD 110 0 0
    POP_JUMP_IF_FALSE 114 0 -1  POP_JUMP_IF_TRUE 115 0 -1  LOAD_GLOBAL 116 4 1  IS_OP 117 0 -1
    CONTAINS_OP 118 0 -1  RERAISE 119 0 -1  COPY 120 0 1  RETURN_CONST 121 0 0  BINARY_OP 122 1 -1
    SEND 123 1 0  LOAD_FAST 124 0 1  STORE_FAST 125 0 -1  DELETE_FAST 126 0 0
    LOAD_FAST_CHECK 127 0 1  POP_JUMP_IF_NOT_NONE 128 0 -1  POP_JUMP_IF_NONE 129 0 -1
    RAISE_VARARGS 130 0 0-n  GET_AWAITABLE 131 0 0  MAKE_FUNCTION 132 0 0  BUILD_SLICE 133 0 1-n
    JUMP_BACKWARD_NO_INTERRUPT 134 0 0  MAKE_CELL 135 0 0  LOAD_CLOSURE 136 0 1  LOAD_DEREF 137 0 1
    STORE_DEREF 138 0 -1  DELETE_DEREF 139 0 0  JUMP_BACKWARD 140 0 0  CALL_FUNCTION_EX 142 0 -2-n
    LOAD_FAST_AND_CLEAR 143 0 1  EXTENDED_ARG 144 0 0  LIST_APPEND 145 0 -1  SET_ADD 146 0 -1
    MAP_ADD 147 0 -2  COPY_FREE_VARS 149 0 0  YIELD_VALUE 150 0 0  RESUME 151 0 0
    MATCH_CLASS 152 0 -2  FORMAT_VALUE 155 0 0  BUILD_STRING 157 0 1-n  LIST_EXTEND 162 0 -1
    SET_UPDATE 163 0 -1  DICT_MERGE 164 0 -1  DICT_UPDATE 165 0 -1  CALL 171 3 -1-n
    KW_NAMES 172 0 0
    CALL_INTRINSIC_1 173 0 0  CALL_INTRINSIC_2 174 0 -1  LOAD_FROM_DICT_OR_GLOBALS 175 0 0
    LOAD_FROM_DICT_OR_DEREF 176 0 0
""".split()
# For each name: the number, the size in words, the fixed effect, and that of a unit of argument.
OPCODES = {
    name: (
        int(number),
        1 + int(padding),
        int(effect[:-2] if "n" in effect else effect),
        ("+n" in effect) - ("-n" in effect),
    )
    for name, number, padding, effect in zip(*[iter(_LISTED)] * 4)
}


def stack_effect(name: str, arg: int) -> int:
    _, _, fixed, each = OPCODES[name]
    if name in ("LOAD_ATTR", "LOAD_GLOBAL"):
        return fixed + (arg & 1)
    if name == "UNPACK_EX":
        return (arg & 0xFF) + (arg >> 8)
    if name == "MAKE_FUNCTION":
        return -arg.bit_count()
    if name == "FORMAT_VALUE":
        return -(arg >> 2)
    return fixed - 2 * arg if name == "BUILD_MAP" else fixed + each * arg
