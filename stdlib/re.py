"""Regular expressions. A constant pattern gives its groups and `findall` their exact types."""

from __future__ import annotations

from enum import IntFlag
from typing import Any

from _builtins.checks import raise_value_error
from _builtins.codecs import decode_latin1
from _intrinsics import Auto, inline, same_type, typed_by_pattern
from _re.match import Match as Match
from _re.pattern import Pattern as Pattern
from _re.pattern import flags_text
from _re.program import error as error
from _re.program import program_for
from _re.program import purge as purge


class RegexFlag(IntFlag):
    NOFLAG = 0
    ASCII = 256
    A = 256
    IGNORECASE = 2
    I = 2  # noqa: E741
    LOCALE = 4
    L = 4
    UNICODE = 32
    U = 32
    MULTILINE = 8
    M = 8
    DOTALL = 16
    S = 16
    VERBOSE = 64
    X = 64

    def __repr__(self) -> str:
        return flags_text(self.value, [8, 1, 2, 5, 3, 4, 6, 0, 7]) or "re.NOFLAG"

    def __str__(self) -> str:
        return self.__repr__()


NOFLAG = RegexFlag.NOFLAG
ASCII = RegexFlag.ASCII
A = RegexFlag.ASCII
IGNORECASE = RegexFlag.IGNORECASE
I = RegexFlag.IGNORECASE  # noqa: E741
LOCALE = RegexFlag.LOCALE
L = RegexFlag.LOCALE
UNICODE = RegexFlag.UNICODE
U = RegexFlag.UNICODE
MULTILINE = RegexFlag.MULTILINE
M = RegexFlag.MULTILINE
DOTALL = RegexFlag.DOTALL
S = RegexFlag.DOTALL
VERBOSE = RegexFlag.VERBOSE
X = RegexFlag.VERBOSE


type _Anything = Any


@inline
def _compiled[P, B, N, T](
    pattern: P, flags: int, absent: type[B], groups: type[N], subject: type[T]
) -> Auto:
    if same_type(P, _Anything):
        return _from_any(
            pattern, flags, bytes if same_type(T, bytes) or same_type(T, bytearray) else str
        )
    elif isinstance(pattern, Pattern):
        if flags != 0:
            raise_value_error("cannot process flags argument with a compiled pattern")
        return pattern
    elif isinstance(pattern, bytes):
        return Pattern[bytes, B, N](pattern, program_for(pattern, flags))
    else:
        text: str = pattern
        return Pattern[str, B, N](text, program_for(text, flags))


def _from_any[S](pattern: Any, flags: int, kind: type[S]) -> Pattern[S, None, None]:
    """It is taken to suit the subject, so that the matches have a type."""
    if isinstance(pattern, Pattern):
        if flags != 0:
            raise_value_error("cannot process flags argument with a compiled pattern")
        pattern, flags = getattr(pattern, "pattern"), getattr(pattern, "flags")  # noqa: B009
    source: S = pattern
    return Pattern[S, None, None](source, program_for(source, flags))


@typed_by_pattern
def compile[P, B, N](pattern: P, flags: int = 0, *, absent: type[B], groups: type[N]) -> Auto:
    return _compiled(pattern, flags, B, N, str)


@typed_by_pattern
def search[P, T, B, N](
    pattern: P, string: T, flags: int = 0, *, absent: type[B], groups: type[N]
) -> Auto:
    return _compiled(pattern, flags, B, N, T).search(string)


@typed_by_pattern
def match[P, T, B, N](
    pattern: P, string: T, flags: int = 0, *, absent: type[B], groups: type[N]
) -> Auto:
    return _compiled(pattern, flags, B, N, T).match(string)


@typed_by_pattern
def fullmatch[P, T, B, N](
    pattern: P, string: T, flags: int = 0, *, absent: type[B], groups: type[N]
) -> Auto:
    return _compiled(pattern, flags, B, N, T).fullmatch(string)


@typed_by_pattern
def findall[P, T, B, N](
    pattern: P, string: T, flags: int = 0, *, absent: type[B], groups: type[N]
) -> Auto:
    return _compiled(pattern, flags, B, N, T).findall(string)


@typed_by_pattern
def finditer[P, T, B, N](
    pattern: P, string: T, flags: int = 0, *, absent: type[B], groups: type[N]
) -> Auto:
    return _compiled(pattern, flags, B, N, T).finditer(string)


@typed_by_pattern
def split[P, T, B, N](
    pattern: P, string: T, maxsplit: int = 0, flags: int = 0, *, absent: type[B], groups: type[N]
) -> Auto:
    return _compiled(pattern, flags, B, N, T).split(string, maxsplit)


@typed_by_pattern
def sub[P, R, T, B, N](
    pattern: P,
    repl: R,
    string: T,
    count: int = 0,
    flags: int = 0,
    *,
    absent: type[B],
    groups: type[N],
) -> Auto:
    return _compiled(pattern, flags, B, N, T).sub(repl, string, count)


@typed_by_pattern
def subn[P, R, T, B, N](
    pattern: P,
    repl: R,
    string: T,
    count: int = 0,
    flags: int = 0,
    *,
    absent: type[B],
    groups: type[N],
) -> Auto:
    return _compiled(pattern, flags, B, N, T).subn(repl, string, count)


class Scanner[L]:
    lexicon: L
    match: Match[str, None]
    _patterns: list[Pattern[str, None, None]]

    def __init__(self, lexicon: L, flags: int = 0) -> None:
        self.lexicon = lexicon
        # CPython compiles these with no UNICODE flag, unless it is given.
        flags = flags if flags & UNICODE else flags | ASCII
        self._patterns = [
            Pattern[str, None, None](rule[0], program_for(rule[0], flags)) for rule in lexicon
        ]

    def scan(self, string: str) -> tuple[list[Any], str]:
        tokens, at = list[Any](), 0
        while True:
            matches = (
                (pattern.match(string, at), rule[1])
                for pattern, rule in zip(self._patterns, self.lexicon)
            )
            found, action = next((pair for pair in matches if pair[0] is not None), (None, None))
            if found is None or found.end() == at:
                return tokens, string[at:]
            self.match, at = found, found.end()
            token: Any = action(self, found[0]) if callable(action) else action
            if token is not None:
                tokens.append(token)


def escape[T](pattern: T) -> Auto:
    if isinstance(pattern, (bytes, bytearray)):
        return bytes([ord(letter) for letter in escape(decode_latin1(bytes(pattern)))])
    else:
        text: str = pattern
        special = "()[]{}?*+-|^$\\.&~# \t\n\r\v\f"
        return "".join(["\\" + letter if letter in special else letter for letter in text])
