"""Guessing a table's dialect from a sample, with the same guesses as CPython."""

from __future__ import annotations

import re
from io import StringIO

from _builtins.iteration import iterate
from _csv.dialects import Error, Format, format_of
from _csv.reading import Reader
from _intrinsics import Auto, compact, overridable

_MARK = "(?P<mark>[^\\w\n\"'])(?P<space> ?)"
_QUOTED = "(?P<quote>[\"']).*?(?P=quote)"
_START = "(?:^|\n)"
_END = "(?:$|\n)"
_LINES_AT_ONCE = 10
_ROWS_CHECKED = 21


def _commonest[K](counts: dict[K, int]) -> K:
    return max(counts, key=lambda key: counts[key])


def _quoted_fields(sample: str) -> Auto:
    """In the middle of a line if there are any, or else first, last, or alone."""
    shapes = [
        _MARK + _QUOTED + "(?P=mark)",
        _START + _QUOTED + _MARK,
        _MARK + _QUOTED + _END,
        _START + _QUOTED + _END,
    ]
    for shape in shapes:
        if found := [
            it.groupdict("") for it in re.finditer(shape, sample, re.DOTALL | re.MULTILINE)
        ]:
            return found
    return []


def _doubles(sample: str, quote: str, delimiter: str) -> bool:
    mark = re.escape(delimiter)
    inside = f"[^{mark}\n]*{quote}"
    return (
        re.search(f"(?:{mark}|^)\\W*{quote}{inside}{inside}\\W*(?:{mark}|$)", sample, re.MULTILINE)
        is not None
    )


def _regular_characters(
    tallies: list[dict[int, int]], lines: int, allowed: str | list[str] | None
) -> dict[str, tuple[int, int]]:
    """Those that are on most nearly every line equally often, with how often and how regularly."""
    scores = dict[str, tuple[int, int]]()
    for point, tally in enumerate(tallies):
        usual = _commonest(tally)
        if usual > 0 and (allowed is None or chr(point) in allowed):
            scores[chr(point)] = usual, 2 * tally[usual] - lines
    least = 1.0
    while least >= 0.9:
        if found := {mark: score for mark, score in scores.items() if score[1] / lines >= least}:
            return found
        least -= 0.01
    return {}


@overridable
class Sniffer:
    preferred: list[str]

    def __init__(self) -> None:
        self.preferred = [",", "\t", ";", " ", ":"]

    def _by_frequency(self, lines: list[str], allowed: str | list[str] | None) -> str:
        # For each character, how many lines have it so many times.
        tallies = [dict[int, int]() for _ in range(127)]
        for number, line in enumerate(lines, 1):
            for point, tally in enumerate(tallies):
                count = line.count(chr(point))
                tally[count] = tally.get(count, 0) + 1
            if number % _LINES_AT_ONCE == 0 or number == len(lines):
                if found := _regular_characters(tallies, number, allowed):
                    known = [mark for mark in self.preferred if mark in found]
                    return known[0] if known else max(found, key=lambda mark: (found[mark], mark))
        raise Error("Could not determine delimiter")

    @compact
    def sniff[D](self, sample: str, delimiters: D = None) -> Format:
        allowed = None if delimiters is None else list[str](delimiters)
        quotes, marks, spaces = dict[str, int](), dict[str, int](), 0
        for field in _quoted_fields(sample):
            quotes[field["quote"]] = quotes.get(field["quote"], 0) + 1
            if (mark := field.get("mark")) and (allowed is None or mark in allowed):
                marks[mark] = marks.get(mark, 0) + 1
            spaces += bool(field.get("space"))
        quote, delimiter = _commonest(quotes) if quotes else '"', _commonest(marks) if marks else ""
        doubles = len(quotes) > 0 and _doubles(sample, quote, delimiter)
        if delimiter:
            skips = marks[delimiter] == spaces
        else:
            lines = [line for line in sample.split("\n") if line]
            delimiter = self._by_frequency(lines, allowed)
            skips = lines[0].count(delimiter) == lines[0].count(delimiter + " ")
        return format_of(
            delimiter=delimiter, quotechar=quote, doublequote=doubles, skipinitialspace=skips
        )

    @compact
    def has_header(self, sample: str) -> bool:
        """Each column whose fields are all numbers, or all of one length, votes on its first."""
        rows = Reader(iterate(StringIO(sample)), self.sniff(sample), str)
        header = next(rows)
        kinds = [set[int]() for _ in header]
        for number, row in enumerate(rows):
            if number == _ROWS_CHECKED:
                break
            for seen, field in zip(kinds, row if len(row) == len(header) else []):
                seen.add(-1 if _is_number(field) else len(field))
        votes = 0
        for seen, title in zip(kinds, header):
            if len(seen) <= 1:
                votes += -1 if len(title) in seen or -1 in seen and _is_number(title) else 1
        return votes > 0


def _is_number(text: str) -> bool:
    try:
        complex(text)
    except (ValueError, OverflowError):
        return False
    return True
