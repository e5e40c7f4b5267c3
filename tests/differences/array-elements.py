"""An element of an array is an ordinary number, and a declared shape is checked."""

import numpy as np
from postyp import Array, Float64, Shape, UInt8


def scaled(a: Array[UInt8], factor: int) -> Array[UInt8]:
    return a * factor


def first(v: Array[Float64, Shape[3]]) -> float:
    return v[0]


def doubled_first(tables: list[Array[Float64]]) -> None:
    try:
        print(tables[0][0] * 2.0)
    except TypeError as error:
        print(error)


values, small, factors = np.array([1.5, 0.0]), np.array([200], dtype=np.uint8), np.array([2])
print([values[0]], small[0] + len(values) * 50, scaled(small, factors[0]))
try:
    print(values[0] / values[1])
except ZeroDivisionError as error:
    print(error)
doubled_first([np.eye(2)])
print(first(values))
