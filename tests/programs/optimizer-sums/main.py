"""Sums that are computed ahead for later turns, with each thing that can spoil one."""

import math
import sys

import numpy as np
from postyp import Array, Float32, Float64


class Weights:
    def __init__(self, size: int) -> None:
        self.size = size
        self.scale = 0.5


def filled(rows: int, columns: int) -> Array[Float64]:
    made = np.zeros((rows, columns))
    for i in range(rows):
        for j in range(columns):
            made[i, j] = ((i * 37 + j * j * 11) % 101 - 50) / 307
    return made


def digest(a: Array[Float64]) -> float:
    total = 0.0
    for i in range(a.shape[0]):
        for j in range(a.shape[1]):
            total = total * 0.999 + float(a[i, j])
    return total


def product(a: Array[Float64], b: Array[Float64], out: Array[Float64], shift: int) -> None:
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            total = 0.0
            for k in range(a.shape[1]):
                total += a[i, k] * b[k + shift, j + shift]
            out[i, j] = total


def products() -> None:
    for columns in (7, 8, 9, 17, 24):
        for shift in (0, 1, -1):
            a, b, out = filled(3, 20), filled(21, 24), filled(3, columns)
            for other in (b, b[::-1, ::-1], filled(24, 21).T, b[:, ::2]):
                try:
                    product(a, other, out, shift)
                except IndexError as error:
                    print(error)
                print(columns, shift, digest(out))


def overlapping() -> None:
    for first in (0, 1, 7, 8, 9, 19, 20):
        a, b = filled(20, 40), filled(22, 20)
        product(a[:, :20], b, a[:, first : first + 20], 0)
        product(a[:2, :20], b, b[first : first + 2, ::-1], 0)
        print(first, digest(a), digest(b))


def convolve(xs: list[float], out: list[float], taps: int, lag: int) -> None:
    for i in range(30):
        total, largest, count = 0.0, 0.0, 0
        for k in range(taps):
            total += xs[i + k] / (k + 1)
            largest += xs[k] * i
            count += i * k
        out[i + lag] = total + largest * 1e-3 + count * 1e-6


def by_turn(xs: list[float], weights: Weights) -> list[float]:
    """A value that the path to the sum decides, and fields that a later statement changes."""
    out: list[float] = []
    for i in range(40, 0, -1):
        factor = 2.0 if i % 11 > 1 else 3.0
        total = 0.0
        for k in range(weights.size):
            total += xs[k] * factor * weights.scale + i
        if i % 13 == 0:
            weights.scale += 1.0
            weights.size += 1
        out.append(total)
    return out


def changed_before(xs: list[float], weights: Weights) -> float:
    result = 0.0
    for i in range(40):
        scale = weights.scale
        if i % 9 == 0:
            weights.scale += 1.0
        total = 0.0
        for k in range(20):
            total += xs[k + i] * scale
        result = result * 0.5 + total
    return result


def failing(xs: list[float], pole: int) -> None:
    out = [0.0] * 30
    try:
        for i in range(30):
            total = 0.0
            for k, x in enumerate(xs):
                total += x / (i * 100 + k - pole) + math.sqrt(i + 1.0)
            out[i] = total
    except ZeroDivisionError as error:
        print(error)
    print(out)


def narrow(a: Array[Float32], out: Array[Float32]) -> None:
    for j in range(a.shape[1]):
        total = a[0, j]
        for k in range(1, a.shape[0]):
            total += a[k, j]
        out[j] = total


def periodic(a: Array[Float64], start: int, stop: int, step: int) -> None:
    """An index that is negative in some turns."""
    try:
        for i in range(start, stop):
            a[0, i] = a[0, i - 1] + a[1, stop - i * step]
    except IndexError as error:
        print(error)
    print(digest(a))


def main() -> int:
    products()
    overlapping()
    xs = [math.fmod(i * 0.37, 1.0) for i in range(70 + len(sys.argv))]
    for taps in (15, 16, 33):
        for lag in (0, 1, 8, 15, 16, 22, 23, 40):
            own, other = xs.copy(), xs.copy()
            convolve(own, own, taps, lag)
            convolve(xs, other, taps, lag)
            print(sum(own), sum(other))
    print(by_turn(xs, Weights(20)), changed_before(xs, Weights(0)))
    for pole in (-1, 0, 305, 770, 800, 2950):
        failing(xs, pole)
    out = np.zeros(19, np.float32)
    narrow(filled(20, 19).astype(np.float32), out)
    print(out.tolist())
    for start, stop, step in [(0, 12, 1), (1, 12, 1), (-9, 3, 1), (1, 12, 2), (1, 19, 3), (9, 21, 0)]:
        periodic(filled(2, 20), start, stop, step)
    return 0


if __name__ == "__main__":
    sys.exit(main())
