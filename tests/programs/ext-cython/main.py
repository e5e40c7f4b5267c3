"""Arrays and bytes in Cython's typed memoryviews, with no copy and no macros in the manifest."""

import numpy as np
from postyp import Array, Float64

import kernels


def main() -> None:
    print(kernels.subtract(b=1, a=5), kernels.subtract(5, b=7), kernels.day_for([1, 2]), repr(kernels.Axis(1)))
    data, array = b"ab" * 3000 + bytes(len("x")), bytearray(8)
    print(kernels.address(data) == kernels.address_of_bytes(data), kernels.address(memoryview(data)[5:]) - kernels.address(data))
    print(kernels.address(memoryview(array)[2:]) - kernels.address(array))

    grid = np.arange(6.0).reshape(2, 3)
    kernels.scale(grid, 2.0)
    kernels.scale(grid[:, ::2], 0.25)
    kernels.scale(grid.T, -1.0)
    print(grid, kernels.first(np.arange(3, 9, dtype=np.int32)))
    column: Array[Float64] = kernels.line(grid, kernels.Axis.COLUMNS, 1)
    column[0] = 99.0
    print(grid, column[1])
    try:
        kernels.first(np.arange(6, dtype=np.int32)[::2])
    except ValueError as error:
        print(error)
    try:
        kernels.scale(np.zeros((1, 1), dtype=np.float32), 1.0)
    except ValueError as error:
        print(error)


main()
