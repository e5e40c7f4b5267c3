"""A pipeline of generators that filters, scales and smooths a signal. Size: samples."""

import sys
from collections.abc import Iterable, Iterator


def samples(count: int) -> Iterator[int]:
    state = 1
    for _ in range(count):
        state = (state * 1103515245 + 12345) & 0x7FFFFFFF
        yield state >> 16


def valid(values: Iterable[int]) -> Iterator[int]:
    for value in values:
        if value & 63:
            yield value


def scaled(values: Iterable[int], gain: float) -> Iterator[float]:
    for value in values:
        yield value * gain


def differences(values: Iterable[float]) -> Iterator[float]:
    previous = 0.0
    for value in values:
        yield value - previous
        previous = value


def main() -> int:
    energy = 0.0
    for step in differences(scaled(valid(samples(int(sys.argv[1]))), 1 / 32768)):
        energy += step * step
    print(f"{energy:.3f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
