# postc: slow
"""NumPy's everyday functions, each printed as NumPy prints its result."""

import numpy as np


def creation() -> None:
    print(np.zeros(3), np.ones((2, 2), dtype=np.int32), np.full((2, 1), 7), np.empty((0, 3)).shape)
    print(np.eye(3), np.eye(2, 3, 1, dtype=int), np.identity(2), np.zeros([2, 1], dtype="uint8"))
    print(np.arange(5), np.arange(2, 11, 3), np.arange(0.0, 1.0, 0.3), np.arange(3, dtype=float))
    print(np.linspace(0, 1, 5), np.linspace(0, 1, 4, endpoint=False), np.logspace(0, 2, 3))
    print(np.linspace(-3, 9, 5, dtype=int), np.linspace(2, 3, 1), np.arange(5, 0))
    print(np.array([1, 2.5]), np.array([[1, 2], [3, 4]], dtype=np.float32), np.array((True, False)))
    print(np.array([(1, 2.0), (3, 4.5)]), np.array([np.arange(2), np.arange(2)]), np.array(range(3)))
    a = np.arange(6).reshape(2, 3)
    print(np.zeros_like(a), np.ones_like(a, dtype=bool), np.full_like(a, 2.7), np.asarray(a) is a)
    print(np.fromiter((i * i for i in range(4)), dtype=np.int16), np.array([]), np.array(3))
    print(a.dtype, a.ndim, a.size, a.itemsize, a.nbytes, a.strides, a.T.strides, (a.T * 2).strides)
    print(a.dtype == np.int64, a.dtype == float, a.astype("f4").dtype.name, repr(a.dtype))
    print(a.flags.c_contiguous, a.T.flags["F_CONTIGUOUS"], np.zeros(2, a.dtype), a.item(4))
    print(np.finfo(np.float32).eps, np.finfo(float).max, np.iinfo(np.int16).min, np.iinfo(int).max)
    store = bytearray(8)
    words = np.frombuffer(store, dtype=np.uint8)
    words[1] = 7
    store[2] = 9
    print(store, words)
    pairs = np.frombuffer(store, dtype=np.int16)
    for turn in range(3):
        store[0] = store[1] = turn
        pairs[1] = pairs[0] + 0x0202
        print(store[2], end=" ")


def shapes() -> None:
    a = np.arange(24).reshape(2, 3, 4)
    print(a.transpose(1, 0, 2).shape, a.swapaxes(0, 2)[1], np.moveaxis(a, 0, -1).shape)
    print(a[0].ravel(), a[0].T.flatten(), a[0].ravel("F"), a.reshape((4, -1), order="F"))
    print(a[..., 1], a[:, None, 0, ::-2], np.expand_dims(a, 1).shape, a[:1, :, :1].squeeze())
    m = a[1]
    print(np.flip(m), np.flipud(m), np.fliplr(m), np.rot90(m), np.rot90(m, -1), m.diagonal(1))
    print(np.concatenate([m, m[:1]]), np.concatenate((m, m * 0.5), axis=1), np.stack([m, m], -1)[0])
    print(np.vstack((m[0], m)), np.hstack([m[0], m[1]]), np.column_stack((m[0], m[1])))
    print(np.split(m, 2, axis=1), np.array_split(np.arange(7), 3), np.append(m[0], [1, 2]))
    print(np.roll(m, 1), np.roll(m, -1, axis=0), np.roll(m, (1, 2), axis=(0, 1)))
    print(np.tile(m[0], 2), np.tile(m[0], (2, 1)), np.repeat(m[0], [1, 0, 2, 1]), m.repeat(2, axis=0))
    for mode in ["constant", "edge", "wrap", "reflect", "symmetric"]:
        print(np.pad(m[:2, :3], ((1, 0), (4, 2)), mode=mode))
    print(np.pad(m[0], 2, constant_values=9), np.delete(m, 1, axis=0), np.insert(m[0], 1, 99))
    x, y = np.meshgrid(np.arange(3), np.arange(2.0))
    print(x, y, np.diag(m[0]), np.diag(m), np.triu(m), np.tril(m, -1), np.broadcast_to(m[0], (2, 4)))
    np.fill_diagonal(m, 0)
    m[2].fill(5)
    print(m, np.take(m, [2, 0], axis=1), np.shares_memory(m[::2], m[1::2]), np.shares_memory(a, m))
    wide = np.arange(64).reshape(2, 2, 2, 2, 2, 2)
    print(wide[1][0][1].tolist(), wide.T[1, 0, 1, 1, 0, 1], (wide + wide.T).sum(axis=(0, 5))[1, 1])


