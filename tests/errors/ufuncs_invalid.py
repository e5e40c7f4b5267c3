import numpy as np
from postpyc import guvectorize, vectorize
from postyp import Array, Float64, Int64, Shape


@vectorize
def takes_array(a: Array[Float64]) -> Float64:
    return 0.0


@vectorize(["float64(real)", "float64(f8, f8)"], target="cuda")
def bad_options(x: Float64) -> Float64:
    return x


@guvectorize
def no_layout(a: Array[Float64]) -> None:
    pass


@guvectorize("(n)(n)->()")
def bad_layout(a: Array[Float64], b: Array[Float64], out: Array[Float64]) -> None:
    pass


@guvectorize("(n)->()")
def no_output(a: Array[Float64]) -> Float64:
    return 0.0


@guvectorize("(n)->()")
def bad_operands(a: Array[Float64, Shape[2, 2]], out: Float64) -> None:
    pass


@vectorize
def half(n: Int64) -> Int64:
    return n // 2


half(np.ones(3))
half(n=4)
half(np.arange(3), np.arange(3), np.arange(3))
