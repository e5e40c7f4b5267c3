"""Temporary files and folders."""

from __future__ import annotations

import os
from os.path import abspath, expanduser, join, lexists
from typing import Literal, overload

from _builtins.files import BinaryIO
from _builtins.opening import _access, _open_binary, _open_text, assignable
from _builtins.os_errors import checked
from _builtins.text_files import TextIO
from _intrinsics import mixin, named, same_type
from _os.names import require, system_name
from _os.removal import remove_tree
from _runtime.io import file_create_private, stream_close
from _system import WINDOWS

SpooledTemporaryFile = __intrinsic__("unsupported")

TMP_MAX = 10000
_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789_"


def _create(path: str, is_fleeting: bool = False) -> int:
    descriptor = file_create_private(system_name(path), is_fleeting)
    require(descriptor, path)
    return descriptor


def _create_folder(path: str) -> int:
    os.mkdir(path, 0o700)
    return -1


def _unique[F](create: F, suffix: str | None, prefix: str | None, folder: str) -> tuple[int, str]:
    for _ in range(TMP_MAX):
        middle = "".join([_LETTERS[byte % len(_LETTERS)] for byte in os.urandom(8)])
        path = abspath(
            join(folder, ("tmp" if prefix is None else prefix) + middle + (suffix or ""))
        )
        try:
            return create(path), path
        except FileExistsError:
            pass
    raise FileExistsError(17, "No usable temporary file name found")


def _first_writable() -> str:
    named_folders = [os.getenv(name, "") for name in ("TMPDIR", "TEMP", "TMP")]
    usual = ["/tmp", "/var/tmp", "/usr/tmp"]
    if WINDOWS:
        usual = [expanduser("~\\AppData\\Local\\Temp"), os.getenv("SYSTEMROOT", "") + "\\Temp"]
    folders = [it for it in named_folders if it] + usual + [os.getcwd()]
    for folder in folders:
        try:
            descriptor, path = _unique(_create, None, "", folder)
            os.close(descriptor)
            os.unlink(path)
            return abspath(folder)
        except OSError:
            pass
    raise FileNotFoundError(2, f"No usable temporary directory found in {folders}")


_DEFAULT = _first_writable()
tempdir = assignable(None)


def gettempdir() -> str:
    return _DEFAULT if tempdir is None else os.fspath(tempdir)


def _folder[D](given: D) -> str:
    return gettempdir() if given is None else os.fspath(given)


def gettempprefix() -> str:
    return "tmp"


def mkstemp[D](
    suffix: str | None = None, prefix: str | None = None, dir: D = None, text: bool = False
) -> tuple[int, str]:
    return _unique(_create, suffix, prefix, _folder(dir))


def mkdtemp[D](suffix: str | None = None, prefix: str | None = None, dir: D = None) -> str:
    return _unique(_create_folder, suffix, prefix, _folder(dir))[1]


class TemporaryDirectory:
    name: str
    _ignores_errors: bool
    _deletes: bool

    def __init__[D](
        self,
        suffix: str | None = None,
        prefix: str | None = None,
        dir: D = None,
        ignore_cleanup_errors: bool = False,
        *,
        delete: bool = True,
    ) -> None:
        self.name = mkdtemp(suffix, prefix, dir)
        self._ignores_errors, self._deletes = ignore_cleanup_errors, delete

    def cleanup(self) -> None:
        self._deletes = False
        try:
            if lexists(self.name):
                remove_tree(self.name, self._ignores_errors, True)
        except OSError:
            if not self._ignores_errors:
                raise

    def __enter__(self) -> str:
        return self.name

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.__del__()

    def __del__(self) -> None:
        if self._deletes:
            self.cleanup()

    def __repr__(self) -> str:
        return f"<TemporaryDirectory {self.name!r}>"


class _Name:
    """Removes a file when it dies, at the latest."""

    path: str
    is_due: bool
    goes_at_close: bool

    def __init__(self, path: str, is_due: bool, goes_at_close: bool) -> None:
        self.path, self.is_due, self.goes_at_close = path, is_due, goes_at_close

    def __del__(self) -> None:
        if self.is_due and lexists(self.path):
            os.unlink(self.path)
        self.is_due = False


@mixin
class _Named:
    def close(self) -> None:
        try:
            checked(stream_close(self._stream))
        finally:
            if self._entry.goes_at_close:
                self._entry.__del__()

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self._entry.goes_at_close = True
        self.close()


@named("_TemporaryFileWrapper")
class _NamedBinary(_Named, BinaryIO):
    _entry: _Name


@named("_TemporaryFileWrapper")
class _NamedText(_Named, TextIO):
    _entry: _Name


def _opened[F, D](
    kind: type[F],
    mode: str,
    buffering: int = -1,
    encoding: str | None = None,
    newline: str | None = None,
    suffix: str | None = None,
    prefix: str | None = None,
    dir: D = None,
    delete: bool = True,
    *,
    errors: str | None = None,
    delete_on_close: bool = True,
) -> F:
    access = _access(mode)
    is_fleeting = delete and delete_on_close
    descriptor, path = _unique(lambda it: _create(it, is_fleeting), suffix, prefix, _folder(dir))
    entry = _Name(path, True, delete_on_close)
    if same_type(kind, _NamedBinary):
        file = binary = _open_binary(kind, descriptor, access, buffering, True)
    else:
        file = _open_text(kind, descriptor, mode, buffering, encoding, errors, newline, True)
        binary = file._buffer
    binary._name, binary._odd_name = path, None
    file._entry, entry.is_due = entry, delete and not (WINDOWS and is_fleeting)
    return file


@overload
def NamedTemporaryFile[Ts, Ks](
    mode: Literal["w", "w+", "wt", "w+t", "r+", "a", "a+"], *args: Ts, **options: Ks
) -> _NamedText:
    return _opened(_NamedText, mode, *args, **options)


@overload
def NamedTemporaryFile[Ts, Ks](
    mode: Literal["wb", "wb+", "w+b", "r+b", "rb+", "ab", "ab+", "a+b"] = "w+b",
    *args: Ts,
    **options: Ks,
) -> _NamedBinary:
    return _opened(_NamedBinary, mode, *args, **options)


def _without_name[F](file: F) -> F:
    file._entry.__del__()
    return file


@overload
def TemporaryFile[Ts, Ks](
    mode: Literal["w", "w+", "wt", "w+t", "r+", "a", "a+"], *args: Ts, **options: Ks
) -> TextIO:
    return _without_name(_opened(_NamedText, mode, *args, **options))


@overload
def TemporaryFile[Ts, Ks](
    mode: Literal["wb", "wb+", "w+b", "r+b", "rb+", "ab", "ab+", "a+b"] = "w+b",
    *args: Ts,
    **options: Ks,
) -> BinaryIO:
    return _without_name(_opened(_NamedBinary, mode, *args, **options))
