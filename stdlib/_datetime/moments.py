"""datetime."""

from __future__ import annotations

from math import modf
from typing import overload

from _builtins.checks import raise_overflow_error, raise_type_error
from _datetime.dates import class_name, date, numbered_day, shifted_day
from _datetime.dates import date as Day
from _datetime.gregorian import MAXYEAR, UNIX_DAY, check_date, day_number, day_of_iso, split_day
from _datetime.iso import date_size, parse_date, parse_time, refuse_iso
from _datetime.spans import DAY, MILLION, span, timedelta
from _datetime.times import Clock, Kept, formatted
from _datetime.times import time as time_of_day
from _datetime.zones import UTC, fixed_zone, timezone
from _datetime.zones import tzinfo as Zone
from _intrinsics import Word, blank
from _runtime.clock import clock_read
from _time.calendar import localtime, require_number, struct_time
from _time.parsing import parse_moment

_EPOCH = UNIX_DAY * DAY


def _local_clock(seconds: int) -> int:
    """What the clocks here show at a moment. Both count from day zero."""
    shown = localtime(seconds - _EPOCH)
    check_date(shown.tm_year, 1, 1)
    day = day_number(shown.tm_year, shown.tm_mon, shown.tm_mday)
    return day * DAY + (shown.tm_hour * 60 + shown.tm_min) * 60 + min(shown.tm_sec, 59)


def _moment_of_local(shown: int, fold: int) -> int:
    """The clocks may show a time twice, or never, and then the fold chooses the offset."""
    offset = _local_clock(shown) - shown
    first = shown - offset
    other = _local_clock(first) - first
    fits = other == offset
    if fits:
        probe = first + (DAY if fold != 0 else -DAY)
        other = _local_clock(probe) - probe
    second = shown - other
    if _local_clock(second) == shown:
        return second
    return first if fits else min(first, second) if fold != 0 else max(first, second)


