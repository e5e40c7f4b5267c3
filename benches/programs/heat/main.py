"""Heat flow in a square plate, by whole-array steps and by loops in turn. Size: its side."""

import sys

import numpy as np
from postyp import Array, Float64


def step_with_slices(u: Array[Float64], out: Array[Float64]) -> None:
    out[1:-1, 1:-1] = 0.25 * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:])


def step_with_loops(u: Array[Float64], out: Array[Float64]) -> None:
    for i in range(1, len(u) - 1):
        for j in range(1, len(u) - 1):
            out[i, j] = 0.25 * (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1])


def main() -> int:
    side = int(sys.argv[1])
    u = np.ones((side, side))
    u[0] = 100.0
    spare = u.copy()
    for turn in range(1000):
        step_with_slices(u, spare)
        if turn % 20 == 0:
            step_with_loops(spare, u)
        else:
            step_with_slices(spare, u)
    print(f"{u[side // 20, side // 2]:.9f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
