"""What waits for a poll: Ctrl-C, a lack of memory for a small object, a signal's handler, or
another thread."""

from errno import EINTR
from typing import NoReturn

from _intrinsics import (
    cold,
    errors_are_plain,
    has_module,
    has_threads,
    inline,
    for_linux,
    polls,
    unlikely,
)
from _runtime.interrupts import (
    defer_interrupts,
    has_interrupt,
    has_room,
    is_short_of_memory,
    keep_reserve,
    stop_deferring_interrupts,
    stop_keeping_reserve,
    take_interrupt,
)
from _runtime.threads import let_others_run

from _builtins.checks import raise_no_memory, raise_recursion
from _builtins.plain_errors import raise_plain

INTERRUPTED = 130
# The reserve has room for anything smaller.
LARGE = 1 << 20


class Dispatcher:
    """Of signals to their handlers. Only its subclass has any."""

    def run(self) -> None:
        pass


class Signalled:
    dispatcher: Dispatcher | None


SIGNALS = Signalled()


def start_polling() -> None:
    defer_interrupts()
    keep_reserve()


def stop_polling() -> None:
    if not has_module("threading") and not has_module("atexit"):
        end_polling()  # or else `shut_down` does, since more of the program's code may run


def end_polling() -> None:
    stop_deferring_interrupts()
    stop_keeping_reserve()


@inline
def poll() -> None:
    """It leaves handlers and threads waiting, since they could change what the caller works on."""
    if polls():
        if unlikely(has_interrupt()):
            if for_linux() and has_module("signal"):
                _raise_any_waiting()
            elif has_threads():
                _raise_any_waiting()
            else:
                _raise_waiting()


@inline
def poll_in_program() -> None:
    if for_linux() and has_module("signal"):
        if polls() and unlikely(has_interrupt()):
            _run_handlers()
    elif has_threads():
        if polls() and unlikely(has_interrupt()):
            _switch_threads()
    else:
        poll()


@cold
def _switch_threads() -> None:
    if has_threads():
        let_others_run()
    _raise_any_waiting()


@cold
def _run_handlers() -> None:
    _switch_threads()
    dispatcher = SIGNALS.dispatcher
    if dispatcher is not None:
        dispatcher.run()


@cold
def _raise_any_waiting() -> None:
    _raise_if_interrupted()
    if is_short_of_memory():
        raise_no_memory()


@inline
def retried[F](call: F) -> int:
    """Runs the handlers of signals that cut a call of the system short, and calls again."""
    while unlikely((result := call()) == -EINTR):
        raise_if_waiting()
    return result


@inline
def require_room(size: int) -> None:
    """For a primitive that cannot fail, before it allocates so many bytes."""
    if polls():
        if unlikely(size >= LARGE) and not has_room(size):
            raise_no_memory()


@cold
def _raise_waiting() -> NoReturn:
    _raise_if_interrupted()
    raise_no_memory()


@cold
def _raise_if_interrupted() -> None:
    if take_interrupt():
        if errors_are_plain():
            raise_plain("KeyboardInterrupt", INTERRUPTED)
        else:
            raise KeyboardInterrupt


def raise_if_waiting() -> None:
    """For a system call that has come back early."""
    if polls():
        poll_in_program()
    else:
        _raise_if_interrupted()  # an extension's own


@cold
def raise_waiting_or_recursion() -> NoReturn:
    poll()
    raise_recursion()
