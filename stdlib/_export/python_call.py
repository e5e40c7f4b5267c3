"""A call from Python. The arguments are taken in order."""

from __future__ import annotations

from _intrinsics import Word, blank, cold, inline, is_float, is_integer, is_reference, same_type
from _intrinsics import outlined, wrapping_add
from _python.errors import required
from _python.unwrapping import from_python
from _python.wrapping import to_python
from _runtime import host

from _export.crossing import Crossing, inward, number_from, outward, send_fields


@cold
def _about_argument(call: int, at: int, error: BaseException) -> str:
    return required(host.argument_name(call, at)) + ": " + str(error)


@outlined
def _argument[T, C](kind: type[T], call: int, at: int, crossing: C) -> T:
    value = host.argument(call, at)
    try:
        if crossing is not None:
            return inward(kind, value, crossing)
        elif is_reference(kind):
            return from_python(value, kind)
        else:
            return number_from(value, kind)
    except TypeError as error:
        raise TypeError(_about_argument(call, at, error)) from None
    except OverflowError as error:
        raise OverflowError(_about_argument(call, at, error)) from None


class CallFromPython:
    _call: Word
    _next: Word
    _crossing: Crossing | None  # made only if a value needs one

    @inline
    def __init__(self, call: int) -> None:
        self._call = call
        self._next = 0
        self._crossing = None

    @inline
    def _advance(self) -> int:
        at = self._next
        self._next = wrapping_add(at, 1)
        return at

    @inline
    def _crossed(self) -> Crossing:
        crossing = self._crossing
        if crossing is None:
            crossing = self._crossing = Crossing()
        return crossing

    @inline
    def skip_omitted(self) -> bool:
        is_omitted = host.is_omitted(self._call, self._next)
        self._next = wrapping_add(self._next, int(is_omitted))
        return is_omitted

    @inline
    def take[T](self, kind: type[T]) -> T:
        at = self._advance()
        if same_type(kind, float):
            real = host.float_argument(self._call, at)
            if real != -1.0:
                return real
        elif same_type(kind, int):
            whole = host.int_argument(self._call, at)
            if whole != -1:
                return whole
        if is_integer(kind) or is_float(kind) or same_type(kind, bool):
            return _argument(kind, self._call, at, None)
        elif same_type(kind, str) or same_type(kind, bytes):
            return _argument(kind, self._call, at, None)
        else:
            return _argument(kind, self._call, at, self._crossed())

    def unfilled[T](self, kind: type[T]) -> T:
        """What `__init__` is called on."""
        return (
            self._crossed().link(host.argument(self._call, self._advance()), blank(kind), bool).copy
        )

    def fill[T](self, record: T) -> None:
        send_fields(record, host.argument(self._call, 0), self._crossed())
        host.give(self._call, None)

    @inline
    def begin(self) -> None:
        host.release(self._call)

    @inline
    def end(self) -> None:
        host.reacquire(self._call)
        crossing = self._crossing
        if crossing is not None:
            crossing.send_changes()

    @inline
    def give[T](self, value: T) -> None:
        if value is None:
            host.give(self._call, None)
        elif same_type(value, float):
            host.give_float(self._call, value)
        elif same_type(value, int):
            host.give_int(self._call, value)
        elif not is_reference(value) or same_type(value, str) or same_type(value, bytes):
            host.give(self._call, to_python(value))
        else:
            host.give(self._call, outward(value, self._crossed()))
