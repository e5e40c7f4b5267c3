"""Objects whose deaths are logged, and objects that form cycles."""

from __future__ import annotations

import gc
import weakref
from collections.abc import Callable

from world import note

BURIED: list[int] = []


class Mortal:
    """It is in no cycle, so the moment of its death is CPython's."""

    def __init__(self, tag: int, held: Mortal | None = None) -> None:
        self.tag = tag
        self.held = held

    def __del__(self) -> None:
        note(("del", self.tag))

    def depth(self) -> int:
        return 1 if self.held is None else 1 + self.held.depth()

    def child(self, tag: int) -> Mortal:
        return Mortal(tag, self)


def outlive(first: Mortal, second: Mortal, divisor: int) -> Mortal:
    """Both arguments are in its frame, also when it raises."""
    made = Mortal(first.tag // divisor)
    first = made
    return second if divisor > 2 else first


def is_alive(reference: weakref.ref[Mortal]) -> bool:
    return reference() is not None


class Knot:
    def __init__(self, tag: int, other: Knot | None = None) -> None:
        self.tag = tag
        self.other = self if other is None else other
        self.links: list[Knot] = []
        self.table: dict[int, Knot] = {}
        self.action: Callable[[], int] = self.own_tag
        self.pair: tuple[str, Knot] | None = None

    def own_tag(self) -> int:
        return self.tag

    def walk(self, steps: int) -> int:
        knot, total = self, 0
        for step in range(steps):
            total ^= knot.tag ^ knot.action()
            knot = knot.links[step % len(knot.links)] if knot.links else knot.other
        return total


class Grave(Knot):
    """Only a collection shows that it has died."""

    def __del__(self) -> None:
        BURIED.append(self.other.tag)


def bury(tag: int, size: int) -> list[int]:
    collect()
    BURIED.clear()
    dig(tag, size)
    collect()
    return sorted(BURIED)


def dig(tag: int, size: int) -> None:
    first = last = Grave(tag)
    for at in range(size):
        last = Grave(at, last)
    first.links.append(last)


def collect() -> None:
    gc.collect()
