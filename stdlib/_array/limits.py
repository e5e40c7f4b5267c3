"""`finfo` and `iinfo`."""

from _array.dtypes import cast, part_type
from _intrinsics import Auto, DtypeLike, bit_width, dtype_of, is_signed, same_type
from postyp import UInt64


class FloatLimits[T]:
    bits: int
    nmant: int
    maxexp: int
    precision: int
    eps: T
    max: T
    min: T
    tiny: T
    smallest_normal: T
    resolution: T

    def __init__(self, kind: type[T]) -> None:
        self.bits = bit_width(T)
        self.nmant, self.maxexp, self.precision = (
            (52, 1024, 15) if self.bits == 64 else (23, 128, 6) if self.bits == 32 else (10, 16, 3)
        )
        self.eps = cast(2.0**-self.nmant, T)
        self.max = cast((2.0 - 2.0**-self.nmant) * 2.0 ** (self.maxexp - 1), T)
        self.min = -self.max
        self.tiny = cast(2.0 ** (2 - self.maxexp), T)
        self.smallest_normal = self.tiny
        self.resolution = cast(1.0 / 10.0**self.precision, T)


class IntegerLimits[T]:
    @property
    def bits(self) -> int:
        return bit_width(T)

    @property
    def min(self) -> int:
        return -(1 << (bit_width(T) - 1)) if is_signed(T) else 0

    @property
    def max(self) -> Auto:
        if same_type(T, UInt64):
            return UInt64(0xFFFFFFFFFFFFFFFF)
        else:
            return (1 << (bit_width(T) - 1 if is_signed(T) else bit_width(T))) - 1


def finfo[D](dtype: DtypeLike[D]) -> Auto:
    return FloatLimits(part_type(dtype_of(dtype)))


def iinfo[D](dtype: DtypeLike[D]) -> Auto:
    return IntegerLimits[dtype_of(dtype)]()
