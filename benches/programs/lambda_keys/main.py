"""Nearest and farthest points by `min` and `max` with a `lambda` key. Size: queries."""

import sys


def scatter(count: int) -> list[tuple[float, float]]:
    points = []
    state = 1
    for _ in range(count):
        state = state * 48271 % 2147483647
        points.append((state % 10007 / 10007.0, state % 9973 / 9973.0))
    return points


def survey(points: list[tuple[float, float]], queries: list[tuple[float, float]]) -> float:
    total = 0.0
    for x, y in queries:
        near = min(points, key=lambda p: (p[0] - x) * (p[0] - x) + (p[1] - y) * (p[1] - y))
        far = max(points, key=lambda p: abs(p[0] - y) + abs(p[1] - x))
        total += near[0] - far[1]
    return total


def main() -> int:
    points = scatter(2000 + int(sys.argv[1]))
    print(f"{survey(points[:2000], points[2000:]):.6f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
