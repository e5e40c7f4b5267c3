# postc: everywhere
# postc: rare-targets aarch64-linux-gnu
import numpy as np
import postpyc
from postpyc import guvectorize
from postpyc.ufunc import vectorize as elementwise
from postyp import Array, Bool, Complex128, Float32, Float64, Int32, Int64, Shape

LAYOUT = "(n) -> (n)"


@elementwise
def cube(x: Float64) -> Float64:
    return x * x * x


@postpyc.vectorize(["b1(i4, i4)"], target="parallel", cache=True)
def divides(a: Int32, b: Int32) -> Bool:
    return b % a == 0


@elementwise()
def turn(z: Complex128, by: Float32) -> Complex128:
    return z * 1j * float(by)


@elementwise
def steps(n: Int64) -> Int64:
    if n < 1:
        raise ValueError(f"no steps from {n}")
    return 0 if n == 1 else 1 + steps(n // 2 if n % 2 == 0 else 3 * n + 1)


@guvectorize(LAYOUT)
def running(a: Array[Int64], out: Array[Int64]) -> None:
    total = 0
    for i in range(len(a)):
        total += a[i]
        out[i] = total


@guvectorize([], signature="(n,n)->()")
def determinant(m: Array[Float64, Shape[2, 2]], out: Array[Float64]) -> None:
    out[0] = m[0][0] * m[1][1] - m[0, 1] * m[1, 0]


@guvectorize(["void(f8[:, :, :], f8[:], i8[:])"], "(a,b,c)->(c),()")
def summary(block: Array[Float64], means: Array[Float64], count: Array[Int64]) -> None:
    for k in range(block.shape[2]):
        means[k] = cube(block[:, :, k]).mean()
    count[0] = block.size


def of_any_rank(stack: list[Array[Int64]]) -> None:
    for a in stack:
        print(running(a).shape, running(a).sum(), cube(a).max())


def main() -> None:
    grid = np.arange(6).reshape(2, 3)
    print(cube(2.0), cube(grid), cube([0.5, 2.0]), cube(grid.T[::-1] + 0.5).tolist())
    narrow = grid.astype(np.int32) + 1
    print(divides(narrow, 12).tolist(), divides(narrow[0], narrow[:, :1]).sum())
    print(turn(np.array([1 + 2j]), np.ones((2, 1), dtype=np.float32)).tolist())
    out = np.zeros((3, 2))
    cube(grid, out.T)
    print(out.tolist(), steps(grid + 1).tolist())
    try:
        steps(grid)
    except ValueError as error:
        print(error)

    print(running(grid), running(grid.T), running([1, 2, 3]), running(grid[:0]).shape)
    running(grid, grid)
    print(grid.tolist())
    blocks = np.arange(48.0).reshape(2, 2, 3, 4)
    print(determinant(blocks[:, :, 1:, ::2]), determinant(np.eye(2)), determinant(np.eye(2)) + 1.0)
    means, count = summary(blocks)
    print(means, count)
    of_any_rank([grid, grid[0], grid.reshape(1, 3, 2)])
    for shape in [(3, 2), (1, 3)]:
        try:
            running(grid, np.zeros(shape, dtype=np.int64))
        except ValueError:
            print("no room in", shape)


main()
