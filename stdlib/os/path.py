"""Taking POSIX paths apart, putting them together, and asking what they name."""

from errno import ELOOP
from typing import Iterable

from _builtins.checks import raise_value_error
from _builtins.os_errors import raise_os_error
from _builtins.text import StrBuilder
from _intrinsics import each
from _os.directories import getcwd
from _os.environment import environ
from _os.files import readlink
from _os.names import fspath, require, system_name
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
from _os.status import DIRECTORY, LINK, kind_of, kind_or_error, lstat
from _runtime.os import os_home

sep = "/"
altsep: str | None = None
extsep = "."
pathsep = ":"
curdir = "."
pardir = ".."
devnull = "/dev/null"


def isabs[P](s: P) -> bool:
    return fspath(s).startswith("/")


def normcase[P](s: P) -> str:
    return fspath(s)


def _joined(left: str, right: str) -> str:
    if right.startswith("/"):
        return right
    return left + right if not left or left.endswith("/") else left + "/" + right


def join[P, Ps](a: P, /, *rest: Ps) -> str:
    path = fspath(a)
    for part in each(rest):
        path = _joined(path, fspath(part))
    return path


def split[P](p: P) -> tuple[str, str]:
    head, slash, name = fspath(p).rpartition("/")
    return head.rstrip("/") or head + slash, name


def dirname[P](p: P) -> str:
    return split(p)[0]


def basename[P](p: P) -> str:
    return fspath(p).rpartition("/")[2]


def splitext[P](p: P) -> tuple[str, str]:
    path = fspath(p)
    if "." not in basename(path).lstrip("."):
        return path, ""
    dot = path.rfind(".")
    return path[:dot], path[dot:]


def splitdrive[P](p: P) -> tuple[str, str]:
    return "", fspath(p)


def splitroot[P](p: P) -> tuple[str, str, str]:
    path = fspath(p)
    slashes = len(path) - len(path.lstrip("/"))
    # POSIX lets exactly two slashes have a meaning of their own.
    size = 2 if slashes == 2 else min(slashes, 1)
    return "", path[:size], path[size:]


def _steps(path: str) -> list[str]:
    return [step for step in path.split("/") if step != "" and step != "."]


def normpath[P](path: P) -> str:
    _, root, rest = splitroot(path)
    kept: list[str] = []
    for step in _steps(rest):
        if step == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif step != ".." or not root:
            kept.append(step)
    return root + "/".join(kept) or "."


def abspath[P](path: P) -> str:
    return normpath(path if isabs(path) else join(getcwd(), path))


def relpath[P, Q](path: P, start: Q = None) -> str:
    if not fspath(path):
        raise_value_error("no path specified")
    target = _steps(abspath(path))
    origin = _steps(getcwd() if start is None else abspath(start))
    shared = _shared_length(target, origin)
    return "/".join([".."] * (len(origin) - shared) + target[shared:]) or "."


def commonpath[P](paths: Iterable[P]) -> str:
    texts = [fspath(path) for path in paths]
    if not texts:
        raise_value_error("commonpath() arg is an empty sequence")
    common = _steps(texts[0])
    for text in texts:
        if isabs(text) != isabs(texts[0]):
            raise_value_error("Can't mix absolute and relative paths")
        common = common[: _shared_length(common, _steps(text))]
    return ("/" if isabs(texts[0]) else "") + "/".join(common)


def realpath[P](filename: P, *, strict: bool = False) -> str:
    path = fspath(filename)
    resolved = "/" if isabs(path) else ""
    # The steps still to take, last first. An absolute one marks where that link's target ends.
    pending = _steps(path)[::-1]
    following: set[str] = set()
    while pending:
        step = pending.pop()
        if step.startswith("/"):
            following.remove(step)
            continue
        candidate = _joined(resolved, step)
        if step == "..":
            resolved = normpath(candidate)
            resolved = "" if resolved == "." else resolved
            continue
        kind = kind_or_error(candidate, False)
        if strict:
            require(kind, candidate)
        if kind != LINK:
            resolved = candidate
            continue
        mark = abspath(candidate)
        if mark in following:
            if strict:
                raise_os_error(ELOOP, candidate)
            rest = [later for later in reversed(pending) if not later.startswith("/")]
            return abspath("/".join([candidate] + rest))
        following.add(mark)
        target = readlink(candidate)
        resolved = "/" if isabs(target) else resolved
        pending.append(mark)
        pending.extend(reversed(_steps(target)))
    return abspath(resolved)


def expanduser[P](path: P) -> str:
    text = fspath(path)
    if not text.startswith("~"):
        return text
    user, slash, rest = text[1:].partition("/")
    home = environ["HOME"] if not user and "HOME" in environ else os_home(system_name(user))
    if home is None:
        return text
    return home.rstrip("/") + slash + rest or "/"


def expandvars[P](path: P) -> str:
    text = fspath(path)
    result = StrBuilder()
    done = 0
    while (at := text.find("$", done)) >= 0:
        end = at + 1
        while end < len(text) and text[end].isascii() and (text[end].isalnum() or text[end] == "_"):
            end += 1
        name = text[at + 1 : end]
        if text.startswith("{", at + 1) and text.find("}", at) >= 0:
            end = text.find("}", at) + 1
            name = text[at + 2 : end - 1]
        result.add(text[done:at])
        result.add(environ.get(name, text[at:end]))
        done = end
    result.add(text[done:])
    return result.finish()


def ismount[P](path: P) -> bool:
    if kind_of(path, False) != DIRECTORY:
        return False
    own = lstat(path)
    parent = lstat(realpath(join(path, "..")))
    return own.st_dev != parent.st_dev or own.st_ino == parent.st_ino
