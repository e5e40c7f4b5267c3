"""Plain functions, with "quotes", a \\ and a %s in their text."""

import math
from collections.abc import AsyncIterator, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntFlag
from typing import Any, NamedTuple

LIMIT = 12
NAMES = ("a", "é")
_calls: list[str] = []


class Colour(Enum):
    RED = "r"
    GREEN = "g"

    def other(self) -> "Colour":
        return Colour.GREEN if self is Colour.RED else Colour.RED


class Mode(IntFlag):
    READ = 1
    WRITE = 2


@dataclass
class Point:
    """A place."""

    x: float
    y: float = 0.5

    def shift(self, by: float) -> None:
        self.x += by

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y)

    @staticmethod
    def origin() -> "Point":
        return Point(0.0, 0.0)

    def __add__(self, other: "Point") -> "Point":
        return Point(self.x + other.x, self.y + other.y)


@dataclass
class Labelled(Point):
    label: str = "none"


@dataclass
class Tree:
    value: int
    children: list["Tree"] = field(default_factory=list)


@dataclass(frozen=True, order=True)
class Version:
    major: int
    minor: int

    def __post_init__(self) -> None:
        if self.major < 0:
            raise ValueError("negative")


class Summary(NamedTuple):
    total: float
    largest: Point | None


class Refused(ValueError):
    def __init__(self, code: int) -> None:
        super().__init__(f"refused with {code}")
        self.code = code


class Badly(Refused):
    pass


def scale(x: float, /, by: float = 2.0, *, offset: int = 0, note: str | None = None) -> float:
    """Multiplies.

    Then adds.
    """
    return x * by + offset + (0 if note is None else len(note))


times = scale


def floor_divide(a: int, b: int) -> int:
    return a // b


def blend(a: float, steps: int, b: float = 0.5) -> float:
    return a * steps + b


def larger(a: int, b: int) -> int:
    return a if a > b else b


def three(a: int, b: int, c: int, *, d: bool, e: complex) -> complex:
    return e * (a + b + c) if d else e


def describe(value: bool | int | float | str | None) -> str:
    return repr(value)


def join(parts: list[str], data: bytes) -> tuple[str, bytes]:
    return "\0".join(parts), data[::-1]


def tally(words: Iterable[str], weights: Mapping[str, float]) -> dict[str, float]:
    found: dict[str, float] = {}
    for word in words:
        found[word] = found.get(word, 0.0) + weights.get(word, 1.0)
    return found


def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def extend(target: list[int], source: list[int]) -> list[int]:
    target.append(len(source))
    target.append(len(source))
    return target


def first_squared(values: list[float]) -> None:
    values[0] *= values[0]


def mark(table: dict[str, list[int]], seen: set[int], data: bytearray) -> None:
    table["a"].append(1)
    table["new"] = table["a"]
    seen.add(len(data))
    data.reverse()
    raise KeyError("after the changes")


def _by_x(point: Point) -> float:
    return point.x


def arrange(points: list[Point]) -> Summary:
    points.sort(key=_by_x)
    for point in points:
        point.y += 1.0
    return Summary(sum([point.x for point in points], 0.0), points[-1] if points else None)


def grow(tree: Tree, depth: int) -> int:
    if depth > 0:
        tree.children.append(Tree(depth))
    return tree.value + sum([grow(child, depth - 1) for child in tree.children])


def bump(version: Version) -> Version:
    return Version(version.major + 1, 0)


def paint(colour: Colour, mode: Mode) -> tuple[Colour, Mode]:
    return colour.other(), mode | Mode.WRITE


def refuse(code: int) -> None:
    try:
        int("x")
    except ValueError as error:
        raise (Badly(code) if code > 1 else Refused(code)) from error


def remember(name: str) -> list[str]:
    _calls.append(name)
    return _calls[-2:]


def attribute(value: Any, function: Any) -> Any:
    return function(value.real, [1, 2])


def forever(n: int) -> int:
    return forever(n + 1) * forever(n + 2)


def shout(text: str) -> None:
    print(text.upper())


def totals(source: Any) -> Generator[Any, int, str]:
    try:
        total = yield from source
        while total < 5:
            total += yield total
        return "full"
    finally:
        print("totals closed")


async def doubles(source: Any, guard: Any) -> AsyncIterator[int]:
    async with guard as pause:
        async for item in source:
            await pause(0)
            yield item * 2


async def added(first: Any, second: int) -> int:
    try:
        return await first + second
    except* KeyError as group:
        raise ExceptionGroup("added", [ValueError(len(group.exceptions))]) from None
