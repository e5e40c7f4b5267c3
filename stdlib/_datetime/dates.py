"""date."""

from __future__ import annotations

from typing import NamedTuple, overload

from _builtins.checks import raise_overflow_error, raise_type_error, raise_value_error
from _datetime.gregorian import (
    LAST_DAY,
    MAXYEAR,
    check_date,
    day_number,
    day_of_iso,
    first_iso_monday,
    require_c_int,
    split_day,
)
from _datetime.iso import parse_date, refuse_iso
from _datetime.moments import datetime
from _datetime.spans import Ordered, padded, span, timedelta
from _datetime.times import formatted
from _datetime.twins import as_twin, twin_day
from _intrinsics import Auto, Word, type_name
from _time.calendar import localtime, struct_time
from _time.formatting import asctime


class IsoCalendarDate(NamedTuple):
    year: int
    week: int
    weekday: int

    def __repr__(self) -> str:
        parts = f"year={self.year}, week={self.week}, weekday={self.weekday}"
        return f"datetime.IsoCalendarDate({parts})"


def shifted_day(number: int) -> tuple[int, int, int]:
    if not 1 <= number <= LAST_DAY:
        raise_overflow_error("date value out of range")
    return split_day(number)


def numbered_day(number: int) -> tuple[int, int, int]:
    require_c_int(number)
    if number < 1:
        raise_value_error("ordinal must be >= 1")
    return split_day(number)


class date(Ordered):
    _is_immutable = True
    min = date(1, 1, 1)
    max = date(MAXYEAR, 12, 31)
    resolution = span(1, 0, 0)

    _year: Word
    _month: Word
    _day: Word

    def __init__(self, year: int, month: int, day: int) -> None:
        check_date(year, month, day)
        self._year, self._month, self._day = year, month, day

    @staticmethod
    def _as_twin[T](value: T) -> Auto:
        return as_twin(value)

    @staticmethod
    def _from_twin[P](value: P) -> date | None:
        return twin_day(value)

    @staticmethod
    def today() -> date:
        return date.fromtimestamp(None)

    @staticmethod
    def fromtimestamp(timestamp: float | None, /) -> date:
        local = localtime(timestamp)
        return date(local.tm_year, local.tm_mon, local.tm_mday)

    @staticmethod
    def fromordinal(ordinal: int, /) -> date:
        return date(*numbered_day(ordinal))

    @staticmethod
    def fromisocalendar(year: int, week: int, day: int) -> date:
        return date(*split_day(day_of_iso(year, week, day)))

    @staticmethod
    def fromisoformat(date_string: str, /) -> date:
        parts = (
            parse_date(date_string, date_string._size) if date_string._size in (7, 8, 10) else None
        )
        if parts is None:
            refuse_iso(date_string)
        return date(*parts)

    @property
    def year(self) -> int:
        return self._year

    @property
    def month(self) -> int:
        return self._month

    @property
    def day(self) -> int:
        return self._day

    def replace(
        self, year: int | None = None, month: int | None = None, day: int | None = None
    ) -> date:
        return date(
            self._year if year is None else year,
            self._month if month is None else month,
            self._day if day is None else day,
        )

    def toordinal(self) -> int:
        return day_number(self._year, self._month, self._day)

    def weekday(self) -> int:
        return (self.toordinal() - 1) % 7

    def isoweekday(self) -> int:
        return self.weekday() + 1

    def isocalendar(self) -> IsoCalendarDate:
        today, year = self.toordinal(), self._year
        year += (today >= first_iso_monday(year + 1)) - (today < first_iso_monday(year))
        week, day = divmod(today - first_iso_monday(year), 7)
        return IsoCalendarDate(year, week + 1, day + 1)

    def _fields(self, seconds: int, saving: int) -> struct_time:
        in_year = self.toordinal() - day_number(self._year, 1, 0)
        clock = [seconds // 3600, seconds // 60 % 60, seconds % 60]
        return struct_time(
            [self._year, self._month, self._day, *clock, self.weekday(), in_year, saving]
        )

    def timetuple(self) -> struct_time:
        return self._fields(0, -1)

    def ctime(self) -> str:
        text = asctime(self.timetuple())
        return text[:20] + padded(self._year, 4)

    def strftime(self, format: str) -> str:
        return formatted(format, self.timetuple(), 0, None, None)

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else self.__str__()

    def _iso(self) -> str:
        return f"{padded(self._year, 4)}-{padded(self._month, 2)}-{padded(self._day, 2)}"

    def isoformat(self) -> str:
        return self._iso()

    def __str__(self) -> str:
        return self._iso()

    def __repr__(self) -> str:
        return f"{class_name(self)}({self._year}, {self._month}, {self._day})"

    def _key(self) -> int:
        return (self._year * 16 + self._month) * 32 + self._day

    def _order(self, other: date) -> int:
        if isinstance(other, datetime):
            raise_type_error("can't compare datetime.datetime to datetime.date")
        return self._key() - other._key()

    def __eq__(self, other: date) -> bool:
        return not isinstance(other, datetime) and self._key() == other._key()

    def __hash__(self) -> int:
        return self._key()

    def __add__(self, other: timedelta) -> date:
        return date(*shifted_day(self.toordinal() + other._days))

    def __radd__(self, other: timedelta) -> date:
        return self + other

    @overload
    def __sub__(self, other: timedelta) -> date:
        return date(*shifted_day(self.toordinal() - other._days))

    @overload
    def __sub__(self, other: date) -> timedelta:
        if isinstance(other, datetime):
            raise_type_error(
                "unsupported operand type(s) for -: 'datetime.date' and 'datetime.datetime'"
            )
        return span(self.toordinal() - other.toordinal(), 0, 0)


def class_name[T](value: T) -> str:
    name = type_name(value)
    return "datetime." + name if name in ("date", "time", "datetime") else name
