"""Raising what has been left waiting: Ctrl-C, or a lack of memory for a small object."""

from typing import NoReturn

from _intrinsics import cold, errors_are_plain, inline, polls, unlikely
from _runtime.interrupts import (
    defer_interrupts,
    has_interrupt,
    has_room,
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


def start_polling() -> None:
    defer_interrupts()
    keep_reserve()


def stop_polling() -> None:
    stop_deferring_interrupts()
    stop_keeping_reserve()


@inline
def poll() -> None:
    if polls():
        if unlikely(has_interrupt()):
            _raise_waiting()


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
        poll()
    else:
        _raise_if_interrupted()  # an extension's own


@cold
def raise_waiting_or_recursion() -> NoReturn:
    poll()
    raise_recursion()
