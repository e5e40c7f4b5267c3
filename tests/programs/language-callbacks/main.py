"""The program's code runs in the middle of a library operation, and raises or changes its operand."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

ARMED: list[bool] = []


def fresh(tag: object) -> str:
    return str(tag) * 12


class Key:
    """Empties every container the first time that it is compared after being armed."""

    def __init__(self, number: int) -> None:
        self.text = fresh(number)

    def __hash__(self) -> int:
        return 1

    def __eq__(self, other: object) -> bool:
        strike()
        return isinstance(other, Key) and other.text == self.text

    def __lt__(self, other: "Key") -> bool:
        strike()
        return self.text < other.text


TABLE: dict[Key, str] = {}
MEMBERS: set[Key] = set()
HEAP: list[Key] = []


def strike() -> None:
    if ARMED:
        ARMED.clear()
        TABLE.clear()
        MEMBERS.clear()
        HEAP.clear()


def arm() -> None:
    for number in range(20):
        TABLE[Key(number)] = fresh("v")
        MEMBERS.add(Key(number))
        heapq.heappush(HEAP, Key(number))
    ARMED.append(True)


def cleared() -> None:
    arm()
    print(TABLE.get(Key(15)))
    arm()
    TABLE[Key(15)] = "x"
    print(len(TABLE))
    arm()
    MEMBERS.discard(Key(10))
    print(len(MEMBERS))
    arm()
    print(heapq.heappop(HEAP).text)


def grown_while_sorted() -> None:
    texts = [fresh(c) for c in "cab"]

    def key(text: str) -> str:
        texts.append(text)
        return text

    texts.sort(key=key)


def fail() -> NoReturn:
    raise ValueError("failed")


def half_built() -> None:
    print([fresh("a"), fail()], fresh("b"))


def half_extended() -> None:
    numbers = [1]
    try:
        numbers += (1 // n for n in [1, 0])
    finally:
        print(numbers)


@dataclass
class Link:
    next: "Link | None"
    value: int


def deep_equality() -> None:
    a = b = None
    for _ in range(300_000):
        a, b = Link(a, 1), Link(b, 2)
    try:
        print(a == b)
    except RecursionError:
        print("too deep")


def deep_repr() -> None:
    nested: object = ()
    for _ in range(300_000):
        nested = (nested,)
    try:
        print(len(repr(nested)))
    except RecursionError:
        print("too deep")


ACTIONS: list[Callable[[], None]] = [
    cleared,
    grown_while_sorted,
    half_built,
    half_extended,
    deep_equality,
    deep_repr,
]
for action in ACTIONS:
    try:
        action()
    except Exception as error:
        print(repr(error))
