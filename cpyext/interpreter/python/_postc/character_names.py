"""The names of characters. A run has the index of its first name, or the start of all its names."""

from __future__ import annotations

from _postc_unicode_names import TABLE

from _postc.characters import SYLLABLE, TAILS, VOWELS, run_of, syllable_parts

(_STARTS, _RUNS), _TEXT = TABLE
_NAMES: list[str] = _TEXT.split("\n")
_IDEOGRAPH, _HANGUL = "CJK UNIFIED IDEOGRAPH-", "HANGUL SYLLABLE "
_JAMO = (
    "G,GG,N,D,DD,R,M,B,BB,S,SS,,J,JJ,C,K,T,P,H".split(","),
    "A,AE,YA,YAE,EO,E,YEO,YE,O,WA,WAE,OE,YO,U,WEO,WE,WI,YU,EU,YI,I".split(","),
    ",G,GG,GS,N,NJ,NH,D,L,LG,LM,LB,LS,LT,LP,LH,M,B,BS,S,SS,NG,J,C,K,T,P,H".split(","),
)
_CHARACTERS: dict[str, int] = {}


def name_of(character: str) -> str:
    """Empty if it has none."""
    run = _RUNS[at := run_of(_STARTS, character, "name")]
    if isinstance(run, int):
        return _NAMES[run + ord(character) - ord(_STARTS[at])]
    if jamo := syllable_parts(character):
        return _HANGUL + "".join([names[part] for names, part in zip(_JAMO, jamo)])
    return f"{_IDEOGRAPH}{ord(character):X}" if run else ""


def character_named(name: str) -> str | None:
    if name.startswith(_IDEOGRAPH):
        digits = name.removeprefix(_IDEOGRAPH)
        is_number = len(digits) in (4, 5) and not digits.strip("0123456789ABCDEF")
        return found if is_number and name_of(found := chr(int(digits, 16))) == name else None
    if not _CHARACTERS:
        known = {
            _NAMES[first + point - ord(start)]: point
            for start, end, first in zip(_STARTS, _STARTS[1:], _RUNS)
            if isinstance(first, int)
            for point in range(ord(start), ord(end))
        }
        for point in range(SYLLABLE, SYLLABLE + len(_JAMO[0]) * VOWELS * TAILS):
            known[name_of(chr(point))] = point
        _CHARACTERS.update(known)
    return (
        chr(_CHARACTERS[name.upper()]) if name.isascii() and name.upper() in _CHARACTERS else None
    )
