from postpyc import guvectorize, vectorize
from postpyc.math import exp, sin
from postyp import Array, Float64


def add(x: float, y: float) -> float:
    return x + y


@vectorize
def wave(x: Float64) -> Float64:
    return exp(-x / 4.0) * sin(3.0 * x)


@vectorize(target="parallel")
def wave_in_parallel(x: Float64) -> Float64:
    return exp(-x / 4.0) * sin(3.0 * x)


@guvectorize([], "(m,n),(n,p)->(m,p)")
def matmul(a: Array[Float64], b: Array[Float64], out: Array[Float64]) -> None:
    for i in range(a.shape[0]):
        for j in range(b.shape[1]):
            total = 0.0
            for k in range(a.shape[1]):
                total += a[i, k] * b[k, j]
            out[i, j] = total
