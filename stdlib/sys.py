"""The command line, the standard streams and facts about the platform."""

# ruff: noqa: F401

from typing import NamedTuple, NoReturn

from _builtins.big_ints import LEAST_DIGIT_LIMIT
from _builtins.checks import raise_value_error
from _builtins.handling import __excepthook__, excepthook
from _builtins.opening import (
    __stderr__,
    __stdin__,
    __stdout__,
    in_both_tiers,
    stderr,
    stdin,
    stdout,
)
from _builtins.plain_errors import raise_plain
from _builtins.tracebacks import TracebackType
from _intrinsics import Auto, errors_are_plain, exact_ints, named, same_type
from _runtime.exceptions import current_handled
from _runtime.integers import most_digits, set_most_digits
from _runtime.io import argument, argument_count
from _runtime.numbers import is_big_endian
from _system import PLATFORM


def _arguments() -> list[str]:
    if argument_count() == 0:
        return [""]
    return [argument(index) for index in range(argument_count())]


@named("sys.version_info")
class _VersionInfo(NamedTuple):
    major: int
    minor: int
    micro: int
    releaselevel: str
    serial: int


@named("sys.float_info")
class _FloatInfo(NamedTuple):
    max: float
    max_exp: int
    max_10_exp: int
    min: float
    min_exp: int
    min_10_exp: int
    dig: int
    mant_dig: int
    epsilon: float
    radix: int
    rounds: int


class _Recursion:
    limit: int

    def __init__(self) -> None:
        self.limit = 1000


_RECURSION = _Recursion()

argv = in_both_tiers(_arguments())
byteorder = "big" if is_big_endian() else "little"
platform = PLATFORM
maxsize = 0x7FFFFFFFFFFFFFFF
maxunicode = 0x10FFFF
version = "3.12.0 (postc) [postc]"
version_info = _VersionInfo(3, 12, 0, "final", 0)
hexversion = 0x030C00F0
float_repr_style = "short"
float_info = _FloatInfo(
    max=1.7976931348623157e308,
    max_exp=1024,
    max_10_exp=308,
    min=2.2250738585072014e-308,
    min_exp=-1021,
    min_10_exp=-307,
    dig=15,
    mant_dig=53,
    epsilon=2.220446049250313e-16,
    radix=2,
    rounds=1,
)


def exit[T](status: T = None, /) -> NoReturn:
    if status is None:
        _exit_quietly(None)
    elif same_type(status, int):
        _exit_quietly(status)
    else:
        raise SystemExit(status)


def _exit_quietly[T](status: T) -> NoReturn:
    if errors_are_plain():
        raise_plain("", 0 if status is None else status)
    if status is None:
        raise SystemExit()
    else:
        raise SystemExit(status)


def exception() -> BaseException | None:
    return current_handled()


def exc_info() -> Auto:
    error = current_handled()
    if error is None:
        return None, None, None
    return type(error), error, TracebackType(error)


def getswitchinterval() -> float:
    return 0.005


def getrecursionlimit() -> int:
    return _RECURSION.limit


def setrecursionlimit(limit: int, /) -> None:
    """Only recorded: it is the size of the stack that limits recursion."""
    if limit < 1:
        raise_value_error("recursion limit must be greater or equal than 1")
    _RECURSION.limit = limit


def get_int_max_str_digits() -> int:
    return most_digits() if exact_ints() else 4300


def set_int_max_str_digits(maxdigits: int) -> None:
    if maxdigits != 0 and maxdigits < LEAST_DIGIT_LIMIT:
        raise_value_error(f"maxdigits must be 0 or larger than {LEAST_DIGIT_LIMIT}")
    if maxdigits > 0x7FFFFFFF:
        raise OverflowError("Python int too large to convert to C int")
    if exact_ints():
        set_most_digits(maxdigits)


def getdefaultencoding() -> str:
    return "utf-8"


def getfilesystemencoding() -> str:
    return "utf-8"


def intern(text: str, /) -> str:
    return text
