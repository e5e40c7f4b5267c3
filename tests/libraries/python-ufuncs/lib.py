from postpyc import guvectorize, vectorize
from postpyc.math import sqrt
from postyp import Array, Bool, Complex64, Complex128, Float16, Float32, Float64, Int64, UInt8


@vectorize(["float32(float32, float32)", "float64(float64, float64)"], identity=0)
def hypot(x: Float64, y: Float64) -> Float64:
    """The long side."""
    return sqrt(x * x + y * y)


norm = hypot


@vectorize(["int32(int32, int32)"], target="parallel")
def quotient(a: Int64, b: Int64) -> Int64:
    return a // b


@vectorize
def mix(flag: Bool, small: UInt8, half: Float16, z: Complex64) -> Complex128:
    return complex(z) * float(half) + int(small) if flag else 0j


@vectorize
def checked(x: Float32) -> Bool:
    if x < 0.0:
        raise ValueError(f"{x} is negative")
    return x > 1.0


@guvectorize(["f4[:, :], f4[:, :], f4[:, :]", "f8[:, :], f8[:, :], f8[:, :]"], "(m,k),(k,n)->(m,n)")
def product(a: Array[Float64], b: Array[Float64], out: Array[Float64]) -> None:
    for i in range(out.shape[0]):
        for j in range(out.shape[1]):
            out[i][j] = 0.0
            for p in range(len(b)):
                out[i, j] += a[i, p] * b[p][j]


@guvectorize("(n),()->(),(n)")
def shift(a: Array[Float64], by: Float64, count: Array[Int64], out: Array[Float64]) -> None:
    count[0] = (a > by).sum()
    out[:] = a - by
