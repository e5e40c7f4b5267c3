"""print. It writes standard output directly, and so does not bring in the file classes."""

from errno import EAGAIN, EPIPE
from typing import NoReturn

from _intrinsics import (
    Shown,
    cold,
    each,
    errors_are_plain,
    for_linux,
    has_attribute,
    has_interpreter,
    inline,
    is_assigned,
    is_fixed_tuple,
    unlikely,
)
from _python.streams import replacement
from _runtime.exceptions import escape_surrogates, unwritten_summary
from _runtime.io import (
    WRITE_CLOSED,
    WRITE_SURROGATE,
    stream_flush,
    stream_standard,
    stream_write_text,
    write_error_text,
)
from _system import LINE_END, PLATFORM, WINDOWS

from _builtins.checks import raise_unset_attribute, raise_value_error
from _builtins.interrupts import poll
from _builtins.opening import stderr, stdout
from _builtins.os_errors import plain_os_error
from _builtins.plain_errors import raise_plain


def print[Ts, F](
    *values: Shown[Ts],
    sep: str | None = " ",
    end: str | None = "\n",
    file: F = None,
    flush: bool = False,
) -> None:
    if is_assigned("stdout") and file is None:
        current = stdout
        if current is not None:
            print(*values, sep=sep, end=end, file=current, flush=flush)
        return
    if has_interpreter() and file is None and (theirs := replacement("stdout")) is not None:
        if not theirs._is(None):
            print(*values, sep=sep, end=end, file=theirs, flush=flush)
        return
    separator = " " if sep is None else sep
    started = False
    if is_fixed_tuple(values):
        for value in each(values):
            if started:
                _write(file, separator)
            _write(file, str(value))
            started = True
    else:
        for value in values:
            if started:
                _write(file, separator)
            _write(file, str(value))
            started = True
    _write(file, "\n" if end is None else end)
    if flush:
        if file is None:
            _flush_output()
        elif has_attribute(file, "_getattr"):
            file._getattr("flush")()
        elif has_attribute(file, "flush"):
            file.flush()
        else:
            raise_unset_attribute(file, "flush")


@inline
def _write[F](file: F, text: str) -> None:
    if file is None:
        _write_output(text)
    elif has_attribute(file, "_getattr"):
        file._getattr("write")(text)
    else:
        file.write(text)


@inline
def _with_line_ends(text: str) -> str:
    if WINDOWS:
        return text.replace("\n", LINE_END)
    else:
        return text


def _write_output(given: str) -> None:
    poll()
    text = _with_line_ends(given)
    result = stream_write_text(stream_standard(1), text)
    if unlikely(result != 0):
        _raise_unwritten(result, text)


def _flush_output() -> None:
    result = stream_flush(stream_standard(1))
    if result != 0:
        _raise_unwritten(result, "")


def _output_error(code: int) -> OSError:
    """Only the classes that writing can fail with, so that small programs stay small."""
    if code == EPIPE:
        return BrokenPipeError(code, write_error_text(code))
    if code == EAGAIN:
        return BlockingIOError(code, write_error_text(code))
    return plain_os_error(code, write_error_text(code))


def summary_of_unwritten(result: int, text: str) -> str:
    """What a report of the exception of `_raise_unwritten` would end with."""
    if result == -EPIPE:
        return unwritten_summary(result, text, "BrokenPipeError")
    return unwritten_summary(result, text, "BlockingIOError" if result == -EAGAIN else "OSError")


@inline
def _is_surrogate(character: str) -> bool:
    return ord(character) >> 11 == 0xD800 >> 11


@cold
def _raise_unwritten(result: int, text: str) -> NoReturn:
    poll()
    if errors_are_plain():
        raise_plain(summary_of_unwritten(result, text))
    if result == WRITE_CLOSED:
        raise_value_error("I/O operation on closed file.")
    # A firmware's function for writing cannot fail.
    if (for_linux() or PLATFORM != "linux") and result != WRITE_SURROGATE:
        raise _output_error(-result)
    start = -1
    for at, character in enumerate(text):
        stands_for_byte = ord(character) >> 7 == 0xDC80 >> 7
        if _is_surrogate(character) and (start < 0 or not stands_for_byte):
            start = at
            if not stands_for_byte:
                break
    end = start + 1
    while end < len(text) and _is_surrogate(text[end]):
        end += 1
    raise UnicodeEncodeError("utf-8", text, start, end, "surrogates not allowed")


@cold
def write_error(text: str) -> None:
    """Writes to standard error, with surrogates escaped. A failure has nowhere to be reported."""
    if is_assigned("stderr"):
        try:
            if (current := stderr) is not None:
                current.write(text)
            return
        except Exception:
            pass
    elif has_interpreter() and (theirs := replacement("stderr")) is not None:
        try:
            _write(theirs, text)
            return
        except Exception:
            pass
    stream_write_text(stream_standard(2), escape_surrogates(_with_line_ends(text)))
