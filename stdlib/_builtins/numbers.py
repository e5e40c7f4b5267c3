"""Imports only: the number types, the functions on them and the arithmetic hooks."""

# ruff: noqa: F401

from _builtins.arithmetic import (
    compare_int_float,
    convert_checked,
    floor_divide,
    modulo,
    power,
    shift_left,
    shift_right,
    true_divide,
)
from _builtins.complex import complex
from _builtins.float import SizedFloat, float
from _builtins.int import SizedInt, bool, int
from _builtins.number_functions import abs, bin, divmod, hex, oct, pow, round
from _runtime.numbers import float_to_half, half_to_float
