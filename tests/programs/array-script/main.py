# postc: slow
"""Arrays as a script uses them: at the top level, in classes and among other types."""

import math
import statistics
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Final, TypeAlias
import numpy as np
from numpy import arange, float32, zeros
from numpy.typing import NDArray
import postyp
from postyp import Array, Complex128, Float64, Int32, Int64, Shape, UInt32, f64

Mat: TypeAlias = Array[f64, Shape[None, None]]
type Vec = NDArray[np.float64]
N: Final = 4


class Axis(IntEnum):
    X = 0
    Y = 1


def origin() -> Vec:
    return np.zeros(2)


@dataclass(frozen=True)
class Body:
    mass: float
    pos: Vec = field(default_factory=origin)


class Kalman:
    P: Mat

    def __init__(self, n: int) -> None:
        self.x: Vec = np.zeros(n)
        self.P = np.eye(n)
        self.log: list[Vec] = []

    @property
    def spread(self) -> Vec:
        return np.sqrt(np.diag(self.P))

    def update(self, z: float, H: Vec) -> None:
        S = H @ self.P @ H + 0.1
        K = self.P @ H / S
        self.x += K * (z - H @ self.x)
        self.P = (np.eye(len(K)) - np.outer(K, H)) @ self.P
        self.log.append(self.x.copy())


def laplace(n: int) -> Mat:
    return 2 * np.eye(n) - np.eye(n, k=1) - np.eye(n, k=-1)


def cg(A: Vec, b: Vec) -> tuple[Vec, int]:
    x = np.zeros_like(b)
    r = b - A @ x
    p = r.copy()
    rs = r @ r
    for it in range(1, 50):
        Ap = A.dot(p)
        alpha = rs / (p @ Ap)
        x, r = x + alpha * p, r - alpha * Ap
        new = float(r @ r)
        if math.sqrt(new) < 1e-10:
            return x, it
        p = r + (new / rs) * p
        rs = new
    return x, -1


def hashes(keys: Array[UInt32]) -> Array[UInt32]:
    h = keys * np.uint32(2654435761)
    h ^= h >> 15
    h *= 0x85EBCA6B
    return h & 0xFFFF


def det3(m: Array[Float64, Shape[3, 3]]) -> Float64:
    return m[0][0] * (m[1, 1] * m[2, 2] - m[1, 2] * m[2, 1])


def mandel(w: int) -> Array[Int32]:
    c = np.linspace(-2, 1, w)[None, :] + 1j * np.linspace(-1, 1, 3)[:, None]
    z: Array[Complex128] = np.zeros_like(c)
    n = np.zeros(c.shape, dtype=np.int32)
    for _ in range(10):
        alive = np.abs(z) <= 2
        z[alive] = z[alive] ** 2 + c[alive]
        n += alive
    return n


def maybe(k: int) -> Vec | None:
    return np.ones(k) if k else None


def generic[T](items: list[T]) -> T:
    return items[-1]


def lcs(a: str, b: str) -> int:
    t: postyp.Array[Int64] = zeros((len(a) + 1, len(b) + 1), dtype=int)
    for i, x in enumerate(a, 1):
        for j, y in enumerate(b, 1):
            t[i][j] = t[i - 1][j - 1] + 1 if x == y else max(t[i - 1][j], t[i][j - 1])
    return t[-1][-1]


def closure(a: Vec) -> float:
    def at(i: int) -> float:
        return a[i] * 2

    def scaled(v: Vec) -> Vec:
        return v * a[0]

    return sum(at(i) for i in range(len(a))) + sum(a[i] for i in range(2)) + scaled(a)[1]


A = laplace(N)
x, its = cg(A, np.ones(N))
print(x, its, A[1], det3(A[:3, :3]), hashes(arange(4, dtype=np.uint32)))


def row_of(i: int) -> Vec:
    return A[i]


print(row_of(2), x[Axis.Y], A.sum(axis=Axis.X))
k = Kalman(2)
for z in (1.0, 2.0):
    k.update(z, np.array([1.0, z]))
print(k.x.round(4), k.spread.round(4), np.vstack(k.log).round(4), np.mean(k.log, axis=0).round(4))
bodies = [Body(1.0), Body(2.0, np.array([3.0, 4.0]))]
centre = sum(b.mass * b.pos for b in bodies) / sum(b.mass for b in bodies)
print(centre, centre[0], bodies, mandel(6), lcs("ABCBDAB", "BDCABA"), closure(x))
total = 0
for b in bodies:
    total += b.pos
print(total, total.max(), total[1], len(total))
v = maybe(2)
if v is not None:
    v[0] = 3
    print(
        v, v[0], generic([v, v]), maybe(0), statistics.mean(v.tolist()), math.fsum(v), sorted(v)[0]
    )
grid = np.zeros((3, 3), dtype=bool)
grid[1, 1] = True
grid[0] |= grid[1]
seen = {(int(i), int(j)) for i, j in np.argwhere(grid)}
print(
    sorted(seen), grid.sum(), not grid[0, 0], int(grid[1, 1]) + 1, any(grid[0]), all(grid.ravel())
)
f = np.arange(4, dtype=float32) / 3
f[0] = 0.1
f[1] *= 2.5
f[2] = f[1] + f[3]
print(f, f[1], f"{f[1]:.3f}", float(f[1]), f.sum(), f.dot(f), f.astype(np.float64) * f[1])
big = np.array([1, 2], dtype=np.uint64)
big *= np.uint64(6364136223846793005)
big += 1442695040888963407
print(
    big, big >> 33, big[1], big.tolist(), (big % 10).astype(int), np.arange(5)[big % np.uint64(5)]
)
u8 = np.array([250, 3], dtype=np.uint8)
u8[0] += 10
u8[1] = 255 - u8[1]
u8[0] = min(255, int(u8[0]) * 100)
print(
    u8,
    bytes(u8.tolist()),
    u8.tobytes().hex(),
    chr(u8[1] - 187),
    u8[0] > u8[1],
    -x[0],
    x[np.argmax(x)],
    bytes(u8),
)
d = {"a": x}
d["a"] = d["a"] * 2
d["a"][0] += 1
d["a"] -= 1
lo, hi = x[:2]
a, b2, *rest = x
print(
    d,
    lo,
    hi,
    rest[0],
    ", ".join(f"{q:.1f}" for q in x),
    np.array([x.min(), x.max()]),
    x[::-1].cumsum()[::-1],
)
print(
    np.zeros(3, np.int8).shape,
    np.sum([x, x], axis=0),
    np.sum(x > 2.5),
    np.abs(x - 2).argsort(kind="stable"),
)
print(np.sqrt([1, 4]), np.maximum(0, x - 2.5), 1 - x, 2**x, x @ A @ x, np.pi, np.float32(1) / 3)
