"""An element or a reduction is one of NumPy's scalars, wherever it goes."""

import bisect
import copy
import heapq
import itertools
import math
import operator
import random
import statistics
import struct
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from postyp import Array, Float64, UInt8

a = np.array([1.5, 0.0, -2.25]); k = np.array([2, 0, 1]); u = np.array([200, 100, 3], dtype=np.uint8); f = np.array([0.1, 0.2, 0.7], dtype=np.float32); m = a > 0; z = np.array([1 + 2j, 3j])
n, x = len(a) * 33, float("0.1")
with np.errstate(all="ignore"):
    print([a[0], k[0], u[0], f[0], m[0], z[0], a.sum(), k.mean(), u.sum(), m.any(), a.argmax(), f.max()])
    print([a[0] / a[1], k[0] // k[1], k[0] % k[1], k[0] / k[1], u[0] + u[1], u[0] + n, u[0] * k[0], u[0] * x, f[0] * x, f[0] + a[0], f[0] * k[0], -u[2], ~m[0], m[0] + m[0], m[0] * 2, k[0] ** 3, a[2] ** 0.5, 2 ** k[0], u[2] << 7, k[0] * 2 ** 62 * 2, z[0] * z[1], z[0] / 2, 1 - a[0], a[0] // 0, a[0] % 1])
print([a[0] > 1, f[0] == x, u[0] < 300, k[0] == 2.0, 1 <= k[0] < 3, z[0] == 1, a[0] == None, not m[0], a[0] and 1])
print([round(a[0]), round(a[2], 1), round(f[2], 1), round(k[0] * 7, -1), abs(a[2]), abs(z[0]), z[0].real, z[0].conjugate(), divmod(k[0], 2), sum(u[2:]), sum(f), sum(a), max(a), min(k), sorted(k), list(u), sum(m), pow(k[0], 2)])
print(int(a[0]), float(k[0]), bool(k[1]), complex(a[0]), str(f[0]), f"{a[0]:.2f} {k[0]:03d} {f[0]} {m[0]} {u[0]:x} {a[0]!r} {z[0]}", "%d %.1f %s %x" % (k[0], a[0], f[0], u[0]), a[0].item(), [k[0].item(), f[0].item(), m[0].item(), z[0].item()], a[0].dtype, a[0].round(), k[0].astype(float), a[0].is_integer(), a[0].shape)
print([np.float64(1), np.int8(3) + 1, np.uint8(k[0] - 3), np.float32(2) * x, np.sqrt(4), np.maximum(u[0], k[0]), np.dot(a, a), np.isnan(a[0]), np.linalg.norm(k)], np.unravel_index(4, (2, 3)), np.shape(a), a.shape, a.size)
try: u[0] + n * 10
except OverflowError as e: print(e)
xs = [10, 20, 30]
print(xs[k[0]], xs[:k[0]], list(range(k[0])), list(range(k[1], u[2])), "ab" * k[0], [0] * k[0], "abc"[k[2]], chr(u[1]), hex(u[0]), bin(k[0]), bytes([u[0], u[1]]), bytes(list(u)), (1, 2, 3)[k[0]], 1 << k[0], math.sqrt(a[0]), math.floor(a[0]), math.gcd(k[0], 4), math.isclose(a[0], 1.5), math.factorial(k[0]), math.fsum(a), math.prod(k), math.hypot(a[0], a[2]), math.log(k[0]), math.ceil(k[0]), math.isnan(f[0]))
print({2: "x"}[k[0]], {1.5: "y"}.get(a[0]), k[0] in {2}, k[0] in xs, 2 in list(k), hash(k[0]) == hash(2), Counter(k), set(k) == {0, 1, 2}, dict(zip(k, a)), list(enumerate(f)), struct.pack("<Bdq", u[0], a[0], k[0]), bisect.bisect(xs, k[0]), list(itertools.accumulate(k)), operator.index(k[0]), copy.deepcopy([a[0]]), isinstance(a[0], float), any(m), all(m), list(itertools.islice(xs, k[0])), round(2.567, k[0]), divmod(7, k[0]), max(a[0], 2), min(k[0], 1.5))
print(np.array([a[0], 1]), np.array([u[0], u[1]]).dtype, np.array(list(f)).dtype, np.zeros(k[0]), np.zeros((k[0], 2)), np.arange(k[0]), np.full(2, u[0]), np.linspace(a[1], a[0], k[0]), a[k[0]], a[k[1]:k[0]], a.reshape(k[2], -1), np.clip(a, a[1], a[0]), np.where(m, a[0], 0), np.array([[v * 2 for v in k] for _ in range(2)]), u * k[0], f * a[0], np.sum([v for v in a]), np.mean([a[0], 2.0]), np.round(a, k[2]), np.roll(a, k[2]), np.array([(v, v) for v in a]), np.fromiter((v for v in k), dtype=float), np.repeat(a, k[0]), np.append(a, a[0]), np.searchsorted(a, a[0]), np.eye(k[0]), np.percentile(a, k[0]), np.concatenate([a, [a[0]]]))
d: dict[int, float] = {}
d[k[0]] = a[0]; d[5] = 1; print(d)
dd = defaultdict(int)
for v in k: dd[v] += 1
print(dict(dd)); h = [(1.0, 0)]; heapq.heappush(h, (a[2], k[0])); print(h)
j = 0
for _ in range(3):
    j = k[j]; print(a[j], xs[j], a[j:], np.zeros(j), list(range(j)), end=" ")
match k[0]:
    case 2: print("two")
random.seed(1); print(random.randrange(k[0] + 5), random.uniform(a[1], a[0]), statistics.fmean(a), sorted(range(3), key=lambda i: a[i]), "x".ljust(k[0]), f"{1:{k[0]}}")
print(statistics.median(a), statistics.mean(list(a)))
@dataclass
class S:
    lo: float
    n: int
    ok: bool = False
def dot(p: Array[Float64], q: Array[Float64]) -> float:
    t = 0.0
    for i in range(len(p)):
        t += p[i] * q[i]
    return t
def total(p: Array[UInt8]) -> int:
    t = 0
    for v in p:
        t += int(v)
    return t
def wraps(p: Array[UInt8]) -> int:
    t: int = 0
    for v in p[1:]:
        t += v
    return t
def ratio(p: float, q: float) -> float:
    return p / q
def pos(p: NDArray[np.float64]) -> list[float]:
    out: list[float] = []
    for v in p:
        if v > 0 and v < 5: out.append(v)
    return out
def gain(p: Array[UInt8], g: int) -> Array[UInt8]:
    r: Array[UInt8] = p * g
    return r
def take(n: int) -> bool:
    return n > 1
class K:
    def __init__(self, v: float) -> None: self.v = v
    def __lt__(self, o: "K") -> bool: return self.v < o.v
    def __eq__(self, o: object) -> bool: return isinstance(o, K) and self.v == o.v
    def __mul__(self, o: float) -> float: return self.v * o
class K2(K):
    def __mul__(self, o: float) -> float: return 1
with np.errstate(all="ignore"):
    print([dot(a, a), dot(a[:0], a[:0]), total(u), wraps(u), ratio(a[0], a[1]), ratio(1, 2), take(k[0]), take(u.sum())], pos(a), S(a.min(), k.max(), m.all()), S(1.0, 2), gain(u, k[0]), gain(u, 2))
ks: list[K] = [K(a[0]), K2(a[2])]
print([q.v for q in sorted(ks)], ks[0] == ks[1], [q * 2 for q in ks])
o: list[object] = [a[0], k[0], 1]; print(o, o[1] == 2, o[0] == o[1])
best = -math.inf
for v in a: best = max(best, v)
print([best], best * 2, a / best)
odd = np.array([0x6B1D5EED9E370005, 1]); big = 10 ** (len(a) * 10)
odd[1] = odd[0] + 1
print([odd[1], int(odd[0]) + 1, odd[0].item(), odd.tolist(), f"{odd[0]}", odd[0] > 5, odd[0] < big, k[0] + int(odd[0]), np.int64(int(odd[0]))])
for attempt in [lambda: np.int64(big), lambda: k[0] + big]:
    try: print(attempt())
    except OverflowError as e: print(e)
for at in [int(odd[0]), 2**63, 2**70]:
    try: print(a[at])
    except (IndexError, OverflowError) as e: print(repr(e))
def rows(n: int) -> list[list[float]]:
    return np.eye(n).tolist() if n else [[0]]
print(rows(0), rows(2))
def kind_of(v: int | float) -> str:
    return "int" if isinstance(v, int) else "float" if isinstance(v, float) else "other"
half = np.array([1.5], dtype=np.float32)[0]
print(kind_of(odd[1]), kind_of(a[0]), isinstance(half, float), isinstance((odd > 1)[0], bool), isinstance(odd[0], np.int64), isinstance(3, np.int64), isinstance(3, (int, np.integer)), isinstance(half, np.floating | None))
print(type(odd[0]), type(odd[0]).__name__, type(odd[0]) is int, type(odd[0]) is np.int64, [type(half)(2)], np.zeros(1, dtype=type(half)).dtype)
boxed: list[object] = [odd[1], a[0], half, 1, 2.0]
print([(isinstance(t, int), isinstance(t, float), isinstance(t, np.integer), isinstance(t, np.floating)) for t in boxed])