def picking() -> None:
    m = np.arange(12).reshape(3, 4)
    print(m[m % 2 == 0], m[[2, 0]], m[:, [1, -1]], m[[0, 1], [2, 3]], m[np.array([True, False, True])])
    print(m[np.arange(3)[:, None], np.array([0, 3])], m[1:, m[0] > 1], m[m > 99], m[1, [0, 0]])
    cube = np.arange(24).reshape(2, 3, 4)
    print(cube[0, :, [1, 2]], cube[:, [0, 2], 1], cube[[1], :, [2]], cube[cube[..., 0] > 10])
    m[m > 8] = -1
    m[[0, 2]] = m[[2, 0]]
    m[:, [0, 1]] += 100
    m[m < 0] = np.arange(2)
    m[1] = [9, 8, 7, 6]
    m[0, 0] = 2.9
    print(m, np.nonzero(m > 50), np.where(m[0] > 1)[0], np.argwhere(m == 7), np.flatnonzero(m[1] % 2))
    row, column = np.unravel_index(m.argmax(), m.shape)
    print(row, column, m[np.nonzero(m > 50)], 7 in m, [int(v) for v in reversed(m[1])])


def reductions() -> None:
    m = np.array([[3.0, -1.5, 2.25], [0.5, 4.0, -2.0]])
    print(m.sum(), m.sum(0), m.sum(axis=-1, keepdims=True), m.prod(1), m.mean(0), m.mean())
    print(m.min(), m.max(axis=0), m.min(1), m.argmax(), m.argmin(axis=0), m.argmax(1), np.ptp(m))
    print(m.std(), m.var(axis=0), m.std(1, ddof=1), np.median(m), np.median(m, axis=1))
    print((m > 0).any(), (m > 0).all(axis=0), np.count_nonzero(m > 0), (m > 0).mean(), m.trace())
    print(m.cumsum(), m.cumsum(axis=0), np.cumprod(m, axis=1), np.diff(m), np.diff(m[0], 2))
    print(np.sort(m), np.sort(m, axis=0), np.argsort(m[0]), m.argsort(axis=0), np.sort(m, axis=None))
    print(np.percentile(m, 30), np.quantile(m, [0.25, 0.9], axis=1), np.average(m[0], weights=[1, 2, 3]))
    holes = np.array([2.0, np.nan, -1.0, np.inf])
    print(holes.max(), holes.argmin(), np.sort(holes), np.nansum(holes[:3]), np.nanmean(holes[:3]))
    print(np.nanmax(holes), np.nanmin(holes), np.isnan(holes), np.isfinite(holes), np.nan_to_num(holes[:3]))
    codes = np.array([3, 1, 3, 0, 1, 3])
    values, counts = np.unique(codes, return_counts=True)
    print(values, counts, np.bincount(codes), np.bincount(codes, weights=codes * 0.5, minlength=5))
    print(np.searchsorted(values, 2), np.searchsorted(values, codes, side="right"), np.isin(codes, [0, 3]))
    heights, edges = np.histogram(m, bins=4)
    print(heights, edges, np.histogram(codes, [0, 1, 5], density=True)[0], np.digitize(m, [0, 2]))
    codes.sort()
    print(codes, np.allclose(m, m + 1e-9), np.array_equal(m, m.T), np.isclose(m[0], 3.0))
    print(np.gradient(m[0]), np.trapezoid(m[0], dx=0.5), np.interp([0.5, 9], [0, 1], [2, 4]))
    print(np.polyval([2, 0, 1], m[0]), np.cov(m), np.corrcoef(m[0], m[1]), np.hanning(5))
    print(np.lexsort((codes, -codes)), np.unique(codes, return_inverse=True)[1], np.max([1, 5, 2]))


def sums_to_the_last_bit() -> None:
    noise = (np.arange(30000) * 7919 % 10007) / 977.0 - 3.3
    for count in [7, 8, 100, 129, 1000, 30000]:
        print(noise[:count].sum(), noise[:count].astype(np.float32).sum(), noise[:count].std())
    table = noise.reshape(150, 200)
    print(table.T.sum(), table[1:, 1:].sum(), table[::2, ::-3].sum(), table[:5, :7].mean())
    print(table.sum(0)[3], table.sum(1)[3], table.T.sum(0)[3], table[:, :3].sum(0)[1])
    print(noise.reshape(10, 50, 60)[1:, 1:, 1:].sum(), noise.reshape(10, 50, 60)[:, :5, :6].sum())
    print((noise + 1j * noise[::-1]).sum(), noise[:50].astype(np.float16).sum(), np.array([-0.0]).sum())


def products() -> None:
    a, b = np.arange(6).reshape(2, 3), np.arange(30.0).reshape(3, 10)
    print(a @ b, a.dot(b[:, 0]), b[0] @ b[1], a[0] @ b, np.outer(a[0], a[1]), np.inner(a, a))
    print(np.arange(12).reshape(2, 2, 3) @ a.T, np.cross(a[0], a[1]), np.kron(a, a), np.vdot(a, a))
    for mode in ["full", "same", "valid"]:
        print(np.convolve(b[0], [1, 2, 3, 4], mode), np.correlate([1, 2], b[0, :5], mode))


creation()
shapes()
picking()
reductions()
sums_to_the_last_bit()
products()
