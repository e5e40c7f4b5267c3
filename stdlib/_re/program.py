"""A compiled pattern, whatever the types that a program sees it with."""

from __future__ import annotations

from typing import NoReturn

from _builtins.buffer import Buffer
from _builtins.checks import raise_no_memory
from _builtins.codecs import decode_latin1
from _builtins.interrupts import raise_if_waiting
from _intrinsics import Word, cold, inline, same_type, unlikely
from _runtime import regex
from postyp import UInt8

_MOST_CACHED = 512


class error(Exception):
    msg: str
    pattern: str | bytes | None
    pos: int | None
    lineno: int | None
    colno: int | None

    def __init__(
        self, msg: str, pattern: str | bytes | None = None, pos: int | None = None
    ) -> None:
        self.msg = msg
        self.pattern = pattern
        self.pos = pos
        if pattern is not None and pos is not None:
            text = pattern if isinstance(pattern, str) else decode_latin1(pattern)
            self.lineno = text.count("\n", 0, pos) + 1
            self.colno = pos - text.rfind("\n", 0, pos)
            msg = f"{msg} at position {pos}"
            if "\n" in text:
                msg = f"{msg} (line {self.lineno}, column {self.colno})"
        super().__init__(msg)


class Program:
    code: bytes
    groups: Word
    registers: Word
    numbers: dict[str, int]

    def __init__(self, code: bytes) -> None:
        self.code = code
        self.groups = regex.re_groups(code)
        self.registers = regex.re_registers(code)
        self.numbers = {}
        for number, name in enumerate(regex.re_names(code).split(" "), 1):
            if name:
                self.numbers[name] = number

    @inline
    def run(
        self, text: Buffer[UInt8], start: int, end: int, mode: int, marks: Buffer[Word]
    ) -> bool:
        outcome = regex.re_run(self.code, text, start, end, mode, marks)
        while unlikely(outcome < 0):
            _pause(outcome)
            outcome = regex.re_run(self.code, text, start, end, mode, marks)
        return outcome != 0


@cold
def _pause(outcome: int) -> None:
    if outcome == regex.NO_MEMORY:
        raise_no_memory()
    raise_if_waiting()


@cold
def _raise_problem(pattern: str | bytes) -> NoReturn:
    kind, position = regex.re_problem_kind(), regex.re_problem_position()
    message = regex.re_take_message()
    if kind == regex.SYNTAX:
        raise error(message) if position < 0 else error(message, pattern, position)
    if kind == regex.BAD_FLAGS:
        raise ValueError(message)
    if kind == regex.TOO_LARGE:
        raise OverflowError(message)
    raise RecursionError(message) if kind == regex.TOO_DEEP else NotImplementedError(message)


class Cache[S]:
    programs: dict[tuple[S, int], Program]

    def __init__(self) -> None:
        self.programs = {}

    def get(self, pattern: S, flags: int) -> Program:
        program = self.programs.get((pattern, flags))
        if program is None:
            code = regex.re_compile(pattern._raw(), pattern._size, same_type(S, str), flags)
            if code is None:
                _raise_problem(pattern)
            if len(self.programs) >= _MOST_CACHED:
                del self.programs[next(iter(self.programs))]
            program = self.programs[pattern, flags] = Program(code)
        return program


_TEXT_PROGRAMS = Cache[str]()
_BYTES_PROGRAMS = Cache[bytes]()


@inline
def program_for[S](pattern: S, flags: int) -> Program:
    if same_type(S, str):
        return _TEXT_PROGRAMS.get(pattern, flags)
    else:
        return _BYTES_PROGRAMS.get(pattern, flags)


def purge() -> None:
    _TEXT_PROGRAMS.programs.clear()
    _BYTES_PROGRAMS.programs.clear()
