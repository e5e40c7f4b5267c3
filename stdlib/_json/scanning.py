"""The tokens of JSON. Places are offsets in the text's bytes, which end with a zero."""

from __future__ import annotations

from typing import NoReturn

from _builtins.buffer import Buffer
from _intrinsics import (
    Word,
    cold,
    inline,
    outlined,
    raw_convert,
    raw_divide,
    unlikely,
    wrapping_add,
    wrapping_mul,
)
from _runtime.json import find_key, plain_end, read_string
from _runtime.numbers import float_at
from _runtime.text import span_matches

_KNOWN_KEYS = 128
_LONGEST_KNOWN = 48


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


class Keys:
    """Those that were read lately, by a hash of their ends. Records repeat theirs."""

    texts: Buffer[str]
    # The length of the last object that began with each.
    lengths: Buffer[Word]

    def __init__(self) -> None:
        self.texts = Buffer[str].filled(_KNOWN_KEYS, "")
        self.lengths = Buffer[Word].filled(_KNOWN_KEYS, 1)


_KEYS = Keys()


@inline
def is_digit(byte: int) -> bool:
    return 0x30 <= byte <= 0x39


class Scanner:
    text: str
    at: Word
    is_strict: bool
    keys: Keys
    slot: Word  # of the last key

    def __init__(self, text: str, at: int, is_strict: bool) -> None:
        self.text, self.at, self.is_strict, self.keys = text, at, is_strict, _KEYS

    @cold
    def fail(self, message: str) -> NoReturn:
        raise JSONDecodeError(message, self.text, self.text._distance(0, self.at))

    @inline
    def peek(self) -> int:
        """The next byte that is not a space."""
        text, at = self.text, self.at
        while (byte := text._byte(at)) <= 0x20 and byte in (0x20, 0x0A, 0x0D, 0x09):
            at = wrapping_add(at, 1)
        self.at = at
        return byte

    @inline
    def step(self) -> None:
        self.at = wrapping_add(self.at, 1)

    @inline
    def opens(self, closer: int) -> bool:
        """Steps over a bracket, and says whether anything comes before the one that closes it."""
        self.step()
        if self.peek() != closer:
            return True
        self.step()
        return False

    @inline
    def goes_on(self, closer: int) -> bool:
        """Steps over what follows an item."""
        byte = self.peek()
        if unlikely(byte != 0x2C and byte != closer):
            self.fail("Expecting ',' delimiter")
        self.step()
        return byte == 0x2C

    def finish(self) -> None:
        self.peek()
        if self.at < self.text._size:
            self.fail("Extra data")

    def takes(self, word: str) -> bool:
        text, at = self.text, self.at
        if at + word._size > text._size or not span_matches(
            text._raw(), at, word._raw(), word._size
        ):
            return False
        self.at = at + word._size
        return True

    @inline
    def string(self) -> str:
        text, start = self.text, wrapping_add(self.at, 1)
        end = plain_end(text, start)
        if unlikely(text._byte(end) != 0x22):
            return self.escaped(start)
        self.at = wrapping_add(end, 1)
        return text._slice(start, end)

    @outlined
    def key(self) -> str:
        """Also steps over the colon."""
        if unlikely(self.peek() != 0x22):
            self.fail("Expecting property name enclosed in double quotes")
        text, start = self.text, wrapping_add(self.at, 1)
        found = find_key(text, start, self.keys.texts)
        place = ~found if found < 0 else found
        end = wrapping_add(start, place >> 16)
        if unlikely(text._byte(end) != 0x22 or place >> 16 > _LONGEST_KNOWN):
            key = self.escaped(start)
        else:
            self.at, self.slot = wrapping_add(end, 1), place & 0xFFFF
            if unlikely(found < 0):
                self.keys.texts.set(self.slot, text._slice(start, end))
            key = self.keys.texts.get(self.slot)
        if unlikely(self.peek() != 0x3A):
            self.fail("Expecting ':' delimiter")
        self.step()
        return key

    @outlined
    def escaped(self, start: int) -> str:
        outcome = Buffer[Word].allocate(2)
        made = read_string(self.text, start, self.is_strict, outcome)
        self.at = outcome.get(0)
        if unlikely(outcome.get(1) != 0):
            self._refuse_string(outcome.get(1))
        return made

    @cold
    def _refuse_string(self, problem: int) -> NoReturn:
        if problem <= 2:
            self.fail(
                "Invalid control character at"
                if problem == 2
                else "Unterminated string starting at"
            )
        self.fail("Invalid \\escape" if problem == 3 else "Invalid \\uXXXX escape")

    @inline
    def starts_number(self, first: int) -> bool:
        return is_digit(first) or first == 0x2D and is_digit(self.text._byte(self.at + 1))

    @inline
    def whole_number(self) -> int:
        """Steps over a sign and digits. The value is right if they take no more than 18 bytes."""
        text, at, number = self.text, self.at, 0
        is_negative = text._byte(at) == 0x2D
        at += is_negative
        while is_digit(byte := text._byte(at)):
            number, at = wrapping_add(wrapping_mul(number, 10), byte & 15), wrapping_add(at, 1)
            # JSON has no digit after a leading zero.
            if number == 0 and at - self.at <= 2:
                break
        self.at = at
        return wrapping_mul(number, -1) if is_negative else number

    @inline
    def has_fraction(self) -> bool:
        """Whether a fraction or an exponent follows a whole number."""
        text, at = self.text, self.at
        byte = text._byte(at)
        return (
            is_digit(text._byte(at + 1))
            if byte == 0x2E
            else byte | 0x20 == 0x65 and self._exponent_end(at) != at
        )

    def _exponent_end(self, letter: int) -> int:
        text = self.text
        digits = at = letter + 1 + (text._byte(letter + 1) in (0x2B, 0x2D))
        while is_digit(text._byte(at)):
            at = wrapping_add(at, 1)
        return letter if at == digits else at

    def fraction(self, start: int, whole: int) -> float:
        """Steps over the rest of a float."""
        text, at, scale = self.text, self.at, 1.0
        digits = wrapping_mul(whole, -1) if text._byte(start) == 0x2D else whole
        if text._byte(at) == 0x2E:
            while is_digit(byte := text._byte(at := wrapping_add(at, 1))):
                digits, scale = wrapping_add(wrapping_mul(digits, 10), byte & 15), scale * 10.0
        self.at = self._exponent_end(at) if text._byte(at) | 0x20 == 0x65 else at
        if self.at != at or at - start > 16:
            return float_at(text, start)
        # Both are exact, so the quotient is rounded once.
        return raw_divide(
            raw_convert(digits, float), -scale if text._byte(start) == 0x2D else scale
        )
