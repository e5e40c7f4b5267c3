"""What `compiled_cmath.py`, a link to the compiled library's `cmath`, takes from that library."""

from __future__ import annotations

import _postc_libm as libm
from _postc_math import isfinite as is_finite  # noqa: F401
from _postc_math import isinf as is_infinite  # noqa: F401

raw_abs, raw_divide, raw_sqrt = abs, libm.divide, libm.sqrt


def native_numerics() -> bool:
    return False


def not_a_number() -> float:
    return float("nan")


def raise_value_error(message: str) -> None:
    raise ValueError(message)
