from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple, TypedDict


@dataclass
class V:
    x: float = 0
    y: float = 0
    tags: list[float] = field(default_factory=list)
    def __add__(self, o: V) -> V:
        return V(self.x + o.x, self.y + o.y)
    def __mul__(self, k: float) -> V:
        return V(self.x * k, self.y * k)
    @property
    def n2(self) -> float:
        return self.x ** 2 + self.y ** 2
v = V(1, 2); v.tags.append(1); print(v, v + V(.5), v * 2, v * .5, v.n2, V(), replace(v, x=2.5), v == V(1.0, 2.0, [1.0]))
class Shape:
    scale: float = 1
    def area(self) -> float:
        return 0
class Sq(Shape):
    def __init__(self, s: float) -> None:
        self.s = s
    def area(self) -> float:
        return self.s * self.s * self.scale
class Ci(Shape):
    scale = 2.5
    def __init__(self, r: float) -> None:
        self.r: float = r
    def area(self) -> float:
        return math.pi * self.r ** 2
shapes: list[Shape] = [Shape(), Sq(2), Sq(1.5), Ci(1)]
print([s.area() for s in shapes], [s.scale for s in shapes])
class Acct:
    def __init__(self, b: float = 0) -> None:
        self.balance = b
        self.log: list[tuple[str, float]] = []
        self._r = 0.5
    def dep(self, a: float) -> float:
        self.balance += a
        self.log.append(("d", a))
        return self.balance
    @property
    def r(self) -> float:
        return self._r
    @r.setter
    def r(self, v: float) -> None:
        self._r = v
    @cached_property
    def z(self) -> float:
        return 0
a = Acct(); print(a.dep(5), a.dep(2.5), a.log); a.r = 2; print(a.r, a.z)
class Matrix:
    def __init__(self, rows: list[list[float]]) -> None:
        self.rows = rows
    def scaled(self, k: float) -> Matrix:
        return Matrix([[x * k for x in r] for r in self.rows])
    def __setitem__(self, ij: tuple[int, int], v: float) -> None:
        self.rows[ij[0]][ij[1]] = v
    def __getitem__(self, ij: tuple[int, int]) -> float:
        return self.rows[ij[0]][ij[1]]
m = Matrix([[1, 2], [3, 4]]); m[0, 0] = 9; print(m.scaled(2).rows, m.scaled(.5).rows, m[0, 1], m.rows)
class P(NamedTuple):
    x: float
    y: float
class L(IntEnum):
    A = 1
class C(StrEnum):
    R = "r"
def show(p: tuple[float, float], n: int, s: str) -> str:
    a, b = p
    return f"{p} {a} {n!r} {s!r} {n + 1} {s.upper()} {len(s)} {p[0]} {[1, 2][n]} {'-' * n} {list(range(n))}"
print(show(P(1, 2.5), L.A, C.R), show((1, 2), True, "x"), P(0.5, 1))
ps: list[tuple[float, float]] = [P(1, 2), (3, 4.5)]; print(ps, sorted(ps))
class TD(TypedDict):
    n: str
    p: float
td: TD = {"n": "a", "p": 3}; print(td, td["p"] * 2); td["p"] = 2.5; print(td)
class Stack[T]:
    def __init__(self) -> None:
        self.items: list[T] = []
    def push(self, x: T) -> None:
        self.items.append(x)
    def pop(self) -> T:
        return self.items.pop()
sk: Stack[float] = Stack(); sk.push(1); sk.push(1.5); print(sk.pop(), sk.pop())
