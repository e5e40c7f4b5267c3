# postc: slow
"""Functions that are given arrays of the wrong rank, and idioms of images and grids."""

import math
import numpy as np
from dataclasses import dataclass
from numpy.typing import NDArray
from postyp import Array, Int32

RULE = np.array([(30 >> i) & 1 for i in range(8)], dtype=np.uint8)


def step(row: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return RULE[np.roll(row, 1) * 4 + row * 2 + np.roll(row, -1)]


def flood(g: Array[Int32], at: tuple[int, int]) -> int:
    stack = [at]
    n = 0
    while stack:
        i, j = stack.pop()
        if not (0 <= i < g.shape[0] and 0 <= j < g.shape[1]) or g[i, j] != 0:
            continue
        g[i, j] = 1
        n += 1
        stack += [(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)]
    return n


def trace(m: NDArray[np.float64]) -> float:
    if m.ndim != 2 or m.shape[0] != m.shape[1]:
        raise ValueError(f"not square: {m.shape}")
    n, _ = m.shape
    return sum(m[i, i] for i in range(n))


def corner(m: NDArray[np.float64]) -> float:
    return m[0, 0]


def cols(m: NDArray[np.float64]) -> int:
    if len(m) > 2:
        _, width = m.shape
        return width
    return m.shape[1]


@dataclass
class Best:
    cost: float = math.inf
    where: NDArray[np.float64] | None = None


def search(pts: NDArray[np.float64]) -> Best:
    best = Best()
    prev = None
    for p in pts:
        c = float(p @ p)
        if prev is not None and np.array_equal(prev, p):
            continue
        if c < best.cost:
            best.cost, best.where = c, p.copy()
        prev = p
    return best


def argm(a: NDArray[np.float64]) -> tuple[int, int]:
    i, j = np.unravel_index(np.argmax(a), a.shape)
    return int(i), int(j)


def shape_of(a: NDArray[np.float64]) -> tuple[int, ...]:
    return a.shape


def hw(a: list[NDArray[np.float64]]) -> tuple[int, int]:
    h, w = a[0].shape
    return h, w


def main() -> int:
    row = np.zeros(9, dtype=np.uint8)
    row[4] = 1
    for _ in range(3):
        row = step(row)
        print("".join(" #"[c] for c in row))
    print(flood(np.zeros((3, 3), dtype=np.int32), (0, 0)), trace(np.eye(2)))
    try:
        trace(np.ones(2))
    except ValueError as e:
        print(e)
    try:
        corner(np.ones(2))
    except IndexError as e:
        print(e)
    try:
        cols(np.ones(2))
    except IndexError as e:
        print(e)
    try:
        cols(np.ones(3))
    except ValueError as e:
        print(e)
    b = search(np.array([[2.0, 1], [0, 1]]))
    assert b.where is not None
    print(
        b,
        b.where[1] if b.where is not None else 0,
        argm(np.eye(2)),
        shape_of(np.eye(2)),
        hw([np.eye(3)]),
    )
    img = np.zeros((2, 2, 3), dtype=np.uint8)
    img[0, 0] = (255, 10, 3)
    img[1, :, 1] = 7
    img[..., 2] += 1
    r, g, bl = img[0, 0]
    gray = img @ np.array([0.299, 0.587, 0.114])
    print(
        r,
        g,
        bl,
        gray.round(2),
        img.reshape(-1, 3).max(0),
        img.mean(axis=(0, 1)),
        img.transpose(2, 0, 1)[1],
        np.abs(img[0].astype(int) - img[1]).sum(),
    )
    d = {int(k): int(v) for k, v in zip(img[0, 0], img[1, 1])}
    s = set(img.ravel().tolist())
    a = np.arange(4.0)
    a[0], a[-1] = a[-1], a[0]
    a[1:3] = a[2], a[1]
    a[:] = 1
    z = a[0] = a[1] = 5.0
    w = np.zeros((2, 2))
    w[:] = [1, 2]
    w[0][:] += 3
    w.T[0] *= 2
    w[w > 4] /= 2
    w @= np.eye(2)
    print(
        d,
        sorted(s),
        a,
        z,
        w,
        -w[0],
        +w[1],
        (w > 1).astype(int),
        len(w.T),
        w[0, 0] == 4,
        0 < w[0, 0] < 9,
        np.zeros((2, 0)).sum(1),
        w.sum(axis=0)[0],
        w.any(),
        np.ones(1) == 1 and "y",
    )
    return 0


main()
