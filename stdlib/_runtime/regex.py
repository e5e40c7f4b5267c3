"""Primitives for regular expressions. runtime/include/post_re.h describes each."""

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive
from postyp import UInt8

SYNTAX = 0
BAD_FLAGS = 1
TOO_LARGE = 2
TOO_DEEP = 3

SEARCH = 0
ANCHORED = 1
WHOLE = 2
MUST_ADVANCE = 4
NO_MEMORY = -1


@primitive("post_re_compile", engine="re")
def re_compile(pattern: Buffer[UInt8], size: Word, is_text: bool, flags: Word) -> bytes | None: ...


@primitive("post_re_problem_kind", engine="re")
def re_problem_kind() -> Word: ...


@primitive("post_re_problem_position", engine="re")
def re_problem_position() -> Word: ...


@primitive("post_re_take_message", engine="re")
def re_take_message() -> str: ...


@primitive("post_re_groups", effect="pure", engine="re")
def re_groups(program: bytes) -> Word: ...


@primitive("post_re_flags", effect="pure", engine="re")
def re_flags(program: bytes) -> Word: ...


@primitive("post_re_registers", effect="pure", engine="re")
def re_registers(program: bytes) -> Word: ...


@primitive("post_re_names", engine="re")
def re_names(program: bytes) -> str: ...


@primitive("post_re_run", engine="re")
def re_run(
    program: bytes, text: Buffer[UInt8], start: Word, end: Word, mode: Word, registers: Buffer[Word]
) -> Word: ...
