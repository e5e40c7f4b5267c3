"""The modules that hold `unicodedata`'s tables, made from those of the CPython that runs this.

Each table is a module of its own, so that a program embeds only those that it may use.
"""

from __future__ import annotations

import unicodedata
from itertools import groupby
from typing import Any

_PREFIX = "_postc_unicode_"
_PROPERTIES = "bidirectional category combining east_asian_width mirrored".split()
_NUMBERS = ["decimal", "digit", "numeric"]
MODULES = {
    _PREFIX + age + name
    for age in ("", "old_")
    for name in [*_PROPERTIES, *_NUMBERS, "decomposition", "composition", "names", "version"]
}
# The names of these follow from their numbers.
_REGULAR = ("CJK UNIFIED IDEOGRAPH-", "HANGUL SYLLABLE ")


def _characters() -> Any:
    return map(chr, range(0x110000))


def _runs(values: Any) -> tuple[str, tuple[Any, ...]]:
    """The first character of each run of one value, and those values."""
    starts, found, at = [], [], 0
    for value, run in groupby(values):
        starts.append(chr(at))
        found.append(value)
        at += len(list(run))
    return "".join(starts), tuple(found)


def _compositions(data: Any) -> dict[str, str]:
    found = {}
    for whole in filter(data.decomposition, _characters()):
        parts = data.decomposition(whole).split()
        if len(parts) == 2 and parts[0][0] != "<" and data.normalize("NFC", whole) == whole:
            found["".join(chr(int(part, 16)) for part in parts)] = whole
    return found


def _names(data: Any) -> Any:
    """A line for each name in the order of their characters, and where each run's lines start."""
    names = [data.name(each, "") for each in _characters()]
    kinds = [next(filter(name.startswith, _REGULAR), True) if name else "" for name in names]
    starts, values = _runs(kinds)
    lines: list[str] = []
    firsts = []
    for start, end, kind in zip(starts, starts[1:], values, strict=False):
        firsts.append(len(lines) if kind is True else kind)
        lines += names[ord(start) : ord(end)] if kind is True else []
    return (starts, (*firsts, "")), "\n".join(lines)


def source_of(module: str) -> bytes:
    name = module.removeprefix(_PREFIX)
    data: Any = unicodedata.ucd_3_2_0 if name.startswith("old_") else unicodedata
    name = name.removeprefix("old_")
    table: Any = data.unidata_version
    if name in _PROPERTIES:
        table = _runs(map(getattr(data, name), _characters()))
    elif name in _NUMBERS:
        table = _runs(getattr(data, name)(each, None) for each in _characters())
    elif name == "decomposition":
        table = _runs(map(data.decomposition, _characters()))
    elif name == "composition":
        pairs = _compositions(data)
        table = "".join(pairs), "".join(pairs.values())
    elif name == "names":
        table = _names(data)
    return f"TABLE = {table!a}".encode()
