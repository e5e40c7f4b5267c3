"""Waiting for descriptors, on Linux."""

from errno import EBADF, ENOENT
from typing import Iterable

from _builtins.checks import raise_value_error
from _builtins.os_errors import OSError as error  # noqa: F401
from _builtins.os_errors import raise_os_error
from _os.calls import (
    POLLERR,
    POLLHUP,
    POLLIN,
    POLLNVAL,
    POLLOUT,
    POLLPRI,
    deadline_after,
    descriptor_of,
    wait_for,
)

epoll = __intrinsic__("unsupported")

POLLRDHUP = 0x2000
PIPE_BUF = 4096

# What makes a descriptor ready for each of the three lists.
_READY = (POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI)


def select[R, W, X](
    rlist: Iterable[R], wlist: Iterable[W], xlist: Iterable[X], timeout: float | None = None, /
) -> tuple[list[R], list[W], list[X]]:
    if timeout is not None and timeout < 0:
        raise_value_error("timeout must be non-negative")
    readers, writers, others = list(rlist), list(wlist), list(xlist)
    wanted = dict[int, int]()
    _add(wanted, readers, _READY[0])
    _add(wanted, writers, _READY[1])
    _add(wanted, others, _READY[2])
    happened = _wait(wanted, deadline_after(timeout))
    return (
        _among(happened, readers, _READY[0]),
        _among(happened, writers, _READY[1]),
        _among(happened, others, _READY[2]),
    )


def _add[F](wanted: dict[int, int], files: list[F], events: int) -> None:
    for file in files:
        descriptor = descriptor_of(file)
        wanted[descriptor] = wanted.get(descriptor, 0) | events


def _wait(wanted: dict[int, int], deadline: float | None) -> dict[int, int]:
    while happened := dict(wait_for(list(wanted.items()), deadline)):
        if any(events & POLLNVAL for events in happened.values()):
            raise_os_error(EBADF)
        if any(events & wanted[descriptor] for descriptor, events in happened.items()):
            break
        # These have hung up, which poll reports unasked.
        for descriptor in happened:
            del wanted[descriptor]
    return happened


def _among[F](happened: dict[int, int], files: list[F], events: int) -> list[F]:
    return [file for file in files if happened.get(descriptor_of(file), 0) & events]


class poll:
    _wanted: dict[int, int]

    def __init__(self) -> None:
        self._wanted = {}

    def register[F](self, fd: F, eventmask: int = POLLIN | POLLPRI | POLLOUT, /) -> None:
        self._wanted[descriptor_of(fd)] = eventmask

    def modify[F](self, fd: F, eventmask: int, /) -> None:
        if descriptor_of(fd) not in self._wanted:
            raise_os_error(ENOENT)
        self.register(fd, eventmask)

    def unregister[F](self, fd: F, /) -> None:
        del self._wanted[descriptor_of(fd)]

    def poll(self, timeout: float | None = None, /) -> list[tuple[int, int]]:
        seconds = None if timeout is None or timeout < 0 else timeout / 1e3
        return wait_for(list(self._wanted.items()), deadline_after(seconds))
