"""Exact fractions in lowest terms."""

from math import gcd
from typing import Union

__all__ = ["Rational", "Scalar"]

Scalar = Union[int, "Rational"]


class Rational:
    def __init__(self, numerator: int, denominator: int = 1) -> None:
        if not denominator:
            raise ZeroDivisionError(f"Rational({numerator}, 0)")
        common = gcd(numerator, denominator) * (-1 if denominator < 0 else 1)
        self.numerator = numerator // common
        self.denominator = denominator // common

    @classmethod
    def of(cls, value: Scalar) -> "Rational":
        return cls(value) if isinstance(value, int) else value

    def __add__(self, other: Scalar) -> "Rational":
        other = Rational.of(other)
        top = self.numerator * other.denominator + other.numerator * self.denominator
        return Rational(top, self.denominator * other.denominator)

    __radd__ = __add__

    def __neg__(self) -> "Rational":
        return Rational(-self.numerator, self.denominator)

    def __sub__(self, other: Scalar) -> "Rational":
        return self + -other

    def __rsub__(self, other: int) -> "Rational":
        return other + -self

    def __mul__(self, other: Scalar) -> "Rational":
        other = Rational.of(other)
        return Rational(self.numerator * other.numerator, self.denominator * other.denominator)

    def __truediv__(self, other: Scalar) -> "Rational":
        other = Rational.of(other)
        return self * Rational(other.denominator, other.numerator)

    def __rtruediv__(self, other: int) -> "Rational":
        return Rational(other) / self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (int, Rational)):
            return NotImplemented
        return not self - other

    def __hash__(self) -> int:
        return hash((self.numerator, self.denominator))

    def __lt__(self, other: Scalar) -> bool:
        return (self - other).numerator < 0

    def __gt__(self, other: Scalar) -> bool:
        return (self - other).numerator > 0

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __int__(self) -> int:
        return self.numerator // self.denominator

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __repr__(self) -> str:
        return f"{self.numerator}/{self.denominator}".removesuffix("/1")
