"""What copy and deepcopy share with the original, and what they do not."""

import copy
from collections import Counter, deque
from dataclasses import dataclass
from enum import Enum


class Colour(Enum):
    RED = 1


@dataclass
class Shape:
    name: str
    points: list[int]


@dataclass
class Circle(Shape):
    radius: float


class Ticket:
    def __init__(self, number: int) -> None:
        self.number = number

    def __copy__(self) -> "Ticket":
        return Ticket(self.number + 1)


def main() -> None:
    shapes: list[Shape] = [Shape("a" * 3, [1]), Circle("b", [2], 1.5)]
    for shape in shapes:
        twin = copy.copy(shape)
        twin.name += "'"
        twin.points.append(9)
        print(shape, twin, twin is shape)
    print(copy.copy(Ticket(1)).number, copy.copy(Colour.RED) is Colour.RED, copy.copy((1, "a")), copy.copy("s"))
    row = [1, 2]
    grid = [row, row, [3]]
    shallow, deep = copy.copy(grid), copy.deepcopy(grid)
    row.append(0)
    deep[0].append(7)
    print(grid, shallow, deep, deep[0] is deep[1])
    table: dict[str, tuple[deque[int], set[str], int | None]] = {"k": (deque([1], 4), {"x"}, None)}
    other = copy.deepcopy(table)
    other["k"][0].append(2)
    other["k"][1].clear()
    print(table, other, copy.copy(Counter("aab")), copy.deepcopy(tuple(grid)), copy.copy(bytearray(2)))


if __name__ == "__main__":
    main()
