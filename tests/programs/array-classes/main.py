# postc: slow
"""Arrays through virtual calls, protocols and containers, and NumPy's casts."""

from dataclasses import dataclass
from typing import Protocol
from collections import deque
from collections.abc import Callable, Iterable
import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from postyp import Array, Float64, Int64

V = Array[Float64]


class Model(Protocol):
    def predict(self, x: V) -> V: ...


class Base:
    def apply(self, x: V) -> V:
        return x


class Double(Base):
    def apply(self, x: V) -> V:
        return x * 2 + x[0]

    def predict(self, x: V) -> V:
        return -x


@dataclass
class Net:
    ws: list[V]

    def run(self, x: V) -> V:
        for w in self.ws:
            x = np.maximum(w @ x, 0)
        return x

    def grad(self, x: V) -> None:
        for i in range(len(self.ws)):
            self.ws[i] -= 0.1 * np.outer(self.ws[i] @ x, x)
            self.ws[i][0, :] *= 2.0


def swap_rows(a: V, i: int, j: int) -> None:
    a[[i, j]] = a[[j, i]]


def grid_fn(f: Callable[[V, V], V]) -> V:
    x = np.linspace(0, 1, 3)
    return f(x[:, None], x[None, :])


def add(a: V, b: V) -> V:
    return a + b


def mat_pow(m: Array[Int64], n: int) -> Array[Int64]:
    if n == 0:
        return np.eye(len(m), dtype=np.int64)
    half = mat_pow(m, n // 2)
    sq = half @ half % 1000
    return sq @ m % 1000 if n % 2 else sq


def tot(xs: Iterable[float]) -> float:
    return sum(xs)


def conv(x: ArrayLike) -> V:
    return np.asarray(x, dtype=np.float64)


def mk(n: int, dtype: DTypeLike) -> np.ndarray:
    return np.zeros(n, dtype=dtype)


def stats(a: V, axis: int | None = None) -> None:
    print(a.mean(axis=axis))


def pair(t: tuple[V, V]) -> float:
    return t[0][0, 0] + t[1][0]


def containers_and_dispatch() -> None:
    ms: list[Base] = [Base(), Double()]
    x = np.arange(3.0)
    for m in ms:
        print(m.apply(x), m.apply(x)[1])
    p: Model = Double()
    print(p.predict(x))
    n = Net([np.eye(3), np.ones((2, 3))])
    print(n.run(x), n.run(x).argmax())
    g = grid_fn(add)
    print(g, g[1, 2], g[1], g.T[0].tolist(), g.max(axis=1)[0], f"{g[2]}")
    print(
        mat_pow(np.array([[1, 1], [1, 0]]), 20)[0],
        mat_pow(np.array([[1, 1], [1, 0]]), 20)[0][1],
        tot(x),
    )
    stats(g)
    stats(np.eye(2), 0)
    print(pair((np.eye(2), x)))
    q: deque[V] = deque(maxlen=2)
    q.append(x)
    q.append(x + 1)
    print(np.array(q).mean(axis=0), q[0][1])
    frames = []
    for i in range(2):
        frames.append(x * i)
    print(
        np.stack(frames),
        frames[1][2],
        np.array([[i * j for j in range(2)] for i in range(2)], dtype=np.int8),
    )
    n.grad(x)
    print(n)
    wide = np.arange(70 * 9).reshape(70, 9)
    print((wide.T @ wide)[8])


def anything_like() -> None:
    print(conv([1, 2]), conv(3), mk(2, np.int8), mk(1, bool))


def everyday() -> None:
    x = np.arange(6)
    shape = (2, 3)
    print(
        x.reshape(shape),
        x.reshape(shape[0], -1),
        np.zeros((len(x), x.max())).shape,
        np.zeros(x[2]),
        np.arange(x[1], x[4]),
        np.full(2, x[1]),
    )
    print(
        x[x[1] : x[3]], x[-1:], x[10:], x[np.array([], dtype=int)], x[[]], x[x.argsort()[::-1][:2]]
    )
    print(
        x // -4,
        x % -4,
        -7 // (x + 1),
        x << 2,
        x & 1 == 1,
        np.power(x, 2),
        np.power(2.0, -x),
        x**0.5,
        x / 0,
        np.mod(x, 2.5),
    )
    print(
        np.min(x),
        np.amax(x, axis=0),
        np.mean([1, 2]),
        np.all(x >= 0),
        np.any([False]),
        np.cumsum([1, 2]),
        np.sort([3, 1]),
        np.dot([1, 2], [3, 4]),
    )
    y = x.astype(float)
    y **= 2
    y //= 3
    y %= 5
    x <<= 1
    x |= 1
    x //= 2
    print(
        x,
        y,
        np.float32(y[3]),
        np.int8(x[2]),
        np.uint8(y[2]),
        np.bool_(x[1]),
        np.complex64(y[2]),
        np.float16(0.1),
        np.complex128(1),
        np.int32(x),
        np.float32(y),
    )
    print(
        np.array([1, 2], dtype=np.complex64) ** 2,
        np.arange(3, dtype=np.float16) * 0.1,
        np.linspace(0, 1, 3, dtype=np.float32),
        np.arange(0, 1, 0.25, dtype=np.float32),
        np.eye(2, dtype=np.complex128),
        np.full(2, 1j),
        np.ones(2, dtype=bool) @ np.ones(2, dtype=bool),
    )
    print(
        np.isnan(y).any(),
        np.floor(x),
        np.exp(x[:2]).round(3),
        np.cbrt(8.0),
        np.log2(x + 1).astype(int),
        np.ldexp(y, 2),
        np.frexp(y)[1],
        np.modf(y / 2)[0],
        np.float_power(x, 2),
    )
    print(
        np.array(x, copy=True),
        np.copy(x),
        x.copy(order="F"),
        x.conj(),
        np.real(x),
        np.zeros(shape=(1, 2), dtype="float32"),
        np.clip(x, a_min=1, a_max=None),
        np.concatenate([[0], x]),
        np.concatenate(([0.5], x[:1])),
    )
    print(
        np.sum(x, 0),
        np.mean(a=x),
        np.argmax(x == 3),
        np.where(x > 1, 1, 0),
        np.where(x > 1, 1.0, -x),
        np.divide(y, x, out=np.zeros(6), where=x != 0),
        np.maximum.reduce([x, -x]),
    )
    print(
        np.linspace(0, 1, 3, retstep=True)[1],
        np.uint8(x[5] * 100),
        np.float64([1, 2]),
        np.int64(y),
        np.sort(np.array([1j, -1 + 0j])),
        np.divmod(x, 2),
        np.ravel(x)[0],
        np.isscalar(1.0),
    )


containers_and_dispatch()
anything_like()
everyday()
