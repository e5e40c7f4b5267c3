"""What `yield from` and `await` pass their turns on to. `Resumable` describes the methods."""

from typing import Protocol

from _intrinsics import (
    Auto,
    element_type,
    has_attribute,
    inline,
    is_dynamic,
    propagate,
    result_type,
    type_of,
    unchecked_cast,
    visit,
)

from _builtins.checks import raise_unset_attribute
from _builtins.interrupts import poll


class Delegated[Y, R](Protocol):
    """One whose class is known only at run time."""

    def _take_turn(self) -> bool: ...
    def _item(self) -> Y: ...
    def _offer[V](self, value: V) -> None: ...
    def _interrupt(self, error: BaseException) -> None: ...
    def _outcome(self) -> R: ...
    def _drop_result(self) -> None: ...


@inline
def delegate[I](iterator: I) -> Auto:
    if has_attribute(iterator, "_take_turn"):
        return iterator
    elif is_dynamic(iterator):
        kind = Delegated[element_type(iterator), result_type(iterator)]
        return visit(iterator, kind, _delegate_as, kind)
    elif has_attribute(iterator, "_adapted"):
        return delegate(iterator._adapted())
    elif has_attribute(iterator, "__advance__"):
        return NativeDelegate[I](iterator)
    else:
        return ClassDelegate[I, type_of(iterator.__next__())](iterator)


def _delegate_as[I, D](iterator: I, kind: type[D]) -> D:
    return unchecked_cast(delegate(iterator), kind)


def outcome_of[D](resumable: D) -> Auto:
    return resumable._outcome()


class NativeDelegate[I]:
    """For one of the library's iterators, which has no `send`, `throw` or result."""

    _source: I

    def __init__(self, source: I) -> None:
        self._source = source

    @inline
    def _take_turn(self) -> bool:
        return self._source.__advance__()

    @inline
    def _item(self) -> Auto:
        return self._source.__current__()

    def _offer[V](self, value: V) -> None:
        if value is not None:
            raise_unset_attribute(self._source, "send")

    def _interrupt(self, error: BaseException) -> None:
        if has_attribute(self._source, "close") and isinstance(error, GeneratorExit):
            self._source.close()
        propagate(error)

    @inline
    def _outcome(self) -> None:
        pass

    @inline
    def _drop_result(self) -> None:
        pass


class ClassDelegate[I, T]:
    """For a class with `__next__`. `send` and `throw` run at once; `_take_turn` reports it."""

    _source: I
    _latest: T
    _stop: StopIteration | None
    _has_turned: bool

    def __init__(self, source: I) -> None:
        self._source = source

    def _take_turn(self) -> bool:
        poll()
        if not self._has_turned:
            try:
                self._latest = self._source.__next__()
            except StopIteration as stop:
                self._stop = stop
        self._has_turned = False
        return self._stop is None

    def _item(self) -> T:
        return self._latest

    def _offer[V](self, value: V) -> None:
        if value is None:
            return
        if not has_attribute(self._source, "send"):
            raise_unset_attribute(self._source, "send")
        self._has_turned = True
        try:
            self._latest = self._source.send(value)
        except StopIteration as stop:
            self._stop = stop

    def _interrupt(self, error: BaseException) -> None:
        if isinstance(error, GeneratorExit):
            if has_attribute(self._source, "close"):
                self._source.close()
            propagate(error)
        if not has_attribute(self._source, "throw"):
            propagate(error)
        self._has_turned = True
        try:
            self._latest = self._source.throw(error)
        except StopIteration as stop:
            self._stop = stop

    def _outcome(self) -> Auto:
        stop = unchecked_cast(self._stop, StopIteration)
        if has_attribute(self._source, "_stop_value"):
            return self._source._stop_value(stop)
        else:
            return stop.value

    def _drop_result(self) -> None:
        self._stop = None
