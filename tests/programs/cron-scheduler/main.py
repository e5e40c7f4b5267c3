"""Work out when crontab entries fire, with no help from datetime."""

import heapq
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate, count, islice, takewhile
from typing import ClassVar, Self

Weekday = int


class Day(IntEnum):
    SUN = 0
    MON = 1
    TUE = 2
    WED = 3
    THU = 4
    FRI = 5
    SAT = 6


def month_starts(year: int) -> list[int]:
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return list(accumulate([31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], initial=0))


@dataclass(frozen=True, order=True, slots=True)
class Moment:
    year: int
    month: int = 1
    day: int = 1
    minute: int = 0

    @property
    def weekday(self) -> Day:
        y = self.year - 1
        ordinal = 365 * y + y // 4 - y // 100 + y // 400 + month_starts(self.year)[self.month - 1]
        return Day((ordinal + self.day) % 7)

    def midnight_after(self, days: int) -> "Moment":
        year, index = self.year, month_starts(self.year)[self.month - 1] + self.day - 1 + days
        while index >= (starts := month_starts(year))[-1]:
            index -= starts[-1]
            year += 1
        month = bisect_right(starts, index)
        return Moment(year, month, index - starts[month - 1] + 1)

    def __str__(self) -> str:
        clock = "%02d:%02d" % divmod(self.minute, 60)
        return f"{self.weekday.name.capitalize()} {self.year}-{self.month:02}-{self.day:02} {clock}"


def parse_field(text: str, allowed: range) -> frozenset[int]:
    def value(word: str) -> int:
        number = Day[word.upper()].value if word.isalpha() else int(word)
        if number not in allowed:
            raise ValueError(f"{number} is outside {allowed}")
        return number

    chosen: set[int] = set()
    for part in text.split(","):
        span, slash, step = part.partition("/")
        match span.split("-"):
            case ["*"]:
                values = allowed
            case [low, high]:
                values = range(value(low), value(high) + 1)
            case _:
                values = range(value(span), value(span) + 1)
        chosen.update(values[:: int(step) if slash else 1])
    return frozenset(chosen)


class Schedule:
    RANGES: ClassVar = (range(60), range(24), range(1, 32), range(1, 13), range(7))
    ALIASES: ClassVar[dict[str, str]] = {"@daily": "0 0 * * *", "@yearly": "0 0 1 1 *"}

    def __init__(self, spec: str, after: Moment) -> None:
        fields = self.ALIASES.get(spec, spec).split()
        minutes, hours, self.days, self.months, weekdays = map(parse_field, fields, self.RANGES)
        self.weekdays: frozenset[Weekday] = weekdays
        self.times = sorted(60 * h + m for h in hours for m in minutes)
        self.cursor = after

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Moment:
        for ahead in range(366 * 5):
            date = self.cursor.midnight_after(ahead)
            if date.month in self.months and date.day in self.days:
                at = bisect_left(self.times, 0 if ahead else self.cursor.minute + 1)
                if date.weekday in self.weekdays and at < len(self.times):
                    self.cursor = Moment(date.year, date.month, date.day, self.times[at])
                    return self.cursor
        raise StopIteration


CRONTAB = {
    "backup": "30 2 * * mon-fri",
    "rotate": "@daily",
    "poll": "*/25 9 1-31/2 * *",
    "unlucky": "13 13 13 * FRI",
    "leap": "0 12 29 2 *",
    "never": "0 0 31 4,6 *",
    "late": "0 24 * * *",
    "typo": "0 0 * * fry",
    "short": "5 4 *",
    "stuck": "*/0 * * * *",
}
NOW = Moment(2023, 12, 29, minute=9 * 60 + 25)


def before_cutoff(moment: Moment) -> bool:
    return moment < Moment(2024, 3)


def main() -> None:
    jobs: dict[str, str] = {}
    for name, spec in CRONTAB.items():
        try:
            upcoming = [str(m) for m in islice(Schedule(spec, NOW), 2)]
        except (KeyError, ValueError) as error:
            print(f"{name:>8}: invalid, {error!r}")
        else:
            print(f"{name:>8}:", " then ".join(upcoming) or "never fires")
            if upcoming:
                jobs[name] = spec
    tickets = count(1)
    queue = [(next(s := Schedule(spec, NOW)), next(tickets), n, s) for n, spec in jobs.items()]
    heapq.heapify(queue)
    for _ in range(10):
        when, ticket, name, s = queue[0]
        print(f"{when!s:<22}#{ticket:<3}{name}")
        heapq.heapreplace(queue, (next(s), next(tickets), name, s))
    print({n: len(list(takewhile(before_cutoff, Schedule(j, NOW)))) for n, j in jobs.items()})
    print(NOW.midnight_after(1000), repr(NOW), repr(NOW.weekday), f"{NOW.weekday}")


main()
