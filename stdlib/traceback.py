"""Tracebacks as text. A line of source is shown if its file is still where it was built."""

from __future__ import annotations

import sys
from typing import Iterable, Iterator, overload

from _builtins.handling import chain_of, link_text, report_of, summary_of
from _builtins.tracebacks import FrameType, TracebackType, file_and_module
from _runtime.exceptions import site_above, site_function, site_line

_REPEATS_SHOWN = 3
_HEADING = "Traceback (most recent call last):\n"
_FILES = dict[str, list[str]]()


def _source_line(filename: str, lineno: int) -> str:
    if filename not in _FILES:
        try:
            with open(filename, encoding="utf-8-sig", errors="replace") as file:
                _FILES[filename] = file.readlines()
        except OSError:
            _FILES[filename] = []
    lines = _FILES[filename]
    return lines[lineno - 1].strip() if 0 < lineno <= len(lines) else ""


class FrameSummary:
    filename: str
    lineno: int
    name: str
    _line: str | None

    def __init__(self, filename: str, lineno: int, name: str, *, line: str | None = None) -> None:
        self.filename, self.lineno, self.name, self._line = filename, lineno, name, line

    @property
    def line(self) -> str:
        line = self._line
        return _source_line(self.filename, self.lineno) if line is None else line.strip()

    def __iter__(self) -> Iterator[str | int]:
        return iter(self._fields())

    def __getitem__(self, index: int) -> str | int:
        return self._fields()[index]

    def __len__(self) -> int:
        return 4

    def _fields(self) -> list[str | int]:
        return [self.filename, self.lineno, self.name, self.line]

    def __eq__(self, other: FrameSummary) -> bool:
        return self._fields()[:3] == other._fields()[:3]

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


class StackSummary(list[FrameSummary]):
    def format(self) -> list[str]:
        return format_list(self)


def _summary(sites: list[int], limit: int | None) -> StackSummary:
    frames = StackSummary()
    for site in sites if limit is None else sites[:limit] if limit >= 0 else sites[limit:]:
        frames.append(FrameSummary(file_and_module(site)[0], site_line(site), site_function(site)))
    return frames


def extract_tb(tb: TracebackType | None, limit: int | None = None) -> StackSummary:
    return _summary(list[int]() if tb is None else tb._sites(), limit)


def extract_stack(f: None = None, limit: int | None = None) -> StackSummary:
    sites = list[int]()
    while site := site_above(len(sites)):
        sites.append(site)
    frames = _summary(sites, limit)
    frames.reverse()
    return frames


def walk_tb(tb: TracebackType | None) -> Iterator[tuple[FrameType, int]]:
    return ((FrameType(it), site_line(it)) for it in (list[int]() if tb is None else tb._sites()))


def format_list(extracted_list: Iterable[FrameSummary]) -> list[str]:
    lines, last, run = list[str](), "", 0
    for frame in extracted_list:
        place = f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n'
        if place != last:
            lines += _hidden(run)
            last, run = place, 0
        run += 1
        if run <= _REPEATS_SHOWN:
            lines.append(place + (f"    {frame.line}\n" if frame.line else ""))
    return lines + _hidden(run)


def _hidden(run: int) -> list[str]:
    count = run - _REPEATS_SHOWN
    text = f"  [Previous line repeated {count} more time{'s' * (count > 1)}]\n"
    return [text] if count > 0 else []


def format_tb(tb: TracebackType | None, limit: int | None = None) -> list[str]:
    return format_list(extract_tb(tb, limit))


def format_stack(f: None = None, limit: int | None = None) -> list[str]:
    return format_list(extract_stack(f, limit))


def _stack_lines(skipped: int) -> list[str]:
    frames = extract_stack()
    return format_list(frames[: max(len(frames) - skipped, 1)])


def _syntax_lines(error: SyntaxError, name: str) -> list[str]:
    lines, suffix, text, offset = list[str](), "", error.text, error.offset
    if error.lineno is not None:
        lines.append(f'  File "{error.filename or "<string>"}", line {error.lineno}\n')
    elif error.filename is not None:
        suffix = f" ({error.filename})"
    if text is not None:
        shown = text.rstrip("\n").lstrip(" \n\f")
        lines.append(f"    {shown}\n")
        if offset is not None and (start := offset - 1 - len(text.rstrip("\n")) + len(shown)) >= 0:
            end = error.end_offset or offset
            margin = "".join([it if it.isspace() else " " for it in shown[:start]])
            lines.append(f"    {margin}{'^' * (1 if end in (offset, -1) else end - offset)}\n")
    return lines + [f"{name}: {error.msg or '<no detail available>'}{suffix}\n"]


def _last_lines(error: BaseException | None) -> list[str]:
    if error is None:
        return ["NoneType: None\n"]
    notes = "".join([note + "\n" for note in error._notes or list[str]()])
    summary = summary_of(error).removesuffix(notes)
    lines = [summary]
    if isinstance(error, SyntaxError):
        lines = _syntax_lines(error, summary.partition(":")[0].rstrip())
    return lines + [line + "\n" for line in notes.split("\n")[:-1]]


def _lines(
    error: BaseException | None, tb: TracebackType | None, limit: int | None, chain: bool
) -> list[str]:
    if error is None:
        return _last_lines(None)
    if isinstance(error, BaseExceptionGroup):
        return report_of(error).splitlines(True)
    lines = list[str]()
    for link in reversed(chain_of(error) if chain else [error]):
        if lines:
            lines.append(link_text(link))
        frames = format_tb(tb if link is error else link.__traceback__, limit)
        lines += ([_HEADING] + frames if frames else frames) + _last_lines(link)
    return lines


@overload
def format_exception_only(exc: BaseException | None, /) -> list[str]:
    return _last_lines(exc)


@overload
def format_exception_only[K](exc: K, /, value: BaseException | None) -> list[str]:
    return _last_lines(value)


@overload
def format_exception(
    exc: BaseException | None, /, *, limit: int | None = None, chain: bool = True
) -> list[str]:
    return _lines(exc, None if exc is None else exc.__traceback__, limit, chain)


@overload
def format_exception[K](
    exc: K,
    /,
    value: BaseException | None,
    tb: TracebackType | None,
    limit: int | None = None,
    chain: bool = True,
) -> list[str]:
    return _lines(value, tb, limit, chain)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def _write[F](lines: list[str], file: F) -> None:
    for line in lines:
        print(line, end="", file=sys.stderr if file is None else file)


def print_list[F](extracted_list: Iterable[FrameSummary], file: F = None) -> None:
    _write(format_list(extracted_list), file)


def print_tb[F](tb: TracebackType | None, limit: int | None = None, file: F = None) -> None:
    _write(format_tb(tb, limit), file)


def print_stack[F](f: None = None, limit: int | None = None, file: F = None) -> None:
    _write(format_stack(f, limit), file)


def print_exception[Ts, F, Ks](*args: Ts, file: F = None, **options: Ks) -> None:
    _write(format_exception(*args, **options), file)


def print_exc[F](limit: int | None = None, file: F = None, chain: bool = True) -> None:
    _write([format_exc(limit, chain)], file)
