"""Primitives for exact ints: runtime/include/post_int.h."""

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive
from postyp import UInt8


@primitive("post_int_power", effect="pure", uses="integers")
def int_power(base: int, exponent: int, modulus: int) -> int:
    """The exponent's sign is ignored."""


@primitive("post_int_bit_length", effect="pure", uses="integers")
def int_bit_length(value: int) -> Word: ...


@primitive("post_int_bit_count", effect="pure", uses="integers")
def int_bit_count(value: int) -> Word: ...


@primitive("post_int_to_float", effect="pure", uses="integers")
def int_as_float(value: int) -> float:
    """This and the next are infinite if the result is too large."""


@primitive("post_int_ratio", effect="pure", uses="integers")
def int_ratio(a: int, b: int) -> float:
    """Nan if the memory is not there."""


@primitive("post_int_from_float", effect="pure", uses="integers")
def int_from_float(x: float) -> int: ...


@primitive("post_int_from_bytes", uses="integers")
def int_from_bytes(data: Buffer[UInt8], size: Word, little: bool, signed: bool) -> int: ...


@primitive("post_int_to_bytes", uses="integers")
def int_to_bytes(value: int, data: Buffer[UInt8], size: Word, little: bool, signed: bool) -> bool:
    """False if it does not fit."""


@primitive("post_int_digits", uses="integers")
def int_digits(value: int, base: Word, capitals: bool) -> str | None:
    """Those of the magnitude, or None if there are more than `most_digits`."""


@primitive("post_int_parse", uses="integers")
def int_parse(text: str, start: Word, count: Word, base: Word) -> int: ...


@primitive("post_int_most_digits", uses="integers")
def most_digits() -> Word: ...


@primitive("post_int_set_most_digits", uses="integers")
def set_most_digits(count: Word) -> None: ...
