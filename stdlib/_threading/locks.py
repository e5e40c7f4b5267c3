"""Locks, and conditions on them."""

from __future__ import annotations

from _builtins.checks import raise_runtime_error, raise_value_error
from _builtins.mixins import hex_digits
from _intrinsics import Auto, Word, address, inline, named, outlined, overridable, unlikely
from _runtime.threads import thread_ident
from _threading.waiting import NEVER, Line, deadline_after, seconds_until


def shown_address[T](value: T) -> str:
    return "0x" + hex_digits(address(value), 1)


@inline
def _check(blocking: bool, timeout: float) -> None:
    if unlikely(timeout != -1):
        deadline_after(timeout)
        if not blocking:
            raise_value_error("can't specify a timeout for a non-blocking call")
        if timeout < 0:
            raise_value_error("timeout value must be positive")


@named("lock")
class Lock:
    _is_held: bool
    _line: Line

    def __init__(self) -> None:
        self._line = Line()

    @inline
    def acquire(self, blocking: bool | int = True, timeout: float = -1) -> bool:
        _check(bool(blocking), timeout)
        if unlikely(self._is_held) and not (blocking and self._wait(timeout)):
            return False
        self._is_held = True
        return True

    @outlined
    def _wait(self, timeout: float) -> bool:
        deadline = NEVER if timeout < 0 else deadline_after(timeout)
        while self._is_held:
            if not self._line.wait(deadline):
                return False
        return True

    @inline
    def release(self) -> None:
        if unlikely(not self._is_held):
            raise_runtime_error("release unlocked lock")
        self._is_held = False
        self._line.wake(1)

    def locked(self) -> bool:
        return self._is_held

    @inline
    def __enter__(self) -> bool:
        return self.acquire()

    @inline
    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.release()

    def _is_owned(self) -> bool:
        return self._is_held

    def _release_all(self) -> int:
        self.release()
        return 1

    def _restore(self, depth: int) -> None:
        self.acquire()

    def __repr__(self) -> str:
        state = "locked" if self._is_held else "unlocked"
        return f"<{state} _thread.lock object at {shown_address(self)}>"


class RLock:
    _lock: Lock
    _owner: Word
    _depth: Word

    def __init__(self) -> None:
        self._lock = Lock()

    def acquire(self, blocking: bool | int = True, timeout: float = -1) -> bool:
        if self._is_owned():
            _check(bool(blocking), timeout)
        elif self._lock.acquire(blocking, timeout):
            self._owner = thread_ident()
        else:
            return False
        self._depth += 1
        return True

    def release(self) -> None:
        if not self._is_owned():
            raise_runtime_error("cannot release un-acquired lock")
        self._depth -= 1
        if self._depth == 0:
            self._owner = 0
            self._lock.release()

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.release()

    def _is_owned(self) -> bool:
        return self._depth != 0 and self._owner == thread_ident()

    def _release_all(self) -> int:
        depth, self._depth = self._depth, 1
        self.release()
        return depth

    def _restore(self, depth: int) -> None:
        self.acquire()
        self._depth = depth

    def __repr__(self) -> str:
        state = "locked" if self._depth else "unlocked"
        counts = f"owner={self._owner} count={self._depth}"
        return f"<{state} _thread.RLock object {counts} at {shown_address(self)}>"


@overridable
class Condition:
    _lock: Lock | RLock
    _line: Line

    def __init__(self, lock: Lock | RLock | None = None) -> None:
        self._lock = RLock() if lock is None else lock
        self._line = Line()

    def acquire(self, blocking: bool | int = True, timeout: float = -1) -> bool:
        return self._lock.acquire(blocking, timeout)

    def release(self) -> None:
        self._lock.release()

    def __enter__(self) -> bool:
        return self._lock.acquire()

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self._lock.release()

    def wait(self, timeout: float | None = None) -> bool:
        if not self._lock._is_owned():
            raise_runtime_error("cannot wait on un-acquired lock")
        return self._wait_until(deadline_after(timeout))

    def _wait_until(self, deadline: int) -> bool:
        depth = self._lock._release_all()
        try:
            return self._line.wait(deadline)
        finally:
            self._lock._restore(depth)

    def wait_for[F](self, predicate: F, timeout: float | None = None) -> Auto:
        deadline, result = deadline_after(timeout), predicate()
        while not result:
            left = None if timeout is None else seconds_until(deadline)
            self.wait(left)
            result = predicate()
            if timeout is not None and seconds_until(deadline) <= 0.0:
                break
        return result

    def notify(self, n: int = 1) -> None:
        if not self._lock._is_owned():
            raise_runtime_error("cannot notify on un-acquired lock")
        self._line.wake(n)

    def notify_all(self) -> None:
        self.notify(len(self._line))

    def notifyAll(self) -> None:
        self.notify_all()

    def __repr__(self) -> str:
        return f"<Condition({self._lock!r}, {len(self._line)})>"
