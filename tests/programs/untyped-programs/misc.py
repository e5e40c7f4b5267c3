import math
import itertools


def is_prime(n):
    return n > 1 and all(n % d for d in range(2, int(n**0.5) + 1))


def gcd(a, b):
    while b:
        a, b = b, a % b
    return a


def newton(f, df, x, eps=1e-9):
    while abs(f(x)) > eps:
        x -= f(x) / df(x)
    return x


def stats(xs):
    n = len(xs)
    mean = sum(xs) / n
    return {"n": n, "mean": mean, "sd": math.sqrt(sum((x - mean) ** 2 for x in xs) / n), "max": max(xs)}


def chunks(xs, n):
    return [xs[i : i + n] for i in range(0, len(xs), n)]


def rle(s):
    return [(k, len(list(g))) for k, g in itertools.groupby(s)]


def caesar(s, k):
    out = ""
    for c in s:
        out += chr((ord(c) - 97 + k) % 26 + 97) if c.isalpha() else c
    return out


def to_roman(n):
    res = []
    for v, s in [(1000, "M"), (500, "D"), (10, "X"), (1, "I")]:
        q, n = divmod(n, v)
        res.append(s * q)
    return "".join(res)


def pascal(n):
    rows = [[1]]
    for _ in range(n - 1):
        last = rows[-1]
        rows.append([1] + [a + b for a, b in zip(last, last[1:])] + [1])
    return rows


def bsearch(xs, t, lo=0, hi=None):
    hi = len(xs) - 1 if hi is None else hi
    if lo > hi:
        return None
    mid = (lo + hi) // 2
    if xs[mid] == t:
        return mid
    return bsearch(xs, t, mid + 1, hi) if xs[mid] < t else bsearch(xs, t, lo, mid - 1)


def life(cells):
    counts = {}
    for x, y in cells:
        for dx, dy in itertools.product((-1, 0, 1), repeat=2):
            if dx or dy:
                counts[x + dx, y + dy] = counts.get((x + dx, y + dy), 0) + 1
    return {c for c, n in counts.items() if n == 3 or n == 2 and c in cells}


def tuple_up(n):
    t = ()
    for i in range(n):
        t += (i,)
    return t


def queens(n, row=0, cols=()):
    if row == n:
        return 1
    return sum(queens(n, row + 1, cols + (c,)) for c in range(n) if all(c != d and abs(c - d) != row - r for r, d in enumerate(cols)))


print([n for n in range(20) if is_prime(n)], gcd(12, 18), round(newton(lambda x: x * x - 2, lambda x: 2 * x, 1), 6))
s = stats([1, 2, 3, 4])
print(s, f"{s['mean']:.1f}", chunks("abcde", 2), chunks([1, 2, 3], 2), rle("aab"), caesar("hi there", 3), to_roman(2012))
print(pascal(4), bsearch([1, 3, 5], 5), bsearch(["a"], "b"), sorted(life({(0, 0), (0, 1), (0, 2)})))
print(tuple_up(3), queens(6))
