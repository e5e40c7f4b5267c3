"""Types that one body settles for another: fields, module variables and what closures share."""

from __future__ import annotations

from collections.abc import Callable


class Meter:
    def __init__(self) -> None:
        self.total = 0
        self.label = "idle"
        self.best = None
        self.seen = []
        self.unit = UNITS[0]

    def report(self) -> str:
        return f"{self.total} {self.label} {self.best} {self.seen} {self.unit}"

    def add(self, amount: int) -> None:
        self.best = amount
        self.seen.append(amount)

    def halve(self) -> None:
        self.total = self.total / 2 + 0.25

    def add_part(self, amount: float) -> None:
        self.best = amount
        self.seen.append(amount)

    def never_called(self) -> None:
        self.label = None


class Reset(Meter):
    def clear(self) -> None:
        def forget() -> None:
            self.unit = 0

        forget()


class Series:
    def __init__(self) -> None:
        self.values = [0.5]

    def restart(self, count: int) -> None:
        # The list is made to fit the field, which stays as it is.
        fresh = []
        fresh.extend([1.5] * count)
        self.values = fresh


def early() -> str:
    return Meter().report()


UNITS = ["volt"]
meter = Reset()
print(early(), meter.report())
for step in (meter.halve, meter.clear):
    step()
    meter.add(2)
    print(meter.report())
meter.add_part(0.75)
series = Series()
series.restart(2)
print(meter.report(), series.values)

# A closure of the top level may come before a constant that it reads.
if len(UNITS) == 1:

    def scaled(value: int) -> int:
        return value * SCALE


late = (index * SCALE for index in range(3))  # noqa: F821
SCALE = 7
print(scaled(2), list(late))


def parity(number: int) -> bool:
    def is_even(rest: int) -> bool:
        return rest == 0 or is_odd(rest - 1)

    def is_odd(rest: int) -> bool:
        return rest != 0 and is_even(rest - 1)

    return is_even(number)


def chained(count: int) -> list[int]:
    numbers = iter(range(40))
    for _ in range(count):
        numbers = (number + 1 for number in numbers if number % 3)
    return list(numbers)


def wrapped(count: int) -> int:
    def start() -> int:
        return 1

    latest = start
    for _ in range(count):

        def following() -> int:
            return 2 if latest is following else 3

        latest = following
    return latest()


def gathered() -> str:
    found = []
    counts = {}

    def outer(word: str) -> None:
        def inner() -> None:
            found.append(word)
            counts[word] = len(found)

        inner()

    outer("a")
    outer("b")
    return f"{found} {counts}"


def widened() -> Callable[[], str]:
    value = 1

    def show() -> str:
        return repr(value)

    print(show())
    value = "one"
    return show


class Base:
    def names(self, index: int) -> str:
        return f"base {index}"


class Derived(Base):
    def names(self, index: int) -> str:
        def own() -> str:
            return f"{type(self).__name__} {index}"

        return own() + " over " + super().names(index)


print(parity(7), parity(10), chained(0)[:3], chained(2), wrapped(0), wrapped(2))
print(gathered(), widened()(), Derived().names(1))
