"""A value takes the type of the place that it is passed or assigned to."""

from enum import IntEnum
from typing import NamedTuple


class Level(IntEnum):
    LOW = 1


class Pair(NamedTuple):
    left: int
    right: int


def as_float(value: float) -> float:
    return value


def as_int(value: int) -> int:
    return value


def extend(values: list[float]) -> None:
    values.append(0.5)


def main() -> None:
    ratio: float = 2
    print(ratio, as_float(3), as_float(2**53 + 1), as_int(True))

    samples = [1.5]
    samples.append(2)
    counts = [1, 2]
    extend(counts)
    print(samples, counts)

    plain: tuple[int, int] = Pair(1, 2)
    print([plain, as_int(Level.LOW)])


if __name__ == "__main__":
    main()
