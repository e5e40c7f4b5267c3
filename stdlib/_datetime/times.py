"""time, and what it shares with datetime."""

from __future__ import annotations

from typing import Self

from _builtins.checks import raise_type_error, raise_value_error
from _builtins.str_builder import StrBuilder
from _datetime.dates import class_name
from _datetime.gregorian import require_c_int
from _datetime.iso import parse_time
from _datetime.moments import datetime
from _datetime.spans import MILLION, Ordered, padded, span, timedelta
from _datetime.zones import checked_offset, offset_text, tzinfo
from _datetime.twins import as_twin, twin_time
from _intrinsics import Auto, Word, mixin
from _time.calendar import struct_time
from _time.formatting import strftime


class Kept:
    """The default of `replace` for a zone, which may be replaced with None."""


def formatted(
    format: str, fields: struct_time, micros: int, zone: tzinfo | None, moment: datetime | None
) -> str:
    """Fills in what `time.strftime` cannot."""
    out, start = StrBuilder(), 0
    while 0 <= (at := format.find("%", start)) < len(format) - 1:
        out.add(format[start:at])
        code = ":z" if format.startswith(":z", at + 1) else format[at + 1]
        start = at + 1 + len(code)
        if code == "f":
            out.add(padded(micros, 6))
        elif code == "z" or code == ":z":
            out.add(offset_text(zone and checked_offset(zone.utcoffset(moment)), code[:-1]))
        elif code == "Z":
            out.add((zone and zone.tzname(moment) or "").replace("%", "%%"))
        else:
            out.add("%" + code)
    return strftime(out.finish() + format[start:], fields)


def _require_below(value: int, limit: int, name: str) -> None:
    if not 0 <= value < limit:
        require_c_int(value)
        raise_value_error(f"{name} must be in 0..{limit - 1}")


@mixin
class Clock:
    """Needs `_seconds`, `_micros`, `_zone`, `_fold`, and `_moment` to give its zone's methods."""

    def _set_clock(
        self, hour: int, minute: int, second: int, micros: int, zone: tzinfo | None, fold: int
    ) -> None:
        _require_below(hour, 24, "hour")
        _require_below(minute, 60, "minute")
        _require_below(second, 60, "second")
        _require_below(micros, MILLION, "microsecond")
        if not 0 <= fold <= 1:
            raise_value_error("fold must be either 0 or 1")
        self._seconds, self._micros = (hour * 60 + minute) * 60 + second, micros
        self._zone, self._fold = zone, fold

    @property
    def hour(self) -> int:
        return self._seconds // 3600

    @property
    def minute(self) -> int:
        return self._seconds // 60 % 60

    @property
    def second(self) -> int:
        return self._seconds % 60

    @property
    def microsecond(self) -> int:
        return self._micros

    @property
    def tzinfo(self) -> Auto:
        return self._zone

    @property
    def fold(self) -> int:
        return self._fold

    def utcoffset(self) -> timedelta | None:
        zone = self._zone
        return None if zone is None else checked_offset(zone.utcoffset(self._moment()))

    def dst(self) -> timedelta | None:
        zone = self._zone
        return None if zone is None else checked_offset(zone.dst(self._moment()))

    def tzname(self) -> str | None:
        zone = self._zone
        return None if zone is None else zone.tzname(self._moment())

    def _offset_gap(self, other: Self) -> int | None:
        """In microseconds. None if only one of the two has an offset."""
        if self._zone is other._zone:
            return 0
        own, theirs = self.utcoffset(), other.utcoffset()
        if own is None or theirs is None:
            return 0 if own is theirs else None
        return own._total() - theirs._total()

    def _clock_text(self, timespec: str) -> str:
        if timespec == "auto":
            size = 15 if self._micros != 0 else 8
        else:
            sizes = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}
            size = sizes.get(timespec, 0)
            if size == 0:
                raise_value_error("Unknown timespec value")
        text = f"{padded(self.hour, 2)}:{padded(self.minute, 2)}:{padded(self.second, 2)}"
        if size > 8:
            text += "." + padded(self._micros, 6)
        return text[:size] + offset_text(self.utcoffset(), ":")

    def _clock_arguments(self) -> str:
        text = f"{self.hour}, {self.minute}"
        if self.second != 0 or self._micros != 0:
            text += f", {self.second}"
        return text + f", {self._micros}" if self._micros != 0 else text

    def _keywords(self, is_fold_first: bool) -> str:
        zone = "" if self._zone is None else f", tzinfo={self._zone!r}"
        fold = ", fold=1" if self._fold != 0 else ""
        return fold + zone if is_fold_first else zone + fold

    def _replaced_clock[Z](
        self, hour: int | None, minute: int | None, second: int | None, micros: int | None, zone: Z
    ) -> Auto:
        return (
            self.hour if hour is None else hour,
            self.minute if minute is None else minute,
            self.second if second is None else second,
            self._micros if micros is None else micros,
            self._zone if isinstance(zone, Kept) else zone,
        )


class time(Clock, Ordered):
    _is_immutable = True
    min = time()
    max = time(23, 59, 59, MILLION - 1)
    resolution = span(0, 0, 1)

    _seconds: Word
    _micros: Word
    _fold: Word
    _zone: tzinfo | None

    def __init__(
        self,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: tzinfo | None = None,
        *,
        fold: int = 0,
    ) -> None:
        self._set_clock(hour, minute, second, microsecond, tzinfo, fold)

    @staticmethod
    def _as_twin[T](value: T) -> Auto:
        return as_twin(value)

    @staticmethod
    def _from_twin[P](value: P) -> time | None:
        return twin_time(value)

    @staticmethod
    def fromisoformat(time_string: str, /) -> time:
        clock, zone = parse_time(time_string, int(time_string.startswith("T")))
        return time(*clock, zone)

    def _moment(self) -> None:
        return None

    def replace[Z](
        self,
        hour: int | None = None,
        minute: int | None = None,
        second: int | None = None,
        microsecond: int | None = None,
        tzinfo: Z = Kept(),
        *,
        fold: int | None = None,
    ) -> time:
        clock = self._replaced_clock(hour, minute, second, microsecond, tzinfo)
        return time(*clock, fold=self._fold if fold is None else fold)

    def isoformat(self, timespec: str = "auto") -> str:
        return self._clock_text(timespec)

    def __str__(self) -> str:
        return self._clock_text("auto")

    def __repr__(self) -> str:
        return f"{class_name(self)}({self._clock_arguments()}{self._keywords(False)})"

    def strftime(self, format: str) -> str:
        fields = struct_time([1900, 1, 1, self.hour, self.minute, self.second, 0, 1, -1])
        return formatted(format, fields, self._micros, self._zone, None)

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else self.__str__()

    def _key(self) -> int:
        return self._seconds * MILLION + self._micros

    def _order(self, other: time) -> int:
        gap = self._offset_gap(other)
        if gap is None:
            raise_type_error("can't compare offset-naive and offset-aware times")
        return self._key() - other._key() - gap

    def __eq__(self, other: time) -> bool:
        return self._key() - other._key() == self._offset_gap(other)

    def __hash__(self) -> int:
        offset = self.utcoffset()
        return self._key() - (0 if offset is None else offset._total())
