"""Searching Unicode's tables, and normalising. freeze/unicode_tables.py makes the tables."""

from __future__ import annotations

from typing import Any

ABSENT: Any = object()
# Hangul's syllables are made of a lead, a vowel and perhaps a tail, by arithmetic.
SYLLABLE, LEAD, VOWEL, TAIL = 0xAC00, 0x1100, 0x1161, 0x11A7
LEADS, VOWELS, TAILS = 19, 21, 28


def run_of(starts: str, character: Any, caller: str) -> int:
    if not isinstance(character, str) or len(character) != 1:
        kind = type(character).__name__
        raise TypeError(f"{caller}() argument must be a unicode character, not {kind}")
    low, high = 0, len(starts)
    while high - low > 1:
        middle = (low + high) >> 1
        if starts[middle] <= character:
            low = middle
        else:
            high = middle
    return low


def value_in(table: Any, character: Any, caller: str = "") -> Any:
    return table[1][run_of(table[0], character, caller)]


def number_in(table: Any, character: Any, default: Any, caller: str, noun: str) -> Any:
    if (value := value_in(table, character, caller)) is None and default is ABSENT:
        raise ValueError(f"not a {noun}")
    return default if value is None else value


def syllable_parts(character: str) -> tuple[int, int, int] | None:
    if not 0 <= (number := ord(character) - SYLLABLE) < LEADS * VOWELS * TAILS:
        return None
    return number // (VOWELS * TAILS), number // TAILS % VOWELS, number % TAILS


class Normalizer:
    def __init__(self, decompositions: Any, classes: Any, compositions: tuple[str, str]) -> None:
        self._decompositions, self._classes = decompositions, classes
        pairs, wholes = compositions
        self._wholes = {pairs[2 * at : 2 * at + 2]: whole for at, whole in enumerate(wholes)}
        # Of the characters met so far, without and with compatibility: parts, and their classes.
        self._known: tuple[dict[str, list[tuple[int, str]]], ...] = ({}, {})

    def _parts(self, character: str, is_loose: bool) -> list[tuple[int, str]]:
        if (known := self._known[is_loose].get(character)) is not None:
            return known
        words = value_in(self._decompositions, character).split()
        if words and words[0][0] == "<":
            words = words[1:] if is_loose else []
        points = [int(word, 16) for word in words]
        if jamo := syllable_parts(character):
            points = [LEAD + jamo[0], VOWEL + jamo[1]] + [TAIL + jamo[2]] * (jamo[2] != 0)
        parts = [part for point in points for part in self._parts(chr(point), is_loose)]
        parts = parts or [(value_in(self._classes, character), character)]
        self._known[is_loose][character] = parts
        return parts

    def _whole(self, first: str, second: str) -> str | None:
        if 0 <= ord(second) - VOWEL < VOWELS and 0 <= ord(first) - LEAD < LEADS:
            return chr(SYLLABLE + ((ord(first) - LEAD) * VOWELS + ord(second) - VOWEL) * TAILS)
        if 0 < ord(second) - TAIL < TAILS and (jamo := syllable_parts(first)) and not jamo[2]:
            return chr(ord(first) + ord(second) - TAIL)
        return self._wholes.get(first + second)

    def normalize(self, form: str, text: str) -> str:
        for place, given in enumerate((form, text), 1):
            if not isinstance(given, str):
                kind = type(given).__name__
                raise TypeError(f"normalize() argument {place} must be str, not {kind}")
        if text and form not in ("NFC", "NFD", "NFKC", "NFKD"):
            raise ValueError("invalid normalization form")
        if text.isascii():
            return text
        parts: list[tuple[int, str]] = []
        marks: list[tuple[int, str]] = []
        for part in [part for each in text + "\0" for part in self._parts(each, "K" in form)]:
            if not part[0] and marks:
                parts += sorted(marks, key=lambda mark: mark[0])
                marks = []
            (marks if part[0] else parts).append(part)
        if form.endswith("D"):
            return "".join([character for _, character in parts[:-1]])
        result: list[str] = []
        starter, last_class = -1, -1
        for combining, character in parts[:-1]:
            is_free = starter >= 0 and last_class < combining
            if is_free and (whole := self._whole(result[starter], character)):
                result[starter] = whole
                continue
            starter, last_class = (starter, combining) if combining else (len(result), -1)
            result.append(character)
        return "".join(result)
