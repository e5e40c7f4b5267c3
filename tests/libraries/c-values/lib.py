"""Every kind of value that has a C form."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from postyp import Bool, Float32, Int8, Int64, UInt16, UInt64

_SQUARES = [n * n for n in range(10)]
_seen: dict[str, int] = {}


@dataclass
class Point:
    x: float
    y: float


@dataclass
class Marker:
    at: Point
    label: str
    hits: int


@dataclass(frozen=True)
class Range:
    low: int
    high: int


class Split(NamedTuple):
    head: str
    tail: bytes


class TooFar(ValueError):
    pass


def fdiv(a: Int64, b: Int64) -> Int64:
    """Has the name of a function of libm's. */ is text here, and so is ??/"""
    return a // b


def exp(x: float) -> float:
    return x + math.exp(x)


def malloc(new: int, long: int, *, template: int) -> int:
    return new * 100 + long * 10 + template


divide = fdiv


def narrow(a: Int8, b: UInt16, c: Float32, d: UInt64, flag: Bool) -> float:
    return float(a) + float(b) + float(c) + float(d >> 60) if flag else -1.0


def negate(a: Int8) -> Int8:
    return -a


def rotate(z: complex) -> complex:
    return z * 1j


def shout(text: str) -> str:
    return text.upper() + "!"


def reverse(data: bytes) -> bytes:
    return data[::-1]


def split(text: str, at: int) -> Split:
    return Split(text[:at], text[at:].encode())


def both(a: int, b: int) -> tuple[int, float]:
    return a % b, a / b


def middle(a: Point, b: Point) -> Point:
    return Point((a.x + b.x) / 2, (a.y + b.y) / 2)


def push(moved: Point, by: Point) -> None:
    moved.x += by.x
    moved.x += by.x


def visit(marker: Marker, bounds: Range) -> None:
    marker.hits += 1
    marker.at.y = -marker.at.y
    if marker.hits > bounds.high:
        raise TooFar(f"{marker.label} has {marker.hits} hits")


def rename(marker: Marker) -> None:
    marker.label += "?"


def square(n: int) -> int:
    return _SQUARES[n]


def count(word: str) -> int:
    _seen[word] = _seen.get(word, 0) + 1
    return _seen[word]


def digits(n: int) -> int:
    return sum([len(str(k)) for k in range(n)])


def depth(n: int) -> int:
    return 0 if n == 0 else 1 + depth(n - 1) * depth(0) + depth(0)


def greet(name: str) -> None:
    print("hello,", name)
