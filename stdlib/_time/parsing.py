"""`strptime`, in the C locale. A format becomes a regular expression."""

from __future__ import annotations

from _builtins.checks import raise_value_error
from _datetime.gregorian import check_date, day_number, day_of_iso, split_day
from _re.pattern import Pattern
from _re.program import program_for
from _time.calendar import daylight, struct_time, tzname
from _time.formatting import DAYS, MONTHS

_IGNORE_CASE = 2
_UP_TO_12 = "1[0-2]|0?[1-9]"
_UP_TO_53 = r"5[0-3]|[0-4]?\d"
_FORMS = {
    "d": r"3[01]|[12]\d|[0 ]?[1-9]",
    "f": "[0-9]{1,6}",
    "H": r"2[0-3]|[01]?\d",
    "I": _UP_TO_12,
    "m": _UP_TO_12,
    "j": r"36[0-6]|3[0-5]\d|[12]\d\d|0[1-9]\d|00[1-9]|[1-9]\d|0?[1-9]",
    "M": r"[0-5]?\d",
    "S": r"6[01]|[0-5]?\d",
    "U": _UP_TO_53,
    "W": _UP_TO_53,
    "V": r"5[0-3]|0[1-9]|[1-4]?\d",
    "w": "[0-6]",
    "u": "[1-7]",
    "y": r"\d\d",
    "Y": r"\d{4}",
    "G": r"\d{4}",
    "z": r"[+-]\d\d:?[0-5]\d(?::?[0-5]\d(?:\.\d{1,6})?)?|(?-i:Z)",
    "p": "am|pm",
}
_SHORTHANDS = {"c": "%a %b %d %H:%M:%S %Y", "x": "%m/%d/%y", "X": "%H:%M:%S"}
_EXPRESSIONS = dict[str, Pattern[str, None, None]]()


def _names(code: str) -> list[str]:
    if code == "Z":
        return ["utc", "gmt", *[name.lower() for name in tzname[: 1 + daylight]]]
    return [
        name.lower()[: 3 if code.islower() else 9] for name in (DAYS if code in "aA" else MONTHS)
    ]


def _literal(text: str) -> str:
    return "".join([letter if letter.isalnum() else "\\" + letter for letter in text])


def _expression(format: str, whole: str) -> str:
    out, at = "", 0
    while at < len(format):
        letter = format[at]
        at += 1
        if letter != "%":
            is_space = letter.isspace()
            out += _literal(letter) if not is_space else "" if out.endswith(r"\s+") else r"\s+"
            continue
        if at == len(format):
            raise_value_error(f"stray % in format '{whole}'")
        code = format[at]
        at += 1
        if code in _FORMS:
            out += f"(?P<{code}>{_FORMS[code]})"
        elif code in "aAbBZ":
            names = sorted(_names(code), key=len, reverse=True)
            out += f"(?P<{code}>{'|'.join([_literal(name) for name in names])})"
        elif code in _SHORTHANDS or code == "%":
            out += "%" if code == "%" else _expression(_SHORTHANDS[code], whole)
        else:
            shown = "%" if code.isspace() or code in ".^$*+?(){}[]|\\" else code
            raise_value_error(f"'{shown}' is a bad directive in format '{whole}'")
    return out


def _parts(text: str, format: str) -> dict[str, str]:
    pattern = _EXPRESSIONS.get(format)
    if pattern is None:
        if len(_EXPRESSIONS) > 64:
            _EXPRESSIONS.clear()
        source = _expression(format, format)
        pattern = _EXPRESSIONS[format] = Pattern[str, None, None](
            source, program_for(source, _IGNORE_CASE)
        )
    match = pattern.match(text)
    if match is None:
        raise_value_error(f"time data {text!r} does not match format {format!r}")
    if match.end() != len(text):
        raise_value_error("unconverted data remains: " + text[match.end() :])
    return match.groupdict("")


def _offset(text: str) -> int:
    """In microseconds."""
    if text == "Z":
        return 0
    clock, _, fraction = text[1:].partition(".")
    digits = clock.replace(":", "")
    if clock[2] == ":" and len(clock) == 7:
        raise_value_error(f"Inconsistent use of : in {text}")
    seconds = (
        int(digits[:2]) * 3600
        + int(digits[2:4]) * 60
        + int((digits if clock[2] == ":" else clock)[4:6] or "0")
    )
    micros = seconds * 1_000_000 + int(fraction.ljust(6, "0"))
    return -micros if text[0] == "-" else micros


