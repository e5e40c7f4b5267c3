"""`select`."""

from __future__ import annotations

from typing import Any

import _postc_epoll as _epoll
import _postc_linux as _linux
from _postc import calls as _calls
from _postc import waiting as _waiting
from _postc.calls import descriptor_of as _descriptor_of
from _postc.waiting import POLLERR, POLLHUP, POLLIN, POLLNVAL, POLLOUT, POLLPRI

error = OSError
_calls.declare(
    _calls.names_of(__name__),
    "",
    "PIPE_BUF=0x1000 POLLRDNORM=64 POLLRDBAND=128 POLLWRNORM=256 POLLWRBAND=512 POLLMSG=1024 "
    "POLLRDHUP=0x2000 EPOLLIN=1 EPOLLOUT=4 EPOLLPRI=2 EPOLLERR=8 EPOLLHUP=16 EPOLLRDHUP=0x2000 "
    "EPOLLET=0x80000000 EPOLLONESHOT=0x40000000 EPOLLEXCLUSIVE=0x10000000 EPOLLRDNORM=64 "
    "EPOLLRDBAND=128 EPOLLWRNORM=256 EPOLLWRBAND=512 EPOLLMSG=1024 EPOLL_CLOEXEC=0x80000",
)
_ENOENT, _EBADF, _CLOEXEC = 2, 9, 0x80000
_ADD, _DELETE, _MODIFY = 1, 2, 3
_USUAL = POLLIN | POLLPRI | POLLOUT
# What makes a descriptor ready for each of the three lists.
_READY = (POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI)


def _span(timeout: Any, unit: int, kinds: str) -> int | None:
    try:
        span = _waiting.span_of(timeout, unit)
    except TypeError:
        raise TypeError(f"timeout must be {kinds} or None") from None
    if span is not None and kinds == "an integer" and abs(span) > (2**31 - 1) * 10**6:
        raise OverflowError("timeout is too large")
    return span


def select(rlist: Any, wlist: Any, xlist: Any, timeout: Any = None, /) -> tuple[list[Any], ...]:
    span = _span(timeout, _waiting.SECOND, "a float")
    if span is not None and span < 0:
        raise ValueError("timeout must be non-negative")
    lists = [[(file, _descriptor_of(file)) for file in each] for each in (rlist, wlist, xlist)]
    wanted: dict[int, int] = {}
    for files, events in zip(lists, _READY):
        for _, descriptor in files:
            wanted[descriptor] = wanted.get(descriptor, 0) | events
    deadline = _waiting.deadline_after(span)
    while happened := _waiting.wait_for(wanted, deadline):
        if any([events & POLLNVAL for events in happened.values()]):
            raise _calls.failure(_EBADF)
        if any([events & wanted[descriptor] for descriptor, events in happened.items()]):
            break
        # These have hung up, which poll reports unasked.
        for descriptor in happened:
            del wanted[descriptor]
    return tuple(
        [file for file, descriptor in files if happened.get(descriptor, 0) & events]
        for files, events in zip(lists, _READY)
    )


def _events(mask: Any) -> int:
    if (events := _calls.index(mask)) < 0:
        raise ValueError("value must be positive")
    if events > 0xFFFF:
        raise OverflowError("Python int too large for C unsigned short")
    return events


class _Poll(_calls.Unpicklable):
    __slots__ = ("_is_waiting", "_wanted")
    _is_waiting: bool
    _wanted: dict[int, int]

    def __new__(cls) -> Any:
        raise TypeError("cannot create 'select.poll' instances")

    def register(self, fd: Any, eventmask: int = _USUAL, /) -> None:
        self._wanted[_descriptor_of(fd)] = _events(eventmask)

    def modify(self, fd: Any, eventmask: int, /) -> None:
        if _descriptor_of(fd) not in self._wanted:
            raise _calls.failure(_ENOENT)
        self.register(fd, eventmask)

    def unregister(self, fd: Any, /) -> None:
        del self._wanted[_descriptor_of(fd)]

    def poll(self, timeout: Any = None, /) -> list[tuple[int, int]]:
        deadline = _waiting.deadline_after(_span(timeout, _waiting.MILLISECOND, "an integer"))
        if self._is_waiting:
            raise RuntimeError("concurrent poll() invocation")
        self._is_waiting = True
        try:
            return list(_waiting.wait_for(self._wanted, deadline).items())
        finally:
            self._is_waiting = False


_Poll.__name__ = _Poll.__qualname__ = "poll"


def poll() -> _Poll:
    made: _Poll = object.__new__(_Poll)
    made._wanted, made._is_waiting = {}, False
    return made


class epoll(_calls.Unpicklable):
    __slots__ = ("_descriptor",)

    def __init__(self, sizehint: int = -1, flags: int = 0) -> None:
        self._descriptor = -1
        if _calls.c_int(sizehint) <= 0 and sizehint != -1:
            raise ValueError("negative sizehint")
        if _calls.c_int(flags) not in (0, _CLOEXEC):
            raise OSError("invalid flags")
        self._descriptor = _calls.checked(_epoll.create())

    @classmethod
    def fromfd(cls, fd: int, /) -> epoll:
        made = object.__new__(cls)
        made._descriptor = _calls.c_int(fd)
        return made

    @property
    def closed(self) -> bool:
        return getattr(self, "_descriptor", -1) < 0

    def close(self, _close: Any = _linux.close) -> None:
        if not self.closed:
            descriptor, self._descriptor = self._descriptor, -1
            _close(descriptor)

    __del__ = close

    def fileno(self) -> int:
        if self._descriptor < 0:
            raise ValueError("I/O operation on closed epoll object")
        return self._descriptor

    def _control(self, operation: int, file: Any, events: int) -> None:
        _calls.checked(_epoll.control(self.fileno(), operation, _descriptor_of(file), events))

    def register(self, fd: Any, eventmask: int = _USUAL) -> None:
        self._control(_ADD, fd, eventmask)

    def modify(self, fd: Any, eventmask: int) -> None:
        self._control(_MODIFY, fd, eventmask)

    def unregister(self, fd: Any) -> None:
        self._control(_DELETE, fd, 0)

    def poll(self, timeout: Any = None, maxevents: int = -1) -> list[tuple[int, int]]:
        descriptor = self.fileno()
        deadline = _waiting.deadline_after(_span(timeout, _waiting.SECOND, "an integer"))
        if _calls.c_int(maxevents) < 1 and maxevents != -1:
            raise ValueError(f"maxevents must be greater than 0, got {maxevents}")
        most = 1023 if maxevents == -1 else maxevents
        while True:
            happened = _epoll.wait(descriptor, most, _waiting.milliseconds_until(deadline))
            if isinstance(happened, list):
                return happened
            if happened != -_calls.EINTR:
                raise _calls.failure(-happened)

    def __enter__(self) -> epoll:
        self.fileno()
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()
