from dataclasses import dataclass

import numpy as np
from postpyc import guvectorize, vectorize
from postyp import Array, Complex64, COrder, Float16, Float64, Int32, Int64, Shape


@dataclass
class Filter:
    taps: Array[Float64, Shape[None]]
    gain: float


def total(a: Array[Float64]) -> float:
    found = 0.0
    for i in range(len(a)):
        found += a[i]
    return found


def trace(m: Array[Float64, Shape[2, 2], COrder]) -> float:
    return m[0][0] + m[-1, -1]


def double(m: Array[Int32, Shape[None, None]]) -> Array[Int32]:
    m[0, 0] += 1
    return (m * 2).T


def respond(own: Filter) -> float:
    own.gain *= 2.0
    return float(np.dot(own.taps, own.taps)) * own.gain


def halve(x: Float16, z: Complex64) -> Float16:
    return x * np.float16(z.imag)


@vectorize
def quotient(a: Int64, b: Int64) -> Int64:
    return a // b


@guvectorize("(m,k),(k),()->(m),()")
def apply(
    m: Array[Float64], x: Array[Float64], bias: Float64, y: Array[Float64], n: Array[Int64]
) -> None:
    for i in range(len(y)):
        y[i] = bias
        for j in range(len(x)):
            y[i] += m[i][j] * x[j]
    n[0] = len(m[0])
