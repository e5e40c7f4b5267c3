import numpy as np
from numpy.typing import NDArray
from postyp import Array, COrder, Float64, Shape, Strides

Three = Array[Float64, Shape[3]]
Four = Array[Float64, Shape[4]]


def length(v: Three) -> float:
    return float(v[3])


def shapes(three: Three, four: Four, table: Array[Float64, Shape[2, 3]]) -> None:
    length(four)
    length(np.zeros((3, 3)))
    length(np.arange(3))
    print(three + four)
    print(table @ four)


def indexes(v: Three, flag: bool) -> None:
    print(v[0, 0])
    print(v[1.5])
    print(v[..., ...])
    print(v.sum(axis=0, keepdims=flag))


def elements(v: Three, anything: list[np.ndarray]) -> None:
    v[0] = 1j
    print((v > 0) - (v < 0))
    print(np.zeros(2, dtype="U5"))
    print(np.array(["a"]))
    print(anything[0] * 2)


def annotations(
    a: Array[str],
    b: Array[Float64, Shape[-1]],
    c: Array[Float64, COrder, Shape[2]],
    d: Array[Float64, Shape[2], Strides[8, 8]],
    e: NDArray[np.float64],
) -> np.floating:
    return e.view(np.uint8)
