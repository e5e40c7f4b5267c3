"""Reading JSON. Places are offsets in the text's bytes, which end with a zero."""

from __future__ import annotations

from math import inf, nan
from typing import Any, NoReturn

from _builtins.buffer import Buffer
from _builtins.interrupts import poll
from _builtins.str_builder import StrBuilder
from _intrinsics import Word, cold, inline, unlikely
from _runtime.numbers import float_at
from _runtime.text import span_matches

_KNOWN_KEYS = 64


class JSONDecodeError(ValueError):
    msg: str
    doc: str
    pos: int
    lineno: int
    colno: int

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


@inline
def _is_digit(byte: int) -> bool:
    return 0x30 <= byte <= 0x39


class Scanner:
    """Of everything but values, which depend on the hooks."""

    text: str
    at: Word
    is_strict: bool
    # Keys that have been read, by a hash of their ends. Records repeat theirs.
    keys: Buffer[str]

    def __init__(self, text: str, is_strict: bool) -> None:
        self.text, self.is_strict = text, is_strict
        self.keys = Buffer[str].filled(_KNOWN_KEYS, "")

    @cold
    def fail(self, message: str, at: int) -> NoReturn:
        raise JSONDecodeError(message, self.text, self.text._distance(0, at))

    @inline
    def peek(self) -> int:
        """The next byte that is not a space."""
        text, at = self.text, self.at
        while (byte := text._byte(at)) <= 0x20 and byte in (0x20, 0x0A, 0x0D, 0x09):
            at += 1
        self.at = at
        return byte

    def takes(self, word: str) -> bool:
        text, at = self.text, self.at
        if at + word._size > text._size or not span_matches(
            text._raw(), at, word._raw(), word._size
        ):
            return False
        self.at = at + word._size
        return True

    @inline
    def _plain_end(self, at: int) -> int:
        text = self.text
        while (byte := text._byte(at)) != 0x22 and byte != 0x5C and byte >= 0x20:
            at += 1
        return at

    def string(self) -> str:
        text, start = self.text, self.at + 1
        end = self._plain_end(start)
        if unlikely(text._byte(end) != 0x22):
            return self._escaped(start)
        self.at = end + 1
        return text._slice(start, end)

    def key(self) -> str:
        text, start = self.text, self.at + 1
        end = self._plain_end(start)
        if unlikely(text._byte(end) != 0x22):
            return self._escaped(start)
        self.at = end + 1
        slot = (5 * text._byte(start) + 3 * text._byte(end - 1) + end - start) % _KNOWN_KEYS
        known = self.keys.get(slot)
        if known._size != end - start or not span_matches(
            text._raw(), start, known._raw(), known._size
        ):
            known = text._slice(start, end)
            self.keys.set(slot, known)
        return known

    def _code_at(self, at: int) -> int:
        """Of the four digits after the `u` there."""
        code = 0
        for offset in range(at + 1, at + 5):
            byte = self.text._byte(offset) if at + 5 < self.text._size else 0
            if not _is_digit(byte) and not 0x61 <= byte | 0x20 <= 0x66:
                self.fail("Invalid \\uXXXX escape", at)
            code = 16 * code + (byte & 15) + 9 * (byte >> 6)
        return code

    def _escaped(self, start: int) -> str:
        text, made, at = self.text, StrBuilder(), start
        while True:
            end = self._plain_end(at)
            made.add_span(text._raw(), at, end)
            byte, at = text._byte(end), end + 1
            if byte == 0x22:
                self.at = at
                return made.finish()
            if end + (byte == 0x5C) >= text._size:
                self.fail("Unterminated string starting at", start - 1)
            if byte != 0x5C:
                if self.is_strict:
                    self.fail("Invalid control character at", end)
            elif text._byte(at) == 0x75:
                byte, at = self._code_at(at), at + 5
                is_followed = (
                    at + 6 < text._size and text._byte(at) == 0x5C and text._byte(at + 1) == 0x75
                )
                if (
                    byte >> 10 == 0x36
                    and is_followed
                    and (low := self._code_at(at + 1)) >> 10 == 0x37
                ):
                    byte, at = 0x10000 + ((byte & 0x3FF) << 10 | low & 0x3FF), at + 6
            else:
                index = b'"\\/bfnrt'.find(text._byte(at))
                if index < 0:
                    self.fail("Invalid \\escape", end)
                byte, at = b'"\\/\b\f\n\r\t'[index], at + 1
            made.add_point(byte)

    @inline
    def digits_end(self, at: int) -> int:
        while _is_digit(self.text._byte(at)):
            at += 1
        return at

    def fraction_end(self, at: int) -> int:
        """Past the fraction and the exponent that follow a whole number, if any do."""
        text = self.text
        if text._byte(at) == 0x2E and _is_digit(text._byte(at + 1)):
            at = self.digits_end(at + 1)
        if text._byte(at) | 0x20 == 0x65:
            digits = at + 1 + (text._byte(at + 1) in (0x2B, 0x2D))
            at = self.digits_end(digits) if _is_digit(text._byte(digits)) else at
        return at


