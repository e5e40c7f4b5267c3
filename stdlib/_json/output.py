"""The text that is being written, and the options that shape it."""

from __future__ import annotations

from math import isfinite
from typing import NoReturn

from _builtins.buffer import Buffer
from _builtins.checks import raise_value_error
from _builtins.interrupts import poll
from _builtins.str_builder import StrBuilder
from _intrinsics import (
    Word,
    address,
    cold,
    has_address,
    has_attribute,
    inline,
    outlined,
    unlikely,
    wrapping_add,
)
from _runtime.json import put_string

# So many levels are searched one by one for a cycle, and the rest in a set.
_SHALLOW = 24
# Of a long string, this many bytes are escaped at a time.
_PIECE = 2048


def indent_text(indent: int | str | None) -> str | None:
    return " " * indent if isinstance(indent, int) else indent


@inline
def _identity[T](value: T) -> int:
    """A Python object may have several holders."""
    return id(value) if has_attribute(value, "_getattr") else address(value)


@cold
def _raise_circular() -> NoReturn:
    raise_value_error("Circular reference detected")


class Output(StrBuilder):
    is_ascii: bool
    allows_nan: bool
    sorts_keys: bool
    skips_keys: bool
    checks_cycles: bool
    indent: str | None
    comma: str
    colon: str
    level: Word
    depth: Word
    # The addresses of the values that are being written.
    shallow: Buffer[Word]
    deep: set[int] | None
    # CPython hands over its text in chunks. This is where the last ended, and if wanted each.
    settled: Word
    chunk_ends: list[int] | None

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | list[str] | None = None,
    ) -> None:
        super().__init__(488)
        self.skips_keys, self.is_ascii, self.checks_cycles = skipkeys, ensure_ascii, check_circular
        self.allows_nan, self.sorts_keys, self.indent = allow_nan, sort_keys, indent_text(indent)
        self.comma, self.colon = (", " if indent is None else ","), ": "
        if separators is not None:
            self.comma, self.colon = separators
        self.shallow = Buffer[Word].allocate(_SHALLOW)

    @inline
    def settle(self) -> None:
        if unlikely(self.chunk_ends is not None):
            self._note_chunk()
        self.settled = self._size

    @cold
    def _note_chunk(self) -> None:
        ends = self.chunk_ends
        if ends is not None and self._size != self.settled:
            ends.append(self._size)

    @outlined
    def string(self, text: str) -> None:
        self.add_point(0x22)
        start = 0
        while unlikely(text._size - start > _PIECE):
            end = text._before(start + _PIECE)
            self._add_escaped(text, start, end)
            start = end
        self._add_escaped(text, start, text._size)
        self.add_point(0x22)
        self.settle()

    @inline
    def _add_escaped(self, text: str, start: int, end: int) -> None:
        self.reserve(6 * (end - start) + 8)
        self._size = put_string(self._data, self._size, text, start, end, self.is_ascii)

    def number(self, number: float) -> None:
        if isfinite(number):
            self.add_float(number)
        elif self.allows_nan:
            self.add("NaN" if number != number else "Infinity" if number > 0 else "-Infinity")
        else:
            raise_value_error("Out of range float values are not JSON compliant: " + repr(number))

    @inline
    def new_line(self) -> None:
        indent = self.indent
        if indent is not None:
            self._indent(indent)

    @outlined
    def _indent(self, indent: str) -> None:
        self.add_point(0x0A)
        for _ in range(self.level):
            self.add(indent)

    @inline
    def enter[T](self, value: T) -> None:
        self.settle()
        if has_address(value) and self.checks_cycles:
            self._push(_identity(value))

    @outlined
    def _push(self, place: int) -> None:
        depth = self.depth
        for at in range(min(depth, _SHALLOW)):
            if unlikely(self.shallow.get(at) == place):
                _raise_circular()
        if unlikely(depth >= _SHALLOW):
            self._push_deep(place)
        else:
            self.shallow.set(depth, place)
        self.depth = wrapping_add(depth, 1)

    @cold
    def _push_deep(self, place: int) -> None:
        deep = self.deep = self.deep or set[int]()
        if place in deep:
            _raise_circular()
        deep.add(place)

    @inline
    def leave[T](self, value: T) -> None:
        if has_address(value) and self.checks_cycles:
            self.depth = wrapping_add(self.depth, -1)
            if unlikely(self.depth >= _SHALLOW):
                self._pop_deep(_identity(value))

    @cold
    def _pop_deep(self, place: int) -> None:
        deep = self.deep
        if deep is not None:
            deep.discard(place)

    @inline
    def open(self, bracket: int) -> None:
        poll()
        self.add_point(bracket)
        self.level = wrapping_add(self.level, 1)

    @inline
    def separate(self) -> None:
        self.add_short(self.comma)
        self.new_line()

    @outlined
    def close(self, bracket: int) -> None:
        self.level = wrapping_add(self.level, -1)
        self.new_line()
        self.settle()
        self.add_point(bracket)
        self.settle()

    def word(self, text: str) -> None:
        self.add(text)
        self.settle()
