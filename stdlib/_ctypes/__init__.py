"""The parts of `ctypes`, and the names that the compiler looks up among them."""

# ruff: noqa: F401

from _ctypes.arguments import Reference
from _ctypes.arrays import ARRAY, Array, Shaped
from _ctypes.functions import CFUNCTYPE, CFunction, Symbol, TypeList
from _ctypes.kinds import Lengths, member, sizeof
from _ctypes.libraries import CDLL, find_symbol
from _ctypes.pointers import POINTER, Pointer
from _ctypes.records import (
    BigEndian,
    LittleEndian,
    Record,
    Union,
    describe_field,
    read_bits,
    read_field,
    write_bits,
    write_field,
)
from _ctypes.simple import SimpleMethods, Swapped, c_void_p
from _runtime.ctypes import Slot
