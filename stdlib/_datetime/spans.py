"""timedelta."""

from __future__ import annotations

from math import modf
from typing import Self, overload

from _builtins.checks import raise_overflow_error
from _datetime.twins import as_twin, twin_span
from _intrinsics import (
    Auto,
    Word,
    blank,
    each,
    inline,
    mixin,
)

MILLION = 1_000_000
DAY = 86_400  # seconds
_MOST_DAYS = 999_999_999


@mixin
class Ordered:
    """Needs `_order`, which is negative, zero or positive."""

    def __lt__(self, other: Self) -> bool:
        return self._order(other) < 0

    def __le__(self, other: Self) -> bool:
        return self._order(other) <= 0

    def __gt__(self, other: Self) -> bool:
        return self._order(other) > 0

    def __ge__(self, other: Self) -> bool:
        return self._order(other) >= 0


def _nearest(dividend: int, divisor: int) -> int:
    """The quotient, with a tie going to the even one."""
    quotient, rest = divmod(dividend, divisor)
    return quotient + (2 * abs(rest) + (quotient & 1) > abs(divisor))


@inline
def _microseconds(amount: int | float, unit: int) -> tuple[int, float]:
    """The whole ones in so many of a unit, and what is left of one."""
    if isinstance(amount, int):
        return amount * unit, 0.0
    fraction, whole = modf(amount)
    left, more = modf(fraction * unit)
    return int(whole) * unit + int(more), left


class timedelta(Ordered):
    _is_immutable = True
    min = span(-_MOST_DAYS, 0, 0)
    max = span(_MOST_DAYS, DAY - 1, MILLION - 1)
    resolution = span(0, 0, 1)

    _days: Word
    _seconds: Word
    _micros: Word

    @staticmethod
    def _as_twin[T](value: T) -> Auto:
        return as_twin(value)

    @staticmethod
    def _from_twin[P](value: P) -> timedelta | None:
        return twin_span(value)

    @inline
    def __new__(
        days: int | float = 0,
        seconds: int | float = 0,
        microseconds: int | float = 0,
        milliseconds: int | float = 0,
        minutes: int | float = 0,
        hours: int | float = 0,
        weeks: int | float = 0,
    ) -> timedelta:
        total, left = 0, 0.0
        for whole, fraction in each(
            (
                _microseconds(microseconds, 1),
                _microseconds(milliseconds, 1000),
                _microseconds(seconds, MILLION),
                _microseconds(minutes, 60 * MILLION),
                _microseconds(hours, 3600 * MILLION),
                _microseconds(days, DAY * MILLION),
                _microseconds(weeks, 7 * DAY * MILLION),
            )
        ):
            total += whole
            left += fraction
        if left != 0.0:
            # A tie goes to the even total.
            odd = total & 1
            total += round(left + odd) - odd if abs(left) % 1.0 == 0.5 else round(left)
        return span(0, 0, total)

    @property
    def days(self) -> int:
        return self._days

    @property
    def seconds(self) -> int:
        return self._seconds

    @property
    def microseconds(self) -> int:
        return self._micros

    def _total(self) -> int:
        return (self._days * DAY + self._seconds) * MILLION + self._micros

    def total_seconds(self) -> float:
        return self._total() / MILLION

    def _order(self, other: timedelta) -> int:
        seconds = (self._days - other._days) * DAY + self._seconds - other._seconds
        return seconds or self._micros - other._micros

    def __eq__(self, other: timedelta) -> bool:
        return self._order(other) == 0

    def __hash__(self) -> int:
        return hash((self._days, self._seconds, self._micros))

    def __bool__(self) -> bool:
        return self._days != 0 or self._seconds != 0 or self._micros != 0

    def __add__(self, other: timedelta) -> timedelta:
        return span(
            self._days + other._days, self._seconds + other._seconds, self._micros + other._micros
        )

    def __sub__(self, other: timedelta) -> timedelta:
        return span(
            self._days - other._days, self._seconds - other._seconds, self._micros - other._micros
        )

    def __neg__(self) -> timedelta:
        return span(-self._days, -self._seconds, -self._micros)

    def __pos__(self) -> timedelta:
        return self

    def __abs__(self) -> timedelta:
        return -self if self._days < 0 else self

    @overload
    def __mul__(self, factor: int) -> timedelta:
        return span(0, 0, self._total() * factor)

    @overload
    def __mul__(self, factor: float) -> timedelta:
        numerator, denominator = factor.as_integer_ratio()
        return span(0, 0, _nearest(self._total() * numerator, denominator))

    def __rmul__(self, factor: int | float) -> timedelta:
        return self * factor

    @overload
    def __truediv__(self, other: timedelta) -> float:
        return self._total() / other._total()

    @overload
    def __truediv__(self, divisor: int) -> timedelta:
        return span(0, 0, _nearest(self._total(), divisor))

    @overload
    def __truediv__(self, divisor: float) -> timedelta:
        numerator, denominator = divisor.as_integer_ratio()
        return span(0, 0, _nearest(self._total() * denominator, numerator))

    @overload
    def __floordiv__(self, other: timedelta) -> int:
        return self._total() // other._total()

    @overload
    def __floordiv__(self, divisor: int) -> timedelta:
        return span(0, 0, self._total() // divisor)

    def __mod__(self, other: timedelta) -> timedelta:
        return span(0, 0, self._total() % other._total())

    def __divmod__(self, other: timedelta) -> tuple[int, timedelta]:
        return self // other, self % other

    def __str__(self) -> str:
        minutes = self._seconds // 60
        text = f"{minutes // 60}:{padded(minutes % 60, 2)}:{padded(self._seconds % 60, 2)}"
        if self._days != 0:
            text = f"{self._days} day{'' if abs(self._days) == 1 else 's'}, {text}"
        return text + "." + padded(self._micros, 6) if self._micros != 0 else text

    def __repr__(self) -> str:
        parts = [("days", self._days), ("seconds", self._seconds), ("microseconds", self._micros)]
        shown = ", ".join([f"{name}={count}" for name, count in parts if count != 0])
        return f"datetime.timedelta({shown or '0'})"


def padded(number: int, width: int) -> str:
    return str(number).zfill(width)


def span(days: int, seconds: int, micros: int) -> timedelta:
    seconds += micros // MILLION
    days += seconds // DAY
    if abs(days) > _MOST_DAYS:
        if abs(days) > 0x7FFFFFFF + (days < 0):
            raise_overflow_error("Python int too large to convert to C int")
        raise_overflow_error(f"days={days}; must have magnitude <= {_MOST_DAYS}")
    made = blank(timedelta)
    made._days, made._seconds, made._micros = days, seconds % DAY, micros % MILLION
    return made
