import math
from dataclasses import dataclass

from postpyc import guvectorize, vectorize
from postyp import Array, Complex64, Float16, Float32, Float64, Int8, Int32, Shape, UInt64


@dataclass
class Tally:
    label: str
    total: float


def floor_divide(a: int, b: int) -> int:
    return a // b


def cube(n: int) -> int:
    return n * n * n % 1000


def triangle(n: int) -> int:
    total = 0
    for i in range(n):
        total += i
    return total


def narrow(a: Int8, b: Int32) -> Int32:
    return (b * b) // 7 + a


def rotate(x: UInt64, by: UInt64) -> UInt64:
    by &= 31
    return (x << by) ^ (x >> by)


def ratio(x: float, y: float = 2.0) -> float:
    return x / y


def wave(x: float) -> float:
    return math.exp(-x * x) * math.sin(x)


def blend(a: Float32, b: Float32) -> Float32:
    return a * b + a


def halve(x: Float16) -> Float16:
    return x * 0.5


def conjugate(z: complex, w: Complex64) -> tuple[complex, bool]:
    return z.conjugate(), w.real > 0


def shout(text: str, data: bytes) -> str:
    print(len(data))
    return text.upper() + data.hex()


def count(tally: Tally, amount: float) -> None:
    tally.total += amount
    tally.label += "!"


def trace(a: Array[Float64]) -> float:
    total = 0.0
    for i in range(min(a.shape[0], a.shape[1])):
        total += a[i, i]
    return total


def scale(a: Array[Float64, Shape[3]], factor: float) -> None:
    for i in range(3):
        a[i] *= factor


@vectorize
def clamp(x: Float64, low: Float64) -> Float64:
    return low if x < low else x


@guvectorize([], "(n),(n)->()")
def dot(a: Array[Float64], b: Array[Float64], out: Array[Float64]) -> None:
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    out[0] = total