class Decoder[O, F, I, C, P]:
    """Each hook is a function or None."""

    on_object: O
    on_float: F
    on_int: I
    on_constant: C
    on_pairs: P

    def __init__(self, on_object: O, on_float: F, on_int: I, on_constant: C, on_pairs: P) -> None:
        self.on_object, self.on_float, self.on_int = on_object, on_float, on_int
        self.on_constant, self.on_pairs = on_constant, on_pairs

    def whole(self, text: str, is_strict: bool) -> Any:
        scanner = Scanner(text, is_strict)
        value = self.value(scanner, scanner.peek())
        scanner.peek()
        if scanner.at < text._size:
            scanner.fail("Extra data", scanner.at)
        return value

    def value(self, scanner: Scanner, first: int) -> Any:
        if first == 0x22:
            return scanner.string()
        if _is_digit(first) or first == 0x2D and _is_digit(scanner.text._byte(scanner.at + 1)):
            return self._number(scanner, first == 0x2D)
        if first == 0x7B:
            return self._object(scanner)
        if first == 0x5B:
            return self._array(scanner)
        if first == 0x74 and scanner.takes("true"):
            return True
        if first == 0x66 and scanner.takes("false"):
            return False
        if scanner.takes("null"):
            return None
        for name, number in [("NaN", nan), ("Infinity", inf), ("-Infinity", -inf)]:
            if scanner.takes(name):
                hook = self.on_constant
                return number if hook is None else hook(name)
        scanner.fail("Expecting value", scanner.at)

    def _number(self, scanner: Scanner, is_negative: bool) -> Any:
        text, start, on_float, on_int = scanner.text, scanner.at, self.on_float, self.on_int
        first = start + is_negative
        whole_end = first + 1 if text._byte(first) == 0x30 else scanner.digits_end(first)
        end = scanner.at = scanner.fraction_end(whole_end)
        if end != whole_end:
            if on_float is not None:
                return on_float(text._slice(start, end))
            return float_at(text, start)
        if on_int is not None:
            return on_int(text._slice(start, end))
        if unlikely(end - first > 18):
            return int(text._slice(start, end))
        number = 0
        for at in range(first, end):
            number = 10 * number + (text._byte(at) & 15)
        return -number if is_negative else number

    def _array(self, scanner: Scanner) -> list[Any]:
        items = list[Any]()
        scanner.at += 1
        if (byte := scanner.peek()) != 0x5D:
            poll()
            items.append(self.value(scanner, byte))
            while (byte := scanner.peek()) == 0x2C:
                scanner.at += 1
                items.append(self.value(scanner, scanner.peek()))
            if byte != 0x5D:
                scanner.fail("Expecting ',' delimiter", scanner.at)
        scanner.at += 1
        return items

    def _object(self, scanner: Scanner) -> Any:
        on_object, on_pairs = self.on_object, self.on_pairs
        members = dict[str, Any]() if on_pairs is None else list[tuple[str, Any]]()
        scanner.at += 1
        is_over = scanner.peek() == 0x7D
        while not is_over:
            if scanner.peek() != 0x22:
                scanner.fail("Expecting property name enclosed in double quotes", scanner.at)
            key = scanner.key()
            if scanner.peek() != 0x3A:
                scanner.fail("Expecting ':' delimiter", scanner.at)
            scanner.at += 1
            value = self.value(scanner, scanner.peek())
            if on_pairs is None:
                members[key] = value
            else:
                members.append((key, value))
            is_over = (byte := scanner.peek()) == 0x7D
            if not is_over and byte != 0x2C:
                scanner.fail("Expecting ',' delimiter", scanner.at)
            scanner.at += not is_over
        scanner.at += 1
        if on_pairs is not None:
            return on_pairs(members)
        elif on_object is not None:
            return on_object(members)
        else:
            return members
