"""The way with the square root is marked as unlikely, so that it stays a branch."""

import math


def subject(x: float) -> float:
    return math.sqrt(x) if x > 4.0 else x


for n in range(3):
    print(subject(n * 3.0))
