"""The types and functions that generated cases use. No operation on them can make a cycle."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from types import TracebackType
from typing import NamedTuple, Protocol

import postyp
from postyp import Array, Float64, Int64
from widths import ElementType, Narrow, Other, Single

type Value = int | float | str | None | list[int] | Cell
type Result = tuple[int, int, float, str]

LOG: list[str] = []
SHARED: list[int] = []


def note[T](value: T) -> None:
    LOG.append(repr(value))


def seen[T](value: T) -> T:
    note(value)
    return value


class Fault(Exception):
    def __init__(self, code: int) -> None:
        super().__init__(f"fault {code}")
        self.code = code


class Severe(Fault):
    pass


class Color(Enum):
    RED = 0
    GREEN = 1
    BLUE = 2


class Point(NamedTuple):
    x: int
    y: int


@dataclass
class Cell:
    x: int
    y: int

    def bump(self, by: int) -> int:
        self.x += by
        return self.x

    def area(self, k: int) -> int:
        return self.y ^ k

    @property
    def low(self) -> int:
        return self.y & 255

    @low.setter
    def low(self, value: int) -> None:
        self.y = value & 255


@dataclass(frozen=True, order=True)
class Vec:
    x: int
    y: float

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y)

    def __rmul__(self, by: int) -> "Vec":
        return Vec(self.x * by, self.y * by)

    def __neg__(self) -> "Vec":
        return Vec(~self.x, -self.y)


class Shape:
    def __init__(self, size: int) -> None:
        self.size = size

    def __repr__(self) -> str:
        return f"{type(self).__name__.partition('_')[0]}({self.size})"

    def area(self, k: int) -> int:
        return self.size + k

    def act(self, w: "World") -> int:
        return self.area(1)


class Square(Shape):
    def area(self, k: int) -> int:
        return self.size * k


class Tile(Square):
    def __init__(self, size: int, label: str) -> None:
        super().__init__(size)
        self.label = label

    def area(self, k: int) -> int:
        self.size -= 1
        return super().area(k) + len(self.label)

    def act(self, w: "World") -> int:
        w.shape = Square(self.size)
        w.box = Box(self.label + "t", [self.size, 1, 2, 3], w.box.cell)
        return len(self.label)


class Hole(Shape):
    def area(self, k: int) -> int:
        return check(k) - self.size

    def act(self, w: "World") -> int:
        w.shapes.reverse()
        return w.shrink()


class HasArea(Protocol):
    def area(self, k: int) -> int: ...


class Box:
    def __init__(self, label: str, items: list[int], cell: Cell) -> None:
        self.label = label
        self.items = items
        self.cell = cell
        self.spare: Cell | None = None

    def __repr__(self) -> str:
        return f"Box({self.label!r}, {self.items}, {self.cell}, {self.spare})"

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, at: int) -> int:
        return self.items[at]

    def __setitem__(self, at: int, value: int) -> None:
        self.items[at] = value

    def __iter__(self) -> Iterator[int]:
        return iter(self.items)

    def renew(self, k: int) -> int:
        """Frees what a caller may still be using."""
        self.label = f"{self.label[:3]}{k}"
        self.items = [k, *self.items[:6]]
        self.cell = Cell(k, self.cell.x)
        return len(self.label)


@dataclass
class Node:
    value: int
    next: "Node | None"

    def skip(self) -> int:
        if self.next is not None:
            self.next = self.next.next
        return self.value


class Holder[T]:
    def __init__(self, item: T) -> None:
        self.item = item

    def swap(self, item: T) -> T:
        old, self.item = self.item, item
        return old


class Countdown:
    def __init__(self, left: int) -> None:
        self.left = left

    def __iter__(self) -> "Countdown":
        return self

    def __next__(self) -> int:
        if self.left <= 0:
            raise StopIteration
        self.left -= 1
        return self.left


class Guard:
    """Swallows an exception if `key` is odd, and fails to enter or leave for some others."""

    def __init__(self, key: int) -> None:
        self.key = key

    def __enter__(self) -> int:
        if self.key == 4:
            raise Fault(4)
        return self.key

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> bool:
        note(f"exit {self.key} {type(error).__name__}")
        if self.key == 6:
            raise Severe(6)
        return self.key % 2 == 1


@dataclass
class World:
    """What a case may change. It is printed afterwards."""

    k: int
    y: float
    text: str
    data: bytes
    buffer: bytearray
    floats: list[float]
    words: list[str]
    rows: list[list[int]]
    table: dict[int, int]
    groups: dict[str, list[int]]
    members: set[int]
    queue: deque[int]
    pair: tuple[int, str]
    maybe: int | None
    value: Value
    color: Color
    vec: Vec
    cell: Cell
    cells: list[Cell]
    box: Box
    shape: Shape
    shapes: list[Shape]
    chain: Node | None
    narrow: Narrow
    narrow2: Narrow
    other: Other
    single: Single
    line: Array[Float64, postyp.Shape[None]]
    grid: Array[Float64, postyp.Shape[None, None]]
    signal: list[float]
    matrix: Array[Float64, postyp.Shape[None, None]]
    counts: Array[Int64, postyp.Shape[None]]
    samples: Array[ElementType, postyp.Shape[None]]

    def shrink(self) -> int:
        return self.rows[0].pop() if self.rows and self.rows[0] else -1

    def replace(self, k: int) -> int:
        """Frees what a caller may still be using."""
        self.text = f"{k}{self.text[:4]}"
        self.cell = Cell(self.cell.y, k)
        self.cells = [Cell(k, 1), *self.cells[:3]]
        self.rows = [[k, 2, 3, 4], *self.rows[1:]]
        self.words = [self.text + "w", *self.words[1:]]
        self.value = self.text + "v"
        return k


def check(k: int) -> int:
    if k % 5 == 3:
        raise Fault(k) if k % 2 else Severe(k)
    return k


def grow(items: list[int], k: int) -> int:
    if len(items) < 20:
        items.append(k)
    return len(items)


def drop(items: list[int]) -> int:
    return items.pop() if len(items) > 2 else 0


def either[T](first: bool, left: T, right: T) -> T:
    return left if first else right


def twice(step: Callable[[int], int], k: int) -> int:
    return step(step(k))


def scaled(k: int, /, by: int = 3, *, plus: int = 1) -> int:
    return k * by + plus


def adder(k: int) -> Callable[[int], int]:
    def add(more: int) -> int:
        return k + more

    return add


def measure(item: HasArea, k: int) -> int:
    return item.area(k)


def last(items: Sequence[int]) -> int:
    return items[len(items) - 1]


def length(node: Node | None) -> int:
    return 0 if node is None else 1 + length(node.next)


def describe(item: object) -> str:
    return f"int {item + 1}" if isinstance(item, int) else str(item)
