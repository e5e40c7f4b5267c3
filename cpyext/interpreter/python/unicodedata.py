"""`unicodedata`. Each function imports its table, which is embedded only if it is mentioned."""

from __future__ import annotations

from typing import Any

from _postc import characters as _characters
from _postc_unicode_version import TABLE as unidata_version  # noqa: F401

_normalizer: Any = None


def __getattr__(wanted: str) -> Any:
    if wanted not in ("UCD", "ucd_3_2_0"):
        raise AttributeError(f"module 'unicodedata' has no attribute '{wanted}'")
    from _postc.old_characters import UCD, ucd_3_2_0

    return UCD if wanted == "UCD" else ucd_3_2_0


def bidirectional(chr: str, /) -> Any:
    from _postc_unicode_bidirectional import TABLE

    return _characters.value_in(TABLE, chr, "bidirectional")


def category(chr: str, /) -> Any:
    from _postc_unicode_category import TABLE

    return _characters.value_in(TABLE, chr, "category")


def combining(chr: str, /) -> Any:
    from _postc_unicode_combining import TABLE

    return _characters.value_in(TABLE, chr, "combining")


def east_asian_width(chr: str, /) -> Any:
    from _postc_unicode_east_asian_width import TABLE

    return _characters.value_in(TABLE, chr, "east_asian_width")


def mirrored(chr: str, /) -> Any:
    from _postc_unicode_mirrored import TABLE

    return _characters.value_in(TABLE, chr, "mirrored")


def decomposition(chr: str, /) -> Any:
    from _postc_unicode_decomposition import TABLE

    return _characters.value_in(TABLE, chr, "decomposition")


def decimal(chr: str, default: Any = _characters.ABSENT, /) -> Any:
    from _postc_unicode_decimal import TABLE

    return _characters.number_in(TABLE, chr, default, "decimal", "decimal")


def digit(chr: str, default: Any = _characters.ABSENT, /) -> Any:
    from _postc_unicode_digit import TABLE

    return _characters.number_in(TABLE, chr, default, "digit", "digit")


def numeric(chr: str, default: Any = _characters.ABSENT, /) -> Any:
    from _postc_unicode_numeric import TABLE

    return _characters.number_in(TABLE, chr, default, "numeric", "numeric character")


def normalize(form: str, unistr: str, /) -> Any:
    global _normalizer
    if _normalizer is None:
        from _postc_unicode_combining import TABLE as classes
        from _postc_unicode_composition import TABLE as compositions
        from _postc_unicode_decomposition import TABLE as decompositions

        _normalizer = _characters.Normalizer(decompositions, classes, compositions)
    return _normalizer.normalize(form, unistr)


def is_normalized(form: str, unistr: str, /) -> bool:
    return bool(normalize(form, unistr) == unistr)


def name(chr: str, default: Any = _characters.ABSENT, /) -> Any:
    from _postc.character_names import name_of

    if not (found := name_of(chr)) and default is _characters.ABSENT:
        raise ValueError("no such name")
    return found or default


def lookup(name: Any, /) -> str:
    from _postc.character_names import character_named

    text = name if isinstance(name, str) else bytes(memoryview(name)).decode()
    if (found := character_named(text)) is None:
        raise KeyError(f"undefined character name '{text}'")
    return found
