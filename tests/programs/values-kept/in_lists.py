from __future__ import annotations

import math
import statistics


def mean(xs: list[float]) -> float:
    return sum(xs) / len(xs)
def srt(xs: list[float]) -> list[float]:
    for i in range(len(xs)):
        for j in range(len(xs) - 1):
            if xs[j] > xs[j + 1]:
                xs[j], xs[j + 1] = xs[j + 1], xs[j]
    return xs
def norm(xs: list[float]) -> None:
    for i in range(1, len(xs)):
        xs[i] = xs[i] / 2
def prefix(xs: list[float]) -> list[float]:
    out: list[float] = [0]
    for x in xs:
        out.append(out[-1] + x)
    return out
def evens(n: int) -> list[float]:
    out: list[float] = []
    for i in range(n):
        out.append(i)
    return out
def matmul(a: list[list[float]], b: list[list[float]]) -> list[list[float]]:
    r: list[list[float]] = [[0] * len(b[0]) for _ in a]
    for i in range(len(a)):
        for j in range(len(b[0])):
            for k in range(len(b)):
                r[i][j] += a[i][k] * b[k][j]
    return r
def gauss(m: list[list[float]]) -> list[list[float]]:
    m = [row[:] for row in m]
    for i in range(len(m)):
        p = m[i][i]
        for j in range(i + 1, len(m)):
            f = m[j][i] / p
            m[j] = [x - f * y for x, y in zip(m[j], m[i])]
    return m
def msort(xs: list[float]) -> list[float]:
    if len(xs) <= 1:
        return xs
    l, r = msort(xs[:len(xs)//2]), msort(xs[len(xs)//2:])
    out: list[float] = []
    while l and r:
        out.append(l.pop(0) if l[0] <= r[0] else r.pop(0))
    return out + l + r
data = [3, 1, 2]
print(mean(data), srt(data), srt([2.5, 1]), srt([]), srt([2.0, 1.0]))
more = [4, 5, 6]
norm(more); print(more, prefix([1, 2]), prefix([1.5]), evens(3))
print(matmul([[1, 2], [3, 4]], [[1, 0], [0, 1]]), matmul([[1.5, 2]], [[1], [2]]))
print(gauss([[2, 1], [4, 5]]), msort([3, 1, 2]), msort([2.5, 1, 0.5]), msort([1.5, .5]), msort([]))
s = [1.5]; s.append(2); s.extend([3]); s += [4]; s.insert(0, True); s[1] = 7; print(s)
t: list[float] = [1, 2, 3]
print(t, max(t), sum(t), sorted(t), statistics.mean(t), math.fsum(t))
u: list[float] = [1, 2.5]
print(u, max(u), min(u), sum(u), sorted(u), statistics.mean(u), statistics.median(u), math.fsum(u), math.prod(u), [round(x, 1) for x in u], [f"{x:.2f} {x}" for x in u], ["%d %s" % (x, x) for x in u], math.dist(u, u), math.hypot(*u), [divmod(x, 2) for x in u], [abs(-x) for x in u], [math.floor(x) for x in u], statistics.stdev(u))
