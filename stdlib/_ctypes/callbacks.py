"""Functions of the program that C calls."""

from __future__ import annotations

from _builtins.checks import raise_runtime_error, raise_type_error
from _builtins.handling import summary_of
from _builtins.printing import write_error
from _ctypes.functions import CFunction
from _ctypes.intrinsics import c_callback, c_is, c_size
from _ctypes.kinds import copied
from _ctypes.memory import Memory, elsewhere, lent
from _ctypes.places import by_class
from _ctypes.scalars import ADDRESSES, SIMPLE, address_bits, decoded, number_bits, read, write
from _ctypes.simple import c_void_p
from _intrinsics import (
    Auto,
    cold,
    each,
    function_address,
    inline,
    raw_convert,
    same_type,
    wrapping_add,
    zero,
)
from _runtime.ctypes import Slot, swap_errno
from _runtime.exceptions import traceback_text
from postyp import UInt64


class Callback[F, R, As, E]:
    function: F
    slot: Slot | None
    # C is never done with the strings that it is returned.
    returned: Memory | None

    def __init__(self, function: F) -> None:
        self.function = function


def make_callback[F, R, As, E](function: F, pointer: CFunction[R, As, E]) -> tuple[UInt64, Memory]:
    """The address that C calls, and what keeps it valid."""
    if pointer.restype is not None and not c_is(pointer.restype, SIMPLE):
        raise_type_error("invalid result type for callback function")
    callback = Callback[F, R, As, E](function)
    enter = function_address(_enter, callback, 0)
    slot = c_callback(pointer.restype, pointer.argtypes, enter, callback)
    if slot is None:
        raise_runtime_error("too many callbacks of one type are alive")
    callback.slot = slot
    return raw_convert(slot.code, UInt64), lent(callback)


@inline
def _place(places: int, index: int) -> int:
    return raw_convert(read(c_void_p, wrapping_add(places, index * c_size(c_void_p))), int)


@inline
def _argument[T](kind: type[T], place: int) -> Auto:
    if c_is(T, "="):
        return decoded(T, read(T, place))
    else:
        return copied(T, None, place)


def _enter[F, R, As, E](callback: Callback[F, R, As, E], places: int) -> None:
    if same_type(E, bool):
        swap_errno()
    try:
        args = ()
        index = 0
        for kind in each(zero(As)):
            index += 1
            args = args + (_argument(kind, _place(places, index)),)
        result = callback.function(*args)
        if not same_type(R, type(None)):
            by_class(result, type(None), _give, zero(R), _place(places, 0), callback)
    except BaseException as error:
        _report(error)
    if same_type(E, bool):
        swap_errno()


def _give[V, T, C](result: V, kind: type[T], place: int, callback: C) -> None:
    if c_is(T, ADDRESSES):
        bits, target = address_bits(result, T)
        write(T, place, bits)
        if not c_is(T, "P") and target is not None:
            returned = callback.returned
            if returned is None:
                returned = elsewhere()
                callback.returned = returned
            returned.keep(raw_convert(bits, int), target)
    else:
        write(T, place, number_bits(result, T, 0))


@cold
def _report(error: BaseException) -> None:
    write_error("Exception ignored on calling ctypes callback function:\n")
    write_error("Traceback (most recent call last):\n")
    write_error(traceback_text(error))
    write_error(summary_of(error))
