"""tzinfo and timezone."""

from __future__ import annotations

from _builtins.checks import raise_value_error
from _datetime.moments import datetime
from _datetime.spans import DAY, MILLION, padded, span, timedelta
from _datetime.twins import as_twin, twin_zone
from _intrinsics import Auto, blank, overridable

_RANGE = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"


def _is_offset(offset: timedelta) -> bool:
    return abs(offset._total()) < DAY * MILLION


def checked_offset(offset: timedelta | None) -> timedelta | None:
    if offset is not None and not _is_offset(offset):
        raise_value_error(_RANGE + ".")
    return offset


def offset_text(offset: timedelta | None, separator: str) -> str:
    if offset is None:
        return ""
    size = abs(offset)
    minutes, seconds = divmod(size._seconds, 60)
    text = (
        ("-" if offset._days < 0 else "+")
        + padded(minutes // 60, 2)
        + separator
        + padded(minutes % 60, 2)
    )
    if seconds != 0 or size._micros != 0:
        text += separator + padded(seconds, 2)
    return text + "." + padded(size._micros, 6) if size._micros != 0 else text


@overridable
class tzinfo:
    def __init__(self) -> None:
        pass

    @staticmethod
    def _as_twin[T](value: T) -> Auto:
        return as_twin(value)

    @staticmethod
    def _from_twin[P](value: P) -> tzinfo | None:
        return twin_zone(value)

    def utcoffset(self, dt: datetime | None, /) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, dt: datetime | None, /) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def tzname(self, dt: datetime | None, /) -> str | None:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def fromutc(self, dt: datetime, /) -> datetime:
        if dt._zone is not self:
            raise_value_error("fromutc: dt.tzinfo is not self")
        offset, saving = dt.utcoffset(), dt.dst()
        if offset is None or saving is None:
            method = "utcoffset" if offset is None else "dst"
            raise_value_error(f"fromutc: non-None {method}() result required")
        standard = dt + (offset - saving)
        saving = standard.dst()
        if saving is None:
            raise_value_error("fromutc: tz.dst() gave inconsistent results; cannot convert")
        return standard + saving


class timezone(tzinfo):
    _is_immutable = True
    utc = fixed_zone(span(0, 0, 0), None)
    min = fixed_zone(span(0, 60 - DAY, 0), None)
    max = fixed_zone(span(0, DAY - 60, 0), None)

    _offset: timedelta
    _name: str | None

    def __new__(offset: timedelta, name: str | None = None) -> timezone:
        if not _is_offset(offset):
            raise_value_error(f"{_RANGE}, not {offset!r}.")
        return UTC if name is None and not offset else fixed_zone(offset, name)

    def utcoffset(self, dt: datetime | None, /) -> timedelta:
        return self._offset

    def dst(self, dt: datetime | None, /) -> None:
        return None

    def tzname(self, dt: datetime | None, /) -> str:
        return self.__str__()

    def fromutc(self, dt: datetime, /) -> datetime:
        if dt._zone is not self:
            raise_value_error("fromutc: dt.tzinfo is not self")
        return dt + self._offset

    def __eq__(self, other: timezone) -> bool:
        return self._offset == other._offset

    def __hash__(self) -> int:
        return hash(self._offset)

    def __str__(self) -> str:
        name = self._name
        return name if name is not None else "UTC" + offset_text(self._offset or None, ":")

    def __repr__(self) -> str:
        if self is UTC:
            return "datetime.timezone.utc"
        name = "" if self._name is None else f", {self._name!r}"
        return f"datetime.timezone({self._offset!r}{name})"


def fixed_zone(offset: timedelta, name: str | None) -> timezone:
    made = blank(timezone)
    made._offset, made._name = offset, name
    return made


UTC = timezone.utc
