"""C's strings, of `char` and of `wchar_t`."""

from _builtins.bytes import new_bytes
from _builtins.checks import raise_value_error
from _builtins.str_builder import StrBuilder
from _ctypes.intrinsics import c_size
from _ctypes.memory import Memory, allocate
from _ctypes.simple import c_wchar
from _intrinsics import inline, observe, raw_convert, wrapping_add, wrapping_mul
from _runtime.ctypes import items_of, load, move, store, string_size
from postyp import UInt64


@inline
def address_of_bytes(data: bytes) -> UInt64:
    """C may keep it, so the bytes must not die before CPython's would."""
    observe(data, "address")
    return raw_convert(items_of(data), UInt64)


def bytes_at(address: int, size: int) -> bytes:
    made = new_bytes(size)
    move(items_of(made), address, size)
    return made


def c_string(address: int, most: int = -1) -> bytes:
    return bytes_at(address, string_size(address, most))


@inline
def _unit(address: int, index: int) -> int:
    place = wrapping_add(address, wrapping_mul(index, c_size(c_wchar)))
    return raw_convert(load(place, c_size(c_wchar)), int)


def checked_point(point: int) -> int:
    if point > 0x10FFFF:
        raise_value_error(f"character U+{point:x} is not in range [U+0000; U+10ffff]")
    return point


def text_at(address: int, count: int) -> str:
    text = StrBuilder()
    index = 0
    while index < count:
        point = checked_point(_unit(address, index))
        index += 1
        if c_size(c_wchar) == 2 and point & 0xFC00 == 0xD800 and index < count:
            low = _unit(address, index)
            if low & 0xFC00 == 0xDC00:
                point = 0x10000 + ((point & 0x3FF) << 10 | low & 0x3FF)
                index += 1
        text.add_point(point)
    return text.finish()


def wide_string(address: int, most: int = -1) -> str:
    count = 0
    while count != most and _unit(address, count) != 0:
        count += 1
    return text_at(address, count)


def unit_count(text: str) -> int:
    count = len(text)
    if c_size(c_wchar) == 2:
        for character in text:
            count += ord(character) > 0xFFFF
    return count


def put_text(address: int, text: str) -> None:
    """With no zero after it."""
    size = c_size(c_wchar)
    for character in text:
        point = ord(character)
        if size == 2 and point > 0xFFFF:
            store(address, size, raw_convert(0xD800 | (point - 0x10000) >> 10, UInt64))
            address, point = wrapping_add(address, size), 0xDC00 | point & 0x3FF
        store(address, size, raw_convert(point, UInt64))
        address = wrapping_add(address, size)


def widened(text: str) -> Memory:
    made = allocate((unit_count(text) + 1) * c_size(c_wchar))
    put_text(made.start(), text)
    return made
