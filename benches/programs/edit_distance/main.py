"""Levenshtein distances between all pairs of 60 strands of DNA. Size: their length."""

import sys


def make_strand(seed: int, length: int) -> str:
    bases: list[str] = []
    for _ in range(length):
        seed = seed * 48271 % 2147483647
        bases.append("ACGT"[seed % 4])
    return "".join(bases)


def distance(a: str, b: str) -> int:
    previous = list(range(len(b) + 1))
    for i in range(1, len(a) + 1):
        current = [i] * (len(b) + 1)
        for j in range(1, len(b) + 1):
            cost = 0 if a[i - 1] == b[j - 1] else 1
            current[j] = min(previous[j] + 1, current[j - 1] + 1, previous[j - 1] + cost)
        previous = current
    return previous[-1]


def main() -> int:
    strands = [make_strand(seed + 1, int(sys.argv[1])) for seed in range(60)]
    total = 0
    for i, a in enumerate(strands):
        for b in strands[:i]:
            total += distance(a, b)
    print(total)
    return 0


if __name__ == "__main__":
    sys.exit(main())
