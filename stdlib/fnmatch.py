"""Shell wildcards: `*`, `?`, `[abc]`, `[a-z]` and `[!abc]`."""

from os.path import normcase
from typing import Iterable

_SPECIAL = "()[]{}?*+-|^$\\.&~# \t\n\r\v\f"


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


def _translated_set(members: str) -> str:
    is_negated = members.startswith("!")
    # The stretches between the hyphens that make ranges. A range that runs backwards is dropped.
    runs, at = [""], int(is_negated)
    while at < len(members):
        if at + 2 >= len(members) or members[at + 1] != "-":
            runs[-1] += members[at]
            at += 1
            continue
        if members[at] <= members[at + 2]:
            runs[-1] += members[at]
            runs.append(members[at + 2])
        at += 3
    hyphen = "\\-" if "-" in members else "-"
    body = "!" * is_negated + "-".join(
        [it.replace("\\", "\\\\").replace("-", hyphen) for it in runs]
    )
    body = "".join(["\\" + letter if letter in "&~|" else letter for letter in body])
    if body in ("", "!"):
        return "." if body else "(?!)"
    return "[^" + body[1:] + "]" if body[0] == "!" else "[" + "\\" * (body[0] in "^[") + body + "]"


def translate(pat: str) -> str:
    between_stars, at = [""], 0
    while at < len(pat):
        letter, at = pat[at], at + 1
        closing = pat.find("]", at + 1 + pat.startswith("!", at)) if letter == "[" else -1
        if closing >= 0:
            between_stars[-1] += _translated_set(pat[at:closing])
            at = closing + 1
        elif letter != "*":
            between_stars[-1] += "." if letter == "?" else "\\" * (letter in _SPECIAL) + letter
        elif between_stars[-1] or len(between_stars) == 1:
            between_stars.append("")
    # Only the last star ever needs to give anything back.
    middle = "".join([f"(?>.*?{part})" for part in between_stars[1:-1]])
    last = ".*" + between_stars[-1] if len(between_stars) > 1 else ""
    return f"(?s:{between_stars[0]}{middle}{last})\\Z"
