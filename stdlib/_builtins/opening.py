"""open, input and the standard streams."""

from typing import Literal, overload

from _intrinsics import has_attribute, static_error
from _runtime.io import (
    FLUSH_ALWAYS,
    FLUSH_LINES,
    OPEN_APPEND,
    OPEN_CREATE,
    OPEN_EXCLUSIVE,
    OPEN_READ,
    OPEN_TRUNCATE,
    OPEN_WRITE,
    file_check,
    file_open,
    stream_is_terminal,
    stream_new,
    stream_seek,
    stream_set_flush_policy,
    stream_standard,
)
from _system import NAME_ERRORS, WINDOWS

from _builtins.checks import raise_value_error
from _builtins.files import BinaryIO, TextIO, require_encoding
from _builtins.os_errors import checked, raise_os_error


def _standard(descriptor: int, name: str, mode: str, errors: str) -> TextIO:
    buffer = BinaryIO(stream_standard(descriptor), name, mode + "b")
    return TextIO(buffer, mode, "utf-8", errors, None if WINDOWS else "\n")


stdin = _standard(0, "<stdin>", "r", "surrogateescape")
stdout = _standard(1, "<stdout>", "w", "surrogateescape")
stderr = _standard(2, "<stderr>", "w", "backslashreplace")


def input[P](prompt: P = "", /) -> str:
    print(prompt, end="", flush=True)
    line = stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


@overload
def open[P](
    file: P,
    mode: Literal[
        "rb", "wb", "ab", "xb", "br", "bw", "ba", "bx",
        "rb+", "wb+", "ab+", "xb+", "r+b", "w+b", "a+b", "x+b",
    ],
    buffering: int = -1,
    encoding: None = None,
    errors: None = None,
    newline: None = None,
    closefd: bool = True,
) -> BinaryIO:  # fmt: skip
    opened = _open_binary(file, _access(mode), closefd)
    if buffering == 0:
        stream_set_flush_policy(opened._stream, FLUSH_ALWAYS)
    return opened


@overload
def open[P](
    file: P,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
) -> TextIO:
    # Everything is checked first, so that a bad argument does not empty the file.
    access = _access(mode)
    if "b" in mode:
        if "t" in mode:
            raise_value_error("can't have text and binary mode at once")
        if encoding is not None:
            raise_value_error("binary mode doesn't take an encoding argument")
        raise_value_error("a binary mode must be a literal, such as 'rb', with no text options")
    if buffering == 0:
        raise_value_error("can't have unbuffered text I/O")
    if newline is not None and newline not in ("", "\n", "\r", "\r\n"):
        raise_value_error("illegal newline value: " + newline)
    codec = "UTF-8" if encoding is None or encoding == "locale" else encoding
    require_encoding(codec)
    opened = _open_binary(file, access, closefd)
    if buffering == 1 or (opened._writable and stream_is_terminal(opened._stream)):
        stream_set_flush_policy(opened._stream, FLUSH_LINES)
    return TextIO(opened, mode, codec, "strict" if errors is None else errors, newline)


def _access(mode: str) -> int:
    access = 0
    kinds = 0
    for letter in mode:
        if letter not in "rwaxbt+" or mode.count(letter) > 1:
            raise_value_error(f"invalid mode: '{mode}'")
        if letter in "rwax":
            kinds += 1
        if letter == "r":
            access |= OPEN_READ
        elif letter == "w":
            access |= OPEN_WRITE | OPEN_CREATE | OPEN_TRUNCATE
        elif letter == "a":
            access |= OPEN_WRITE | OPEN_CREATE | OPEN_APPEND
        elif letter == "x":
            access |= OPEN_WRITE | OPEN_CREATE | OPEN_EXCLUSIVE
        elif letter == "+":
            access |= OPEN_READ | OPEN_WRITE
    if kinds > 1:
        raise_value_error("must have exactly one of create/read/write/append mode")
    if kinds == 0:
        raise_value_error(
            "Must have exactly one of create/read/write/append mode and at most one plus"
        )
    return access


def _binary_mode(access: int) -> str:
    both = "+" if access & OPEN_READ and access & OPEN_WRITE else ""
    if access & OPEN_EXCLUSIVE:
        return "xb" + both
    if access & OPEN_APPEND:
        return "ab" + both
    return "rb" + both if access & OPEN_READ else "wb"


def path_text[P](path: P) -> str:
    if isinstance(path, str):
        return path
    elif isinstance(path, bytes):
        return path.decode("utf-8", NAME_ERRORS)
    elif has_attribute(path, "__fspath__"):
        return path_text(path.__fspath__())
    else:
        static_error("a path is a str, bytes or os.PathLike object, not {}", path)


def path_bytes(path: str) -> bytes:
    """A path as the system takes it."""
    if "\0" in path:
        raise_value_error("embedded null character" if WINDOWS else "embedded null byte")
    return path.encode("utf-8", NAME_ERRORS)


def _open_binary[P](file: P, access: int, closefd: bool) -> BinaryIO:
    if isinstance(file, int):
        if file < 0:
            raise_value_error("negative file descriptor")
        checked(file_check(file))
        name = str(file)
        descriptor = file
    else:
        if not closefd:
            raise_value_error("Cannot use closefd=False with file name")
        name = path_text(file)
        descriptor = file_open(path_bytes(name), access)
        if descriptor < 0:
            raise_os_error(-descriptor, name)
    stream = stream_new(descriptor, closefd)
    if access & OPEN_APPEND:
        stream_seek(stream, 0, 2)
    return BinaryIO(stream, name, _binary_mode(access))
