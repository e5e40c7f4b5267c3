"""Events, semaphores and barriers."""

from __future__ import annotations

from typing import Callable

from _builtins.checks import raise_value_error
from _builtins.mixins import qualified_class_name
from _intrinsics import overridable
from _threading.locks import Lock, shown_address
from _threading.waiting import Line, deadline_after


def _shown[T](value: T, name: str, state: str) -> str:
    return f"<{name} at {shown_address(value)}: {state}>"


@overridable
class Event:
    _is_set: bool
    _line: Line

    def __init__(self) -> None:
        self._line = Line()

    def is_set(self) -> bool:
        return self._is_set

    def isSet(self) -> bool:
        return self.is_set()

    def set(self) -> None:
        self._is_set = True
        self._line.wake_all()

    def clear(self) -> None:
        self._is_set = False

    def wait(self, timeout: float | None = None) -> bool:
        return self._is_set or self._line.wait(deadline_after(timeout))

    def __repr__(self) -> str:
        return _shown(self, qualified_class_name(self), "set" if self._is_set else "unset")


@overridable
class Semaphore:
    _value: int
    _line: Line

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise_value_error("semaphore initial value must be >= 0")
        self._value, self._line = value, Line()

    def acquire(self, blocking: bool | int = True, timeout: float | None = None) -> bool:
        if not blocking and timeout is not None:
            raise_value_error("can't specify timeout for non-blocking acquire")
        deadline = deadline_after(timeout)
        while self._value == 0:
            if not blocking or not self._line.wait(deadline):
                return False
        self._value -= 1
        return True

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise_value_error("n must be one or more")
        self._value += n
        self._line.wake(n)

    def __enter__(self) -> bool:
        return Semaphore.acquire(self)

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        self.release()

    def __repr__(self) -> str:
        return _shown(self, qualified_class_name(self), f"value={self._value}")


@overridable
class BoundedSemaphore(Semaphore):
    _limit: int

    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._limit = value

    def release(self, n: int = 1) -> None:
        if n >= 1 and self._value + n > self._limit:
            raise_value_error("Semaphore released too many times")
        super().release(n)

    def __repr__(self) -> str:
        return _shown(self, qualified_class_name(self), f"value={self._value}/{self._limit}")


class BrokenBarrierError(RuntimeError):
    pass


class _Round:
    """The threads that meet at a barrier once."""

    count: int
    is_complete: bool
    is_broken: bool
    line: Line

    def __init__(self) -> None:
        self.line = Line()


@overridable
class Barrier:
    _parties: int
    _action: Callable[[], None] | None
    _timeout: float | None
    _round: _Round
    _acting: Lock  # held while the action runs

    def __init__[F](self, parties: int, action: F = None, timeout: float | None = None) -> None:
        self._parties, self._timeout = parties, timeout
        self._round, self._acting = _Round(), Lock()
        if action is not None:

            def act() -> None:
                action()

            self._action = act

    def wait(self, timeout: float | None = None) -> int:
        with self._acting:
            own = self._round
            if own.is_broken:
                raise BrokenBarrierError
            index = own.count
            own.count += 1
            if own.count == self._parties:
                self._complete(own)
                return index
        try:
            is_woken = own.line.wait(deadline_after(self._timeout if timeout is None else timeout))
        finally:
            own.count -= 1
        with self._acting:
            if not is_woken and not own.is_complete:
                _break(own)
        if not own.is_complete:
            raise BrokenBarrierError
        return index

    def _complete(self, own: _Round) -> None:
        action = self._action
        try:
            if action is not None:
                action()
        except BaseException:
            _break(own)
            raise
        own.is_complete, self._round = True, _Round()
        own.line.wake_all()

    def reset(self) -> None:
        with self._acting:
            _break(self._round)
            self._round = _Round()

    def abort(self) -> None:
        with self._acting:
            _break(self._round)

    @property
    def parties(self) -> int:
        return self._parties

    @property
    def n_waiting(self) -> int:
        return 0 if self._round.is_broken else self._round.count

    @property
    def broken(self) -> bool:
        return self._round.is_broken

    def __repr__(self) -> str:
        state = "broken" if self.broken else f"waiters={self.n_waiting}/{self._parties}"
        return _shown(self, qualified_class_name(self), state)


def _break(own: _Round) -> None:
    own.is_broken = True
    own.line.wake_all()
