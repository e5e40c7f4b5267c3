from __future__ import annotations

import heapq
import math
import operator
import random
from collections.abc import Callable
from dataclasses import asdict, dataclass
from enum import Enum, IntFlag
from math import inf
from typing import ClassVar, Iterator


@dataclass
class Node:
    data: float
    left: Node | None = None
    right: Node | None = None
    def __iter__(self) -> Iterator[float]:
        if self.left: yield from self.left
        yield self.data
        if self.right: yield from self.right
def valid(n: Node | None, lo: float = -inf, hi: float = inf) -> bool:
    return n is None or lo < n.data < hi and valid(n.left, lo, n.data) and valid(n.right, n.data, hi)
def tot(n: Node | None) -> float: return 0 if n is None else n.data + tot(n.left) + tot(n.right)
def minimax(d: int, i: int, mx: bool, s: list[int], h: float) -> float:
    if d == h: return s[i]
    return (max if mx else min)(minimax(d + 1, i * 2, not mx, s, h), minimax(d + 1, i * 2 + 1, not mx, s, h))
t = Node(2, Node(1), Node(3)); print(list(t), valid(t), tot(t), asdict(t), minimax(0, 0, True, [3, 5, 2, 9], math.log(4, 2)))
class Heap[T]:
    def __init__(self) -> None:
        self.h: list[tuple[float, T]] = []
        self.pos: dict[T, float] = {}
    def push(self, x: T, p: float) -> None: heapq.heappush(self.h, (p, x)); self.pos[x] = p
    def pop(self) -> tuple[float, T]: return heapq.heappop(self.h)
h = Heap[str](); h.push("a", 3); h.push("b", 1); h.push("c", inf); print(h.pop(), h.pos)
class Seg:
    tree: list[float]
    TOTAL: ClassVar[float] = 0
    CACHE: ClassVar[dict[int, float]] = {0: 1}
    def __init__(self, xs: list[float], fn: Callable[[float, float], float]) -> None:
        self.fn = fn; self.n = len(xs); self.tree = [0] * self.n + xs
        for p in range(self.n - 1, 0, -1): self.tree[p] = fn(self.tree[2 * p], self.tree[2 * p + 1])
        Seg.TOTAL += self.tree[1]; Seg.CACHE[self.n] = self.tree[1]
print(Seg([1, 2], min).tree, Seg([1, 2], operator.add).tree, Seg.TOTAL, Seg([1.5, 2, 1], max).tree, Seg.TOTAL, Seg.CACHE)
UNITS: dict[str, float] = {"m": 1, "km": 1000, "cm": 0.01}
TABLE: list[tuple[str, float]] = [("a", 1), ("b", 2)]
HIST: list[float] = []
def conv(v: float, a: str, b: str) -> float:
    HIST.append(v); UNITS["mm"] = 1e-3; TABLE.append((a, v))
    return v * UNITS[a] if b == "m" else v * UNITS[a] / UNITS[b]
print(conv(2, "km", "m"), conv(2.5, "m", "cm"), HIST, TABLE)
class Perm(IntFlag):
    R = 1; W = 2
class Planet(Enum):
    A = (1, 2.5); B = (1.5, 2)
    def __init__(self, m: float, r: float) -> None: self.m = m; self.r = r
def bits(n: int) -> str: return f"{bin(n)} {n & 1} {n} {n:03d} {n.bit_length()} {chr(65 + n)} {math.gcd(n, 2)} {sum([n, n])} {abs(n)} {-n} {divmod(n, 2)} {bytes([n])} {n ** n} {round(n)} {float(n)} {'%d' % n} {range(n)} {hash(n)} {pow(n, 2, 3)} {math.comb(n, 1)} {n.to_bytes(1)} {random.Random(n).randint(n, 5)}"
def gate(a: int, b: int) -> int: return a and b or not a
print(bits(Perm.R | Perm.W), bits(True), Planet.A.m, Planet.B.r, [gate(a, b) for a in (0, 1) for b in (0, 1)], bits(gate(0, 0)))

