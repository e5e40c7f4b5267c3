"""`time`, in the C locale."""

from __future__ import annotations

import sys
from typing import Any

import _postc_system as _system
from _postc.calls import checked as _checked
from _postc.calls import index as _index
from _postc.calls import words as _words

CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID = range(4)
CLOCK_MONOTONIC_RAW, CLOCK_BOOTTIME = 4, 7
_STRUCT_TM_ITEMS = 11
_FIELDS = "year mon mday hour min sec wday yday isdst zone gmtoff"
struct_time = sys._new_record_type("time.struct_time", [f"tm_{it}" for it in _FIELDS.split()], 9)

_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = (
    "January February March April May June July August September October November December".split()
)
_SHORT_FORMS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "h": "%b",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "T": "%H:%M:%S",
    "x": "%m/%d/%y",
    "X": "%H:%M:%S",
}
_CLOCKS = {"time": 0, "monotonic": 1, "perf_counter": 1, "process_time": 2, "thread_time": 3}


def clock_gettime_ns(clock: int, /) -> int:
    return _checked(_system.read_clock(clock))


def clock_gettime(clock: int, /) -> float:
    return clock_gettime_ns(clock) / 10**9


def time_ns() -> int:
    return int(_system.read_clock(0))


def time() -> float:
    return float(_system.read_clock(0) / 10**9)


def monotonic_ns() -> int:
    return int(_system.read_clock(1))


def monotonic() -> float:
    return float(_system.read_clock(1) / 10**9)


perf_counter, perf_counter_ns = monotonic, monotonic_ns


def process_time_ns() -> int:
    return clock_gettime_ns(2)


def process_time() -> float:
    return clock_gettime(2)


def thread_time_ns() -> int:
    return clock_gettime_ns(3)


def thread_time() -> float:
    return clock_gettime(3)


def get_clock_info(name: str, /) -> Any:
    if name not in _CLOCKS:
        raise ValueError("unknown clock")
    clock = ("REALTIME", "MONOTONIC", "PROCESS_CPUTIME_ID", "THREAD_CPUTIME_ID")[_CLOCKS[name]]
    return type(sys.implementation)(  # type: ignore[call-arg]
        adjustable=name == "time",
        implementation=f"clock_gettime(CLOCK_{clock})",
        monotonic=name != "time",
        resolution=1e-09,
    )


def _seconds(value: Any) -> Any:
    if value != value:
        raise ValueError("Invalid value NaN (not a number)")
    value = value if isinstance(value, float) else _index(value)
    if abs(value) >= 2**63:
        raise OverflowError("timestamp out of range for platform time_t")
    return value


