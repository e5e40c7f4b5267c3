from __future__ import annotations

import heapq
import math
from collections import defaultdict, deque
from typing import Sequence


def dijkstra(g: dict[str, list[tuple[str, float]]], s: str) -> dict[str, float]:
    dist: dict[str, float] = {v: float("inf") for v in g}
    dist[s] = 0
    heap: list[tuple[float, str]] = [(0, s)]
    while heap:
        d, u = heapq.heappop(heap)
        for v, w in g[u]:
            if d + w < dist[v]:
                dist[v] = d + w
                heapq.heappush(heap, (d + w, v))
    return dist
print(dijkstra({"a": [("b", 1), ("c", 5)], "b": [("c", 2)], "c": [], "d": []}, "a"))
G = {"a": [("b", 1.5)], "b": []}
print(dijkstra(G, "a"))
def coins(cs: list[int], n: int) -> float:
    dp = [float("inf")] * (n + 1)
    dp[0] = 0
    for i in range(1, n + 1):
        for c in cs:
            if c <= i:
                dp[i] = min(dp[i], dp[i - c] + 1)
    return dp[n]
print(coins([2, 5], 9), coins([2], 3))
def floyd(n: int, edges: list[tuple[int, int, int]]) -> list[list[float]]:
    d = [[math.inf] * n for _ in range(n)]
    for i in range(n):
        d[i][i] = 0
    for a, b, w in edges:
        d[a][b] = w
    for k in range(n):
        for i in range(n):
            for j in range(n):
                d[i][j] = min(d[i][j], d[i][k] + d[k][j])
    return d
print(floyd(3, [(0, 1, 2), (1, 2, 3)]))
def best(xs: Sequence[float]) -> float:
    b = float("-inf")
    cur: float = 0
    for x in xs:
        cur = max(x, cur + x)
        b = max(b, cur)
    return b
print(best([1, -2, 3]), best([]), best((1.5, 2)))
dd: defaultdict[str, float] = defaultdict(float)
dd["a"] += 1; dd["b"] = 2; print(dd, dd.get("z", 0))
k: dict[float, str] = {1.5: "x"}; k[2] = "y"; print(k, k[2], k.get(2.0))
e = {1.7e18: "boot"}; big = 1_700_000_000_000_000_001
print(e.get(big), e.pop(big, None), big in e, e)
try: e[big]
except KeyError as x: print(x)
by: defaultdict[float, list[str]] = defaultdict(list); by[1].append("a"); by[1.5].append("b"); print(dict(by))
q: deque[float] = deque([1, 2]); q.append(2.5); print(q)
st: set[float] = {1}; st.add(2.5); print(sorted(st))
