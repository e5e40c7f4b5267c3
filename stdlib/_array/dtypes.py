"""The types of elements: how they are stored, promoted and cast, all as in NumPy 2."""

from __future__ import annotations

from typing import overload

from _builtins.arithmetic import convert_checked
from _builtins.float import truncate
from _builtins.words import as_word
from _intrinsics import (
    Auto,
    bit_width,
    dtype_of,
    exact_ints,
    fits,
    inline,
    is_complex,
    is_float,
    is_integer,
    is_signed,
    load_raw,
    named,
    raw_abs,
    raw_convert,
    same_type,
    static_error,
    store_raw,
    wrapping_add,
)
from postyp import Complex64, Float16, Float32, Int16, Int32, UInt8, UInt32, UInt64


def part_type[T](kind: type[T]) -> Auto:
    """The type of the real part."""
    if same_type(T, complex):
        return float
    elif same_type(T, Complex64):
        return Float32
    else:
        return T


@inline
def item_size[T](kind: type[T]) -> int:
    if is_complex(T):
        return bit_width(part_type(T)) // 4
    elif is_integer(T) or is_float(T) or same_type(T, bool):
        return bit_width(T) // 8
    else:
        static_error("an array holds numbers or bools, not {}", T)


@inline
def load[T](kind: type[T], base: int, offset: int) -> T:
    if is_complex(T):
        imag = load_raw(part_type(T), base, wrapping_add(offset, bit_width(part_type(T)) // 8))
        return T(load_raw(part_type(T), base, offset), imag)
    elif same_type(T, bool):
        return load_raw(UInt8, base, offset) != 0
    else:
        return load_raw(T, base, offset)


@inline
def store[T](base: int, offset: int, value: T) -> None:
    if is_complex(T):
        store_raw(base, offset, value.real)
        store_raw(base, wrapping_add(offset, bit_width(value.real) // 8), value.imag)
    elif same_type(T, bool):
        store_raw(base, offset, raw_convert(value, UInt8))
    else:
        store_raw(base, offset, value)


def inexact[T](kind: type[T]) -> Auto:
    """The narrowest float or complex type that holds a `T`."""
    if is_float(T) or is_complex(T):
        return T
    elif bit_width(T) == 8:
        return Float16
    elif bit_width(T) == 16:
        return Float32
    else:
        return float


def quotient_type[T](kind: type[T]) -> Auto:
    if is_float(T) or is_complex(T):
        return T
    else:
        return float


def sum_type[T](kind: type[T]) -> Auto:
    if is_float(T) or is_complex(T):
        return T
    elif is_integer(T) and not is_signed(T):
        return UInt64
    else:
        return int


def promoted[A, B](first: type[A], second: type[B]) -> Auto:
    if same_type(A, B) or same_type(B, bool):
        return A
    elif same_type(A, bool):
        return B
    elif is_complex(A) or is_complex(B):
        if bit_width(promoted(part_type(A), part_type(B))) == 64:
            return complex
        else:
            return Complex64
    elif is_float(A) or is_float(B):
        if bit_width(inexact(A)) > bit_width(inexact(B)):
            return inexact(A)
        else:
            return inexact(B)
    elif is_signed(A) and not is_signed(B):
        return _signed_for(A, B)
    elif is_signed(B) and not is_signed(A):
        return _signed_for(B, A)
    elif bit_width(A) > bit_width(B):
        return A
    else:
        return B


def _signed_for[S, U](signed: type[S], unsigned: type[U]) -> Auto:
    if bit_width(S) > bit_width(U):
        return S
    elif bit_width(U) == 8:
        return Int16
    elif bit_width(U) == 16:
        return Int32
    elif bit_width(U) == 32:
        return int
    else:
        return float


def _beside_python[T, P](kind: type[T], python: type[P]) -> Auto:
    """A Python number gives its kind, but not its width."""
    if same_type(P, bool) or is_complex(T) or same_type(P, int) and is_integer(T):
        return T
    elif is_float(T) and is_complex(P):
        return promoted(T, Complex64)
    elif is_float(T):
        return T
    else:
        return P


def common_type[X, Y](x: X, y: Y) -> Auto:
    """The type in which two operands meet."""
    if isinstance(x, (int, float, complex)) and not isinstance(y, (int, float, complex)):
        return _beside_python(dtype_of(y), X)
    elif isinstance(y, (int, float, complex)) and not isinstance(x, (int, float, complex)):
        return _beside_python(dtype_of(x), Y)
    else:
        return promoted(dtype_of(x), dtype_of(y))


def chosen_type[D, T](dtype: D, otherwise: type[T]) -> Auto:
    """What a `dtype` argument says."""
    if dtype is None:
        return T
    elif isinstance(dtype, str):
        static_error("the name of a dtype must be a constant")
    else:
        return dtype_of(dtype)


@inline
def kind_order[T](kind: type[T]) -> int:
    """An operation in place may cast its result only to a kind that is at least as high."""
    if is_complex(T):
        return 4
    elif is_float(T):
        return 3
    elif is_integer(T):
        return 2 if is_signed(T) else 1
    else:
        return 0


@inline
def cast[T, K](value: T, kind: type[K]) -> K:
    """What `astype` does. It never raises."""
    if same_type(T, K):
        return value
    elif same_type(K, bool):
        return bool(value)
    elif is_complex(K):
        return K(value)
    elif is_complex(T):
        return cast(value.real, K)
    elif is_float(T) and is_integer(K):
        return _float_to_integer(raw_convert(value, float), K)
    else:
        return raw_convert(value, K)


@inline
def _float_to_integer[K](value: float, kind: type[K]) -> K:
    """What does not fit is up to the machine in NumPy. Here it is what x86-64 gives."""
    if bit_width(K) <= 32 and not same_type(K, UInt32):
        bounded = value if raw_abs(value) < 2147483648.0 else -2147483648.0
        return raw_convert(raw_convert(bounded, Int32), K)
    else:
        if same_type(K, UInt64) and value >= 9223372036854775808.0:
            return raw_convert(value if value < 18446744073709551616.0 else 0.0, K)
        bounded = value if raw_abs(value) < 9223372036854775808.0 else -9223372036854775808.0
        return raw_convert(raw_convert(bounded, int), K)


@inline
def convert[T, K](value: T, kind: type[K]) -> K:
    """What storing a number does. A Python number that does not fit raises."""
    if is_integer(K) and same_type(T, int) and not same_type(K, int):
        return convert_checked(value, K)
    elif same_type(T, int) and same_type(K, int) and exact_ints():
        return as_word(value)
    elif is_integer(K) and is_float(T):
        if same_type(K, UInt64):
            return truncate(raw_convert(value, float), K)
        else:
            return convert(truncate(raw_convert(value, float), int), K)
    elif is_complex(T) and not is_complex(K) and not same_type(K, bool):
        static_error("a complex number cannot be stored as {}", K)
    elif is_integer(T) or is_float(T) or is_complex(T) or fits(T, bool):
        return cast(value, K)
    else:
        static_error("an array holds numbers or bools, not {}", T)


def dtype_name[T](kind: type[T]) -> str:
    if same_type(T, bool):
        return "bool"
    else:
        family = ("uint", "int", "float", "complex")[kind_order(T) - 1]
        return family + str(8 * item_size(T))


@named("dtype")
class dtype[T]:
    def __init__(self, dtype: type[T]) -> None:
        pass

    @property
    def name(self) -> str:
        return dtype_name(T)

    @property
    def itemsize(self) -> int:
        return item_size(T)

    @property
    def kind(self) -> str:
        return "buifc"[kind_order(T)]

    @property
    def type(self) -> Auto:
        return T

    @overload
    def __eq__(self, other: str) -> bool:
        plain = "int" if same_type(T, int) else "float" if same_type(T, float) else self.name
        return other == self.name or other == plain or other == self.kind + str(self.itemsize)

    @overload
    def __eq__[D](self, other: D) -> bool:
        return same_type(dtype_of(other), T)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"dtype('{self.name}')"
