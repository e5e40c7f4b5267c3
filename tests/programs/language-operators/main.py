"""The operator protocol: who is asked, in what order, and what becomes of each answer."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from enum import IntEnum
from functools import total_ordering
from types import NotImplementedType
from typing import NamedTuple, Protocol

LOG: list[str] = []


def show(label: str, value: object) -> None:
    print(label, repr(value), " ".join(LOG))
    LOG.clear()


def note(own: object, method: str, other: object) -> None:
    LOG.append(f"{type(own).__name__}.{method}({type(other).__name__})")


class Money:
    def __init__(self, cents: int) -> None:
        self.cents = cents

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.cents})"

    def __hash__(self) -> int:
        return self.cents

    def __eq__(self, other: object) -> bool:
        note(self, "eq", other)
        return self.cents == other.cents if isinstance(other, Money) else NotImplemented

    def __lt__(self, other: object) -> bool:
        note(self, "lt", other)
        if not isinstance(other, Money):
            return NotImplemented
        return self.cents < other.cents

    def __add__(self, other: object) -> Money:
        note(self, "add", other)
        if isinstance(other, int):
            return Money(self.cents + other)
        if isinstance(other, Money) and other.cents >= 0:
            return Money(self.cents + other.cents)
        return NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Money) -> Money:
        return self.__add__(Money(-other.cents))

    def __mul__(self, other: int) -> Money:
        if not isinstance(other, int):
            return NotImplemented
        return Money(self.cents * other)

    def __divmod__(self, other: object) -> tuple[int, int]:
        return divmod(self.cents, other) if isinstance(other, int) else NotImplemented


class Inherits(Money):
    pass


class Tip(Money):
    def __hash__(self) -> int:
        return self.cents

    def __eq__(self, other: object) -> bool:
        note(self, "own eq", other)
        if self.cents == 0:
            return NotImplemented
        return super().__eq__(other)

    def __gt__(self, other: object) -> bool:
        note(self, "gt", other)
        return NotImplemented if self.cents == 0 else True

    def __radd__(self, other: object) -> Money:
        note(self, "radd", other)
        return Tip(self.cents) if self.cents > 1 else NotImplemented

    def __iadd__(self, other: object) -> Money:
        note(self, "iadd", other)
        if not isinstance(other, int):
            return NotImplemented
        self.cents += other
        return self


class Tax:
    def __radd__(self, other: object) -> str:
        note(self, "radd", other)
        return "taxed"

    __ror__ = __radd__

    def __rmul__(self, other: Money) -> float:
        return other.cents * 0.5

    def __rdivmod__(self, other: Money) -> tuple[int, int]:
        return -1, other.cents

    def __gt__(self, other: object) -> bool:
        note(self, "gt", other)
        return True


class Anything:
    def __eq__(self, other: object) -> bool:
        note(self, "eq", other)
        return True

    def __hash__(self) -> int:
        return 5

    def __repr__(self) -> str:
        return "Anything"


class Contrary:
    """Equal to nothing, and no different from anything."""

    def __eq__(self, other: object) -> bool:
        return False

    def __ne__(self, other: object) -> bool | NotImplementedType:
        result = self.__eq__(other)
        return NotImplemented if other is None else result


class Addable(Protocol):
    def __add__(self, other: object) -> Money: ...


def through_bases() -> None:
    purses: list[Money] = [Money(1), Money(-1), Inherits(1), Tip(0), Tip(2)]
    for a in purses:
        for b in purses:
            show(f"{a} {b}", (a == b, a != b, a < b))
            try:
                show("+", a + b)
                total = Tip(a.cents) if isinstance(a, Tip) else a
                total += b
                show("+=", total)
                show("-", a - b)
            except TypeError as error:
                show("+", error)
    tip: Money = Tip(1)
    tip += 4
    show("+= 4", tip)
    show("sorted", sorted(purses))
    show("extremes", (min(purses), max(purses)))
    parts: list[Addable] = [Money(1), Tip(3)]
    show("protocol", [part + Tip(2) for part in parts])


def unrelated() -> None:
    show("radd", (Money(1) + Tax(), 2 + Money(1), sum([Money(1), Money(2)])))
    show("annotated", (Money(4) * 2, Money(4) * Tax()))
    show("divmod", (divmod(Money(7), 2), divmod(Money(7), Tax())))
    show("reflected", (Money(1) < Tax(), 3 < Tax(), Money(2) > Money(1)))
    show("by name", (Money(1).__eq__(2), Money(1).__add__(2).cents, Money(1).__add__("")))
    show("ne", (Contrary() != Contrary(), Contrary() != None, 1 != Contrary()))  # noqa: E711
    for operand in [1, "a", None]:
        try:
            show("mixed", Money(1) + operand)
        except TypeError as error:
            show("mixed", error)
    try:
        show("order", Money(1) < 2)
    except TypeError as error:
        show("order", error)
    numbers, members = [1], {1}
    show("list", numbers + Tax())
    numbers += Tax()
    members |= Tax()
    show("in place", (numbers, members))


@dataclass
class Point:
    x: int


class Pair(NamedTuple):
    first: int
    second: int


class Loose(NamedTuple):
    first: int
    second: int

    def __eq__(self, other: object) -> bool:
        note(self, "eq", other)
        return NotImplemented


class Level(IntEnum):
    LOW = 1


def built_in_operands() -> None:
    anything, odd = Anything(), Contrary()
    show("left", [1 == anything, "a" == anything, None == anything, [1] == anything])  # noqa: E711
    show("records", [(1, 2) == anything, Point(1) == anything, Pair(1, 2) != anything])
    show("others", [Level.LOW == anything, {1: 2} == anything, int == anything])  # noqa: E721
    show("inside", ([1, 2] == [anything, 2], (anything,) == ("a",), {1: 2} == {1: anything}))
    show("in", (anything in [3], Money(1) in [Tax(), anything], 5 in {anything}, anything in (1,)))
    show("search", ([Money(1), Tip(1)].count(Money(1)), [Money(0), Money(2)].index(Tip(2))))
    show("subclass of tuple", ((1, 2) == Loose(1, 2), Pair(1, 2) == Loose(1, 2)))
    odds: list[Contrary | None] = [None, odd]
    things: list[object] = [1, 1.0, "a", None, (1, 2), Pair(1, 2), Level.LOW, [1], Point(1)]
    things += [Money(1), Tip(0), anything, odd]
    show("identity", (odd in odds, odd in things[-1:], [odd] == things[-1:], odd == odd))
    for a in things:
        show(type(a).__name__, "".join(f"{a == b:d}{a != b:d}" for b in things))
    missing: Anything | None = anything
    for value in [missing, None]:
        if value == None:  # noqa: E711
            show("none", value)


class Metres:
    def __init__(self, value: int) -> None:
        self.value = value

    def __eq__(self, other: Metres) -> bool:
        return self.value == other.value


class Length:
    def __init__(self, value: float) -> None:
        self.value = value

    def __eq__(self, other: Length) -> bool:
        try:
            return self.value == other.value
        except AttributeError:
            return NotImplemented


def narrow_annotations() -> None:
    others: list[object] = [Metres(1), Length(1.0), Length(2.0), 1, None]
    for other in others:
        show("length", Length(1.0) == other)
        try:
            show("metres", (Metres(1) == other, other != Metres(1)))
        except AttributeError as error:
            show("metres", error)


@total_ordering
class Version:
    def __init__(self, number: int) -> None:
        self.number = number

    def __eq__(self, other: object) -> bool:
        note(self, "eq", other)
        return self.number == other.number if isinstance(other, Version) else NotImplemented

    def __ge__(self, other: object) -> bool:
        note(self, "ge", other)
        if isinstance(other, int):
            return self.number >= other
        return self.number >= other.number if isinstance(other, Version) else NotImplemented


class Ranked:
    def __init__(self, rank: int) -> None:
        self.rank = rank

    def __lt__(self, other: Ranked) -> bool:
        note(self, "lt", other)
        return self.rank < other.rank


@total_ordering
class Fully(Ranked):
    pass


@dataclass(order=True)
class Card:
    value: int


@dataclass(order=True)
class Trump(Card):
    pass


def derived_orders() -> None:
    for number in range(3):
        a, b, c, d = Version(1), Version(number), Fully(1), Fully(number)
        show("ge", (a < b, a <= b, a > b, a >= b, a < number, number < a))
        show("lt", (c < d, c <= d, c > d, c >= d))
    show("declined", (Version(1) < Tax(), Card(1) < Tax()))
    cards: list[Card] = [Card(1), Trump(2)]
    for card in cards:
        try:
            show("card", (card == cards[0], card >= cards[0]))
        except TypeError as error:
            show("card", error)
    show("sequences", ([Version(1)] > [Version(0)], (0, Version(1)) >= (0, Version(2))))


@dataclass(eq=False)
class Term:
    text: str

    def __bool__(self) -> bool:
        return "9" not in self.text

    def __eq__(self, other: object) -> Term:
        return Term(f"{self.text} == {other}")

    def __lt__(self, other: int) -> Term:
        return Term(f"{self.text} < {other}")

    def __gt__(self, other: int) -> Term:
        return Term(f"{self.text} > {other}")


def other_results() -> None:
    x = Term("x")
    show("values", (x < 1, 2 < x, x == 3, 4 == x, x != 9, (x > 5).text, operator.lt(x, 6)))
    show("chains", (0 < x < 1, 9 < x < 1, not x < 9, x < 9 or x > 1))
    things: list[object] = [x, 3]
    show("boxed", ([thing == 3 for thing in things], [1 for thing in things if thing == 9]))
    show("contained", (3 in [x], 9 in [x], [x] == [3]))


@dataclass
class Held[T]:
    item: T


class HeldBelow[T](Held[T]):
    pass


@dataclass
class HeldApart[T]:
    item: T


class Wrapped[T]:
    def __init__(self, item: T) -> None:
        self.item = item

    def __eq__(self, other: object) -> bool:
        return self.item == other.item if isinstance(other, Wrapped) else other is None


class Picky:
    item: int = 1

    def __eq__(self, other: Picky) -> bool:
        if isinstance(other, int):
            return other == self.item
        return other.item == self.item if isinstance(other, Picky) else NotImplemented


class PickyBelow(Picky):
    pass


class PickyOf[T]:
    def __init__(self, item: T) -> None:
        self.item = item

    def __eq__(self, other: PickyOf[T]) -> bool:
        return isinstance(other, PickyOf) and other.item == self.item


class Lenient:
    item: int = 1

    def __eq__(self, other: Lenient) -> bool:
        return isinstance(other, (Lenient, Picky)) and other.item == self.item


class LikeList:
    def __eq__(self, other: LikeList) -> bool:
        return isinstance(other, list) and len(other) == 1


def boxed_equality() -> None:
    things: list[object] = [Held(1), Held(1.0), Held("1"), HeldBelow(1), HeldApart(1), Wrapped(1), Wrapped(1.0), Wrapped("1"), Picky()]
    things += [PickyBelow(), PickyOf(1), PickyOf(1.0), Lenient(), LikeList(), [1], 1, True, None]
    for left in things:
        print("".join("=" if left == right else "." for right in things), sum(left != right for right in things))


through_bases()
unrelated()
built_in_operands()
narrow_annotations()
derived_orders()
other_results()
boxed_equality()
