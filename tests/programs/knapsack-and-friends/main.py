# contest practice: one function per problem, cases on stdin
import sys
from bisect import bisect_left, bisect_right, insort
from functools import cache, lru_cache, reduce
from heapq import merge, nlargest
from itertools import accumulate, permutations
from math import comb, isqrt
from typing import Callable

sys.setrecursionlimit(10_000)
MOD = 10**9 + 7
INF = sys.maxsize
SOLVERS: dict[str, Callable[[list[int]], object]] = {}


def problem(f: Callable[[list[int]], object]) -> Callable[[list[int]], object]:
    SOLVERS[f.__name__] = f
    return f


@problem
def knapsack(a: list[int]) -> tuple[int, list[int]]:
    cap, *r = a
    dp: list[tuple[int, list[int]]] = [(0, [])] * (cap + 1)
    for i, (w, v) in enumerate(zip(r[::2], r[1::2])):
        for c in range(cap, w - 1, -1):
            dp[c] = max(dp[c], (dp[c - w][0] + v, dp[c - w][1] + [i]))
    return dp[-1]


@problem
def coins(a: list[int]) -> dict[str, int | None]:
    n = a.pop(0)
    ways, few = [1] + [0] * n, [0] + n * [INF]
    for c in a:
        for x in range(c, n + 1):
            ways[x] = (ways[x] + ways[x - c]) % MOD
            if few[x - c] < INF:
                few[x] = min(few[x], few[x - c] + 1)
    return dict(ways=ways[n], fewest=None if few[n] == INF else few[n])


@problem
def lis(a: list[int]) -> list[int]:
    tails: list[int] = []
    at = []
    for x in a:
        k = bisect_left(tails, x)
        tails[k : k + 1] = [x]
        at.append(k)
    need, out = len(tails) - 1, list[int]()
    for x, k in zip(reversed(a), reversed(at)):
        if k == need:
            out.insert(0, x)
            need -= 1
    return out


@problem
def chain(d: list[int]) -> str:
    @cache
    def go(i: int, j: int) -> tuple[int, str]:
        if i + 1 == j:
            return 0, chr(65 + i)
        return min(
            (go(i, k)[0] + go(k, j)[0] + d[i] * d[k] * d[j], f"({go(i, k)[1]}{go(k, j)[1]})")
            for k in range(i + 1, j)
        )

    return "%d via %s" % go(0, len(d) - 1)


@problem
def tour(a: list[int]) -> tuple[int, bool]:
    p = list(zip(a[::2], a[1::2]))
    n = len(p)
    d = [[abs(x - u) + abs(y - v) for u, v in p] for x, y in p]

    @lru_cache(maxsize=None)
    def go(m: int, i: int) -> int:
        rest = (d[i][j] + go(m | 1 << j, j) for j in range(n) if ~m >> j & 1)
        return min(rest, default=d[i][0])

    slow = min(sum(d[i][j] for i, j in zip((0,) + q, q + (0,))) for q in permutations(range(1, n)))
    return go(1, 0), go(1, 0) == slow


@problem
def paths(a: list[int]) -> list[int]:
    [h, w] = a

    def mul(x: int, y: int) -> int:
        return x * y % MOD

    f = list(accumulate(range(1, h + w + 1), mul, initial=1))
    fast = reduce(mul, [pow(f[h], MOD - 2, MOD), pow(f[w], -1, MOD)], f[h + w])
    return [fast, comb(h + w, h)] if h + w < 60 else [fast]


@problem
def primes(a: list[int]) -> str:
    n = max(a)
    s = bytearray(2) + bytearray(b"\1") * (n - 1)
    for i in range(2, isqrt(n) + 1):
        if s[i]:
            s[i * i :: i] = bytes(len(range(i * i, n + 1, i)))
    ps = [i for i, f in enumerate(s) if f]
    gaps = nlargest(2, ((q - p, p) for p, q in zip(ps, ps[1:])))
    return f"{[bisect_right(ps, x) for x in a]} {gaps=}"


@problem
def medians(a: list[int]) -> list[float]:
    s: list[int] = []
    out = []
    for x in merge(sorted(a[::2]), sorted(a[1::2])) if len(a) > 8 else a:
        insort(s, x)
        out.append((s[len(s) // 2] + s[~(len(s) // 2)]) / 2)
    return out


def main() -> None:
    read = sys.stdin.readline
    for case in range(int(read())):
        name, *rest = read().split()
        try:
            answer = SOLVERS[name](list(map(int, rest)))
        except (LookupError, ValueError) as e:
            answer = e
        print(f"Case #{case + 1} ({name}): {answer}")
    print(list(SOLVERS))


main()
