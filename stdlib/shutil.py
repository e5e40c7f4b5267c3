"""Copying, moving and removing files and trees."""

from __future__ import annotations

import os
import stat
from fnmatch import filter as matching
from os import fspath
from os.path import abspath, basename, exists, isdir, islink, join, samefile
from typing import Callable, NamedTuple

from _builtins.os_errors import plain_os_error
from _intrinsics import static_error
from _os.children import get_exec_path
from _os.descriptors import get_terminal_size as _size_of_terminal
from _os.descriptors import statvfs, terminal_size
from _os.removal import remove_tree
from _system import WINDOWS


class Error(OSError):
    pass


class SameFileError(Error):
    pass


class SpecialFileError(OSError):
    pass


def copyfileobj[S, D](fsrc: S, fdst: D, length: int = 0) -> None:
    while piece := fsrc.read(length or 1 << 16):
        fdst.write(piece)


def _copy_link(source: str, target: str) -> None:
    if WINDOWS:
        raise NotImplementedError("postc cannot copy a symbolic link on Windows")
    else:
        os.symlink(os.readlink(source), target)


def _copy_file(source: str, target: str, follows: bool) -> None:
    for path in (source, target):
        if exists(path) and stat.S_ISFIFO(os.stat(path).st_mode):
            raise SpecialFileError(f"`{path}` is a named pipe")
    if not follows and islink(source):
        _copy_link(source, target)
        return
    with open(source, "rb") as given, open(target, "wb") as made:
        copyfileobj(given, made)


def copyfile[S, D](src: S, dst: D, *, follow_symlinks: bool = True) -> D:
    if exists(src) and exists(dst) and samefile(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    _copy_file(fspath(src), fspath(dst), follow_symlinks)
    return dst


def copymode[S, D](src: S, dst: D, *, follow_symlinks: bool = True) -> None:
    if follow_symlinks or not (islink(src) and islink(dst)):
        os.chmod(dst, stat.S_IMODE(os.stat(src).st_mode))


def copystat[S, D](src: S, dst: D, *, follow_symlinks: bool = True) -> None:
    if follow_symlinks or not (islink(src) and islink(dst)):
        status = os.stat(src)
        os.utime(dst, ns=(status.st_atime_ns, status.st_mtime_ns))
        os.chmod(dst, stat.S_IMODE(status.st_mode))


def copy[S, D](src: S, dst: D, *, follow_symlinks: bool = True) -> str | D:
    target = join(dst, basename(src)) if isdir(dst) else dst
    copyfile(src, target, follow_symlinks=follow_symlinks)
    copymode(src, target, follow_symlinks=follow_symlinks)
    return target


def copy2[S, D](src: S, dst: D, *, follow_symlinks: bool = True) -> str | D:
    target = join(dst, basename(src)) if isdir(dst) else dst
    copyfile(src, target, follow_symlinks=follow_symlinks)
    copystat(src, target, follow_symlinks=follow_symlinks)
    return target


def ignore_patterns[Ts](*patterns: Ts) -> Callable[[str, list[str]], set[str]]:
    all_patterns: list[str] = list(patterns)
    return lambda path, names: {name for it in all_patterns for name in matching(names, it)}


def _copy_tree[I, C](
    source: str,
    target: str,
    options: tuple[bool, I, C, bool, bool],
    errors: list[tuple[str, str, str]],
) -> None:
    keeps_links, ignore, copy_function, skips_dangling, may_exist = options
    names = os.listdir(source)
    ignored = set[str]() if ignore is None else set(ignore(source, names.copy()))
    os.makedirs(target, exist_ok=may_exist)
    for name in [name for name in names if name not in ignored]:
        old, new = join(source, name), join(target, name)
        try:
            if keeps_links and islink(old):
                _copy_link(old, new)
            elif isdir(old):
                _copy_tree(old, new, options, errors)
            elif exists(old) or not skips_dangling:
                copy2(old, new) if copy_function is None else copy_function(old, new)
        except OSError as error:
            errors.append((old, new, str(error)))
    try:
        copystat(source, target)
    except OSError as error:
        errors.append((source, target, str(error)))


def copytree[S, D, I, C](
    src: S,
    dst: D,
    symlinks: bool = False,
    ignore: I = None,
    copy_function: C = None,
    ignore_dangling_symlinks: bool = False,
    dirs_exist_ok: bool = False,
) -> D:
    errors = list[tuple[str, str, str]]()
    options = symlinks, ignore, copy_function, ignore_dangling_symlinks, dirs_exist_ok
    _copy_tree(fspath(src), fspath(dst), options, errors)
    if errors:
        raise Error(errors)
    return dst


def rmtree[P](path: P, ignore_errors: bool = False) -> None:
    try:
        if islink(path):
            raise plain_os_error("Cannot call rmtree on a symbolic link")
        remove_tree(fspath(path), ignore_errors, False)
    except OSError:
        if not ignore_errors:
            raise


def move[S, D](src: S, dst: D) -> str | D:
    source = fspath(src)
    is_into = isdir(dst) and not (exists(source) and samefile(source, dst) and not islink(source))
    target = join(dst, basename(source.rstrip("/" + os.sep))) if is_into else dst
    if is_into and exists(target):
        raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(source, target)
    except OSError:
        if isdir(source) and not islink(source):
            if join(abspath(dst), "").startswith(join(abspath(source), "")):
                raise Error(f"Cannot move a directory '{src}' into itself '{dst}'.")  # noqa: B904
            copytree(source, target, symlinks=True)
            rmtree(source)
        else:
            copy2(source, target, follow_symlinks=False)
            os.unlink(source)
    return target


class usage(NamedTuple):
    total: int
    used: int
    free: int


def disk_usage[P](path: P) -> usage:
    it = statvfs(path)
    return usage(
        it.f_blocks * it.f_frsize,
        (it.f_blocks - it.f_bfree) * it.f_frsize,
        it.f_bavail * it.f_frsize,
    )


def which[C](cmd: C, mode: int = 1, path: str | None = None) -> str | None:
    if WINDOWS:
        static_error("postc has no `which` for Windows")
    name = fspath(cmd)
    folders = get_exec_path() if path is None else path.split(":")
    for folder in [""] if "/" in name else [] if folders == [""] else folders:
        place = join(folder, name)
        if exists(place) and os.access(place, mode) and not isdir(place):
            return place
    return None


def _from_environment(name: str) -> int:
    try:
        return max(int(os.getenv(name, "0")), 0)
    except ValueError:
        return 0


def get_terminal_size(fallback: tuple[int, int] = (80, 24)) -> terminal_size:
    size = _size_of_terminal(1) if os.isatty(1) else terminal_size(0, 0)
    return terminal_size(
        _from_environment("COLUMNS") or size.columns or fallback[0],
        _from_environment("LINES") or size.lines or fallback[1],
    )
