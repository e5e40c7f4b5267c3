"""Threads that wait to be woken."""

from __future__ import annotations

from math import ceil

from _builtins.checks import raise_overflow_error, raise_value_error
from _builtins.interrupts import raise_if_waiting
from _intrinsics import inline, outlined, under_cpython
from _runtime.clock import clock_read
from _runtime.threads import Waiter, waiter_wait, waiter_wake
from _system import WINDOWS

TIMEOUT_MAX = 4294967.0 if WINDOWS else 9223372036.0
NEVER = -1

_MONOTONIC = 1
_LONGEST = 1e9


def deadline_after(timeout: float | None) -> int:
    """In nanoseconds of the monotonic clock."""
    if timeout is None:
        return NEVER
    if timeout != timeout:
        raise_value_error("Invalid value NaN (not a number)")
    if timeout * 1e9 >= 9223372036854775808.0:
        raise_overflow_error("timestamp out of range for platform time_t")
    return clock_read(_MONOTONIC) + ceil(min(max(timeout, 0.0), _LONGEST) * 1e9)


def seconds_until(deadline: int) -> float:
    return (deadline - clock_read(_MONOTONIC)) / 1e9


class Line:
    """First come, first woken."""

    _waiters: list[Waiter] | None

    def __len__(self) -> int:
        return 0 if self._waiters is None else len(self._waiters)

    @outlined
    def wait(self, deadline: int) -> bool:
        """Whether it was woken in time."""
        waiter, waiters = Waiter(), self._waiters
        if waiters is None:
            waiters = self._waiters = list[Waiter]()
        waiters.append(waiter)
        try:
            is_woken = _wait(waiter, deadline)
        except BaseException:
            if not _leave(waiters, waiter):
                self.wake(1)
            raise
        return is_woken or not _leave(waiters, waiter)

    @inline
    def wake(self, count: int) -> None:
        waiters = self._waiters
        if waiters is not None and waiters:
            _wake(waiters, count)

    def wake_all(self) -> None:
        self.wake(len(self))


def _wait(waiter: Waiter, deadline: int) -> bool:
    while True:
        raise_if_waiting()
        left = -1 if deadline == NEVER else deadline - clock_read(_MONOTONIC)
        if deadline != NEVER and left <= 0:
            return False
        if under_cpython():
            raise NotImplementedError("a module that CPython imports cannot wait for a thread")
        if waiter_wait(waiter, left):
            return True


def _leave(waiters: list[Waiter], waiter: Waiter) -> bool:
    """False if it has been woken."""
    for at, other in enumerate(waiters):
        if other is waiter:
            del waiters[at]
            return True
    return False


@outlined
def _wake(waiters: list[Waiter], count: int) -> None:
    for _ in range(min(count, len(waiters))):
        waiter_wake(waiters.pop(0))
