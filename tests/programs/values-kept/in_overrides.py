from __future__ import annotations

from dataclasses import dataclass
from typing import MutableSequence, Protocol, cast, overload


class A:
    def __mul__(self, o: float) -> float: return 2
    def __getitem__(self, i: int) -> float: return i
    def __call__(self, x: float) -> float: return x
class B(A):
    def __mul__(self, o: float) -> float: return 0.5 * o
    def __rmul__(self, o: float) -> float: return o
    def __getitem__(self, i: int) -> float: return 0.5
    def __call__(self, x: float) -> float: return 1.5
class C:
    def __add__(self, o: int) -> float: return 0.5
class D(C):
    def __add__(self, o: int) -> float: return o
xs: list[A] = [A(), B()]
cs: list[C] = [C(), D()]
print([x * 2 for x in xs], [x[1] for x in xs], [x(1) for x in xs], [c + 1 for c in cs], 2 * B())
@overload
def f(x: float) -> float: ...
@overload
def f(x: str) -> str: ...
def f(x: float | str) -> float | str:
    return x
print(f(1), f(1.5), f("a"), cast(float, 1), [cast(float, v) for v in [1, 2.5]])
class HasV(Protocol):
    v: float
    def g(self) -> list[float]: ...
@dataclass
class W:
    v: float
    def g(self) -> list[float]: return [self.v]
@dataclass
class X:
    v: int
    def g(self) -> list[float]: return [0.5]
hs: list[HasV] = [W(1), W(1.5), X(2)]
print([(h.v, h.g()) for h in hs])
def fill(s: MutableSequence[float]) -> None:
    s.append(1); s[0] = 2
l = [1.5]; fill(l); print(l)
async def co(x: float) -> float:
    return x
try: co(1).send(None)
except StopIteration as e: print(e.value)
class Temp(Exception):
    def __init__(self, v: float) -> None:
        super().__init__(v); self.v = v
print(repr(Temp(1)))
Matrix = list[list[float]]
def ident(n: int) -> Matrix: return [[int(i == j) for j in range(n)] for i in range(n)]
def scale(m: Matrix, k: float) -> None:
    for r in m:
        for j, v in enumerate(r): r[j] = v * k
m = ident(2); scale(m, 0.5); print(m, ident(1))
def opt(xs: list[float] | None = None, d: dict[str, float] | None = None) -> list[float]:
    if xs is None: xs = []
    d = d or {}
    xs.append(d.get("a", 0))
    return xs
print(opt(), opt([1]), opt([1.5], {"a": 2}), opt(d={"a": .5}))

