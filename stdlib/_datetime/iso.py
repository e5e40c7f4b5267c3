"""Reading the forms of ISO 8601 that `fromisoformat` takes."""

from typing import NoReturn

from _builtins.checks import raise_value_error
from _datetime.gregorian import first_iso_monday, split_day
from _datetime.spans import span
from _datetime.zones import UTC, timezone


def refuse_iso(text: str) -> NoReturn:
    raise_value_error(f"Invalid isoformat string: {text!r}")


def _number(text: str, start: int, digits: int) -> int:
    """-1 unless so many digits stand at that offset."""
    value = 0
    for at in range(start, start + digits):
        digit = text._byte(at) - ord("0") if at < text._size else -1
        if not 0 <= digit <= 9:
            return -1
        value = value * 10 + digit
    return value


def _has(text: str, at: int, letter: str) -> bool:
    return at < text._size and text._byte(at) == letter._byte(0)


def parse_date(text: str, size: int) -> tuple[int, int, int] | None:
    """Of the first bytes."""
    year, dash = _number(text, 0, 4), _has(text, 4, "-")
    is_week = _has(text, 4 + dash, "W")
    at = 4 + dash + is_week
    first, second = _number(text, at, 2), 1
    if not is_week or at + 2 < size:
        second = (
            _number(text, at + 2 + dash, 2 - is_week) if not dash or _has(text, at + 2, "-") else -1
        )
    if min(year, first, second) < 0:
        return None
    if not is_week:
        return year, first, second
    monday = first_iso_monday(year) + 7 * (first - 1)
    if year < 1 or first < 1 or monday >= first_iso_monday(year + 1) or not 1 <= second <= 7:
        return None
    return split_day(monday + second - 1)


def date_size(text: str) -> int:
    """How much of a date and time is the date. The character between them may be a digit."""
    size = text._size
    if size == 7:
        return 7
    if _has(text, 4, "-"):
        if not _has(text, 5, "W"):
            return 10
        if size > 8 and _has(text, 8, "-"):
            return -1 if size == 9 else 8 if _number(text, 10, 1) >= 0 else 10
        return 8
    if not _has(text, 4, "W"):
        return 8
    end = 7
    while _number(text, end, 1) >= 0:
        end += 1
    return end if end < 9 else 7 + end % 2


def _clock(text: str, at: int, end: int) -> tuple[int, int, int, int] | None:
    parts, has_colons = [0, 0, 0], _has(text, at + 2, ":")
    for index in range(3):
        parts[index] = _number(text, at, 2)
        at += 2
        if parts[index] < 0 or at > end:
            return None
        if at == end:
            return parts[0], parts[1], parts[2], 0
        if (
            _has(text, at, ".")
            or _has(text, at, ",")
            or has_colons
            and index == 2
            and _has(text, at, ":")
        ):
            at += 1
            break
        if has_colons:
            if not _has(text, at, ":"):
                return None
            at += 1
    digits = min(end - at, 6)
    if digits == 0 or any(_number(text, place, 1) < 0 for place in range(at, end)):
        return None
    return parts[0], parts[1], parts[2], _number(text, at, digits) * 10 ** (6 - digits)


def parse_time(text: str, start: int) -> tuple[tuple[int, int, int, int], timezone | None]:
    end = start
    while end < text._size and not (
        _has(text, end, "Z") or _has(text, end, "+") or _has(text, end, "-")
    ):
        end += 1
    clock = _clock(text, start, end)
    if clock is None:
        refuse_iso(text)
    if end == text._size:
        return clock, None
    if _has(text, end, "Z") and end + 1 == text._size:
        return clock, UTC
    offset = None if _has(text, end, "Z") else _clock(text, end + 1, text._size)
    if offset is None:
        refuse_iso(text)
    sign, seconds = -1 if _has(text, end, "-") else 1, (offset[0] * 60 + offset[1]) * 60 + offset[2]
    return clock, timezone(span(0, sign * seconds, sign * offset[3])) if seconds != 0 else UTC
