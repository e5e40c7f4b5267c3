"""Primitives for numbers and formatting: runtime/include/post_number.h."""

from _builtins.buffer import Buffer
from _intrinsics import Word, primitive
from postyp import Float32, UInt8, UInt16, UInt64

FLOAT_ALTERNATE = 1  # a flag of `float_text`: keep the point, and the trailing zeros of "g"


@primitive("post_int_text", effect="allocates")
def int_text(value: Word) -> str: ...


@primitive("post_uint_text")
def uint_text(value: UInt64) -> str: ...


@primitive("post_span_put_int")
def span_put_int(to: Buffer[UInt8], at: Word, value: Word) -> Word: ...


@primitive("post_span_put_float")
def span_put_float(to: Buffer[UInt8], at: Word, x: float) -> Word: ...


@primitive("post_trailing_zeros", effect="pure")
def trailing_zeros(value: UInt64) -> Word:
    """The value is not zero."""


@primitive("post_bit_length", effect="pure")
def bit_length(value: UInt64) -> Word: ...


@primitive("post_bit_count", effect="pure")
def bit_count(value: UInt64) -> Word: ...


@primitive("post_multiply_modulo")
def multiply_modulo(a: UInt64, b: UInt64, modulus: UInt64) -> UInt64: ...


@primitive("post_divide_exactly")
def divide_exactly(a: UInt64, b: UInt64) -> float:
    """The correctly rounded quotient. `b` is not zero."""


@primitive("post_float_text")
def float_text(x: float, style: Word, precision: Word, flags: Word) -> str:
    """`style` is the code of one of "eEfFgG", or of "r" for the shortest form."""


@primitive("post_sized_float_repr")
def sized_float_repr(x: float, bits: Word) -> str:
    """The shortest text that reads back as `x` in a float of 16, 32 or 64 bits."""


@primitive("post_float_hex")
def float_hex(x: float) -> str: ...


@primitive("post_float_round", effect="pure")
def float_round(x: float, places: Word) -> float: ...


@primitive("post_float_from_str")
def float_from_str(text: str) -> float:
    """The value if all of the text is one float, with no spaces or underscores; or else nan."""


@primitive("post_float_end")
def float_end(text: str, start: Word) -> Word:
    """Where the float at `start` ends: at `start` if there is none."""


@primitive("post_float_at")
def float_at(text: str, start: Word) -> float: ...


@primitive("post_float_compose", effect="pure")
def float_compose(mantissa: UInt64, exponent: Word) -> float:
    """mantissa * 2**exponent, rounded once."""


@primitive("post_half_to_float", effect="pure")
def half_to_float(bits: UInt16) -> Float32: ...


@primitive("post_float_to_half", effect="pure")
def float_to_half(x: float) -> UInt16: ...


@primitive("post_format_str")
def format_str(text: str, spec: str) -> str | None: ...


@primitive("post_format_int")
def format_int(magnitude: UInt64, negative: bool, spec: str) -> str | None: ...


@primitive("post_format_digits")
def format_digits(digits: str, negative: bool, spec: str) -> str:
    """`format_int` has accepted the spec."""


@primitive("post_format_float")
def format_float(x: float, spec: str) -> str | None: ...


@primitive("post_format_complex")
def format_complex(real: float, imag: float, spec: str) -> str | None: ...


@primitive("post_format_error")
def format_error(spec: str, type_name: str) -> str:
    """Why the last `format_*` gave None."""


@primitive("post_is_big_endian", effect="pure")
def is_big_endian() -> bool: ...


@primitive("post_pointer_size", effect="pure")
def pointer_size() -> Word: ...
