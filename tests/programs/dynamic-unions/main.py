"""A value reaches `object`, a protocol or a `Callable` only through a union that has that type."""

import sys
from collections.abc import Callable
from typing import Protocol

ONE = len(sys.argv)


class Shape(Protocol):
    def area(self) -> int: ...


class Square:
    def area(self) -> int:
        return 4


class Strip:
    def area(self) -> int:
        return 1


class Dot:
    def area(self) -> int:
        return 0


def objects(text: str) -> None:
    value: object = text
    for _ in range(ONE):
        value = (ONE > 0) if isinstance(value, str) else value
    print(value)
    for _ in range(ONE):
        value = ONE + 5 if isinstance(value, bool) else value
    print(value)
    value = value if ONE > 1 else (ONE, 2.5)
    print(value, type(value).__name__)
    print([value if ONE > 1 else b"bytes", value or 1.5])


def shapes(given: Shape) -> None:
    held: list[Shape] = [given]
    chosen = held[0] if ONE > 1 else Strip()
    held.append(chosen)
    optional: list[Shape | None] = [None]
    other = held[0] if ONE > 1 else Dot() if ONE > 0 else None
    optional.append(other)
    print([shape.area() for shape in held], [shape and shape.area() for shape in optional])


def callables() -> None:
    def first() -> int:
        return ONE

    def second() -> int:
        return ONE + 1

    held: list[Callable[[], int]] = [first]
    chosen = held[0] if ONE > 1 else second
    held.append(chosen)
    print([call() for call in held])


objects("text")
shapes(Square())
callables()
