"""With `--fast-math`, float arithmetic may be reordered, so rounding can change."""

# postc: flags --fast-math
import sys


def absorb(small: float) -> float:
    return (small + 1e20) - 1e20


print(absorb(float(len(sys.argv))))
