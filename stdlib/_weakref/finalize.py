"""`finalize`: a call that is made once, when an object dies or else when the program ends."""

from __future__ import annotations

from _builtins.finalizers import AT_EXIT, ExitTasks, report_ignored, run_waiting_finalizers
from _builtins.mixins import hex_digits
from _intrinsics import address, blank, named, type_name

from _weakref.reference import ref


class _Registry(ExitTasks):
    """It keeps each alive until it is called."""

    pending: dict[int, finalize]

    def __init__(self) -> None:
        self.pending = {}
        AT_EXIT.tasks = self

    def run(self) -> None:
        while due := [each for each in self.pending.values() if each._atexit]:
            for each in reversed(due):
                try:
                    each._run()
                except Exception as error:
                    report_ignored(error)
                run_waiting_finalizers()


_REGISTRY = _Registry()


class finalize:
    _atexit: bool

    def __new__[T, F, Ts, Ks](target: T, func: F, /, *args: Ts, **names: Ks) -> finalize:
        made = blank(_Call[T, F, Ts, Ks])
        made._atexit = True
        made._parts = (ref[T](target, made._when_dead), func, args, names)
        _REGISTRY.pending[address(made)] = made
        return made

    @property
    def alive(self) -> bool:
        return address(self) in _REGISTRY.pending

    @property
    def atexit(self) -> bool:
        return self._atexit and self.alive

    @atexit.setter
    def atexit(self, value: bool) -> None:
        self._atexit = value

    def __call__(self) -> object:
        return None

    def _run(self) -> None:
        pass

    def peek(self) -> object:
        return None

    def detach(self) -> object:
        return None


@named("finalize")
class _Call[T, F, Ts, Ks](finalize):
    _parts: tuple[ref[T], F, Ts, Ks] | None

    def _take(self) -> tuple[ref[T], F, Ts, Ks] | None:
        parts = self._parts
        self._parts = None
        _REGISTRY.pending.pop(address(self), None)
        return parts

    def _when_dead(self, reference: ref[T]) -> None:
        self._run()

    def _run(self) -> None:
        parts = self._take()
        if parts is not None:
            parts[1](*parts[2], **parts[3])

    def __call__(self) -> object:
        parts = self._take()
        return None if parts is None else parts[1](*parts[2], **parts[3])

    def peek(self) -> object:
        parts = self._parts
        if parts is None or (target := parts[0]()) is None:
            return None
        names = dict[str, object](**parts[3])
        return target, parts[1], parts[2], names

    def detach(self) -> object:
        found = self.peek()
        if found is not None:
            self._take()
        return found

    def __repr__(self) -> str:
        start, parts = "<finalize object at 0x" + hex_digits(address(self), 1), self._parts
        if parts is None or (target := parts[0]()) is None:
            return start + "; dead>"
        return f"{start}; for '{type_name(target)}' at 0x{hex_digits(id(target), 1)}>"
