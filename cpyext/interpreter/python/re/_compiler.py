"""Takes the place of CPython's, since the runtime's engine reads a pattern's text itself."""

from __future__ import annotations

import _sre
from typing import Any

from . import _parser
from ._constants import *  # noqa: F403
from ._constants import error

_FLAGS = {
    1: "TEMPLATE",
    2: "IGNORECASE",
    4: "LOCALE",
    8: "MULTILINE",
    16: "DOTALL",
    32: "UNICODE",
    64: "VERBOSE",
    128: "DEBUG",
    256: "ASCII",
}
# By the kinds of problem in runtime/include/post_re.h.
_PROBLEMS = (error, ValueError, OverflowError, RecursionError, NotImplementedError)


def isstring(value: Any) -> bool:
    return isinstance(value, (str, bytes))


def _without_names(pattern: str, flags: int) -> str:
    """The engine knows no names of characters. CPython's parser does, and checks them."""
    _parser.parse(pattern, flags)
    parts, at = [], 0
    while (start := pattern.find("\\", at)) >= 0:
        end = pattern.find("}", start) + 1 if pattern.startswith("N{", start + 1) else 0
        try:
            escape = f"\\U{_parser.parse(pattern[start:end])[0][1]:08x}" if end else ""
        except error:
            escape = ""  # It is in a comment.
        parts.append(pattern[at:start] + (escape or pattern[start : start + 2]))
        at = end if escape else start + 2
    return "".join(parts) + pattern[at:]


def compile(pattern: Any, flags: int = 0) -> Any:
    if not isstring(pattern):
        raise NotImplementedError("postc compiles a regular expression from its text alone")
    has_names = isinstance(pattern, str) and "N{" in pattern
    compiled = _sre.compile(
        _without_names(pattern, flags) if has_names else pattern, flags, pattern
    )
    if not isinstance(compiled, tuple):
        return compiled
    kind, message, position = compiled
    if _PROBLEMS[kind] is error and position >= 0:
        raise error(message, pattern, position)
    raise _PROBLEMS[kind](message)


def describe(pattern: Any) -> str:
    flags = pattern.flags
    if isinstance(pattern.pattern, str) and flags & (4 | 32 | 256) == 32:
        flags &= ~32
    names = [f"re.{name}" for bit, name in _FLAGS.items() if flags & bit]
    if unknown := flags & ~sum(_FLAGS):
        names.append(hex(unknown))
    return f"re.compile({pattern.pattern!r:.200}{', ' if names else ''}{'|'.join(names)})"
