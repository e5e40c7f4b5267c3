"""The simple types. Each declares the `_code` that the compiler lays it out by."""

from __future__ import annotations

from typing import Self

from _builtins.mixins import hex_digits
from _ctypes.intrinsics import c_is, c_size, sized_as
from _ctypes.kinds import DataMethods, class_name
from _ctypes.memory import Memory, allocate
from _ctypes.places import by_class, store_simple
from _ctypes.scalars import ADDRESSES, address_bits, decoded, read, write
from _intrinsics import (
    Auto,
    Word,
    address,
    keep_alive,
    mixin,
    overridable,
    same_type,
    type_name,
    type_of,
)
from postyp import UInt64


class Omitted:
    pass


@mixin
class SimpleMethods(DataMethods):
    def __init__[V](self, value: V = Omitted, /) -> None:
        if self._address == 0:
            self._memory = allocate(c_size(self))
            self._address = self._memory.start()
        if same_type(value, type_of(Omitted)):
            pass
        elif c_is(self, ADDRESSES):
            bits, target = by_class(value, tuple[UInt64, Memory | None], address_bits, Self)
            write(Self, self._address, bits)
            self._memory.pointee = target
        else:
            self.value = value

    @property
    def value(self) -> Auto:
        value = decoded(Self, read(Self, self._address))
        keep_alive(self)
        return value

    @value.setter
    def value[V](self, value: V) -> None:
        by_class(value, type(None), store_simple, Self, self._address, self._memory)
        keep_alive(self)

    def __bool__(self) -> bool:
        is_set = read(Self, self._address) != 0
        keep_alive(self)
        return is_set

    def __repr__(self) -> str:
        if type(self) is not Self:
            return "<" + type_name(self) + " object at 0x" + hex_digits(address(self), 1) + ">"
        if c_is(self, ADDRESSES):
            bits = read(Self, self._address)
            return class_name(self) + "(" + (str(bits) if bits != 0 else "None") + ")"
        else:
            return class_name(self) + "(" + repr(self.value) + ")"


class Swapped[T](SimpleMethods):
    """A `T` with its bytes in the other order."""

    _address: Word
    _memory: Memory

    def _type_name(self) -> str:
        return class_name(self)


@overridable
class c_byte(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "b"


@overridable
class c_ubyte(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "B"


@overridable
class c_short(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "h"


@overridable
class c_ushort(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "H"


@overridable
class c_int(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "i"


@overridable
class c_uint(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "I"


@overridable
class c_longlong(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "q"


@overridable
class c_ulonglong(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "Q"


@overridable
class c_float(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "f"


@overridable
class c_double(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "d"


@overridable
class c_longdouble(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "g"


@overridable
class c_bool(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "?"


@overridable
class c_char(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "c"


@overridable
class c_wchar(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "u"


@overridable
class c_char_p(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "z"


@overridable
class c_wchar_p(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "Z"


@overridable
class c_void_p(SimpleMethods):
    _address: Word
    _memory: Memory
    _code = "P"


c_long = sized_as("long", c_int, c_longlong)
c_ulong = sized_as("long", c_uint, c_ulonglong)
c_ssize_t = sized_as("pointer", c_int, c_longlong)
c_size_t = sized_as("pointer", c_uint, c_ulonglong)
