from __future__ import annotations

import math
from functools import cache, lru_cache, reduce
from typing import Callable, Iterable, Iterator


def gen(n: int) -> Iterator[float]:
    yield 0
    for i in range(n):
        yield i / 2
def ints(n: int) -> Iterable[float]:
    return [i for i in range(n)]
def apply(f: Callable[[float], float], x: float) -> float:
    return f(x)
def sq(x: float) -> float:
    return x * x
def bis(f: Callable[[float], float], a: float, b: float) -> float:
    if f(a) == 0:
        return a
    for _ in range(5):
        m = (a + b) / 2
        if f(m) * f(a) < 0: b = m
        else: a = m
    return a
@cache
def c1(x: float) -> float:
    print("run", x)
    return x * 2
@lru_cache(maxsize=None)
def c2(x: float, y: int) -> float:
    return 1 if y == 0 else x * c2(x, y - 1)
def mk(k: float) -> Callable[[float], float]:
    def f(x: float) -> float:
        return x * k
    return f
ops: dict[str, Callable[[float, float], float]] = {"+": lambda a, b: a + b, "/": lambda a, b: a / b}
print(list(gen(2)), list(ints(2)), apply(sq, 3), apply(lambda x: 1, 2.5), apply(math.sqrt, 4), bis(lambda x: x - 1, 1, 3), bis(lambda x: x * x - 2, 1, 3))
print(c1(1), c1(1.0), c1(1), c2(2, 3), c2(2.0, 3), c2(1.5, 2), c1.cache_info(), mk(2)(3), mk(.5)(4), [f(4, 2) for f in ops.values()], list(map(sq, [1, 2])), reduce(ops["+"], [1, 2]))
def roots(a: float, b: float) -> tuple[float, float]:
    if a == 0:
        return 0, 0
    return b / a, b
print(roots(0, 1), roots(2, 1), roots(2.0, 1.0))
def dflt(xs: list[float] = [1, 2], t: tuple[float, ...] = (1, 2), k: float = 2 * 3) -> str:
    xs.append(0.5)
    return f"{xs} {t} {k}"
print(dflt(), dflt([3.0], (1.5, 2)), dflt(*[[1.0]]), sq(*[2]), sq(**{"x": 3}))
def chk(x: float) -> str:
    if not isinstance(x, (int, float)):
        raise TypeError
    match x:
        case int(): return "int"
        case _: return type(x).__name__
print(chk(1), chk(1.0), chk(True))

def batches() -> Iterator[list[float]]:
    yield [0.5]
for batch in batches():
    batch.append(1); print(batch)
