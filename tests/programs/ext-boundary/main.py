"""What crosses the boundary by reference: functions, instances, exceptions, lent containers, memory."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import Any, NamedTuple, Protocol

import bridge


class Shape(Protocol):
    def area(self) -> float: ...


class Square:
    def __init__(self, side: float) -> None:
        self.side = side
        self.tags: list[str] = []

    def area(self) -> float:
        return self.side**2

    def grow(self, by: float = 1.0, *, times: int = 1) -> "Square":
        self.side += by * times
        return self

    @property
    def label(self) -> str:
        return f"square {self.side}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.side})"

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: int) -> str:
        return "NESW"[index]

    def __add__(self, other: "Square") -> "Square":
        return Square(self.side + other.side)


class Tile(Square):
    def area(self) -> float:
        return -1.5


@dataclass(frozen=True, order=True)
class Version:
    major: int
    minor: int = 0


class Pair(NamedTuple):
    left: int
    right: str


class Level(IntEnum):
    LOW = 1
    HIGH = 2


class Colour(Enum):
    RED = "r"


class Refused(KeyError):
    def __init__(self, key: str, code: int) -> None:
        super().__init__(key)
        self.code = code


class Log:
    def __init__(self) -> None:
        self.lines = ["start"]

    def restart(self) -> None:
        self.lines = ["again"]


def describe(a: int, b: str = "b", /, c: float = 0.5, *, d: list[int] | None = None) -> str:
    return f"{a} {b} {c} {d}"


def two(first: int, second: int) -> int:
    return first - second


def refuse(key: str) -> None:
    raise Refused(key, 42)


def divide(n: int) -> float:
    return 1 / n


def descend(depth: int) -> int:
    deeper: int = bridge.call(descend, depth + 1)
    return deeper


def by_area(shape: Shape) -> float:
    return shape.area()


def callbacks() -> None:
    print(bridge.call(describe, 1), bridge.call(describe, 1, "x", 2.5, d=[3]), bridge.call(two, second=1, first=5))
    print(bridge.attempt(two), bridge.attempt(two, 1), bridge.attempt(two, 1, 2, 3), sep="\n")
    print(bridge.attempt(two, 1, first=2), bridge.attempt(two, 1, 2, third=3), bridge.attempt(describe, 1, "b", 2, 3), sep="\n")
    total = [0]

    def add(amount: int) -> None:
        total[0] += amount

    chosen: Callable[[int], None] = add
    print(bridge.call(add, 2), bridge.call(chosen, 3), total, bridge.same(add, chosen), bridge.same(two, two))
    seen: list[int] = []
    bridge.call(seen.append, 9)
    print(seen, bridge.call(Square(2.0).area), bridge.call(Square, 3.5), bridge.call(Version, minor=2, major=1))
    print(bridge.call(str, 5), bridge.call(len, [1, 2]), bridge.call(repr, "é"), bridge.call(dict, a=1), bridge.echo(int))
    back: Callable[[int, int], int] = bridge.echo(two)
    print(back(7, 2), bridge.echo(two).__name__, callable(bridge.echo(two)))
    try:
        descend(0)
    except RecursionError:
        print("too deep")
    # The list must outlive the call that drops the object's reference to it.
    log = Log()
    lines = log.lines
    bridge.call(log.restart)
    filler = [["x"] for _ in range(3)]
    print(lines, log.lines, filler)


def instances() -> None:
    square = Square(2.0)
    held: Any = square
    print(held, held.side, held.label, held.area(), len(held), held[1], held + held, type(held).__name__)
    held.side = 3.0
    print(held.grow(times=2) is square, square.side, bridge.same(square, held), isinstance(held, Square), isinstance(held, Tile))
    print(bridge.attempt(held.grow, 1, 2), bridge.listed(square), held == square, held == Square(5.0), f"{held}")
    try:
        held.missing
    except AttributeError as error:
        print(error)
    base: Square = Tile(1.0)
    again: Square = bridge.echo(base)
    shape: Shape = bridge.echo(base)
    maybe: Square | None = bridge.echo(None)
    boxed: object = bridge.echo(square)
    print(again is base, shape.area(), maybe, isinstance(boxed, Square), bridge.method(base, "area"), bridge.call(by_area, base))
    table: Any = {Version(1): "a", Version(2, 1): "b"}
    print(table[Version(2, 1)], Version(3) in table, sorted(table, reverse=True), table)
    pair: Any = Pair(1, "r")
    level: Any = Level.HIGH
    print(pair, pair.right, pair[0], pair == (1, "r"), isinstance(pair, tuple), repr(level), level + 1, level.name)
    same_pair: Pair = pair
    colour: Colour = bridge.echo(Colour.RED)
    print(same_pair.left, colour, bridge.echo(Colour.RED).value, bridge.echo(range(1, 9, 2)))
    print(bridge.listed(n * n for n in range(4)), bridge.listed({"a": 1}.items()), bridge.listed(zip("ab", [1, 2])))
    text, data = io.StringIO(), io.BytesIO(b"abc")
    print(bridge.method(text, "write", "é"), text.getvalue(), bridge.method(data, "read", 2), bridge.method(data, "write", b"ZZ"), data.getvalue())


def exceptions() -> None:
    try:
        bridge.call(refuse, "k")
    except Refused as refused:
        print(repr(refused), refused.code)
    caught: Any = bridge.attempt(refuse, "k")
    print(type(caught).__name__, caught.code, caught.args, isinstance(caught, LookupError), repr(bridge.attempt(divide, 0)))
    try:
        bridge.call(divide, 0)
    except ZeroDivisionError as error:
        print(repr(error))
    numbers = [1]
    try:
        bridge.append_and_fail(numbers)
    except bridge.Failure as failure:
        print(failure, failure.line, numbers)
    try:
        raise bridge.Failure("ours")
    except ValueError as error:
        print(type(error).__name__, error, isinstance(error, bridge.Failure))
    try:
        raise bridge.Failure
    except (KeyError, bridge.Failure) as error:
        print(repr(error))


def loans() -> None:
    grid = [[3], [1, 2]]
    row = grid[0]
    bridge.inner(grid, 0, "append", 4)
    bridge.method(grid, "sort")
    print(grid, row, grid[1] is row, bridge.same(row, row))
    index = {"a": [1], "b": row}
    bridge.inner(index, "b", "append", 5)
    bridge.method(index, "pop", "a")
    bridge.inner((row, 1), 0, "append", 6)
    print(index, row, index["b"] is row)
    shapes: list[Shape] = [Square(3.0), Tile(1.0), Square(2.0)]
    bridge.method(shapes, "sort", key=by_area)
    marks = {1, 2}
    bridge.method(marks, "add", 3)
    mixed: list[int | float] = [1, 2]
    bridge.method(mixed, "__setitem__", 0, 1.0)
    print([shape.area() for shape in shapes], sorted(marks), mixed)

    def extend() -> None:
        row.append(0)

    def ignore(items: list[int]) -> None:
        extend()

    bridge.call(ignore, row)
    print(row)


def memory() -> None:
    data, array = b"x" * 1000, bytearray(b"abc")
    print(bridge.address(data) == bridge.address(memoryview(data)), bridge.address(array) == bridge.address(memoryview(array)))

    def look() -> bytes:
        return bytes(array)

    print(bridge.poke(array, look), bridge.poke(memoryview(array)[1:], look))
    bridge.method(array, "extend", b"d" * 40)
    bridge.method(array, "pop")
    print(array)
    window: Any = bridge.view(array)
    array[0] = 65
    window[1] = 66
    print(window[0], array[:3])
    try:
        array.append(1)
    except BufferError as error:
        print(error)
    window.release()
    array.append(1)
    strided: Any = memoryview(array)[:8].cast("H")[::2]
    print(len(array), strided.format, strided.shape, strided.strides, strided.readonly)
    foreign: Any = bridge.call(bytearray, b"hello")
    native = memoryview(foreign)
    native[0] = 74
    print(foreign, native[1:3].tobytes(), len(native), bridge.address(native) == bridge.address(foreign))


callbacks()
instances()
exceptions()
loans()
memory()
