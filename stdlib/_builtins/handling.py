"""Raising and handling exceptions, and the end of a program.

Every executable holds `finish`, so it keeps to the smallest parts of the library.
"""

from typing import Protocol

from _intrinsics import cold, errors_are_plain, inline, is_assigned, unchecked_cast
from _runtime.exceptions import current_handled, swap_handled, traceback_text
from _runtime.interrupts import note_uncaught_interrupt
from _runtime.io import stream_flush, stream_flush_all, stream_standard
from _system import WINDOWS

from _builtins.checks import raise_runtime_error
from _builtins.interrupts import INTERRUPTED
from _builtins.mixins import qualified_class_name
from _builtins.opening import assignable
from _builtins.plain_errors import PlainError
from _builtins.printing import summary_of_unwritten, write_error
from _builtins.shutdown import shut_down
from _builtins.tracebacks import TracebackType


class Group(Protocol):
    """An exception group. A call through this is compiled only in a program that makes one."""

    def _tree(self) -> str: ...


def prepare_raise(error: BaseException) -> None:
    if errors_are_plain():
        return
    context = current_handled()
    if context is None or context is error:
        return
    # An exception that is raised again must not become its own context. The slow cursor ends the
    # walk on a cycle that the program made itself.
    link = context
    slow: BaseException | None = context
    slow_moves = False
    while True:
        earlier = link.__context__
        if earlier is error:
            link.__context__ = None
        if earlier is None or earlier is error or earlier is slow:
            break
        link = earlier
        if slow_moves and slow is not None:
            slow = slow.__context__
        slow_moves = not slow_moves
    error.__context__ = context


def set_cause(error: BaseException, cause: BaseException | None) -> None:
    error.__cause__ = cause
    error.__suppress_context__ = True


@inline
def begin_handling(error: BaseException) -> BaseException | None:
    return swap_handled(error)


@inline
def end_handling(previous: BaseException | None) -> None:
    swap_handled(previous)


@inline
def suspend_handling(outer: BaseException | None) -> BaseException | None:
    """For a generator that suspends in a handler. Returns the exception that it was handling."""
    return swap_handled(outer)


def resume_handling(
    own: BaseException | None, thrown: BaseException | None
) -> BaseException | None:
    outer = swap_handled(own)
    if thrown is not None:
        prepare_raise(thrown)
    return outer


def handled_exception() -> BaseException:
    error = current_handled()
    if error is None:
        raise_runtime_error("No active exception to reraise")
    return error


def finish(error: BaseException | None, status: int) -> int:
    if error is not None:
        stream_flush(stream_standard(1))
        if errors_are_plain():
            status = _report_plain(unchecked_cast(error, PlainError))
        else:
            try:
                status = _report(error)
            except BaseException:
                status = 1
    shut_down()
    result = stream_flush_all()
    if result < 0:
        write_error("Exception ignored on flushing sys.stdout:\n")
        write_error(summary_of_unwritten(result, ""))
        write_error("\n")
        stream_flush_all()
        return 120
    return status


@cold
def _report_plain(error: PlainError) -> int:
    if error.summary:
        frames = traceback_text(error)
        if frames:
            write_error("Traceback (most recent call last):\n")
        write_error(frames)
        write_error(error.summary)
        write_error("\n")
        if error.status == INTERRUPTED:
            note_uncaught_interrupt()
    return _exit_status(error.status)


@cold
def _report(error: BaseException) -> int:
    """Says why the program ends, and returns its exit status."""
    if isinstance(error, SystemExit):
        code = error._exit_code()
        if code is None:
            return 0
        if isinstance(code, int):
            return _exit_status(code)
        write_error(code + "\n")
        return 1
    if is_assigned("excepthook"):
        return _call_hook(error)
    else:
        write_report(error)
        return _status_after(error)


def __excepthook__[K, T](kind: K, error: BaseException, trace: T, /) -> None:
    write_report(error)


excepthook = assignable(__excepthook__)


def _call_hook(error: BaseException) -> int:
    try:
        excepthook(type(error), error, TracebackType(error))
    except SystemExit as ending:
        return _report(ending)
    except BaseException as failure:
        write_error("Error in sys.excepthook:\n")
        write_report(failure)
        write_error("\nOriginal exception was:\n")
        write_report(error)
    return _status_after(error)


@inline
def write_report(error: BaseException) -> None:
    write_error(report_of(error))


@cold
def report_of(error: BaseException) -> str:
    chain, text = chain_of(error), ""
    while chain:
        link = chain.pop()
        if isinstance(link, BaseExceptionGroup):
            text = text + unchecked_cast(link, Group)._tree()
        else:
            frames, origin = traceback_text(link), link._python
            if origin is not None:
                frames = frames + origin.frames()
            if frames:
                text = text + "Traceback (most recent call last):\n" + frames
            text = text + summary_of(link)
        if chain:
            text = text + link_text(chain[-1])
    return text


@inline
def _status_after(error: BaseException) -> int:
    if isinstance(error, KeyboardInterrupt):
        note_uncaught_interrupt()
        return _exit_status(0xC000013A if WINDOWS else INTERRUPTED)
    return 1


@inline
def _exit_status(code: int) -> int:
    return code if WINDOWS else code & 0xFF


def chain_of(error: BaseException) -> list[BaseException]:
    """The exception, then each one that led to it."""
    chain = list[BaseException]()
    link: BaseException | None = error
    while link is not None:
        for seen in chain:
            if seen is link:
                return chain
        chain.append(link)
        if link.__cause__ is None and not link.__suppress_context__:
            link = link.__context__
        else:
            link = link.__cause__
    return chain


def link_text(error: BaseException) -> str:
    """What stands between its report and that of the exception before it."""
    if error.__cause__ is None:
        return "\nDuring handling of the above exception, another exception occurred:\n\n"
    return "\nThe above exception was the direct cause of the following exception:\n\n"


@cold
def summary_of(error: BaseException) -> str:
    origin = error._original()
    name = qualified_class_name(error) if origin is None else origin.qualified_name()
    try:
        message = str(error)
    except BaseException:
        message = "<exception str() failed>"
    text = name.removeprefix("builtins.").removeprefix("__main__.")
    text = text + (": " + message + "\n" if message else "\n")
    notes = error._notes
    if notes is not None:
        for note in notes:
            text = text + note + "\n"
    return text