class _Reading:
    """A later directive replaces an earlier one for the same thing. -1 is for what is not given."""

    numbers: dict[str, int]
    year: int
    weekday: int
    week_start: str

    def __init__(self, parts: dict[str, str]) -> None:
        self.numbers = {}
        self.year = self.weekday = -1
        self.week_start = ""
        for code, text in parts.items():
            number = (
                _names(code).index(text.lower())
                if code in "aAbB"
                else 0
                if code in "pzZ"
                else int(text)
            )
            self.numbers[code] = number
            if code in "yY":
                self.year = number if code == "Y" else number + (2000 if number <= 68 else 1900)
            elif code in "aAwu":
                self.weekday = number if code in "aA" else (number - 1) % 7
            elif code in "bB":
                self.numbers["m"] = number + 1
            elif code == "I":
                self.numbers["H"] = number % 12 + 12 * (parts.get("p", "").lower() == "pm")
            elif code in "UW":
                self.week_start = code

    def check_weeks(self) -> None:
        has_iso_year, has_iso_week = "G" in self.numbers, "V" in self.numbers
        weekday = "a weekday directive ('%A', '%a', '%w', or '%u')."
        if self.year < 0 and has_iso_year:
            if not has_iso_week or self.weekday < 0:
                raise_value_error(
                    "ISO year directive '%G' must be used with the ISO week directive '%V' "
                    f"and {weekday}"
                )
            if "j" in self.numbers:
                raise_value_error(
                    "Day of the year directive '%j' is not compatible with ISO year "
                    "directive '%G'. Use '%Y' instead."
                )
        elif has_iso_week and not self.week_start:
            if self.weekday < 0:
                raise_value_error(
                    "ISO week directive '%V' must be used with the ISO year directive '%G' "
                    f"and {weekday}"
                )
            raise_value_error(
                "ISO week directive '%V' is incompatible with the year directive '%Y'. "
                "Use the ISO year '%G' instead."
            )

    def day(self, year: int) -> int:
        numbers = self.numbers
        if "j" in numbers:
            check_date(year, 1, 1)
            return day_number(year, 1, numbers["j"])
        if self.weekday >= 0 and self.week_start:
            check_date(year, 1, 1)
            shift, week, first = (
                int(self.week_start == "U"),
                numbers[self.week_start],
                day_number(year, 1, 1),
            )
            into_week = (first - 1 + shift) % 7
            start = first - into_week if week == 0 else first + -into_week % 7 + 7 * (week - 1)
            return start + (self.weekday + shift) % 7
        if self.weekday >= 0 and "G" in numbers and "V" in numbers:
            return day_of_iso(numbers["G"], numbers["V"], self.weekday + 1)
        check_date(year, numbers.get("m", 1), numbers.get("d", 1))
        return day_number(year, numbers.get("m", 1), numbers.get("d", 1))


def parse_moment(text: str, format: str) -> tuple[struct_time, int, int | None]:
    """The fields, the microseconds, and the offset in microseconds."""
    parts = _parts(text, format)
    offset = _offset(parts["z"]) if "z" in parts else None
    reading = _Reading(parts)
    reading.check_weeks()
    numbers = reading.numbers
    # With no year, the 29th of February is reckoned in a leap year and then said to be in 1900.
    borrows_year = reading.year < 0 and (numbers.get("m"), numbers.get("d")) == (2, 29)
    given_year = 1904 if borrows_year else 1900 if reading.year < 0 else reading.year
    number = reading.day(given_year)
    year, month, day = split_day(number)
    check_date(year, month, day)
    is_counted_on = "j" in numbers or bool(reading.week_start) and year > given_year
    in_year = number - day_number(given_year if is_counted_on else year, 1, 0)
    zone, saving = parts.get("Z"), -1
    if zone is not None and (
        tzname[0] != tzname[1] or not daylight or zone.lower() in ("utc", "gmt")
    ):
        saving = int(_names("Z").index(zone.lower()) == 3)
    clock = [numbers.get(code, 0) for code in "HMS"]
    weekday = reading.weekday if reading.weekday >= 0 else (number - 1) % 7
    fields = struct_time(
        [1900 if borrows_year else year, month, day, *clock, weekday, in_year, saving]
    )
    fields.tm_zone = zone
    fields.tm_gmtoff = (
        None if offset is None else abs(offset) // 1_000_000 * (-1 if offset < 0 else 1)
    )
    return fields, int(parts.get("f", "").ljust(6, "0")), offset


def strptime(string: str, format: str = "%a %b %d %H:%M:%S %Y", /) -> struct_time:
    return parse_moment(string, format)[0]
