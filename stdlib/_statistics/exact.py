"""Sums with no rounding, so that a mean or a variance is rounded once, as in CPython."""

from __future__ import annotations

from math import frexp, isfinite, isinf, ldexp

from _intrinsics import is_float, raw_convert
from _runtime.numbers import float_compose
from postyp import UInt64

_LIMB_BITS = 30
_LIMB_MASK = 0x3FFFFFFF


class Exact:
    """The sum of `limbs[i] * 2**(30 * (low + i))`. Limbs have 30 bits; the last may be -1."""

    limbs: list[int]
    low: int

    def __init__(self, limbs: list[int], low: int) -> None:
        carry = 0
        for at in range(len(limbs)):
            carry += limbs[at]
            limbs[at] = carry & _LIMB_MASK
            carry >>= _LIMB_BITS
        while carry != 0 and carry != -1:
            limbs.append(carry & _LIMB_MASK)
            carry >>= _LIMB_BITS
        while limbs and limbs[-1] == carry & _LIMB_MASK:
            limbs.pop()
        if carry != 0:
            limbs.append(-1)
        self.limbs = limbs
        self.low = low

    @staticmethod
    def scaled(number: int, exponent: int) -> Exact:
        """number * 2**exponent"""
        low, shift = divmod(exponent, _LIMB_BITS)
        parts = [number & _LIMB_MASK, number >> _LIMB_BITS & _LIMB_MASK, number >> 2 * _LIMB_BITS]
        return Exact([part << shift for part in parts], low)

    @staticmethod
    def of[T](value: T) -> Exact:
        if isinstance(value, float) or is_float(value):
            fraction, exponent = frexp(value)
            return Exact.scaled(int(ldexp(fraction, 53)), exponent - 53)
        else:
            return Exact.scaled(int(value), 0)

    def sign(self) -> int:
        return 0 if not self.limbs else -1 if self.limbs[-1] < 0 else 1

    def _plus(self, other: Exact, sign: int) -> Exact:
        low = min(self.low, other.low)
        limbs = [0] * (max(self.low + len(self.limbs), other.low + len(other.limbs)) - low)
        for at, limb in enumerate(self.limbs, self.low - low):
            limbs[at] = limb
        for at, limb in enumerate(other.limbs, other.low - low):
            limbs[at] += sign * limb
        return Exact(limbs, low)

    def __add__(self, other: Exact) -> Exact:
        return self._plus(other, 1)

    def __sub__(self, other: Exact) -> Exact:
        return self._plus(other, -1)

    def __mul__(self, other: Exact) -> Exact:
        limbs = [0] * (len(self.limbs) + len(other.limbs))
        for start, left in enumerate(self.limbs):
            for at, right in enumerate(other.limbs, start):
                limbs[at] += left * right & _LIMB_MASK
                limbs[at + 1] += left * right >> _LIMB_BITS
        return Exact(limbs, self.low + other.low)

    def _exponent(self) -> int:
        """Of the least power of two above a positive number."""
        return _LIMB_BITS * (self.low + len(self.limbs) - 1) + self.limbs[-1].bit_length()

    def _leading_bits(self, divisor: Exact, root: bool) -> tuple[int, int]:
        """About 60 bits of a positive quotient or of its square root, and their exponent.

        The last bit is set if any later one is.
        """
        exponent = ((self._exponent() - divisor._exponent()) >> int(root)) - 60
        bits = 0
        for place in range(61, -1, -1):
            trial = Exact.scaled(bits | 1 << place, exponent)
            order = (self - (trial * trial if root else trial) * divisor).sign()
            if order >= 0:
                bits |= 1 << place
            if order == 0:
                return bits, exponent
        return bits | 1, exponent

    def over(self, divisor: Exact, root: bool = False) -> float:
        """The quotient by a positive number, or its square root, rounded once."""
        if self.sign() <= 0:
            return 0.0 if self.sign() == 0 else -(Exact.of(0) - self).over(divisor)
        bits, exponent = self._leading_bits(divisor, root)
        result = float_compose(raw_convert(bits, UInt64), exponent)
        if isinf(result):
            raise OverflowError("integer division result too large for a float")
        return result

    def whole_or_over(self, divisor: Exact) -> int | float:
        """The quotient of two integers: an int if it is whole."""
        rounded = self.over(divisor)
        whole = int(rounded)
        # Each round gets another float's worth of bits right.
        while (rest := self - Exact.of(whole) * divisor).sign() != 0:
            step = int(rest.over(divisor))
            if step == 0:
                return rounded
            whole += step
        return whole


class Moments:
    """The sums of some values and, if asked, of their squares."""

    count: int
    total: Exact
    squares: Exact
    all_ints: bool
    unbounded: float  # the sum of the values that are not finite

    def __init__[I](self, values: I, with_squares: bool) -> None:
        self.total = Exact.of(0)
        self.squares = Exact.of(0)
        self.all_ints = True
        for value in values:
            self.count += 1
            if isinstance(value, float) or is_float(value):
                self.all_ints = False
                if not isfinite(value):
                    self.unbounded += value
                    continue
            exact = Exact.of(value)
            self.total += exact
            if with_squares:
                self.squares += exact * exact
