"""Primitives for C's memory and errno. runtime/include/post_ctypes.h describes each."""

from _intrinsics import Word, external, primitive
from postyp import Int32, UInt64


@external("post_c_slot_type")
class Slot:
    """A function that C can call, for as long as this lives."""

    code: Word


@primitive("post_c_load", engine="ctypes")
def load(address: Word, size: Word) -> UInt64: ...


@primitive("post_c_store", engine="ctypes")
def store(address: Word, size: Word, bits: UInt64) -> None: ...


@primitive("post_c_swap_bytes", effect="pure", engine="ctypes")
def swap_bytes(bits: UInt64, size: Word) -> UInt64: ...


@primitive("post_c_load_long_double", engine="ctypes")
def load_long_double(address: Word) -> float: ...


@primitive("post_c_store_long_double", engine="ctypes")
def store_long_double(address: Word, value: float) -> None: ...


@primitive("post_c_move", engine="ctypes")
def move(to: Word, source: Word, size: Word) -> None: ...


@primitive("post_c_fill", engine="ctypes")
def fill(to: Word, byte: Word, size: Word) -> None: ...


@primitive("post_c_string_size", engine="ctypes")
def string_size(address: Word, most: Word) -> Word: ...


@primitive("post_c_items", engine="ctypes")
def items_of[T](holder: T) -> Word: ...


@primitive("post_c_errno", engine="ctypes")
def kept_errno() -> Int32: ...


@primitive("post_c_exchange_errno", engine="ctypes")
def exchange_errno(value: Int32) -> Int32: ...


@primitive("post_c_swap_errno", engine="ctypes")
def swap_errno() -> None: ...


@primitive("post_c_has_library", engine="ctypes")
def has_library(path: str) -> bool: ...
