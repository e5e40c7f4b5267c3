"""*/ #error module ??/ \\ " %s %n \0 \r ''' \"\"\" \N{LINE SEPARATOR} é"""

from dataclasses import dataclass
from enum import Enum

from postpyc import vectorize
from postyp import Float64

TEXT = '*/ /* // ??/ ??) "\\" \\\n#error\n%s%n%%\0001\x7f\r\t$x @y \\22 \\0A {} \U0001f600'
DATA = b'"\\??/\0001\xff\n*/%n'


@dataclass
class FILE:
    """*/ } ; ??/"""

    int: float
    errno: float
    INT64_MAX: float
    größe: float


class struct(Enum):
    NULL = '"'
    void = "\\"


def printf(char: int, static: int = 2, size_t: int = 3, SIZE_MAX: int = 4) -> int:
    """*/ int broken; /* ??/"""
    goto = char + static
    return goto + size_t + SIZE_MAX


def malloc(unsigned: str = '"*/\\\n??/%s\0', offsetof: bytes = b"'\"\\\0") -> str:
    """Ends in a backslash \\"""
    return unsigned + TEXT + repr(offsetof + DATA)


def free(register: FILE, INT8_C: float, assert_: float, Py_None: float, args: float) -> float:
    """Holds \0 a NUL, and \ud800 half a pair."""
    return register.int + register.errno + register.INT64_MAX + INT8_C + assert_ + Py_None + args


def post_alloc(λ: int, result: int, NDEBUG: int) -> int:
    return λ + result + NDEBUG


def 関数(switch: int) -> int:
    if switch < 0:
        raise ValueError(TEXT)
    return switch


@vectorize
def sin(double: Float64, steps: Float64) -> Float64:
    """ "*/\\"""
    return double + steps
