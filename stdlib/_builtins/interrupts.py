"""What waits for a poll: Ctrl-C, a lack of memory for a small object, or a signal's handler."""

from errno import EINTR
from typing import NoReturn

from _intrinsics import cold, errors_are_plain, has_module, inline, polls, unlikely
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
    stop_deferring_interrupts()
    stop_keeping_reserve()


@inline
def poll() -> None:
    """It leaves a signal's handler waiting, since that could change what the caller works on."""
    if polls():
        if unlikely(has_interrupt()):
            if has_module("signal"):
                _raise_any_waiting()
            else:
                _raise_waiting()


@inline
def poll_in_program() -> None:
    if has_module("signal"):
        if polls() and unlikely(has_interrupt()):
            _run_handlers()
    else:
        poll()


@cold
def _run_handlers() -> None:
    _raise_any_waiting()
    dispatcher = SIGNALS.dispatcher
    if dispatcher is not None:
        dispatcher.run()


@cold
def _raise_any_waiting() -> None:
    _raise_if_interrupted()
    if is_short_of_memory():
        raise_no_memory()


@inline
def has_handled(result: int) -> bool:
    """Whether a signal cut a call short, and its handler has let the program go on."""
    if has_module("signal"):
        if result == -EINTR:
            raise_if_waiting()
            return True
    return False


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
