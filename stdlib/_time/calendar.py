"""struct_time, and its conversions from and to seconds."""

from __future__ import annotations

from errno import EINVAL, EOVERFLOW
from math import floor, isnan
from typing import Iterable

from _builtins.buffer import Buffer
from _builtins.checks import raise_type_error, raise_value_error
from _builtins.os_errors import raise_os_error
from _intrinsics import Word, Auto
from _runtime.clock import TIME_FIELDS, clock_join, clock_read, clock_split
from _system import WINDOWS


class struct_time:
    """A sequence of nine numbers, with the zone beside them."""

    tm_year: int
    tm_mon: int
    tm_mday: int
    tm_hour: int
    tm_min: int
    tm_sec: int
    tm_wday: int
    tm_yday: int
    tm_isdst: int
    tm_zone: str | None
    tm_gmtoff: int | None
    _items: tuple[int, ...]

    def __init__(self, sequence: Iterable[int]) -> None:
        items = tuple[int, ...](sequence)
        if len(items) < 9:
            raise_type_error(
                f"time.struct_time() takes an at least 9-sequence ({len(items)}-sequence given)"
            )
        self._items = items[:9]
        self.tm_year, self.tm_mon, self.tm_mday = items[0], items[1], items[2]
        self.tm_hour, self.tm_min, self.tm_sec = items[3], items[4], items[5]
        self.tm_wday, self.tm_yday, self.tm_isdst = items[6], items[7], items[8]
        self.tm_zone = None
        self.tm_gmtoff = None

    def __len__(self) -> int:
        return 9

    def __getitem__(self, index: int) -> int:
        return self._items[index]

    def __getslice__(
        self, start: int | None, stop: int | None, step: int | None
    ) -> tuple[int, ...]:
        return self._items.__getslice__(start, stop, step)

    def __iter__(self) -> Auto:
        return iter(self._items)

    def __hash__(self) -> int:
        return hash(self._items)

    def __eq__(self, other: struct_time | tuple[int, ...]) -> bool:
        return self._items == tuple[int, ...](other)

    def __lt__(self, other: struct_time | tuple[int, ...]) -> bool:
        return self._items < tuple[int, ...](other)

    def __le__(self, other: struct_time | tuple[int, ...]) -> bool:
        return self._items <= tuple[int, ...](other)

    def __gt__(self, other: struct_time | tuple[int, ...]) -> bool:
        return self._items > tuple[int, ...](other)

    def __ge__(self, other: struct_time | tuple[int, ...]) -> bool:
        return self._items >= tuple[int, ...](other)

    def __repr__(self) -> str:
        names = "year mon mday hour min sec wday yday isdst".split()
        shown = [f"tm_{name}={value}" for name, value in zip(names, self._items)]
        return "time.struct_time(" + ", ".join(shown) + ")"


def require_number(seconds: float) -> None:
    if isnan(seconds):
        raise_value_error("Invalid value NaN (not a number)")


def _split(seconds: float | None, local: bool) -> struct_time:
    if seconds is not None:
        require_number(seconds)
        if abs(seconds) >= 9223372036854775808.0:
            raise OverflowError("timestamp out of range for platform time_t")
    whole = clock_read(0) // 1_000_000_000 if seconds is None else floor(seconds)
    fields = Buffer[Word].allocate(TIME_FIELDS)
    zone = clock_split(whole, local, fields)
    if zone is None:
        raise_os_error(EINVAL if WINDOWS else EOVERFLOW)
    time = struct_time([fields.get(at) for at in range(9)])
    time.tm_zone = zone
    time.tm_gmtoff = fields.get(9)
    return time


def gmtime(seconds: float | None = None, /) -> struct_time:
    return _split(seconds, False)


def localtime(seconds: float | None = None, /) -> struct_time:
    return _split(seconds, True)


def as_struct_time[T](time: T, function: str) -> struct_time:
    if isinstance(time, struct_time):
        return time
    else:
        if len(time) != 9:
            raise_type_error(function + "(): illegal time tuple argument")
        return struct_time(time)


def mktime[T](time: T, /) -> float:
    fields = Buffer[Word].allocate(TIME_FIELDS)
    for at, value in enumerate(as_struct_time(time, "mktime")):
        if value > 0x7FFFFFFF:
            raise OverflowError("signed integer is greater than maximum")
        if value < -0x80000000:
            raise OverflowError("signed integer is less than minimum")
        fields.set(at, value)
    seconds = clock_join(fields)
    if seconds < -0x7FFFFFFFFFFFFFFF:
        raise OverflowError("mktime argument out of range")
    return float(seconds)


def _zone(daylight_saving: bool) -> tuple[int, str]:
    """This year's offset west of UTC, and name, in standard or in summer time."""
    year = 31557600
    start = clock_read(0) // 1_000_000_000 // year * year
    january = localtime(start)
    july = localtime(start + year // 2)
    southern = (january.tm_gmtoff or 0) > (july.tm_gmtoff or 0)
    chosen = july if daylight_saving != southern else january
    return -(chosen.tm_gmtoff or 0), chosen.tm_zone or ""


timezone = _zone(False)[0]
altzone = _zone(True)[0]
daylight = int(timezone != altzone)
tzname = (_zone(False)[1], _zone(True)[1])
