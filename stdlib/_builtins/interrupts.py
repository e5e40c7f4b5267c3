"""Raising the KeyboardInterrupt that Ctrl-C has left waiting."""

from typing import NoReturn

from _intrinsics import cold, errors_are_plain, inline, unlikely
from _runtime.interrupts import take_interrupt

from _builtins.plain_errors import raise_plain

INTERRUPTED = 130


@inline
def check_interrupt() -> None:
    if unlikely(take_interrupt()):
        _raise_interrupt()


@cold
def _raise_interrupt() -> NoReturn:
    if errors_are_plain():
        raise_plain("KeyboardInterrupt", INTERRUPTED)
    else:
        raise KeyboardInterrupt
