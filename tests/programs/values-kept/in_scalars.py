from __future__ import annotations

from typing import Final


def area(w: float, h: float = 1) -> float:
    if w < 0 or h < 0:
        raise ValueError("neg")
    return w * h
def clamp(x: float, lo: float = 0, hi: float = 1) -> float:
    return max(lo, min(x, hi))
def fact(n: float) -> float:
    return 1 if n <= 1 else n * fact(n - 1)
def safe(a: float, b: float) -> float:
    if b == 0:
        return 0
    return a / b
def opt(x: float | None = None) -> float | None:
    if x is None:
        return None
    x += 1
    return x
def flag(n: int) -> int:
    return n
def tot(*xs: float, **kw: float) -> float:
    t: float = 0
    for x in xs:
        t += x
    return t + sum(kw.values())
def halve(x: float) -> float:
    while x > 10:
        x /= 2
    return x
RATE: float = 3
LIMIT: Final[float] = 10
count: float = 0
def bump(by: float) -> None:
    global count
    count += by
def outer(start: float) -> float:
    acc: float = 0
    def add(x: float) -> None:
        nonlocal acc, start
        acc += x
        start = start + x
    add(1); print(acc, start); add(0.5)
    return acc
print(area(2, 3), area(2.0, 3), area(4), area(h=2, w=2**53+1), clamp(5), clamp(-1.5), clamp(.5), fact(5), fact(5.0), fact(0.5))
print(safe(1, 0), safe(1, 2), opt(), opt(1), opt(1.5), flag(True), flag(3), tot(), tot(1, 2), tot(1, 2.5, a=1), tot(a=1), halve(3), halve(30))
print(RATE, LIMIT, RATE * 2, count); bump(1); print(count); bump(.5); print(count, outer(2))
def z(c: complex) -> complex:
    return c * 2
print(z(1), z(1.5), z(1j), sum([x for x in [1.5] if x > 2]), sum((1.5, 2.5)), sum([1j][:0]))