def sleep(seconds: float, /) -> None:
    if _seconds(seconds) < 0:
        raise ValueError("sleep length must be non-negative")
    left = -int(-seconds * 10**9 // 1)
    deadline = monotonic_ns() + left
    while left >= 0:
        _system.sleep(left)
        left = deadline - monotonic_ns() - 1


def _split(seconds: Any, is_local: bool) -> Any:
    block, fields = _words(*[0] * 10)
    whole = int((time() if seconds is None else _seconds(seconds)) // 1)
    if (zone := _system.split_time(whole, is_local, block)) is None:
        raise OSError(75, "Value too large for defined data type")
    return struct_time((*fields[:9], zone, fields[9]))


def gmtime(seconds: Any = None, /) -> Any:
    return _split(seconds, False)


def localtime(seconds: Any = None, /) -> Any:
    return _split(seconds, True)


def _fields(caller: str, moment: Any) -> list[int]:
    if not isinstance(moment, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(moment) != 9:
        raise TypeError(f"{caller}(): illegal time tuple argument")
    fields = [_index(field) for field in moment]
    if any([abs(field) >= 2**31 for field in fields]):
        raise OverflowError("signed integer is greater than maximum")
    return fields


def mktime(moment: Any, /) -> float:
    seconds = _system.join_time(_words(*_fields("mktime", moment), 0)[0])
    if seconds == -(2**63):
        raise OverflowError("mktime argument out of range")
    return float(seconds)


def _valid_fields(caller: str, moment: Any) -> list[int]:
    fields = _fields(caller, moment)
    limits = (
        (1, "month", 12),
        (2, "day of month", 31),
        (3, "hour", 23),
        (4, "minute", 59),
        (5, "seconds", 61),
        (7, "day of year", 366),
    )
    for at, name, most in limits:
        if not 0 <= fields[at] <= most:
            raise ValueError(f"{name} out of range")
    if fields[6] < -1:
        raise ValueError("day of week out of range")
    for at in (1, 2, 7):
        fields[at] = fields[at] or 1
    fields[6] %= 7
    return fields


def _iso_week(year: int, weekday: int, yearday: int) -> tuple[int, int]:
    """A week belongs to the year that has its Thursday."""

    def length(year: int) -> int:
        return 365 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))

    thursday = yearday - weekday + 3
    if thursday < 1:
        year -= 1
        thursday += length(year)
    elif thursday > length(year):
        thursday -= length(year)
        year += 1
    return year, (thursday + 6) // 7


def _directive(letter: str, fields: list[int], moment: Any) -> str | tuple[int, int, str] | None:
    """Its text; or a number, with its width and padding."""
    year, month, day, hour, minute, second, weekday, yearday, daylight = fields
    if letter in _SHORT_FORMS:
        return strftime(_SHORT_FORMS[letter], moment)
    if letter in "zZ":
        zone, offset = getattr(moment, "tm_zone", None), getattr(moment, "tm_gmtoff", None) or 0
        if letter == "Z":
            return str(zone or ("" if daylight < 0 else tzname[daylight > 0]))
        hours, minutes = divmod(abs(offset) // 60, 60)
        return "" if daylight < 0 else f"{'-' if offset < 0 else '+'}{hours:02}{minutes:02}"
    if letter == "s":
        return str(int(mktime(moment)))
    iso_year, week = _iso_week(year, weekday, yearday)
    forms: dict[str, str | tuple[int, int, str]] = {
        "a": _DAYS[weekday][:3],
        "A": _DAYS[weekday],
        "b": _MONTHS[month - 1][:3],
        "B": _MONTHS[month - 1],
        "C": (year // 100, 1, "0"),
        "d": (day, 2, "0"),
        "e": (day, 2, " "),
        "g": (iso_year % 100, 2, "0"),
        "G": (iso_year, 1, "0"),
        "H": (hour, 2, "0"),
        "I": (hour % 12 or 12, 2, "0"),
        "j": (yearday, 3, "0"),
        "k": (hour, 2, " "),
        "l": (hour % 12 or 12, 2, " "),
        "m": (month, 2, "0"),
        "M": (minute, 2, "0"),
        "n": "\n",
        "p": "AM" if hour < 12 else "PM",
        "P": "am" if hour < 12 else "pm",
        "S": (second, 2, "0"),
        "t": "\t",
        "u": (weekday + 1, 1, "0"),
        "U": ((yearday + 6 - (weekday + 1) % 7) // 7, 2, "0"),
        "V": (week, 2, "0"),
        "w": ((weekday + 1) % 7, 1, "0"),
        "W": ((yearday + 6 - weekday) // 7, 2, "0"),
        "y": (year % 100, 2, "0"),
        "Y": (year, 1, "0"),
        "%": "%",
    }
    return forms.get(letter)


def strftime(format: str, moment: Any = None, /) -> str:
    if not isinstance(format, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type(format).__name__}")
    if "\0" in format:
        raise ValueError("embedded null character")
    moment = localtime() if moment is None else moment
    fields, parts, at = _valid_fields("strftime", moment), [], 0
    while (start := format.find("%", at)) >= 0:
        end = len(format) - len(format[start + 1 :].lstrip("_-^#EO0123456789"))
        flags, letter = format[start + 1 : end].rstrip("EO"), format[end : end + 1]
        found = _directive(letter, fields, moment) if letter else None
        width = int(flags.lstrip("_-^#0") or 0)
        flags = flags[: len(flags) - len(flags.lstrip("_-^#0"))]
        if isinstance(found, tuple):
            padding = "0" if "0" in flags else " " if "_" in flags or "-" in flags else found[2]
            found = str(found[0]).rjust(max(width, found[1] * ("-" not in flags)), padding)
        elif found is not None:
            found = (found.upper() if "^" in flags or "#" in flags else found).rjust(width)
        parts += [format[at:start], format[start : end + 1] if found is None else found]
        at = end + 1
    return "".join(parts) + format[at:]


def asctime(moment: Any = None, /) -> str:
    moment = localtime() if moment is None else moment
    _valid_fields("asctime", moment)
    return strftime("%c", moment)


def ctime(seconds: Any = None, /) -> str:
    return asctime(localtime(seconds))


def strptime(*args: Any) -> Any:
    import _strptime

    return _strptime._strptime_time(*args)


def tzset() -> None:
    global timezone, altzone, daylight, tzname
    year = 31557600
    start = int(time()) // year * year
    moments = [localtime(start), localtime(start + year // 2)]
    winter, summer = sorted(moments, key=lambda moment: moment.tm_gmtoff)
    timezone, altzone = -winter.tm_gmtoff, -summer.tm_gmtoff
    daylight, tzname = int(timezone != altzone), (winter.tm_zone, summer.tm_zone)


timezone = altzone = daylight = 0
tzname = ("", "")
tzset()
