from __future__ import annotations

import copy


def inverse(m: list[list[float]]) -> list[list[float]]:
    d = m[0][0] * m[1][1] - m[1][0] * m[0][1]
    s = [[0.0, 0.0], [0.0, 0.0]]
    s[0][0], s[1][1] = m[1][1], m[0][0]
    s[1][0], s[0][1] = -m[1][0], -m[0][1]
    print(s)
    return [[(n / d) or 0.0 for n in row] for row in s]
def transpose(m: list[list[float]]) -> list[list[float]]:
    return [list(r) for r in zip(*m)]
def det(m: list[list[float]]) -> float:
    if len(m) == 1: return m[0][0]
    return sum((-1) ** j * m[0][j] * det([r[:j] + r[j + 1:] for r in m[1:]]) for j in range(len(m)))
def rank(m: list[list[int | float]]) -> int:
    for r in range(1, len(m)):
        k = m[r][0] / m[0][0]
        for c in range(len(m[0])): m[r][c] -= k * m[0][c]
    return sum(any(r) for r in m)
def solve(eq: list[list[float]]) -> list[float]:
    a = copy.deepcopy(eq); b = eq.copy()
    for i, row in enumerate(a):
        a[i] = [x / row[0] for x in row]
        row.append(0)
    b.sort(key=lambda r: -r[0]); b.insert(0, [1] * 2)
    out: list[float] = []
    out.extend(r[-1] for r in a); out += b[0]
    return out
def lu(t: list[list[float]]) -> tuple[list[list[float]], list[list[float]]]:
    n = len(t)
    lo = [[0] * n for _ in range(n)]; up = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(i): lo[i][j] = (t[i][j] - sum(lo[i][k] * up[k][j] for k in range(j))) / up[j][j]
        lo[i][i] = 1
        for j in range(i, n): up[i][j] = t[i][j] - sum(lo[i][k] * up[k][j] for k in range(i))
    return lo, up
A = [[2, 5], [1, 3]]; B = [[2.5, 5], [1, 2.5]]
print(inverse(A), inverse(B), transpose(A), transpose(B), det(A), det(B), det([[1, 2, 3], [0, 1, 4], [5, 6, 0]]), solve(A), solve(B), lu(A), lu(B), rank([[1, 2], [2, 4]]), A)
