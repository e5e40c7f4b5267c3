"""Classes whose operators may decline, and whose run-time types differ from their declared ones."""

from dataclasses import dataclass
from functools import total_ordering
from typing import Protocol, runtime_checkable

from world import note


@total_ordering
class Amount:
    """Each method notes its call, and declines for some values."""

    def __init__(self, k: int) -> None:
        self.k = k & 7

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.k})"

    def declines(self, method: str, other: object) -> bool:
        note(f"{self}.{method} {type(other).__name__}")
        return self.k % 3 == len(method) % 3

    def __hash__(self) -> int:
        return self.k

    def __eq__(self, other: object) -> bool:
        if self.declines("eq", other) or not isinstance(other, Amount):
            return NotImplemented
        return self.k == other.k

    def __lt__(self, other: object) -> bool:
        if self.declines("lt", other) or not isinstance(other, Amount):
            return NotImplemented
        return self.k < other.k

    def __add__(self, other: object) -> "Amount":
        if self.declines("add", other) or not isinstance(other, Amount):
            return NotImplemented
        return Amount(self.k + other.k)

    def __radd__(self, other: object) -> "Amount":
        return NotImplemented if self.declines("radd", other) else Amount(self.k + 1)


class Fee(Amount):
    def pay(self) -> int:
        return self.k


class Bonus(Amount):
    def __hash__(self) -> int:
        return self.k

    def __eq__(self, other: object) -> bool:
        return self.k == 1 or super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return NotImplemented if self.declines("not eq", other) else self.k > 3

    def __gt__(self, other: object) -> bool:
        return NotImplemented if self.declines("gt", other) else self.k > 3

    def __radd__(self, other: object) -> Amount:
        return NotImplemented if self.declines("first", other) else Bonus(self.k + 2)

    def __iadd__(self, other: object) -> Amount:
        if self.declines("iadd", other):
            return NotImplemented
        self.k ^= 1
        return self

    def __call__(self) -> int:
        return self.k


@runtime_checkable
class Payable(Protocol):
    def pay(self) -> int: ...


@dataclass(frozen=True)
class Tagged[T]:
    value: T


@dataclass(frozen=True)
class Labelled[T](Tagged[T]):
    label: str


def relation[A, B](a: A, b: B) -> int:
    if type(a) is type(b):
        return 0
    return 1 if isinstance(a, type(b)) else 2


def boxed(value: object) -> object:
    return value
