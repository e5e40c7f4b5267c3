"""The ranks of fields and results that no annotation gives, which follow from all the program's stores."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray


class Layer:
    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights
        self.first = weights[0]
        self.scaled = self.weights * 2


class Holder:
    def __init__(self, data: NDArray[np.float64]) -> None:
        self.data = data


class Grid:
    cells: NDArray[np.float64]
    spare: NDArray[np.float64] | None

    def __init__(self, size: int) -> None:
        self.cells = np.zeros((size, size))
        self.spare = None

    def step(self) -> None:
        self.cells = self.cells + 1
        if self.spare is None:
            self.spare = self.cells[0] * 3

    def never_called(self, cells: NDArray[np.float64]) -> None:
        self.cells = cells


class Late:
    def __init__(self) -> None:
        self.data = None

    def load(self, data: NDArray[np.int64]) -> None:
        self.data = data


def doubled(values: NDArray[np.float64], times: int) -> NDArray[np.float64]:
    return values if times == 0 else doubled(values * 2, times - 1)


def shifted() -> NDArray[np.float64]:
    return grid.cells + offset


layer = Layer(np.arange(6.0).reshape(2, 3))
print(layer.first, layer.scaled[1], layer.weights.shape)
print(Holder(np.ones(2)).data, Holder(np.ones((1, 2))).data)
grid = Grid(2)
grid.step()
grid.step()
offset = 1
print(grid.cells[1], grid.spare, shifted()[0], doubled(grid.cells, 3)[0])
offset = 0.5
late = Late()
print(late.data)
late.load(np.arange(4).reshape(2, 2))
if late.data is not None:
    print(late.data[1], shifted()[1])
