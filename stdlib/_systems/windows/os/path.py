"""Taking Windows paths apart, putting them together, and asking what they name."""

from typing import Iterable

from _builtins.checks import raise_value_error
from _builtins.os_errors import raise_os_error
from _builtins.text import StrBuilder
from _intrinsics import each
from _os.directories import getcwd
from _os.environment import environ
from _os.names import fspath, system_name
from _os.paths import commonprefix as commonprefix
from _os.paths import exists as exists
from _os.paths import getatime as getatime
from _os.paths import getctime as getctime
from _os.paths import getmtime as getmtime
from _os.paths import getsize as getsize
from _os.paths import isdir as isdir
from _os.paths import isfile as isfile
from _os.paths import islink as islink
from _os.paths import lexists as lexists
from _os.paths import samefile as samefile
from _os.paths import shared_length as _shared_length
from _runtime.os import os_error, os_final_path, os_full_path

sep = "\\"
altsep: str | None = "/"
extsep = "."
pathsep = ";"
curdir = "."
pardir = ".."
devnull = "nul"

ismount = __intrinsic__("unsupported")

_VERBATIM = "\\\\?\\"
_VERBATIM_SHARE = "\\\\?\\UNC\\"


def _backslashed(path: str) -> str:
    return path.replace("/", "\\")


def isabs[P](s: P) -> bool:
    path = _backslashed(fspath(s))
    return path.startswith("\\") or path.startswith(":\\", 1)


def normcase[P](s: P) -> str:
    """The system lowers one UTF-16 unit at a time, and never makes two of one."""
    lowered = StrBuilder()
    for character in _backslashed(fspath(s)):
        lower = character.lower()
        lowered.add(lower if len(lower) == 1 else character)
    return lowered.finish()


def splitroot[P](p: P) -> tuple[str, str, str]:
    path = fspath(p)
    plain = _backslashed(path)
    drive = 2 if plain.startswith(":", 1) and not plain.startswith("\\") else 0
    if plain.startswith("\\\\"):
        # A server and a share, or a device.
        server = plain.find("\\", 8 if plain[:8].upper() == _VERBATIM_SHARE else 2)
        share = -1 if server < 0 else plain.find("\\", server + 1)
        drive = len(path) if share < 0 else share
    root = drive + 1 if plain.startswith("\\", drive) else drive
    return path[:drive], path[drive:root], path[root:]


def splitdrive[P](p: P) -> tuple[str, str]:
    drive, root, rest = splitroot(p)
    return drive, root + rest


def join[P, Ps](path: P, /, *paths: Ps) -> str:
    parts = splitroot(path)
    for part in each(paths):
        parts = _joined(parts, fspath(part))
    drive, root, rest = parts
    is_share = drive != "" and drive[-1] not in ":\\/"
    return drive + ("\\" if is_share and rest and not root else root) + rest


def _joined(left: tuple[str, str, str], right: str) -> tuple[str, str, str]:
    drive, root, rest = splitroot(right)
    if root or (drive and drive.lower() != left[0].lower()):
        return drive or left[0], root, rest
    gap = "\\" if left[2] and left[2][-1] not in "\\/" else ""
    return drive or left[0], left[1], left[2] + gap + rest


def split[P](p: P) -> tuple[str, str]:
    drive, root, rest = splitroot(p)
    start = _backslashed(rest).rfind("\\") + 1
    return drive + root + rest[:start].rstrip("\\/"), rest[start:]


def dirname[P](p: P) -> str:
    return split(p)[0]


def basename[P](p: P) -> str:
    return split(p)[1]


def splitext[P](p: P) -> tuple[str, str]:
    path = fspath(p)
    if "." not in _backslashed(path).rpartition("\\")[2].lstrip("."):
        return path, ""
    dot = path.rfind(".")
    return path[:dot], path[dot:]


def _steps(path: str) -> list[str]:
    return [step for step in _backslashed(path).split("\\") if step != "" and step != "."]


def normpath[P](path: P) -> str:
    drive, root, rest = splitroot(_backslashed(fspath(path)))
    # CPython 3.12 takes `?` and `UNC` for the server and share, and keeps the dot of `C:.`.
    if drive[:8].upper() == _VERBATIM_SHARE:
        drive, root, rest = drive[:7], "\\", drive[8:] + root + rest
    kept = ["."] if drive and not root and (rest + "\\").startswith(".\\") else list[str]()
    for step in _steps(rest):
        if step == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif step != ".." or not root:
            kept.append(step)
    return drive + root + "\\".join(kept) or "."


