"""Each ufunc against NumPy's own for the same thing."""

import gc
import pickle
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import lib
import numpy as np
import source
from numpy.testing import assert_allclose, assert_array_equal, assert_raises

warnings.simplefilter("error")
assert isinstance(lib.hypot, np.ufunc) and lib.hypot.types == ["ff->f", "dd->d"]
assert (lib.norm.__name__, lib.hypot.identity, lib.quotient.types) == (
    "norm",
    0,
    ["ii->i", "{0}{0}->{0}".format(np.dtype(np.int64).char)],
)
assert lib.product.signature == "(m,k),(k,n)->(m,n)" and "The long side." in lib.hypot.__doc__
assert pickle.loads(pickle.dumps(lib.hypot)) is lib.hypot

grid = np.random.default_rng(0).normal(size=(6, 40))
views = [
    grid,
    grid[::-1, ::-1],
    grid[:, 3:4],
    grid[0],
    grid[1::2].repeat(2, 0),
    np.asfortranarray(grid),
]
for x in views:
    for y in [*views, 2.5]:
        assert_allclose(lib.hypot(x, y), np.hypot(x, y), rtol=1e-15)
assert lib.hypot(grid[:0], grid[0]).shape == (0, 40)
assert lib.hypot(grid.astype(np.float32), np.float32(1)).dtype == np.float32
assert lib.hypot([3], 4).tolist() == [5.0]
for method in ("reduce", "accumulate"):
    for axis in (0, 1):
        found, expected = (getattr(f, method)(abs(grid), axis) for f in (lib.hypot, np.hypot))
        assert_allclose(found, expected)
assert_allclose(lib.hypot.reduce(grid, None), np.linalg.norm(grid))
assert_allclose(lib.hypot.outer(grid[0], grid[1]), np.hypot.outer(grid[0], grid[1]))

results = []
for function in (lib.hypot, np.hypot):
    a, out = grid.copy(), np.zeros((6, 80))
    assert function(a, 1.0, out=a) is a
    function(a[:, 1:], a[:, :-1], a[:, 1:])
    function(a, a, out=out[:, ::-2], where=a > 2)
    results.append(out)
assert_allclose(*results)

whole = np.arange(-9000, 9000)
assert_array_equal(lib.quotient(whole, -7), whole // -7)
assert lib.quotient(whole.astype(np.int32), np.int32(3)).dtype == np.int32
assert_raises(TypeError, lib.quotient, 1.5, 2)
for divisors in (whole, whole.astype(np.int16), 0):
    assert_raises(ZeroDivisionError, lib.quotient, whole, divisors)
assert_raises(ZeroDivisionError, lib.quotient.reduce, whole[9000:][::-1])
assert_raises(ValueError, lib.checked, np.float32([2, -1]))
assert lib.checked(np.float32([2, 1])).tolist() == [True, False]
operands = [True, False], np.uint8([200]), np.float16([[0.5], [3]]), np.complex64(1 - 2j)
assert_array_equal(lib.mix(*operands), source.mix(*operands))

a, b = grid.reshape(2, 3, 5, 8), grid.reshape(3, 8, 10)[:, ::-1, ::3]
assert_allclose(lib.product(a, b), a @ b)
assert_allclose(lib.product(a[..., :0], b[:, :0]), np.zeros((2, 3, 5, 4)))
narrow = lib.product(a.astype(np.float32), b.astype(np.float32))
assert narrow.dtype == np.float32 and np.allclose(narrow, a @ b, atol=1e-5)
out = np.zeros((4, 5)).T
lib.product(a[0, 0], b[0], out=out)
assert_allclose(out, a[0, 0] @ b[0])
assert_raises(ValueError, lib.product, a, a)
for found, expected in zip(lib.shift(grid.T, grid[0]), source.shift(grid.T, grid[0])):
    assert_array_equal(found, expected)

with ThreadPoolExecutor(4) as pool:
    for count, _ in pool.map(lambda _: lib.shift(np.tile(grid, (200, 1)), 0.0), range(16)):
        assert count.sum() == 200 * (grid > 0).sum()

x, out = grid[0, :2].copy(), np.zeros(2)
watched = (x, out, x.dtype, lib.hypot)
lib.hypot(x, x, out)
gc.collect()
counts = [sys.getrefcount(each) for each in watched]
for turn in range(1_000_000):
    lib.hypot(x, x, out)
after = [sys.getrefcount(each) for each in watched]
assert counts == after, (counts, after)
print("checked")
