"""A declared shape is checked."""

import numpy as np
from postyp import Array, Float64, Shape


def first(v: Array[Float64, Shape[3]]) -> float:
    return v[0]


def doubled_first(tables: list[Array[Float64]]) -> None:
    try:
        print(tables[0][0] * 2.0)
    except TypeError as error:
        print(error)


values = np.array([1.5, 0.0])
doubled_first([np.eye(2)])
print(first(values))
