"""Waiting for files that carry data of the program's, on Linux."""

from __future__ import annotations

from typing import Any, NamedTuple, Self

from _builtins.checks import raise_value_error
from _os.calls import POLLIN, POLLOUT, deadline_after, wait_for

EVENT_READ = 1
EVENT_WRITE = 2


class SelectorKey(NamedTuple):
    fileobj: Any
    fd: int
    events: int
    data: Any


class DefaultSelector:
    _keys: dict[int, SelectorKey]

    def __init__(self) -> None:
        self._keys = {}

    def _descriptor[F](self, fileobj: F) -> int:
        """A file that has been closed is still found."""
        number = fileobj if isinstance(fileobj, int) else fileobj.fileno()
        if number >= 0:
            return number
        for key in self._keys.values():
            if not isinstance(fileobj, int) and key.fileobj is fileobj:
                return key.fd
        raise_value_error(f"Invalid file descriptor: {number}")

    def register[F](self, fileobj: F, events: int, data: Any = None) -> SelectorKey:
        if events not in (1, 2, 3):
            raise_value_error(f"Invalid events: {events!r}")
        fd = self._descriptor(fileobj)
        if fd in self._keys:
            raise KeyError(f"{fileobj!r} (FD {fd}) is already registered")
        key = self._keys[fd] = SelectorKey(fileobj, fd, events, data)
        return key

    def get_key[F](self, fileobj: F) -> SelectorKey:
        key = self._keys.get(self._descriptor(fileobj))
        if key is None:
            raise KeyError(f"{fileobj!r} is not registered")
        return key

    def unregister[F](self, fileobj: F) -> SelectorKey:
        return self._keys.pop(self.get_key(fileobj).fd)

    def modify[F](self, fileobj: F, events: int, data: Any = None) -> SelectorKey:
        old = self.get_key(fileobj)
        key = self._keys[old.fd] = SelectorKey(old.fileobj, old.fd, events, data)
        return key

    def get_map(self) -> dict[int, SelectorKey]:
        return self._keys

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        wanted = [
            (fd, POLLIN * (key.events & 1) | POLLOUT * (key.events >> 1 & 1))
            for fd, key in self._keys.items()
        ]
        ready = list[tuple[SelectorKey, int]]()
        for fd, happened in wait_for(wanted, deadline_after(timeout)):
            # An error wakes both kinds of waiter.
            events = EVENT_READ * (happened != POLLOUT) | EVENT_WRITE * (happened != POLLIN)
            if (key := self._keys.get(fd)) is not None:
                ready.append((key, events & key.events))
        return ready

    def close(self) -> None:
        self._keys.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.close()


BaseSelector = DefaultSelector
PollSelector = DefaultSelector
EpollSelector = DefaultSelector
SelectSelector = DefaultSelector
