"""open, input and the standard streams."""

from typing import Iterable, Literal, overload

from _intrinsics import (
    compact,
    Auto,
    has_attribute,
    mixin,
    named,
    names_binary_mode,
    same_type,
    static_error,
    type_name,
)
from _runtime.io import (
    FLUSH_LINES,
    OPEN_APPEND,
    OPEN_CREATE,
    OPEN_EXCLUSIVE,
    OPEN_READ,
    OPEN_TRUNCATE,
    OPEN_WRITE,
    file_check,
    file_open,
    output_is_unbuffered,
    stream_flush,
    stream_is_terminal,
    stream_new,
    stream_seek,
    stream_set_buffer,
    stream_set_flush_policy,
    stream_standard,
)
from _system import NAME_ERRORS, WINDOWS

from _builtins.checks import raise_type_error, raise_value_error
from _builtins.files import BinaryIO, binary_file, buffered
from _builtins.os_errors import checked, raise_os_error
from _builtins.text_decoding import codec_of
from _builtins.text_files import TextIO


def _standard(descriptor: int, name: str, mode: str, errors: str) -> TextIO:
    is_raw = descriptor != 0 and output_is_unbuffered()
    buffer = binary_file(stream_standard(descriptor), name, mode + "b", is_raw)
    return TextIO(buffer, mode, "utf-8", errors, None if WINDOWS else "\n")


def assignable[T, Ts](value: T, *assigners: Ts) -> T:
    """Round the value of a module's variable, it lets a program assign that. One that names any
    of the `assigners` counts as doing so."""
    return value


def in_both_tiers[T, Ts](value: T, *assigners: Ts) -> T:
    """The same, for a variable that the interpreter's `sys` has too."""
    return value


__stdin__ = _standard(0, "<stdin>", "r", "surrogateescape")
__stdout__ = _standard(1, "<stdout>", "w", "surrogateescape")
__stderr__ = _standard(2, "<stderr>", "w", "backslashreplace")
stdin = in_both_tiers(__stdin__)
stdout = in_both_tiers(__stdout__, "redirect_stdout")
stderr = in_both_tiers(__stderr__, "redirect_stderr")


def input[P](prompt: P = "", /) -> str:
    stream_flush(stream_standard(2))
    print(prompt, end="", flush=True)
    line: str = stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


@mixin
class _Chosen:
    """A file whose mode is chosen at run time takes either kind of data, and checks it then."""

    def writelines[T](self, lines: Iterable[T], /) -> None:
        self._require_open("I/O operation on closed file.")
        for line in lines:
            self.write(line)


@named("BufferedIOBase")
class ChosenBinary(_Chosen, BinaryIO):
    def write[D](self, data: D, /) -> int:
        if isinstance(data, str):
            raise_type_error("a bytes-like object is required, not 'str'")
        else:
            return super().write(data)


@named("TextIOWrapper")
class ChosenText(_Chosen, TextIO):
    def write[D](self, data: D, /) -> int:
        if isinstance(data, str):
            return super().write(data)
        else:
            raise_type_error("write() argument must be str, not " + type_name(data))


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
    return _open_binary(BinaryIO, file, _access(mode), buffering, closefd)


@overload
def open[P](
    file: P,
    mode: Literal[
        "r", "w", "a", "x", "rt", "wt", "at", "xt",
        "r+", "w+", "a+", "x+", "rt+", "wt+", "r+t", "w+t",
    ] = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
) -> TextIO:  # fmt: skip
    return _open_text(TextIO, file, mode, buffering, encoding, errors, newline, closefd)


@overload
def open[P, E](
    file: P,
    mode: str,
    buffering: int = -1,
    encoding: E = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
) -> Auto:
    if same_type(encoding, str) or not names_binary_mode():
        return _open_text(TextIO, file, mode, buffering, encoding, errors, newline, closefd)
    else:
        if "b" not in mode:
            return _open_text(ChosenText, file, mode, buffering, encoding, errors, newline, closefd)
        access = _access(mode)
        _refuse_text_options(mode, encoding, errors, newline)
        return _open_binary(ChosenBinary, file, access, buffering, closefd)


def _refuse_text_options(
    mode: str, encoding: str | None, errors: str | None, newline: str | None
) -> None:
    if "t" in mode:
        raise_value_error("can't have text and binary mode at once")
    if encoding is not None:
        raise_value_error("binary mode doesn't take an encoding argument")
    if errors is not None:
        raise_value_error("binary mode doesn't take an errors argument")
    if newline is not None:
        raise_value_error("binary mode doesn't take a newline argument")


@compact
def _open_text[F, P](
    kind: type[F],
    file: P,
    mode: str,
    buffering: int,
    encoding: str | None,
    errors: str | None,
    newline: str | None,
    closefd: bool,
) -> F:
    # Everything is checked first, so that a bad argument does not empty the file.
    access = _access(mode)
    if "b" in mode:
        _refuse_text_options(mode, encoding, errors, newline)
        raise_value_error('a binary mode must be spelled in the program, as in `"b" in mode`')
    if buffering == 0:
        raise_value_error("can't have unbuffered text I/O")
    if newline is not None and newline not in ("", "\n", "\r", "\r\n"):
        raise_value_error("illegal newline value: " + newline)
    codec = "UTF-8" if encoding is None or encoding == "locale" else encoding
    codec_of(codec)
    opened = _open_binary(BinaryIO, file, access, buffering, closefd)
    if buffering == 1 or (buffering < 0 and stream_is_terminal(opened._stream)):
        stream_set_flush_policy(opened._stream, FLUSH_LINES)
    return kind(opened, mode, codec, "strict" if errors is None else errors, newline)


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


def _open_binary[F, P](kind: type[F], file: P, access: int, buffering: int, closefd: bool) -> F:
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
    buffered(stream_set_buffer(stream, -1 if buffering == 1 else buffering, access != OPEN_READ))
    if access & OPEN_APPEND:
        stream_seek(stream, 0, 2)
    if same_type(kind, BinaryIO):
        opened = binary_file(stream, name, _binary_mode(access), buffering == 0)
    else:
        opened = kind(stream, name, _binary_mode(access), buffering == 0)
    if isinstance(file, (int, bytes)):
        opened._odd_name = repr(file)
    return opened
