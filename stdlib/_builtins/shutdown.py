"""What a program still does after its top level has ended, and any exception is reported."""

from _intrinsics import has_interpreter, has_module, inline, is_assigned, polls

from _builtins.finalizers import report_ignored
from _builtins.interrupts import end_polling
from _builtins.opening import stderr, stdout


class Step:
    """Only its subclasses do anything, so a program has the code of those that it makes."""

    def run(self) -> None:
        pass


class Shutdown:
    first: Step | None  # joins threads
    callbacks: Step | None
    interpreter: Step | None  # does all of these for its own modules
    logging: Step | None
    last: Step | None  # stops the daemons


class Forked:
    step: Step | None  # for the child, in which the other threads have ended


SHUTDOWN = Shutdown()
FORKED = Forked()


@inline
def shut_down() -> None:
    if has_module("threading") or has_module("atexit"):
        _take(SHUTDOWN.first)
        _take(SHUTDOWN.callbacks)
    if has_interpreter():
        _take(SHUTDOWN.interpreter)
    if has_module("logging"):
        _take(SHUTDOWN.logging)
    if has_module("threading") or has_module("atexit"):
        _take(SHUTDOWN.last)
        if polls():
            end_polling()
    if is_assigned("stdout"):
        _flush(stdout)
    if is_assigned("stderr"):
        _flush(stderr)


def _take(step: Step | None) -> None:
    try:
        if step is not None:
            step.run()
    except BaseException as error:
        report_ignored(error, "Exception ignored at exit:")


def _flush[F](file: F) -> None:
    """The failure of a real file is reported when all of those are flushed."""
    try:
        getattr(file, "flush", lambda: None)()
    except Exception:
        pass
