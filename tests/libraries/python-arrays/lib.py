import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from postyp import Array, Bool, Complex64, Float16, Float64, Int64, Shape, UInt8

_table = np.arange(4.0)


@dataclass
class Fit:
    weights: NDArray[np.float64]
    error: float


def total(a: Array[Float64]) -> float:
    found = 0.0
    for i in range(len(a)):
        found += a[i]
    return found


def clear(a: Array[UInt8]) -> None:
    a[0] = 0


def same(a: Array[Float64]) -> Array[Float64]:
    return a


def corner(m: Array[Int64, Shape[None, None]]) -> Array[Int64]:
    return m[:0:-1, 1:].T


def every_kind(flags: Array[Bool], halves: Array[Float16], z: Array[Complex64]) -> Array[Complex64]:
    return z[flags] * halves[0]


def fit(rows: list[NDArray[np.float64]], start: NDArray[np.float64] | None = None) -> Fit:
    weights = np.zeros(2) if start is None else start
    for row in rows:
        weights += row
    return Fit(weights, float(weights.sum()))


def table() -> Array[Float64]:
    return _table


def wait_for(flags: Array[Int64]) -> None:
    """Ends only if another thread runs meanwhile."""
    flags[0] = 1
    while flags[1] == 0:
        time.sleep(0.001)
