"""What Linux's calls share: C's ints, and waiting through signals."""

from math import ceil
from time import monotonic

from _builtins.buffer import Buffer
from _builtins.checks import raise_overflow_error, raise_value_error
from _builtins.interrupts import raise_if_waiting, retried
from _builtins.os_errors import checked
from _intrinsics import Word
from _runtime import linux

POLLIN = 1
POLLPRI = 2
POLLOUT = 4
POLLERR = 8
POLLHUP = 16
POLLNVAL = 32

_LARGEST = 0x7FFFFFFF


def c_int(value: int) -> int:
    if not -_LARGEST - 1 <= value <= _LARGEST:
        raise_overflow_error("Python int too large to convert to C int")
    return value


def descriptor_of[F](file: F) -> int:
    number = c_int(file if isinstance(file, int) else file.fileno())
    if number < 0:
        raise_value_error(f"file descriptor cannot be a negative integer ({number})")
    return number


def deadline_after(timeout: float | None) -> float | None:
    if timeout != timeout:
        raise_value_error("Invalid value NaN (not a number)")
    return None if timeout is None else monotonic() + timeout


def wait_for(wanted: list[tuple[int, int]], deadline: float | None) -> list[tuple[int, int]]:
    """The descriptors that have some of their events, with those. Empty only after the deadline."""
    fields = Buffer[Word].allocate(2 * len(wanted))
    for at, (descriptor, events) in enumerate(wanted):
        fields.set(2 * at, descriptor)
        fields.set(2 * at + 1, events)
    raise_if_waiting()
    checked(retried(lambda: linux.poll(fields, len(wanted), _milliseconds_until(deadline))))
    happened = [(it[0], fields.get(2 * at + 1)) for at, it in enumerate(wanted)]
    ready = [it for it in happened if it[1] != 0]
    return ready if ready or _milliseconds_until(deadline) == 0 else wait_for(wanted, deadline)


def _milliseconds_until(deadline: float | None) -> int:
    return -1 if deadline is None else ceil(min(max(deadline - monotonic(), 0.0) * 1e3, 1e9))
