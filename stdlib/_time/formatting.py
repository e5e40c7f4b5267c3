"""Times as text: what glibc writes in the C locale, on every C library."""

from _builtins.checks import raise_value_error
from _builtins.text import StrBuilder
from _time.calendar import as_struct_time, localtime, mktime, struct_time, tzname

DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
MONTHS = (
    "January February March April May June July August September October November December"
).split()
_SHORTHANDS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "x": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "T": "%H:%M:%S",
    "X": "%H:%M:%S",
}


def _bounded(value: int, lowest: int, highest: int, name: str) -> int:
    """Zero stands for the lowest value."""
    if not min(lowest, 0) <= value <= highest:
        raise_value_error(name + " out of range")
    return max(value, lowest)


def _checked[T](given: T, function: str) -> struct_time:
    time = localtime() if given is None else as_struct_time(given, function)
    items = list(time)
    items[1] = _bounded(time.tm_mon, 1, 12, "month")
    items[2] = _bounded(time.tm_mday, 1, 31, "day of month")
    _bounded(time.tm_hour, 0, 23, "hour")
    _bounded(time.tm_min, 0, 59, "minute")
    _bounded(time.tm_sec, 0, 61, "seconds")
    if time.tm_wday < 0 and (time.tm_wday + 1) % 7 != 0:
        raise_value_error("day of week out of range")
    items[6] %= 7
    items[7] = _bounded(time.tm_yday, 1, 366, "day of year")
    checked = struct_time(items)
    checked.tm_zone = time.tm_zone
    checked.tm_gmtoff = time.tm_gmtoff
    return checked


def asctime[T](time: T = None, /) -> str:
    return _formatted("%c", _checked(time, "asctime"))


def ctime(seconds: float | None = None, /) -> str:
    return asctime(localtime(seconds))


def strftime[T](format: str, time: T = None, /) -> str:
    if "\0" in format:
        raise_value_error("embedded null character")
    return _formatted(format, _checked(time, "strftime"))


def _formatted(format: str, time: struct_time) -> str:
    result = StrBuilder()
    at = 0
    while (start := format.find("%", at)) >= 0:
        result.add(format[at:start])
        digits = _skip(format, start + 1, "-_0^")
        at = _skip(format, digits, "0123456789")
        width = int(format[digits:at] or "0")
        at += 2 if format.startswith(("E", "O"), at) else 1
        code = format[at - 1 : at]
        field = _field(code, time, format[start + 1 : digits], width)
        result.add(format[start:at].rjust(width) if field is None else field)
    result.add(format[at:])
    return result.finish()


def _skip(text: str, at: int, characters: str) -> int:
    while at < len(text) and text[at] in characters:
        at += 1
    return at


def _field(code: str, time: struct_time, flags: str, width: int) -> str | None:
    padding = flags.replace("^", "")[-1:]
    number = _number(code, time)
    if number is not None:
        value, digits = number
        padding = padding or ("_" if code in "ekls" else "0")
        if padding == "0":
            return str(value).zfill(max(width, digits))
        return str(value).rjust(width if padding == "-" else max(width, digits))
    text = _text(code, time)
    if text is None:
        return None
    if "^" in flags and code != "P":
        text = text.upper()
    return text.rjust(width, "0" if padding == "0" else " ")


def _days_in(year: int) -> int:
    return 366 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 365


def _iso_week(time: struct_time) -> tuple[int, int]:
    """A week belongs to the year that its Thursday is in."""
    year = time.tm_year
    thursday = time.tm_yday - 1 - time.tm_wday + 3
    if thursday < 0:
        year -= 1
        thursday += _days_in(year)
    elif thursday >= _days_in(year):
        thursday -= _days_in(year)
        year += 1
    return year, thursday // 7 + 1


def _number(code: str, time: struct_time) -> tuple[int, int] | None:
    """A numeric field, and its usual number of digits."""
    from_sunday = (time.tm_wday + 1) % 7
    match code:
        case "Y":
            return time.tm_year, 1
        case "y":
            return time.tm_year % 100, 2
        case "C":
            return time.tm_year // 100, 1
        case "m":
            return time.tm_mon, 2
        case "d" | "e":
            return time.tm_mday, 2
        case "j":
            return time.tm_yday, 3
        case "H" | "k":
            return time.tm_hour, 2
        case "I" | "l":
            return time.tm_hour % 12 or 12, 2
        case "M":
            return time.tm_min, 2
        case "S":
            return time.tm_sec, 2
        case "s":
            return int(mktime(time)), 1
        case "u":
            return time.tm_wday + 1, 1
        case "w":
            return from_sunday, 1
        case "U":
            return (time.tm_yday + 6 - from_sunday) // 7, 2
        case "W":
            return (time.tm_yday + 6 - time.tm_wday) // 7, 2
        case "G":
            return _iso_week(time)[0], 1
        case "g":
            return _iso_week(time)[0] % 100, 2
        case "V":
            return _iso_week(time)[1], 2
    return None


def _text(code: str, time: struct_time) -> str | None:
    match code:
        case "A":
            return DAYS[time.tm_wday]
        case "a":
            return DAYS[time.tm_wday][:3]
        case "B":
            return MONTHS[time.tm_mon - 1]
        case "b" | "h":
            return MONTHS[time.tm_mon - 1][:3]
        case "p":
            return "AM" if time.tm_hour < 12 else "PM"
        case "P":
            return "am" if time.tm_hour < 12 else "pm"
        case "Z":
            return time.tm_zone or ("" if time.tm_isdst < 0 else tzname[min(time.tm_isdst, 1)])
        case "z":
            offset = time.tm_gmtoff or 0
            hours, minutes = divmod(abs(offset) // 60, 60)
            return (
                "" if time.tm_isdst < 0 else f"{'-' if offset < 0 else '+'}{hours:02}{minutes:02}"
            )
        case "n":
            return "\n"
        case "t":
            return "\t"
        case "%":
            return "%"
    return _formatted(_SHORTHANDS[code], time) if code in _SHORTHANDS else None
