"""Path: a path that reaches the file system."""

from __future__ import annotations

import builtins
import os
from errno import EBADF, ELOOP, ENOENT, ENOTDIR
from typing import Callable, Iterator, Literal, overload

from _builtins.checks import raise_runtime_error, raise_value_error
from _builtins.files import BinaryIO
from _builtins.opening import _access, _open_binary, _open_text
from _builtins.os_errors import errno_of, winerror_of
from _builtins.text_files import TextIO
from _intrinsics import Auto, named
from _os import status
from _os.directories import walk_tree
from _os.names import require, system_name
from _pathlib.pure import Derived, PurePath, step_matches
from _runtime.os import os_create, os_mkdir, os_set_times, os_unlink
from _system import PATH_CLASS, WINDOWS


@named(PATH_CLASS)
class Path(Derived, PurePath):
    @staticmethod
    def cwd() -> Path:
        return Path(os.getcwd())

    @staticmethod
    def home() -> Path:
        return Path("~").expanduser()

    def absolute(self) -> Path:
        if self.is_absolute():
            return self
        return Path(os.path.abspath(self.drive) if self.drive else os.getcwd(), self)

    def resolve(self, strict: bool = False) -> Path:
        resolved = os.path.realpath(self)
        if status.kind_or_error(resolved, True) == -ELOOP:
            raise_runtime_error(f"Symlink loop from {resolved!r}")
        return Path(os.path.realpath(self, strict=True) if strict else resolved)

    def expanduser(self) -> Path:
        expanded = os.path.expanduser(self)
        if expanded.startswith("~"):
            raise_runtime_error("Could not determine home directory.")
        return Path(expanded)

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self, follow_symlinks=follow_symlinks)

    def lstat(self) -> os.stat_result:
        return os.lstat(self)

    def _kind(self, follow_links: bool = True) -> int:
        kind = status.kind_or_error(self, follow_links)
        if kind < 0 and errno_of(-kind) in (ENOENT, ENOTDIR, EBADF, ELOOP):
            return status.MISSING
        # The drive is not ready, or the name is not valid or leads nowhere.
        if WINDOWS and winerror_of(-kind) in (21, 123, 1921):
            return status.MISSING
        require(kind, self)
        return kind

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) != status.MISSING

    def is_file(self) -> bool:
        return self._kind() == status.REGULAR

    def is_dir(self) -> bool:
        return self._kind() == status.DIRECTORY

    def is_symlink(self) -> bool:
        return self._kind(False) == status.LINK

    def is_fifo(self) -> bool:
        return self._kind() == status.FIFO

    def is_socket(self) -> bool:
        return self._kind() == status.SOCKET

    def is_block_device(self) -> bool:
        return self._kind() == status.BLOCK_DEVICE

    def is_char_device(self) -> bool:
        return self._kind() == status.CHARACTER_DEVICE

    def is_mount(self) -> bool:
        return os.path.ismount(self)

    def samefile[P](self, other_path: P) -> bool:
        return os.path.samefile(self, other_path)

    @overload
    def open(
        self,
        mode: Literal[
            "rb", "wb", "ab", "xb", "br", "bw", "ba", "bx",
            "rb+", "wb+", "ab+", "xb+", "r+b", "w+b", "a+b", "x+b",
        ],
        buffering: int = -1,
    ) -> BinaryIO:  # fmt: skip
        return _open_binary(BinaryIO, self, _access(mode), buffering, True)

    @overload
    def open(
        self,
        mode: Literal[
            "r", "w", "a", "x", "rt", "wt", "at", "xt",
            "r+", "w+", "a+", "x+", "rt+", "wt+", "r+t", "w+t",
        ] = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> TextIO:  # fmt: skip
        return _open_text(TextIO, self, mode, buffering, encoding, errors, newline, True)

    @overload
    def open[E](
        self,
        mode: str,
        buffering: int = -1,
        encoding: E = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> Auto:
        return builtins.open(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        with self.open("r", -1, encoding, errors) as file:
            return file.read()

    def write_bytes[D](self, data: D) -> int:
        with self.open("wb") as file:
            return file.write(data)

    def write_text(
        self,
        data: str,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> int:
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        name = system_name(self)
        if not exist_ok or os_set_times(name, None) < 0:
            require(os_create(name, mode, not exist_ok), self)

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        result = os_mkdir(system_name(self), mode)
        if errno_of(-result) == ENOENT and parents and self.parent != self:
            self.parent.mkdir(parents=True, exist_ok=True)
            result = os_mkdir(system_name(self), mode)
        if not (exist_ok and os.path.isdir(self)):
            require(result, self)

    def rmdir(self) -> None:
        os.rmdir(self)

    def unlink(self, missing_ok: bool = False) -> None:
        result = os_unlink(system_name(self))
        if not (missing_ok and errno_of(-result) == ENOENT):
            require(result, self)

    def chmod(self, mode: int) -> None:
        os.chmod(self, mode)

    def rename[P](self, target: P) -> Path:
        os.rename(self, target)
        return Path(target)

    def replace[P](self, target: P) -> Path:
        os.replace(self, target)
        return Path(target)

    def readlink(self) -> Path:
        return Path(os.readlink(self))

    def symlink_to[P](self, target: P, target_is_directory: bool = False) -> None:
        os.symlink(target, self)

    def hardlink_to[P](self, target: P) -> None:
        os.link(target, self)

    def iterdir(self) -> Iterator[Path]:
        for name in os.listdir(self):
            yield self / name

    def walk(
        self,
        top_down: bool = True,
        on_error: Callable[[OSError], None] | None = None,
        follow_symlinks: bool = False,
    ) -> Iterator[tuple[Path, list[str], list[str]]]:
        for folder, folders, files in walk_tree(
            self._text, top_down, on_error, follow_symlinks, follow_symlinks
        ):
            yield Path(folder), folders, files

    def glob(self, pattern: str, *, case_sensitive: bool | None = None) -> Iterator[Path]:
        if not pattern:
            raise_value_error("Unacceptable pattern: ''")
        return self._matches([], pattern, case_sensitive)

    def rglob(self, pattern: str, *, case_sensitive: bool | None = None) -> Iterator[Path]:
        return self._matches(["**"], pattern, case_sensitive)

    def _matches(
        self, leading: list[str], pattern: str, case_sensitive: bool | None
    ) -> Iterator[Path]:
        if PurePath(pattern).anchor:
            raise NotImplementedError("Non-relative patterns are unsupported")
        steps = leading + PurePath(pattern)._tail()
        found = [self]
        for step in steps:
            if step != "**" and "**" in step:
                raise_value_error("Invalid pattern: '**' can only be an entire path component")
            folders = [path for path in found if os.path.isdir(path)]
            found = [path for folder in folders for path in folder._select(step, case_sensitive)]
        for path in dict.fromkeys(found):
            if not pattern.endswith(("/", os.sep)) or os.path.isdir(path):
                yield path

    def _select(self, step: str, case_sensitive: bool | None) -> list[Path]:
        """What one step of a pattern leads to from this folder."""
        if step == "..":
            return [self / step]
        if step == "**":
            return [self] + [top / name for top, folders, _ in self.walk() for name in folders]
        try:
            names = os.listdir(self)
        except OSError:
            return []
        return [self / name for name in names if step_matches(name, step, case_sensitive)]
