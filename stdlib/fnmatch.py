"""Shell wildcards: `*`, `?`, `[abc]`, `[a-z]` and `[!abc]`."""

from os.path import normcase
from typing import Iterable

translate = __intrinsic__("unsupported")


def _match_one(character: str, pattern: str, at: int) -> int:
    """Where the element at `at` ends if it matches the character, or else -1."""
    if pattern[at] == "[":
        negated = pattern.startswith("!", at + 1)
        first = at + 2 if negated else at + 1
        closing = pattern.find("]", first + 1)
        if closing >= 0:
            return closing + 1 if _is_in_set(character, pattern[first:closing]) != negated else -1
    return at + 1 if pattern[at] == "?" or pattern[at] == character else -1


def _is_in_set(character: str, members: str) -> bool:
    at = 0
    while at < len(members):
        last = at + 2 if at + 2 < len(members) and members[at + 1] == "-" else at
        if members[at] <= character <= members[last]:
            return True
        at = last + 1
    return False


def fnmatchcase(name: str, pat: str) -> bool:
    # Only the latest star ever needs to take more.
    star_end = -1
    star_taken = 0
    at = 0
    matched = 0
    while matched < len(name):
        if pat.startswith("*", at):
            at += 1
            star_end = at
            star_taken = matched
            continue
        at = _match_one(name[matched], pat, at) if at < len(pat) else -1
        if at >= 0:
            matched += 1
        elif star_end < 0:
            return False
        else:
            star_taken += 1
            matched = star_taken
            at = star_end
    return pat[at:].strip("*") == ""


def fnmatch(name: str, pat: str) -> bool:
    return fnmatchcase(normcase(name), normcase(pat))


def filter(names: Iterable[str], pat: str) -> list[str]:
    return [name for name in names if fnmatch(name, pat)]
