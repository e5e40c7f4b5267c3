"""Stands in for the firmware example's sensor.py, and runs out of heap and of stack."""

import math
from collections.abc import Generator


def depth(n: int) -> int:
    return 1 + depth(n + 1) * depth(n + 2)


class Tick:
    def __await__(self) -> Generator[int, None, None]:
        yield from range(2)


async def blink() -> None:
    try:
        await Tick()
    finally:
        print("dropped")


def sample(reading: int) -> None:
    if reading != 0:
        return
    for _ in range(2):
        items: list[int] = []
        try:
            while True:
                items.append(1)
        except MemoryError:
            print("list is full", len(items) > 10)
    try:
        print(len("ab" * (5000 + reading)))
    except MemoryError:
        print("text is too long")
    try:
        depth(reading)
    except RecursionError:
        print("too deep")
    print({c: ord(c) for c in "hé" + str(reading)}, f"{math.sin(1.0 + reading):.6f}", 0.1 + reading)
    print(blink().send(None))


__all__ = ["sample"]
