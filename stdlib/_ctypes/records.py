"""Structures and unions. The compiler lays them out, and calls these for each field."""

from __future__ import annotations

from _builtins.checks import raise_type_error
from _ctypes.arrays import put_field_string
from _ctypes.intrinsics import c_fields, c_is, c_name, c_size, c_store_field
from _ctypes.kinds import DataMethods, Lengths, kind_of, lengths_of, name_of
from _ctypes.memory import Memory, allocate
from _ctypes.places import by_class, load, store
from _ctypes.scalars import SIGNED, decoded, number_bits, read, write
from _ctypes.text import c_string, wide_string
from _intrinsics import (
    Auto,
    Word,
    each,
    inline,
    is_fixed_tuple,
    keep_alive,
    members,
    mixin,
    named,
    overridable,
    raw_convert,
    raw_shift_left,
    raw_shift_right,
    reflect,
    unchecked_cast,
    wrapping_add,
)
from postyp import UInt64


@named("_CData")
class Record(DataMethods):
    _address: Word
    _memory: Memory
    _size: Word

    def __init__[Ts, Ks](self, /, *values: Ts, **names: Ks) -> None:
        """It is compiled for each class. A subclass's own `__init__` finds the memory there."""
        if self._address == 0:
            self._memory = allocate(c_size(self))
            self._address = self._memory.start()
            self._size = c_size(self)
        if len(values) > len(c_fields(self)):
            raise_type_error("too many initializers")
        if len(values) != 0 and len(names) != 0:
            _refuse_duplicates(self, len(values), names)
        if is_fixed_tuple(values):
            for key, value in each(c_fields(self), values):
                c_store_field(self, key, value)
        else:
            index = 0
            for key in each(c_fields(self)):
                if index < len(values):
                    c_store_field(self, key, values[index])
                index += 1
        if is_fixed_tuple(names):
            reflect("set all", self, names)
        else:
            for name, value in each(names):
                _store_named(self, name, value)


def _refuse_duplicates[R, Ks](record: R, count: int, names: Ks) -> None:
    for key in each(c_fields(record)):
        if count > 0:
            for name, _ in each(names):
                if name == c_name(key):
                    raise_type_error("duplicate values for field '" + name + "'")
        count -= 1


def _store_named[R, V](record: R, name: str, value: V) -> None:
    for key in each(c_fields(record)):
        if name == c_name(key):
            c_store_field(record, key, value)
            return
    raise NotImplementedError(f"postc cannot give a structure the attribute '{name}' through **")


@mixin
class BigEndian:
    pass


@mixin
class LittleEndian:
    pass


@overridable
class Structure(Record):
    pass


@overridable
class Union(Record):
    pass


@overridable
class BigEndianStructure(Structure, BigEndian):
    pass


@overridable
class LittleEndianStructure(Structure, LittleEndian):
    pass


@overridable
class BigEndianUnion(Union, BigEndian):
    pass


@overridable
class LittleEndianUnion(Union, LittleEndian):
    pass


@inline
def read_field[T](record: Record, kind: type[T], offset: int, lengths: Lengths | None) -> Auto:
    place = wrapping_add(record._address, offset)
    if c_is(T, "[") and c_is(members(T)[0], "cu"):
        room = unchecked_cast(lengths, Lengths).length
        text = c_string(place, room) if c_is(members(T)[0], "c") else wide_string(place, room)
        keep_alive(record)
        return text
    else:
        return load(T, lengths, place, record._memory)


@inline
def write_field[T, V](
    record: Record, kind: type[T], offset: int, lengths: Lengths | None, value: V
) -> None:
    place = wrapping_add(record._address, offset)
    if c_is(T, "[") and c_is(members(T)[0], "cu"):
        put_field_string(members(T)[0], place, unchecked_cast(lengths, Lengths).length, value)
        keep_alive(record)
    else:
        store(T, lengths, place, record._memory, value)


@inline
def read_bits[T](record: Record, kind: type[T], offset: int, shift: int, width: int) -> Auto:
    top = raw_shift_left(read(T, wrapping_add(record._address, offset)), 64 - shift - width)
    keep_alive(record)
    if c_is(T, SIGNED):
        return decoded(T, raw_convert(raw_shift_right(raw_convert(top, int), 64 - width), UInt64))
    else:
        return decoded(T, raw_shift_right(top, 64 - width))


@inline
def write_bits[T, V](
    record: Record, kind: type[T], offset: int, shift: int, width: int, value: V
) -> None:
    bits = raw_shift_left(by_class(value, UInt64, number_bits, T, 0), shift)
    mask = raw_shift_left(raw_shift_right(raw_convert(-1, UInt64), 64 - width), shift)
    place = wrapping_add(record._address, offset)
    write(T, place, read(T, place) & ~mask | bits & mask)
    keep_alive(record)


class CField:
    offset: int
    size: int
    _text: str

    def __init__(self, offset: int, size: int, text: str) -> None:
        self.offset = offset
        self.size = size
        self._text = text

    def __repr__(self) -> str:
        return self._text


def describe_field[K](c_type: K, offset: int, size: int, shift: int, width: int) -> CField:
    start = "<Field type=" + name_of(kind_of(c_type), lengths_of(c_type)) + ", ofs=" + str(offset)
    if width == 0:
        return CField(offset, size, start + ", size=" + str(size) + ">")
    return CField(offset, width << 16 | shift, f"{start}:{shift}, bits={width}>")
