"""Writing JSON. Each type that a program passes gets code of its own."""

from __future__ import annotations

from math import isfinite
from typing import Any, NoReturn

from _builtins.checks import raise_type_error, raise_value_error
from _builtins.interrupts import poll
from _builtins.str_builder import StrBuilder
from _intrinsics import (
    Word,
    address,
    cold,
    each,
    field_values,
    has_address,
    has_attribute,
    has_order,
    inline,
    is_dynamic,
    is_fixed_tuple,
    is_named_tuple,
    is_union,
    same_type,
    type_name,
    unlikely,
    visit,
)

# Only what lies deeper is searched for cycles, since a cycle gets there.
_SHALLOW = 40


@cold
def refuse(name: str) -> NoReturn:
    raise_type_error(f"Object of type {name} is not JSON serializable")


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
    deep: set[int]

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.skips_keys, self.is_ascii, self.checks_cycles = skipkeys, ensure_ascii, check_circular
        self.allows_nan, self.sorts_keys = allow_nan, sort_keys
        self.indent = " " * indent if isinstance(indent, int) else indent
        usual = (", " if indent is None else ","), ": "
        self.comma, self.colon = usual if separators is None else separators
        self.deep = set[int]()

    def string(self, text: str) -> None:
        self.add_point(0x22)
        start, at, most = 0, 0, 0x7E if self.is_ascii else 0xFF
        while at < text._size:
            byte = text._byte(at)
            if unlikely(byte < 0x20 or byte > most or byte == 0x22 or byte == 0x5C):
                self.add_span(text._raw(), start, at)
                self._escape(text._point(at))
                start = at = text._after(at)
            else:
                at += 1
        self.add_span(text._raw(), start, at)
        self.add_point(0x22)

    def _escape(self, point: int) -> None:
        if point > 0xFFFF:
            self._escape(0xD7C0 + (point >> 10))
            point = 0xDC00 | point & 0x3FF
        index = b'"\\\b\f\n\r\t'.find(point) if point < 0x80 else -1
        self.add_point(0x5C)
        self.add_point(b'"\\bfnrtu'[index])
        for shift in range(12, -1 if index < 0 else 12, -4):
            self.add_point(b"0123456789abcdef"[point >> shift & 15])

    def float_text(self, number: float) -> str:
        if isfinite(number):
            return repr(number)
        if not self.allows_nan:
            raise_value_error("Out of range float values are not JSON compliant: " + repr(number))
        return "NaN" if number != number else "Infinity" if number > 0 else "-Infinity"

    def _new_line(self) -> None:
        indent = self.indent
        if indent is not None:
            self.add_point(0x0A)
            for _ in range(self.level):
                self.add(indent)

    @inline
    def enter[T](self, value: T) -> None:
        self.depth += 1
        if has_address(value) and unlikely(self.depth > _SHALLOW) and self.checks_cycles:
            if address(value) in self.deep:
                raise_value_error("Circular reference detected")
            self.deep.add(address(value))

    @inline
    def leave[T](self, value: T) -> None:
        if has_address(value) and unlikely(self.depth > _SHALLOW):
            self.deep.discard(address(value))
        self.depth -= 1

    def open(self, bracket: int) -> None:
        poll()
        self.add_point(bracket)
        self.level += 1
        self._new_line()

    def separate(self, count: int) -> int:
        if count != 0:
            self.add(self.comma)
            self._new_line()
        return count + 1

    def close(self, bracket: int) -> None:
        self.level -= 1
        self._new_line()
        self.add_point(bracket)


def _scalar_text[T](value: T, out: Output) -> str | None:
    """None unless it is one of the things that a key may be."""
    if is_dynamic(value) or is_union(value):
        return visit(value, str | None, _scalar_text, out)
    elif value is None:
        return "null"
    elif isinstance(value, bool):
        return "true" if value else "false"
    elif isinstance(value, str):
        return value[:]
    elif isinstance(value, float):
        return out.float_text(float(value))
    elif isinstance(value, int) and not has_attribute(value, "_from_number"):
        return str(int(value))
    else:
        return None


def write[T, D](value: T, out: Output, default: D) -> None:
    if is_dynamic(value) or is_union(value):
        visit(value, type(None), write, out, default)
    elif same_type(value, str):
        out.string(value)
    elif isinstance(value, str):
        out.string(value[:])
    elif is_named_tuple(value):
        write(field_values(value, "all"), out, default)
    elif isinstance(value, (list, tuple)):
        _write_items(value, out, default)
    elif isinstance(value, dict):
        _write_members(value, out, default)
    elif (text := _scalar_text(value, out)) is not None:
        out.add(text)
    elif default is None:
        refuse(type_name(value))
    else:
        _write_stand_in(value, out, default)


def _write_stand_in[D](value: Any, out: Output, default: D) -> None:
    out.enter(value)
    stand_in: Any = default(value)
    write(stand_in, out, default)
    out.leave(value)


def _write_items[S, D](items: S, out: Output, default: D) -> None:
    if len(items) == 0:
        out.add("[]")
    else:
        out.enter(items)
        out.open(0x5B)
        count = 0
        if is_fixed_tuple(items):
            for item in each(items):
                count = out.separate(count)
                write(item, out, default)
        else:
            for item in items:
                count = out.separate(count)
                write(item, out, default)
        out.close(0x5D)
        out.leave(items)


def _write_members[M, D](members: M, out: Output, default: D) -> None:
    if len(members) == 0:
        out.add("{}")
        return
    out.enter(members)
    out.open(0x7B)
    if out.sorts_keys:
        _write_pairs(_in_order(list(members.items())), out, default)
    else:
        _write_pairs(members.items(), out, default)
    out.close(0x7D)
    out.leave(members)


def _in_order[K, V](pairs: list[tuple[K, V]]) -> list[tuple[K, V]]:
    if has_order(K, K):
        pairs.sort(key=lambda pair: pair[0])
    elif len(pairs) > 1:
        raise_type_error("the keys cannot be sorted")
    return pairs


def _write_pairs[P, D](pairs: P, out: Output, default: D) -> None:
    count = 0
    for key, value in pairs:
        text = key if same_type(key, str) else _scalar_text(key, out)
        if text is not None:
            count = out.separate(count)
            out.string(text)
            out.add(out.colon)
            write(value, out, default)
        elif not out.skips_keys:
            raise_type_error("keys must be str, int, float, bool or None, not " + type_name(key))
