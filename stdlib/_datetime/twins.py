"""Python has classes of its own for dates and times, so a value crosses as an equal one."""

from __future__ import annotations

from _datetime.dates import date
from _datetime.moments import datetime
from _datetime.spans import timedelta
from _datetime.times import time
from _datetime.zones import timezone, tzinfo
from _intrinsics import same_type
from _python.importing import is_instance_of, python_class
from _python.objects import PyObject
from _python.unwrapping import from_python
from _python.wrapping import to_python


def _is_a(value: PyObject, name: str) -> bool:
    return is_instance_of(value, "datetime", name)


def _made[Ts](name: str, *fields: Ts) -> PyObject | None:
    kind = python_class("datetime", name)
    return None if kind is None else kind(*fields)


def _folded(made: PyObject | None, fold: int) -> PyObject | None:
    return made if made is None or fold == 0 else made._field("replace")(fold=fold)


def as_twin[T](it: T) -> PyObject | None:
    """None for an instance of the program's own subclass."""
    if same_type(it, PythonZone):
        return it._zone
    elif same_type(it, timezone):
        name = it._name
        return (
            _made("timezone", it._offset) if name is None else _made("timezone", it._offset, name)
        )
    elif same_type(it, timedelta):
        return _made("timedelta", it.days, it.seconds, it.microseconds)
    elif same_type(it, date):
        return _made("date", it.year, it.month, it.day)
    elif same_type(it, time):
        return _folded(
            _made("time", it.hour, it.minute, it.second, it.microsecond, it.tzinfo), it.fold
        )
    elif same_type(it, datetime):
        clock = it.hour, it.minute, it.second, it.microsecond, it.tzinfo
        return _folded(_made("datetime", it.year, it.month, it.day, *clock), it.fold)
    else:
        return None


def _number(value: PyObject, name: str) -> int:
    return from_python(value._field(name), int)


def _day(value: PyObject) -> date:
    return date(_number(value, "year"), _number(value, "month"), _number(value, "day"))


def _clock(value: PyObject) -> time:
    return time(
        _number(value, "hour"),
        _number(value, "minute"),
        _number(value, "second"),
        _number(value, "microsecond"),
        from_python(value._field("tzinfo"), tzinfo | None),
        fold=_number(value, "fold"),
    )


def twin_day(value: PyObject) -> date | None:
    if _is_a(value, "datetime"):
        return datetime.combine(_day(value), _clock(value))
    return _day(value) if _is_a(value, "date") else None


def twin_time(value: PyObject) -> time | None:
    return _clock(value) if _is_a(value, "time") else None


def twin_span(value: PyObject) -> timedelta | None:
    if not _is_a(value, "timedelta"):
        return None
    days, seconds = _number(value, "days"), _number(value, "seconds")
    return timedelta(days, seconds, _number(value, "microseconds"))


def twin_zone(value: PyObject) -> tzinfo | None:
    if not _is_a(value, "timezone"):
        return PythonZone(value) if _is_a(value, "tzinfo") else None
    zone = PythonZone(value)
    unnamed = timezone(zone.utcoffset(None) or timedelta())
    is_unnamed = repr(unnamed) == repr(value)
    return unnamed if is_unnamed else timezone(unnamed._offset, zone.tzname(None))


class PythonZone(tzinfo):
    _zone: PyObject

    def __init__(self, zone: PyObject) -> None:
        self._zone = zone

    def _ask(self, method: str, dt: datetime | None) -> PyObject:
        return self._zone._field(method)._call((to_python(dt),), ())

    def utcoffset(self, dt: datetime | None, /) -> timedelta | None:
        return from_python(self._ask("utcoffset", dt), timedelta | None)

    def dst(self, dt: datetime | None, /) -> timedelta | None:
        return from_python(self._ask("dst", dt), timedelta | None)

    def tzname(self, dt: datetime | None, /) -> str | None:
        return from_python(self._ask("tzname", dt), str | None)

    def fromutc(self, dt: datetime, /) -> datetime:
        return from_python(self._ask("fromutc", dt), datetime)

    def __eq__(self, other: tzinfo) -> bool:
        return bool(self._zone == to_python(other))

    def __hash__(self) -> int:
        return hash(self._zone)

    def __str__(self) -> str:
        return str(self._zone)

    def __repr__(self) -> str:
        return repr(self._zone)
