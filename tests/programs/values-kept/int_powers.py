import math
import operator
from dataclasses import dataclass
from functools import reduce


def power(base: int, exponent: int) -> int:
    return base ** exponent
def scaled(m: int, e: int) -> float:
    return m * 10 ** e
def un(a, b):
    return pow(a, b)
def take(n: int) -> str:
    return "x" * n
def total(xs: list[int]) -> int:
    return sum(xs)
class B:
    def __init__(self, n: int) -> None:
        self.size = 2 ** n
        self.mask: int = 2 ** n - 1
        self.cells = [0] * self.size
def uses(n: int, xs: list[int]) -> None:
    k = 2 ** n
    print(xs[k], list(range(k)), 77 & (k - 1), take(k), k.bit_length(), f"{k:03d} {k:b}", divmod(9, k), 1 << k, xs[:k], math.gcd(k, 6), hex(k), chr(60 + k), {k: 1}, [0] * k, 100 // 10 ** n % 10, "%d" % k, math.isqrt(k), str(k), k in xs, isinstance(k, int), -k, max(k, 1), round(k), bytes(k), (3 ** n) & 255, pow(k, 2, 5))
    out = []
    out.append(k)
    ys = [3 ** j for j in xs]
    print(total(out), total(ys), total([k, 1]), sorted(ys), B(n).cells, B(n).mask)
    t: tuple[int, int] = (k, 2)
    d: dict[int, int] = {}
    d[k] = k; xs[0] = k; xs.append(k); xs[1] += k
    z: int = 5 ** n
    z **= n
    print(t, d, xs, z)
    match k:
        case 4: print("four")
        case _: print("other")
print(power(2, 3), power(2, -2), power(-2, -3), scaled(125, -1), scaled(125, 2), un(2, -1), un(2, 2), un(2.0, -1), operator.pow(2, -1), reduce(pow, [2, -1, 2]), list(map(pow, [2, 2], [1, -1])))
uses(2, [0, 1, 2, 3, 4, 5])
e = 2
while e > -2:
    print(10 ** e, True ** e, end=" "); e -= 1
print([2 ** -i for i in range(3)], [2 ** i for i in range(-1, 2)], sum(1 / 2 ** i for i in range(3)), sum(2 ** i for i in range(2, -3, -1)))
try: power(0, -1)
except ZeroDivisionError as x: print(x)
v = 3; v **= e; print(v)
@dataclass
class H:
    xs: list[float]
def held(e: int) -> None:
    a: list[float] = [1]; a.append(2 ** e); a[0] = 3 ** e
    b = [1]; b.append(2 ** e)
    h = H([1]); h.xs = [2 ** e]; h.xs.append(5 ** e)
    t: list[tuple[float, int]] = [(1, 1)]; t.append((2 ** e, 1))
    c: list[int] = [0]; c.append(2 ** -e); c[0] = 2 ** -e
    d: dict[str, float] = {"a": 1}; d["b"] = 10 ** e
    print(a, b, h, t, c, d, whole(c), whole([2 ** -e]))
def whole(xs: list[int]) -> int:
    return sum(xs)
held(-1)

