"""Running `__del__` and the callbacks of weak references, which wait until the program asks."""

from __future__ import annotations

from _intrinsics import cold, has_attribute, inline, keep_alive, outlined, unlikely, visit
from _runtime.collector import any_waiting, mark_waiting, next_waiting
from _runtime.exceptions import traceback_text
from _runtime.io import stream_flush_all

from _builtins.handling import summary_of
from _builtins.printing import write_error


class ExitTasks:
    """What `weakref.finalize` still has to call. Only its subclass has anything."""

    def run(self) -> None:
        pass


class AtExit:
    tasks: ExitTasks | None


AT_EXIT = AtExit()


@inline
def run_waiting_finalizers() -> None:
    if unlikely(any_waiting()):
        _run_waiting()


def run_exit_tasks() -> None:
    """For the end of a program, while its modules still have their variables."""
    run_waiting_finalizers()
    tasks = AT_EXIT.tasks
    if tasks is not None:
        tasks.run()
        run_waiting_finalizers()


def flush_again(status: int) -> int:
    return 120 if stream_flush_all() < 0 else status


@outlined
def _run_waiting() -> None:
    mark = mark_waiting()
    while True:
        waiting = next_waiting(mark)
        if waiting is None:
            return
        try:
            visit(waiting, type(None), _finalize)
        except BaseException as error:
            report_ignored(error)
        # What it holds then dies in this loop, and a long chain takes no stack.
        keep_alive(waiting)


def _finalize[T](waiting: T) -> None:
    if has_attribute(waiting, "_notify"):
        waiting._notify()
    else:
        waiting.__del__()


@cold
def report_ignored(
    error: BaseException, heading: str = "Exception ignored in a finalizer:"
) -> None:
    write_error(heading + "\nTraceback (most recent call last):\n")
    write_error(traceback_text(error))
    write_error(summary_of(error))
