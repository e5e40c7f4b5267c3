"""Match. `S` is str or bytes, and `A` is None if a group may be absent, or else bool."""

from __future__ import annotations

from typing import Literal, overload

from _builtins.buffer import Buffer
from _builtins.checks import raise_index_error, raise_runtime_error
from _builtins.str_builder import StrBuilder
from _intrinsics import (
    Auto,
    Word,
    inline,
    is_union,
    map_each,
    same_type,
    static_error,
    typed_by_pattern,
    visit,
)
from _re.pattern import Pattern
from _re.program import Program
from _re.template import Template
from _runtime.text import bytes_from_span


def finished[S](out: StrBuilder, kind: type[S]) -> S:
    if same_type(S, str):
        return out.finish()
    else:
        return bytes_from_span(out._data, 0, out._size)


@inline
def captured[S](text: S, marks: Buffer[Word], number: int) -> S | None:
    start, end = marks.get(2 * number), marks.get(2 * number + 1)
    return None if start < 0 or end < start else text._slice(start, end)


@inline
def narrowed[G, A](group: G, absent: type[A]) -> Auto:
    if same_type(A, type(None)):
        return group
    else:
        if group is None:
            raise_runtime_error("postc took this group for one that always matches")
        return group


def _number[K](key: K, program: Program) -> int:
    if is_union(key):
        return visit(key, int, _number, program)
    else:
        number = program.numbers.get(key, -1) if isinstance(key, str) else key.__index__()
        if not 0 <= number <= program.groups:
            raise_index_error("no such group")
        return number


def _group_of[K, M](key: K, match: M) -> Auto:
    return match[key]


@typed_by_pattern
class Match[S, A]:
    _is_immutable = True

    string: S
    pos: int
    endpos: int
    _source: S
    _program: Program
    _marks: Buffer[Word]
    # A place near the match, in bytes and in characters.
    _offset: Word
    _index: Word

    @inline
    def __init__(
        self, source: S, program: Program, string: S, marks: Buffer[Word], offset: int, index: int
    ) -> None:
        self._source = source
        self._program = program
        self.string = string
        self._marks = marks
        self._offset = offset
        self._index = index

    @property
    def re(self) -> Auto:
        return Pattern[S, A, None](self._source, self._program)

    @property
    def lastindex(self) -> int | None:
        number = self._marks.get(2 * self._program.groups + 2)
        return None if number < 0 else number

    @property
    def lastgroup(self) -> str | None:
        last = self._marks.get(2 * self._program.groups + 2)
        for name, number in self._program.numbers.items():
            if number == last:
                return name
        return None

    @property
    def regs(self) -> tuple[tuple[int, int], ...]:
        return tuple([self.span(number) for number in range(self._program.groups + 1)])

    def _whole(self) -> S:
        return self.string._slice(self._marks.get(0), self._marks.get(1))

    def _group(self, number: int) -> Auto:
        return narrowed(captured(self.string, self._marks, number), A)

    @overload
    def __getitem__(self, key: Literal[0]) -> S:
        return self._whole()

    @overload
    def __getitem__[K](self, key: K) -> Auto:
        return self._group(_number(key, self._program))

    @overload
    def group(self, key: Literal[0] = 0, /) -> S:
        return self._whole()

    @overload
    def group[K](self, key: K, /) -> Auto:
        return self[key]

    @overload
    def group[Ks](self, *keys: Ks) -> Auto:
        return map_each(_group_of, keys, self)

    def _or[D](self, number: int, default: D) -> Auto:
        group = self._group(number)
        return default if group is None else group

    def groups[D](self, default: D = None) -> Auto:
        return tuple([self._or(number, default) for number in range(1, self._program.groups + 1)])

    def groupdict[D](self, default: D = None) -> Auto:
        return {name: self._or(number, default) for name, number in self._program.numbers.items()}

    def _position(self, number: int, side: int) -> int:
        if not 0 <= self._marks.get(2 * number) <= self._marks.get(2 * number + 1):
            return -1
        offset = self._marks.get(2 * number + side)
        if offset < self._offset:
            return self._index - self.string._distance(offset, self._offset)
        return self._index + self.string._distance(self._offset, offset)

    def start[K](self, group: K = 0, /) -> int:
        return self._position(_number(group, self._program), 0)

    def end[K](self, group: K = 0, /) -> int:
        return self._position(_number(group, self._program), 1)

    def span[K](self, group: K = 0, /) -> tuple[int, int]:
        return self.start(group), self.end(group)

    def expand(self, template: S) -> S:
        out = StrBuilder()
        Template[S](template, self._program).write(out, self.string, self._marks)
        return finished(out, S)

    def __iter__(self) -> Auto:
        static_error("'re.Match' object is not iterable")

    @inline
    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={repr(self._whole())[:50]}>"