def abspath[P](path: P) -> str:
    normal = normpath(path)
    full = None if "\0" in normal else os_full_path(system_name(normal))
    return normpath(join(getcwd(), normal)) if full is None else full


def relpath[P, Q](path: P, start: Q = None) -> str:
    if not fspath(path):
        raise_value_error("no path specified")
    drive, _, rest = splitroot(abspath(path))
    own_drive, _, own_rest = splitroot(getcwd() if start is None else abspath(start))
    if normcase(drive) != normcase(own_drive):
        raise_value_error(f"path is on mount {drive!r}, start on mount {own_drive!r}")
    origin = _steps(normcase(own_rest))
    shared = _shared_length(_steps(normcase(rest)), origin)
    return "\\".join([".."] * (len(origin) - shared) + _steps(rest)[shared:]) or "."


def commonpath[P](paths: Iterable[P]) -> str:
    texts = [_backslashed(fspath(path)) for path in paths]
    if not texts:
        raise_value_error("commonpath() arg is an empty sequence")
    drive, root, rest = splitroot(texts[0])
    parts = [splitroot(text.lower()) for text in texts]
    if any(own[1] != root for own in parts):
        raise_value_error("Can't mix absolute and relative paths")
    if any(own[0] != drive.lower() for own in parts):
        raise_value_error("Paths don't have the same drive")
    shared = min(_shared_length(_steps(parts[0][2]), _steps(own[2])) for own in parts)
    return drive + root + "\\".join(_steps(rest)[:shared])


def realpath[P](path: P, *, strict: bool = False) -> str:
    given = normpath(path)
    if normcase(given) == devnull:
        return "\\\\.\\NUL"
    whole = given if isabs(given) else join(getcwd(), given)
    # The longest start that exists is resolved, and the rest is kept.
    start, rest = whole, ""
    while True:
        name = system_name(start)
        final = os_final_path(name)
        if final is not None:
            break
        if strict:
            raise_os_error(os_error(), whole)
        start, last = split(start)
        if not last:
            return join(start, rest) if rest else start
        rest = join(last, rest) if rest else last
    if not given.startswith(_VERBATIM):
        is_share = final.startswith(_VERBATIM_SHARE)
        final = "\\\\" + final[8:] if is_share else final.removeprefix(_VERBATIM)
    return join(final, rest) if rest else final


def expanduser[P](path: P) -> str:
    text = fspath(path)
    home = environ.get("USERPROFILE")
    if home is None and "HOMEPATH" in environ:
        home = join(environ.get("HOMEDRIVE", ""), environ["HOMEPATH"])
    if not text.startswith("~") or home is None:
        return text
    user = _backslashed(text[1:]).partition("\\")[0]
    if user and user != environ.get("USERNAME"):
        # Another user's folder can only be guessed, as one beside this user's.
        if basename(home) != environ.get("USERNAME"):
            return text
        home = join(dirname(home), user)
    return home + text[1 + len(user) :]


def _reference(text: str, at: int) -> tuple[int, str]:
    """Where the quotation, reference or plain character at `at` ends, and what it stands for."""
    mark = text[at]
    if mark in "%$" and text.startswith(mark, at + 1):
        return at + 2, mark
    if mark in "'%" or text.startswith("${", at):
        start = at + 2 if mark == "$" else at + 1
        end = text.find("}" if mark == "$" else mark, start) + 1
        if end == 0:
            return len(text), text[at:]
        written = text[at:end]
        return end, written if mark == "'" else environ.get(text[start : end - 1], written)
    end = at + 1
    while mark == "$" and end < len(text) and _is_in_name(text[end]):
        end += 1
    return end, environ.get(text[at + 1 : end], text[at:end]) if mark == "$" else mark


def _is_in_name(character: str) -> bool:
    return character.isascii() and (character.isalnum() or character in "_-")


def expandvars[P](path: P) -> str:
    text = fspath(path)
    result = StrBuilder()
    at = 0
    while at < len(text):
        at, part = _reference(text, at)
        result.add(part)
    return result.finish()