def _at(seconds: int, micros: int, zone: Zone | None, fold: int) -> datetime:
    made = blank(datetime)
    made._year, made._month, made._day = shifted_day(seconds // DAY)
    made._seconds, made._micros, made._zone, made._fold = seconds % DAY, micros, zone, fold
    return made


def _since_epoch(seconds: int, micros: int, zone: Zone | None, is_local: bool) -> datetime:
    seconds += _EPOCH
    if not is_local:
        check_date(split_day(seconds // DAY)[0], 1, 1)
        moment = _at(seconds, micros, zone, 0)
        return moment if zone is None else zone.fromutc(moment)
    shown = _local_clock(seconds)
    change = shown - _local_clock(seconds - DAY) - DAY
    return _at(shown, micros, None, int(change < 0 and _local_clock(seconds + change) == shown))


def _split_timestamp(timestamp: int | float) -> tuple[int, int]:
    if isinstance(timestamp, float):
        require_number(timestamp)
    if not -(2.0**63) <= timestamp < 2.0**63:
        raise_overflow_error("timestamp out of range for platform time_t")
    if isinstance(timestamp, int):
        return timestamp, 0
    fraction, whole = modf(timestamp)
    carry, micros = divmod(round(fraction * MILLION), MILLION)
    return int(whole) + carry, micros


class datetime(Clock, date):
    min = datetime(1, 1, 1)
    max = datetime(MAXYEAR, 12, 31, 23, 59, 59, MILLION - 1)
    resolution = span(0, 0, 1)

    _seconds: Word
    _micros: Word
    _fold: Word
    _zone: Zone | None

    def __init__(
        self,
        year: int,
        month: int,
        day: int,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: Zone | None = None,
        *,
        fold: int = 0,
    ) -> None:
        super().__init__(year, month, day)
        self._set_clock(hour, minute, second, microsecond, tzinfo, fold)

    @staticmethod
    def now(tz: Zone | None = None) -> datetime:
        return _since_epoch(*divmod(clock_read(0) // 1000, MILLION), tz, tz is None)

    @staticmethod
    def today() -> datetime:
        return datetime.now()

    @staticmethod
    def utcnow() -> datetime:
        return _since_epoch(*divmod(clock_read(0) // 1000, MILLION), None, False)

    @staticmethod
    def fromtimestamp(timestamp: int | float, tz: Zone | None = None) -> datetime:
        return _since_epoch(*_split_timestamp(timestamp), tz, tz is None)

    @staticmethod
    def utcfromtimestamp(timestamp: int | float, /) -> datetime:
        return _since_epoch(*_split_timestamp(timestamp), None, False)

    @staticmethod
    def fromordinal(ordinal: int, /) -> datetime:
        return datetime(*numbered_day(ordinal))

    @staticmethod
    def fromisocalendar(year: int, week: int, day: int) -> datetime:
        return datetime(*split_day(day_of_iso(year, week, day)))

    @staticmethod
    def combine[Z](date: date, time: time_of_day, tzinfo: Z = Kept()) -> datetime:
        clock = time._replaced_clock(None, None, None, None, tzinfo)
        return datetime(date._year, date._month, date._day, *clock, fold=time._fold)

    @staticmethod
    def fromisoformat(date_string: str, /) -> datetime:
        size = date_size(date_string) if date_string._size >= 7 else -1
        day = parse_date(date_string, size) if size >= 0 else None
        if day is None:
            refuse_iso(date_string)
        if date_string._size <= size:
            return datetime(*day)
        clock, zone = parse_time(date_string, date_string._after(size))
        return datetime(*day, *clock, zone)

    @staticmethod
    def strptime(date_string: str, format: str, /) -> datetime:
        fields, micros, offset = parse_moment(date_string, format)
        zone = None if offset is None else timezone(span(0, 0, offset), fields.tm_zone)
        day = fields.tm_year, fields.tm_mon, fields.tm_mday
        return datetime(*day, fields.tm_hour, fields.tm_min, fields.tm_sec, micros, zone)

    def _moment(self) -> datetime:
        return self

    def date(self) -> Day:
        return Day(self._year, self._month, self._day)

    def time(self) -> time_of_day:
        return time_of_day(self.hour, self.minute, self.second, self._micros, fold=self._fold)

    def timetz(self) -> time_of_day:
        return self.time().replace(tzinfo=self._zone)

    def replace[Z](
        self,
        year: int | None = None,
        month: int | None = None,
        day: int | None = None,
        hour: int | None = None,
        minute: int | None = None,
        second: int | None = None,
        microsecond: int | None = None,
        tzinfo: Z = Kept(),
        *,
        fold: int | None = None,
    ) -> datetime:
        return datetime(
            self._year if year is None else year,
            self._month if month is None else month,
            self._day if day is None else day,
            *self._replaced_clock(hour, minute, second, microsecond, tzinfo),
            fold=self._fold if fold is None else fold,
        )

    def _shown(self) -> int:
        return self.toordinal() * DAY + self._seconds

    def _total(self) -> int:
        return self._shown() * MILLION + self._micros

    def _in_utc(self) -> int:
        """In microseconds from day zero. A time with no offset is taken for local."""
        offset = self.utcoffset()
        if offset is None:
            return _moment_of_local(self._shown(), self._fold) * MILLION + self._micros
        return self._total() - offset._total()

    def timestamp(self) -> float:
        if self._zone is None:
            return _moment_of_local(self._shown(), self._fold) - _EPOCH + self._micros / 1e6
        return (self - _at(_EPOCH, 0, UTC, 0)).total_seconds()

    def astimezone(self, tz: Zone | None = None) -> datetime:
        if tz is not None and tz is self._zone:
            return self
        if self.utcoffset() is None:
            # CPython tries both folds, and so refuses the calendar's first and last day.
            _moment_of_local(self._shown(), 1 - self._fold)
        seconds, micros = divmod(self._in_utc(), MILLION)
        if tz is None:
            local = localtime(seconds - _EPOCH)
            tz = fixed_zone(span(0, local.tm_gmtoff or 0, 0), local.tm_zone)
        return tz.fromutc(_at(seconds, micros, tz, 0))

    def timetuple(self) -> struct_time:
        saving = self.dst()
        return self._fields(self._seconds, -1 if saving is None else int(bool(saving)))

    def utctimetuple(self) -> struct_time:
        offset = self.utcoffset()
        moment = self if offset is None else self - offset
        return moment._fields(moment._seconds, 0)

    def strftime(self, format: str) -> str:
        return formatted(format, self.timetuple(), self._micros, self._zone, self)

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        if len(sep) != 1:
            raise_type_error("isoformat() argument 1 must be a unicode character, not str")
        return self._iso() + sep + self._clock_text(timespec)

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        day = f"{self._year}, {self._month}, {self._day}"
        return f"{class_name(self)}({day}, {self._clock_arguments()}{self._keywords(True)})"

    def _order(self, other: Day) -> int:
        if not isinstance(other, datetime):
            raise_type_error("can't compare datetime.datetime to datetime.date")
        gap = self._offset_gap(other)
        if gap is None:
            raise_type_error("can't compare offset-naive and offset-aware datetimes")
        return self._total() - other._total() - gap

    def _depends_on_fold(self) -> bool:
        return self.utcoffset() != self.replace(fold=1 - self._fold).utcoffset()

    def __eq__(self, other: Day) -> bool:
        if not isinstance(other, datetime) or self._total() - other._total() != self._offset_gap(
            other
        ):
            return False
        return self._zone is other._zone or not (
            self._depends_on_fold() or other._depends_on_fold()
        )

    def __hash__(self) -> int:
        offset = (self.replace(fold=0) if self._fold != 0 else self).utcoffset()
        return self._total() - (0 if offset is None else offset._total())

    def _moved(self, by: timedelta, sign: int) -> datetime:
        carry, micros = divmod(self._micros + sign * by._micros, MILLION)
        return _at(
            self._shown() + sign * (by._days * DAY + by._seconds) + carry, micros, self._zone, 0
        )

    def __add__(self, other: timedelta) -> datetime:
        return self._moved(other, 1)

    def __radd__(self, other: timedelta) -> datetime:
        return self._moved(other, 1)

    @overload
    def __sub__(self, other: timedelta) -> datetime:
        return self._moved(other, -1)

    @overload
    def __sub__(self, other: Day) -> timedelta:
        if not isinstance(other, datetime):
            raise_type_error(
                "unsupported operand type(s) for -: 'datetime.datetime' and 'datetime.date'"
            )
        gap = self._offset_gap(other)
        if gap is None:
            raise_type_error("can't subtract offset-naive and offset-aware datetimes")
        return span(0, 0, self._total() - other._total() - gap)
