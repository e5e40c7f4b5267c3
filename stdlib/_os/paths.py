"""The parts of `os.path` that are the same on every system."""

from typing import Iterable

from _os.names import fspath
from _os.status import DIRECTORY, LINK, MISSING, REGULAR, kind_of, stat


def shared_length[S](left: S, right: S) -> int:
    length = 0
    while length < len(left) and length < len(right) and left[length] == right[length]:
        length += 1
    return length


def commonprefix[P](m: Iterable[P]) -> str:
    paths = [fspath(path) for path in m]
    prefix = paths[0] if paths else ""
    for path in paths:
        prefix = prefix[: shared_length(prefix, path)]
    return prefix


def exists[P](path: P) -> bool:
    return kind_of(path) != MISSING


def lexists[P](path: P) -> bool:
    return kind_of(path, False) != MISSING


def isfile[P](path: P) -> bool:
    return kind_of(path) == REGULAR


def isdir[P](s: P) -> bool:
    return kind_of(s) == DIRECTORY


def islink[P](path: P) -> bool:
    return kind_of(path, False) == LINK


def samefile[P, Q](f1: P, f2: Q) -> bool:
    first = stat(f1)
    second = stat(f2)
    return first.st_ino == second.st_ino and first.st_dev == second.st_dev


def getsize[P](filename: P) -> int:
    return stat(filename).st_size


def getatime[P](filename: P) -> float:
    return stat(filename).st_atime


def getmtime[P](filename: P) -> float:
    return stat(filename).st_mtime


def getctime[P](filename: P) -> float:
    return stat(filename).st_ctime
