"""Paths that match a pattern of the shell's."""

from fnmatch import fnmatch
from os import fspath, listdir
from os.path import isdir, join, lexists, split, splitdrive
from typing import Iterator


def has_magic(s: str) -> bool:
    return "*" in s or "?" in s or "[" in s


def escape(pathname: str) -> str:
    drive, rest = splitdrive(pathname)
    return drive + "".join([f"[{letter}]" if letter in "*?[" else letter for letter in rest])


class _Search:
    root: str
    is_recursive: bool
    shows_hidden: bool

    def __init__(self, root: str, is_recursive: bool, shows_hidden: bool) -> None:
        self.root, self.is_recursive, self.shows_hidden = root, is_recursive, shows_hidden

    def _names(self, folder: str, only_folders: bool, with_hidden: bool) -> list[str]:
        place = join(self.root, folder)
        try:
            names = listdir(place or ".")
        except OSError:
            return []
        shown = [name for name in names if with_hidden or self.shows_hidden or name[0] != "."]
        return [name for name in shown if not only_folders or isdir(join(place, name))]

    def _below(self, folder: str, only_folders: bool) -> Iterator[str]:
        pending = [join(folder, name) for name in self._names(folder, only_folders, False)][::-1]
        while pending:
            path = pending.pop()
            yield path
            pending += [join(path, name) for name in self._names(path, only_folders, False)][::-1]

    def paths(self, pattern: str, only_folders: bool) -> Iterator[str]:
        head, tail = split(pattern)
        is_searched = head != pattern and has_magic(head)
        folders: Iterator[str] = self.paths(head, True) if is_searched else iter([head])
        for folder in folders:
            if self.is_recursive and tail == "**":
                if isdir(join(self.root, folder) or "."):
                    yield join(folder, "")
                yield from self._below(folder, only_folders)
            elif has_magic(tail):
                for name in self._names(folder, only_folders, tail[0] == "."):
                    if fnmatch(name, tail):
                        yield join(folder, name)
            elif lexists(join(self.root, folder, tail)) if tail else isdir(join(self.root, folder)):
                yield join(folder, tail) if has_magic(head) else pattern


def iglob[P, R](
    pathname: P, *, root_dir: R = None, recursive: bool = False, include_hidden: bool = False
) -> Iterator[str]:
    search = _Search("" if root_dir is None else fspath(root_dir), recursive, include_hidden)
    return (path for path in search.paths(fspath(pathname), False) if path)


def glob[P, Ks](pathname: P, **options: Ks) -> list[str]:
    return list(iglob(pathname, **options))
