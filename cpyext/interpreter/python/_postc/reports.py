"""Showing exceptions, without the `traceback` module."""

from __future__ import annotations

import sys
from typing import Any

_MOST_REPEATS = 3
_Unraisable = sys._new_record_type(
    "UnraisableHookArgs", ["exc_type", "exc_value", "exc_traceback", "err_msg", "object"], 5
)


def frames_of(trace: Any) -> str:
    lines, last, repeats = [], None, 0
    while True:
        line = None
        if trace is not None:
            code = trace.tb_frame.f_code
            line = f'  File "{code.co_filename}", line {trace.tb_lineno}, in {code.co_name}\n'
        if line != last and (hidden := repeats - _MOST_REPEATS) > 0:
            lines.append(f"  [Previous line repeated {hidden} more time{'s' * (hidden > 1)}]\n")
        if line is None:
            return "".join(lines)
        repeats = repeats + 1 if line == last else 1
        if repeats <= _MOST_REPEATS:
            lines.append(line)
        last, trace = line, trace.tb_next


def print_traceback(trace: Any, file: Any) -> None:
    if trace is not None:
        file.write("Traceback (most recent call last):\n" + frames_of(trace))


def _summary(error: BaseException) -> str:
    kind = type(error)
    module = "" if kind.__module__ in ("builtins", "__main__") else f"{kind.__module__}."
    try:
        text = str(error)
    except Exception:
        text = "<exception str() failed>"
    notes = "".join([f"{note}\n" for note in getattr(error, "__notes__", ())])
    return f"{module}{kind.__qualname__}{': ' if text else ''}{text}\n{notes}"


def _show(error: BaseException, file: Any, seen: set[int]) -> None:
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if earlier is not None and id(earlier) not in seen:
        _show(earlier, file, seen)
        file.write(
            "\nThe above exception was the direct cause of the following exception:\n\n"
            if error.__cause__
            else "\nDuring handling of the above exception, another exception occurred:\n\n"
        )
    print_traceback(error.__traceback__, file)
    file.write(_summary(error))


def display(error: BaseException) -> None:
    if "traceback" in sys.modules:
        sys.modules["traceback"].print_exception(error, file=sys.stderr)
    elif sys.stderr is not None:
        _show(error, sys.stderr, set())
    if sys.stderr is not None:
        sys.stderr.flush()


def excepthook(kind: Any, error: BaseException, trace: Any, /) -> None:
    display(error if error.__traceback__ else error.with_traceback(trace))


def unraisablehook(report: Any, /) -> None:
    file = sys.stderr
    if file is None:
        return
    if report.object is not None:
        file.write(f"{report.err_msg or 'Exception ignored in'}: {report.object!r}\n")
    elif report.err_msg:
        file.write(f"{report.err_msg}:\n")
    print_traceback(report.exc_traceback, file)
    file.write(_summary(report.exc_value))
    file.flush()


def ignore(error: BaseException, place: str | None, culprit: Any) -> None:
    message = place and f"Exception ignored {place}"
    report = _Unraisable((type(error), error, error.__traceback__, message, culprit))
    try:
        (sys.unraisablehook or unraisablehook)(report)  # type: ignore[truthy-function]
    except BaseException as other:
        message = "Exception ignored in sys.unraisablehook"
        unraisablehook(
            _Unraisable((type(other), other, other.__traceback__, message, sys.unraisablehook))
        )
