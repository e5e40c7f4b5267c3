"""Objects that travel between turns as their fields, beside those whose identity or changes show."""

from __future__ import annotations

import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Vec:
    x: float
    y: int

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y)


@dataclass
class Cell:
    value: int


@dataclass
class Base:
    value: int


@dataclass
class Derived(Base):
    extra: int


class Link:
    def __init__(self, name: str) -> None:
        self.name = name
        self.next: Link | None = None
        self.next = self
        self.name = name + "!"
        self.next = None


def summed(n: int) -> Vec:
    total = Vec(0.5, 0)
    for i in range(n):
        total = total + Vec(0.25, i)
    return total


def from_argument(total: Vec, n: int) -> Vec:
    for i in range(n):
        total = total + Vec(1.0, i)
    return total


def read_only(total: Vec, n: int) -> float:
    for i in range(n):
        total = total + Vec(1.0, i)
    return total.x + total.y


def swapped(n: int) -> float:
    a, b = Vec(0.0, 1), Vec(1.0, 0)
    for i in range(n):
        a, b = b, a
        if i % 3:
            a, b = b, a + b
    return a.x * 1000 + b.y


def among_others(start: Vec | str | int | None, n: int) -> float:
    for i in range(n):
        if i == 2:
            start = Vec(2.0, i)
    return start.x if isinstance(start, Vec) else -1.0


def maybe_unbound(n: int) -> int:
    for i in range(n):
        last = Vec(0.0, i)
    return last.y


def also_kept(n: int, kept: list[Vec]) -> Vec:
    total = Vec(0.0, 0)
    for i in range(n):
        total = Vec(1.0, i)
        kept.append(total)
    return total


def bump(cell: Cell, times: int) -> None:
    if times > 0:
        cell.value += 1
        bump(cell, times - 1)


def changed_by_a_call(outer: Cell, n: int) -> int:
    current = outer
    total = 0
    for i in range(n):
        bump(outer, 1)
        total += current.value
        if i == 2:
            current = Cell(100)
    return total


def changed_by_an_alias(n: int) -> int:
    first = Cell(1)
    current = first
    total = 0
    for i in range(n):
        first.value += 1
        total += current.value
        if i == 2:
            current = Cell(100)
    return total


def changed_later(n: int) -> int:
    total = 0
    current = Cell(n // 3)
    for i in range(n):
        made = Cell(i // 3 if i % 2 else -i)
        chosen = made if i % 3 else current
        if i > 1:
            made.value += 10
        total += chosen.value
        current = Cell(total)
    return total


def inherited(current: Base, n: int) -> int:
    total = 0
    for i in range(n):
        total += current.value
        current = Base(i)
    return total


def local_stack(n: int) -> str:
    stack: list[str] = []
    seen = ""
    try:
        for i in range(n * 9):
            stack.append(str(i))
            if i % 3 == 2:
                top = stack[-1]
                stack.append(stack.pop() + stack.pop())
                seen += top
        for _ in range(n * 7):
            seen += stack.pop()
    except IndexError as error:
        seen += str(error)
    return seen


def main() -> int:
    start = Vec(3.0, 4)
    starts: list[Vec | str | int | None] = [start, "text", 7, None]
    for n in range(6):
        kept: list[Vec] = []
        print(summed(n), from_argument(start, n), from_argument(start, n) is start)
        print(read_only(start, n), swapped(n), [among_others(other, n) for other in starts])
        last = also_kept(n, kept)
        print(last, any(last is other for other in kept))
        print(changed_by_a_call(Cell(1), n), changed_by_an_alias(n), inherited(Derived(9, 1), n))
        print(changed_later(n), local_stack(n), Link(str(n)).name)
        try:
            print(maybe_unbound(n))
        except UnboundLocalError as error:
            print(error)
    return 0


if __name__ == "__main__":
    sys.exit(main())
