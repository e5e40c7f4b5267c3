"""Kernels with each shape of control flow that lanes must get right."""

import math

import numpy as np
from postpyc import guvectorize, vectorize
from postyp import Array, Float32, Float64, Int32

LIMIT = 4.0
TABLE = [1.5, -2.0, 0.25]


def _cubic(x: float) -> float:
    return ((0.5 * x - 1.25) * x + 3.0) * x / (1.0 + x * x) - (x * 0.125 + 7.0) * (x - 2.0) / 3.0


def _bell(x: float) -> float:
    return (1.0 + x) / (2.0 + x * x) * math.exp(-x * x / 8.0) + (x * 0.5 - 1.0) * (x + 3.0) * (
        x - 4.0
    )


@vectorize
def branches(x: Float64, y: Float64) -> Float64:
    if x < 0.0:
        return 2.0 - _cubic(-x) if y > x else _cubic(y) * _cubic(x + 1.0)
    if x > LIMIT and y != 0.0:
        return math.sqrt(x - LIMIT) / y
    return _cubic(x) + math.floor(y)


@vectorize
def crossed(x: Float64, y: Float64) -> Float64:
    if x < y:
        return math.sin(_bell(x)) + y
    if y < -3.0:
        return math.log(-y) * math.log(1.0 + x * x)
    return _bell(math.sin(y)) - x


@vectorize
def escape(x: Float64, y: Float64) -> int:
    a, b = 0.0, 0.0
    for turn in range(60):
        a, b = a * a - b * b + x / 4, 2.0 * a * b + y / 4
        if a * a + b * b > LIMIT:
            return turn
    return -1


@vectorize
def nested(x: Float64, y: Float64) -> Float64:
    total, a, b = 0.0, x, y
    while a < 6.0:
        inner = b
        while inner < a:
            inner += 1.5
            if inner > 5.0:
                break
            if inner < -2.0:
                continue
            total += inner * a
        a, b = a + 1.0, total * 0.01
    while total > 10.0 and a < 12.0:
        total, a = a, total / 3.0 + a
    return total + a * y


@vectorize
def counted(x: Float64, y: Float64) -> Float64:
    total = 0.0
    for k in range(12):
        total = total * x / 7.0 + (y if k % 2 else x) / (k + 1)
    return total


@vectorize
def recursive(x: Float64, y: Float64) -> Float64:
    if x < -5.0:
        return recursive(-x, y) + TABLE[int(-x) % 3]
    while x < 3.0:
        y -= math.log(x * x + 1.0)
        x += 1.0
    return _cubic(x) + y


@vectorize
def collatz(n: int) -> int:
    steps = 0
    while n > 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


@vectorize
def narrow(x: Float32, n: Int32) -> Float32:
    y: Float32 = x * x if n % 3 == 0 else x + x
    if n > 5 and n // 4 != 3:
        y = y * y - x if x > 1.0 else y - x * 2.0
    return -y if n < 0 else y


@vectorize
def rounded(x: Float64, which: int) -> Float64:
    near = np.rint(x) if which == 0 else np.trunc(x) if which == 1 else _cubic(0.5 * which)
    return np.floor(x) if which == 2 else np.ceil(x) if which == 3 else near


@vectorize
def inside(x: Float64, y: Float64) -> bool:
    return _cubic(x) < y and (x > 0.0 or _cubic(y) > 2.0)


@vectorize
def turned(z: complex, x: Float64) -> complex:
    return z * z * z + x if x > 0.0 else z.conjugate() * (z + x)


@vectorize(target="parallel")
def refusing(x: Float64) -> Float64:
    if x > 100.0:
        raise ValueError(f"{x} is too large")
    return _bell(x) + math.log(x) if x > -9.0 else 0.0


@vectorize(target="parallel", identity=0)
def gather(x: Float64, y: Float64) -> Float64:
    return _cubic(y) * 0.001 + x * 0.5


@guvectorize([], "(n)->()", target="parallel")
def norm(a: Array[Float64], out: Array[Float64]) -> None:
    total = 0.0
    for x in a:
        total += x * x
    out[0] = math.sqrt(total)


@vectorize
def exp(x: Float64) -> Float64:
    return math.exp(x)


@vectorize
def exp2(x: Float64) -> Float64:
    return math.exp2(x)


@vectorize
def expm1(x: Float64) -> Float64:
    return math.expm1(x)


@vectorize
def log(x: Float64) -> Float64:
    return math.log(x)


@vectorize
def log2(x: Float64) -> Float64:
    return math.log2(x)


@vectorize
def log10(x: Float64) -> Float64:
    return math.log10(x)


@vectorize
def log1p(x: Float64) -> Float64:
    return math.log1p(x)


@vectorize
def sin(x: Float64) -> Float64:
    return math.sin(x)


@vectorize
def cos(x: Float64) -> Float64:
    return math.cos(x)


@vectorize
def tan(x: Float64) -> Float64:
    return math.tan(x)


@vectorize
def sinh(x: Float64) -> Float64:
    return math.sinh(x)


@vectorize
def cosh(x: Float64) -> Float64:
    return math.cosh(x)


@vectorize
def tanh(x: Float64) -> Float64:
    return math.tanh(x)


@vectorize
def power(x: Float64, y: Float64) -> Float64:
    return math.pow(x, y)
