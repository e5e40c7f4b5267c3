"""Waiting for descriptors. Times are in nanoseconds, and None is for ever."""

from __future__ import annotations

from typing import Any

import _postc_linux as linux
from _postc_system import read_clock

from _postc.calls import EINTR, checked, index, words

POLLIN, POLLPRI, POLLOUT, POLLERR, POLLHUP, POLLNVAL = 1, 2, 4, 8, 16, 32
SECOND, MILLISECOND = 10**9, 10**6
_MONOTONIC, _LONGEST_WAIT = 1, 2**31 - 1


def span_of(timeout: Any, unit: int = SECOND) -> int | None:
    """Rounded away from zero."""
    if timeout is None:
        return None
    if timeout != timeout:
        raise ValueError("Invalid value NaN (not a number)")
    span = (timeout if isinstance(timeout, float) else index(timeout)) * unit
    if abs(span) >= 2**63:
        raise OverflowError("timestamp out of range for C PyTime_t")
    return int(span // 1 if span < 0 else -(-span // 1))


def deadline_after(span: int | None) -> int | None:
    return None if span is None or span < 0 else int(read_clock(_MONOTONIC)) + span


def milliseconds_until(deadline: int | None) -> int:
    if deadline is None:
        return -1
    return int(min(max(-((read_clock(_MONOTONIC) - deadline) // MILLISECOND), 0), _LONGEST_WAIT))


def wait_for(wanted: dict[int, int], deadline: int | None) -> dict[int, int]:
    """The events that happened to each descriptor that had any."""
    block, fields = words(*[field for pair in wanted.items() for field in pair])
    count = len(wanted)
    while (result := linux.poll(block, count, milliseconds_until(deadline))) == -EINTR:
        pass
    checked(result)
    return {fields[at]: fields[at + 1] for at in range(0, 2 * count, 2) if fields[at + 1]}
