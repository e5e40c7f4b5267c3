"""A call from C. The wrapper has laid the arguments out in 8-byte slots, and the result follows.

`Form::slots` in the compiler counts the slots that are read and written here.
"""

from __future__ import annotations

from _builtins.checks import raise_no_memory
from _intrinsics import (
    Word,
    Auto,
    address,
    bit_cast,
    blank,
    each,
    field_values,
    inline,
    is_array,
    is_complex,
    is_dataclass,
    is_fixed_tuple,
    is_float,
    is_integer,
    is_named_tuple,
    is_reference,
    load_raw,
    map_each,
    members,
    raw_convert,
    same_type,
    set_fields,
    store_raw,
    type_of,
    wrapping_add,
    zero,
)
from _runtime import library
from postyp import Float16, UInt16

from _export.views import array_at, core_at, new_view

SLOT_SIZE = 8


@inline
def field_kinds[T](kind: type[T]) -> Auto:
    return members(type_of(field_values(zero(kind), "stored")))


def allocated(memory: int) -> int:
    if memory == 0:
        raise_no_memory()
    return memory


def _read_bytes(start: int, size: int, what: str) -> bytes:
    if start == 0 and size != 0:
        raise ValueError(what + " is NULL")
    data = library.read(start, size)
    if data is None:
        raise_no_memory()
    return data


class Taken:
    """An argument, or a part of one, that the caller's memory stands for."""

    at: Word
    identity: Word  # where the caller keeps a dataclass
    earlier: Taken | None

    def write_back(self, call: CallFromC) -> None:
        pass


class TakenAs[T](Taken):
    value: T
    is_argument: bool

    def write_back(self, call: CallFromC) -> None:
        if self.is_argument:
            call._next = self.at
            call.give(self.value)


class CallFromC:
    _slots: Word
    _next: Word  # in bytes
    _taken: Taken | None

    @inline
    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._next = 0
        self._taken = None

    @inline
    def read[T](self, kind: type[T]) -> T:
        value = load_raw(kind, self._slots, self._next)
        self._next = wrapping_add(self._next, SLOT_SIZE)
        return value

    @inline
    def _write[T](self, value: T) -> None:
        store_raw(self._slots, self._next, value)
        self._next = wrapping_add(self._next, SLOT_SIZE)

    @inline
    def take[T](self, kind: type[T]) -> T:
        at = self._next
        if is_array(kind) or same_type(kind, str) or same_type(kind, bytes):
            return _take_pointer(kind, self)
        value = _take(kind, self)
        if (
            is_dataclass(kind)
            or (is_fixed_tuple(kind) or is_named_tuple(kind))
            and is_reference(kind)
        ):
            self._remember(at, 0, value, True)
        return value

    def take_core[A, Ns](self, kind: type[A], core: Ns) -> A:
        return core_at(self.read(int), kind, map_each(_next_int, core, self))

    def _remember[T](self, at: int, identity: int, value: T, is_argument: bool) -> None:
        taken = blank(TakenAs[T])
        taken.at = at
        taken.identity = identity
        taken.earlier = self._taken
        taken.value = value
        taken.is_argument = is_argument
        self._taken = taken

    def _is_still_there[T](self, value: T) -> bool:
        """Whether the next slot was read as this very object, and so needs no new memory."""
        taken = self._taken
        while taken is not None:
            if taken.at == self._next and isinstance(taken, TakenAs[T]):
                return address(taken.value) == address(value)
            taken = taken.earlier
        return False

    @inline
    def begin(self) -> None:
        pass

    @inline
    def end(self) -> None:
        taken = self._taken
        result_at = self._next
        while taken is not None:
            taken.write_back(self)
            taken = taken.earlier
        self._next = result_at

    @inline
    def give[T](self, value: T) -> None:
        if value is None:
            pass
        elif same_type(value, Float16):
            self._write(raw_convert(bit_cast(value, UInt16), int))
        elif is_float(value):
            self._write(raw_convert(value, float))
        elif is_integer(value) or same_type(value, bool):
            self._write(raw_convert(value, int))
        elif is_fixed_tuple(value):
            for item in each(value):
                self.give(item)
        elif is_dataclass(value) or is_named_tuple(value):
            self._next += SLOT_SIZE if is_dataclass(value) else 0
            self.give(field_values(value, "stored"))
        elif is_complex(value):
            self.give((value.real, value.imag))
        else:
            self._give_pointer(value)

    def _give_pointer[T](self, value: T) -> None:
        if self._is_still_there(value):
            self._next += SLOT_SIZE
        elif is_array(value):
            self._write(new_view(value))
        elif same_type(value, bytes):
            self._write(allocated(library.copy(value)))
        else:
            if "\0" in value:
                raise ValueError("embedded null character")
            self._write(allocated(library.copy(value.encode())))
        if same_type(value, bytes):
            self._write(len(value))


@inline
def _next_int(_: int, call: CallFromC) -> int:
    return call.read(int)


@inline
def _take[T](kind: type[T], call: CallFromC) -> T:
    if same_type(kind, bool):
        return call.read(int) != 0
    elif same_type(kind, Float16):
        return bit_cast(raw_convert(call.read(int), UInt16), kind)
    elif is_float(kind):
        return raw_convert(call.read(float), kind)
    elif is_integer(kind):
        return raw_convert(call.read(int), kind)
    elif is_fixed_tuple(kind):
        return map_each(_take, members(kind), call)
    elif is_named_tuple(kind):
        return kind(*map_each(_take, field_kinds(kind), call))
    elif is_dataclass(kind):
        return _take_dataclass(kind, call)
    elif is_complex(kind):
        return kind(call.read(float), call.read(float))
    else:
        at = call._next
        value = _take_pointer(kind, call)
        call._remember(at, 0, value, False)
        return value


def _take_pointer[T](kind: type[T], call: CallFromC) -> T:
    start = call.read(int)
    if is_array(kind):
        return array_at(start, kind)
    elif same_type(kind, str):
        return _read_bytes(start, -1, "a string").decode()
    else:
        size = call.read(int)
        if size < 0:
            raise ValueError("the size of bytes is negative")
        return _read_bytes(start, size, "the data of bytes")


def _take_dataclass[T](kind: type[T], call: CallFromC) -> T:
    """A struct that is passed twice is one object, as it would be in Python."""
    at = call._next
    identity = call.read(int)
    record = blank(kind)
    set_fields(record, map_each(_take, field_kinds(kind), call))
    taken = call._taken
    while taken is not None:
        if taken.identity == identity and isinstance(taken, TakenAs[T]):
            return taken.value
        taken = taken.earlier
    call._remember(at, identity, record, False)
    return record
