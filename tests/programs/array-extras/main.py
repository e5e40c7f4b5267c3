# postc: slow
"""Less common NumPy, and how elements behave as numbers."""

import math
import numpy as np
from numpy.typing import NDArray
from postyp import Array, Float32, UInt8, Shape, Int64, Bool

Image = Array[UInt8, Shape[None, None]]


def blur(img: Image, kernel: NDArray[np.int64]) -> Image:
    h, w = img.shape
    padded = np.pad(img, 1, mode="edge")
    acc = np.zeros((h, w), dtype=np.int64)
    for i in range(3):
        for j in range(3):
            acc += kernel[i, j] * padded[i : i + h, j : j + w]
    return np.clip(acc // kernel.sum(), 0, 255).astype(np.uint8)


def sieve(n: int) -> Array[Int64]:
    ok: Array[Bool] = np.ones(n + 1, dtype=bool)
    ok[:2] = False
    for p in range(2, int(n**0.5) + 1):
        if ok[p]:
            ok[p * p :: p] = False
    return np.nonzero(ok)[0]


def softmax(x: Array[Float32]) -> Array[Float32]:
    e = np.exp(x - x.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


def filters() -> None:
    img = (np.arange(30).reshape(5, 6) * 37 % 256).astype(np.uint8)
    print(blur(img, np.array([[1, 2, 1], [2, 4, 2], [1, 2, 1]])))
    hist = np.zeros(256, dtype=np.int64)
    for v in img.flat:
        hist[v] += 1
    lut = (hist.cumsum() * 255 // img.size).astype(np.uint8)
    print(lut[img][0], img[img > 100].size, int(img.max()) - int(img.min()))
    print(sieve(30), softmax(np.ones((2, 2), dtype=np.float32)))
    counts = [0] * 300
    for i in sieve(20):
        counts[i] += 1
    print(
        "ab"[sieve(3)[0] - 1],
        list(range(img[0, 1]))[-1],
        img[0, 1] * 2,
        img.mean().round(2),
        round(img.std(), 3),
    )


def ufunc_methods() -> None:
    x = np.linspace(0, 1, 5)
    print(np.add.reduce(x), np.maximum.accumulate(x[::-1]), np.add.outer(x[:2], x[:2]))
    h = np.zeros(3)
    np.add.at(h, [0, 0, 2], 1.0)
    print(h)


def linear_algebra() -> None:
    m = np.array([[4.0, 1.0], [1.0, 3.0]])
    print(
        np.linalg.norm(m),
        np.linalg.norm(m, axis=1),
        np.linalg.solve(m, np.ones(2)),
        np.linalg.inv(m),
    )
    print(
        f"{np.linalg.det(m):.6f}",
        np.linalg.matrix_power(m, 3),
        np.linalg.norm(m[0], 1),
        np.linalg.norm(m[0], ord=np.inf),
    )


def coordinates() -> None:
    x = np.arange(6.0)
    with np.errstate(divide="ignore", invalid="ignore"):
        print(x / x)
    m = x.reshape(2, 3)
    print(
        m.shape == (2, 3),
        m.shape[::-1],
        np.zeros(m.shape[:1] + (2,)),
        np.indices((2, 2)),
        np.prod(m.shape),
    )
    for (i, j), v in np.ndenumerate(m):
        print(i, j, v, end=" ")
    for i, j in np.ndindex(2, 2):
        print(i, j, end=" ")


def subscripts() -> None:
    m = np.arange(6.0).reshape(2, 3)
    pos = (1, 2)
    m[pos] += 1
    s = slice(0, 2)
    print(
        m[pos],
        m[s, s],
        m[:, s],
        m[np.ix_([0, 1], [0, 2])],
        list(map(float, m[0])),
        "%5.2f" % m[0, 1],
    )
    m.flat[0] = 5
    r, c = np.where(m > 2)
    print(list(zip(r.tolist(), c.tolist())), np.take_along_axis(m, m.argsort(1), 1))
    np.copyto(m, 1.0)
    print(
        np.sum(m, dtype=np.float32),
        np.float64(2) * m,
        np.array(m, dtype=int),
        m.astype(bool),
        m.view() is m,
    )
    print(
        np.select([m > 1, m < 2], [m, -m], 0),
        np.heaviside(m, 0.5),
        np.array2string(m, precision=2, separator=", "),
    )


def transforms() -> None:
    for n in [8, 7]:
        x = np.arange(n) ** 2 % 5 + 0.5
        print(
            np.abs(np.fft.fft(x)).round(6),
            np.fft.ifft(np.fft.fft(x)).real,
            np.fft.irfft(np.fft.rfft(x), n),
            np.fft.fftshift(np.fft.fftfreq(n, 0.5)),
        )
    print(
        np.fft.fft2(np.eye(2)).real,
        np.linalg.cholesky([[4, 2], [2, 10]]),
        np.dstack((x, x)).shape,
        np.hsplit(x[:4], 2),
    )
    print(np.lib.stride_tricks.sliding_window_view(x, 3).mean(axis=-1))


def elements() -> None:
    x = np.array([1.0, 0.0])
    flag = x[0] > x[1]
    print(~flag, x.sum() / len(x), np.isnan(x[0]), ~np.isnan(x[0]), np.exp(x[1]).item())
    k = np.array([3, 4], dtype=np.int32)
    k[0] += 5
    k[1] *= k[0]
    k[0] //= 2
    t = 0
    for v in k:
        t += v
    print(
        k,
        t,
        k[0] / k[1],
        f"{k[0]:3d}",
        divmod(k, 3),
        math.hypot(k[0], k[1]),
        [1, 2] * k,
        k.max().item(),
    )
    z = np.zeros(2, dtype=complex)
    z[0] = 1
    z[1] += 2j
    print(z, z[1], abs(z[1]), z.dtype, np.iscomplexobj(z))


filters()
ufunc_methods()
linear_algebra()
coordinates()
subscripts()
transforms()
elements()
