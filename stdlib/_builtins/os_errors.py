"""OSError and its subclasses."""

from __future__ import annotations

import errno as numbers
from typing import NoReturn, overload

from _intrinsics import blank, cold, inline, unlikely
from _runtime.io import error_text
from _system import WINDOWS

from _builtins.checks import raise_unset_attribute
from _builtins.exceptions import Exception, boxed_arguments
from _builtins.interrupts import raise_if_waiting


class OSError(Exception):
    strerror: str | None
    filename: str | None
    filename2: str | None
    _errno: int
    _has_errno: bool
    _winerror: int

    @overload
    def __new__(
        errno: int | None,
        strerror: str | None,
        filename: str | None = None,
        winerror: None = None,
        filename2: str | None = None,
        /,
    ) -> OSError:
        if errno is None:
            return plain_os_error(errno, strerror, filename, None, filename2)
        return os_error(errno, strerror, filename, filename2)

    @overload
    def __new__[Ts](*args: Ts) -> OSError:
        return plain_os_error(*args)

    @overload
    def __init__(
        self,
        errno: int | None,
        strerror: str | None,
        filename: str | None = None,
        winerror: None = None,
        filename2: str | None = None,
        /,
    ) -> None:
        self.args = boxed_arguments((errno, strerror))
        self.errno = errno
        self.strerror = strerror
        self.filename = filename
        self.filename2 = filename2

    @overload
    def __init__[Ts](self, *args: Ts) -> None:
        self.args = boxed_arguments(args)

    @property
    def errno(self) -> int | None:
        return self._errno if self._has_errno else None

    @errno.setter
    def errno(self, code: int | None) -> None:
        self._has_errno = code is not None
        self._errno = 0 if code is None else code

    @property
    def winerror(self) -> int | None:
        if not WINDOWS:
            raise_unset_attribute(self, "winerror")
        return self._winerror or None

    def __str__(self) -> str:
        plain = self.filename is None and (not self._has_errno or self.strerror is None)
        if plain or self._python is not None:
            return super().__str__()
        text = "[Errno " + str(self.errno) + "] " + str(self.strerror)
        if WINDOWS and self._winerror != 0:
            text = "[WinError " + str(self._winerror) + "] " + str(self.strerror)
        if self.filename is not None:
            text += ": " + repr(self.filename)
            if self.filename2 is not None:
                text += " -> " + repr(self.filename2)
        return text


class ConnectionError(OSError):
    pass


class BlockingIOError(OSError):
    pass


class BrokenPipeError(ConnectionError):
    pass


class ChildProcessError(OSError):
    pass


class ConnectionAbortedError(ConnectionError):
    pass


class ConnectionRefusedError(ConnectionError):
    pass


class ConnectionResetError(ConnectionError):
    pass


class FileExistsError(OSError):
    pass


class FileNotFoundError(OSError):
    pass


class InterruptedError(OSError):
    pass


class IsADirectoryError(OSError):
    pass


class NotADirectoryError(OSError):
    pass


class PermissionError(OSError):
    pass


class ProcessLookupError(OSError):
    pass


class TimeoutError(OSError):
    pass


def plain_os_error[Ts](*args: Ts) -> OSError:
    """An instance of OSError itself, whatever its number."""
    error = blank(OSError)
    error.__init__(*args)
    return error


def os_error(code: int, text: str | None, filename: str | None, filename2: str | None) -> OSError:
    """An instance of the class that stands for an error number."""
    if code == numbers.ENOENT:
        return FileNotFoundError(code, text, filename, None, filename2)
    if code == numbers.ESRCH:
        return ProcessLookupError(code, text, filename, None, filename2)
    if code == numbers.EINTR:
        return InterruptedError(code, text, filename, None, filename2)
    if code == numbers.ECHILD:
        return ChildProcessError(code, text, filename, None, filename2)
    if code in (numbers.EAGAIN, numbers.EWOULDBLOCK, numbers.EALREADY, numbers.EINPROGRESS):
        return BlockingIOError(code, text, filename, None, filename2)
    if code == numbers.EPERM or code == numbers.EACCES:
        return PermissionError(code, text, filename, None, filename2)
    if code == numbers.EEXIST:
        return FileExistsError(code, text, filename, None, filename2)
    if code == numbers.ENOTDIR:
        return NotADirectoryError(code, text, filename, None, filename2)
    if code == numbers.EISDIR:
        return IsADirectoryError(code, text, filename, None, filename2)
    if code == numbers.EPIPE or code == numbers.ESHUTDOWN:
        return BrokenPipeError(code, text, filename, None, filename2)
    if code == numbers.ECONNABORTED:
        return ConnectionAbortedError(code, text, filename, None, filename2)
    if code == numbers.ECONNRESET:
        return ConnectionResetError(code, text, filename, None, filename2)
    if code == numbers.ETIMEDOUT:
        return TimeoutError(code, text, filename, None, filename2)
    if code == numbers.ECONNREFUSED:
        return ConnectionRefusedError(code, text, filename, None, filename2)
    return plain_os_error(code, text, filename, None, filename2)


@cold
def raise_os_error(
    code: int, filename: str | None = None, filename2: str | None = None
) -> NoReturn:
    if code == numbers.EINTR:
        raise_if_waiting()
    error = os_error(errno_of(code), error_text(code), filename, filename2)
    if WINDOWS:
        error._winerror = winerror_of(code)
    raise error


@inline
def errno_of(code: int) -> int:
    """A primitive's error may have Windows's own code above the errno."""
    return code & 0xFFFF if WINDOWS else code


@inline
def winerror_of(code: int) -> int:
    return code >> 16


@inline
def checked(result: int) -> int:
    """A primitive's result, unless that is a negated error number."""
    if unlikely(result < 0):
        raise_os_error(-result)
    return result
