"""Making, listing and walking directories."""

from __future__ import annotations

from os.path import isdir, islink, join, split
from typing import Callable, Iterator, Self

from _builtins.mixins import IteratorMethods
from _intrinsics import named
from _os.names import fspath, require, require_text, system_name
from _os.status import DIRECTORY, MISSING, REGULAR, kind_of, lstat, stat, stat_result
from _runtime.os import os_chdir, os_getcwd, os_list, os_mkdir, os_rmdir


def getcwd() -> str:
    return require_text(os_getcwd(), None)


def chdir[P](path: P) -> None:
    require(os_chdir(system_name(path)), path)


def mkdir[P](path: P, mode: int = 0o777) -> None:
    require(os_mkdir(system_name(path), mode), path)


def rmdir[P](path: P) -> None:
    require(os_rmdir(system_name(path)), path)


def _last_step(path: str) -> tuple[str, str]:
    """As `split`, but slashes at the end do not count."""
    parent, name = split(path)
    return (parent, name) if name else split(parent)


def makedirs[P](name: P, mode: int = 0o777, exist_ok: bool = False) -> None:
    path = fspath(name)
    parent, last = _last_step(path)
    if parent and last and kind_of(parent) == MISSING:
        try:
            makedirs(parent, 0o777, exist_ok)
        except FileExistsError:
            pass  # another process has made it
        if last == ".":
            return
    result = os_mkdir(system_name(path), mode)
    if not (exist_ok and isdir(path)):
        require(result, path)


def removedirs[P](name: P) -> None:
    rmdir(name)
    parent, last = _last_step(fspath(name))
    while parent and last and os_rmdir(system_name(parent)) == 0:
        parent, last = split(parent)


def listdir[P](path: P = None) -> list[str]:
    name = "." if path is None else fspath(path)
    encoded = system_name(name)
    names = require_text(os_list(encoded), name).split("/")
    names.pop()
    return names


class DirEntry[T]:
    """The type parameter is for annotations alone."""

    name: str
    path: str

    def __init__(self, folder: str, name: str) -> None:
        self.name = name
        self.path = join(folder, name)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return kind_of(self.path, follow_symlinks) == DIRECTORY

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return kind_of(self.path, follow_symlinks) == REGULAR

    def is_symlink(self) -> bool:
        return islink(self.path)

    def inode(self) -> int:
        return lstat(self.path).st_ino

    def stat(self, *, follow_symlinks: bool = True) -> stat_result:
        return stat(self.path, follow_symlinks=follow_symlinks)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


@named("ScandirIterator")
class _Scan(IteratorMethods):
    _folder: str
    _names: list[str]
    _index: int

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._names = listdir(folder)
        self._index = -1

    def __advance__(self) -> bool:
        self._index += 1
        return self._index < len(self._names)

    def __current__(self) -> DirEntry[str]:
        return DirEntry[str](self._folder, self._names[self._index])

    def close(self) -> None:
        self._names.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.close()


def scandir[P](path: P = None) -> _Scan:
    return _Scan("." if path is None else fspath(path))


def _names_or_none(folder: str, onerror: Callable[[OSError], None] | None) -> list[str] | None:
    try:
        return listdir(folder)
    except OSError as error:
        if onerror is not None:
            onerror(error)
        return None


def walk[P](
    top: P,
    topdown: bool = True,
    onerror: Callable[[OSError], None] | None = None,
    followlinks: bool = False,
) -> Iterator[tuple[str, list[str], list[str]]]:
    return walk_tree(fspath(top), topdown, onerror, followlinks, True)


def walk_tree(
    top: str,
    topdown: bool,
    onerror: Callable[[OSError], None] | None,
    enter_links: bool,
    links_are_folders: bool,
) -> Iterator[tuple[str, list[str], list[str]]]:
    # A folder comes with its listing once all below it has been stacked.
    pending: list[tuple[str, tuple[list[str], list[str]] | None]] = [(top, None)]
    while pending:
        folder, listing = pending.pop()
        if listing is not None:
            yield folder, listing[0], listing[1]
            continue
        names = _names_or_none(folder, onerror)
        if names is None:
            continue
        folders: list[str] = []
        files: list[str] = []
        for name in names:
            is_folder = kind_of(join(folder, name), links_are_folders) == DIRECTORY
            (folders if is_folder else files).append(name)
        if topdown:
            yield folder, folders, files
        else:
            pending.append((folder, (folders, files)))
        for name in reversed(folders):
            if enter_links or not islink(join(folder, name)):
                pending.append((join(folder, name), None))
