"""Arrays whose rank no annotation gives: in fields, containers, callables, results and generics."""

import copy
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Optional

import numpy as np
import numpy.typing as npt
from numpy.typing import NDArray
from postyp import AnyShape, Array, COrder, Float64, Shape

Vector = NDArray[np.float64]
SIDE = 3
Point = Array[Float64, Shape[SIDE]]
GRAVITY: Vector = np.array([0.0, -9.81])
KERNEL = np.array([[1, 2], [3, 4]])


@dataclass
class Layer:
    weights: Vector
    bias: Vector
    last: Optional[Vector] = None

    def forward(self, x: Vector) -> Vector:
        self.last = x
        return np.tanh(self.weights @ x + self.bias)

    def nudge(self, row: int) -> None:
        self.weights[row] *= 0.5
        self.weights[0], self.weights[1] = self.weights[1].copy(), self.weights[0].copy()
        if self.last is not None:
            self.bias = self.bias - 0.1 * self.last[0]


class Fit(NamedTuple):
    centres: np.ndarray
    labels: npt.NDArray[np.intp]


class Board:
    def __init__(self, cells: np.ndarray) -> None:
        self.cells = cells
        self.history: list[NDArray[np.uint8]] = []
        self.ages = np.zeros(cells.shape, dtype=np.int32)

    def step(self) -> None:
        around = sum(np.roll(self.cells, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1))
        self.history.append(self.cells)
        self.cells = ((around == 3) | (self.cells == 1) & (around == 4)).astype(np.uint8)
        self.ages += self.cells

    def __str__(self) -> str:
        return "\n".join("".join("#" if cell else "." for cell in row) for row in self.cells)


def cluster(points: Vector, count: int) -> Fit:
    centres = points[:count].copy()
    labels = np.zeros(len(points), dtype=np.intp)
    for _ in range(5):
        distances = ((points[:, np.newaxis, :] - centres[np.newaxis]) ** 2).sum(axis=2)
        labels = distances.argmin(axis=1)
        for k in range(count):
            if np.any(labels == k):
                centres[k] = points[labels == k].mean(axis=0)
    return Fit(centres, labels)


def spring(t: float, state: Vector) -> Vector:
    position, speed = state
    return np.array([speed, -state[0] * math.cos(t) - 0.1 * position])


def integrate(slope: Callable[[float, Vector], Vector], start: Vector, steps: int) -> tuple[Vector, Vector]:
    times = np.linspace(0.0, 1.0, steps + 1)
    path = np.empty((steps + 1, len(start)))
    path[0] = state = start
    for i in range(steps):
        h = times[i + 1] - times[i]
        first = slope(times[i], state)
        state = state + h * slope(times[i] + h / 2, state + h / 2 * first)
        path[i + 1] = state
        if state @ state > 100.0 or abs(first[0]) > 50:
            break
    return times, path


def halves(x: NDArray[np.complex128]) -> NDArray[np.complex128]:
    if len(x) == 1:
        return x
    even, odd = halves(x[::2]), halves(x[1::2])
    return np.concatenate([even + odd, even - odd])


def describe(a: NDArray[Any]) -> str:
    if a.ndim == 1:
        return f"vector from {a[0]}"
    return f"matrix from {a[0, 0]} with {describe(a[-1])}"


def normalised(a: np.ndarray, scale: Vector | None = None) -> np.ndarray:
    if scale is None:
        scale = np.ones(a.shape[-1])
    a = a / a.max()
    return a * scale


def length(p: Point) -> float:
    return math.sqrt(p[0] ** 2 + p[1] ** 2 + p[-1] ** 2)


def total(values: Sequence[float]) -> float:
    return sum(values)


def first(a: Array[Float64, AnyShape, COrder]) -> float:
    return a.ravel()[0]


def from_containers(tables: list[Vector], named: dict[str, Vector]) -> None:
    table = tables[0]
    print(table[0], table[1][2], table[1, 0], len(table[0]), table[0].sum(), table.shape[1])
    row = table[1]
    row[0] = -1.0
    table[0] = table[1]
    table[1] += 2.0 * table[0] - named["ones"]
    for line in table:
        print(line[1:], [float(value) for value in line])
    for at, line in enumerate(table):
        print(at, line.max())
    print(np.dot(table[0], table[1]), table.sum(axis=0)[1], f"{tables[1] @ tables[1]:.1f}")
    energy = 0.0
    for vector in named.values():
        energy += vector @ vector
        vector[0], vector[1] = vector[1] * 3, vector[0]
    print(energy, math.sqrt(energy), named, table.tolist(), max(tables[1]), sorted(tables[1].tolist()))
    rows: list[list[float]] = table.tolist()
    print(rows)


def scramble(a: Vector) -> float:
    a[:] = 0.0
    return 1.0


def main() -> None:
    layer = Layer(np.arange(6.0).reshape(2, 3) / 10, np.zeros(2))
    print(layer.forward(np.ones(3)))
    layer.nudge(1)
    print(layer, copy.deepcopy([layer.weights])[0][0])
    fit = cluster(np.array([[0.0, 0.0], [0.5, 0.0], [4.0, 4.0], [5.0, 4.0], [0.0, 1.0]]), 2)
    print(fit.centres[0], fit.labels, [tuple(centre.tolist()) for centre in fit.centres])
    board = Board(np.zeros((5, 5), dtype=np.uint8))
    board.cells[2, 1:4] = 1
    for _ in range(3):
        board.step()
    print(board, board.ages[2], np.array(board.history).sum(axis=0)[1], sep="\n")
    times, path = integrate(spring, np.array([1.0, 0.0]), 8)
    print(times[-1], path[-1].round(6), GRAVITY[1], KERNEL[1], halves(np.arange(4) + 0j))
    print(describe(KERNEL), describe(GRAVITY), normalised(KERNEL)[0], normalised(GRAVITY + 20, GRAVITY))
    points = [np.full(3, float(k)) for k in range(3)]
    print([length(p) for p in points], total(points[2]), first(path), sum(points), min(points, key=length))
    tables = [np.arange(6.0).reshape(2, 3), np.arange(3.0)]
    from_containers(tables, {"ones": np.ones(3), "twos": np.full(2, 2.0)})
    x = np.arange(3.0)
    print(x * 2 + scramble(x), isinstance(x, np.ndarray), type(x).__name__)
    grid = np.arange(4.0)
    for _ in range(2):
        grid = grid.reshape(2, -1) * 2
    anything: list[object] = [grid, x, 1]
    print(grid, anything, grid is not None, copy.copy(grid)[1])


main()
