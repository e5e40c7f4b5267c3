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
    _strerror: str | None
    _filename: str | None
    _filename2: str | None
    # The constructor's arguments, if one of them has a type that its attribute cannot have.
    _unusual: tuple[object, ...] | None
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
        given = boxed_arguments(args)
        code = given[0] if 2 <= len(given) <= 5 else None
        if not isinstance(code, int):
            return plain_os_error(*args)
        error = os_error(code, None, None, None)
        error._take(given)
        return error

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
        self._take(boxed_arguments(args))

    def _take(self, args: tuple[object, ...]) -> None:
        self.args = args
        if not 2 <= len(args) <= 5:
            return
        code = args[0]
        self.errno = code if isinstance(code, int) else None
        if not (code is None or isinstance(code, int)):
            self._unusual = args
        self._strerror = self._text_in(args, 1)
        self._filename = self._text_in(args, 2)
        if len(args) > 2 and args[2] is not None:
            self._filename2 = self._text_in(args, 4)
            self.args = args[:2]

    def _text_in(self, args: tuple[object, ...], place: int) -> str | None:
        value = args[place] if place < len(args) else None
        if value is None or isinstance(value, str):
            return value
        self._unusual = args
        return None

    def _usual[T](self, value: T, place: int, name: str) -> T:
        args = self._unusual
        if value is None and args is not None and place < len(args) and args[place] is not None:
            raise NotImplementedError("this exception's " + name + " has an unusual type")
        return value

    @property
    def strerror(self) -> str | None:
        return self._usual(self._strerror, 1, "strerror")

    @strerror.setter
    def strerror(self, text: str | None) -> None:
        self._strerror = text

    @property
    def filename(self) -> str | None:
        return self._usual(self._filename, 2, "filename")

    @filename.setter
    def filename(self, name: str | None) -> None:
        self._filename = name

    @property
    def filename2(self) -> str | None:
        return self._usual(self._filename2, 4, "filename2")

    @filename2.setter
    def filename2(self, name: str | None) -> None:
        self._filename2 = name

    @property
    def errno(self) -> int | None:
        return self._usual(self._errno if self._has_errno else None, 0, "errno")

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
        args = self._unusual
        if args is not None and self._original() is None:
            return _unusual_text(args)
        plain = self.filename is None and (not self._has_errno or self.strerror is None)
        if plain or self._original() is not None:
            return super().__str__()
        text = "[Errno " + str(self.errno) + "] " + str(self.strerror)
        if WINDOWS and self._winerror != 0:
            text = "[WinError " + str(self._winerror) + "] " + str(self.strerror)
        if self.filename is not None:
            text += ": " + repr(self.filename)
            if self.filename2 is not None:
                text += " -> " + repr(self.filename2)
        return text


def _unusual_text(args: tuple[object, ...]) -> str:
    text = "[Errno " + str(args[0]) + "] " + str(args[1])
    if len(args) > 2 and args[2] is not None:
        text += ": " + repr(args[2])
        if len(args) > 4 and args[4] is not None:
            text += " -> " + repr(args[4])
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
