"""The calendar. Day 1 is the first of January of the year 1, which is a Monday."""

from _builtins.checks import raise_overflow_error, raise_value_error
from _intrinsics import inline

MINYEAR = 1
MAXYEAR = 9999
LAST_DAY = 3652059
UNIX_DAY = 719163


@inline
def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def days_in_month(year: int, month: int) -> int:
    return 28 + is_leap(year) if month == 2 else 30 + (month + month // 8) % 2


def day_number(year: int, month: int, day: int) -> int:
    """Counting years from March puts the leap day last."""
    years = year - (month <= 2)
    in_year = (153 * ((month + 9) % 12) + 2) // 5 + day
    return 365 * years + years // 4 - years // 100 + years // 400 + in_year - 306


def split_day(number: int) -> tuple[int, int, int]:
    century, in_century = divmod(4 * (number + 305) + 3, 146097)
    year, in_year = divmod(in_century | 3, 1461)
    month, day = divmod(5 * (in_year // 4) + 2, 153)
    return 100 * century + year + (month >= 10), (month + 2) % 12 + 1, day // 5 + 1


def require_c_int(value: int) -> None:
    if not -0x80000000 <= value <= 0x7FFFFFFF:
        if not -0x7FFFFFFFFFFFFFFF - 1 <= value <= 0x7FFFFFFFFFFFFFFF:
            raise_overflow_error("Python int too large to convert to C long")
        side = "less than minimum" if value < 0 else "greater than maximum"
        raise_overflow_error("signed integer is " + side)


def check_date(year: int, month: int, day: int) -> None:
    if not (MINYEAR <= year <= MAXYEAR and 1 <= month <= 12 and 1 <= day <= 28):
        for part in (year, month, day):
            require_c_int(part)
        if not MINYEAR <= year <= MAXYEAR:
            raise_value_error(f"year {year} is out of range")
        if not 1 <= month <= 12:
            raise_value_error("month must be in 1..12")
        if not 1 <= day <= days_in_month(year, month):
            raise_value_error("day is out of range for month")


def first_iso_monday(year: int) -> int:
    fourth = day_number(year, 1, 4)
    return fourth - (fourth - 1) % 7


def day_of_iso(year: int, week: int, weekday: int) -> int:
    if not MINYEAR <= year <= MAXYEAR:
        raise_value_error(f"Year is out of range: {year}")
    monday = first_iso_monday(year) + 7 * (week - 1)
    if week < 1 or monday >= first_iso_monday(year + 1):
        raise_value_error(f"Invalid week: {week}")
    if not 1 <= weekday <= 7:
        raise_value_error(f"Invalid day: {weekday} (range is [1, 7])")
    return monday + weekday - 1
